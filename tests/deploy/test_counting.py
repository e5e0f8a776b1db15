import asyncio
import contextlib

import pytest

from surehand.api.measuring import Measured
from surehand.monitoring import Monitor
from surehand.monitoring.metrics import Metrics
from surehand.services import telemetry
from surehand.services.audit import chain
from tests.deploy.processes import samples
from tests.support.model_server import ModelServer, stream
from tests.support.models import call, use_model


@pytest.fixture
def scrape(server):
    metrics = Metrics("api")

    async def scraped():
        return samples((await metrics.render(server.store, ready=True)).decode())

    with telemetry.listening(metrics.hear):
        yield scraped


async def test_only_what_is_committed_is_heard(server):
    heard = []
    with telemetry.listening(heard.extend):
        with contextlib.suppress(KeyError):
            async with server.store.transaction() as tx:
                async with tx.db.begin_nested():
                    telemetry.note(tx, "rolled back with the whole")
                raise KeyError
        async with server.store.transaction() as tx:
            await tx.share_authority()
            telemetry.note(tx, "kept")
            with contextlib.suppress(KeyError):
                async with tx.db.begin_nested():
                    telemetry.note(tx, "rolled back to a savepoint")
                    raise KeyError
    assert heard == ["kept"]


async def test_what_waits_is_measured(server, scrape, witness):
    await server.step(await server.owner.start(server.device.id, witness.mark("a")), state="failed", effect="none")
    lost = await server.owner.start(server.device.id, witness.mark("b"))
    await server.step(lost, state="unknown_outcome", effect="unknown")
    server.change_settings(approval_from=type(server.settings.approval_from).LOW)
    await server.advance(await server.owner.start(server.device.id, witness.mark("c")))
    await server.owner.start(server.device.id, witness.mark("d"))
    await server.sql("UPDATE devices SET polling = false WHERE id = :id", id=(await server.enrol(server.owner, "x")).id)
    await server.tamper("UPDATE events SET at = at - interval '1 hour'")

    seen = await scrape()

    assert [seen[f"surehand_steps_total{{{each}}}"] for each in ("failed", "unknown_outcome", "succeeded")] == [1, 1, 0]
    assert (seen["surehand_unknown_outcomes"], seen["surehand_approvals_waiting"]) == (1, 1)
    assert (seen["surehand_devices{online}"], seen["surehand_devices{offline}"]) == (1, 1)
    assert (seen["surehand_runs_open"], seen["surehand_can_run"]) == (2, 0)
    assert seen["surehand_reconciler_lag_seconds"] >= 3600 and seen["surehand_audit_backlog"] > 0
    await server.drain(chain.extend)
    assert (await scrape())["surehand_audit_backlog"] == 0


async def test_tokens_are_counted(server, scrape):
    with ModelServer() as model:
        await use_model(server, model, server.owner)
        model.script(stream("Hello.", usage=(40, 20)))
        await call(server, server.owner)
    seen = await scrape()
    assert [seen[f"surehand_model_tokens_total{{{kind},main}}"] for kind in ("input", "output")] == [40, 20]
    assert seen["surehand_model_calls_total{succeeded}"] == 1


async def test_readiness_names_what_is_missing(server):
    async def away():
        raise ConnectionError

    monitor, stopping = Monitor(), asyncio.Event()
    assert await monitor.waiting_for() == ["start"]
    monitor.started(server.store, stopping.is_set, temporal=away)
    assert await monitor.waiting_for() == ["temporal"]
    stopping.set()
    assert await monitor.waiting_for() == ["stop"]


async def test_an_upload_that_is_broken_off_is_not_counted_as_a_server_error(server):
    async def leave():
        return {"type": "http.disconnect"}

    monitor = Monitor()
    monitor.metrics = Metrics("api")
    headers = [(b"authorization", f"Bearer {server.owner.token}".encode()), (b"content-length", b"9")]
    request = {"type": "http", "method": "PUT", "path": "/api/v1/workspace/files/a", "query_string": b""}
    await Measured(server.app, monitor)(request | {"headers": headers, "client": None}, leave, None)
    seen = samples((await monitor.metrics.render(None, ready=True)).decode())
    assert [name for name in seen if "requests_total" in name] == [
        "surehand_http_requests_total{upload_workspace_file,499}"
    ]
