"""`surehand terminal`."""

import sys
from typing import Annotated

import typer

from surehand.cli.options import Json
from surehand.cli.terminal import connect, print_json, say
from surehand.client.tools import Tools
from surehand.contracts.base import Text
from surehand.contracts.terminal import CommandInput, TerminalRules

app = typer.Typer(no_args_is_help=True)

Patterns = Annotated[list[str] | None, typer.Argument(help="Such as 'git push'. With none, the list is emptied.")]


@app.command()
def show(as_json: Json = False) -> None:
    """Say whether the terminal is on, and show its lists."""
    _change(as_json=as_json)


@app.command()
def on() -> None:
    """Allow the terminal on the devices whose own settings allow it too."""
    _change(enabled=True)


@app.command()
def off() -> None:
    """Forbid the terminal, and end the commands that are running."""
    _change(enabled=False)


@app.command()
def allow(patterns: Patterns = None) -> None:
    """Replace the allow list. Unless it is empty, nothing else runs."""
    _change(allow=patterns or [])


@app.command()
def deny(patterns: Patterns = None) -> None:
    """Replace the deny list."""
    _change(deny=patterns or [])


@app.command()
def check(
    command: str,
    shell: Annotated[str, typer.Option(help="cmd, powershell or sh.", show_default="this machine's")] = "cmd"
    if sys.platform == "win32"
    else "sh",
) -> None:
    """Say whether the command policy would refuse a command, without running it. Exits with 1 if so."""
    with connect() as client:
        verdict = Tools(client).check_command(CommandInput(command=command, shell=shell.lower()))
    if verdict.refusal:
        say(verdict.refusal.message, colour="red")
        raise typer.Exit(1)
    if verdict.only_looks:
        say(Text(en="It only looks, so it is low risk.", zh="这条命令只读取信息，属于低风险。"))
    else:
        say(Text(en="It may run, as a high-risk step.", zh="这条命令可以作为高风险步骤运行。"))


def _change(*, as_json: bool = False, **changes: object) -> None:
    with connect() as client:
        rules = Tools(client).terminal_rules()
        if changes:
            rules = Tools(client).save_terminal_rules(TerminalRules.model_validate(rules.model_dump() | changes))
    if as_json:
        print_json(rules)
        return
    say(
        Text(
            en="On, where a device's settings say terminal.enabled = true.",
            zh="已开启（设备设置中也需 terminal.enabled = true）。",
        )
        if rules.enabled
        else Text(en="Off.", zh="已关闭。")
    )
    if rules.allow:
        say(Text(en=f"Only: {', '.join(rules.allow)}", zh=f"仅允许：{'、'.join(rules.allow)}"))
    if rules.deny:
        say(Text(en=f"Never: {', '.join(rules.deny)}", zh=f"禁止：{'、'.join(rules.deny)}"))
