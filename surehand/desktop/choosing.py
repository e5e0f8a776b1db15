"""Choosing one control among candidates, by their labels and boxes. Pages, accessibility trees and OCR share it."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from surehand.capabilities.targets import Target
from surehand.desktop.geometry import Point, Rect
from surehand.desktop.labels import near_misses, same_label

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

CLEARLY_CLOSER = 1.5
"""How many times farther the runner-up must be."""
_CORNER = Point(0, 0)


@dataclass(frozen=True)
class Candidate(Generic[T_co]):
    text: str
    box: Rect
    item: T_co
    """The finder's own handle on it."""


@dataclass(frozen=True)
class Found(Generic[T_co]):
    candidate: Candidate[T_co]


@dataclass(frozen=True)
class Ambiguous(Generic[T_co]):
    candidates: Sequence[Candidate[T_co]]
    """In reading order."""


@dataclass(frozen=True)
class NotFound:
    near_misses: Sequence[str] = ()
    missing: str | None = None
    """The label that was not there: the target's own, or the one that it is near, beside or under."""
    ruled_out: int = 0
    """Matches that `within`, `near` or `nth` excluded."""


Choice = Found[T] | Ambiguous[T] | NotFound


def choose(
    target: Target, matches: Iterable[Candidate[T]], labels: Sequence[Candidate[object]], origin: Point = _CORNER
) -> Choice[T]:
    """Apply `within`, `near` and `nth`, in that order, to the controls that match the rest of `target`.

    `labels` is all the text in view, for `near` and for near misses. `origin` is where the window's or page's top left
    corner lies among the boxes. With both `near` and `nth`, the count runs over the matches that are equally close.
    """
    left = reading_order(matches)
    total = len(left)
    if not left:
        return not_found(target.text or target.beside, labels)
    if region := target.within:
        area = Rect.sized(origin.x + region.x, origin.y + region.y, region.width, region.height)
        left = [match for match in left if area.contains(match.box.centre)]
    if target.near and left:
        anchors = [label.box for label in labelled(target.near, labels)]
        if not anchors:
            return not_found(target.near, labels)
        left = _closest(left, anchors)
        if all(_in_another_row(match.box, anchors, labels) for match in left):
            left = []
    if target.nth:
        left = left[target.nth - 1 : target.nth]
    if not left:
        return NotFound(ruled_out=total)
    return Found(left[0]) if len(left) == 1 else Ambiguous(left)


def labelled(text: str, candidates: Iterable[Candidate[T]]) -> list[Candidate[T]]:
    """The candidates whose whole label is `text`."""
    return [candidate for candidate in candidates if same_label(text, candidate.text)]


def not_found(text: str | None, labels: Iterable[Candidate[object]]) -> NotFound:
    return NotFound(near_misses(text, (label.text for label in labels)), text) if text else NotFound()


def reading_order(candidates: Iterable[Candidate[T]]) -> list[Candidate[T]]:
    """Row by row from the top, and from the left within a row."""
    return [candidate for row in in_rows(candidates, lambda candidate: candidate.box) for candidate in row]


def in_rows(things: Iterable[T], box_of: Callable[[T], Rect]) -> list[list[T]]:
    rows: list[list[T]] = []
    for thing in sorted(things, key=lambda thing: box_of(thing).centre.y):
        if rows and same_row(box_of(rows[-1][0]), box_of(thing)):
            rows[-1].append(thing)
        else:
            rows.append([thing])
    return [sorted(row, key=lambda thing: box_of(thing).left) for row in rows]


def same_row(one: Rect, other: Rect) -> bool:
    return 2 * (min(one.bottom, other.bottom) - max(one.top, other.top)) >= min(one.height, other.height)


