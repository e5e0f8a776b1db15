"""Confirming a menu's dangerous item before the menu opens, since answering a prompt would close it."""

from collections.abc import Sequence

from surehand.capabilities.declaration import Cautious
from surehand.capabilities.desktop_input import Pointing
from surehand.capabilities.desktop_targets import Action
from surehand.contracts.acting import StepControl
from surehand.contracts.base import Text
from surehand.desktop.backend import Window
from surehand.desktop.danger import judge
from surehand.desktop.eyes.wording import described, quoted, titled
from surehand.desktop.hands.clearance import Leave, caution_of

_OF_MENU = Text(en="Click {item} in the menu of {opener} in {window}", zh="在 {window} 中点击 {opener} 的菜单项 {item}")


def item_named(moves: Sequence[tuple[str, Action]], index: int) -> str | None:
    """The label of that action's target, if the plan makes it an item of a menu that an earlier action opens."""
    gesture, action = moves[index]
    if index and gesture == "click" and isinstance(action, Pointing) and (target := action.target):
        return target.text if target.role == "menuitem" or moves[index - 1][0] == "right_click" else None
    return None


def confirm_ahead(
    step: StepControl, window: Window, moves: Sequence[tuple[str, Action]], opener: int, whole: Cautious
) -> dict[int, str]:
    """Ask about the items that follow the action at `opener`. Returns the confirmed labels, by their action's index."""
    confirmed, opening = {}, moves[opener][1]
    place = described(opening.target if isinstance(opening, Pointing) else None)
    for index in range(opener + 1, len(moves)):
        if not (item := item_named(moves, index)):
            break
        action = _OF_MENU.fill(item=quoted(item), opener=place, window=titled(window))
        if danger := judge(action, caution_of(moves[index][1], whole), labels=[item]):
            Leave(step).wait_for(danger)
            confirmed[index] = item
    return confirmed
