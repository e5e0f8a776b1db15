"""Lists, search and the server's own queries on a year's history, beside a near-empty database."""

import asyncio
import hashlib
import time
from contextlib import AsyncExitStack, suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from uuid import UUID

from benchmarks.database import own_postgres
from benchmarks.report import Goal, Section, Tries, ratio, require
from benchmarks.rig import Rig
from surehand.contracts.errors.vision import ImageNotFound
from surehand.contracts.retention import RetentionPeriods
from surehand.services.assistant.pictures import picture_of
from surehand.services.assistant.turns import close_abandoned
from surehand.services.audit import chain
from surehand.services.notices import outbox
from surehand.services.retention.pruning import prune
from surehand.services.runs import backlog
from tests.support.callers import ok
from tests.support.server import running_server

RUNS = {"near_empty": 400, "full": 25_000}
"""The small one is just enough to fill each page, so that both return the same number of rows."""
MOST_TIMES = 2


def made(kind: str, number: int) -> UUID:
    """An id of `history.sql`."""
    return UUID(hashlib.md5(f"{kind}{number}".encode()).hexdigest())


async def fill(server, runs: int) -> None:
    server.occasional = await server.person("occasional")
    await chain.catch_up(server.store)
    database = await server.store.connect(600)
    try:
        # Without triggers and foreign keys, which would take minutes.
        await database.execute("SET session_replication_role = replica; SET synchronous_commit = off")
        await database.execute(
            "CREATE TEMP TABLE cast_list AS SELECT $1::int AS runs, $2::uuid AS busy, $3::uuid AS occasional,"
            " (SELECT id FROM credentials WHERE user_id = $2) AS token",
            *(runs, server.owner.id, server.occasional.id),
        )
        await database.execute(Path(__file__).with_name("history.sql").read_text())
        await database.execute("VACUUM ANALYZE")
    finally:
        await database.close()
    require((await server.count("tasks"), await server.count("events")), (4 * runs, 40 * runs))


def requests(server):
    """Who asks, for what, and how many rows must come."""
    busy, occasional, now = server.owner, server.occasional, datetime.now(UTC)
    half_a_year, last_month = (f"{now - timedelta(days):%Y-%m-%dT%H:%M:%SZ}" for days in (182, 30))
    return {
        "My runs": (busy, "runs", 50),
        "My runs, half a year back": (busy, f"runs?before={half_a_year}", 50),
        "My runs, all of them old": (occasional, "runs", 50),
        "My runs that failed": (busy, "runs?status=failed", 50),
        "My runs with a common word": (busy, "runs?words=order", 50),
        "My runs with a word of long ago": (busy, "runs?words=refund", 50),
        "My runs with a word that none has": (busy, "runs?words=zebra", 0),
        "A run with its events": (busy, f"runs/{made('run', 20)}", 40),
        "Everyone's runs": (busy, "oversight/runs", 50),
        "Everyone's open runs": (busy, "oversight/runs?only_open=true", 5),
        "Everyone's runs on a device": (busy, f"oversight/runs?device_id={made('device', 4)}", 40),
        "Everyone's runs with a common word": (busy, "oversight/runs?words=click", 50),
        "Everyone's runs with a word of long ago": (busy, "oversight/runs?words=occasional", 50),
        "Everyone's runs with a word that none has": (busy, "oversight/runs?words=zebra", 0),
        "Unknown outcomes": (busy, "unknown-outcomes", 5),
        "Open approvals": (busy, "approvals", 5),
        "My decisions": (busy, "approvals?decided=true", 50),
        "Agents' waiting plans": (busy, "agent-plans", 0),
        "My devices": (busy, "devices", 4),
        "What my devices offer": (busy, "providers", 5),
        "Conversations": (busy, "conversations", 100),
        "Conversations with a common word": (busy, "conversations?search=order", 100),
        "Conversations with a word of long ago": (busy, "conversations?search=refund", 61),
        "Conversations with a word that none has": (busy, "conversations?search=zebra", 0),
        "A long conversation": (busy, f"conversations/{made('conversation', 0)}/messages", 100),
        "Background tasks": (busy, "background-tasks", 100),
        "Scripts": (busy, "scripts?limit=50", 50),
        "Model calls": (busy, "model-calls", 50),
        "Model calls of a conversation": (busy, f"model-calls?conversation={made('conversation', 2)}", 2),
        "My usage, 30 days": (busy, "model-usage", 2),
        "Everyone's usage, 30 days": (busy, "model-usage?everyone=true", 2),
        "Audit, newest": (busy, "audit", 100),
        "Audit, a rare action": (busy, "audit?action=user.disabled", 100),
        "Audit, a rare family": (busy, "audit?action=user", 100),
        "Audit, a person": (busy, f"audit?actor={occasional.id}", 100),
        "Audit, a person and an action": (busy, f"audit?actor={busy.id}&action=user.disabled", 100),
        "Audit, a run": (busy, f"audit?subject={made('run', 20)}", 12),
        "Audit, the last month": (busy, f"audit?since={last_month}", 100),
        "Audit, until half a year ago": (busy, f"audit?until={half_a_year}", 100),
    }


