"""What devices offer, and whether they are online."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Any
from uuid import UUID

from sqlalchemy import Row
from sqlmodel import col, select

from surehand.contracts.device_protocol import OFFLINE_AFTER_S, HelloInput, Welcome
from surehand.contracts.devices import SERVER_DEVICE_ID
from surehand.contracts.errors.devices import DeviceNotRecognised
from surehand.contracts.json_values import made_storable
from surehand.contracts.orchestration import device_queue
from surehand.models import Device
from surehand.services.batches import Batches
from surehand.services.devices.enrolment import identify, require_enrolled
from surehand.services.secrets import hash_secret
from surehand.services.store import Store, Transaction, among
from surehand.settings.server import ServerSettings

_GATHER_S = 0.5
PRESENCE = col(Device.id), col(Device.last_seen_at), col(Device.polling), col(Device.revoked_at)
"""All that `is_online` reads, for queries of many devices."""


@dataclass(frozen=True)
class _Hello:
    secret_hash: bytes
    request: HelloInput
    at: datetime


class Roll:
    """Takes hellos. Nearly all repeat the one before, and those are checked and written many to a transaction."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._last: dict[bytes, int] = {}
        """Only a guess at what can wait: one that is wrong, as after a hello to another replica, delays a hello."""
        self.repeats = Batches(partial(self._write, late=True, skip_locked=True), _GATHER_S)

    async def recognise(self, credential: str) -> None:
        if hash_secret(credential) not in self._last:
            async with self._store.transaction() as tx:
                await identify(tx, credential)

    async def hello(self, credential: str, request: HelloInput) -> Device:
        """Returns once it is committed."""
        hello = _Hello(hash_secret(credential), request, datetime.now(UTC))
        content = hash(request.model_dump_json())
        is_repeat = self._last.pop(hello.secret_hash, None) == content
        device = await self.repeats.ask(hello) if is_repeat else None
        if device is None:
            (device,) = await self._write([hello], late=is_repeat)
        if device is None:
            raise DeviceNotRecognised()
        require_enrolled(device)
        self._last[hello.secret_hash] = content
        return device

    async def _write(self, hellos: list[_Hello], *, late: bool, skip_locked: bool = False) -> list[Device | None]:
        """A batch passes over a device whose row is locked, which then waits for it alone."""
        named = select(Device).where(among(Device.secret_hash, [hello.secret_hash for hello in hellos]))
        async with self._store.transaction() as tx:
            locked = await tx.db.exec(named.with_for_update(key_share=True, skip_locked=skip_locked))
            by_hash = {device.secret_hash: device for device in locked}
            devices = [by_hash.get(hello.secret_hash) for hello in hellos]
            for hello, device in zip(hellos, devices, strict=True):
                # A goodbye may have overtaken it.
                if device and not device.revoked_at and not (late and (device.last_seen_at or hello.at) > hello.at):
                    _note(device, hello)
        return devices


def _note(device: Device, hello: _Hello) -> None:
    request = hello.request
    said = {
        **request.model_dump(include={"platform", "offers", "has_display", "polling"}),
        "desk": made_storable(request.desk.model_dump(mode="json")),
        "last_seen_at": hello.at,
    }
    for name, value in said.items():
        if getattr(device, name) != value:
            setattr(device, name, value)


def welcome(settings: ServerSettings, device_id: UUID) -> Welcome:
    return Welcome(
        gateway=settings.gateway_address,
        namespace=settings.temporal.namespace,
        queue=device_queue(device_id),
        own_sites=settings.own_sites,
    )


def is_online(tx: Transaction, device: Device | Row[*tuple[Any, ...]]) -> bool:
    recent = device.last_seen_at is not None and device.last_seen_at > tx.after(-OFFLINE_AFTER_S)
    return (recent and device.polling and device.revoked_at is None) or device.id == SERVER_DEVICE_ID
