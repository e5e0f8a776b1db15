"""Captures whose pixels later steps may point at, for as long as they still tell the truth."""

import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass

from surehand.capabilities.desktop_targets import Spot
from surehand.contracts.base import Text
from surehand.contracts.errors.desktop import OutsideWindow, StaleCoordinates
from surehand.desktop.backend import Window
from surehand.desktop.eyes.finding import Hit, Miss, covered_by, holder_of
from surehand.desktop.eyes.pixels import Image, changes
from surehand.desktop.eyes.view import View
from surehand.desktop.eyes.windows import family_of, same_window
from surehand.desktop.eyes.wording import titled
from surehand.desktop.geometry import Point, Rect, crop

_MOST_BYTES = 64 << 20
_AROUND = (32, 12)
_CHANGED_SHARE = 0.03

_UNKNOWN = Text(en="its snapshot is unknown or too old", zh="对应的截图不存在或已过期")
_MOVED = Text(en="the window has moved, changed its size or closed", zh="窗口已移动、改变大小或关闭")
_REPAINTED = Text(en="the window now shows something else there", zh="窗口中该位置的内容已改变")


@dataclass(frozen=True)
class _Snapshot:
    taken: float
    area: Rect
    image: Image
    windows: Sequence[Window]


class Snapshots:
    def __init__(self, lifetime_s: float) -> None:
        self._lifetime_s = lifetime_s
        self._kept: dict[str, _Snapshot] = {}

    def keep(self, area: Rect, image: Image, windows: Sequence[Window]) -> str:
        self._forget_old(room=image.nbytes)
        snapshot_id = secrets.token_hex(8)
        self._kept[snapshot_id] = _Snapshot(time.monotonic(), area, image, windows)
        return snapshot_id

    def find(self, view: View, spot: Spot) -> Hit | Miss:
        self._forget_old()
        if not (snapshot := self._kept.get(spot.snapshot_id)):
            raise StaleCoordinates(reason=_UNKNOWN)
        point = Point(snapshot.area.left + spot.x, snapshot.area.top + spot.y)
        family = family_of(view.window, snapshot.windows)
        then = next((each for each in family if not each.minimized and each.frame.contains(point)), None)
        if then is None or not snapshot.area.contains(point):
            raise OutsideWindow(x=spot.x, y=spot.y, name=titled(view.window))
        surface = next((each for each in view.surfaces if same_window(each.window, then)), None)
        if surface is None or surface.window.frame != then.frame:
            raise StaleCoordinates(reason=_MOVED)
        pixel = Rect.sized(*point, 1, 1)
        if cover := surface.cover_over(pixel):
            return Miss(covered_by(cover.by), found=True)
        if not then.popup and (holder := holder_of(view, surface.window)):
            return Miss(covered_by(holder), found=True)
        across, down = _AROUND
        around = Rect(point.x - across, point.y - down, point.x + across, point.y + down)
        around = (around.overlap(then.frame) or pixel).overlap(snapshot.area) or pixel
        before = crop(snapshot.image, around.moved(-snapshot.area.left, -snapshot.area.top))
        changed = changes(before, surface.pixels(around))
        for cover in surface.covers:
            crop(changed, cover.area.moved(-around.left, -around.top))[:] = False
        if changed.mean() > _CHANGED_SHARE:
            raise StaleCoordinates(reason=_REPAINTED)
        return Hit(surface, pixel, "coordinates")

    def _forget_old(self, room: int = 0) -> None:
        for snapshot_id, snapshot in list(self._kept.items()):
            full = room and room + sum(each.image.nbytes for each in self._kept.values()) > _MOST_BYTES
            if full or time.monotonic() - snapshot.taken > self._lifetime_s:
                del self._kept[snapshot_id]
