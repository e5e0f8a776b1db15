import pytest
from playwright.async_api import async_playwright, expect

from surehand.desktop.browser.installed import installed_browsers
from tests.console.driving import DESKTOP, Console
from tests.console.furnishing import Furnished
from tests.mcp_client.conftest import scripted  # noqa: F401
from tests.support.model_server import ModelServer
from tests.support.site import Site
from tests.support.stack import Stack

PATIENCE_MS = 90_000


@pytest.fixture(scope="module")
async def chromium():
    expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=installed_browsers(None)[0].program)
        yield browser
        await browser.close()


@pytest.fixture
async def open_console(chromium):
    """Makes browsers that share nothing. Each must end with no uncaught error, policy violation or foreign request."""
    consoles = []

    async def opened(stack, **options):
        context = await chromium.new_context(
            **{"viewport": DESKTOP, "locale": "en-US", "reduced_motion": "reduce", **options}
        )
        context.set_default_timeout(PATIENCE_MS)
        consoles.append(Console(await context.new_page(), stack))
        return consoles[-1]

    yield opened
    for console in consoles:
        await console.page.context.close()
    faults = [fault for console in consoles for fault in console.faults]
    assert not faults, "\n".join(faults)


@pytest.fixture
async def console(open_console, stack):
    return await (await open_console(stack)).sign_in()


@pytest.fixture
def site():
    with Site() as running:
        yield running


@pytest.fixture(scope="module")
def model():
    with ModelServer() as running:
        yield running


@pytest.fixture
def furnish(server, model, site, scripted, tmp_path):  # noqa: F811
    async def filled(fleet_size=6):
        return await Furnished(server).fill(model, site, (await scripted()).url, tmp_path, fleet_size)

    return filled


@pytest.fixture(scope="module")
def strict_stack(model):
    """It has a scripted model, and anything that acts needs approval."""
    with Stack(env={**model.environment, "SUREHAND_APPROVAL_FROM": "medium"}) as running:
        yield running


@pytest.fixture(scope="module")
def cookies():
    """Of those who have joined, by role."""
    return {}
