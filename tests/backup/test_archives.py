"""Backing up and restoring an external database and store."""

import asyncio
import json
import os
import resource
import subprocess
import zipfile
from types import SimpleNamespace
from uuid import uuid4

import pytest

from surehand.contracts.errors import SurehandError
from surehand.contracts.errors.access import ServiceUnavailable
from surehand.contracts.errors.restoring import (
    BackupNotWritten,
    KeyUnreadable,
    OtherStore,
    RestoreUnfinished,
    TablesInUse,
)
from surehand.contracts.restoring import ReviewInput
from surehand.contracts.roles import Role
from surehand.embedded.ports import free_port
from surehand.embedded.postgres import Postgres
from surehand.embedded.programs import POSTGRESQL, fetch
from surehand.models import User
from surehand.services.blobs import Folder, blobs_of
from surehand.services.devices.authorities import Authority
from surehand.services.restoring import archive, backups, database, epochs, files, marks, reviewing
from surehand.services.retention.pruning import prune
from surehand.services.store import Store
from surehand.settings.server import ServerSettings
from surehand.settings.storage import StorageSettings
from tests.support.callers import ok
from tests.support.server import running_server

PASSPHRASE = "sixteen letters or 更多"


class InterruptedRestore(Exception):
    pass


async def restore(settings, file, passphrase=None, **options):
    """The refusal's code, if any."""
    try:
        with backups.opened(file, passphrase) as reader:
            await backups.restore(Store(settings), reader, **options)
    except SurehandError as error:
        return error.code
    return None


def rewritten(file, name, change):
    with zipfile.ZipFile(file) as old, zipfile.ZipFile(changed := file.with_name(uuid4().hex), "w") as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))
    return changed


async def execute(settings, statement):
    connection = await Store(settings).connect()
    try:
        return await connection.fetch(statement)
    finally:
        await connection.close()


async def contents(settings):
    names = [name for (name,) in await execute(settings, "SELECT name FROM users ORDER BY 1")]
    return names, sorted(blob.key.rpartition("/")[2] for blob in blobs_of(settings).below("workspaces"))


async def test_an_encrypted_backup_moves_an_installation_from_a_folder_to_a_bucket(
    server, database_url, bucket, tmp_path, monkeypatch
):
    ok(await server.owner.put("workspace/files/私人/private-name.txt", content=b"private text"))
    ok(await server.owner.put("secrets/bank", json={"value": "a pin", "sites": ["a.test"]}))
    authority, key = Authority.for_devices(server.settings).certificate, (tmp_path / "home/sealing.key").read_text()
    file = tmp_path / "backup.zip"
    for name, value in {"DATABASE_URL": server.store.dsn, "BACKUP_PASSPHRASE": "short"}.items():
        monkeypatch.setenv(f"SUREHAND_{name}", value)
    assert (await server.command("backup", file)).exception.code == "PASSPHRASE_TOO_SHORT"
    assert (await server.command("backup", file, "--passphrase", input=PASSPHRASE)).exit_code == 0
    assert (
        await server.command("backup", file, "--passphrase", input=PASSPHRASE)
    ).exception.code == "BACKUP_NOT_WRITTEN"
    assert file.stat().st_mode & 0o777 == 0o600
    assert b"private" not in file.read_bytes() and not list(tmp_path.glob("*.partial"))
    assert await restore(server.settings, file, PASSPHRASE, overwrite=True) == "SERVER_STILL_RUNNING"

    monkeypatch.setenv("SUREHAND_HOME", str(tmp_path / "other"))
    monkeypatch.delenv("SUREHAND_DATABASE_URL")
    settings = ServerSettings(database_url=database_url, storage=bucket)
    assert [await restore(settings, file, each) for each in (None, "wrong")] == ["WRONG_PASSPHRASE"] * 2
    rekeyed = ServerSettings(database_url=database_url, sealing_key="k" * 32)
    assert await restore(rekeyed, file, PASSPHRASE) == "OTHER_SEALING_KEY"
    assert await restore(settings, file, PASSPHRASE) is None
    assert await contents(settings) == (["owner"], ["private-name.txt"])
    assert (tmp_path / "other/sealing.key").read_text() == key
    assert Authority.for_devices(settings).certificate == authority
    assert len((await backups.back_up(Store(settings), tmp_path / "again.zip", None)).manifest.of_kind("blob")) == 1


