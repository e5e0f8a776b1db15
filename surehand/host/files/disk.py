"""Storage in this machine's own folders, within scopes."""

import errno
import hashlib
import os
import stat
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal
from uuid import uuid4

from surehand.contracts.base import Text
from surehand.contracts.errors import files as errors
from surehand.contracts.errors.steps import FileTooLarge
from surehand.contracts.files import FileEntry, SavedFile
from surehand.contracts.paths import parse
from surehand.host.files.folders import Folder, is_link, modified_at
from surehand.host.files.scopes import Access, Place, Scopes
from surehand.host.files.storage import Content

_ERRORS = {
    errno.ENOENT: errors.FileMissing,
    errno.EEXIST: errors.FileExists,
    errno.ELOOP: errors.FileChanged,
    errno.ENOTDIR: errors.NotAFolder,
}
_READ_ONLY = Text(en="it is read-only", zh="文件是只读的")
_INTO_ITSELF = Text(en="a folder cannot be moved into itself", zh="不能把文件夹移到它自己之内")
_OTHER_DRIVE = Text(en="only files can be moved to another drive", zh="只有文件可以移动到其他磁盘")


def _nothing(*_: object) -> None:
    pass


class Disk:
    """`admit` is told of each judged place, and may wait or refuse."""

    def __init__(
        self,
        scopes: Scopes,
        file_bytes: int,
        intend: Callable[[], None] = _nothing,
        admit: Callable[[Place, Access], None] = _nothing,
    ) -> None:
        self._scopes, self._file_bytes, self._intend, self._admit = scopes, file_bytes, intend, admit

    def entry(self, path: str) -> FileEntry:
        place = self.reach(path, Access.READ)
        with _explained(place), Folder.at(place.path.parent) as folder:
            return _entry(place, folder.stat(place.path.name))

    def entries(
        self, path: str, *, deep: bool = False, on_unread: Callable[[], None] = _nothing
    ) -> Iterator[FileEntry]:
        top = self.reach(path, Access.READ)
        with _explained(top):
            for place, found in self._walk(top, deep=deep, on_unread=on_unread):
                if not self._scopes.protects(place.path):
                    yield _entry(place, found)

    def read(self, path: str) -> Content:
        place = self.reach(path, Access.READ)
        with _explained(place), Folder.at(place.path.parent) as folder:
            return Content(place.written, self._content(folder, place))

    def is_being_written(self, path: str) -> bool:
        place = self.reach(path, Access.READ)
        with _explained(place), Folder.at(place.path.parent) as folder:
            return folder.is_being_written(place.path.name)

    def require_free(self, path: str) -> None:
        place = self.reach(path, Access.WRITE)
        with _explained(place):
            _replaceable(place, replace=False)

    def write(self, path: str, data: bytes, *, replace: bool | bytes = False, foreign: bool = False) -> SavedFile:
        if len(data) > self._file_bytes:
            raise FileTooLarge(limit=self._file_bytes)
        place = self.reach(path, Access.WRITE)
        name, draft = place.path.name, f".surehand-{uuid4().hex}.tmp"
        with _explained(place):
            old = _replaceable(place, replace=replace is not False)
            self._intend()
            with _made(place.path.parent) as folder:
                try:
                    with os.fdopen(folder.create(draft, old), "wb") as file:
                        file.write(data)
                        file.flush()
                        os.fsync(file.fileno())
                    if foreign:
                        folder.mark_foreign(draft)
                    if isinstance(replace, bytes) and self._content(folder, place) != replace:
                        raise errors.FileChanged(path=place.written)
                    if old:
                        folder.put_in_place_of(draft, name)
                    else:
                        folder.rename(draft, folder, name, replace=False)
                except BaseException:
                    with suppress(OSError):
                        folder.remove(draft)
                    raise
                if self._content(folder, place) != data:
                    raise errors.FileChanged(path=place.written)
        return SavedFile(path=place.written, size=len(data), sha256=hashlib.sha256(data).hexdigest())

    def move(self, path: str, to: str, *, replace: bool = False) -> FileEntry:
        self._scopes.judge(to, Access.WRITE)
        # A folder brings its contents, so its new place may hold nothing protected either.
        source, target = self.reach(path, Access.REMOVE), self.reach(to, Access.REMOVE)
        old_name, name = source.path.name, target.path.name
        with _explained(source), Folder.at(source.path.parent) as origin:
            found = origin.stat(old_name)
            self._removable_below(source, found)
            written_name = parse(to).names[-1:]
            # On Windows, a name in other letter case leads to the file itself.
            if only_case := source.path == target.path and written_name not in ((), (old_name,)):
                name, old = written_name[0], None
            elif target.path == source.path:
                raise errors.FileExists(path=target.written)
            elif target.path.is_relative_to(source.path):
                raise errors.PathInvalid(path=target.written, reason=_INTO_ITSELF)
            else:
                with _explained(target):
                    old = _replaceable(target, replace=replace and _kind(found) == "file")
            self._intend()
            with _explained(target), _made(target.path.parent) as destination:
                try:
                    origin.rename(old_name, destination, name, replace=old is not None)
                except OSError as error:
                    if error.errno != errno.EXDEV:
                        raise
                    if _kind(found) != "file":
                        raise errors.PathInvalid(path=target.written, reason=_OTHER_DRIVE) from None
                    self.write(to, self._content(origin, source), replace=replace, foreign=origin.is_foreign(old_name))
                    if _version(origin.stat(old_name)) != _version(found):
                        raise errors.FileChanged(path=source.written) from None
                    origin.remove(old_name)
                moved = _entry(target, destination.stat(name))
                has_left = name in destination.names() if only_case else not _found(source.path)
            if moved.size != _entry(source, found).size or not has_left:
                raise errors.FileChanged(path=source.written)
        return moved

    def delete(self, path: str, *, recursive: bool = False) -> int:
        place = self.reach(path, Access.REMOVE)
        with _explained(place), Folder.at(place.path.parent) as parent:
            found = parent.stat(place.path.name)
            doomed = [(place, found), *self._removable_below(place, found)]
        if len(doomed) > 1 and not recursive:
            raise errors.FolderNotEmpty(path=place.written)
        self._intend()
        for each, found in reversed(doomed):
            with _explained(each), Folder.at(each.path.parent) as parent:
                parent.remove(each.path.name, is_folder=_kind(found) == "folder")
        with _explained(place):
            if _found(place.path):
                raise errors.FileChanged(path=place.written)
        return len(doomed)

    def reach(self, path: str, access: Access) -> Place:
        place = self._scopes.judge(path, access)
        self._admit(place, access)
        return place

    def _walk(
        self, top: Place, *, deep: bool, on_unread: Callable[[], None] | None
    ) -> Iterator[tuple[Place, os.stat_result]]:
        """Parents first. A protected folder is yielded, but never entered."""
        waiting = deque([top])
        while waiting:
            current = waiting.popleft()
            try:
                with Folder.at(current.path) as folder:
                    for name in sorted(folder.names()):
                        try:
                            found = folder.stat(name)
                        except FileNotFoundError:
                            continue
                        yield (place := current.below(name)), found
                        if deep and _kind(found) == "folder" and not self._scopes.protects(place.path):
                            waiting.append(place)
            except OSError:
                if current is top or on_unread is None:
                    raise
                on_unread()

    def _removable_below(self, top: Place, found: os.stat_result) -> list[tuple[Place, os.stat_result]]:
        below = list(self._walk(top, deep=True, on_unread=None)) if _kind(found) == "folder" else []
        if any(self._scopes.protects(place.path) for place, _ in below):
            raise errors.PathProtected(path=top.written)
        return below

    def _content(self, folder: Folder, place: Place) -> bytes:
        name = place.path.name
        if (kind := _kind(folder.stat(name))) != "file":
            raise (errors.FileChanged if kind == "link" else errors.NotAFile)(path=place.written)
        with os.fdopen(folder.open(name), "rb") as file:
            opened, named = os.fstat(file.fileno()), folder.stat(name)
            # Asked of the name too: a hard link that was opened and then removed would count as a lone file.
            if max(opened.st_nlink, named.st_nlink) > 1:
                raise errors.FileLinked(path=place.written)
            if _kind(opened) != "file" or opened.st_ino != named.st_ino:
                raise errors.FileChanged(path=place.written)
            if opened.st_size > self._file_bytes:
                raise FileTooLarge(limit=self._file_bytes)
            # A log may grow meanwhile.
            return file.read(opened.st_size)


