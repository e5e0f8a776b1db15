"""Starts the browser, and says why when it does not start."""

import asyncio
import os
import re

from playwright.async_api import BrowserContext, Error, Playwright

from surehand.contracts.errors.browser import BrowserSandboxUnavailable, BrowserStartFailed
from surehand.desktop.browser.installed import installed_browsers, is_root
from surehand.desktop.browser.policies import first_drivable
from surehand.desktop.browser.profile import Profile
from surehand.desktop.system import has_display
from surehand.settings.browser import BrowserSettings
from surehand.settings.home import without_own_settings

_START_WITHIN_MS = 90_000
# Playwright's own switches already turn off updates, sync and most background requests.
_SWITCHES = (
    "--disable-auto-reload",
    "--disable-domain-reliability",
    "--hide-crash-restore-bubble",
    "--no-pings",
    # No switch turns off these two calls home, so they get a port that the browser itself refuses to connect to.
    "--component-updater=url-source=https://localhost:1",
    "--gaia-url=https://localhost:1",
    # A scroll must have ended when its step does.
    "--disable-smooth-scrolling",
)
_SANDBOX_FAILURE = re.compile(r"No usable sandbox|sandboxing failed|SUID sandbox|Failed to move to new namespace")
_BROWSER_COMPLAINT = re.compile(r"\[err\] (?:\[[^]]*\] )?(.+)")


async def launch(playwright: Playwright, settings: BrowserSettings, profile: Profile) -> BrowserContext:
    browser = first_drivable(installed_browsers(settings.executable))
    await asyncio.to_thread(profile.claim)
    headless = not has_display() if settings.headless is None else settings.headless
    try:
        return await playwright.chromium.launch_persistent_context(
            profile.path,
            executable_path=browser.program,
            headless=headless,
            downloads_path=profile.incoming,
            chromium_sandbox=settings.sandbox and not is_root(),
            args=[*_SWITCHES, "--window-size=1280,900"],
            # Without its prompt, the browser would resend a form on a reload.
            ignore_default_args=["--disable-prompt-on-repost"],
            env={**without_own_settings(os.environ)},
            no_viewport=True,
            # A page that a service worker fetches would not pass the gate.
            service_workers="block",
            # The worker decides when the browser ends.
            handle_sigint=False,
            timeout=_START_WITHIN_MS,
        )
    except Error as error:
        if _SANDBOX_FAILURE.search(error.message):
            raise BrowserSandboxUnavailable from None
        complaints = _BROWSER_COMPLAINT.findall(error.message) or error.message.splitlines()[:1]
        raise BrowserStartFailed(reason=complaints[-1][:300].rstrip("."), browser=browser.program) from None
