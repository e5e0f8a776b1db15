"""One caller cannot take what another needs, and is told so at once."""

import asyncio
import contextlib
import random
import re
from urllib.parse import urlsplit
from uuid import UUID, uuid4

import pytest
from sqlalchemy import event
from websockets.exceptions import InvalidStatus

from surehand.api import guard, traffic
from surehand.client.device import DeviceClient
from surehand.client.user import Client
from surehand.contracts.errors.traffic import TooManyRequests
from surehand.contracts.limits import KIB, MIB
from surehand.contracts.mcp import DeviceMcpInput
from surehand.models import Job, User
from surehand.services.pool import Lane, through
from surehand.services.runs import backlog, jobs
from tests.api.test_console_socket import frame, socket, subscribe
from tests.support.callers import Person, code_of, eventually, ok

WAITING_FOR_A_LOCK = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"


async def until_refused(ask):
    for _ in range(20):
        if (response := await ask()).status_code == 429:
            return response
    raise AssertionError("nothing was refused")


@contextlib.asynccontextmanager
async def locked(server, table):
    connection = await server.store.connect()
    try:
        await connection.execute(f"BEGIN; LOCK {table}")
        yield
    finally:
        await connection.close()


async def test_the_rate_is_a_persons_with_all_their_credentials_and_nobody_elses(server):
    other, browser = await server.person("other"), await server.browser_of(server.owner)
    ok(await browser.get("devices"))
    server.change_limits(requests_per_minute=2)
    refused = await until_refused(lambda: server.owner.get("devices"))
    assert (code_of(refused), 1 <= int(refused.headers["retry-after"]) <= 30) == ("TOO_MANY_REQUESTS", True)
    assert "limits.requests_per_minute" in refused.json()["error"]["message"]
    in_chinese = await browser.get("devices", headers={"Accept-Language": "zh"})
    assert "每分钟的请求已超过 2 个" in in_chinese.json()["error"]["message"]
    ok(await other.get("devices"))


async def test_reports_stops_and_revocations_pass_a_limit_that_refuses_everything_else(server, witness):
    owner, device = server.owner, server.device
    run_id = await owner.start(device.id, witness.mark("a"), witness.mark("b"))
    task_id, nonce = await server.permitted(run_id)
    script = await server.token_of(owner, "read")
    server.change_limits(requests_per_minute=1)
    await until_refused(lambda: owner.get("devices"))
    await until_refused(lambda: device.get("worker/enrolment"))

    ok(await owner.post(f"runs/{run_id}/cancel"))
    assert await device.told_to_stop(task_id)
    assert ok(await device.report(task_id, nonce)) == {"permitted": True}
    ok(await owner.put("installation/stop", json={"stopped": True}))
    ok(await owner.delete(f"tokens/{script.made['id']}"))
    ok(await owner.delete(f"devices/{device.id}"))

    ending = re.compile(
        r"(revoke|cancel|stop|pause|withdraw|switch|narrow|sign_out|end)(_|$)|change_person|save_policy"
    )
    routes = [
        (method, re.sub(r"\{\w+\}", str(uuid4()), path), operation["operationId"])
        for path, operations in server.app.openapi()["paths"].items()
        for method, operation in operations.items()
        if ending.match(operation["operationId"]) and operation["operationId"] not in ("sign_out", "end_enrolment")
    ]
    assert len(routes) > 20
    for method, path, name in routes:
        assert (await owner.request(method, server.url + path)).status_code != 429, name
    assert (await owner.get("devices")).status_code == 429


