"""A private PostgreSQL server on loopback."""

import secrets
import shutil
import signal
import sys
from pathlib import Path

import asyncpg
import psutil

from surehand.contracts.errors.embedded import DatabasePasswordLost
from surehand.embedded.ports import LOOPBACK
from surehand.embedded.programs import POSTGRESQL, fetch
from surehand.embedded.service import Service
from surehand.embedded.system import hand_over, is_root, narrow_path
from surehand.services.connecting import AWAY
from surehand.settings.embedded import EmbeddedSettings
from surehand.settings.home import write_private

_USER = "surehand"
_SETTINGS = {
    "listen_addresses": LOOPBACK,
    "unix_socket_directories": "",
    "fsync": "on",
    "synchronous_commit": "on",
    "full_page_writes": "on",
    "timezone": "UTC",
    "log_timezone": "UTC",
    # Statements, parameters and rows are private. Even an error's first line can quote a value, so errors go only
    # to the client: `log` ranks above `error` here, and keeps start-up and fatal messages.
    "log_min_messages": "log",
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
    "log_statement": "none",
    "log_parameter_max_length": "0",
    "log_checkpoints": "off",
}


class Postgres(Service):
    # The fast shutdown, which does not wait for clients to leave.
    stop_signal = signal.SIGINT

    def __init__(self, folder: Path, logs: Path, port: int, programs: Path, account: str) -> None:
        super().__init__("postgres", logs)
        self._folder = folder
        self.port = port
        self._programs = narrow_path(programs)
        self._account = account
        self._data = folder / "data"
        self._password = self._stored_password()

    @classmethod
    async def install(cls, folder: Path, logs: Path, port: int, settings: EmbeddedSettings) -> "Postgres":
        programs = settings.postgres_bin or await fetch(POSTGRESQL, settings)
        return cls(folder, logs, port, programs.expanduser().absolute(), settings.account)

    def url(self, database: str) -> str:
        return f"postgresql://{_USER}:{self._password}@{LOOPBACK}:{self.port}/{database}"

    async def start(self) -> None:
        if not self._data.exists():
            await self._initialise()
        await self._release_data()
        settings = [f"--{name}={value}" for name, value in {**_SETTINGS, "port": self.port}.items()]
        data = _seen_from_inside(self._data)
        options = {"cwd": self._data, **hand_over(self._account, self._data)}
        if sys.platform == "win32":
            # postgres refuses an administrator's token; pg_ctl drops it, and exits once the server is up.
            await self._run([self._programs / "pg_ctl", "start", "-D", data, "-o", " ".join(settings)], **options)
            self.process = self._holder()
        else:
            self.process = psutil.Process(
                self._spawn([self._programs / "postgres", "-D", data, *settings], **options).pid
            )

    async def is_ready(self) -> bool:
        try:
            await (await self._connect()).close()
        except AWAY:
            return False
        except asyncpg.InvalidPasswordError:
            raise self.failure() from None
        return True

    async def ensure_database(self, name: str) -> str:
        """Create the database if it is missing, and return its URL."""
        connection = await self._connect()
        try:
            if not await connection.fetchval("SELECT true FROM pg_database WHERE datname = $1", name):
                quoted = await connection.fetchval("SELECT quote_ident($1)", name)
                await connection.execute(f"CREATE DATABASE {quoted} TEMPLATE template0 ENCODING 'UTF8'")
        finally:
            await connection.close()
        return self.url(name)

    async def _connect(self) -> "asyncpg.Connection[asyncpg.Record]":
        return await asyncpg.connect(self.url("postgres"), ssl=False, timeout=30)

    def _stored_password(self) -> str:
        path = self._folder / "password"
        if not path.exists():
            if self._data.exists():
                raise DatabasePasswordLost(path=path)
            write_private(path, secrets.token_hex(24))
        return path.read_text(encoding="ascii").strip()

    async def _initialise(self) -> None:
        """Build the data folder aside, so that an interrupted first start leaves no half of one."""
        draft = self._folder / "draft"
        shutil.rmtree(draft, ignore_errors=True)
        write_private(draft / "password", self._password)
        data = draft / "data"
        data.mkdir(mode=0o700)
        # initdb puts its own path into SQL, and on Windows that path is not UTF-8. Our databases name their encoding.
        encoding = "SQL_ASCII" if sys.platform == "win32" else "UTF8"
        await self._run(
            [
                self._programs / "initdb",
                f"--pgdata={_seen_from_inside(data)}",
                "--pwfile=../password",
                f"--username={_USER}",
                f"--encoding={encoding}",
                "--locale=C",
                "--auth=scram-sha-256",
                "--data-checksums",
                "--no-instructions",
            ],
            cwd=data,
            **hand_over(self._account, draft, data),
        )
        data.rename(self._data)
        shutil.rmtree(draft)

    def _holder(self) -> psutil.Process | None:
        """The server that PostgreSQL's lock file names, unless its pid has passed to something else."""
        try:
            process = psutil.Process(int((self._data / "postmaster.pid").read_bytes().split()[0]))
            return process if process.name().startswith("postgres") and self._data.samefile(process.cwd()) else None
        except (OSError, ValueError, IndexError, psutil.Error):
            return None

    async def _release_data(self) -> None:
        """PostgreSQL takes any process with the pid in its lock file for a server, and would never start again."""
        self.process = self._holder()
        await self.stop()
        (self._data / "postmaster.pid").unlink(missing_ok=True)

    async def _ask_to_stop(self, process: psutil.Process) -> None:
        if sys.platform == "win32":
            self._spawn([self._programs / "pg_ctl", "kill", "INT", str(process.pid)])
        else:
            await super()._ask_to_stop(process)


def _seen_from_inside(folder: Path) -> Path:
    """How a PostgreSQL program that was started in `folder` names it.

    Root enters the folder before the program drops to its account. Through /proc the program then reaches it
    without passing the folders above, which stay closed.
    """
    return Path("/proc/self/cwd") if is_root() and sys.platform == "linux" else narrow_path(folder)
