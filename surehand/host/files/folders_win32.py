"""`Folder` on Windows, which has no calls relative to a folder.

Instead, every handle is asked where it really is, and a folder is held so that it cannot be renamed or deleted.
"""

import ctypes
import errno
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ctypes import wintypes
from pathlib import Path
from uuid import uuid4

assert sys.platform == "win32"
import msvcrt

_LIST, _DELETE, _READ, _WRITE = 0x1, 0x1_0000, 0x8000_0000, 0x4000_0000
_SHARE_READ, _SHARE_WRITE, _SHARE_DELETE = 1, 2, 4
_CREATE_NEW, _OPEN_EXISTING = 1, 3
_HIDDEN, _NO_FOLLOW, _FOLDERS_TOO, _DELETE_ON_CLOSE = 0x2, 0x20_0000, 0x200_0000, 0x400_0000
_SHARING_VIOLATION = 32
_IGNORE_MERGE_ERRORS = 2
_LONGEST_PATH = 32_768
_UNTRUSTED_ZONE = re.compile(rb"ZoneId=[34]")

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_DWORD, _TEXT, _POINTER = wintypes.DWORD, wintypes.LPCWSTR, wintypes.LPVOID
_kernel.CreateFileW.argtypes = (_TEXT, _DWORD, _DWORD, _POINTER, _DWORD, _DWORD, wintypes.HANDLE)
_kernel.CreateFileW.restype = wintypes.HANDLE
_kernel.GetFinalPathNameByHandleW.argtypes = (wintypes.HANDLE, wintypes.LPWSTR, _DWORD, _DWORD)
_kernel.ReplaceFileW.argtypes = (_TEXT, _TEXT, _TEXT, _DWORD, _POINTER, _POINTER)
_kernel.CloseHandle.argtypes = (wintypes.HANDLE,)


def _literal(path: Path) -> Path:
    """The form that Windows takes at any length, and neither trims nor reads as a device."""
    text = str(path)
    if text.startswith("\\\\?\\"):
        return path
    return Path("\\\\?\\UNC" + text[1:] if text.startswith("\\\\") else "\\\\?\\" + text)


def _open(path: Path, access: int, share: int, disposition: int = _OPEN_EXISTING, flags: int = 0) -> int:
    handle: int = _kernel.CreateFileW(str(path), access, share, None, disposition, flags, None)
    if handle == wintypes.HANDLE(-1).value:
        raise ctypes.WinError(ctypes.get_last_error())
    final = ctypes.create_unicode_buffer(_LONGEST_PATH)
    if not _kernel.GetFinalPathNameByHandleW(handle, final, _LONGEST_PATH, 0):
        error = ctypes.WinError(ctypes.get_last_error())
    elif Path(final.value) != path:
        error = OSError(errno.ELOOP, path.name)
    else:
        return handle
    _kernel.CloseHandle(handle)
    raise error


class Folder:
    """Methods raise `OSError`, with `ELOOP` where they meet a link."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._handle = _open(path, _LIST, _SHARE_READ | _SHARE_WRITE, flags=_FOLDERS_TOO)
        if not path.is_dir():
            self.__exit__()
            raise NotADirectoryError(errno.ENOTDIR, path.name)

    @classmethod
    def at(cls, path: Path) -> "Folder":
        return cls(_literal(path))

    def __enter__(self) -> "Folder":
        return self

    def __exit__(self, *_: object) -> None:
        _kernel.CloseHandle(self._handle)

    def enter(self, name: str) -> "Folder":
        return Folder(self._path / name)

    def names(self) -> list[str]:
        names = [each.name for each in self._path.iterdir()]
        # An empty folder can be made a junction where it stands.
        self.enter("").__exit__()
        return names

    def stat(self, name: str) -> os.stat_result:
        return (self._path / name).lstat()

    def open(self, name: str) -> int:
        # Excel lets a workbook that it has open be read only by those who share writing.
        handle = _open(self._path / name, _READ, _SHARE_READ | _SHARE_WRITE | _SHARE_DELETE)
        return msvcrt.open_osfhandle(handle, os.O_RDONLY | os.O_NOINHERIT)

    def create(self, name: str, like: os.stat_result | None) -> int:
        with self._kept_a_folder():
            handle = _open(self._path / name, _WRITE, 0, _CREATE_NEW, _NO_FOLLOW)
        return msvcrt.open_osfhandle(handle, os.O_WRONLY | os.O_NOINHERIT)

    def mark_foreign(self, name: str) -> None:
        """Makes Windows and Office treat it as a file from the internet."""
        with suppress(OSError):
            self._zone_of(name).write_text("[ZoneTransfer]\nZoneId=3\n", encoding="ascii")

    def is_foreign(self, name: str) -> bool:
        with suppress(OSError):
            return _UNTRUSTED_ZONE.search(self._zone_of(name).read_bytes()) is not None
        return False

    def make_folder(self, name: str) -> None:
        with self._kept_a_folder():
            (self._path / name).mkdir()

    def remove(self, name: str, *, is_folder: bool = False) -> None:
        with self._kept_a_folder():
            (Path.rmdir if is_folder else Path.unlink)(self._path / name)

    def rename(self, name: str, target: "Folder", new_name: str, *, replace: bool) -> None:
        with self._kept_a_folder(), target._kept_a_folder():
            (Path.replace if replace else Path.rename)(self._path / name, target._path / new_name)

    def put_in_place_of(self, draft: str, name: str) -> None:
        """Unlike a rename, this keeps the file's permissions."""
        new, old, aside = (self._path / each for each in (draft, name, f"{draft}.old"))
        with self._kept_a_folder():
            # Without a name to move the old file to, a failure half-way would lose it.
            if not _kernel.ReplaceFileW(str(old), str(new), str(aside), _IGNORE_MERGE_ERRORS, None, None):
                error = ctypes.WinError(ctypes.get_last_error())
                with suppress(OSError):
                    aside.rename(old)
                raise error
            with suppress(OSError):
                aside.unlink()

    def is_being_written(self, name: str) -> bool:
        try:
            _kernel.CloseHandle(_open(self._path / name, _READ, _SHARE_READ | _SHARE_DELETE))
        except OSError as error:
            if error.winerror != _SHARING_VIOLATION:
                raise
            return True
        return False

    def _zone_of(self, name: str) -> Path:
        return Path(f"{self._path / name}:Zone.Identifier")

    @contextmanager
    def _kept_a_folder(self) -> Iterator[None]:
        """Only an empty folder can be made a junction, so a file that nobody can remove is kept in it meanwhile."""
        path = self._path / f".surehand-{uuid4().hex}"
        handle = _open(path, _WRITE | _DELETE, 0, _CREATE_NEW, _HIDDEN | _DELETE_ON_CLOSE)
        try:
            yield
        finally:
            _kernel.CloseHandle(handle)
