"""Capabilities for windows, programs and the clipboard."""

from dataclasses import replace
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from surehand.capabilities.action_report import ActionReport
from surehand.capabilities.declaration import Capability, Care, Cautious, Params, Sends, Sensitive, acting, looking
from surehand.capabilities.desktop_targets import Action, Box, InWindow, WindowName, WindowReport, WindowState
from surehand.capabilities.expectation import Verifiable
from surehand.capabilities.targets import Label
from surehand.contracts.base import Text, Wire
from surehand.contracts.problems import Refused
from surehand.contracts.states import Risk

Coordinate = Annotated[int, Field(ge=-30_000, le=30_000)]
Length = Annotated[int, Field(ge=50, le=30_000)]


class NoParams(Params):
    pass


class WindowParams(Params):
    window: WindowName


class Screen(Wire):
    bounds: Box
    primary: bool
    scale: float


class WindowList(Wire):
    windows: list[WindowState]
    """Front to back."""
    monitors: list[Screen]


class ChangeParams(Action, InWindow):
    pass


class CloseParams(ChangeParams, Cautious):
    pass


class PlaceParams(ChangeParams):
    """In screen pixels. What is left out stays as it is."""

    x: Coordinate | None = None
    y: Coordinate | None = None
    width: Length | None = None
    height: Length | None = None

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if (self.x, self.y, self.width, self.height) == (None,) * 4:
            raise Refused(Text(en="needs x, y, width or height", zh="需要 x、y、width 或 height"))
        return self


class PlaceReport(WindowReport):
    frame: Box | None = None
    """Where the window is afterwards."""


class ProgramQuery(Params):
    name: Label | None = None
    """Only programs with this in their name."""


class ProgramList(Wire):
    programs: list[str]


class LaunchParams(Action, Cautious, Verifiable):
    name: Annotated[Label, Sensitive()]
    """As the Start or application menu shows it, or the program's file name."""
    title: Label | None = None
    """Wait for the window with this title, such as the one after a splash screen."""
    dry_run: bool = False


class ClipboardText(Wire):
    text: str | None
    """None if the clipboard holds no text."""


class WriteClipboardParams(Params):
    text: Annotated[str, Field(pattern=r"^[^\x00]*$")]
    dry_run: bool = False


def _change(id: str, summary: Text, en: str, zh: str) -> Capability[ChangeParams, WindowReport]:
    return acting(id, ChangeParams, WindowReport, summary, (en, zh), sends=Sends.NOTHING)


LIST_WINDOWS = looking(
    "desktop.list_windows",
    NoParams,
    WindowList,
    Text(en="List the open windows and the monitors.", zh="列出已打开的窗口和显示器。"),
    ("List windows", "列出窗口"),
    everyday=True,
)
RESOLVE_WINDOW = looking(
    "desktop.resolve_window",
    WindowParams,
    WindowState,
    Text(en="Find exactly one window, for later steps to use.", zh="确定唯一的窗口，供后续步骤使用。"),
    ("Find the window {window.title}", "查找窗口 {window.title}"),
)
FOCUS = _change(
    "desktop.focus",
    Text(en="Bring a window to the front and give it the keyboard.", zh="将窗口置于前台并获得键盘焦点。"),
    "Switch to the window {window.title}",
    "切换到窗口 {window.title}",
)
MINIMIZE = _change(
    "desktop.minimize",
    Text(en="Minimize a window.", zh="最小化窗口。"),
    "Minimize the window {window.title}",
    "最小化窗口 {window.title}",
)
RESTORE = _change(
    "desktop.restore",
    Text(en="Show a minimized window again.", zh="还原已最小化的窗口。"),
    "Restore the window {window.title}",
    "还原窗口 {window.title}",
)
RAISE = _change(
    "desktop.raise",
    Text(en="Put a window above the others, without asking for the keyboard.", zh="将窗口置于最上层，不请求键盘焦点。"),
    "Raise the window {window.title}",
    "置顶窗口 {window.title}",
)
CLOSE = acting(
    "desktop.close",
    CloseParams,
    WindowReport,
    Text(
        en="Ask a window to close. A question that it asks is reported, never answered.",
        zh="请求关闭窗口。窗口提出的询问只会上报，不会代为回答。",
    ),
    ("Close the window {window.title}", "关闭窗口 {window.title}"),
    sends=Sends.NOTHING,
)
PLACE = acting(
    "desktop.place",
    PlaceParams,
    PlaceReport,
    Text(en="Move or resize a window.", zh="移动窗口或调整其大小。"),
    ("Move the window {window.title} to {x}, {y}", "将窗口 {window.title} 移到 {x}, {y}"),
    ("Resize the window {window.title} to {width} by {height}", "将窗口 {window.title} 调整为 {width} 乘 {height}"),
    sends=Sends.NOTHING,
)
LIST_PROGRAMS = looking(
    "desktop.list_programs",
    ProgramQuery,
    ProgramList,
    Text(en="List the installed programs.", zh="列出已安装的程序。"),
    ("List programs", "列出程序"),
    ("List programs named {name}", "列出名称包含 {name} 的程序"),
)
LAUNCH = acting(
    "desktop.launch",
    LaunchParams,
    WindowReport,
    Text(en="Start an installed program and wait for its window.", zh="启动已安装的程序并等待其窗口出现。"),
    ("Launch {name}", "启动 {name}"),
    everyday=True,
    sends=Sends.NOTHING,
)
# The clipboard often holds a password that the screen never showed.
READ_CLIPBOARD = replace(
    looking(
        "desktop.read_clipboard",
        NoParams,
        ClipboardText,
        Text(en="Read the text on the clipboard.", zh="读取剪贴板中的文字。"),
        ("Read the clipboard", "读取剪贴板"),
    ),
    risk=Risk.MEDIUM,
    care=Care.ORDINARY,
)
WRITE_CLIPBOARD = acting(
    "desktop.write_clipboard",
    WriteClipboardParams,
    ActionReport,
    Text(en="Put text on the clipboard.", zh="将文字放入剪贴板。"),
    ("Copy {text} to the clipboard", "将 {text} 复制到剪贴板"),
    sends=Sends.ANYWHERE,
)

CAPABILITIES: tuple[Capability[Any, Any], ...] = (
    LIST_WINDOWS, RESOLVE_WINDOW, FOCUS, MINIMIZE, RESTORE, RAISE, PLACE, CLOSE,
    LIST_PROGRAMS, LAUNCH, READ_CLIPBOARD, WRITE_CLIPBOARD,
)  # fmt: skip
