"""One long-running child process."""

import asyncio
import contextlib
import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import psutil

from surehand.contracts.errors.embedded import ProgramUnusable, ServiceFailed, ServiceNotReady
from surehand.embedded import processes
from surehand.embedded.logs import Log
from surehand.embedded.system import child_options

READY_SECONDS = 120
_STOP_SECONDS = 10
# All that PostgreSQL and Temporal get of our environment, which may hold secrets and `PG*` or `TEMPORAL_*` settings.
_BASIC_VARIABLES = ("PATH", "SYSTEMROOT", "SYSTEMDRIVE", "COMSPEC", "TEMP", "TMP", "USERPROFILE", "APPDATA")


def basic_environment() -> dict[str, str]:
    return {name: os.environ[name] for name in _BASIC_VARIABLES if name in os.environ}


def surehand_with(python: Path) -> list[str]:
    # Either flag keeps the current folder off the import path. A bundle also ignores another Python's variables.
    return [str(python), "-I" if sys.flags.isolated else "-P", "-m", "surehand"]


class Service:
    stop_signal = signal.SIGTERM

    def __init__(
        self,
        name: str,
        logs: Path,
        command: Sequence[str | Path] = (),
        environment: Mapping[str, str] | None = None,
        *,
        folder: Path | None = None,
    ) -> None:
        self.name = name
        self.log = Log(logs / f"{name}.log")
        self.command = command
        self.folder = folder
        self.environment = basic_environment() if environment is None else environment
        self.process: psutil.Process | None = None
        self._popen: subprocess.Popen[bytes] | None = None

    @property
    def running(self) -> bool:
        if self._popen:
            self._popen.poll()
        return self.process is not None and processes.is_alive(self.process)

    async def start(self) -> None:
        self.process = psutil.Process(self._spawn(self.command, cwd=self.folder).pid)

    async def is_ready(self) -> bool:
        return self.running

    async def wait_ready(self) -> None:
        deadline = time.monotonic() + READY_SECONDS
        while not await self.is_ready():
            if not self.running:
                raise self.failure()
            if time.monotonic() > deadline:
                raise self.lateness()
            await asyncio.sleep(0.05)

    async def stop(self) -> None:
        """Ask the process to end, then kill whatever is left of it and of what it started."""
        if self.process is None:
            return
        family = processes.family(self.process)
        if self.running:
            with contextlib.suppress(psutil.Error, OSError):
                await self._ask_to_stop(self.process)
                await processes.wait_gone([self.process], _STOP_SECONDS)
        await processes.kill(family | processes.family(self.process))
        if self._popen:
            self._popen.poll()
        self.process = None

    def failure(self) -> ServiceFailed:
        return ServiceFailed(name=self.name, log=self.log.path, tail=self.log.tail())

    def lateness(self) -> ServiceNotReady:
        return ServiceNotReady(name=self.name, seconds=READY_SECONDS, log=self.log.path, tail=self.log.tail())

    async def _ask_to_stop(self, process: psutil.Process) -> None:
        if sys.platform == "win32":
            # Ctrl+Break reaches only a process on our own console, which one from an earlier `up` is not.
            process.send_signal(signal.CTRL_BREAK_EVENT if self._popen else signal.SIGTERM)
        else:
            process.send_signal(self.stop_signal)
            # A suspended process would not see the signal.
            process.resume()

    def _spawn(self, command: Sequence[str | Path], **options: Any) -> subprocess.Popen[bytes]:
        try:
            self._popen = subprocess.Popen(
                command,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                **child_options(self.stop_signal),
                **options,
            )
        except OSError as error:
            raise ProgramUnusable(program=command[0], cause=error.strerror) from None
        assert self._popen.stdout
        self.log.follow(self._popen.stdout)
        return self._popen

    async def _run(self, command: Sequence[str | Path], **options: Any) -> None:
        """Run a short command that belongs to this service."""
        helper = self._spawn(command, **options)
        self.process = psutil.Process(helper.pid)
        while helper.poll() is None:
            await asyncio.sleep(0.02)
        if helper.returncode:
            raise self.failure()
