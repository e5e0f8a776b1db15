"""Plans that the evaluation writes itself: to set a task up, to clear it away, and as its reference."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from pydantic import JsonValue

from surehand.client.user import Client
from surehand.contracts.base import JsonObject, Text
from surehand.contracts.errors import Failure, Relayed
from surehand.contracts.errors.evaluation import EvalNotSetUp
from surehand.contracts.plans import PlanDraft, PlanView, StepDraft
from surehand.contracts.runs import ApprovalState, RunUpdate

_NEEDS_APPROVAL = Text(
    en="it needs an approval, and an evaluation never asks for or gives one.", zh="它需要审批，而评测不会申请或批准。"
)


def step(capability: str, **params: JsonValue) -> StepDraft:
    return StepDraft(capability=capability, params=params)


def failure_of(ended: RunUpdate) -> Failure | None:
    return next((each.error for each in ended.steps if each.error), ended.run.error)


@dataclass(frozen=True)
class Driver:
    client: Client
    device_id: UUID

    def propose(self, steps: Sequence[StepDraft]) -> PlanView:
        plan = self.client.propose(PlanDraft(title="surehand eval", steps=list(steps)), self.device_id)
        if plan.needs_approval:
            self.client.dismiss(plan)
            raise EvalNotSetUp(cause=_NEEDS_APPROVAL)
        return plan

    def carry_out(self, plan: PlanView, deadline: float = math.inf) -> RunUpdate:
        """Confirm it and wait for its end. It is cancelled at the deadline, or if it asks for any more agreement."""
        confirmed = self.client.confirm(plan)
        try:
            for update in self.client.follow(confirmed):
                asks = any(approval.state is ApprovalState.OPEN for approval in update.approvals)
                if update.run.ended_at is None and (asks or time.monotonic() > deadline):
                    self.client.cancel(update.run.id)
        except BaseException:
            self.client.cancel(confirmed.run.id)
            raise
        return self.client.run(confirmed.run.id)

    def do(self, *steps: StepDraft) -> JsonObject:
        """The last step's output. Raises unless every step succeeds."""
        ended = self.carry_out(self.propose(steps))
        if failure := failure_of(ended):
            raise Relayed(failure)
        return ended.steps[-1].output or {}
