"""`Shell` on Windows."""

import ctypes
import sys
from collections import deque
from collections.abc import Callable, Sequence
from ctypes.wintypes import MSG, POINT, RECT
from functools import partial
from typing import TYPE_CHECKING

from PIL.Image import Image

from surehand.desktop.backend import Monitor
from surehand.desktop.geometry import Point, Rect
from surehand.desktop.own_windows import OWN_CLASS
from surehand.desktop.panel.facts import CardName
from surehand.desktop.panel.shell import Events, Hotkey
from surehand.desktop.win32.events import SUREHAND_MARK, VIRTUAL_KEYS
from surehand.desktop.win32.identity import WS_EX_NOACTIVATE, WS_EX_TOOLWINDOW, WS_EX_TOPMOST

assert sys.platform == "win32"

from surehand.desktop.panel import win32_watch
from surehand.desktop.panel.win32_api import BITMAPINFOHEADER, TRACKMOUSEEVENT, gdi32, kernel32, user32
from surehand.desktop.panel.win32_tray import TRAY_MESSAGE, Tray
from surehand.desktop.win32 import api, display

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_WM_NULL, _WM_PAINT, _WM_CLOSE, _WM_MOUSEACTIVATE, _WM_INPUT, _WM_HOTKEY = 0x0, 0xF, 0x10, 0x21, 0xFF, 0x312
_WM_MOUSEMOVE, _WM_LBUTTONDOWN, _WM_LBUTTONUP, _WM_RBUTTONUP, _WM_MOUSELEAVE = 0x200, 0x201, 0x202, 0x205, 0x2A3
_WS_POPUP, _MA_NOACTIVATE, _IDC_ARROW, _TME_LEAVE, _PM_REMOVE = 0x80000000, 3, 32512, 0x2, 0x1
_HWND_TOPMOST, _SWP_NOACTIVATE_SHOW, _RDW_INVALIDATE_NOW = -1, 0x50, 0x101
_QS_ALLINPUT, _MWMO_INPUTAVAILABLE, _SPI_GETWORKAREA = 0x4FF, 0x4, 0x30
_ES_CONTINUOUS, _ES_SYSTEM_AND_DISPLAY = 0x80000000, 0x3
_WDA_EXCLUDEFROMCAPTURE, _FIRST_BUILD_TO_EXCLUDE = 0x11, 19041
_MODIFIERS = {"alt": 0x1, "ctrl": 0x2, "shift": 0x4, "win": 0x8}
_MOD_NOREPEAT, _SCAN_BELOW_ESCAPE, _MAPVK_VSC_TO_VK = 0x4000, 0x29, 1
_KEY_IDS: dict[Hotkey, tuple[int, ...]] = {"stop": (1, 2), "accept": (3,)}


