"""The API of fleets. `Mandates` confirms and cancels them."""

import time
from collections.abc import Iterator
from uuid import UUID

from surehand.client.transport import ever_slower
from surehand.client.user import Client
from surehand.contracts.fleets import FleetSummary, FleetView, ProposeFleetInput

_LOOK_EVERY_S = 1


class Fleets:
    def __init__(self, client: Client) -> None:
        self._client = client

    def propose(self, request: ProposeFleetInput) -> FleetView:
        return self._client._call(FleetView, "POST", "fleets", request)

    def all(self) -> list[FleetSummary]:
        return self._client._call(list[FleetSummary], "GET", "fleets")

    def get(self, fleet_id: UUID) -> FleetView:
        return self._client._insist(FleetView, "GET", f"fleets/{fleet_id}")

    def follow(self, fleet_id: UUID) -> Iterator[FleetView]:
        """Its grid, again and again, until it has finished."""
        pauses = ever_slower(_LOOK_EVERY_S)
        while not (fleet := self.get(fleet_id)).finished:
            yield fleet
            time.sleep(next(pauses))
        yield fleet

    def pause(self, fleet_id: UUID) -> FleetView:
        return self._client._call(FleetView, "POST", f"fleets/{fleet_id}/pause")

    def resume(self, fleet_id: UUID) -> FleetView:
        return self._client._call(FleetView, "POST", f"fleets/{fleet_id}/resume")
