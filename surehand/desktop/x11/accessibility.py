"""Reads and works a window's controls through AT-SPI."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from surehand.contracts.base import Text
from surehand.contracts.errors.backend import InputFailed, UiaActionFailed, UiaTimeout, UiaUnavailable
from surehand.desktop.backend import Element, SemanticAction, Tree, Window
from surehand.desktop.geometry import Point, Rect
from surehand.desktop.text import well_formed
from surehand.desktop.x11.actions import carry_out
from surehand.desktop.x11.atspi import REGISTRY, SCREEN_COORDINATES, WINDOW_COORDINATES, Node, State
from surehand.desktop.x11.bus import Bus, Call, Conversation, ask_bus
from surehand.desktop.x11.connection import Connection, connected
from surehand.desktop.x11.elements import Place, Projection, describe
from surehand.desktop.x11.windows import Windows

_DEEPEST = 64
_LONG_LIST = 100
_REMEMBERED_WINDOWS = 16
_EDGE_SLACK = 2
_PROGRAM_ENDED = Text(en="the program ended without an answer", zh="程序未作应答就已退出")


class AtspiAccessibility:
    def __init__(self, x: Connection, windows: Windows, session_bus: str | None) -> None:
        self._x = x
        self._windows = windows
        self._session_bus = session_bus
        self._bus: Bus | None = None
        self._trees: dict[int, tuple[Window, dict[str, Place]]] = {}

    @connected
    def tree(self, window: Window, *, most_nodes: int, timeout: float) -> Tree:
        with self._session(timeout) as (bus, deadline):
            (found,) = bus.converse([self._find(window)], deadline)
            if not found:
                raise UiaUnavailable
            root, projection = found
            truncated = _walk(bus, root, projection, most_nodes, deadline)
        places = list(_in_document_order(root))
        elements = [place.element for place in places if place.element]
        # Early GTK 4 lists its controls but shows none of them as on screen, which is as good as no tree.
        controls = (e for e in elements[1:] if e.role not in (None, "group") and (e.box or window.minimized))
        if not elements or not (truncated or any(controls)):
            raise UiaUnavailable
        self._trees.pop(window.handle, None)
        self._trees[window.handle] = window, {place.node.ref: place for place in places}
        if len(self._trees) > _REMEMBERED_WINDOWS:
            del self._trees[next(iter(self._trees))]
        return Tree(elements, truncated)

    @connected
    def read(self, ref: str, *, timeout: float) -> Element | None:
        with self._session(timeout) as (bus, deadline):
            return bus.converse([self._reread(ref)], deadline)[0]

    @connected
    def perform(self, ref: str, action: SemanticAction, value: str | None, *, timeout: float) -> None:
        with self._session(timeout) as (bus, deadline):
            (element,) = bus.converse([self._reread(ref)], deadline)
            # The bridge says yes to an action on a disabled control, and GTK even changes a disabled field's text.
            usable = element and action in element.actions and (element.enabled or action == "scroll_into_view")
            if not (element and usable and (known := self._known(ref))):
                raise UiaActionFailed(action=action)
            with _line_of_its_own(bus, known[1].node, deadline) as line:
                if not line.converse([carry_out(known[1], element, action, value)], deadline)[0]:
                    raise UiaActionFailed(action=action)

    def close(self) -> None:
        if self._bus:
            self._bus.close()
        self._bus = None

    @contextmanager
    def _session(self, timeout: float) -> Iterator[tuple[Bus, float]]:
        deadline = time.monotonic() + timeout
        try:
            self._bus = self._bus or Bus(self._address(deadline), deadline)
            yield self._bus, deadline
        except TimeoutError:
            # The bus counts unanswered calls against a connection, and a hung program would use them all up.
            self.close()
            raise UiaTimeout(seconds=timeout) from None
        except OSError as error:
            self.close()
            raise UiaUnavailable from error

    def _address(self, deadline: float) -> str:
        if announced := self._x.bytes_property(self._x.root.id, "AT_SPI_BUS"):
            return announced.decode(errors="replace")
        if not self._session_bus:
            raise UiaUnavailable
        session = Bus(self._session_bus, deadline)
        try:
            ask = Call("org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress", may_start=True)
            (address,) = session.gather([ask], deadline)
        finally:
            session.close()
        if not address:
            raise UiaUnavailable
        return str(address)

    def _known(self, ref: str) -> tuple[Window, Place] | None:
        return next(((window, places[ref]) for window, places in reversed(self._trees.values()) if ref in places), None)

    def _reread(self, ref: str) -> Conversation[Element | None]:
        """Its window may have moved and its panes scrolled, so the boxes that cut it off are read again too."""
        if not (known := self._known(ref)):
            return None
        before, place = known
        window = self._windows.one(before.handle)
        if not window or window.token != before.token:
            return None
        line = [place]
        while above := line[-1].parent:
            line.append(above)
        root = line[-1]
        (extents,) = yield [root.node.call("Component.GetExtents", "u", SCREEN_COORDINATES)]
        if not extents:
            return None
        projection = self._projection(window, extents)
        root.clip = None if window.minimized else window.frame
        for ancestor in reversed(line[1:]):
            if ancestor.clips:
                yield from describe(ancestor, projection)
            else:
                ancestor.inherit_clip()
        return (yield from describe(place, projection))

    def _find(self, window: Window) -> Conversation[tuple[Place, Projection] | None]:
        """Only the bus and the window's own program are asked, so another program's hanging does not matter."""
        (listed,) = yield [REGISTRY.call("Accessible.GetChildren")]
        programs = [Node(*program) for program in listed or ()]
        pids = yield [ask_bus("GetConnectionUnixProcessID", program.program) for program in programs]
        own = [program for program, pid in zip(programs, pids, strict=True) if pid == window.pid]
        families = yield [program.call("Accessible.GetChildren") for program in own]
        tops = [Node(*top) for family in families for top in family or ()]
        names = yield [top.get("Accessible.Name") for top in tops]
        boxes = yield [top.call("Component.GetExtents", "u", SCREEN_COORDINATES) for top in tops]
        ranked = sorted(
            (
                (self._likeness(window, well_formed(name or ""), extents), top, extents)
                for top, name, extents in zip(tops, names, boxes, strict=True)
                if extents
            ),
            reverse=True,
        )
        # Never guess between two windows that look the same.
        if not ranked or not any(ranked[0][0]) or (len(ranked) > 1 and ranked[0][0] == ranked[1][0]):
            return None
        _, top, extents = ranked[0]
        return Place(top, None, clip=None if window.minimized else window.frame), self._projection(window, extents)

    def _likeness(self, window: Window, name: str, extents: tuple[int, int, int, int]) -> tuple[bool, bool]:
        return self._scale(window, extents) is not None, bool(name) and name == window.title

    def _scale(self, window: Window, extents: tuple[int, int, int, int]) -> float | None:
        """By how much the program's idea of its window must grow to lie on the real one, if it does at all."""
        for real in filter(None, (window.frame, self._windows.client_area(window.handle))):
            scale = round(4 * real.width / max(extents[2], 1)) / 4
            claimed = Projection(SCREEN_COORDINATES, Point(0, 0), scale).box(extents)
            if scale >= 1 and all(abs(a - b) <= _EDGE_SLACK * scale for a, b in zip(claimed, real, strict=True)):
                return scale
        return None

    def _projection(self, window: Window, extents: tuple[int, int, int, int]) -> Projection:
        if scale := self._scale(window, extents):
            return Projection(SCREEN_COORDINATES, Point(0, 0), scale)
        # GTK 4 does not know where its window is, and any program lags just after a move.
        content: Rect = (self._windows.client_area(window.handle) or window.frame).overlap(window.frame) or window.frame
        scale = max(1, round(content.width / max(extents[2], 1)))
        border = max(content.width - extents[2] * scale, 0) // 2
        return Projection(WINDOW_COORDINATES, Point(content.left + border, content.top + border), scale)


