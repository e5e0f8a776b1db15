"""Finding one described control in one view: by accessibility, then by OCR."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from surehand.capabilities.action_report import Route
from surehand.capabilities.targets import Target
from surehand.contracts.base import Text
from surehand.contracts.errors.finding import AmbiguousTarget
from surehand.desktop.backend import Element, Window
from surehand.desktop.choosing import Ambiguous, Candidate, Found, NotFound, choose
from surehand.desktop.eyes.controls import CONTAINERS, ENTRIES, TOGGLES, Controls, candidate, is_passive
from surehand.desktop.eyes.pixels import is_greyed
from surehand.desktop.eyes.view import Surface, View
from surehand.desktop.eyes.windows import dialogs_of, same_window
from surehand.desktop.eyes.wording import MOST_LISTED, quoted, similar, titled
from surehand.desktop.geometry import Point, Rect
from surehand.desktop.labels import mentioned_in, same_label

Purpose = Literal["point", "type", "perform", "reveal", "read"]
"""Pointing and typing need the control on screen, performing needs it enabled, and revealing needs only its name."""
Kind = Literal["label", "entry", "toggle", "cell"]

_TITLE_BAR_HEIGHTS = 2.2
_DISABLED = Text(en="it stayed disabled", zh="它一直处于禁用状态")
_GREYED = Text(en="it stayed greyed out", zh="它一直呈灰色禁用状态")
_HIDDEN = Text(en="it is not on screen", zh="它没有显示在屏幕上")
_CUT_SHORT = Text(
    en="the window has too many controls to be sure of a single match; describe it by its text",
    zh="窗口中的控件过多，无法确定唯一匹配；请用文字描述它",
)


@dataclass(frozen=True)
class Hit:
    surface: Surface
    box: Rect
    route: Route
    label: str = ""
    kind: Kind = "label"
    element: Element | None = None
    controls: Controls | None = None
    """Those that `element` is one of."""
    enabled: bool = True

    @property
    def point(self) -> Point:
        return self.box.centre


@dataclass(frozen=True)
class Miss:
    seen: Text
    found: bool = False
    """The control is there, but not ready."""


def find(view: View, target: Target, purpose: Purpose, call: Text, *, uncovered: bool = True) -> Hit | Miss:
    """Raises `AmbiguousTarget`. Without `uncovered`, other programs' windows may lie over the control."""
    menus = [surface for surface in view.surfaces if surface.window.popup]
    held = [surface for surface in view.surfaces if holder_of(view, surface.window) and surface not in menus]
    free = [surface for surface in view.surfaces if surface not in menus and surface not in held]
    # An open menu takes every click, and a dialog those meant for its owner, so their controls come first.
    missed = NotFound()
    for pool in filter(None, (menus, free, held)):
        cut_short = any((controls := view.controls(surface)) and controls.tree.truncated for surface in pool)
        by_pixels = purpose not in {"perform", "reveal"} and bool(target.text or target.beside or target.cell)
        if cut_short and not by_pixels:
            return Miss(_CUT_SHORT)
        choice = _choose(view, pool, target, purpose, by_pixels)
        if isinstance(choice, Ambiguous):
            raise _ambiguity(view, choice.candidates, call)
        if isinstance(choice, Found):
            obstacle = _obstacle(view, choice.candidate.item, purpose, uncovered)
            return Miss(obstacle, found=True) if obstacle else choice.candidate.item
        missed = NotFound(
            [*missed.near_misses, *choice.near_misses], choice.missing, missed.ruled_out + choice.ruled_out
        )
    return _explain(view, target, missed)


def holder_of(view: View, window: Window) -> Window | None:
    """The dialog that holds this window's input. Some toolkits mark no dialog as modal, so a focused one counts."""
    dialogs = dialogs_of(window, view.windows)
    focused = next((dialog for dialog in dialogs if same_window(dialog, view.foreground)), None)
    return focused or (next(iter(dialogs), window) if window.blocked else None)


