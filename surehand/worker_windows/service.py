"""Put a device's worker together, run it, and take it apart in a safe order."""

import asyncio
from collections.abc import Awaitable
from contextlib import aclosing, closing
from urllib.parse import urlsplit

from structlog import get_logger

from surehand.contracts.addresses import is_loopback
from surehand.desktop.system import has_display
from surehand.settings.device import DeviceSettings, device_dir
from surehand.worker_windows.connection import Connection
from surehand.worker_windows.desk.grants import Household
from surehand.worker_windows.desk.keeper import Keeper
from surehand.worker_windows.desk.tending import Tending
from surehand.worker_windows.desk_link import DeskLink
from surehand.worker_windows.enrolment import Membership
from surehand.worker_windows.handlers import Handlers, installed_handlers
from surehand.worker_windows.journal import Journal
from surehand.worker_windows.mcp_link import McpLink
from surehand.worker_windows.only_one import only_worker
from surehand.worker_windows.outbox import Outbox
from surehand.worker_windows.session_watch import watch_sessions
from surehand.worker_windows.steps import StepRunner

log = get_logger()


async def serve(settings: DeviceSettings) -> None:
    membership = Membership.required()
    handlers = Handlers(installed_handlers(), settings)
    with only_worker(), closing(Journal(device_dir() / "journal.sqlite")) as journal:
        async with aclosing(membership.client()) as client:
            outbox = Outbox(client, journal, device_dir() / "outbox")
            keeper = Keeper(settings.screen, _household(membership, settings), outbox.record, has_display=has_display())
            steps = StepRunner(client, journal, handlers, outbox, keeper)
            steps.recover()
            tending = Tending(keeper, link := DeskLink())
            await tending.start()
            connection = Connection(client, handlers, steps, link, journal)
            log.info("device.started", device_id=str(membership.device_id), server=membership.url)
            # None of these ends unless it fails, and a worker without any one of them must not look alive.
            parts = (outbox.run(), connection.run(), tending.run(), steps.fail_when_stuck())
            tools = (watch_sessions(client, handlers), McpLink(client, handlers, settings).run())
            sending, *taking = map(asyncio.create_task, (*parts, *tools))
            try:
                await next(asyncio.as_completed([sending, *taking]))
            finally:
                for part in taking:
                    part.cancel()
                await _briefly(steps.aclose(), 3)
                await _briefly(tending.aclose(), 1)
                await _briefly(asyncio.gather(outbox.drain(), connection.say_goodbye()), 2)
                sending.cancel()
                await _briefly(handlers.aclose(), 4)


def _household(membership: Membership, settings: DeviceSettings) -> Household:
    started_by_up = membership.name == "local" and is_loopback(urlsplit(membership.url).hostname or "")
    return Household(
        membership.owner_id, membership.unattended, started_by_up and not has_display(), settings.unattended
    )


async def _briefly(work: Awaitable[object], seconds: float) -> None:
    try:
        await asyncio.wait_for(work, seconds)
    except Exception as error:
        log.warning("device.stopped_untidily", cause=type(error).__name__)
