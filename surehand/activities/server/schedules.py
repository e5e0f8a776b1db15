"""The activity that a Temporal schedule leads to."""

from uuid import UUID

from temporalio import activity

from surehand.activities.server.telling import discreetly
from surehand.contracts.orchestration import FIRE_ACTIVITY, JobInput
from surehand.services.schedules import firing
from surehand.services.store import Store


class ScheduleActivities:
    def __init__(self, store: Store) -> None:
        self.store = store

    @activity.defn(name=FIRE_ACTIVITY)
    async def fire_schedule(self, request: JobInput) -> None:
        await discreetly(self.fire(request.job_id))

    async def fire(self, schedule_id: UUID) -> None:
        async with self.store.transaction() as tx:
            await firing.fire(tx, schedule_id)