def _choose(
    view: View, pool: Sequence[Surface], target: Target, purpose: Purpose, by_pixels: bool
) -> Found[Hit] | Ambiguous[Hit] | NotFound:
    hits = [hit for surface in pool for hit in _in_tree(view, surface, target, purpose)]
    labels: list[Candidate[object]] = [candidate(each) for surface in pool for each in view.shown(surface)]
    tree_found = bool(hits)
    for surface in pool if by_pixels else ():
        controls = view.controls(surface)
        # A whole tree that has the control is believed. One that lacks it may just leave out what a canvas draws.
        if controls is None or controls.tree.truncated or not tree_found:
            hits += [
                hit
                for hit in _in_pixels(view, surface, target, purpose)
                if not any(known.element and known.box.contains(hit.point) for known in hits)
            ]
            labels += surface.texts
    active = [hit for hit in hits if hit.element is None or not is_passive(hit.element)]
    named_fields = any(hit.element and hit.element.role in ENTRIES for hit in active)
    # Words in a page are no rivals of a button, unless the step picks by place: then they may be what it means.
    if any(hit.element for hit in active) and (named_fields or not (target.near or target.within)):
        hits = active
    origin = Point(view.window.frame.left, view.window.frame.top)
    return choose(target, [Candidate(hit.label, hit.box, hit) for hit in hits], labels, origin)


def _in_tree(view: View, surface: Surface, target: Target, purpose: Purpose) -> list[Hit]:
    if not (controls := view.controls(surface)):
        return []
    shown = view.shown(surface)
    matches = controls.matching(target, shown)
    if purpose == "type":
        matches = [match for match in matches if match.role in ENTRIES or match.role == "cell"]
        if not matches and target.text:
            matches = controls.matching(Target(beside=target.text, role=target.role), shown)
        matches = [match for match in matches if match.role not in TOGGLES and match.role != "slider"]
    if purpose == "reveal" and not matches:
        matches = controls.matching(target, [each for each in controls.tree.elements if each.parent])
    return [tree_hit(surface, controls, match) for match in matches]


def tree_hit(surface: Surface, controls: Controls, element: Element) -> Hit:
    kind: Kind = "cell" if element.role == "cell" else "label"
    if element.role in ENTRIES | TOGGLES:
        kind = "entry" if element.role in ENTRIES else "toggle"
    seen = candidate(element)
    return Hit(surface, seen.box, "accessibility", seen.text, kind, element, controls, element.enabled)


def _in_pixels(view: View, surface: Surface, target: Target, purpose: Purpose) -> list[Hit]:
    # Places are judged later, once the title and a document's words have been taken out.
    bare = target.model_copy(update={"near": None, "within": None, "nth": None})
    if purpose == "type" and not target.cell and target.role not in ENTRIES:
        # A click on a caption leaves the caret wherever it was, so the text must name a field or lie in one.
        bare = bare.model_copy(update={"role": "textbox"})
    choice = view.desk.reader.find(surface.image, bare)
    if isinstance(choice, NotFound):
        return []
    found = [choice.candidate] if isinstance(choice, Found) else choice.candidates
    hits = [Hit(surface, surface.on_screen(each.box), "ocr", each.text, each.item.kind) for each in found]
    elements = [element for element in view.shown(surface) if element.role not in CONTAINERS]
    judged = (_second_opinion(hit, bare, elements) for hit in hits if not _is_title(hit))
    return [hit for hit in judged if hit]


def _is_title(hit: Hit) -> bool:
    window = hit.surface.window
    at_top = hit.box.centre.y - window.frame.top < _TITLE_BAR_HEIGHTS * min(hit.box.height, 16)
    return at_top and hit.kind == "label" and not window.popup and mentioned_in(hit.label, window.title)


