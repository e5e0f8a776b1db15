"""Labels to passages, down a column: which lines are one wrapped label or paragraph, and which are a list."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from surehand.desktop.geometry import Rect, crop
from surehand.desktop.labels import is_ideograph
from surehand.desktop.ocr.pixels import Image, Neighbourhood, around, grown, median
from surehand.desktop.ocr.spacing import Label, divided

_LOOSE, _LOOSEST_LABEL, _LOOSEST_PARAGRAPH = 1.45, 1.62, 1.95
"""From baseline to baseline, in ems."""
_LONG_LINE = 12
_UNFINISHED = ("&", ",", "，", "、", "-", "/", " and", " or", " of", " to", " the", " a", " for", " with")


@dataclass(frozen=True)
class Passage:
    """One label or paragraph. None of its lines can be found alone."""

    whole: Label
    lines: Sequence[Label]

    @property
    def prose(self) -> bool:
        return any(map(_is_prose, self.lines))

    @property
    def may_be_list(self) -> bool:
        """Two lines that are flush left or loosely set may be two items, unless the second plainly goes on."""
        if len(self.lines) != 2 or self.prose:
            return False
        upper, lower = self.lines
        goes_on = lower.text[0].islower() or upper.text.endswith(_UNFINISHED)
        ragged = _flush(upper, lower) and not _centred(upper, lower)
        return (ragged or _pitch(upper, lower) > _LOOSE) and not goes_on


def passages(labels: Sequence[Label], grey: Image) -> list[Passage]:
    return [_passage(lines) for stack in _stacks(labels, grey) for lines in _split(stack, grey)]


def _stacks(labels: Sequence[Label], grey: Image) -> list[list[Label]]:
    """Runs of lines in one style, each close under the one before."""
    stacks: list[list[Label]] = []
    ends: Neighbourhood[tuple[Label, list[Label]]] = Neighbourhood()
    for label in sorted(labels, key=lambda label: label.baseline):
        over = [stack for last, stack in ends.touching(label.box) if stack[-1] is last and _under(last, label, grey)]
        if not over:
            stacks.append([])
        stack = min(over, key=lambda stack: abs(stack[-1].box.centre.x - label.box.centre.x)) if over else stacks[-1]
        stack.append(label)
        ends.add(label.box._replace(bottom=round(label.baseline + _LOOSEST_PARAGRAPH * label.em)), (label, stack))
    return stacks


def _under(upper: Label, lower: Label, grey: Image) -> bool:
    sizes = sorted((upper.em, lower.em))
    # One letter laid on the wrong ink spoils a type size, so lines of one height are not told apart by it.
    one_size = sizes[1] <= 1.25 * sizes[0] + 1 or abs(upper.box.height - lower.box.height) <= 1
    if not one_size or abs(upper.tone - lower.tone) > 70:
        return False
    if not 0.7 <= _pitch(upper, lower) <= _LOOSEST_PARAGRAPH:
        return False
    if not (_flush(upper, lower) or _centred(upper, lower) or _is_prose(upper)):
        return False
    left, right = max(upper.box.left, lower.box.left), min(upper.box.right, lower.box.right)
    return not divided(crop(grey, Rect(left, upper.box.bottom, right, lower.box.top)))


def _split(stack: Sequence[Label], grey: Image) -> Iterator[Sequence[Label]]:
    pairs = list(pairwise(stack))
    if pairs and _is_one_label(stack, grey):
        yield stack
        return
    widest = max(label.box.width for label in stack)
    start = 0
    for at, (upper, lower) in enumerate(pairs, 1):
        if not _runs_on(upper, lower, widest):
            yield stack[start:at]
            start = at
    yield stack[start:]


def _is_one_label(stack: Sequence[Label], grey: Image) -> bool:
    """A few close lines, as under an icon. Two that could as well be a short list count, so that neither is clicked."""
    pairs = list(pairwise(stack))
    if len(stack) > 4 or any(_separate(*pair) for pair in pairs):
        return False
    if not any(character.isalpha() for character in stack[0].text) or len(stack[0].text) == 1:
        return False
    if _fills_a_button(stack, grey):
        return True
    if any(_pitch(*pair) > _LOOSEST_LABEL for pair in pairs):
        return False
    if len(stack) == 2:
        upper, lower = stack
        if _is_titled(upper, lower, grey):
            return False
        phrase = " " in upper.text or sum(map(is_ideograph, upper.text)) > 3
        if _flush(upper, lower) and abs(upper.box.right - lower.box.right) > 0.3 * upper.em:
            return not upper.text.endswith((".", "。")) and (phrase or _pitch(upper, lower) <= 1.4)
        return True
    return all(_centred(*pair) for pair in pairs) and not all(_flush(*pair) for pair in pairs) and len(stack) == 3


def _is_titled(upper: Label, lower: Label, grey: Image) -> bool:
    """A title over a fainter or lighter second line, as in a list of chats or files."""
    ragged = _flush(upper, lower) and abs(upper.box.right - lower.box.right) > 0.2 * upper.em + 1
    if not ragged or upper.text.isascii() != lower.text.isascii():
        return False
    (strong, thick), (faint, thin) = (_stroke(crop(grey, grown(line.box, 2, 2))) for line in (upper, lower))
    return min(len(upper.text), len(lower.text)) > 3 and (faint < 0.78 * strong or thick > 1.38 * thin)


def _stroke(line: Image) -> tuple[float, float]:
    """The ink's contrast, and the mean width of its strokes."""
    ink = np.abs(line.astype(np.int16) - median(np.concatenate([line[0], line[-1]])))
    edges = sum(np.abs(np.diff(ink, axis=axis, prepend=0, append=0)).sum() for axis in (0, 1))
    return float(ink.max()), float(2 * ink.sum() / max(edges, 1))


