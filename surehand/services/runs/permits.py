"""Stage 5. The server's single-use leave to start one task. Its commit is the moment the task starts."""

from datetime import datetime, timedelta
from uuid import UUID

from sqlmodel import select

from surehand.capabilities.sentences import sentence_for
from surehand.contracts.base import Text
from surehand.contracts.confines import Confines
from surehand.contracts.desk import Requester, Work
from surehand.contracts.device_protocol import Permit
from surehand.contracts.devices import SERVER_DEVICE_ID
from surehand.contracts.errors import SurehandError
from surehand.contracts.errors.access import NotFound
from surehand.contracts.errors.runs import ApprovalVoid, DesktopLeaseLost, DeviceOffline, PermitRefused
from surehand.contracts.mandates import MandateKind
from surehand.contracts.plans import plain
from surehand.contracts.secret_references import secrets_in, with_secrets
from surehand.contracts.states import Effect, TaskState
from surehand.models import Mandate, Task
from surehand.services import audit
from surehand.services.devices import lease
from surehand.services.gate import vault
from surehand.services.gate.rules import digest_of_confines
from surehand.services.gate.tools import command_lists
from surehand.services.runs.approvals import first_unmet, needs_of
from surehand.services.runs.position import Position, lock_run_of_task
from surehand.services.runs.recording import move, wake
from surehand.services.store import Transaction


async def issue(tx: Transaction, device_id: UUID, task_id: UUID, nonce: UUID) -> Permit | SurehandError:
    """A refusal is returned and not raised, because the end of the run that it causes must be committed."""
    run = await lock_run_of_task(tx, task_id)
    if run is None or device_id not in (run.device_id, SERVER_DEVICE_ID):
        return NotFound()
    at = await Position.of(tx, run)
    task = at.task
    if task is None or (task.id, task.executor_id) != (task_id, device_id) or run.ended_at:
        return PermitRefused()
    asks_again = task.state is TaskState.RUNNING and task.nonce == nonce
    if task.state is not TaskState.DISPATCHED and not asks_again:
        return PermitRefused()

    allowed_until = task.allowed_until or tx.after(at.step.timeout_s)
    settle_at = allowed_until + timedelta(seconds=tx.limits.report_grace_s)
    secret_places = secrets_in(at.step.params)
    try:
        await _recheck(at, task, settle_at)
        secrets = await vault.opened(tx, run.owner_id, secret_places.values())
    except SurehandError as refusal:
        # A permit that was issued stays open until the device reports that it did nothing with it.
        if not asks_again:
            await at.refuse(refusal)
            await wake(tx, run)
        return refusal

    rules = at.confines
    if not asks_again:
        task.nonce = nonce
        task.confined_by = digest_of_confines(rules)
        task.permitted_at = tx.now
        task.allowed_until = allowed_until
        task.effect = Effect.UNKNOWN
        move(tx, run, task, TaskState.RUNNING)
        run.deadline_at = run.deadline_at or tx.after(at.plan.deadline_s)
        run.due_at = settle_at
        audit.record(
            tx,
            "task.permitted",
            device_id,
            task.id,
            run=run.id,
            requester=run.owner_id,
            capability=at.step.capability,
            secrets=",".join(str(each.id) for each in secrets.values()) or None,
        )
    return Permit(
        capability=at.step.capability,
        version=at.step.version,
        extensions=at.plan.extensions,
        params=with_secrets(task.params, secret_places, lambda name: secrets[name].value),
        work=await _work(at, task),
        confines=Confines(
            rules=rules,
            secrets=list(secrets.values()),
            recipients=at.recipients(task),
            commands=command_lists(at.gate.installation, at.step.capability),
        ),
        allowance_s=tx.until(allowed_until),
        server_silence_s=tx.limits.server_silence_s,
        output_bytes=tx.limits.output_bytes,
        file_bytes=tx.limits.file_bytes,
    )


async def _recheck(at: Position, task: Task, settle_at: datetime) -> None:
    capability = at.recheck()
    if task.state is TaskState.DISPATCHED and (task.start_by is None or task.start_by <= at.tx.now):
        raise DeviceOffline(device=at.gate.device.name)
    if await first_unmet(at, needs_of(at)):
        raise ApprovalVoid()
    if capability.uses_desktop and not await lease.keep(at.tx, at.lease, at.run.fence, settle_at):
        raise DesktopLeaseLost()


async def _work(at: Position, task: Task) -> Work:
    mandate_id = at.confirmation.mandate_id
    kind = await at.tx.db.scalar(select(Mandate.kind).where(Mandate.id == mandate_id)) if mandate_id else None
    user = at.gate.user
    sentence = sentence_for(at.tx.catalogue[at.step.capability], at.step.capability, task.params)
    return Work(
        id=at.run.holder_id,
        run_id=at.run.id if at.run.job_id else None,
        in_table=kind is MandateKind.TABLE,
        requester=Requester(id=user.id, name=user.name, owns_device=at.gate.device.owner_id == user.id),
        title=at.plan.title,
        step=Text(en=plain(sentence, "en"), zh=plain(sentence, "zh")),
        step_number=task.step_index + 1,
        step_count=at.plan.step_count,
    )
