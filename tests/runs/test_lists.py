"""The lists of runs, unknown outcomes and decisions, and plan files read for the builder."""

import pytest
from sqlalchemy import event

from surehand.contracts.states import Risk
from surehand.services.assistant import listing
from tests.support.automating import confirm, decide, marking, proposed_mandate, saved
from tests.support.callers import code_of, ok
from tests.support.tabling import Table
from tests.support.team import subscribed


async def test_runs_are_searched_filtered_and_paged_without_a_gap(server, witness):
    owner, device = server.owner, server.device.id
    titled = await owner.start(device, witness.mark("a"), title="Month end 100%")
    await server.step(titled, state="failed", effect="none")
    valued = await owner.start(device, witness.mark("b"), witness.mark("C:\\Books\\发票.xlsx"))
    noted = await owner.start(device, {"capability": "memory.search", "params": {"query": f"order {owner.id}"}})

    async def found(path="runs", **wanted):
        return [each["id"] for each in ok(await owner.get(path, params=wanted))]

    assert await found(words=" MONTH ") == await found(words="%") == await found(status="failed") == [titled]
    assert await found(words="books\\发票") == await found(words=f"run-{valued}") == [valued]
    assert await found(words="memory.") == await found(words=str(owner.id)) == [noted]
    assert await found(words="query") == await found(device_id=str(owner.id)) == []
    assert await found(only_open=True) == [noted, valued]
    assert [each["on_server"] for each in ok(await owner.get("runs"))] == [True, False, False]
    assert await found("oversight/runs", words="month") == await found("oversight/runs", words="books") == []
    assert await found("oversight/runs", words="test") == [titled]
    assert code_of(await owner.get("runs", params={"words": "\0"})) == "INVALID_INPUT"

    await server.sql("UPDATE runs SET created_at = now()")
    for path in ("runs", "oversight/runs"):
        first, second = ok(await owner.get(path, params={"limit": 2}))
        rest = await found(path, before=second["created_at"], before_id=second["id"])
        assert [first["id"], second["id"], *rest] == sorted([titled, valued, noted], reverse=True)


async def test_a_search_finds_runs_behind_the_latest_and_only_ones_own(server, witness):
    owner, device, other = server.owner, server.device.id, await server.person("other")
    short = await owner.start(device, witness.mark("It's 50%_off: {三月发票} C:\\Q\nü"), title="Zebra")
    await server.step(short, state="failed", effect="none")
    long = await owner.start(device, *(witness.mark(f"{number} {'y' * 900} 账") for number in range(5)))
    await other.start((await server.enrol(other, "laptop")).id, witness.mark("三月发票 账"), title="Zebra")
    for _ in range(2):
        await owner.start(device, {"capability": "memory.search", "params": {"query": "zeb ebr bra"}})

    async def found(words, path="runs"):
        return [each["id"] for each in ok(await owner.get(path, params={"words": words, "limit": 1}))]

    for words in ("zEBRA", "票", "发票", "三月发票", "'", "%_", "{三", "c:\\q\nü", "ü", short):
        assert await found(words) == [short], words
    for words in ("账", "4 YY", "witness.m"):
        assert await found(words) == [long], words
    for words in ("票发", "5_%", "zebra witness", f"@{other.id}", "long@"):
        assert await found(words) == [], words
    assert await found("TES", "oversight/runs") == await found(short, "oversight/runs") == [short]
    assert await found("LAPT", "oversight/runs") == await found("othe", "oversight/runs") != []
    assert await found("witness.", "oversight/runs") == await found("laptop", "oversight/runs")


async def test_rows_of_one_time_are_not_lost_at_a_pages_edge(server, monkeypatch):
    monkeypatch.setattr(listing, "PAGE", 2)
    owner, routine = server.owner, await saved(server.owner, marking())
    for _ in range(3):
        await owner.say("Hello", None)
        ok(await owner.post("scripts", json={"code": "return 1", "device_id": server.device.id}))
        ok(await confirm(owner, await proposed_mandate(server, owner, routine, server.device.id, text="a")))

    for table, time, path, wanted in (
        ("conversations", "updated_at", "conversations", {}),
        ("conversations", "updated_at", "conversations", {"search": "hello"}),
        ("jobs", "created_at", "scripts", {"limit": 2}),
        ("mandates", "confirmed_at", "oversight/mandates", {"limit": 2}),
    ):
        await server.sql(f"UPDATE {table} SET {time} = now()")
        first, second = ok(await owner.get(path, params=wanted))
        (third,) = ok(await owner.get(path, params={**wanted, "before": second[time], "before_id": second["id"]}))
        assert first["id"] > second["id"] > third["id"]


