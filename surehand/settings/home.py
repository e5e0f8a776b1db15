"""The folder that holds all of Surehand's state on this machine."""

import errno
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from uuid import uuid4

from platformdirs import user_data_path


def home() -> Path:
    chosen = os.environ.get("SUREHAND_HOME")
    return Path(chosen).expanduser().absolute() if chosen else default_home()


def default_home() -> Path:
    return user_data_path("surehand", appauthor=False)


def write_private(path: Path, content: str | bytes) -> None:
    """Replace a file in one step, readable by this account only."""
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    draft = path.with_name(f"{path.name}.{uuid4().hex}.tmp")
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def sync_folder(folder: Path) -> None:
    """Until then, a power cut can undo a rename. Windows and some network shares have no way to ask for it."""
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        except OSError as error:
            if error.errno != errno.EINVAL:
                raise
        finally:
            os.close(descriptor)


def programs_dir() -> Path:
    """Where a worker's bundles are unpacked."""
    if sys.platform == "win32":
        return Path(os.environ["LOCALAPPDATA"], "Programs", "Surehand")
    return user_data_path("surehand-worker")


def command_file() -> Path:
    """The `surehand` command of an installed worker, in a folder that is on every account's PATH."""
    if sys.platform == "win32":
        return Path(os.environ["LOCALAPPDATA"], "Microsoft", "WindowsApps", "surehand.cmd")
    return Path.home() / ".local" / "bin" / "surehand"


def without_own_settings(environment: Mapping[str, str]) -> dict[str, str]:
    """For another program's environment, since ours may hold credentials."""
    return {name: value for name, value in environment.items() if not name.upper().startswith("SUREHAND_")}
