"""Scripts as their owners see them."""

import json
from typing import Any
from uuid import UUID

from sqlmodel import col, select

from surehand.contracts.devices import DeviceName
from surehand.contracts.errors import Failure
from surehand.contracts.errors.policy import DeviceAccessEnded
from surehand.contracts.scripts import ScriptCallView, ScriptSummary, ScriptView
from surehand.contracts.states import Effect, PlanState, RunStatus
from surehand.models import Device, Job, Plan, Run, Script, ScriptCall, User
from surehand.script.calls import Result
from surehand.script.tools import capability_id
from surehand.services.gate.grants import granted
from surehand.services.paging import Edge, newest_first
from surehand.services.scripts import KIND, owned
from surehand.services.scripts.calls import calls_of, is_open
from surehand.services.store import Transaction


async def list_scripts(
    tx: Transaction, user: User, conversation_id: UUID | None, edge: Edge, limit: int
) -> list[ScriptSummary]:
    query = select(Job, Script, Device).select_from(Job).join(Script).join(Device)
    query = query.where(Job.owner_id == user.id, Job.kind == KIND, *edge.passed_by(Job.created_at, Job.id))
    if conversation_id:
        query = query.where(Job.conversation_id == conversation_id)
    return [
        _summary(*row) for row in await tx.db.exec(query.order_by(*newest_first(Job.created_at, Job.id)).limit(limit))
    ]


async def script_view(tx: Transaction, user: User, script_id: UUID) -> ScriptView:
    await tx.db.flush()
    job, script = await owned(tx, user, script_id)
    device = await tx.db.get_one(Device, job.device_id)
    # Like a run's outputs, whatever may quote the device is withheld once the grant has ended.
    withheld = None if await granted(tx, user.id, device) else DeviceAccessEnded(device=device.name).failure()
    plans = select(Plan, Run).outerjoin(Run, col(Run.plan_id) == Plan.id).where(Plan.job_id == job.id)
    newest: dict[UUID | None, tuple[Plan | None, Run | None]] = {
        plan.lineage_id: (plan, run) for plan, run in await tx.db.exec(plans.order_by(col(Plan.version)))
    }
    calls = await calls_of(tx, job.id)
    return ScriptView(
        **dict(_summary(job, script, device)),
        cursor=script.changes,
        code=script.code,
        calls=[_call_view(call, *newest.get(call.plan_id, (None, None)), withheld) for call in calls],
        value=None if withheld or script.value is None else json.loads(script.value),
        error=withheld or (Failure.model_validate(job.error) if job.error else None),
    )


def _summary(job: Job, script: Script, device: Device) -> ScriptSummary:
    while_open, once_ended = ("stopping", "failed") if job.error else ("running", "succeeded")
    status: Any = once_ended if job.ended_at else while_open
    return ScriptSummary(
        id=job.id,
        status=status,
        device=DeviceName(id=device.id, name=device.name),
        conversation_id=job.conversation_id,
        created_at=job.created_at,
        deadline_at=script.deadline_at,
        ended_at=job.ended_at,
    )


def _call_view(call: ScriptCall, plan: Plan | None, run: Run | None, withheld: Failure | None) -> ScriptCallView:
    result = Result.model_validate(call.result)
    state: Any = result.state
    if is_open(call):
        state = "card" if plan and plan.state is PlanState.PROPOSED else "running"
    elif result.effect is Effect.UNKNOWN:
        state = "unknown_outcome"
    elif result.state in ("fatal", "withdrawn"):
        state = "failed" if run and run.status is RunStatus.FAILED else "cancelled"
    return ScriptCallView(
        path=call.path,
        capability=capability_id(call.tool),
        line=call.line,
        column=call.column,
        state=state,
        effect=result.effect,
        plan_id=plan.id if plan else None,
        run_id=run.id if run else None,
        error=result.failure and (withheld or result.failure),
    )
