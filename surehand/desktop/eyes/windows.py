"""Which window a step means, and which other windows count as its own."""

import hashlib
import re
from collections.abc import Sequence

from surehand.capabilities.desktop_targets import Box, WindowName, WindowState
from surehand.contracts.errors.desktop import AmbiguousWindow, StaleWindow, WindowNotFound
from surehand.desktop.backend import Window
from surehand.desktop.eyes.wording import MOST_LISTED, quoted, similar, titled
from surehand.desktop.geometry import Rect
from surehand.desktop.labels import near_misses, normalise

_DASH = re.compile(r"\s+[-–—|]\s+")
_UNSAVED_MARK = "*●• "
_LONGEST_NAME = 500
_MOST_REMEMBERED = 2000


def id_of(window: Window) -> str:
    return hashlib.sha256(f"{window.handle}:{window.token}".encode()).hexdigest()[:16]


def same_window(one: Window | None, other: Window | None) -> bool:
    return one is not None and other is not None and (one.handle, one.token) == (other.handle, other.token)


def program_key(file_name: str) -> str:
    return file_name.strip().casefold().removesuffix(".exe")


def box_of(rect: Rect) -> Box:
    return Box(x=rect.left, y=rect.top, width=rect.width, height=rect.height)


def is_whole_title(wanted: str, title: str) -> bool:
    # A window that gains its unsaved mark must still compete with a namesake that has none.
    return _title_key(wanted) == _title_key(title)


def is_in_title(wanted: str, title: str) -> bool:
    """Whether `wanted` is a run of the title's dash-separated parts. A path also answers to its file name."""
    parts = [_title_key(part) for part in _DASH.split(title)]
    run = [_title_key(part) for part in _DASH.split(wanted)]
    files = [re.split(r"[/\\]", part)[-1] for part in parts]
    return is_whole_title(wanted, title) or any(
        spelling[start : start + len(run)] == run for spelling in (parts, files) for start in range(len(parts))
    )


def _title_key(title: str) -> str:
    return normalise(title.strip(_UNSAVED_MARK) or title)


def family_of(window: Window, windows: Sequence[Window]) -> list[Window]:
    """The window with its dialogs, menus and drop-down lists, and theirs, front to back."""
    handles = {window.handle}
    while more := {each.handle for each in windows if each.owner in handles} - handles:
        handles |= more
    return [each for each in windows if each.handle in handles]


def dialogs_of(window: Window, windows: Sequence[Window]) -> list[Window]:
    family = family_of(window, windows)
    return [each for each in family if each.handle != window.handle and not each.popup and not each.minimized]


def top_owner(window: Window, windows: Sequence[Window]) -> Window:
    by_handle = {each.handle: each for each in windows if each.handle != window.handle}
    while window.owner in by_handle:
        window = by_handle.pop(window.owner)
    return window


class Names:
    """Turns windows into names for outputs, and names back into windows."""

    def __init__(self) -> None:
        # An id outlives a change of title, but only with a title that the window really had: the card shows the title.
        self.given: dict[tuple[str, str | None], Window] = {}
        """The windows that were named, as they were then, by id and title."""

    def name(self, window: Window) -> WindowName:
        title, process = (text[:_LONGEST_NAME].strip() or None for text in (window.title, window.process))
        self.given.setdefault((id_of(window), title), window)
        if len(self.given) > _MOST_REMEMBERED:
            del self.given[next(iter(self.given))]
        return WindowName(title=title, process=process, id=id_of(window))

    def state(self, window: Window, foreground: Window | None) -> WindowState:
        return WindowState(
            window=self.name(window),
            handle=window.handle,
            pid=window.pid,
            frame=box_of(window.frame),
            minimized=window.minimized,
            focused=same_window(window, foreground),
            dialog=window.owner is not None,
        )

    def matching(self, name: WindowName, windows: Sequence[Window]) -> list[Window]:
        matches = [window for window in windows if not window.popup]
        if name.process:
            matches = [window for window in matches if program_key(window.process) == program_key(name.process)]
        if name.id:
            matches = [window for window in matches if id_of(window) == name.id]
        if name.title and (name.id, name.title) not in self.given:
            whole = [window for window in matches if is_whole_title(name.title, window.title)]
            matches = whole or [window for window in matches if is_in_title(name.title, window.title)]
        if not name.title:
            matches = [window for window in matches if window.owner not in {each.handle for each in matches}]
        return matches

    def resolve(self, name: WindowName, windows: Sequence[Window]) -> Window:
        matches = self.matching(name, windows)
        if len(matches) == 1:
            return matches[0]
        spelled = " ".join(quoted(part) for part in (name.title, name.process) if part) or name.id
        if matches:
            listed = "; ".join(f"{titled(each)} ({each.process}, id {id_of(each)})" for each in matches[:MOST_LISTED])
            raise AmbiguousWindow(name=spelled, count=len(matches), candidates=listed)
        if name.id:
            raise StaleWindow(name=spelled)
        close = near_misses(name.title, (window.title for window in windows if not window.popup)) if name.title else []
        raise WindowNotFound(name=spelled, similar=similar(close))
