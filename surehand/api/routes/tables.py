"""Tables of inputs. Confirm, approve and stop one as the mandate with the same id."""

from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Query, Response

from surehand.api.dependencies import CurrentUser, SignedIn, Tx
from surehand.api.private_files import private_headers
from surehand.contracts.base import Language
from surehand.contracts.tables import (
    ForgetKeysInput,
    ForgottenKeys,
    PlannedRow,
    ProposeTableInput,
    ReadTableInput,
    ResumeTableInput,
    RowState,
    RowView,
    TablePreview,
    TableView,
)
from surehand.services.automation.tables import driving, keys, proposing, results, views

router = APIRouter(tags=["tables"])

After = Annotated[int, Query(ge=0, lt=2**31, description="The number of the last row that the caller has.")]
Limit = Annotated[int, Query(ge=1, le=1000)]


@router.post("/tables/preview")
async def preview_table(body: ReadTableInput, tx: Tx, user: CurrentUser) -> TablePreview:
    return await proposing.preview(tx, user, body)


@router.post("/tables", status_code=201)
async def propose_table(body: ProposeTableInput, tx: Tx, caller: SignedIn) -> TableView:
    return await views.view(tx, caller.user, await proposing.propose(tx, caller, body))


@router.get("/tables")
async def list_tables(tx: Tx, user: CurrentUser) -> list[TableView]:
    return await views.list_tables(tx, user)


@router.get("/tables/{table_id}")
async def get_table(table_id: UUID, tx: Tx, user: CurrentUser) -> TableView:
    return await views.view(tx, user, table_id)


@router.get("/tables/{table_id}/planned-rows")
async def list_planned_rows(
    table_id: UUID, tx: Tx, user: CurrentUser, after: After = 0, limit: Limit = 100
) -> list[PlannedRow]:
    """What is agreed to. Approvers can read it too."""
    return await views.planned_rows(tx, user, table_id, after, limit)


@router.get("/tables/{table_id}/rows")
async def list_table_rows(
    table_id: UUID,
    tx: Tx,
    user: CurrentUser,
    state: Annotated[list[RowState], Query(default_factory=list)],
    after: After = 0,
    limit: Limit = 100,
) -> list[RowView]:
    return await views.rows(tx, user, table_id, after, limit, state)


@router.get("/tables/{table_id}/results", response_class=Response)
async def download_table_results(
    table_id: UUID, tx: Tx, user: CurrentUser, format: results.Format = "xlsx", language: Language = "en"
) -> Response:
    headers = private_headers(f"results-{table_id}.{format}")
    content = await results.results(tx, user, table_id, format, language)
    return Response(content, media_type=results.MEDIA_TYPES[format], headers=headers)


@router.post("/tables/{table_id}/pause")
async def pause_table(table_id: UUID, tx: Tx, user: CurrentUser) -> TableView:
    """After the row under way."""
    await driving.pause(tx, user, table_id)
    return await views.view(tx, user, table_id)


@router.post("/tables/{table_id}/resume")
async def resume_table(table_id: UUID, body: ResumeTableInput, tx: Tx, user: CurrentUser) -> TableView:
    await driving.resume(tx, user, table_id, body.decision)
    return await views.view(tx, user, table_id)


@router.post("/tables/{table_id}/rest", status_code=201)
async def propose_rest_of_table(table_id: UUID, tx: Tx, caller: SignedIn) -> TableView:
    """A new table, to be confirmed, of the rows that a stopped one never began."""
    return await views.view(tx, caller.user, await proposing.propose_rest(tx, caller, table_id))


@router.post("/routines/{routine_id}/forget-keys")
async def forget_table_keys(routine_id: UUID, body: ForgetKeysInput, tx: Tx, user: CurrentUser) -> ForgottenKeys:
    """So that a later table enters them again."""
    return ForgottenKeys(forgotten=await keys.forget(tx, user, routine_id, body.keys))
