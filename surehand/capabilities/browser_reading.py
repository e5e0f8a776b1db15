"""Capabilities that read the page and change nothing."""

from typing import Annotated, Any, Self

from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

from surehand.capabilities.browser_input import on_page
from surehand.capabilities.browser_targets import NEEDS_TARGET, Finding, PageExpectation, PageFacts, PageTarget
from surehand.capabilities.declaration import Capability, Params, looking
from surehand.capabilities.targets import Label
from surehand.contracts.assistant import ConversationMode
from surehand.contracts.base import Text, Wire
from surehand.contracts.problems import Refused


class Portion(Params):
    offset: NonNegativeInt = 0
    """Characters to skip, to go on after a truncated answer."""
    max_chars: Annotated[int, Field(ge=1, le=50_000)] = 20_000


class ReadTextParams(Portion, Finding):
    target: PageTarget | None = None
    """By default, the whole page."""


class PageText(PageFacts):
    text: str
    total_chars: int
    truncated: bool
    """More follows."""


class ReadTableParams(Finding):
    table: Label | None = None
    """The table's caption, or one of its column headers. Needed if the page has several."""
    nth: PositiveInt | None = None
    """Of several tables, this one, from 1."""
    offset: NonNegativeInt = 0
    """Rows to skip, to go on after a truncated answer."""
    max_rows: Annotated[int, Field(ge=1, le=10_000)] = 1000


class PageTable(PageFacts):
    headers: tuple[str, ...]
    """Empty if the page marks none. Stacked headers are joined by ` / `."""
    rows: tuple[tuple[str, ...], ...]
    """A cell that spans rows or columns is repeated in each."""
    total_rows: int
    """Rows now in the page. It may have more on other pages, or load more as it scrolls."""
    truncated: bool
    """More rows follow."""


class PageWaitParams(Params):
    until: PageExpectation
    target: PageTarget | None = None
    """The control that `value` and `checked` speak of."""

    @model_validator(mode="after")
    def _can_be_checked(self) -> Self:
        if self.until.about_target and not self.target:
            raise Refused(NEEDS_TARGET)
        return self


class PageScreenshotParams(Params):
    full_page: bool = False
    """Also what is scrolled out of view, down to 16,000 pixels."""


class PageImage(Wire):
    artifact_id: str
    x: int
    y: int
    """Where the picture starts on the page, in the pixels that `within` counts."""
    width: int
    height: int


class PageScreenshot(PageFacts):
    image: PageImage
    truncated: bool


SNAPSHOT = looking(
    "browser.snapshot",
    Portion,
    PageText,
    Text(
        en="List the page's controls and text, as steps would name them.",
        zh="列出网页的控件和文字，名称可直接用于步骤。",
    ),
    ("Look at the page", "查看网页"),
    everyday=True,
    mode=ConversationMode.CHAT,
)
READ_TEXT = looking(
    "browser.read_text",
    ReadTextParams,
    PageText,
    Text(en="Read the page's text, or one control's.", zh="读取整个网页或某个控件的文字。"),
    ("Read the page", "读取网页"),
    *on_page("Read @", "读取 @"),
    everyday=True,
    mode=ConversationMode.CHAT,
)
READ_TABLE = looking(
    "browser.read_table",
    ReadTableParams,
    PageTable,
    Text(en="Read a table on the page as rows.", zh="按行读取网页上的表格。"),
    ("Read the page's table", "读取网页表格"),
    ("Read the page's table {table}", "读取网页表格 {table}"),
    everyday=True,
    mode=ConversationMode.CHAT,
)
WAIT = looking(
    "browser.wait",
    PageWaitParams,
    PageFacts,
    Text(en="Wait until something is true of the page.", zh="等待网页满足某个条件。"),
    ("Wait for {until.text} on the page", "在网页上等待出现 {until.text}"),
    ("Wait until the page no longer shows {until.absent}", "在网页上等待 {until.absent} 消失"),
)
SCREENSHOT = looking(
    "browser.screenshot",
    PageScreenshotParams,
    PageScreenshot,
    Text(en="Take a picture of the page.", zh="截取网页。"),
    ("Take a screenshot of the page", "截取网页"),
)

CAPABILITIES: tuple[Capability[Any, Any], ...] = (SNAPSHOT, READ_TEXT, READ_TABLE, WAIT, SCREENSHOT)