@contextmanager
def _line_of_its_own(bus: Bus, node: Node, deadline: float) -> Iterator[Bus]:
    """While a dialog that an action opened is shown, GTK answers nothing more on the connection that brought it."""
    (address,) = bus.gather([Node(node.program, REGISTRY.path).call("Application.GetApplicationBusAddress")], deadline)
    try:
        line = Bus(address or "", deadline, direct=True)
    except (ConnectionError, FileNotFoundError, PermissionError):
        yield bus
        return
    with closing(line):
        try:
            yield line
        except ConnectionError:
            # The program ended in mid-call, as it may for Quit, so there is no telling what it did.
            raise InputFailed(reason=_PROGRAM_ENDED) from None


def _walk(bus: Bus, root: Place, projection: Projection, most_nodes: int, deadline: float) -> bool:
    """Fill in the tree a level at a time. Returns whether a limit cut it short.

    A direct line would be quicker, but once asked for one, GTK announces every key, and types far more slowly.
    """
    room, truncated = most_nodes - 1, False
    level = [root]
    unopened: list[Place] = []
    while level or unopened:
        for place, element in zip(level, bus.converse([describe(p, projection) for p in level], deadline), strict=True):
            place.element = element
        unopened += [place for place in level if place.element and place.child_count and not place.is_hidden_submenu]
        turn = min(map(_turn, unopened), default=None)
        parents = [place for place in unopened if _turn(place) == turn]
        unopened = [place for place in unopened if _turn(place) != turn]
        listings = []
        for parent in parents:
            count = min(parent.child_count, room if parent.depth < _DEEPEST else 0)
            truncated |= count < parent.child_count
            room -= count
            listings.append(_children(parent, count))
        level = [child for children in bus.converse(listings, deadline) for child in children]
    return truncated


def _turn(place: Place) -> tuple[bool, bool]:
    """Hidden parts go last and long lists next to last, so that neither crowds out the controls on screen."""
    return not place.states & State.SHOWING, place.child_count > _LONG_LIST


def _children(parent: Place, count: int) -> Conversation[list[Place]]:
    if count == parent.child_count:
        (listed,) = yield [parent.node.call("Accessible.GetChildren")]
    else:
        # GetChildren would make the program build an object for each of a million rows.
        listed = yield [parent.node.call("Accessible.GetChildAtIndex", "i", index) for index in range(count)]
    parent.children = [Place(Node(*child), parent, parent.depth + 1) for child in (listed or ())[:count] if child]
    return parent.children


def _in_document_order(place: Place) -> Iterator[Place]:
    if place.element:
        yield place
        for child in place.children:
            yield from _in_document_order(child)
