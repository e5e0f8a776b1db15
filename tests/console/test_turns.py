"""A new owner's first run, and then a scripted model's turns. The tests share a stack, in order, and change it."""

import json
import threading

import pytest
from playwright.async_api import expect

from tests.console.driving import PHONE, becomes, call
from tests.support.model_server import answer, refusal, step, stream
from tests.support.stack import Stack

ORDERS = "Order,Customer,Amount\nA-1041,Harbour Supplies,312.40\nA-1042,North Freight,1180.00\n"
POLICY = "# Expenses\n\n## Limits\n\nAn order above 1000 needs a second signature.\n"
_GIVE_A_FILE = """([target, kind, name]) => {
    const data = new DataTransfer();
    data.items.add(new File(["words"], name));
    const options = {bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data};
    const Event = kind === "paste" ? ClipboardEvent : DragEvent;
    document.querySelector(target).dispatchEvent(new Event(kind, options));
}"""


@pytest.fixture(scope="module")
def new_stack():
    with Stack(env={"SUREHAND_DEVICE_TERMINAL__ENABLED": "true"}) as running:
        yield running


@pytest.fixture(scope="module")
def model_stack(new_stack, model):
    added = call(new_stack, "POST", "/models", json={"base_url": model.url, "model": "scripted", "shared": True})
    call(new_stack, "PUT", f"/model-providers/{added['provider_id']}/consent", json={"text": True})
    return new_stack


@pytest.fixture
async def console(open_console, model_stack, model):
    model.responses.clear()
    model.requests.clear()
    return await (await open_console(model_stack, timezone_id="Asia/Shanghai")).sign_in()


async def ask(console, text):
    await console["composer"].fill(text)
    await expect(console["send"]).to_be_enabled()
    await console["composer"].press("Enter")
    await expect(console["composer"]).to_have_value("")


async def pick(console, setting, option):
    await console[setting].click()
    await console.page.get_by_role("menuitemradio", name=option, exact=True).click()


def last_sent(model):
    return json.dumps(model.requests[-1].body["messages"], ensure_ascii=False)


async def test_a_new_owner_goes_from_the_link_to_a_finished_run_in_two_presses(open_console, new_stack):
    console = await open_console(new_stack)
    await console.page.goto(new_stack.sign_in_link)
    await expect(console["this-device"]).to_contain_text("Steps run on localIt has no screen")
    await expect(console["no-model"].get_by_role("link", name="Add a model")).to_be_visible()
    await expect(console["suggestion"]).to_contain_text(["Write a note", "working folder", "Make a file", "web page"])
    await console.inspect("first-run")
    await console["suggestion"].first.click()
    await console["confirm"].click()
    await becomes(console.card, "succeeded")
    await expect(console["step"].first).to_contain_text("Verified")
    await expect(console["step"].last).to_contain_text("Hello from Surehand")
    await console["show-screen"].click()
    await expect(console["chat-screen"]).to_contain_text("No picture yet")
    await console.inspect("first-success")

    await console["composer"].fill("an unsent thought")
    await console["new-chat"].first.click()
    await expect(console["conversation"].get_by_role("img", name="Has a draft")).to_be_visible()
    await console["suggestion"].last.click()
    await console.page.keyboard.type("https://a.test")
    await expect(console["composer"]).to_have_value("Open https://a.test")
    await console["conversation"].get_by_role("link").click()
    await expect(console["composer"]).to_have_value("an unsent thought")


