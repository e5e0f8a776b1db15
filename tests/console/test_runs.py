"""A member, an approver on a phone and an operator, each in a browser of their own, on one stack."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.async_api import expect

from tests.console.driving import PHONE, becomes, call
from tests.console.joining import PASSWORD
from tests.support.stack import Stack

FORM = """<body style="font: 32px sans-serif; margin: 60px"><label>Month <input></label>
<button onclick="fetch('/saved?' + document.querySelector('input').value); this.after('Saved')">Save</button>"""


@pytest.fixture(scope="module")
def stack():
    with Stack(env={"SUREHAND_APPROVAL_FROM": "medium"}, args=["--unattended"]) as running:
        yield running


@pytest.fixture
def as_role(open_console, stack, cookies):
    async def join(console, role):
        invited = call(stack, "POST", "/invitations", json={"name": role, "email": f"{role}@team.test", "role": role})
        body = {"secret": invited["url"].partition("#")[2], "password": PASSWORD}
        joined = await console.page.request.post(
            f"{stack.url}/api/v1/session/invitation", data=body, headers={"Origin": stack.url}
        )
        cookies[role] = await console.page.context.storage_state()
        if role == "member":
            until = (datetime.now(UTC) + timedelta(days=1)).isoformat()
            on = {"user_id": (await joined.json())["user"]["id"], "device_id": call(stack, "GET", "/devices")[0]["id"]}
            call(stack, "POST", "/grants", json={**on, "capabilities": ["browser.*"], "expires_at": until})

    async def opened(role, path, **options):
        console = await open_console(stack, storage_state=cookies.get(role), **options)
        if role not in cookies:
            await join(console, role)
        await console.open(path)
        await becomes(console["frame"], "live")
        return console

    return opened


def field(step, path):
    return step.locator(f'[data-path="{path}"]')


async def add_step(console, capability):
    await console["add-step"].click()
    await console.page.get_by_role("dialog").get_by_role("searchbox").fill(capability)
    await expect(console.page.locator(".capability-menu button").first).to_contain_text(capability)
    await console.page.keyboard.press("Enter")
    await expect(console["step-editor"].last.locator(".step-toggle")).to_be_focused()
    return console["step-editor"].last


async def import_file(console, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode("utf-8-sig")}
    await console.page.locator("input[type=file]").set_input_files(file)
    await expect(console["step-editor"].first).to_be_visible()


async def start_from_file(member, stack, text):
    """Import a plan file and confirm it. The owner approves."""
    await import_file(member, "plan.yaml", text)
    await member["review-plan"].click()
    await member["confirm"].click()
    await becomes(member.card, "awaiting_approval")
    approval = call(stack, "GET", "/approvals")[-1]["approval"]
    call(stack, "POST", f"/approvals/{approval['id']}/decision", json={"digest": approval["digest"], "approve": True})


async def test_a_member_builds_and_edits_a_plan_that_an_approver_approves_on_a_phone(as_role, site):
    member = await as_role("member", "/runs/new")
    await member.fill({"Title (optional)": "Close the month"})
    opening = await add_step(member, "browser.open_url")
    await opening.get_by_label("Address", exact=True).fill("ftp://wrong.test")
    clicking = await add_step(member, "browser.click")
    await field(clicking, "target.text").get_by_role("textbox").fill("Save")
    await member.button("Check afterwards").click()
    await field(clicking, "expect.text").get_by_role("textbox").fill("Saved")
    filling = await add_step(member, "browser.fill")
    await field(filling, "target.text").get_by_role("textbox").fill("Month")
    await field(filling, "text").get_by_role("button").click()
    await member.page.get_by_role("menuitem", name="Use an earlier step's output").click()
    await filling.get_by_label("From step").select_option(index=0)
    await filling.get_by_label("Its output").select_option("title")
    await filling.get_by_text("More options").last.click()
    await filling.get_by_label("A model looks for", exact=True).fill("The month is filled in")
    await member.button("Move step 3 up").click()

    await member["review-plan"].click()
    first = member["step-editor"].first
    await expect(field(first, "url").get_by_test_id("problem")).to_contain_text("Address")
    await expect(first.get_by_label("Address", exact=True)).to_be_focused()
    await member.inspect("builder")
    await first.get_by_label("Address", exact=True).fill(site.page("/april", FORM, title="April"))
    await expect(member["problem"]).to_have_count(0)
    await member["review-plan"].click()
    await expect(member["step"].nth(1)).to_contain_text("‹step1.title›")
    await member["confirm"].click()
    await becomes(member.card, "awaiting_approval")
    await expect(member["approval-refusal"]).to_be_visible()

    approver = await as_role("approver", "/approvals", viewport=PHONE)
    await expect(approver["nav-approvals"]).to_contain_text("1")
    await member["edit-plan"].click()
    await member.page.get_by_label("Address", exact=True).fill(site.page("/march", FORM, title="March"))
    await member.inspect("edit-plan")
    await member["review-plan"].click()
    await becomes(member.card, "proposed")
    await expect(member.card.locator("[data-new]")).to_have_text([site.url("/march")])
    await expect(member["dropped"]).to_contain_text(site.url("/april"))
    await becomes(approver["approval"], "closed")
    await member.fill({"Reason, for the approver (optional)": "Due today"})
    await member.inspect("new-version")
    await member["confirm"].click()

    await expect(approver["reason"]).to_have_text("Due today")
    await approver.inspect("approval-on-a-phone")
    approve, reject = [await approver[name].bounding_box() for name in ("approve", "reject")]
    assert min(approve["height"], reject["height"]) >= 44
    assert reject["y"] - approve["y"] - approve["height"] >= 16
    assert site.requests == []
    await approver.button("Approve and run on local").click()
    await becomes(member.card, "succeeded")
    await expect(member["approval"].last).to_contain_text("Approved by approver")
    assert (site.count("/april"), [each.query for each in site.received("/saved")]) == (0, ["March"])

    filled, clicked = (member.card.get_by_test_id("step").nth(index) for index in (1, 2))
    await expect(filled).to_contain_text("Sent, not verified")
    await expect(filled.get_by_test_id("step-warning")).to_have_attribute("data-code", "PROMPT_NOT_CHECKED")
    await expect(clicked).to_have_attribute("data-effect", "verified")
    await clicked.get_by_text("Details").click()
    await expect(member["step-facts"]).to_contain_text(re.compile("Duration.+Looked for control Save.*Found"))
    await expect(clicked.get_by_test_id("artifact")).to_have_text(["Before", "After"])
    await member.inspect("timeline")

    await member["tab-myRuns"].click()
    await expect(member["run"]).to_have_count(2)
    await member.page.get_by_role("main").get_by_role("searchbox").fill("/MARCH")
    await member.page.keyboard.press("Enter")
    await expect(member["run"]).to_have_count(1)
    await member.inspect("runs")
    await member.field("Show").select_option("stopped")
    await expect(member["no-match"]).to_be_visible()


async def test_a_card_in_the_chat_is_edited_into_a_new_one(console, site):
    await console.say(f"open {site.url('/first')}")
    await console["edit-plan"].click()
    await console.page.get_by_label("Address", exact=True).fill(site.url("/second"))
    await console["review-plan"].click()
    await expect(console["plan-card"]).to_have_count(2)
    await becomes(console["plan-card"].first, "superseded")
    await becomes(console.card, "proposed")
    await expect(console.card.locator("[data-new]")).to_have_text([site.url("/second")])


async def test_the_form_shows_a_plan_file_of_every_shape_and_changes_none_of_it(console, stack):
    call(stack, "PUT", "/secrets/pin", json={"value": "4711", "sites": ["a.test"]})
    moves = [{"hotkey": {"keys": ["ctrl", "s"]}}, {"click": {"target": {"cell": {"row": 2, "column": "2"}}}}]
    title = {"$from": "found.window.title", "one_of": ["Notes"]}
    steps = [
        {"id": "found", "capability": "desktop.resolve_window", "params": {"window": {"process": "notes.exe"}}},
        {"capability": "desktop.batch", "params": {"window": {"title": title}, "actions": moves}},
        {"capability": "browser.fill", "params": {"target": {"beside": "PIN"}, "text": {"$secret": "pin"}}},
        {"capability": "workspace.write", "params": {"path": "a.txt", "text": " one\r\ntwo ", "overwrite": False}},
    ]
    await console.open("/runs/new")
    await import_file(console, "plan.json", json.dumps({"steps": steps}, indent="\t"))
    for toggle in await console.page.locator(".step-toggle").all():
        await toggle.click()
    await expect(field(console.page, "actions.click.target.cell.row").get_by_role("spinbutton")).to_have_value("2")
    await expect(field(console.page, "actions.click.target.cell.column").get_by_role("textbox")).to_have_value("2")
    await expect(console.field("Text: a secret")).to_have_value("pin")
    await console.inspect("builder-shapes")

    await console.choose("Actions for step 1", "Delete the step")
    await expect(console["lost-source"]).to_be_visible()
    await console.button("Bring the deleted step back").click()
    async with console.page.expect_response("**/api/v1/plans") as proposed:
        await console["review-plan"].click()
    plan = await (await proposed.value).json()
    assert [step["params"] for step in plan["steps"]] == [step["params"] for step in steps]
    await expect(console["step"].last.get_by_test_id("on-server")).to_be_visible()
    await expect(console["on-server"]).to_have_count(1)


async def test_running_again_what_may_have_happened_asks_for_a_reason(as_role, stack, site):
    member = await as_role("member", "/runs/new")
    step = f"{{capability: browser.open_url, params: {{url: '{site.url()}', expect: {{text: Paid, within_s: 0.1}}}}}}"
    await start_from_file(member, stack, f"steps: [{step}]")
    await becomes(member.card, "failed")
    await member["plan-the-rest"].click()
    await expect(member["may-repeat"]).to_be_visible()
    await expect(member["confirm"]).to_be_disabled()
    await member.fill({"Why should it run again?": "The bank shows no payment"})
    await member["confirm"].click()
    await expect(member["reason"]).to_have_text("The bank shows no payment")
    await member["stop"].click()
    await becomes(member.card, "cancelled")
    assert site.count() == 1


async def test_an_operator_settles_a_members_unknown_outcome(as_role, stack, site):
    site.hold("/pay")
    member = await as_role("member", "/runs/new")
    paying = f"params: {{url: '{site.url('/pay')}', expect: {{text: Paid}}}}, timeout_s: 300"
    steps = f"[{{capability: browser.open_url, {paying}}}, {{capability: browser.reload}}]"
    await start_from_file(member, stack, f"title: Pay the invoice\r\nsteps: {steps}")
    await member.link("Open this run").click()
    await site.wait_for("/pay")
    await expect(member["vitals"]).to_contain_text("local last checked in")
    await expect(member["run-in-temporal"]).to_have_count(0)
    await member.inspect("running")
    await member["pause-updates"].click()

    stack.kill("device")
    await becomes(member.card, "unknown_outcome")
    await becomes(member["step"].first, "running")
    await member["pause-updates"].click()
    await becomes(member["step"].first, "unknown_outcome")
    await expect(member["what-to-check"]).to_contain_text("Paid")
    await member.page.get_by_text("See its screen from here").click()
    await member["refresh-screen"].click()
    await expect(member["latest-screen"]).to_contain_text("its browser has no page open")

    operator = await as_role("operator", "/runs/unknown")
    await expect(operator["nav-runs"]).to_contain_text("1")
    await expect(operator["doubt"]).to_contain_text("member can share the run with you")
    assert not re.search("/pay|Pay the invoice", await operator.page.content())
    run_id = member.page.url.rpartition("/")[2]
    await expect(operator["run-in-temporal"]).to_have_attribute("href", re.compile(f"/workflows/run-{run_id}$"))
    await operator.fill({"How do you know?": "The site's log has it"})
    await expect(operator.button("It did not happen")).to_be_disabled()
    await operator.inspect("unknown-for-an-operator")
    await operator.button("It happened").click()
    await becomes(operator["doubt"], "settled")

    await becomes(member.card, "stopped")
    await expect(member["step"].first).to_contain_text("Checked by operator: The site's log has it")
    await becomes(member["step"].last, "never_ran")
    await member["plan-the-rest"].click()
    await expect(member.card.get_by_test_id("step")).to_have_count(1)
    assert site.count("/pay") == 1
