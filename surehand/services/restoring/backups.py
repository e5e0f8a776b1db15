"""Making a backup, and restoring one."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from sqlmodel import col, select, update
from sqlmodel.ext.asyncio.session import AsyncSession

from surehand.contracts.base import Text
from surehand.contracts.errors import restoring as errors
from surehand.contracts.errors.embedded import FolderUnusable
from surehand.contracts.roles import Role
from surehand.models import Epoch, User
from surehand.models.migrations import MIGRATION_LOCK, DatabaseTooNew, revisions
from surehand.services import audit, sealing
from surehand.services.blobs import ARTIFACTS, WORKSPACES, blobs_of, check_writable
from surehand.services.identity import passwords
from surehand.services.restoring import archive, database, epochs, files, marks
from surehand.services.restoring.archive import Manifest, Reader
from surehand.services.runs.artifacts import DELETION_LOCK, key_of
from surehand.services.store import Store, Transaction
from surehand.settings.home import home, sync_folder, write_private

_OUT_OF_PLACE = Text(en="it names a file outside Surehand's folders", zh="其中有文件位于 Surehand 的文件夹之外")
_LOOKS_FOR_CLIENTS = 10


class Made(NamedTuple):
    manifest: Manifest
    missing_artifacts: int
    misnamed_files: int


class Restored(NamedTuple):
    epoch: Epoch
    set_aside: int
    aside: str
    """The folder of the store to which that many of people's files were moved."""
    enabled_admin: str | None


async def back_up(store: Store, path: Path, passphrase: str | None) -> Made:
    """The tables are of one moment, with every artifact that they list. The server may go on meanwhile."""
    blobs = blobs_of(store.settings)
    async with database.connected(store) as (_, raw):
        # Taken before the snapshot, and held until the connection closes.
        await raw.execute("SELECT pg_advisory_lock($1)", DELETION_LOCK)
        await raw.execute("SELECT pg_advisory_lock_shared($1)", MIGRATION_LOCK)
        with archive.writing(path, passphrase) as writer:
            async with raw.transaction(isolation="repeatable_read", readonly=True):
                taken_at = await raw.fetchval("SELECT now()")
                if (found := await database.installed(raw)) is None:
                    raise errors.NoInstallation()
                if found.revision not in revisions():
                    raise DatabaseTooNew(found=found.revision)
                marks.require(blobs, found.installation)
                await database.copy_out(raw, found, writer)
                artifacts = await _listed_artifacts(raw)
                users = await raw.fetch("SELECT id FROM users")
            # A newer version may migrate from here on.
            await raw.execute("SELECT pg_advisory_unlock_shared($1)", MIGRATION_LOCK)
            missing = files.copy_artifacts(blobs, sorted(artifacts), writer)
            misnamed = sum(files.copy_workspace(blobs, user_id, writer) for (user_id,) in users)
            for name, content in _keys(store).items():
                writer.add("key", name, content)
            manifest = Manifest(
                format=archive.FORMAT,
                version=version("surehand"),
                schema_revision=found.revision,
                installation=found.installation,
                taken_at=taken_at,
                parts=writer.parts,
            )
            writer.finish(manifest)
    return Made(manifest, missing, misnamed)


