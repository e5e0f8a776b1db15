"""The course of every action: prepare, clear, check again, send, then see what came of it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from surehand.capabilities.action_report import Delivery, Evidence, conclude, interrupted, rehearsed
from surehand.capabilities.declaration import Cautious
from surehand.capabilities.desktop_targets import Spot, WindowExpectation, WindowReport
from surehand.capabilities.targets import Target
from surehand.contracts.acting import Danger, Outcome, StepControl
from surehand.contracts.base import Text
from surehand.contracts.errors.backend import DesktopUnavailable
from surehand.contracts.errors.desktop import ExpectationNeedsTarget, FocusLeakPrevented, FocusLost, StaleWindow
from surehand.contracts.errors.finding import TargetNotReady
from surehand.contracts.errors.steps import StepError, StepStopped
from surehand.desktop.backend import Window
from surehand.desktop.desk import Desk
from surehand.desktop.eyes.checking import Watch
from surehand.desktop.eyes.describing import describe
from surehand.desktop.eyes.finding import Hit, Purpose
from surehand.desktop.eyes.locating import locate
from surehand.desktop.eyes.pictures import attach_view
from surehand.desktop.eyes.scene import Scene
from surehand.desktop.eyes.settling import settle_after_input, settle_after_text
from surehand.desktop.eyes.view import View
from surehand.desktop.eyes.waiting import Patience
from surehand.desktop.eyes.windows import dialogs_of, family_of, is_in_title, same_window, top_owner
from surehand.desktop.eyes.wording import titled
from surehand.desktop.geometry import Rect
from surehand.desktop.hands.clearance import Intent, Leave, refuse_outright
from surehand.desktop.hands.focus import bring_forward, is_in_front
from surehand.desktop.hands.hazards import danger_of
from surehand.desktop.hands.input import Input
from surehand.desktop.labels import same_label

ReportT = TypeVar("ReportT", bound=WindowReport)

_TRIES = 3
_NOT_AS_EXPECTED = Text(en="the window did not show what was expected", zh="窗口没有显示预期的内容")
_SENDS_NO_INPUT = frozenset({"perform", "focus", "minimize", "restore", "raise", "place", "close"})


@dataclass(frozen=True)
class Prepared:
    """An action that has found what it needs, and sent nothing."""

    intent: Intent
    view: View
    send: Callable[[], None]
    slipped: Callable[[], Text | None] = lambda: None
    """Why the preparation no longer holds, if it does not."""
    judge: Callable[[Evidence | None], Evidence | None] = lambda evidence: evidence
    """The action's own say on the evidence, which is None without an expectation."""
    expect: WindowExpectation | None = None
    """What to check if the step gave no expectation."""


@dataclass
class Album:
    """A step's two pictures, however many actions it has."""

    before: View | None = None
    marks: Sequence[Rect] = ()
    after: View | None = None
    acted: bool = False

    @contextmanager
    def kept_with(self, desk: Desk, step: StepControl) -> Iterator["Album"]:
        private = desk.holds_secrets
        try:
            yield self
        finally:
            if self.before and not private:
                attach_view(step, "before", self.before, self.marks)
            if self.after and not private:
                attach_view(step, "after", self.after)


