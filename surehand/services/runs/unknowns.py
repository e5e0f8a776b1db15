"""The inbox of steps whose outcome nobody knows yet."""

from collections.abc import Collection
from uuid import UUID

from sqlmodel import and_, col, or_, select

from surehand.capabilities.sentences import sentence_for
from surehand.contracts.roles import Power
from surehand.contracts.runs import OutcomeEvidence, UnknownOutcome
from surehand.contracts.states import RunStatus, TaskState
from surehand.models import Device, Plan, PlanStep, Run, Task, User
from surehand.services.gate.grants import is_usable
from surehand.services.gate.shares import require_reader, shares_of
from surehand.services.identity.powers import may
from surehand.services.runs.oversight import overseen
from surehand.services.runs.views import arrived_files, step_result
from surehand.services.store import Transaction

_MOST_LISTED = 200


async def list_unknown(tx: Transaction, user: User) -> list[UnknownOutcome]:
    """An operator sees everyone's, since a requester may have left, but the evidence only where it was shared."""
    whose = [] if may(user, Power.MANAGE_DEVICES) else [col(Run.owner_id) == user.id]
    runs = await overseen(tx, col(Run.status) == RunStatus.UNKNOWN_OUTCOME, *whose, limit=_MOST_LISTED)
    if not runs:
        return []
    unknown = (col(Task.run_id).in_([run.id for run in runs]), Task.state == TaskState.UNKNOWN_OUTCOME)
    # A restore can leave a run with several, and its first is asked about.
    last_first = select(Task).where(*unknown).order_by(col(Task.step_index).desc())
    tasks = {task.run_id: task for task in await tx.db.exec(last_first)}
    evidence = await _evidence(tx, user, tasks.values())
    return [
        UnknownOutcome(
            run=run,
            task_id=task.id,
            started_at=task.permitted_at,
            allowed_until=task.allowed_until,
            evidence=evidence.get(run.id),
        )
        for run in runs
        if (task := tasks.get(run.id))
    ]


async def _evidence(tx: Transaction, user: User, tasks: Collection[Task]) -> dict[UUID, OutcomeEvidence]:
    """By run."""
    shared = shares_of(tx, user, Run.owner_id, Plan.conversation_id, Run.id)
    readable = await tx.db.exec(
        select(Task, Plan, PlanStep.step_id, PlanStep.capability)
        .join(Run, col(Run.id) == Task.run_id)
        .join(Plan, col(Plan.id) == Run.plan_id)
        .join(PlanStep, and_(PlanStep.plan_id == Run.plan_id, PlanStep.index == Task.step_index))
        .join(Device, col(Device.id) == Run.device_id)
        .where(col(Task.id).in_([task.id for task in tasks]), or_(Run.owner_id == user.id, shared.exists()))
        .where(is_usable(tx, col(Run.owner_id)))
    )
    files, evidence = await arrived_files(tx, tasks), {}
    for task, plan, step_id, capability in readable.all():
        # It records a reading through a share, and asks nothing about one's own.
        await require_reader(tx, user, plan.owner_id, conversation_id=plan.conversation_id, run_id=task.run_id)
        evidence[task.run_id] = OutcomeEvidence(
            title=plan.title,
            sentence=sentence_for(tx.catalogue.get(capability), capability, dict(task.params)),
            step=step_result(task, step_id, files[task.id]),
        )
    return evidence
