"""Capabilities for files: `files.*` on a device, and the same as `workspace.*` in one's workspace on the server."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Any, Generic, Literal

from pydantic import AwareDatetime, Field

from surehand.capabilities.declaration import Capability, Care, OutputT, Params, ParamsT, Sends, Sensitive
from surehand.contracts.assistant import ConversationMode
from surehand.contracts.base import JsonObject, Text, Wire
from surehand.contracts.files import FileEntry, SavedFile
from surehand.contracts.paths import claims_workspace
from surehand.contracts.states import Risk

FilePath = Annotated[str, Field(min_length=1, max_length=1000), Sensitive()]
NamePattern = Annotated[str, Field(min_length=1, max_length=200)]
Offset = Annotated[int, Field(ge=0, le=10**9)]
Encoding = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{2,20}$")]


class OnPath(Params):
    path: FilePath
    """Relative to the workspace. On a device, also `Downloads/a.csv` (Documents, Desktop, Pictures) or in full."""


class ListParams(Params):
    path: FilePath = "."
    """A folder. By default the workspace."""
    name: NamePattern | None = None
    """A pattern such as `*.csv`, or part of a name. Letter case does not count."""
    offset: Offset = 0


class Listing(Wire):
    entries: list[FileEntry]
    """Newest first."""
    total: int
    next_offset: int | None = None
    now: AwareDatetime
    """By the same clock, to tell what yesterday was."""


class SearchParams(ListParams):
    text: Annotated[str, Field(min_length=1, max_length=200)] | None = None
    """What a file must contain. Letter case does not count, and scans are not searched."""


class Match(FileEntry):
    excerpt: str | None = None


class Matches(Wire):
    entries: list[Match]
    """Newest first."""
    next_offset: int | None = None
    complete: bool
    """False if there was too much to look through. Then search a smaller folder."""
    unread: int
    """Files and folders that could not be looked into."""


class ReadParams(OnPath):
    offset: Offset = 0
    """The `next_offset` of the part before."""
    limit: Annotated[int, Field(ge=1)] | None = None
    """At most this many characters, rows or pages."""
    sheet: Annotated[str, Field(min_length=1, max_length=100)] | None = None
    header_row: Offset | None = None
    """Counted from 1; 0 if the table has none. By default it is found below any title."""
    as_text: bool = False
    """Give a table as text, and not as rows."""
    encoding: Encoding | None = None
    """Such as `cp1252` or `gbk`, if it is not recognised."""


class Reading(Wire):
    path: str
    text: str | None = None
    columns: list[str] | None = None
    rows: list[list[str]] | None = None
    above: list[str] | None = None
    """What stands above a table's header."""
    unit: Literal["characters", "rows", "pages"]
    total: int
    next_offset: int | None = None
    sheet: str | None = None
    sheets: list[str] | None = None
    encoding: str | None = None
    warning: str | None = None


class ImageReading(Wire):
    path: str
    image: str
    """The picture's artifact id."""
    width: int
    height: int


class WriteParams(OnPath):
    text: str
    overwrite: bool = False


class EditParams(OnPath):
    old: Annotated[str, Field(min_length=1)]
    """Text that stands in the file exactly once."""
    new: str
    all: bool = False
    """Replace it wherever it stands."""
    encoding: Encoding | None = None


class Edited(SavedFile):
    replaced: int


class MoveParams(OnPath):
    to: FilePath
    """The whole new path, with the name."""
    overwrite: bool = False


class DeleteParams(OnPath):
    recursive: bool = False
    """Delete a folder with all that is in it."""


class Deleted(Wire):
    path: str
    count: int
    """Of files and folders."""


class WaitParams(OnPath):
    name: NamePattern | None = None
    """If given, `path` is a folder, and the file is its newest with such a name, such as `report*.xlsx`."""
    max_age_s: Annotated[int, Field(ge=0, le=10**6)] = 60
    """With `name`: a file that was last changed longer than this before the step is an earlier one."""
    quiet_s: Annotated[float, Field(ge=0.1, le=300)] = 2
    """How long it must stay unchanged."""


class SendParams(OnPath):
    to: FilePath | None = None
    """Its path in the server's workspace. By default its own name, numbered if that is taken."""
    overwrite: bool = False


