"""Previewing a file, and proposing its rows as one mandate."""

import asyncio
import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from uuid import UUID

from sqlalchemy import insert, text
from sqlmodel import col, select

from surehand.capabilities.routines import fill
from surehand.contracts.base import Text
from surehand.contracts.digest import digest_of
from surehand.contracts.errors import SurehandError
from surehand.contracts.errors.runs import PlanInvalid
from surehand.contracts.errors.tables import MOST_PROBLEMS, NoRowsLeft, TableContinued, TableInvalid, TableNotEnded
from surehand.contracts.limits import DAY
from surehand.contracts.mandates import MandateKind, Term
from surehand.contracts.roles import Power
from surehand.contracts.tables import (
    CHECK_WITHIN_S,
    ROW_STATES,
    CellProblem,
    PlannedRow,
    ProposeTableInput,
    ReadTableInput,
    RowState,
    TablePreview,
)
from surehand.models import InputTable, Job, Mandate, TableRow, User
from surehand.services.automation import mandate_views, mandates, routines
from surehand.services.automation.routines import Chosen
from surehand.services.automation.tables import keys, outcomes
from surehand.services.automation.tables.reading import NewRow, Reading, read, some_of
from surehand.services.gate import Gate, extensions
from surehand.services.identity.credentials import Caller
from surehand.services.identity.powers import require
from surehand.services.runs import jobs
from surehand.services.store import Transaction

_PREVIEWED = 20
_ROWS_ARE = Text(en="Rows {rows}: {state}.", zh="第 {rows} 行：{state}。")
_AGAIN = Text(
    en="Rows {rows} were begun before and not finished, and are entered again from their first step.",
    zh="第 {rows} 行此前已开始但未完成，将从第一步重新录入。",
)
_SEEN = Text(
    en="You have confirmed these very rows before. Without a key they are entered again.",
    zh="你此前已确认过完全相同的这些行。没有键列，它们会被再次录入。",
)
_REST = Text(en="These are the rows that the table {id} did not come to.", zh="这些是表格 {id} 尚未处理的行。")
_TOO_LARGE = Text(
    en="it has {count} rows to enter, and with this routine's steps the limit is {most}. Split it",
    zh="共有 {count} 行待录入，按此例程的步骤数，上限为 {most} 行。请拆分",
)
_KEYLESS = Text(en="none, so the same file would be entered again", zh="无，同一文件会被再次录入")
_SKIPS = Text(en="runs the reset steps and is skipped", zh="执行复位步骤后跳过")
_STOPS = Text(en="stops the table", zh="停止整个表格")


async def preview(tx: Transaction, user: User, request: ReadTableInput) -> TablePreview:
    _, reading = await _read(tx, user, request)
    return TablePreview(
        columns=reading.table.columns,
        sheet=reading.table.sheet,
        sheets=reading.table.sheets,
        encoding=reading.table.encoding,
        mapping=reading.mapping,
        key=reading.key_column,
        counts=Counter(row.planned for row in reading.rows),
        rows=[as_planned(row, reading.table.columns, reading.mapping) for row in reading.rows[:_PREVIEWED]],
        notes=reading.notes + _notes_on(reading.rows),
        problems=reading.problems[:MOST_PROBLEMS],
        problem_count=len(reading.problems),
    )


async def propose(tx: Transaction, caller: Caller, request: ProposeTableInput) -> UUID:
    chosen, reading = await _read(tx, caller.user, request)
    if reading.problems:
        raise TableInvalid(reading.problems)
    sheet = f" ({reading.table.sheet})" if reading.table.sheet else ""
    table = InputTable(
        file_name=request.file_name + sheet,
        headings=reading.table.columns,
        mapping=reading.mapping,
        key_column=reading.key_column,
    )
    skips = request.on_failure == "skip"
    await _propose(
        tx, caller, chosen, request.device_id, table, reading.rows, reading.fixed, reading.notes, skips=skips
    )
    return table.id


