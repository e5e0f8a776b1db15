"""Picks this machine's back end."""

import os
import sys

from surehand.contracts.errors.backend import NO_DISPLAY, DesktopUnavailable
from surehand.desktop.backend import Backend


def has_display() -> bool:
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY"))


def open_backend() -> Backend:
    """Call it on the thread that will use the back end. Raises `DesktopUnavailable` if there is no display."""
    if sys.platform == "win32":
        from surehand.desktop.win32.backend import Win32Backend

        return Win32Backend()
    if sys.platform != "linux" or not os.environ.get("DISPLAY"):
        raise DesktopUnavailable(reason=NO_DISPLAY)
    from surehand.desktop.x11.backend import X11Backend

    return X11Backend()
