/** A routine missed its window or control: look at the screen, ask the model, and show what would change. */

import { useMutation } from "@tanstack/react-query";
import { CircleCheck, Minus, Plus, Wrench } from "lucide-react";
import { Link } from "wouter";
import { answer, api, withPath } from "../api/client";
import { useRun } from "../api/following";
import { useChange, usePlan } from "../api/queries";
import { slowly } from "../api/slow";
import type { Plan, Schemas } from "../api/types";
import { useWords } from "../i18n";
import { useRoutineWords } from "../i18n/routines";
import { PlanCard } from "../plans/PlanCard";
import { FullSentence } from "../plans/Sentence";
import { Button } from "../ui/Button";
import { Notice, RequestError } from "../ui/Notice";
import { ROUTINE, useRoutines } from "./queries";
import "../styles/automation.css";

const MISSED = ["TARGET_NOT_FOUND", "AMBIGUOUS_TARGET", "WINDOW_NOT_FOUND", "AMBIGUOUS_WINDOW"];

export function RepairOffer({ runId }: { runId: string }) {
  const { data } = useRun(runId);
  const hasMissed = data?.run.ended_at && data.steps.some(({ error }) => MISSED.includes(error?.code ?? ""));
  return hasMissed && !data.shared && <Offer runId={runId} planId={data.run.plan_id} />;
}

function Offer({ runId, planId }: { runId: string; planId: string }) {
  const w = useRoutineWords().repair;
  const title = usePlan(planId).data?.title;
  const isOwnRoutine = useRoutines().data?.some(({ name, editable }) => editable && name === title);
  const look = useMutation({
    mutationFn: () => answer(api.POST("/api/v1/runs/{run_id}/repair-look", withPath({ run_id: runId }))),
  });
  if (!isOwnRoutine) return null;
  return (
    <div className="stack" data-testid="repair">
      <Notice icon={Wrench}>
        <p>{w.offer}</p>
        <Button small isPending={look.isPending} onPress={() => look.mutate()}>
          {look.data ? w.lookAgain : w.look}
        </Button>
      </Notice>
      <RequestError error={look.error} />
      {look.data && <Look key={look.data.id} runId={runId} plan={look.data} />}
    </div>
  );
}

function Look({ runId, plan }: { runId: string; plan: Plan }) {
  const lookRunId = usePlan(plan.id).data?.run_id;
  return (
    <>
      <PlanCard plan={plan} />
      {lookRunId && <Ask runId={runId} lookRunId={lookRunId} />}
    </>
  );
}

function Ask({ runId, lookRunId }: { runId: string; lookRunId: string }) {
  const w = useRoutineWords().repair;
  const request = { ...withPath({ run_id: runId }), body: { look_run_id: lookRunId }, ...slowly };
  const ask = useMutation({ mutationFn: () => answer(api.POST("/api/v1/runs/{run_id}/repair", request)) });
  if (!useRun(lookRunId).data?.run.ended_at) return null;
  if (ask.data) return <Difference repair={ask.data} onDismiss={ask.reset} />;
  return (
    <>
      <RequestError error={ask.error} />
      <div className="actions">
        <Button variant="primary" icon={Wrench} isPending={ask.isPending} onPress={() => ask.mutate()}>
          {w.ask}
        </Button>
      </div>
    </>
  );
}

function Difference({ repair, onDismiss }: { repair: Schemas["Repair"]; onDismiss: () => void }) {
  const t = useWords();
  const w = useRoutineWords().repair;
  const { routine_id, routine, replaces_version } = repair;
  const save = useChange(
    () => answer(api.PUT(ROUTINE, { ...withPath({ routine_id }), body: { routine, replaces_version } })),
    ["automation"],
  );
  return (
    <div className="card" role="group" aria-label={w.title} data-testid="difference">
      <div className="card-head">
        <h2>{w.title}</h2>
      </div>
      <ol className="steps">
        {repair.changes.map(({ number, before, after }) => (
          <li key={number}>
            <span className="step-number">{number}</span>
            <div className="step-body">
              <del className="change" data-tone="bad">
                <Minus role="img" aria-label={w.before} />
                <FullSentence sentence={before} />
              </del>
              <ins className="change" data-tone="good">
                <Plus role="img" aria-label={w.after} />
                <FullSentence sentence={after} />
              </ins>
            </div>
          </li>
        ))}
      </ol>
      <div className="card-foot">
        <p className="aside">{w.opinion(repair.model)}</p>
        <blockquote dir="auto">{repair.reason}</blockquote>
        <RequestError error={save.error} />
        {save.data ? (
          <Notice tone="good" icon={CircleCheck} role="status">
            <Link href={`/routines/${routine_id}`}>{w.saved(save.data.version)}</Link>
          </Notice>
        ) : (
          <div className="actions decide">
            <Button variant="primary" isPending={save.isPending} onPress={() => save.mutate()}>
              {w.save(replaces_version + 1)}
            </Button>
            <Button isDisabled={save.isPending} onPress={onDismiss}>
              {t.plan.dismiss}
            </Button>
          </div>
        )}
      </div>
    </div>
  );
}
