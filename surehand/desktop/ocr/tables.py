"""A table's cells, from its ruled lines where it has them, and from how its text lines up where it has none."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from surehand.capabilities.targets import Cell
from surehand.desktop.choosing import Candidate, in_rows, same_row
from surehand.desktop.geometry import Rect, crop
from surehand.desktop.ocr.fields import FAINTEST_BORDER
from surehand.desktop.ocr.pixels import Image, around, runs, steps
from surehand.desktop.ocr.scene import Lookup, Scene
from surehand.desktop.ocr.spacing import Label

Span = tuple[int, int]


@dataclass(frozen=True)
class _Table:
    left: int
    right: int
    header: Span
    rows: tuple[Span, ...]
    walls: tuple[int, ...]
    """Where its columns meet, if lines show that."""


def find_cells(image: Image, scene: Scene, cell: Cell, named: Lookup) -> list[Rect]:
    sheet = _Sheet(image, scene)
    cells = set()
    if isinstance(cell.column, str):
        headers = (header.item for header in named(cell.column))
        columns = [
            (table, sheet.column_of(table, header)) for header in headers if (table := sheet.table_under(header))
        ]
    else:
        columns = [(table, span) for table in sheet.grids() for span in sheet.columns(table)[cell.column - 1 :][:1]]
    for table, (left, right) in columns:
        if isinstance(cell.row, int):
            rows = list(table.rows[cell.row - 1 : cell.row])
        else:
            keys = [key.box.centre for key in named(cell.row) if table.left <= key.box.centre.x < table.right]
            rows = [(top, bottom) for top, bottom in table.rows if any(top <= key.y < bottom for key in keys)]
        cells |= {Rect(left, top, right, bottom) for top, bottom in rows}
    return list(cells)


class _Sheet:
    def __init__(self, image: Image, scene: Scene) -> None:
        self._across = steps(image, 0, 1) >= FAINTEST_BORDER
        self._upright = steps(image, 1, 0) >= FAINTEST_BORDER
        self._scene = scene
        # Close rows of a table can look like one wrapped label, so tables go by lines.
        self._text = [line.box for passage in scene.passages for line in passage.lines]

    def table_under(self, header: Label) -> _Table | None:
        return self._ruled(header) or self._under_header_bar(header) or self._unruled(header)

    def grids(self) -> list[_Table]:
        """Every table with lines between its columns. Without those, columns cannot be counted with certainty."""
        found: list[_Table] = []
        labels: Sequence[Candidate[Label]] = self._scene.labels
        for label in sorted(labels, key=lambda label: label.box.top):
            x, y = label.box.centre
            if not any(grid.left <= x < grid.right and grid.header[0] <= y < grid.rows[-1][1] for grid in found):
                table = self._ruled(label.item) or self._under_header_bar(label.item)
                if table and table.walls and self._is_walled(table):
                    found.append(table)
        return found

    def _is_walled(self, table: _Table) -> bool:
        """Whether the header is divided as the rows are, which a toolbar or title over the table is not."""
        own = self._walls(table.left, table.right, table.header)
        shared = sum(any(abs(wall - other) <= 2 for other in own) for wall in table.walls)
        return shared >= 0.8 * max(len(own), len(table.walls))

    def columns(self, table: _Table) -> list[Span]:
        spans = list(pairwise((table.left, *table.walls, table.right)))
        # A spreadsheet's row numbers have no heading, and are not one of its columns.
        corner = Rect(spans[0][0], table.header[0], spans[0][1], table.header[1])
        return spans if any(corner.contains(label.box.centre) for label in self._scene.labels) else spans[1:]

    def column_of(self, table: _Table, header: Label) -> Span:
        if table.walls:
            return next(
                span for span in pairwise((table.left, *table.walls, table.right)) if header.box.centre.x < span[1]
            )
        body = Rect(table.left, table.rows[0][0], table.right, table.rows[-1][1])
        others = [box for box in self._text if same_row(box, header.box) and not box.overlap(header.box)]
        under = [
            box
            for box in self._text
            if body.contains(box.centre)
            and _share_columns(box, header.box)
            and not any(_share_columns(box, other) for other in others)
        ]
        column = around([header.box, *under])
        margin = round(0.4 * header.em)
        return column.left - margin, column.right + margin

    def _ruled(self, header: Label) -> _Table | None:
        box, em = header.box, header.em
        rules = self._rules_under(box, em)
        if len(rules) < 2 or rules[0][0] - box.bottom > 1.5 * em:
            return None
        _, _, left, right = rules[0]
        # A header bar can be wider than the rows under it.
        left, right = max(left, rules[1][2]), min(right, rules[1][3])
        rows: list[Span] = []
        walls: tuple[int, ...] = ()
        for (_, top, _, _), (bottom, _, start, end) in pairwise(rules):
            row = (top, bottom)
            here = self._walls(left, right, row)
            if not rows:
                walls = here
            lines = self._lines_in(Rect(left, top, right, bottom))
            usual = rows[0][1] - rows[0][0] if rows else min(bottom - top, 5 * em)
            regular = abs(bottom - top - usual) <= 2 or (lines and 0.6 * usual <= bottom - top <= 3 * usual)
            same_width = abs(start - rules[1][2]) <= 2 * em and abs(end - rules[1][3]) <= 2 * em
            if (sum(len(line) > 1 for line in lines) > 1 and not here) or (len(lines) > 1 and len(rules) == 2):
                break  # Several rows with no line between them, such as a whole list inside its frame.
            if not (regular and same_width and (here or (not walls and lines))):
                break
            rows.append(row)
        if not rows or not left <= box.centre.x < right:
            return None
        # A cell's own content can look like a wall, so a wall must show in most rows.
        seen = [self._walls(left, right, row) for row in rows[:7]]
        shared = {x for walls in seen for x in walls if 2 * sum(x in other for other in seen) > len(seen)}
        walls = tuple(sorted(shared))
        if not walls and not any(
            same_row(text, box) and not text.overlap(box) and left <= text.left < right for text in self._text
        ):
            return None
        return _Table(left, right, (box.top - 2, box.bottom + 2), tuple(rows), walls)

    def _under_header_bar(self, header: Label) -> _Table | None:
        """A list whose header alone has lines, as most desktop programs draw it."""
        box, em = header.box, header.em
        rules = self._rules_under(box, em)
        if not rules or rules[0][0] - box.bottom > 1.5 * em:
            return None
        _, top, left, right = rules[0]
        walls = self._walls(left, right, (box.top - 2, rules[0][0]))
        inside = Rect(left, top, right, rules[1][0] if rules[1:] else len(self._across))
        lines = [around(row) for row in self._lines_in(inside)]
        if not walls or not lines or lines[0].top - top > 1.5 * em:
            return None
        middles = [line.centre.y for line in lines]
        pitch = (
            middles[1] - middles[0] if middles[1:] and middles[1] - middles[0] < 3.5 * em else 2 * (middles[0] - top)
        )
        even = next(
            (at for at, (y, below) in enumerate(pairwise(middles), 1) if abs(below - y - pitch) > 0.4 * em), None
        )
        rows = tuple((max(y - pitch // 2, top), y + pitch // 2) for y in middles[:even])
        return _Table(left, right, (box.top - 2, box.bottom + 2), rows, walls)

    def _lines_in(self, area: Rect) -> list[list[Rect]]:
        return in_rows((text for text in self._text if area.contains(text.centre)), _itself)

    def _rules_under(self, box: Rect, em: float) -> list[tuple[int, int, int, int]]:
        """Each line that runs the whole way under the box: its top, bottom, left and right."""
        left, right = min(box.left, round(box.centre.x - em)), max(box.right, round(box.centre.x + em))
        crossing = crop(self._across, Rect(left, box.bottom, right, len(self._across))).mean(1) >= 0.9
        rules: list[tuple[int, int, int, int]] = []
        for top, bottom in runs(crossing):
            top, bottom = top + box.bottom, bottom + box.bottom
            # Upright lines interrupt it where they cross, and the frame of a selected cell displaces it.
            marked = np.convolve(self._across[max(top - 2, box.bottom) : bottom + 2].any(0), np.ones(5), "same") > 0
            start, end = next((run for run in runs(marked) if run[0] <= box.centre.x < run[1]), (0, 0))
            if end - start < max(box.width + 2 * em, 6 * em):
                continue
            if rules and top - rules[-1][1] < 0.6 * em:
                rules[-1] = (rules[-1][0], bottom, min(rules[-1][2], start + 2), max(rules[-1][3], end - 2))
            else:
                rules.append((top, bottom, start + 2, end - 2))
        return rules

    def _walls(self, left: int, right: int, row: Span) -> tuple[int, ...]:
        band = crop(self._upright, Rect(left, row[0] + 1, right, row[1] - 1))
        walls = [left]
        for start, _ in runs(band.all(0)) if band.size else ():
            if min(left + start - walls[-1], right - left - start) > 8:
                walls.append(left + start)
        return tuple(walls[1:])

    def _unruled(self, header: Label) -> _Table | None:
        """Headings side by side, and under them evenly spaced rows whose text lines up with theirs."""
        box, em = header.box, header.em
        headings = sorted(text for text in self._text if same_row(text, box))
        below = [text for text in self._text if text.centre.y > box.bottom]

        def column(heading: Rect) -> list[Rect]:
            """The evenly spaced text under a heading."""
            lined_up = sorted((text for text in below if _lined_up(text, heading, em)), key=lambda text: text.top)
            if not lined_up or lined_up[0].top - box.bottom > 2.5 * em:
                return []
            pitches = [after.centre.y - before.centre.y for before, after in pairwise(lined_up)]
            most = 1.5 * (lined_up[0].centre.y - box.centre.y)
            even = (at for at, pitch in enumerate(pitches) if abs(pitch - pitches[0]) > 0.4 * em or pitch > most)
            return lined_up[: next(even, len(pitches)) + 1]

        # From the header outwards, as far as the columns keep the same rows.
        at = min(range(len(headings)), key=lambda index: abs(headings[index].centre.x - box.centre.x))
        filled = [(index, texts) for index, heading in enumerate(headings) if len(texts := column(heading)) > 1]
        if not filled:
            return None
        nearest = min(filled, key=lambda entry: abs(headings[entry[0]].centre.x - box.centre.x))[1]
        kin = [(index, texts) for index, texts in filled if all(map(_level, texts[:3], nearest[:3]))]
        members = sorted({at, *(index for index, _ in kin)})
        if len(members) < 2 or min(abs(index - at) for index, _ in kin) > 2:
            return None
        longest = max((texts for _, texts in kin), key=len)
        half = (longest[-1].centre.y - longest[0].centre.y) // (2 * (len(longest) - 1))
        whole = around([*(headings[index] for index in members), *(text for _, texts in kin for text in texts)])
        rows = tuple((row[0].centre.y - half, row[0].centre.y + half) for row in in_rows(longest, _itself))
        return _Table(whole.left, whole.right, (box.top, box.bottom), rows, ())


def _itself(box: Rect) -> Rect:
    return box


def _level(one: Rect, other: Rect) -> bool:
    return abs(one.centre.y - other.centre.y) <= 0.3 * max(one.height, other.height)


def _share_columns(one: Rect, other: Rect) -> bool:
    return one.left < other.right and other.left < one.right


def _lined_up(text: Rect, heading: Rect, em: float) -> bool:
    return min(
        abs(text.left - heading.left), abs(text.right - heading.right), abs(text.centre.x - heading.centre.x)
    ) <= 2 * em and (_share_columns(text, heading))
