import asyncio
import json
import os
import socket
import subprocess
import sys
from types import SimpleNamespace
from uuid import UUID, uuid4

import pytest
import typer
from typer.testing import CliRunner

from surehand import cli
from surehand.cli import extras, terminal
from surehand.cli.automation import schedules
from surehand.cli.menu import COMMANDS, SECTIONS, SERVING
from surehand.client import user
from surehand.contracts.base import Text
from surehand.contracts.schedules import FiringState
from surehand.services.gate import vault
from tests.support.callers import ok


def leaves(command, *path):
    if not hasattr(command, "commands"):
        yield path, command
    for name, inner in getattr(command, "commands", {}).items():
        yield from leaves(inner, *path, name)


def test_every_command_loads_and_explains_itself():
    for path, command in leaves(typer.main.get_command(cli.app)):
        assert command.help, path
        if path[-1] in ("list", "cancel", "approve", "reject"):
            assert any("--json" in each.opts for each in command.params), path
    assert set(SERVING) <= set(COMMANDS)
    assert "..." not in CliRunner().invoke(cli.app, ["runs", "--help"]).output.partition("Commands:")[2]


def help_and_modules(*command):
    code = "import sys, atexit; atexit.register(lambda: print(*sys.modules)); from surehand.cli import main; main()"
    return subprocess.check_output([sys.executable, "-c", code, *command, "--help"], text=True)


@pytest.mark.parametrize("command", ["ask", "memory"])
def test_a_command_that_reads_no_plan_loads_no_capabilities(command):
    assert not {"surehand.capabilities", "ruamel.yaml", "rich.console"} & set(help_and_modules(command).split())


def test_a_table_lines_up_chinese_and_cuts_nothing_short(capsys):
    header = [Text(en=title, zh=title) for title in ("Name", "Note")]
    terminal.print_table(header, [["财务部", "a" * 2000], [7, "two\nlines"]], Text(en="", zh=""))
    assert capsys.readouterr().out.splitlines() == ["Name    Note", f"财务部  {'a' * 2000}", "7       two⟨↵⟩lines"]


def test_the_help_is_grouped_and_imports_no_command():
    shown = help_and_modules()
    assert all(f"\n{heading}:\n" in shown for heading in SECTIONS)
    assert not {"pydantic", "surehand.cli.terminal"} & set(shown.split())


def test_a_missing_extra_is_named_with_those_to_keep(monkeypatch):
    monkeypatch.setattr(extras, "has_extra", lambda extra: extra == "server")
    refusal = CliRunner().invoke(cli.app, ["up"]).exception
    assert (refusal.code, refusal.values) == ("EXTRA_MISSING", {"extras": "device", "all": "server,device"})


@pytest.mark.parametrize(("verb", "status"), [("approve", "approved"), ("reject", "rejected")])
async def test_a_decision_prints_json(server, witness, verb, status):
    ok(await server.owner.put("policy", json={"rules": [{"effect": "ask"}]}))
    run_id = await server.owner.start(server.device.id, witness.mark("a"))
    await server.advance(run_id)
    (approval,) = (await server.owner.run(run_id))["approvals"]
    decided = await server.command("approvals", verb, approval["id"], "--json", caller=server.owner)
    assert json.loads(decided.stdout) == {"id": approval["id"], "status": status}
    assert ok(await server.owner.get("approvals")) == []


async def test_cancelling_prints_json_and_an_unclear_name_lists_the_choices(server, witness):
    run_id = await server.owner.start(server.device.id, witness.mark("a"))
    cancelled = await server.command("runs", "cancel", run_id, "--json", caller=server.owner)
    assert json.loads(cancelled.stdout) == {"run_id": run_id, "status": "cancelled"}

    twins = [await server.person(name) for name in ("Clerk", "clerk")]
    refusal = (await server.command("shares", "give", "CLERK", "--run", run_id, caller=server.owner)).exception
    assert refusal.code == "NO_SUCH_NAME"
    assert all(str(each.id) in refusal.message.en for each in twins)
    assert (await server.command("shares", "give", twins[0].id, "--run", run_id, caller=server.owner)).exit_code == 0


def test_a_firing_that_a_restore_lost_is_not_called_skipped():
    said = {state: schedules.result_of(SimpleNamespace(run_status=None, state=state)).en for state in FiringState}
    assert [state for state, words in said.items() if words == "skipped"] == [FiringState.SKIPPED]
    assert said[FiringState.UNKNOWN] == "may have run"


def test_waiting_for_a_server_that_is_away_is_said_once(monkeypatch):
    monkeypatch.setattr(user, "_RIDE_OUT_S", 0.7)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        env = {"SUREHAND_URL": f"http://127.0.0.1:{reserved.getsockname()[1]}", "SUREHAND_TOKEN": "any"}
        result = CliRunner().invoke(cli.app, ["runs", "watch", str(uuid4())], env=env)
    assert (result.exception.code, result.stderr.count("Trying again")) == ("SERVER_NOT_REACHED", 1)


async def test_a_piped_secret_is_read_as_utf_8_whatever_the_code_page(server):
    env = {**os.environ, "SUREHAND_URL": server.url, "SUREHAND_TOKEN": server.owner.token, "PYTHONIOENCODING": "cp1252"}
    command = [sys.executable, "-m", "surehand", "secrets", "set", "erp", "--site", "erp.test"]

    async def pipe(encoding):
        given = "密码密码\r\n".encode(encoding)
        return await asyncio.to_thread(subprocess.run, command, input=given, env=env, capture_output=True)

    assert (await pipe("gbk")).stderr.startswith(b"INVALID_INPUT")
    assert (await pipe("utf-8-sig")).returncode == 0
    async with server.store.transaction() as tx:
        assert (await vault.opened(tx, UUID(str(server.owner.id)), ["erp"]))["erp"].value == "密码密码"
