"""Whether a plan could run now."""

from uuid import UUID

from sqlmodel import col, delete, func, or_, select

from surehand.contracts.health import Health
from surehand.contracts.limits import HOUR
from surehand.models import Device, Installation, ServerWorker
from surehand.services.devices.presence import is_online
from surehand.services.identity.accounts import first_user
from surehand.services.store import Transaction

WORKER_BEAT_S = 2


async def worker_is_up(tx: Transaction, worker_id: UUID, up: bool) -> None:
    """A server worker says so only while Temporal answers it, and speaks for no other replica."""
    gone = select(ServerWorker.id).where(or_(ServerWorker.id == worker_id, ServerWorker.seen_at < tx.after(-HOUR)))
    await tx.db.exec(delete(ServerWorker).where(col(ServerWorker.id).in_(gone.with_for_update(skip_locked=True))))
    if up:
        tx.db.add(ServerWorker(id=worker_id, seen_at=tx.now))


async def health(tx: Transaction) -> Health:
    installation = await tx.db.get_one(Installation, 1)
    local = await tx.db.get(Device, installation.local_device_id) if installation.local_device_id else None
    seen = await tx.db.scalar(select(func.max(ServerWorker.seen_at)))
    missing = {
        "first_run": await first_user(tx) is None,
        "server_worker": seen is None or seen < tx.after(-5 * WORKER_BEAT_S),
        "local_device": installation.awaits_local_device and not (local and (local.revoked_at or is_online(tx, local))),
    }
    return Health(ready=not any(missing.values()), waiting_for=[part for part in missing if missing[part]])
