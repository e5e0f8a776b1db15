"""Text boxes, checkboxes and radio buttons, which have outlines but no text to find them by."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import cv2
import numpy as np

from surehand.desktop.geometry import Rect, crop
from surehand.desktop.ocr.pixels import Image, blobs, clipped, encloses, grown, median, runs, steps
from surehand.desktop.ocr.scene import legible
from surehand.desktop.ocr.spacing import Label

FAINTEST_BORDER = 5


def fields_around(image: Image, label: Rect, em: float, text: Sequence[Rect]) -> tuple[list[Rect], list[Rect]]:
    """The entries and the toggles that are level with the label or just under it. `text` is every label's box."""
    area = clipped(Rect(0, round(label.top - 12 * em), image.shape[1], round(label.bottom + 24 * em)), image)
    view = crop(image, area)
    label, text = label.moved(0, -area.top), [box.moved(0, -area.top) for box in text]
    edges = np.maximum(steps(view, 1, 0), steps(view, 0, 1))
    reach = Rect(0, label.top, area.right, round(label.bottom + 3 * em))
    toggles = list(_toggles(edges, label, em, text))
    boxes = [
        box
        for box in _flat_boxes(edges, em, reach)
        if not any(encloses(grown(toggle, 2, 2), box) for toggle in toggles)
    ]
    # A table cell or a panel around a field is not the field.
    inner = [
        box
        for box in boxes
        if not any(other != box and encloses(box, other) for other in (*boxes, *toggles))
        and not box.contains(label.centre)
        and not _is_button(crop(view, box), em)
        and (box.height < 4 * em or box.top > label.top - 1.5 * em or abs(box.centre.y - label.centre.y) < em)
    ]
    lined = [box for box in _underlined(view, label, em) if not any(grown(box, 3, 3).overlap(other) for other in boxes)]
    return [box.moved(0, area.top) for box in (*inner, *lined)], [box.moved(0, area.top) for box in toggles]


def in_entry(image: Image, label: Rect, em: float) -> bool:
    """Whether this text stands inside a text box, as its hint or content."""
    edges = np.maximum(steps(image, 1, 0), steps(image, 0, 1))
    boxes = (box for box in _flat_boxes(edges, em, label) if encloses(box, label) and box.height < 4 * em)
    return any(not _is_button(crop(image, box), em) for box in boxes)


