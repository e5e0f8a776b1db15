import json
from uuid import uuid4

from tests.support.callers import code_of, ok


async def test_a_bad_request_names_its_place_and_cause_and_stores_nothing(server):
    def plan(*steps, **more):
        return "plans", {"device_id": server.device.id, "plan": {"steps": steps}, **more}

    def message(text):
        return f"conversations/{conversation_id}/messages", {
            "id": str(uuid4()),
            "text": text,
            "device_id": server.device.id,
        }

    conversation_id = ok(await server.owner.post("conversations"))["id"]
    page = {"capability": "browser.open_url", "params": {"url": "https://a.test"}}
    cases = [
        (plan({"capability": "shell.run"}), "PLAN_INVALID", "steps[0].capability names shell.run"),
        (plan({**page, "state": "succeeded"}), "PLAN_INVALID", "steps[0].state is not a known field"),
        (
            plan({**page, "params": {"url": "file:///etc/passwd"}}),
            "PLAN_INVALID",
            "steps[0].params.url must start with http",
        ),
        (plan({**page, "params": {"url": {"$from": "b.url"}}}, {**page, "id": "b"}), "PLAN_INVALID", "no earlier step"),
        (plan({**page, "params": {"\ud800": 1}}), "PLAN_INVALID", "steps[0].params"),
        (plan(*[page] * 101), "PLAN_INVALID", "steps is over the limit of 100"),
        (plan(page, owner_id=str(uuid4())), "INVALID_INPUT", "owner_id is not a known field"),
        (message("a\0b"), "INVALID_INPUT", "text must not hold NUL"),
        (message("a\ud83d"), "INVALID_INPUT", "text "),
        (message("x" * 32_001), "INVALID_INPUT", "text is over the limit of 32000 characters"),
        (message(" \n"), "INVALID_INPUT", "text must not be blank"),
        (("tokens", {"name": "x", "expires_at": "2099-01-01T08:00:00"}), "INVALID_INPUT", "expires_at"),
        (("tokens", {"name": "x", "expires_at": "9999-12-31T23:59:59-14:00"}), "INVALID_INPUT", "expires_at"),
        (("tokens", {"name": "x", "expires_at": "2001-01-01T00:00:00Z"}), "INVALID_INPUT", "must be in the future"),
        (plan(*[{}] * 200_000), "PLAN_INVALID", "steps must have at most"),
        (("device-invitations", {"name": "../x"}), "INVALID_INPUT", "name must"),
    ]
    for (path, body), code, words in cases:
        answer = await server.owner.post(path, content=json.dumps(body), headers={"Content-Type": "application/json"})
        error = answer.json()["error"]
        assert (answer.status_code, error["code"]) == (422, code), words
        assert words in error["message"] and error["correlation_id"]
    assert [await server.count(table) for table in ("plans", "runs", "tasks", "messages")] == [0, 0, 0, 0]


async def test_bodies_that_are_not_json_or_are_too_large_are_refused(server):
    async def endless():
        for _ in range(200):
            yield b" " * 100_000

    headers = {"Content-Type": "application/json"}
    for body in (b"{", b"\xff\xfe\xfd", b"[" * 100_000, b"", b"[]"):
        assert code_of(await server.owner.post("plans", content=body, headers=headers)) == "INVALID_INPUT"
    for body in (b" " * 3_000_000, endless()):
        assert code_of(await server.owner.post("tokens", content=body, headers=headers)) == "REQUEST_TOO_LARGE"


async def test_whatever_is_within_its_own_limits_is_not_too_large_a_request(server, witness):
    owner, text = server.owner, "长" * 20_000
    steps = [witness.mark(text), witness.mark(text)]
    routine = {"name": "Long", "steps": steps}
    routine_id = ok(await owner.post("routines", json={"routine": routine}))["id"]
    ok(await owner.post("routine-files", content=(await owner.get(f"routines/{routine_id}/file")).content))
    ok(await owner.post("plan-files", content=json.dumps({"steps": steps})))
    ok(await owner.post(f"routines/{routine_id}/forget-keys", json={"keys": [f"{n:050}" for n in range(1000)]}))
    ok(await owner.put("terminal", json={"deny": [f"{n:0200}" for n in range(200)]}))
    ok(await owner.post("scripts", json={"code": f"// {text}\n1", "device_id": server.device.id}))
    conversation_id = ok(await owner.post("conversations"))["id"]
    for path in (f"conversations/{conversation_id}/background-tasks", "schedules", "fleets"):
        assert code_of(await owner.post(path, json={"text": text})) == "INVALID_INPUT", path


async def test_unknown_addresses_and_methods_have_the_same_error_shape_in_the_callers_language(server):
    missing = await server.owner.get("nothing", headers={"Accept-Language": "zh-CN,zh;q=0.9"})
    assert (code_of(missing), "不存在" in missing.text) == ("NOT_FOUND", True)
    assert code_of(await server.owner.patch("plans")) == "METHOD_NOT_ALLOWED"
    assert code_of(await server.owner.get("runs/not-an-id")) == "INVALID_INPUT"
    assert code_of(await server.owner.get("runs", params={"before": "0001-01-01T00:00:00+14:00"})) == "INVALID_INPUT"


async def test_a_capability_that_the_device_lacks_is_refused_before_any_plan_exists(server, witness):
    ok(await server.device.hello({}))
    assert code_of(await server.owner.propose(server.device.id, witness.mark("a"))) == "CAPABILITY_NOT_OFFERED"
    offered = ok(await server.owner.get(f"devices/{server.device.id}/capabilities"))
    assert all(server.store.catalogue[each["id"]].on_server for each in offered)
