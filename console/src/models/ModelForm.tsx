import { useState } from "react";
import { answer, api, withPath } from "../api/client";
import { useMay } from "../api/queries";
import { useWords } from "../i18n";
import { useModelWords } from "../i18n/models";
import { ChangeDialog } from "../ui/Dialog";
import { Field, Flag, JsonField, Pick } from "../ui/fields";
import { Fold } from "../ui/Fold";
import { type Model, type Traits, useProviders } from "./queries";

const USUAL_ADDRESSES = [
  "http://localhost:11434/v1",
  "http://localhost:1234/v1",
  "https://api.openai.com/v1",
  "https://api.deepseek.com/v1",
  "https://openrouter.ai/api/v1",
  "https://dashscope.aliyuncs.com/compatible-mode/v1",
];
const OUTPUTS = ["json_object", "json_schema", "tool", "text"] as const;
const COORDINATES = ["pixels", "thousandths", "fractions"] as const;
const LIMIT_FIELDS = ["max_tokens", "max_completion_tokens"] as const;

interface Props {
  /** None adds one. */
  model?: Model;
  onAdded?: (model: Model) => void;
  onClose: () => void;
}

export function ModelForm({ model, onAdded, onClose }: Props) {
  const t = useWords();
  const w = useModelWords();
  const isAdmin = useMay()("administer");
  const providers = (useProviders().data ?? []).filter(({ personal }) => isAdmin || personal);
  const [address, setAddress] = useState(model?.base_url ?? (isAdmin ? "" : (providers[0]?.base_url ?? "")));
  const [id, setId] = useState(model?.model ?? "");
  const [name, setName] = useState(model?.name ?? "");
  const [key, setKey] = useState("");
  const [dropsKey, setDropsKey] = useState(false);
  const [shared, setShared] = useState(isAdmin);
  // Only what was touched, so that the server's defaults and a test's findings stand.
  const [traits, setTraits] = useState<Partial<Traits>>({});
  const [prices, setPrices] = useState({
    input: String(model?.traits.prices?.input ?? ""),
    output: String(model?.traits.prices?.output ?? ""),
  });
  const isPriced = Boolean(prices.input || prices.output);
  const keepsKey = Boolean(model?.has_key) && !dropsKey;
  const hasMoved = address.trim() !== model?.base_url;

  async function save() {
    const body = {
      base_url: address,
      model: id,
      name: name.trim() || id,
      api_key: dropsKey ? "" : key || undefined,
      traits: { ...traits, prices: isPriced ? { input: Number(prices.input), output: Number(prices.output) } : null },
    };
    if (model) await answer(api.PATCH("/api/v1/models/{model_id}", { ...withPath({ model_id: model.id }), body }));
    else {
      const added = await answer(api.POST("/api/v1/models", { body: { ...body, shared } }));
      onAdded?.(added);
    }
  }
  const price = (side: "input" | "output") => (
    <Field
      label={w.prices[side]}
      type="number"
      min={0}
      step="any"
      isRequired={isPriced}
      value={prices[side]}
      onChange={(value) => setPrices({ ...prices, [side]: value })}
    />
  );
  const size = (trait: "context_tokens" | "output_tokens" | "image_tokens" | "reply_chars") => (
    <Field
      label={w.traits[trait]}
      type="number"
      min={1}
      placeholder={model ? String(model.traits[trait]) : w.byDefault}
      value={String(traits[trait] ?? "")}
      onChange={(value) => setTraits({ ...traits, [trait]: value ? Number(value) : undefined })}
    />
  );
  const trait = <K extends keyof Traits>(of: Model, which: K) => ({
    label: w.traits[which],
    value: traits[which] ?? of.traits[which],
    onChange: (value: Traits[K]) => setTraits({ ...traits, [which]: value }),
  });
  const asWritten = <T extends string>(values: readonly T[]) => values.map((each) => [each, each] as const);
  return (
    <ChangeDialog
      title={model?.name ?? w.add}
      shape="roomy"
      holdsOn
      action={model ? t.common.save : w.addAndTest}
      change={save}
      refreshes={["models", "session"]}
      onClose={onClose}
    >
      {isAdmin ? (
        <Field
          label={w.address}
          hint={w.addressHint}
          example="http://localhost:11434/v1"
          suggestions={[...new Set([...providers.map(({ base_url: url }) => url), ...USUAL_ADDRESSES])]}
          value={address}
          onChange={setAddress}
          isRequired
          autoFocus
        />
      ) : (
        <Pick
          label={w.provider}
          options={providers.map((each) => [each.base_url, `${each.name} · ${each.base_url}`] as const)}
          value={address}
          onChange={setAddress}
        />
      )}
      <Field label={w.model} hint={w.modelHint} value={id} onChange={setId} maxLength={200} isRequired />
      {!dropsKey && (
        <Field
          label={w.key}
          hint={keepsKey ? (hasMoved ? w.keyAgain : w.keyKept) : w.keyHint}
          type="password"
          autoComplete="new-password"
          value={key}
          onChange={setKey}
          isRequired={keepsKey && hasMoved}
        />
      )}
      {model?.has_key && <Flag label={w.dropKey} value={dropsKey} onChange={setDropsKey} />}
      {!model && isAdmin && <Flag label={w.share} value={shared} onChange={setShared} />}
      <Fold title={w.more}>
        <Field label={w.shownAs} value={name} onChange={setName} placeholder={id} maxLength={200} />
        <div className="pairs">
          {size("context_tokens")}
          {size("output_tokens")}
          {price("input")}
          {price("output")}
          {model && (
            <>
              {size("image_tokens")}
              {size("reply_chars")}
              <Pick options={asWritten(OUTPUTS)} {...trait(model, "output")} />
              <Pick options={asWritten(LIMIT_FIELDS)} {...trait(model, "limit_field")} />
              <Pick
                options={COORDINATES.map((each) => [each, w.coordinates[each]] as const)}
                {...trait(model, "coordinates")}
              />
              <div>
                <Flag {...trait(model, "images")} />
                <Flag {...trait(model, "ask_usage")} />
              </div>
            </>
          )}
        </div>
        {model && <JsonField placeholder='{"temperature": 0}' {...trait(model, "options")} />}
      </Fold>
      {!model && <p className="aside">{w.addingAgrees}</p>}
    </ChangeDialog>
  );
}
