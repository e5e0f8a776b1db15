"""Runs one action, or a sequence of them, as a step."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from surehand.capabilities.action_report import Evidence, conclude, interrupted, rehearsed
from surehand.capabilities.declaration import Cautious
from surehand.capabilities.desktop_input import Hotkey, Perform, Pointing, Type, TypeParams, TypeReport
from surehand.capabilities.desktop_sequences import BatchParams, SequenceReport, TransactionParams
from surehand.capabilities.desktop_targets import Action, WindowName
from surehand.contracts.acting import Outcome, StepControl
from surehand.contracts.base import Text
from surehand.contracts.errors.desktop import ExpectationNeedsTarget, PreconditionFailed
from surehand.contracts.errors.steps import StepError
from surehand.desktop.danger import judge
from surehand.desktop.desk import Desk
from surehand.desktop.eyes.checking import Watch
from surehand.desktop.eyes.wording import call_of, titled
from surehand.desktop.hands import keyboard, menus, pointing, scroll_capture, semantic, window_changes
from surehand.desktop.hands.act import Act, Album, Prepared, ReportT
from surehand.desktop.hands.clearance import Intent, caution_of, refuse_outright

_CLICK = Text(en="click", zh="点击")
_DO_ALL = Text(en="Do {count} actions in {window}", zh="在 {window} 中执行 {count} 个操作")
GESTURES: dict[str, Callable[[Act[Any], Any], Prepared]] = {
    "click": pointing.click,
    "double_click": pointing.double_click,
    "right_click": pointing.right_click,
    "hover": pointing.hover,
    "drag": pointing.drag,
    "scroll": pointing.scroll,
    "scroll_capture": scroll_capture.scroll_capture,
    "type": keyboard.type_text,
    "hotkey": keyboard.hotkey,
    "perform": semantic.perform,
    "focus": window_changes.focus,
    "minimize": window_changes.minimize,
    "restore": window_changes.restore,
    "raise": window_changes.bring_to_top,
    "place": window_changes.place,
    "close": window_changes.close,
}


def run_gesture(desk: Desk, step: StepControl, gesture: str, params: Any, blank: ReportT) -> Outcome[ReportT]:
    view = desk.first_look(params.window, step)
    with Album().kept_with(desk, step) as album:
        title = _title_of(params.window)
        act = Act(desk, step, view.window, gesture, blank, album, params.dry_run, title, view, caution_of(params))
        if isinstance(params, TypeParams):
            act.ends_with_text = not (params.verify_prompt or re.search(r"[\r\n\t]", params.text))
        return _run(act, params)


def _title_of(name: WindowName) -> str | None:
    return None if name.id else name.title


def _run(act: Act[ReportT], action: Action) -> Outcome[ReportT]:
    return act.run(lambda: GESTURES[act.gesture](act, action), action.expect)


def run_sequence(desk: Desk, step: StepControl, params: BatchParams) -> Outcome[SequenceReport]:
    window = desk.resolve(params.window, step)
    with Album().kept_with(desk, step) as album:
        whole = Act(desk, step, window, "batch", SequenceReport(), album, params.dry_run)
        try:
            return _sequence(whole, params)
        except StepError as error:
            if not isinstance(error.output, SequenceReport):
                sent = any(each.transport_status != "not_sent" for each in whole.report.actions)
                error.with_output(interrupted(whole.report) if sent else whole.report)
            raise


def _refuse_unseen(whole: Act[SequenceReport], moves: Sequence[tuple[str, Action]]) -> None:
    """Whatever can be refused without looking is refused before the first action."""
    for gesture, action in moves:
        refuse_outright(
            whole.desk, Intent(gesture, whole.window, keys=action.keys if isinstance(action, Hotkey) else ())
        )
        if text := action.text if isinstance(action, Type) else action.value if isinstance(action, Perform) else None:
            whole.step.confines.check_typing_in_program(text, whole.window.process)
        if gesture in {"click", "double_click"} and isinstance(action, Pointing) and (target := action.target):
            judge(call_of(_CLICK, target, whole.window), Cautious(), labels=[target.text], role=target.role)


def _sequence(whole: Act[SequenceReport], params: BatchParams) -> Outcome[SequenceReport]:
    desk, step, window = whole.desk, whole.step, whole.window
    moves = [move.named() for move in params.actions]
    require = params.require if isinstance(params, TransactionParams) else None
    _refuse_unseen(whole, moves)
    if any(each and each.about_target for each in (require, params.expect)):
        raise ExpectationNeedsTarget()
    asked = judge(_DO_ALL.fill(count=len(moves), window=titled(window)), params)
    if asked and not params.dry_run:
        whole.leave.wait_for(asked)
    watch: Watch | None = None

    def look_first() -> None:
        """Also after a wait for the desk, in which anything may have changed."""
        nonlocal watch
        if require or params.expect:
            whole.fresh = None
            whole.come_forward()
        if require and not (verdict := Watch(desk, step, window, require).wait()).holds:
            raise PreconditionFailed(seen=verdict.seen)
        watch = Watch.from_now(desk, step, window, params.expect) if params.expect else None

    look_first()
    verified = True
    confirmed: dict[int, str] = {}
    for index, (gesture, action) in enumerate(moves[:1] if params.dry_run else moves):
        number = index + 1
        step.note(f"action {number} of {len(moves)}: {gesture}")
        if not params.dry_run and not menus.item_named(moves, index):
            confirmed = menus.confirm_ahead(step, window, moves, index, params)
            if confirmed and not index:
                look_first()
        act = Act(desk, step, window, gesture, TypeReport(), whole.album, params.dry_run)
        act.caution, act.confirmed_item = caution_of(action, params), confirmed.get(index)
        if not index:
            # Later actions may follow a change of title, or of the precondition, that the earlier ones made.
            act.title, act.after_waiting = _title_of(params.window), look_first
        try:
            outcome = _run(act, action)
        except StepError as error:
            whole.tell(actions=[*whole.report.actions, error.output])
            raise
        last = outcome.output
        whole.tell(actions=[*whole.report.actions, last], window=last.window, dialog=last.dialog)
        if params.dry_run:
            whole.tell(would_activate=last.would_activate, would_ask=asked.reason if asked else last.would_ask)
            return rehearsed(whole.report)
        whole.tell(completed=number)
        verified = verified and outcome.verified
    evidence = Evidence(False, True, Text(en="", zh="")) if verified else None
    if watch:
        evidence = whole.discreet(watch.evidence())
        whole.album.after = watch.scene.view if watch.scene else whole.album.after
    deliveries = [each.delivery_status for each in whole.report.actions]
    return conclude(whole.report, evidence, min(deliveries, key=("leaked", "unknown", "delivered", "skipped").index))
