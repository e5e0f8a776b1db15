"""AT-SPI's vocabulary: its objects, and the numbers of the roles and states that matter here."""

from enum import IntEnum
from typing import Any, NamedTuple

from surehand.capabilities.targets import Role
from surehand.desktop.x11.bus import Call

SCREEN_COORDINATES, WINDOW_COORDINATES = 0, 1
LABELLED_BY = 2


class Node(NamedTuple):
    """One accessible object: the bus name of its program, and its path there."""

    program: str
    path: str

    @property
    def ref(self) -> str:
        return self.program + self.path

    def call(self, member: str, signature: str = "", *arguments: Any) -> Call:
        """`member` is an interface and its method, as in `Text.GetText`."""
        interface, method = member.split(".")
        return Call(self.program, self.path, f"org.a11y.atspi.{interface}", method, signature, arguments)

    def get(self, member: str) -> Call:
        interface, name = member.split(".")
        return self._property("Get", "ss", f"org.a11y.atspi.{interface}", name)

    def set_number(self, member: str, number: float) -> Call:
        interface, name = member.split(".")
        return self._property("Set", "ssv", f"org.a11y.atspi.{interface}", name, ("d", number))

    def _property(self, method: str, signature: str, *arguments: Any) -> Call:
        return Call(self.program, self.path, "org.freedesktop.DBus.Properties", method, signature, arguments)


REGISTRY = Node("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root")


class State:
    CHECKED = 1 << 4
    DEFUNCT = 1 << 6
    EDITABLE = 1 << 7
    ENABLED = 1 << 8
    EXPANDABLE = 1 << 9
    EXPANDED = 1 << 10
    FOCUSABLE = 1 << 11
    FOCUSED = 1 << 12
    MULTI_LINE = 1 << 17
    PRESSED = 1 << 20
    SELECTABLE = 1 << 22
    SELECTED = 1 << 23
    SENSITIVE = 1 << 24
    SHOWING = 1 << 25
    INDETERMINATE = 1 << 32
    IS_DEFAULT = 1 << 39
    CHECKABLE = 1 << 41
    READ_ONLY = 1 << 43


class Kind(IntEnum):
    """AT-SPI's roles, named apart from ours."""

    ALERT = 2
    CHECK_BOX = 7
    CHECK_MENU_ITEM = 8
    COLUMN_HEADER = 10
    COMBO_BOX = 11
    DIALOG = 16
    FILE_CHOOSER = 19
    ICON = 26
    IMAGE = 27
    LABEL = 29
    LIST = 31
    LIST_ITEM = 32
    MENU = 33
    MENU_BAR = 34
    MENU_ITEM = 35
    PAGE_TAB = 37
    PANEL = 39
    PASSWORD_TEXT = 40
    POPUP_MENU = 41
    PROGRESS_BAR = 42
    PUSH_BUTTON = 43
    RADIO_BUTTON = 44
    RADIO_MENU_ITEM = 45
    ROW_HEADER = 47
    SCROLL_PANE = 49
    SLIDER = 51
    SPIN_BUTTON = 52
    STATUS_BAR = 54
    TABLE = 55
    TABLE_CELL = 56
    TABLE_COLUMN_HEADER = 57
    TABLE_ROW_HEADER = 58
    TERMINAL = 60
    TEXT = 61
    TOGGLE_BUTTON = 62
    TREE = 65
    TREE_TABLE = 66
    ENTRY = 79
    CAPTION = 81
    HEADING = 83
    LINK = 88
    TABLE_ROW = 90
    TREE_ITEM = 91
    DOCUMENT_WEB = 95
    LIST_BOX = 98
    GROUPING = 99
    STATIC = 116
    PUSH_BUTTON_MENU = 129
    SWITCH = 130


_KINDS_OF_ROLE: dict[Role, tuple[Kind, ...]] = {
    "button": (Kind.PUSH_BUTTON, Kind.TOGGLE_BUTTON, Kind.PUSH_BUTTON_MENU),
    "checkbox": (Kind.CHECK_BOX, Kind.SWITCH),
    "radio": (Kind.RADIO_BUTTON,),
    "textbox": (Kind.TEXT, Kind.ENTRY, Kind.PASSWORD_TEXT, Kind.SPIN_BUTTON, Kind.TERMINAL),
    "combobox": (Kind.COMBO_BOX,),
    "link": (Kind.LINK,),
    "menu": (Kind.MENU, Kind.MENU_BAR, Kind.POPUP_MENU),
    "menuitem": (Kind.MENU_ITEM, Kind.CHECK_MENU_ITEM, Kind.RADIO_MENU_ITEM),
    "tab": (Kind.PAGE_TAB,),
    "list": (Kind.LIST, Kind.LIST_BOX),
    "listitem": (Kind.LIST_ITEM,),
    "tree": (Kind.TREE,),
    "treeitem": (Kind.TREE_ITEM,),
    "table": (Kind.TABLE, Kind.TREE_TABLE),
    "row": (Kind.TABLE_ROW,),
    "cell": (Kind.TABLE_CELL, Kind.COLUMN_HEADER, Kind.TABLE_COLUMN_HEADER, Kind.ROW_HEADER, Kind.TABLE_ROW_HEADER),
    "slider": (Kind.SLIDER,),
    "heading": (Kind.HEADING,),
    "image": (Kind.IMAGE, Kind.ICON),
    "text": (Kind.LABEL, Kind.STATIC, Kind.CAPTION, Kind.STATUS_BAR),
    "dialog": (Kind.DIALOG, Kind.ALERT, Kind.FILE_CHOOSER),
    "group": (Kind.PANEL, Kind.GROUPING),
}
ROLES: dict[int, Role] = {kind: role for role, kinds in _KINDS_OF_ROLE.items() for kind in kinds}
COLUMN_HEADERS = (Kind.COLUMN_HEADER, Kind.TABLE_COLUMN_HEADER)
CHECKABLES = (
    Kind.CHECK_BOX, Kind.SWITCH, Kind.RADIO_BUTTON, Kind.CHECK_MENU_ITEM, Kind.RADIO_MENU_ITEM, Kind.TOGGLE_BUTTON,
)  # fmt: skip
RADIOS = (Kind.RADIO_BUTTON, Kind.RADIO_MENU_ITEM)
