"""What a person's moving of the pointer means."""

import math
import time
from collections import deque
from collections.abc import Sequence

from surehand.desktop.geometry import Point, Rect

_MEANT_PX, _WITHIN_S = 12, 1.0
_CORNER_PX = 2
_ECHO_PX, _ECHO_S, _MOST_AIMS = 2, 3.0, 256


class Motion:
    """A desk that is bumped moves a mouse by a few pixels, and that is nobody taking over."""

    def __init__(self, pointer: Point) -> None:
        self._last = self._start = pointer
        self._since = -math.inf
        self._aims: deque[tuple[Point, float]] = deque(maxlen=_MOST_AIMS)

    def aim(self, point: Point) -> None:
        """A step is about to move there. A system may report such a move again without our mark."""
        self._aims.append((point, time.monotonic()))

    def is_meant(self, pointer: Point, *, own: bool) -> bool:
        now = time.monotonic()
        own = own or any(now - at < _ECHO_S and math.dist(aim, pointer) <= _ECHO_PX for aim, at in self._aims.copy())
        if now - self._since > _WITHIN_S:
            self._start, self._since = self._last, now
        self._last = pointer
        if own or math.dist(self._start, pointer) >= _MEANT_PX:
            self._start = pointer
            return not own
        return False


def in_a_corner(pointer: Point, monitors: Sequence[Rect]) -> bool:
    """Where the pointer can go no further either way. Between two monitors it only passes through."""

    def ends(dx: int, dy: int) -> bool:
        return not any(each.contains(Point(pointer.x + dx, pointer.y + dy)) for each in monitors)

    sideways, upright = ends(-_CORNER_PX, 0) or ends(_CORNER_PX, 0), ends(0, -_CORNER_PX) or ends(0, _CORNER_PX)
    return sideways and upright and not ends(0, 0)
