"""From a detected line to its exact ink: borders and neighbours removed, and cut wherever a gap is wide."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from surehand.desktop.geometry import Rect, crop
from surehand.desktop.ocr.detection import TextLine
from surehand.desktop.ocr.pixels import Image, around, blobs, clipped, encloses, grown, median, runs, steps

_WIDE_GAP = 0.7
"""In heights of a tall character. Layout joins pieces again once their text is known."""
_LARGEST_STRAY = 64


@dataclass(frozen=True)
class Piece:
    """Ink that is recognised in one go."""

    frame: Rect
    picture: Image
    """The frame's pixels, dark on light and at full contrast."""
    paper: int
    """The background's brightness in `picture`."""
    glyphs: Sequence[Rect]
    """Each stretch of inked columns, from the left."""
    tone: int
    """The ink's brightness on the screen."""
    stray: bool = False
    """The detector did not take it for text."""


def pieces_of(island: Image, lines: Sequence[TextLine]) -> list[Piece]:
    """The pieces of every line, and the lone characters that the detector tends to pass over."""
    taken = np.zeros(island.shape[:2], bool)
    pieces = []

    def take(found: Iterable[Piece]) -> None:
        for piece in found:
            crop(taken, around(piece.glyphs))[:] = True
            pieces.append(piece)

    # The core of a lone character says little about its size, so its outline is tried first.
    lone = [line for line in lines if line.core.width <= max(1.3 * line.core.height, 10)]
    for line in sorted(set(lines).difference(lone), key=lambda line: (-line.core.width, line.core)):
        take(_cut_line(island, line, taken))
    for piece in list(_strays(island, taken)):
        met = [line for line in lone if line.core.overlap(piece.frame)]
        if all(encloses(grown(piece.frame, 2, 2), line.core) for line in met):
            take([replace(piece, stray=not met)])
            lone = [line for line in lone if line not in met]
    for line in lone:
        take(_cut_line(island, line, taken))
    return pieces


