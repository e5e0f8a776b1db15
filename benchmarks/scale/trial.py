"""The phases: nobody, idle devices, idle consoles, load, a flood, and the death of one replica of each kind."""

import asyncio
import sys
import time
from collections import Counter
from collections.abc import Coroutine, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sqlmodel import select

from benchmarks.scale.cluster import Cluster
from benchmarks.scale.device import Device
from benchmarks.scale.flood import Flood
from benchmarks.scale.ledger import Ledger
from benchmarks.scale.line import Line
from benchmarks.scale.meter import Phase, Sample
from benchmarks.scale.people import CAPABILITY, Console, Person, make_people
from surehand.contracts.device_protocol import PROTOCOL, HelloInput
from surehand.models import Device as DeviceRow
from surehand.models import Run
from surehand.services.devices.presence import is_online
from surehand.services.store import Store

BYSTANDER = "another person's request"
REQUESTS = 300
_SAMPLE_EVERY_S = 10
_CONNECT_AT_ONCE = 50
_FINISH_WITHIN_S = 600


@dataclass(frozen=True)
class Options:
    devices: int = 1000
    busy: int = 100
    sockets: int = 500
    replicas: int = 1
    minutes: float = 20
    idle_s: float = 60
    flood_s: float = 60
    steps: int = 50
    step_ms: int = 600


@dataclass
class Outcome:
    ledger: Ledger = field(default_factory=Ledger)
    phases: dict[str, Phase] = field(default_factory=dict)
    flood: Counter[str] = field(default_factory=Counter)
    online: int = 0
    lost: list[str] = field(default_factory=list)

    @property
    def kept_its_promise(self) -> bool:
        return not (self.lost or self.ledger.ran_twice() or self.ledger.faults)


async def run(folder: Path, options: Options) -> Outcome:
    cluster = Cluster(folder, options.replicas)
    try:
        async with Store.opened(await cluster.start()) as store, asyncio.TaskGroup() as tasks:
            return await _Trial(cluster, store, tasks, options).run()
    finally:
        await cluster.stop()


class _Trial:
    def __init__(self, cluster: Cluster, store: Store, tasks: asyncio.TaskGroup, options: Options) -> None:
        self._cluster = cluster
        self._store = store
        self._group = tasks
        self._tasks: list[asyncio.Task[None]] = []
        self._options = options
        self._outcome = Outcome()
        self._ledger = self._outcome.ledger

    async def run(self) -> Outcome:
        options, cluster = self._options, self._cluster
        people = await make_people(self._store, options.sockets, options.devices)
        await cluster.wait_ready()
        await asyncio.sleep(options.idle_s / 10)
        await self._measure("nobody", options.idle_s / 3)
        await self._connect_devices(people)
        await self._measure("idle devices", options.idle_s)
        consoles = [Console(cluster.port, person, self._ledger) for person in people]
        await self._connect(consoles)
        await self._measure("idle consoles", options.idle_s)
        await self._measure("requests", self._list_devices(people[-1], REQUESTS, 0))

        enough = asyncio.Event()
        runners = [self._start(self._keep_busy(consoles[number], number, enough)) for number in range(options.busy)]
        self._start(self._list_devices(people[-1], sys.maxsize, 0.5))
        await self._until_steps(3 * options.busy)
        await self._measure("load", 60 * options.minutes)
        if options.flood_s:
            flooding = self._start((flood := Flood(cluster.port, people[-2], options.replicas)).run())
            await asyncio.wait_for(flood.refused.wait(), _FINISH_WITHIN_S)
            await self._measure("flood", options.flood_s)
            flooding.cancel()
            self._outcome.flood = flood.answers
        if options.replicas > 1:
            await self._kill_one_of_each()
        enough.set()
        await asyncio.wait(runners, timeout=_FINISH_WITHIN_S)
        await self._judge()
        for task in self._tasks:
            task.cancel()
        return self._outcome

    async def _connect_devices(self, people: list[Person]) -> None:
        offers = {each.id: each.version for each in self._store.catalogue.values()} | {CAPABILITY: 1}
        hello = HelloInput(protocol=PROTOCOL, platform="Benchmark", offers=offers, has_display=True, polling=True)
        ports = self._cluster.port, self._cluster.gateway_port
        secrets = [secret for person in people for secret in person.devices.values()]
        await self._connect([Device(*ports, secret, hello, self._ledger) for secret in secrets])

    async def _connect(self, clients: Sequence[Device | Console]) -> None:
        for first in range(0, len(clients), _CONNECT_AT_ONCE):
            for client in (some := clients[first : first + _CONNECT_AT_ONCE]):
                self._start(client.run())
            await asyncio.gather(*(client.connected.wait() for client in some))
        await asyncio.sleep(self._options.idle_s / 6)

    async def _keep_busy(self, console: Console, number: int, enough: asyncio.Event) -> None:
        await asyncio.sleep(number * 0.05)
        await console.keep_running(self._options.steps, self._options.step_ms, enough)

    async def _list_devices(self, person: Person, times: int, pause_s: float) -> None:
        line = Line(self._cluster.port, person.token)
        for _ in range(times):
            with self._ledger.timed(BYSTANDER):
                await line.insist("GET", "devices")
            await asyncio.sleep(pause_s)
        line.close()

    async def _kill_one_of_each(self) -> None:
        if any(len(balancer.served) < self._options.replicas for balancer in self._cluster.balancers):
            self._ledger.faults.append("a replica had no callers")
        await self._cluster.kill("api-1")
        await self._cluster.kill("worker-1")
        await self._measure("after the kill", self._until_steps(5 * self._options.busy))

    async def _until_steps(self, more: int) -> None:
        goal = self._ledger.steps + more
        async with asyncio.timeout(_FINISH_WITHIN_S):
            while self._ledger.steps < goal:
                await asyncio.sleep(0.1)

    async def _measure(self, name: str, lasting: float | Coroutine[None, None, None]) -> None:
        print(f"{time.strftime('%H:%M:%S')} {name}", file=sys.stderr)
        self._ledger.take_latencies()
        samples = [Sample.of(self._cluster.processes(), self._ledger.steps)]
        phase = self._start(asyncio.sleep(lasting) if isinstance(lasting, int | float) else lasting)
        while not phase.done():
            await asyncio.wait([phase], timeout=_SAMPLE_EVERY_S)
            samples.append(Sample.of(self._cluster.processes(), self._ledger.steps))
        self._outcome.phases[name] = Phase(samples, self._ledger.take_latencies())

    async def _judge(self) -> None:
        async with self._store.transaction() as tx:
            statuses = {str(run_id): status for run_id, status in await tx.db.exec(select(Run.id, Run.status))}
            polling = await tx.db.exec(select(DeviceRow).where(DeviceRow.polling))
            self._outcome.online = sum(is_online(tx, device) for device in polling)
        self._outcome.lost = self._ledger.lost(statuses)
        self._ledger.faults += self._cluster.logged_errors()

    def _start(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        self._tasks.append(self._group.create_task(work))
        return self._tasks[-1]
