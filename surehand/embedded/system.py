"""What differs between Windows and POSIX when running other programs."""

import ctypes
import functools
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from surehand.contracts.errors.embedded import DatabaseAccountUnusable

if sys.platform == "win32":
    import psutil

    from surehand.host.job_win32 import THIS_PROCESS, Job

    _kernel32, _shell32 = ctypes.WinDLL("kernel32"), ctypes.WinDLL("shell32")

    def is_root() -> bool:
        return False

    def end_children_with_this_process() -> None:
        """Join a job that Windows empties when this process ends, however it ends. Its handle stays open until then."""
        Job(may_leave=True).add(THIS_PROCESS)

    def narrow_path(folder: Path) -> Path:
        """The folder's 8.3 name, for programs that see paths only in the ANSI code page."""
        buffer = ctypes.create_unicode_buffer(32768)
        return Path(buffer.value) if _kernel32.GetShortPathNameW(str(folder), buffer, len(buffer)) else folder

    def child_options(stop_signal: int) -> dict[str, Any]:
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}

    def background_options() -> dict[str, Any]:
        return {"creationflags": subprocess.CREATE_NO_WINDOW}

    def hand_over(account: str, *paths: Path) -> dict[str, Any]:
        """Open `paths` to this user by name. Theirs is the only account, so there are no `Popen` options.

        A private folder that an elevated process makes is open to Administrators alone, and PostgreSQL leaves that
        group before it starts. On a drive that keeps no permissions this fails, and nothing is closed.
        """
        if _shell32.IsUserAnAdmin():
            icacls, user = Path(os.environ["SYSTEMROOT"], "System32", "icacls.exe"), psutil.Process().username()
            for path in paths:
                subprocess.run([icacls, path, "/grant", f"{user}:(OI)(CI)F"], capture_output=True)
        return {}

else:
    import pwd

    from filelock import FileLock

    _ACCOUNT_LOCK = Path("/var/run/surehand-account.lock")
    _PR_SET_PDEATHSIG = 1
    _prctl: Callable[[int, int], int] | None = None

    def is_root() -> bool:
        return os.geteuid() == 0

    def end_children_with_this_process() -> None:
        """Have Linux signal each later child if this process is killed. Elsewhere the next start ends them."""
        global _prctl
        _prctl = getattr(ctypes.CDLL(None), "prctl", None)

    def narrow_path(folder: Path) -> Path:
        return folder

    def child_options(stop_signal: int) -> dict[str, Any]:
        """`Popen` options that keep the terminal's Ctrl+C from a child, so that children stop in our order."""
        return {
            "start_new_session": True,
            "preexec_fn": _prctl and functools.partial(_prctl, _PR_SET_PDEATHSIG, stop_signal),
        }

    def background_options() -> dict[str, Any]:
        """`Popen` options for a child that outlives this process and its terminal."""
        return {"start_new_session": True}

    def hand_over(account: str, *paths: Path) -> dict[str, Any]:
        """As root, give `paths` to an unprivileged account and return the `Popen` options that run under it."""
        if not is_root():
            return {}
        entry = _account(account)
        for path in paths:
            if path.stat().st_uid != entry.pw_uid:
                for each in (*path.rglob("*"), path):
                    os.chown(each, entry.pw_uid, entry.pw_gid, follow_symlinks=False)
        return {"user": entry.pw_uid, "group": entry.pw_gid, "extra_groups": []}

    def _account(name: str) -> pwd.struct_passwd:
        with suppress(KeyError):
            return pwd.getpwnam(name)
        options = ["--system", "--no-create-home", "--home-dir", "/nonexistent", "--shell", "/usr/sbin/nologin"]
        try:
            # useradd looks for the name before it takes its own lock, so a second one would change the account's id.
            with FileLock(_ACCOUNT_LOCK, mode=0o600):
                made = subprocess.run(["/usr/sbin/useradd", *options, "--", name], capture_output=True, text=True)
            return pwd.getpwnam(name)
        except OSError as error:
            raise DatabaseAccountUnusable(account=name, cause=error) from None
        except KeyError:
            raise DatabaseAccountUnusable(account=name, cause=made.stderr.strip()) from None
