import { ArrowUpRight } from "lucide-react";
import { Link } from "wouter";
import type { Risk, RunStatus } from "../api/types";
import { useWords } from "../i18n";
import { Badge } from "../ui/Badge";
import { LOOKS, RISK_LOOKS } from "./looks";

export function RiskBadge({ risk }: { risk: Risk }) {
  return (
    <Badge bare look={RISK_LOOKS[risk]} data-testid="risk">
      {useWords().plan.risk[risk]}
    </Badge>
  );
}

export function RunBadge({ status }: { status: RunStatus }) {
  return (
    <Badge look={LOOKS[status]} data-testid="run-status" data-state={status}>
      {useWords().run.status[status]}
    </Badge>
  );
}

export function RunLink({ id }: { id: string }) {
  return (
    <Link href={`/runs/${id}`}>
      {useWords().run.open}
      <ArrowUpRight />
    </Link>
  );
}
