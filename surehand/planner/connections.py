"""A model's connection, kept for a moment, so that a turn's next round needs no new handshake."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import httpx2

from surehand.services.models.choosing import Model
from surehand.settings.certificates import system_trust

IDLE_S = 4.0
"""Many servers close a connection after 5 s. A request that met that would fail, since none is sent again."""

_idle: dict[asyncio.Task[None], tuple[object, httpx2.AsyncClient]] = {}
"""Under the task that will close it, each client with what it may be lent for."""


@asynccontextmanager
async def lent(model: Model) -> AsyncIterator[httpx2.AsyncClient]:
    """For one call alone. It is kept only if that call ends well."""
    provider = model.provider
    use = (asyncio.get_running_loop(), model.id, provider.base_url, provider.use_proxy)
    # A redirect, or a proxy that no admin chose, would take the conversation somewhere else.
    http = _take(use) or httpx2.AsyncClient(follow_redirects=False, trust_env=provider.use_proxy, verify=system_trust())
    try:
        yield http
    except BaseException:
        await http.aclose()
        raise
    _idle[asyncio.create_task(_close_unless_taken())] = (use, http)


def _take(use: object) -> httpx2.AsyncClient | None:
    for closing, (its_use, http) in reversed(_idle.items()):
        if its_use == use:
            del _idle[closing]
            closing.cancel()
            return http
    return None


async def _close_unless_taken() -> None:
    closing = asyncio.current_task()
    try:
        await asyncio.sleep(IDLE_S)
    finally:
        if closing in _idle:
            await _idle.pop(closing)[1].aclose()
