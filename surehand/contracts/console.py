"""The frames on `/ws/console`, and the other shapes that only HTTP clients see."""

from typing import Annotated, Literal
from uuid import UUID

from pydantic import Field

from surehand.contracts.base import JsonObject, Text, Wire
from surehand.contracts.chat import ConversationUpdate
from surehand.contracts.errors import Failure
from surehand.contracts.runs import RunUpdate
from surehand.contracts.states import Risk

Stream = Literal["run", "conversation"]
Cursor = Annotated[int, Field(ge=0, lt=2**31)]
SIGNED_OUT_CLOSE_CODE = 4401


class Subscribe(Wire):
    type: Literal["subscribe"]
    stream: Stream | Literal["waiting"]
    """`waiting` follows nobody's work, so its id is the client's to choose."""
    id: UUID
    after: Cursor
    """The last cursor seen. It grants nothing: access is checked on every read."""


class Unsubscribe(Wire):
    type: Literal["unsubscribe"]
    id: UUID


class RunFrame(Wire):
    type: Literal["run"] = "run"
    id: UUID
    update: RunUpdate


class ConversationFrame(Wire):
    type: Literal["conversation"] = "conversation"
    id: UUID
    update: ConversationUpdate


class WaitingFrame(Wire):
    """The caller's approvals or unknown outcomes may have changed."""

    type: Literal["waiting"] = "waiting"
    id: UUID


class RefusedFrame(Wire):
    """The subscription has ended. Drop what was shown from it."""

    type: Literal["refused"] = "refused"
    id: UUID | None
    error: Failure


ClientFrame = Annotated[Subscribe | Unsubscribe, Field(discriminator="type")]
ServerFrame = Annotated[RunFrame | ConversationFrame | WaitingFrame | RefusedFrame, Field(discriminator="type")]


class ErrorBody(Wire):
    code: str
    message: str
    """Says what to do next, in the language of `Accept-Language`."""
    correlation_id: str
    details: JsonObject


class ErrorResponse(Wire):
    error: ErrorBody


class CapabilityView(Wire):
    id: str
    version: int
    summary: Text
    risk: Risk | None
    """None if it depends on the parameters."""
    acts: bool
    phrases: list[Text]
    """What can be typed as a command, with `{slots}` for values."""
    params_schema: JsonObject
    output_schema: JsonObject
