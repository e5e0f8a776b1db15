"""Starting installed programs, and writing the clipboard."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import psutil

from surehand.capabilities.action_report import ActionReport, Evidence, conclude, interrupted, rehearsed
from surehand.capabilities.desktop_targets import WindowReport
from surehand.capabilities.desktop_windows import LaunchParams, WriteClipboardParams
from surehand.contracts.acting import Outcome, StepControl
from surehand.contracts.base import Text
from surehand.contracts.errors.desktop import AmbiguousProgram, ExpectationNeedsTarget, ProgramNotFound
from surehand.contracts.errors.steps import StepError
from surehand.desktop.backend import Program, Window
from surehand.desktop.danger import judge
from surehand.desktop.desk import Desk
from surehand.desktop.eyes.captures import whole_screen
from surehand.desktop.eyes.checking import Watch
from surehand.desktop.eyes.pictures import attach, attach_view
from surehand.desktop.eyes.scene import content_of
from surehand.desktop.eyes.settling import settle
from surehand.desktop.eyes.view import View
from surehand.desktop.eyes.waiting import Patience
from surehand.desktop.eyes.windows import is_in_title, is_whole_title, program_key, same_window
from surehand.desktop.eyes.wording import MOST_LISTED, quoted, similar
from surehand.desktop.hands.clearance import Intent, Leave, refuse_outright
from surehand.desktop.labels import near_misses, normalise

_LAUNCH = Text(en="Launch {name}", zh="启动 {name}")
_NO_WINDOW = Text(en="no window of the program appeared", zh="该程序的窗口没有出现")


def program_named(name: str, programs: Sequence[Program]) -> Program:
    wanted = normalise(program_key(name))
    matches = [program for program in programs if normalise(program.name) == wanted]
    matches = matches or [each for each in programs if wanted in map(normalise, map(program_key, each.aliases))]
    if len(matches) > 1:
        listed = ", ".join(quoted(each.name) for each in matches[:MOST_LISTED])
        raise AmbiguousProgram(name=quoted(name), candidates=listed)
    if not matches:
        known = (each for program in programs for each in (program.name, *program.aliases))
        raise ProgramNotFound(name=quoted(name), similar=similar(near_misses(name, known)))
    return matches[0]


def launch(desk: Desk, step: StepControl, params: LaunchParams) -> Outcome[WindowReport]:
    report, started = WindowReport(), False
    try:
        program = program_named(params.name, desk.backend.programs())
        if params.expect and params.expect.about_target:
            raise ExpectationNeedsTarget()
        refuse_outright(desk, Intent("launch", program=program))
        report = WindowReport(label=program.name)
        # Menus hold entries such as "Uninstall Ledger" and "Shut down".
        danger = judge(_LAUNCH.fill(name=quoted(program.name)), params, labels=[program.name])
        if params.dry_run:
            return rehearsed(report.model_copy(update={"would_ask": danger.reason if danger else None}))
        Leave(step).wait_for(danger)
        arrival = _Arrival(desk, step, program, params)
        attach(step, "before", whole_screen(desk).image)
        step.record_intent()
        pid, started = desk.backend.launch(program), True
        if not (view := arrival.wait(pid)):
            return conclude(report, Evidence(False, False, _NO_WINDOW), "skipped")
        evidence, view = arrival.evidence(view)
        attach_view(step, "after", view)
        return conclude(report.model_copy(update={"window": desk.names.name(view.window)}), evidence, "skipped")
    except StepError as error:
        raise error.with_output(error.output or (interrupted(report) if started else report)) from None


class _Arrival:
    """Waits for a program's new window. A program that runs only once brings its old window forward and leaves."""

    def __init__(self, desk: Desk, step: StepControl, program: Program, params: LaunchParams) -> None:
        self._desk, self._step, self._params = desk, step, params
        self._names = (program.name, *program.aliases)
        self._before, self._focused = desk.windows(), desk.backend.foreground()
        self._old = next((each for each in self._before if self._fits(each, set())), None)
        self._watch = Watch.from_now(desk, step, self._old, params.expect) if self._old and params.expect else None

    def wait(self, pid: int | None) -> View | None:
        desk, left_at = self._desk, 0.0
        patience = Patience(self._step, self._step.remaining())
        for _ in patience:
            pids = _running(pid)
            new = [each for each in desk.windows() if self._is_new(each) and self._fits(each, pids)]
            window = next(iter(sorted(new, key=lambda each: each.owner is not None)), None)
            if pids:
                left_at = patience.elapsed
            elif window is None and (front := desk.foreground()) and self._fits(front, pids):
                # One that was in front all along is the answer only once a new one has had time to come.
                waited = patience.elapsed - left_at >= desk.settings.react_s
                window = front if waited or not same_window(front, self._focused) else None
            # A window that goes again at once was a splash screen.
            if window and (view := settle(desk, self._step, window, quiet_s=0.25, most_s=2)):
                return view
        return None

    def evidence(self, view: View) -> tuple[Evidence, View]:
        """With the latest view."""
        window, expect = view.window, self._params.expect
        if expect is None:
            return Evidence(same_window(window, self._focused), True, _NO_WINDOW), view
        watch = self._watch if same_window(window, self._old) else None
        watch = watch or Watch(self._desk, self._step, window, expect)
        evidence = watch.evidence()
        if self._is_new(window):
            evidence = replace(evidence, held_before=False)
        return evidence, (watch.scene and watch.scene.view) or view

    def _is_new(self, window: Window) -> bool:
        return not any(same_window(window, old) for old in self._before)

    def _fits(self, window: Window, pids: set[int]) -> bool:
        title, names = self._params.title, self._names
        if window.popup or window.minimized or not (is_in_title(title, window.title) if title else window.title):
            return False
        by_process = window.pid in pids or program_key(window.process) in map(program_key, names)
        # A Store app is started by the system, under a file name that its menu entry does not give.
        return by_process or (not pids and any(is_whole_title(name, window.title) for name in (*names, title or "")))


def _running(pid: int | None) -> set[int]:
    with suppress(psutil.Error):
        if pid and (process := psutil.Process(pid)).status() != psutil.STATUS_ZOMBIE:
            return {pid, *(child.pid for child in process.children(recursive=True))}
    return set()


def write_clipboard(desk: Desk, step: StepControl, params: WriteClipboardParams) -> Outcome[ActionReport]:
    if params.dry_run:
        return rehearsed(ActionReport())
    step.clear()

    def holds() -> bool:
        return content_of(desk.backend.read_clipboard() or "") == content_of(params.text)

    held_before = holds()
    step.record_intent()
    try:
        desk.backend.write_clipboard(params.text)
        holds_after = holds()
    except StepError as error:
        raise error.with_output(interrupted(ActionReport())) from None
    seen = Text(en="the clipboard holds something else", zh="剪贴板中是其他内容")
    return conclude(ActionReport(), Evidence(held_before, holds_after, seen), "skipped")
