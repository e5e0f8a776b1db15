"""A script's calls are plans: they pass the gate, wait as cards, and are never made twice."""

import asyncio
from dataclasses import replace
from uuid import uuid4

import pytest

from surehand.activities.server import scripts as driver
from tests.support.callers import code_of, eventually, ok
from tests.support.team import grant, set_rules
from tests.support.witness.surehand_witness import LOOK, MARK

ONE = "witness.mark(folder='f', text='one')"
CAUGHT = f"try {{ {ONE} }} catch e {{ return e.code + ' ' + e.effect }}"


def error(code):
    return {"code": code, "message": {"en": "No.", "zh": "不。"}}


@pytest.fixture
def off_the_desktop(server, monkeypatch):
    for each in (MARK, LOOK):
        monkeypatch.setitem(server.store.catalogue._by_id, each.id, replace(each, uses_desktop=False))


async def test_each_call_is_a_plan_and_one_that_acts_waits_for_its_person(server, scripting):
    await scripting.start("""
        seen = parse_json(witness.look(folder="f", text="a"))
        return [seen.length, witness.mark(folder="f", text=seen.text + "!", timeout_s=90).length > 0]
    """)
    assert scripting.states == ["running"]
    view = await scripting.answer(effect="none", output={"text": "what it saw", "length": 11})
    assert scripting.states == ["succeeded", "card"]
    (step,) = ok(await server.owner.get(f"plans/{view['calls'][1]['plan_id']}"))["steps"]
    assert (step["params"], step["timeout_s"]) == ({"folder": "f", "text": "what it saw!"}, 90)
    view = await scripting.answer()
    assert (view["status"], view["value"], [call["line"] for call in view["calls"]]) == (
        "succeeded",
        [11, True],
        [2, 3],
    )
    assert "script_calls" not in await server.everything_stored("what it saw")


@pytest.mark.parametrize(
    ("result", "value", "state"),
    [
        ({"state": "failed", "effect": "sent"}, "TEST sent", "failed"),
        ({"state": "timeout", "effect": "none", "error": error("STEP_TIMED_OUT")}, "STEP_TIMED_OUT none", "failed"),
        ({"state": "failed", "effect": "none", "error": error("DANGER_REFUSED")}, None, "failed"),
        ({"state": "failed", "effect": "none", "error": error("PLACE_DENIED")}, None, "failed"),
        ({"state": "cancelled", "effect": "none", "error": error("EMERGENCY_STOPPED")}, None, "cancelled"),
        ({"state": "unknown_outcome", "effect": "unknown"}, None, "unknown_outcome"),
    ],
)
async def test_only_a_tools_own_failure_can_be_caught(scripting, result, value, state):
    await scripting.start(CAUGHT)
    view = await scripting.answer(**result)
    assert (view["status"], view["value"], scripting.states) == ("succeeded" if value else "failed", value, [state])


async def test_a_denied_card_ends_the_script_with_its_note(server, scripting):
    view = await scripting.start(CAUGHT)
    ok(await server.owner.post(f"plans/{view['calls'][0]['plan_id']}/dismiss", json={"note": "Wrong folder"}))
    message = (await scripting.drive())["error"]["message"]["en"]
    assert 'line 1, column 7: The person did not confirm this call ("Wrong folder")' in message


async def test_the_gate_judges_every_call(server, scripting):
    assert (await scripting.start(CAUGHT.replace("text=", "txet=")))["value"] == "PLAN_INVALID none"
    await set_rules(server, {"effect": "deny", "capabilities": ["witness.mark"]})
    assert (await scripting.start(CAUGHT))["value"] == "DENIED_BY_POLICY none"
    unknown = (await server.owner.post("scripts", json={"code": f"{ONE}\n witness.lok()"})).json()["error"]
    assert (unknown["details"], "witness.look?" in unknown["message"]) == ({"line": 2, "column": 2}, True)
    assert await server.count("plans") == 0


@pytest.mark.parametrize("ending", ["cancel", "deadline"])
async def test_stopping_cannot_be_caught_and_waits_for_the_call_under_way(server, scripting, ending):
    view = await scripting.start(CAUGHT, timeout_ms=10**12)
    assert await server.sql("SELECT extract(epoch FROM deadline_at - created_at)::int FROM scripts, jobs") == [(600,)]
    task_id, nonce = await server.permitted(await scripting.confirm())
    if ending == "cancel":
        ok(await server.owner.post(f"scripts/{view['id']}/cancel"))
    else:
        await server.sql("UPDATE scripts SET deadline_at = now()")
    assert (await scripting.drive())["status"] == "stopping"
    assert await server.device.told_to_stop(task_id)
    ok(await server.device.report(task_id, nonce, "cancelled", "sent"))
    view = await scripting.drive()
    code = {"cancel": "SCRIPT_CANCELLED", "deadline": "SCRIPT_TIMED_OUT"}[ending]
    assert (view["status"], view["error"]["code"], view["calls"][0]["effect"]) == ("failed", code, "sent")


