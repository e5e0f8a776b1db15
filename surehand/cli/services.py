"""Running a long-lived part in this process."""

import asyncio
import gc
import os
import sys
from collections.abc import Coroutine

from structlog import get_logger

from surehand.contracts.errors import SurehandError
from surehand.embedded.signals import cancel_on_signals
from surehand.settings.logs import configure_logging

if sys.platform == "win32":
    from asyncio import new_event_loop as _new_loop
else:
    from uvloop import new_event_loop as _new_loop


def run_until_stopped(service: Coroutine[object, object, None], *, json_logs: bool = False) -> None:
    """A signal cancels the service, which then tidies up."""
    configure_logging(as_json=json_logs)
    # What was imported stays for good, so later collections need not walk it.
    gc.freeze()
    # Ended workflows are cycles, which only a full collection frees. By default one would come twice an hour.
    gc.set_threshold(20_000, 2, 2)
    loop = _new_loop()
    asyncio.set_event_loop(loop)
    serving = loop.create_task(service)
    cancel_on_signals(serving)
    failed = False
    try:
        loop.run_until_complete(serving)
    except asyncio.CancelledError:
        pass
    except Exception as error:
        from surehand.cli.terminal import explain

        failed = True
        if json_logs and isinstance(error, SurehandError):
            get_logger().error("service.failed", code=error.code, reason=str(error))
        elif not explain(error, as_json=False):
            get_logger().exception("service.crashed")
    sys.stderr.flush()
    # Temporal's open polls and a stuck desktop thread would each hold an orderly exit up for a minute or more.
    os._exit(failed)
