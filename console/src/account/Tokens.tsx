import { useQuery } from "@tanstack/react-query";
import { KeySquare, Plus } from "lucide-react";
import { useState } from "react";
import { answer, api, withPath } from "../api/client";
import { useChange, useMay } from "../api/queries";
import type { Power, Scope, Token } from "../api/types";
import { useLanguage, useWords } from "../i18n";
import { useAccountWords } from "../i18n/account";
import { dateAndTime } from "../i18n/time";
import { inHours, useNow } from "../lib/clock";
import { Copyable } from "../ui/Copy";
import { ConfirmButton, DialogButton, FormDialog, ShownOnce } from "../ui/Dialog";
import { Checks, ChoiceField, Field } from "../ui/fields";
import { Rows } from "../ui/lists";
import { Intro } from "../ui/Page";
import { Tags } from "../ui/Tags";
import { Deadline } from "../ui/Time";

const HOURS = [7, 30, 90, 365].map((days) => days * 24);
/** Each scope, with the power without which it would open nothing. */
const SCOPES: [Scope, Power?][] = [
  ["read"],
  ["run", "run"],
  ["approve", "approve"],
  ["devices", "run"],
  ["audit", "read_audit"],
  ["admin", "administer"],
  ["all"],
  ["mcp", "run"],
  ["mcp_look", "run"],
];

export default function Tokens() {
  const t = useWords();
  const w = useAccountWords().tokens;
  const language = useLanguage();
  const now = useNow(60_000);
  const tokens = useQuery({ queryKey: ["tokens"], queryFn: () => answer(api.GET("/api/v1/tokens")) });
  const lifetime = ({ expires_at: at }: Token) => {
    if (!at) return w.noExpiry;
    return Date.parse(at) < now ? w.expired : <Deadline at={at} say={t.plan.expires} />;
  };
  return (
    <>
      <Intro text={w.intro}>
        <DialogButton variant="primary" icon={Plus} opens={(close) => <NewToken onClose={close} />}>
          {w.new}
        </DialogButton>
      </Intro>
      <Rows query={tokens} icon={KeySquare} none={[w.none, w.noneHint]}>
        {(token) => (
          <li key={token.id} data-testid="token">
            <div>
              <bdi className="row-title">{token.name}</bdi>
              <p className="meta">
                <Tags items={token.scopes} />
                <span>{w.created(dateAndTime(token.created_at, language))}</span>
                <span>{lifetime(token)}</span>
              </p>
            </div>
            <ConfirmButton
              action={t.common.revoke}
              title={w.revokeTitle(token.name)}
              hint={w.revokeHint}
              change={() => answer(api.DELETE("/api/v1/tokens/{token_id}", withPath({ token_id: token.id })))}
              refreshes={["tokens"]}
            />
          </li>
        )}
      </Rows>
    </>
  );
}

function NewToken({ onClose }: { onClose: () => void }) {
  const t = useWords();
  const w = useAccountWords().tokens;
  const may = useMay();
  const [name, setName] = useState("");
  const [scopes, setScopes] = useState<Scope[]>([may("run") ? "run" : "audit"]);
  const [hours, setHours] = useState(90 * 24);
  const create = useChange(
    () => answer(api.POST("/api/v1/tokens", { body: { name, scopes, expires_at: inHours(hours) } })),
    ["tokens"],
  );
  if (create.data) {
    return (
      <ShownOnce title={create.data.name} onClose={onClose}>
        <p>{w.once}</p>
        <Copyable text={create.data.token} />
      </ShownOnce>
    );
  }
  // An agent's scope stands alone, so choosing one replaces the others, and the other way round.
  const choose = (chosen: Scope[]) =>
    setScopes(chosen.some((each) => each.startsWith("mcp")) ? chosen.filter((each) => !scopes.includes(each)) : chosen);
  const offered = SCOPES.filter(([, power]) => !power || may(power)).map(
    ([scope]) => [scope, scope, w.may[scope]] as const,
  );
  return (
    <FormDialog
      title={w.new}
      action={w.create}
      isIncomplete={scopes.length === 0}
      request={create}
      onSubmit={create.mutate}
      onClose={onClose}
    >
      <Field label={t.common.name} value={name} onChange={setName} maxLength={100} isRequired autoFocus />
      <Checks label={w.scopes} options={offered} value={scopes} onChange={choose} />
      <ChoiceField label={t.common.lifetime} options={HOURS} value={hours} name={t.common.hours} onChange={setHours} />
    </FormDialog>
  );
}
