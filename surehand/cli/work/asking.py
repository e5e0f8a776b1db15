"""`surehand ask`: send a message, and follow its turn to the end."""

import sys
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Annotated, Any, NoReturn
from uuid import UUID, uuid4

import typer

from surehand.cli.options import DeviceOption, Json, Reason, Yes
from surehand.cli.terminal import (
    LANGUAGE,
    YES,
    answer_to,
    connect,
    device_if_any,
    in_words,
    print_json,
    say,
)
from surehand.cli.work.cards import run_as_json, show_ending, show_plan
from surehand.cli.work.running import CONFIRM, NOT_CONFIRMED, STOPPING, Follower, confirm_and_follow
from surehand.client.choosing import WhichDevice
from surehand.client.gate import Gate
from surehand.client.user import Client
from surehand.contracts.assistant import ChangeSettingsInput
from surehand.contracts.base import Text
from surehand.contracts.chat import Author, ConversationUpdate, MessageState, MessageView, SendMessageInput, TurnView
from surehand.contracts.errors import Relayed
from surehand.contracts.errors.jobs import JobEnded
from surehand.contracts.errors.runs import PlanAlreadyConfirmed, PlanDismissed, PlanExpired, PlanSuperseded
from surehand.contracts.errors.turns import TurnStopped
from surehand.contracts.plans import PlanView
from surehand.contracts.states import PlanState, RunStatus

_FAILED_OVER = Text(en="{name} answered, because {failed} failed.", zh="{failed} 出错，改由 {name} 回答。")
_NEEDS_A_PERSON = Text(
    en="--yes does not cover this plan: a person must read where it sends data.",
    zh="--yes 不适用于此计划：必须有人查看它将数据发往何处。",
)
_STOPPED_SHORT = Text(en="Not confirmed, so the assistant stops here.", zh="未确认，助手到此为止。")
_OR_A_NOTE = Text(en="You can also say what to do instead.", zh="也可以直接说明应该怎么做。")
_FOR_TURN = Text(
    en="t allows {capabilities} for the rest of this turn. You can also say what to do instead.",
    zh="输入 t 可在本轮内允许 {capabilities}。也可以直接说明应该怎么做。",
)
_NO = ("", "n", "no", "t", "否", "不")
_DECIDED_ELSEWHERE = {
    each.code for each in (PlanAlreadyConfirmed, PlanDismissed, PlanExpired, PlanSuperseded, JobEnded)
}


def ask(
    text: Annotated[str, typer.Argument(help='What to do, such as "open https://example.com".')],
    device: DeviceOption = None,
    yes: Yes = False,
    reason: Reason = "",
    as_json: Json = False,
    execution: Annotated[
        str | None,
        typer.Option(metavar="MODE", help="What needs your word: manual (default), auto, auto_review or full."),
    ] = None,
) -> None:
    """Ask for something in words, confirm each plan, and wait for the end."""
    with connect() as client:
        ask_and_follow(client, text, device, execution, yes=yes, reason=reason, as_json=as_json)


def ask_and_follow(
    client: Client,
    text: str,
    device: str | None,
    execution: str | None,
    *,
    yes: bool,
    reason: str,
    as_json: bool,
) -> NoReturn:
    undecided = None
    try:
        message = SendMessageInput(**new_message(text, device_if_any(client, device)))
    except WhichDevice as several:
        if device:
            raise
        # The server chooses for a typed command. A turn has no steps yet to choose by.
        message, undecided = SendMessageInput(**new_message(text, None)), several
    conversation_id = client.new_conversation()
    if execution:
        Gate(client).configure(conversation_id, ChangeSettingsInput(execution_mode=execution))
    update = client.say(conversation_id, message)
    if update.turns:
        if undecided:
            say(undecided.message, aside=True, colour="yellow")
        TurnFollower(client, update, yes=yes, reason=reason, as_json=as_json).follow()
    reply = update.messages[-1]
    if reply.error:
        raise Relayed(reply.error)
    assert reply.plan is not None
    confirm_and_follow(client, reply.plan, yes=yes, reason=reason, as_json=as_json)


def new_message(text: str, device_id: UUID | None) -> dict[str, Any]:
    offset = (datetime.now().astimezone().utcoffset() or timedelta()) // timedelta(minutes=1)
    return {"id": uuid4(), "text": text, "device_id": device_id, "utc_offset_minutes": offset}


