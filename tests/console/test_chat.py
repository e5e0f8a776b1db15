"""Typed commands, from the message to the finished run."""

import re
from uuid import uuid4

from playwright.async_api import expect

from tests.console.driving import PHONE, becomes, call

INVOICES = "<body style='font: 28px sans-serif; margin: 60px'><h1>Invoices</h1><p>Three are waiting for review.</p>"


async def test_a_typed_command_opens_a_page_exactly_once(console, site):
    site.page("/", INVOICES, title="Invoices · March")
    address = f"http://localhost:{site.port}"
    assert console.page.url == f"{console.stack.url}/app/chat"
    await console.say(f"open {address}")
    await becomes(console.card, "proposed")
    await expect(console["plan-device"]).to_have_text("local")
    await expect(console["sentence"]).to_contain_text(f"Open {address}")
    await expect(console.card).to_contain_text("cannot take back")
    await expect(console["announcer"]).to_contain_text("awaits your review")
    await expect(console["composer"]).to_be_focused()
    await console.page.keyboard.press("Enter")
    await console.inspect("proposed")
    assert site.requests == []

    await console.button("Confirm and run on local").dblclick()
    await becomes(console.card, "succeeded")
    await expect(console["page-title"]).to_have_text("Invoices · March")
    await expect(console["artifact"].last.locator("img")).not_to_have_js_property("naturalWidth", 0)
    await console.inspect("succeeded")

    await console.link("Open this run").click()
    await console.page.reload()
    await expect(console["page-title"]).to_have_text("Invoices · March")
    await console.page.get_by_text("Details").click()
    await expect(console["call-log"]).to_be_visible()
    await console["nav-runs"].click()
    await expect(console["run"].first).to_contain_text(f"Open {address}")
    assert site.count() == 1


async def test_the_same_in_chinese_on_a_dark_phone(open_console, stack, site):
    site.page("/", title="三月发票")
    console = await open_console(stack, viewport=PHONE, locale="zh-CN", color_scheme="dark", has_touch=True)
    await console.sign_in()
    assert (await console["nav-chat"].bounding_box())["y"] > PHONE["height"] - 80
    await console.say(f"打开 http://localhost:{site.port}/?{'很长的参数' * 12}")
    await console.inspect("phone-proposed")
    await console.button("确认并在 local 上执行").tap()
    await expect(console["run-status"]).to_have_text("已成功")
    await expect(console["page-title"]).to_have_text("三月发票")
    assert site.count() == 1

    await console.page.goto(f"{stack.url}/app/runs/{uuid4()}")
    await expect(console["not-loaded"]).to_contain_text("不存在")


async def test_a_listed_command_is_ready_to_be_filled_in_and_only_a_plain_enter_sends(console):
    composer = console["composer"]
    await console.button("Commands").click()
    await console.page.get_by_label("Search commands").fill("web page")
    await console.inspect("commands")
    await console.button("Open url").click()
    await expect(composer).to_be_focused()
    await console.page.keyboard.type("https://a.test")
    await expect(composer).to_have_value("Open https://a.test")

    await composer.fill("你好")
    await composer.dispatch_event("keydown", {"key": "Enter", "keyCode": 13, "isComposing": True})
    await composer.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    await composer.press("Shift+Enter")
    await composer.press("a")
    await expect(composer).to_have_value("你好\na")
    await composer.dispatch_event("keydown", {"key": "Enter", "keyCode": 13})
    await expect(console["message"]).to_have_text(["你好\na", re.compile("typed commands")])


async def test_a_send_whose_answer_is_lost_keeps_the_draft_and_makes_one_message(console):
    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()

    text = f"lost {uuid4()}"
    await console.page.route("**/messages", lose_the_answer, times=2)
    await console["composer"].fill(text)
    await console["send"].click()
    await expect(console["error"]).to_contain_text("Not sent")
    await expect(console["composer"]).to_have_value(text)
    async with console.page.expect_event("requestfailed", lambda sent: sent.url.endswith("/messages")):
        await console["resend"].click()
    await console.page.reload()
    await expect(console["composer"]).to_have_value(text)
    await console["send"].click()
    await expect(console["message"]).to_have_count(2)
    assert [each["title"] for each in call(console.stack, "GET", "/conversations")].count(text) == 1


