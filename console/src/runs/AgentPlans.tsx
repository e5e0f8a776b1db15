import { Bot } from "lucide-react";
import { useAgentPlans, usePlan } from "../api/queries";
import type { Plan } from "../api/types";
import { useRunWords } from "../i18n/runs";
import { PlanCard } from "../plans/PlanCard";
import { Empty, Notice, Unloaded } from "../ui/Notice";
import { Intro } from "../ui/Page";
import { useEverShown } from "./useEverShown";

export default function AgentPlans() {
  const w = useRunWords().agents;
  const { data: waiting, error, refetch } = useAgentPlans();
  const shown = useEverShown(waiting, ({ plan }) => plan.id);
  return (
    <>
      <Intro text={w.intro} />
      {!waiting && <Unloaded error={error} retry={refetch} />}
      {waiting && shown.length === 0 && <Empty icon={Bot} title={w.none} hint={w.noneHint} />}
      {shown.map(({ item: { agent, plan }, isOpen }) => (
        <section key={plan.id} className="agent-plan" data-testid="agent-plan">
          <Notice icon={Bot}>
            <strong>
              <bdi>{agent}</bdi>
            </strong>{" "}
            {w.asks}
          </Notice>
          <Card plan={plan} isOpen={isOpen} />
        </section>
      ))}
    </>
  );
}

/** One that has left the list is read again: the agent may have withdrawn it, or another tab confirmed it. */
function Card({ plan, isOpen }: { plan: Plan; isOpen: boolean }) {
  return <PlanCard plan={usePlan(plan.id, !isOpen).data ?? plan} />;
}
