"""What an admin changes in an office that is already at work."""

from playwright.async_api import expect

from tests.console.driving import becomes
from tests.console.touring import enter
from tests.support.callers import ok


async def test_an_admin_manages_standing_work_tools_and_grants(server, furnish, open_console):
    office = await furnish(fleet_size=24)
    admin = await enter(await open_console(server), server.owner)
    for errand in (edit_a_schedule, forget_keys, stop_anothers, sift_a_fleet, enable_tools, type_a_pattern, read_usage):
        await errand(admin, office)
    await review_a_restore(await open_console(server), office)


async def edit_a_schedule(admin, office):
    await admin.go(old := office.samples["/schedules/:id"]["schedule"])
    await admin.link("Edit").click()
    await expect(admin.field("Thu")).to_be_checked()
    await expect(admin.field("Time zone")).to_have_value("Europe/Berlin")
    await admin.fill({"Time": "07:45"})
    await admin.button("Review").click()
    await expect(admin["mandate"]).to_contain_text("ReplacesShow the month-end notice, mon, thu at 08:30")
    await admin["confirm"].click()
    await becomes(admin["status"], "in_force")
    await expect(admin["next-firings"]).to_contain_text("07:45")
    await admin.go(old)
    await expect(admin["error"]).to_have_attribute("data-code", "MANDATE_REPLACED")


async def forget_keys(admin, office):
    await admin.go(office.samples["/tables/:id"]["table-paused"])
    await expect(admin.page.get_by_role("columnheader")).to_have_text(["Row", "State", "claim", "department", "amount"])
    await admin.button("Forget keys").click()
    await admin.fill({"Keys, one a line": "C-1040\nC-9999"})
    await admin.button("Forget").click()
    await expect(admin.page.get_by_role("dialog")).to_contain_text("Forgot 1 key.")
    await expect(admin["kept"].locator("bdi")).to_have_text(["C-9999"])
    await admin.button("Done").click()


async def stop_anothers(admin, office):
    await admin.go("/mandates")
    theirs = admin["overseen-mandate"].filter(has_text="Finance clerk")
    await theirs.get_by_role("button").click()
    await admin.button("Stop for good").click()
    await expect(admin.page.get_by_role("dialog")).to_have_count(0)
    await expect(theirs).to_have_count(0)
    (schedule,) = ok(await office.people["member"].get("schedules"))
    assert "IT admin stopped this" in schedule["mandate"]["error"]["message"]["en"]


async def sift_a_fleet(admin, office):
    await admin.go(office.samples["/fleets/:id"]["fleet"])
    await expect(admin["cell"]).to_have_count(24)
    await admin.page.get_by_role("radio", name="To check").click()
    await expect(admin["cell"]).to_have_text(["pc-0004Failed", "pc-0015Not ready"])
    await admin.go("/devices")
    await admin.page.get_by_role("radio", name="Offline · 1").click()
    await expect(admin["device-row"]).to_contain_text("pc-0015")


async def enable_tools(admin, office):
    await admin.go("/team/mcp")
    await admin.choose("Actions for tracker", "Enable several tools")
    await admin.field("Select all").check()
    await admin.button("Enable").click()
    await expect(admin.page.get_by_role("switch")).to_be_checked()


async def type_a_pattern(admin, office):
    await admin.go("/team/assistant")
    await admin.button("New profile").click()
    await admin.button("Save").click()
    await expect(admin.page.get_by_text("Fill this in.")).to_be_visible()
    await admin.fill({"Name": "Ledger"})
    await admin.page.get_by_text("Single capabilities and patterns").press("Enter")
    await admin.fill({"Search, or type a pattern": "MCP.tracker.*"})
    await admin.page.keyboard.press("Enter")
    await admin.button("Save").click()
    await expect(admin["profile"]).to_have_count(2)
    assert ok(await office.owner.get("profiles"))[-1]["tools"] == {"chat": ["mcp.tracker.*"]}


async def read_usage(admin, office):
    await admin.go("/models/usage")
    await admin["usage"].get_by_role("radio", name="Calls").click()
    await admin.page.get_by_role("slider", name="Calls by day").press("ArrowLeft")
    await expect(admin["day"]).to_contain_text("· 2scripted 1scripted-vision 1")


async def review_a_restore(admin, office):
    await admin.page.goto(await office.restore())
    await admin["restored"].get_by_role("link").click()
    await expect(admin["interrupted"].filter(has_text="ScheduleIT admin").first).to_contain_text("FINANCE-01")
    await expect(admin["journal"].filter(has_text="FINANCE-01")).to_contain_text("Has not connected since")
    await admin.confirm("Finish the review")
    await becomes(admin["restore"], "reviewed")
    await expect(admin["restored"]).to_have_count(0)
