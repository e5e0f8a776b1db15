"""What the chat says when something is in the way, and a long conversation. The device is a scripted stand-in."""

import json

import pytest
from playwright.async_api import expect

from tests.console.driving import PHONE, becomes
from tests.console.touring import enter
from tests.support.callers import ok
from tests.support.long_chat import repeat
from tests.support.team import grant

LOCKED = {"not_ready": {"code": "DESK_LOCKED", "message": {"en": "Unlock its screen.", "zh": "请解锁屏幕。"}}}
_SCROLL_TO_THE_TOP = """async page => {
    const frames = async count => { while (count--) await new Promise(requestAnimationFrame); };
    page.scrollTo({top: 0});
    const read = page.querySelector(".message"), before = read.getBoundingClientRect().top;
    while (page.querySelector(".message") === read) await frames(1);
    await frames(3);
    return Math.round(Math.abs(read.getBoundingClientRect().top - before));
}"""


@pytest.fixture
async def console_of(open_console, server):
    async def opened(person, **options):
        # Nothing here says hello again, so a device must not go offline by the clock.
        await server.sql("UPDATE devices SET last_seen_at = now() + interval '1 day'")
        console = await open_console(server, **options)
        await console.page.clock.install()
        return await enter(console, person)

    return opened


async def poll(console):
    await console.page.clock.fast_forward(5000)


async def suggested(console, *names):
    await expect(console["suggestion"]).to_have_count(len(names))
    for index, name in enumerate(names):
        await expect(console["suggestion"].nth(index)).to_have_attribute("data-name", name)


async def test_a_new_member_is_told_what_to_do_about_each_obstacle(console_of, server):
    member = await server.person("member")
    console = await console_of(member)
    await expect(console["no-device"].get_by_role("link")).to_have_attribute("href", "/app/devices")
    await expect(console["no-model"]).to_contain_text("ask an admin")
    await suggested(console, "download", "workspace")
    await console.inspect("no-device")
    await console["suggestion"].first.click()
    await console["confirm"].click()
    await becomes(console["step"], "not_started")
    await server.server_step(ok(await member.get("runs"))[0]["id"])
    await becomes(console.card, "succeeded")

    await console["new-chat"].first.click()
    given = await grant(server, member, "desktop.*", "files.list")
    await poll(console)
    await suggested(console, "screenshot", "windows", "files", "download")
    await console.say("Open https://a.test")
    await expect(console["error"]).to_contain_text("grant")

    await console["new-chat"].first.click()
    await server.sql("UPDATE devices SET desk = CAST(:desk AS jsonb)", desk=json.dumps(LOCKED))
    await poll(console)
    await expect(console["device-not-ready"]).to_contain_text("Unlock its screen.")
    await suggested(console, "files", "download", "workspace")
    await server.sql("UPDATE devices SET polling = false")
    await poll(console)
    await expect(console["device-offline"]).to_contain_text("surehand worker run")
    await suggested(console)

    await server.enrol(member, "another")
    ok(await server.owner.delete(f"grants/{given}"))
    await console["composer"].fill("List my files")
    await poll(console)
    await expect(console["device-lost"]).to_contain_text("You can no longer use desk.")
    await expect(console["send"]).to_be_disabled()
    await console.button("Use another").click()
    await expect(console["send"]).to_be_enabled()

    await console["conversation"].first.get_by_role("link").click()
    await expect(console["message"]).to_have_count(2)
    ok(await server.owner.put("installation/chat", json={"enabled": False}))
    await expect(console["chat-off"]).to_contain_text("Ask an admin to turn it on")
    assert "a.test" not in await console.page.content()


