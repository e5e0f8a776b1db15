"""Which field has the caret, putting it in one, and seeing that it stays there."""

import time
from typing import Any

from surehand.contracts.base import Text
from surehand.contracts.errors.desktop import FieldUnknown, FocusNotVerified
from surehand.desktop.backend import Element, Window
from surehand.desktop.eyes.controls import PRESSABLE
from surehand.desktop.eyes.finding import Hit, tree_hit
from surehand.desktop.eyes.pixels import Image, changes, identical
from surehand.desktop.eyes.scene import element_now
from surehand.desktop.eyes.settling import STILL_S
from surehand.desktop.eyes.view import View
from surehand.desktop.eyes.waiting import Patience
from surehand.desktop.eyes.windows import family_of, same_window
from surehand.desktop.hands.act import Act
from surehand.desktop.hands.focus import catch_up, is_menu
from surehand.desktop.hands.pointing import move_onto, press

THE_FIELD = Text(en="the field", zh="输入框")
_ON_A_BUTTON = Text(en="the keys would go to a button, and could press it", zh="按键会发送到按钮上，可能会按下按钮")
_ON_A_LIST = Text(
    en="the keys would go to a drop-down list that takes no text (click it, then its option)",
    zh="按键会发送到不能输入文字的下拉列表（请先点击它，再点击选项）",
)
_LONGEST_HOVER_S = 1


def field_at_caret(view: View) -> Hit | None:
    """The field that has the keyboard, if the window says. While a button has it, the window's only field."""
    surface = view.surface_of(view.window)
    if not (surface and (controls := view.controls(surface))):
        return None
    focused = [element for element in controls.shown if element.focused]
    fields = [element for element in focused if element.role == "textbox"]
    if not fields and any(map(controls.only_offers_choices, focused)):
        raise FieldUnknown(reason=_ON_A_LIST)
    if not fields and focused and focused[-1].role in PRESSABLE:
        fields = [each for each in controls.shown if each.role == "textbox" and "set_value" in each.actions]
        if len(fields) != 1 or not fields[0].enabled or controls.tree.truncated:
            raise FieldUnknown(reason=_ON_A_BUTTON)
        hit = tree_hit(surface, controls, fields[0])
        if controls.lying_over(fields[0], hit.point, controls.shown):
            raise FieldUnknown(reason=_ON_A_BUTTON)
    return tree_hit(surface, controls, fields[-1]) if fields else None


def refuse_unwritable(view: View, field: Hit) -> None:
    """However the place was found, the tree may know that keys there would choose or press something."""
    if not (controls := view.controls(field.surface)):
        return
    under = [each for each in view.shown(field.surface) if each.box and each.box.contains(field.point)]
    if any(map(controls.only_offers_choices, [field.element] if field.element else under)):
        raise FieldUnknown(reason=_ON_A_LIST)
    if field.element is None and under and under[-1].role in PRESSABLE:
        raise FieldUnknown(reason=_ON_A_BUTTON)


def tells_its_focus(field: Hit) -> bool:
    """A cell hands the focus to an editor of its own."""
    return field.element is not None and field.kind != "cell"


def enter(act: Act[Any], field: Hit, edits: bool) -> None:
    """Click the field and see it take the caret: one that is read-only leaves the caret in another."""
    hovered = None if field.route == "coordinates" or tells_its_focus(field) else _hovered(act, field)
    # One click only selects a spreadsheet's cell, and Ctrl+End would then leave it. Pixels cannot tell it from a field.
    surely_a_field = field.element is not None and field.kind == "entry"
    if edits and field.element is None:
        _open_no_list(act, field)
    press(act, field, times=2 if edits and not surely_a_field else 1)
    if field.route == "coordinates":
        return
    for _ in Patience(act.step, act.desk.settings.react_s):
        if holds_focus(act, field) if hovered is None else changes(act.desk.backend.grab(field.box), hovered).any():
            return
    raise FocusNotVerified(what=THE_FIELD)


def _open_no_list(act: Act[Any], field: Hit) -> None:
    """A list looks like a field until a click drops it down, and Ctrl+End would then choose its last option."""
    window, before = field.surface.window, act.desk.windows()
    press(act, field)
    catch_up(act.desk, act.step, window)
    menus = filter(is_menu, family_of(window, act.desk.windows()))
    if any(not any(same_window(menu, old) for old in before) for menu in menus):
        raise FieldUnknown(reason=_ON_A_LIST)


def _hovered(act: Act[Any], field: Hit) -> Image:
    """How the field looks under the pointer, so that only what the click changes is taken for the caret."""
    move_onto(act, field)
    catch_up(act.desk, act.step, field.surface.window)
    seen, since = act.desk.backend.grab(field.box), time.monotonic()
    for _ in Patience(act.step, _LONGEST_HOVER_S):
        now = act.desk.backend.grab(field.box)
        if not identical(now, seen):
            seen, since = now, time.monotonic()
        elif time.monotonic() - since >= STILL_S:
            break
    return seen


def holds_focus(act: Act[Any], field: Hit) -> bool:
    now = element_now(act.desk, field)
    if now is None or now.focused or now.role == "textbox":
        return now is not None and now.focused
    # A drop-down list passes the focus to the text box inside it.
    return any(each.box and field.box.contains(each.box.centre) for each in _focused(act, field))


def focused_control(view: View, window: Window) -> Hit | None:
    surface = view.surface_of(window)
    if not (surface and (controls := view.controls(surface))):
        return None
    focused = [element for element in controls.shown if element.focused]
    return tree_hit(surface, controls, focused[-1]) if focused else None


def _focused(act: Act[Any], field: Hit) -> list[Element]:
    tree = act.desk.tree(field.surface.window)
    return [each for each in tree.elements if each.focused] if tree else []
