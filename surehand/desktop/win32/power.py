"""Shutting down without forcing programs to close, which `shutdown.exe` does whenever it is given a delay."""

import ctypes
import sys
from ctypes.wintypes import BOOL, DWORD, HANDLE, LONG, LPCWSTR, LPVOID

from surehand.contracts.errors.backend import ShutdownFailed

assert sys.platform == "win32"

from surehand.desktop.win32.api import kernel32, library

_THIS_PROCESS = HANDLE(-1)
_TOKEN_ADJUST_PRIVILEGES, _SE_PRIVILEGE_ENABLED = 0x20, 2
_REASON_PLANNED_BY_APPLICATION = 0x80040000

advapi32 = library(
    "advapi32",
    AdjustTokenPrivileges=(BOOL, HANDLE, BOOL, LPVOID, DWORD, LPVOID, LPVOID),
    InitiateSystemShutdownExW=(BOOL, LPCWSTR, LPCWSTR, DWORD, BOOL, BOOL, DWORD),
    LookupPrivilegeValueW=(BOOL, LPCWSTR, LPCWSTR, LPVOID),
    OpenProcessToken=(BOOL, HANDLE, DWORD, LPVOID),
)


class _OnePrivilege(ctypes.Structure):
    _fields_ = (("count", DWORD), ("luid", LONG * 2), ("attributes", DWORD))


def schedule_shutdown(*, restart: bool, seconds: int) -> None:
    _enable_privilege()
    force = False
    _check(
        advapi32.InitiateSystemShutdownExW(None, "Surehand", seconds, force, restart, _REASON_PLANNED_BY_APPLICATION)
    )


def _enable_privilege() -> None:
    """If the account lacks it this still succeeds, and the shutdown is then denied."""
    token, privilege = HANDLE(), _OnePrivilege(count=1, attributes=_SE_PRIVILEGE_ENABLED)
    _check(advapi32.LookupPrivilegeValueW(None, "SeShutdownPrivilege", privilege.luid))
    _check(advapi32.OpenProcessToken(_THIS_PROCESS, _TOKEN_ADJUST_PRIVILEGES, ctypes.byref(token)))
    try:
        _check(advapi32.AdjustTokenPrivileges(token, False, ctypes.byref(privilege), 0, None, None))
    finally:
        kernel32.CloseHandle(token)


def _check(succeeded: int) -> None:
    if not succeeded:
        raise ShutdownFailed(reason=ctypes.FormatError(ctypes.get_last_error()).strip().rstrip(".。"))
