"""Windows that may still show a secret that was typed into them. No model is sent a picture of one."""

from collections.abc import Callable

from surehand.desktop.backend import Element, Window
from surehand.desktop.eyes.windows import id_of


class Exposure:
    def __init__(self) -> None:
        self._windows: dict[str, Window] = {}

    def typed_into(self, window: Window, field: Element | None) -> None:
        """Only an accessibility tree can tell that a field shows dots."""
        if not (field and field.password):
            self._windows[id_of(window)] = window

    def programs(self, current: Callable[[Window], Window | None]) -> set[int]:
        """The process ids of those that are still open."""
        self._windows = {key: window for key, window in self._windows.items() if current(window)}
        return {window.pid for window in self._windows.values()}
