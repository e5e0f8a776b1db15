"""`surehand up`, from taking the home's lock to stopping the last child."""

import asyncio
import contextlib
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout
from pydantic import SecretStr

from surehand.contracts.base import Text
from surehand.contracts.errors.embedded import AlreadyUp, CannotListen, FolderUnusable, PortBusy
from surehand.embedded import environments
from surehand.embedded.ports import free_port, get_local, is_free, why_not_free
from surehand.embedded.postgres import Postgres
from surehand.embedded.record import record_file
from surehand.embedded.service import READY_SECONDS, Service, surehand_with
from surehand.embedded.signals import cancel_on_signals
from surehand.embedded.supervisor import Supervisor
from surehand.embedded.system import end_children_with_this_process
from surehand.embedded.telling import tell
from surehand.embedded.temporal import Temporal
from surehand.services.connecting import check_database
from surehand.settings.home import home
from surehand.settings.server import ServerSettings


class Welcome(NamedTuple):
    sign_in_link: str
    for_phones: Text | None


Prepare = Callable[[ServerSettings], Awaitable[Welcome]]
"""Sets the installation up for its owner once the database is there."""

_SUREHAND = surehand_with(Path(sys.executable))
_READY = Text(
    en="Surehand is ready. Ctrl+C stops it.\n  Sign in      {link}\n  Temporal UI  {ui}\n  Logs         {logs}",
    zh="Surehand 已就绪，按 Ctrl+C 停止。\n  登录         {link}\n  Temporal UI  {ui}\n  日志         {logs}",
)
_PATIENCE_SECONDS = 15
_STILL_WAITING = Text(
    en="Still waiting for the {name} process. Its log is {log}", zh="仍在等待 {name} 进程。其日志位于 {log}"
)
_STOPPING = Text(en="Stopping Surehand", zh="正在停止 Surehand")


async def run(settings: ServerSettings, prepare: Prepare, *, with_device: bool) -> None:
    """Run everything until a signal asks to stop. Raises if something cannot start or keeps dying."""
    with only_one(home()):
        end_children_with_this_process()
        supervisor = Supervisor(record_file(), home() / "logs")
        serving = asyncio.create_task(_serve(supervisor, settings, prepare, with_device))
        cancel_on_signals(serving)
        try:
            await serving
        except asyncio.CancelledError:
            tell(_STOPPING)
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None
        finally:
            await supervisor.stop()


async def _serve(supervisor: Supervisor, settings: ServerSettings, prepare: Prepare, with_device: bool) -> None:
    await supervisor.end_leftovers()
    ports = supervisor.record.ports = _choose_ports(settings, supervisor.record.ports)
    settings = settings.model_copy(update={"gateway_port": ports["gateway"]})
    logs = home() / "logs"
    async with asyncio.TaskGroup() as keepers:

        async def keep_running(service: Service) -> Service:
            await supervisor.start(service)
            keepers.create_task(supervisor.keep(service))
            return service

        temporal = None
        if not settings.temporal.address:
            temporal = await Temporal.install(
                home() / "temporal",
                logs,
                ports["temporal"],
                ports["temporal_ui"],
                settings.embedded,
                settings.temporal.namespace,
            )
            await keep_running(temporal)
            ours = settings.temporal.model_copy(update={"address": temporal.address, "ui_url": temporal.ui_url})
            settings = settings.model_copy(update={"temporal": ours})
        if settings.database_url:
            await check_database(settings.database_url.get_secret_value())
        else:
            postgres = await Postgres.install(home() / "postgres", logs, ports["postgres"], settings.embedded)
            await keep_running(postgres)
            await _wait(postgres, postgres.is_ready)
            url = await postgres.ensure_database("surehand")
            settings = settings.model_copy(update={"database_url": SecretStr(url)})

        environment = environments.for_server(settings)
        api = await keep_running(Service("api", logs, (*_SUREHAND, "serve", "api"), environment))
        worker = await keep_running(Service("worker", logs, (*_SUREHAND, "serve", "worker"), environment))
        async with _in_time(api):
            welcome = await prepare(settings)
        device = Service("device", logs, (*_SUREHAND, "worker", "run"), environments.for_device())
        if with_device:
            await keep_running(device)

        # In order of dependence, so that a stall is put down to the part that causes it.
        if temporal:
            await _wait(temporal, temporal.is_ready)
        await _wait(api, lambda: _is_healthy(settings, but_for={"server_worker", "local_device"}))
        await _wait(worker, lambda: _is_healthy(settings, but_for={"local_device"}))
        await _wait(device, lambda: _is_healthy(settings, but_for=set()))
        if welcome.for_phones:
            tell(welcome.for_phones, result=True)
        tell(_READY.fill(link=welcome.sign_in_link, ui=settings.temporal.ui_url or "-", logs=logs), result=True)


async def _is_healthy(settings: ServerSettings, but_for: set[str]) -> bool:
    answer = await get_local(f"{settings.local_url}/health")
    return answer is not None and answer.status_code in (200, 503) and but_for >= set(answer.json()["waiting_for"])


async def _wait(service: Service, is_ready: Callable[[], Awaitable[bool]]) -> None:
    async with _in_time(service):
        while not await is_ready():
            await asyncio.sleep(0.1)


@contextlib.asynccontextmanager
async def _in_time(awaited: Service) -> AsyncIterator[None]:
    waiting = _STILL_WAITING.fill(name=awaited.name, log=awaited.log.path)
    notice = asyncio.get_running_loop().call_later(_PATIENCE_SECONDS, tell, waiting)
    try:
        async with asyncio.timeout(READY_SECONDS):
            yield
    except TimeoutError:
        raise awaited.lateness() from None
    finally:
        notice.cancel()


@contextlib.contextmanager
def only_one(folder: Path) -> Iterator[None]:
    """The system frees this lock however its holder ends."""
    lock = FileLock(folder / "run" / "up.lock", blocking=False)
    try:
        for each in (folder, folder / "run"):
            each.mkdir(parents=True, exist_ok=True, mode=0o700)
        lock.acquire()
    except Timeout:
        raise AlreadyUp(home=folder) from None
    except OSError as error:
        raise FolderUnusable(folder=folder, cause=error.strerror, option="SUREHAND_HOME") from None
    try:
        yield
    finally:
        lock.release()


def _choose_ports(settings: ServerSettings, previous: dict[str, int]) -> dict[str, int]:
    if not is_free(settings.port):
        raise PortBusy(port=settings.port, option="--port")
    ports = {"api": settings.port}
    if settings.listen:
        host, ports["public"] = settings.listen_addresses[0]
        if cause := why_not_free(host, ports["public"]):
            raise CannotListen(host=host, port=ports["public"], cause=cause)
    # A reverse proxy has the gateway's port in its own settings.
    if "gateway_port" in settings.model_fields_set or settings.behind_proxy:
        if settings.gateway_port == settings.port or not is_free(settings.gateway_port):
            raise PortBusy(port=settings.gateway_port, option="SUREHAND_GATEWAY_PORT")
        ports["gateway"] = settings.gateway_port
    for name in ("gateway", "postgres", "temporal", "temporal_ui"):
        if name not in ports:
            ports[name] = free_port(previous.get(name), taken=ports.values())
    return ports
