"""Waiting until a control is there, ready and still."""

from collections.abc import Callable

from surehand.capabilities.desktop_targets import Spot
from surehand.capabilities.targets import Target
from surehand.contracts.acting import StepControl
from surehand.contracts.base import Text
from surehand.contracts.errors.finding import TargetNotFound, TargetNotReady
from surehand.desktop.backend import Window
from surehand.desktop.desk import Desk
from surehand.desktop.eyes.finding import Hit, Miss, Purpose, find
from surehand.desktop.eyes.pixels import alike, is_flat
from surehand.desktop.eyes.settling import STILL_S
from surehand.desktop.eyes.view import View
from surehand.desktop.eyes.waiting import Patience
from surehand.desktop.eyes.wording import call_of

# A control can be enabled without a pixel changing.
_TRUST_PIXELS_S = 0.5
MOVING = Text(en="it kept moving", zh="它一直在移动")
_UNSOUGHT = Miss(MOVING)


def locate(
    desk: Desk,
    step: StepControl,
    window: Window,
    place: Target | Spot,
    purpose: Purpose,
    verb: Text,
    *,
    uncovered: bool = True,
    look: Callable[[], View] | None = None,
) -> tuple[View, Hit]:
    call = call_of(verb, place if isinstance(place, Target) else None, window)
    patience = Patience(step, desk.settings.find_s)
    searched: View | None = None
    result: Hit | Miss = _UNSOUGHT
    missed: Miss | None = None
    in_place_since = 0.0
    for _ in patience:
        view = look() if look else desk.look(window)
        unchanged = searched and view.surfaces is searched.surfaces and view.foreground == searched.foreground
        if not (searched and unchanged and (isinstance(result, Hit) or view.taken - searched.taken < _TRUST_PIXELS_S)):
            earlier, searched = result, view
            if isinstance(place, Target):
                result = find(view, place, purpose, call, uncovered=uncovered)
            else:
                result = desk.snapshots.find(view, place)
            if not (isinstance(result, Hit) and isinstance(earlier, Hit) and _same_place(result, earlier)):
                in_place_since = view.calm_since
                if earlier is _UNSOUGHT and isinstance(result, Hit) and (old := _already_there(desk, result)):
                    in_place_since = min(in_place_since, old.calm_since)
        if isinstance(result, Miss):
            if result != missed:
                step.note(f"{call.en}: {result.seen.en}")
            missed = result
        elif purpose == "read" or view.taken - in_place_since >= STILL_S:
            step.note(f"{call.en}: found it by {result.route} after {patience.spent} s")
            return searched, result
        else:
            patience.try_by(in_place_since + STILL_S)
            if patience.seconds == desk.settings.find_s:
                # One that turns up at the last try still gets the time to show that it is still.
                patience.seconds = max(patience.seconds, patience.elapsed) + STILL_S
    missed = missed if missed and isinstance(result, Miss) else Miss(MOVING, found=True)
    raise (TargetNotReady if missed.found else TargetNotFound)(call=call, seconds=patience.spent, seen=missed.seen)


def _already_there(desk: Desk, hit: Hit) -> View | None:
    """The previous step's last view, if it had the same label in the same place, which is then known to be still."""
    old = desk.previous_view
    surface = old.surface_of(hit.surface.window) if old else None
    if surface is None or surface.window.frame != hit.surface.window.frame or is_flat(surface.pixels(hit.box)):
        return None
    return old if alike(surface.pixels(hit.box), hit.surface.pixels(hit.box)) else None


def _same_place(one: Hit, other: Hit) -> bool:
    """OCR's boxes waver by a pixel or two when something else in the window changes."""
    slack = 2 if one.route == "ocr" else 0
    still = max(abs(one.point.x - other.point.x), abs(one.point.y - other.point.y)) <= slack
    return still and one.surface.window.frame == other.surface.window.frame