async def test_requests_that_hang_take_a_few_connections_and_hold_up_nobody_nor_their_senders_stop(server, witness):
    other = await server.person("other")
    run_id = await server.owner.start(server.device.id, witness.mark("a"))
    server.change_limits(requests_at_once=30)
    async with locked(server, "notes"):
        flood = [asyncio.create_task(server.owner.get("notes")) for _ in range(35)]
        await eventually(lambda: sum(each.done() for each in flood) == 5, "the refusals")
        assert {code_of(each.result()) for each in flood if each.done()} == {"TOO_MANY_OPEN_REQUESTS"}

        async def lane_is_full():
            return len(await server.sql(WAITING_FOR_A_LOCK)) >= 4

        await eventually(lane_is_full, "the first to reach the lock")
        ok(await other.get("devices"))
        await server.step(run_id)
        ok(await server.owner.post(f"runs/{run_id}/cancel"))
        assert len(await server.sql(WAITING_FOR_A_LOCK)) == 4
    assert sum(response.is_success for response in await asyncio.gather(*flood)) == 30


async def test_a_lane_is_given_back_after_a_cancellation_or_a_lost_connection_and_lets_a_task_nest(server):
    async def ask(statement):
        with through(Lane("someone", 1)):
            return await server.sql(statement)

    async with locked(server, "notes"):
        stuck = [asyncio.create_task(ask("SELECT FROM notes")) for _ in range(3)]
        await eventually(lambda: server.sql(WAITING_FOR_A_LOCK), "the first to reach the lock")
        for each in stuck:
            each.cancel()
        await asyncio.wait(stuck)
    with pytest.raises(Exception, match="connection"):
        await ask("SELECT pg_terminate_backend(pg_backend_pid())")
    with through(Lane("someone", 1)):
        async with server.store.transaction() as tx:
            await tx.share_authority()
            assert await ask("SELECT 1") == [(1,)]


async def test_a_slow_upload_uses_up_only_its_senders_share(server):
    other, go_on = await server.person("other"), asyncio.Event()
    server.change_limits(transfer_bytes=100 * KIB)

    async def slowly():
        yield bytes(50 * KIB)
        await go_on.wait()
        yield bytes(50 * KIB)

    async def upload(person):
        return await person.put("workspace/files/quick?overwrite=true", content=bytes(100 * KIB))

    slow = server.owner.put("workspace/files/slow", content=slowly(), headers={"Content-Length": str(100 * KIB)})
    slow = asyncio.create_task(slow)
    shares = server.app.state.parts.traffic._shares
    await eventually(lambda: any(share.transfer_bytes for share in shares.values()), "the upload to begin")
    assert code_of(await upload(server.owner)) == "TOO_MANY_TRANSFERS"
    ok(await upload(other))
    go_on.set()
    ok(await slow)
    ok(await upload(server.owner))


@contextlib.asynccontextmanager
async def unfinished(server, path, size):
    """A stranger's request whose body never comes."""
    address = urlsplit(server.url)
    reader, writer = await asyncio.open_connection(address.hostname, address.port)
    with contextlib.closing(writer):
        writer.write(
            f"POST /api/v1/{path} HTTP/1.1\r\nHost: {address.netloc}\r\nContent-Length: {size}\r\n\r\n".encode()
        )
        yield reader


async def test_a_strangers_unfinished_bodies_are_bounded_on_any_path_and_keep_nobody_from_signing_in(server):
    report, shares = f"worker/tasks/{uuid4()}/report", server.app.state.parts.traffic._shares
    server.change_limits(transfer_bytes=MIB)
    async with unfinished(server, report, MIB):
        await eventually(lambda: any(share.transfer_bytes for share in shares.values()), "the body to be awaited")
        async with unfinished(server, report, MIB) as second:
            assert b" 429 " in await second.readline()
        ok(await (await server.browser_of(server.owner)).get("devices"))


async def test_a_body_that_does_not_come_is_given_up_and_a_long_poll_is_not(server, monkeypatch):
    conversation_id = ok(await server.owner.post("conversations"))["id"]
    monkeypatch.setattr(guard, "_BODY_GRACE_S", 0.05)
    async with unfinished(server, "plans", MIB) as answer:
        assert b" 408 " in await answer.readline()
    assert not any(share.transfer_bytes for share in server.app.state.parts.traffic._shares.values())
    ok(await server.owner.get(f"conversations/{conversation_id}/changes?wait=0.1"))


