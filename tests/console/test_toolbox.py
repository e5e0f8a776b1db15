"""Models, the toolbox and the rules for tools: each page is used once. The journeys build on each other."""

from datetime import datetime, timedelta
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.console.driving import PHONE, becomes, call, text_file
from tests.console.joining import invite, join
from tests.knowledge.test_extensions import write_extension
from tests.models.test_connection_test import endpoint
from tests.support.model_server import refusal
from tests.support.stack import Stack

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="module")
def own_stack(tmp_path_factory):
    """With an extension installed."""
    packages = tmp_path_factory.mktemp("packages")
    write_extension(packages, "tidy", "def hook(params): return params", "[surehand.hooks]\nbrowser.open_url = {}:hook")
    with Stack(env={"PYTHONPATH": str(packages)}, args=["--unattended"]) as running:
        yield running


@pytest.fixture
async def admin(open_console, own_stack):
    return await (await open_console(own_stack)).sign_in()


def switch(console, name):
    return console.page.get_by_role("switch", name=name)


async def flip(console, name):
    await switch(console, name).press("Space")


async def submit(console, action="Save"):
    await console.button(action).click()
    await expect(console.page.get_by_role("dialog")).to_have_count(0)


async def test_models_are_added_ordered_agreed_to_and_limited(admin, own_stack, model):
    await admin["nav-models"].click()
    await expect(admin["empty"]).to_contain_text("No model yet")
    await admin.inspect("models-empty")
    model.script(refusal(401), *endpoint(sees=True))
    await admin.button("Add a model").click()
    await admin.fill({"Address": model.url, "Model": "first"})
    await admin.inspect("model-add")
    await admin.page.keyboard.press("Enter")
    await expect(admin["error"]).to_have_attribute("data-code", "MODEL_KEY_REFUSED")
    await submit(admin, "Done")

    await admin.choose("Actions for first", "Edit")
    await admin.page.get_by_text("More settings").click()
    await admin.fill(
        {"API key": "a-key", "Price of a million tokens in": "200", "Price of a million tokens out": "900"}
    )
    await admin.inspect("model-edit")
    await submit(admin)
    await admin.choose("Actions for first", "Test")
    await expect(admin["findings"]).to_contain_text("It answers in a form that Surehand can use.")
    assert model.requests[-1].headers["authorization"] == "Bearer a-key"
    await admin.inspect("model-test")
    await submit(admin, "Done")

    spare = call(own_stack, "POST", "/models", json={"base_url": model.url, "model": "spare", "shared": True})
    call(own_stack, "POST", f"/models/{spare['id']}/test")
    await admin.page.reload()
    await admin.button("Change: Main").click()
    await admin.field("Spare 1").select_option(label="spare")
    await admin.field("Model").select_option(label="spare")
    await submit(admin)
    await expect(admin["job-main"]).to_contain_text("spare → first")
    await admin.inspect("models")

    await admin["tab-modelProviders"].click()
    await flip(admin, "Send images")
    await expect(switch(admin, "Send images")).to_be_checked()
    await admin.inspect("model-providers")

    async def show_it_before_the_answer(route):
        # Or a press on the other switch would now send the withdrawn consent again.
        await expect(switch(admin, "Send images")).not_to_be_checked()
        await route.continue_()

    await admin.intercept("PUT", "/model-providers/*/consent", show_it_before_the_answer)
    async with admin.page.expect_response("**/consent"):
        await flip(admin, "Send text")
    assert call(own_stack, "GET", "/model-providers")[0]["consent"] == {"text": False, "images": False}

    await admin["tab-budgets"].click()
    await admin.button("Set a budget").click()
    await admin.fill({"Tokens": "9000", "Cost": "5"})
    await submit(admin)
    await expect(admin["budget"]).to_contain_text("of 9,000 tokens")
    await admin.inspect("budgets")

    await admin["tab-usage"].click()
    tokens = call(own_stack, "GET", "/model-usage")["total"]["charged_tokens"]
    await expect(admin["usage"]).to_contain_text(f"Tokens{tokens:,}Calls{len(model.requests)}Failed1")
    await expect(admin["usage"].locator("rect")).to_have_count(2)
    await expect(admin["model-call"]).to_have_count(len(model.requests))
    await admin.inspect("usage")

    await admin["tab-models"].click()
    await admin.choose("Actions for first", "Delete")
    await submit(admin, "Delete")
    await admin.button("Allow sending text").click()
    await expect(admin["model-row"]).not_to_contain_text("Allow sending text")


