"""Getting in, being put out, and what the page is served with."""

import re

import httpx2
from playwright.async_api import expect

from tests.console.driving import becomes, call


async def test_a_used_link_admits_only_the_browser_that_used_it(console, open_console):
    await console.page.goto(console.sign_in_link)
    await expect(console.page).to_have_url(f"{console.stack.url}/app/chat")
    await becomes(console["frame"], "live")

    stranger = await open_console(console.stack)
    await stranger.page.goto(console.sign_in_link)
    await becomes(stranger["signed-out"], "badLink")
    assert "#" not in stranger.page.url
    await expect(stranger["copyable"]).to_have_text("surehand sign-in")
    await stranger.inspect("signed-out")


async def test_signing_out_in_one_tab_clears_the_other(console):
    await console.say("a private remark")
    other = await console.page.context.new_page()
    await other.goto(f"{console.stack.url}/app/settings")
    await other.get_by_test_id("sign-out").click()
    await becomes(other.get_by_test_id("signed-out"), "left")
    await becomes(console["signed-out"], "ended")
    assert "private remark" not in await console.page.content()


async def test_a_conversation_deleted_elsewhere_leaves_the_screen(console):
    await console.say("soon to be gone")
    call(console.stack, "DELETE", f"/conversations/{console.page.url.rsplit('/', 1)[1]}")
    await expect(console["not-loaded"]).to_be_visible()
    await expect(console.page.get_by_text("soon to be gone")).to_have_count(0)


async def test_the_theme_is_set_before_the_console_has_loaded(console):
    await console["account"].click()
    await console.page.get_by_role("radio", name="Dark").click()
    await expect(console["temporal-link"]).to_have_attribute("href", re.compile("^http"))
    await console.page.route("**/assets/index-*.js", lambda route: route.abort())
    await console.page.reload()
    await expect(console.page.locator("html")).to_have_css("color-scheme", "dark")
    await expect(console["frame"]).to_have_count(0)


def test_the_page_has_a_strict_policy_and_its_script_is_compressed_and_kept(stack):
    page = httpx2.get(f"{stack.url}/app/runs/any", trust_env=False)
    policy = page.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert not re.search(r"unsafe|\*|http|data:", policy)
    script = httpx2.get(stack.url + re.search(r"/app/assets/index-[\w-]+\.js", page.text)[0], trust_env=False)
    assert (script.headers["Content-Type"], script.headers["Content-Encoding"]) == ("text/javascript", "gzip")
    assert "immutable" in script.headers["Cache-Control"]
