"""The steps that take a picture: capture, snapshot, OCR, analyze and preview."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from surehand.capabilities.desktop_seeing import (
    Analysis,
    Area,
    Capture,
    Colour,
    Mark,
    Preview,
    PreviewParams,
    ScreenText,
    SeenText,
    Snapshot,
    SnapshotParams,
)
from surehand.contracts.acting import StepControl
from surehand.contracts.base import Text
from surehand.contracts.errors.desktop import NothingThere, WindowMinimized
from surehand.desktop.backend import Window
from surehand.desktop.choosing import Candidate
from surehand.desktop.desk import Desk
from surehand.desktop.eyes.locating import locate
from surehand.desktop.eyes.pictures import attach
from surehand.desktop.eyes.pixels import Image
from surehand.desktop.eyes.scene import LONGEST_TEXT, lines_of, text_of
from surehand.desktop.eyes.view import BLANK, View, lets_through
from surehand.desktop.eyes.windows import box_of
from surehand.desktop.eyes.wording import titled
from surehand.desktop.geometry import Rect, crop

_SAMPLES = 100_000
_BLACK = 0.02
_BLANK_SHARE = 0.995


@dataclass(frozen=True)
class Shot:
    area: Rect
    image: Image
    windows: Sequence[Window]
    covered: bool = False

    @classmethod
    def of(cls, view: View) -> "Shot":
        if not view.surfaces:
            raise WindowMinimized(name=titled(view.window))
        return cls(view.area, view.picture(), view.windows, view.obscured is not None)

    def look(self, desk: Desk) -> dict[str, Any]:
        snapshot_id = desk.snapshots.keep(self.area, self.image, self.windows)
        return {"snapshot_id": snapshot_id, "area": box_of(self.area), "covered": self.covered}


def whole_screen(desk: Desk, monitor: int | None = None) -> Shot:
    screens = [each.bounds for each in desk.backend.monitors()]
    if monitor:
        if monitor > len(screens):
            raise NothingThere(what=Text(en=f"monitor {monitor}", zh=f"显示器 {monitor} "))
        screens = [screens[monitor - 1]]
    area = reduce(Rect.union, screens)
    earlier, image, windows = desk.windows(), desk.backend.grab(area), desk.windows()
    # Both lists count, since a window may have moved or closed during the grab.
    hidden = _concealed_part(desk, area, earlier) | _concealed_part(desk, area, windows)
    image[hidden] = BLANK
    return Shot(area, image, windows, covered=bool(hidden.any()))


def _concealed_part(desk: Desk, area: Rect, windows: Sequence[Window]) -> NDArray[np.bool_]:
    hidden = np.zeros((area.height, area.width), np.bool_)
    for window in reversed(windows) if any(each.concealed for each in windows) else ():
        shown = None if window.minimized else window.frame.overlap(area)
        if shown and not lets_through(desk, window, shown, windows):
            crop(hidden, shown.moved(-area.left, -area.top))[:] = window.concealed
    return hidden


def _shoot(desk: Desk, step: StepControl, params: Area) -> Shot:
    if params.window:
        view = desk.look(desk.resolve(params.window, step))
        shot, corner = Shot.of(view), view.window.frame
    else:
        shot = whole_screen(desk, params.monitor)
        corner = shot.area
    if not (region := params.region):
        return shot
    part = Rect.sized(corner.left + region.x, corner.top + region.y, region.width, region.height).overlap(shot.area)
    if part is None:
        raise NothingThere(what=Text(en="such region", zh="该区域"))
    image = crop(shot.image, part.moved(-shot.area.left, -shot.area.top)).copy()
    return Shot(part, image, shot.windows, shot.covered)


def capture(desk: Desk, step: StepControl, params: Area) -> Capture:
    shot = _shoot(desk, step, params)
    return Capture(**shot.look(desk), image=attach(step, "capture", shot.image))


def snapshot(desk: Desk, step: StepControl, params: SnapshotParams) -> Snapshot:
    shot, foreground = _shoot(desk, step, Area()), desk.foreground()
    view = desk.glance(foreground, shot.windows) if foreground and params.ocr else None
    return Snapshot(
        **shot.look(desk),
        image=attach(step, "capture", shot.image),
        windows=[desk.names.state(window, foreground) for window in shot.windows if not window.popup],
        text=text_of(view)[0][:LONGEST_TEXT] if view else None,
    )


def ocr(desk: Desk, step: StepControl, params: Area) -> ScreenText:
    shot = _shoot(desk, step, params)
    read = desk.reader.read(shot.image)
    return ScreenText(
        **shot.look(desk),
        text="\n".join(lines_of([Candidate(seen.text, seen.box, seen.confidence) for seen in read])),
        boxes=[SeenText(text=seen.text, box=box_of(seen.box), confidence=round(seen.confidence, 2)) for seen in read],
    )


def analyze(desk: Desk, step: StepControl, params: Area) -> Analysis:
    shot = _shoot(desk, step, params)
    stride = max(1, int((shot.area.width * shot.area.height / _SAMPLES) ** 0.5))
    pixels = shot.image[::stride, ::stride].reshape(-1, 3)
    brightness = float(pixels.mean(axis=0) @ (0.114, 0.587, 0.299)) / 255
    shades = (pixels >> 4).astype(np.int32) @ (1, 16, 256)
    counts = np.bincount(shades)
    colours = [
        Colour(
            rgb="#" + bytes(np.median(pixels[shades == shade], axis=0).astype(np.uint8)[::-1]).hex(),
            share=round(counts[shade] / len(pixels), 3),
        )
        for shade in np.argsort(-counts)[:5]
        if counts[shade]
    ]
    warnings: list[Literal["black", "blank"]] = []
    if colours[0].share >= _BLANK_SHARE:
        warnings.append("black" if brightness < _BLACK else "blank")
    return Analysis(**shot.look(desk), brightness=round(brightness, 3), colours=colours, warnings=warnings)


def preview(desk: Desk, step: StepControl, params: PreviewParams) -> Preview:
    window = desk.resolve(params.window, step)
    verb = Text(en="preview", zh="预览")
    places = [place for aim in params.points for place in (aim.target, aim.at) if place]
    hits = [locate(desk, step, window, place, "point", verb, uncovered=False)[1] for place in places]
    shot = Shot.of(desk.look(window))
    boxes = [hit.box.moved(-shot.area.left, -shot.area.top) for hit in hits]
    marks = [
        Mark(x=box.centre.x, y=box.centre.y, label=hit.label or None, found_by=hit.route)
        for hit, box in zip(hits, boxes, strict=True)
    ]
    return Preview(**shot.look(desk), image=attach(step, "capture", shot.image, boxes, numbered=True), points=marks)
