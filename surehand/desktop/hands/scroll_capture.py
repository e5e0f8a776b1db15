"""Scrolling to the end of a pane, and keeping all that passes."""

from functools import partial
from typing import Any

from surehand.capabilities.desktop_input import MaybeAimed
from surehand.capabilities.desktop_seeing import ScrollCaptureParams
from surehand.contracts.base import Text
from surehand.contracts.errors.desktop import StaleWindow
from surehand.desktop.choosing import Candidate
from surehand.desktop.eyes.finding import Hit
from surehand.desktop.eyes.pictures import attach
from surehand.desktop.eyes.pixels import Image
from surehand.desktop.eyes.scene import lines_of
from surehand.desktop.eyes.settling import settle
from surehand.desktop.eyes.stitching import Scroll, moved_part
from surehand.desktop.eyes.waiting import Patience
from surehand.desktop.eyes.wording import titled
from surehand.desktop.hands.act import Act, Prepared
from surehand.desktop.hands.clearance import Intent
from surehand.desktop.hands.pointing import aim, check_point, move_onto, slipped

_STRIDE = 0.5
"""Of the pane's height. The rest overlaps, which is what joins two views."""
_MOST_NOTCHES = 30
_END_S = 1.5
_READING_S = 10


def scroll_capture(act: Act[Any], params: ScrollCaptureParams) -> Prepared:
    act.come_forward()
    view, hit = aim(act, MaybeAimed(target=params.target), Text(en="scroll at", zh="滚动"))

    def send() -> None:
        move_onto(act, hit)
        last = _settled(act, hit)
        scroll, notches, pane, scrolled, reached_end = Scroll(last), 1, 0, 0, False
        while scrolled <= pane * (params.pages - 1) and not reached_end and params.pages > 1:
            while act.step.clear():
                move_onto(act, hit)
            check_point(act, hit)
            act.input.wheel(right=0, down=notches)
            now = _after_scrolling(act, hit, last)
            part = moved_part(last, now)
            reached_end = part is None
            if part:
                pane = max(pane, part.height)
                shift = scroll.add(now)
                scrolled += shift or pane
                if shift:
                    notches = max(1, min(_MOST_NOTCHES, 2 * notches, int(notches * _STRIDE * pane / shift)))
                last = now
            if act.step.remaining() < _READING_S:
                break
        picture = scroll.picture()
        texts = [Candidate(seen.text, seen.box, seen.confidence) for seen in act.desk.reader.read(picture)]
        image, text = attach(act.step, "capture", picture), "\n".join(lines_of(texts))
        act.tell(image=image, text=text, reached_end=reached_end, continuous=scroll.continuous)

    return Prepared(Intent(act.gesture, hit.surface.window, [hit]), view, send, partial(slipped, act.desk, hit))


def _settled(act: Act[Any], hit: Hit) -> Image:
    view = settle(act.desk, act.step, act.window, quiet_s=0.15)
    surface = view.surface_of(hit.surface.window) if view else None
    if surface is None or surface.window.frame != hit.surface.window.frame:
        raise StaleWindow(name=titled(act.window))
    return surface.image


def _after_scrolling(act: Act[Any], hit: Hit, last: Image) -> Image:
    """A slow program must not be taken for one that has reached its end."""
    for _ in Patience(act.step, _END_S):
        if moved_part(last, now := _settled(act, hit)):
            break
    return now
