"""A person's own runs as a list, and the filters that every list of runs has."""

from contextlib import suppress
from uuid import UUID

from sqlalchemy import ColumnElement, String, func, literal_column
from sqlalchemy.orm import aliased
from sqlmodel import and_, col, or_, select

from surehand.contracts.runs import ListedRun, RunFilter
from surehand.models import Device, Plan, PlanStep, Run, User
from surehand.services.gate.grants import usable_among
from surehand.services.paging import Edge, newest_first
from surehand.services.runs.plan_views import step_sentence
from surehand.services.runs.views import summary_of
from surehand.services.store import Transaction

NEWEST_FIRST = newest_first(Run.created_at, Run.id)
_EVERY_TEXT = literal_column("""'strict $.** ? (@.type() == "string")'""", String)


def filtered(wanted: RunFilter, *searched: ColumnElement[bool], in_values: bool = False) -> list[ColumnElement[bool]]:
    """`searched` are the ways in which a run can match the words, apart from its id. A value may hold any other id."""
    which = [] if wanted.refreshes else [or_(~col(Run.is_refresh), col(Run.ended_at).is_(None))]
    if wanted.status:
        which.append(col(Run.status).in_(wanted.status))
    if wanted.only_open:
        which.append(col(Run.ended_at).is_(None))
    if wanted.device_id:
        which.append(col(Run.device_id) == wanted.device_id)
    which += Edge(wanted.before, wanted.before_id).passed_by(Run.created_at, Run.id)
    if wanted.words:
        with suppress(ValueError):
            is_it = col(Run.id) == UUID(wanted.words.removeprefix("run-"))
            searched = (is_it, *searched) if in_values else (is_it,)
        which.append(or_(*searched))
    return which


async def list_runs(tx: Transaction, user: User, wanted: RunFilter) -> list[ListedRun]:
    any_step = aliased(PlanStep)
    steps = select(any_step.index).where(any_step.plan_id == Run.plan_id).correlate(Run)
    text = func.jsonb_path_query(any_step.params, _EVERY_TEXT).column_valued()
    in_a_value = select(text).where(
        text.op("#>>", return_type=String)(literal_column("'{}'")).icontains(wanted.words, autoescape=True)
    )
    searched = (
        col(Plan.title).icontains(wanted.words, autoescape=True),
        steps.where(
            or_(
                col(any_step.capability).icontains(wanted.words, autoescape=True),
                in_a_value.correlate(any_step).exists(),
            )
        ).exists(),
    )
    of_server = [each.id for each in tx.catalogue.values() if each.on_server]
    found = await tx.db.exec(
        select(Run, Plan, Device, PlanStep)
        .add_columns(~steps.where(col(any_step.capability).not_in(of_server)).exists())
        .join(Plan, col(Plan.id) == Run.plan_id)
        .join(Device, col(Device.id) == Run.device_id)
        .join(PlanStep, and_(PlanStep.plan_id == Run.plan_id, PlanStep.index == 0))
        .where(col(Run.owner_id) == user.id, *filtered(wanted, *searched, in_values=True))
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
