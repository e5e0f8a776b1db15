"""A plan goes from the real server on Linux, through the gateway, to a worker under Wine, and into Notepad."""

import json
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from tests.support.stack import Stack, wait_for
from tests.support.typed_texts import EVERYTHING
from tests.support.watching import assert_becomes
from tests.support.wine import Wine, windows_path

pytestmark = pytest.mark.timeout(1200)
DEVICE = "财务-01"
PATIENT = {"within_s": 60}


def step(name, capability, /, **params):
    return {"id": name, "capability": f"desktop.{capability}", "params": params, "timeout_s": 300}


@pytest.fixture(scope="module")
def wine():
    with Wine() as started:
        yield started


@pytest.fixture(scope="module")
def note(wine):
    """Open from the start, since Wine's Notepad takes any file from its own dialogs for ANSI."""
    path = wine.folder / "note.txt"
    path.write_text("", "utf-8-sig")
    return path


@pytest.fixture(scope="module")
def run_plan(wine, note):
    with Stack(args=["--no-device"]) as stack:
        home = {"SUREHAND_HOME": windows_path(wine.folder / "财务 的文件")}
        invited = stack.cli("devices", "invite", DEVICE)
        assert invited.returncode == 0, invited.stderr
        enroll = ("python", "-m", "surehand", "worker", "enroll", invited.stdout.strip(), "--unattended")
        code, output = wine.run(*enroll, **home)
        assert code == 0, output
        logon = wine.folder / "logon.cmd"
        logon.write_text(f"start notepad {windows_path(note)}\npython -m tests.win32.wine_worker worker run\n")
        worker = wine.start("cmd", "/c", windows_path(logon), **home)

        def log():
            return worker.log.read_text("utf-8", "replace")

        def online():
            assert worker.poll() is None, log()
            devices = json.loads(stack.cli("devices", "list", "--json").stdout)
            return [(device["platform"], device["online"]) for device in devices] == [("Windows", True)]

        def run(*steps):
            path = wine.folder / "plan.json"
            path.write_text(json.dumps({"title": "Write a note", "steps": steps}, ensure_ascii=False), "utf-8")
            ended = stack.cli("run", path, "--device", DEVICE, "--yes", "--json", timeout=600)
            assert ended.returncode == 0, f"{ended.stderr}\n{log()}"
            return json.loads(ended.stdout)["steps"]

        try:
            wait_for(lambda: "connected" in log() or worker.poll() is not None, "the worker's start", 600)
            wait_for(online, "the Windows worker")
        except AssertionError as error:
            error.add_note(log())
            raise
        yield run


def test_a_plan_types_into_notepad_and_saves_through_its_menu(note, run_plan):
    editor = {"title": "note.txt - Notepad"}

    steps = run_plan(
        step("decoy", "launch", name="notepad"),
        step("typed", "type", window=editor, text=EVERYTHING),
        step("menu", "click", window=editor, target={"text": "File"}, expect={"text": "Exit", **PATIENT}),
        step("saved", "click", window=editor, target={"text": "Save"}),
    )

    assert [ran["effect"] for ran in steps] == ["verified", "sent", "verified", "sent"]
    assert steps[-1]["output"]["found_by"] == "ocr"
    assert_becomes(lambda: note.read_bytes().decode("utf-8-sig", "replace"), EVERYTHING.replace("\n", "\r\n"))


def test_the_example_saves_its_chinese(wine, run_plan):
    steps = YAML(typ="safe").load(Path(__file__).parents[2] / "examples" / "note_notepad.yaml")["steps"]
    saved = wine.folder / "surehand-note.txt"
    # The folder that Save As offers is thrown away with the Wine session.
    next(each for each in steps if each["params"].get("text") == saved.name)["params"]["text"] = windows_path(saved)
    steps[-1]["params"]["expect"].update(PATIENT)

    assert run_plan(*({**each, "timeout_s": 300} for each in steps))[-1]["effect"] == "verified"
    assert saved.read_text("utf-8-sig") == steps[2]["params"]["text"]
