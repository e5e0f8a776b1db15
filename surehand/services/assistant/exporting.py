"""A conversation as a file, with what each of its runs did. Its texts pass through a redactor, and it has no images."""

from collections.abc import AsyncIterator, Callable
from typing import Any
from uuid import UUID

from sqlmodel import col, select

from surehand.capabilities.sentences import sentence_for
from surehand.contracts.base import Language
from surehand.contracts.chat import MessageView
from surehand.contracts.errors import Failure
from surehand.contracts.exports import ExportedConversation, ExportedMessage, ExportedPlan, ExportedStep
from surehand.contracts.plans import PlanView, StepView, plain
from surehand.contracts.runs import StepResult
from surehand.models import Message, Script, User
from surehand.services import audit
from surehand.services.assistant.conversations import PAGE, message_views, owned_conversation
from surehand.services.runs.views import run_update
from surehand.services.store import Store, Transaction


class Export:
    def __init__(self, user: User, conversation_id: UUID, language: Language, redact: Callable[[str], str]) -> None:
        self._user, self._id, self._language, self._redact = user, conversation_id, language, redact

    async def begin(self, tx: Transaction) -> ExportedConversation:
        conversation = await owned_conversation(tx, self._user, self._id)
        audit.record(tx, "conversation.exported", self._user.id, self._id)
        title = self._redact(conversation.title)
        # A title is cut from the first message, perhaps in the middle of a secret that the redactor then misses.
        first = select(Message.text).where(Message.conversation_id == self._id).order_by(col(Message.position))
        opening = " ".join((await tx.db.scalar(first.limit(1)) or "").split())
        if opening.startswith(conversation.title):
            title = " ".join(self._redact(opening).split())[: len(conversation.title)]
        return ExportedConversation(id=conversation.id, title=title, exported_at=tx.now)

    async def messages(self, store: Store) -> AsyncIterator[ExportedMessage]:
        """A page at a time, so that a slow download holds no transaction open."""
        after = 0
        while True:
            async with store.transaction() as tx:
                query = select(Message).where(Message.conversation_id == self._id, Message.position > after)
                rows = (await tx.db.exec(query.order_by(col(Message.position)).limit(PAGE))).all()
                page = [await self._message(tx, each) for each in await message_views(tx, rows)]
            for message in page:
                yield message
            if len(rows) < PAGE:
                return
            after = rows[-1].position

    async def _message(self, tx: Transaction, message: MessageView) -> ExportedMessage:
        script = await tx.db.get(Script, message.script_id) if message.script_id else None
        return ExportedMessage(
            author=message.author,
            at=message.created_at,
            text=self._redact(message.text),
            attachments=self._clean(message.attachments),
            error=self._said(message.error),
            script=self._redact(script.code) if script else None,
            plan=await self._plan(tx, message.plan) if message.plan else None,
        )

    async def _plan(self, tx: Transaction, plan: PlanView) -> ExportedPlan:
        update = await run_update(tx, self._user, plan.run_id) if plan.run_id else None
        results = update.steps if update else [StepResult(index=0, id=step.id) for step in plan.steps]
        return ExportedPlan(
            title=self._redact(plan.title),
            device=plan.device.name,
            state=plan.state,
            confirmed_by=plan.confirmed_by,
            run_id=plan.run_id,
            run_status=update.run.status if update else None,
            error=self._said(update.run.error) if update else None,
            withheld=bool(update and update.withheld),
            steps=[self._step(tx, step, result) for step, result in zip(plan.steps, results, strict=True)],
        )

    def _step(self, tx: Transaction, step: StepView, result: StepResult) -> ExportedStep:
        params = self._clean(step.params)
        # Worded afresh, since a card spells some characters out, and a secret would no longer be recognised.
        sentence = sentence_for(tx.catalogue.get(step.capability), step.capability, params)
        details = "".join(f"; {each.name}: {each.value}" for each in sentence.details)
        return ExportedStep(
            sentence=plain(sentence, self._language) + details,
            capability=step.capability,
            params=params,
            state=result.state,
            effect=result.effect,
            error=self._said(result.error or result.warning),
            output=self._clean(result.output),
        )

    def _said(self, failure: Failure | None) -> str | None:
        return self._redact(f"{failure.message.say(self._language)} ({failure.code})") if failure else None

    def _clean(self, value: Any, name: str = "") -> Any:
        """A value is read after its field's name, which may be all that says it is a password."""
        if isinstance(value, dict):
            return {self._redact(key): self._clean(each, key) for key, each in value.items()}
        if isinstance(value, list):
            return [self._clean(each, name) for each in value]
        if value is None or isinstance(value, bool):
            return value
        label = f"{self._redact(name)}: "
        cleaned = self._redact(f"{label}{value}").removeprefix(label)
        return value if cleaned == str(value) else cleaned
