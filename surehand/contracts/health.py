"""`/health`, as anyone and as a signed-in person sees it."""

from typing import Literal

from surehand.contracts.base import Wire
from surehand.contracts.devices import DeviceView


class Health(Wire):
    ready: bool
    waiting_for: list[Literal["database", "first_run", "server_worker", "local_device"]]


class OwnHealth(Health):
    devices: list[DeviceView]
    """The devices that the caller can see, each with its grant and whether it is ready."""