async def test_a_download_that_is_not_read_uses_up_only_its_readers_share(server):
    other, content = await server.person("other"), random.Random(1).randbytes(24 * MIB)
    for person, size in ((server.owner, len(content)), (other, MIB)):
        ok(await person.put("workspace/files/large", content=content[:size]))
    server.change_limits(transfer_bytes=MIB)
    async with server.owner.stream("GET", "workspace/files/large") as unread:
        assert code_of(await server.owner.get("workspace/files/large")) == "TOO_MANY_TRANSFERS"
        ok(await server.owner.get("devices"))
        assert (await other.get("workspace/files/large")).content == content[:MIB]
        assert await unread.aread() == content


async def test_whoever_has_held_everyone_up_with_revocations_waits_and_nobody_else_does(server, witness):
    other = await server.person("other")
    theirs = await server.enrol(other, "theirs")
    server.change_limits(revoking_s_per_minute=1e-6)
    ok(await other.patch(f"devices/{theirs.id}", json={"name": "first"}))
    again = asyncio.create_task(other.patch(f"devices/{theirs.id}", json={"name": "second"}))
    await server.step(await server.owner.start(server.device.id, witness.mark("a")))
    ok(await server.owner.delete(f"devices/{server.device.id}"))
    assert not again.done()
    again.cancel()


async def test_a_stop_waits_neither_for_its_senders_revocations_nor_behind_them(server, witness):
    owner, path = server.owner, f"devices/{server.device.id}"
    run_id = await owner.start(server.device.id, witness.mark("a"))
    server.change_limits(revoking_s_per_minute=1e-6, database_connections_each=1)
    ok(await owner.patch(path, json={"name": "first"}))
    again = asyncio.create_task(owner.patch(path, json={"name": "second"}))
    await eventually(server.store.engine.pool.checkedout, "it to take the connection")
    ok(await owner.post(f"runs/{run_id}/cancel"))
    ok(await owner.put("installation/stop", json={"stopped": True}))
    assert not again.done()
    again.cancel()


async def test_waiting_too_long_behind_ones_own_requests_is_not_blamed_on_the_database(server, monkeypatch):
    server.change_limits(database_connections_each=1)
    ok(await server.owner.get("devices"))
    async with locked(server, "notes"):
        stuck = asyncio.create_task(server.owner.get("notes"))
        await eventually(lambda: server.sql(WAITING_FOR_A_LOCK), "the first to reach the lock")
        monkeypatch.setattr(server.store.engine.pool, "timeout", lambda: 0.01)
        refused = await server.owner.get("devices")
    assert (refused.status_code, code_of(refused)) == (503, "SERVER_BUSY")
    ok(await stuck)


async def test_a_revoked_token_cannot_use_its_owners_share_on_paths_that_never_check_it(server, monkeypatch):
    script = await server.token_of(server.owner, "read")
    ok(await script.get("devices"))
    ok(await server.owner.delete(f"tokens/{script.made['id']}"))
    assert (await script.get("no-such-path")).status_code == 404
    monkeypatch.setattr(traffic, "_BELIEVED_UNPROVED_S", 0.01)
    await asyncio.sleep(0.02)
    server.change_limits(address_requests_per_minute=2)
    refused = await until_refused(lambda: script.get("no-such-path"))
    assert refused.json()["error"]["details"]["setting"] == "limits.address_requests_per_minute"
    ok(await server.owner.get("devices"))


async def test_an_empty_bearer_beside_a_cookie_does_not_escape_the_count(server):
    browser = await server.browser_of(server.owner)
    ok(await browser.get("devices"))
    server.change_limits(requests_per_minute=2)
    await until_refused(lambda: browser.get("devices", headers={"Authorization": "Bearer"}))


async def test_strangers_and_revoked_tokens_count_against_their_address_alone(server):
    script = await server.token_of(server.owner, "read")
    ok(await script.get("devices"))
    ok(await server.owner.delete(f"tokens/{script.made['id']}"))
    server.change_limits(address_requests_per_minute=2)
    refused = await until_refused(lambda: script.get("devices"))
    assert refused.json()["error"]["details"]["setting"] == "limits.address_requests_per_minute"
    assert (await server.closing(Person(server.url, "made-up")).get("devices")).status_code == 429
    ok(await server.owner.get("devices"))
    ok(await server.device.hello(server.offers))