class Win32Shell:
    sees_beneath = False

    def __init__(self, events: Events) -> None:
        display.use_physical_pixels()
        self._events = events
        self._cards: dict[CardName, int] = {}
        self._images: dict[int, Image] = {}
        self._happened: deque[Callable[[], None]] = deque()
        """Passed on outside the window procedure, where ctypes would swallow an error."""
        self._awake = False
        self._explorer_started = user32.RegisterWindowMessageW("TaskbarCreated")
        self._module = kernel32.GetModuleHandleW(None)
        self._class = api.WNDCLASSW(
            lpfnWndProc=api.WNDPROC(self._receive),
            hInstance=self._module,
            hCursor=user32.LoadCursorW(None, _IDC_ARROW),
            lpszClassName=OWN_CLASS,
        )
        if not api.user32.RegisterClassW(self._class):
            raise ctypes.WinError(ctypes.get_last_error())
        self._hidden = self._create("Surehand")
        self._tray = Tray(self._hidden)

    def pump(self, seconds: float) -> None:
        if not self._happened:
            user32.MsgWaitForMultipleObjectsEx(0, None, round(seconds * 1000), _QS_ALLINPUT, _MWMO_INPUTAVAILABLE)
        message = MSG()
        while (more := user32.PeekMessageW(message, None, 0, 0, _PM_REMOVE)) or self._happened:
            if more:
                api.user32.DispatchMessageW(message)
            while self._happened:
                self._happened.popleft()()

    def wake(self) -> None:
        api.user32.PostMessageW(self._hidden, _WM_NULL, 0, 0)

    def monitors(self) -> Sequence[Monitor]:
        return display.monitors()

    def pointer(self) -> Point:
        api.user32.GetCursorPos(point := POINT())
        return Point(point.x, point.y)

    def work_area(self) -> Rect:
        user32.SystemParametersInfoW(_SPI_GETWORKAREA, 0, ctypes.byref(area := RECT()), 0)
        return api.rect_of(area)

    def put(self, card: CardName, image: Image, at: Rect, radius: int) -> None:
        if card not in self._cards:
            self._cards[card] = self._create(f"Surehand {card}")
        window = self._cards[card]
        before, self._images[window] = self._images.get(window), image
        if before is None or before.size != image.size:
            region = gdi32.CreateRoundRectRgn(0, 0, at.width + 1, at.height + 1, 2 * radius, 2 * radius)
            user32.SetWindowRgn(window, region, False)
        api.user32.SetWindowPos(window, _HWND_TOPMOST, at.left, at.top, at.width, at.height, _SWP_NOACTIVATE_SHOW)
        user32.RedrawWindow(window, None, None, _RDW_INVALIDATE_NOW)

    def remove(self, card: CardName) -> None:
        window = self._cards.pop(card)
        del self._images[window]
        api.user32.DestroyWindow(window)

    def set_tray(self, icon: Image, tip: str) -> None:
        self._tray.set(icon, tip)

    def hold_key(self, name: Hotkey, chord: Sequence[str]) -> bool:
        *modifiers, key = chord
        below_escape = user32.MapVirtualKeyW(_SCAN_BELOW_ESCAPE, _MAPVK_VSC_TO_VK) if key == "backquote" else 0
        code, mask = below_escape or VIRTUAL_KEYS[key], sum(_MODIFIERS[each] for each in modifiers) | _MOD_NOREPEAT
        plain, *shifted = _KEY_IDS[name]
        if not user32.RegisterHotKey(self._hidden, plain, mask, code):
            return False
        # A step may be holding Shift down at that moment.
        for number in shifted:
            user32.RegisterHotKey(self._hidden, number, mask | _MODIFIERS["shift"], code)
        return True

    def free_key(self, name: Hotkey) -> None:
        for number in _KEY_IDS[name]:
            user32.UnregisterHotKey(self._hidden, number)

    def watch_input(self, on: bool) -> None:
        win32_watch.watch(self._hidden if on else None)

    def stay_awake(self, on: bool) -> None:
        if on != self._awake:
            self._awake = on
            kernel32.SetThreadExecutionState(_ES_CONTINUOUS | (_ES_SYSTEM_AND_DISPLAY if on else 0))

    def conceal_banner(self, on: bool) -> bool:
        # Older systems accept the call, and put a black box into every capture.
        if sys.getwindowsversion().build < _FIRST_BUILD_TO_EXCLUDE or "banner" not in self._cards:
            return False
        return bool(user32.SetWindowDisplayAffinity(self._cards["banner"], _WDA_EXCLUDEFROMCAPTURE if on else 0)) and on

    def beneath_banner(self, area: Rect, pixels: "NDArray[np.uint8]") -> None:
        """Never called, since Windows leaves the banner out by itself."""

    def close(self) -> None:
        self._tray.close()
        self.watch_input(False)
        for name in _KEY_IDS:
            self.free_key(name)
        for window in (*self._cards.values(), self._hidden):
            api.user32.DestroyWindow(window)
        user32.UnregisterClassW(OWN_CLASS, self._module)

    def _create(self, title: str) -> int:
        style = WS_EX_TOPMOST | WS_EX_TOOLWINDOW | WS_EX_NOACTIVATE
        window: int | None = api.user32.CreateWindowExW(
            style, OWN_CLASS, title, _WS_POPUP, 0, 0, 0, 0, None, None, self._module, None
        )
        if not window:
            raise ctypes.WinError(ctypes.get_last_error())
        return window

    def _receive(self, window: int, message: int, wparam: int, lparam: int) -> int:
        events, later = self._events, self._happened.append
        if message == _WM_MOUSEACTIVATE:
            return _MA_NOACTIVATE
        if message == _WM_CLOSE:
            return 0
        if message == _WM_PAINT and window in self._images:
            _paint(window, self._images[window])
            return 0
        if message == _WM_HOTKEY:
            for name in (name for name, numbers in _KEY_IDS.items() if wparam in numbers):
                later(partial(events.hotkey, name))
        elif message == _WM_INPUT and (raw := win32_watch.read(lparam)):
            if raw.pressed and not raw.own:
                later(events.touched)
            if raw.mouse and api.user32.GetCursorPos(point := POINT()):
                later(partial(events.moved, Point(point.x, point.y), own=raw.own))
        elif message == TRAY_MESSAGE and lparam in (_WM_LBUTTONUP, _WM_RBUTTONUP):
            later(partial(events.tray_clicked, self.pointer()))
        elif message == self._explorer_started:
            later(lambda: self._tray.show())
        elif card := next((name for name, each in self._cards.items() if each == window), None):
            at = Point(ctypes.c_short(lparam).value, ctypes.c_short(lparam >> 16).value)
            if message in (_WM_LBUTTONDOWN, _WM_LBUTTONUP) and user32.GetMessageExtraInfo() != SUREHAND_MARK:
                later(partial(events.pressed, card, at, message == _WM_LBUTTONDOWN))
            elif message == _WM_MOUSEMOVE:
                user32.TrackMouseEvent(TRACKMOUSEEVENT(ctypes.sizeof(TRACKMOUSEEVENT), _TME_LEAVE, window))
                later(partial(events.hovered, card, at))
            elif message == _WM_MOUSELEAVE:
                later(partial(events.hovered, card, None))
        return int(api.user32.DefWindowProcW(window, message, wparam, lparam))


def _paint(window: int, image: Image) -> None:
    (width, height), state = image.size, ctypes.create_string_buffer(128)
    header = BITMAPINFOHEADER(ctypes.sizeof(BITMAPINFOHEADER), width, -height, 1, 32)
    context = user32.BeginPaint(window, state)
    pixels = image.tobytes("raw", "BGRX")
    gdi32.SetDIBitsToDevice(context, 0, 0, width, height, 0, 0, 0, height, pixels, ctypes.byref(header), 0)
    user32.EndPaint(window, state)
