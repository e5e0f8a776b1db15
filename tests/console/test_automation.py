"""A routine from its first run to a table, a schedule and a fleet, on a stack where whatever acts needs approval."""

import json
import re

from playwright.async_api import expect

from tests.console.driving import becomes, call, text_file
from tests.support.model_server import stream

ROUTINE = """\
name: File a claim
description: Enters one expense claim in the finance portal.
inputs:
  number: {label: Claim}
  amount: {label: Amount, type: number}
steps:
  - {capability: browser.open_url, params: {url: "%s"}}
  - {capability: browser.fill, params: {target: {text: Claim}, text: {$input: number}}}
  - {capability: browser.fill, params: {target: {text: Amount}, text: {$input: amount}}}
  - {capability: browser.click, params: {target: {text: %s}, wait_s: 1}}
"""
FORM = """<form action=/filed><label>Claim <input name=claim></label><label>Amount <input name=amount></label>
<button>File</button></form>"""


async def agree(console):
    await console["confirm"].click()
    await console["approve"].click()


def filed(site):
    return [request.query for request in site.received("/filed")]


async def test_a_routine_is_imported_repaired_and_run_by_table_schedule_and_fleet(
    open_console, strict_stack, model, site
):
    console = await (await open_console(strict_stack, timezone_id="UTC")).sign_in()
    site.page("/filed", "Filed")
    await _import_and_edit(console, site.page("/claims", FORM))
    await _repair(console, model)
    assert filed(site) == []
    await _table(console, site)
    assert filed(site) == ["claim=007&amount=12.50", "claim=008&amount=3"]
    await _schedule(console)
    await _fleet(console)
    assert filed(site)[2:] == ["claim=010&amount=5"]
    await _save_a_run_then_delete_it(console)


async def _import_and_edit(console, address):
    await console["nav-automation"].click()
    await expect(console["empty"]).to_contain_text("No routines yet")
    await console.inspect("routines-empty")
    await console.upload("Import", text_file("claim.yaml", ROUTINE % (address, "File")))
    await expect(console["step"]).to_have_count(4)
    await expect(console["nav-automation"]).to_have_attribute("aria-current", "page")

    await console.choose("Edit", "Edit as YAML")
    await expect(console.field("YAML")).to_have_value(re.compile("File a claim"))
    await console.fill({"YAML": ROUTINE.replace("browser.click", "browser.clik") % (address, "File")})
    await console.button("Save").click()
    await expect(console["error"]).to_contain_text("browser.clik")
    await console.inspect("routine-editor")
    await console.fill({"YAML": ROUTINE % (address, "Submit")})
    await console.button("Save").click()
    await expect(console["step"].last).to_contain_text("Submit")
    await console.field("Version").select_option("1")
    await expect(console["step"].last).to_contain_text("File")
    assert "Submit" not in await console.download(console.link("Export"))
    await console.field("Version").select_option("2")

    await console.choose("Edit", "Share by role")
    await console.field("Member").check()
    await console.button("Save").click()
    await expect(console["routine-steps"]).to_contain_text("Shared with: Member")
    await console.inspect("routine")


async def _repair(console, model):
    await console.fill({"Claim": "001", "Amount": "1"})
    await console.button("Dry run").click()
    await expect(console["unchecked"]).to_contain_text("Steps 2, 3, 4: Its screen exists only after step 1")
    await console.inspect("dry-run")
    await console.page.reload()
    await console.fill({"Claim": "001", "Amount": "1"})
    await console.button("Review and run").click()
    await agree(console)
    await becomes(console.card, "failed")

    await console.button("Look at the screen").click()
    await console["confirm"].click()
    change = {"step": 4, "path": "target.text", "value": "File"}
    model.script(stream(json.dumps({"reason": "The button is now called File.", "changes": [change]})))
    await console.button("Ask the model for a repair").click()
    await expect(console["difference"].locator("del")).to_contain_text("Submit")
    await expect(console["difference"].locator("ins")).to_contain_text("File")
    assert call(console.stack, "GET", "/routines")[0]["version"] == 2
    await console["difference"].scroll_into_view_if_needed()
    await console.inspect("repair")
    await console.button("Save as version 3").click()
    await expect(console["routine-steps"]).to_contain_text("File")