async def test_a_backup_refuses_any_store_but_the_servers(server, tmp_path):
    async def files_backed_up(url):
        store = Store(server.settings.model_copy(update={"storage": StorageSettings(url=url)}))
        return len((await backups.back_up(store, tmp_path / f"{uuid4()}.zip", None)).manifest.of_kind("blob"))

    async def start_on(url):
        server.change_settings(storage=StorageSettings(url=url))
        await marks.put_at_start(server.store)

    (shared := tmp_path / "shared").mkdir()
    assert await files_backed_up(None) == 0
    await start_on(str(tmp_path / "home"))
    assert await files_backed_up(None) == 0
    with pytest.raises(OtherStore):
        await files_backed_up(str(shared))
    marks.put(ServerSettings(storage={"url": str(shared)}), "another")
    with pytest.raises(OtherStore):
        await files_backed_up(str(shared))

    await start_on(str(tmp_path / "unmounted"))
    await start_on(str(shared))
    ok(await server.owner.put("workspace/files/a", content=b"1"))
    with pytest.raises(OtherStore):
        await files_backed_up(None)
    assert await files_backed_up(str(shared)) == 1
    assert len(list(tmp_path.glob("*.zip"))) == 3 and not list(tmp_path.glob("*.partial"))


async def test_a_backup_that_fails_names_what_failed_and_leaves_no_file(server, tmp_path, monkeypatch):
    async def time_out(raw, *_):
        await raw.execute("SELECT pg_sleep(60)", timeout=0.01)

    async def lose_the_connection(raw, *_):
        await raw.execute("SELECT pg_terminate_backend(pg_backend_pid())")

    for fault in (time_out, lose_the_connection):
        with monkeypatch.context() as patch, pytest.raises(ServiceUnavailable):
            patch.setattr(database, "copy_out", fault)
            await backups.back_up(server.store, tmp_path / "backup.zip", None)
    (tmp_path / "home/tls/a.authority.pem").mkdir(parents=True)
    with pytest.raises(KeyUnreadable, match=r"a\.authority\.pem"):
        await backups.back_up(server.store, tmp_path / "backup.zip", None)
    assert [each.name for each in tmp_path.iterdir()] == ["home"]


@pytest.mark.parametrize("size", [2000, 2_000_000])
def test_a_full_disk_is_named(tmp_path, size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, before[1]))
    try:
        with pytest.raises(BackupNotWritten, match="too large"), archive.writing(tmp_path / "a.zip", None) as writer:
            writer.add("blob", "a", os.urandom(size))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert not list(tmp_path.iterdir())


