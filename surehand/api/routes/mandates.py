"""Agreeing to a table, a schedule or a fleet, and stopping one."""

from uuid import UUID

from fastapi import APIRouter

from surehand.api.dependencies import CurrentUser, SignedIn, Tx
from surehand.api.routes.runs import Page
from surehand.contracts.base import Moment
from surehand.contracts.mandates import MandateKind, MandateView, OverseenMandate
from surehand.contracts.plans import ConfirmInput
from surehand.contracts.runs import DecideInput
from surehand.services.automation import mandate_views, mandates
from surehand.services.paging import Edge

router = APIRouter(tags=["mandates"])


@router.get("/mandates")
async def list_mandates(tx: Tx, user: CurrentUser, kind: MandateKind | None = None) -> list[MandateView]:
    """The caller's own."""
    return await mandate_views.list_own(tx, user, kind)


@router.get("/mandate-approvals")
async def list_mandate_approvals(tx: Tx, user: CurrentUser, decided: bool = False) -> list[MandateView]:
    """Those that wait for an approver: the caller's own and, for an approver, everyone's. Or the caller's decisions."""
    return await (mandate_views.list_decided if decided else mandate_views.list_awaiting)(tx, user)


@router.get("/oversight/mandates")
async def oversee_mandates(
    tx: Tx, user: CurrentUser, before: Moment | None = None, before_id: UUID | None = None, limit: Page = 50
) -> list[OverseenMandate]:
    """Everyone's that were confirmed and have not ended, newest first. For admins, operators and auditors."""
    return await mandate_views.list_overseen(tx, user, Edge(before, before_id), limit)


@router.get("/mandates/{mandate_id}")
async def get_mandate(mandate_id: UUID, tx: Tx, user: CurrentUser) -> MandateView:
    return await mandate_views.view(tx, user, await mandate_views.readable(tx, user, mandate_id))


@router.post("/mandates/{mandate_id}/confirm")
async def confirm_mandate(mandate_id: UUID, body: ConfirmInput, tx: Tx, caller: SignedIn) -> MandateView:
    """Agree to this digest. Its work starts at once, or when it is approved."""
    mandate = await mandates.confirm(tx, caller, mandate_id, body.digest, body.reason)
    return await mandate_views.view(tx, caller.user, mandate)


@router.post("/mandates/{mandate_id}/decision")
async def decide_mandate(mandate_id: UUID, body: DecideInput, tx: Tx, user: CurrentUser) -> MandateView:
    return await mandate_views.view(tx, user, await mandates.decide(tx, user, mandate_id, body))


@router.post("/mandates/{mandate_id}/withdraw", status_code=204)
async def withdraw_mandate(mandate_id: UUID, tx: Tx, user: CurrentUser) -> None:
    """For good. A step under way is asked to stop, and no other starts."""
    await mandates.withdraw(tx, user, mandate_id)
