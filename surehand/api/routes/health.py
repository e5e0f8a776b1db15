"""Readiness, for `surehand up` and for probes."""

from contextlib import suppress

from fastapi import APIRouter, Response

from surehand.api.dependencies import CredentialsIfAny, Server
from surehand.contracts.errors import SurehandError
from surehand.contracts.health import Health, OwnHealth
from surehand.services import readiness
from surehand.services.gate.devices import list_devices
from surehand.services.store import is_outage

router = APIRouter(tags=["health"])


@router.get("/health", responses={503: {"model": Health}})
async def get_health(server: Server, response: Response, presented: CredentialsIfAny) -> OwnHealth | Health:
    """200 once a plan can run, and 503 otherwise. A signed-in caller also gets the state of their devices."""
    try:
        async with server.store.transaction() as tx:
            health = await readiness.health(tx)
            # A probe with a stale credential still gets its answer.
            with suppress(SurehandError):
                if presented:
                    user = (await presented.caller(tx)).user
                    health = OwnHealth(**dict(health), devices=await list_devices(tx, user))
    except Exception as error:
        if not is_outage(error):
            raise
        health = Health(ready=False, waiting_for=["database"])
    response.status_code = 200 if health.ready else 503
    return health
