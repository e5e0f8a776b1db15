"""Starting, following and stopping scripts."""

import time
from uuid import UUID

from fastapi import APIRouter

from surehand.api.dependencies import Credentials, CurrentUser, Server, Tx
from surehand.api.following import WaitSeconds
from surehand.api.routes.runs import Page
from surehand.contracts.base import Moment
from surehand.contracts.console import Cursor
from surehand.contracts.scripts import ScriptSummary, ScriptView, StartScriptInput
from surehand.services import scripts
from surehand.services.paging import Edge
from surehand.services.scripts import views

router = APIRouter(tags=["scripts"])


@router.post("/scripts", status_code=201)
async def start_script(body: StartScriptInput, tx: Tx, user: CurrentUser) -> ScriptView:
    """Each of its calls becomes a plan. One that needs the caller's word waits as a card, to be confirmed as usual."""
    return await views.script_view(tx, user, (await scripts.start(tx, user, body)).id)


@router.get("/scripts")
async def list_scripts(
    tx: Tx,
    user: CurrentUser,
    conversation_id: UUID | None = None,
    before: Moment | None = None,
    before_id: UUID | None = None,
    limit: Page = 50,
) -> list[ScriptSummary]:
    """Newest first, with those that the caller's assistant wrote."""
    return await views.list_scripts(tx, user, conversation_id, Edge(before, before_id), limit)


@router.get("/scripts/{script_id}")
async def get_script(
    script_id: UUID, server: Server, presented: Credentials, after: Cursor = 0, wait: WaitSeconds = 0
) -> ScriptView:
    """With `wait`, hold the answer until its cursor is past `after`."""
    give_up_at = time.monotonic() + wait
    with server.notifications.watch(script_id) as changed:
        while True:
            async with server.store.transaction() as tx:
                view = await views.script_view(tx, (await presented.caller(tx)).user, script_id)
            if view.cursor > after or view.ended_at or (left := give_up_at - time.monotonic()) <= 0:
                return view
            await changed.next(left)


@router.post("/scripts/{script_id}/cancel")
async def cancel_script(script_id: UUID, tx: Tx, user: CurrentUser) -> ScriptView:
    """Its cards end, and its calls under way are asked to stop. It is `stopping` until they have."""
    await scripts.cancel(tx, user, script_id)
    return await views.script_view(tx, user, script_id)
