"""Work is private to its owner, who can let a colleague read some of it for a while. Reading it is audited."""

from typing import Any
from uuid import UUID

from sqlmodel import col, or_, select, update
from sqlmodel.sql.expression import SelectOfScalar

from surehand.contracts.errors.access import NotFound
from surehand.models import Share, User
from surehand.services import audit
from surehand.services.store import Transaction

_AUDIT_EVERY_S = 60
"""An open page reads every few seconds."""


def shares_of(tx: Transaction, reader: User, owner_id: Any, conversation_id: Any, run_id: Any) -> SelectOfScalar[Share]:
    """Those in force that open this work to the reader. Each id is a value, None, or a column of an outer query."""
    # Compared with None by `==`, a column would match wherever it is null.
    covers = or_(col(Share.run_id).in_([run_id]), col(Share.conversation_id).in_([conversation_id]))
    in_force = (Share.owner_id == owner_id, Share.reader_id == reader.id, Share.expires_at > tx.now)
    return select(Share).where(*in_force, covers)


async def require_reader(
    tx: Transaction,
    user: User,
    owner_id: UUID,
    *,
    conversation_id: UUID | None,
    run_id: UUID | None = None,
    file_id: UUID | None = None,
) -> None:
    if user.id == owner_id:
        return
    share = await tx.db.scalar(shares_of(tx, user, owner_id, conversation_id, run_id))
    if share is None:
        raise NotFound()
    if file_id or share.last_read_at is None or share.last_read_at < tx.after(-_AUDIT_EVERY_S):
        await tx.db.exec(update(Share).where(col(Share.id) == share.id).values(last_read_at=tx.now))
        audit.record(tx, "share.read", user.id, share.id, run=run_id, conversation=conversation_id, file=file_id)
