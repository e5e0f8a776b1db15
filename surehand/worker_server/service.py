"""Run the three parts together, for as long as the process lives."""

import asyncio
from contextlib import suppress
from datetime import timedelta

from structlog import get_logger
from temporalio.client import Client
from temporalio.worker import UnsandboxedWorkflowRunner, Worker

from surehand.activities.server.jobs import JobActivities
from surehand.activities.server.runs import RunActivities
from surehand.activities.server.schedules import ScheduleActivities
from surehand.activities.server.steps import ServerSteps
from surehand.contracts.orchestration import SERVER_QUEUE
from surehand.monitoring import Monitor
from surehand.services import readiness
from surehand.services.notifications import ACCESS, WAKE, Notifications
from surehand.services.restoring import epochs
from surehand.services.store import Store
from surehand.services.tools.catalogue import following
from surehand.settings.descriptors import allow_many_connections
from surehand.settings.server import ServerSettings
from surehand.worker_server.gateway import serve_gateway
from surehand.worker_server.reconciler import Reconciler
from surehand.worker_server.temporal import connect
from surehand.worker_server.tracing import Traced
from surehand.worker_server.upkeep import keep_up
from surehand.workflows.fire_schedule import FireSchedule
from surehand.workflows.run_job import RunJob
from surehand.workflows.run_plan import RunPlan

log = get_logger()


async def serve(settings: ServerSettings) -> None:
    allow_many_connections()
    async with (
        Monitor.opened(settings.monitoring, "worker") as monitor,
        Store.opened(settings) as store,
        Notifications.listening(store, ACCESS, alone=WAKE) as notifications,
    ):
        # Before any step is dispatched or delivered.
        async with store.transaction() as tx:
            await epochs.start_if_copied(tx)
        client = await connect(settings.temporal)
        reconciler = Reconciler(store, client, notifications)
        try:
            async with (
                following(store, notifications),
                serve_gateway(store, notifications),
                asyncio.TaskGroup() as parts,
            ):
                parts.create_task(_run_worker(client, store, monitor))
                parts.create_task(reconciler.run())
                parts.create_task(keep_up(store))
                this = asyncio.current_task()
                monitor.started(store, lambda: this and this.cancelling(), temporal=client.service_client.check_health)
                log.info("server_worker.started", gateway_port=settings.gateway_port)
        finally:
            with suppress(Exception):
                async with asyncio.timeout(1), store.transaction() as tx:
                    await readiness.worker_is_up(tx, reconciler.id, False)


async def _run_worker(client: Client, store: Store, monitor: Monitor) -> None:
    worker = Worker(
        client,
        task_queue=SERVER_QUEUE,
        workflows=[RunPlan, RunJob, FireSchedule],
        activities=[
            RunActivities(store).advance_run,
            JobActivities(store).drive_job,
            ServerSteps(store).execute_step,
            ScheduleActivities(store).fire_schedule,
        ],
        interceptors=[Traced(monitor)] if monitor.traces else [],
        graceful_shutdown_timeout=timedelta(seconds=store.settings.stop_grace_s),
        # Most of them wait for a model.
        max_concurrent_activities=1000,
        max_heartbeat_throttle_interval=timedelta(seconds=2),
        # The sandbox imports the workflow anew for each run. The replay tests run it in the sandbox instead.
        workflow_runner=UnsandboxedWorkflowRunner(),
        # Runs workflows on the event loop. Choosing what to ask next costs less than the hop to a thread.
        debug_mode=True,
        # How long a run stalls when the worker that had it in memory dies.
        sticky_queue_schedule_to_start_timeout=timedelta(seconds=2),
    )
    await worker.run()
