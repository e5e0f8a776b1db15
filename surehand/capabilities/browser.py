"""Capabilities that move the device's own browser between pages and tabs."""

from typing import Any, Self

from pydantic import PositiveInt, model_validator

from surehand.capabilities.browser_targets import Finding, PageAction, PageReport
from surehand.capabilities.declaration import Capability, Params, Sends, acting, looking
from surehand.capabilities.targets import Label
from surehand.capabilities.web_address import WebAddress
from surehand.contracts.assistant import ConversationMode
from surehand.contracts.base import Text, Wire
from surehand.contracts.problems import one_of


class LoadParams(PageAction):
    allow_error_status: bool = False
    """Succeed even if the site answers with HTTP 400 or above."""


class OpenUrlParams(LoadParams):
    url: WebAddress
    """An http or https address."""
    new_tab: bool = False
    """Keep the plan's present tab, and go on in a new one."""


class OpenedPage(PageReport):
    loaded: bool = False
    """False if an image or frame was still loading, which leaves a step without `expect` unverified."""


class SwitchTabParams(PageAction, Finding):
    """With neither `tab` nor `title`: the new tab or pop-up that the plan's present tab opened."""

    tab: PositiveInt | None = None
    """Its number, from an earlier step's output."""
    title: Label | None = None
    """Its whole title."""

    @model_validator(mode="after")
    def _names_one_tab(self) -> Self:
        one_of(self, "tab", "title", required=False)
        return self


class ListTabsParams(Params):
    pass


class TabEntry(Wire):
    tab: int
    url: str
    title: str
    current: bool
    """Steps act on this one."""
    opened_by: int | None


class Tabs(Wire):
    tabs: tuple[TabEntry, ...]


OPEN_URL = acting(
    "browser.open_url",
    OpenUrlParams,
    OpenedPage,
    Text(en="Open a web page in Surehand's browser.", zh="在 Surehand 的浏览器中打开网页。"),
    ("Open {url}", "打开 {url}"),
    ("Go to {url}", "访问 {url}"),
    everyday=True,
    mode=ConversationMode.CHAT,
)
BACK = acting(
    "browser.back",
    LoadParams,
    OpenedPage,
    Text(en="Go to the previous page.", zh="返回上一个网页。"),
    ("Go back a page", "网页后退"),
    sends=Sends.NOTHING,
)
FORWARD = acting(
    "browser.forward",
    LoadParams,
    OpenedPage,
    Text(en="Go to the next page in the tab's history.", zh="前进到标签页历史中的下一个网页。"),
    ("Go forward a page", "网页前进"),
    sends=Sends.NOTHING,
)
RELOAD = acting(
    "browser.reload",
    LoadParams,
    OpenedPage,
    Text(en="Load the page again, unless that would resend a form.", zh="重新加载网页；不会重复提交表单。"),
    ("Reload the page", "刷新网页"),
    sends=Sends.NOTHING,
)
LIST_TABS = looking(
    "browser.list_tabs",
    ListTabsParams,
    Tabs,
    Text(en="List the tabs of Surehand's browser.", zh="列出 Surehand 浏览器的标签页。"),
    ("List the browser tabs", "列出浏览器标签页"),
)
SWITCH_TAB = acting(
    "browser.switch_tab",
    SwitchTabParams,
    PageReport,
    Text(en="Choose the tab that later steps work in.", zh="选择后续步骤使用的标签页。"),
    ("Use browser tab {tab}", "使用第 {tab} 号浏览器标签页"),
    ("Use the browser tab titled {title}", "使用标题为 {title} 的浏览器标签页"),
    ("Use the newly opened browser tab", "使用新打开的浏览器标签页"),
    sends=Sends.NOTHING,
)
CLOSE_TAB = acting(
    "browser.close_tab",
    PageAction,
    PageReport,
    Text(en="Close the plan's tab and return to its previous one.", zh="关闭当前标签页并回到之前使用的标签页。"),
    ("Close the browser tab", "关闭浏览器标签页"),
    sends=Sends.NOTHING,
)

CAPABILITIES: tuple[Capability[Any, Any], ...] = (OPEN_URL, BACK, FORWARD, RELOAD, LIST_TABS, SWITCH_TAB, CLOSE_TAB)
