"""Comparing what a device's journal says it did with what the database knows."""

from datetime import datetime

from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, func, select
from structlog import get_logger

from surehand.contracts.errors.restoring import DatabaseWentBack
from surehand.contracts.restoring import PERMIT_UNKNOWN, Act, ActsInput, ActsReceipt
from surehand.models import AuditEntry, Device, Epoch, JournalReading, Task
from surehand.services import audit
from surehand.services.audit.reading import values_in
from surehand.services.restoring import epochs
from surehand.services.retention.periods import cutoff
from surehand.services.store import Transaction, among

log = get_logger()

_CLOCKS_DIFFER_S = 60
_RUNS_LAST_PRUNED = select(func.max(AuditEntry.at)).where(
    AuditEntry.action == "retention.applied", col(AuditEntry.facts)["kind"].astext == "runs"
)
_BEGAN = "After the restore, the device's journal showed that it had begun to act on this step."


async def compare(tx: Transaction, device: Device, request: ActsInput) -> ActsReceipt:
    """Only this device is refused: on one device's word, its owner could otherwise stop everyone's work."""
    epoch = await epochs.latest(tx)
    reading = await tx.db.get(JournalReading, (epoch.number, device.id)) if epoch else None
    if epoch and reading is None and device.created_at < epoch.started_at:
        if request.whole:
            await _read(tx, device, epoch, request.acts)
        return ActsReceipt(wants_whole=not request.whole)
    newest = next(iter(request.acts), None)
    if newest is None or (reading and newest.task_id == reading.newest_task_id):
        return ActsReceipt(wants_whole=False)
    if await tx.db.scalar(select(Task.nonce).where(Task.id == newest.task_id)) is None:
        # An older step may be another server's, lost in a restore that is known, or deleted by retention.
        limits = (device.created_at, epoch and epoch.started_at, await _pruned_until(tx))
        if tx.after(-newest.ago_s) > max(each for each in limits if each):
            log.error("database.went_back", device=str(device.id), remedy="surehand epoch start")
            raise DatabaseWentBack()
    return ActsReceipt(wants_whole=False)


async def _pruned_until(tx: Transaction) -> datetime | None:
    """The period alone does not say, since it may have been shorter before."""
    return max(filter(None, (await cutoff(tx, "runs"), *await values_in(tx, _RUNS_LAST_PRUNED))), default=None)


async def _read(tx: Transaction, device: Device, epoch: Epoch, acts: list[Act]) -> None:
    since = max(epoch.known_until, device.created_at)
    recent = {act.task_id: act for act in acts if act.ago_s < _CLOCKS_DIFFER_S - tx.until(since)}
    named = (among(Task.id, recent), Task.executor_id == device.id)
    for task in await tx.db.exec(select(Task).where(*named)):
        if task.nonce != PERMIT_UNKNOWN:
            del recent[task.id]
        if task.evidence is None and task.ended_at and task.ended_at >= epoch.known_until:
            task.log = [*task.log, _BEGAN]
    reading = insert(JournalReading).values(
        epoch=epoch.number,
        device_id=device.id,
        at=tx.now,
        newest_task_id=acts[0].task_id if acts else None,
        unrecorded_steps=len(recent),
        last_step_at=tx.after(-min(act.ago_s for act in recent.values())) if recent else None,
    )
    await tx.db.exec(reading.on_conflict_do_nothing())
    audit.record(tx, "epoch.journal_read", device.id, device.id, epoch=epoch.number, unrecorded=len(recent))
