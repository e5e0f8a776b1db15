"""A person's own runs as a list, and the filters that every list of runs has."""

from uuid import UUID

from sqlalchemy import (
    ARRAY,
    ColumnElement,
    SQLColumnExpression,
    String,
    Subquery,
    Text,
    Uuid,
    any_,
    cast,
    func,
    literal,
    literal_column,
)
from sqlalchemy.orm import aliased
from sqlmodel import and_, col, or_, select

from surehand.contracts.runs import ListedRun, RunFilter
from surehand.models import Device, Plan, PlanStep, Run, RunPieces, User
from surehand.services.gate.grants import usable_among
from surehand.services.paging import Edge, newest_first
from surehand.services.runs.plan_views import step_sentence
from surehand.services.runs.views import summary_of
from surehand.services.store import Transaction, among

NEWEST_FIRST = newest_first(Run.created_at, Run.id)
_ANY_STEP = aliased(PlanStep)
_EVERY_TEXT = literal_column("""'strict $.** ? (@.type() == "string")'""", String)
_LONGEST_PIECE = 3


def filtered(wanted: RunFilter) -> list[ColumnElement[bool]]:
    """By all but the words, which each list looks for in what it may show."""
    which = [] if wanted.refreshes else [or_(~col(Run.is_refresh), col(Run.ended_at).is_(None))]
    if wanted.status:
        which.append(col(Run.status).in_(wanted.status))
    if wanted.only_open:
        which.append(col(Run.ended_at).is_(None))
    if wanted.device_id:
        which.append(col(Run.device_id) == wanted.device_id)
    return which + Edge(wanted.before, wanted.before_id).passed_by(Run.created_at, Run.id)


def run_named(words: str) -> UUID | None:
    try:
        return UUID(words.removeprefix("run-"))
    except ValueError:
        return None


async def list_runs(tx: Transaction, user: User, wanted: RunFilter) -> list[ListedRun]:
    which = [col(Run.owner_id) == user.id, *filtered(wanted)]
    if wanted.words:
        if not (ids := await _search(tx, user, wanted, which)):
            return []
        which = [among(Run.id, ids)]
    of_server = [each.id for each in tx.catalogue.values() if each.on_server]
    steps = select(func.bool_and(among(_ANY_STEP.capability, of_server))).where(_ANY_STEP.plan_id == Run.plan_id)
    found = await tx.db.exec(
        select(Run, Plan, Device, PlanStep)
        .add_columns(steps.scalar_subquery())
        .join(Plan, col(Plan.id) == Run.plan_id)
        .join(Device, col(Device.id) == Run.device_id)
        .join(PlanStep, and_(PlanStep.plan_id == Run.plan_id, PlanStep.index == 0))
        .where(*which)
        .order_by(*NEWEST_FIRST)
        .limit(wanted.limit)  # type: ignore[call-overload]
    )
    rows = found.all()
    usable = await usable_among(tx, user.id, {run.device_id for run, *_ in rows})
    return [
        ListedRun(
            **dict(summary_of(run, plan.title, device, withheld=device.id not in usable)),
            first_step=step_sentence(tx, step),
            step_count=plan.step_count,
            on_server=on_server,
        )
        for run, plan, device, step, on_server in rows
    ]


async def _search(tx: Transaction, user: User, wanted: RunFilter, which: list[ColumnElement[bool]]) -> list[UUID]:
    """A common word fills its page from the latest runs. For any other, the index says which runs are worth reading."""
    runs = select(Run.id, Run.plan_id, Run.created_at).where(*which).order_by(*NEWEST_FIRST)
    if len(ids := await _holding(tx, runs.limit(2 * wanted.limit).subquery(), wanted)) == wanted.limit:
        return ids
    pieces = func.search_pieces(wanted.words, min(len(wanted.words), _LONGEST_PIECE))
    # As subqueries, these are hidden from the planner, which would otherwise read every row for a common word.
    either = (func.array_append(pieces, f"@{user.id}"), cast([f"long@{user.id}"], ARRAY(Text)))
    may_hold = or_(*(col(RunPieces.pieces).bool_op("@>")(select(each).scalar_subquery()) for each in either))
    candidates = func.array_append(
        func.array(select(RunPieces.run_id).where(may_hold).scalar_subquery()), run_named(wanted.words)
    )
    # The offset has them sorted first, so that no more plans are read than the page needs.
    return await _holding(tx, runs.where(col(Run.id) == any_(candidates)).offset(0).subquery(), wanted)


async def _holding(tx: Transaction, runs: Subquery, wanted: RunFilter) -> list[UUID]:
    """Those with the words in their plan's title, a capability or a value, or as their id."""

    def holds(text: SQLColumnExpression[str]) -> ColumnElement[bool]:
        return text.icontains(wanted.words, autoescape=True)

    value = func.jsonb_path_query(PlanStep.params, _EVERY_TEXT).column_valued()
    in_a_value = select(value).where(holds(value.op("#>>", return_type=String)(literal_column("'{}'"))))
    in_a_step = func.bool_or(or_(holds(col(PlanStep.capability)), in_a_value.correlate(PlanStep).exists()))
    matches = or_(
        runs.c.id == literal(run_named(wanted.words), Uuid),
        select(holds(col(Plan.title))).where(Plan.id == runs.c.plan_id).scalar_subquery(),
        select(in_a_step).where(PlanStep.plan_id == runs.c.plan_id).scalar_subquery(),
    )
    query = select(runs.c.id).where(matches).order_by(*newest_first(runs.c.created_at, runs.c.id))
    return list(await tx.db.exec(query.limit(wanted.limit)))