async def test_refusals_and_failures_change_nothing_and_a_cut_off_restore_is_finished_by_the_next(
    migrated_database_url, database_url, tmp_path, monkeypatch
):
    monkeypatch.setenv("SUREHAND_HOME", str(tmp_path / "home"))
    file = tmp_path / "backup.zip"
    async with running_server(migrated_database_url) as server:
        leaver = await server.person("leaver", Role.ADMIN)
        ok(await server.owner.put("workspace/files/a/before", content=b"1"))
        await backups.back_up(server.store, file, None)
        ok(await server.owner.patch(f"people/{leaver.id}", json={"disabled": True}))
        ok(await server.owner.delete("workspace/files/a?recursive=true"))
        ok(await server.owner.put("workspace/files/a", content=b"2"))
        successor = await server.person("successor", Role.ADMIN)
        ok(await successor.patch(f"people/{server.owner.id}", json={"disabled": True}))
    settings = server.settings
    present = await contents(settings)

    def with_manifest(change):
        return rewritten(file, "surehand-backup.json", lambda text: json.dumps(change(json.loads(text))))

    def renamed(kind, name):
        def change(manifest):
            next(part for part in manifest["parts"] if part["kind"] == "blob").update(kind=kind, name=name)
            return manifest

        return with_manifest(change)

    own = f"workspaces/{leaver.id}"
    for kind, names in {
        "blob": ("settings.toml", "workspaces", own, *(f"{own}/{each}" for each in ("../a", ".. /a", "a\0", "/a"))),
        "key": ("tls/a.server.pem", "sealing.key/a", "tls/..\\a.authority.pem"),
    }.items():
        for name in names:
            assert await restore(settings, renamed(kind, name), overwrite=True) == "BACKUP_UNREADABLE", name

    (cut := tmp_path / "cut.zip").write_bytes(file.read_bytes()[:-200])
    with zipfile.ZipFile(foreign := tmp_path / "foreign.zip", "w") as zipped:
        zipped.writestr("a", "b")
    for damaged in (cut, foreign, tmp_path / "absent", rewritten(file, "3", lambda _: b"x")):
        assert await restore(settings, damaged, overwrite=True) == "BACKUP_UNREADABLE"
    for newer in ({"format": 2, "parts": None}, {"schema_revision": "9999"}):
        assert await restore(settings, with_manifest(lambda old, newer=newer: old | newer)) == "BACKUP_TOO_NEW"
    other = with_manifest(lambda old: old | {"installation": "another"})
    assert await restore(settings, other, overwrite=True) == "OTHER_INSTALLATION"
    assert await restore(settings, file) == "WOULD_OVERWRITE"
    empty_but_for_its_files = ServerSettings(database_url=database_url)
    assert await restore(empty_but_for_its_files, file) == "WOULD_OVERWRITE"
    await execute(empty_but_for_its_files, "CREATE TABLE invoices (id int)")
    assert await restore(empty_but_for_its_files, file, other=True) == "DATABASE_SHARED"
    await execute(settings, "CREATE VIEW staff AS SELECT name FROM users")
    with pytest.raises(TablesInUse, match="view staff"), backups.opened(file, None) as reader:
        await backups.restore(Store(settings), reader, overwrite=True)
    await execute(settings, "DROP VIEW staff")

    def cut_off(*_):
        raise InterruptedRestore

    with monkeypatch.context() as patch, pytest.raises(InterruptedRestore):
        patch.setattr(epochs, "start", cut_off)
        await restore(settings, file, overwrite=True)
    assert await contents(settings) == present

    with monkeypatch.context() as patch, pytest.raises(InterruptedRestore):
        patch.setattr(files, "put_back", cut_off)
        await restore(settings, file, overwrite=True)
    async with Store.opened(settings) as store, store.transaction() as tx:
        with pytest.raises(RestoreUnfinished):
            await reviewing.review(tx, await tx.db.get_one(User, server.owner.id), ReviewInput(epoch=1))

    assert await restore(settings, file, overwrite=True) is None
    assert await contents(settings) == (["leaver", "owner"], ["before"])
    assert [each.read_bytes() for each in tmp_path.glob("home/before-*/workspaces/*/a")] == [b"2"]
    async with Store.opened(settings) as store, store.transaction() as tx:
        assert await epochs.start_if_copied(tx) is None
        assert (await tx.db.get_one(User, leaver.id)).disabled_at
        # Every admin of the backup has been disabled since.
        owner = await tx.db.get_one(User, server.owner.id)
        assert (owner.disabled_at, owner.password_hash) == (None, None)
        view = await reviewing.review(tx, owner, ReviewInput(epoch=1))
        assert not view.awaits_review


async def test_retention_waits_for_a_backup_but_a_starting_server_does_not(server, witness, tmp_path, monkeypatch):
    announced = [{"id": str(uuid4()), "name": "after", "media_type": "image/png"} for _ in range(2)]
    task_id, nonce = await server.permitted(await server.owner.start(server.device.id, witness.mark("a")))
    ok(await server.device.report(task_id, nonce, artifacts=announced))
    for file in announced:
        ok(await server.device.put(f"worker/tasks/{task_id}/artifacts/{file['id']}", content=b"x"))
    await server.sql("UPDATE artifacts SET created_at = now() - interval '31 days'")
    next((tmp_path / "home/artifacts").glob("*/*")).unlink()
    copy_out = database.copy_out

    async def with_retention_meanwhile(*args):
        await server.drain(lambda tx: prune(tx, "screenshots"))
        async with asyncio.timeout(30), Store.opened(server.settings):
            await copy_out(*args)

    monkeypatch.setattr(database, "copy_out", with_retention_meanwhile)
    made = await backups.back_up(server.store, tmp_path / "backup.zip", None)
    assert (len(made.manifest.of_kind("blob")), made.missing_artifacts) == (1, 1)


