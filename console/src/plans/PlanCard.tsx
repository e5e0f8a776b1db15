import { useMutation } from "@tanstack/react-query";
import { Play, Stamp, TriangleAlert } from "lucide-react";
import { use, useRef, useState } from "react";
import { answer, api, cache, withPath } from "../api/client";
import { takeRun } from "../api/following";
import type { Plan } from "../api/types";
import { useWords } from "../i18n";
import { useCardWords } from "../i18n/cards";
import { useNow } from "../lib/clock";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { useOpener } from "../ui/Dialog";
import { Field } from "../ui/fields";
import { Form } from "../ui/Form";
import { Notice, RequestError } from "../ui/Notice";
import { Tags } from "../ui/Tags";
import { Deadline } from "../ui/Time";
import { CardFrame } from "./CardFrame";
import { ApprovalReasons } from "./Deciding";
import { placeOfPlan, useDeviceName } from "./device";
import { EditPlan } from "./EditPlan";
import { Hands, WhyAsked } from "./Grounds";
import { LOOKS, type UnconfirmedState } from "./looks";
import { PlannedSteps } from "./PlannedSteps";
import { RunCard } from "./RunCard";
import { Shared } from "./Share";

interface Props {
  plan: Plan;
  /** A model proposed it, and goes on from the answer. */
  inTurn?: boolean;
  onPlanned?: (next: Plan) => void;
}

