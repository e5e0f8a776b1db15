"""The folder in which a command works, and the files that its line names."""

import glob
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from surehand.capabilities.command_lines import Command
from surehand.contracts.errors.files import PathProtected
from surehand.contracts.errors.terminal import CommandNotStarted
from surehand.contracts.terminal import Shell
from surehand.host.files.folders import modified_at
from surehand.host.files.scopes import Access, Scopes

_NOWHERE = {"sh": "/dev/null", "cmd": "nul"}
_MOST_MATCHES = 10_000


def working_folder(scopes: Scopes, written: str | None, shell: Shell, access: Access) -> Path:
    folder = scopes.judge(written or ".", access).path
    if not folder.is_dir():
        raise CommandNotStarted(cause=f"no folder {written}")
    # cmd would carry on in the Windows folder.
    if shell == "cmd" and access is Access.WRITE and folder.drive.startswith("\\\\"):
        raise CommandNotStarted(cause="cmd cannot work in a network folder")
    return folder


def check_named_files(scopes: Scopes, folder: Path, commands: list[Command], shell: Shell) -> None:
    """Redirections obey the scopes. Of arguments, it can only be said that none names a protected file."""
    for command in commands:
        for access, targets in ((Access.READ, command.reads), (Access.WRITE, command.writes)):
            for target in targets:
                if target.lower() != _NOWHERE.get(shell):
                    is_home = target.startswith("~") and shell != "cmd"
                    scopes.judge(target if is_home else str(folder / target), access)
        for word in command.words[1:]:
            if any(map(scopes.is_off_limits, _paths_in(word, folder))):
                raise PathProtected(path=word)


def _paths_in(word: str, folder: Path) -> Iterator[Path]:
    after_option = re.sub(r"^([-/][\w-]+:|-[A-Za-z](?=[./~])|file://)", "", word)
    for part in {word, after_option, *re.split(r"[=@,]", after_option)}:
        # Merely resolving a network path would sign in to its host.
        if part and not (os.name == "nt" and re.match(r"[\\/]{2}", part)):
            with suppress(OSError, RuntimeError, ValueError):
                named = str(Path(part).expanduser())
                yield (folder / named).resolve()
                if re.search("[*?]", part):
                    matches = glob.iglob(named, root_dir=folder, include_hidden=True)  # noqa: PTH207
                    yield from ((folder / each).resolve() for each in islice(matches, _MOST_MATCHES))


def listing(scopes: Scopes, folder: Path) -> Iterator[str]:
    for path in sorted(folder.iterdir()):
        with suppress(OSError):
            if not scopes.protects(path):
                found = path.lstat()
                size = "<DIR>" if path.is_dir() else found.st_size
                yield f"{modified_at(found):%Y-%m-%d %H:%M} {size:>12} {path.name}\n"
