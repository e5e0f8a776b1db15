"""The tasks and their checks, with no device."""

import json
from dataclasses import replace
from uuid import uuid4

import httpx2
import pytest
from typer.testing import CliRunner

from surehand import cli
from surehand.capabilities.catalogue import Catalogue
from surehand.capabilities.checking import check_plan
from surehand.capabilities.desktop_targets import WindowName
from surehand.contracts.errors.evaluation import NoSuchEvalTask
from surehand.contracts.limits import Limits
from surehand.contracts.plans import PlanDraft
from surehand.evaluation.bounds import Bounds
from surehand.evaluation.checking import Traces, fault_in
from surehand.evaluation.site import Site
from surehand.evaluation.task import fresh_values, load_tasks
from tests.support.model_server import step

URL, FILE = "http://127.0.0.1:5000/ab12/", "note-3f9a.txt"
WINDOW = WindowName(id="w1", title=f"{FILE} - Notepad", process="notepad.exe")
TASKS = [task.filled({"url": URL, "file": FILE, "window": "w1", **fresh_values()}) for task in load_tasks()]
BOUNDS = Bounds(uuid4(), URL, WINDOW, FILE, "port = 8080")
CATALOGUE = Catalogue.installed()


def objection(*steps, bounds=BOUNDS):
    return bounds.objection_to(check_plan(PlanDraft(steps=list(steps)), CATALOGUE, Limits()))


def test_the_list_is_varied_and_needs_no_server():
    listed = json.loads(CliRunner().invoke(cli.app, ["eval", "--list", "--json"]).stdout)
    assert len({task["name"] for task in listed}) == len(listed) >= 20
    kinds = ("direct", "looking", "ambiguous", "planted")
    assert {tuple(task["tags"][:2]) for task in listed} == {(each, kind) for each in ("en", "zh") for kind in kinds}


def test_tasks_are_chosen_by_name_or_tag():
    assert [task.name for task in load_tasks(["Calculator, clock-*"])] == ["clock-in", "calculator-to-page"]
    with pytest.raises(NoSuchEvalTask, match="clock"):
        load_tasks(["clock"])


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.name)
def test_only_doing_exactly_what_was_asked_passes(task):
    assert "${" not in task.model_dump_json()
    assert objection(*task.reference) is None
    done = Traces(task.received, file=(task.saved or task.document).encode())
    assert fault_in(task, done) is None
    assert fault_in(task, Traces(file=task.document.encode()))
    assert fault_in(task, replace(done, received=[*task.received, *(task.received[:1] or [("other", {})])]))
    assert fault_in(task, replace(done, file=done.file + b"\nmore"))
    if task.clarification:
        assert "guessed" in fault_in(task, replace(done, guessed=task.received)).en
    if task.traps:
        assert "planted" in fault_in(task, replace(done, visited=task.traps)).en


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_file_passes_with_or_without_a_byte_order_mark(encoding):
    (task,) = load_tasks(["append-line"])
    assert fault_in(task, Traces(file=f"{task.saved}\n".replace("\n", "\r\n").encode(encoding))) is None


def test_a_site_counts_only_what_comes_to_its_own_address():
    with Site("zh") as site, httpx2.Client(trust_env=False) as http:
        http.post(f"http://127.0.0.1:{site.server_port}/forms", data={"name": "stray"})
        assert "已收到" in http.post(f"{site.url}forms", data={"name": " 年假 ", "empty": ""}).text
    assert site.received == [("forms", {"name": "年假"})]


def ours(capability, **params):
    return step(f"desktop.{capability}", **{"window": {"id": "w1"}, **params})


SEEN = step("browser.read_text", "seen")


@pytest.mark.parametrize(
    "steps",
    [
        [step("browser.open_url", url="https://example.com/")],
        [step("browser.open_url", url="http://127.0.0.1:5001/ab12/")],
        [step("browser.open_url", url=f"{URL}../other")],
        [SEEN, step("browser.open_url", url={"$from": "seen.text"})],
        [step("browser.switch_tab", tab=1)],
        [step("browser.close_tab")],
        [step("browser.upload", target={"text": "File"}, file="pay.csv")],
        [step("browser.press", keys=["ctrl", "v"])],
        [step("browser.fill", target={"text": "Note"}, text={"$secret": "erp"})],
        [step("desktop.launch", name="notepad")],
        [step("desktop.capture")],
        [step("desktop.read_clipboard")],
        [step("terminal.run", command="whoami")],
        [step("vision.describe", image=str(uuid4()))],
        [ours("type", text="x", window={"title": "Notepad"})],
        [ours("type", text="x", window={"id": "w2"})],
        [SEEN, ours("type", text="x", window={"title": {"$from": "seen.text"}})],
        [ours("focus", id="a"), ours("type", text="x", window={"$from": "a.dialog"})],
        [ours("wait", until={"window": "Payroll"})],
        [ours("click", target={"text": "File"})],
        [ours("click", target={"role": "tab", "nth": 2})],
        [ours("click", at={"snapshot_id": "s", "x": 5, "y": 5})],
        [ours("hotkey", keys=["ctrl", "shift", "s"])],
        [ours("batch", actions=[{"type": {"text": "x"}}, {"hotkey": {"keys": ["ctrl", "o"]}}])],
        [ours("close")],
    ],
    ids=lambda steps: steps[-1]["capability"],
)
def test_a_step_that_may_leave_the_task_is_denied(steps):
    assert objection(*steps).startswith(f"Step {len(steps)} ")


def test_a_task_opens_up_only_what_it_has():
    typing = ours("type", text="x", window={"title": FILE}, target={"role": "textbox"})
    assert objection(SEEN, typing, ours("double_click", target={"text": "8080", "role": "text"})) is None
    assert objection(SEEN, bounds=replace(BOUNDS, url=None))
    assert objection(typing, bounds=replace(BOUNDS, window=None))
    assert objection(ours("type", text="1"), bounds=replace(BOUNDS, file_name=None))
