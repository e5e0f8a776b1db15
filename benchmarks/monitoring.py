"""The processor time that metrics and traces add to one step, with the sending of its spans.

uv run python -m benchmarks.monitoring
"""

import asyncio
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace
from uuid import uuid4

from surehand.api.measuring import Measured
from surehand.embedded.ports import free_port
from surehand.monitoring import Monitor
from surehand.services.telemetry import Operation, RunEvent
from surehand.settings.monitoring import MonitoringSettings

STEPS = 600
"""Their spans fit the exporter's queue, so none is dropped."""


class Discard(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(200)
        self.end_headers()

    def log_message(self, *_):
        pass


async def microseconds_a_step(**settings):
    run = SimpleNamespace(id=uuid4(), status="running", ended_at=None)
    async with Monitor.opened(MonitoringSettings(**settings), "api") as monitor:

        def commit(kind):
            for listener in filter(None, (monitor.metrics, monitor.traces)):
                listener.hear([RunEvent(run, kind, 0)])

        async def route(scope, receive, send):
            commit(scope["event"])
            await send({"status": 200})

        api, began = Measured(route, monitor), time.process_time()
        for _ in range(STEPS):
            if monitor.traces:
                with monitor.tracing(Operation("advance_run", run_id=run.id)):
                    commit("task.dispatched")
            for event in ("task.running", "task.succeeded"):
                scope = {"type": "http", "event": event, "path_params": {"task_id": str(run.id)}}
                await api(scope, None, lambda _: asyncio.sleep(0))
    return (time.process_time() - began) / STEPS * 1e6


async def main():
    receiver = HTTPServer(("127.0.0.1", 0), Discard)
    threading.Thread(target=receiver.serve_forever, daemon=True).start()
    traces = {"traces_url": f"http://127.0.0.1:{receiver.server_port}/v1/traces"}
    for name, more in {"metrics": {}, "metrics and traces": traces}.items():
        rounds = [await microseconds_a_step(api_port=free_port(), **more) for _ in range(5)]
        print(f"{name}: {sorted(rounds)[2]:.0f} µs a step")


if __name__ == "__main__":
    asyncio.run(main())
