"""Everyone's runs as an operator sees them: who, where and how far, and nothing of what they were about."""

from typing import Any

import sqlalchemy
from sqlalchemy import ColumnElement, String, false, func, literal_column
from sqlmodel import and_, col, or_, select

from surehand.contracts.devices import DeviceName
from surehand.contracts.roles import Power
from surehand.contracts.runs import OverseenRun, RunFilter
from surehand.models import Device, Plan, PlanStep, Run, User
from surehand.services.identity.powers import require
from surehand.services.runs.listing import NEWEST_FIRST, filtered, run_named
from surehand.services.store import Transaction, among


def _each_value(column: Any, *indexed: ColumnElement[bool]) -> ColumnElement[str]:
    """Like `DISTINCT`, but it hops through the column's index from one value to the next."""
    least = select(func.min(column).label("value")).where(*indexed)
    values = least.cte(recursive=True)
    following = least.where(column > values.c.value).scalar_subquery()
    return values.union_all(select(following).where(values.c.value.is_not(None))).c.value


# Spelled out, since with a parameter it would not be the expression of its index.
_CODE = col(Run.error).op("->>", return_type=String)(literal_column("'code'"))
_CAPABILITIES, _CODES = _each_value(PlanStep.capability), _each_value(_CODE, col(Run.error).is_not(None))
_NAMES: dict[Any, tuple[Any, Any]] = {
    Run.owner_id: (User.id, User.name),
    Run.device_id: (Device.id, Device.name),
    PlanStep.capability: (_CAPABILITIES, _CAPABILITIES),
    _CODE: (_CODES, _CODES),
}
"""For each column that is searched, its possible values and their names."""


async def list_overseen(tx: Transaction, user: User, wanted: RunFilter) -> list[OverseenRun]:
    require(user, Power.OVERSEE)
    which = filtered(wanted)
    if wanted.words:
        which.append(await _showing(tx, wanted.words))
    return await overseen(tx, *which, limit=wanted.limit)


async def overseen(tx: Transaction, *which: ColumnElement[bool], limit: int) -> list[OverseenRun]:
    rows = await tx.db.exec(
        select(Run, User, Device, PlanStep.capability)
        .add_columns(col(Plan.step_count))
        .join(User, col(User.id) == Run.owner_id)
        .join(Device, col(Device.id) == Run.device_id)
        .join(Plan, col(Plan.id) == Run.plan_id)
        .join(PlanStep, and_(PlanStep.plan_id == Run.plan_id, PlanStep.index == Run.position))
        .where(*which)
        .order_by(*NEWEST_FIRST)
        .limit(limit)  # type: ignore[call-overload]
    )
    return [
        OverseenRun(
            id=run.id,
            requester_id=requester.id,
            requester=requester.name,
            device=DeviceName(id=device.id, name=device.name),
            status=run.status,
            error_code=run.error["code"] if run.error else None,
            capability=capability,
            on_server=capability in tx.catalogue and tx.catalogue[capability].on_server,
            step_number=run.position + 1,
            step_count=step_count,
            created_at=run.created_at,
            ended_at=run.ended_at,
        )
        for run, requester, device, capability, step_count in rows
    ]


async def _showing(tx: Transaction, words: str) -> ColumnElement[bool]:
    """Only what the list shows is searched, or a search would tell what a private plan holds.

    The words are looked for among the people, devices, capabilities and codes, of which there are far fewer than runs.
    """
    if run_id := run_named(words):
        return col(Run.id) == run_id
    matching = (
        func.array(select(key).where(name.icontains(words, autoescape=True)).scalar_subquery())
        for key, name in _NAMES.values()
    )
    found = (await (await tx.db.connection()).execute(sqlalchemy.select(*matching))).one()
    return or_(false(), *(among(column, keys) for column, keys in zip(_NAMES, found, strict=True) if keys))
