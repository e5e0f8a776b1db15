"""Turns one AT-SPI object into an `Element`, asking its program only what its role makes worth asking."""

from dataclasses import dataclass, field
from typing import Any

from surehand.capabilities.targets import Role
from surehand.desktop.backend import Element, SemanticAction
from surehand.desktop.geometry import Point, Rect
from surehand.desktop.text import well_formed
from surehand.desktop.x11.atspi import CHECKABLES, COLUMN_HEADERS, LABELLED_BY, RADIOS, ROLES, Kind, Node, State
from surehand.desktop.x11.bus import Call, Conversation

_PRESSED_ROLES = ("button", "link", "menuitem", "checkbox", "radio", "combobox", "tab", "listitem", "treeitem", "cell")
_LABELLED_ROLES = ("textbox", "combobox", "slider", "checkbox", "radio", "list", "table", "tree")
_NUMBER_KINDS = (Kind.SLIDER, Kind.SPIN_BUTTON, Kind.PROGRESS_BAR)
# X11 coordinates have 16 bits. GTK puts what is not on screen at the least integer.
_EVERYWHERE = Rect(-(1 << 15), -(1 << 15), 1 << 15, 1 << 15)


@dataclass(frozen=True)
class Projection:
    """How a program's coordinates lie on the screen."""

    coordinates: int
    origin: Point
    scale: float

    def box(self, extents: tuple[int, int, int, int]) -> Rect:
        return Rect.sized(*(round(number * self.scale) for number in extents)).moved(*self.origin)


@dataclass(eq=False)
class Place:
    """Where an object sits in its window's tree, and what was last read of it."""

    node: Node
    parent: "Place | None"
    depth: int = 0
    kind: int = 0
    states: int = 0
    child_count: int = 0
    interfaces: frozenset[str] = frozenset()
    clip: Rect | None = None
    """What can be seen of its children."""
    header_rows: int = 0
    """Of a table: how many of its numbered rows are headers."""
    children: "list[Place]" = field(default_factory=list)
    element: Element | None = None

    @property
    def clips(self) -> bool:
        return self.kind in (Kind.SCROLL_PANE, Kind.DOCUMENT_WEB)

    @property
    def is_option(self) -> bool:
        """It is an entry of a drop-down list."""
        return bool(self.parent and self.parent.parent and self.parent.parent.kind == Kind.COMBO_BOX)

    @property
    def is_hidden_submenu(self) -> bool:
        """Its items cannot be reached until two menus have opened, and they are most of an editor's tree."""
        in_menu = self.parent is not None and self.parent.kind == Kind.MENU and not self.is_option
        return in_menu and self.kind == Kind.MENU and not self.states & State.SHOWING

    def inherit_clip(self) -> None:
        if self.parent:
            # Menus and drop-down lists reach outside their window.
            floats = ROLES.get(self.kind) in ("menu", "menuitem") or self.parent.kind == Kind.COMBO_BOX
            self.clip = _EVERYWHERE if floats else self.parent.clip

    def table(self) -> "Place | None":
        above = self.parent
        while above and ROLES.get(above.kind) != "table":
            above = above.parent
        return above


def describe(place: Place, projection: Projection) -> Conversation[Element | None]:
    node = place.node
    kind, states, name, children = yield [
        node.call("Accessible.GetRole"),
        node.call("Accessible.GetState"),
        node.get("Accessible.Name"),
        node.get("Accessible.ChildCount"),
    ]
    if kind is None or not states or states[0] & State.DEFUNCT:
        return None
    place.kind, place.states, place.child_count = kind, states[0] | states[1] << 32, max(children or 0, 0)
    name = well_formed(name or "").strip()
    role = _role(place, name)
    showing = bool(place.states & State.SHOWING)

    questions: dict[str, Call] = {}
    if showing:
        questions["extents"] = node.call("Component.GetExtents", "u", projection.coordinates)
    if role in _LABELLED_ROLES:
        questions["relations"] = node.call("Accessible.GetRelationSet")
    if role not in (None, "group", "image", "menuitem") or kind in _NUMBER_KINDS:
        questions["interfaces"] = node.call("Accessible.GetInterfaces")
    facts = dict(zip(questions, (yield list(questions.values())), strict=True))
    place.interfaces = frozenset(interface.rpartition(".")[2] for interface in facts.get("interfaces") or ())

    questions = _further_questions(place, role, name, facts.get("relations") or ())
    facts |= zip(questions, (yield list(questions.values())), strict=True)
    if role == "combobox" and "text" not in facts:
        facts["text"] = yield from _chosen_option(place)

    text = None if facts.get("text") is None else well_formed(facts["text"]).replace("\ufffc", "")
    number = facts.get("number")
    checkable = kind in CHECKABLES or bool(place.states & State.CHECKABLE) or facts.get("action") == "toggle"
    holds_value = role in ("textbox", "combobox", "cell")
    labels = [well_formed(label) for key, label in facts.items() if key.startswith("label") and label]
    return Element(
        ref=node.ref,
        parent=place.parent.node.ref if place.parent else None,
        role=role,
        name=name if holds_value and role != "cell" else name or text or "",
        value=text if holds_value and text is not None else None if number is None else f"{number:.15g}",
        box=_box(place, projection, facts.get("extents")),
        enabled=bool(place.states & (State.ENABLED | State.SENSITIVE)),
        focused=bool(place.states & State.FOCUSED),
        checked=_checked(place.states) if checkable else None,
        selected=bool(place.states & State.SELECTED) if place.states & (State.SELECTABLE | State.SELECTED) else None,
        expanded=bool(place.states & State.EXPANDED) if place.states & State.EXPANDABLE else None,
        labelled_by=" ".join(labels) or None,
        actions=_actions(place, role, checkable),
        cell=_cell(place, facts.get("position")),
        header=kind in COLUMN_HEADERS,
        default=bool(place.states & State.IS_DEFAULT),
        multiline=role == "textbox" and bool(place.states & State.MULTI_LINE),
        password=kind == Kind.PASSWORD_TEXT,
    )


