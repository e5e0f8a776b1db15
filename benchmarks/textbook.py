"""What one step costs, beside the textbook way to build it on Temporal.

The baseline is four ordinary activities that do nothing (check, check, act, record), on the development server as it
comes, which keeps its state in memory. Surehand has every check and record in place, and durable writes on.
"""

import asyncio
import subprocess
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from datetime import timedelta
from uuid import uuid4

from temporalio import activity, workflow
from temporalio.client import Client as TemporalClient
from temporalio.worker import UnsandboxedWorkflowRunner, Worker

from benchmarks.report import in_turns, side_by_side, times_faster
from benchmarks.rig import Rig
from surehand.client.user import Client
from surehand.contracts.plans import PlanDraft
from surehand.embedded.ports import free_port
from surehand.embedded.programs import TEMPORAL, fetch
from surehand.settings.server import ServerSettings, TemporalSettings
from surehand.worker_server.temporal import connect
from tests.support.witness import Witness

STEPS = 20
BASELINE = "the textbook baseline"


@activity.defn
async def nothing() -> None:
    pass


@workflow.defn
class Textbook:
    @workflow.run
    async def run(self, steps: int) -> None:
        for _ in range(4 * steps):
            await workflow.execute_activity(nothing, start_to_close_timeout=timedelta(seconds=30))


@asynccontextmanager
async def textbook() -> AsyncIterator[Callable[[int], Awaitable[float]]]:
    port = free_port()
    program = await fetch(TEMPORAL, ServerSettings().embedded) / "temporal"
    command = [str(program), "server", "start-dev", "--headless", f"--port={port}"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            client: TemporalClient = await connect(TemporalSettings(address=f"127.0.0.1:{port}"))
            runner = UnsandboxedWorkflowRunner()
            async with Worker(
                client, task_queue="q", workflows=[Textbook], activities=[nothing], workflow_runner=runner
            ):

                async def timed(steps: int) -> float:
                    started = time.perf_counter()
                    await client.execute_workflow(Textbook.run, steps, id=str(uuid4()), task_queue="q")
                    return time.perf_counter() - started

                yield timed
        finally:
            server.terminate()


def over_http(client: Client, witness: Witness, steps: int) -> float:
    before = len(witness.marks)
    plan = client.propose(PlanDraft(steps=[witness.mark("x")] * steps), client.devices()[0].id)
    started = time.perf_counter()
    *_, last = client.follow(client.confirm(plan))
    elapsed = time.perf_counter() - started
    assert (last.run.status, len(witness.marks)) == ("succeeded", before + steps)
    return elapsed


def one_step(rig: Rig):
    witness = Witness(rig.folder)

    def ours(steps):
        return lambda: over_http(rig.client, witness, steps) / steps

    ours(STEPS)()
    with asyncio.Runner() as loop:
        server = textbook()
        baseline = loop.run(server.__aenter__())
        try:
            loop.run(baseline(2))
            contestants = {"Surehand": ours(STEPS), BASELINE: lambda: loop.run(baseline(STEPS)) / STEPS}
            usual = in_turns(contestants, rig.rounds(3), warm_up=False)
        finally:
            loop.run(server.__aexit__(None, None, None))
    cases = {
        "1 step": in_turns({"Surehand": ours(1)}, rig.rounds(7), warm_up=False),
        f"{STEPS} steps": usual,
        "100 steps": in_turns({"Surehand": ours(100)}, rig.rounds(1), warm_up=False),
    }
    about = (
        "The time of each step. The baseline is four empty activities on Temporal's development server as it comes."
        " Surehand's step appends a line to a file, and is timed from the confirmation until a client has seen the end."
    )
    goal = times_faster("A step 10 times faster than the textbook Temporal baseline", 10, usual, "Surehand", BASELINE)
    return side_by_side("A step", about, cases, [goal])
