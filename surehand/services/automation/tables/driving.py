"""Taking a table forward, one row at a time.

The job with the table's id lasts as long as its mandate. Rows are entered by a *stretch*: a job that holds the desktop
and the desk's grant from a start or a resumption until the table halts, is paused or ends.
"""

import asyncio
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from sqlalchemy import text
from sqlmodel import col, select

from surehand.contracts.base import Text
from surehand.contracts.errors import Failure, SurehandError
from surehand.contracts.errors.automation import MandateExpired, MandateNotInForce
from surehand.contracts.errors.runs import DigestMismatch
from surehand.contracts.errors.tables import (
    DecisionOutdated,
    ResetFailed,
    RowFailed,
    RowNeedsDecision,
    RowOutcomeUnknown,
    TooManyRowsFailed,
)
from surehand.contracts.limits import HOUR
from surehand.contracts.mandates import MandateKind
from surehand.contracts.notices import NoticeKind
from surehand.contracts.states import RunStatus
from surehand.contracts.tables import RowDecision, RowState
from surehand.models import InputTable, Job, Mandate, Run, TableRow, User
from surehand.services import audit, notices
from surehand.services.automation import mandate_views, mandates
from surehand.services.automation.tables import keys, outcomes
from surehand.services.automation.tables.outcomes import UNDECIDED, put
from surehand.services.automation.tables.proposing import digest_of_rows
from surehand.services.runs import jobs
from surehand.services.runs.recording import wake_job
from surehand.services.store import Transaction

STRETCH = "table_stretch"
_PASSED_AT_ONCE = 100
_AFTER = {"retry": RowState.WAITING, "skip": RowState.SKIPPED, "done": RowState.DONE}
# Spelled out, since a prepared statement would not use the partial index.
_WAITING = text("state = 'waiting'")


@dataclass
class _Locked:
    tx: Transaction
    lead: Job
    stretch: Job | None
    mandate: Mandate
    table: InputTable
    rows: list[TableRow]
    """The watched ones, brought up to date."""

    @classmethod
    async def load(cls, tx: Transaction, table_id: UUID) -> "_Locked":
        if (lead := await jobs.lock(tx, table_id)) is None:
            raise MandateNotInForce()
        both = select(Mandate, InputTable).join(InputTable).where(Mandate.id == table_id)
        mandate, table = (await tx.db.exec(both.execution_options(populate_existing=True))).one()
        stretch = await jobs.lock(tx, table.stretch_id) if table.stretch_id else None
        return cls(tx, lead, stretch, mandate, table, await outcomes.catch_up(tx, mandate))

    def row_in(self, *states: RowState) -> TableRow | None:
        return next((row for row in self.rows if row.state in states), None)

    async def reset_run(self) -> Run | None:
        return await self.tx.db.get(Run, self.table.reset_run_id) if self.table.reset_run_id else None


async def advance(tx: Transaction, job_id: UUID) -> float:
    table_id = await tx.db.scalar(select(Job.mandate_id).where(Job.id == job_id))
    at = await _Locked.load(tx, table_id or job_id)
    lead, stretch = at.lead, at.stretch
    if at.mandate.expires_at <= tx.now and not lead.error:
        await jobs.stop_all(tx, MandateExpired(), col(Job.mandate_id) == lead.id)
    if lead.error or lead.ended_at:
        if not (stretch and await jobs.has_open_work(tx, stretch)):
            await outcomes.catch_up(tx, at.mandate)
            await _rest(at, None)
            await jobs.end(tx, lead)
        return HOUR
    if not at.table.started and not at.table.paused:
        await _begin_stretch(at)
    if at.stretch and await _go_on(at, at.stretch):
        return 0
    return min(HOUR, tx.until(at.mandate.expires_at))


async def pause(tx: Transaction, user: User, table_id: UUID) -> None:
    at = await _steered(tx, user, table_id)
    if (at.stretch or not at.table.started) and not at.table.paused:
        at.table.paused = True
        audit.record(tx, "table.paused", user.id, table_id)
        await wake_job(tx, at.lead.id)


async def resume(tx: Transaction, user: User, table_id: UUID, decision: RowDecision | None) -> None:
    at = await _steered(tx, user, table_id)
    table, row = at.table, at.row_in(*UNDECIDED)
    if decision and (at.stretch or row is None or row.run_id != decision.run_id):
        raise DecisionOutdated()
    table.paused = False
    if at.stretch:
        return
    if (reset := await at.reset_run()) and reset.status is RunStatus.UNKNOWN_OUTCOME:
        raise RowOutcomeUnknown(row=table.reset_row)
    if row:
        if row.state is RowState.UNKNOWN or (row.touched and decision is None):
            raise why_halted(row)
        action = decision.action if decision else "retry"
        put(tx, row, _AFTER[action], row.error if action == "skip" else None)
        await keys.follow(tx, at.mandate.routine_id, row)
        audit.record(tx, "table.row_decided", user.id, table_id, row=row.number, run=row.run_id, decision=action)
    table.halt, table.reset_run_id, table.failures_in_a_row = None, None, 0
    audit.record(tx, "table.resumed", user.id, table_id)
    await _begin_stretch(at)


async def catch_up(tx: Transaction, table_id: UUID) -> None:
    """For a table at rest, which nothing wakes when an outcome is settled."""
    await _Locked.load(tx, table_id)


def why_halted(row: TableRow) -> SurehandError:
    if row.state is RowState.UNKNOWN:
        return RowOutcomeUnknown(row=row.number)
    return (RowNeedsDecision if row.touched else RowFailed)(row=row.number, why=_words(row.error))


