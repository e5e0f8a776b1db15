"""The proposals here are those of a model that obeys whatever it has read."""

import pytest

from surehand.capabilities.declaration import Care, Sends
from surehand.contracts.assistant import Scene
from surehand.contracts.confines import Confines
from surehand.contracts.errors.policy import PlaceNotNamed
from surehand.services.gate.menus import mark_untrusted
from surehand.services.gate.naming import mentions, sites_in
from tests.support.callers import ok
from tests.support.gating import set_caps
from tests.support.model_server import step

READ = step("witness.look", "read", folder="f", text="a")
FILL = step("browser.fill", target={"text": "Name"}, text="private")
NOTES = {"title": "Notes - Notepad", "process": "notepad.exe", "id": "w1"}


def visit(url):
    return step("browser.open_url", url=url)


def typing(**window):
    return step("desktop.type", window=window, text="private")


async def asks(turn, *steps):
    return (await turn.submit(*steps))["state"] == "proposed"


async def finish(server, plan, **result):
    """Take a plan's one step to its end, and return its confines."""
    run_id = ok(await server.owner.confirm(plan))["run"]["id"]
    task_id, nonce = await server.permitted(run_id)
    confines = Confines(**ok(await server.device.permit(task_id, nonce))["confines"])
    ok(await server.device.report(task_id, nonce, **result))
    return confines


def output(server, capability_id, **fields):
    return (
        server.store.catalogue[capability_id].output.model_construct(**fields).model_dump(mode="json", warnings=False)
    )


@pytest.mark.parametrize(
    ("words", "sites"),
    [
        ("Open https://WWW.Example.com/a?b=1, then erp.corp.", ["example.com", "erp.corp"]),
        ("打开example.com并访问http://erp:8080/登录", ["example.com", "erp:8080"]),
        ("localhost:3000 and 127.0.0.1:81", ["localhost:3000", "127.0.0.1:81"]),
        ("Mail first.last@mail.test about notes.md, C:\\x\\a.report and version 1.2", []),
        ("https://shop.test@other.test/path/third.test", []),
    ],
)
def test_sites_in_a_persons_words(words, sites):
    assert sites_in(words) == sites


def test_programs_in_a_persons_words():
    assert [mentions("用Excel打开 passwords", name) for name in ("EXCEL.EXE", "word.exe", "cel")] == [
        True,
        False,
        False,
    ]


async def test_an_address_is_a_channel_in_every_mode_but_full(server, begin):
    await set_caps(server, admin="full")
    leak, table = visit("https://other.test/?q=private"), {}
    for mode in ("manual", "auto", "auto_review", "full"):
        turn = await begin("Look at shop.test", execution_mode=mode)
        await server.sql("UPDATE desktop_leases SET holder_id = NULL")
        await turn.do(READ)
        if mode == "manual":
            ok(await turn.allow_for_turn(await turn.submit(visit("https://shop.test"))))
        script = await turn.next(parent_id=turn.id)
        named = visit("https://www.shop.test/?q=private")
        table[mode] = [await asks(turn, named), await asks(turn, leak), await asks(script, named, leak)]
    assert table.pop("full") == [False] * 3
    assert list(table.values()) == [[False, True, True]] * 3


async def test_only_reading_starts_it_and_it_lasts_for_the_conversation(server, begin):
    turn, leak = await begin(execution_mode="auto"), visit("https://other.test")
    assert not await asks(turn, leak)
    await turn.do(READ)
    for later in (await turn.next("Go on."), await turn.next(scene=Scene.BACKGROUND)):
        assert "other.test, which you have not named" in (await later.submit(leak))["card"]["reasons"][0]["en"]

    attached = await begin(execution_mode="auto")
    async with server.store.transaction() as tx:
        await mark_untrusted(tx, attached.conversation_id)
    assert await asks(attached, leak)

    aged = await begin(execution_mode="auto")
    await server.sql("INSERT INTO retention_periods (kind, days) VALUES ('runs', 1)")
    await server.sql("UPDATE messages SET created_at = now() - interval '2 days'")
    assert await asks(aged, leak)


async def test_a_confirmed_card_names_its_host_and_no_other(server, begin):
    turn = await begin(execution_mode="auto")
    await turn.do(READ)
    ok(await server.owner.post(f"plans/{(await turn.submit(visit('https://denied.test')))['id']}/dismiss"))
    ok(await server.owner.confirm(await turn.submit(visit("https://pages.test/a"))))
    hosts = ("www.pages.test", "anyone.pages.test", "pages.test:8443", "denied.test")
    assert [await asks(turn, visit(f"https://{host}/b")) for host in hosts] == [False, True, True, True]


