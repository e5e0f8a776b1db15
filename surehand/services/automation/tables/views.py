"""Tables as their owners see them, and their rows as approvers do."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from sqlalchemy import ColumnElement
from sqlmodel import col, func, select

from surehand.contracts.errors import Failure
from surehand.contracts.errors.access import NotFound
from surehand.contracts.errors.tables import RowOutcomeUnknown
from surehand.contracts.mandates import MandateKind, MandateState, MandateView
from surehand.contracts.states import TaskState
from surehand.contracts.tables import PlannedRow, RowState, RowView, TableState, TableView
from surehand.models import Device, InputTable, Mandate, TableRow, Task, User
from surehand.services.automation import mandate_views, mandates
from surehand.services.automation.tables import driving, outcomes
from surehand.services.automation.tables.outcomes import UNDECIDED
from surehand.services.automation.tables.proposing import as_planned
from surehand.services.runs.reading import lost_device, unquoted
from surehand.services.store import Transaction

_AS_WANTED = {RowState.DONE, RowState.ALREADY_DONE, RowState.LEFT_OUT}


async def owned(tx: Transaction, user: User, table_id: UUID) -> tuple[Mandate, InputTable]:
    mandate = await mandate_views.owned(tx, user, table_id, MandateKind.TABLE)
    if (table := await tx.db.get(InputTable, table_id)) is None:
        raise NotFound()
    await tx.db.flush()
    if table.started and table.stretch_id is None and await outcomes.watched(tx, table_id):
        await driving.catch_up(tx, table_id)
        await tx.db.flush()
    return mandate, table


async def list_tables(tx: Transaction, user: User) -> list[TableView]:
    """As last recorded, so that it takes no locks."""
    views = []
    for card in await mandate_views.list_own(tx, user, MandateKind.TABLE):
        if table := await tx.db.get(InputTable, card.id):
            views.append(await _view(tx, await tx.db.get_one(Mandate, card.id), card, table))
    return views


async def view(tx: Transaction, user: User, table_id: UUID) -> TableView:
    mandate, table = await owned(tx, user, table_id)
    return await _view(tx, mandate, await mandate_views.view(tx, user, mandate), table)


async def planned_rows(tx: Transaction, user: User, table_id: UUID, after: int, limit: int) -> list[PlannedRow]:
    await mandate_views.readable(tx, user, table_id)
    if (table := await tx.db.get(InputTable, table_id)) is None:
        raise NotFound()
    return [as_planned(row, table.headings, table.mapping) for row in await page(tx, table_id, after, limit)]


async def rows(
    tx: Transaction, user: User, table_id: UUID, after: int, limit: int, states: Sequence[RowState]
) -> list[RowView]:
    mandate, _ = await owned(tx, user, table_id)
    only = [col(TableRow.state).in_(states)] if states else []
    found = await page(tx, table_id, after, limit, *only)
    return await row_views(tx, mandate, found, await lost_device_of(tx, mandate))


async def page(
    tx: Transaction, table_id: UUID, after: int, limit: int, *only: ColumnElement[bool]
) -> Sequence[TableRow]:
    query = select(TableRow).where(TableRow.table_id == table_id, TableRow.number > after, *only)
    return (await tx.db.exec(query.order_by(col(TableRow.number)).limit(limit))).all()


async def lost_device_of(tx: Transaction, mandate: Mandate) -> Device | None:
    return await lost_device(tx, mandate.owner_id, UUID(mandate.content["devices"][0]["id"]))


async def row_views(tx: Transaction, mandate: Mandate, found: Sequence[TableRow], lost: Device | None) -> list[RowView]:
    content = await mandates.agreed(tx, mandate.id)
    telling = {
        index: step.id or f"step{index + 1}"
        for index, step in enumerate(content.document.steps)
        if step.id not in (None, f"step{index + 1}") or not getattr(tx.catalogue.get(step.capability), "acts", True)
    }
    outputs = defaultdict[UUID | None, dict[str, Any]](dict)
    if telling and not lost:
        of_rows = (col(Task.run_id).in_([row.run_id for row in found]), col(Task.step_index).in_(telling))
        query = select(Task.run_id, Task.step_index, Task.output).where(*of_rows, col(Task.output).is_not(None))
        for run_id, index, output in await tx.db.exec(query.order_by(col(Task.step_index))):
            outputs[run_id][telling[index]] = output
    table = await tx.db.get_one(InputTable, mandate.id)
    return [
        RowView(
            **dict(as_planned(row, table.headings, table.mapping)),
            **row.model_dump(include={"state", "run_id", "attempts", "ended_at"}),
            error=unquoted(row.error, lost.name) if lost else row.error,
            partly_entered=row.touched and row.state is not RowState.DONE,
            outputs=outputs[row.run_id],
        )
        for row in found
    ]


async def _view(tx: Transaction, mandate: Mandate, card: MandateView, table: InputTable) -> TableView:
    counted = select(TableRow.state, func.count()).where(TableRow.table_id == table.id).group_by(col(TableRow.state))
    counts = dict((await tx.db.exec(counted)).all())
    watched = await outcomes.watched(tx, table.id)
    current = next((row for row in watched if row.state in (RowState.RUNNING, *UNDECIDED)), None)
    run_id = current.run_id if current else table.reset_run_id
    unknown = select(Task.id).where(Task.run_id == run_id, Task.state == TaskState.UNKNOWN_OUTCOME)
    state, error = _state(card, table), card.error
    lost = await lost_device_of(tx, mandate) if current or table.halt else None
    if state is TableState.HALTED and table.halt:
        error = Failure.model_validate(table.halt)
        # What it halted for may have been settled since.
        if error.code == RowOutcomeUnknown.code:
            error = driving.why_halted(current).failure() if current else None
        if lost:
            error = unquoted(error, lost.name)
    return TableView(
        **table.model_dump(include={"id", "file_name", "mapping", "continued_by"}),
        mandate=card,
        state=state,
        error=error,
        key=table.key_column,
        counts=counts,
        complete=state is TableState.FINISHED and counts.keys() <= _AS_WANTED,
        current=(await row_views(tx, mandate, [current], lost))[0] if current else None,
        run_id=run_id,
        unknown_task_id=await tx.db.scalar(unknown) if run_id else None,
    )


def _state(card: MandateView, table: InputTable) -> TableState:
    if card.state is MandateState.ENDED:
        return TableState.STOPPED if card.error else TableState.FINISHED
    if card.state is not MandateState.IN_FORCE:
        return TableState(card.state.value)
    if table.paused:
        return TableState.PAUSING if table.stretch_id else TableState.PAUSED
    return TableState.HALTED if table.halt else TableState.RUNNING