async def test_a_draft_outlasts_a_reload_and_reaches_nobody_else(console_of, server):
    console = await console_of(server.owner)

    async def write_and_reload():
        await console["composer"].fill("an unsent thought")
        await console.page.reload()
        await expect(console["composer"]).to_have_value("an unsent thought")

    await write_and_reload()
    await enter(console, await server.person("member"))
    await expect(console["composer"]).to_have_value("")
    assert await console.page.evaluate("sessionStorage.length") == 0

    await write_and_reload()
    await console["account"].click()
    await console["sign-out"].click()
    await becomes(console["signed-out"], "left")
    assert await console.page.evaluate("sessionStorage.length") == 0


async def test_a_long_conversation_keeps_its_place_and_is_searched_exported_renamed_and_deleted(console_of, server):
    owner, device = server.owner, server.device
    conversation_id, card = await owner.say("Click Save in Notes", device.id)
    run_id = ok(await owner.confirm(card["plan"]))["run"]["id"]
    opinion = {"verdict": "model_agrees", "observation": "It says <b>Saved</b>.", "model": "viewer"}
    await server.step(run_id, effect="sent", output={"model_check": opinion})
    for _ in range(4):
        await owner.say("第NNN号发票 <i>note</i>", None, conversation_id)
    await repeat(server.store.dsn, conversation_id, 25)
    _, card = await owner.say("Open https://a.test", device.id, conversation_id)
    ok(await owner.confirm(card["plan"]))

    console = await console_of(owner, permissions=["clipboard-read", "clipboard-write"])
    await console["conversation"].get_by_role("link").click()
    await expect(console["model-check"].last).to_contain_text("That is not proof. It says <b>Saved</b>.viewer")
    await expect(console["step"].nth(-2)).to_contain_text("Sent, not verified")
    await expect(console["stop"]).to_be_in_viewport()
    assert await console["message"].count() < 100

    page = console.page.get_by_role("region", name="Messages")
    while await console["message"].count() < 105:
        assert await page.evaluate(_SCROLL_TO_THE_TOP) <= 1
    await expect(console["under-way"].get_by_test_id("stop")).to_be_in_viewport()
    # One statement, or the page could read the new revision before its message has it.
    bumped = "WITH bumped AS (UPDATE conversations SET revision = revision + 1 RETURNING revision)"
    late = "author = 'model', text = 'A late word', revision = (SELECT revision FROM bumped)"
    await server.sql(f"{bumped} UPDATE messages SET {late} WHERE id = :id", id=card["id"])
    await expect(console["message"].last).to_contain_text("A late word")
    await expect(console["message"].last).not_to_be_in_viewport()
    await console["to-latest"].click()
    await expect(console["message"].last).to_be_in_viewport()

    await console.field("Search chats").fill("002 发票")
    await expect(console["conversation"].locator("mark")).to_have_text(["002", "发票"])
    await console["conversation"].get_by_role("link").click()
    found = console.page.locator("[data-found]")
    await expect(found).to_be_attached()
    await console.rest()
    await expect(found).to_have_text("第002号发票 <i>note</i>")
    await expect(found).to_be_in_viewport()
    await found.get_by_role("button", name="Copy the message").click()
    assert await console.page.evaluate("navigator.clipboard.readText()") == "第002号发票 <i>note</i>"
    await console.inspect("found")
    await console.field("Search chats").fill("nowhere")
    await expect(console.page.get_by_text("No title or message has these words")).to_be_visible()

    await console.page.set_viewport_size(PHONE)
    for setting in ("device", "model", "execution", "mode", "tools"):
        await expect(console[setting]).to_be_in_viewport(ratio=1)
    await console.choose("Actions for Click Save in Notes", "Export")
    assert len(json.loads(await console.download(console.button("JSON")))["messages"]) == 252
    await console.choose("Actions for Click Save in Notes", "Rename")
    await console.fill({"Name": "Notes"})
    await console.button("Save").click()
    await expect(console.page.get_by_role("heading", level=1)).to_have_text("Notes")
    await console.choose("Actions for Notes", "Delete")
    await console.button("Delete").click()
    await expect(console["welcome"]).to_be_visible()
    assert ok(await owner.get("conversations")) == []
