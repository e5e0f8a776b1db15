"""Words to labels, along a row: a space joins them, and a wider gap, a border or an icon parts them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

import numpy as np

from surehand.desktop.choosing import same_row
from surehand.desktop.geometry import Rect, crop
from surehand.desktop.labels import is_ideograph
from surehand.desktop.ocr.pixels import Image, Neighbourhood, around, grown
from surehand.desktop.ocr.recognition import SURE
from surehand.desktop.ocr.words import Word

_WIDEST_SPACE = 0.68
"""In ems, from ink to ink. The widest spaces of proportional fonts measure about 0.55."""
_DIVIDERS = frozenset("|｜·•›»>")
_OPENING, _CLOSING = "（“‘《【「", "，。、：；！？）”’》】」,:;!?)"
_SHAPES = frozenset("口囗囧冈日曰回田目凸凹区巴白〇○◯□■●◎")

_DIGIT_FOR_LETTER = re.compile(r"(?<!\S)0(?=(?!px|ms|x|b)[a-z]{2,}\b)")
_DASH_FOR_ONE = re.compile(r"(?<=[\u4e00-\u9fff])—(?=[\u4e00-\u9fff])")
_DOTS = re.compile(r"(?<=[\w%)）])(?: ?[.…]){2,}$")


@dataclass(frozen=True)
class Label:
    text: str
    box: Rect
    confidence: float
    em: float
    baseline: float
    tone: int
    outline: Rect
    """Its box with the icons that it carries."""
    aliases: tuple[str, ...] = ()
    """Other whole readings, such as `+ New` for `New`."""


def labels_in_rows(words: Sequence[Word], grey: Image) -> list[Label]:
    pictures = Neighbourhood((word.box, word.box) for word in words if len(word.text) < 2 and word.box.height > 14)
    return [label for row in _rows(words, grey) for label in _labels(row, pictures)]


def divided(strip: Image) -> bool:
    """Whether a line or a change of background runs the whole way across this strip, from its left to its right."""
    if strip.shape[0] < 2 or strip.shape[1] < 2:
        return False
    change = np.diff(strip.astype(np.int16), axis=0)
    least, most = change.min(1), change.max(1)
    # A shadow under the text changes too, but unevenly.
    return bool((((least >= 4) & (most <= 1.5 * least)) | ((most <= -4) & (least >= 1.5 * most))).any())


def _rows(words: Sequence[Word], grey: Image) -> list[list[Word]]:
    """Runs of words that are level, near each other and not fenced apart."""
    rows: list[list[Word]] = []
    ends: Neighbourhood[tuple[Word, list[Word]]] = Neighbourhood()
    for word in sorted(words, key=lambda word: word.box.left):
        open_rows = [row for last, row in ends.touching(word.box) if row[-1] is last and _continues(row, word, grey)]
        if not open_rows:
            rows.append([])
        row = max(open_rows, key=lambda row: row[-1].box.right) if open_rows else rows[-1]
        row.append(word)
        body = _body(row)
        reach = round(2.4 * max(body.height, word.box.height, 4))
        ends.add(grown(Rect(word.box.right, body.top, word.box.right + reach, body.bottom), 3, 2), (word, row))
    return rows


def _body(row: Sequence[Word]) -> Rect:
    """The latest word that shows how tall the line is."""
    return next((word for word in reversed(row[-3:]) if word.em), row[-1]).box


def _continues(row: Sequence[Word], word: Word, grey: Image) -> bool:
    body, last = _body(row), row[-1].box
    if not same_row(grown(body, 0, 0 if word.em else 2), word.box):
        return False
    if word.box.left - last.right < 4:
        return True
    rows = max(body, word.box, key=lambda box: box.height)
    return not divided(crop(grey, Rect(last.right + 1, rows.top - 1, word.box.left - 1, rows.bottom + 1)).T)


def _labels(row: Sequence[Word], pictures: Neighbourhood[Rect]) -> Iterator[Label]:
    phrases = [[row[0]]]
    for at in range(1, len(row)):
        if not _is_space(row, at):
            phrases.append([])
        phrases[-1].append(row[at])
    for phrase in phrases:
        for caption in _captions(phrase, pictures):
            yield from _without_icons(caption)
    # `姓　名` is spread out to line up with longer labels, but `是　否` are two, so both readings stand.
    spread: list[Word] = []
    for phrase in [*phrases, []]:
        name = _joined(phrase).rstrip(":：")
        if len(name) == 1 and is_ideograph(name) and name not in _SHAPES and phrase[0].text:
            spread += phrase
            continue
        if len({word.text for word in spread if word.em}) > 1:
            yield _label(spread, spread)
        spread = []


def _captions(phrase: Sequence[Word], pictures: Neighbourhood[Rect]) -> Iterator[Sequence[Word]]:
    """Captions in a ribbon can be little more than a space apart, but each is centred under its own picture."""
    em = _em(phrase)
    cuts = [at for at in range(1, len(phrase)) if phrase[at].box.left - phrase[at - 1].box.right >= 0.45 * em]
    parts = [phrase[start:end] for start, end in pairwise([0, *cuts, len(phrase)])]

    def pictured(box: Rect) -> bool:
        # As far as the second line of a caption lies below its picture.
        over = pictures.touching(Rect(box.left, round(box.top - 3 * em), box.right, box.top))
        return any(picture.height > 1.4 * em and abs(picture.centre.x - box.centre.x) <= 0.3 * em for picture in over)

    if cuts and all(pictured(around(word.box for word in part)) for part in parts):
        yield from parts
    else:
        yield phrase


def _is_space(row: Sequence[Word], at: int) -> bool:
    before, word = row[at - 1], row[at]
    gap = word.box.left - before.box.right
    em = _em(row[max(at - 2, 0) : at + 2])
    if gap <= _WIDEST_SPACE * em:
        return True
    if not (before.text and word.text):
        return False
    # Full-width punctuation leaves most of its square empty.
    if not (before.text[-1] + word.text[0]).isascii():
        slack = (before.text[-1] in _CLOSING and before.text[-1] not in "：:)") + (word.text[0] in _OPENING)
        return gap <= (0.4 + 0.65 * slack) * em
    if gap > 1.3 * em:
        return False
    goes_on = word.text[0].islower() and word.text[0] != "v" and before.text[0].isupper() and gap <= em
    return goes_on or _fixed_pitch(row, at) or _in_stretched_sentence(row, at, gap)


def _fixed_pitch(row: Sequence[Word], at: int) -> bool:
    """Whether the words around this gap are in a typewriter font, with one empty cell between them."""
    start, end = at - 1, at + 1
    while start > 0 and len(_joined(row[start:at])) < 3 and row[start].spaced is not None:
        start -= 1
    while end < len(row) and len(_joined(row[at:end])) < 3 and row[end].spaced is not None:
        end += 1
    left, right = _joined(row[start:at]), _joined(row[at:end])
    cells = len(left) + 1 + len(right)
    glyphs = [glyph for word in row[start:end] for glyph in word.glyphs]
    pitch = (glyphs[-1].right - glyphs[0].left) / (cells - 0.2)
    first, last = (
        (glyph.width - max(round(glyph.width / pitch + 0.1) - 1, 0) * pitch) / 2 for glyph in (glyphs[0], glyphs[-1])
    )
    origin = glyphs[0].left + first
    pitch = (glyphs[-1].right - last - origin) / (cells - 1)
    if not 0.45 <= pitch / _em(row[start:end]) <= 0.8:
        return False
    errors = []
    for glyph in glyphs:
        # Characters that touch make one glyph of several cells.
        count = max(round(glyph.width / pitch + 0.1), 1)
        cell = ((glyph.left + glyph.right) / 2 - origin) / pitch - (count - 1) / 2
        errors.append(abs(cell - round(cell)))
    blank = origin + len(left) * pitch
    gap_fits = (
        row[at - 1].box.right - 1 <= blank - pitch / 2 + 0.1 * pitch and blank + 0.4 * pitch <= row[at].box.left + 1
    )
    return gap_fits and max(errors) <= 0.2 + 0.5 / pitch and sum(errors) / len(errors) <= 0.07 + 0.2 / pitch


def _in_stretched_sentence(row: Sequence[Word], at: int, gap: int) -> bool:
    """Justified text has wide spaces, but unlike a row of menus it goes on in lower case."""
    near = row[max(at - 3, 0) : at + 3]
    gaps = [word.box.left - before.box.right for before, word in pairwise(near)]
    lower = sum(word.text[:1].islower() for word in near)
    return len(near) >= 4 and lower >= len(near) - 2 and gap <= 1.4 * median_low(gaps) + 1


def _without_icons(phrase: Sequence[Word]) -> Iterator[Label]:
    solid = [word for word in phrase if word.em and len(word.text) > 1] or [
        word for word in phrase if word.em and word.confidence >= SURE and word.text not in _SHAPES
    ][-1:]
    if not solid:
        if said := [word for word in phrase if word.text]:
            yield _label(said, phrase)
        return
    start = 0
    for at in range(len(phrase) + 1):
        if at < len(phrase) and not _parts(phrase, at, solid):
            continue
        own = list(phrase[start:at])
        carried = list(phrase[max(start - 1, 0) : at + (at == len(phrase) - 1)])
        while len(own) > 1 and _is_icon(own[0], own[1], solid):
            del own[0]
        while len(own) > 1 and _is_icon(own[-1], own[-2], solid):
            del own[-1]
        if any(word.text for word in own):
            yield _label(own, carried)
        start = at + 1


def _parts(phrase: Sequence[Word], at: int, solid: Sequence[Word]) -> bool:
    """Whether this is plainly no text, so that what stands on either side of it are two labels."""
    word = phrase[at]
    if word in solid:
        return False
    em = _em(solid)
    if not word.text and word.box.height > 0.8 * em:
        return word.box.width < 2 * word.box.height
    if 0 < at < len(phrase) - 1 and _is_divider(word, solid[0].baseline, em):
        return min(word.box.left - phrase[at - 1].box.right, phrase[at + 1].box.left - word.box.right) > 0.25 * em
    return len(word.text) == 1 and min(word.box.height, 1.3 * word.box.width) > 1.15 * em + 1


def _is_divider(word: Word, baseline: float, em: float) -> bool:
    """A bullet may read as a full stop and a chevron as nothing, but both stand at half height."""
    if word.text not in ("", "."):
        return word.text in _DIVIDERS
    return word.box.width <= word.box.height + 1 and 0.18 * em <= baseline - word.box.centre.y <= 0.5 * em


def _is_icon(word: Word, neighbour: Word, solid: Sequence[Word]) -> bool:
    """Whether the first or last word of a phrase is a picture that was read as a character, like a lens as Q."""
    if not word.text or len(word.text) > 2:
        return not word.text
    others = [other for other in solid if other is not word]
    if not others:
        return False
    model = min(others, key=lambda other: abs(other.box.left - word.box.left))
    em = model.em or model.box.height
    leading = word.box.left < neighbour.box.left
    gap = neighbour.box.left - word.box.right if leading else word.box.left - neighbour.box.right
    if word.em is None:
        sign = word.text[0]
        pictorial = unicodedata.category(sign) in ("So", "Sk") or "←" <= sign <= "⇿" or sign in "<>‹›«»•·√∨∧"
        large = min(word.box.width, word.box.height) > 0.85 * em + 1 and sign not in "&%@#"
        marker = pictorial or (leading and sign in "+×=≡")
        arrow = not leading and sign in "-_~" and word.box.height >= max(0.2 * em, 3)
        return large or arrow or word.confidence < 0.5 or (marker and any(letter.isalpha() for letter in model.text))
    slack = 0.12 * em + 0.75
    if len(word.text) == 2:
        return word.box.height > 1.15 * em + 1 and word.confidence < SURE
    if is_ideograph(word.text):
        if not any(map(is_ideograph, model.text)):
            return word.confidence < 0.98 or word.text in _SHAPES or abs(word.em - em) > 2 * slack
        if gap < 0.2 * em or gap + word.box.width / 2 < 0.72 * em:
            return False  # It stands in the line's own grid of squares.
        return word.confidence < SURE or word.text in _SHAPES or word.em > em + slack
    squat, square = word.box.width >= 1.35 * word.box.height, word.box.width >= 0.9 * word.box.height
    if (word.text in "vV" and squat) or (word.confidence < 0.6 and square and gap > 0.25 * em):
        return True
    if (
        word.text.isdigit()
        and (neighbour.text or " ")[0 if leading else -1] in "0123456789.,:-/"
        and word.confidence >= SURE
    ):
        return False
    unspaced = (neighbour if leading else word).spaced is False and gap < 0.45 * em
    if unspaced and word.confidence >= SURE and word.text not in "vVOoQ" and word.box.height <= em:
        return False
    rise = word.em * 0.74 if word.text.lower() not in "cosuvwxz" else None
    heights = (0.54, 0.74) if rise is None else (0.74 * word.box.height / rise,)
    sized = any(abs(word.box.height - share * em) <= slack for share in heights)
    level = abs(word.baseline - model.baseline) <= slack
    round_as_a_ring = word.text in "Oo0Q" and square and leading and gap > 0.3 * em
    return not (sized and level) or round_as_a_ring


def _em(words: Sequence[Word]) -> float:
    sizes = [word.em for word in words if word.em for _ in range(min(len(word.text), 4) ** 2)]
    return median_low(sizes) if sizes else max(word.box.height for word in words)


def _joined(words: Sequence[Word]) -> str:
    text = ""
    for at, word in enumerate(words):
        gap = word.box.left - words[at - 1].box.right
        if text and word.text:
            unspaced = min(text[-1], word.text[0]) > "\u2017" or word.text[0] in _CLOSING
            text += " " * (word.spaced if word.spaced is not None else not unspaced and gap > 0.25 * _em(words))
        text += word.text
    return text


def _label(own: Sequence[Word], carried: Sequence[Word]) -> Label:
    text = _DOTS.sub("...", _DIGIT_FOR_LETTER.sub("O", _joined(own)))
    text = _DASH_FOR_ONE.sub("一", text)
    model = max(own, key=lambda word: (word.em is not None, len(word.text)))
    with_icons = _joined(carried)
    em = _em(own)
    last_three = [glyph for word in carried for glyph in word.glyphs][-3:]
    if len(last_three) == 3 and all(max(dot.width, dot.height) <= 0.2 * em + 1 for dot in last_three):
        text = with_icons = text.rstrip(".…·,。 ") + "..."
    return Label(
        text,
        around(word.box for word in own),
        min(word.confidence for word in own if word.text),
        em,
        model.baseline,
        model.tone,
        around(word.box for word in carried),
        (with_icons,) if with_icons != text else (),
    )
