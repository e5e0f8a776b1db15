"""The state of the whole installation, read when it is scraped. No query reads finished work."""

from datetime import datetime

from prometheus_client import CollectorRegistry, Gauge, generate_latest
from sqlmodel import and_, col, func, select, union_all

from surehand.contracts.mandates import MandateState
from surehand.contracts.runs import ApprovalState
from surehand.contracts.states import RunStatus
from surehand.models import Approval, AuditEntry, Device, Event, Mandate, Run
from surehand.services import readiness
from surehand.services.devices.presence import PRESENCE, is_online
from surehand.services.store import Store

_UNDECIDED = Mandate.state == MandateState.AWAITING_APPROVAL, Mandate.expires_at > func.now()
_ASKED = union_all(
    select(col(Approval.created_at).label("at")).where(Approval.state == ApprovalState.OPEN),
    select(Mandate.confirmed_at).where(*_UNDECIDED),
).subquery()
_WAITING = select(func.count(), func.min(_ASKED.c.at))
_UNKNOWN = select(func.count()).where(Run.status == RunStatus.UNKNOWN_OUTCOME)
_OPEN = select(func.count()).where(col(Run.ended_at).is_(None))
_UNCHAINED = select(func.count(), func.min(AuditEntry.at)).where(col(AuditEntry.position).is_(None))
_UNSEEN_SINCE = (
    select(func.min(Event.at))
    .join(Run, and_(Run.id == Event.run_id, Run.last_event == Event.seq))
    .where(col(Run.needs_wake))
)
_ENROLLED = select(*PRESENCE).where(col(Device.revoked_at).is_(None), col(Device.owner_id).is_not(None))


async def render(store: Store) -> bytes:
    async with store.transaction() as tx:
        waiting, waiting_since = (await tx.db.exec(_WAITING)).one()
        unchained, unchained_since = (await tx.db.exec(_UNCHAINED)).one()
        enrolled = (await (await tx.db.connection()).execute(_ENROLLED)).all()
        online = sum(is_online(tx, device) for device in enrolled)

        def age(since: datetime | None) -> float:
            return max(0, -tx.until(since)) if since else 0

        values = {
            ("can_run", "1 if /health answers 200."): (await readiness.health(tx)).ready,
            ("runs_open", "Runs that have not ended."): await tx.db.scalar(_OPEN),
            ("approvals_waiting", "Approvals that wait for a decision."): waiting,
            ("approvals_oldest_seconds", "How long the oldest has waited."): age(waiting_since),
            ("unknown_outcomes", "Runs whose unknown outcome waits for a person."): await tx.db.scalar(_UNKNOWN),
            ("reconciler_lag_seconds", "The age of the oldest change that its run's workflow has not seen."): age(
                await tx.db.scalar(_UNSEEN_SINCE)
            ),
            ("audit_backlog", "Audit entries that are not chained yet."): unchained,
            ("audit_backlog_seconds", "The age of the oldest."): age(unchained_since),
        }
    registry = CollectorRegistry()
    for (name, meaning), value in values.items():
        Gauge(f"surehand_{name}", meaning, registry=registry).set(value or 0)
    devices = Gauge("surehand_devices", "Enrolled devices.", ["state"], registry=registry)
    devices.labels("online").set(online)
    devices.labels("offline").set(len(enrolled) - online)
    return generate_latest(registry)
