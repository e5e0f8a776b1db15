"""One step's getting leave from the desk: first the emergency stop, then a pause, the grant, and a confirmation."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from surehand.contracts.acting import Danger
from surehand.contracts.base import Text
from surehand.contracts.desk import DeskWait, GrantMode
from surehand.contracts.errors.desk import (
    DangerNotAllowed,
    DangerRefused,
    DeskLocked,
    DeskRefused,
    DeskSilent,
    DeskUnreachable,
    EmergencyStopped,
    GrantEnded,
    LeaveNeeded,
    ShutdownNotAllowed,
    StopKeyUnavailable,
)
from surehand.contracts.errors.steps import StepStopped
from surehand.contracts.limits import HOUR
from surehand.desktop.panel.facts import Answer, Question
from surehand.worker_windows.desk.grants import Grant
from surehand.worker_windows.desk.keeper import Keeper

if TYPE_CHECKING:
    from surehand.worker_windows.control import RunningStep

_LOOK_EVERY_S = 0.05
_EVERY_STEP = Text(en="This computer is set to ask before every action.", zh="这台电脑设置为每次操作前都要确认。")


class Leave:
    """Without `may_wait`, a method raises `LeaveNeeded` where it would have waited for a person."""

    def __init__(self, keeper: Keeper, step: "RunningStep") -> None:
        self._keeper, self._ledger, self._step = keeper, keeper.ledger, step
        self._work = step.permit.work
        self._confirmed: Danger | None = None
        self._was_asked = False
        self._waits = 0

    @property
    def is_paused(self) -> bool:
        return self._ledger.pause is not None or (self._ledger.is_handing_over and self._step.has_control)

    def admit(self, *, acts: bool) -> None:
        self._keeper.begin(self._step)
        self._repeat_refusal()
        if acts and self._ledger.is_cooling:
            raise EmergencyStopped()

    def to_look(self, *, may_wait: bool) -> None:
        self._sit_out_pause(may_wait)
        if not self._keeper.household.is_owner(self._work.requester):
            self._take_control(may_wait)
            self._sit_out_pause(may_wait)

    def to_change(self, danger: Danger | None, *, may_wait: bool) -> bool:
        before = self._waits
        self._sit_out_pause(may_wait)
        self._take_control(may_wait)
        if danger and danger != self._confirmed:
            self._pass(danger, may_wait)
        if self._keeper.settings.require_confirm_by_default and not self._was_asked:
            self._confirm(Danger(self._work.step, _EVERY_STEP, allowed_by_plan=False), may_wait)
        self._sit_out_pause(may_wait)
        waited = self._waits > before
        # After a wait, the handler looks again and comes back. That spends the confirmation.
        if danger and not waited:
            self._confirmed = None
        return waited

    def to_shut_down(self) -> None:
        self._keeper.check_time()
        self._step.checkpoint()
        with self._keeper.lock:
            grant = self._ledger.grant_of(self._work.requester)
        if not (self._keeper.settings.allow_shutdown or (grant and grant.may_shut_down)):
            raise ShutdownNotAllowed()

    def request(self, hours: int | None, purpose: str) -> Grant | None:
        """Ask for a grant that outlasts the run: a watchdog one if `hours` is set. None where a standing one serves."""
        keeper, requester = self._keeper, self._work.requester
        self._sit_out_pause(may_wait=True)
        if self._ledger.is_cooling:
            raise EmergencyStopped()
        if keeper.household.stands_for(requester):
            return None
        with keeper.lock:
            held = self._ledger.grant_of(requester)
        # One that was given for this run alone is not stretched without asking.
        if hours is None and held and (held.kept or held.mode is GrantMode.WATCHDOG):
            return held
        return self._ask_for_grant(Question(self._work, hours=hours, purpose=purpose), kept=True, may_wait=True)

    def _take_control(self, may_wait: bool) -> None:
        keeper, ledger = self._keeper, self._ledger
        keeper.check_time()
        self._step.checkpoint()
        if keeper.is_used_by(self._work.id):
            self._step.has_control = True
            return
        if ledger.is_cooling:
            raise EmergencyStopped()
        if not ledger.covers(self._work.requester):
            if keeper.key_trouble:
                raise self._refused(StopKeyUnavailable(key=keeper.settings.stop_key_name))
            self._ask_for_grant(Question(self._work), kept=False, may_wait=may_wait)
        with keeper.lock:
            self._step.checkpoint()
            if not ledger.covers(self._work.requester):
                raise GrantEnded()
            if (panel := keeper.panel) is None and keeper.has_display:
                raise DeskUnreachable()
            ledger.take_up(self._work)
            self._step.has_control = True
            keeper.changed()
        if panel is None:
            return
        try:
            panel.arm()
            keeper.key_trouble = None
        except (StopKeyUnavailable, DeskUnreachable) as error:
            keeper.key_trouble = error if isinstance(error, StopKeyUnavailable) else None
            self._step.stop(error)
            keeper.abandon(self._work)
        if not keeper.is_used_by(self._work.id):
            keeper.disarm_if_idle()
        self._step.checkpoint()

    def _ask_for_grant(self, question: Question, *, kept: bool, may_wait: bool) -> Grant:
        answer = self._ask(question, DeskWait.GRANT, DeskRefused(), may_wait)
        requester = self._work.requester
        if answer.hours:
            grant = Grant(GrantMode.WATCHDOG, requester.id, requester.name, answer.hours * HOUR)
            grant.may_shut_down = answer.shutdown
        else:
            grant = Grant(GrantMode.NORMAL, requester.id, requester.name, self._keeper.settings.idle_s, kept)
        with self._keeper.lock:
            self._step.checkpoint()
            self._ledger.give(grant, self._work)
            self._keeper.changed()
        return grant

    def _pass(self, danger: Danger, may_wait: bool) -> None:
        if not self._keeper.household.stands_for(self._work.requester):
            if not (danger.names_control and self._ledger.table_control == (self._work.id, danger)):
                self._confirm(danger, may_wait)
                self._confirmed = danger
        elif not danger.allowed_by_plan:
            with self._keeper.lock:
                self._ledger.note("refused", DangerNotAllowed.code, self._work)
            raise DangerNotAllowed(action=danger.action, reason=danger.reason)

    def _confirm(self, danger: Danger, may_wait: bool) -> None:
        work, allowed = self._work, self._ledger.table_control
        offered = work.in_table and danger.names_control and not (allowed and allowed[0] == work.id)
        question = Question(work, danger, offers_table=offered)
        whole_table = self._ask(question, DeskWait.CONFIRMATION, DangerRefused(), may_wait).whole_table and offered
        self._was_asked = True
        with self._keeper.lock:
            if whole_table:
                self._ledger.table_control = (work.id, danger)
            self._ledger.note("confirmed", "table" if whole_table else "once", work, step=work.step_number)

    def _ask(self, question: Question, kind: DeskWait, refusal: StepStopped, may_wait: bool) -> Answer:
        keeper = self._keeper
        self._repeat_refusal()
        if (panel := keeper.panel) is None:
            raise self._refused(DeskUnreachable())
        if obstacle := keeper.obstacle:
            raise self._refused(DeskLocked(reason=obstacle.values["reason"]))
        with self._waiting(kind, may_wait):
            keeper.asking = True
            try:
                asked = panel.ask(question)
                try:
                    while not asked.done():
                        self._step.checkpoint()
                        with suppress(TimeoutError):
                            asked.result(_LOOK_EVERY_S)
                finally:
                    asked.cancel()
            finally:
                with keeper.lock:
                    self._ledger.hand_over()
                    keeper.asking = False
        if (answer := asked.result()) is None:
            raise self._refused(DeskSilent(seconds=round(keeper.settings.prompt_s)))
        if not answer.allowed:
            raise self._refused(refusal)
        return answer

    def _repeat_refusal(self) -> None:
        if refusal := self._ledger.refusals.get(self._work.id):
            raise type(refusal)(**refusal.values)

    def _refused(self, error: StepStopped) -> StepStopped:
        self._step.stop(error)
        with self._keeper.lock:
            self._ledger.refuse(self._work.id, error)
            self._ledger.note("refused", error.code, self._work)
        return error

    def _sit_out_pause(self, may_wait: bool) -> None:
        keeper, ledger = self._keeper, self._ledger
        self._step.checkpoint()
        while self.is_paused:
            if paused := ledger.pause is not None:
                # The person has the desktop, and may select something other than what they confirmed.
                self._confirmed = None
            with self._waiting(DeskWait.PAUSE if paused else DeskWait.HANDOVER, may_wait), keeper.lock:
                keeper.held = paused
                keeper.changed()
                try:
                    while ledger.pause if paused else ledger.is_handing_over:
                        self._step.checkpoint()
                        keeper.lock.wait(_LOOK_EVERY_S)
                finally:
                    keeper.held = False
                    keeper.changed()
            self._step.checkpoint()

    @contextmanager
    def _waiting(self, kind: DeskWait, may_wait: bool) -> Iterator[None]:
        if not may_wait:
            raise LeaveNeeded()
        self._waits += 1
        with self._step.waiting(kind):
            yield
