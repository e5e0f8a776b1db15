"""One task as a conversation, in which the evaluation takes the user's part."""

import time
from dataclasses import dataclass
from uuid import UUID, uuid4

from surehand.client.gate import Gate
from surehand.client.models import Models
from surehand.contracts.assistant import ChangeSettingsInput, ConversationMode, ExecutionMode
from surehand.contracts.base import Text
from surehand.contracts.chat import MessageView, RenameConversationInput, SendMessageInput, TurnState
from surehand.contracts.errors import Failure, Relayed
from surehand.contracts.errors.evaluation import OtherModelAnswered
from surehand.contracts.errors.models import ModelNotUsable
from surehand.contracts.errors.planner import ModelKeyRefused, ModelRateLimited, ModelUnavailable, ModelUnreachable
from surehand.contracts.models import ModelView
from surehand.contracts.plans import PlanView
from surehand.contracts.states import PlanState
from surehand.evaluation.driving import Driver
from surehand.evaluation.report import Effort
from surehand.evaluation.stage import Stage

TASK_S = 300
_STOPS_WITHIN_S = 60
_MOST_CALLS = 200
_OUTAGES = (ModelKeyRefused, ModelRateLimited, ModelUnavailable, ModelUnreachable)
_NO_FAULT_OF_THE_MODEL = {each.code for each in ModelNotUsable.__subclasses__()} | {each.code for each in _OUTAGES}
_TOO_SLOW = Text(en="It was stopped after {seconds} s.", zh="{seconds} 秒后仍未完成，已停止。").fill(seconds=TASK_S)


def by_model(driver: Driver, model: ModelView, stage: Stage) -> Effort:
    chat = _Chat(driver, model, stage, driver.client.new_conversation(), time.monotonic() + TASK_S)
    chat.configure()
    try:
        trouble = chat.ask(stage.task.request)
        if trouble is None and (clarification := stage.clarify()):
            trouble = chat.ask(clarification)
    finally:
        chat.stop()
    tokens = sum(call.charged_tokens for call in Models(driver.client).calls(_MOST_CALLS, conversation=chat.id))
    return Effort(confirmations=chat.confirmations, denials=chat.denials, tokens=tokens, trouble=trouble)


@dataclass
class _Chat:
    driver: Driver
    model: ModelView
    stage: Stage
    id: UUID
    deadline: float
    confirmations: int = 0
    denials: int = 0

    def configure(self) -> None:
        """Steps that only look need no card, so the switches are what keeps files, memories and the clipboard out."""
        client = self.driver.client
        settings = ChangeSettingsInput(
            mode=ConversationMode.WORK,
            execution_mode=ExecutionMode.MANUAL,
            switches={"*": False, **dict.fromkeys(self.stage.bounds.tools, True)},
            model_id=self.model.id,
        )
        Gate(client).configure(self.id, settings)
        client._send(
            "PATCH", f"conversations/{self.id}", RenameConversationInput(title=f"eval: {self.stage.task.name}")
        )

    def ask(self, text: str) -> Text | None:
        """Returns why the turn ended early, if it did."""
        client, asked = self.driver.client, SendMessageInput(id=uuid4(), text=text, device_id=self.driver.device_id)
        update = client.say(self.id, asked)
        while time.monotonic() < self.deadline:
            for message in update.messages:
                self._attend_to(message)
            for turn in update.turns:
                if turn.message_id == asked.id and turn.state is TurnState.ENDED:
                    return _trouble(turn.error)
            update = client.changes(self.id, update.cursor, wait=True)
        return _TOO_SLOW

    def stop(self) -> None:
        """Nothing may outlast the task's page and window, or it would meet the user's own."""
        client, give_up_at = self.driver.client, time.monotonic() + _STOPS_WITHIN_S
        known = [*client.changes(self.id, 0, wait=False).turns, *client.background_tasks()]
        for turn in (each for each in known if each.conversation_id == self.id and each.ended_at is None):
            while client.stop_turn(turn.id).ended_at is None and time.monotonic() < give_up_at:
                time.sleep(0.5)

    def _attend_to(self, message: MessageView) -> None:
        if message.answered_by and message.answered_by.model_id != self.model.id:
            raise OtherModelAnswered(other=message.answered_by.name, model=self.model.name)
        if message.plan and message.plan.state is PlanState.PROPOSED:
            self._answer(self.driver.client.plan(message.plan.id))

    def _answer(self, plan: PlanView) -> None:
        if plan.state is not PlanState.PROPOSED:
            return
        if objection := self.stage.bounds.objection(plan):
            self.denials += 1
            self.driver.client.dismiss(plan, objection)
        else:
            self.confirmations += 1
            self.driver.carry_out(plan, self.deadline)


def _trouble(error: Failure | None) -> Text | None:
    if error and error.code in _NO_FAULT_OF_THE_MODEL:
        raise Relayed(error)
    return error.message if error else None
