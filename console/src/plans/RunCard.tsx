import { EyeOff, Pause, Play } from "lucide-react";
import { useState } from "react";
import { useRun } from "../api/following";
import type { Plan, RunUpdate } from "../api/types";
import { useWords } from "../i18n";
import { useCardWords } from "../i18n/cards";
import { useAnnouncement } from "../ui/Announcer";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { FailureNotice, Notice, RequestError } from "../ui/Notice";
import { Time } from "../ui/Time";
import { ApprovalCard } from "./ApprovalCard";
import { CardFrame } from "./CardFrame";
import { placeOfPlan, useDeviceName } from "./device";
import { EditPlan } from "./EditPlan";
import { Hands } from "./Grounds";
import { LOOKS } from "./looks";
import { RunBadge, RunLink } from "./marks";
import { PlannedSteps } from "./PlannedSteps";
import { PlanTheRest } from "./PlanTheRest";
import { situation } from "./situation";
import { Stop } from "./Stop";
import { positionOf, Timeline } from "./Timeline";

interface Props {
  plan: Plan;
  runId: string;
  linked?: boolean;
  /** What is left undone is then for the model to take up, or for the next message. */
  inTurn?: boolean;
  onPlanned?: (next: Plan) => void;
}

export function RunCard({ plan, runId, linked, inTurn, onPlanned }: Props) {
  const t = useWords();
  const w = useCardWords();
  const device = useDeviceName()(placeOfPlan(plan));
  const { data, error, retry } = useRun(runId);
  const [frozen, freeze] = useState<RunUpdate | null>(null);
  // What may no longer be read is not kept by a pause.
  if (frozen && (!data || data.withheld)) freeze(null);
  useAnnouncement(data?.run.status, data ? `${device}: ${t.run.status[data.run.status]}` : "");
  if (!data) {
    const again = (
      <Button small onPress={retry}>
        {t.common.retry}
      </Button>
    );
    if (error && !error.mayPass) return <RequestError error={error} action={again} />;
    return (
      <CardFrame plan={plan} state="confirmed" status={<Badge look={LOOKS.confirmed}>{t.plan.confirmed}</Badge>}>
        <PlannedSteps plan={plan} />
        <div className="card-foot">
          <RequestError error={error} action={again} />
        </div>
      </CardFrame>
    );
  }

  const { run, steps, approvals, shared, withheld } = data;
  const position = positionOf(data);
  const note = situation(data, t, plan.steps[position]?.on_server);
  const hasBegun = steps.some((step) => step.started_at);
  const isUnderWay = hasBegun && !run.ended_at;
  const mayEdit =
    run.status === "awaiting_approval" &&
    !hasBegun &&
    !shared &&
    !plan.table_id &&
    (onPlanned ?? plan.conversation_id) !== null;
  const isSaid =
    withheld || run.error?.code === "RUN_CANCELLED" || steps.some((step) => step.error?.code === run.error?.code);
  const ownError = isSaid ? null : run.error;
  const status = (
    <>
      <RunBadge status={run.status} />
      {(frozen ?? (isUnderWay && !linked)) && (
        <Button
          small
          variant="quiet"
          icon={frozen ? Play : Pause}
          data-testid="pause-updates"
          onPress={() => freeze(frozen ? null : data)}
        >
          {frozen ? w.live.resume : w.live.pause}
        </Button>
      )}
      {mayEdit && <EditPlan plan={plan} onPlanned={(next) => onPlanned?.(next)} />}
      {!shared && <Stop run={run} />}
    </>
  );
  return (
    <CardFrame
      plan={plan}
      state={run.status}
      status={status}
      progress={isUnderWay && steps.length > 1 ? t.run.step(position + 1, steps.length) : undefined}
    >
      {frozen && (
        <div className="earlier">
          <Notice icon={Pause} role="status" data-testid="updates-paused">
            {w.live.paused(data.cursor - frozen.cursor)}
          </Notice>
        </div>
      )}
      <Timeline plan={plan} update={frozen ?? data} isFrozen={frozen !== null} follows={!linked} />
      <div className="card-foot">
        <Hands plan={plan} />
        {approvals
          .filter(({ state }) => !shared || state !== "open")
          .map((approval) => (
            <ApprovalCard key={approval.id} approval={approval} plan={plan} />
          ))}
        {withheld && (
          <Notice icon={EyeOff} data-testid="withheld">
            {(shared ? t.run.withheldFromOwner : t.run.withheld)(plan.device.name)}
          </Notice>
        )}
        {run.ended_at && ownError && (
          <FailureNotice failure={ownError} tone={["cancelled", "expired"].includes(run.status) ? "neutral" : "bad"} />
        )}
        {note && (
          <Notice tone={run.ended_at ? "neutral" : "warn"} data-testid="situation">
            {note}
          </Notice>
        )}
        {data.reason && !approvals.some(({ decider }) => decider === "approver") && (
          <p className="aside">
            {w.repeats.given} <bdi>{data.reason}</bdi>
          </p>
        )}
        {!shared && !withheld && !inTurn && <PlanTheRest plan={plan} update={data} onPlanned={onPlanned} />}
        <p className="meta apart">
          <Time at={run.created_at} say={plan.confirmed_by ? w.confirmedBy[plan.confirmed_by] : t.run.confirmed} />
          {linked && <RunLink id={run.id} />}
        </p>
      </div>
    </CardFrame>
  );
}
