"""Capabilities that look at the screen."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, PositiveInt, model_validator

from surehand.capabilities.action_report import Route
from surehand.capabilities.declaration import Capability, Params, Sends, acting, looking
from surehand.capabilities.desktop_input import Aim
from surehand.capabilities.desktop_targets import (
    Action,
    Box,
    InWindow,
    Pictured,
    WindowExpectation,
    WindowName,
    WindowReport,
    WindowState,
)
from surehand.capabilities.targets import Region, Role, Target
from surehand.contracts.base import Text, Wire
from surehand.contracts.problems import one_of


class Area(Params):
    """A window with its menus and dialogs, one monitor, or by default every monitor."""

    window: WindowName | None = None
    monitor: PositiveInt | None = None
    """From 1, as desktop.list_windows orders them."""
    region: Region | None = None
    """Only this part of it."""

    @model_validator(mode="after")
    def _one_area(self) -> Self:
        one_of(self, "window", "monitor", required=False)
        return self


class Look(Pictured):
    snapshot_id: str
    """With a pixel of this picture, it makes an `at` for a later step."""
    area: Box
    """What the picture shows, in screen pixels."""
    covered: bool
    """Other windows hid a part of the window, which was left blank."""


class Capture(Look):
    image: str
    """The picture's artifact id."""


class SeenText(Wire):
    text: str
    box: Box
    """In the picture's pixels."""
    confidence: float


class ScreenText(Look):
    text: str
    boxes: list[SeenText]


class SnapshotParams(Params):
    ocr: bool = True
    """Also read the focused window."""


class Snapshot(Capture):
    windows: list[WindowState]
    text: str | None
    """What the focused window shows."""


class ReadParams(Params):
    window: WindowName
    target: Target | None = None
    """By default, the whole window."""


class Reading(Wire):
    text: str
    """A field's content, or else the control's label."""
    found_by: Route
    checked: bool | None = None
    enabled: bool | None = None
    complete: bool = True
    """False if a part of the window was hidden or over the size limit."""


class WaitParams(Params):
    window: WindowName
    until: WindowExpectation
    target: Target | None = None
    """The control that `value` and `checked` are about."""


class Waited(Wire):
    seconds: float
    window: WindowName | None
    """The window that `until.window` names, or else the one watched, unless it closed."""


class Colour(Wire):
    rgb: str
    share: float


class Analysis(Look):
    brightness: float
    """From 0 to 1."""
    colours: list[Colour]
    """The commonest first."""
    warnings: list[Literal["black", "blank"]]


class ScrollCaptureParams(Action, InWindow):
    target: Target | None = None
    """What to scroll. By default, whatever is in the middle of the window."""
    pages: Annotated[int, Field(ge=1, le=30)] = 10
    """Stop after about this many heights of the scrolling part."""


class ScrollCapture(WindowReport):
    image: str | None = None
    """The artifact id of one tall picture."""
    text: str = ""
    reached_end: bool = False
    continuous: bool = True
    """False if two views did not overlap, so that something may be missing or repeated between them."""


class PreviewParams(Params):
    window: WindowName
    points: Annotated[list[Aim], Field(min_length=1, max_length=20)]


class Mark(Wire):
    x: int
    y: int
    label: str | None
    found_by: Route


class Preview(Capture):
    points: list[Mark]
    """Numbered from 1 in the picture, and in its pixels."""


class ControlsParams(Params):
    window: WindowName
    most: Annotated[int, Field(ge=1, le=1000)] = 300


class ControlState(Wire):
    depth: int
    role: Role | None
    name: str
    value: str | None
    box: Box
    """From the window's top left corner."""
    states: list[str]
    actions: list[str]


class Controls(Wire):
    controls: list[ControlState]
    truncated: bool


CAPTURE = looking(
    "desktop.capture",
    Area,
    Capture,
    Text(en="Take a picture of a window, a monitor or the whole screen.", zh="截取窗口、显示器或整个屏幕。"),
    ("Take a screenshot", "截屏"),
    ("Take a screenshot of the window {window.title}", "截取窗口 {window.title}"),
    ("Take a screenshot of monitor {monitor}", "截取显示器 {monitor}"),
)
SNAPSHOT = looking(
    "desktop.snapshot",
    SnapshotParams,
    Snapshot,
    Text(
        en="See the desktop at once: its windows, a picture, and the focused window's text.",
        zh="一次查看桌面：窗口列表、截图和当前窗口的文字。",
    ),
    ("Look at the desktop", "查看桌面"),
)
OCR = looking(
    "desktop.ocr",
    Area,
    ScreenText,
    Text(en="Recognise the text in a window or on the screen, with its places.", zh="识别窗口或屏幕上的文字及其位置。"),
    ("Recognise the text on the screen", "识别屏幕文字"),
    ("Recognise the text in the window {window.title}", "识别窗口 {window.title} 的文字"),
)
READ = looking(
    "desktop.read",
    ReadParams,
    Reading,
    Text(en="Read a control's content, or all of a window's text.", zh="读取控件的内容或窗口的全部文字。"),
    ("Read the window {window.title}", "读取窗口 {window.title}"),
    ("Read {target.text} in {window.title}", "在 {window.title} 中读取 {target.text}"),
    ("Read the field beside {target.beside} in {window.title}", "在 {window.title} 中读取 {target.beside} 旁边的控件"),
    everyday=True,
)
WAIT = looking(
    "desktop.wait",
    WaitParams,
    Waited,
    Text(en="Wait until something is true of a window.", zh="等待窗口满足某个条件。"),
    ("Wait for {until.text} in {window.title}", "在 {window.title} 中等待出现 {until.text}"),
    ("Wait until {until.absent} is gone from {window.title}", "在 {window.title} 中等待 {until.absent} 消失"),
)
ANALYZE = looking(
    "desktop.analyze",
    Area,
    Analysis,
    Text(
        en="Measure colours and brightness, to tell a black or blank screen.", zh="分析颜色和亮度，判断黑屏或空白画面。"
    ),
    ("Analyze the screen", "分析屏幕"),
    ("Analyze the window {window.title}", "分析窗口 {window.title}"),
)
SCROLL_CAPTURE = acting(
    "desktop.scroll_capture",
    ScrollCaptureParams,
    ScrollCapture,
    Text(
        en="Scroll down a window, and return one tall picture with its text.", zh="向下滚动窗口，返回长截图及其文字。"
    ),
    ("Take a long screenshot of the window {window.title}", "滚动截取窗口 {window.title}"),
    sends=Sends.NOTHING,
)
PREVIEW = looking(
    "desktop.preview",
    PreviewParams,
    Preview,
    Text(en="Mark on a picture where clicks would land.", zh="在截图上标出点击会落在何处。"),
    ("Preview these points in {window.title}", "在 {window.title} 中预览以下位置"),
)
ACCESSIBILITY_SNAPSHOT = looking(
    "desktop.accessibility_snapshot",
    ControlsParams,
    Controls,
    Text(en="List a window's controls with their roles and states.", zh="列出窗口中的控件及其角色和状态。"),
    ("List the controls of the window {window.title}", "列出窗口 {window.title} 的控件"),
    everyday=True,
)

CAPABILITIES: tuple[Capability[Any, Any], ...] = (
    CAPTURE, SNAPSHOT, OCR, READ, WAIT, ANALYZE, SCROLL_CAPTURE, PREVIEW, ACCESSIBILITY_SNAPSHOT,
)  # fmt: skip
