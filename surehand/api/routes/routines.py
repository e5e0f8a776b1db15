"""Routines: saved plans with inputs."""

import asyncio
from functools import cache
from typing import Any
from uuid import UUID

from fastapi import APIRouter, Request, Response
from pydantic import PositiveInt

from surehand.api.dependencies import Credentials, CurrentUser, Server, Tx
from surehand.api.private_files import private_headers
from surehand.capabilities.catalogue import Catalogue
from surehand.capabilities.routine_files import read_routine, routine_schema, write_routine
from surehand.capabilities.routines import checked
from surehand.contracts.plans import PlanView
from surehand.contracts.routine_drafts import DraftRoutineInput, DryRun, DryRunInput, Repair, RepairInput, RoutineDraft
from surehand.contracts.routines import (
    RoutineDocument,
    RoutineSummary,
    RoutineView,
    RunRoutineInput,
    SaveRoutineInput,
    ShareRoutineInput,
)
from surehand.planner import repairing
from surehand.services.automation import routine_drafts, routine_repairs, routines
from surehand.services.runs.plan_views import plan_view

router = APIRouter(tags=["routines"])
YAML_BODY = {"requestBody": {"required": True, "content": {"application/yaml": {"schema": {"type": "string"}}}}}


@router.get("/routines")
async def list_routines(tx: Tx, user: CurrentUser) -> list[RoutineSummary]:
    """The caller's own, and those shared with their role."""
    return await routines.list_routines(tx, user)


@router.post("/routines", status_code=201)
async def create_routine(body: SaveRoutineInput, tx: Tx, user: CurrentUser) -> RoutineView:
    return await routines.view(tx, user, await routines.create(tx, user, body.routine))


@router.get("/routines/{routine_id}")
async def get_routine(routine_id: UUID, tx: Tx, user: CurrentUser, version: PositiveInt | None = None) -> RoutineView:
    """Only its owner can read its earlier versions."""
    return await routines.view(tx, user, routine_id, version)


@router.put("/routines/{routine_id}")
async def save_routine(routine_id: UUID, body: SaveRoutineInput, tx: Tx, user: CurrentUser) -> RoutineView:
    """Makes the next version, if anything has changed."""
    await routines.save_version(tx, user, routine_id, body)
    return await routines.view(tx, user, routine_id)


@router.put("/routines/{routine_id}/sharing")
async def share_routine(routine_id: UUID, body: ShareRoutineInput, tx: Tx, user: CurrentUser) -> RoutineView:
    await routines.share(tx, user, routine_id, body.roles)
    return await routines.view(tx, user, routine_id)


@router.delete("/routines/{routine_id}", status_code=204)
async def delete_routine(routine_id: UUID, tx: Tx, user: CurrentUser) -> None:
    """Its tables, schedules and fleets stop."""
    await routines.delete(tx, user, routine_id)


@router.post("/routines/{routine_id}/plans", status_code=201)
async def propose_routine(routine_id: UUID, body: RunRoutineInput, tx: Tx, user: CurrentUser) -> PlanView:
    """Fill in the inputs. Nothing runs until the plan is confirmed."""
    return await plan_view(tx, await routines.propose(tx, user, routine_id, body))


@router.post("/routines/{routine_id}/dry-runs", status_code=201)
async def dry_run_routine(routine_id: UUID, body: DryRunInput, tx: Tx, user: CurrentUser) -> DryRun:
    """Propose a plan that looks for the first screen's targets and sends no input."""
    return await routines.dry_run(tx, user, routine_id, body)


@router.get("/routines/{routine_id}/file", response_class=Response)
async def export_routine(
    routine_id: UUID, request: Request, tx: Tx, user: CurrentUser, version: PositiveInt | None = None
) -> Response:
    document = (await routines.choose(tx, user, routine_id, version)).document
    text = await asyncio.to_thread(write_routine, document, str(request.url_for("get_routine_schema")))
    return Response(text, media_type="application/yaml", headers=private_headers(f"{document.name}.yaml"))


@router.post("/routine-files", openapi_extra=YAML_BODY)
async def read_routine_file(request: Request, server: Server, presented: Credentials) -> RoutineDocument:
    """The body is YAML or JSON. It is checked, and not saved."""
    async with server.store.transaction() as tx:
        await presented.caller(tx)
        catalogue, limits = tx.catalogue, tx.limits
    return checked(await asyncio.to_thread(read_routine, await request.body(), catalogue), catalogue, limits)


@router.get("/routine-schema")
def get_routine_schema() -> dict[str, Any]:
    """The JSON Schema of a routine's file. Editors fetch it without signing in, so it names no MCP tool."""
    return _schema()


@cache
def _schema() -> dict[str, Any]:
    return routine_schema(Catalogue.installed().values())


@router.post("/routine-drafts")
async def draft_routine(body: DraftRoutineInput, tx: Tx, user: CurrentUser) -> RoutineDraft:
    """What a finished run or turn would be as a routine. Nothing is saved."""
    return await routine_drafts.draft(tx, user, body)


@router.post("/runs/{run_id}/repair-look", status_code=201)
async def look_for_repair(run_id: UUID, tx: Tx, user: CurrentUser) -> PlanView:
    """For a routine's run that missed a window or control: propose a plan that reads what is there now."""
    return await plan_view(tx, await routine_repairs.propose_look(tx, user, run_id))


@router.post("/runs/{run_id}/repair")
async def propose_repair(run_id: UUID, body: RepairInput, server: Server, presented: Credentials) -> Repair:
    """Ask the model. Nothing is saved, in any execution mode."""
    async with server.store.transaction() as tx:
        case = await routine_repairs.case(tx, (await presented.caller(tx)).user, run_id, body.look_run_id)
    return await repairing.repair(server.store, case)
