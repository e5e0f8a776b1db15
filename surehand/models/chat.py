"""Conversations and their messages."""

from datetime import datetime
from typing import Any
from uuid import UUID

from sqlalchemy import Computed, Index, UniqueConstraint
from sqlalchemy.dialects.postgresql import TSVECTOR
from sqlmodel import Field, SQLModel

from surehand.contracts.chat import Author, MessageState
from surehand.models.columns import json_column, new_id, one_of, refers_to


class Conversation(SQLModel, table=True):
    __tablename__ = "conversations"
    __table_args__ = (Index(None, "owner_id", "updated_at"),)

    id: UUID = new_id()
    owner_id: UUID = refers_to("users")
    title: str = ""
    folded_title: str = Field(default=None, sa_column_args=[Computed("search_fold(title)", persisted=True)])
    revision: int = 0
    """Counts changes to its messages, under this row's lock, so that a cursor never skips one."""
    updated_at: datetime


class Message(SQLModel, table=True):
    __tablename__ = "messages"
    __table_args__ = (
        UniqueConstraint("conversation_id", "position"),
        Index(None, "conversation_id", "revision"),
        Index("messages_writing_idx", "created_at", postgresql_where="state = 'writing'"),
    )

    id: UUID = new_id()
    conversation_id: UUID = refers_to("conversations", on_delete="CASCADE")
    position: int
    revision: int
    author: Author = one_of(Author)
    state: MessageState = one_of(MessageState)
    text: str
    attachments: list[str] | None = json_column(default=None)
    error: dict[str, Any] | None = json_column(default=None)
    device_id: UUID | None = refers_to("devices", default=None)
    plan_id: UUID | None = refers_to("plans", default=None, index=True)
    reply_to: UUID | None = Field(default=None, index=True)
    turn_id: UUID | None = Field(default=None, index=True)
    script_id: UUID | None = None
    answered_by: dict[str, Any] | None = json_column(default=None)
    created_at: datetime


class MessageTerms(SQLModel, table=True):
    """What a finished message is found by. A trigger on `messages` writes it."""

    __tablename__ = "message_terms"
    __table_args__ = (Index(None, "terms", postgresql_using="gin"), Index(None, "conversation_id", "position"))

    message_id: UUID = refers_to("messages", on_delete="CASCADE", primary_key=True)
    conversation_id: UUID
    position: int
    terms: str = Field(sa_type=TSVECTOR)
    """Those of `search_terms`, a function of the database, and `@` with the owner's id."""
