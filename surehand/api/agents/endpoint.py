"""Streamable HTTP, with no sessions: each request carries its token, so any API process can answer it."""

from importlib.metadata import version
from typing import Any

from mcp.server import Server, ServerRequestContext
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.shared.exceptions import MCPError
from mcp.types import INTERNAL_ERROR, CallToolRequestParams, CallToolResult, ListToolsResult
from pydantic import ValidationError
from starlette.requests import Request
from starlette.types import Receive, Scope, Send

from surehand.api.agents.visit import Visit, result_of
from surehand.api.dependencies import bearer_in, note_person, parts_of, require_own_origin
from surehand.api.failures import noted
from surehand.contracts.agents import INSTRUCTIONS
from surehand.contracts.problems import InvalidInput, problems_from

Context = ServerRequestContext[Any, Any]


async def answer(scope: Scope, receive: Receive, send: Send) -> None:
    request = Request(scope)
    parts = await parts_of(request)
    if "origin" in request.headers:
        require_own_origin(request, parts.store.settings)
    request.state.visit = Visit(parts, bearer_in(request))
    async with request.state.visit.transaction() as (_, agent):
        note_person(request, agent.user)
    transport = StreamableHTTPSessionManager(_SERVER, json_response=True, stateless=True)
    async with transport.run():
        await transport.handle_request(scope, receive, send)


async def _list_tools(context: Context, _: object) -> ListToolsResult:
    request = _request_of(context)
    try:
        return ListToolsResult(tools=await request.state.visit.tools())
    except Exception as error:
        raise MCPError(INTERNAL_ERROR, (await noted(request, error))[0].message) from None


async def _call_tool(context: Context, params: CallToolRequestParams) -> CallToolResult:
    request = _request_of(context)
    visit: Visit = request.state.visit
    try:
        return await visit.call(params.name, params.arguments or {})
    except Exception as error:
        cause = InvalidInput(problems_from(error.errors())) if isinstance(error, ValidationError) else error
        body, _ = await noted(request, cause)
        return result_of({"error": body.model_dump(mode="json", exclude={"details"})}, is_error=True)


def _request_of(context: Context) -> Request:
    assert isinstance(context.request, Request)
    return context.request


_SERVER = Server(
    "surehand",
    version=version("surehand"),
    instructions=INSTRUCTIONS,
    get_tool_input_schema=lambda _: None,
    on_list_tools=_list_tools,
    on_call_tool=_call_tool,
)