def _fills_a_button(stack: Sequence[Label], grey: Image) -> bool:
    """A border runs close around all the lines. A list leaves room at its right, or has more items."""
    box, reach = around(line.box for line in stack), round(1.2 * stack[0].em)
    sides = (
        crop(grey, box._replace(top=box.top - reach, bottom=box.top)),
        crop(grey, box._replace(top=box.bottom, bottom=box.bottom + reach)),
        crop(grey, box._replace(left=box.left - reach, right=box.left)).T,
        crop(grey, box._replace(left=box.right, right=box.right + reach)).T,
    )
    worded = all(any(map(str.isalpha, line.text)) for line in stack)
    return len(stack) <= 3 and worded and all(map(divided, sides))


def _separate(upper: Label, lower: Label) -> bool:
    """Each line has a bullet, box or icon of its own, or the two cannot be one phrase."""
    bulleted = lower.outline.left < lower.box.left and _flush(upper, lower)
    # Such as a time over a date.
    figures = upper.text[0].isdigit() and not any(map(str.isalpha, lower.text)) and not _is_prose(upper)
    return bulleted or figures or upper.text == lower.text or upper.text.endswith((":", "：", "...", "…"))


def _runs_on(upper: Label, lower: Label, widest: int) -> bool:
    """Whether the upper line broke off only because it was full."""
    if _separate(upper, lower):
        return False
    if upper.text.endswith(_UNFINISHED) and len(upper.text) > 3:
        return True
    next_word = 2 if is_ideograph(lower.text[0]) else len(lower.text.split()[0]) + 1
    full = upper.box.width + (next_word + 1) * lower.box.width / len(lower.text) + upper.em > widest
    mid_sentence = lower.text.split()[0].isalpha() and lower.text[0].islower() and " " in upper.text
    return full and (_is_prose(upper) or (mid_sentence and _pitch(upper, lower) <= _LOOSEST_LABEL))


def _is_prose(line: Label) -> bool:
    words = sum(word.islower() for word in line.text.split())
    return line.box.width >= _LONG_LINE * line.em and (words >= 3 or sum(map(is_ideograph, line.text)) >= _LONG_LINE)


def _pitch(upper: Label, lower: Label) -> float:
    return (lower.baseline - upper.baseline) / max(upper.em, lower.em)


def _flush(upper: Label, lower: Label) -> bool:
    return abs(upper.box.left - lower.box.left) <= 0.2 * upper.em + 1


def _centred(upper: Label, lower: Label) -> bool:
    # A drop-down arrow that was not seen pushes its line aside.
    offset = min(
        abs(one.centre.x - other.centre.x) for one in (upper.box, upper.outline) for other in (lower.box, lower.outline)
    )
    return offset <= 0.65 * upper.em


def _passage(lines: Sequence[Label]) -> Passage:
    if len(lines) == 1:
        return Passage(lines[0], lines)
    text = lines[0].text
    for line in lines[1:]:
        unspaced = is_ideograph(text[-1]) or is_ideograph(line.text[0]) or (text[-1] == "-" and text[-2:-1].isalpha())
        text += line.text if unspaced else f" {line.text}"
    box = around(line.box for line in lines)
    confidence = min(line.confidence for line in lines)
    return Passage(replace(lines[0], text=text, box=box, outline=box, confidence=confidence, aliases=()), lines)