def test_files_that_move_vanish_or_are_misnamed_neither_stop_a_backup_nor_are_lost_by_a_restore(tmp_path):
    user_id, changes = uuid4(), [lambda: blobs.move(f"{own}/z", f"{own}/moved"), lambda: blobs.put(f"{own}/a/b", b"b")]
    own, parts = f"workspaces/{user_id}", []

    class Busy(Folder):
        def below(self, prefix):
            listed = list(super().below(prefix))
            # Tools mark a bucket's folders with keys that are listed, and cannot be read.
            return listed + [each._replace(key=f"{own}/marker") for each in listed[:1] if prefix != "artifacts"]

    def add(kind, name, data):
        parts.append((archive.Part(kind=kind, name=name, sha256=""), data))
        if changes:
            blobs.delete([f"{own}/a"])
            changes.pop(0)()

    blobs = Busy(tmp_path)
    for key in (f"{own}/a", f"{own}/m", f"{own}/z", f"{own}/at 12:00", "artifacts/00/listed", "artifacts/00/newer"):
        blobs.put(key, key[-1].encode())
    assert files.copy_workspace(blobs, user_id, SimpleNamespace(add=add)) == 1

    manifest = SimpleNamespace(of_kind=lambda _: [(number, part) for number, (part, _) in enumerate(parts)])
    blobs.delete([f"{own}/a/b", f"{own}/moved"])
    blobs.put(f"{own}/m", b"newer")
    reader = SimpleNamespace(manifest=manifest, read=lambda number: parts[number][1])
    assert files.put_back(blobs, reader, {"artifacts/00/listed"}, "aside") == 3
    left = {each.relative_to(tmp_path).as_posix(): each.read_text() for each in tmp_path.rglob("*") if each.is_file()}
    assert {name.replace(own, "~"): text for name, text in left.items()} == {
        "~/a/b": "b",
        "~/m": "m",
        "~/moved": "z",
        "artifacts/00/listed": "d",
        "aside/~/m": "newer",
        "aside/~/at 12:00": "0",
        "aside/in-the-backup/~/a": "a",
    }


def test_a_file_that_appears_during_a_backup_is_not_replaced(tmp_path):
    file, facts = tmp_path / "backup.zip", {"version": "", "schema_revision": "", "installation": "", "taken_at": 0}
    with pytest.raises(BackupNotWritten), archive.writing(file, None) as writer:
        writer.finish(archive.Manifest(format=archive.FORMAT, parts=[], **facts))
        file.write_text("another's")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["another's"]


async def test_dumps_are_noticed_even_in_new_clusters_that_number_their_tables_alike(server, tmp_path):
    programs = await fetch(POSTGRESQL, server.settings.embedded)
    dump = await asyncio.to_thread(subprocess.check_output, [programs / "pg_dump", "-OxFc", server.store.dsn])
    for name in "abc":
        postgres = await Postgres.install(tmp_path / name, tmp_path, free_port(), server.settings.embedded)
        try:
            await postgres.start()
            await postgres.wait_ready()
            url = await postgres.ensure_database("surehand")
            await asyncio.to_thread(subprocess.run, [programs / "pg_restore", "-Ox", "-d", url], input=dump, check=True)
            async with Store.opened(ServerSettings(database_url=url)) as store, store.transaction() as tx:
                assert await epochs.start_if_copied(tx), name
            dump = await asyncio.to_thread(subprocess.check_output, [programs / "pg_dump", "-Fc", url])
        finally:
            await postgres.stop()


async def test_a_dump_that_was_loaded_with_other_tools_is_noticed(server, database_url):
    programs = await fetch(POSTGRESQL, server.settings.embedded)
    async with server.store.transaction() as tx:
        assert await epochs.start_if_copied(tx) is None
    dump = await asyncio.to_thread(subprocess.check_output, [programs / "pg_dump", "-Fc", server.store.dsn])
    await asyncio.to_thread(subprocess.run, [programs / "pg_restore", "-d", database_url], input=dump, check=True)
    async with Store.opened(ServerSettings(database_url=database_url)) as store:
        # Replicas start together, and one epoch is enough.
        async def start():
            async with store.transaction() as tx:
                return getattr(await epochs.start_if_copied(tx), "cause", "")

        assert sorted(await asyncio.gather(start(), start(), start())) == ["", "", "noticed"]