async def test_timeout_ms_shortens_its_time(scripting):
    await scripting.start(ONE, timeout_ms=1)
    assert ((await scripting.drive())["error"]["code"], "card" in scripting.states) == ("SCRIPT_TIMED_OUT", False)


@pytest.mark.parametrize(
    ("last_word", "value"), [(("cancelled", "none"), "TEST"), (("unknown_outcome", "unknown"), None)]
)
async def test_a_failing_branch_ends_its_siblings_cards_and_runs(server, scripting, off_the_desktop, last_word, value):
    await scripting.start(f"try {{ parallel {{ {ONE}, {ONE}, {ONE} }} }} catch e {{ return e.code }}")
    assert scripting.states == ["card"] * 3
    task_id, nonce = await server.permitted(await scripting.confirm(0))
    view = await scripting.answer(1, state="failed", effect="none")
    assert (view["status"], scripting.states) == ("running", ["running", "failed", "cancelled"])
    assert await server.device.told_to_stop(task_id)
    ok(await server.device.report(task_id, nonce, *last_word))
    view = await scripting.drive()
    assert (view["value"], scripting.states[0], bool(view["ended_at"])) == (value, last_word[0], True)


async def test_parallel_calls_take_turns_at_the_desktop(scripting):
    await scripting.start(f"parallel {{ {ONE}, {ONE}, {ONE} }}")
    assert scripting.states == ["card"]
    await scripting.answer()
    assert (await scripting.answer(state="failed", effect="none"))["status"] == "failed"
    assert scripting.states == ["succeeded", "failed"]


@pytest.mark.parametrize("after_submitting", [False, True])
async def test_a_driver_that_is_cut_off_makes_no_call_twice(server, scripting, monkeypatch, after_submitting):
    submit, cut = driver.submit, set()

    async def dies_once(store, job_id, key, draft):
        if key in cut or after_submitting:
            await submit(store, job_id, key, draft)
        if key not in cut:
            cut.add(key)
            raise ConnectionResetError

    monkeypatch.setattr(driver, "submit", dies_once)
    with pytest.raises(ConnectionResetError):
        await scripting.start("for n in range(2) { witness.look(folder='f', text=text(n)) }")
    await asyncio.gather(*(scripting.drive() for _ in range(3)))
    with pytest.raises(ConnectionResetError):
        await scripting.answer(effect="none")
    await scripting.drive()
    assert (await scripting.answer(effect="none"))["status"] == "succeeded"
    assert await server.sql("SELECT params->>'text' FROM plan_steps ORDER BY 1") == [("0",), ("1",)]


async def test_sending_it_again_starts_no_second_script(server):
    request = {"id": str(uuid4()), "code": ONE}
    answers = await asyncio.gather(*(server.owner.post("scripts", json=request) for _ in range(3)))
    assert len({ok(each)["id"] for each in answers}) == await server.count("jobs") == 1
    assert code_of(await server.owner.post("scripts", json={**request, "code": ""})) == "IDEMPOTENCY_CONFLICT"


async def test_what_it_read_is_withheld_once_the_grant_ends(server, scripting):
    scripting.person = await server.person("member")
    grant_id = await grant(server, scripting.person)
    await scripting.start(f"return {ONE}")
    assert "done" in (await scripting.answer())["value"]
    ok(await server.owner.delete(f"grants/{grant_id}"))
    view = await scripting.drive()
    assert (view["value"], view["error"]["code"]) == (None, "DEVICE_ACCESS_ENDED")


async def test_at_the_terminal_a_card_that_nobody_confirms_ends_it(server, scripting, tmp_path):
    (file := tmp_path / "mark.nit").write_text(f"# 标记\r\n{ONE}\r\n", "utf-8-sig", newline="")
    command = asyncio.create_task(server.command("script", file, caller=server.owner, input="n\n"))
    ((scripting.id,),) = await eventually(lambda: server.sql("SELECT id FROM jobs"), "the script")

    async def ended():
        return (await scripting.drive())["ended_at"]

    await eventually(ended, "its end")
    result = await command
    assert (result.exit_code, result.stdout, await server.count("runs")) == (1, "", 0)
    assert "line 2, column 1" in result.stderr