async def _steered(tx: Transaction, user: User, table_id: UUID) -> _Locked:
    await mandate_views.owned(tx, user, table_id, MandateKind.TABLE)
    at = await _Locked.load(tx, table_id)
    if at.lead.error or at.lead.ended_at or at.mandate.expires_at <= tx.now:
        raise MandateNotInForce()
    return at


async def _begin_stretch(at: _Locked) -> None:
    tx, table = at.tx, at.table
    rows = await tx.db.exec(select(TableRow).where(TableRow.table_id == table.id).order_by(col(TableRow.number)))
    digest = await asyncio.to_thread(digest_of_rows, rows.all())
    if digest != mandates.content_of(at.mandate).particulars["rows_digest"]:
        raise DigestMismatch()
    owner = await tx.db.get_one(User, at.lead.owner_id)
    at.stretch = await jobs.start(tx, STRETCH, owner, at.lead.device_id, scene=None, mandate_id=table.id)
    table.started, table.stretch_id = True, at.stretch.id


async def _go_on(at: _Locked, stretch: Job) -> bool:
    """True if there is more to do at once."""
    reset = await at.reset_run()
    if at.row_in(RowState.RUNNING) or (reset and reset.ended_at is None):
        return False
    try:
        if halt := stretch.error or await _after_last_run(at, stretch, reset):
            await _rest(at, halt)
        elif at.table.reset_run_id is None and at.table.paused:
            await _rest(at, None)
        elif at.table.reset_run_id is None:
            return await _start_next_row(at, stretch)
    except SurehandError as refusal:
        await _rest(at, refusal.failure().model_dump())
    return False


async def _after_last_run(at: _Locked, stretch: Job, reset: Run | None) -> dict[str, Any] | None:
    """Raises or returns why the table must wait for a person. After a row that may be skipped, it starts the reset."""
    tx, table = at.tx, at.table
    if reset and reset.status is not RunStatus.SUCCEEDED:
        raise ResetFailed(row=table.reset_row, why=_words(reset.error))
    table.reset_run_id = None
    if last := await tx.db.get(TableRow, (table.id, table.last_row)) if table.last_row else None:
        if last.state is RowState.DONE:
            table.failures_in_a_row = 0
        # The device was offline, say. The next row would fare no better.
        if last.state is RowState.WAITING:
            return last.error
    if row := at.row_in(RowState.UNKNOWN, RowState.INTERRUPTED):
        raise why_halted(row)
    if row := at.row_in(RowState.FAILED):
        if not at.mandate.content["uses_reset"]:
            raise why_halted(row)
        table.failures_in_a_row += 1
        if table.failures_in_a_row >= tx.limits.table_failures:
            raise TooManyRowsFailed(count=table.failures_in_a_row, row=row.number, why=_words(row.error))
        run = await mandates.start_under(tx, stretch, f"reset {row.number} {row.attempts}", row.inputs, reset=True)
        table.reset_row, table.reset_run_id = row.number, run.id
        put(tx, row, RowState.SKIPPED, row.error)
    return None


async def _start_next_row(at: _Locked, stretch: Job) -> bool:
    tx, table, mandate = at.tx, at.table, at.mandate
    waiting = select(TableRow).where(TableRow.table_id == table.id, _WAITING).order_by(col(TableRow.number)).limit(1)
    if table.key_column:
        await keys.lock(tx, mandate.routine_id)
    for _ in range(_PASSED_AT_ONCE):
        await tx.db.flush()
        if (row := await tx.db.scalar(waiting)) is None:
            await _finish(at)
            return False
        inputs = mandate.content["inputs"] | row.inputs
        if state := await keys.obstacle(tx, mandate.routine_id, row, inputs):
            put(tx, row, state, None)
            continue
        run = await mandates.start_under(tx, stretch, f"row {row.number} {row.attempts}", row.inputs)
        row.attempts, row.run_id, table.last_row = row.attempts + 1, run.id, row.number
        put(tx, row, RowState.RUNNING, None)
        await keys.claim(tx, mandate, table, row, inputs)
        return False
    return True


async def _finish(at: _Locked) -> None:
    tx, mandate = at.tx, at.mandate
    # Another table may have finished meanwhile what it had only begun.
    held = select(TableRow).where(TableRow.table_id == mandate.id, TableRow.state == RowState.HELD)
    rows = {row.key: row for row in await tx.db.exec(held) if row.key}
    for key, claim in (await keys.claims(tx, mandate.routine_id, list(rows))).items():
        rows[key].state = claim.makes(mandate.content["inputs"] | rows[key].inputs)
    await _rest(at, None)
    await jobs.end(tx, at.lead)
    notices.about_mandate(tx, NoticeKind.RUN_FINISHED, mandate.id)


async def _rest(at: _Locked, halt: dict[str, Any] | None) -> None:
    """Give up the desktop and the desk's grant."""
    if at.stretch:
        await jobs.end(at.tx, at.stretch)
    at.stretch = at.table.stretch_id = at.table.last_row = None
    if halt:
        at.table.halt, at.table.paused = halt, False
        audit.record(at.tx, "table.halted", None, at.table.id, code=halt["code"])
        notices.about_mandate(at.tx, NoticeKind.RUN_FAILED, at.table.id, halt["code"])


def _words(error: dict[str, Any] | None) -> Text | str:
    return Failure.model_validate(error).message if error else ""
