"""The one way to a model: choose it, check provider and consent, reserve budget, stream, settle, and fail over."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from typing import Any, Generic, TypeVar
from uuid import UUID

from surehand.contracts.errors import SurehandError
from surehand.contracts.errors.access import InternalError, ReplyInterrupted
from surehand.contracts.errors.models import ModelNotUsable, ModelsBusy
from surehand.contracts.errors.planner import (
    ModelError,
    ModelRateLimited,
    ModelStreamCut,
    ModelTimeout,
    ModelUnavailable,
    ModelUnreachable,
)
from surehand.contracts.models import AnsweredBy, FailedOver, OutputMode, Purpose
from surehand.models import ModelCall, User
from surehand.planner.completion import Completion
from surehand.services.models import calls, choosing, lock
from surehand.services.models.calls import Origin, Size, Usage
from surehand.services.models.choosing import Model
from surehand.services.store import Store, Transaction

T = TypeVar("T")
Request = dict[str, Any]
"""`messages`, and any fields that ask for structured output."""
Watch = Callable[[Completion], Awaitable[None]]

OUTAGES = (ModelRateLimited, ModelUnavailable, ModelUnreachable, ModelTimeout, ModelStreamCut)
"""The only failures that go on to another model. A refusal or a wrong answer does not."""
_WATCH_EVERY_S = 0.1
_ASK_FOR_A_PLACE_EVERY_S = 0.25


@dataclass(frozen=True)
class Called(Generic[T]):
    value: T
    model: Model
    answered_by: AnsweredBy


async def call_model(
    store: Store,
    user_id: UUID,
    purpose: Purpose,
    build: Callable[[Model], Request],
    read: Callable[[Completion, Model], T],
    *,
    prefer: UUID | None = None,
    watch: Watch | None = None,
    seconds: float | None = None,
    conversation_id: UUID | None = None,
    job_id: UUID | None = None,
) -> Called[T]:
    """Call this outside any transaction.

    `build` makes the request for each model that is tried, and `read` makes a value of a whole answer. What `read`
    raises is recorded as the call's error. `watch` sees the answer as it grows, afresh after a failover, and ends
    the call by raising. `seconds` bounds everything, beside `limits.model_call_s` for each model.
    """
    async with store.transaction() as tx:
        lineup = await choosing.required_lineup(tx, await tx.db.get_one(User, user_id), purpose, prefer)
    clock = asyncio.get_running_loop().time
    deadline = clock() + (float("inf") if seconds is None else seconds)
    origin = Origin(user_id, purpose, conversation_id, job_id)
    failures: list[tuple[FailedOver, ModelError]] = []
    for model_id in lineup:
        try:
            attempt = await Attempt.reserve(store, origin, partial(_consented, model_id, build), deadline)
        except ModelNotUsable:
            if failures:
                continue
            raise
        model = attempt.model
        try:
            value = await attempt.make(read, watch)
        except OUTAGES as error:
            failures.append((FailedOver(name=model.name, code=error.code), error))
            origin = replace(origin, instead_of=attempt.call.id)
            if clock() >= deadline:
                break
        else:
            failed = [failed_over for failed_over, _ in failures]
            by = AnsweredBy(model_id=model.id, name=model.name, provider=model.provider.name, instead_of=failed)
            return Called(value, model, by)
    raise failures[0][1]


def output_fields(mode: OutputMode, name: str, schema: dict[str, Any], *, strict: bool = True) -> Request:
    """Ask for one JSON object. The prompt must also describe it, with the word JSON: most modes enforce nothing."""
    match mode:
        case "json_object":
            return {"response_format": {"type": "json_object"}}
        case "json_schema":
            named = {"name": name, "strict": strict, "schema": schema}
            return {"response_format": {"type": "json_schema", "json_schema": named}}
        case "tool":
            # The call is not forced, because some reasoning models refuse that.
            tool = {"name": name, "description": "Give your answer.", "parameters": schema}
            return {"tools": [{"type": "function", "function": tool}]}
        case "text":
            return {}


Prepared = tuple[Model, Request]


async def _consented(model_id: UUID, build: Callable[[Model], Request], tx: Transaction, user: User) -> Prepared:
    model = await choosing.ready(tx, user, model_id)
    request = build(model)
    await choosing.require_consent(tx, user, model, images=Size.of(request, model.traits).images > 0)
    return model, request


@dataclass(frozen=True)
class Attempt:
    """One request to one model, with its reservation."""

    store: Store
    model: Model
    request: Request
    call: ModelCall
    seconds: float

    @classmethod
    async def reserve(
        cls,
        store: Store,
        origin: Origin,
        prepare: Callable[[Transaction, User], Awaitable[Prepared]],
        deadline: float = float("inf"),
    ) -> "Attempt":
        """Waits a while for a place among the calls under way. Everything is checked again at each try."""
        # Importing the openai library would hold up every other request.
        await asyncio.to_thread(import_module, "surehand.planner.endpoint")
        limits, clock = store.settings.limits, asyncio.get_running_loop().time
        give_up_at = min(deadline, clock() + limits.model_wait_s)
        while True:
            try:
                async with store.transaction() as tx:
                    await lock(tx)
                    model, request = await prepare(tx, await tx.db.get_one(User, origin.user_id))
                    seconds = min(limits.model_call_s, round(deadline - clock(), 1))
                    if seconds <= 0:
                        raise ModelTimeout(seconds=limits.model_call_s)
                    call = await calls.reserve(tx, origin, model, Size.of(request, model.traits), seconds)
                return cls(store, model, request, call, seconds)
            except ModelsBusy:
                if clock() + _ASK_FOR_A_PLACE_EVERY_S >= give_up_at:
                    raise
            await asyncio.sleep(_ASK_FOR_A_PLACE_EVERY_S)

    async def make(self, read: Callable[[Completion, Model], T], watch: Watch | None = None) -> T:
        """It is settled however it ends."""
        completion = Completion(self.model.traits.reply_chars)
        error_code: str | None = InternalError.code
        # The counts in a stream that broke off may not be its last.
        usage = Usage()
        try:
            await self._stream(completion, watch)
            usage = completion.usage if completion.endings else usage
            completion.check_ending()
            value = read(completion, self.model)
            error_code = None
            return value
        except SurehandError as error:
            error_code = error.code
            raise
        except asyncio.CancelledError:
            error_code = ReplyInterrupted.code
            raise
        finally:
            async with self.store.transaction() as tx:
                await calls.settle(tx, self.call, self.model.traits.prices, usage, error_code, unused=completion.unused)

    async def _stream(self, completion: Completion, watch: Watch | None) -> None:
        """Reading has a task of its own, so that a stalled stream still shows all the words that have come."""
        reading = asyncio.create_task(self._read(completion))
        try:
            while not (await asyncio.wait([reading], timeout=_WATCH_EVERY_S if watch else None))[0]:
                assert watch is not None
                await watch(completion)
            reading.result()
        finally:
            reading.cancel()
            await asyncio.gather(reading, return_exceptions=True)

    async def _read(self, completion: Completion) -> None:
        from surehand.planner.endpoint import Endpoint

        try:
            async with asyncio.timeout(self.seconds):
                await Endpoint(self.model).stream(self.request, completion)
        except TimeoutError:
            raise ModelTimeout(seconds=self.seconds) from None
