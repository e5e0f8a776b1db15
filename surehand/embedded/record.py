"""`run/processes.json`: what `up` started and where it listens, for the next start and for tools."""

import sys
from pathlib import Path

import psutil
from pydantic import BaseModel, ValidationError

from surehand.settings.home import home, write_private


def record_file() -> Path:
    return home() / "run" / "processes.json"


class Record(BaseModel):
    pids: dict[str, int] = {}
    births: dict[str, str] = {}
    """When each process began, which tells it from a later one with the same pid."""
    ports: dict[str, int] = {}
    """Where each service listens on 127.0.0.1."""

    @classmethod
    def read(cls, path: Path) -> "Record":
        try:
            return cls.model_validate_json(path.read_bytes())
        except (FileNotFoundError, ValidationError):
            return cls()

    def write(self, path: Path) -> None:
        write_private(path, self.model_dump_json(indent=2))

    def note(self, name: str, process: psutil.Process | None) -> None:
        self.pids.pop(name, None)
        self.births.pop(name, None)
        if process and (birth := _birth(process.pid)):
            self.pids[name], self.births[name] = process.pid, birth

    def survivor(self, name: str) -> psutil.Process | None:
        """The recorded process, if that very one still exists."""
        try:
            process = psutil.Process(self.pids[name])
            return process if _birth(process.pid) == self.births[name] else None
        except (KeyError, psutil.Error):
            return None


def _birth(pid: int) -> str | None:
    try:
        if sys.platform == "linux":
            # Ticks since boot: psutil's time of day for a process moves whenever the clock is set.
            ticks = int(Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()[19])
            return f"{Path('/proc/sys/kernel/random/boot_id').read_text().strip()}+{ticks}"
        return str(psutil.Process(pid).create_time())
    except (OSError, psutil.Error):
        return None