def _role(place: Place, name: str) -> Role | None:
    # GTK has one object for an item and the menu that it opens.
    if place.kind == Kind.MENU and name:
        return "menuitem"
    return ROLES.get(place.kind)


def _further_questions(place: Place, role: Role | None, name: str, relations: Any) -> dict[str, Call]:
    node, has = place.node, place.interfaces
    labels = (Node(*target) for relation, targets in relations if relation == LABELLED_BY for target in targets)
    questions = {f"label {index}": label.get("Accessible.Name") for index, label in enumerate(labels)}
    if place.kind == Kind.PASSWORD_TEXT:
        return questions
    holds_text = role in ("textbox", "cell") or (role == "text" and not name) or place.states & State.EDITABLE
    if "Text" in has and role and holds_text:
        questions["text"] = node.call("Text.GetText", "ii", 0, -1)
    if "Value" in has and place.kind in _NUMBER_KINDS:
        questions["number"] = node.get("Value.CurrentValue")
    if "TableCell" in has:
        questions["position"] = node.get("TableCell.Position")
    if role == "cell" and "Action" in has and "Text" not in has:
        # GTK marks a checkbox in a table by nothing but its action.
        questions["action"] = node.call("Action.GetName", "i", 0)
    return questions


def _chosen_option(place: Place) -> Conversation[str | None]:
    """GTK keeps the selection on the box, and Chromium on the list inside it."""
    holder = place.node if "Selection" in place.interfaces else None
    if not holder and place.child_count:
        (child,) = yield [place.node.call("Accessible.GetChildAtIndex", "i", 0)]
        holder = Node(*child) if child else None
    (chosen,) = (yield [holder.call("Selection.GetSelectedChild", "i", 0)]) if holder else [None]
    (name,) = (yield [Node(*chosen).get("Accessible.Name")]) if chosen else [None]
    return None if name is None else str(name)


def _box(place: Place, projection: Projection, extents: tuple[int, int, int, int] | None) -> Rect | None:
    box = projection.box(extents) if extents else None
    place.inherit_clip()
    visible = box.overlap(place.clip) if box and place.clip else None
    if place.clips:
        place.clip = visible
    return visible


def _checked(states: int) -> bool | None:
    return None if states & State.INDETERMINATE else bool(states & (State.CHECKED | State.PRESSED))


def _cell(place: Place, position: tuple[int, int] | None) -> tuple[int, int] | None:
    if "TableCell" not in place.interfaces or not (table := place.table()):
        return None
    # GTK 3 answers with an error for the first cell, and for no other.
    row, column = position or (0, 0)
    if min(row, column) < 0 or (not position and place.kind != Kind.TABLE_CELL):
        return None
    if place.kind in COLUMN_HEADERS:
        # Web pages number their header rows too.
        if row == table.header_rows:
            table.header_rows += 1
        return None
    return (row - table.header_rows, column) if row >= table.header_rows else None


def _actions(place: Place, role: Role | None, checkable: bool) -> frozenset[SemanticAction]:
    has, states = place.interfaces, place.states
    acts = role == "menuitem" or ("Action" in has and role in _PRESSED_ROLES)
    writable = "EditableText" in has and states & State.EDITABLE and not states & State.READ_ONLY
    offered: dict[SemanticAction, object] = {
        "invoke": acts,
        "toggle": acts and checkable and place.kind not in RADIOS,
        "select": (acts and place.kind in RADIOS)
        or (states & State.SELECTABLE and role and (role != "menuitem" or place.is_option)),
        "set_value": writable or ("Value" in has and place.kind in (Kind.SLIDER, Kind.SPIN_BUTTON)),
        "expand": acts and states & State.EXPANDABLE,
        "collapse": acts and states & State.EXPANDABLE,
        "focus": states & State.FOCUSABLE,
        "scroll_into_view": role not in (None, "menu", "menuitem"),
    }
    return frozenset(action for action, possible in offered.items() if possible)
