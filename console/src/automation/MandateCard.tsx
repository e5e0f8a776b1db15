import { useMutation } from "@tanstack/react-query";
import { CircleStop, Play, Stamp } from "lucide-react";
import { useRef, useState } from "react";
import { answer, api, refresh, withPath } from "../api/client";
import { useLanguage, useWords } from "../i18n";
import { useMandateWords } from "../i18n/mandates";
import { dateAndTime } from "../i18n/time";
import { CardHead } from "../plans/CardFrame";
import { ApprovalGrounds, ApprovalReasons, Decide, Decided, type Verdict } from "../plans/Deciding";
import { RiskBadge } from "../plans/marks";
import { Button } from "../ui/Button";
import { ConfirmButton } from "../ui/Dialog";
import { Field } from "../ui/fields";
import { Fold } from "../ui/Fold";
import { Notice, RequestError } from "../ui/Notice";
import { Deadline } from "../ui/Time";
import { ResetSteps, StandingBadge, Steps } from "./parts";
import { isAgreed, type Mandate } from "./queries";
import { PlannedRows } from "./TableRows";

const ROUTE = "/api/v1/mandates/{mandate_id}";
const MOST_UNFOLDED = 24;
const STATES: Mandate["state"][] = ["proposed", "awaiting_approval", "in_force", "ended"];

const withdraw = ({ id }: { id: string }) => answer(api.POST(`${ROUTE}/withdraw`, withPath({ mandate_id: id })));

interface Props {
  mandate: Mandate;
  isOwn?: boolean;
  /** It has left the list of open requests, and how it ended is not known here. */
  gone?: boolean;
}

/** What a table, a schedule or a fleet may do: to confirm, to approve, and afterwards to look up. */
export function MandateCard({ mandate: stored, isOwn, gone }: Props) {
  const t = useWords();
  const w = useMandateWords();
  const language = useLanguage();
  const [answered, setAnswered] = useState(stored);
  const holder = useRef<HTMLDivElement>(null);
  const mandate = STATES.indexOf(answered.state) > STATES.indexOf(stored.state) ? answered : stored;
  const { kind, routine, risk, state } = mandate;
  const isGone = gone && state === "awaiting_approval";
  const devices = (
    <span className="tags">
      {mandate.devices.map(({ id, name }) => (
        <bdi key={id}>{name}</bdi>
      ))}
    </span>
  );
  function take(next: Mandate) {
    // The pressed button is about to go.
    holder.current?.focus({ preventScroll: true });
    setAnswered(next);
  }
  const status = (
    <>
      {!isGone && !(isOwn && isAgreed(mandate)) && <StandingBadge standing={state} />}
      {isOwn && state === "awaiting_approval" && <Withdraw mandate={mandate} />}
    </>
  );
  return (
    <div
      ref={holder}
      tabIndex={-1}
      role="group"
      aria-label={routine.name}
      className="card"
      data-testid="mandate"
      data-state={isGone ? "gone" : state}
    >
      <CardHead title={routine.name} status={status}>
        <span>{w.kind[kind]}</span>
        <RiskBadge risk={risk} />
        <span>{t.plan.steps(mandate.steps.length)}</span>
        <span>{t.plan.version(routine.version)}</span>
      </CardHead>
      <dl className="sheet terms">
        <div>
          <dt>{w.devices(mandate.devices.length)}</dt>
          <dd>{mandate.devices.length > MOST_UNFOLDED ? <Fold title={w.showDevices}>{devices}</Fold> : devices}</dd>
        </div>
        {mandate.terms.map(({ label, value }, index) => (
          <div key={index}>
            <dt>{label[language]}</dt>
            <dd className="text">{value[language]}</dd>
          </div>
        ))}
        <div>
          <dt>{w.validUntil}</dt>
          <dd>{dateAndTime(mandate.valid_until, language)}</dd>
        </div>
      </dl>
      <Steps sentences={mandate.steps} />
      <ResetSteps sentences={mandate.reset} />
      <div className="card-foot">
        {kind === "table" && !isAgreed(mandate) && (
          <Fold title={w.showRows}>
            <PlannedRows id={mandate.id} />
          </Fold>
        )}
        {state === "proposed" && <Confirmation mandate={mandate} onAnswer={take} />}
        {state === "awaiting_approval" && !gone && <Decision mandate={mandate} onAnswer={take} />}
        {isGone && <p className="meta">{t.approval.gone}</p>}
        {mandate.decided_by && <Decided request={mandate} state={mandate.approved ? "granted" : "rejected"} />}
      </div>
    </div>
  );
}