def _second_opinion(hit: Hit, target: Target, elements: Sequence[Element]) -> Hit | None:
    """Correct what OCR found by what the tree knows of that place."""
    under = [element for element in elements if element.box and element.box.contains(hit.point)]
    if not under:
        return hit
    element = under[-1]
    if target.text and hit.kind == "label":
        longer = mentioned_in(target.text, element.name) and not same_label(target.text, element.name)
        in_document = element.role == "textbox" and target.role != "textbox"
        wrong = longer or in_document or target.role not in {None, element.role}
        if wrong and target.role != "text":
            return None
    return replace(hit, enabled=element.enabled)


def _obstacle(view: View, hit: Hit, purpose: Purpose, uncovered: bool) -> Text | None:
    if hit.route == "ocr":
        cover = hit.surface.cover_beside(hit.box)
    else:
        cover = hit.surface.cover_over(Rect.sized(*hit.point, 1, 1)) if purpose in {"point", "type"} else None
    if purpose != "read":
        if not hit.enabled:
            return _DISABLED
        if not hit.surface.window.popup and (holder := holder_of(view, hit.surface.window)):
            return Text(en=f"the dialog {titled(holder)} is in the way", zh=f"对话框 {titled(holder)} 挡住了它")
    if cover and (uncovered or cover.own or cover.by is None):
        return covered_by(cover.by)
    if purpose in {"point", "type"} and (overlay := _overlay(view, hit)):
        name = quoted(overlay.name) if overlay.name else Text(en="another control", zh="另一个控件")
        return Text(en="it is covered by {name}", zh="它被 {name} 遮挡").fill(name=name)
    if purpose == "point" and hit.route == "ocr" and hit.kind == "label" and is_greyed(hit.surface.pixels(hit.box)):
        return _GREYED
    return None


def _overlay(view: View, hit: Hit) -> Element | None:
    if not (hit.element and hit.controls):
        return None
    return hit.controls.lying_over(hit.element, hit.point, view.shown(hit.surface))


def covered_by(window: Window | None) -> Text:
    return Text(en=f"it is covered by {titled(window)}", zh=f"它被 {titled(window)} 遮挡") if window else _HIDDEN


def _ambiguity(view: View, candidates: Sequence[Candidate[Hit]], call: Text) -> AmbiguousTarget:
    def spelled(hit: Hit) -> str:
        role = f"{hit.element.role} " if hit.element and hit.element.role else ""
        x, y = hit.point.x - view.window.frame.left, hit.point.y - view.window.frame.top
        return f"{role}{quoted(hit.label)} ({x}, {y})"

    listed = "; ".join(spelled(each.item) for each in candidates[:MOST_LISTED])
    return AmbiguousTarget(call=call, count=len(candidates), candidates=listed)


def _explain(view: View, target: Target, missed: NotFound) -> Miss:
    if not view.surfaces:
        return Miss(Text(en="the window is minimized", zh="窗口已最小化"))
    if count := missed.ruled_out:
        return Miss(Text(en=f"near, within or nth ruled out all {count} matches", zh=f"{count} 个匹配项均被排除"))
    for surface in view.surfaces:
        if target.text and (controls := view.controls(surface)):
            unseen = [each for each in controls.tree.elements if each.parent and not each.box]
            if controls.matching(target, unseen):
                return Miss(_HIDDEN, found=True)
    like = similar(dict.fromkeys(missed.near_misses))
    what = quoted(missed.missing) if missed.missing else ""
    en, zh = f"found no {what or 'match'}{like.en}", f"没有找到{what or '匹配项'}{like.zh}"
    if cover := view.obscured:
        where = Text(en="off the screen", zh="在屏幕之外")
        if cover.by:
            where = Text(en=f"covered by {titled(cover.by)}", zh=f"被 {titled(cover.by)} 遮挡")
        en, zh = f"{en}, and a part of the window is {where.en}", f"{zh}，且窗口有一部分{where.zh}"
    return Miss(Text(en=en, zh=zh))