def fields_beside(
    label: Rect,
    labels: Iterable[Rect],
    *,
    entries: Sequence[Candidate[T]] = (),
    toggles: Sequence[Candidate[T]] = (),
) -> list[Candidate[T]]:
    """The fields that belong to the label at `label`. More than one means that the layout does not say which.

    An entry (text box, drop-down list) is the next thing to the label's right, or else lies directly under it. A toggle
    (checkbox, radio button) belongs to the nearest label in its row. `labels` is all the text in view.
    """
    fields = [field.box for field in (*entries, *toggles)]
    others = [box for box in labels if not box.overlap(label) and not any(box.overlap(field) for field in fields)]
    things = [*others, *fields]

    def follows(text: Rect, field: Rect) -> bool:
        return field.left >= text.right - 2 and _adjacent(text, field, things)

    def owns(toggle: Rect) -> bool:
        if not _adjacent(label, toggle, things) or label.left - toggle.right > 3 * toggle.height:
            return False
        rivals = [_gap(other, toggle) for other in others if _adjacent(other, toggle, things)]
        return all(_gap(label, toggle) < CLEARLY_CLOSER * rival for rival in rivals)

    right = [entry for entry in entries if follows(label, entry.box)]
    under = [entry for entry in entries if _heads(label, entry.box, things)]
    ticks = [toggle for toggle in toggles if owns(toggle.box)]
    if right and under:
        # In a form of two columns, one of the two has a label of its own.
        in_column = [entry for entry in right if entry.box.left < under[0].box.right]
        free_right = [entry for entry in in_column if not any(_heads(other, entry.box, things) for other in others)]
        free_under = [entry for entry in under if not any(follows(other, entry.box) for other in others)]
        if free_right or free_under:
            right, under = free_right, free_under
    if not ticks:
        return [*right, *under]
    nearest = min(_gap(label, field.box) for field in (*ticks, *right))
    ticks = [toggle for toggle in ticks if _gap(label, toggle.box) <= 2 * nearest + label.height]
    # A box far along the row may be a setting's switch, but an entry straight under the label is as likely.
    rivals = under if nearest > 4 * label.height else []
    return [*ticks, *(entry for entry in right if _gap(label, entry.box) <= 2 * nearest + 4 * label.height), *rivals]


def _closest(matches: Sequence[Candidate[T]], anchors: Sequence[Rect]) -> list[Candidate[T]]:
    """The matches that no other is clearly closer than. In a list or table, the anchor's own row comes first."""
    level = [match for match in matches if any(same_row(match.box, anchor) for anchor in anchors)]

    def distance(match: Candidate[T]) -> float:
        return min(_gap(match.box, anchor) for anchor in anchors)

    def competes(match: Candidate[T]) -> bool:
        """A match straight under or over the anchor competes with one that is far along its row."""
        return not level or match in level or any(_stacked(match.box, anchor) for anchor in anchors)

    reach = CLEARLY_CLOSER * min(map(distance, level or matches)) + min(anchor.height for anchor in anchors) / 2
    return [match for match in matches if distance(match) <= reach and competes(match)]


def _in_another_row(match: Rect, anchors: Sequence[Rect], labels: Sequence[Candidate[object]]) -> bool:
    """Its row has a name of its own in the anchor's column, so it is the control of a neighbouring row."""
    anchor = min(anchors, key=lambda anchor: _gap(match, anchor))
    if _stacked(match, anchor) or any(same_row(match, other) for other in anchors):
        return False
    return any(
        same_row(peer.box, match)
        and not peer.box.overlap(match)
        and max(peer.box.height, anchor.height) <= 1.5 * min(peer.box.height, anchor.height)
        and _one_column(peer.box, anchor)
        # A caption that every card repeats, such as another button, names no row.
        and all(label.box.overlap(peer.box) for label in labelled(peer.text, labels))
        for peer in labels
    )


def _one_column(one: Rect, other: Rect) -> bool:
    offsets = (one.left - other.left, one.centre.x - other.centre.x, one.right - other.right)
    return min(map(abs, offsets)) <= other.height / 8 + 1


def _gap(one: Rect, other: Rect) -> float:
    across = max(one.left - other.right, other.left - one.right, 0)
    down = max(one.top - other.bottom, other.top - one.bottom, 0)
    return math.hypot(across, down)


def _stacked(one: Rect, other: Rect) -> bool:
    return one.left < other.right and other.left < one.right


def _adjacent(text: Rect, field: Rect, things: Iterable[Rect]) -> bool:
    """They share a row with nothing between them."""
    if not same_row(text, field):
        return False
    start, end = min(text.right, field.right), max(text.left, field.left)
    return not any(start <= thing.centre.x < end and same_row(thing, text) for thing in things)


def _heads(text: Rect, field: Rect, things: Iterable[Rect]) -> bool:
    """The text stands directly over the field's start."""
    if not (
        -0.3 <= (field.top - text.bottom) / max(text.height, 1) <= 2
        and abs(field.left - text.left) <= 1.5 * text.height
    ):
        return False
    return not any(text.bottom <= thing.centre.y < field.top and _stacked(thing, text) for thing in things)
