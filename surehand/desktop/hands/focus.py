"""Bringing a window forward, and making sure that keys reach nothing else."""

import re
from collections.abc import Callable

from surehand.contracts.acting import StepControl
from surehand.contracts.base import Text
from surehand.contracts.errors.backend import NOT_RESPONDING, InputFailed
from surehand.contracts.errors.desktop import (
    DialogInTheWay,
    FocusLeakPrevented,
    FocusLost,
    FocusNotVerified,
    StaleWindow,
)
from surehand.desktop.backend import Window
from surehand.desktop.desk import Desk
from surehand.desktop.eyes.finding import holder_of
from surehand.desktop.eyes.settling import settle
from surehand.desktop.eyes.view import View
from surehand.desktop.eyes.waiting import Patience
from surehand.desktop.eyes.windows import dialogs_of, family_of, program_key, same_window
from surehand.desktop.eyes.wording import titled

# A Chinese input method keeps its status bar open as a pop-up of whichever program has the keyboard.
_INPUT_METHOD = re.compile(r"IME|(?i:pinyin|wubi|sopy|cicero|status)")
_CATCH_UP_S, _RECHECK_S = 10, 0.25
_DEEPEST_MENU = 16


def is_in_front(view: View) -> bool:
    family = family_of(view.window, view.windows)
    return not view.window.minimized and any(same_window(member, view.foreground) for member in family)


def bring_forward(desk: Desk, step: StepControl, view: View) -> bool:
    """Whether the window, or one of its own, now has the keyboard. One that has it is left alone, with its menus."""
    backend, window = desk.backend, view.window
    if is_in_front(view):
        backend.bring_to_top(window)
        return True
    step.note(f"bringing {titled(window)} to the front")
    if window.minimized:
        backend.restore(window)
    # A dialog that grabs the keyboard would get the keys even while its owner seemed to have them.
    backend.activate(next(iter(dialogs_of(window, view.windows)), window))
    for _ in Patience(step, desk.settings.react_s):
        family = family_of(window, desk.windows())
        if not any(same_window(member, window) for member in family) and not desk.current(window):
            raise StaleWindow(name=titled(window))
        foreground = desk.foreground()
        if any(same_window(member, foreground) and not member.minimized for member in family):
            # Until it has drawn itself, it shows what covered it, and its tree has the focus nowhere.
            settle(desk, step, window)
            return True
    return False


def in_the_way(view: View, *, menus: bool, dialogs: bool) -> Text | None:
    """One of its own `menus` or `dialogs` that would take keys meant for the window."""
    if dialogs and (holder := holder_of(view, view.window)):
        return Text(en=f"the dialog {titled(holder)}", zh=f"对话框 {titled(holder)}")
    if menus and any(is_menu(each.window) for each in view.surfaces):
        return Text(en="an open menu", zh="已打开的菜单")
    return None


def is_menu(window: Window) -> bool:
    return window.popup and not window.concealed and not _INPUT_METHOD.search(window.class_name)


def wait_for_keyboard(desk: Desk, step: StepControl, look: Callable[[], View], *, menus: bool, dialogs: bool) -> View:
    """A view in which the window itself has the keyboard. A dialog that is just closing gets time to go."""
    for _ in Patience(step, desk.settings.react_s):
        view = look()
        obstacle = in_the_way(view, menus=menus, dialogs=dialogs)
        if obstacle is None and is_in_front(view):
            return view
    if obstacle and is_in_front(view):
        raise DialogInTheWay(what=obstacle)
    raise not_focused(desk, view.window, view.foreground)


def not_focused(desk: Desk, window: Window, foreground: Window | None) -> FocusLeakPrevented | FocusNotVerified:
    if foreground and program_key(foreground.process) in map(program_key, desk.settings.protected_processes):
        return FocusLeakPrevented(process=foreground.process)
    return FocusNotVerified(what=titled(window))


def catch_up(desk: Desk, step: StepControl, window: Window) -> None:
    """Until the program has dealt with the last key, the focus says nothing of where the next one will go."""
    if not any(desk.backend.caught_up(window, _RECHECK_S) for _ in Patience(step, _CATCH_UP_S)):
        raise InputFailed(reason=NOT_RESPONDING)


def guard(desk: Desk, step: StepControl, window: Window, *, started: bool, menus: bool) -> None:
    """Call it between any wait and the next key. The focus is never taken back, since the caret may have moved.

    With `menus`, the keyboard may be in one of the window's pop-ups, where text would choose items.
    """
    for _ in Patience(step, desk.settings.react_s):
        # There is none for a moment during a switch.
        if foreground := desk.foreground():
            break
    if has_keyboard(desk, window, foreground) and (menus or same_window(foreground, window)):
        return
    refusal = not_focused(desk, window, foreground)
    if started and isinstance(refusal, FocusNotVerified):
        thief = titled(foreground) if foreground and not foreground.blocked else Text(en="Something", zh="其他窗口")
        raise FocusLost(thief=thief)
    raise refusal


def has_keyboard(desk: Desk, window: Window, foreground: Window | None) -> bool:
    if foreground is None or foreground.blocked or foreground.concealed:
        return False
    return is_or_drops_from(desk, foreground, window)


def is_or_drops_from(desk: Desk, other: Window, window: Window) -> bool:
    """Whether `other` is the window or one of its pop-ups. A pop-up that blocks it is a dialog with no title bar."""
    link: Window | None = other
    for _ in range(_DEEPEST_MENU):
        if link is None or same_window(link, window):
            return link is not None and not link.blocked
        link = desk.backend.window(link.owner) if link.popup and link.owner else None
    return False
