import { useQuery } from "@tanstack/react-query";
import { Download, Eraser } from "lucide-react";
import { useState } from "react";
import { Link, useLocation } from "wouter";
import { answer, api, withPath } from "../api/client";
import { POLL_MS, whileWorking } from "../api/polling";
import { useChange } from "../api/queries";
import { slowly } from "../api/slow";
import type { Schemas } from "../api/types";
import { useLanguage, useWords } from "../i18n";
import { useTableWords } from "../i18n/tables";
import { RunAndSequels } from "../runs/RunAndSequels";
import { Button } from "../ui/Button";
import { DialogButton } from "../ui/Dialog";
import { Choice } from "../ui/fields";
import { Meter, Part } from "../ui/lists";
import { FailureNotice, Notice, RequestError } from "../ui/Notice";
import { ForgetKeys } from "./ForgetKeys";
import { ROW_LOOKS } from "./looks";
import { MandateCard, Withdraw } from "./MandateCard";
import { Counts, Detail, PauseButton, Status, stillReadable, Unread } from "./parts";
import { isAgreed, type RowState, sum, type Table } from "./queries";
import { tableStanding } from "./standing";
import { TABLE, TableRows } from "./TableRows";

const FILTERS = {
  all: [],
  attention: ["unknown", "failed", "interrupted", "skipped", "changed", "held"],
  waiting: ["waiting", "running"],
} satisfies Record<string, RowState[]>;
const DECISIONS = ["done", "retry", "skip"] as const;

const resume = ({ id }: Table, decision?: Schemas["RowDecision"]) =>
  answer(api.POST(`${TABLE}/resume`, { ...withPath({ table_id: id }), body: { decision } }));

export default function TablePage({ id }: { id: string }) {
  const t = useWords();
  const w = useTableWords();
  const path = withPath({ table_id: id });
  const query = useQuery({
    queryKey: ["automation", "table", id],
    queryFn: () => answer(api.GET(TABLE, path)),
    refetchInterval(polled) {
      const { data } = polled.state;
      return data?.mandate.state === "ended" && !data.current ? POLL_MS : whileWorking(polled, data?.state);
    },
  });
  const table = stillReadable(query);
  if (!table) return <Unread of="tables" query={query} />;

  const { mandate, state, counts, current } = table;
  const isAtRest = state === "halted" || state === "paused";
  const undecided = isAtRest && current?.state !== "running" ? current : null;
  const entered = sum(counts, ["done", "already_done"]);
  const actions = mandate.state === "in_force" && (
    <>
      {!undecided && (
        <PauseButton
          paused={state !== "running"}
          set={(paused) => (paused ? answer(api.POST(`${TABLE}/pause`, path)) : resume(table))}
        />
      )}
      <Withdraw mandate={mandate} />
    </>
  );
  return (
    <Detail of="tables" title={table.file_name}>
      {isAgreed(mandate) && (
        <>
          <Status standing={tableStanding(table)} actions={actions} error={query.error}>
            <Meter isProgress label={w.entered(entered, sum(counts))} used={entered} limit={sum(counts)} />
            <Counts counts={counts} looks={ROW_LOOKS} names={w.rowState} />
            {state === "running" && table.run_id && (
              <p className="aside">
                <Link href={`/runs/${table.run_id}`}>{current ? w.atRow(current.number) : t.run.open}</Link>
              </p>
            )}
            {state === "pausing" && <Notice>{w.pausing}</Notice>}
            {table.error && <FailureNotice failure={table.error} tone={state === "halted" ? "warn" : "neutral"} />}
            {undecided && <RowDecision table={table} row={undecided} />}
            {state === "stopped" && <Rest table={table} />}
          </Status>
          {table.run_id && (isAtRest || table.unknown_task_id) && (
            <RunAndSequels key={table.run_id} runId={table.run_id} linked />
          )}
          <Results table={table} />
        </>
      )}
      <MandateCard mandate={mandate} isOwn />
    </Detail>
  );
}

function RowDecision({ table, row }: { table: Table; row: Schemas["RowView"] }) {
  const w = useTableWords();
  const decide = useChange(
    (action: (typeof DECISIONS)[number]) => resume(table, row.run_id ? { run_id: row.run_id, action } : undefined),
    ["automation"],
  );
  if (table.unknown_task_id) return <Notice tone="doubt">{w.settleFirst}</Notice>;
  return (
    <div className="ask" data-tone="warn" data-testid="row-decision">
      <div>
        <h2>{w.decideTitle(row.number)}</h2>
        <p>{row.partly_entered ? w.decidePartly : w.decideUntouched}</p>
      </div>
      <RequestError error={decide.error} />
      <div className="actions decide">
        {DECISIONS.filter((action) => row.run_id !== null || action === "retry").map((action) => (
          <Button
            key={action}
            isPending={decide.isPending && decide.variables === action}
            isDisabled={decide.isPending && decide.variables !== action}
            onPress={() => decide.mutate(action)}
          >
            {w.decide[action]}
          </Button>
        ))}
      </div>
    </div>
  );
}

function Rest({ table }: { table: Table }) {
  const w = useTableWords();
  const [, navigate] = useLocation();
  const rest = useChange(
    () => answer(api.POST(`${TABLE}/rest`, { ...withPath({ table_id: table.id }), ...slowly })),
    ["automation"],
  );
  if (!table.counts.waiting) return null;
  return (
    <div className="actions">
      {table.continued_by ? (
        <Link href={`/tables/${table.continued_by}`}>{w.continued}</Link>
      ) : (
        <Button
          isPending={rest.isPending}
          onPress={() => rest.mutate(undefined, { onSuccess: ({ id }) => navigate(`/tables/${id}`) })}
        >
          {w.rest}
        </Button>
      )}
      <RequestError error={rest.error} />
    </div>
  );
}

function Results({ table }: { table: Table }) {
  const w = useTableWords();
  const language = useLanguage();
  const [filter, setFilter] = useState<keyof typeof FILTERS>("all");
  const forget = table.key && (
    <DialogButton
      small
      icon={Eraser}
      opens={(close) => <ForgetKeys routineId={table.mandate.routine.id} onClose={close} />}
    >
      {w.forget.title}
    </DialogButton>
  );
  return (
    <Part title={w.rows} action={forget}>
      <div className="actions">
        <Choice
          label={w.show}
          options={["all", "attention", "waiting"] as const}
          value={filter}
          name={(option) => w.filters[option]}
          onChange={setFilter}
        />
        <p className="meta exports">
          {(["xlsx", "csv"] as const).map((format) => (
            <a key={format} href={`/api/v1/tables/${table.id}/results?format=${format}&language=${language}`} download>
              <Download />
              {w.results[format]}
            </a>
          ))}
        </p>
      </div>
      <TableRows key={filter} table={table} only={FILTERS[filter]} />
    </Part>
  );
}
