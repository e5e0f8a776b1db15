"""Handlers of the browser family. Playwright is imported by the first step that needs it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from surehand.activities.device.handling import Handler, Toolbox
from surehand.capabilities import browser, browser_files, browser_input, browser_reading
from surehand.capabilities.declaration import Capability, Params
from surehand.contracts.acting import Outcome, StepControl
from surehand.host.files.on_device import disk_for

if TYPE_CHECKING:
    from surehand.desktop.ocr import Reader


def _reader(tools: Toolbox) -> "Reader":
    from surehand.desktop.desk import Desk

    return tools.get(Desk).reader


def _handler(capability: Capability[Any, Any], module: str, name: str) -> Handler[Any, Any]:
    """An acting step is an `Action` class, and a reading one a function."""

    async def act(params: Params, step: StepControl, tools: Toolbox) -> Outcome[Any]:
        from surehand.desktop.browser.session import Browser
        from surehand.desktop.browser.visit import Visit

        doer = getattr(import_module(f"surehand.desktop.browser.{module}"), name)
        session = tools.get(Browser)
        # The sites to keep away from grow when the server gains an address.
        session.settings = tools.settings
        visit = Visit(session, step, lambda: _reader(tools), lambda: disk_for(step, tools.settings))
        if capability.acts:
            outcome: Outcome[Any] = await doer(visit, params).run()
            return outcome
        return Outcome(await visit.run(lambda: doer(visit, params)))

    return Handler(capability, act)


HANDLERS: tuple[Handler[Any, Any], ...] = (
    _handler(browser.OPEN_URL, "loading", "OpenUrl"),
    _handler(browser.BACK, "loading", "Back"),
    _handler(browser.FORWARD, "loading", "Forward"),
    _handler(browser.RELOAD, "loading", "Reload"),
    _handler(browser.LIST_TABS, "switching", "list_tabs"),
    _handler(browser.SWITCH_TAB, "switching", "SwitchTab"),
    _handler(browser.CLOSE_TAB, "switching", "CloseTab"),
    _handler(browser_input.CLICK, "pointing", "Click"),
    _handler(browser_input.DOUBLE_CLICK, "pointing", "DoubleClick"),
    _handler(browser_input.RIGHT_CLICK, "pointing", "RightClick"),
    _handler(browser_input.HOVER, "pointing", "Hover"),
    _handler(browser_input.CHECK, "pointing", "Check"),
    _handler(browser_input.UNCHECK, "pointing", "Uncheck"),
    _handler(browser_input.SCROLL, "pointing", "Scroll"),
    _handler(browser_input.FILL, "entering", "Fill"),
    _handler(browser_input.SELECT, "entering", "Select"),
    _handler(browser_input.PRESS, "entering", "Press"),
    _handler(browser_reading.SNAPSHOT, "reading", "snapshot"),
    _handler(browser_reading.READ_TEXT, "reading", "read_text"),
    _handler(browser_reading.READ_TABLE, "reading", "read_table"),
    _handler(browser_reading.WAIT, "reading", "wait"),
    _handler(browser_reading.SCREENSHOT, "reading", "screenshot"),
    _handler(browser_files.UPLOAD, "transfers", "Upload"),
    _handler(browser_files.DOWNLOAD, "transfers", "Download"),
)
