import { skipToken, useMutation, useQuery } from "@tanstack/react-query";
import { ArrowDown, ArrowUp, Pencil, Plus, Scale, Trash2 } from "lucide-react";
import { useEffect } from "react";
import { answer, api, cache, refresh } from "../api/client";
import { POLL_MS } from "../api/polling";
import { useMay } from "../api/queries";
import type { Policy as StoredPolicy, Rule } from "../api/types";
import { ExplainButton } from "../devices/Explain";
import { useWords } from "../i18n";
import { useTeamWords } from "../i18n/team";
import { newId } from "../lib/uuid";
import { announce } from "../ui/Announcer";
import { Button } from "../ui/Button";
import { DialogButton } from "../ui/Dialog";
import { Empty, RequestError, Unloaded } from "../ui/Notice";
import { Intro } from "../ui/Page";
import { RowMenu } from "../ui/RowMenu";
import { BLANK_RULE, RuleDialog, RuleSummary } from "./Rule";

interface Draft {
  /** The stored version that it was made from. */
  version: number;
  /** A key moves with its rule, and so does the keyboard's focus. */
  rows: { key: string; rule: Rule }[];
}

const draftOf = ({ version, rules }: StoredPolicy): Draft => ({
  version,
  rows: rules.map((rule, index) => ({ key: `${version}.${index}`, rule: { ...BLANK_RULE, ...rule } })),
});

/** In the cache, it outlasts a visit to another page and ends with the sign-in. */
const setDraft = (draft: Draft | null) => cache.setQueryData(["policy-draft"], draft);

function useDraft(): Draft | null | undefined {
  const draft = useQuery<Draft | null>({ queryKey: ["policy-draft"], queryFn: skipToken, gcTime: Infinity }).data;
  useEffect(() => {
    if (!draft) return;
    const warn = (event: Event) => event.preventDefault();
    window.addEventListener("beforeunload", warn);
    return () => window.removeEventListener("beforeunload", warn);
  }, [draft]);
  return draft;
}

export default function Policy() {
  const t = useWords();
  const w = useTeamWords().policy;
  const isAdmin = useMay()("administer");
  const draft = useDraft();
  const { data, error, refetch } = useQuery({
    queryKey: ["policy"],
    queryFn: () => answer(api.GET("/api/v1/policy")),
    select: draftOf,
    refetchInterval: POLL_MS,
  });
  if (!data) return <Unloaded error={error} retry={refetch} />;

  const { version, rows } = draft ?? data;
  const setRows = (changed: Draft["rows"]) => setDraft({ version, rows: changed });
  function move(row: Draft["rows"][number], to: number) {
    setRows(rows.filter((each) => each !== row).toSpliced(to, 0, row));
    announce(w.moved(to + 1));
  }
  const add = (close: () => void) => (
    <RuleDialog
      title={w.add}
      rule={BLANK_RULE}
      onDone={(rule) => setRows([...rows, { key: newId(), rule }])}
      onClose={close}
    />
  );
  return (
    <>
      <Intro text={w.intro}>
        <ExplainButton />
        {isAdmin && (
          <DialogButton variant={draft ? "plain" : "primary"} icon={Plus} opens={add}>
            {w.add}
          </DialogButton>
        )}
      </Intro>
      {rows.length === 0 && <Empty icon={Scale} title={w.none} hint={w.noneHint} />}
      <ol className="rows rules">
        {rows.map((row, index) => (
          <li key={row.key} data-testid="rule">
            <RuleSummary rule={row.rule} number={index + 1} />
            {isAdmin && (
              <RowMenu
                name={w.rule(index + 1)}
                items={[
                  {
                    label: t.common.edit,
                    icon: Pencil,
                    opens: (close) => (
                      <RuleDialog
                        title={w.rule(index + 1)}
                        rule={row.rule}
                        onDone={(rule) => setRows(rows.with(index, { ...row, rule }))}
                        onClose={close}
                      />
                    ),
                  },
                  index > 0 && { label: w.up, icon: ArrowUp, does: () => move(row, index - 1) },
                  index < rows.length - 1 && { label: w.down, icon: ArrowDown, does: () => move(row, index + 1) },
                  {
                    label: t.common.delete,
                    icon: Trash2,
                    dangerous: true,
                    does: () => setRows(rows.toSpliced(index, 1)),
                  },
                ]}
              />
            )}
          </li>
        ))}
      </ol>
      {draft ? (
        <Saving draft={draft} stored={data} />
      ) : (
        version > 0 && (
          <p className="aside" data-testid="policy-version">
            {t.plan.version(version)}
          </p>
        )
      )}
    </>
  );
}

function Saving({ draft, stored }: { draft: Draft; stored: Draft }) {
  const w = useTeamWords().policy;
  const isOutdated = stored.version > draft.version;
  const save = useMutation({
    // Against the version on screen: the one that was edited or, after a conflict, the one that is shown beside it.
    mutationFn: () =>
      answer(
        api.PUT("/api/v1/policy", { body: { version: stored.version, rules: draft.rows.map(({ rule }) => rule) } }),
      ),
    onSuccess(saved) {
      cache.setQueryData(["policy"], saved);
      setDraft(null);
      announce(w.saved);
    },
    onError: () => refresh("policy"),
  });
  return (
    <div
      className="ask"
      data-tone={isOutdated ? "bad" : "warn"}
      data-testid="unsaved"
      data-state={isOutdated ? "conflict" : "draft"}
    >
      <p role="status">{isOutdated ? w.conflict(stored.version) : w.unsaved}</p>
      {isOutdated && (
        <ol className="rows rules">
          {stored.rows.length === 0 && <li>{w.none}</li>}
          {stored.rows.map(({ key, rule }, index) => (
            <li key={key}>
              <RuleSummary rule={rule} number={index + 1} />
            </li>
          ))}
        </ol>
      )}
      {save.error?.failure.code !== "POLICY_OUTDATED" && <RequestError error={save.error} />}
      <div className="actions">
        <Button
          key={stored.version}
          variant={isOutdated ? "danger" : "primary"}
          isPending={save.isPending}
          onPress={() => save.mutate()}
        >
          {isOutdated ? w.overwrite : w.save}
        </Button>
        <Button onPress={() => setDraft(null)}>{isOutdated ? w.takeTheirs : w.discard}</Button>
      </div>
    </div>
  );
}
