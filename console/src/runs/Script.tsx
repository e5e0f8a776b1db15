import type { ReactNode } from "react";
import { usePlan } from "../api/queries";
import ScriptCard, { useScript } from "../chat/ScriptCard";
import { PlanCard } from "../plans/PlanCard";
import { Loaded } from "../ui/Notice";

/** A script's card, under the cards of its calls that are still open. */
export function Script({ id, again }: { id: string; again: (code: string) => ReactNode }) {
  return (
    <Loaded query={useScript(id)}>
      {({ calls, code, ended_at: endedAt }) => (
        <>
          {calls.map(
            ({ state, plan_id: planId, run_id: runId }) =>
              planId &&
              (state === "card" || state === "running") && <OpenCall key={planId} planId={planId} runId={runId} />,
          )}
          <ScriptCard id={id} />
          {endedAt && <div className="actions">{again(code)}</div>}
        </>
      )}
    </Loaded>
  );
}

function OpenCall({ planId, runId }: { planId: string; runId: string | null }) {
  return (
    <Loaded query={usePlan(planId)}>{(plan) => <PlanCard plan={{ ...plan, run_id: runId ?? plan.run_id }} />}</Loaded>
  );
}
