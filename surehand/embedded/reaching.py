"""The database of this home, for commands that go to it directly."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from pydantic import SecretStr

from surehand.contracts.errors.restoring import NoInstallation
from surehand.embedded.launch import only_one
from surehand.embedded.ports import free_port
from surehand.embedded.postgres import Postgres
from surehand.embedded.record import Record, record_file
from surehand.settings.home import home
from surehand.settings.server import ServerSettings


def of_running_server() -> ServerSettings:
    """With the ports that `surehand up` chose. There is no `database_url` if neither it nor a setting gives one."""
    settings = ServerSettings.load()
    record = Record.read(record_file())
    settings = settings.model_copy(update={"port": record.ports.get("api", settings.port)})
    if settings.database_url or not record.survivor("postgres"):
        return settings
    postgres = Postgres(
        home() / "postgres", home() / "logs", record.ports["postgres"], Path(), settings.embedded.account
    )
    return settings.model_copy(update={"database_url": SecretStr(postgres.url("surehand"))})


@asynccontextmanager
async def with_database(*, create: bool = False) -> AsyncIterator[ServerSettings]:
    """If `surehand up` is not running, its PostgreSQL is started for this long, and `up` is kept from starting."""
    settings = of_running_server()
    if settings.database_url:
        yield settings
        return
    if not create and not (home() / "postgres" / "data").exists():
        raise NoInstallation()
    with only_one(home()):
        postgres = await Postgres.install(home() / "postgres", home() / "logs", free_port(), settings.embedded)
        try:
            await postgres.start()
            await postgres.wait_ready()
            yield settings.model_copy(update={"database_url": SecretStr(await postgres.ensure_database("surehand"))})
        finally:
            await postgres.stop()
