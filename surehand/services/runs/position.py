"""A run, locked, with all that is needed to judge its next step."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from sqlalchemy import Select, bindparam, select
from sqlmodel import and_, col

from surehand.capabilities.catalogue import AnyCapability
from surehand.capabilities.declaration import Sends
from surehand.capabilities.whereabouts import where
from surehand.contracts.confines import PlaceRule, Recipients
from surehand.contracts.errors import SurehandError
from surehand.contracts.errors.gate import NeedsOwnConfirmation
from surehand.contracts.errors.policy import TokenRevoked
from surehand.contracts.errors.runs import (
    DigestMismatch,
    Expiry,
    PlanSuperseded,
    PolicyChanged,
    RunDeadlinePassed,
    StartExpired,
)
from surehand.contracts.states import PlanState, RunStatus, TaskState
from surehand.models import (
    Confirmation,
    Credential,
    DesktopLease,
    Device,
    Installation,
    Plan,
    PlanStep,
    Run,
    Task,
    User,
)
from surehand.services.gate import Gate, extensions, standing
from surehand.services.gate.mandates import lapse_of
from surehand.services.gate.origins import Origin
from surehand.services.runs.recording import end_unstarted
from surehand.services.store import SHARE_AUTHORITY, Transaction

# Built once: these are the statements of every step. PostgreSQL works out a row's columns before it locks the row,
# so the authority lock comes first, as the lock order demands.
_LOCK = select(Run, SHARE_AUTHORITY).with_for_update(key_share=True, of=Run)
_LOCK_RUN = _LOCK.where(col(Run.id) == bindparam("id"))
_LOCK_RUN_OF_TASK = _LOCK.join(Task, col(Task.run_id) == Run.id).where(col(Task.id) == bindparam("id"))
_AROUND: Select[Installation, User, Device, DesktopLease, Plan, PlanStep, Task, Confirmation, datetime | None] = (
    select(Installation, User, Device, DesktopLease, Plan, PlanStep, Task, Confirmation, col(Credential.revoked_at))
    .select_from(Run)
    # A table of one row is never analysed, so without the key PostgreSQL would plan for hundreds.
    .join(Installation, col(Installation.id) == 1)
    .join(User, col(User.id) == Run.owner_id)
    .join(Device, col(Device.id) == Run.device_id)
    .join(DesktopLease, col(DesktopLease.device_id) == Run.device_id)
    .join(Plan, col(Plan.id) == Run.plan_id)
    .join(Confirmation, col(Confirmation.id) == Run.confirmation_id)
    .join(PlanStep, and_(PlanStep.plan_id == Run.plan_id, PlanStep.index == Run.position))
    .outerjoin(Task, and_(Task.run_id == Run.id, Task.step_index == Run.position))
    .outerjoin(Credential, col(Credential.id) == Run.token_id)
    .where(col(Run.id) == bindparam("id"))
    .execution_options(populate_existing=True)
)


async def lock_run(tx: Transaction, run_id: UUID) -> Run | None:
    return await _locked(tx, _LOCK_RUN, run_id)


async def lock_run_of_task(tx: Transaction, task_id: UUID) -> Run | None:
    return await _locked(tx, _LOCK_RUN_OF_TASK, task_id)


async def _locked(tx: Transaction, statement: Select[Run, object], row_id: UUID) -> Run | None:
    run: Run | None = await tx.db.scalar(statement, {"id": row_id})
    tx.read_clock()
    return run


@dataclass
class Position:
    tx: Transaction
    run: Run
    plan: Plan
    step: PlanStep
    task: Task | None
    """None until the step is dispatched."""
    confirmation: Confirmation
    gate: Gate
    lease: DesktopLease
    lapse: SurehandError | None
    """Why its confirmation no longer holds, if so."""

    @classmethod
    async def of(cls, tx: Transaction, run: Run) -> "Position":
        """A statement of its own, after the locks: only then does it see every revocation that came before."""
        found = await tx.db.exec(_AROUND, params={"id": run.id})  # type: ignore[call-overload]
        installation, user, device, lease, plan, step, task, confirmation, token_revoked_at = found.one()
        gate = await Gate.of(tx, installation, user, device, Origin.of(plan))
        lapse = await lapse_of(tx, confirmation.mandate_id) if confirmation.mandate_id else None
        return cls(tx, run, plan, step, task, confirmation, gate, lease, TokenRevoked() if token_revoked_at else lapse)

    @property
    def deadline(self) -> datetime:
        """After this, no step of the run may start."""
        return self.run.deadline_at or self.run.agreed_at + timedelta(seconds=self.tx.limits.start_within_s)

    @property
    def confines(self) -> list[PlaceRule]:
        return self.gate.rules.confines(self.step.capability, approved=self.plan.needs_approval)

    def recipients(self, task: Task) -> Recipients | None:
        held_to = self.confirmation.recipients
        # A value that the person has agreed to is a fresh confirmation of its step.
        if not held_to or task.value_digest:
            return None
        if self.tx.catalogue[self.step.capability].sends_of(task.params) is not Sends.TO_ITS_PLACE:
            return None
        return Recipients(**{**held_to, "holds_redirects": bool(task.params.get("url"))})

    def check_access(self) -> None:
        self.gate.check_access()
        extensions.check(self.gate.installation, self.plan.extensions)
        if self.lapse:
            raise self.lapse
        standing.check_in_force(self.gate.toolbox, self.confirmation.source)

    def recheck(self) -> AnyCapability:
        """Raise unless the step may still run, as far as authority and time go."""
        run, plan, gate = self.run, self.plan, self.gate
        self.check_access()
        if plan.state is not PlanState.CONFIRMED:
            raise PlanSuperseded()
        if (plan.digest, plan.device_id) != (run.digest, run.device_id):
            raise DigestMismatch()
        capability = gate.capability(self.step.capability, self.step.version)
        params = self.task.params if self.task else self.step.params
        place = where(capability.id, params)
        over_limit = gate.check_params(capability, params)
        asks = gate.obey(gate.rules.mildest(capability.id, place), capability.id, place) or gate.risk_asks(plan.risk)
        if capability.risk_of(params).rank > plan.risk.rank or ((asks or over_limit) and not plan.needs_approval):
            raise PolicyChanged()
        if (
            self.task
            and not self.task.value_digest
            and not standing.covers(self.confirmation.source, capability, self.step.params, params)
        ):
            raise NeedsOwnConfirmation(capability=capability.id)
        if self.deadline <= self.tx.now:
            if run.deadline_at:
                raise RunDeadlinePassed()
            # The time to start counts from the last agreement, so it does not run while one is being asked for.
            if run.status is not RunStatus.AWAITING_APPROVAL:
                raise StartExpired()
        return capability

    async def refuse(self, error: SurehandError) -> None:
        state = TaskState.EXPIRED if isinstance(error, Expiry) else TaskState.FAILED
        await end_unstarted(self.tx, self.run, self.task, state, error.failure())
