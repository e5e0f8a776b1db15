"""Scripts as jobs: starting, showing and stopping them."""

import asyncio
from uuid import UUID, uuid4, uuid5

from sqlalchemy import func
from sqlmodel import select

from surehand.contracts.errors.access import IdempotencyConflict, NotFound
from surehand.contracts.errors.gate import ToolNotExpanded
from surehand.contracts.errors.scripts import ScriptCancelled, ScriptInvalid
from surehand.contracts.scripts import StartScriptInput
from surehand.models import Job, Script, User
from surehand.script.parsing import parse
from surehand.script.tools import capabilities_of
from surehand.services import audit
from surehand.services.gate import Gate
from surehand.services.gate.origins import PLAN_FILE, Origin
from surehand.services.gate.providers import select_provider
from surehand.services.notifications import STREAMS
from surehand.services.runs import jobs
from surehand.services.store import Transaction

KIND = "script"
_STARTING_LOCKS = 0x5348_05C7


async def start(tx: Transaction, user: User, request: StartScriptInput, parent: Job | None = None) -> Job:
    """A parent must be locked. It gives the script its device, scene and conversation."""
    program = await asyncio.to_thread(parse, request.code, tx.limits)
    capabilities = capabilities_of(program, tx.catalogue)
    # A caller's id is taken within their account, so that it can collide with nobody else's job.
    job_id = (request.id if parent else request.id and uuid5(user.id, str(request.id))) or uuid4()
    await tx.share_authority()
    await tx.db.scalar(select(func.pg_advisory_xact_lock(_STARTING_LOCKS, func.hashtext(str(job_id)))))
    if earlier := await tx.db.get(Script, job_id):
        job = await tx.db.get_one(Job, job_id)
        if earlier.code != request.code or request.device_id not in (None, job.device_id):
            raise IdempotencyConflict()
        return job

    device_id = parent.device_id if parent else request.device_id
    device_id = device_id or (await select_provider(tx, user, [each.id for each in capabilities.values()])).id
    gate = await Gate.load(tx, user, device_id, Origin.of(parent) if parent else PLAN_FILE)
    for name, capability in capabilities.items():
        if isinstance(refusal := gate.refusal_of(capability), ToolNotExpanded):
            raise ScriptInvalid(program.tools[name], refusal.message)
    allowed_ms = min(tx.limits.script_s * 1000, request.timeout_ms or float("inf"))
    scene, conversation_id = (parent.scene, parent.conversation_id) if parent else (None, None)
    job = await jobs.start(
        tx, KIND, user, device_id, scene=scene, conversation_id=conversation_id, parent=parent, job_id=job_id
    )
    tx.db.add(Script(job_id=job_id, code=request.code, deadline_at=tx.after(allowed_ms / 1000)))
    return job


async def cancel(tx: Transaction, user: User, script_id: UUID) -> None:
    await owned(tx, user, script_id)
    if (job := await jobs.lock(tx, script_id)) and not job.ended_at:
        await jobs.stop(tx, job, ScriptCancelled())
        audit.record(tx, "script.cancel_requested", user.id, job.id)


async def owned(tx: Transaction, user: User, script_id: UUID) -> tuple[Job, Script]:
    query = select(Job, Script).join(Script).where(Job.id == script_id, Job.owner_id == user.id)
    if (row := (await tx.db.exec(query)).first()) is None:
        raise NotFound()
    return row[0], row[1]


async def announce(tx: Transaction, script: Script) -> None:
    script.changes += 1
    await tx.notify(STREAMS, script.job_id)
