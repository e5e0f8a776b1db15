"""The Win32 functions and structures that only the panel uses, under Microsoft's names."""

import ctypes
import sys
from ctypes import POINTER, c_int, c_size_t, c_void_p
from ctypes.wintypes import BOOL, DWORD, HANDLE, HWND, LONG, LPCWSTR, MSG, UINT, USHORT, WCHAR, WORD

assert sys.platform == "win32"

from surehand.desktop.win32.api import library


class BITMAPINFOHEADER(ctypes.Structure):
    _fields_ = (
        ("biSize", DWORD), ("biWidth", LONG), ("biHeight", LONG), ("biPlanes", WORD), ("biBitCount", WORD),
        ("rest", DWORD * 6),
    )  # fmt: skip


class NOTIFYICONDATAW(ctypes.Structure):
    _fields_ = (
        ("cbSize", DWORD), ("hWnd", HWND), ("uID", UINT), ("uFlags", UINT), ("uCallbackMessage", UINT),
        ("hIcon", HANDLE), ("szTip", WCHAR * 128), ("dwState", DWORD), ("dwStateMask", DWORD), ("szInfo", WCHAR * 256),
        ("uVersion", UINT), ("szInfoTitle", WCHAR * 64), ("dwInfoFlags", DWORD), ("guidItem", DWORD * 4),
        ("hBalloonIcon", HANDLE),
    )  # fmt: skip


class RAWINPUTDEVICE(ctypes.Structure):
    _fields_ = (("usUsagePage", USHORT), ("usUsage", USHORT), ("dwFlags", DWORD), ("hwndTarget", HWND))


class TRACKMOUSEEVENT(ctypes.Structure):
    _fields_ = (("cbSize", DWORD), ("dwFlags", DWORD), ("hwndTrack", HWND), ("dwHoverTime", DWORD))


user32 = library(
    "user32",
    BeginPaint=(HANDLE, HWND, c_void_p),
    CreateIconFromResourceEx=(HANDLE, c_void_p, DWORD, BOOL, DWORD, c_int, c_int, UINT),
    DestroyIcon=(BOOL, HANDLE),
    EndPaint=(BOOL, HWND, c_void_p),
    GetMessageExtraInfo=(c_size_t,),
    GetRawInputData=(c_int, HANDLE, UINT, c_void_p, POINTER(UINT), UINT),
    LoadCursorW=(HANDLE, HANDLE, c_size_t),
    MapVirtualKeyW=(UINT, UINT, UINT),
    MsgWaitForMultipleObjectsEx=(DWORD, DWORD, c_void_p, DWORD, DWORD, DWORD),
    PeekMessageW=(BOOL, POINTER(MSG), HWND, UINT, UINT, UINT),
    RedrawWindow=(BOOL, HWND, c_void_p, HANDLE, UINT),
    RegisterHotKey=(BOOL, HWND, c_int, UINT, UINT),
    RegisterRawInputDevices=(BOOL, POINTER(RAWINPUTDEVICE), UINT, UINT),
    RegisterWindowMessageW=(UINT, LPCWSTR),
    SetWindowDisplayAffinity=(BOOL, HWND, DWORD),
    SetWindowRgn=(c_int, HWND, HANDLE, BOOL),
    SystemParametersInfoW=(BOOL, UINT, UINT, c_void_p, UINT),
    TrackMouseEvent=(BOOL, POINTER(TRACKMOUSEEVENT)),
    UnregisterClassW=(BOOL, LPCWSTR, HANDLE),
    UnregisterHotKey=(BOOL, HWND, c_int),
)
gdi32 = library(
    "gdi32",
    CreateRoundRectRgn=(HANDLE, *[c_int] * 6),
    SetDIBitsToDevice=(c_int, HANDLE, c_int, c_int, DWORD, DWORD, c_int, c_int, UINT, UINT, c_void_p, c_void_p, UINT),
)
kernel32 = library("kernel32", GetModuleHandleW=(HANDLE, LPCWSTR), SetThreadExecutionState=(DWORD, DWORD))
shell32 = library("shell32", Shell_NotifyIconW=(BOOL, DWORD, POINTER(NOTIFYICONDATAW)))
