"""Focusing, minimizing, restoring, raising, placing and closing. A window system only takes requests, so each looks."""

from collections.abc import Callable
from itertools import takewhile
from typing import Any

from surehand.capabilities.action_report import Evidence
from surehand.capabilities.desktop_windows import ChangeParams, PlaceParams
from surehand.contracts.base import Text
from surehand.contracts.errors.desktop import CloseNeedsAnswer, NothingThere, WindowMinimized
from surehand.contracts.errors.steps import StepError
from surehand.desktop.backend import Window
from surehand.desktop.eyes.checking import new_inner_dialogs
from surehand.desktop.eyes.controls import Controls
from surehand.desktop.eyes.scene import text_of, words_of
from surehand.desktop.eyes.settling import settle
from surehand.desktop.eyes.waiting import Patience
from surehand.desktop.eyes.windows import box_of, dialogs_of, family_of, same_window
from surehand.desktop.eyes.wording import titled
from surehand.desktop.geometry import Rect
from surehand.desktop.hands.act import Act, Prepared
from surehand.desktop.hands.clearance import Intent

# Editors and terminals size themselves in whole characters.
_SIZE_SLACK = 24
_PLACE_SLACK = 2
# Most windows have closed by then, and their trees need not be read again.
_CLOSES_S = 0.25
_STAYED_OPEN = {"status": "postcondition_failed", "transport_status": "sent", "postcondition_status": "failed"}
_GONE = Text(en="the window has closed", zh="窗口已关闭")


def _change(
    act: Act[Any], request: Callable[[Window], None], done: Callable[[Window], bool], failure: Text
) -> Prepared:
    view = act.look()
    already, reached = done(view.window), False

    def send() -> None:
        nonlocal reached
        act.input.about_to_send()
        request(view.window)
        for _ in Patience(act.step, act.desk.settings.react_s):
            now = act.desk.current(view.window)
            if now is None or (reached := done(now)):
                break

    def judge(evidence: Evidence | None) -> Evidence | None:
        return evidence if evidence and reached else Evidence(already, reached, failure)

    return Prepared(Intent(act.gesture, view.window), view, send, lambda: _gone(act), judge)


def _gone(act: Act[Any]) -> Text | None:
    return None if act.desk.current(act.window) else _GONE


def focus(act: Act[Any], params: ChangeParams) -> Prepared:
    backend = act.desk.backend

    def request(window: Window) -> None:
        if window.minimized:
            backend.restore(window)
        backend.activate(window)

    def done(window: Window) -> bool:
        takers = dialogs_of(window, act.desk.windows()) if window.blocked else [window]
        foreground = act.desk.foreground()
        return not window.minimized and any(same_window(taker, foreground) for taker in takers)

    return _change(act, request, done, Text(en="the window did not take the keyboard", zh="窗口未获得键盘焦点"))


def minimize(act: Act[Any], params: ChangeParams) -> Prepared:
    failure = Text(en="the window is still shown", zh="窗口仍在显示")
    return _change(act, act.desk.backend.minimize, lambda window: window.minimized, failure)


def restore(act: Act[Any], params: ChangeParams) -> Prepared:
    failure = Text(en="the window is still minimized", zh="窗口仍处于最小化状态")
    return _change(act, act.desk.backend.restore, lambda window: not window.minimized, failure)


def bring_to_top(act: Act[Any], params: ChangeParams) -> Prepared:
    backend = act.desk.backend

    def request(window: Window) -> None:
        if window.minimized:
            backend.restore(window)
        backend.bring_to_top(window)

    def done(window: Window) -> bool:
        windows = [each for each in act.desk.windows() if not each.popup and not each.minimized]
        own = family_of(window, windows)
        above = takewhile(lambda each: not same_window(each, window), windows)
        return not window.minimized and not any(each not in own and each.frame.overlap(window.frame) for each in above)

    return _change(act, request, done, Text(en="another window stays above it", zh="另一个窗口仍在它上方"))


def place(act: Act[Any], params: PlaceParams) -> Prepared:
    window = act.look().window
    if window.minimized:
        raise WindowMinimized(name=titled(window))
    old = window.frame
    left, top = (old.left if params.x is None else params.x), (old.top if params.y is None else params.y)
    wanted = Rect.sized(left, top, params.width or old.width, params.height or old.height)
    if not any(monitor.bounds.overlap(wanted) for monitor in act.desk.backend.monitors()):
        raise NothingThere(what=Text(en=f"monitor at {left}, {top}", zh=f"位于 {left}, {top} 的显示器"))

    def done(now: Window) -> bool:
        act.tell(frame=box_of(now.frame))
        placed = max(abs(now.frame.left - left), abs(now.frame.top - top)) <= _PLACE_SLACK
        missed = max(abs(now.frame.width - wanted.width), abs(now.frame.height - wanted.height))
        return placed and missed <= (_SIZE_SLACK if now.frame != old else 0)

    failure = Text(en="the window did not take that place and size", zh="窗口没有变为指定的位置和大小")
    return _change(act, lambda window: act.desk.backend.place(window, wanted), done, failure)


def _controls_of(act: Act[Any], window: Window) -> Controls | None:
    tree = act.desk.tree(window)
    return Controls.of(window, tree) if tree else None


def _asked_inside(now: Controls | None, before: Controls | None) -> str:
    """The words of a dialog that the program has drawn inside its window, as Windows 11 Notepad does."""
    if now is None:
        return ""
    dialogs = {each.ref for each in new_inner_dialogs(now.shown, before.shown if before else ())}
    parts = (each for each in now.shown if any(part.ref in dialogs for part in (each, *now.ancestors(each))))
    return " ".join(dict.fromkeys(line for each in parts for line in words_of(each)))


def close(act: Act[Any], params: ChangeParams) -> Prepared:
    view, backend = act.look(), act.desk.backend
    question: Window | None = None
    before = None if act.dry_run else _controls_of(act, view.window)

    def send() -> None:
        nonlocal question
        act.input.about_to_send()
        backend.request_close(view.window)
        patience = Patience(act.step, act.desk.settings.react_s)
        for _ in patience:
            if not (now := act.desk.current(view.window)):
                return
            dialogs = dialogs_of(now, act.desk.windows())
            new = (each for each in dialogs if now.blocked or not any(same_window(each, old) for old in view.windows))
            if question := next(new, None):
                return
            # Without a whole tree from before, an old panel would pass for a question and cut the wait short.
            comparable = before and not before.tree.truncated
            if comparable and patience.elapsed >= _CLOSES_S and _asked_inside(_controls_of(act, now), before):
                return

    def needs_answer(words: str) -> StepError:
        act.tell(**_STAYED_OPEN)
        return CloseNeedsAnswer(question=" ".join(words.split())[:500]).with_output(act.report)

    def judge(evidence: Evidence | None) -> Evidence | None:
        if evidence:
            return evidence
        asking = settle(act.desk, act.step, question, quiet_s=0.25, most_s=2) if question else None
        if asking:
            act.tell(dialog=act.desk.names.name(asking.window))
            raise needs_answer(text_of(asking)[0])
        stayed = settle(act.desk, act.step, view.window, quiet_s=0.25, most_s=2) if not _gone(act) else None
        if stayed and (words := _asked_inside(_controls_of(act, stayed.window), before)):
            raise needs_answer(words)
        return Evidence(False, _gone(act) is not None, Text(en="the window stayed open", zh="窗口仍未关闭"))

    return Prepared(Intent(act.gesture, view.window), view, send, lambda: _gone(act), judge)