async def test_a_turn_from_consent_and_an_attachment_to_its_answer_and_a_stop(console, model, site):
    stack = console.stack
    (provider,) = call(stack, "GET", "/model-providers")
    call(stack, "PUT", f"/model-providers/{provider['id']}/consent", json={})
    call(stack, "POST", "/documents", params={"name": "Expenses.md"}, content=POLICY)
    await console.page.reload()
    await expect(console["consent"]).to_contain_text(provider["name"])

    orders = {"name": "订单 #3.csv", "mimeType": "text/csv", "buffer": ORDERS.encode()}
    await console.page.locator("input[type=file]").set_input_files(orders)
    await console.page.evaluate(_GIVE_A_FILE, ["textarea", "paste", "pasted.txt"])
    await console.page.evaluate(_GIVE_A_FILE, ["main", "drop", "dropped.txt"])
    await expect(console["attachment"].and_(console.page.locator("[data-state=ready]"))).to_have_count(3)
    await console.inspect("turn-consent")
    await console.button("Remove pasted.txt").click()
    await console.button("Remove dropped.txt").click()
    await ask(console, "Which of these orders need a second signature?")
    await expect(console["turn-end"]).to_contain_text("Nothing was sent")
    assert model.requests == []

    conversation = console.page.url.rsplit("/", 1)[1]
    (path,) = call(stack, "GET", f"/conversations/{conversation}/messages")["messages"][0]["attachments"]
    model.script(
        answer("I will read the orders.", step("workspace.read", path=path)),
        answer("", step("knowledge.search", query="second signature")),
        answer("I will look the customer up.", step("browser.open_url", url=site.url("/lookup")), title="Look it up"),
        answer("", step("workspace.write", path="to-sign.txt", text="A-1042"), title="Write the list"),
        answer("Only **A-1042** is above the limit."),
    )
    await console["consent-text"].click()
    await console.button("Done").click()
    assert call(stack, "GET", "/model-providers")[0]["consent"] == {"text": True, "images": False}
    await console["send-again"].click()
    await becomes(console["turn-state"], "waiting_for_you")
    await expect(console["look"]).to_have_count(2)
    await expect(console["sends-astray"]).to_be_visible()
    assert "Harbour Supplies" in last_sent(model)
    assert "+08:00" in last_sent(model)
    await console.inspect("turn-card")

    await console["dismiss"].click()
    await console.page.keyboard.type("No lookups. Write me a list.")
    await console.page.keyboard.press("Enter")
    await expect(console["plan-card"].first).to_contain_text("This plan was denied. Nothing ran.No lookups.")
    await becomes(console["turn"].last, "ended")
    assert "No lookups. Write me a list." in last_sent(model)
    await expect(console["sources"]).to_contain_text("Expenses.md")
    assert await console.download(console.link("Download to-sign.txt")) == "A-1042"
    await console.inspect("turn-answer")
    await console["look"].first.locator("summary").first.click()
    await expect(console["look"].first.get_by_role("cell", name="North Freight")).to_be_visible()
    await expect(console["look"].first).to_contain_text("Needed no confirmation")

    model.script(answer("Thinking aloud", hold=threading.Event()), answer("Once more", hold=threading.Event()))
    await ask(console, "And last month?")
    await expect(console["turn"].last).to_contain_text("Thinking aloud")
    await ask(console, "No, the month before")
    await expect(console["turn"].last).to_contain_text("Once more")
    await expect(console["turn-end"].last).to_have_attribute("data-code", "TURN_REDIRECTED")
    await console.page.set_viewport_size(PHONE)
    await expect(console["stop-turn"]).to_be_in_viewport(ratio=1)
    await console["stop-turn"].click()
    await expect(console["turn-end"].last).to_have_attribute("data-code", "TURN_STOPPED")
    await expect(console["stop-turn"]).to_have_count(0)
    assert site.requests == []


async def test_allowing_for_the_turn_spares_the_next_card_and_a_script_lists_its_calls(console, model, site):
    code = f'browser.open_url(url="{site.page("/second")}")\nreturn "opened"'
    model.script(
        answer("", step("browser.open_url", url=site.page("/first"))),
        answer("Now the rest.", step("run_script", code=code)),
        answer("Both are open."),
    )
    await ask(console, f"Show me both pages of {site.url()} please")
    await expect(console["why-asked"]).to_contain_text(
        "In Manual mode, this plan cannot run without your confirmation."
    )
    await console["confirm-for-turn"].click()
    await becomes(console["turn"], "ended")
    await becomes(console["script"], "succeeded")
    await expect(console["script-call"]).to_contain_text("Line 1browser.open_urlSucceeded")
    await expect(console["plan-card"]).to_have_count(1)
    await console.inspect("turn-script")
    assert (site.count("/first"), site.count("/second")) == (1, 1)

    await console.button("Save as routine").click()
    await expect(console["drafted-step"]).to_have_count(2)
    await console.button("Save").click()
    await console.page.wait_for_url("**/app/routines/*")


async def test_settings_made_before_the_first_message_bind_it(console, model):
    await console["execution"].click()
    await expect(console.page.get_by_role("menuitemradio", name="Full access")).to_be_disabled()
    await console.inspect("turn-modes")
    await console.page.keyboard.press("Escape")
    call(console.stack, "PUT", "/execution-caps", json={"caps": {"admin": "full"}})
    await console.page.reload()
    await pick(console, "execution", "Full access")
    await console.inspect("turn-full")
    await becomes(console["execution"], "manual")
    await console.button("Allow full access").click()
    await becomes(console["execution"], "full")
    await pick(console, "execution", "Auto with review")
    await becomes(console["execution"], "auto_review")

    await console["tools"].click()
    await console.field("Search tools").fill("open_url")
    await console["tool"].locator(".switch").click()
    await becomes(console["tool"], "switched_off")
    await console.field("Search tools").fill("")
    await console.page.get_by_role("button", name="Terminal").click()
    await console.inspect("turn-tools")
    await console.button("Close").click()
    await expect(console["tools"]).to_have_text("Tools · 1 off")

    model.script(
        answer("", step("browser.open_url", url="https://example.test")),
        answer("", step("desktop.hotkey", window={"title": "Notes"}, keys=["ctrl", "s"], allow_dangerous=True)),
        stream(json.dumps({"reason": "Nobody asked for this.", "decision": "refuse"})),
        answer("I could not do that."),
    )
    await ask(console, "Tidy up my Notes, would you")
    await becomes(console["turn"], "ended")
    await expect(console["sentence"]).to_contain_text(["Press ctrl+s in Notes"])
    await expect(console["error"]).to_have_attribute("data-code", "TOOL_SWITCHED_OFF")
    await expect(console["plan-card"]).to_have_count(1)
    await expect(console["review"]).to_contain_text("No person checked it.Nobody asked for this.")
    await console.inspect("turn-review")


