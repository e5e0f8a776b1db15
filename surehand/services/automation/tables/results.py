"""A table's rows as they were given, each with its state and outputs, as a file."""

import asyncio
import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from typing import Literal
from uuid import UUID

from surehand.contracts.base import JsonObject, Language, Text
from surehand.contracts.tables import RowView
from surehand.models import User
from surehand.services.audit.reading import csv_cell
from surehand.services.automation.tables import views
from surehand.services.store import Transaction

Format = Literal["csv", "xlsx"]
MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_PAGE = 500
_LONGEST_CELL = 32_000
_NEGATIVE = re.compile(r"-\d+(\.\d+)?")
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_PARTLY = Text(en="It may be partly entered.", zh="可能已录入一部分。")


async def results(tx: Transaction, user: User, table_id: UUID, kind: Format, language: Language) -> bytes:
    mandate, table = await views.owned(tx, user, table_id)
    lines: list[tuple[list[str], dict[str, str]]] = []
    after, lost = 0, await views.lost_device_of(tx, mandate)
    while found := await views.page(tx, table_id, after, _PAGE):
        for row, shown in zip(found, await views.row_views(tx, mandate, found, lost), strict=True):
            lines.append(([*row.cells, *_outcome(shown, language)], dict(_flat(shown.outputs))))
        after = found[-1].number
    fields = list(dict.fromkeys(name for _, outputs in lines for name in outputs))
    # Named apart, so that the file can be given as a table again.
    ours = [f"surehand.{name}" for name in ("row", "state", "error", "message", "run", *fields)]
    body = ([*cells, *(outputs.get(name, "") for name in fields)] for cells, outputs in lines)
    return await asyncio.to_thread(_as_csv if kind == "csv" else _as_xlsx, [[*table.headings, *ours], *body])


def _outcome(row: RowView, language: Language) -> list[str]:
    remarks = [_PARTLY] * row.partly_entered + ([row.error.message] if row.error else [])
    message = " ".join(each.say(language) for each in remarks)
    return [str(row.number), row.state, row.error.code if row.error else "", message, str(row.run_id or "")]


def _flat(outputs: JsonObject) -> Iterator[tuple[str, str]]:
    for step, output in outputs.items():
        for name, value in output.items() if isinstance(output, dict) else ():
            if value not in (None, [], {}):
                text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
                yield f"{step}.{name}", text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}…"


def _as_csv(lines: Iterable[list[str]]) -> bytes:
    sheet = io.StringIO()
    safe = ([cell if _NEGATIVE.fullmatch(cell) else csv_cell(cell) for cell in line] for line in lines)
    csv.writer(sheet, quoting=csv.QUOTE_ALL).writerows(safe)
    return sheet.getvalue().encode("utf-8-sig")


def _as_xlsx(lines: Iterable[list[str]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import Cell, WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Results")
    sheet.freeze_panes = "A2"

    def as_text(value: str) -> Cell:
        cell = WriteOnlyCell(sheet, _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", value))
        cell.data_type, cell.number_format = "s", "@"
        return cell

    for line in lines:
        sheet.append([as_text(value) if value else None for value in line])
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
