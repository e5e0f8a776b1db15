"""Where a written path really leads on this machine, and whether a step may go there."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from uuid import UUID

import platformdirs

import surehand
from surehand.contracts.base import Text
from surehand.contracts.errors.files import FolderFixed, PathInvalid, PathLeadsOut, PathOutOfScope, PathProtected
from surehand.contracts.paths import Start, WrittenPath, claims_workspace, parse, require_portable
from surehand.host.files.folders import is_link
from surehand.settings.device import DeviceSettings, device_dir
from surehand.settings.home import command_file, default_home, home, programs_dir

_WINDOWS = sys.platform == "win32"
_FOREIGN_STARTS = (Start.ROOT,) if _WINDOWS else (Start.DRIVE, Start.SHARE)
_FOREIGN = Text(en="full paths are not written like that on this system", zh="此系统上的完整路径不是这种写法")


class Access(Enum):
    READ = auto()
    WRITE = auto()
    REMOVE = auto()
    """Deleting or moving away. It takes a link itself, and not what the link leads to."""


@dataclass(frozen=True)
class Place:
    path: Path
    """With no link or short name in it when it was judged. Reach it through `Folder`, which holds it to that."""
    written: str
    """A tidy spelling that a later step can use."""
    in_workspace: bool

    def below(self, name: str) -> "Place":
        written = _relative(name) if self.written == "." else f"{self.written.rstrip('/')}/{name}"
        return Place(self.path / name, written, self.in_workspace)


class Scopes:
    """Made anew for each step, since folders come and go."""

    def __init__(
        self,
        workspace: Path,
        *,
        read: Iterable[Path] = (),
        write: Iterable[Path] = (),
        protected: Iterable[Path] = (),
    ) -> None:
        workspace.mkdir(parents=True, exist_ok=True, mode=0o700)
        self.workspace = _real(workspace)
        self._write = _spellings(write)
        self._read = _spellings(read) + self._write
        self._protected = _spellings(protected)
        # A bind mount or a share of this machine's own disk gives a folder a second path, but no second identity.
        self._identities = {identity for path in self._protected if (identity := _identity(path))}

    @classmethod
    def of_device(cls, settings: DeviceSettings, requester_id: UUID) -> "Scopes":
        chosen = settings.files
        workspaces = (chosen.workspaces or device_dir() / "workspaces").expanduser().absolute()
        configured = (settings.browser.profile, settings.browser.executable, settings.ocr.model_dir)
        own = (home(), default_home(), programs_dir(), command_file(), workspaces, *filter(None, configured))
        code = (Path(surehand.__file__).parent, Path(sys.prefix), Path(sys.base_prefix))
        return cls(
            workspaces / str(requester_id),
            read=_located(chosen.read),
            write=_located(chosen.write),
            protected=(*(path.expanduser() for path in own), *code, *_located(chosen.blocked)),
        )

    def judge(self, written: str, access: Access = Access.READ) -> Place:
        """Raises a `FileError` unless the path is within the scope for this access. It need not exist."""
        parsed = parse(written)
        if parsed.start in _FOREIGN_STARTS:
            raise PathInvalid(path=written, reason=_FOREIGN)
        if _WINDOWS or access is Access.WRITE:
            require_portable(written, parsed.names)
        start = self.workspace if parsed.start is Start.WORKSPACE else _start_of(parsed)
        named = start.joinpath(*parsed.names)
        allowed = self._read if access is Access.READ else self._write
        # Merely resolving a network path would sign in to its host.
        if parsed.start is Start.SHARE and not _within(named, [self.workspace, *allowed]):
            raise self._out_of_scope(written, access, allowed)

        takes_link = access is Access.REMOVE and parsed.names and _is_link(named)
        path = _real(named.parent) / named.name if takes_link else _real(named)
        in_workspace = path.is_relative_to(self.workspace)
        if parsed.start in (Start.WORKSPACE, Start.USER_FOLDER) and not path.is_relative_to(_real(start)):
            raise PathLeadsOut(path=written)
        if not in_workspace and not _within(path, allowed):
            raise self._out_of_scope(written, access, allowed)
        if self.is_off_limits(path):
            raise PathProtected(path=written)
        if access is Access.REMOVE:
            if any(each.is_relative_to(path) for each in self._protected):
                raise PathProtected(path=written)
            if any(each.is_relative_to(path) for each in (self.workspace, *self._read)):
                raise FolderFixed(path=written)
        return Place(path, self._tidy(parsed), in_workspace)

    def is_off_limits(self, path: Path) -> bool:
        """It is protected, or lies in a folder that is. Those around the workspace do not count for what it holds."""
        around = (self.workspace, *self.workspace.parents) if path.is_relative_to(self.workspace) else ()
        return any(self.protects(each) for each in (path, *path.parents) if each not in around)

    def protects(self, path: Path) -> bool:
        """Of this very path: its parents have been judged."""
        return path in self._protected or (bool(self._identities) and _identity(path) in self._identities)

    @staticmethod
    def _tidy(parsed: WrittenPath) -> str:
        names = "/".join(parsed.names)
        if parsed.start is Start.WORKSPACE:
            return _relative(names or ".")
        anchor = "~" if parsed.start is Start.HOME else parsed.anchor
        return f"{anchor.removesuffix('/')}/{names}" if names else anchor

    @staticmethod
    def _out_of_scope(written: str, access: Access, allowed: list[Path]) -> PathOutOfScope:
        folders = Text(en="the workspace{others}", zh="工作区{others}").fill(
            others="".join(f", {each}" for each in allowed)
        )
        setting = "files.read" if access is Access.READ else "files.write"
        return PathOutOfScope(path=written, folders=folders, setting=setting)


def _relative(path: str) -> str:
    return path if claims_workspace(path) else f"./{path}"


def _located(folders: Iterable[str]) -> list[Path]:
    parsed = [each for each in map(parse, folders) if each.start not in _FOREIGN_STARTS]
    return [_start_of(each).joinpath(*each.names) for each in parsed]


def _start_of(parsed: WrittenPath) -> Path:
    if parsed.start is Start.USER_FOLDER:
        folder: Path = getattr(platformdirs, f"user_{parsed.anchor.lower()}_path")()
        # On Linux, a user folder is switched off by pointing it at the home folder.
        return Path.home() / parsed.anchor if Path.home().is_relative_to(folder) else folder
    return Path.home() if parsed.start is Start.HOME else Path(parsed.anchor)


def _real(path: Path) -> Path:
    """What cannot be resolved stays as it is: opening it will fail, or find it to be somewhere else."""
    with suppress(OSError):
        return Path(os.path.realpath(path))
    return path


def _spellings(paths: Iterable[Path]) -> list[Path]:
    return list(dict.fromkeys(each for path in paths for each in (path.absolute(), _real(path))))


def _within(path: Path, folders: Iterable[Path]) -> bool:
    return any(path.is_relative_to(folder) for folder in folders)


def _is_link(path: Path) -> bool:
    with suppress(OSError):
        return is_link(path.lstat())
    return False


def _identity(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        found = path.lstat()
        # Some network file systems number nothing.
        return (found.st_dev, found.st_ino) if found.st_ino else None
    return None
