"""Plans and runs, as the terminal shows them."""

from collections.abc import Sequence
from typing import Any

from pydantic_core import to_json

from surehand.cli.terminal import LANGUAGE, in_words, local_time, say
from surehand.contracts.base import Text
from surehand.contracts.chat import TurnState
from surehand.contracts.plans import PlanView, ReviewDecision, Sentence, plain
from surehand.contracts.references import references_in
from surehand.contracts.runs import RunSummary, StepResult, UnknownOutcome
from surehand.contracts.showing import visible
from surehand.contracts.states import EFFECT_WORDS, Risk, RunStatus, TaskState

RISKS = {
    Risk.LOW: Text(en="low risk", zh="低风险"),
    Risk.MEDIUM: Text(en="medium risk", zh="中风险"),
    Risk.HIGH: Text(en="high risk", zh="高风险"),
}
STATUSES = {
    RunStatus.QUEUED: Text(en="queued", zh="排队中"),
    RunStatus.AWAITING_APPROVAL: Text(en="awaiting approval", zh="等待审批"),
    RunStatus.WAITING_FOR_DESKTOP: Text(en="waiting for the desktop", zh="等待桌面空闲"),
    RunStatus.RUNNING: Text(en="running", zh="运行中"),
    RunStatus.CANCEL_REQUESTED: Text(en="cancel requested", zh="已请求取消"),
    RunStatus.SUCCEEDED: Text(en="succeeded", zh="成功"),
    RunStatus.FAILED: Text(en="failed", zh="失败"),
    RunStatus.CANCELLED: Text(en="cancelled", zh="已取消"),
    RunStatus.EXPIRED: Text(en="expired", zh="已过期"),
    RunStatus.UNKNOWN_OUTCOME: Text(en="outcome unknown", zh="结果待核实"),
    RunStatus.STOPPED: Text(en="stopped", zh="已停止"),
}
TURN_STATES = {
    TurnState.SCHEDULED: Text(en="scheduled", zh="已定时"),
    TurnState.STARTING: Text(en="starting", zh="正在开始"),
    TurnState.THINKING: Text(en="thinking", zh="思考中"),
    TurnState.WAITING_FOR_YOU: Text(en="waiting for you", zh="等待你确认"),
    TurnState.RUNNING: Text(en="running", zh="运行中"),
    TurnState.STOPPING: Text(en="stopping", zh="正在停止"),
    TurnState.ENDED: Text(en="ended", zh="已结束"),
}
_HEADING = Text(en="{title} on {device} ({risk}{approval})", zh="{title}，设备 {device}（{risk}{approval}）")
_STEP = Text(en="Step {number} {state} ({effect})", zh="第 {number} 步{state}（{effect}）")
_ENDING = Text(
    en="Run {status}: {done} of {count} steps done. {why}", zh="运行{status}：已完成 {done}/{count} 步。{why}"
)
_HOW_TO_SETTLE = Text(
    en="Then: surehand runs resolve {id} --happened|--did-not-happen --how-known TEXT",
    zh="然后运行：surehand runs resolve {id} --happened|--did-not-happen --how-known 说明",
)
_HOW_TO_GO_ON = Text(en="To plan the rest: surehand runs continue {id}", zh="继续剩余步骤：surehand runs continue {id}")
_REVIEW = Text(en="A review model, and no person, {decision}. {reason}", zh="审核模型（并非人工）{decision}。{reason}")
_REVIEWS = {
    ReviewDecision.PENDING: Text(en="is looking at it", zh="正在审核"),
    ReviewDecision.ALLOWED: Text(en="allowed it", zh="已允许"),
    ReviewDecision.REFUSED: Text(en="refused it", zh="已拒绝"),
    ReviewDecision.FAILED: Text(en="gave no answer, which refuses it", zh="未能作答，视为拒绝"),
}
_MOVED = Text(en="The version before was for {device}.", zh="上一版本的设备是 {device}。")
_REMOVED = Text(en="  No longer planned: {step}", zh="  已不在计划中：{step}")
_CHANGES = {
    "added": Text(en="       (new in this version)", zh="       （此版本新增）"),
    "changed": Text(en="       (changed in this version)", zh="       （此版本有改动）"),
}
_UNKNOWN = Text(
    en="{id}: {capability} on {device} at {time}, for {name}",
    zh="{id}：{name} 于 {time} 在 {device} 上执行 {capability}",
)
_PRIVATE = Text(
    en="  Its content is private. Its requester can share the run.", zh="  内容属于隐私。请求者可以共享此运行。"
)
_MECHANICS = frozenset({"status", "transport_status", "delivery_status", "postcondition_status", "point", "found_by"})
"""The step's own line says what these add up to, and `--json` has them all."""
_MOST_OUTPUT_CHARS = 400


