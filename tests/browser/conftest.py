import pytest

from tests.support.browser import Device
from tests.support.site import Site


@pytest.fixture
def site():
    with Site() as site:
        yield site


@pytest.fixture(scope="package")
async def shared_device(tmp_path_factory):
    async with Device(tmp_path_factory.mktemp("device")) as device:
        yield device


@pytest.fixture
async def device(shared_device):
    """One browser serves most tests, as it does in a worker."""
    settings = shared_device.tools.settings
    yield shared_device
    shared_device.tools.settings = settings
    shared_device.reset()
    browser = shared_device.browser
    for tab in list(browser.tabs.values()):
        if tab is not browser.current and len(browser.tabs) > 1:
            await tab.page.close()


WITNESS = """<script>
window.seen = [];
const witness = (event) => seen.push(`${event.type} ${event.code || event.composedPath().find((it) => it.id)?.id}`);
for (const type of ["click", "dblclick", "contextmenu", "input", "keydown", "keyup"]) addEventListener(type, witness);
</script>"""


@pytest.fixture
def show(device, site):
    """Open a page that keeps its own record of input. Returns a function that reads the record, or an expression."""

    async def show(html):
        await device.open_url(url=site.page("/page", WITNESS + html))
        page = device.page
        return lambda expression="seen": page.evaluate(expression)

    return show


@pytest.fixture
def configure(device):
    def change(**values):
        settings = device.tools.settings
        device.tools.settings = settings.model_copy(update={"browser": settings.browser.model_copy(update=values)})

    return change