@contextmanager
def _explained(place: Place) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _ERRORS.get(error.errno or 0, errors.FileUnavailable)(path=place.written, reason=error.strerror) from None


def _found(path: Path) -> os.stat_result | None:
    with suppress(FileNotFoundError), Folder.at(path.parent) as folder:
        return folder.stat(path.name)
    return None


def _replaceable(place: Place, *, replace: bool) -> os.stat_result | None:
    if (old := _found(place.path)) is None:
        return None
    if not replace:
        raise errors.FileExists(path=place.written)
    if _kind(old) != "file":
        raise errors.NotAFile(path=place.written)
    # Renaming over it would succeed all the same.
    if not old.st_mode & stat.S_IWUSR:
        raise errors.FileUnavailable(path=place.written, reason=_READ_ONLY)
    return old


def _made(path: Path) -> Folder:
    missing: list[str] = []
    while True:
        try:
            folder = Folder.at(path)
            break
        except FileNotFoundError:
            if path == path.parent:
                raise
            missing.insert(0, path.name)
            path = path.parent
    for name in missing:
        with folder:
            with suppress(FileExistsError):
                folder.make_folder(name)
            folder = folder.enter(name)
    return folder


def _kind(found: os.stat_result) -> Literal["file", "folder", "link", "other"]:
    if is_link(found):
        return "link"
    return "folder" if stat.S_ISDIR(found.st_mode) else "file" if stat.S_ISREG(found.st_mode) else "other"


def _version(found: os.stat_result) -> tuple[int, int, int]:
    return found.st_ino, found.st_size, found.st_mtime_ns


def _entry(place: Place, found: os.stat_result) -> FileEntry:
    kind = _kind(found)
    size = found.st_size if kind == "file" else None
    return FileEntry(path=place.written, kind=kind, size=size, modified=modified_at(found))
