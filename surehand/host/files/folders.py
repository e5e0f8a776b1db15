"""An open folder, so that a link swapped into its path after it was judged leads nowhere."""

import os
import stat
import sys
from datetime import UTC, datetime

if sys.platform == "win32":
    from surehand.host.files.folders_win32 import Folder
else:
    from surehand.host.files.folders_posix import Folder

__all__ = ["Folder", "is_link", "modified_at"]

_STANDS_FOR_ANOTHER_NAME = 0x2000_0000
_DAY_S = 86_400


def is_link(found: os.stat_result) -> bool:
    """Junctions count. OneDrive's placeholders, which are reparse points too, do not."""
    return stat.S_ISLNK(found.st_mode) or bool(getattr(found, "st_reparse_tag", 0) & _STANDS_FOR_ANOTHER_NAME)


def modified_at(found: os.stat_result) -> datetime:
    """In local time, which Windows cannot give for a date around 1970 or far ahead, as unpacked files may have."""
    return datetime.fromtimestamp(min(max(found.st_mtime, 2 * _DAY_S), 2**34), UTC).astimezone()
