"""Capabilities that work a window's controls."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from surehand.capabilities.declaration import Capability, Cautious, Params, Sends, TakesSecret, acting
from surehand.capabilities.desktop_targets import Action, InWindow, Spot, WindowReport
from surehand.capabilities.keys import Chord
from surehand.capabilities.targets import Target, aimed
from surehand.contracts.base import Text
from surehand.contracts.problems import Refused, one_of


def _typeable(text: str) -> str:
    # Escape, Backspace and the like would act as keys that the plan's card does not show.
    if re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]", text):
        raise Refused(
            Text(en="must hold no control character but tab and line break", zh="除制表符和换行外不能包含控制字符")
        )
    return text


class Aim(Params):
    target: Target | None = None
    at: Spot | None = None

    @model_validator(mode="after")
    def _one_place(self) -> Self:
        one_of(self, "target", "at")
        return self


class Pointing(Aim, Action, Cautious):
    hold: list[Literal["ctrl", "shift", "alt"]] = Field(max_length=3, default_factory=list)
    """Keys held down meanwhile."""


class MaybeAimed(Action):
    target: Target | None = None
    at: Spot | None = None

    @model_validator(mode="after")
    def _one_place(self) -> Self:
        one_of(self, "target", "at", required=False)
        return self


class Drag(Pointing):
    to: Aim


class Scroll(MaybeAimed):
    """Scrolls at the target, or else in the middle of the window."""

    direction: Literal["up", "down", "left", "right"]
    notches: Annotated[int, Field(ge=1, le=200)] = 3


class Type(MaybeAimed, Cautious):
    """Types at the end of the target, or else at the window's caret."""

    text: Annotated[str, AfterValidator(_typeable), TakesSecret()]
    """A line break presses Enter, and a tab presses Tab."""
    replace: bool = False
    """Replace what the field holds, then read it back unless `expect` is given."""

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not self.text and not self.replace:
            raise Refused(Text(en="needs some text, or replace to empty a field", zh="需要文本；清空字段请用 replace"))
        return self


class TypeReport(WindowReport):
    typed: int = 0
    """Characters sent."""
    value: str | None = None
    """What the field was read to hold afterwards."""


class Hotkey(Action, Cautious):
    keys: Chord
    times: Annotated[int, Field(ge=1, le=200)] = 1


class Perform(Action, Cautious):
    target: Target
    action: Literal["invoke", "set_value", "toggle", "select", "expand", "collapse", "scroll_into_view"]
    value: Annotated[str, TakesSecret()] | None = None

    @model_validator(mode="after")
    def _value_fits(self) -> Self:
        if (self.action == "set_value") != (self.value is not None):
            raise Refused(
                Text(en="takes a value with set_value only, and needs one then", zh="仅 set_value 需要 value")
            )
        return self


class PointingParams(Pointing, InWindow):
    pass


class DragParams(Drag, InWindow):
    pass


class ScrollParams(Scroll, InWindow):
    pass


class TypeParams(Type, InWindow):
    pass


class HotkeyParams(Hotkey, InWindow):
    pass


class PerformParams(Perform, InWindow):
    pass


CLICK = acting(
    "desktop.click",
    PointingParams,
    WindowReport,
    Text(en="Click a control in a window.", zh="点击窗口中的控件。"),
    *aimed("Click @ in {window.title}", "在 {window.title} 中点击 @"),
    everyday=True,
)
DOUBLE_CLICK = acting(
    "desktop.double_click",
    PointingParams,
    WindowReport,
    Text(en="Double-click a control in a window.", zh="双击窗口中的控件。"),
    *aimed("Double-click @ in {window.title}", "在 {window.title} 中双击 @"),
)
RIGHT_CLICK = acting(
    "desktop.right_click",
    PointingParams,
    WindowReport,
    Text(en="Right-click a control in a window.", zh="右键点击窗口中的控件。"),
    *aimed("Right-click @ in {window.title}", "在 {window.title} 中右键点击 @"),
)
HOVER = acting(
    "desktop.hover",
    PointingParams,
    WindowReport,
    Text(en="Rest the pointer on a control.", zh="将指针停在控件上。"),
    ("Hover over {target.text} in {window.title}", "在 {window.title} 中将指针移到 {target.text}"),
    sends=Sends.NOTHING,
)
DRAG = acting(
    "desktop.drag",
    DragParams,
    WindowReport,
    Text(en="Drag from one place in a window to another.", zh="在窗口中从一处拖到另一处。"),
    (
        "Drag {target.text} to {to.target.text} in {window.title}",
        "在 {window.title} 中将 {target.text} 拖到 {to.target.text}",
    ),
)
SCROLL = acting(
    "desktop.scroll",
    ScrollParams,
    WindowReport,
    Text(en="Turn the mouse wheel over a window.", zh="在窗口上滚动鼠标滚轮。"),
    ("Scroll {direction} in {window.title}", "在 {window.title} 中向 {direction} 滚动"),
    ("Scroll {direction} by {notches} in {window.title}", "在 {window.title} 中向 {direction} 滚动 {notches} 格"),
    sends=Sends.NOTHING,
)
TYPE = acting(
    "desktop.type",
    TypeParams,
    TypeReport,
    Text(en="Type text into a window or one of its fields.", zh="向窗口或其中的输入框键入文字。"),
    ("Type {text} in {window.title}", "在 {window.title} 中输入 {text}"),
    *aimed("Type {text} into @ in {window.title}", "在 {window.title} 中向 @ 输入 {text}"),
    everyday=True,
)
HOTKEY = acting(
    "desktop.hotkey",
    HotkeyParams,
    WindowReport,
    Text(en="Press a key or a chord in a window.", zh="在窗口中按下按键或组合键。"),
    ("Press {keys} in {window.title}", "在 {window.title} 中按 {keys}"),
    everyday=True,
)
PERFORM = acting(
    "desktop.perform",
    PerformParams,
    WindowReport,
    Text(en="Work a control through accessibility, without the pointer.", zh="通过辅助功能操作控件，不使用指针。"),
    ("Perform {action} on {target.text} in {window.title}", "在 {window.title} 中对 {target.text} 执行 {action}"),
)

CAPABILITIES: tuple[Capability[Any, Any], ...] = (
    CLICK, DOUBLE_CLICK, RIGHT_CLICK, HOVER, DRAG, SCROLL, TYPE, HOTKEY, PERFORM,
)  # fmt: skip