async def test_sockets_and_their_streams_are_limited_for_each_person(server):
    mine, theirs = await server.browser_of(server.owner), await server.browser_of(await server.person("other"))
    server.change_limits(sockets_each=1, socket_streams=1)
    async with socket(server, mine) as first, socket(server, theirs):
        with pytest.raises(InvalidStatus) as refused:
            await socket(server, mine)
        response = refused.value.response
        assert (response.status_code, response.headers["retry-after"]) == (429, "5")
        for _ in range(2):
            await subscribe(first, "conversation", ok(await mine.post("conversations"))["id"])
            last = await frame(first)
        assert last["error"]["code"] == "TOO_MANY_SUBSCRIPTIONS"


async def test_subscribing_again_during_a_read_costs_no_database_connection(server):
    browser, lost = await server.browser_of(server.owner), []
    conversation_id = ok(await browser.post("conversations"))["id"]
    event.listen(server.store.engine.sync_engine, "invalidate", lambda *_: lost.append(1))
    async with socket(server, browser) as tab:
        async with locked(server, "messages"):
            await subscribe(tab, "conversation", conversation_id)
            await eventually(lambda: server.sql(WAITING_FOR_A_LOCK), "the read to reach the lock")
            await subscribe(tab, "conversation", conversation_id)
            ok(await browser.get("devices"))
        await tab.send("nonsense")
        while (await frame(tab))["type"] != "refused":
            pass
        assert not lost


async def test_open_runs_and_scripts_are_limited_for_each_person_until_one_ends(server, witness):
    owner, other = server.owner, await server.person("other")
    server.change_limits(open_runs=1, open_jobs=1)
    first = await owner.start(server.device.id, witness.mark("a"))
    plan = ok(await owner.propose(server.device.id, witness.mark("b")))
    refused = await owner.confirm(plan)
    assert (refused.status_code, code_of(refused), refused.headers["retry-after"]) == (429, "TOO_MANY_OPEN_RUNS", "10")
    await other.start((await server.enrol(other, "theirs")).id, witness.mark("c"))
    ok(await owner.post(f"runs/{first}/cancel"))
    ok(await owner.confirm(plan))

    script = {"code": "return 1", "device_id": server.device.id}
    ok(await owner.post("scripts", json=script))
    assert code_of(await owner.post("scripts", json=script)) == "TOO_MANY_OPEN_JOBS"


async def test_the_reconciler_takes_people_in_turns(server, witness):
    other = await server.person("other")
    for text in "abc":
        await server.owner.start(server.device.id, witness.mark(text))
    await other.start((await server.enrol(other, "theirs")).id, witness.mark("d"))
    async with server.store.transaction() as tx:
        for person in (*[server.owner] * 5, other):
            await jobs.start(tx, "test", await tx.db.get_one(User, person.id), UUID(server.device.id), scene=None)
        assert [run.owner_id for run in backlog.in_turns(await backlog.to_wake(tx))][:2] == [server.owner.id, other.id]
        woken = [await tx.db.get_one(Job, job_id) for job_id in await backlog.job_wakes(tx, 2)]
    assert {job.owner_id for job in woken} == {server.owner.id, other.id}


async def test_clients_send_a_request_again_that_a_rate_refused(server, monkeypatch):
    verdicts = [TooManyRequests(limit=1, setting="requests_per_minute"), None] * 2
    monkeypatch.setattr(traffic, "_refusal", lambda *_: verdicts.pop(0))
    with Client(server.url, server.owner.token) as person:
        await asyncio.to_thread(person.new_conversation)
    async with contextlib.aclosing(DeviceClient(server.url, server.device.token)) as device:
        await device.announce_mcp_servers(DeviceMcpInput(servers={}))
    assert (verdicts, await server.count("conversations")) == ([], 1)
