"""What the person at a desk decided, on its way into the audit trail."""

from uuid import UUID

from sqlmodel import col, select

from surehand.contracts.device_protocol import DeskEventsInput
from surehand.models import AuditEntry
from surehand.services import audit
from surehand.services.audit.reading import values_in
from surehand.services.store import Transaction


async def record(tx: Transaction, device_id: UUID, request: DeskEventsInput) -> None:
    """They are the device's word, so they are filed under the device, with the time by its clock as a fact."""
    known: set[str] = set()
    if request.replayed:
        event_id = col(AuditEntry.facts)["event"].as_string()
        sent = (AuditEntry.subject_id == device_id, event_id.in_([str(event.id) for event in request.events]))
        known = set(await values_in(tx, select(event_id).where(*sent)))
    for event in request.events:
        if str(event.id) not in known:
            audit.record(
                tx,
                f"desk.{event.kind}",
                device_id,
                device_id,
                event=event.id,
                code=event.code,
                run=event.run_id,
                requester=event.requester_id,
                step=event.step,
                hours=event.hours,
                shutdown=event.shutdown,
                happened_at=event.at.isoformat(),
            )