interface AskProps {
  mandate: Mandate;
  onAnswer: (mandate: Mandate) => void;
}

function Confirmation({ mandate, onAnswer }: AskProps) {
  const t = useWords();
  const w = useMandateWords();
  const [reason, setReason] = useState("");
  const body = { digest: mandate.digest, reason: reason.trim() };
  const confirm = useMutation({
    mutationFn: () => answer(api.POST(`${ROUTE}/confirm`, { ...withPath({ mandate_id: mandate.id }), body })),
    onSuccess: onAnswer,
    onSettled: () => refresh("automation", "approvals"),
  });
  const dismiss = useMutation({ mutationFn: () => withdraw(mandate), onSettled: () => refresh("automation") });
  return (
    <>
      <p className="aside">{w.covers[mandate.kind]}</p>
      {mandate.needs_approval && (
        <>
          <Notice tone="warn" icon={Stamp}>
            {t.plan.needsApproval}
            <ApprovalReasons reasons={mandate.approval_reasons} />
          </Notice>
          <Field label={t.plan.reason} value={reason} onChange={setReason} maxLength={2000} />
        </>
      )}
      <RequestError error={confirm.error ?? dismiss.error} />
      <div className="actions decide">
        <Button
          variant="primary"
          icon={mandate.needs_approval ? Stamp : Play}
          data-testid="confirm"
          isPending={confirm.isPending}
          isDisabled={dismiss.isPending || dismiss.isSuccess}
          onPress={() => confirm.mutate()}
        >
          {mandate.needs_approval ? t.plan.confirmAndAsk : w.confirm[mandate.kind]}
        </Button>
        <Button isPending={dismiss.isPending} isDisabled={confirm.isPending} onPress={() => dismiss.mutate()}>
          {t.plan.dismiss}
        </Button>
        <Deadline at={mandate.expires_at} say={t.plan.expires} />
      </div>
    </>
  );
}

function Decision({ mandate, onAnswer }: AskProps) {
  const w = useMandateWords();
  const { id, digest, kind } = mandate;
  const decide = useMutation({
    mutationFn: (verdict: Verdict) =>
      answer(api.POST(`${ROUTE}/decision`, { ...withPath({ mandate_id: id }), body: { digest, ...verdict } })),
    onSuccess: onAnswer,
    onSettled: () => refresh("automation", "approvals"),
  });
  return (
    <div className="ask" data-tone="warn">
      <div>
        <h3>{w.needsApproval(mandate.requested_by)}</h3>
        <p>{w.covers[kind]}</p>
      </div>
      <ApprovalGrounds reasons={mandate.approval_reasons} request={mandate} />
      <Decide request={mandate} action={w.approve[kind]} decide={decide} />
    </div>
  );
}

export function Withdraw({
  mandate,
  small = false,
}: {
  mandate: Pick<Mandate, "id" | "kind" | "state">;
  small?: boolean;
}) {
  const w = useMandateWords();
  return (
    <ConfirmButton
      small={small}
      icon={CircleStop}
      action={mandate.state === "in_force" ? w.stop : w.withdraw}
      title={w.stopTitle[mandate.kind]}
      hint={w.stopHint}
      change={() => withdraw(mandate)}
      refreshes={["automation", "approvals"]}
    />
  );
}