class ReceiveParams(OnPath):
    file: FilePath
    """Its path in the server's workspace."""
    overwrite: bool = False


def _stays_in_workspace(params: JsonObject, names: tuple[str, ...]) -> bool:
    """A reference is no claim, so it counts as outside."""
    return all(claims_workspace(params.get(name, ".")) for name in names)


def _care(outside: Care, *names: str) -> Callable[[JsonObject], Care]:
    return lambda params: Care.FREE if _stays_in_workspace(params, names) else outside


def _care_of_move(params: JsonObject) -> Care:
    """What has been moved into the workspace can be deleted unasked."""
    if _stays_in_workspace(params, ("path", "to")):
        return Care.FREE
    may_enter = not isinstance(params.get("to"), str) or claims_workspace(params["to"])
    return Care.GUARDED if may_enter and not claims_workspace(params.get("path")) else Care.ORDINARY


def _risk(*names: str) -> Callable[[JsonObject], Risk]:
    return lambda params: Risk.LOW if _stays_in_workspace(params, names) else Risk.MEDIUM


def _texts(*pairs: tuple[str, str]) -> tuple[Text, ...]:
    return tuple(Text(en=en, zh=zh) for en, zh in pairs)


def _on_device(
    name: str,
    params: type[ParamsT],
    output: type[OutputT],
    summary: tuple[str, str],
    *phrases: tuple[str, str],
    acts: bool = False,
    care: Callable[[JsonObject], Care] | None = None,
    paths: tuple[str, ...] = ("path",),
    advanced: bool = True,
) -> Capability[ParamsT, OutputT]:
    return Capability(
        id=f"files.{name}",
        summary=_texts(summary)[0],
        params=params,
        output=output,
        risk=_risk(*paths),
        care=care or _care(Care.ORDINARY, *paths),
        acts=acts,
        sends=Sends.NOTHING,
        uses_desktop=False,
        advanced=advanced,
        phrases=_texts(*phrases),
    )


@dataclass(frozen=True)
class Operation(Generic[ParamsT, OutputT]):
    on_device: Capability[ParamsT, OutputT]
    on_server: Capability[ParamsT, OutputT]


def _both(
    capability: Capability[ParamsT, OutputT], summary: tuple[str, str], *, advanced: bool = True
) -> Operation[ParamsT, OutputT]:
    on_server = replace(
        capability,
        id=capability.id.replace("files.", "workspace."),
        summary=_texts(summary)[0],
        risk=Risk.LOW,
        care=Care.FREE,
        on_server=True,
        mode=ConversationMode.CHAT if capability.acts else ConversationMode.MINIMAL,
        advanced=advanced,
        # In front, because a slot at the end of a typed command takes all that follows.
        phrases=_texts(
            *((f"On the server, {p.en[0].lower()}{p.en[1:]}", f"在服务器上{p.zh}") for p in capability.phrases)
        ),
    )
    return Operation(capability, on_server)


