"""What desktop steps share for the life of a worker. It is made and used on the one desktop thread."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from surehand.capabilities.desktop_targets import WindowName
from surehand.contracts.acting import StepControl
from surehand.contracts.confines import Confines
from surehand.contracts.errors.backend import DISCONNECTED, DesktopUnavailable, UiaTimeout, UiaUnavailable
from surehand.contracts.errors.desktop import OwnWindowRefused, StaleWindow, WindowNotFound
from surehand.contracts.errors.steps import StepError
from surehand.desktop.backend import Backend, Element, Tree, Window
from surehand.desktop.eyes.concealing import Concealer
from surehand.desktop.eyes.exposure import Exposure
from surehand.desktop.eyes.settling import Unsettled, finish_settling
from surehand.desktop.eyes.snapshots import Snapshots
from surehand.desktop.eyes.view import View, take_view
from surehand.desktop.eyes.waiting import Patience
from surehand.desktop.eyes.windows import Names, same_window
from surehand.desktop.eyes.wording import titled
from surehand.desktop.geometry import Point, Rect
from surehand.desktop.own_windows import without_banner
from surehand.desktop.system import open_backend
from surehand.settings.device import DeviceSettings

if TYPE_CHECKING:
    from surehand.desktop.ocr import Reader

MOST_NODES = 3000
# A fade takes about 0.2 s, in which this many may have been clicked.
_FADING_BUTTONS = 4


class Desk:
    def __init__(self, settings: DeviceSettings) -> None:
        self.settings = settings.screen
        self._ocr_settings = settings.ocr
        self._programs = settings.programs
        self.concealer = Concealer(Confines(), self._programs)
        self.holds_secrets = False
        """The step types a secret, so it keeps no picture and quotes nothing that it reads back."""
        self.exposure = Exposure()
        self.names = Names()
        self.snapshots = Snapshots(self.settings.snapshot_s)
        self._last_view: View | None = None
        self.previous_view: View | None = None
        """The last view of the step before."""
        self.unsettled: Unsettled | None = None
        self.pressed: deque[tuple[Window, Rect]] = deque(maxlen=_FADING_BUTTONS)
        """The latest buttons that were clicked, each in its window as that was then."""
        self._trees: dict[int, Tree] = {}
        self._silent: set[int] = set()
        self._step: StepControl | None = None
        self._has_acted = False

    @cached_property
    def backend(self) -> Backend:
        return without_banner(open_backend())

    @cached_property
    def reader(self) -> "Reader":
        from surehand.desktop.ocr import Reader

        return Reader(self._ocr_settings)

    def begin(self, step: StepControl) -> None:
        """Start a step. Raises `DesktopUnavailable`."""
        self._step = step
        self.concealer = Concealer(step.confines, self._programs)
        self.holds_secrets = bool(step.confines.secrets)
        self._trees.clear()
        self._silent.clear()
        try:
            self.backend.check_ready()
        except DesktopUnavailable as error:
            if error.values["reason"] == DISCONNECTED:
                self.close()
            raise
        finish_settling(self, step)
        self.previous_view = self._last_view

    def let_go(self) -> None:
        """Release what an earlier step left down. That is input, so it comes after a step's intent."""
        if self._has_acted:
            self.backend.release_own()
        else:
            # A worker that was killed in mid-chord left its keys down.
            self.backend.release_all()
            self._has_acted = True

    def close(self) -> None:
        self._has_acted = False
        self._last_view = self.previous_view = self.unsettled = None
        if backend := self.__dict__.pop("backend", None):
            backend.close()

    @property
    def last_seen(self) -> Window | None:
        return self._last_view.window if self._last_view else None

    @property
    def answer_s(self) -> float:
        """How long an accessibility call may take."""
        return max(0.2, min(self.settings.react_s, self._step.remaining() if self._step else 0))

    def windows(self) -> Sequence[Window]:
        return self.concealer.all(self.backend.windows())

    def foreground(self) -> Window | None:
        return self.concealer.one(self.backend.foreground())

    def window_at(self, point: Point) -> Window | None:
        return self.concealer.one(self.backend.window_at(point))

    def resolve(self, name: WindowName, step: StepControl, seconds: float | None = None) -> Window:
        """The one window with this name, once it is open."""
        return self._resolve(name, step, seconds)[0]

    def first_look(self, name: WindowName, step: StepControl) -> View:
        return self.look(*self._resolve(name, step, None))

    def _resolve(self, name: WindowName, step: StepControl, seconds: float | None) -> tuple[Window, Sequence[Window]]:
        for _ in Patience(step, self.settings.find_s if seconds is None else seconds):
            every = self.backend.windows()
            windows = self.concealer.all(every)
            if not self.names.matching(name, windows) and (concealed := self.names.matching(name, every)):
                raise self._refusal(concealed[0])
            try:
                return self.names.resolve(name, windows), windows
            except WindowNotFound as error:
                missing = error
        raise missing

    def _refusal(self, concealed: Window) -> StepError:
        # A dialog of the console is concealed only by its owner.
        return self.concealer.refusal(concealed) or OwnWindowRefused()

    def current(self, window: Window) -> Window | None:
        """The window as it is now, unless it has closed. One that is only hidden or cloaked counts as minimized."""
        now = self.backend.window(window.handle)
        if same_window(now, window):
            return now
        owner = self.backend.window(window.owner) if window.owner else None
        # Toolkits close a dialog by hiding it, to use it again.
        dismissed = owner is not None and not owner.minimized
        return replace(window, minimized=True) if not dismissed and self.backend.exists(window) else None

    def hidden(self, name: WindowName) -> Window | None:
        """A window that an earlier step named, and that is no longer shown but has not closed."""
        for window in reversed(self.names.given.values()):
            if self.names.matching(name, self.concealer.all([window])) and self.current(window):
                return window
        return None

    def glance(self, window: Window, windows: Sequence[Window] | None = None) -> View | None:
        """A fresh view, or None if the window is gone or has come to be concealed."""
        windows = windows or self.windows()
        now = next((each for each in windows if same_window(each, window)), None)
        if now is None or now.concealed:
            return None
        view = take_view(self, now, windows)
        last = self._last_view
        if last and view.looks_like(last):
            view.still_since, view.calm_since, view.surfaces = last.still_since, last.calm_since, last.surfaces
        elif last and self.pressed and view.looks_like(last, self.pressed):
            view.calm_since = last.calm_since
        self._last_view = view
        return view

    def look(self, window: Window, windows: Sequence[Window] | None = None) -> View:
        if view := self.glance(window, windows):
            return view
        now = self.current(window)
        raise (now and self.concealer.refusal(now)) or StaleWindow(name=titled(window))

    def tree(self, window: Window) -> Tree | None:
        """None if the window exposes no controls, or has already let one call of this step time out."""
        if window.handle in self._silent:
            return None
        try:
            tree = self.backend.accessibility.tree(window, most_nodes=MOST_NODES, timeout=self.answer_s)
        except UiaTimeout:
            self._silent.add(window.handle)
            if self._step:
                self._step.note(f"{titled(window)} did not answer accessibility calls; going by its pixels")
            return None
        except UiaUnavailable:
            return None
        self._trees[window.handle] = tree
        return tree

    def reread(self, element: Element, tree: Tree, window: Window) -> Element | None:
        """An element of `tree` as it is now. A later walk voids its ref, and then it is known by its place."""
        latest = self._trees.get(window.handle, tree)
        if latest is not tree:
            was = next(each for each in tree.elements if each.ref == element.ref)
            peers = [each for each in latest.elements if each.role == was.role]
            twins = [each for each in peers if each.box == was.box and each.name == was.name]
            twins = twins or [each for each in peers if was.box and each.box == was.box]
            twins = twins or [each for each in peers if (each.name, each.labelled_by) == (was.name, was.labelled_by)]
            if len(twins) != 1:
                return None
            element = twins[0]
        return self.backend.accessibility.read(element.ref, timeout=self.answer_s)
