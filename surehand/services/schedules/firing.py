"""Firing a schedule. Temporal only says when to look: what is due is read from PostgreSQL."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from sqlmodel import col, delete, select

from surehand.contracts.errors import Failure, SurehandError
from surehand.contracts.errors.automation import MandateExpired, MandateReplaced, MandateWithdrawn
from surehand.contracts.errors.devices import DeviceRevoked
from surehand.contracts.errors.policy import DeviceAccessEnded
from surehand.contracts.errors.schedules import EarlierFiringUnderWay, EarlierFiringUnknown, FiringsMissed
from surehand.contracts.limits import HOUR
from surehand.contracts.mandates import MandateContent, MandateKind
from surehand.contracts.notices import NoticeKind
from surehand.contracts.schedules import FiringState, ScheduleTerms
from surehand.contracts.states import RunStatus
from surehand.models import Firing, Job, Run, Schedule
from surehand.services import audit, notices
from surehand.services.automation import errands, mandates
from surehand.services.runs import jobs
from surehand.services.runs.recording import wake_job
from surehand.services.schedules.timetable import Timetable
from surehand.services.store import Transaction

_SKIPS_KEPT = 500
_TELL_AGAIN_S = HOUR


async def fire(tx: Transaction, schedule_id: UUID) -> None:
    """Starts nothing unless a time is due, however often and by whomever it is called."""
    job = await jobs.lock(tx, schedule_id)
    if job and job.kind == MandateKind.SCHEDULE and not (job.error or job.ended_at):
        firer = await Firer.of(tx, job)
        await firer.attend_to_waiting()
        await firer.fire_latest()
        await wake_job(tx, job.id)


async def tend(tx: Transaction, schedule_id: UUID) -> float:
    """All that happens between firings. Returns the seconds until there is more."""
    job = await jobs.lock(tx, schedule_id)
    if job is None or job.ended_at:
        return 0
    firer = await Firer.of(tx, job)
    schedule, valid_until = firer.schedule, firer.content.valid_until
    if job.error or valid_until <= tx.now:
        await firer.end(MandateExpired())
        return 0
    if schedule.warn_at and schedule.warn_at <= tx.now:
        notices.about_mandate(tx, NoticeKind.SCHEDULE_EXPIRING, schedule.id)
        schedule.warn_at = None
    is_waiting = await firer.attend_to_waiting()
    missed_at = await firer.note_missed()
    soonest = min(each for each in (valid_until, schedule.warn_at, missed_at) if each)
    return min(tx.until(soonest), errands.LOOK_AGAIN_S if is_waiting else HOUR)


@dataclass
class Firer:
    tx: Transaction
    job: Job
    schedule: Schedule
    content: MandateContent
    times: Timetable
    wait: timedelta

    @classmethod
    async def of(cls, tx: Transaction, job: Job) -> "Firer":
        """The job must be locked."""
        content = await mandates.agreed(tx, job.id)
        terms = ScheduleTerms.model_validate(content.particulars)
        schedule = await tx.db.get_one(Schedule, job.id, populate_existing=True)
        firer = cls(tx, job, schedule, content, Timetable(terms.cron, terms.time_zone), timedelta(seconds=terms.wait_s))
        # What fell due while it waited for its confirmation or approval was never agreed to.
        firer.pass_over(job.created_at)
        return firer

    def pass_over(self, moment: datetime) -> None:
        if self.schedule.next_at and self.schedule.next_at <= moment:
            self.schedule.next_at = self.times.next(moment, self.content.valid_until)

    async def fire_latest(self) -> None:
        if not (due := self._due_by(self.tx.now)):
            return
        if due[-1] + self.wait <= self.tx.now:
            await self._miss(due)
            return
        await self._miss(due[:-1])
        self.pass_over(due[-1])
        firing = Firing(schedule_id=self.job.id, due_at=due[-1], state=FiringState.WAITING)
        if obstacle := await self._earlier_obstacle():
            await self._skip(firing, obstacle.failure())
        else:
            await self._try(firing)

    async def note_missed(self) -> datetime | None:
        """Returns when the next firing would count as missed."""
        await self._miss(self._due_by(self.tx.now - self.wait))
        return None if self.schedule.paused or not self.schedule.next_at else self.schedule.next_at + self.wait

    async def attend_to_waiting(self) -> bool:
        """True if a firing still waits for its device."""
        if (firing := await self._waiting()) is None:
            return False
        if firing.due_at + self.wait <= self.tx.now:
            await self._skip(firing, Failure.model_validate(firing.error))
        elif unsettled := await self._unsettled():
            await self._skip(firing, unsettled.failure())
        else:
            await self._try(firing)
        return firing.state is FiringState.WAITING

    async def drop_waiting(self, why: Failure) -> None:
        if firing := await self._waiting():
            await self._skip(firing, why, tell=False)

    async def end(self, error: SurehandError) -> None:
        """A reason for which its job was stopped comes before this one."""
        why = Failure.model_validate(self.job.error) if self.job.error else error.failure()
        await self.drop_waiting(why)
        if why.code not in (MandateExpired.code, MandateReplaced.code, MandateWithdrawn.code):
            self._tell(why)
        await jobs.end(self.tx, self.job, error)

    def _due_by(self, moment: datetime) -> list[datetime]:
        first = self.schedule.next_at
        if self.schedule.paused or self.job.ended_at or first is None or first > moment:
            return []
        return [first, *self.times.between(first, min(moment + timedelta.resolution, self.content.valid_until))]

    async def _miss(self, due: list[datetime]) -> None:
        if due:
            self.pass_over(due[-1])
            firing = Firing(schedule_id=self.job.id, due_at=due[0], state=FiringState.SKIPPED)
            await self._skip(firing, FiringsMissed(count=len(due)).failure())

    async def _try(self, firing: Firing) -> None:
        try:
            started = await errands.start(self.tx, self.job, self.content.devices[0].id, self.content)
        except SurehandError as refusal:
            await self._skip(firing, refusal.failure())
            if isinstance(refusal, DeviceRevoked | DeviceAccessEnded):
                await self.end(refusal)
            return
        self.tx.db.add(firing)
        if isinstance(started, Failure):
            firing.error = started.model_dump()
        else:
            firing.state, firing.run_id, firing.error = FiringState.STARTED, started.id, None
            audit.record(self.tx, "schedule.fired", None, self.job.id, run=started.id)

    async def _skip(self, firing: Firing, why: Failure, *, tell: bool = True) -> None:
        firing.state, firing.error = FiringState.SKIPPED, why.model_dump()
        self.tx.db.add(firing)
        audit.record(self.tx, "schedule.skipped", None, self.job.id, code=why.code)
        if tell:
            self._tell(why)
        await self.tx.db.flush()
        skipped = (col(Firing.schedule_id) == self.job.id, col(Firing.state) == FiringState.SKIPPED)
        oldest_kept = select(Firing.due_at).where(*skipped).order_by(col(Firing.due_at).desc()).offset(_SKIPS_KEPT - 1)
        await self.tx.db.exec(
            delete(Firing).where(*skipped, col(Firing.due_at) < oldest_kept.limit(1).scalar_subquery())
        )

    def _tell(self, why: Failure) -> None:
        """A schedule that fires every minute must not send the same notice every minute."""
        schedule, tx = self.schedule, self.tx
        if schedule.told_code != why.code or not schedule.told_at or schedule.told_at <= tx.after(-_TELL_AGAIN_S):
            schedule.told_code, schedule.told_at = why.code, tx.now
            notices.about_mandate(tx, NoticeKind.RUN_FAILED, schedule.id, why.code)

    async def _waiting(self) -> Firing | None:
        await self.tx.db.flush()
        waiting = select(Firing).where(Firing.schedule_id == self.job.id, Firing.state == FiringState.WAITING)
        return (await self.tx.db.exec(waiting)).first()

    async def _earlier_obstacle(self) -> SurehandError | None:
        return EarlierFiringUnderWay() if await self._waiting() else await self._unsettled()

    async def _unsettled(self) -> SurehandError | None:
        """Only the latest run can be, since none starts after one that is."""
        runs = select(Run).join(Firing, col(Firing.run_id) == Run.id).where(Firing.schedule_id == self.job.id)
        run = (await self.tx.db.exec(runs.order_by(col(Firing.due_at).desc()).limit(1))).first()
        if run is None or (run.ended_at and run.status is not RunStatus.UNKNOWN_OUTCOME):
            return None
        return EarlierFiringUnknown(run_id=run.id) if run.ended_at else EarlierFiringUnderWay()
