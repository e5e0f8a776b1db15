/** What the approval of a plan and that of a table, a schedule or a fleet have in common. */

import type { UseMutationResult } from "@tanstack/react-query";
import { Check } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { ApiError } from "../api/client";
import type { Approval, Plan } from "../api/types";
import { useLanguage, useWords } from "../i18n";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { Facts } from "../ui/Facts";
import { Field } from "../ui/fields";
import { Notice, RequestError } from "../ui/Notice";
import { Deadline, Moment } from "../ui/Time";
import { LOOKS } from "./looks";

const DOUBLE_CLICK_MS = 600;

type Reasons = Plan["approval_reasons"];
type Asked = Pick<Approval, "requested_by" | "reason">;

export function ApprovalReasons({ reasons }: { reasons: Reasons }) {
  const language = useLanguage();
  return (
    <ul data-testid="approval-reasons">
      {reasons.map((reason, index) => (
        <li key={index}>{reason[language]}</li>
      ))}
    </ul>
  );
}

export function ApprovalGrounds({ reasons, request }: { reasons: Reasons; request: Asked }) {
  const t = useWords();
  const given = (
    <p dir="auto" className="text" data-testid="reason">
      {request.reason || <span className="muted">{t.approval.noReason}</span>}
    </p>
  );
  return (
    <Facts
      className="grounds"
      of={[
        [t.approval.because, reasons.length > 0 && <ApprovalReasons reasons={reasons} />],
        [t.approval.reasonOf(request.requested_by), given],
      ]}
    />
  );
}

/** The buttons appear about where Confirm was, so the second half of a double click must not reach them. */
function useJustAppeared(): boolean {
  const [isNew, setNew] = useState(true);
  useEffect(() => {
    const timer = setTimeout(() => setNew(false), DOUBLE_CLICK_MS);
    return () => clearTimeout(timer);
  }, []);
  return isNew;
}

export interface Verdict {
  approve: boolean;
  note: string;
}

interface DecideProps {
  request: Pick<Approval, "refusal" | "expires_at">;
  /** What the button that approves says. */
  action: string;
  decide: UseMutationResult<unknown, ApiError, Verdict>;
}

export function Decide({ request: { refusal, expires_at: expiry }, action, decide }: DecideProps) {
  const t = useWords();
  const language = useLanguage();
  const [note, setNote] = useState("");
  const justAppeared = useJustAppeared();
  const button = (approve: boolean) => ({
    isPending: decide.isPending && decide.variables.approve === approve,
    isDisabled: justAppeared || (decide.isPending && decide.variables.approve !== approve),
    onPress: () => decide.mutate({ approve, note }),
  });
  return (
    <>
      {refusal ? (
        <Notice data-testid="approval-refusal">{refusal.message[language]}</Notice>
      ) : (
        <Field label={t.approval.note} value={note} onChange={setNote} maxLength={2000} />
      )}
      <RequestError error={decide.error} />
      <div className="actions decide">
        {!refusal && (
          <>
            <Button variant="primary" icon={Check} data-testid="approve" {...button(true)}>
              {action}
            </Button>
            <Button data-testid="reject" {...button(false)}>
              {t.approval.reject}
            </Button>
          </>
        )}
        <Deadline at={expiry} say={t.plan.expires} />
      </div>
    </>
  );
}

interface DecidedProps {
  request: Asked & Pick<Approval, "decided_by" | "decided_at" | "note" | "self_approved">;
  state: Exclude<Approval["state"], "open"> | "gone";
  /** The requester decided, so nobody was asked. */
  unasked?: boolean;
  children?: ReactNode;
}

export function Decided({ request, state, unasked, children }: DecidedProps) {
  const t = useWords();
  const who = request.decided_by ?? "";
  const [look, words] = (
    {
      granted: [LOOKS.succeeded, t.approval.granted(who)],
      rejected: [LOOKS.failed, t.approval.rejected(who)],
      closed: [LOOKS.never_ran, t.approval.closed],
      gone: [LOOKS.never_ran, t.approval.gone],
    } as const
  )[state];
  return (
    <div className="decided" data-testid="approval" data-state={state}>
      {!unasked && (
        <p className="aside">
          {t.approval.askedBy(request.requested_by, request.reason !== "")}
          <bdi>{request.reason}</bdi>
        </p>
      )}
      <p className="meta">
        <Badge bare look={look}>
          {words}
        </Badge>
        {request.decided_at && <Moment at={request.decided_at} />}
      </p>
      {children}
      {request.note && <blockquote dir="auto">{request.note}</blockquote>}
      {request.self_approved && <p className="aside">{t.approval.own}</p>}
    </div>
  );
}
