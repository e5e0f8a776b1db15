"""The Win32 functions and structures that the back end uses, under Microsoft's names."""

import ctypes
import sys
from ctypes import POINTER, c_int, c_size_t, c_ssize_t, c_void_p
from ctypes.wintypes import BOOL, BYTE, DWORD, HANDLE, HWND, LONG, LPARAM, LPCWSTR, MSG, POINT, RECT, UINT, WORD, WPARAM
from typing import Any

from surehand.desktop.geometry import Rect

assert sys.platform == "win32"


class MOUSEINPUT(ctypes.Structure):
    _fields_ = (
        ("dx", LONG), ("dy", LONG), ("mouseData", LONG), ("dwFlags", DWORD), ("time", DWORD), ("dwExtraInfo", c_size_t),
    )  # fmt: skip


class KEYBDINPUT(ctypes.Structure):
    _fields_ = (("wVk", WORD), ("wScan", WORD), ("dwFlags", DWORD), ("time", DWORD), ("dwExtraInfo", c_size_t))


class _AnyInput(ctypes.Union):
    _fields_ = (("mi", MOUSEINPUT), ("ki", KEYBDINPUT))


class INPUT(ctypes.Structure):
    _anonymous_ = ("event",)
    _fields_ = (("type", DWORD), ("event", _AnyInput))


class MONITORINFO(ctypes.Structure):
    _fields_ = (("cbSize", DWORD), ("rcMonitor", RECT), ("rcWork", RECT), ("dwFlags", DWORD))


class GUITHREADINFO(ctypes.Structure):
    _fields_ = (
        ("cbSize", DWORD), ("flags", DWORD), ("hwndActive", HWND), ("hwndFocus", HWND), ("hwndCapture", HWND),
        ("hwndMenuOwner", HWND), ("hwndMoveSize", HWND), ("hwndCaret", HWND), ("rcCaret", RECT),
    )  # fmt: skip


class WTSINFOEXW(ctypes.Structure):
    """Its first fields only. What follows `Level` is aligned to 8 bytes."""

    _fields_ = (
        ("Level", DWORD), ("padding", DWORD), ("SessionId", DWORD), ("SessionState", c_int), ("SessionFlags", LONG),
    )  # fmt: skip


WNDPROC = ctypes.WINFUNCTYPE(c_ssize_t, HWND, UINT, WPARAM, LPARAM)


class WNDCLASSW(ctypes.Structure):
    _fields_ = (
        ("style", UINT), ("lpfnWndProc", WNDPROC), ("cbClsExtra", c_int), ("cbWndExtra", c_int), ("hInstance", HANDLE),
        ("hIcon", HANDLE), ("hCursor", HANDLE), ("hbrBackground", HANDLE), ("lpszMenuName", LPCWSTR),
        ("lpszClassName", LPCWSTR),
    )  # fmt: skip


WNDENUMPROC = ctypes.WINFUNCTYPE(BOOL, HWND, LPARAM)
MONITORENUMPROC = ctypes.WINFUNCTYPE(BOOL, HANDLE, HANDLE, POINTER(RECT), LPARAM)
_POINTER = c_void_p


def library(name: str, **prototypes: tuple[Any, ...]) -> ctypes.WinDLL:
    """A private binding, so that other packages' prototypes cannot change ours. Each is a result, then parameters."""
    dll = ctypes.WinDLL(name, use_last_error=True)
    for function_name, (result, *parameters) in prototypes.items():
        function = getattr(dll, function_name)
        function.restype, function.argtypes = result, parameters
    return dll