LIST = _both(
    _on_device(
        "list",
        ListParams,
        Listing,
        (
            "List a folder on the device, newest first: Downloads, Documents, Desktop, a full path, or . (workspace).",
            "按从新到旧列出设备上的文件夹：下载、文档、桌面、完整路径，或 .（工作区）。",
        ),
        ("List my files", "列出我的文件"),
        ("List the folder {path}", "列出文件夹 {path}"),
        ("List the files named {name} in {path}", "列出 {path} 中名为 {name} 的文件"),
        advanced=False,
    ),
    ("List a folder of the workspace on the server.", "列出服务器工作区中的文件夹。"),
)
SEARCH = _both(
    _on_device(
        "search",
        SearchParams,
        Matches,
        ("Find files by name or content, in a folder on the device and below.", "按名称或内容查找设备上的文件。"),
        ("Search the folder {path} for the name {name}", "在文件夹 {path} 中查找名称 {name}"),
        ("Search the folder {path} for the text {text}", "在文件夹 {path} 中查找文本 {text}"),
    ),
    ("Find files by name or content in the workspace on the server.", "按名称或内容查找服务器工作区中的文件。"),
)
READ = _both(
    _on_device(
        "read",
        ReadParams,
        Reading,
        (
            "Read a file on the device: text, CSV or xlsx as rows, docx, PDF or a scan.",
            "读取设备上的文件：文本、CSV 或 xlsx（按行）、docx、PDF 或扫描件。",
        ),
        ("Read the file {path}", "读取文件 {path}"),
        advanced=False,
    ),
    ("Read an attachment or other file in the workspace on the server.", "读取服务器工作区中的附件或其他文件。"),
    advanced=False,
)
READ_IMAGE = _both(
    _on_device(
        "read_image",
        OnPath,
        ImageReading,
        ("Look at an image file on the device.", "查看设备上的图片文件。"),
        ("Show the image file {path}", "查看图片文件 {path}"),
    ),
    ("Look at an image in the workspace on the server.", "查看服务器工作区中的图片。"),
)
WRITE = _both(
    _on_device(
        "write",
        WriteParams,
        SavedFile,
        ("Write a text file on the device.", "在设备上写入文本文件。"),
        ("Write the file {path} with the text {text}", "写入文件 {path}，内容为 {text}"),
        acts=True,
    ),
    ("Write a text file for the user to download.", "在服务器工作区写入文本文件，供用户下载。"),
    advanced=False,
)
EDIT = _both(
    _on_device(
        "edit",
        EditParams,
        Edited,
        ("Replace text in a file on the device.", "替换设备上文件中的文本。"),
        ("Edit the file {path}, replacing {old} with {new}", "编辑文件 {path}，把 {old} 替换为 {new}"),
        acts=True,
    ),
    ("Replace text in a file in the workspace on the server.", "替换服务器工作区文件中的文本。"),
)
MOVE = _both(
    _on_device(
        "move",
        MoveParams,
        FileEntry,
        ("Move or rename a file or folder on the device.", "移动或重命名设备上的文件或文件夹。"),
        ("Move the file {path} to {to}", "移动文件 {path} 到 {to}"),
        acts=True,
        care=_care_of_move,
        paths=("path", "to"),
    ),
    ("Move or rename a file or folder in the workspace on the server.", "移动或重命名服务器工作区中的文件或文件夹。"),
)
DELETE = _both(
    _on_device(
        "delete",
        DeleteParams,
        Deleted,
        ("Delete a file or folder on the device, for good.", "永久删除设备上的文件或文件夹。"),
        ("Permanently delete {path}", "永久删除 {path}"),
        acts=True,
        care=_care(Care.GUARDED, "path"),
    ),
    ("Delete a file or folder in the workspace on the server, for good.", "永久删除服务器工作区中的文件或文件夹。"),
)
WAIT = _both(
    _on_device(
        "wait",
        WaitParams,
        FileEntry,
        ("Wait until a file on the device is completely written.", "等待设备上的文件写入完成。"),
        ("Await the complete file {path}", "等待文件写入完成：{path}"),
        ("Await a new file named {name} in {path}", "等待 {path} 中名为 {name} 的新文件写入完成"),
    ),
    ("Wait until a file is in the workspace on the server.", "等待文件出现在服务器工作区中。"),
)
SEND = _on_device(
    "send",
    SendParams,
    SavedFile,
    (
        "Copy a file from the device to the server, for the user to download.",
        "把设备上的文件复制到服务器，供用户下载。",
    ),
    ("Send me the file {path}", "把文件 {path} 发给我"),
    acts=True,
    advanced=False,
)
RECEIVE = _on_device(
    "receive",
    ReceiveParams,
    SavedFile,
    ("Copy an attachment or other file from the server to the device.", "把服务器上的附件或其他文件复制到设备。"),
    ("Copy the server's file {file} to {path}", "把服务器上的文件 {file} 复制到 {path}"),
    acts=True,
)

_OPERATIONS: tuple[Operation[Any, Any], ...] = (LIST, SEARCH, READ, READ_IMAGE, WRITE, EDIT, MOVE, DELETE, WAIT)
CAPABILITIES: tuple[Capability[Any, Any], ...] = (
    *(each.on_device for each in _OPERATIONS),
    SEND,
    RECEIVE,
    *(each.on_server for each in _OPERATIONS),
)