async def propose_rest(tx: Transaction, caller: Caller, table_id: UUID) -> UUID:
    """The rows that an ended table never began, as a new table. Only one such table can come into force."""
    user = caller.user
    mandate = await mandate_views.owned(tx, user, table_id, MandateKind.TABLE)
    await tx.own_authority()
    lead = await jobs.lock(tx, table_id)
    old = await tx.db.get_one(InputTable, table_id, populate_existing=True)
    if lead is None or lead.ended_at is None:
        raise TableNotEnded()
    if old.continued_by is not None:
        # One that retention has deleted may have run.
        successor = await tx.db.get(Mandate, old.continued_by)
        if successor is None or await tx.db.get(Job, successor.id) is not None:
            raise TableContinued(id=old.continued_by)
        await mandates.withdraw(tx, user, successor.id)
    old.continued_by = None
    await outcomes.catch_up(tx, mandate)
    # Judging many rows must not keep every permit waiting.
    await tx.db.commit()
    await _take_time(tx)
    waiting = select(TableRow).where(TableRow.table_id == table_id, TableRow.state == RowState.WAITING)
    rows = [
        NewRow(
            each.number,
            each.cells,
            RowState.WAITING,
            each.inputs,
            each.key,
            takes_over=each.run_id or each.takes_over if each.touched or each.takes_over else None,
        )
        for each in await tx.db.exec(waiting.order_by(col(TableRow.number)))
    ]
    if not rows:
        raise NoRowsLeft()
    content = mandates.content_of(mandate)
    chosen = await routines.choose(tx, user, mandate.routine_id, content.routine.version)
    table = InputTable(**old.model_dump(include={"file_name", "headings", "mapping", "key_column"}))
    notes = [_REST.fill(id=table_id)]
    await _propose(tx, caller, chosen, lead.device_id, table, rows, content.inputs, notes, skips=content.uses_reset)
    await jobs.lock(tx, table_id)
    await tx.db.refresh(old)
    if old.continued_by:
        raise TableContinued(id=old.continued_by)
    old.continued_by = table.id
    return table.id


def digest_of_rows(rows: Sequence[NewRow | TableRow]) -> str:
    return digest_of([[row.number, row.inputs, row.key, row.planned, str(row.takes_over or "")] for row in rows])


def as_planned(row: NewRow | TableRow, headings: Sequence[str], mapping: Mapping[str, str]) -> PlannedRow:
    """Its values are in the order of the file's columns, which the database does not keep."""
    names = sorted(row.inputs, key=lambda name: (headings.index(mapping[name]), name))
    values = {name: row.inputs[name] for name in names}
    return PlannedRow(number=row.number, values=values, key=row.key, planned=RowState(row.planned))


async def _take_time(tx: Transaction) -> None:
    """Reading and judging many rows asks the database nothing for a while, and holds no lock meanwhile."""
    await (await tx.db.connection()).execute(
        text(f"SET LOCAL idle_in_transaction_session_timeout = '{CHECK_WITHIN_S}s'")
    )


async def _read(tx: Transaction, user: User, request: ReadTableInput) -> tuple[Chosen, Reading]:
    require(user, Power.RUN)
    await _take_time(tx)
    chosen = await routines.choose(tx, user, request.routine_id, request.version)
    last_key = await keys.last_named(tx, request.routine_id)
    reading = await asyncio.to_thread(read, request, chosen.document, last_key, tx.limits)
    claims = await keys.claims(tx, request.routine_id, [row.key for row in reading.rows if row.key])
    for row in reading.rows:
        if row.key and (claim := claims.get(row.key)):
            row.planned = claim.makes(reading.fixed | row.inputs)
            if row.planned is RowState.HELD and request.retry_unfinished and not claim.is_open:
                row.planned, row.takes_over = RowState.WAITING, claim.key.run_id
    return chosen, reading


async def _propose(
    tx: Transaction,
    caller: Caller,
    chosen: Chosen,
    device_id: UUID,
    table: InputTable,
    rows: Sequence[NewRow],
    fixed: Mapping[str, str],
    notes: list[Text],
    *,
    skips: bool,
) -> None:
    user = caller.user
    table.rows_digest = await asyncio.to_thread(digest_of_rows, rows)
    notes = notes + _notes_on(rows)
    if table.key_column is None and await _was_confirmed_before(tx, user, chosen, table):
        notes.append(_SEEN)
    wanted = [row for row in rows if row.planned is RowState.WAITING]
    if len(wanted) > (
        most := tx.limits.table_steps // (len(chosen.document.steps) + skips * len(chosen.document.reset))
    ):
        raise TableInvalid([CellProblem(cause=_TOO_LARGE.fill(count=len(wanted), most=most))])
    try:
        mandate = await mandates.propose(
            tx,
            user,
            MandateKind.TABLE,
            chosen,
            [await Gate.load(tx, user, device_id)],
            fixed,
            particulars={"rows_digest": table.rows_digest, "rows": len(wanted), "key": table.key_column},
            terms=_terms(table, len(wanted), len(rows), fixed, notes, skips=skips),
            valid_until=caller.no_later(tx.after(tx.limits.table_days * DAY)),
            rows=[row.inputs for row in wanted],
            uses_reset=skips,
        )
    except SurehandError:
        gate = await Gate.load(tx, user, device_id)
        if problems := await _refused_rows(gate, chosen, table, wanted, fixed, skips=skips):
            raise TableInvalid(problems) from None
        raise
    table.id = mandate.id
    tx.db.add(table)
    await tx.db.flush()
    stored = [{**vars(row), "table_id": table.id, "state": row.planned} for row in rows]
    await (await tx.db.connection()).execute(insert(TableRow), stored)


