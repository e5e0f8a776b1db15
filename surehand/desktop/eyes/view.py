"""One look at a window and its own dialogs and menus. Trees and text are read only when someone asks."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import eq
from typing import TYPE_CHECKING

import numpy as np

from surehand.desktop.backend import Element, Window
from surehand.desktop.choosing import Candidate
from surehand.desktop.eyes.controls import Controls
from surehand.desktop.eyes.pixels import Image, identical
from surehand.desktop.eyes.windows import family_of, same_window
from surehand.desktop.geometry import Rect, crop

if TYPE_CHECKING:
    from surehand.desktop.desk import Desk

BLANK = 200
# Shadows and borders that programs draw as windows of their own.
_THINNEST = 16


@dataclass(frozen=True)
class Cover:
    area: Rect
    by: Window | None
    """None where the window hangs off the screen."""
    own: bool


@dataclass(eq=False)
class Surface:
    """One window of the family. All boxes are in screen pixels."""

    desk: "Desk"
    window: Window
    image: Image
    """Blank wherever something covers it, so that another window's text is never credited to this one."""
    covers: Sequence[Cover]

    def pixels(self, box: Rect) -> Image:
        return crop(self.image, self.local(box))

    def local(self, box: Rect) -> Rect:
        return box.moved(-self.window.frame.left, -self.window.frame.top)

    def on_screen(self, box: Rect) -> Rect:
        return box.moved(self.window.frame.left, self.window.frame.top)

    def cover_over(self, box: Rect) -> Cover | None:
        return next((cover for cover in self.covers if cover.area.overlap(box)), None)

    def cover_beside(self, text: Rect) -> Cover | None:
        """What OCR read next to a cover may be only the end of a longer label."""
        reach = text.height // 2
        return self.cover_over(text._replace(left=text.left - reach, right=text.right + reach))

    @property
    def obscured(self) -> Cover | None:
        """Something other than its own dialogs and menus that hides more than an edge."""
        wide = (cover for cover in self.covers if min(cover.area.width, cover.area.height) >= _THINNEST)
        return next((cover for cover in wide if not cover.own), None)

    @cached_property
    def texts(self) -> list[Candidate[float]]:
        """What OCR reads, each with its confidence."""
        read = self.desk.reader.read(self.image)
        return [Candidate(seen.text, self.on_screen(seen.box), seen.confidence) for seen in read]


@dataclass(eq=False)
class View:
    desk: "Desk"
    window: Window
    windows: Sequence[Window]
    """Every window on the desktop, front to back."""
    foreground: Window | None
    surfaces: Sequence[Surface]
    """Front to back. Minimized windows have none."""
    taken: float = field(default_factory=time.monotonic)
    still_since: float = field(default_factory=time.monotonic)
    """When these very pixels were first seen."""
    calm_since: float = field(default_factory=time.monotonic)
    """Likewise, leaving aside the buttons that were just pressed, which toolkits fade in and out."""
    _controls: dict[int, Controls | None] = field(default_factory=dict)

    @property
    def area(self) -> Rect:
        return reduce(Rect.union, (surface.window.frame for surface in self.surfaces), self.window.frame)

    @property
    def obscured(self) -> Cover | None:
        return next((surface.obscured for surface in self.surfaces if surface.obscured), None)

    def surface_of(self, window: Window | None) -> Surface | None:
        return next((surface for surface in self.surfaces if same_window(surface.window, window)), None)

    def looks_like(self, other: "View", apart_from: Sequence[tuple[Window, Rect]] = ()) -> bool:
        return len(self.surfaces) == len(other.surfaces) and all(
            one.window == two.window
            and identical(one.image, two.image, [one.local(box) for window, box in apart_from if window == one.window])
            for one, two in zip(self.surfaces, other.surfaces, strict=True)
        )

    def lies_like(self, other: "View") -> bool:
        """No window has come, gone, moved or taken the keyboard, and no dialog is about to."""
        places = (
            [(each.window.handle, each.window.frame, each.window.blocked) for each in view.surfaces]
            for view in (self, other)
        )
        return same_window(self.foreground, other.foreground) and eq(*places)

    def controls(self, surface: Surface) -> Controls | None:
        """What accessibility says of a surface, or None if it says nothing."""
        handle = surface.window.handle
        if handle not in self._controls:
            self._controls[handle] = self._read_controls(surface)
        return self._controls[handle]

    def has_whole_tree(self, surface: Surface) -> bool:
        controls = self.controls(surface)
        return controls is not None and not controls.tree.truncated

    def _read_controls(self, surface: Surface) -> Controls | None:
        window = surface.window
        if tree := self.desk.tree(window):
            return Controls.of(window, tree)
        owner = next((each for each in self.surfaces if each.window.handle == window.owner), None)
        # Most toolkits keep an open menu in the tree of the window that it drops from.
        controls = self.controls(owner) if owner and owner is not surface and window.popup else None
        return controls.dropped_into(window.frame) if controls else None

    def shown(self, surface: Surface) -> list[Element]:
        """The surface's own controls, without those of its open menus."""
        if not (controls := self.controls(surface)):
            return []
        menus = [each.window.frame for each in self.surfaces if each.window.popup and not surface.window.popup]
        return [each for each in controls.shown if not any(controls.drops_into(each, menu) for menu in menus)]

    def picture(self) -> Image:
        """The family as it lies on the screen, over `area`."""
        if len(self.surfaces) == 1:
            return self.surfaces[0].image
        area = self.area
        picture = np.full((area.height, area.width, 3), BLANK, np.uint8)
        for surface in reversed(self.surfaces):
            crop(picture, surface.window.frame.moved(-area.left, -area.top))[:] = surface.image
        return picture


def take_view(desk: "Desk", window: Window, windows: Sequence[Window]) -> View:
    backend = desk.backend
    family = family_of(window, windows)
    screen = reduce(Rect.union, (monitor.bounds for monitor in backend.monitors()))
    surfaces = []
    for member in family:
        frame = member.frame
        if member.minimized or min(frame.width, frame.height) < _THINNEST:
            continue
        covers = [Cover(area, None, own=False) for area in _beyond(frame, screen)]
        for other in windows[: windows.index(member)]:
            shared = None if other.minimized else other.frame.overlap(frame)
            # Overlays that let clicks through also let the window show through.
            if shared and not lets_through(desk, other, shared, windows):
                covers.append(Cover(shared, other, own=other in family))
        surface = Surface(desk, member, backend.grab(frame), covers)
        for cover in covers:
            surface.pixels(cover.area)[:] = BLANK
        surfaces.append(surface)
    return View(desk, window, windows, desk.foreground(), surfaces)


def lets_through(desk: "Desk", cover: Window, shared: Rect, windows: Sequence[Window]) -> bool:
    reached = desk.window_at(shared.centre)
    return any(same_window(reached, behind) for behind in windows[windows.index(cover) + 1 :])


def _beyond(frame: Rect, screen: Rect) -> list[Rect]:
    strips = (
        frame._replace(right=screen.left),
        frame._replace(left=screen.right),
        frame._replace(bottom=screen.top),
        frame._replace(top=screen.bottom),
    )
    return [beyond for strip in strips if (beyond := strip.overlap(frame))]