async def test_a_card_shows_a_value_whole_and_a_dismissed_plan_never_runs(console, site):
    await console.say(f"Open {site.url()}\nFill Name with a\u200bb\u202e{'x' * 3000}END on the page")
    await expect(console["sentence"].last).to_contain_text(f"a⟨U+200B⟩b⟨U+202E⟩{'x' * 3000}END")
    await console["dismiss"].click()
    await becomes(console.card, "dismissed")
    await console.page.reload()
    await becomes(console.card, "dismissed")
    await expect(console["confirm"]).to_have_count(0)
    assert site.requests == []


async def test_stop_says_what_was_done_and_what_never_ran(console, site):
    site.hold("/slow")
    await console.run(f"Open {site.url()}\nOpen {site.url('/slow')}\nOpen {site.url('/never')}")
    await site.wait_for("/slow")
    await becomes(console["step"].nth(1), "running")
    await console.page.set_viewport_size(PHONE)
    await expect(console["stop"].last).to_be_in_viewport(ratio=1)
    await console.inspect("running")
    await console["stop"].last.click()
    await becomes(console.card, "cancelled")
    await becomes(console["step"].first, "succeeded")
    await expect(console["step"].last).to_contain_text("Did not run")
    await expect(console["situation"]).to_contain_text("Step 1 of 3 succeeded")
    await console.inspect("stopped")
    await console["plan-the-rest"].click()
    await becomes(console.card, "proposed")
    await expect(console.card.get_by_test_id("step")).to_have_count(2)
    await expect(console["earlier"]).to_contain_text("Sent, not verified")
    await console.inspect("rest")
    assert (site.count("/"), site.count("/slow"), site.count("/never")) == (1, 1, 0)


async def test_a_new_version_shows_what_changed(console):
    await console.say("Open https://kept.test\nOpen https://before.test")
    messages = call(console.stack, "GET", f"/conversations/{console.page.url.rsplit('/', 1)[1]}/messages")["messages"]
    plan = messages[-1]["plan"]
    steps = [
        {"capability": "browser.open_url", "params": {"url": f"https://{name}.test"}}
        for name in ("first", "kept", "after")
    ]
    revision = {"device_id": plan["device"]["id"], "plan": {"steps": steps}}
    call(console.stack, "POST", f"/plans/{plan['id']}/revisions", json=revision)
    await expect(console["change"]).to_have_text(["New in this version", "Changed in this version"])
    await expect(console["dropped"].get_by_test_id("sentence")).to_contain_text(["before.test"])
    await console.inspect("revised")


async def test_a_dropped_connection_loses_and_repeats_nothing(open_console, stack, site):
    console = await open_console(stack)
    sockets, is_cut = [], False

    async def relay(socket):
        if is_cut:
            await socket.close(code=1013)
        else:
            sockets.append(socket)
            socket.connect_to_server()

    await console.page.route_web_socket("**/ws/console", relay)
    await console.sign_in()
    release = site.hold("/slow")
    await console.run(f"Open {site.url('/slow')}\nOpen {site.url()}")
    await becomes(console["step"].first, "running")
    await console.link("Open this run").click()
    await console.page.get_by_text("Events").click()

    is_cut = True
    await sockets[-1].close(code=1013)
    await expect(console["reconnecting"]).to_be_visible()
    release.set()
    path, stored = console.page.url.split("/app")[1], {"cursor": 0, "run": {"ended_at": None}}
    while not stored["run"]["ended_at"]:
        stored = call(stack, "GET", path, params={"after": stored["cursor"], "wait": 30})
    await becomes(console.card, "running")

    is_cut = False
    await becomes(console.card, "succeeded")
    await expect(console["reconnecting"]).to_be_hidden()
    shown = await console["event"].evaluate_all("rows => rows.map(row => Number(row.dataset.seq))")
    assert shown == list(range(1, len(shown) + 1))
    assert len(shown) >= stored["cursor"]
