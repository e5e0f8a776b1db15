"""Staying connected: say hello to the API, and poll the gateway that it names, for ever."""

import asyncio
import platform
import random
from contextlib import suppress
from datetime import timedelta
from urllib.parse import urlsplit

from structlog import get_logger
from temporalio.client import Client, TLSConfig
from temporalio.contrib.pydantic import pydantic_data_converter
from temporalio.runtime import LoggingConfig, Runtime, TelemetryConfig, TelemetryFilter
from temporalio.service import KeepAliveConfig
from temporalio.worker import PollerBehaviorSimpleMaximum, Worker

from surehand.activities.device.execute import HEARTBEAT_EVERY_S, DeviceActivities
from surehand.client.member import MemberClient
from surehand.client.transport import InsecureAddress, may_pass
from surehand.contracts.addresses import is_loopback
from surehand.contracts.device_protocol import HELLO_EVERY_S, PROTOCOL, HelloInput, Welcome
from surehand.contracts.errors import Failure, SurehandError
from surehand.contracts.errors.devices import GatewayNotReached
from surehand.contracts.joining import PING_EVERY_MS, PING_TIMEOUT_MS
from surehand.contracts.restoring import MOST_ACTS, ActsInput
from surehand.desktop.system import has_display
from surehand.worker_windows.desk_link import DeskLink
from surehand.worker_windows.handlers import Handlers
from surehand.worker_windows.journal import Journal
from surehand.worker_windows.link import Link
from surehand.worker_windows.steps import StepRunner

log = get_logger()

_FIRST_RETRY_S = 0.1
_LONGEST_RETRY_S = 15


class Connection:
    def __init__(
        self, client: MemberClient, handlers: Handlers, steps: StepRunner, desk: DeskLink, journal: Journal
    ) -> None:
        self._journal = journal
        self._is_compared = False
        self._desk = desk
        self._client = client
        self._told: tuple[bool, Failure | None] | None = None
        self._handlers = handlers
        self._activities = DeviceActivities(steps.take)
        self._retry_s = _FIRST_RETRY_S
        self._own_sites: set[str] = set()
        self._stopping: set[asyncio.Task[None]] = set()
        quiet = LoggingConfig(filter=TelemetryFilter(core_level="ERROR", other_level="ERROR"))
        self._runtime = Runtime(telemetry=TelemetryConfig(logging=quiet), worker_heartbeat_interval=None)

    async def run(self) -> None:
        self._tell(connected=False)
        while True:
            try:
                await self._poll(await self._hello(polling=False))
            except SurehandError as error:
                self._tell(connected=False, trouble=error.failure())
            except Exception as error:
                lost = GatewayNotReached(url=self._client.url, cause=type(error).__name__)
                self._tell(connected=False, trouble=lost.failure())
            await asyncio.sleep(self._retry_s * random.uniform(0.5, 1))
            self._retry_s = min(_LONGEST_RETRY_S, self._retry_s * 1.2)

    async def say_goodbye(self) -> None:
        with suppress(SurehandError):
            await self._hello(polling=False)

    def _tell(self, *, connected: bool, trouble: Failure | None = None) -> None:
        if (connected, trouble) == self._told:
            return
        self._told = connected, trouble
        Link.note(connected=connected, trouble=trouble)
        if trouble:
            log.warning("device.not_connected", code=trouble.code, reason=trouble.message.en)
        if connected or trouble:
            self._desk.tell_connection(trouble.message.en if trouble else None)

    def _gateway(self, welcome: Welcome) -> tuple[str, TLSConfig | bool]:
        """Over TLS, the gateway shares the API's address. So no answer can send the credential elsewhere."""
        url, trust = urlsplit(self._client.url), self._client.trust
        if url.scheme != "https":
            if not is_loopback(welcome.gateway.rpartition(":")[0]):
                raise InsecureAddress(url=welcome.gateway)
            return welcome.gateway, False
        tls = TLSConfig(server_root_ca_cert=trust.authority.encode(), domain=trust.server_name) if trust else True
        return url.netloc if url.port else f"{url.netloc}:443", tls

    def _has_moved(self, before: Welcome, now: Welcome) -> bool:
        """Replicas may name loopback ports of their own, which is no reason to go offline and connect again."""
        return (self._gateway(now), now.namespace, now.queue) != (self._gateway(before), before.namespace, before.queue)

    async def _hello(self, *, polling: bool) -> Welcome:
        hello = HelloInput(
            protocol=PROTOCOL,
            platform=platform.system(),
            offers=self._handlers.offers,
            has_display=has_display(),
            desk=self._desk.state_to_send(),
            polling=polling,
        )
        was_compared, self._is_compared = self._is_compared and polling, False
        welcome = await self._client.hello(hello)
        if not self._own_sites.issuperset(sites := [*welcome.own_sites, self._client.url]):
            self._own_sites.update(sites)
            self._handlers.keep_away_from(sorted(self._own_sites))
        if not was_compared:
            await self._compare_journal()
        self._is_compared = True
        return welcome

    async def _compare_journal(self) -> None:
        """A server that was away may be back with an older database."""
        if (await self._client.compare_acts(ActsInput(acts=self._journal.acts(1), whole=False))).wants_whole:
            await self._client.compare_acts(ActsInput(acts=self._journal.acts(MOST_ACTS), whole=True))

    async def _poll(self, welcome: Welcome) -> None:
        """Returns when the gateway has moved, and raises when the server refuses this device."""
        address, tls = self._gateway(welcome)
        temporal = await Client.connect(
            address,
            namespace=welcome.namespace,
            api_key=self._client.credential,
            tls=tls,
            keep_alive_config=KeepAliveConfig(interval_millis=PING_EVERY_MS, timeout_millis=PING_TIMEOUT_MS),
            data_converter=pydantic_data_converter,
            runtime=self._runtime,
        )
        worker = Worker(
            temporal,
            task_queue=welcome.queue,
            activities=[self._activities.execute_step],
            max_concurrent_activities=4,
            activity_task_poller_behavior=PollerBehaviorSimpleMaximum(2),
            max_heartbeat_throttle_interval=timedelta(seconds=HEARTBEAT_EVERY_S),
        )
        polling = asyncio.create_task(worker.run())
        try:
            log.info("device.connected", queue=welcome.queue)
            self._retry_s = _FIRST_RETRY_S
            while not polling.done():
                pause = HELLO_EVERY_S
                try:
                    if self._has_moved(welcome, await self._hello(polling=True)):
                        return
                    # It changes when another process has rotated it.
                    temporal.api_key = self._client.credential
                    self._tell(connected=True)
                except SurehandError as error:
                    if not may_pass(error):
                        raise
                    self._tell(connected=False, trouble=error.failure())
                    pause = 1
                changed = asyncio.create_task(self._desk.changed())
                try:
                    await asyncio.wait([polling, changed], timeout=pause, return_when=asyncio.FIRST_COMPLETED)
                finally:
                    changed.cancel()
            polling.result()
        finally:
            # Not awaited: with the gateway gone, a worker can take a minute to wind down.
            polling.cancel()
            self._stopping.add(polling)
            polling.add_done_callback(self._stopping.discard)
