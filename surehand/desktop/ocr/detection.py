"""Where the lines of text are. Islands are cut and packed onto small sheets, so small text is never scaled."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from surehand.desktop.geometry import Point, Rect, crop
from surehand.desktop.ocr.engines import Network
from surehand.desktop.ocr.pixels import Image, Neighbourhood, blobs, clipped, grown

_SHEET = 512
_OVERLAP = 32
_MARGIN = 2
_LIKELY, _SURE = 0.3, 0.5
_HEADLINE, _SHRINK = 96, 4
"""Text of this height can be too large for the network, so it is also looked for in a smaller copy."""


@dataclass(frozen=True)
class TextLine:
    core: Rect
    """The middle of the line, as the network marks it."""
    margin: int
    """About how far the line reaches beyond its core."""


@dataclass(frozen=True)
class _Tile:
    island: int
    box: Rect
    """What the network sees of the island."""
    kept: Rect
    """The part of that which is not near a cut."""


def detect_lines(network: Network, islands: Sequence[Image]) -> list[list[TextLine]]:
    large = [at for at, island in enumerate(islands) if min(island.shape[:2]) >= _HEADLINE]
    shrunk = [
        cv2.resize(islands[at], None, fx=1 / _SHRINK, fy=1 / _SHRINK, interpolation=cv2.INTER_AREA) for at in large
    ]
    found = _detect(network, [*islands, *shrunk])
    for at, small_lines in zip(large, found[len(islands) :], strict=True):
        for line in small_lines:
            core = clipped(Rect(*(_SHRINK * edge for edge in line.core)), islands[at])
            headline = _HEADLINE <= 2 * core.height <= core.width
            if headline and not any(core.overlap(other.core) for other in found[at]):
                found[at].append(TextLine(core, _SHRINK * line.margin))
    return found[: len(islands)]


def _detect(network: Network, islands: Sequence[Image]) -> list[list[TextLine]]:
    likelihoods = [np.zeros(island.shape[:2], np.float32) for island in islands]
    tiles = [
        _Tile(number, Rect(left, top, right, bottom), Rect(keep_left, keep_top, keep_right, keep_bottom))
        for number, island in enumerate(islands)
        for top, bottom, keep_top, keep_bottom in _cuts(island.shape[0])
        for left, right, keep_left, keep_right in _cuts(island.shape[1])
    ]
    for placed in _sheets(tiles):
        # Few sizes, because the engine prepares anew for each.
        width = _round_up(max(at.x + tile.box.width + _MARGIN for tile, at in placed), 128)
        height = _round_up(max(at.y + tile.box.height + _MARGIN for tile, at in placed), 32)
        sheet = np.full((height, width, 3), 255, np.uint8)
        for tile, at in placed:
            part = crop(islands[tile.island], tile.box)
            framed = cv2.copyMakeBorder(part, _MARGIN, _MARGIN, _MARGIN, _MARGIN, cv2.BORDER_REPLICATE)
            crop(sheet, grown(Rect.sized(*at, tile.box.width, tile.box.height), _MARGIN, _MARGIN))[:] = framed
        marks = network(np.asarray(cv2.dnn.blobFromImage(sheet, 1 / 127.5, mean=(127.5,) * 3), np.float32))[0, 0]
        for tile, at in placed:
            on_sheet = tile.kept.moved(at.x - tile.box.left, at.y - tile.box.top)
            crop(likelihoods[tile.island], tile.kept)[:] = crop(marks, on_sheet)
    return [_mended(_lines(likelihood)) for likelihood in likelihoods]


def _cuts(length: int) -> Iterator[tuple[int, int, int, int]]:
    room = _SHEET - 2 * _MARGIN
    start = 0
    while start + room < length:
        yield start, start + room, start and start + _OVERLAP, start + room - _OVERLAP
        start += room - 2 * _OVERLAP
    yield start, length, start and start + _OVERLAP, length


def _sheets(tiles: Sequence[_Tile]) -> list[list[tuple[_Tile, Point]]]:
    """Tallest first, each into the first free space that takes it."""
    sheets: list[list[tuple[_Tile, Point]]] = []
    spaces: list[tuple[int, Rect]] = []
    for tile in sorted(tiles, key=lambda tile: (-tile.box.height, -tile.box.width)):
        width, height = tile.box.width + 2 * _MARGIN, tile.box.height + 2 * _MARGIN
        fitting = (at for at, (_, space) in enumerate(spaces) if space.width >= width and space.height >= height)
        at = next(fitting, len(spaces))
        if at == len(spaces):
            spaces.append((len(sheets), Rect(0, 0, _SHEET, _SHEET)))
            sheets.append([])
        sheet, space = spaces[at]
        sheets[sheet].append((tile, Point(space.left + _MARGIN, space.top + _MARGIN)))
        beside = space._replace(left=space.left + width, bottom=space.top + height)
        under = space._replace(top=space.top + height)
        spaces[at : at + 1] = [(sheet, rest) for rest in (beside, under) if min(rest.width, rest.height) >= 16]
    return sheets


def _round_up(length: int, step: int) -> int:
    return -(-length // step) * step


def _mended(lines: Iterable[TextLine]) -> list[TextLine]:
    """Join the parts of a line that the network broke, which may be in the middle of a character."""
    whole: list[TextLine] = []
    ends: Neighbourhood[int] = Neighbourhood()
    for line in sorted(lines, key=lambda line: line.core.left):
        core, at = line.core, len(whole)
        for near in ends.touching(grown(core, line.margin, 0)):
            other = whole[near].core
            if min(core.bottom, other.bottom) - max(core.top, other.top) >= 0.55 * max(core.height, other.height):
                at, line = near, TextLine(core.union(other), max(line.margin, whole[near].margin))
                break
        whole[at : at + 1] = [line]
        ends.add(grown(line.core, line.margin, 0), at)
    return whole


def _lines(likelihood: Image) -> Iterator[TextLine]:
    numbers, parts = blobs(likelihood > _LIKELY)
    for number, core, area in parts:
        if area >= 6 and crop(likelihood, core)[crop(numbers, core) == number].mean() >= _SURE:
            # The network was trained to shrink each line by an amount that follows from its area and perimeter.
            width, height = core.width, core.height
            yield TextLine(core, max(2, round(0.8 * width * height / (width + height))))
