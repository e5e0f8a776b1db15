import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { answer, api } from "../api/client";
import { useChange, useMay } from "../api/queries";
import type { Retention as Periods } from "../api/types";
import { useWords } from "../i18n";
import { useTeamWords } from "../i18n/team";
import { Button } from "../ui/Button";
import { FormDialog } from "../ui/Dialog";
import { Field } from "../ui/fields";
import { Form } from "../ui/Form";
import { Loaded, RequestError } from "../ui/Notice";
import { Intro } from "../ui/Page";

type Kind = keyof Periods;

const KINDS: Kind[] = ["conversations", "runs", "screenshots", "files", "model_calls", "notifications", "audit"];
const LEAST_DAYS: Partial<Record<Kind, number>> = { screenshots: 0, audit: 30 };

export default function Retention() {
  return (
    <>
      <Intro text={useTeamWords().retention.intro} />
      <Loaded query={useQuery({ queryKey: ["retention"], queryFn: () => answer(api.GET("/api/v1/retention")) })}>
        {(stored) => <PeriodForm stored={stored} />}
      </Loaded>
    </>
  );
}

function PeriodForm({ stored }: { stored: Periods }) {
  const t = useWords();
  const w = useTeamWords().retention;
  const isAdmin = useMay()("administer");
  const [typed, setTyped] = useState<Partial<Record<Kind, string>>>({});
  const [isAsking, setAsking] = useState(false);
  const text = (kind: Kind) => typed[kind] ?? String(stored[kind] ?? "");
  const wanted = Object.fromEntries(KINDS.map((kind) => [kind, text(kind) ? Number(text(kind)) : null])) as Periods;
  const shorter = KINDS.filter((kind) => (wanted[kind] ?? Infinity) < (stored[kind] ?? Infinity));
  const save = useChange(
    () => answer(api.PUT("/api/v1/retention", { body: wanted })),
    ["retention"],
    () => setAsking(false),
  );
  return (
    <>
      <Form isPending={save.isPending} onSubmit={() => (shorter.length > 0 ? setAsking(true) : save.mutate())}>
        <ul className="rows">
          {KINDS.map((kind) => (
            <li key={kind}>
              <div>
                <p className="row-title">{w.kinds[kind][0]}</p>
                <p className="meta">{w.kinds[kind][1]}</p>
              </div>
              <div className="actions days">
                <Field
                  label={`${w.kinds[kind][0] ?? ""} (${w.days})`}
                  type="number"
                  step="any"
                  min={LEAST_DAYS[kind] ?? 1}
                  max={36_500}
                  placeholder={w.forGood}
                  isReadOnly={!isAdmin}
                  value={text(kind)}
                  onChange={(value) => {
                    setTyped({ ...typed, [kind]: value });
                    save.reset();
                  }}
                />
                <span aria-hidden data-unused={!text(kind)}>
                  {w.days}
                </span>
              </div>
            </li>
          ))}
        </ul>
        {!isAsking && <RequestError error={save.error} />}
        {isAdmin && (
          <div className="actions">
            <Button type="submit" variant="primary" isPending={save.isPending}>
              {t.common.save}
            </Button>
            <span className="aside" role="status">
              {save.isSuccess && w.saved}
            </span>
          </div>
        )}
      </Form>
      {isAsking && (
        <FormDialog
          title={w.shorterTitle}
          action={w.saveAndDelete}
          dangerous
          request={save}
          onSubmit={save.mutate}
          onClose={() => setAsking(false)}
        >
          <p>{w.shorterHint}</p>
          <ul className="bullets">
            {shorter.map((kind) => (
              <li key={kind}>{w.olderThan(w.kinds[kind][0] ?? "", wanted[kind] ?? 0)}</li>
            ))}
          </ul>
        </FormDialog>
      )}
    </>
  );
}