async def test_the_inbox_takes_as_many_queries_for_three_steps_as_for_one(server, witness):
    statements, counts = [], []

    def note(_connection, _cursor, statement, *_):
        statements.append(statement)

    event.listen(server.store.engine.sync_engine, "before_cursor_execute", note)
    for number in range(3):
        run_id = await server.owner.start(server.device.id, witness.mark(f"pay {number}"))
        await server.step(run_id, state="unknown_outcome", effect="unknown", log=[f"line {number}"])
        statements.clear()
        listed = ok(await server.owner.get("unknown-outcomes"))
        counts.append(len([each for each in statements if "FROM runs" in each or "FROM tasks" in each]))
    assert [each["evidence"]["step"]["log"] for each in listed] == [["line 2"], ["line 1"], ["line 0"]]
    assert counts[0] == counts[2] > 0


async def test_a_decided_mandate_is_among_its_approvers_decisions_only(server):
    server.change_settings(approval_from=Risk.LOW)
    approver = await server.person("approver", "approver")
    mandate = await proposed_mandate(
        server, server.owner, await saved(server.owner, marking()), server.device.id, text="a"
    )
    ok(await confirm(server.owner, mandate))
    ok(await decide(approver, mandate, approve=False))
    (decided,) = ok(await approver.get("mandate-approvals?decided=true"))
    assert (decided["id"], decided["approved"], bool(decided["decided_at"])) == (mandate["id"], False, True)
    assert ok(await server.owner.get("mandate-approvals?decided=true")) == []


async def test_a_tables_row_names_its_table(server):
    table = await Table.confirmed(server, await saved(server.owner, marking()), "text\na")
    await table.drive()
    (run,) = ok(await server.owner.get("runs"))
    assert ok(await server.owner.get(f"plans/{run['plan_id']}"))["table_id"] == table.id


async def test_a_plan_file_is_read_as_people_save_it(server):
    text = "Title: 月结\r\nsteps:\r\n- capability: Desktop.Hotkey\r\n"
    text += "  params: {Keys: [Ctrl, 1], window: {title: 2027-01-02}}"
    for encoding in ("utf-8-sig", "utf-16"):
        draft = ok(await server.owner.post("plan-files", content=text.encode(encoding)))
        assert (draft["title"], draft["steps"][0]["capability"]) == ("月结", "desktop.hotkey")
        assert draft["steps"][0]["params"] == {"keys": ["ctrl", "1"], "window": {"title": "2027-01-02"}}
    assert await server.count("plans") == 0


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("steps: [", "FILE_UNREADABLE"),
        ("title: a", "PLAN_INVALID"),
        ("steps: [{capability: a.b, params: &p {again: *p}}]", "PLAN_INVALID"),
        ("steps: [{capability: a.b, params: {number: 12345678901234567890}}]", "PLAN_INVALID"),
    ],
)
async def test_a_plan_file_that_no_form_could_hold_is_refused(server, text, code):
    assert code_of(await server.owner.post("plan-files", content=text.encode())) == code


async def test_those_who_can_act_are_nudged_when_something_waits(server, witness):
    server.change_settings(approval_from=Risk.LOW)
    approver, operator = await server.person("approver", "approver"), await server.person("operator", "operator")
    nudge = {"type": "waiting", "id": str(server.device.id)}
    run_id = await server.owner.start(server.device.id, witness.mark("private"))
    async with subscribed(server, approver, "waiting", nudge["id"]) as waiting:
        assert await waiting.next() == nudge
        await server.advance(run_id)
        assert await waiting.next() == nudge
    (request,) = ok(await approver.get("approvals"))
    ok(await approver.decide(request["approval"]))
    second = await server.person("second", "approver")
    assert ok(await second.get(f"approvals/{request['approval']['id']}"))["decided_by"] == "approver"
    async with subscribed(server, operator, "waiting", nudge["id"]) as waiting:
        assert await waiting.next() == nudge
        await server.step(run_id, state="unknown_outcome", effect="unknown")
        assert await waiting.next() == nudge
