"""Lists and starts installed programs, through `shell`."""

import json
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

from surehand.contracts.errors.backend import LaunchFailed, ProgramsUnlisted
from surehand.desktop.backend import Program
from surehand.desktop.win32.start_menu import APPS_FOLDER, Entry, programs_of
from surehand.settings.home import without_own_settings

assert sys.platform == "win32"

_PATIENCE_S = 20


def installed() -> list[Program]:
    try:
        listed = _ask_shell("list", APPS_FOLDER)
    except (subprocess.SubprocessError, OSError) as error:
        raise ProgramsUnlisted() from error
    return programs_of([Entry(*entry) for entry in listed["shortcuts"]], [Entry(*entry) for entry in listed["apps"]])


def launch(program: Program) -> int | None:
    try:
        pid: int | None = _ask_shell("start", program.launcher)
    except subprocess.TimeoutExpired:
        # It waits on an administrator prompt or a slow disk, and may have started. Its window will tell.
        return None
    except (subprocess.SubprocessError, OSError) as error:
        raise LaunchFailed(name=program.name) from error
    return pid


def _ask_shell(*arguments: str) -> Any:
    # A started program could keep a pipe open for as long as it runs.
    with tempfile.TemporaryFile() as answer:
        run = partial(
            subprocess.run,
            [sys.executable, "-P", "-m", "surehand.desktop.win32.shell", *arguments],
            stdin=subprocess.DEVNULL,
            stdout=answer,
            stderr=subprocess.DEVNULL,
            cwd=Path.home(),
            env=without_own_settings(os.environ),
            timeout=_PATIENCE_S,
            check=True,
        )
        try:
            # Out of the worker's job, or the program would end when the worker does.
            run(creationflags=subprocess.CREATE_NO_WINDOW | subprocess.CREATE_BREAKAWAY_FROM_JOB)
        except PermissionError:
            # The job forbids leaving it.
            run(creationflags=subprocess.CREATE_NO_WINDOW)
        answer.seek(0)
        return json.loads(answer.readline())
