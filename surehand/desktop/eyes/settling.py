"""Waiting for a window to stop changing."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from surehand.contracts.acting import StepControl
from surehand.desktop.backend import Window
from surehand.desktop.eyes.view import View
from surehand.desktop.eyes.waiting import Patience

if TYPE_CHECKING:
    from surehand.desktop.desk import Desk

STILL_S = 0.06
"""A few frames. What has not moved for this long is not being animated."""
_FRAME_S = 0.02
_AFTER_INPUT_S = 0.5
# A back end may take several times as long as it is given, and heeds no stop meanwhile.
_RECHECK_S = 0.05


class Unsettled(NamedTuple):
    """A window that has had input, and has not yet been seen calm for long enough."""

    window: Window
    since: float

    def calm_at(self, view: View) -> float:
        return max(self.since, view.calm_since) + STILL_S


def settle(
    desk: "Desk", step: StepControl, window: Window, *, quiet_s: float = STILL_S, most_s: float = 1
) -> View | None:
    """Wait until the window has stopped changing. None if it is gone."""
    patience = Patience(step, most_s)
    return _look_until(desk, patience, window, lambda view: max(patience.began, view.still_since) + quiet_s)


def settle_after_input(desk: "Desk", step: StepControl, window: Window) -> View | None:
    """The same, for a look that proves nothing, and so need not see the pressed button fade."""
    unsettled = _handled(desk, step, window)
    return _look_until(desk, Patience(step, _AFTER_INPUT_S), window, unsettled.calm_at)


def await_answer(desk: "Desk", step: StepControl, window: Window, before: View, *, steady: bool) -> View | None:
    """Like `settle_after_input`, but it ends once the window has drawn an answer, with `steady` twice alike.

    The next step then waits for the rest of the calm, most of which passes while that step is on its way.
    """
    unsettled = _handled(desk, step, window)
    answer: View | None = None

    def enough_at(view: View) -> float:
        nonlocal answer
        if not view.lies_like(before) or view.resembles(before):
            answer = None
        elif answer is None or (steady and not view.resembles(answer)):
            answer = view
        return min(unsettled.calm_at(view), answer.taken + _FRAME_S) if answer else unsettled.calm_at(view)

    view = _look_until(desk, Patience(step, _AFTER_INPUT_S), window, enough_at)
    desk.unsettled = unsettled if answer else None
    return view


def finish_settling(desk: "Desk", step: StepControl) -> None:
    """A step that is short of time waits all the same, and one that is stopped leaves the wait to the next."""
    if (unsettled := desk.unsettled) and (left_s := unsettled.since + _AFTER_INPUT_S - time.monotonic()) > 0:
        _look_until(desk, Patience(step, left_s, reserve_s=0), unsettled.window, unsettled.calm_at)
    desk.unsettled = None


def _handled(desk: "Desk", step: StepControl, window: Window) -> Unsettled:
    """A program that is still working on the input draws nothing, which would pass for calm."""
    for _ in Patience(step, _AFTER_INPUT_S):
        if desk.backend.caught_up(window, _RECHECK_S):
            break
    return Unsettled(window, time.monotonic())


def _look_until(desk: "Desk", patience: Patience, window: Window, enough_at: Callable[[View], float]) -> View | None:
    view = None
    for _ in patience:
        if (view := desk.glance(window)) is None or view.taken >= (moment := enough_at(view)):
            break
        patience.try_by(moment)
    return view
