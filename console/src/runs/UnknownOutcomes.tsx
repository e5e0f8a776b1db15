import { CircleCheck, EyeOff } from "lucide-react";
import { useState } from "react";
import { useSession, useUnknownOutcomes } from "../api/queries";
import type { StepInDoubt } from "../api/types";
import { useWords } from "../i18n";
import { useRunWords } from "../i18n/runs";
import { Artifacts } from "../plans/Artifacts";
import { CardHead } from "../plans/CardFrame";
import { placeOf } from "../plans/device";
import { RunBadge, RunLink } from "../plans/marks";
import { Place } from "../plans/Place";
import { FullSentence } from "../plans/Sentence";
import { CallLog } from "../plans/StepDetails";
import { UnknownOutcome } from "../plans/UnknownOutcome";
import { Empty, FailureNotice, Notice, Unloaded } from "../ui/Notice";
import { Intro } from "../ui/Page";
import { Time } from "../ui/Time";
import { RunAndSequels } from "./RunAndSequels";
import { TemporalLink } from "./TemporalLink";
import { useEverShown } from "./useEverShown";

export default function UnknownOutcomes() {
  const w = useRunWords().unknown;
  const { user } = useSession();
  const { data: open, error, refetch } = useUnknownOutcomes();
  const items = useEverShown(open, (item) => item.task_id);
  return (
    <>
      <Intro text={w.intro} />
      {!open && <Unloaded error={error} retry={refetch} />}
      {open && items.length === 0 && <Empty icon={CircleCheck} title={w.none} hint={w.noneHint} />}
      {items.map(({ item, isOpen }) =>
        // Once it is settled, one's own run says who did that, and offers to go on.
        !isOpen && item.run.requester_id === user.id ? (
          <RunAndSequels key={item.task_id} runId={item.run.id} linked />
        ) : (
          <Doubt key={item.task_id} item={item} isOpen={isOpen} />
        ),
      )}
    </>
  );
}

function Doubt({ item, isOpen }: { item: StepInDoubt; isOpen: boolean }) {
  const w = useRunWords().unknown;
  const { step } = useWords().run;
  const { run, task_id: taskId, evidence } = item;
  const [happened, setHappened] = useState<boolean>();
  const place = placeOf(run.device, run.on_server);
  const isSettled = !isOpen || happened !== undefined;
  const title = evidence?.title || step(run.step_number, run.step_count);
  const status = (
    <>
      {!isSettled && <RunBadge status="unknown_outcome" />}
      <TemporalLink runId={run.id} small />
    </>
  );
  return (
    <div
      role="group"
      aria-label={title}
      className="card"
      data-testid="doubt"
      data-state={isSettled ? "settled" : "open"}
    >
      <CardHead title={title} status={status}>
        <Place device={place} />
        <bdi>{run.requester}</bdi>
        {evidence?.title && <span>{step(run.step_number, run.step_count)}</span>}
        <Time at={item.started_at} say={w.began} />
      </CardHead>
      <div className="card-body stack">
        {isSettled ? (
          <Notice tone="good" icon={CircleCheck} role="status">
            {happened === undefined ? w.gone : w.recorded[happened ? "happened" : "didNot"]} {w.theirs(run.requester)}
          </Notice>
        ) : (
          <>
            <Evidence item={item} />
            <UnknownOutcome taskId={taskId} place={place} sentence={evidence?.sentence} onSettled={setHappened} />
          </>
        )}
      </div>
    </div>
  );
}

function Evidence({ item: { run, task_id: taskId, evidence } }: { item: StepInDoubt }) {
  const t = useWords();
  const w = useRunWords().unknown;
  const isOwn = useSession().user.id === run.requester_id;
  if (!evidence) {
    return (
      <>
        <p>
          <span className="value">{run.capability}</span>
        </p>
        <Notice icon={EyeOff}>{isOwn ? t.run.withheld(run.device.name) : w.private(run.requester)}</Notice>
      </>
    );
  }
  const { error, artifacts, log } = evidence.step;
  return (
    <>
      <FullSentence sentence={evidence.sentence} />
      {error && <FailureNotice failure={error} tone="neutral" />}
      <Artifacts taskId={taskId} artifacts={artifacts} />
      <CallLog lines={log} />
      <p className="meta apart">
        <span>{artifacts.length === 0 && w.noImages}</span>
        <RunLink id={run.id} />
      </p>
    </>
  );
}
