"""The drivers of the jobs that carry out mandates: tables, schedules, fleets and their single runs."""

from collections.abc import Awaitable, Callable
from uuid import UUID

from surehand.activities.server.handling import Driver
from surehand.contracts.mandates import MandateKind
from surehand.services.automation import errands
from surehand.services.automation.tables import driving
from surehand.services.fleets import waves
from surehand.services.schedules import firing
from surehand.services.store import Store, Transaction


def _driver(kind: str, look: Callable[[Transaction, UUID], Awaitable[float]]) -> Driver:
    async def advance(store: Store, job_id: UUID) -> float:
        async with store.transaction() as tx:
            return max(0, await look(tx, job_id))

    return Driver(kind, advance)


DRIVERS = (
    _driver(MandateKind.TABLE, driving.advance),
    _driver(driving.STRETCH, driving.advance),
    _driver(MandateKind.SCHEDULE, firing.tend),
    _driver(MandateKind.FLEET, waves.advance),
    _driver(errands.ERRAND, errands.end_with_its_run),
)
