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


def settle_after_text(desk: "Desk", step: StepControl, window: Window, before: View) -> View | None:
    """The same again, but it leaves to the next step the wait for a field that is still scrolling to its caret."""
    desk.unsettled = unsettled = _handled(desk, step, window)

    def enough_at(view: View) -> float:
        return unsettled.since + STILL_S if view.lies_like(before) else unsettled.calm_at(view)

    return _look_until(desk, Patience(step, _AFTER_INPUT_S), window, enough_at)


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
