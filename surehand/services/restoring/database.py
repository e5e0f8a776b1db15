"""Copying the tables out and in. It needs no PostgreSQL programs, and no right beyond owning the tables."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, NamedTuple

import asyncpg
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlmodel import SQLModel

from surehand.contracts.errors.access import ServiceUnavailable
from surehand.contracts.errors.restoring import DatabaseShared, TablesInUse
from surehand.contracts.limits import DAY
from surehand.models.migrations import migrate, revisions
from surehand.services.connecting import check_database
from surehand.services.restoring import marks
from surehand.services.restoring.archive import Reader, Writer
from surehand.services.store import Store, is_outage

if TYPE_CHECKING:
    Raw = asyncpg.Connection[asyncpg.Record]

_VERSIONS = "alembic_version"
_NOT_OF_AN_EXTENSION = "NOT EXISTS (SELECT FROM pg_depend WHERE objid = own.oid AND deptype = 'e')"
_TABLES = f"""
    SELECT relname, array(
        SELECT attname::text FROM pg_attribute
        WHERE attrelid = own.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum
    ) FROM pg_class own
    WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r' AND {_NOT_OF_AN_EXTENSION} ORDER BY 1
"""
_DROP_FUNCTIONS = f"""
    SELECT 'DROP FUNCTION ' || string_agg(oid::regprocedure::text, ', ') FROM pg_proc own
    WHERE pronamespace = current_schema()::regnamespace AND prokind = 'f'
    AND proowner = current_user::regrole AND {_NOT_OF_AN_EXTENSION}
"""
_FOREIGN_KEYS = """
    SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname),
        format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid))
    FROM pg_constraint WHERE contype = 'f' AND connamespace = current_schema()::regnamespace
"""
_MOVE_SEQUENCES_ON = """
    SELECT format('SELECT setval(%L, max(%I)) FROM %I', sequence, column_name, table_name)
    FROM information_schema.columns, pg_get_serial_sequence(format('%I.%I', table_schema, table_name), column_name)
        AS sequence
    WHERE table_schema = current_schema() AND sequence IS NOT NULL
"""
_OTHERS_CONNECTED = """
    SELECT EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()
        AND usename = session_user AND backend_type = 'client backend')
"""


class Installed(NamedTuple):
    revision: str
    installation: str
    tables: dict[str, list[str]]


@asynccontextmanager
async def connected(store: Store) -> AsyncIterator[tuple[AsyncConnection, "Raw"]]:
    """One patient connection, which does not migrate. Both views of it share its transaction."""
    await check_database(store.dsn)
    engine = store.new_engine(DAY)
    try:
        async with engine.connect() as connection:
            raw = (await connection.get_raw_connection()).driver_connection
            assert isinstance(raw, asyncpg.Connection)
            await raw.execute("SET idle_in_transaction_session_timeout = 0; SET statement_timeout = 0")
            await raw.execute("SET DateStyle = ISO; SET IntervalStyle = postgres; SET extra_float_digits = 3")
            try:
                yield connection, raw
            except asyncpg.InterfaceError:
                # Rolling back on a lost connection raises this in place of the cause.
                if raw.is_closed():
                    raise ServiceUnavailable() from None
                raise
    except Exception as error:
        if is_outage(error):
            raise ServiceUnavailable() from None
        raise
    finally:
        await engine.dispose()


async def installed(raw: "Raw") -> Installed | None:
    tables = {name: columns for name, columns in await raw.fetch(_TABLES)}  # noqa: C416
    is_ours = {_VERSIONS, "installation"} <= tables.keys()
    revision = await raw.fetchval(f"SELECT version_num FROM {_VERSIONS}") if is_ours else None
    # A newer Surehand may have more tables than this one knows.
    if not is_ours or revision in revisions():
        known = {_VERSIONS, *SQLModel.metadata.tables} if is_ours else set()
        if others := sorted(tables.keys() - known):
            raise DatabaseShared(tables=", ".join(others[:5]))
    if revision is None:
        return None
    del tables[_VERSIONS]
    key = await raw.fetchval("SELECT gateway_key FROM installation")
    return Installed(revision, marks.name_of(key), tables)


async def has_other_clients(raw: "Raw") -> bool:
    await raw.execute("SELECT pg_stat_clear_snapshot()")
    return bool(await raw.fetchval(_OTHERS_CONNECTED))


async def copy_out(raw: "Raw", found: Installed, writer: Writer) -> None:
    for table, columns in found.tables.items():
        with writer.part("table", table, columns) as write:

            async def take(data: bytes) -> None:
                write(bytes(data))

            await raw.copy_from_table(table, columns=columns, output=take)


async def replace(connection: AsyncConnection, raw: "Raw", old: Installed | None, reader: Reader) -> None:
    """Within the caller's transaction: build the backup's schema, fill it, and migrate it."""
    if old:
        try:
            await raw.execute(f"DROP TABLE {', '.join(map(_quoted, (_VERSIONS, *old.tables)))}")
            await _run_each(raw, _DROP_FUNCTIONS)
        except asyncpg.DependentObjectsStillExistError as error:
            raise TablesInUse(objects="; ".join(error.as_dict()["detail"].splitlines()[:5])) from None
    await connection.run_sync(migrate, reader.manifest.schema_revision)
    foreign_keys = await raw.fetch(_FOREIGN_KEYS)
    await raw.execute(";".join(drop for drop, _ in foreign_keys))
    for number, part in reader.manifest.of_kind("table"):
        table = _quoted(part.name)
        await raw.execute(f"ALTER TABLE {table} DISABLE TRIGGER USER; DELETE FROM {table}")
        await raw.copy_to_table(part.name, columns=part.columns, source=_chunks(reader, number))
        await raw.execute(f"ALTER TABLE {table} ENABLE TRIGGER USER")
    await raw.execute(";".join(add for _, add in foreign_keys))
    await _run_each(raw, _MOVE_SEQUENCES_ON)
    await connection.run_sync(migrate)
    await raw.execute("SET CONSTRAINTS ALL DEFERRED")
    await raw.execute(f"ANALYZE {', '.join(map(_quoted, SQLModel.metadata.tables))}")


@asynccontextmanager
async def keeping_revocations(raw: "Raw") -> AsyncIterator[None]:
    """Access that the replaced database knows to have ended stays ended."""
    ends = {"users": "disabled_at", "devices": "revoked_at", "grants": "expires_at", "shares": "expires_at"}
    known = {
        table: await raw.fetch(f"SELECT id, {end} FROM {table} WHERE {end} IS NOT NULL") for table, end in ends.items()
    }
    yield
    for table, end in ends.items():
        await raw.executemany(f"UPDATE {table} SET {end} = least({end}, $2) WHERE id = $1", map(tuple, known[table]))


async def _run_each(raw: "Raw", query: str) -> None:
    for (statement,) in await raw.fetch(query):
        await raw.execute(statement)


async def _chunks(reader: Reader, number: int) -> AsyncIterator[bytes]:
    for chunk in reader.chunks(number):
        yield chunk


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