async def test_a_batch_is_worded_and_a_background_task_is_cancelled(console, model):
    actions = [{"type": {"target": {"beside": "Name"}, "text": "A-1042"}}, {"click": {"target": {"text": "Save"}}}]
    model.script(answer("", step("desktop.batch", window={"title": "Orders"}, actions=actions)))
    await ask(console, "Put that order into Orders for me")
    await expect(console["batch-action"]).to_have_text(
        ["Type text A-1042 control › beside Name", "Click control Save"], use_inner_text=True
    )

    await console["composer"].fill("See whether the export has finished")
    await console.button("Run in the background").click()
    tomorrow = await console.page.evaluate("new Date(Date.now() + 864e5).toISOString().slice(0, 16)")
    await console.field("Start at").fill(tomorrow)
    await console.button("Start the task").click()
    await becomes(console["background-task"], "scheduled")
    await becomes(console.card, "proposed")
    await console.inspect("turn-background")
    await console["background-task"].get_by_role("button").click()
    await expect(console["background-task"]).to_have_count(0)
    assert [task["state"] for task in call(console.stack, "GET", "/background-tasks")] == ["ended"]


async def test_a_commands_output_is_shown_and_with_no_device_the_server_lists_files(console, model):
    call(console.stack, "PUT", "/terminal", json={"enabled": True})
    call(console.stack, "PUT", "/workspace/files/notes.txt", content="x" * 1536)
    model.script(answer("", step("terminal.run", command="echo one '<b>'")), answer("Done."))
    await pick(console, "execution", "Auto")
    await ask(console, "Have it say something")
    await console["confirm"].click()
    await console["approve"].click()
    await becomes(console["turn"], "ended")
    await expect(console["terminal"]).to_have_text("one <b>\nExit code 0")
    await expect(console.card).to_contain_text("Confirmed in the console")

    write = step("workspace.write", path="list.txt", text="one")
    model.script(answer("", write), answer("", step("workspace.list")), answer("That is all:\n```\nls -l\n```"))
    await pick(console, "device", "No device")
    await ask(console, "Which files have I got?")
    await expect(console["look"]).to_contain_text(["Verified", "list my files"])
    await console.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await console.button("Copy the code").click()
    assert await console.page.evaluate("navigator.clipboard.readText()") == "ls -l"
    await console["look"].last.locator("summary").click()
    await expect(console["plan-device"].last).to_have_text("Surehand's server")
    await expect(console["output"]).to_contain_text("notes.txt1.5 KiB")
    await console.inspect("turn-outputs")


async def test_a_failover_a_spent_budget_and_a_deleted_model_are_each_said(console, model):
    stack = console.stack
    (usual,) = call(stack, "GET", "/models")
    spare = call(stack, "POST", "/models", json={"base_url": model.url, "model": "spare", "shared": True})
    call(stack, "PUT", "/model-assignments/main", json={"models": [usual["id"], spare["id"]]})

    def only_the_spare(request):
        return answer("Hello.") if request.body["model"] == "spare" else refusal(503)

    model.script(*[only_the_spare] * 5)
    await console.page.reload()
    await ask(console, "Say hello")
    await expect(console["failed-over"]).to_contain_text("Answered by spare")
    await becomes(console["turn"], "ended")

    call(stack, "PUT", "/model-budgets", json={"scope": "installation", "tokens": 1})
    await ask(console, "Say it again")
    await expect(console["turn-end"]).to_have_attribute("data-code", "BUDGET_SPENT")
    await expect(console.link("See usage")).to_be_visible()

    await pick(console, "model", "spare")
    await expect(console["model"]).to_have_text("spare")
    call(stack, "DELETE", f"/models/{spare['id']}")
    await console.page.reload()
    await expect(console["model-deleted"]).to_be_visible()
    await pick(console, "model", "Your usual model")
    await expect(console["model-deleted"]).to_have_count(0)
