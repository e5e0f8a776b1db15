"""Counts and traces requests. A route is known by its name, since an address can hold private text."""

import time
from contextlib import suppress
from uuid import UUID

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from surehand.monitoring import Monitor
from surehand.services.telemetry import Operation

_IDS = ("run_id", "plan_id", "task_id", "device_id")
_CALLER_LEFT = 499
"""As nginx has it. An upload that its sender broke off is no error of the server's."""


class Measured:
    def __init__(self, app: ASGIApp, monitor: Monitor) -> None:
        self._app = app
        self._monitor = monitor

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._request(scope, receive, send)
        elif scope["type"] == "websocket" and self._monitor.metrics:
            with self._monitor.metrics.sockets.track_inprogress():
                await self._app(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _request(self, scope: Scope, receive: Receive, send: Send) -> None:
        operation, began, status = Operation("other"), time.perf_counter(), 0

        async def send_and_note(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        with self._monitor.tracing(operation):
            try:
                await self._app(scope, receive, send_and_note)
                status = status or _CALLER_LEFT
            finally:
                status = status or 500
                operation.name = getattr(scope.get("route"), "name", None) or operation.name
                operation.attributes = {"http.response.status_code": status, **_ids(scope)}
                if self._monitor.metrics:
                    self._monitor.metrics.answered(operation.name, status, time.perf_counter() - began)


def _ids(scope: Scope) -> dict[str, str]:
    found = {}
    for name in scope.get("path_params", {}).keys() & _IDS:
        with suppress(ValueError):
            found[f"surehand.{name}"] = str(UUID(scope["path_params"][name]))
    return found
