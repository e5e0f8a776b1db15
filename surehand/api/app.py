"""The application, and the server that runs it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from importlib.metadata import version
from pkgutil import iter_modules
from typing import Any

from fastapi import FastAPI
from pydantic import TypeAdapter
from starlette.routing import Route

from surehand.api import console_files, console_socket, downloads, routes
from surehand.api.agents import McpEndpoint
from surehand.api.dependencies import Parts
from surehand.api.failures import handle_failures
from surehand.api.guard import Guard
from surehand.api.routes import health, plans, runs, worker
from surehand.capabilities.catalogue import Catalogue
from surehand.contracts.agents import MCP_PATH
from surehand.contracts.console import ClientFrame, ErrorResponse, ServerFrame
from surehand.services.models import from_settings
from surehand.services.notifications import ACCESS, STREAMS, Notifications
from surehand.services.restoring import marks
from surehand.services.store import Store
from surehand.services.tools.catalogue import following
from surehand.settings.server import ServerSettings


class Api(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """OpenAPI has no place for a WebSocket, so its frames are listed among the schemas."""
        document = super().openapi()
        schemas = document["components"]["schemas"]
        unions: dict[str, Any] = {"ClientFrame": ClientFrame, "ServerFrame": ServerFrame}
        for name, frames in unions.items():
            schema = TypeAdapter(frames).json_schema(ref_template="#/components/schemas/{model}", mode="serialization")
            for inner_name, inner in {**schema.pop("$defs"), name: schema}.items():
                schemas.setdefault(inner_name, inner)
        return document


def create_app(settings: ServerSettings, catalogue: Catalogue | None = None) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with (
            Store.opened(settings, catalogue) as store,
            Notifications.listening(store, STREAMS, ACCESS) as notifications,
            following(store, notifications),
            Parts.running(store, notifications) as app.state.parts,
        ):
            async with store.transaction() as tx:
                await from_settings.adopt(tx)
            await marks.put_at_start(store)
            yield

    app = Api(
        title="Surehand",
        version=version("surehand"),
        lifespan=lifespan,
        openapi_url="/api/v1/openapi.json",
        # Their pages load scripts from other origins.
        docs_url=None,
        redoc_url=None,
        separate_input_output_schemas=True,
        generate_unique_id_function=lambda route: route.name,
        responses={
            "4XX": {"model": ErrorResponse, "description": "Refused"},
            "5XX": {"model": ErrorResponse, "description": "Failed"},
        },
    )
    handle_failures(app)
    app.add_middleware(Guard, limits=settings.limits)
    # Routes are matched in order, and the first are those of every step.
    every = (import_module(each.name) for each in iter_modules(routes.__path__, f"{routes.__name__}."))
    for module in dict.fromkeys([worker, runs, plans, *every]):
        if module is not health:
            app.include_router(module.router, prefix="/api/v1")
    app.router.routes.append(Route(MCP_PATH, McpEndpoint(), name=McpEndpoint.name))
    app.mount("/app/assets", console_files.assets)
    for router in (health.router, console_socket.router, console_files.router, downloads.router):
        app.include_router(router)
    return app