class TurnFollower:
    def __init__(self, client: Client, update: ConversationUpdate, *, yes: bool, reason: str, as_json: bool) -> None:
        self._client, self._yes, self._reason, self._as_json = client, yes, reason, as_json
        self._turn: TurnView = update.turns[0]
        self._cursor = 0
        self._messages: dict[UUID, MessageView] = {}
        self._shown: set[UUID] = set()
        self._runs: dict[UUID, Follower] = {}
        self._was_declined = self._is_stopping = False
        self._reply = ""

    def follow(self) -> NoReturn:
        try:
            self._follow()
        except KeyboardInterrupt:
            say(STOPPING, aside=True)
            self._stop()
            self._follow()
        self._end()

    def _follow(self) -> None:
        has_ended = False
        while True:
            update = self._client.changes(self._turn.conversation_id, self._cursor, wait=not has_ended)
            self._cursor = update.cursor
            self._turn = next((each for each in update.turns if each.id == self._turn.id), self._turn)
            self._messages |= {each.id: each for each in update.messages if each.turn_id == self._turn.id}
            for message in sorted(self._messages.values(), key=lambda each: each.position):
                if message.author is not Author.USER and message.state is not MessageState.WRITING:
                    self._attend(message)
            if has_ended and not update.messages:
                return
            has_ended = self._turn.ended_at is not None

    def _attend(self, message: MessageView) -> None:
        plan, run_id = message.plan, message.plan and message.plan.run_id
        if message.id not in self._shown:
            self._shown.add(message.id)
            self._show(message)
            if plan and plan.state is PlanState.PROPOSED and not self._is_stopping:
                run_id = self._decide(plan)
        if run_id and run_id not in self._runs:
            may_ask = not self._yes and sys.stdin.isatty()
            self._runs[run_id] = Follower(
                self._client, self._client.run(run_id), may_ask=may_ask, as_json=self._as_json
            )
        if run_id and run_id not in self._shown:
            follower = self._runs[run_id]
            follower.follow()
            self._shown.add(run_id)
            show_ending(follower.update.run, follower.steps, aside=self._as_json, in_turn=True)

    def _show(self, message: MessageView) -> None:
        if (by := message.answered_by) and by.instead_of:
            failed = ", ".join(f"{each.name} ({each.code})" for each in by.instead_of)
            say(_FAILED_OVER.fill(name=by.name, failed=failed), aside=True, colour="yellow")
        if message.text and message.state is MessageState.DONE:
            self._reply = message.text
            say(message.text, aside=self._as_json)
        if message.plan:
            show_plan(message.plan, aside=self._as_json)
        if message.error and message.error != self._turn.error:
            say(in_words(message.error), aside=True, colour="yellow")

    def _decide(self, plan: PlanView) -> UUID | None:
        answer = self._answer(plan)
        for_turn = answer.lower() == "t" and bool(plan.card and plan.card.turn_capabilities)
        try:
            if for_turn or answer.lower() in YES:
                return self._client.confirm(plan, self._reason, for_turn=for_turn).run.id
            if answer.lower() not in _NO:
                self._client.dismiss(plan, answer)
                return None
        except Relayed as refusal:
            if refusal.failure().code in _DECIDED_ELSEWHERE:
                return None
            self._stop()
            raise
        self._was_declined = True
        self._stop()
        say(_STOPPED_SHORT if self._runs or self._yes else NOT_CONFIRMED, aside=True)
        return None

    def _answer(self, plan: PlanView) -> str:
        if self._yes and plan.card and plan.card.sends_astray:
            say(_NEEDS_A_PERSON, aside=True, colour="yellow")
            return "n"
        if self._yes:
            return "y"
        lasting = plan.card.turn_capabilities if plan.card else []
        say(_FOR_TURN.fill(capabilities=", ".join(lasting)) if lasting else _OR_A_NOTE, aside=True)
        return answer_to(CONFIRM.fill(device=plan.device.name), "y/t/N" if lasting else "y/N")

    def _stop(self) -> None:
        self._is_stopping = True
        with suppress(Relayed):
            self._client.stop_turn(self._turn.id)

    def _end(self) -> NoReturn:
        runs = [run_as_json(each.update.run, each.steps) for each in self._runs.values()]
        error = None if self._was_declined else self._turn.error
        if error and not runs:
            raise Relayed(error)
        if error:
            say(in_words(error), aside=True, colour="red")
        unsuccessful = [run for run in runs if run["status"] is not RunStatus.SUCCEEDED]
        summary = {"run_id": None, "status": "no_plan", "error_code": None, "error": None}
        summary |= (unsuccessful or runs or [{}])[-1]
        if self._was_declined:
            summary["status"] = "not_confirmed"
        elif error:
            if not unsuccessful:
                summary["status"] = RunStatus.CANCELLED if error.code == TurnStopped.code else RunStatus.FAILED
            summary |= {"error_code": error.code, "error": error.message.say(LANGUAGE)}
        if self._as_json:
            steps = [step for run in runs for step in run["steps"]]
            print_json({**summary, "steps": steps, "reply": self._reply, "runs": runs, "turn_id": self._turn.id})
        raise typer.Exit(0 if summary["status"] is RunStatus.SUCCEEDED else 1)