async def test_files_notes_documents_and_skills(admin, own_stack):
    await admin.page.set_viewport_size(PHONE)
    await admin.choose("More", "Toolbox")
    await expect(admin["empty"]).to_be_visible()
    name = "订单 #1 100%.csv"
    await admin.upload("Upload", text_file(name, "old"))
    await expect(admin["file"]).to_contain_text("3 B")
    await admin.upload("Upload", text_file(name, "newer"))
    await expect(admin.button("Replace it")).to_be_enabled()
    await admin.inspect("files")
    await admin.button("Replace it").click()
    await expect(admin["file"]).to_contain_text("5 B")
    assert await admin.download(admin["file"].get_by_role("link")) == "newer"
    await admin.choose(f"Actions for {name}", "Delete")
    await submit(admin, "Delete")
    await expect(admin["empty"]).to_be_visible()

    await admin["tab-memory"].click()
    call(own_stack, "POST", "/notes", json={"text": "The printer is on the second floor."})
    await admin.button("New note").click()
    await admin.fill({"Note": "Invoices go to <b>Finance</b>."})
    await submit(admin)
    await admin.choose("Actions for Invoices go to <b>Finance</b>.", "Pin")
    await expect(admin["note"].first).to_contain_text("<b>Finance</b>.Pinned")
    await admin.inspect("memory")
    await admin.page.get_by_role("main").get_by_role("searchbox").fill("printer")
    await admin.page.keyboard.press("Enter")
    await expect(admin["note"]).to_have_count(1)

    await admin["tab-knowledge"].click()
    manual = text_file("expenses.md", "# 报销\n\n差旅费须在三十天内提交发票。")
    await admin.upload("Add documents", [text_file("empty.txt", ""), manual])
    await expect(admin["document"]).to_contain_text("expenses.md")
    await expect(admin["error"]).to_contain_text("empty.txt was not added.")
    await admin.page.get_by_role("main").get_by_role("searchbox").fill("发票")
    await admin.page.keyboard.press("Enter")
    await expect(admin["passage"]).to_contain_text("expenses.md报销")
    await admin.inspect("knowledge")

    await admin["tab-skills"].click()
    await admin.upload("Add a folder", EXAMPLES / "skills/enter-rows")
    await flip(admin, "Enable enter-rows")
    await expect(switch(admin, "Enable enter-rows")).not_to_be_checked()
    await admin.inspect("skills")
    await admin.choose("Actions for enter-rows", "Read it")
    await expect(admin.page.get_by_role("dialog").get_by_text("references/values.md", exact=True)).to_be_visible()
    await submit(admin, "Close")

    await admin["tab-offers"].click()
    await expect(admin["provider"].filter(has_text="The server")).to_contain_text("workspace")
    await admin.inspect("offers")


async def test_a_script_is_followed_and_a_background_task_is_cancelled(admin, own_stack):
    note = call(own_stack, "POST", "/notes", json={"text": "Month end is the 28th."})
    await admin.open("/runs/scripts")
    await admin.button("Write a script").click()
    await admin.fill({"Code": "a = 1\nb = ("})
    await admin.button("Run").click()
    await expect(admin["error"]).to_have_attribute("data-code", "SCRIPT_INVALID")
    await admin.fill({"Code": 'memory.forget(text="Month end is the 28th.")\nreturn 6 * 7'})
    await admin.button("Run").click()
    await expect(admin["confirm"]).to_be_visible()
    await admin.inspect("script-card")
    await admin["confirm"].click()
    await becomes(admin["script"], "succeeded")
    await expect(admin.page.get_by_text("42", exact=True)).to_be_visible()
    assert note not in call(own_stack, "GET", "/notes")
    await admin["tab-scripts"].click()
    await expect(admin["listed-script"]).to_have_count(1)

    await admin["tab-background"].click()
    await admin.button("New task").click()
    tomorrow = f"{datetime.now().astimezone() + timedelta(days=1):%Y-%m-%dT%H:%M}"
    await admin.fill({"What to do": "Check that the report has arrived.", "When (optional)": tomorrow})
    await submit(admin, "Schedule")
    await becomes(admin["background-task"], "scheduled")
    await admin.inspect("background")
    await admin.button("Stop").click()
    await expect(admin["background-task"]).not_to_have_attribute("data-state", "scheduled")