user32 = library(
    "user32",
    AreDpiAwarenessContextsEqual=(BOOL, HANDLE, HANDLE),
    AttachThreadInput=(BOOL, DWORD, DWORD, BOOL),
    CloseClipboard=(BOOL,),
    CloseDesktop=(BOOL, HANDLE),
    CreateWindowExW=(HWND, DWORD, LPCWSTR, LPCWSTR, DWORD, c_int, c_int, c_int, c_int, HWND, HANDLE, HANDLE, _POINTER),
    DefWindowProcW=(c_ssize_t, HWND, UINT, WPARAM, LPARAM),
    DestroyWindow=(BOOL, HWND),
    DispatchMessageW=(c_ssize_t, POINTER(MSG)),
    EmptyClipboard=(BOOL,),
    EnumClipboardFormats=(UINT, UINT),
    EnumDisplayMonitors=(BOOL, HANDLE, _POINTER, MONITORENUMPROC, LPARAM),
    EnumWindows=(BOOL, WNDENUMPROC, LPARAM),
    FindWindowExW=(HWND, HWND, HWND, LPCWSTR, LPCWSTR),
    GetAncestor=(HWND, HWND, UINT),
    GetAsyncKeyState=(WORD, c_int),
    GetClassNameW=(c_int, HWND, _POINTER, c_int),
    GetClipboardData=(HANDLE, UINT),
    GetClipboardOwner=(HWND,),
    GetClipboardSequenceNumber=(DWORD,),
    GetCursorPos=(BOOL, POINTER(POINT)),
    GetForegroundWindow=(HWND,),
    GetGUIThreadInfo=(BOOL, DWORD, POINTER(GUITHREADINFO)),
    GetKeyboardLayout=(HANDLE, DWORD),
    GetLastActivePopup=(HWND, HWND),
    GetMonitorInfoW=(BOOL, HANDLE, POINTER(MONITORINFO)),
    GetPropW=(HANDLE, HWND, LPCWSTR),
    GetSystemMetrics=(c_int, c_int),
    GetThreadDesktop=(HANDLE, DWORD),
    GetThreadDpiAwarenessContext=(HANDLE,),
    GetUserObjectInformationW=(BOOL, HANDLE, c_int, _POINTER, DWORD, _POINTER),
    GetWindow=(HWND, HWND, UINT),
    GetWindowLongW=(DWORD, HWND, c_int),
    GetWindowRect=(BOOL, HWND, POINTER(RECT)),
    GetWindowThreadProcessId=(DWORD, HWND, POINTER(DWORD)),
    InternalGetWindowText=(c_int, HWND, _POINTER, c_int),
    IsClipboardFormatAvailable=(BOOL, UINT),
    IsIconic=(BOOL, HWND),
    IsWindowEnabled=(BOOL, HWND),
    IsWindowVisible=(BOOL, HWND),
    IsZoomed=(BOOL, HWND),
    MapVirtualKeyExW=(UINT, UINT, UINT, HANDLE),
    OpenClipboard=(BOOL, HWND),
    OpenInputDesktop=(HANDLE, DWORD, BOOL, DWORD),
    PostMessageW=(BOOL, HWND, UINT, WPARAM, LPARAM),
    RegisterClassW=(WORD, POINTER(WNDCLASSW)),
    SendInput=(UINT, UINT, POINTER(INPUT), c_int),
    SendMessageTimeoutW=(c_ssize_t, HWND, UINT, WPARAM, LPARAM, UINT, UINT, _POINTER),
    SetClipboardData=(HANDLE, UINT, HANDLE),
    SetCursorPos=(BOOL, c_int, c_int),
    SetForegroundWindow=(BOOL, HWND),
    SetProcessDpiAwarenessContext=(BOOL, HANDLE),
    SetPropW=(BOOL, HWND, LPCWSTR, HANDLE),
    SetWindowPos=(BOOL, HWND, HWND, c_int, c_int, c_int, c_int, UINT),
    ShowWindowAsync=(BOOL, HWND, c_int),
    WindowFromPoint=(HWND, POINT),
)
kernel32 = library(
    "kernel32",
    CloseHandle=(BOOL, HANDLE),
    GetCurrentThreadId=(DWORD,),
    GetProcessId=(DWORD, HANDLE),
    GlobalAlloc=(HANDLE, UINT, c_size_t),
    GlobalFree=(HANDLE, HANDLE),
    GlobalLock=(_POINTER, HANDLE),
    GlobalSize=(c_size_t, HANDLE),
    GlobalUnlock=(BOOL, HANDLE),
    OpenProcess=(HANDLE, DWORD, BOOL, DWORD),
    ProcessIdToSessionId=(BOOL, DWORD, POINTER(DWORD)),
)
advapi32 = library(
    "advapi32",
    GetSidSubAuthority=(POINTER(DWORD), _POINTER, DWORD),
    GetSidSubAuthorityCount=(POINTER(BYTE), _POINTER),
    GetTokenInformation=(BOOL, HANDLE, c_int, _POINTER, DWORD, POINTER(DWORD)),
    OpenProcessToken=(BOOL, HANDLE, DWORD, POINTER(HANDLE)),
)
dwmapi = library("dwmapi", DwmGetWindowAttribute=(LONG, HWND, DWORD, _POINTER, DWORD))
shcore = library("shcore", GetDpiForMonitor=(LONG, HANDLE, c_int, POINTER(UINT), POINTER(UINT)))
wtsapi32 = library(
    "wtsapi32",
    WTSFreeMemory=(None, _POINTER),
    WTSQuerySessionInformationW=(BOOL, HANDLE, DWORD, c_int, _POINTER, POINTER(DWORD)),
)

_WM_NULL, _SMTO_ABORTIFHUNG, _ERROR_TIMEOUT = 0x0, 0x2, 1460


def rect_of(rect: RECT) -> Rect:
    return Rect(rect.left, rect.top, rect.right, rect.bottom)


def thread_and_process(handle: int | None) -> tuple[int, int]:
    """Both 0 if the window is gone."""
    pid = DWORD()
    return user32.GetWindowThreadProcessId(handle, pid), pid.value


def focused_window() -> int | None:
    """The control that keys go to. It may run on another thread than the window around it."""
    info = GUITHREADINFO(ctypes.sizeof(GUITHREADINFO))
    return (info.hwndFocus or info.hwndActive) if user32.GetGUIThreadInfo(0, info) else None


def is_stuck(handle: int | None, seconds: float) -> bool:
    """The window's thread takes no message in that time. A window that is gone or closed to us is not stuck."""
    if not handle:
        return False
    ctypes.set_last_error(0)
    if user32.SendMessageTimeoutW(handle, _WM_NULL, 0, 0, _SMTO_ABORTIFHUNG, round(seconds * 1000), None):
        return False
    return ctypes.get_last_error() in (0, _ERROR_TIMEOUT)
