"""PostgreSQL, Temporal, and replicas of the API and the server worker, each a child of this process."""

import asyncio
import os
import re
import secrets
import sys
from pathlib import Path

import psutil
from pydantic import SecretStr

from benchmarks.scale.balancer import Balancer
from surehand.embedded import processes
from surehand.embedded.ports import LOOPBACK, free_port, get_local, is_free
from surehand.embedded.postgres import Postgres
from surehand.embedded.service import READY_SECONDS, Service
from surehand.embedded.temporal import Temporal
from surehand.settings.home import without_own_settings
from surehand.settings.server import ServerSettings

_BENCHMARKS = Path(__file__).parents[1]


class Cluster:
    """With several replicas, callers go through a balancer. It stands where a proxy would have ended TLS."""

    def __init__(self, folder: Path, replicas: int) -> None:
        self._folder = folder
        self._logs = folder / "logs"
        self._ports: list[int] = []
        self.parts: dict[str, Service] = {}
        self._api_ports = [self._port() for _ in range(replicas)]
        self._gateway_ports = [self._port() for _ in range(replicas)]
        fronted = (self._api_ports, self._gateway_ports)
        self.balancers = [Balancer(self._port(), ports) for ports in fronted if replicas > 1]
        self.port, self.gateway_port = [each.port for each in self.balancers] or [ports[0] for ports in fronted]

    async def start(self) -> ServerSettings:
        embedded = ServerSettings().embedded
        temporal = await Temporal.install(self._folder / "temporal", self._logs, self._port(), self._port(), embedded)
        await self._start(temporal)
        postgres = await Postgres.install(self._folder / "postgres", self._logs, self._port(), embedded)
        await self._start(postgres)
        await postgres.wait_ready()
        database, url = await postgres.ensure_database("surehand"), f"https://{LOOPBACK}:{self.port}"
        shared = {
            "DATABASE_URL": database,
            "TEMPORAL__ADDRESS": temporal.address,
            "PUBLIC_URL": url,
            "SEALING_KEY": secrets.token_urlsafe(32),
            "STORAGE__URL": self._folder / "storage",
        }
        for number, (port, gateway_port) in enumerate(zip(self._api_ports, self._gateway_ports, strict=True), 1):
            for kind in ("api", "worker"):
                await self._serve(kind, f"{kind}-{number}", {**shared, "PORT": port, "GATEWAY_PORT": gateway_port})
        for balancer in self.balancers:
            await balancer.open()
        return ServerSettings(database_url=SecretStr(database), public_url=url)

    async def wait_ready(self) -> None:
        async with asyncio.timeout(2 * READY_SECONDS):
            while not await self._is_ready():
                for part in self.parts.values():
                    if not part.running:
                        raise part.failure()
                await asyncio.sleep(0.3)

    async def kill(self, name: str) -> None:
        """It stays dead."""
        if process := self.parts.pop(name).process:
            await processes.kill([process])

    async def stop(self) -> None:
        for balancer in self.balancers:
            balancer.close()
        # Only PostgreSQL leaves something behind when it is killed: its shared memory.
        for name, part in reversed(self.parts.items()):
            if name != "postgres" and part.process:
                await processes.kill([part.process])
            await part.stop()

    def processes(self) -> dict[str, psutil.Process]:
        return {name: part.process for name, part in self.parts.items() if part.process}

    def logged_errors(self) -> list[str]:
        lines = ((log, line) for log in self._logs.iterdir() for line in log.read_text(errors="replace").splitlines())
        return [f"{log.name}: {line}" for log, line in lines if re.match(r"\S+ \[(error|critical) *\]", line)]

    async def _is_ready(self) -> bool:
        for port in self._api_ports:
            if not ((health := await get_local(f"http://{LOOPBACK}:{port}/health")) and health.is_success):
                return False
        return not any(map(is_free, self._gateway_ports))

    async def _serve(self, kind: str, name: str, settings: dict[str, object]) -> None:
        environment = {
            **without_own_settings(os.environ),
            **{f"SUREHAND_{key}": str(value) for key, value in settings.items()},
            # A home of its own, so that they share nothing but what their settings name.
            "SUREHAND_HOME": str(self._folder / name),
            "PYTHONPATH": str(_BENCHMARKS / "faults" / "extension"),
        }
        await self._start(Service(name, self._logs, (sys.executable, "-m", "surehand", "serve", kind), environment))

    async def _start(self, part: Service) -> None:
        await part.start()
        self.parts[part.name] = part

    def _port(self) -> int:
        self._ports.append(free_port(taken=self._ports))
        return self._ports[-1]
