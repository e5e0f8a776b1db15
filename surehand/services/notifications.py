"""Wake-ups between processes. They carry ids only and may be lost, so every reader also reads on a timer."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from uuid import UUID

import asyncpg

from surehand.services.rounds import alongside
from surehand.services.store import Store

STREAMS = "surehand_streams"
"""The key is the id of a run or conversation that changed. Triggers send these."""
ACCESS = "surehand_access"
"""The key is the id of a user who lost a credential, or one of the two below."""
EVERYONE = "everyone"
DEVICES = "devices"
"""Some device's credential has ended."""
WAKE = "surehand_wake"
"""Some run needs its workflow started or woken, or with the key below, some job."""
JOBS = "jobs"

_PING_EVERY_S = 10
_TAKE_OVER_EVERY_S = 2


def turning_point(run_id: UUID) -> str:
    """The key that a trigger also sends when a run's status changes."""
    return f"{run_id}.status"


class Notifications:
    """One listening connection for a whole process. It must be direct: a transaction pooler cannot LISTEN."""

    def __init__(self) -> None:
        self._watchers: defaultdict[str, set[asyncio.Event]] = defaultdict(set)

    @classmethod
    @asynccontextmanager
    async def listening(cls, store: Store, *channels: str, alone: str | None = None) -> AsyncIterator["Notifications"]:
        """Of the replicas that name a channel as `alone`, one hears it. Another takes over when its connection ends."""
        notifications = cls()
        async with alongside(notifications._listen(store, channels, alone)):
            yield notifications

    @contextmanager
    def watch(self, *keys: object) -> Iterator["Watch"]:
        """Start watching before the first read, or a change between the two would be missed."""
        watch = Watch()
        for key in keys:
            self._watchers[str(key)].add(watch)
        try:
            yield watch
        finally:
            for key in {str(key) for key in keys}:
                self._watchers[key].discard(watch)
                if not self._watchers[key]:
                    del self._watchers[key]

    def _wake(self, *keys: str) -> None:
        for key in keys:
            for watch in self._watchers.get(key, ()):
                watch.set()

    async def _listen(self, store: Store, channels: tuple[str, ...], alone: str | None) -> None:
        while True:
            with suppress(OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError):
                await self._listen_until_lost(await store.connect(), channels, alone)
            await asyncio.sleep(0.5)

    async def _listen_until_lost(
        self, connection: "asyncpg.Connection[asyncpg.Record]", channels: tuple[str, ...], alone: str | None
    ) -> None:
        def hear(_connection: object, _pid: int, _channel: str, key: object) -> None:
            self._wake(str(key))

        lost = Watch()
        try:
            connection.add_termination_listener(lambda _: lost.set())
            for channel in channels:
                await connection.add_listener(channel, hear)
            self._wake(*self._watchers)
            if alone:
                while not await connection.fetchval("SELECT pg_try_advisory_lock(hashtext($1), 0)", alone):
                    await asyncio.sleep(_TAKE_OVER_EVERY_S)
                await connection.add_listener(alone, hear)
                self._wake(*self._watchers)
            while not await lost.next(_PING_EVERY_S):
                await connection.execute("SELECT 1", timeout=_PING_EVERY_S)
        finally:
            connection.terminate()


class Watch(asyncio.Event):
    async def next(self, timeout: float | None) -> bool:
        """Wait for a wake-up since the last call, and say whether there was one."""
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                await self.wait()
        woken = self.is_set()
        self.clear()
        return woken
