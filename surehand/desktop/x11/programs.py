"""Installed programs, from the desktop entries that application menus show."""

import configparser
import re
import shlex
import shutil
import subprocess
import threading
from collections.abc import Mapping
from pathlib import Path

from surehand.contracts.errors.backend import LaunchFailed
from surehand.desktop.backend import Program
from surehand.desktop.text import well_formed
from surehand.settings.home import without_own_settings

_ESCAPES = {"s": " ", "n": "\n", "t": "\t", "r": "\r", "\\": "\\"}
# These start something else, so their name says nothing about the program.
_WRAPPERS = {"env", "sh", "bash", "flatpak", "snap", "python", "python3", "java", "wine", "pkexec", "gapplication"}


def installed(environment: Mapping[str, str]) -> list[Program]:
    home = environment.get("XDG_DATA_HOME") or f"{environment.get('HOME', '')}/.local/share"
    shared = environment.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share"
    files: dict[str, Path] = {}
    for folder in (Path(base, "applications") for base in (home, *shared.split(":")) if base):
        for path in sorted(folder.rglob("*.desktop")):
            # The first of a name wins, which is also how a user hides a system entry.
            files.setdefault("-".join(path.relative_to(folder).parts), path)
    programs = (_program(path, environment) for path in files.values())
    return sorted(filter(None, programs), key=lambda program: program.name.casefold())


def launch(program: Program, environment: Mapping[str, str]) -> int:
    entry = _entry(Path(program.launcher))
    if not (command := _command(entry)):
        raise LaunchFailed(name=program.name)
    try:
        process = subprocess.Popen(
            command,
            cwd=entry.get("Path") or environment.get("HOME") or "/",
            env=without_own_settings(environment),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
    except (OSError, ValueError) as error:
        raise LaunchFailed(name=program.name) from error
    threading.Thread(target=process.wait, name="reaper", daemon=True).start()
    return process.pid


def _program(path: Path, environment: Mapping[str, str]) -> Program | None:
    entry = _entry(path)
    command = _command(entry)
    desktops = set(filter(None, environment.get("XDG_CURRENT_DESKTOP", "").split(":")))
    if (
        entry.get("Type") != "Application"
        or not entry.get("Name")
        or not command
        or "true" in (entry.get("Hidden"), entry.get("NoDisplay"), entry.get("Terminal"))
        or desktops & set(entry.get("NotShowIn", "").split(";"))
        or ("OnlyShowIn" in entry and not desktops & set(entry["OnlyShowIn"].split(";")))
        or not shutil.which(entry.get("TryExec") or command[0], path=environment.get("PATH"))
    ):
        return None
    locale = next(filter(None, map(environment.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "").partition(".")[0]
    name = entry.get(f"Name[{locale}]") or entry.get(f"Name[{locale.partition('_')[0]}]") or entry["Name"]
    aliases = [value for key, value in entry.items() if key.partition("[")[0] == "Name"]
    # People ask for "calculator" or "计算器", which no product is called.
    aliases += [entry.get(f"GenericName{suffix}", "") for suffix in ("", "[zh_CN]", f"[{locale}]")]
    if (executable := Path(command[0]).name.removesuffix(".sh")) not in _WRAPPERS:
        aliases.append(executable)
    others = tuple(dict.fromkeys(alias for alias in aliases if alias and alias != name))
    return Program(name, others, str(path), executable)


def _entry(path: Path) -> dict[str, str]:
    """Empty for a file that cannot be read, which a menu would skip as well."""
    parser = configparser.RawConfigParser(delimiters=("=",), comment_prefixes=("#",), strict=False)
    parser.optionxform = str  # type: ignore[assignment, method-assign]
    try:
        parser.read_string(well_formed(path.read_text("utf-8", "replace")))
        items = parser.items("Desktop Entry")
    except (OSError, configparser.Error):
        return {}
    return {key: re.sub(r"\\([sntr\\])", lambda match: _ESCAPES[match[1]], value) for key, value in items}


def _command(entry: Mapping[str, str]) -> list[str]:
    """The entry's command line, without the slots for files and addresses. No shell ever sees it."""
    try:
        words = shlex.split(re.sub(r"\\(.)", lambda m: m[1] if m[1] in "$`" else m[0], entry.get("Exec", "")))
    except ValueError:
        return []
    slots = {"%": "%", "c": entry.get("Name", "")}
    kept = (word for word in words if not re.fullmatch("%[fFuUdDnNikvm]", word))
    return [re.sub("%(.)", lambda match: slots.get(match[1], ""), word) for word in kept]