def is_checked(image: Image, box: Rect) -> bool | None:
    if box != clipped(box, image) or min(box.width, box.height) < 7 or not 0.7 < box.width / box.height < 1.4:
        return None
    grey = cv2.cvtColor(crop(image, box), cv2.COLOR_BGR2GRAY)
    inset = round(0.24 * min(grey.shape))
    middle = grey[inset:-inset, inset:-inset]
    contrast = int(np.ptp(middle))
    if contrast < 24:
        surroundings = cv2.cvtColor(crop(image, grown(box, 3, 3)), cv2.COLOR_BGR2GRAY)
        rim = np.concatenate([surroundings[0], surroundings[-1], surroundings[:, 0]])
        # Filled with one strong colour, it may be ticked, partly ticked or just styled so.
        return False if abs(median(middle) - median(rim)) < 72 or median(middle) > 235 else None
    if contrast < 48:
        return None
    mark = np.abs(middle.astype(np.int16) - int(middle[len(middle) // 2, len(middle[0]) // 2])) < contrast / 2
    rows, columns = mark.any(1), mark.any(0)
    partly_ticked = mark[rows][:, columns].all() and columns.sum() >= 2 * rows.sum()
    return None if partly_ticked else True


def is_content(line: Label) -> bool:
    """Whether this is part of a field's text, and not its drop-down arrow or a remnant of its border."""
    arrow = line.text in ("v", "V", "^", "∨", "▼") and line.box.width > 1.25 * line.box.height
    return len(line.text) > 1 or (legible(line) and not arrow and line.text != "|")


def without_caret(field: Image) -> Image:
    """The inside of a field, with the text cursor painted over: it would read as `l` or `|`."""
    grey = cv2.cvtColor(field, cv2.COLOR_BGR2GRAY)
    paper = median(grey)
    ink = np.abs(grey.astype(np.int16) - paper) > 48
    ink[ink.mean(1) > 0.95] = False
    lengths = ink.sum(0)
    if not lengths.any():
        return field
    tallest = [run for run in runs(lengths >= 0.95 * lengths.max()) if run[1] - run[0] <= 3]
    if len(tallest) != 1:
        return field
    caret = np.s_[tallest[0][0] : tallest[0][1]]
    stroke = np.flatnonzero(ink[:, caret].any(1))
    ink[:, caret] = False
    rest = np.flatnonzero(ink.any(1))
    solid = len(stroke) == stroke[-1] - stroke[0] + 1 and len(stroke) > 8
    if len(rest):
        # The stem of 中 or + stands out too, but it has ink on both sides.
        crossed = ink[:, tallest[0][0] - 1].any() and ink[:, min(tallest[0][1], len(lengths) - 1)].any()
        overhang = (1.5 if crossed else 1.12) * (rest[-1] - rest[0] + 1)
        solid = solid and stroke[0] < rest[0] and stroke[-1] >= rest[-1] and len(stroke) >= overhang
    if not solid:
        return field
    cleaned = field.copy()
    cleaned[:, caret] = field[grey == paper][0]
    return cleaned


def _flat_boxes(edges: Image, em: float, reach: Rect) -> Iterator[Rect]:
    """Areas of one colour, or of a soft gradient, whose outline is a rectangle, perhaps with round corners."""
    numbers, parts = blobs(edges < FAINTEST_BORDER, connectivity=4)
    for number, box, area in parts:
        sized = box.height >= em and box.width >= 1.5 * em and area >= 0.3 * box.width * box.height
        if not sized or not box.overlap(reach) or box.left == 0 or box.right == edges.shape[1]:
            continue
        own = crop(numbers, box) == number
        corner = min(box.height // 2, box.width // 3, round(1.5 * em))
        upper, lower = (side[:, corner:-corner].any(0).mean() for side in (own[:2], own[-2:]))
        sides = min(own[:, :2].any(1).mean(), own[:, -2:].any(1).mean())
        if min(upper, lower) >= 0.6 and max(upper, lower) >= 0.9 and sides >= 0.3:
            yield box._replace(left=box.left - 1, top=box.top - 1)


def _is_button(inside: Image, em: float) -> bool:
    """A button centres what it says. A text box is empty or starts at one side, and a list's arrow stands apart."""
    inset = max(len(inside) // 5, 2)
    grey = cv2.cvtColor(inside[inset:-inset, 2:-2], cv2.COLOR_BGR2GRAY)
    inked = [run for run in runs((steps(grey, 1, 0) > 24).any(0)) if run[0] > 2 and run[1] < grey.shape[1] - 2]
    if not inked:
        return False
    widest_gap = max((after[0] - before[1] for before, after in pairwise(inked)), default=0)
    left, right = inked[0][0], grey.shape[1] - inked[-1][1]
    return bool(abs(left - right) <= 0.3 * em + 0.1 * left and widest_gap < 1.2 * em)


def _underlined(view: Image, label: Rect, em: float) -> Iterator[Rect]:
    """Fields that are only a line to write on."""
    strip = clipped(Rect(label.right, label.bottom - 3, view.shape[1], round(label.bottom + em)), view)
    lines = steps(crop(view, strip), 0, 1) >= 24 if strip.width > 0 else ()
    for y, line in enumerate(lines, strip.top):
        for left, right in runs(line):
            if right - left >= 4 * em and left > 0 and right < strip.width:
                yield Rect(strip.left + left, round(label.top - 0.4 * em), strip.left + right, y)
                return


def _toggles(edges: Image, label: Rect, em: float, text: Sequence[Rect]) -> Iterator[Rect]:
    """Closed squares, circles and switches of about the text's size, in the label's row."""
    strip = clipped(Rect(0, round(label.top - 1.5 * em), edges.shape[1], round(label.bottom + 1.5 * em)), edges)
    mask = (crop(edges, strip) >= 12).view(np.uint8)
    words = [box for box in text if box.width > 1.5 * box.height or box == label]
    found: list[Rect] = []
    outlines = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    for outline in sorted(outlines, key=cv2.contourArea, reverse=True):
        x, y, width, height = cv2.boundingRect(outline)
        box = Rect.sized(x, y + strip.top, width - 1, height - 1)
        if not 0.6 * em <= box.height <= 2.2 * em or abs(box.centre.y - label.centre.y) > 0.7 * em:
            continue
        if any(box.overlap(other) for other in (*words, *found)):
            continue
        # A key of a keypad is as round or square, but roomy around its character.
        if box.height > 1.5 * em and any(encloses(box, each) and each.height < 0.55 * box.height for each in text):
            continue
        fill = cv2.contourArea(outline) / max(box.width * box.height, 1)
        square = abs(box.width - box.height) <= 0.12 * box.height + 1 and fill >= 0.72
        switch = 1.6 <= box.width / box.height <= 2.4 and 0.82 <= fill <= 0.93
        if (square or switch) and cv2.contourArea(outline) >= 0.9 * cv2.contourArea(cv2.convexHull(outline)):
            found.append(box)
    yield from found
