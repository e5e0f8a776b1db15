"""Starting, stopping and ending jobs, and making their plans. Callers hold the lock on the job's row."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID, uuid4, uuid5

from sqlalchemy import ColumnElement
from sqlmodel import col, select, update

from surehand.contracts.assistant import Scene
from surehand.contracts.errors import SurehandError
from surehand.contracts.errors.jobs import JobEnded
from surehand.contracts.mandates import MandateState
from surehand.contracts.plans import PlanDraft, ProposePlanInput
from surehand.contracts.states import PlanState
from surehand.models import Job, Mandate, Plan, Run, User
from surehand.services import audit
from surehand.services.devices import lease
from surehand.services.gate.origins import Origin
from surehand.services.runs import plans
from surehand.services.runs.quotas import require_room_for_job
from surehand.services.runs.recording import wake_job
from surehand.services.runs.stopping import stop_runs
from surehand.services.store import Transaction

_OPEN = col(Job.ended_at).is_(None)


async def start(
    tx: Transaction,
    kind: str,
    owner: User,
    device_id: UUID,
    *,
    scene: Scene | None,
    conversation_id: UUID | None = None,
    parent: Job | None = None,
    job_id: UUID | None = None,
    mandate_id: UUID | None = None,
) -> Job:
    """A parent must be locked. Its child shares its desktop, and stops with it."""
    if parent and (parent.error or parent.ended_at):
        raise JobEnded()
    if not (parent or mandate_id):
        await require_room_for_job(tx, owner.id)
    job_id = job_id or uuid4()
    job = Job(
        id=job_id,
        kind=kind,
        owner_id=owner.id,
        device_id=device_id,
        scene=scene,
        conversation_id=conversation_id,
        parent_id=parent.id if parent else None,
        mandate_id=mandate_id,
        top_id=parent.top_id if parent else job_id,
        created_at=tx.now,
        due_at=tx.now,
    )
    tx.db.add(job)
    audit.record(tx, "job.started", owner.id, job.id, kind=kind, device=device_id, parent=job.parent_id)
    await wake_job(tx, job.id)
    await tx.db.flush()
    return job


async def lock(tx: Transaction, job_id: UUID) -> Job | None:
    await tx.share_authority()
    return next(iter(await _lock(tx, col(Job.id) == job_id)), None)


def id_under(job: Job, key: str) -> UUID:
    """The id of the plan or child that the job makes under this key."""
    return uuid5(job.id, key)


async def propose(tx: Transaction, job: Job, key: str, draft: PlanDraft, message_id: UUID | None = None) -> Plan:
    """The same key gives the first plan again, whatever has become of it."""
    if made := await tx.db.get(Plan, id_under(job, key)):
        return made
    if job.error or job.ended_at:
        raise JobEnded()
    request = ProposePlanInput(id=id_under(job, key), device_id=job.device_id, plan=draft)
    origin = replace(Origin.of(job), message_id=message_id)
    return await plans.propose(tx, await tx.db.get_one(User, job.owner_id), request, origin)


async def stop(tx: Transaction, job: Job, reason: SurehandError) -> None:
    """Its waiting cards end, and its runs and children are asked to stop. Its driver ends it once they have."""
    await _stop(tx, [job] if job.ended_at is None else [], reason)


async def stop_all(tx: Transaction, reason: SurehandError, which: ColumnElement[bool]) -> None:
    """Takes the jobs' locks itself, after the authority lock."""
    await _stop(tx, await _lock(tx, which, _OPEN), reason)


async def end(tx: Transaction, job: Job, error: SurehandError | None = None) -> None:
    """Whatever it leaves open is stopped."""
    if job.ended_at:
        return
    earlier = job.error
    await stop(tx, job, error or JobEnded())
    job.error = earlier or (error.failure().model_dump() if error else None)
    job.ended_at = tx.now
    audit.record(tx, "job.ended", None, job.id, code=job.error["code"] if job.error else None)
    if job.parent_id:
        await wake_job(tx, job.parent_id)
    else:
        await lease.release(tx, job.device_id, job.id)
    if job.mandate_id == job.id:
        in_force = (col(Mandate.id) == job.id, col(Mandate.state) == MandateState.IN_FORCE)
        await tx.db.exec(update(Mandate).where(*in_force).values(state=MandateState.ENDED, error=job.error))
        await stop_all(tx, error or JobEnded(), col(Job.mandate_id) == job.id)
    else:
        await wake_job(tx, job.mandate_id)


async def has_open_work(tx: Transaction, job: Job) -> bool:
    """A run or a child of it has not ended."""
    await tx.db.flush()
    runs = select(Run.id).where(Run.holder_id == job.top_id, Run.job_id == job.id, col(Run.ended_at).is_(None))
    children = select(Job.id).where(Job.parent_id == job.id, _OPEN)
    return bool(await tx.db.scalar(select(runs.exists() | children.exists())))


async def _stop(tx: Transaction, generation: Sequence[Job], reason: SurehandError) -> None:
    ids: list[UUID] = []
    while generation:
        for job in generation:
            job.error = job.error or reason.failure().model_dump()
            await wake_job(tx, job.id)
        parents = [job.id for job in generation]
        ids += parents
        generation = await _lock(tx, col(Job.parent_id).in_(parents), _OPEN)
    if ids:
        waiting = (col(Plan.job_id).in_(ids), col(Plan.state) == PlanState.PROPOSED)
        await tx.db.exec(update(Plan).where(*waiting).values(state=PlanState.DISMISSED))
        await stop_runs(tx, reason, col(Run.job_id).in_(ids))


async def _lock(tx: Transaction, *which: ColumnElement[bool]) -> Sequence[Job]:
    await tx.db.flush()
    # Parents are older than their children.
    query = select(Job).where(*which).order_by(col(Job.created_at), col(Job.id)).with_for_update(key_share=True)
    found = (await tx.db.exec(query.execution_options(populate_existing=True))).all()
    tx.read_clock()
    return found