def show_plan(plan: PlanView, *, aside: bool) -> None:
    heading = _HEADING.fill(
        title=visible(plan.title) or Text(en="Plan", zh="计划"),
        device=plan.device.name,
        risk=RISKS[plan.risk],
        approval=Text(en=", needs approval", zh="，需要审批") if plan.needs_approval else "",
    )
    say(heading, aside=aside)
    for reason in plan.approval_reasons:
        say(reason, aside=aside, colour="yellow")
    for reason in plan.card.reasons if plan.card else ():
        say(reason, aside=aside, colour="yellow")
    if plan.card and (review := plan.card.review):
        said = _REVIEW.fill(decision=_REVIEWS[review.decision], reason=review.reason)
        say(said.say(LANGUAGE).strip(), aside=aside, colour="yellow")
    if plan.previous_device:
        say(_MOVED.fill(device=plan.previous_device.name), aside=aside, colour="yellow")
    referred_to = {reference.step_id for step in plan.steps for _, reference in references_in(step.params)}
    for number, step in enumerate(plan.steps, start=1):
        show_sentence(number, step.sentence, aside=aside)
        if step.change:
            say(_CHANGES[step.change], aside=aside, colour="yellow")
        if step.id in referred_to and step.id != f"step{number}":
            say(f"       id: {step.id}", aside=aside)
    for sentence in plan.removed:
        say(_REMOVED.fill(step=plain(sentence, LANGUAGE)), aside=aside, colour="yellow")
    if plan.earlier:
        say(
            Text(en="Already started by earlier versions, and not undone:", zh="之前的版本已执行，且不会撤销："),
            aside=aside,
            colour="yellow",
        )
    for done in plan.earlier:
        say(f"  - {plain(done.sentence, LANGUAGE)} ({EFFECT_WORDS[done.effect].say(LANGUAGE)})", aside=aside)


def show_sentence(number: int, sentence: Sentence, *, aside: bool) -> None:
    say(f"  {number}. {plain(sentence, LANGUAGE)}", aside=aside)
    for detail in sentence.details:
        say(f"       {detail.name}: {detail.value}", aside=aside)


def show_steps(steps: Sequence[Sentence], reset: Sequence[Sentence], *, aside: bool) -> None:
    """Of a routine."""
    for number, sentence in enumerate(steps, start=1):
        show_sentence(number, sentence, aside=aside)
    if reset:
        say(Text(en="After a row that fails:", zh="某一行失败后："), aside=aside)
    for number, sentence in enumerate(reset, start=1):
        show_sentence(number, sentence, aside=aside)


def show_result(step: StepResult, *, aside: bool) -> None:
    assert step.state is not None
    state = Text(en="timed out", zh="超时") if step.state is TaskState.TIMEOUT else STATUSES[RunStatus(step.state)]
    line = _STEP.fill(number=step.index + 1, state=state, effect=EFFECT_WORDS[step.effect])
    say(line, aside=aside, colour="green" if step.state is TaskState.SUCCEEDED else "red")
    if step.warning:
        say(f"       {step.warning.message.say(LANGUAGE)}", aside=aside, colour="yellow")
    for name, value in (step.output or {}).items():
        if value not in (None, "", []) and name not in _MECHANICS:
            said = value[LANGUAGE] if isinstance(value, dict) and value.keys() == {"en", "zh"} else value
            text = visible(said if isinstance(said, str) else to_json(said).decode())
            say(
                f"       {name}: {text[:_MOST_OUTPUT_CHARS]}{'…' if len(text) > _MOST_OUTPUT_CHARS else ''}",
                aside=aside,
            )


def show_ending(run: RunSummary, steps: list[StepResult], *, aside: bool, in_turn: bool = False) -> None:
    done = sum(step.state is TaskState.SUCCEEDED for step in steps)
    ending = _ENDING.fill(status=STATUSES[run.status], done=done, count=len(steps), why=in_words(run.error))
    say(ending.say(LANGUAGE).strip(), aside=aside, colour="green" if run.status is RunStatus.SUCCEEDED else "red")
    if run.status is RunStatus.UNKNOWN_OUTCOME:
        say(_HOW_TO_SETTLE.fill(id=run.id), aside=aside)
    elif 0 < done < len(steps) and not in_turn:
        say(_HOW_TO_GO_ON.fill(id=run.id), aside=aside)


def show_unknown(outcome: UnknownOutcome) -> None:
    run = outcome.run
    facts = {"capability": run.capability, "device": run.device.name, "name": run.requester}
    say(_UNKNOWN.fill(id=run.id, time=local_time(outcome.started_at), **facts), colour="yellow")
    if evidence := outcome.evidence:
        show_sentence(run.step_number, evidence.sentence, aside=False)
        for line in [*evidence.step.log, *([evidence.step.error.message.say(LANGUAGE)] if evidence.step.error else [])]:
            say(f"       {line}")
    else:
        say(_PRIVATE)
    say(_HOW_TO_SETTLE.fill(id=run.id))


def run_as_json(run: RunSummary, steps: list[StepResult]) -> dict[str, Any]:
    return {
        "run_id": run.id,
        "status": run.status,
        "error_code": run.error.code if run.error else None,
        "error": run.error.message.say(LANGUAGE) if run.error else None,
        "steps": [
            {
                "id": step.id,
                "state": step.state,
                "effect": step.effect,
                "error_code": step.error.code if step.error else None,
                "warning_code": step.warning.code if step.warning else None,
                "output": step.output,
                "task_id": step.task_id,
            }
            for step in steps
        ],
    }
