"""What the first version stored opens with this one."""

import re
from contextlib import closing
from uuid import UUID

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text
from sqlmodel import SQLModel

from surehand.services.gate import vault
from surehand.services.restoring import backups, database, marks
from surehand.services.store import Store
from surehand.settings.server import ServerSettings
from surehand.worker_windows.journal import Journal
from tests.support.belongings import PRIVATE, routes
from tests.support.callers import Person, ok
from tests.support.server import PASSWORD, running_server


async def opens_whole(server, stored):
    ids = stored.ids
    admin, member = (server.closing(Person(server.url, token)) for token in (stored.admin, stored.member))
    async with server.store.engine.connect() as connection:
        context = lambda sync: compare_metadata(MigrationContext.configure(sync), SQLModel.metadata)  # noqa: E731
        assert await connection.run_sync(context) == []
    assert {"owner", "requester", "colleague", "joined"} <= {each["name"] for each in ok(await admin.get("people"))}
    ok(await server.visitor().enter("session/password", email="joined@a.test", password=PASSWORD))
    messages = ok(await member.get(f"conversations/{ids['conversation_id']}/messages"))["messages"]
    assert PRIVATE in messages[0]["text"] and messages[1]["plan"]["id"] == ids["plan_id"]
    (step,) = (await member.run(ids["run_id"]))["steps"]
    assert (step["state"], step["output"]["text"], step["log"]) == ("unknown_outcome", PRIVATE, [PRIVATE])
    assert (await member.get("tasks/{task_id}/artifacts/{artifact_id}".format(**ids))).text == PRIVATE
    assert (await member.get("workspace/files/报告/a.txt")).text == "第一"
    assert PRIVATE in (await member.get(f"routines/{ids['routine_id']}")).text
    async with server.store.transaction() as tx:
        owner_id = UUID(ok(await member.get("session"))["user"]["id"])
        assert (await vault.opened(tx, owner_id, [PRIVATE]))[PRIVATE].value == PRIVATE
    verdict = ok(await admin.post("audit/verification", json={}))
    assert verdict["fault"] is None and verdict["entries"] >= stored.rows["audit_entries"]
    return admin, member


async def test_a_database_of_the_first_schema_migrates_and_opens_whole(first_schema, database_url, monkeypatch):
    monkeypatch.setenv("SUREHAND_HOME", str(first_schema.folder / "home"))
    assert all(first_schema.rows.values())
    await first_schema.load(database_url)
    async with Store.opened(ServerSettings(database_url=database_url)) as store, store.engine.connect() as connection:
        for table in first_schema.rows.keys() & SQLModel.metadata.tables.keys():
            assert await connection.scalar(text(f"SELECT count(*) FROM {table}")) >= first_schema.rows[table], table
    async with running_server(database_url) as server:
        callers = await opens_whole(server, first_schema)
        for name, method, path in routes(server):
            if method == "get" and all(each in first_schema.ids for each in re.findall(r"{(\w+)}", path)):
                for caller in callers:
                    assert (await caller.get(path.format_map(first_schema.ids))).status_code != 500, name


async def test_a_backup_of_the_first_schema_is_migrated_as_it_is_restored(
    first_schema, database_url, tmp_path, monkeypatch
):
    monkeypatch.setenv("SUREHAND_HOME", str(first_schema.folder / "home"))
    await first_schema.load(database_url)
    store = Store(ServerSettings(database_url=database_url))
    async with database.connected(store) as (_, raw):
        marks.put(store.settings, (await database.installed(raw)).installation)
    made = await backups.back_up(store, tmp_path / "old.zip", None)
    assert made.manifest.schema_revision == "0001"
    monkeypatch.setenv("SUREHAND_HOME", str(tmp_path / "new"))
    with backups.opened(tmp_path / "old.zip", None) as reader:
        epoch = (await backups.restore(store, reader, overwrite=True)).epoch
    assert {"run", "table", "schedule", "background"} <= {each["kind"] for each in epoch.interrupted}
    async with running_server(database_url) as server:
        await server.sql("UPDATE credentials SET expires_at = NULL WHERE kind = 'token'")
        await opens_whole(server, first_schema)


def test_a_journal_of_the_first_format_opens_whole(first_schema):
    with closing(Journal(first_schema.folder / "journal.sqlite")) as journal:
        assert journal.unfinished() == {UUID(int=1): False, UUID(int=2): True}
        assert [(each.task_id.int, each.result.output) for each in journal.unreported()] == [(3, {"text": "第三"})]
        assert [act.task_id.int for act in journal.acts(5)] == [3, 2]
        assert journal.claim(UUID(int=2)) is None
