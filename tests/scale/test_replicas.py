"""Two of each. The last test has real processes, and kills one of each kind under load."""

import asyncio
import contextlib
from uuid import uuid4

from benchmarks.scale import trial
from benchmarks.scale.ledger import Ledger
from benchmarks.scale.summary import summarise
from surehand.api.dependencies import cookie_name
from surehand.services import readiness
from surehand.services.notifications import WAKE, Notifications
from surehand.settings.server import ServerSettings
from tests.api.test_console_socket import events_until, frame, socket, subscribe
from tests.support.callers import Machine, eventually, ok
from tests.support.server import running_server


async def test_a_step_can_cross_two_apis_and_gets_one_permit(server, migrated_database_url, witness):
    async with running_server(migrated_database_url) as second:
        there = second.closing(Machine(second.url, server.device.token))
        ok(await there.hello(server.offers))
        run_id = await server.owner.start(server.device.id, witness.mark("a"))
        async with socket(server, await server.browser_of(server.owner)) as tab:
            await subscribe(tab, "run", run_id)
            await frame(tab)
            decisions = await asyncio.gather(server.advance(run_id), second.advance(run_id))
            (task_id,) = {decision.task_id for decision in decisions}
            claims = {uuid4(): device for device in (server.device, there) * 3}
            answers = await asyncio.gather(*(device.permit(task_id, nonce) for nonce, device in claims.items()))
            (nonce,) = [nonce for nonce, answer in zip(claims, answers, strict=True) if answer.is_success]
            ok(await there.report(task_id, nonce))
            ok(await server.device.report(task_id, nonce))
            kinds = [kind for _, kind in await events_until(tab, "run.succeeded")]
    assert (kinds.count("task.running"), kinds.count("task.succeeded")) == (1, 1)


async def test_a_server_worker_that_stops_does_not_speak_for_the_other(server):
    async def ready_after(worker_id, up):
        async with server.store.transaction() as tx:
            await readiness.worker_is_up(tx, worker_id, up)
        return (await server.owner.get(f"{server.url}/health")).is_success

    first, second = uuid4(), uuid4()
    beats = ((first, True), (second, True), (second, True), (second, False), (first, False))
    assert [await ready_after(*beat) for beat in beats] == [True, True, True, True, False]


async def test_one_replica_hears_wake_ups_and_the_other_takes_over(server):
    async with contextlib.AsyncExitStack() as first:
        with (await first.enter_async_context(Notifications.listening(server.store, alone=WAKE))).watch(WAKE) as leader:
            await eventually(lambda: last_said(server, f'LISTEN "{WAKE}"'), "the first to listen")
            async with Notifications.listening(server.store, alone=WAKE) as second:
                await eventually(lambda: last_said(server, "SELECT pg_try_advisory_lock"), "the second to ask")
                leader.clear()
                with second.watch(WAKE) as standby:
                    async with server.store.transaction() as tx:
                        await tx.notify(WAKE)
                    assert (await leader.next(60), standby.is_set()) == (True, False)
                    await first.aclose()
                    assert await standby.next(60)


def last_said(server, words):
    said = f"datname = current_database() AND state = 'idle' AND query LIKE '{words}%'"
    return server.sql(f"SELECT 1 FROM pg_stat_activity WHERE {said}")


def test_replicas_on_ports_of_their_own_read_the_same_cookie():
    names = {cookie_name(ServerSettings(port=port, public_url="https://surehand.test")) for port in (8765, 8775)}
    assert names == {"surehand_443"}


def test_the_ledger_notices_a_step_that_ran_twice_and_runs_that_were_lost():
    ledger = Ledger(confirmed={"whole": ["a"], "skipped": ["b", "c"], "open": ["d"], "gone": []})
    ledger.acted.update("aabd")
    lost = ledger.lost({"whole": "succeeded", "skipped": "succeeded", "open": "running"})
    assert (ledger.ran_twice(), lost) == (["a"], ["skipped (succeeded)", "open (running)", "gone (None)"])


async def test_nothing_runs_twice_or_is_lost_through_a_flood_and_the_death_of_one_replica_of_each(tmp_path):
    options = trial.Options(
        devices=30, busy=10, sockets=14, replicas=2, minutes=0.05, idle_s=1, flood_s=3, steps=5, step_ms=100
    )
    outcome = await trial.run(tmp_path, options)
    assert outcome.kept_its_promise, summarise(options, outcome)
    assert outcome.phases["after the kill"].steps_per_s > 0
    assert outcome.online == options.devices
