"""The files on this machine that a command is given to read or write."""

from collections.abc import Iterator
from pathlib import Path

from surehand.contracts.base import Text
from surehand.contracts.errors.documents import FileUnreadable
from surehand.contracts.errors.files import FileExists, FileUnavailable


def read(file: Path, most_bytes: int = -1) -> bytes:
    try:
        with file.open("rb") as opened:
            return opened.read(most_bytes)
    except OSError as error:
        raise FileUnreadable(file=file, cause=error.strerror) from None


def lines_of(file: Path) -> Iterator[str]:
    try:
        with file.open(encoding="utf-8-sig") as text:
            yield from text
    except OSError as error:
        raise FileUnreadable(file=file, cause=error.strerror) from None
    except UnicodeDecodeError:
        raise FileUnreadable(file=file, cause=Text(en="save it as UTF-8", zh="请另存为 UTF-8")) from None


def write(file: Path, content: bytes, *, overwrite: bool = False) -> None:
    try:
        with file.open("wb" if overwrite else "xb") as opened:
            opened.write(content)
    except FileExistsError:
        raise FileExists(path=file) from None
    except OSError as error:
        raise FileUnavailable(path=file, reason=error.strerror) from None