async def ask(person, path: str, rows: int) -> None:
    answer = ok(await person.get(path))
    if isinstance(answer, dict):
        answer = next(answer[key] for key in ("events", "messages", "entries", "series") if key in answer)
    require(len(answer), rows)


def work_of(server):
    async def in_transactions(*jobs):
        for job in jobs:
            async with server.store.transaction() as tx:
                await job(tx)

    async def find_picture():
        with suppress(ImageNotFound):
            await picture_of(server.store, server.owner.id, str(made("nothing", 0)))

    reconciling = (backlog.to_wake, backlog.overdue, backlog.with_workflows, backlog.wake_overdue_jobs)
    pruning = [partial(prune, kind=kind) for kind in RetentionPeriods.model_fields]
    return {
        **{name: partial(ask, *request) for name, request in requests(server).items()},
        "Server: a picture that is not there": find_picture,
        "Server: the reconciler's round": partial(in_transactions, *reconciling),
        "Server: abandoned turns": partial(close_abandoned, server.store),
        "Server: audit chain and notices": partial(in_transactions, chain.extend, outbox.address),
        "Server: retention": partial(in_transactions, *pruning),
    }


async def measure(rounds: int) -> dict[str, list[Tries]]:
    async with own_postgres() as postgres, AsyncExitStack() as servers:
        work = []
        for name, runs in RUNS.items():
            server = await servers.enter_async_context(running_server(await postgres.ensure_database(name)))
            await fill(server, runs)
            work.append(work_of(server))
        results = {name: [Tries() for _ in work] for name in work[0]}
        for name, pair in results.items():
            # PostgreSQL settles on a prepared statement's plan after five runs.
            for round_ in range(-6, rounds):
                for tries, jobs in zip(pair, work, strict=True):
                    if not tries.failures:
                        with tries.attempt(name):
                            began = time.perf_counter()
                            await jobs[name]()
                            tries.seconds += [time.perf_counter() - began] * (round_ >= 0)
        return results


def lists(rig: Rig) -> Section:
    results = asyncio.run(measure(rig.rounds(11)))
    times = {name: ratio(full, empty) for name, (empty, full) in results.items()}
    rows = [[name, *pair, f"{times[name]:.1f}" if times[name] else ""] for name, pair in results.items()]
    words = f"Lists and search with 1,000,000 events and 100,000 tasks within {MOST_TIMES} times a near-empty database"
    if failed := [name for name in times if not times[name]]:
        goal = Goal(words, f"Failed: {'; '.join(failed)}", None)
    else:
        worst, within = max(times, key=times.get), sum(each <= MOST_TIMES for each in times.values())
        measured = f"{within} of {len(times)} are; the worst is {times[worst]:.1f} times ({worst})"
        goal = Goal(words, measured, within == len(times))
    about = (
        "Through HTTP, but for the server's own queries. The full database has 25,000 runs, 100,000 tasks, 1,000,000"
        " events, 300,000 audit entries, 50,000 model calls and 1,000 devices; half of the work is the caller's. The"
        " near-empty one has 400 runs, so that both fill the same page."
    )
    return Section("Lists and search", about, ["Median ms", "Near-empty", "Full", "Times"], rows, [goal])
