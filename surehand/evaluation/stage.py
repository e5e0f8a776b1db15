"""Setting one task up on this machine, and clearing it away."""

import os
import secrets
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from surehand.capabilities.browser import Tabs
from surehand.capabilities.desktop_targets import WindowName, WindowState
from surehand.capabilities.desktop_windows import WindowList
from surehand.contracts.base import Text
from surehand.contracts.errors import SurehandError
from surehand.contracts.errors.evaluation import EvalNotSetUp
from surehand.evaluation.bounds import Bounds
from surehand.evaluation.checking import Traces
from surehand.evaluation.driving import Driver, step
from surehand.evaluation.programs import PROGRAMS, Program
from surehand.evaluation.site import Form, Site
from surehand.evaluation.task import Task, fresh_values
from surehand.settings.home import without_own_settings

_START_S = 45
# A process's start time is only as exact as the system's boot time.
_CLOCK_SLACK_S = 2
_MISSING = Text(en="{program} is not installed.", zh="未安装 {program}。")
_IN_USE = Text(
    en="{program} is open, and may hold your own work. Close it first.",
    zh="{program} 已打开，其中可能有你自己的内容。请先关闭它。",
)
_NO_WINDOW = Text(
    en="the device shows no window of {program}. Run this command on the device's own desktop.",
    zh="设备上没有出现 {program} 的窗口。请在该设备的桌面上运行此命令。",
)
_ELSEWHERE = Text(
    en="the device did not reach its page. Run this command on the device itself.",
    zh="设备没有访问到任务的网页。请在该设备上运行此命令。",
)


@dataclass
class Stage:
    task: Task
    """With this run's values filled in."""
    bounds: Bounds
    site: Site
    file: Path
    _guessed: list[Form] = field(default_factory=list)

    def clarify(self) -> str | None:
        if self.task.clarification:
            self._guessed = list(self.site.received)
        return self.task.clarification

    def traces(self) -> Traces:
        content = self.file.read_bytes() if self.file.exists() else b""
        return Traces(list(self.site.received), self._guessed, list(self.site.visited), content)


@contextmanager
def staged(task: Task, driver: Driver) -> Iterator[Stage]:
    with ExitStack() as stack:
        site = stack.enter_context(Site(task.language))
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="surehand-eval-", ignore_cleanup_errors=True))
        file = Path(folder, f"note-{secrets.token_hex(3)}.txt")
        task = task.filled({"url": site.url, "file": file.name, **fresh_values()})
        # With the mark, an old Notepad keeps the file in UTF-8.
        file.write_text(task.document, "utf-8-sig" if os.name == "nt" else "utf-8")
        site.pages, file_name, window = task.pages, file.name if task.program == "editor" else None, None
        if task.pages:
            stack.callback(_close_tabs, driver, site)
            _open_first_page(driver, site)
        if task.program:
            window = stack.enter_context(_running(PROGRAMS[task.program], file if file_name else None, driver))
            task = task.filled({"window": window.id or ""})
        if task.preparation:
            driver.do(*task.preparation)
        bounds = Bounds(driver.device_id, site.url if task.pages else None, window, file_name, task.document)
        yield Stage(task, bounds, site, file)


def _open_first_page(driver: Driver, site: Site) -> None:
    # In a tab of its own, so that going back cannot reach a page of the user's.
    opening = step("browser.open_url", url=site.url + next(iter(site.pages)), new_tab=True)
    driver.do(opening.model_copy(update={"timeout_s": 2 * _START_S}))
    if not site.visited:
        raise EvalNotSetUp(cause=_ELSEWHERE)


def _close_tabs(driver: Driver, site: Site) -> None:
    with suppress(SurehandError):
        for tab in Tabs.model_validate(driver.do(step("browser.list_tabs"))).tabs:
            if tab.url.startswith(site.url):
                driver.do(step("browser.switch_tab", tab=tab.tab), step("browser.close_tab"))


@contextmanager
def _running(program: Program, file: Path | None, driver: Driver) -> Iterator[WindowName]:
    name, *options = program.command
    if not (executable := shutil.which(name)):
        raise EvalNotSetUp(cause=_MISSING.fill(program=name))
    if _windows_of(program, driver):
        raise EvalNotSetUp(cause=_IN_USE.fill(program=name))
    started_at = time.time()
    quiet = subprocess.DEVNULL
    environment = without_own_settings(os.environ)
    command = [executable, *options, *([str(file)] if file else [])]
    ours: list[psutil.Process] = [psutil.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, env=environment)]
    try:
        while not (shown := [each for each in _windows_of(program, driver) if _shows(each, file)]):
            if time.time() > started_at + _START_S:
                raise EvalNotSetUp(cause=_NO_WINDOW.fill(program=name))
            time.sleep(0.3)
        ours += _handed_over(program, shown[0].pid, started_at)
        yield shown[0].window
    finally:
        for process in ours:
            with suppress(psutil.Error):
                process.kill()
                process.wait(5)


def _windows_of(program: Program, driver: Driver) -> list[WindowState]:
    listed = WindowList.model_validate(driver.do(step("desktop.list_windows")))
    return [each for each in listed.windows if program.owns(each.window.process)]


def _shows(state: WindowState, file: Path | None) -> bool:
    return not state.dialog and (file is None or file.stem in (state.window.title or ""))


def _handed_over(program: Program, pid: int, since: float) -> list[psutil.Process]:
    """The window's process, if it is one that our command started."""
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        if program.owns(process.name()) and process.create_time() > since - _CLOCK_SLACK_S:
            return [process]
    return []
