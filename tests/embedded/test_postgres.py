import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import asyncpg
import pytest

from surehand.contracts.errors.embedded import DatabasePasswordLost, DatabaseUnusable
from surehand.embedded import system
from surehand.embedded.ports import free_port
from surehand.embedded.postgres import Postgres
from surehand.embedded.system import hand_over
from surehand.services.connecting import check_database
from surehand.settings.server import ServerSettings
from tests.support.stack import wait_for


async def test_other_local_users_need_the_password(postgres_server):
    with pytest.raises(asyncpg.InvalidPasswordError):
        await asyncpg.connect(host="127.0.0.1", port=postgres_server.port, user="surehand", password="surehand")


async def test_writes_are_durable_and_text_is_utf8_on_loopback_only(database_url):
    connection = await asyncpg.connect(database_url)
    expected = {
        "fsync": "on",
        "synchronous_commit": "on",
        "server_encoding": "UTF8",
        "listen_addresses": "127.0.0.1",
        "unix_socket_directories": "",
    }
    assert {name: await connection.fetchval(f"SHOW {name}") for name in expected} == expected
    assert await connection.fetchval("SELECT length('你好🐷')") == 3
    await connection.close()


async def test_private_text_never_reaches_the_log(postgres_server, database_url):
    connection = await asyncpg.connect(database_url)
    await connection.execute("CREATE TABLE notes (body text UNIQUE CHECK (body <> 'canary-check'))")
    await connection.execute("INSERT INTO notes VALUES ($1)", "canary-row")
    for statement, *values in [
        ("INSERT INTO notes VALUES ($1)", "canary-row"),
        ("INSERT INTO notes VALUES ($1)", "canary-check"),
        ("SELECT $1::text::int", "canary-value"),
        ("SELECT 'canary-syntax' 'canary-syntax' canary",),
    ]:
        with pytest.raises(asyncpg.PostgresError):
            await connection.execute(statement, *values)
    await connection.execute("DO $$ BEGIN RAISE LOG 'end of the statements'; END $$")
    await connection.close()

    wait_for(lambda: "end of the statements" in postgres_server.log.path.read_text(), "the log to catch up")
    assert "canary" not in postgres_server.log.path.read_text()


async def test_a_lock_file_whose_pid_was_reused_does_not_block_the_start(tmp_path):
    server = await Postgres.install(tmp_path, tmp_path, free_port(), ServerSettings().embedded)
    await server.start()
    await server.wait_ready()
    lock = tmp_path / "data" / "postmaster.pid"
    lines = lock.read_text().splitlines()
    await server.stop()

    same_account = hand_over(ServerSettings().embedded.account)
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, **same_account) as stranger:
        lock.write_text("\n".join([str(stranger.pid), *lines[1:]]))
        try:
            await server.start()
            await server.wait_ready()
        finally:
            await server.stop()
        assert stranger.poll() is None


def test_two_first_starts_at_once_agree_on_the_database_account(monkeypatch, tmp_path):
    accounts, ids = {}, iter((999, 998))

    def useradd(command, **_):
        if command[-1] not in accounts:
            time.sleep(0.2)
            accounts[command[-1]] = SimpleNamespace(pw_uid=next(ids), pw_gid=999)

    monkeypatch.setattr(system, "is_root", lambda: True)
    monkeypatch.setattr(system, "pwd", SimpleNamespace(getpwnam=accounts.__getitem__))
    monkeypatch.setattr(system, "subprocess", SimpleNamespace(run=useradd))
    monkeypatch.setattr(system, "_ACCOUNT_LOCK", tmp_path / "lock")
    with ThreadPoolExecutor() as pool:
        users = [options["user"] for options in pool.map(hand_over, ["database"] * 2)]
    assert users == [accounts["database"].pw_uid] * 2


def test_a_lost_password_is_not_replaced_by_one_that_cannot_work(tmp_path):
    (tmp_path / "data").mkdir()
    with pytest.raises(DatabasePasswordLost, match="password"):
        Postgres(tmp_path, tmp_path, 1, tmp_path, "unused")
    assert not (tmp_path / "password").exists()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("surehand:", "surehand:canary", "password authentication failed"),
        ("/test_", "/absent_", "does not exist"),
        ("postgresql:", "mysql:", "not of the form"),
        ("@", "canary/@", "not of the form"),
    ],
)
async def test_a_wrong_external_database_is_refused_with_the_cause(database_url, old, new, cause):
    await check_database(database_url)
    with pytest.raises(DatabaseUnusable, match=cause) as raised:
        await check_database(database_url.replace(old, new))
    assert "canary" not in str(raised.value)


async def test_an_external_database_that_cannot_hold_chinese_is_refused(postgres_server, database_url):
    connection = await asyncpg.connect(database_url)
    await connection.execute("CREATE DATABASE latin TEMPLATE template0 ENCODING 'LATIN1'")
    await connection.close()
    with pytest.raises(DatabaseUnusable, match="LATIN1"):
        await check_database(postgres_server.url("latin"))
