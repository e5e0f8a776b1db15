"""Whether an expectation holds in a window, and whether that is news."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from surehand.capabilities.action_report import Evidence
from surehand.capabilities.desktop_targets import WindowExpectation
from surehand.contracts.acting import StepControl
from surehand.contracts.base import Text
from surehand.contracts.errors.backend import DesktopUnavailable
from surehand.contracts.errors.ocr import OcrModelInvalid, OcrUnavailable
from surehand.desktop.backend import Element, Window
from surehand.desktop.desk import Desk
from surehand.desktop.eyes.controls import CONTAINERS
from surehand.desktop.eyes.finding import Hit
from surehand.desktop.eyes.pixels import alike, identical, is_flat
from surehand.desktop.eyes.scene import Scene, content_of, words_of
from surehand.desktop.eyes.settling import settle
from surehand.desktop.eyes.view import Surface, View
from surehand.desktop.eyes.waiting import Patience
from surehand.desktop.eyes.windows import is_in_title, same_window, top_owner
from surehand.desktop.eyes.wording import quoted, similar
from surehand.desktop.geometry import Rect
from surehand.desktop.labels import appears_in, mentioned_in, near_misses

# A window with a whole tree nearly always answers through it, so OCR is not started at once.
_TREE_FIRST_S = 0.4
_QUIET_S = 0.25
_LEGIBLE = 0.5
# A cover thinner than this hides only a border.
_EDGE = 16
_NOTHING = Text(en="", zh="")
_GONE = Text(en="the window has closed", zh="窗口已关闭")
_HIDDEN = Text(en="a part of the window is hidden", zh="窗口有一部分不可见")
_OUT_OF_SIGHT = Text(en="the place of the words is hidden or unreadable", zh="文字所在的位置被遮挡或无法读取")
_UNREADABLE = Text(en="the target does not show that state", zh="无法读取目标的该状态")


@dataclass(frozen=True)
class Verdict:
    holds: bool | None
    """None if it cannot be seen."""
    seen: Text = _NOTHING
    pixels: tuple[Surface, Rect] | None = None
    """Where the words that prove it are."""
    reread: Callable[[], Rect | None] | None = None
    """For words that the tree gave: where OCR reads them, if it does."""


def every(verdicts: Iterable[Verdict]) -> Verdict:
    doubt = Verdict(True)
    for verdict in verdicts:
        if verdict.holds is False:
            return verdict
        doubt = verdict if verdict.holds is None else doubt
    return doubt


class Watch:
    """Made before an action, it keeps how things were; `evidence` then waits for the expectation."""

    def __init__(
        self, desk: Desk, step: StepControl, window: Window, expect: WindowExpectation, hit: Hit | None = None
    ) -> None:
        self._desk, self._step, self._window, self._expect = desk, step, window, expect
        self._hit = hit
        self._before: Scene | None = None
        self._held: bool | None = None
        self.scene: Scene | None = None
        """The latest look."""

    @classmethod
    def from_now(cls, desk: Desk, step: StepControl, window: Window, expect: WindowExpectation) -> "Watch":
        watch = cls(desk, step, window, expect)
        watch.remember(Scene.take(desk, window, top_owner(window, desk.windows()), None))
        return watch

    def remember(self, scene: Scene) -> None:
        """Trees must be read now. Pixels keep, and are read only if the proof turns out to need them."""
        self._before, self._hit = scene, scene.hit
        if scene.view and (self._expect.text or self._expect.contains or self._expect.absent):
            for surface in scene.view.surfaces:
                scene.view.controls(surface)

    def evidence(self) -> Evidence:
        try:
            verdict = self.wait()
        except (DesktopUnavailable, OcrUnavailable, OcrModelInvalid) as error:
            cause = Text(en=error.message.en.partition(". ")[0], zh=error.message.zh.partition("。")[0])
            return Evidence(None, None, cause)
        return Evidence(self._held, verdict.holds, verdict.seen)

    def wait(self, seconds: float | None = None) -> Verdict:
        patience = Patience(self._step, self._expect.within_s if seconds is None else seconds)
        verdict, settled = Verdict(None), self._before is None
        for _ in patience:
            thorough = patience.elapsed >= min(_TREE_FIRST_S, patience.seconds)
            verdict = self._judge_now(thorough)
            # What held already, or is merely not drawn yet, may be about to change.
            if verdict.holds and not settled and (self._expect.absent or self._held is not False):
                settle(self._desk, self._step, self._root(), quiet_s=_QUIET_S)
                verdict, settled = self._judge_now(thorough), True
            if verdict.holds:
                break
        return verdict

    def _root(self) -> Window:
        return top_owner(self._window, self._before.windows) if self._before else self._window

    def _judge_now(self, thorough: bool) -> Verdict:
        """With `thorough`, windows that have a tree are also read by OCR."""
        self.scene = Scene.take(self._desk, self._window, self._root(), self._hit)
        verdicts = []
        for verdict in judge(self.scene, self._expect, thorough, self._before):
            if verdict.holds is False:
                return verdict
            verdicts.append(verdict)
        if self._before and all(verdict.holds for verdict in verdicts):
            self._held = every(map(self._in_hindsight, judge(self._before, self._expect, thorough), verdicts)).holds
        return every(verdicts)

    def _in_hindsight(self, then: Verdict, now: Verdict) -> Verdict:
        """Words that were only hidden, misread or missing from the tree beforehand are not new."""
        if then.holds or not (now.pixels and self._before and (before := self._before.view)):
            return then
        surface, box = now.pixels
        earlier = before.surface_of(surface.window)
        if earlier is None:
            return then
        place = earlier.on_screen(surface.local(box))
        same = identical(earlier.pixels(place), surface.pixels(box))
        if now.reread and before.has_whole_tree(earlier):
            # A tree can also fill up late, with controls that were drawn all along.
            known = (each.box for each in before.shown(earlier) if each.role not in CONTAINERS)
            late = same and not earlier.cover_over(place) and not any(each and each.overlap(place) for each in known)
            return Verdict(True) if late else then
        if earlier.cover_over(place):
            return Verdict(None)
        if same:
            return Verdict(True)
        if now.reread:
            # Only OCR could have seen them then, so only OCR can say that they are new.
            read = now.reread()
            return self._in_hindsight(then, Verdict(True, pixels=(surface, read))) if read else Verdict(None)
        return then


def judge(scene: Scene, expect: WindowExpectation, thorough: bool, before: Scene | None = None) -> Iterator[Verdict]:
    """A verdict for each condition, the cheap ones first."""
    if expect.closed:
        yield Verdict(scene.window is None, Text(en="the window stayed open", zh="窗口仍未关闭"))
    if title := expect.window:
        seen = Text(en=f"no window {quoted(title)} opened", zh=f"窗口 {quoted(title)} 没有出现")
        yield Verdict(any(not each.popup and is_in_title(title, each.title) for each in scene.windows), seen)
    if expect.title:
        yield _title(scene, expect.title)
    if expect.checked is not None:
        yield _checked(scene, expect.checked)
    if expect.value is not None:
        yield _value(scene, expect.value)
    if expect.text:
        yield _shown(scene, expect.text, appears_in, thorough)
    if expect.contains:
        yield _shown(scene, expect.contains, mentioned_in, thorough)
    if expect.absent:
        yield _absent(scene, expect.absent, before)


def _title(scene: Scene, words: str) -> Verdict:
    window = scene.window or (scene.view.window if scene.view else None)
    if window is None:
        return Verdict(False, _GONE)
    seen = Text(en=f"the title is {quoted(window.title)}", zh=f"标题是 {quoted(window.title)}")
    return Verdict(appears_in(words, window.title), seen)


def _checked(scene: Scene, wanted: bool) -> Verdict:
    checked = scene.checked()
    if checked is None:
        return Verdict(None, _UNREADABLE)
    seen = Text(en="it is ticked", zh="它已被勾选") if checked else Text(en="it is not ticked", zh="它未被勾选")
    return Verdict(checked == wanted, seen)


def _value(scene: Scene, wanted: str) -> Verdict:
    value = scene.value()
    if value is None:
        return Verdict(None, _UNREADABLE)
    seen = Text(en=f"the field holds {quoted(value)}", zh=f"输入框的内容是 {quoted(value)}")
    if scene.hit and scene.hit.element:
        return Verdict(value == content_of(wanted), seen)
    # Pixels do not show how many spaces there are.
    return Verdict("".join(value.split()) == "".join(wanted.split()), seen)


def _shown(scene: Scene, words: str, says: Callable[[str, str], bool], thorough: bool) -> Verdict:
    if not (view := scene.view):
        return Verdict(False, _GONE)
    if not view.surfaces:
        return Verdict(None, _HIDDEN)
    for surface in view.surfaces:
        if boxes := _boxes_saying(words, says, view.shown(surface)):
            return Verdict(True, pixels=(surface, boxes[0]), reread=partial(_place_of, words, says, surface))
    seen = [line for surface in view.surfaces for element in view.shown(surface) for line in words_of(element)]
    for surface in view.surfaces:
        if thorough or not view.has_whole_tree(surface):
            if place := _place_of(words, says, surface):
                return Verdict(True, pixels=(surface, place))
            seen += (text.text for text in surface.texts)
    like = similar(near_misses(words, seen))
    return Verdict(False, Text(en=f"{quoted(words)} did not appear{like.en}", zh=f"{quoted(words)} 没有出现{like.zh}"))


def _boxes_saying(words: str, says: Callable[[str, str], bool], elements: Iterable[Element]) -> list[Rect]:
    return [each.box for each in elements if each.box and any(says(words, line) for line in words_of(each))]


def _place_of(words: str, says: Callable[[str, str], bool], surface: Surface) -> Rect | None:
    legible = (text for text in surface.texts if text.item >= _LEGIBLE and not surface.cover_beside(text.box))
    place = next((text.box for text in legible if says(words, text.text)), None)
    # Words may also run over several labels or lines.
    if place is None and not surface.covers and surface.desk.reader.shows(surface.image, words):
        return surface.window.frame
    return place


def _absent(scene: Scene, words: str, before: Scene | None) -> Verdict:
    if not (view := scene.view):
        return Verdict(None, _GONE)
    still_there = Verdict(False, Text(en=f"{quoted(words)} is shown", zh=f"{quoted(words)} 仍在显示"))
    if any(_boxes_saying(words, mentioned_in, view.shown(surface)) for surface in view.surfaces):
        return still_there
    if not all(view.desk.reader.lacks(surface.image, words) for surface in view.surfaces):
        return still_there
    # A locked screen is captured as black, which lacks every word.
    view.desk.backend.check_ready()
    for surface in view.surfaces:
        # With no earlier look to say where the words were, they may be under the window's own dialog too.
        covered = surface.obscured if before else _is_covered(surface)
        if not view.has_whole_tree(surface) and (covered or is_flat(surface.image)):
            return Verdict(None, _HIDDEN)
    if before and (then := before.view) and any(_may_remain(words, then, each, view) for each in then.surfaces):
        return Verdict(None, _OUT_OF_SIGHT)
    return Verdict(True) if view.surfaces else Verdict(None, _HIDDEN)


def _is_covered(surface: Surface) -> bool:
    return any(min(cover.area.width, cover.area.height) >= _EDGE for cover in surface.covers)


def _may_remain(words: str, then: View, earlier: Surface, view: View) -> bool:
    """Whether words that `earlier` showed, and that are not seen now, may only have gone out of sight."""
    if not any(same_window(each, earlier.window) for each in view.windows):
        return False
    in_tree = _boxes_saying(words, mentioned_in, then.shown(earlier))
    if not in_tree and view.desk.reader.lacks(earlier.image, words):
        return False
    if not (surface := view.surface_of(earlier.window)):
        return True
    # A dialog that is drawn inside the window also takes what lies behind it out of the tree.
    overlays = [each.box for each in new_inner_dialogs(view.shown(surface), then.shown(earlier)) if each.box]
    boxes = in_tree or [text.box for text in earlier.texts if mentioned_in(words, text.text)]
    if not boxes:
        # They ran over several labels, or were read with doubt, so they may have been anywhere.
        return bool(overlays) or _is_covered(surface)
    tree_tells = bool(in_tree) and view.has_whole_tree(surface)
    unchanged = alike if in_tree else identical

    def unseen(box: Rect) -> bool:
        place = surface.on_screen(earlier.local(box))
        if any(overlay.overlap(place) for overlay in overlays):
            return True
        return not tree_tells and bool(
            surface.cover_over(place) or unchanged(earlier.pixels(box), surface.pixels(place))
        )

    return any(map(unseen, boxes))


def new_inner_dialogs(now: Iterable[Element], before: Iterable[Element]) -> list[Element]:
    """Dialogs that a program has opened inside its window, where the window system does not know of them."""
    old = {each.name for each in before if each.role == "dialog"}
    return [each for each in now if each.role == "dialog" and each.name not in old]
