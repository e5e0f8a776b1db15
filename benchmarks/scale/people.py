"""Accounts and devices, made in the database, and what people do: keep a console open, and start runs."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

from benchmarks.scale.ledger import Ledger
from benchmarks.scale.line import Line
from surehand.api.dependencies import cookie_name
from surehand.contracts.identity import CreateTokenInput
from surehand.contracts.roles import Role
from surehand.embedded.ports import LOOPBACK
from surehand.models import Conversation, DesktopLease, Device
from surehand.services.identity import accounts, credentials
from surehand.services.managing.policy import switch_chat
from surehand.services.secrets import hash_secret, new_secret
from surehand.services.store import Store

CAPABILITY = "witness.plain"


@dataclass
class Person:
    token: str
    cookie: str
    origin: str
    conversation_id: str
    devices: dict[str, str] = field(default_factory=dict)
    """Their credentials, by id."""

    def socket(self, port: int, **options: Any) -> connect:
        url, cookie = f"ws://{LOOPBACK}:{port}/ws/console", {"Cookie": self.cookie}
        # Browsers answer pings, and send none.
        options |= {"proxy": None, "ping_interval": None, "open_timeout": 60, "close_timeout": 0}
        return connect(url, origin=Origin(self.origin), additional_headers=cookie, **options)


async def make_people(store: Store, count: int, devices: int) -> list[Person]:
    """The devices are dealt out among them in turn."""
    people = []
    async with store.transaction() as tx:
        admin = accounts.create_user(tx, "admin", Role.ADMIN)
        await tx.db.flush()
        await switch_chat(tx, admin, True)
        for number in range(count):
            user = accounts.create_user(tx, f"member-{number}", Role.MEMBER)
            token = credentials.create_token(tx, user, CreateTokenInput(name="benchmark")).token
            tx.db.add(conversation := Conversation(owner_id=user.id, updated_at=tx.now))
            cookie = f"{cookie_name(tx.settings)}={await credentials.new_cookie(tx, user, 'link')}"
            people.append(person := Person(token, cookie, tx.settings.url, str(conversation.id)))
            for name in range(number, devices, count):
                secret = new_secret("shd")
                facts = {"name": f"pc-{name}", "secret_hash": hash_secret(secret), "unattended": True}
                device = Device(owner_id=user.id, created_at=tx.now, **facts)
                tx.db.add_all([device, DesktopLease(device_id=device.id, expires_at=tx.now)])
                person.devices[str(device.id)] = secret
    return people


def plan_for(device_id: str, steps: int, step_ms: int) -> tuple[dict[str, Any], list[str]]:
    """With its steps' marks."""
    plan_id = str(uuid4())
    marks = [f"{plan_id}/{index}" for index in range(steps)]
    times = {"before_ms": 0, "between_ms": 0, "after_ms": step_ms, "stoppable": True}
    plan = {"steps": [{"capability": CAPABILITY, "params": {"mark": mark, **times}} for mark in marks]}
    return {"id": plan_id, "device_id": device_id, "plan": plan}, marks


class Console:
    """A socket that follows its person's conversation and present run, and resumes from its cursors."""

    def __init__(self, port: int, person: Person, ledger: Ledger) -> None:
        self.connected = asyncio.Event()
        self._port = port
        self._person = person
        self._ledger = ledger
        self._socket: ClientConnection | None = None
        self._cursors = {person.conversation_id: 0}
        self._ended = asyncio.Event()

    async def run(self) -> None:
        async for frame in self._frames():
            self.connected.set()
            if frame["type"] == "refused":
                self._ledger.faults.append(f"a subscription was refused: {frame['error']['code']}")
            elif frame["type"] == "run" and frame["id"] in self._cursors:
                self._show(frame["id"], frame["update"])

    async def keep_running(self, steps: int, step_ms: int, enough: asyncio.Event) -> None:
        """One run after another on the person's first device."""
        line, device_id = Line(self._port, self._person.token), next(iter(self._person.devices))
        while not enough.is_set():
            request, marks = plan_for(device_id, steps, step_ms)
            with self._ledger.timed("propose and confirm"):
                plan = await line.insist("POST", "plans", request)
                confirmed = await line.insist("POST", f"plans/{plan['id']}/confirm", {"digest": plan["digest"]})
            self._ledger.confirmed[run_id := confirmed["run"]["id"]] = marks
            self._cursors[run_id] = 0
            self._ended.clear()
            await self._subscribe(run_id)
            await self._ended.wait()
            del self._cursors[run_id]
            await self._send({"type": "unsubscribe", "id": run_id})
        line.close()

    def _show(self, run_id: str, update: dict[str, Any]) -> None:
        numbers = [event["seq"] for event in update["events"]]
        if numbers != list(range(self._cursors[run_id] + 1, update["cursor"] + 1)):
            self._ledger.faults.append(f"a console at event {self._cursors[run_id]} of {run_id} got {numbers}")
        self._cursors[run_id] = update["cursor"]
        for step in update["steps"]:
            if step["output"] and (at := self._ledger.reported_at.pop(step["output"]["done"], None)):
                self._ledger.since(at, "from a step's end to the console")
        if update["run"]["ended_at"]:
            self._ended.set()

    async def _frames(self) -> AsyncIterator[dict[str, Any]]:
        while True:
            with suppress(OSError, WebSocketException):
                async with self._person.socket(self._port) as self._socket:
                    for stream_id in list(self._cursors):
                        await self._subscribe(stream_id)
                    async for message in self._socket:
                        yield json.loads(message)
            await asyncio.sleep(0.5)

    async def _subscribe(self, stream_id: str) -> None:
        stream = "conversation" if stream_id == self._person.conversation_id else "run"
        await self._send({"type": "subscribe", "stream": stream, "id": stream_id, "after": self._cursors[stream_id]})

    async def _send(self, frame: dict[str, Any]) -> None:
        with suppress(WebSocketException):
            if self._socket:
                await self._socket.send(json.dumps(frame))
