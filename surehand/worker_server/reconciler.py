"""Carries what was committed to Temporal, and ends what Temporal has dropped.

It is the only way that a workflow is started or signalled, so the path that recovers is the path that always runs.
Every job may be done twice, and by several replicas at once. Only one of them hears the wake-ups, so that a run is
seldom signalled twice, and the others' timers stand in for it.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from datetime import timedelta
from math import inf
from typing import Any, NamedTuple
from uuid import UUID, uuid4

from structlog import get_logger
from temporalio.client import Client, WorkflowExecutionStatus
from temporalio.common import SearchAttributeKey, SearchAttributePair, TypedSearchAttributes, WorkflowIDReusePolicy
from temporalio.exceptions import WorkflowAlreadyStartedError
from temporalio.service import RPCError, RPCStatusCode

from surehand.contracts.orchestration import (
    DEVICE_ATTRIBUTE,
    JOB_WORKFLOW,
    OWNER_ATTRIBUTE,
    RUN_WORKFLOW,
    SERVER_QUEUE,
    WAKE_SIGNAL,
    JobInput,
    RunInput,
    job_workflow_id,
    workflow_id,
)
from surehand.models import Job, Run
from surehand.services import readiness
from surehand.services.assistant import turns
from surehand.services.notifications import JOBS, WAKE, Notifications
from surehand.services.rounds import attempt
from surehand.services.runs import backlog
from surehand.services.store import Store
from surehand.worker_server.schedules import ScheduleKeeper

log = get_logger()

_RPC_TIMEOUT = timedelta(seconds=5)
_WAKE_AGAIN_S = 2
_LONGEST_PAUSE_S = 8
_WAKES_AT_ONCE = 20


class _Woken(NamedTuple):
    again_at: float
    pause_s: float


_NEVER = _Woken(-inf, 0)


class Reconciler:
    def __init__(self, store: Store, client: Client, notifications: Notifications) -> None:
        self.store = store
        self.client = client
        self.notifications = notifications
        self.id = uuid4()
        self._woken: dict[tuple[UUID, int], _Woken] = {}

    async def run(self) -> None:
        schedules = ScheduleKeeper(self.store, self.client)
        async with asyncio.TaskGroup() as jobs:
            jobs.create_task(self._repeat(self.wake_runs, _WAKE_AGAIN_S, WAKE))
            jobs.create_task(self._repeat(self.wake_jobs, _WAKE_AGAIN_S, JOBS))
            jobs.create_task(self._repeat(self.wake_overdue_jobs, 15))
            jobs.create_task(self._repeat(schedules.keep_schedules, 2))
            jobs.create_task(self._repeat(schedules.delete_stray_schedules, 600))
            jobs.create_task(self._repeat(self.announce_readiness, readiness.WORKER_BEAT_S))
            jobs.create_task(self._repeat(self.end_overdue_runs, 2))
            jobs.create_task(self._repeat(self.find_lost_workflows, 15))
            jobs.create_task(self._repeat(self.close_abandoned_replies, 10))

    async def _repeat(self, job: Callable[[], Awaitable[bool | None]], every_s: float, *sooner_on: str) -> None:
        """A job may say that there is more to do at once."""
        with self.notifications.watch(*sooner_on) as watch:
            while True:
                if not await _attempt(job.__name__, job()):
                    await watch.next(every_s)

    async def wake_runs(self) -> bool:
        async with self.store.transaction() as tx:
            runs = {(run.id, run.last_event): run for run in await backlog.to_wake(tx)}
        # A run stays in the backlog until its workflow has looked, which a second signal would not hasten.
        now = time.monotonic()
        self._woken = {key: woken for key, woken in self._woken.items() if key in runs}
        due = sorted((key for key in runs if self._woken.get(key, _NEVER).again_at <= now), key=self._pause_of)
        batch = backlog.in_turns([runs[key] for key in due])[:_WAKES_AT_ONCE]
        for key in ((run.id, run.last_event) for run in batch):
            # Less and less often, or a Temporal that is merely slow would be given more and more to do.
            pause_s = min(2 * self._pause_of(key) or _WAKE_AGAIN_S, _LONGEST_PAUSE_S)
            self._woken[key] = _Woken(now + pause_s, pause_s)
        await asyncio.gather(*(_attempt("wake_run", self._wake(run)) for run in batch))
        return len(self._woken) < len(runs)

    def _pause_of(self, key: tuple[UUID, int]) -> float:
        return self._woken.get(key, _NEVER).pause_s

    async def _wake(self, run: Run) -> None:
        try:
            if run.has_workflow:
                await self.client.get_workflow_handle(workflow_id(run.id)).signal(WAKE_SIGNAL, rpc_timeout=_RPC_TIMEOUT)
            else:
                await self._start_or_signal(run)
        except WorkflowAlreadyStartedError:
            # Temporal may also say this to the loser of two starts at once.
            await self._give_up_unless_running(run.id)
        except RPCError as error:
            if error.status is not RPCStatusCode.NOT_FOUND:
                raise
            await self._give_up_unless_running(run.id)

    async def _start_or_signal(self, run: Run) -> None:
        await self.client.start_workflow(
            RUN_WORKFLOW,
            RunInput(run_id=run.id),
            id=workflow_id(run.id),
            id_reuse_policy=WorkflowIDReusePolicy.REJECT_DUPLICATE,
            static_summary=f"Plan {run.plan_id} on device {run.device_id}",
            **_start_options(run),
        )

    async def wake_jobs(self) -> bool:
        async with self.store.transaction() as tx:
            if not (wakes := await backlog.job_wakes(tx, _WAKES_AT_ONCE)):
                return False
            jobs = await backlog.open_jobs(tx, wakes)
        unsent = {job.id for job in jobs}

        async def wake(job: Job) -> None:
            await self.client.start_workflow(
                JOB_WORKFLOW,
                JobInput(job_id=job.id),
                id=job_workflow_id(job.id),
                static_summary=f"{job.kind} on device {job.device_id}",
                **_start_options(job),
            )
            unsent.remove(job.id)

        await asyncio.gather(*(_attempt("wake_job", wake(job)) for job in jobs))
        async with self.store.transaction() as tx:
            await backlog.forget_wakes(tx, [each for job_id in wakes.keys() - unsent for each in wakes[job_id]])
        return len(wakes) == _WAKES_AT_ONCE and not unsent

    async def wake_overdue_jobs(self) -> None:
        async with self.store.transaction() as tx:
            await backlog.wake_overdue_jobs(tx)

    async def _give_up_unless_running(self, run_id: UUID) -> None:
        if await self._is_running(run_id):
            return
        async with self.store.transaction() as tx:
            await backlog.workflow_is_gone(tx, run_id)

    async def end_overdue_runs(self) -> None:
        """A workflow that is stuck or lost cannot keep a run open past its time."""
        async with self.store.transaction() as tx:
            overdue = await backlog.overdue(tx)
        for run_id in overdue:
            await _attempt("end_overdue_run", self._end_overdue(run_id))

    async def _end_overdue(self, run_id: UUID) -> None:
        async with self.store.transaction() as tx:
            await backlog.advance_without_workflow(tx, run_id)

    async def find_lost_workflows(self) -> None:
        async with self.store.transaction() as tx:
            open_runs = await backlog.with_workflows(tx)
        if not open_runs:
            return
        # One listing spares a call for each run. It lags, so what it leaves out is still asked about.
        running = f"WorkflowType = '{RUN_WORKFLOW}' AND ExecutionStatus = 'Running'"
        listed = {each.id async for each in self.client.list_workflows(running, rpc_timeout=_RPC_TIMEOUT)}
        for run_id in open_runs:
            if workflow_id(run_id) not in listed:
                await self._give_up_unless_running(run_id)

    async def _is_running(self, run_id: UUID) -> bool:
        try:
            described = await self.client.get_workflow_handle(workflow_id(run_id)).describe(rpc_timeout=_RPC_TIMEOUT)
        except RPCError as error:
            if error.status is not RPCStatusCode.NOT_FOUND:
                raise
            return False
        return described.status is WorkflowExecutionStatus.RUNNING

    async def announce_readiness(self) -> None:
        up = False
        try:
            up = await self.client.service_client.check_health(timeout=_RPC_TIMEOUT)
        finally:
            async with self.store.transaction() as tx:
                await readiness.worker_is_up(tx, self.id, up)

    async def close_abandoned_replies(self) -> None:
        await turns.close_abandoned(self.store)


def _start_options(work: Run | Job) -> dict[str, Any]:
    searchable = {DEVICE_ATTRIBUTE: work.device_id, OWNER_ATTRIBUTE: work.owner_id}
    pairs = [
        SearchAttributePair(SearchAttributeKey.for_keyword(name), str(value)) for name, value in searchable.items()
    ]
    return {
        "task_queue": SERVER_QUEUE,
        "start_signal": WAKE_SIGNAL,
        "search_attributes": TypedSearchAttributes(pairs),
        "rpc_timeout": _RPC_TIMEOUT,
    }


async def _attempt(job: str, work: Awaitable[bool | None]) -> bool | None:
    async def telling_of_temporal() -> bool | None:
        try:
            return await work
        except RPCError as error:
            log.warning("reconciler.temporal_failed", job=job, status=error.status.name, cause=error.message)
            return None

    return await attempt(job, telling_of_temporal())