async def restore(store: Store, reader: Reader, *, overwrite: bool = False, other: bool = False) -> Restored:
    """Until one transaction commits, nothing has changed. After it, restoring again finishes what was cut off."""
    manifest, blobs = reader.manifest, blobs_of(store.settings)
    keys = {part.name: reader.read(number) for number, part in manifest.of_kind("key")}
    chosen, sealed_with = store.settings.sealing_key, keys.get(sealing.KEY_FILE)
    # A key file is read without the spaces around it, and the setting is not.
    if sealed_with and sealed_with != (chosen.get_secret_value().encode() if chosen else sealed_with.strip()):
        raise errors.OtherSealingKey()
    if chosen:
        keys.pop(sealing.KEY_FILE, None)
    check_writable(blobs)
    async with database.connected(store) as (connection, raw):
        # A server that starts meanwhile waits for this.
        await raw.execute("SELECT pg_advisory_lock($1)", MIGRATION_LOCK)
        await _require_stopped(raw)
        old = await database.installed(raw)
        is_same = old is not None and old.installation == manifest.installation
        if old and not is_same and not other:
            raise errors.OtherInstallation()
        if not (overwrite or other) and (old or any(any(blobs.below(each)) for each in (ARTIFACTS, WORKSPACES))):
            raise errors.WouldOverwrite()

        async with connection.begin():
            # SQLAlchemy begins with its own first statement, and those of `raw` must fall within.
            await connection.exec_driver_sql("SELECT 1")
            async with database.keeping_revocations(raw) if old and is_same else nullcontext():
                await database.replace(connection, raw, old, reader)
            db = AsyncSession(connection, expire_on_commit=False, autoflush=False)
            tx = Transaction(db, store.settings, store.catalogue)
            enabled_admin = await _keep_an_admin(tx)
            epoch = await epochs.start(tx, "restore", manifest.taken_at)
            await db.flush()
        before = f"before-{epoch.started_at:%Y%m%dT%H%M%S}"
        for name, content in keys.items():
            _put_key(_key_file(store, name), content, before)
        set_aside = files.put_back(blobs, reader, await _listed_artifacts(raw), before)
        marks.put(store.settings, manifest.installation)
        async with connection.begin():
            await connection.execute(update(Epoch).values(awaits_files=False))
    return Restored(epoch, set_aside, before, enabled_admin)


@contextmanager
def opened(path: Path, passphrase: str | None) -> Iterator[Reader]:
    """A backup that is whole, and that this version can restore."""
    with archive.reading(path, passphrase) as reader:
        if reader.manifest.schema_revision not in revisions():
            raise errors.BackupTooNew(path=path)
        if not all(map(files.is_in_place, reader.manifest.parts)):
            raise errors.BackupUnreadable(path=path, cause=_OUT_OF_PLACE)
        yield reader


async def _keep_an_admin(tx: Transaction) -> str | None:
    """All may have been disabled since, and then nobody could review. Every way into the account is closed."""
    admins = select(User).where(User.role == Role.ADMIN).order_by(col(User.disabled_at).desc().nulls_first())
    if (admin := await tx.db.scalar(admins.limit(1))) is None or admin.disabled_at is None:
        return None
    admin.disabled_at = None
    audit.record(tx, "user.enabled", None, admin.id)
    await tx.db.flush()
    await passwords.recover(tx, admin)
    await tx.db.flush()
    return admin.name


async def _listed_artifacts(raw: "database.Raw") -> set[str]:
    return {key_of(*each) for each in await raw.fetch("SELECT task_id, id FROM artifacts")}


def _keys(store: Store) -> dict[str, bytes]:
    try:
        # Unlike `glob`, this does not take a folder that it may not read for an empty one.
        folder = _key_file(store, files.TLS)
        found = [file for file in folder.iterdir() if file.match("*.authority.pem")] if folder.exists() else []
        keys = {f"{files.TLS}/{file.name}": file.read_bytes() for file in found}
        if key := sealing.key_in_use(store.settings):
            keys[sealing.KEY_FILE] = key.encode()
    except OSError as error:
        raise errors.KeyUnreadable(path=error.filename, cause=error.strerror) from None
    return keys


def _key_file(store: Store, name: str) -> Path:
    top, _, rest = name.partition("/")
    shared = store.settings.tls.authorities
    return shared.expanduser() / rest if shared and top == files.TLS else home() / name


async def _require_stopped(raw: "database.Raw") -> None:
    # A connection that has just closed is listed for a moment longer.
    for _ in range(_LOOKS_FOR_CLIENTS):
        if not await database.has_other_clients(raw):
            return
        await asyncio.sleep(0.1)
    raise errors.ServerStillRunning()


def _put_key(file: Path, content: bytes, suffix: str) -> None:
    """A key is never destroyed: some other copy of the data may need it."""
    try:
        before = file.read_bytes() if file.exists() else b""
        if before.strip() != content.strip():
            if before:
                write_private(file.with_name(f"{file.name}.{suffix}"), before)
            write_private(file, content)
            sync_folder(file.parent)
    except OSError as error:
        option = "SUREHAND_HOME" if file.is_relative_to(home()) else "SUREHAND_TLS__AUTHORITIES"
        raise FolderUnusable(folder=file.parent, cause=error.strerror, option=option) from None
