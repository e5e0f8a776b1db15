"""Finds out, for all who follow something in this process at once, which of them have to read again.

Notifications can be lost, a device goes offline without one, and a change of authority does not say whom it touches.
One look covers all that in three queries, however many consoles are open. It only wakes: each read checks for itself.
"""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

from sqlalchemy import Select, select
from sqlmodel import col

from surehand.models import Conversation, Credential, Device, Installation, Run, User
from surehand.services.devices.presence import PRESENCE, is_online
from surehand.services.gate.grants import is_usable
from surehand.services.identity.credentials import is_live
from surehand.services.notifications import EVERYONE, Notifications, Watch
from surehand.services.rounds import attempt
from surehand.services.store import Store, Transaction, among

_LOOK_EVERY_S = 5
_BETWEEN_LOOKS_S = 0.25


class Seen(NamedTuple):
    reader_id: UUID
    cursor: int = 0
    device_online: bool = True


@dataclass(eq=False)
class Post:
    watch: Watch
    stream_id: UUID | None
    """None to be woken only when the credential has ended."""
    credential_id: UUID | None = None
    seen: Seen | None = None


class Lookout:
    def __init__(self, store: Store, notifications: Notifications) -> None:
        self._store = store
        self._notifications = notifications
        self._posts: set[Post] = set()
        self._pushing: set[Post] = set()
        self.busy_posts = 0
        """How many had something to push in the last few seconds."""

    @contextmanager
    def post(self, watch: Watch, stream_id: UUID | None, credential_id: UUID | None = None) -> Iterator[Post]:
        """Take it before the first read, and fill it in after each."""
        post = Post(watch, stream_id, credential_id)
        self._posts.add(post)
        try:
            yield post
        finally:
            self._posts.discard(post)

    def note_push(self, post: Post) -> None:
        self._pushing.add(post)

    async def run(self) -> None:
        with self._notifications.watch(EVERYONE) as authority:
            counted_at = time.monotonic()
            while True:
                await authority.next(_LOOK_EVERY_S)
                if time.monotonic() - counted_at >= _LOOK_EVERY_S:
                    counted_at = time.monotonic()
                    self.busy_posts, self._pushing = len(self._pushing), set()
                if self._posts:
                    await attempt("look_out", self.look())
                    await asyncio.sleep(_BETWEEN_LOOKS_S)

    async def look(self) -> None:
        posts = list(self._posts)
        async with self._store.transaction() as tx:
            live = await _live(tx, {post.credential_id for post in posts if post.credential_id})
            owners_see = await _as_owners_see(tx, {post.stream_id for post in posts if post.stream_id})
        for post in posts:
            # So a colleague, whose share can run out, reads every time.
            is_behind = post.stream_id is not None and (not post.seen or post.seen != owners_see.get(post.stream_id))
            if is_behind or post.credential_id not in live:
                post.watch.set()


async def _live(tx: Transaction, ids: set[UUID]) -> set[UUID]:
    live = select(col(Credential.id)).join(User).where(is_live(tx), col(User.disabled_at).is_(None))
    connection = await tx.db.connection()
    return set(await connection.scalars(live.where(among(Credential.id, ids))))


async def _as_owners_see(tx: Transaction, ids: set[UUID]) -> dict[UUID, Seen]:
    """Without those that their owners may no longer read."""
    runs: Select[*tuple[Any, ...]] = (
        select(col(Run.id).label("run_id"), col(Run.owner_id), col(Run.last_event), *PRESENCE)
        .join(Device, col(Device.id) == Run.device_id)
        .where(among(Run.id, ids), is_usable(tx, col(Run.owner_id)))
    )
    conversations = select(col(Conversation.id), col(Conversation.owner_id), col(Conversation.revision)).where(
        among(Conversation.id, ids), select(col(Installation.chat_enabled)).scalar_subquery()
    )
    connection = await tx.db.connection()
    seen = {row.id: Seen(row.owner_id, row.revision) for row in await connection.execute(conversations)}
    for row in await connection.execute(runs):
        seen[row.run_id] = Seen(row.owner_id, row.last_event, is_online(tx, row))
    return seen
