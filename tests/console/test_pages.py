"""Every page once with axe, and an auditor's day, on one furnished server."""

import re

from playwright.async_api import expect

from surehand.services.audit import chain
from tests.console.driving import becomes
from tests.console.touring import SOURCE, enter, pages, routes, tour


def test_the_tour_finds_every_route():
    """A page is written in one of a few ways, and a way that the tour cannot read would go unchecked."""
    assert {"/join", "/chat/:id?", "/runs/:id", "/team/audit", "/fleets/new"} <= set(routes())
    tabs = (SOURCE / "frame/sections.ts").read_text("utf-8")
    assert set(re.findall(r'"(/[^"]+)"', tabs)) <= set(routes())


async def test_every_page_passes_axe_and_an_auditor_follows_a_rejection(server, furnish, open_console):
    office = await furnish()
    console = await open_console(server)
    for outside in ("/join#unknown", "/sign-in#unknown"):
        await console.open(outside)
        await expect(console.page.get_by_test_id(re.compile("^(bad-invitation|signed-out)$"))).to_be_visible()
        await console.inspect(outside[1:].partition("#")[0])
    await console.page.goto("about:blank")
    await tour(await enter(console, server.owner), pages(office.samples))

    await server.drain(chain.extend)
    await _audit(await enter(await open_console(server), office.people["auditor"]), office)


async def _audit(auditor, office):
    await expect(auditor.page).to_have_title("Audit · Team · Surehand")
    await expect(auditor["nav-chat"]).to_have_count(0)
    await auditor.fill({"Action": "approval"})
    await auditor.page.keyboard.press("Enter")
    await expect(auditor["entry"]).to_have_text([re.compile("Rejected a run.*IT admin")])
    _, row = (await auditor.download(auditor.link("Export these"))).splitlines()
    assert "approval.rejected" in row

    await auditor.confirm("Verify")
    await becomes(auditor["verdict"], "intact")
    await office.server.tamper(
        "UPDATE audit_entries SET action = 'approval.granted' WHERE action = 'approval.rejected'"
    )
    await auditor.button("Verify").click()
    await expect(auditor["verdict"]).to_have_attribute("data-tone", "bad")
    await auditor.page.keyboard.press("Escape")
    await expect(auditor.button("Verify")).to_be_focused()

    for place, shown in (("nav-runs", "run"), ("nav-automation", "overseen-mandate")):
        await auditor[place].press("Enter")
        await expect(auditor[shown].first).to_contain_text(re.compile("(IT admin|Finance clerk) on "))
        await expect(auditor.page.get_by_role("heading", level=1)).to_be_focused()
        await expect(auditor[shown].get_by_role("button")).to_have_count(0)
        assert not re.search("INV-|month-end", await auditor.page.content())
    await auditor.go(office.samples["/runs/:id"]["run"])
    await expect(auditor["not-loaded"]).to_be_visible()
