"""Keeps the worker, or `up`, running in the background: with no window, and started again whenever it ends."""

import asyncio
import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from surehand.contracts.errors.embedded import DidNotStop, ProgramUnusable
from surehand.embedded.service import Service, surehand_with
from surehand.embedded.system import background_options, end_children_with_this_process
from surehand.settings.home import home, write_private

_LOOK_EVERY_S = 0.5
_LONGEST_PAUSE_S = 60
_STEADY_S = 60
_STOP_S = 60


class Kept:
    def __init__(self, name: str) -> None:
        self.name = name
        self.log = home() / "logs" / f"{name}.log"
        self._arguments = home() / "run" / f"{name}.keep.json"
        self._stop_request = self._arguments.with_suffix(".stop")
        self._lock = FileLock(self._arguments.with_suffix(".lock"))

    def define(self, arguments: Sequence[str]) -> None:
        write_private(self._arguments, json.dumps(list(arguments)))

    def command(self, python: Path) -> list[str]:
        return [*surehand_with(python), "keep", self.name, "--home", str(home())]

    def start(self, python: Path) -> None:
        nowhere = subprocess.DEVNULL
        command = [*self.command(python), "--attached"]
        subprocess.Popen(command, cwd=home(), stdin=nowhere, stdout=nowhere, stderr=nowhere, **background_options())

    @property
    def is_running(self) -> bool:
        with suppress(Timeout), self._lock.acquire(blocking=False):
            return False
        return True

    def stop(self) -> bool:
        """False if it was not running. It is asked through a file, since Windows has no signal for another console."""
        if not self.is_running:
            return False
        self._stop_request.touch()
        try:
            with self._lock.acquire(timeout=_STOP_S):
                return True
        except Timeout:
            raise DidNotStop(name=self.name, log=self.log) from None

    async def keep(self) -> None:
        with suppress(Timeout), self._lock.acquire(timeout=1):
            self._stop_request.unlink(missing_ok=True)
            end_children_with_this_process()
            command = [*surehand_with(Path(sys.executable)), *json.loads(self._arguments.read_bytes())]
            service = Service(self.name, self.log.parent, command, os.environ)
            restarting = asyncio.create_task(_restart_for_ever(service))
            try:
                while not (self._stop_request.exists() or restarting.done()):
                    await asyncio.sleep(_LOOK_EVERY_S)
            finally:
                restarting.cancel()
                await service.stop()


async def _restart_for_ever(service: Service) -> None:
    pause = _LOOK_EVERY_S
    while True:
        began = time.monotonic()
        # A virus scanner may hold the program for a moment.
        with suppress(ProgramUnusable):
            await service.start()
        while service.running:
            await asyncio.sleep(_LOOK_EVERY_S)
        await service.stop()
        pause = _LOOK_EVERY_S if time.monotonic() - began > _STEADY_S else min(2 * pause, _LONGEST_PAUSE_S)
        await asyncio.sleep(pause)
