"""Every page, empty, filled and failed, and its dialogs. CONSOLE_SCREENSHOTS names a folder for pictures."""

import re

import pytest
from playwright.async_api import expect

from tests.console.driving import EVERY_LOOK, PHONE, TWO_LOOKS
from tests.console.furnishing import GIVEN_WORDS
from tests.console.touring import enter, pages, tour

REFUSAL = {"error": {"code": "TEST", "message": "The server refused this.", "correlation_id": "", "details": {}}}


@pytest.mark.timeout(1800)
async def test_gallery(server, furnish, open_console):
    console = await enter(await open_console(server), server.owner)
    console.given_words = f"{GIVEN_WORDS} owner desk test Test Default Sends"
    await tour(console, pages(), "-empty", looks=TWO_LOOKS)

    await console.page.goto("about:blank")
    office = await furnish(fleet_size=64)
    addresses = pages(office.samples)
    await tour(await enter(console, server.owner), addresses, looks=EVERY_LOOK)
    await open_dialogs(console, addresses)
    await fail_to_load(console, addresses)

    approver = await enter(await open_console(server), office.people["approver"])
    await approver.go("/approvals")
    await expect(approver["approve"]).to_be_enabled()
    await approver.inspect("approver", looks=EVERY_LOOK)
    await approver.page.set_viewport_size(PHONE)
    await approver["approve"].scroll_into_view_if_needed()
    await approver.inspect("approver-deciding", looks=[look for look in EVERY_LOOK if look[-1] == PHONE])

    console = await open_console(server)
    await console.page.goto(await office.restore())
    await console["restored"].get_by_role("link").click()
    await console.rest()
    await console.inspect("restored", looks=EVERY_LOOK)


async def open_dialogs(console, addresses):
    """The first of each name, by keyboard. Escape must give the focus back."""
    for name, address in addresses.items():
        await console.go(address)
        buttons = console.page.locator(".document [aria-haspopup=dialog]:enabled")
        labels = await buttons.all_inner_texts()
        for label in dict.fromkeys(labels):
            await (button := buttons.nth(labels.index(label))).press("Enter")
            await expect(console.page.get_by_role("dialog")).to_be_visible()
            await console.rest()
            await console.inspect(f"{name}-dialog-{re.sub(r'[^a-z]+', '-', label.lower())}", looks=TWO_LOOKS)
            await console.page.keyboard.press("Escape")
            await expect(button).to_be_focused()


async def fail_to_load(console, addresses):
    """A page that could not read must say so, and not look empty."""
    await console.page.route(re.compile("/api/v1/(?!session)"), lambda route: route.fulfill(status=409, json=REFUSAL))
    await console.page.reload()
    for name, address in addresses.items():
        await console.go(address)
        if name != "settings" and "refused this" not in await console.page.get_by_role("main").inner_text():
            console.faults.append(f"{address} hides that it could not be read")
    await console.go("/devices")
    console.given_words += REFUSAL["error"]["message"]
    await console.inspect("devices-failed", looks=TWO_LOOKS)
