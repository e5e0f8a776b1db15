"""A scripted OpenAI-compatible endpoint on loopback. It proves the protocol, and nothing about a real model.

with ModelServer() as model:
    model.script(answer("Opening it.", step("browser.open_url", url="https://example.com")))
    environment = model.environment  # for `up`; in this process, see tests/support/models.py
"""

import json
import select
import socket
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

DONE = b"data: [DONE]\n\n"
HANG_UP = object()


@dataclass
class Response:
    events: list
    """Sent in order: a dict as a chunk, bytes as they are. A number or `threading.Event` waits. HANG_UP cuts off."""
    status: int = 200
    headers: dict = field(default_factory=lambda: {"Content-Type": "text/event-stream"})


@dataclass
class Request:
    path: str
    headers: dict
    body: dict
    connection: socket.socket
    abandoned: bool = False
    """The caller hung up before the response was over."""


def step(capability, id=None, **params):
    return {"capability": capability, "params": params} | ({"id": id} if id else {})


def answer_json(reply, *steps, title=""):
    plan = {"title": title, "steps": steps} if steps else None
    return json.dumps({"reply": reply, "plan": plan}, ensure_ascii=False)


def chunk(content=None, finish=None, **delta):
    return {"choices": [{"index": 0, "delta": {"content": content, **delta}, "finish_reason": finish}]}


def stream(*pieces, finish="stop", usage=(40, 20)):
    """Text pieces become content. Anything else is passed on as an event."""
    events = [chunk(piece) if isinstance(piece, str) else piece for piece in pieces]
    events.append(chunk(finish=finish))
    if usage:
        counts = {"prompt_tokens": usage[0], "completion_tokens": usage[1], "total_tokens": sum(usage)}
        events.append({"choices": [], "usage": counts})
    return Response([*events, DONE])


def answer(reply, *steps, title="", hold=None):
    """A well-formed answer in small pieces. With `hold`, an event, it stops after the reply's words until it is set."""
    whole = answer_json(reply, *steps, title=title)
    words, plan_key, plan = whole.partition('", "plan": ')
    pieces = [words[start : start + 8] for start in range(0, len(words), 8)]
    return stream(*pieces, *([hold] if hold else []), plan_key + plan)


def refusal(status, message="Refused.", **headers):
    body = json.dumps({"error": {"message": message}}).encode()
    return Response([body], status, {"Content-Type": "application/json", **headers})


class ModelServer:
    def __init__(self):
        self.requests = []
        self.responses = deque()
        self.closed = False
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self.server.model = self
        self.url = f"http://127.0.0.1:{self.server.server_port}/v1"
        self.environment = {"SUREHAND_MODEL__BASE_URL": self.url, "SUREHAND_MODEL__NAME": "scripted"}

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closed = True
        self.server.shutdown()
        self.server.server_close()

    def script(self, *responses):
        """One for each coming request: a response, or a function from the request to one. After that, HTTP 500."""
        self.responses.extend(responses)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        model = self.server.model
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(self.path, headers, body, self.connection)
        model.requests.append(request)
        response = refusal(500, "Nothing is scripted.")
        with suppress(IndexError):
            response = model.responses.popleft()
        try:
            self._send(response(request) if callable(response) else response)
        except ConnectionError:
            request.abandoned = True

    def _send(self, response):
        self.send_response(response.status)
        for name, value in {"Connection": "close", **response.headers, "Transfer-Encoding": "chunked"}.items():
            self.send_header(name, value)
        self.end_headers()
        for event in response.events:
            if event is HANG_UP:
                return
            if isinstance(event, threading.Event):
                self._hold(event)
            elif isinstance(event, int | float):
                time.sleep(event)
            else:
                data = event if isinstance(event, bytes) else f"data: {json.dumps(event)}\n\n".encode()
                self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))
        self.wfile.write(b"0\r\n\r\n")

    def _hold(self, event):
        while not event.wait(0.01):
            if self.server.model.closed or select.select([self.connection], [], [], 0)[0]:
                raise ConnectionAbortedError

    def log_message(self, *_):
        pass
