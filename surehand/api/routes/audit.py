"""The audit trail, and how long things are kept."""

import asyncio
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse

from surehand.api.dependencies import Credentials, CurrentUser, Presented, Server, Tx
from surehand.api.private_files import private_headers
from surehand.contracts.audit import AuditFilter, AuditPage, AuditSearch, AuditVerdict, ChainPosition, VerifyAuditInput
from surehand.contracts.audit_verifier import Verifier
from surehand.contracts.retention import RetentionPeriods
from surehand.contracts.roles import Power
from surehand.services import audit
from surehand.services.audit import chain, reading
from surehand.services.identity.powers import require
from surehand.services.retention import periods
from surehand.services.store import Store

router = APIRouter(tags=["audit"])


@router.get("/audit")
async def search_audit(wanted: Annotated[AuditSearch, Query()], server: Server, presented: Credentials) -> AuditPage:
    await _admit(server.store, presented)
    await chain.catch_up(server.store)
    async with server.store.transaction() as tx:
        return await reading.search(tx, wanted)


@router.get("/audit/export.jsonl", response_class=StreamingResponse)
async def export_audit_chain(server: Server, presented: Credentials, after: ChainPosition = 0) -> StreamingResponse:
    """The whole chain, or all after a position. `surehand audit verify --file` checks it with no server."""
    await _admit(server.store, presented, "audit.exported")

    async def content() -> AsyncIterator[str]:
        async for batch in chain.lines(server.store, after):
            await _admit(server.store, presented)
            yield "\n".join((*batch, ""))

    return StreamingResponse(content(), media_type="application/jsonl", headers=private_headers("audit.jsonl"))


@router.get("/audit/export.csv", response_class=StreamingResponse)
async def export_audit_table(
    wanted: Annotated[AuditFilter, Query()], server: Server, presented: Credentials
) -> StreamingResponse:
    """What a search finds, with names, for a spreadsheet."""
    await _admit(server.store, presented, "audit.exported")
    await chain.catch_up(server.store)

    async def content() -> AsyncIterator[str]:
        yield reading.CSV_HEADER
        before = None
        while True:
            await _admit(server.store, presented)
            async with server.store.transaction() as tx:
                page = await reading.search(tx, AuditSearch(**dict(wanted), before=before, limit=chain.BATCH))
            yield reading.as_csv(page.entries)
            if (before := page.next) is None:
                return

    return StreamingResponse(content(), media_type="text/csv", headers=private_headers("audit.csv"))


@router.post("/audit/verification")
async def verify_audit(body: VerifyAuditInput, server: Server, presented: Credentials) -> AuditVerdict:
    """The server checks its own chain. `surehand audit verify` does the checking itself."""
    # This entry is chained to the last that the server wrote, so it shows up a tail that was cut or added to.
    await _admit(server.store, presented, "audit.checked")
    verifier = Verifier(body.head)
    async for batch in chain.lines(server.store):
        await asyncio.to_thread(verifier.read_all, batch)
    return verifier.verdict()


@router.get("/retention")
async def get_retention(tx: Tx, user: CurrentUser) -> RetentionPeriods:
    """Anyone may know how long their data is kept."""
    return await periods.current(tx)


@router.put("/retention")
async def set_retention(body: RetentionPeriods, tx: Tx, user: CurrentUser) -> RetentionPeriods:
    """For admins. What is older is deleted within minutes, and cannot be brought back."""
    await periods.change(tx, user, body)
    return body


async def _admit(store: Store, presented: Presented, recorded_as: str | None = None) -> None:
    async with store.transaction() as tx:
        user = (await presented.caller(tx)).user
        require(user, Power.READ_AUDIT)
        if recorded_as:
            audit.record(tx, recorded_as, user.id, None)
