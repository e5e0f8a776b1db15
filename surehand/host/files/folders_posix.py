"""`Folder` on Linux: every call is relative to a descriptor that was reached without following a link."""

import ctypes
import errno
import os
import signal
import stat
import sys
from contextlib import suppress
from pathlib import Path

assert sys.platform != "win32"
import fcntl

_FOLDER = os.O_PATH | os.O_DIRECTORY | os.O_NOFOLLOW
_RENAME_NOREPLACE = 1
_libc = ctypes.CDLL(None, use_errno=True)


class Folder:
    """Methods raise `OSError`, with `ELOOP` where they meet a link."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor

    @classmethod
    def at(cls, path: Path) -> "Folder":
        folder = cls(os.open(path.anchor, _FOLDER))
        for name in path.parts[1:]:
            with folder:
                folder = folder.enter(name)
        return folder

    def __enter__(self) -> "Folder":
        return self

    def __exit__(self, *_: object) -> None:
        os.close(self._descriptor)

    def enter(self, name: str) -> "Folder":
        try:
            return Folder(os.open(name, _FOLDER, dir_fd=self._descriptor))
        except NotADirectoryError:
            if stat.S_ISLNK(self.stat(name).st_mode):
                raise OSError(errno.ELOOP, name) from None
            raise

    def names(self) -> list[str]:
        with self._readable() as readable:
            return os.listdir(readable._descriptor)  # noqa: PTH208

    def stat(self, name: str) -> os.stat_result:
        return os.stat(name, dir_fd=self._descriptor, follow_symlinks=False)

    def open(self, name: str) -> int:
        # Opening a pipe would otherwise wait for its writer.
        return os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=self._descriptor)

    def create(self, name: str, like: os.stat_result | None) -> int:
        made = os.open(name, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if like else 0o666, dir_fd=self._descriptor)
        if like:
            with suppress(PermissionError):
                os.fchown(made, like.st_uid, like.st_gid)
            with suppress(PermissionError):
                os.fchmod(made, like.st_mode & 0o777)
        return made

    def mark_foreign(self, name: str) -> None:
        """Only Windows keeps such a mark."""

    def is_foreign(self, name: str) -> bool:
        return False

    def make_folder(self, name: str) -> None:
        os.mkdir(name, dir_fd=self._descriptor)

    def remove(self, name: str, *, is_folder: bool = False) -> None:
        (os.rmdir if is_folder else os.unlink)(name, dir_fd=self._descriptor)

    def rename(self, name: str, target: "Folder", new_name: str, *, replace: bool) -> None:
        here, there = self._descriptor, target._descriptor
        if replace:
            os.rename(name, new_name, src_dir_fd=here, dst_dir_fd=there)
        elif _libc.renameat2(here, os.fsencode(name), there, os.fsencode(new_name), _RENAME_NOREPLACE):
            if (code := ctypes.get_errno()) != errno.EINVAL or stat.S_ISDIR(self.stat(name).st_mode):
                raise OSError(code, os.strerror(code))
            # NFS does not know the flag.
            os.link(name, new_name, src_dir_fd=here, dst_dir_fd=there, follow_symlinks=False)
            self.remove(name)
        with suppress(OSError), target._readable() as readable:
            os.fsync(readable._descriptor)

    def put_in_place_of(self, draft: str, name: str) -> None:
        self.rename(draft, self, name, replace=True)

    def is_being_written(self, name: str) -> bool:
        """The kernel grants no read lease on a file that is open for writing. It tells only the file's owner."""
        opened = self.open(name)
        try:
            # The signal for a broken lease is otherwise one that ends the process.
            fcntl.fcntl(opened, fcntl.F_SETSIG, signal.SIGURG)
            fcntl.fcntl(opened, fcntl.F_SETLEASE, fcntl.F_RDLCK)
        except OSError as error:
            return error.errno == errno.EAGAIN
        finally:
            os.close(opened)
        return False

    def _readable(self) -> "Folder":
        return Folder(os.open(".", os.O_RDONLY | os.O_DIRECTORY, dir_fd=self._descriptor))