async def _refused_rows(
    gate: Gate, chosen: Chosen, table: InputTable, rows: Sequence[NewRow], fixed: Mapping[str, str], *, skips: bool
) -> list[CellProblem]:
    """Empty if the cause is not in the rows: then they are all refused alike."""
    tx, problems, refusals = gate.tx, [], list[Text | None]()
    for row in rows:
        try:
            for reset in (False, True) if skips else (False,):
                draft = fill(chosen.document, {**fixed, **row.inputs}, tx.catalogue, reset=reset)
                await gate.judge((await extensions.shaped(tx, draft))[0])
        except PlanInvalid as error:
            refusals.append(None)
            for each in error.problems:
                cause = Text(en="{place} {cause}", zh="{place} {cause}").fill(place=each.place, cause=each.cause)
                problems.append(CellProblem(row=row.number, column=_column_at(each.place, chosen, table), cause=cause))
        except SurehandError as error:
            refusals.append(error.message)
            problems.append(CellProblem(row=row.number, cause=error.message))
        await asyncio.sleep(0)
    return [] if len(refusals) == len(rows) and len(set(refusals)) == 1 and refusals[0] else problems


def _column_at(place: str, chosen: Chosen, table: InputTable) -> str | None:
    """The column that feeds this parameter of a step, if only one does."""
    found = re.match(r"steps\[(\d+)\]\.params\.(\w+)", place)
    if not found or int(found[1]) >= len(chosen.document.steps):
        return None
    written = json.dumps(chosen.document.steps[int(found[1])].params.get(found[2]), ensure_ascii=False)
    fed = [each for name, each in table.mapping.items() if f'"$input": "{name}"' in written or f"{{{name}}}" in written]
    return fed[0] if len(fed) == 1 else None


async def _was_confirmed_before(tx: Transaction, user: User, chosen: Chosen, table: InputTable) -> bool:
    same = (
        select(InputTable.id).join(Mandate).where(InputTable.rows_digest == table.rows_digest, col(InputTable.started))
    )
    return bool(await tx.db.scalar(same.where(Mandate.owner_id == user.id, Mandate.routine_id == chosen.routine.id)))


def _notes_on(rows: Sequence[NewRow]) -> list[Text]:
    notes = [
        _ROWS_ARE.fill(rows=some_of(numbers), state=words)
        for state, words in ROW_STATES.items()
        if state is not RowState.WAITING and (numbers := [row.number for row in rows if row.planned is state])
    ]
    again = [row.number for row in rows if row.takes_over]
    return [*notes, _AGAIN.fill(rows=some_of(again))] if again else notes


def _terms(
    table: InputTable, wanted: int, total: int, fixed: Mapping[str, str], notes: list[Text], *, skips: bool
) -> list[Term]:
    lines: list[tuple[str, str, Text | str]] = [
        ("File", "文件", table.file_name),
        ("Rows to enter", "待录入行数", Text(en=f"{wanted} of {total}", zh=f"{wanted} 行（共 {total} 行）")),
        ("Columns", "列", ", ".join(f"{column} → {name}" for name, column in table.mapping.items())),
        ("For every row", "每行相同的值", ", ".join(f"{name} = {value}" for name, value in sorted(fixed.items()))),
        ("Key", "键列", table.key_column or _KEYLESS),
        ("A failed row", "某行失败时", _SKIPS if skips else _STOPS),
        *(("Note", "注意", note) for note in notes),
    ]
    return [
        Term(label=Text(en=en, zh=zh), value=value if isinstance(value, Text) else Text(en=value, zh=value))
        for en, zh, value in lines
        if value
    ]
