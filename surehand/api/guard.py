"""What every HTTP request passes through: its size and pace are bounded, and so are its answer's."""

import asyncio
import re
import time

from fastapi import Request
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from surehand.api.dependencies import credential_in, parts_of
from surehand.api.failures import respond
from surehand.contracts.agents import MCP_PATH
from surehand.contracts.errors.access import RequestTooLarge
from surehand.contracts.errors.traffic import RequestTooSlow
from surehand.contracts.limits import KIB, MIB, MINUTE, Limits

_PART_BYTES = 256 * KIB
_BODY_GRACE_S = MINUTE
_SLOWEST_BYTES_PER_S = 4 * KIB
_TAKES_A_FILE = re.compile(r"/(artifacts|attachments|workspace/files)/|/worker/tasks/.+/file$")
_TAKES_STEPS_OR_INPUTS = re.compile(r"/(plans|routines)(/.*)?|/(plan-files|routine-files|schedules|fleets)")
_TAKES_LONG_LISTS = re.compile(
    r"/(policy|terminal|profiles|mcp-servers)(/.*)?|/routine-drafts|/conversations/.+/settings"
)


class _Body:
    """Ends a body that is too large, or one that trickles and would keep its sender's share for ever."""

    def __init__(self, receive: Receive, limit: int) -> None:
        self._receive = receive
        self._limit = limit
        self._size = 0
        self._waited_s = 0.0
        self._is_whole = False

    async def receive(self) -> Message:
        if self._is_whole:
            return await self._receive()
        began = time.monotonic()
        try:
            async with asyncio.timeout(_BODY_GRACE_S + self._size / _SLOWEST_BYTES_PER_S - self._waited_s):
                message = await self._receive()
        except TimeoutError:
            raise RequestTooSlow() from None
        self._waited_s += time.monotonic() - began
        self._size += len(message.get("body", b""))
        self._is_whole = not message.get("more_body")
        if self._size > self._limit:
            raise RequestTooLarge(limit=self._limit)
        return message


class _Answer:
    """Passes an answer on, unless it is large and all in memory. That is kept, to be sent as fast as it is read.

    The HTTP server would take it at once, and hold any number of them for a caller who reads nothing.
    """

    def __init__(self, send: Send) -> None:
        self._send = send
        self._head: Message | None = None
        self.started = False
        self.large = b""

    @property
    def size(self) -> int:
        return len(self.large)

    async def take(self, message: Message) -> None:
        if int(dict(message.get("headers", ())).get(b"content-length", 0)) > _PART_BYTES:
            self._head = message
        elif self._head and len(message.get("body", b"")) > _PART_BYTES and not message.get("more_body"):
            self.large = message["body"]
        else:
            await self._pass_on(message)

    async def send_large(self) -> None:
        for start in range(0, self.size, _PART_BYTES):
            part = bytes(self.large[start : start + _PART_BYTES])
            await self._pass_on(
                {"type": "http.response.body", "body": part, "more_body": start + len(part) < self.size}
            )

    async def _pass_on(self, message: Message) -> None:
        self.started = True
        if head := self._head:
            self._head = None
            await self._send(head)
        await self._send(message)


class Guard:
    """Refuses what is too large or too much before it is read, and answers for whatever nothing else caught."""

    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self.app = app
        self.limits = limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        request = Request(scope)
        limit = self._limit_for(scope["path"])
        answer = _Answer(send)
        try:
            size = limit if "transfer-encoding" in request.headers else int(request.headers.get("content-length", 0))
            if size > limit:
                raise RequestTooLarge(limit=limit)
            parts = await parts_of(request)
            settings = parts.store.settings
            async with parts.traffic.request(request, credential_in(request, settings), size) as share:
                await self.app(scope, _Body(receive, limit).receive, answer.take)
                if answer.large:
                    # What has changed something must be answered.
                    if request.method == "GET" and (refusal := share.refusal_to_transfer(answer.size, settings.limits)):
                        raise refusal
                    with share.transferring(answer.size):
                        await answer.send_large()
        except ClientDisconnect:
            pass
        except Exception as error:
            response = await respond(request, error)
            if not answer.started:
                await response(scope, receive, send)

    def _limit_for(self, path: str) -> int:
        limits, route = self.limits, path.removeprefix("/api/v1")
        if _TAKES_A_FILE.search(route) or route in ("/documents", "/skills"):
            return limits.file_bytes
        if route in ("/tables", "/tables/preview"):
            return MIB + limits.file_bytes * 4 // 3
        if _TAKES_STEPS_OR_INPUTS.fullmatch(route) or path == MCP_PATH:
            return MIB + limits.steps * limits.params_bytes
        if _TAKES_LONG_LISTS.fullmatch(route):
            return MIB
        if route.startswith("/worker/") and not route.endswith("/enrolment"):
            return MIB + 6 * limits.output_bytes
        is_message = route.endswith(("/messages", "/background-tasks"))
        chars = limits.script_chars if route == "/scripts" else limits.message_chars if is_message else 0
        # JSON may spell one character in twelve bytes.
        return 32 * KIB + 12 * chars
