import { Globe, Pencil, Plus } from "lucide-react";
import { useState } from "react";
import { answer, api, withPath } from "../api/client";
import { useMay } from "../api/queries";
import { useWords } from "../i18n";
import { useModelWords } from "../i18n/models";
import { ChangeDialog, DialogButton } from "../ui/Dialog";
import { Field, Flag } from "../ui/fields";
import { Rows } from "../ui/lists";
import { Intro } from "../ui/Page";
import { RowMenu, useDeletion } from "../ui/RowMenu";
import { Tags } from "../ui/Tags";
import { ConsentSwitches } from "./Consent";
import { type Provider, useProviders } from "./queries";

const ROUTE = "/api/v1/model-providers/{provider_id}";

export default function Providers() {
  const t = useWords();
  const w = useModelWords().providers;
  const deletion = useDeletion();
  const may = useMay();
  const isAdmin = may("administer");
  return (
    <>
      <Intro text={w.intro}>
        {isAdmin && (
          <DialogButton variant="primary" icon={Plus} opens={(close) => <Allow onClose={close} />}>
            {w.allow}
          </DialogButton>
        )}
      </Intro>
      <Rows query={useProviders()} icon={Globe} none={w.none}>
        {(provider) => (
          <li key={provider.id} data-testid="model-provider" className="tall">
            <div className="stack">
              <div>
                <p className="row-title">
                  <bdi>{provider.name}</bdi>
                  <Tags items={[...(provider.personal ? [w.open] : []), ...(provider.use_proxy ? [w.proxied] : [])]} />
                </p>
                <p className="meta">{provider.base_url}</p>
              </div>
              {may("run") && <ConsentSwitches provider={provider} />}
            </div>
            <RowMenu
              name={provider.name}
              items={[
                isAdmin && {
                  label: t.common.edit,
                  icon: Pencil,
                  opens: (close) => <Allow provider={provider} onClose={close} />,
                },
                isAdmin &&
                  deletion({
                    title: t.common.deleteTitle(provider.name),
                    hint: w.removeHint,
                    change: () => answer(api.DELETE(ROUTE, withPath({ provider_id: provider.id }))),
                    refreshes: ["models", "session"],
                  }),
              ]}
            />
          </li>
        )}
      </Rows>
    </>
  );
}

function Allow({ provider, onClose }: { provider?: Provider; onClose: () => void }) {
  const t = useWords();
  const { providers: w, address: addressLabel, addressHint } = useModelWords();
  const [address, setAddress] = useState(provider?.base_url ?? "");
  const [name, setName] = useState(provider?.name ?? "");
  const [personal, setPersonal] = useState(provider?.personal ?? true);
  const [proxied, setProxied] = useState(provider?.use_proxy ?? false);
  const body = { base_url: address, name: name.trim() || null, personal, use_proxy: proxied };
  return (
    <ChangeDialog
      title={provider?.name ?? w.allow}
      action={t.common.save}
      change={() => answer(api.PUT("/api/v1/model-providers", { body }))}
      refreshes={["models"]}
      onClose={onClose}
    >
      <Field
        label={addressLabel}
        hint={provider ? undefined : addressHint}
        example="https://api.example.com/v1"
        value={address}
        onChange={setAddress}
        isReadOnly={provider !== undefined}
        isRequired
        autoFocus
      />
      <Field label={w.name} value={name} onChange={setName} maxLength={200} />
      <div>
        <Flag label={w.personal} value={personal} onChange={setPersonal} />
        <Flag label={w.proxy} value={proxied} onChange={setProxied} />
      </div>
    </ChangeDialog>
  );
}
