import { useQuery } from "@tanstack/react-query";
import { Stamp } from "lucide-react";
import { answer, api } from "../api/client";
import type { ApprovalRequest } from "../api/types";
import { MandateCard } from "../automation/MandateCard";
import { useRunWords } from "../i18n/runs";
import { ApprovalCard } from "../plans/ApprovalCard";
import { CardFrame } from "../plans/CardFrame";
import { PlannedSteps } from "../plans/PlannedSteps";
import { Fold } from "../ui/Fold";
import { Empty, Unloaded } from "../ui/Notice";
import { Intro } from "../ui/Page";

const MOST = 50;
const DECIDED = { params: { query: { decided: true } } };

async function readDecisions() {
  const [requests, mandates] = await Promise.all([
    answer(api.GET("/api/v1/approvals", DECIDED)),
    answer(api.GET("/api/v1/mandate-approvals", DECIDED)),
  ]);
  const timeOf = (each: (typeof requests | typeof mandates)[number]) =>
    Date.parse(("approval" in each ? each.approval : each).decided_at ?? "") || 0;
  return [...requests, ...mandates].toSorted((a, b) => timeOf(b) - timeOf(a)).slice(0, MOST);
}

export default function Decisions() {
  const w = useRunWords().approvals;
  const { data, error, refetch } = useQuery({ queryKey: ["approvals", "decided"], queryFn: readDecisions });
  return (
    <>
      <Intro text={w.decidedIntro} />
      {!data && <Unloaded error={error} retry={refetch} />}
      {data?.length === 0 && <Empty icon={Stamp} title={w.noneDecided} hint={w.noneDecidedHint} />}
      {data?.map((each) =>
        "approval" in each ? (
          <Decision key={each.approval.id} {...each} />
        ) : (
          <MandateCard key={each.id} mandate={each} />
        ),
      )}
    </>
  );
}

function Decision({ approval, plan }: ApprovalRequest) {
  const w = useRunWords().approvals;
  return (
    <CardFrame plan={plan} state="closed">
      {!plan.title && <PlannedSteps plan={plan} />}
      <div className="card-foot">
        <ApprovalCard approval={approval} plan={plan} />
        {plan.title && (
          <Fold title={w.steps}>
            <PlannedSteps plan={plan} />
          </Fold>
        )}
      </div>
    </CardFrame>
  );
}