@dataclass
class Act(Generic[ReportT]):
    desk: Desk
    step: StepControl
    window: Window
    gesture: str
    report: ReportT
    album: Album
    dry_run: bool = False
    title: str | None = None
    """What the window must still be called when the input goes."""
    fresh: View | None = None
    """A view that was only just taken, which the next look may use."""
    caution: Cautious = field(default_factory=Cautious)
    ends_with_text: bool = False
    """It types no Enter or Tab, nothing follows it in its step, and nothing judges its last picture."""
    confirmed_item: str | None = None
    """The label of a menu's item that the desk confirmed before the menu opened."""
    after_waiting: Callable[[], None] = lambda: None
    input: Input = field(init=False)
    leave: Leave = field(init=False)
    scene: Scene | None = None
    """The last look that checking the expectation took."""
    _root: Window = field(init=False)

    def __post_init__(self) -> None:
        self.input = Input(self.desk.backend, self.step)
        self.leave = Leave(self.step)
        self._root = self.window
        self.tell(window=self.desk.names.name(self.window))

    def tell(self, **facts: Any) -> None:
        self.report = self.report.model_copy(update=facts)

    def look(self) -> View:
        view, self.fresh = self.fresh or self.desk.look(self.window), None
        if not self.album.acted:
            self.album.before = view
        return view

    def come_forward(self) -> bool:
        """Whether the window has the keyboard, or in a dry run may be taken to get it."""
        view = self.look()
        if self.dry_run:
            self.tell(would_activate=not is_in_front(view))
        elif not is_in_front(view) or (view.obscured and view.obscured.by):
            if self.step.clear():
                self.after_waiting()
                view = self.look()
            return bring_forward(self.desk, self.step, view)
        self.fresh = view
        return True

    def locate(self, place: Target | Spot, purpose: Purpose, verb: Text, told_as: str = "durable") -> tuple[View, Hit]:
        uncovered = not self.report.would_activate
        view, hit = locate(self.desk, self.step, self.window, place, purpose, verb, uncovered=uncovered, look=self.look)
        if isinstance(place, Spot) or place.within:
            self.tell(**{told_as: describe(view, hit, purpose)})
        return view, hit

    def discreet(self, evidence: Evidence) -> Evidence:
        """What was seen instead may be a part of a secret, which masking would miss."""
        return replace(evidence, seen=_NOT_AS_EXPECTED) if self.desk.holds_secrets else evidence

    def run(self, prepare: Callable[[], Prepared], expect: WindowExpectation | None) -> Outcome[ReportT]:
        try:
            refuse_outright(self.desk, Intent(self.gesture, self.window))
            prepared, watch = self._ready(prepare, expect)
            if self.dry_run:
                return rehearsed(self.report)
            self.album.acted = True
            prepared.send()
            evidence = watch.evidence() if watch else None
            self.scene = watch.scene if watch else None
            evidence = prepared.judge(self.discreet(evidence) if evidence else None)
            delivery = self._look_back(prepared.view)
            return conclude(self.report, evidence, delivery)
        except StepError as error:
            # A step that was stopped has no more leave to look, and the person may have used the window since.
            if self.input.sent and self.album.after is None and not isinstance(error, StepStopped):
                with suppress(StepError):
                    self.album.after = self.desk.glance(self._root)
            if error.output is None and self.input.sent and isinstance(error, FocusLost | FocusLeakPrevented):
                error.with_output(interrupted(self.report).model_copy(update={"delivery_status": "leaked"}))
            if error.output is None:
                error.with_output(interrupted(self.report) if self.input.sent else self.report)
            raise

    def _ready(
        self, prepare: Callable[[], Prepared], expect: WindowExpectation | None
    ) -> tuple[Prepared, Watch | None]:
        patience = Patience(self.step, 0)
        for _ in range(_TRIES):
            prepared, watch = self._cleared(prepare, expect)
            if self.dry_run or not (slip := prepared.slipped()):
                return prepared, watch
            self.step.note(f"{self.gesture}: {slip.en}; looking again")
        call = Text(en=f"{self.gesture} in {titled(self.window)}", zh=f"在 {titled(self.window)} 中 {self.gesture}")
        raise TargetNotReady(call=call, seconds=patience.spent, seen=slip)

    def _cleared(
        self, prepare: Callable[[], Prepared], expect: WindowExpectation | None
    ) -> tuple[Prepared, Watch | None]:
        """Parameters, window bounds and stale coordinates come first, then the block list, then the desk."""
        while True:
            prepared = prepare()
            self._describe(prepared)
            watch = self._watch(prepared, expect or prepared.expect)
            refuse_outright(self.desk, prepared.intent)
            self.step.confines.check_sending_to_program((prepared.intent.window or self.window).process)
            danger = self._danger(prepared)
            if self.dry_run:
                self.tell(would_ask=danger.reason if danger else None)
            if self.dry_run or not self.leave.waited(danger, prepared.intent.window):
                return prepared, watch
            self.step.note(f"{self.gesture}: waited for the desk; looking again")
            self.fresh = None
            self.after_waiting()

    def _danger(self, prepared: Prepared) -> Danger | None:
        danger = danger_of(prepared.intent, prepared.view, self.caution)
        if self.confirmed_item:
            hit = prepared.intent.hits[0]
            return None if hit.surface.window.popup and same_label(self.confirmed_item, hit.label) else danger
        return danger

    def _describe(self, prepared: Prepared) -> None:
        view, hits = prepared.view, prepared.intent.hits
        # A window that turned to another document while the step waited is not the one that was agreed.
        if self.title and not is_in_title(self.title, view.window.title):
            raise StaleWindow(name=titled(self.window))
        self._root = top_owner(view.window, view.windows)
        if not self.album.acted:
            self.album.before, self.album.marks = view, [hit.box for hit in hits if hit.box.width]
        self.album.after = None
        if hits:
            hit, frame = hits[0], view.window.frame
            point = (hit.point.x - frame.left, hit.point.y - frame.top) if hit.box.width else None
            label = "" if self.desk.holds_secrets and hit.element is None else hit.label[:500]
            self.tell(found_by=hit.route, label=label or None, point=point)

    def _watch(self, prepared: Prepared, expect: WindowExpectation | None) -> Watch | None:
        if expect is None:
            return None
        hit = next(iter(prepared.intent.hits), None)
        if expect.about_target and (hit is None or hit.route == "coordinates"):
            raise ExpectationNeedsTarget()
        hit = hit if expect.about_target else None
        view = prepared.view
        watch = Watch(self.desk, self.step, self.window, expect)
        if same_window(self._root, view.window):
            watch.remember(Scene(view.windows, view.window, view, hit, hit.element if hit else None))
        else:
            watch.remember(Scene.take(self.desk, self.window, self._root, hit))
        return watch

    def _after(self, before: View) -> View | None:
        if self.ends_with_text:
            return settle_after_text(self.desk, self.step, self._root, before)
        return settle_after_input(self.desk, self.step, self._root)

    def _look_back(self, before: View) -> Delivery:
        """Keep the after picture, name the window and its dialog as they are now, and say who has the input."""
        try:
            after = self.scene.view if self.scene else self._after(before)
        except DesktopUnavailable:
            return "unknown"
        self.album.after = after
        if after is None:
            return "unknown"
        if now := next((each for each in after.windows if same_window(each, self.window)), None):
            dialog = next(iter(dialogs_of(now, after.windows)), None)
            self.tell(window=self.desk.names.name(now), dialog=self.desk.names.name(dialog) if dialog else None)
        if self.gesture in _SENDS_NO_INPUT:
            return "skipped"
        if any(same_window(member, after.foreground) for member in family_of(after.window, after.windows)):
            return "delivered"
        # A new window is more likely the action's result than a thief.
        was_there = any(same_window(each, after.foreground) for each in before.windows)
        return "leaked" if was_there and not after.window.minimized and is_in_front(before) else "unknown"