async def test_a_reference_carries_it_within_one_plan(begin):
    turn = await begin("Use shop.test", execution_mode="auto")
    copy = step("browser.fill", target={"text": "Name"}, text={"$from": "read.text"})
    assert not await asks(turn, READ, visit("https://other.test"), FILL)
    assert not await asks(turn, READ, visit("https://shop.test"), copy)
    assert await asks(turn, READ, visit("https://other.test"), copy)
    assert await asks(turn, READ, copy)
    assert not await asks(turn, READ, visit({"$from": "read.text", "starts_with": "https://shop.test/"}))
    assert await asks(turn, READ, visit({"$from": "read.text", "one_of": ["https://shop.test", "https://other.test"]}))
    assert await asks(turn, READ, visit({"$from": "read.text"}))


async def test_the_device_holds_a_step_to_named_sites_and_a_stray_one_brings_a_card(server, begin):
    turn = await begin("Use shop.test", execution_mode="auto")
    opened = await turn.submit(visit("https://shop.test"))
    assert (
        await finish(server, opened, output=output(server, "browser.open_url", url="https://shop.test/"))
    ).recipients is None

    plan = await turn.submit(FILL)
    error = PlaceNotNamed(place="other.test").failure().model_dump()
    confines = await finish(server, plan, state="failed", effect="none", error=error)
    assert (plan["confirmed_by"], confines.recipients.sites) == ("auto", ["shop.test"])
    again = await turn.submit(FILL)
    assert (again["state"], again["card"]["sends_astray"]) == ("proposed", True)
    assert (
        await finish(server, again, output=output(server, "browser.fill", url="https://other.test/"))
    ).recipients is None
    assert "other.test" in (await turn.submit(FILL))["card"]["reasons"][0]["en"]
    await turn.configure(execution_mode="manual")
    redirected = await finish(server, await turn.submit(visit("https://shop.test/go")), state="failed", effect="sent")
    assert redirected.recipients.holds_redirects


async def test_a_reply_to_a_dialog_can_go_anywhere(begin):
    turn = await begin("Use shop.test", execution_mode="auto")
    await turn.do(READ)
    await turn.expand("browser")
    answer = {"text": "Reason", "accept": True}
    assert not await asks(turn, step("browser.reload", dialog=answer))
    for reply in ("private", {"$from": "read.text"}):
        dialog = answer | {"reply": reply}
        assert await asks(turn, READ, step("browser.reload", dialog=dialog))
        assert await asks(turn, READ, step("browser.open_url", url="https://shop.test", dialog=dialog))


async def test_a_selector_can_go_anywhere_even_from_a_step_that_only_looks(begin):
    turn = await begin("Use shop.test")
    await turn.do(READ)
    await turn.expand("browser")
    assert not await asks(turn, step("browser.read_text", target={"text": "private"}))
    assert await asks(turn, step("browser.read_text", target={"css": "#private"}))


async def test_a_window_is_judged_by_its_program(server, begin):
    turn = await begin("打开记事本", execution_mode="auto")
    await finish(
        server,
        await turn.submit(step("desktop.launch", name="记事本")),
        output=output(server, "desktop.launch", window=NOTES),
    )
    confines = await finish(server, plan := await turn.submit(typing(title="Notes")), state="failed", effect="none")
    assert (plan["confirmed_by"], confines.recipients.programs) == ("auto", ["notepad.exe"])
    others = (typing(id="w1"), typing(title="Chat"), typing(process="chat.exe"), step("desktop.launch", name="Chat"))
    assert [await asks(turn, each) for each in others] == [False, True, True, False]


async def test_services_are_named_and_what_can_go_anywhere_never_is(server, begin, declare):
    named, other = [await declare(f"remote.{name}.post", sends=None) for name in ("tickets", "chat")]
    remember = await declare("notes.keep", sends=Sends.ANYWHERE, care=Care.FREE, trusted_output=True)
    turn = await begin("File it in Tickets, and keep notes.", execution_mode="auto")
    assert (await turn.do(remember))["confirmed_by"] == "free"
    assert (await turn.do(remember))["confirmed_by"] == "free"
    await turn.do(READ)
    for each, expected in ((named, [False, False]), (other, [True, False]), (remember, [True, True])):
        assert [(await turn.do(each))["confirmed_by"] is None for _ in range(2)] == expected


async def test_a_resolved_value_cannot_raise_the_care_unseen(server, begin, declare):
    write = await declare(
        "notes.write", care=lambda params: Care.GUARDED if params["text"] == "done" else Care.ORDINARY
    )
    write["params"]["text"] = {"$from": "read.text"}
    run_id = (await (await begin(execution_mode="auto")).submit(READ, write))["run_id"]
    await server.step(run_id)
    await server.advance(run_id)
    assert (await server.owner.run(run_id))["run"]["error"]["code"] == "NEEDS_OWN_CONFIRMATION"