def _cut_line(island: Image, line: TextLine, taken: Image) -> Iterator[Piece]:
    height = line.core.height + 2 * line.margin
    area = clipped(grown(line.core, line.margin + height, line.margin + height // 3), island)
    core = line.core.moved(-area.left, -area.top)
    plane = _clearest_plane(crop(island, area), core).astype(np.int16)
    own = crop(plane, grown(core, line.margin, line.margin))
    paper = median(own)
    contrast = int(np.abs(crop(plane, grown(core, 1, line.margin // 2)) - paper).max())
    faintest = min(max(contrast // 3, 8), 44)

    busy = (np.abs(plane[:, core.left : core.right] - paper) > faintest).sum(1)
    top = _quietest(busy, 0, core.top + 1, core.top - line.margin)
    bottom = _quietest(busy, core.bottom - 1, len(busy), core.bottom - 1 + line.margin)
    band = plane[top : bottom + 1]
    # Where the rows over and under the text agree, they show that column's background: a tab's colour, or a divider.
    background = np.clip(paper, np.minimum(band[0], band[-1]), np.maximum(band[0], band[-1]))
    if (busy[top] or busy[bottom]) and max(busy[top], busy[bottom]) > 0.2 * core.width > min(busy[top], busy[bottom]):
        background = np.full_like(background, paper)
    relief = band - background
    frame = Rect(area.left, area.top + top, area.right, area.top + bottom + 1)
    ink = (np.abs(relief) > faintest) & ~crop(taken, frame)
    # A border that the text touches goes on beyond the line, which no letter does.
    marked = np.abs(plane - paper) > faintest
    goes_on = (marked[core.top :].all(0) & (len(plane) - bottom > 2)) | (marked[: core.bottom].all(0) & (top > 1))
    ink[:, goes_on & (np.abs(background - paper) <= faintest)] = False
    ink = _text_only(ink, core.moved(0, -top), line.margin)
    glyphs = _without_bars(_glyphs(ink), ink)
    if not glyphs:
        return
    tall = tall_height(glyphs)
    rows = around(glyphs)
    for group in _with_punctuation(grouped(glyphs, max(_WIDE_GAP * tall, 4)), tall):
        box = around(group)
        if box.height < 0.6 * tall:
            # A dash or a full stop is known only by its place in the line.
            box = box._replace(top=rows.top, bottom=rows.bottom)
        box = clipped(grown(box, 1, 1), ink)
        yield _piece(crop(relief, box), int(background[box.centre.x]), box, group, frame)


def _clearest_plane(image: Image, core: Rect) -> Image:
    """Grey, unless the text differs from its background mostly in colour."""
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    spread = int(np.ptp(crop(grey, core)))
    if spread >= 64:
        return grey
    spreads = np.ptp(crop(image, core), axis=(0, 1))
    return image[:, :, int(spreads.argmax())] if spreads.max() > 2 * spread else grey


def _quietest(busy: Image, start: int, end: int, expected: int) -> int:
    cost = busy[start:end] + np.abs(np.arange(start, end) - expected) * (3 / len(busy))
    return start + int(cost.argmin())


def _text_only(ink: Image, core: Rect, margin: int) -> Image:
    height, width = ink.shape
    for row in np.flatnonzero((ink[:, 0] | ink[:, -1]) & (ink.sum(1) > 1.5 * height)):
        for left, right in runs(ink[row]):
            if right - left > 1.5 * height and (left == 0 or right == width):
                ink[row, left:right] = False  # A rule, which goes on beyond the line.
    numbers, parts = blobs(ink)
    keep = np.zeros(len(parts) + 1, bool)
    outside = []
    for number, box, area in parts:
        central = box.top < core.bottom and box.bottom > core.top
        at_top, at_bottom = box.top <= 1, box.bottom >= height - 1
        beyond = box.right <= core.left or box.left >= core.right
        if not central and (box.top == 0 or box.bottom == height or box.width > 1.5 * height):
            continue  # A neighbouring line, or a bar under a chosen tab.
        if box.height > core.height + 4 and (box.width > 1.5 * box.height or box.height > core.height + 2 * margin):
            inset = max(box.height // 5, 3)
            inside = crop(numbers, grown(box, -inset, -inset))
            if inside.any() and not (inside == number).any():
                continue  # The outline of a button.
        if at_top and at_bottom and beyond and area < 4 * height:
            continue  # The side of a button.
        if box.right > core.left - margin // 2 and box.left < core.right + margin // 2:
            keep[number] = True
        elif not (at_top or at_bottom) and box.left > 0 and box.right < width:
            outside.append((number, box))
    # The detector often stops short of a minus sign or a colon.
    if keep.any():
        text = around(box for number, box, _ in parts if keep[number])
        for number, box in sorted(outside, key=lambda part: abs(part[1].centre.x - core.centre.x)):
            if max(box.left - text.right, text.left - box.right) <= 0.3 * text.height and box.height <= text.height:
                keep[number] = True
                text = text._replace(left=min(text.left, box.left), right=max(text.right, box.right))
    return np.asarray(keep[numbers])


def _glyphs(ink: Image) -> list[Rect]:
    spans = runs(ink.any(0))
    if not spans:
        return []
    filled = np.logical_or.reduceat(ink, [left for left, _ in spans], axis=1)
    tops, bottoms = filled.argmax(0).tolist(), (len(ink) - filled[::-1].argmax(0)).tolist()
    return [Rect(left, top, right, bottom) for (left, right), top, bottom in zip(spans, tops, bottoms, strict=True)]


def _without_bars(glyphs: list[Rect], ink: Image) -> list[Rect]:
    """Leave out upright lines that reach both over and under the letters: borders, dividers and the text cursor."""
    thin = [glyph for glyph in glyphs if glyph.width <= 0.12 * glyph.height + 1 and crop(ink, glyph).all(0).any()]
    if not thin or len(thin) == len(glyphs):
        return glyphs
    text = around(glyph for glyph in glyphs if glyph not in thin)
    bars = [
        bar for bar in thin if bar.top < text.top and bar.bottom > text.bottom and 1.15 < bar.height / text.height < 2.2
    ]
    return [glyph for glyph in glyphs if glyph not in bars]


def _with_punctuation(groups: Sequence[list[Rect]], tall: int) -> list[list[Rect]]:
    """In a typewriter font a colon or a dot stands far from its word, but is best read with it."""
    joined = [groups[0]]
    for group in groups[1:]:
        slight = all(glyph.width <= 0.3 * tall and glyph.height < 0.85 * tall for glyph in group)
        if slight and group[0].left - joined[-1][-1].right <= tall:
            joined[-1] = joined[-1] + group
        else:
            joined.append(group)
    return joined


def tall_height(glyphs: Sequence[Rect]) -> int:
    """About the height of a capital, whatever dots, dashes and icons the line has."""
    tallest = max(glyph.height for glyph in glyphs)
    heights = sorted(glyph.height for glyph in glyphs if 3 * glyph.height >= tallest)
    return heights[2 * (len(heights) - 1) // 3 + (len(heights) == 2)]


def grouped(glyphs: Sequence[Rect], gap: float) -> list[list[Rect]]:
    groups = [[glyphs[0]]]
    for glyph in glyphs[1:]:
        if glyph.left - groups[-1][-1].right >= gap:
            groups.append([])
        groups[-1].append(glyph)
    return groups


def _piece(relief: Image, paper: int, box: Rect, glyphs: Sequence[Rect], origin: Rect, stray: bool = False) -> Piece:
    darkest, lightest = min(int(relief.min()), 0), max(int(relief.max()), 0)
    tone = paper + (lightest if lightest > -darkest else darkest)
    if lightest > -darkest:
        relief, darkest, lightest = -relief, -lightest, -darkest
    gain = 255 / max(lightest - darkest, 1)
    picture = ((relief - darkest) * gain).astype(np.uint8)
    placed = [glyph.moved(origin.left, origin.top) for glyph in glyphs]
    return Piece(box.moved(origin.left, origin.top), picture, int(-darkest * gain), placed, tone, stray)


def _strays(island: Image, taken: Image) -> Iterator[Piece]:
    grey = cv2.cvtColor(island, cv2.COLOR_BGR2GRAY)
    edges = (np.maximum(steps(grey, 1, 0), steps(grey, 0, 1)) > 24).view(np.uint8)
    _, parts = blobs(cv2.dilate(edges, np.ones((3, 3), np.uint8)))
    small = np.zeros_like(edges)
    free = [box for _, box, _ in parts if max(box.width, box.height) <= _LARGEST_STRAY and not crop(taken, box).any()]
    for box in sorted(free, key=lambda box: box.width * box.height):
        # The outline of a small key is not part of what the key says.
        if not crop(small, grown(box, -3, -3)).any():
            crop(small, box)[:] = 1
    # The strokes of `=`, `÷` and `i` belong together.
    # Without the padding, a mark near the island's edge would be joined to that edge.
    closed = cv2.morphologyEx(np.pad(small, 2), cv2.MORPH_CLOSE, np.ones((5, 3), np.uint8))
    for _, box, _ in blobs(np.ascontiguousarray(closed[2:-2, 2:-2]))[1]:
        area = grown(box, 1, 1)
        if area != clipped(area, grey) or max(box.width, box.height) > _LARGEST_STRAY or crop(taken, area).any():
            continue
        patch = crop(grey, area).astype(np.int16)
        rim = np.concatenate([patch[0], patch[-1], patch[:, 0], patch[:, -1]])
        relief = patch - median(rim)
        contrast = int(np.abs(relief).max())
        if contrast < 48 or np.ptp(rim) > contrast // 6 or min(relief.max(), -relief.min()) > contrast // 4:
            continue
        glyphs = _glyphs(np.abs(relief) > contrast // 3)
        inked = grown(around(glyphs), 1, 1)
        yield _piece(crop(relief, inked), median(rim), inked, glyphs, area, stray=True)
