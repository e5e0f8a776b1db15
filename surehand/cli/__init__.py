"""The `surehand` command. `menu` lists its commands."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Iterator, Mapping
from functools import cache
from pkgutil import resolve_name
from typing import Any

import typer
from typer.core import TyperGroup

from surehand.cli.menu import COMMANDS, SECTIONS, SERVING

_PLAIN: dict[str, Any] = {"add_completion": False, "rich_markup_mode": None, "pretty_exceptions_enable": False}


@cache
def _load(name: str) -> Any:
    entry, holder = COMMANDS[name], typer.Typer(**_PLAIN)
    if isinstance(found := resolve_name(f"{__name__}.{entry.source}"), typer.Typer):
        holder.add_typer(found, name=name, help=found.info.help or entry.summary)
    else:
        holder.command(name)(found)
    command = typer.main.get_group(holder).commands[name]
    # A list of commands would otherwise cut each one's first sentence off at the line's end.
    for inner in getattr(command, "commands", {}).values():
        inner.short_help = inner.get_short_help_str(limit=200)
    return command


class _OnDemand(Mapping[str, Any]):
    def __getitem__(self, name: str) -> Any:
        return _load(name)

    def __iter__(self) -> Iterator[str]:
        return iter(COMMANDS)

    def __len__(self) -> int:
        return len(COMMANDS)


class _Menu(TyperGroup):
    def __init__(self, **options: Any) -> None:
        options["commands"] = _OnDemand()
        super().__init__(**options)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, COMMANDS))
        for heading, section in SECTIONS.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), entry.summary) for name, entry in section.items()])


app = typer.Typer(cls=_Menu, no_args_is_help=True, **_PLAIN)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(version("surehand"))
        raise typer.Exit()


@app.callback()
def _options(
    version: bool = typer.Option(False, "--version", callback=_show_version, is_eager=True, help="Show the version."),
) -> None:
    """Operate desktops by chat: nothing runs that was not agreed, and nothing runs twice."""


def _build_models_on_demand() -> None:
    """Hundreds of models cost a command most of its time and a worker much memory, and they use few of them."""
    atexit.register(gc.freeze)
    # Looking for plugins reads the metadata of every installed package.
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"
    from surehand.contracts.base import Wire

    Wire.model_config.update({"defer_build": True, "use_attribute_docstrings": False})


def _run() -> None:
    command = sys.argv[1] if len(sys.argv) > 1 else ""
    if command in COMMANDS and command not in SERVING:
        _build_models_on_demand()
    try:
        app(prog_name="surehand")
    except ModuleNotFoundError:
        from surehand.cli.extras import require_extra_of

        require_extra_of(command)
        raise


def main() -> None:
    # By default the collector runs every 700 objects, which is a tenth of the time that imports take.
    gc.set_threshold(20_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Windows would read a piped secret in its code page. What is not UTF-8 is refused where it is used.
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8", errors="surrogateescape")
    try:
        _run()
    except Exception as error:
        from surehand.cli.terminal import explain

        if not explain(error, as_json="--json" in sys.argv):
            raise
        sys.exit(1)
