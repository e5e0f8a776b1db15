import type { ReactNode } from "react";
import type { Plan } from "../api/types";
import { useWords } from "../i18n";
import { placeOfPlan } from "./device";
import { RiskBadge } from "./marks";
import { Place } from "./Place";

interface Props {
  plan: Plan;
  state: string;
  status?: ReactNode;
  /** In place of the number of steps. */
  progress?: string;
  children: ReactNode;
}

export function CardFrame({ plan, state, status, progress, children }: Props) {
  const t = useWords();
  const title = plan.title || t.plan.untitled;
  return (
    <div role="group" aria-label={title} className="card" data-testid="plan-card" data-state={state}>
      <CardHead title={title} status={status}>
        <Place device={placeOfPlan(plan)} />
        <RiskBadge risk={plan.risk} />
        <span>{progress ?? t.plan.steps(plan.steps.length)}</span>
        {plan.version > 1 && <span>{t.plan.version(plan.version)}</span>}
      </CardHead>
      {children}
    </div>
  );
}

/** `children` are the facts under the title. */
export function CardHead({ title, status, children }: { title: string; status?: ReactNode; children: ReactNode }) {
  return (
    <div className="card-head">
      <div>
        <h2>
          <bdi>{title}</bdi>
        </h2>
        <p className="meta">{children}</p>
      </div>
      <div className="card-status">{status}</div>
    </div>
  );
}
