"""The self-test's window on Windows, made of native controls so that UI Automation has something to read."""

import ctypes
import os
import sys
from ctypes import c_int, c_ssize_t, c_void_p
from ctypes.wintypes import BOOL, DWORD, HANDLE, HWND, LPARAM, LPCWSTR, MSG, POINT, RECT, UINT, WPARAM

from surehand.desktop import selftest_window as own
from surehand.desktop.text import well_formed

assert sys.platform == "win32"

from surehand.desktop.win32.api import WNDCLASSW, WNDPROC, library, rect_of, user32
from surehand.desktop.win32.display import use_physical_pixels

WM_DESTROY, WM_SETFONT, WM_COMMAND, WM_TIMER, BM_GETCHECK = 0x2, 0x30, 0x111, 0x113, 0xF0
WM_LBUTTONDOWN, WM_MOUSEWHEEL, WM_MOUSEHWHEEL = 0x201, 0x20A, 0x20E
WS_OVERLAPPEDWINDOW, WS_VISIBLE, WS_CHILD, WS_BORDER = 0xCF0000, 0x10000000, 0x40000000, 0x800000
ES_MULTILINE, ES_PASSWORD, ES_AUTOVSCROLL, BS_AUTOCHECKBOX, COLOR_BTNFACE = 0x4, 0x20, 0x40, 0x3, 15
ui = library(
    "user32",
    ClientToScreen=(BOOL, HWND, ctypes.POINTER(POINT)),
    GetMessageW=(c_int, ctypes.POINTER(MSG), HWND, UINT, UINT),
    GetWindowTextW=(c_int, HWND, c_void_p, c_int),
    PostQuitMessage=(None, c_int),
    SendMessageW=(c_ssize_t, HWND, UINT, WPARAM, LPARAM),
    SetFocus=(HWND, HWND),
    SetTimer=(WPARAM, HWND, WPARAM, UINT, c_void_p),
    TranslateMessage=(BOOL, ctypes.POINTER(MSG)),
)
gdi32 = library("gdi32", CreateSolidBrush=(HANDLE, DWORD), CreateFontW=(HANDLE, *[c_int] * 5, *[DWORD] * 8, LPCWSTR))


class NativeWindow:
    def __init__(self) -> None:
        self.received = own.Received(os.getpid())
        self.controls: dict[str, int] = {}
        self.procedure = WNDPROC(self.on_message)
        pad_brush = gdi32.CreateSolidBrush(int.from_bytes(own.PAD_RGB, "little"))
        for name, brush in (("SurehandSelfTest", COLOR_BTNFACE + 1), ("SurehandPad", pad_brush)):
            user32.RegisterClassW(WNDCLASSW(lpfnWndProc=self.procedure, hbrBackground=brush, lpszClassName=name))
        style = WS_OVERLAPPEDWINDOW | WS_VISIBLE
        self.handle = user32.CreateWindowExW(0, "SurehandSelfTest", own.TITLE, style, 100, 100, 500, 400, *[None] * 4)
        font = gdi32.CreateFontW(-20, *[0] * 12, "Tahoma")
        # A native field takes its name from the label made just before it.
        for name, class_name, text, style, *place in (
            ("pad", "SurehandPad", "", 0, 20, 20, 400, 60),
            ("label", "STATIC", own.FIELD_LABEL, 0, 20, 95, 80, 28),
            ("field", "EDIT", "", WS_BORDER | ES_MULTILINE | ES_AUTOVSCROLL, 120, 95, 300, 90),
            ("password label", "STATIC", "Secret", 0, 20, 200, 80, 28),
            ("password", "EDIT", own.PASSWORD, WS_BORDER | ES_PASSWORD, 120, 200, 300, 30),
            ("checkbox", "BUTTON", own.CHECKBOX_LABEL, BS_AUTOCHECKBOX, 20, 250, 160, 40),
            ("button", "BUTTON", own.BUTTON_LABEL, 0, 260, 250, 160, 40),
        ):
            self.controls[name] = user32.CreateWindowExW(
                0, class_name, text, WS_CHILD | WS_VISIBLE | style, *place, self.handle, None, None, None
            )
            ui.SendMessageW(self.controls[name], WM_SETFONT, font, 1)
        ui.SetTimer(self.handle, 1, own.REPORT_EVERY_MS, None)

    def on_message(self, handle: int, message: int, wparam: int, lparam: int) -> int:
        if message == WM_LBUTTONDOWN and handle == self.controls.get("pad"):
            point = POINT(ctypes.c_short(lparam).value, ctypes.c_short(lparam >> 16).value)
            ui.ClientToScreen(handle, point)
            self.received.clicks.append([point.x, point.y])
            ui.SetFocus(handle)  # The wheel may follow the focus, not the pointer.
        elif message in (WM_MOUSEWHEEL, WM_MOUSEHWHEEL):
            notches = ctypes.c_short(wparam >> 16).value // 120
            self.received.wheel[message == WM_MOUSEWHEEL] += -notches if message == WM_MOUSEWHEEL else notches
        elif message == WM_COMMAND and lparam == self.controls.get("button") and wparam >> 16 == 0:
            self.received.presses += 1
        elif message == WM_DESTROY or (message == WM_TIMER and not self.report()):
            ui.PostQuitMessage(0)
        else:
            return int(user32.DefWindowProcW(handle, message, wparam, lparam))
        return 0

    def report(self) -> bool:
        for name in ("pad", "field", "button"):
            user32.GetWindowRect(self.controls[name], rect := RECT())
            self.received.boxes[name] = list(rect_of(rect))
        text = ctypes.create_unicode_buffer(4096)
        ui.GetWindowTextW(self.controls["field"], text, len(text))
        self.received.text = well_formed(text.value).replace("\r\n", "\n")
        self.received.ticked = bool(ui.SendMessageW(self.controls["checkbox"], BM_GETCHECK, 0, 0))
        return self.received.report()


def main() -> None:
    use_physical_pixels()
    window = NativeWindow()
    message = MSG()
    while window.handle and ui.GetMessageW(message, None, 0, 0) > 0:
        ui.TranslateMessage(message)
        user32.DispatchMessageW(message)


if __name__ == "__main__":
    main()
