"""Transactions, and the one order in which they take locks.

1. The authority lock. Whatever lets work go ahead (confirming, dispatching, a permit) shares it; whatever takes
   authority away holds it alone. So a revocation and a permit never overlap: one of them commits first.
2. Jobs' rows, the oldest first.
3. A plan's row.
4. Runs' rows, in order of id.
5. A desktop lease's row.
6. A conversation's row.
"""

import asyncio
import itertools
import time
from collections.abc import AsyncIterator, Collection, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

import asyncpg
import pydantic_core
from sqlalchemy import ARRAY, ColumnElement, any_, func, literal, make_url, select
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlmodel.ext.asyncio.session import AsyncSession
from structlog import get_logger

from surehand.capabilities.catalogue import AnyCapability, Catalogue
from surehand.contracts.base import Text
from surehand.contracts.errors import SurehandError
from surehand.contracts.limits import HOUR, MINUTE, Limits
from surehand.models.migrations import migrate
from surehand.services.connecting import AWAY, check_database
from surehand.services.pool import FairPool
from surehand.services.rates import AUTHORITY_TIME
from surehand.settings.server import ServerSettings

log = get_logger()

_AUTHORITY_LOCK = 0x5348_0002
SHARE_AUTHORITY = func.pg_advisory_xact_lock_shared(_AUTHORITY_LOCK)
_OWN_AUTHORITY = func.pg_advisory_xact_lock(_AUTHORITY_LOCK)

ANSWER_WITHIN_S = 15.0
"""A network can lose a connection without a word, and whoever waited for its answer would wait for ever."""
_IDLE_IN_TRANSACTION_S = 30
_SESSION_SETTINGS = {
    # A process that freezes inside a transaction must not keep its locks for ever.
    "idle_in_transaction_session_timeout": f"{_IDLE_IN_TRANSACTION_S}s",
    # By default, lost connections would fill PostgreSQL's few places for two hours.
    "tcp_keepalives_idle": "30",
    "tcp_keepalives_interval": "10",
}


class DatabaseNotSet(SurehandError):
    text = Text(
        en="No database is set. Set SUREHAND_DATABASE_URL, or run `surehand up`, which brings its own.",
        zh="尚未设置数据库。请设置 SUREHAND_DATABASE_URL，或运行自带数据库的 `surehand up`。",
    )


def database_url(settings: ServerSettings) -> str:
    if settings.database_url is None:
        raise DatabaseNotSet()
    return settings.database_url.get_secret_value()


@dataclass
class Transaction:
    db: AsyncSession
    settings: ServerSettings
    catalogue: Mapping[str, AnyCapability]
    now: datetime = field(default_factory=lambda: datetime.now(UTC))
    owned_at: float | None = None

    @property
    def limits(self) -> Limits:
        return self.settings.limits

    def after(self, seconds: float) -> datetime:
        return self.now + timedelta(seconds=seconds)

    def until(self, moment: datetime) -> float:
        return (moment - self.now).total_seconds()

    def read_clock(self) -> None:
        """Call this after waiting for a lock, or a time limit could pass unnoticed during the wait."""
        self.now = datetime.now(UTC)

    async def share_authority(self) -> None:
        await self.db.scalar(select(SHARE_AUTHORITY))
        self.read_clock()

    async def own_authority(self) -> None:
        """Nothing is refused here, but a caller who has held everyone up for long waits their turn."""
        if not self.owned_at and (allowance := AUTHORITY_TIME.get()):
            # The transaction is open, and PostgreSQL would end it during a longer wait.
            await allowance.wait_out_debt(_IDLE_IN_TRANSACTION_S - 10)
        await self.db.scalar(select(_OWN_AUTHORITY))
        self.owned_at = self.owned_at or time.monotonic()
        self.read_clock()

    async def notify(self, channel: str, key: object = None) -> None:
        """Wake whoever watches the key, or the channel itself, once this commits."""
        await self.db.scalar(select(func.pg_notify(channel, str(key or channel))))


class Store:
    def __init__(self, settings: ServerSettings, catalogue: Catalogue | None = None) -> None:
        self.settings = settings
        self.catalogue = Catalogue.installed() if catalogue is None else catalogue
        self.dsn = database_url(settings)
        self.engine = self.new_engine(ANSWER_WITHIN_S)

    def new_engine(self, answer_within_s: float) -> AsyncEngine:
        return create_async_engine(
            make_url("postgresql+asyncpg://"),
            async_creator=partial(self.connect, answer_within_s),
            poolclass=FairPool,
            pool_size=self.settings.limits.database_connections,
            # One beyond the size would be closed when it comes back, and making it costs more than a step.
            max_overflow=0,
            pool_use_lifo=True,
            hide_parameters=True,
            json_serializer=lambda value: pydantic_core.to_json(value).decode(),
            json_deserializer=pydantic_core.from_json,
        )

    async def connect(self, answer_within_s: float = ANSWER_WITHIN_S) -> "asyncpg.Connection[asyncpg.Record]":
        return await asyncpg.connect(
            self.dsn, timeout=10, command_timeout=answer_within_s, server_settings=_SESSION_SETTINGS
        )

    @classmethod
    @asynccontextmanager
    async def opened(cls, settings: ServerSettings, catalogue: Catalogue | None = None) -> AsyncIterator["Store"]:
        """Waits for the database, and migrates it."""
        store = cls(settings, catalogue)
        try:
            await store._migrate()
            yield store
        finally:
            await store.engine.dispose()

    async def _migrate(self) -> None:
        attempts = itertools.count(1)
        patience_s = ANSWER_WITHIN_S
        while True:
            await check_database(self.dsn)
            engine = self.new_engine(patience_s)
            try:
                async with engine.begin() as connection:
                    await connection.run_sync(migrate)
                return
            except Exception as error:
                if not is_outage(error):
                    raise
                if isinstance(error, TimeoutError):
                    # A long migration looks like a lost connection, so each try is given more time than the last.
                    patience_s = min(4 * patience_s, 24 * HOUR)
                if next(attempts) % 100 == 0:
                    log.warning("database.unreachable", cause=type(error).__name__)
                await asyncio.sleep(0.1)
            finally:
                await engine.dispose()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """Commits at the end, unless an exception passes. Added rows are written then, or by `db.flush()`."""
        db = AsyncSession(self.engine, expire_on_commit=False, autoflush=False)
        tx = Transaction(db, self.settings, self.catalogue)
        try:
            yield tx
            await db.commit()
        except BaseException:
            await asyncio.shield(db.close())
            raise
        finally:
            if tx.owned_at and (allowance := AUTHORITY_TIME.get()):
                allowance.owe((time.monotonic() - tx.owned_at) * MINUTE / tx.limits.revoking_s_per_minute)


def among(column: Any, values: Collection[object]) -> ColumnElement[bool]:
    """Unlike `in_`, it is one prepared statement for any number of values, and takes more than 32,767."""
    is_one: ColumnElement[bool] = column == any_(literal(list(values), ARRAY(column.type)))
    return is_one


def is_outage(error: BaseException) -> bool:
    """The database is down or restarting, so the same request may work in a moment."""
    if isinstance(error, DBAPIError) and error.connection_invalidated:
        return True
    cause = error.orig.__cause__ if isinstance(error, DBAPIError) and error.orig else error
    return isinstance(cause, (*AWAY, PoolTimeout))