/** A plan to review, which becomes its run once it is confirmed. Key it by the plan's id. */
export function PlanCard({ plan, inTurn, onPlanned }: Props) {
  const t = useWords();
  const w = useCardWords();
  const device = useDeviceName()(placeOfPlan(plan));
  const isShared = use(Shared);
  const [reason, setReason] = useState("");
  const [denying, setDenying] = useState(false);
  const [isEdited, setEdited] = useState(false);
  const denyButton = useOpener(denying);
  const holder = useRef<HTMLDivElement>(null);
  // The pressed button is about to go. Without this, the keyboard would start again from the top of the page.
  const keepFocus = () => {
    if (holder.current?.contains(document.activeElement)) holder.current.focus({ preventScroll: true });
  };
  const path = withPath({ plan_id: plan.id });
  const confirm = useMutation({
    mutationFn(forTurn: boolean) {
      const body = { digest: plan.digest, reason: reason.trim(), for_turn: forTurn };
      return answer(api.POST("/api/v1/plans/{plan_id}/confirm", { ...path, body }));
    },
    onMutate: keepFocus,
    onSuccess(update) {
      takeRun(update);
      // What stands beside this card learns of the run from the plan.
      void cache.invalidateQueries({ queryKey: ["plan", plan.id] });
    },
  });
  const dismiss = useMutation({
    mutationFn: (note: string) => answer(api.POST("/api/v1/plans/{plan_id}/dismiss", { ...path, body: { note } })),
    onMutate: keepFocus,
  });
  const runId = plan.run_id ?? confirm.data?.run.id;
  const expiry = Date.parse(plan.expires_at);
  const now = useNow(1000, runId || plan.state !== "proposed" ? 0 : expiry);

  let state: UnconfirmedState = now > expiry ? "expired" : "proposed";
  if (dismiss.isSuccess) state = "dismissed";
  if (plan.state === "dismissed" || plan.state === "superseded") state = plan.state;
  if (isEdited) state = "superseded";
  const mayRepeat = plan.earlier.at(-1)?.may_have_happened === true && plan.steps.some((step) => step.acts);
  // A next version needs somewhere to appear.
  const mayEdit = !isShared && (onPlanned ?? plan.conversation_id) !== null && ["proposed", "expired"].includes(state);
  const denial = inTurn ? (plan.card?.denial_note ?? (dismiss.isSuccess ? dismiss.variables : null)) : null;
  const isRefused = ["refused", "failed"].includes(plan.card?.review?.decision ?? "");
  const covered = plan.card?.turn_capabilities ?? [];

  function confirmLabel() {
    if (plan.needs_approval) return t.plan.confirmAndAsk;
    return inTurn ? w.once : t.plan.confirm(device);
  }

  const choices = (
    <>
      <div className="actions decide">
        <Button
          variant={plan.card?.sends_astray ? "plain" : "primary"}
          icon={plan.needs_approval ? Stamp : Play}
          data-testid="confirm"
          isPending={confirm.isPending && !confirm.variables}
          isDisabled={dismiss.isPending || (mayRepeat && !reason.trim()) || (confirm.isPending && confirm.variables)}
          onPress={() => confirm.mutate(false)}
        >
          {confirmLabel()}
        </Button>
        {covered.length > 0 && !mayRepeat && (
          <Button
            data-testid="confirm-for-turn"
            isPending={confirm.isPending && confirm.variables}
            isDisabled={confirm.isPending && !confirm.variables}
            onPress={() => confirm.mutate(true)}
          >
            {w.forTurn}
          </Button>
        )}
        <Button
          ref={denyButton}
          data-testid="dismiss"
          isPending={dismiss.isPending}
          isDisabled={confirm.isPending}
          onPress={() => (inTurn ? setDenying(true) : dismiss.mutate(""))}
        >
          {inTurn ? w.deny : t.plan.dismiss}
        </Button>
        <Deadline at={plan.expires_at} say={t.plan.expires} />
      </div>
      {covered.length > 0 && !mayRepeat && (
        <p className="meta snug">
          {w.forTurnCovers}
          <Tags items={covered} />
        </p>
      )}
    </>
  );

  function foot() {
    if (denial !== null) {
      return (
        <div className="aside why">
          {w.deniedHint}
          {denial && <blockquote dir="auto">{denial}</blockquote>}
        </div>
      );
    }
    if (state === "dismissed" && inTurn) return !isRefused && <p className="meta">{w.withdrawn}</p>;
    if (state !== "proposed") return <p className="meta">{t.plan.closed[state]}</p>;
    if (isShared || plan.card?.review?.decision === "pending") return null;
    return (
      <>
        {plan.card && <WhyAsked card={plan.card} />}
        {plan.steps.some((step) => step.acts && step.risk !== "high") && <p className="meta">{t.plan.noUndo}</p>}
        {mayRepeat && (
          <Notice tone="warn" icon={TriangleAlert} data-testid="may-repeat">
            <strong>{w.repeats.title}</strong> {w.repeats.risk}
          </Notice>
        )}
        {plan.needs_approval && (
          <Notice tone="warn" icon={Stamp}>
            {t.plan.needsApproval}
            <ApprovalReasons reasons={plan.approval_reasons} />
          </Notice>
        )}
        {(plan.needs_approval || mayRepeat) && !denying && (
          <Field
            label={mayRepeat ? w.repeats.reason : t.plan.reason}
            isRequired={mayRepeat}
            value={reason}
            onChange={setReason}
            maxLength={2000}
          />
        )}
        <RequestError error={confirm.error ?? dismiss.error} />
        {denying ? (
          <Denial isPending={dismiss.isPending} onDeny={dismiss.mutate} onCancel={() => setDenying(false)} />
        ) : (
          choices
        )}
      </>
    );
  }

  function edited(next: Plan) {
    setEdited(true);
    onPlanned?.(next);
  }
  const status = (
    <>
      <Badge look={LOOKS[state]}>{denial === null && !isRefused ? t.plan.state[state] : w.denied}</Badge>
      {mayEdit && <EditPlan plan={plan} onPlanned={edited} />}
    </>
  );
  return (
    <div ref={holder} tabIndex={-1} className="card-holder" data-plan={plan.id}>
      {runId ? (
        <RunCard plan={plan} runId={runId} linked inTurn={inTurn} onPlanned={onPlanned} />
      ) : (
        <CardFrame plan={plan} state={state} status={status}>
          <PlannedSteps plan={plan} />
          <div className="card-foot">
            <Hands plan={plan} />
            {foot()}
          </div>
        </CardFrame>
      )}
    </div>
  );
}

interface DenialProps {
  isPending: boolean;
  onDeny: (note: string) => void;
  onCancel: () => void;
}

function Denial({ isPending, onDeny, onCancel }: DenialProps) {
  const t = useWords();
  const w = useCardWords();
  const [note, setNote] = useState("");
  return (
    <Form isPending={isPending} onSubmit={() => onDeny(note.trim())}>
      <Field
        label={w.denyNote}
        value={note}
        onChange={setNote}
        onKeyDown={({ key, nativeEvent }) => key === "Escape" && !nativeEvent.isComposing && onCancel()}
        maxLength={2000}
        autoFocus
      />
      <div className="actions">
        <Button type="submit" variant="primary" data-testid="deny" isPending={isPending}>
          {w.deny}
        </Button>
        <Button onPress={onCancel}>{t.common.cancel}</Button>
      </div>
    </Form>
  );
}
