import { useMutation, useQuery } from "@tanstack/react-query";
import { answer, api, refresh, withPath } from "../api/client";
import type { Approval, Plan } from "../api/types";
import { useWords } from "../i18n";
import { ApprovalGrounds, Decide, Decided, type Verdict } from "./Deciding";
import { placeOfPlan, useDeviceName } from "./device";
import { FullSentence } from "./Sentence";

interface Props {
  approval: Approval;
  plan: Plan;
  /** It has left the list of open requests, so it is read again to say how it ended. */
  gone?: boolean;
}

export function ApprovalCard({ approval: stored, plan, gone }: Props) {
  const device = useDeviceName()(placeOfPlan(plan));
  const t = useWords();

  const decide = useMutation({
    mutationFn: (verdict: Verdict) => {
      const request = { ...withPath({ approval_id: stored.id }), body: { digest: stored.digest, ...verdict } };
      return answer(api.POST("/api/v1/approvals/{approval_id}/decision", request));
    },
    onSettled: () => refresh("approvals", "runs"),
  });
  const ending = useQuery({
    queryKey: ["approval", stored.id],
    queryFn: () => answer(api.GET("/api/v1/approvals/{approval_id}", withPath({ approval_id: stored.id }))),
    enabled: gone === true && !decide.isPending && !decide.data,
  });
  const approval = decide.data ?? ending.data ?? stored;
  const { state, subject } = approval;
  const ofApprover = approval.decider === "approver";
  const sentence = approval.sentence && <FullSentence sentence={approval.sentence} />;
  if (state !== "open" || (gone && !decide.isPending)) {
    return (
      <Decided request={approval} state={state === "open" ? "gone" : state} unasked={!ofApprover}>
        {sentence}
      </Decided>
    );
  }

  const step = approval.step_index + 1;
  return (
    <div className="ask" data-tone="warn" data-testid="approval" data-state="open">
      <div>
        <h3>{t.approval.subject[subject]}</h3>
        <p>
          {subject === "plan"
            ? t.approval.why.plan(approval.requested_by, device)
            : subject === "value"
              ? t.approval.why.value(step)
              : t.approval.why.resume(step, device)}
        </p>
      </div>
      {sentence}
      {ofApprover && <ApprovalGrounds reasons={plan.approval_reasons} request={approval} />}
      <Decide
        request={approval}
        action={(ofApprover ? t.approval.approve : t.approval.agree)(device)}
        decide={decide}
      />
    </div>
  );
}