async def _table(console, site):
    await console.link("For each row of a table").click()
    await console.upload("Choose a file", text_file("claims.csv", "Claim,Cost\r\n007,12.50\r\n008,three\r\n"))
    await console.field("Column for Amount").select_option(label="Cost")
    await expect(console["problems"]).to_contain_text("Row 3 · Cost")
    await expect(console.button("Review")).to_be_disabled()
    await console.field("Key column").select_option(label="Claim")
    await console.inspect("table-problems")
    await console.upload("Choose another", text_file("claims.csv", "Claim,Cost\r\n007,12.50\r\n00\u200b8,3\r\n"))
    await expect(console["row"].last).to_contain_text("00⟨U+200B⟩8")
    await console.upload("Choose another", text_file("claims.csv", "Claim,Cost\r\n007,12.50\r\n008,3\r\n"))
    await expect(console["row"].last).to_contain_text("008")
    await console.inspect("table-preview")
    await console.button("Review").click()
    await console.fill({"Reason, for the approver (optional)": "March claims"})
    await expect(console["mandate"]).to_contain_text("KeyClaim")
    await console.inspect("mandate")
    await console["confirm"].click()
    await expect(console["nav-approvals"]).to_have_text("Approvals1")

    await console["nav-approvals"].click()
    await expect(console["mandate"]).to_contain_text("March claims")
    await console.page.get_by_text("Show the rows").click()
    await expect(console["row"]).to_have_count(2)
    await console.inspect("mandate-approval")
    assert filed(site) == []
    site.page("/claims", FORM.replace("File<", "Closed<"))
    await console["approve"].click()
    await becomes(console["mandate"], "in_force")

    await console.open("/tables")
    await console["table"].get_by_role("link").click()
    await becomes(console["status"], "halted")
    await expect(console["row-decision"]).to_contain_text("could enter it twice")
    await becomes(console.card, "failed")
    await console.inspect("table-halted")
    site.page("/claims", FORM)
    await console.button("Enter it again").click()
    await becomes(console["status"], "finished")
    await expect(console["progress"]).to_have_text("2 of 2 rows entered")
    await becomes(console["row"].last, "done")
    assert "007" in await console.download(console.link("CSV"))
    await console.inspect("table")


async def _schedule(console):
    await console.open("/schedules")
    await console.link("New schedule").click()
    await console.fill({"Claim": "009", "Amount": "4", "Time": "03:17"})
    await console.field("Repeat").select_option("weekly")
    await console.field("Thu").check()
    await console.field("Time zone").select_option("Asia/Shanghai")
    await expect(console["next-firings"]).to_contain_text(re.compile(r"Thu.*03:17 GMT\+8"))
    await console.inspect("new-schedule")
    await console.button("Review").click()
    await agree(console)
    await becomes(console["status"], "in_force")
    await console.inspect("schedule")
    await console.button("Pause").click()
    await becomes(console["status"], "paused")
    await console.button("Continue").click()
    await becomes(console["status"], "in_force")
    await console.confirm("Stop for good")
    await becomes(console["status"], "ended")
    await console.open("/schedules")
    await becomes(console["schedule"].get_by_test_id("standing"), "ended")
    await console.inspect("schedules")


async def _fleet(console):
    (device,) = call(console.stack, "GET", "/devices")
    call(console.stack, "PATCH", f"/devices/{device['id']}", json={"groups": ["finance"]})
    await console.open("/fleets")
    await console.link("New fleet run").click()
    await console.field("Group").select_option("finance")
    await console.fill({"Claim": "010", "Amount": "5"})
    await console.inspect("new-fleet")
    await console.button("Review").click()
    await agree(console)
    await becomes(console["status"], "finished")
    await becomes(console["cell"], "succeeded")
    await console.inspect("fleet")


async def _save_a_run_then_delete_it(console):
    await console["cell"].get_by_role("link").click()
    await console.button("Save as a routine").click()
    await console.fill({"Name": "Fill in a claim"})
    await console.field("Keep step 4").uncheck()
    await console.inspect("save-as-routine")
    await console.button("Save").click()
    await expect(console["routine-steps"].get_by_test_id("step")).to_have_count(3)
    await console.choose("Edit", "Delete")
    await console.button("Delete").click()
    await expect(console["routine"]).to_have_count(1)
    await console.inspect("routines")
