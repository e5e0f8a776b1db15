import { useQuery } from "@tanstack/react-query";
import { BellOff, BellRing, Pencil, Plus, Send, Webhook as WebhookIcon } from "lucide-react";
import { useState } from "react";
import { LastDelivery, NoticeChoices, useTest } from "../account/notices";
import { answer, api, withPath } from "../api/client";
import { useChange } from "../api/queries";
import type { EmailChoices, Webhook } from "../api/types";
import { useLanguage, useWords } from "../i18n";
import { useAccountWords } from "../i18n/account";
import { useTeamWords } from "../i18n/team";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { Copyable } from "../ui/Copy";
import { ChangeDialog, DialogButton, FormDialog, ShownOnce } from "../ui/Dialog";
import { ChoiceField, Field } from "../ui/fields";
import { Rows } from "../ui/lists";
import { RequestError } from "../ui/Notice";
import { Intro } from "../ui/Page";
import { RowMenu, useDeletion } from "../ui/RowMenu";
import { Tags } from "../ui/Tags";

const ROUTE = "/api/v1/webhooks/{webhook_id}";
const FORMATS: Webhook["format"][] = ["slack", "wecom", "dingtalk", "generic"];

export default function Webhooks() {
  const w = useTeamWords().webhooks;
  const webhooks = useQuery({ queryKey: ["webhooks"], queryFn: () => answer(api.GET("/api/v1/webhooks")) });
  return (
    <>
      <Intro text={w.intro}>
        <DialogButton variant="primary" icon={Plus} opens={(close) => <Add onClose={close} />}>
          {w.add}
        </DialogButton>
      </Intro>
      <Rows query={webhooks} wrapping icon={WebhookIcon} none={[w.none, w.noneHint]}>
        {(webhook) => <Row key={webhook.id} webhook={webhook} />}
      </Rows>
    </>
  );
}

function Row({ webhook }: { webhook: Webhook }) {
  const t = useWords();
  const w = useTeamWords().webhooks;
  const { kinds, test: sendTest } = useAccountWords().notices;
  const path = withPath({ webhook_id: webhook.id });
  const test = useTest(() => answer(api.POST(`${ROUTE}/test`, path)), "webhooks");
  const toggle = useChange(
    () => answer(api.PATCH(ROUTE, { ...path, body: { enabled: !webhook.enabled } })),
    ["webhooks"],
  );
  const deletion = useDeletion();
  return (
    <li data-testid="webhook">
      <div className="rule">
        <p className="row-title">
          <bdi>{webhook.name}</bdi>
          <span className="aside">
            {w.formats[webhook.format]}
            {webhook.signed && ` · ${w.signed}`}
          </span>
          {!webhook.enabled && (
            <Badge bare look={{ tone: "warn", icon: BellOff }}>
              {w.off}
            </Badge>
          )}
        </p>
        <Tags items={webhook.kinds.map((kind) => kinds[kind])} />
        <LastDelivery delivery={webhook.last_delivery} />
        <RequestError error={test.error ?? toggle.error} />
      </div>
      <div className="actions">
        <Button small icon={Send} isPending={test.isPending} onPress={() => test.mutate()}>
          {sendTest}
        </Button>
        <RowMenu
          name={webhook.name}
          items={[
            { label: t.common.edit, icon: Pencil, opens: (close) => <Edit webhook={webhook} onClose={close} /> },
            {
              label: webhook.enabled ? w.turnOff : w.turnOn,
              icon: webhook.enabled ? BellOff : BellRing,
              does: () => toggle.mutate(),
            },
            deletion({
              title: t.common.deleteTitle(webhook.name),
              hint: w.deleteHint,
              change: () => answer(api.DELETE(ROUTE, path)),
              refreshes: ["webhooks"],
            }),
          ]}
        />
      </div>
    </li>
  );
}

function Add({ onClose }: { onClose: () => void }) {
  const t = useWords();
  const w = useTeamWords().webhooks;
  const language = useLanguage();
  const [name, setName] = useState("");
  const [format, setFormat] = useState<Webhook["format"]>("slack");
  const [url, setUrl] = useState("");
  const [key, setKey] = useState("");
  const [choices, setChoices] = useState<EmailChoices>({
    kinds: ["approval_waiting", "run_failed", "outcome_unknown", "schedule_expiring"],
    language,
  });
  const add = useChange(async () => {
    const body = {
      ...choices,
      name,
      format,
      url: url.trim(),
      signing_key: (format === "dingtalk" && key.trim()) || null,
    };
    const made = await answer(api.POST("/api/v1/webhooks", { body }));
    if (!made.signing_key) onClose();
    return made;
  }, ["webhooks"]);
  if (add.data?.signing_key) {
    return (
      <ShownOnce title={add.data.name} onClose={onClose}>
        <p>{w.keyOnce}</p>
        <Copyable text={add.data.signing_key} />
      </ShownOnce>
    );
  }
  return (
    <FormDialog
      title={w.add}
      action={w.create}
      isIncomplete={choices.kinds.length === 0}
      request={add}
      onSubmit={add.mutate}
      onClose={onClose}
    >
      <Field label={t.common.name} value={name} onChange={setName} maxLength={100} isRequired autoFocus />
      <ChoiceField
        label={w.format}
        options={FORMATS}
        value={format}
        name={(each) => w.formats[each]}
        onChange={setFormat}
      />
      <Field
        label={w.url}
        hint={w.urlHint}
        placeholder="https://"
        inputMode="url"
        value={url}
        onChange={setUrl}
        isRequired
      />
      {format === "dingtalk" && <Field label={w.key} placeholder="SEC…" value={key} onChange={setKey} />}
      <NoticeChoices value={choices} onChange={setChoices} />
    </FormDialog>
  );
}

function Edit({ webhook, onClose }: { webhook: Webhook; onClose: () => void }) {
  const t = useWords();
  const [name, setName] = useState(webhook.name);
  const [choices, setChoices] = useState<EmailChoices>({ kinds: webhook.kinds, language: webhook.language });
  const save = () => answer(api.PATCH(ROUTE, { ...withPath({ webhook_id: webhook.id }), body: { ...choices, name } }));
  return (
    <ChangeDialog
      title={webhook.name}
      action={t.common.save}
      isIncomplete={choices.kinds.length === 0}
      change={save}
      refreshes={["webhooks"]}
      onClose={onClose}
    >
      <Field label={t.common.name} value={name} onChange={setName} maxLength={100} isRequired autoFocus />
      <NoticeChoices value={choices} onChange={setChoices} />
    </ChangeDialog>
  );
}
