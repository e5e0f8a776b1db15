import { CheckCheck, Send } from "lucide-react";
import { useDevices } from "../api/queries";
import type { Plan, PlanStep, Step } from "../api/types";
import { useLanguage, useWords } from "../i18n";
import { useCardWords } from "../i18n/cards";
import { duration, relativeTime } from "../i18n/time";
import { useNow } from "../lib/clock";
import { Badge } from "../ui/Badge";
import { Fold } from "../ui/Fold";
import { FailureNotice } from "../ui/Notice";
import { Artifacts } from "./Artifacts";
import { placeOf } from "./device";
import { Findings } from "./Findings";
import { LOOKS, type StepState } from "./looks";
import { Consequence, OnServer, StepName } from "./PlannedSteps";
import { FullSentence } from "./Sentence";
import { waitsAtDesk } from "./situation";
import { StepDetails } from "./StepDetails";
import { UnknownOutcome } from "./UnknownOutcome";

interface Props {
  plan: Plan;
  result: Step;
  previous: Step | undefined;
  runEnded: boolean;
  shared: boolean;
  /** It shows an earlier moment. */
  isFrozen: boolean;
}

const QUICK_STEP_MS = 1500;

export function StepRow({ plan, result, previous, runEnded, shared, isFrozen }: Props) {
  const t = useWords();
  const step = plan.steps[result.index];
  if (!step) return null;
  const { task_id: taskId, started_at: started, ended_at: ended, error, output } = result;
  const state: StepState = waitsAtDesk(result) ? "at_desk" : (result.state ?? (runEnded ? "never_ran" : "not_started"));
  const look = LOOKS[state];
  const place = placeOf(plan.device, step.on_server);
  return (
    <li data-testid="step" data-state={state} data-effect={result.effect}>
      <span className="step-number" data-tone={look.tone}>
        {result.index + 1}
      </span>
      <div className="step-body">
        <FullSentence sentence={step.sentence} />
        <p className="meta">
          <Badge bare look={look}>
            {t.run.task[state]}
          </Badge>
          {ended ? <EffectMark step={step} result={result} /> : !runEnded && <Consequence step={step} />}
          {started && ended && result.evidence === "device" && <span>{duration(started, ended, t)}</span>}
          <OnServer plan={plan} step={step} />
          <StepName plan={plan} step={step} />
        </p>
        {!isFrozen && (state === "running" || state === "cancel_requested") && (
          <Vitals deviceId={place.id} result={result} />
        )}
        {error && <FailureNotice failure={error} tone={look.tone} />}
        {result.warning && <FailureNotice failure={result.warning} tone="warn" data-testid="step-warning" />}
        <Source result={result} />
        {output && <Findings capability={step.capability} result={result} earlier={previous?.output} shared={shared} />}
        {taskId && <Artifacts taskId={taskId} artifacts={result.artifacts} />}
        {taskId && state === "unknown_outcome" && !shared && (
          <UnknownOutcome taskId={taskId} place={place} sentence={step.sentence} />
        )}
        {taskId && started && (
          <Fold title={t.run.details}>
            <StepDetails step={step} result={result} />
          </Fold>
        )}
      </div>
    </li>
  );
}

/** Where a result came from, unless the device simply reported it. */
function Source({ result: { evidence, resolved_by: who, how_known: how } }: { result: Step }) {
  const t = useWords();
  if (!evidence || evidence === "device") return null;
  return (
    <p className="aside">
      {evidence === "journal" ? t.run.fromJournal : t.run.checkedBy(who ?? "")} <bdi>{how}</bdi>
    </p>
  );
}

/** A running step's signs of life. */
function Vitals({
  deviceId,
  result: { started_at: started, allowed_until: until },
}: {
  deviceId: string;
  result: Step;
}) {
  const t = useWords();
  const w = useCardWords().live;
  const language = useLanguage();
  const now = useNow(1000);
  const device = useDevices().data?.find(({ id }) => id === deviceId);
  // Most steps are over before anyone could read this.
  if (!started || !until || now - Date.parse(started) < QUICK_STEP_MS) return null;
  // Asking for the step's permit was a sign of life too.
  const heard = Math.min(Math.max(Date.parse(device?.last_seen_at ?? started), Date.parse(started)), now - 1000);
  return (
    <p className="meta vitals" data-testid="vitals">
      <span>{w.running(duration(started, new Date(now).toISOString(), t))}</span>
      {device && <span>{w.heard(device.name, relativeTime(new Date(heard).toISOString(), now, language))}</span>}
      <span>{now < Date.parse(until) ? w.oneAttempt(relativeTime(until, now, language)) : w.overdue}</span>
    </p>
  );
}

function EffectMark({ step, result }: { step: PlanStep; result: Step }) {
  const t = useWords();
  if (!step.acts || result.effect === "unknown") return null;
  if (result.effect === "none") return <span>{t.run.effect.none}</span>;
  return (
    <Badge bare look={result.effect === "sent" ? { tone: "warn", icon: Send } : { tone: "good", icon: CheckCheck }}>
      {t.run.effect[result.effect]}
    </Badge>
  );
}
