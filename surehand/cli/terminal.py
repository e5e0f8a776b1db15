"""Talking to the person at the terminal. Results go to standard output, and all else to standard error."""

import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Protocol, TypeVar
from uuid import UUID

import typer
from pydantic import ValidationError
from pydantic_core import to_json
from rich.cells import cell_len, set_cell_size

from surehand.client.choosing import one_device
from surehand.client.credentials import Credentials
from surehand.client.user import Client
from surehand.contracts.base import Text
from surehand.contracts.devices import DeviceView
from surehand.contracts.errors import Failure, SurehandError
from surehand.contracts.errors.devices import NoDevice
from surehand.contracts.problems import InvalidInput, problems_from
from surehand.contracts.roles import POWERS, Power
from surehand.contracts.showing import visible
from surehand.settings.language import terminal_language

LANGUAGE = terminal_language()
YES = ("y", "yes", "是")
_MOST_OFFERED = 20
_TRYING_AGAIN = Text(en="{why} Trying again…", zh="{why}正在重试…")
T = TypeVar("T")


class _Named(Protocol):
    @property
    def id(self) -> object: ...
    @property
    def name(self) -> str: ...


NamedT = TypeVar("NamedT", bound=_Named)


class NoSuchName(SurehandError):
    text = Text(
        en="{count} entries are named {name}. Give one of these names or ids: {known}.",
        zh="名为 {name} 的条目有 {count} 个。请使用以下名称或标识之一：{known}。",
    )


def connect() -> Client:
    credentials = Credentials.load()
    client = Client(credentials.url, credentials.token, LANGUAGE, credentials.trust)
    client.on_outage = lambda error: say(_TRYING_AGAIN.fill(why=error.message), aside=True, colour="yellow")
    return client


def choose_device(client: Client, name: str | None, *, to_manage: bool = False) -> DeviceView:
    """With `to_manage`, among everyone's devices if the caller's role sees those."""
    devices = client.devices(everyones=to_manage and Power.OVERSEE in POWERS[client.session().user.role])
    return one_device(devices, name)


def choose(listed: Sequence[NamedT], name: str) -> NamedT:
    """By id, or by name in any letter case."""
    named = [each for each in listed if name.casefold() in (each.name.casefold(), str(each.id))]
    if len(named) != 1:
        known = [f"{each.name} ({each.id})" for each in (named or listed)[:_MOST_OFFERED]]
        more = ["…"] * (len(named or listed) > _MOST_OFFERED)
        raise NoSuchName(name=name, count=len(named), known=", ".join(known + more) or "-")
    return named[0]


def device_if_any(client: Client, name: str | None) -> UUID | None:
    """Someone with no device still has the server's tools."""
    with suppress(*([] if name else [NoDevice])):
        return choose_device(client, name).id
    return None


def in_days(days: float) -> datetime:
    return datetime.now(UTC) + timedelta(days=days)


def yes_or_no(fact: bool) -> Text:
    return Text(en="yes", zh="是") if fact else Text(en="no", zh="否")


def in_words(error: Failure | None) -> Text:
    if error is None:
        return Text(en="", zh="")
    return Text(en="{code}: {why}", zh="{code}：{why}").fill(code=error.code, why=error.message)


def tell(outcome: object, words: Text | str, *, as_json: bool) -> None:
    """A command's result: as data for a program, or in words for a person."""
    if as_json:
        print_json(outcome)
    else:
        say(words)


def say(text: Text | str, *, aside: bool = False, colour: str | None = None) -> None:
    """Pages and models choose some of this text, so none of it may steer the terminal."""
    typer.secho("\n".join(map(visible, _spoken(text).split("\n"))).replace("⟨U+27E8⟩", "⟨"), err=aside, fg=colour)


def _spoken(value: object) -> str:
    return value.say(LANGUAGE) if isinstance(value, Text) else str(value)


def agrees(question: Text) -> bool:
    return answer_to(question, "y/N").lower() in YES


def answer_to(question: Text, choices: str) -> str:
    typer.echo(f"{question.say(LANGUAGE)} [{choices}] ", err=True, nl=False)
    answer = sys.stdin.readline() if sys.stdin else ""
    if not (answer and sys.stdin.isatty()):
        typer.echo(err=True)
    return answer.strip()


def prompt(label: Text, *, hidden: bool) -> str:
    """Typed, or the next line of standard input. A secret in an argument would stay in the shell's history."""
    if sys.stdin.isatty():
        return str(typer.prompt(label.say(LANGUAGE), hide_input=hidden, err=True))
    return sys.stdin.readline().removeprefix("\ufeff").rstrip("\r\n")


def print_json(value: object) -> None:
    typer.echo(to_json(value, indent=2).decode())


def print_table(header: Sequence[Text], rows: Sequence[Sequence[object]], if_empty: Text) -> None:
    """No cell is wrapped or cut short, so an id can be copied."""
    if not rows:
        say(if_empty)
        return
    cells = [[visible(_spoken(cell)) for cell in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    titles, *lines = ("  ".join(map(set_cell_size, row, widths)).rstrip() for row in cells)
    typer.secho(titles, bold=True)
    typer.echo("\n".join(lines))


def print_listing(
    items: Sequence[T], columns: Mapping[tuple[str, str], Callable[[T], object]], if_empty: Text, *, as_json: bool
) -> None:
    """Each column has its title in English and Chinese."""
    if as_json:
        print_json(items)
    else:
        header = [Text(en=en, zh=zh) for en, zh in columns]
        print_table(header, [[cell(item) for cell in columns.values()] for item in items], if_empty)


def local_time(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M}"


def explain(error: Exception, *, as_json: bool) -> bool:
    """Print an error that the person can act on. False if it is a fault of ours, which needs its trace."""
    if isinstance(error, ValidationError):
        error = InvalidInput(problems_from(error.errors()))
    if not isinstance(error, SurehandError):
        return False
    failure = error.failure()
    say(f"{failure.code}: {failure.message.say(LANGUAGE)}", aside=True, colour="red")
    if as_json:
        print_json(
            {"error": {"code": failure.code, "message": failure.message.say(LANGUAGE), "details": error.details()}}
        )
    return True
