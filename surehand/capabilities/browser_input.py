"""Capabilities that work a page's controls."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from surehand.capabilities.browser_targets import Finding, PageAction, PageReport, PageTarget
from surehand.capabilities.declaration import Capability, Sends, TakesSecret, acting
from surehand.capabilities.keys import Chord
from surehand.capabilities.targets import Label, aimed
from surehand.contracts.base import Text
from surehand.contracts.problems import Refused


class OnControl(PageAction, Finding):
    target: PageTarget


class Repeatable(PageAction):
    repeatable: bool = False
    """Doing this twice is harmless: if `expect` fails, find the target again and retry, three times in all."""

    @model_validator(mode="after")
    def _knows_when_to_repeat(self) -> Self:
        if self.repeatable and not self.expect:
            raise Refused(Text(en="needs expect to be repeatable", zh="使用 repeatable 时需要 expect"))
        return self


class PageClickParams(OnControl, Repeatable):
    hold: list[Literal["ctrl", "shift", "alt"]] = Field(max_length=3, default_factory=list)
    """Keys held down meanwhile."""


class FillParams(OnControl):
    text: Annotated[str, TakesSecret()]
    """Replaces what the field holds. A date is written `2027-01-31`, and a time `14:30`."""


class SelectParams(OnControl):
    option: Label
    """The option's whole label."""


class FieldReport(PageReport):
    value: str | None = None
    """What the field was read to hold afterwards. A password or secret is never given."""


class PressParams(Repeatable, Finding):
    keys: Chord
    """One chord: modifiers, then a key. It goes to the page, never to the browser's own menus."""
    target: PageTarget | None = None
    """The control to focus first."""
    times: Annotated[int, Field(ge=1, le=200)] = 1


class PageScrollParams(PageAction, Finding):
    target: PageTarget | None = None
    """Where to turn the wheel; by default, the middle of the page. With no direction, it is brought into view."""
    direction: Literal["up", "down", "left", "right"] | None = None
    notches: Annotated[int, Field(ge=1, le=200)] = 3

    @model_validator(mode="after")
    def _goes_somewhere(self) -> Self:
        if not (self.target or self.direction):
            raise Refused(Text(en="needs a direction or a target", zh="需要 direction 或 target"))
        return self


def on_page(en: str, zh: str) -> tuple[tuple[str, str], ...]:
    return aimed(f"{en} on the page", f"在网页上{zh}")


CLICK = acting(
    "browser.click",
    PageClickParams,
    PageReport,
    Text(en="Click a control on the page.", zh="点击网页上的控件。"),
    *on_page("Click @", "点击 @"),
    everyday=True,
)
DOUBLE_CLICK = acting(
    "browser.double_click",
    PageClickParams,
    PageReport,
    Text(en="Double-click a control on the page.", zh="双击网页上的控件。"),
    *on_page("Double-click @", "双击 @"),
)
RIGHT_CLICK = acting(
    "browser.right_click",
    PageClickParams,
    PageReport,
    Text(en="Right-click a control, for the page's own menu.", zh="右键点击控件，打开网页自己的菜单。"),
    *on_page("Right-click @", "右键点击 @"),
)
HOVER = acting(
    "browser.hover",
    OnControl,
    PageReport,
    Text(en="Rest the pointer on a control of the page.", zh="将指针停在网页的控件上。"),
    *on_page("Hover over @", "将指针移到 @"),
)
FILL = acting(
    "browser.fill",
    FillParams,
    FieldReport,
    Text(en="Replace the text of a field on the page, and read it back.", zh="替换网页输入框的内容并回读核对。"),
    *on_page("Fill @ with {text}", "将 @ 填写为 {text}"),
    everyday=True,
)
SELECT = acting(
    "browser.select",
    SelectParams,
    FieldReport,
    Text(en="Choose an option of a list on the page, and read it back.", zh="选择网页下拉列表的选项并回读核对。"),
    *on_page("Select {option} for @", "将 @ 选为 {option}"),
    everyday=True,
)
CHECK = acting(
    "browser.check",
    OnControl,
    PageReport,
    Text(en="Tick a checkbox or radio button, unless it is ticked.", zh="勾选复选框或单选按钮；已勾选则不操作。"),
    *on_page("Tick @", "勾选 @"),
    everyday=True,
)
UNCHECK = acting(
    "browser.uncheck",
    OnControl,
    PageReport,
    Text(en="Clear a checkbox, unless it is clear.", zh="取消勾选复选框；未勾选则不操作。"),
    *on_page("Untick @", "取消勾选 @"),
)
PRESS = acting(
    "browser.press",
    PressParams,
    PageReport,
    Text(en="Press a key or a chord on the page.", zh="在网页上按下按键或组合键。"),
    ("Press {keys} on the page", "在网页上按 {keys}"),
    ("Press {keys} at {target.text} on the page", "在网页上对 {target.text} 按 {keys}"),
    everyday=True,
)
SCROLL = acting(
    "browser.scroll",
    PageScrollParams,
    PageReport,
    Text(en="Scroll the page, or bring a control into view.", zh="滚动网页，或将控件滚动到可见位置。"),
    ("Scroll {direction} on the page", "在网页上向 {direction} 滚动"),
    ("Scroll {direction} over {target.text} on the page", "在网页上于 {target.text} 处向 {direction} 滚动"),
    ("Scroll to {target.text} on the page", "在网页上滚动到 {target.text}"),
    sends=Sends.NOTHING,
)

CAPABILITIES: tuple[Capability[Any, Any], ...] = (
    CLICK, DOUBLE_CLICK, RIGHT_CLICK, HOVER, FILL, SELECT, CHECK, UNCHECK, PRESS, SCROLL,
)  # fmt: skip
