"""From a file to the values of each row. Whatever could be entered wrongly is a problem, with its row and column."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from uuid import UUID

from surehand.capabilities.inputs import read_inputs, read_value
from surehand.contracts.base import Text
from surehand.contracts.errors.tables import TableInvalid
from surehand.contracts.json_values import made_storable
from surehand.contracts.limits import Limits
from surehand.contracts.problems import Refused
from surehand.contracts.routines import RoutineDocument
from surehand.contracts.tables import CellProblem, ReadTableInput, RowState
from surehand.host.files.sheet_marks import SheetMarks, marks_of
from surehand.host.files.tables import Table, read_table
from surehand.host.files.text import is_guess
from surehand.services.automation.tables import columns, doubts
from surehand.services.automation.tables.keys import folded
from surehand.services.automation.tables.spellings import Doubtful, speller

_LONGEST_CELL = 32_000
_TOO_MANY = Text(
    en="it has {count} rows, and the limit is {most}. Split it", zh="共有 {count} 行，上限为 {most} 行。请拆分"
)
_NO_ROWS = Text(en="it has no rows below its header", zh="表头之下没有任何行")
_SHEETS = Text(en="it has the sheets {all}. Choose one", zh="文件有 {all} 等工作表，请选择一个")
_NO_RESET = Text(
    en="the routine has no reset steps, so a failed row would leave its values for the next. Add some, or let it stop",
    zh="例程没有复位步骤，失败的行会把内容留给下一行。请添加复位步骤，或改为失败即停止",
)
_HIDDEN = Text(en="is hidden. Say whether to enter hidden rows", zh="是隐藏行。请说明是否录入隐藏行")
_TOTAL = Text(
    en="looks like a total or a footnote. Say whether to enter such rows", zh="像是合计行或脚注。请说明是否录入此类行"
)
_HEADER = Text(en="repeats the header. Leave it out", zh="与表头重复。请将其排除")
_NOT_A_ROW = Text(en="is no row of data, so it cannot be left out", zh="不是数据行，无法排除")
_TOO_LONG = Text(en="is longer than {most} characters", zh="超过 {most} 个字符").fill(most=_LONGEST_CELL)
_NO_KEY = Text(en="is the key, and is empty", zh="是键列，但为空")
_SAME_KEY = Text(en="has the same key as row {row}", zh="与第 {row} 行的键相同")
_KEY_GONE = Text(
    en="this routine's last table had the key {name}, which this file lacks. Name its key column, or go without one",
    zh="此例程上一个表格的键是 {name}，但此文件没有该列。请指定键列，或声明不使用键",
)
_GUESSED = Text(
    en="Its encoding was taken to be {encoding}. Check that the text reads right.",
    zh="其编码被推断为 {encoding}，请核对文字是否正确。",
)
_ABOVE = Text(en="{count} line(s) above the header are not entered.", zh="表头上方的 {count} 行不会录入。")
_UNUSED = Text(en="These columns are not entered: {all}.", zh="以下列不会录入：{all}。")
_DEFAULTS = Text(
    en="{column} is empty in rows {rows}, which get its default.", zh="第 {rows} 行的 {column} 为空，将使用默认值。"
)
_BREAKS = Text(
    en="Rows {rows} hold a line break or a tab, which a program may take for a key.",
    zh="第 {rows} 行含有换行或制表符，程序可能将其当作按键。",
)
_UNSEEN = Text(
    en="Rows {rows} hold a no-break space or an invisible character, which is entered as it is.",
    zh="第 {rows} 行含有不换行空格或不可见字符，将原样录入。",
)
_ALIKE = Text(en="Rows {rows} repeat an earlier row, and are entered too.", zh="第 {rows} 行与前面的行相同，也会录入。")


@dataclass
class NewRow:
    """What is agreed of a `TableRow`, which costs too much to make for each of many thousands."""

    number: int
    cells: list[str]
    planned: RowState
    inputs: dict[str, str] = field(default_factory=dict)
    key: str | None = None
    takes_over: UUID | None = None


@dataclass
class Reading:
    table: Table
    fixed: dict[str, str]
    mapping: dict[str, str] = field(default_factory=dict)
    key_column: str | None = None
    rows: list[NewRow] = field(default_factory=list)
    notes: list[Text] = field(default_factory=list)
    problems: list[CellProblem] = field(default_factory=list)

    def refuse(self, cause: Text, option: str | None, row: int | None = None, column: str | None = None) -> None:
        self.problems.append(CellProblem(row=row, column=column, cause=cause, option=option))


def read(request: ReadTableInput, routine: RoutineDocument, last_key: str | None, limits: Limits) -> Reading:
    """Blocking."""
    content, name = request.content, request.file_name
    table = read_table(content, name, sheet=request.sheet, header_row=request.header_row, encoding=request.encoding)
    if len(table.rows) > limits.table_rows:
        raise TableInvalid([CellProblem(cause=_TOO_MANY.fill(count=len(table.rows), most=limits.table_rows))])
    table.columns[:] = made_storable(table.columns)
    marks = marks_of(content, name, table.sheet) if table.sheet else SheetMarks()
    reading = Reading(table, read_inputs(routine.inputs, request.inputs, partly=True))
    _check_file(reading, request, marks)
    if request.on_failure == "skip" and not routine.reset:
        reading.refuse(_NO_RESET, "on_failure")
    reading.mapping, unmatched = columns.match(routine.inputs, table.columns, request.mapping, reading.fixed)
    reading.problems += unmatched
    for each in routine.inputs.keys() - reading.mapping.keys() - reading.fixed.keys():
        if routine.inputs[each].default is not None:
            reading.fixed[each] = read_value(routine.inputs[each], "")
    _choose_key(reading, request, last_key)

    left_out = _left_out(reading, request, marks)
    for number, cells in zip(table.row_numbers, table.rows, strict=True):
        state = RowState.LEFT_OUT if number in left_out else RowState.WAITING
        reading.rows.append(NewRow(number, made_storable(cells), state))
    wanted = [row for row in reading.rows if row.planned is RowState.WAITING]
    for column in dict.fromkeys(filter(None, (*reading.mapping.values(), reading.key_column))):
        _read_column(reading, column, wanted, routine, request, marks)
    _check_keys(reading, wanted)
    _note(reading, wanted)
    reading.problems.sort(key=lambda each: each.row or 0)
    return reading


def some_of(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers[:10])) + (f", … ({len(numbers)})" if len(numbers) > 10 else "")


def _check_file(reading: Reading, request: ReadTableInput, marks: SheetMarks) -> None:
    table = reading.table
    if not table.rows:
        reading.refuse(_NO_ROWS, "header_row")
    if request.sheet is None and len(marks.filled_sheets) > 1:
        reading.refuse(_SHEETS.fill(all=", ".join(marks.filled_sheets)), "sheet")
    if is_guess(table.encoding) and not request.encoding:
        reading.notes.append(_GUESSED.fill(encoding=table.encoding))
    # A row of nothing but such formulas reads as empty, and would be passed over.
    for number in marks.uncalculated_rows - set(table.row_numbers) - set(request.leave_out):
        if number > table.header_row:
            reading.refuse(doubts.NO_RESULT, None, number)


def _choose_key(reading: Reading, request: ReadTableInput, last_key: str | None) -> None:
    written = request.key or (None if request.without_key else last_key)
    if written is None:
        return
    named, fed = columns.column_named(reading.table.columns, written), reading.mapping.get(written)
    reading.key_column = (named or fed) if request.key else (fed or named)
    if reading.key_column is None and request.key:
        reading.problems.append(columns.no_such_column(reading.table.columns, written, "key"))
    elif reading.key_column is None:
        reading.refuse(_KEY_GONE.fill(name=written), "key")


def _left_out(reading: Reading, request: ReadTableInput, marks: SheetMarks) -> Collection[int]:
    """Rows that nobody has decided about are among them, so that each has one problem only."""
    table, numbers = reading.table, set(reading.table.row_numbers)
    left_out = set(request.leave_out)
    for number in left_out - numbers - marks.uncalculated_rows:
        reading.refuse(_NOT_A_ROW, "leave_out", number)
    headers = {number for number, row in zip(table.row_numbers, table.rows, strict=True) if row == table.columns}
    for found, treatment, cause, option in (
        (marks.hidden_rows & numbers, request.hidden_rows, _HIDDEN, "hidden_rows"),
        (doubts.total_rows(table), request.total_rows, _TOTAL, "total_rows"),
        (headers, None, _HEADER, "leave_out"),
    ):
        for number in () if treatment else found - left_out:
            reading.refuse(cause, option, number)
        if treatment != "enter":
            left_out |= found
    return left_out


def _read_column(
    reading: Reading,
    column: str,
    rows: Sequence[NewRow],
    routine: RoutineDocument,
    request: ReadTableInput,
    marks: SheetMarks,
) -> None:
    index, is_sheet = reading.table.columns.index(column), reading.table.sheet is not None
    cells = [row.cells[index] for row in rows]
    fed = {name: routine.inputs[name] for name, each in reading.mapping.items() if each == column}
    spellers = {name: speller(declared, cells, request, is_sheet=is_sheet) for name, declared in fed.items()}
    cut_off = doubts.looks_cut_off(cells)
    for row, cell in zip(rows, cells, strict=True):
        try:
            if len(cell) > _LONGEST_CELL:
                raise Doubtful(_TOO_LONG)
            doubts.check_cell(cell, row.number, marks, cut_off=cut_off, exact=request.exact_numbers)
            if column == reading.key_column and not cell:
                raise Doubtful(_NO_KEY)
            values = {name: read_value(declared, spellers[name](cell)) for name, declared in fed.items()}
        except Doubtful as doubt:
            reading.refuse(doubt.cause, doubt.option, row.number, column)
        except Refused as refusal:
            reading.refuse(refusal.cause, None, row.number, column)
        else:
            row.inputs.update(values)
            if column == reading.key_column:
                row.key = next(iter(values.values()), cell)
    blank = [row.number for row, cell in zip(rows, cells, strict=True) if not cell]
    if blank and any(declared.default for declared in fed.values()):
        reading.notes.append(_DEFAULTS.fill(column=column, rows=some_of(blank)))


def _check_keys(reading: Reading, rows: Sequence[NewRow]) -> None:
    first: dict[str, int] = {}
    for row in rows:
        if row.key and (earlier := first.setdefault(folded(row.key), row.number)) != row.number:
            reading.refuse(_SAME_KEY.fill(row=earlier), None, row.number, reading.key_column)


def _note(reading: Reading, rows: Sequence[NewRow]) -> None:
    table, seen, alike = reading.table, Counter[tuple[str | None, ...]](), []
    for row in rows:
        seen[values := (row.key, *row.inputs.values())] += 1
        if seen[values] > 1:
            alike.append(row.number)
    breaks, unseen = (
        [row.number for row in rows if any(re.search(signs, value) for value in row.inputs.values())]
        for signs in (r"[\t\r\n]", r"[\u00a0\u00ad\u200b\u200e\u200f\u202a-\u202f\u2060\ufeff]")
    )
    unused = [each for each in table.columns if each not in (*reading.mapping.values(), reading.key_column)]
    for found, note in (
        (table.above, _ABOVE.fill(count=len(table.above))),
        (unused, _UNUSED.fill(all=", ".join(unused)[:500])),
        (breaks, _BREAKS.fill(rows=some_of(breaks))),
        (unseen, _UNSEEN.fill(rows=some_of(unseen))),
        (alike and not reading.problems, _ALIKE.fill(rows=some_of(alike))),
    ):
        if found:
            reading.notes.append(note)