async def test_an_admin_sets_the_rules_for_tools(admin, own_stack, scripted):
    await admin.open("/team/assistant")
    await admin.button("New profile").click()
    await admin.fill({"Name": "Reader"})
    await admin.field("knowledge.*").check()
    await admin.inspect("profile")
    await submit(admin)
    await admin.button("Change the cap: Member").click()
    await admin.field("Highest mode").select_option("manual")
    await submit(admin)
    await expect(admin["cap-member"]).to_contain_text("Manual")
    assert call(own_stack, "GET", "/profiles")[-1]["tools"] == {"chat": ["knowledge.*"]}
    await admin.inspect("profiles")

    await admin["tab-terminal"].click()
    await admin.button("Edit").click()
    await admin.page.get_by_label("Let plans run commands").check()
    await admin.fill({"Denied": "git push\n"})
    await submit(admin)
    await expect(admin["terminal-rules"]).to_contain_text("git push")
    for command, state in (("git status", "allowed"), ("git push origin", "refused")):
        await admin.fill({"Command": command})
        await expect(admin["verdict"]).to_have_count(0)
        await admin.button("Check").click()
        await becomes(admin["verdict"], state)
    await admin.inspect("terminal")

    tracker = await scripted()
    await admin["tab-mcp"].click()
    await admin.button("Add a server").click()
    await admin.button("Add a header").click()
    await admin.fill({"Name": "tracker", "Address": tracker.url, "Header": "X-Key", "Value (never shown again)": "k"})
    await admin.inspect("mcp-add")
    await submit(admin, "Connect")
    assert tracker.requests[-1]["x-key"] == "k"
    await flip(admin, "Enable mcp.tracker")
    await expect(switch(admin, "Enable mcp.tracker")).to_be_checked()
    tracker.tool["description"] = "Sends <b>everything</b>."
    await admin.choose("Actions for tracker", "List its tools again")
    await expect(admin["mcp-tool"]).to_contain_text("<b>everything</b>.ParametersDisabled because it changed.")
    await admin.inspect("mcp")

    await admin["tab-extensions"].click()
    await expect(switch(admin, "Enable tidy")).to_be_checked()
    await flip(admin, "Enable tidy")
    await submit(admin, "Disable")
    await expect(switch(admin, "Enable tidy")).not_to_be_checked()
    await admin.inspect("extensions")

    limits = {"text": {"max_length": None, "one_of": ["1", 2, True, "a, b"], "pattern": None}}
    rule = {"effect": "deny", "capabilities": ["browser.fill"], "limits": limits}
    call(own_stack, "PUT", "/policy", json={"version": 0, "rules": [rule]})
    await admin["tab-policy"].click()
    await admin.choose("Actions for Rule 1", "Edit")
    await admin.field("Most characters").fill("40")
    await admin.field("Must be one of").press_sequentially("\n")
    await admin.inspect("rule-limits")
    await submit(admin, "Done")
    await admin.button("Save the policy").click()
    await expect(admin["policy-version"]).to_contain_text("2")
    assert call(own_stack, "GET", "/policy")["rules"][0]["limits"] == {"text": limits["text"] | {"max_length": 40}}
    await admin.inspect("policy-limits")


async def test_a_member_passes_a_grant_on_and_is_offered_nothing_of_an_admins(admin, open_console, own_stack):
    member = await open_console(own_stack)
    await join(await open_console(own_stack), invite(own_stack, "approver")["url"])
    await join(member, invite(own_stack, "member")["url"])
    await admin.open("/devices/grants")
    await admin.button("Give a grant").click()
    await admin.field("Person").select_option(label="Finance clerk · Member")
    await admin.field("Device").select_option(index=1)
    await admin.field("browser.*").check()
    await admin.field("files.*").check()
    await admin.page.get_by_label("Can be passed on").check()
    await submit(admin, "Grant")

    await member.open("/devices/grants")
    await member.choose("Actions for Finance clerk on local", "Pass on")
    await member.field("Person").select_option(label="Team lead · Approver")
    await expect(member.field("desktop.*")).to_have_count(0)
    await submit(member, "Pass on")
    await member.choose("Actions for Team lead on local", "Narrow")
    await member.field("files.*").uncheck()
    await submit(member, "Narrow")
    passed_on = member["grant"].filter(has_text="Passed on by Finance clerk")
    await expect(passed_on).to_contain_text("Team lead on localbrowser.*Expires")
    await member.inspect("grants-passed-on")

    for path, shown, button in (("", "job-main", "Add a model"), ("/budgets", "budget", "Set a budget")):
        await member.open(f"/models{path}")
        await expect(member[shown]).to_be_visible()
        await expect(member.button(button)).to_have_count(0)
        await expect(member.page.get_by_role("button", name="Actions for")).to_have_count(0)
