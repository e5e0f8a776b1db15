"""The official MCP client and the Python client on a real `surehand up`, with a real calculator on a real display."""

import base64
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters
from PIL import Image
from platformdirs import user_cache_path

from surehand.cli.work.plans import read_plan
from surehand.contracts.mcp import McpAddress
from surehand.host.mcp.connecting import connected
from tests.support.callers import Person, ok
from tests.support.manual import blocks
from tests.support.stack import Stack
from tests.support.watching import assert_becomes

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def up(desktop):
    patience = {"SUREHAND_DEVICE_SCREEN__FIND_S": 25, "SUREHAND_DEVICE_SCREEN__REACT_S": 20}
    env = {**desktop.environment, **patience, "XDG_CACHE_HOME": user_cache_path()}
    with Stack(env=env, args=["--unattended"]) as stack:
        yield stack


def configuration(up, *args):
    made = up.cli("mcp", "connect", *args)
    assert made.returncode == 0, made.stderr
    assert up.token not in made.stdout
    return json.loads(made.stdout)["mcpServers"]["surehand"]


async def finished(client, result):
    while not result.structured_content["finished"]:
        result = await client.call_tool("wait", {"plan_id": result.structured_content["plan_id"]})
    assert not result.is_error, result.structured_content
    return result


async def test_an_agent_does_a_sum_over_stdio_and_another_sees_it_over_http(up, drive):
    plan = read_plan(ROOT / "examples" / "calculator.yaml").model_dump(exclude_none=True)
    call = {"call_id": "sum", "plan": plan}
    async with (
        Client(StdioServerParameters(**configuration(up, "Helper"))) as client,
        Person(up.url, up.token) as owner,
    ):
        assert "desktop_click" in {tool.name for tool in (await client.list_tools()).tools}
        asked = await client.call_tool("run_plan", call)
        assert asked.structured_content["status"] == "awaiting_confirmation"
        assert ok(await owner.get("runs")) == []
        (waiting,) = ok(await owner.get("agent-plans"))
        ok(await owner.confirm(waiting["plan"]))
        launched, clicked, read = (await finished(client, asked)).structured_content["steps"]
        assert (clicked["effect"], read["output"]["text"]) == ("verified", "165")
        drive.desktop.run("xdotool", "key", "ctrl+c")
        assert_becomes(drive.real.read_clipboard, "165")
        assert (await client.call_tool("run_plan", call)).structured_content["finished"]
        assert len(ok(await owner.get("runs"))) == 1

        # Connecting again under the name ends the earlier token.
        remote = configuration(up, "helper", "--look", "--http")
        refused = await client.call_tool("list_devices")
        assert (refused.is_error, refused.content[0].text.partition(":")[0]) == (True, "NOT_SIGNED_IN")

    window = launched["output"]["window"]
    async with connected(McpAddress(url=remote["url"], headers=remote["headers"])) as client:
        seen = await finished(client, await client.call_tool("desktop_capture", {"params": {"window": window}}))
    (image,) = [Image.open(io.BytesIO(base64.b64decode(each.data))) for each in seen.content if each.type == "image"]
    assert 100 < image.width < 1280
    drive.run("close", window)


def test_stdio_never_falls_back_to_the_owners_credential(up):
    refused = up.cli("mcp", "--agent", "unknown")
    assert (refused.returncode, refused.stdout, refused.stderr.partition(":")[0]) == (1, "", "AGENT_NOT_CONNECTED")


def test_the_python_examples_run_as_printed(up):
    (code,) = blocks(ROOT / "docs" / "interfaces.md", "python")
    ran = subprocess.run([sys.executable, "-c", code], env=up.env, capture_output=True, text=True, timeout=180)
    assert ran.returncode == 0, ran.stderr
    lines = ran.stdout.splitlines()
    assert lines[0] == "local True"
    assert "run.succeeded" in lines
    assert lines[-2:] == ["succeeded Hello", "succeeded 007"]
    latest = json.loads(up.cli("runs", "list", "--json").stdout)[0]["id"]
    watched = up.cli("runs", "watch", latest, "--json")
    assert (watched.returncode, json.loads(watched.stdout)["status"]) == (0, "succeeded")
