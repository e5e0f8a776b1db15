"""Mandates as their owners and approvers see them."""

from uuid import UUID

import sqlalchemy
from sqlmodel import col, func, or_, select

from surehand.capabilities.routines import sentences
from surehand.contracts.errors.access import NotFound
from surehand.contracts.errors.automation import MandateExpired
from surehand.contracts.mandates import MandateContent, MandateKind, MandateState, MandateView, OverseenMandate
from surehand.contracts.roles import Power
from surehand.models import Mandate, User
from surehand.services.automation.mandates import was_put_to_approvers
from surehand.services.identity.powers import may, require
from surehand.services.paging import Edge, newest_first
from surehand.services.runs.approvals import MOST_DECIDED, why_not_approve
from surehand.services.runs.plan_views import step_sentence
from surehand.services.store import Transaction

_MOST = 200


async def readable(tx: Transaction, user: User, mandate_id: UUID) -> Mandate:
    """An approver sees what they are asked to agree to, and never its results."""
    mandate = await tx.db.get(Mandate, mandate_id)
    if mandate and (mandate.owner_id == user.id or (was_put_to_approvers(mandate) and may(user, Power.APPROVE))):
        return mandate
    raise NotFound()


async def owned(tx: Transaction, user: User, mandate_id: UUID, kind: MandateKind) -> Mandate:
    mandate = await tx.db.get(Mandate, mandate_id)
    if mandate is None or (mandate.owner_id, mandate.kind) != (user.id, kind):
        raise NotFound()
    return mandate


async def list_own(tx: Transaction, user: User, kind: MandateKind | None) -> list[MandateView]:
    """Those that have not ended come first, then the newest."""
    query = select(Mandate).where(
        Mandate.owner_id == user.id, or_(col(Mandate.confirmed_at).is_not(None), Mandate.expires_at > tx.now)
    )
    query = query.where(Mandate.kind == kind) if kind else query
    ordered = query.order_by(col(Mandate.state) == MandateState.ENDED, col(Mandate.created_at).desc()).limit(_MOST)
    return [await view(tx, user, each) for each in await tx.db.exec(ordered)]


async def list_awaiting(tx: Transaction, user: User) -> list[MandateView]:
    query = select(Mandate).where(Mandate.state == MandateState.AWAITING_APPROVAL, Mandate.expires_at > tx.now)
    query = query if may(user, Power.APPROVE) else query.where(Mandate.owner_id == user.id)
    return [
        await view(tx, user, each) for each in await tx.db.exec(query.order_by(col(Mandate.created_at)).limit(_MOST))
    ]


async def list_decided(tx: Transaction, user: User) -> list[MandateView]:
    """The caller's own latest decisions, newest first."""
    query = select(Mandate).where(Mandate.decided_by == user.id)
    query = query if may(user, Power.APPROVE) else query.where(Mandate.owner_id == user.id)
    latest = query.order_by(col(Mandate.decided_at).desc().nulls_last()).limit(MOST_DECIDED)
    return [await view(tx, user, each) for each in await tx.db.exec(latest)]


async def list_overseen(tx: Transaction, user: User, edge: Edge, limit: int) -> list[OverseenMandate]:
    require(user, Power.OVERSEE)
    content = col(Mandate.content)
    columns = (
        *(col(each) for each in (Mandate.id, Mandate.kind, Mandate.state, Mandate.confirmed_at, Mandate.expires_at)),
        col(User.id).label("requester_id"),
        col(User.name).label("requester"),
        content["devices"][0]["name"].astext.label("first_device"),
        func.jsonb_array_length(content["devices"]).label("device_count"),
        content["risk"].astext.label("risk"),
    )
    query = sqlalchemy.select(*columns).join_from(Mandate, User, col(User.id) == Mandate.owner_id)
    is_open = (col(Mandate.state) != MandateState.ENDED, col(Mandate.expires_at) > tx.now)
    order = (Mandate.confirmed_at, Mandate.id)
    query = query.where(*is_open, col(Mandate.confirmed_at).is_not(None), *edge.passed_by(*order))
    rows = await (await tx.db.connection()).execute(query.order_by(*newest_first(*order)).limit(limit))
    return [OverseenMandate(**row) for row in rows.mappings()]


async def view(tx: Transaction, user: User, mandate: Mandate) -> MandateView:
    content = MandateContent.model_validate(mandate.content)
    has_lapsed = mandate.state is not MandateState.ENDED and mandate.expires_at <= tx.now
    refusal = (
        await why_not_approve(tx, user, mandate.owner_id) if mandate.state is MandateState.AWAITING_APPROVAL else None
    )
    # How the work itself went is its owner's alone.
    error = mandate.error if mandate.owner_id == user.id else None
    exact = [step_sentence(tx, step) for step in content.steps or ()]
    return MandateView(
        **mandate.model_dump(
            include={"id", "kind", "digest", "approval_reasons", "reason", "created_at", "expires_at", "note"}
        ),
        **content.model_dump(include={"routine", "devices", "terms", "risk", "needs_approval", "valid_until"}),
        state=MandateState.ENDED if has_lapsed else mandate.state,
        error=MandateExpired().failure() if has_lapsed else error,
        steps=exact or sentences(content.document, content.inputs, tx.catalogue),
        reset=sentences(content.document, content.inputs, tx.catalogue, reset=True) if content.uses_reset else [],
        requested_by=(await tx.db.get_one(User, mandate.owner_id)).name,
        decided_by=(await tx.db.get_one(User, mandate.decided_by)).name if mandate.decided_by else None,
        decided_at=mandate.decided_at,
        approved=mandate.approved,
        self_approved=mandate.approved and mandate.decided_by == mandate.owner_id,
        refusal=refusal.failure() if refusal else None,
    )
