"""One connection to an MCP server. Each serves one listing or one call, so no state passes between people."""

import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import Implementation

from surehand.contracts.device_protocol import PROTOCOL
from surehand.contracts.limits import MIB
from surehand.contracts.mcp import McpAddress, McpProgram
from surehand.settings.certificates import system_trust

Target = McpAddress | McpProgram
MOST_ANSWER_BYTES = 16 * MIB


class _Bounded(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream) -> None:
        self._stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._stream:
            if (size := size + len(chunk)) > MOST_ANSWER_BYTES:
                raise httpx2.ReadError(f"the answer is over {MOST_ANSWER_BYTES} bytes")
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()


async def _bound(response: httpx2.Response) -> None:
    if response.headers.get("content-encoding", "identity") != "identity":
        raise httpx2.ReadError("the answer is compressed, which was not asked for")
    response.stream = _Bounded(cast(httpx2.AsyncByteStream, response.stream))


@asynccontextmanager
async def connected(target: Target) -> AsyncIterator[Client]:
    """The SDK follows no redirect to another origin. The client offers no sampling, roots or elicitation."""
    async with AsyncExitStack() as stack:
        if isinstance(target, McpAddress):
            http = httpx2.AsyncClient(
                headers={**target.headers, "Accept-Encoding": "identity"},
                timeout=httpx2.Timeout(10, read=None),
                verify=system_trust(),
                event_hooks={"response": [_bound]},
                # A proxy would see plain http, which is only allowed on loopback.
                trust_env=target.url.lower().startswith("https:"),
            )
            await stack.enter_async_context(http)
            transport = streamable_http_client(target.url, http_client=http, max_sse_event_size=MOST_ANSWER_BYTES)
        else:
            folder = stack.enter_context(TemporaryDirectory(prefix="surehand-mcp-", ignore_cleanup_errors=True))
            program = StdioServerParameters(command=target.command, args=target.args, env=target.env, cwd=folder)
            # What it logs may be private.
            transport = stdio_client(program, stack.enter_context(Path(os.devnull).open("w")))  # noqa: SIM115
        ours = Implementation(name="surehand", version=str(PROTOCOL))
        async with Client(transport, client_info=ours, cache=None, validate_tool_results=False) as client:
            yield client
