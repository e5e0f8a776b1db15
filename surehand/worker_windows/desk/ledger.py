"""What holds at the desk now: its grants, the work that uses one, a pause and an emergency stop."""

import math
import time
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any
from uuid import UUID, uuid4

from structlog import get_logger

from surehand.contracts.acting import Danger
from surehand.contracts.desk import DeskEvent, DeskEventKind, GrantEnd, GrantMode, PauseCause, Requester, Work
from surehand.contracts.errors.steps import StepStopped
from surehand.contracts.limits import HOUR
from surehand.settings.screen import ScreenSettings
from surehand.worker_windows.desk.grants import Grant, Household
from surehand.worker_windows.stopwatch import Stopwatch

log = get_logger()

_MOST_REFUSALS = 1000
_WARNING_SHARE, _LONGEST_WARNING_S = 0.2, 300
HANDS_OFF_S, _LONGEST_HANDOVER_S = 0.7, 4.0


class Ledger:
    """Plain state, used under the keeper's lock. Each change that a person would ask about is recorded."""

    def __init__(self, settings: ScreenSettings, household: Household, record: Callable[[DeskEvent], None]) -> None:
        self._settings, self._household, self._record = settings, household, record
        self.grants: dict[GrantMode, Grant] = {}
        self.last_end: GrantEnd | None = None
        self.work: Work | None = None
        self.resting = False
        """Its work is a job between two runs. The person may use the mouse, if only to confirm the next."""
        self.pause: PauseCause | None = None
        self.refusals: dict[UUID, StepStopped] = {}
        """By run or job. Nobody is asked a second time."""
        self.table_control: tuple[UUID, Danger] | None = None
        """The one dangerous control that is allowed for every row, with the work that it is allowed for."""
        self._paused = Stopwatch()
        self._left_paused: UUID | None = None
        self._cool_at = self._handed_over_at = self._hands_off_at = -math.inf

    def note(self, kind: DeskEventKind, code: str, work: Work | None, **facts: Any) -> None:
        about = {"run_id": work.run_id or work.id, "requester_id": work.requester.id} if work else {}
        try:
            self._record(DeskEvent(id=uuid4(), at=datetime.now(UTC), kind=kind, code=code, **about | facts))
        except Exception as error:
            # A full disk must not keep a stop from finishing. No step can act then either, for want of a journal.
            log.error("desk.not_recorded", kind=kind, code=code, cause=type(error).__name__)

    def grant_of(self, requester: Requester) -> Grant | None:
        held = (self.grants.get(mode) for mode in (GrantMode.WATCHDOG, GrantMode.NORMAL))
        return next((grant for grant in held if grant and grant.holder_id == requester.id), None)

    def covers(self, requester: Requester) -> bool:
        return self._household.stands_for(requester) or self.grant_of(requester) is not None

    @property
    def foremost(self) -> Grant | None:
        if self.work:
            return self.grant_of(self.work.requester)
        return self.grants.get(GrantMode.NORMAL) or self.grants.get(GrantMode.WATCHDOG)

    def give(self, grant: Grant, work: Work | None) -> None:
        for held in list(self.grants.values()):
            if held.mode is grant.mode or held.holder_id == grant.holder_id:
                self.end(held, GrantEnd.REPLACED)
        self.grants[grant.mode] = grant
        self.last_end = self._left_paused = None
        terms = {"hours": round(grant.lasts_s / HOUR), "shutdown": grant.may_shut_down} if grant.until else {}
        self.note("granted", grant.mode, work, requester_id=grant.holder_id, **terms)

    def end(self, grant: Grant, why: GrantEnd) -> None:
        del self.grants[grant.mode]
        self.last_end, self.table_control = why, None
        self.note("grant_ended", why, None, requester_id=grant.holder_id)

    def take_up(self, work: Work) -> None:
        self.work = work
        if self._left_paused == work.id:
            self._left_paused = None
            self.begin_pause(self.pause or PauseCause.INPUT)

    def put_down(self) -> None:
        """A run that only waits for an approval or the server comes back, and must still be paused then."""
        if self.work and self.pause is PauseCause.INPUT:
            self._left_paused, self.pause = self.work.id, None
        self.work, self.resting = None, False

    def end_lapsed(self, *, acting: bool) -> None:
        for grant in list(self.grants.values()):
            if grant.left_s <= 0 and not self._is_frozen(grant, acting):
                self.end(grant, GrantEnd.IDLE if grant.mode is GrantMode.NORMAL else GrantEnd.TIME_UP)

    def lapses_in_s(self, *, acting: bool) -> int | None:
        if not (grant := self.foremost) or self._is_frozen(grant, acting):
            return None
        left = max(0.0, grant.left_s)
        return math.ceil(left) if left <= min(_LONGEST_WARNING_S, _WARNING_SHARE * grant.lasts_s) else None

    def renew(self, requester: Requester) -> None:
        if (grant := self.grant_of(requester)) and grant.mode is GrantMode.NORMAL:
            grant.since, grant.lasts_s = Stopwatch(), self._settings.idle_s

    def refuse(self, run_id: UUID, error: StepStopped) -> None:
        self.refusals[run_id] = error
        if len(self.refusals) > _MOST_REFUSALS:
            del self.refusals[next(iter(self.refusals))]

    def cool_down(self) -> None:
        self._cool_at = time.monotonic() + self._settings.cool_down_s

    @property
    def is_cooling(self) -> bool:
        return time.monotonic() < self._cool_at

    def begin_pause(self, cause: PauseCause) -> None:
        if self.pause is None:
            self._paused = Stopwatch()
            self.note("paused", cause, self.work)
        self.pause = cause

    def end_pause(self) -> None:
        if self.pause is not None:
            if self.work and (grant := self.grants.get(GrantMode.NORMAL)):
                grant.lasts_s += self._paused.elapsed()
            self.note("resumed", self.pause, self.work)
            self.pause = None
            self.hand_over()

    def hand_over(self) -> None:
        """Whoever has just clicked Allow or Resume still has a hand on the mouse."""
        self._handed_over_at = time.monotonic()
        self._hands_off_at = self._handed_over_at + HANDS_OFF_S

    @property
    def is_handing_over(self) -> bool:
        return time.monotonic() < self._hands_off_at

    def touch(self) -> None:
        if self.resting:
            self.hand_over()
        elif self.is_handing_over and time.monotonic() < self._handed_over_at + _LONGEST_HANDOVER_S:
            self._hands_off_at = time.monotonic() + HANDS_OFF_S
        elif self.work and self.pause is None:
            self.begin_pause(PauseCause.INPUT)

    def _is_frozen(self, grant: Grant, acting: bool) -> bool:
        """A grant is not idle while its step sends input, or while the person holds that step up."""
        in_use = self.work is not None and self.work.requester.id == grant.holder_id
        return grant.mode is GrantMode.NORMAL and in_use and (acting or self.pause is not None)
