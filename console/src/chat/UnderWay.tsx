/** Keeps Stop in reach of the runs whose cards may be out of view. */

import { memo } from "react";
import { useRun } from "../api/following";
import type { Transcript } from "../api/merging";
import type { Message, Plan } from "../api/types";
import { RunBadge } from "../plans/marks";
import { PlanName } from "../plans/PlanName";
import { Stop } from "../plans/Stop";

export function RunsUnderWay({ transcript: { entries, turns }, inView }: { transcript: Transcript; inView?: Message }) {
  return entries.flatMap(({ message, mayRun }) => {
    const { plan, turn_id: turn } = message;
    // An open turn has a Stop of its own.
    if (!mayRun || !plan?.run_id || (turns[turn ?? ""]?.turn.state ?? "ended") !== "ended") return [];
    return <Row key={plan.id} plan={plan} runId={plan.run_id} inView={message === inView} />;
  });
}

const Row = memo(function Row({ plan, runId, inView }: { plan: Plan; runId: string; inView: boolean }) {
  const { run, approvals = [] } = useRun(runId).data ?? {};
  // Such a card ends with no button that could stop it.
  const waitsForOthers = approvals.some(({ state, refusal }) => state === "open" && refusal);
  if (!run || run.ended_at || (inView && !waitsForOthers)) return null;
  return (
    <div data-testid="under-way">
      <RunBadge status={run.status} />
      <PlanName title={plan.title} first={plan.steps[0]?.sentence} steps={plan.steps.length} />
      <Stop run={run} />
    </div>
  );
});
