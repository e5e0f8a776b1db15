"""Plans, which triggers keep immutable, and their confirmations."""

from datetime import datetime
from typing import Any
from uuid import UUID

from sqlalchemy import Index
from sqlmodel import Field, SQLModel

from surehand.contracts.assistant import Scene
from surehand.contracts.plans import ConfirmationSource
from surehand.contracts.states import PlanState, Risk
from surehand.models.columns import json_column, new_id, one_of, refers_to


class Plan(SQLModel, table=True):
    """One version. Only its state can change."""

    __tablename__ = "plans"
    __table_args__ = (Index(None, "owner_id", "expires_at"),)

    id: UUID = new_id()
    lineage_id: UUID = Field(index=True)
    """The id of its first version."""
    version: int
    replaces_id: UUID | None = refers_to("plans", unique=True)
    owner_id: UUID = refers_to("users")
    device_id: UUID = refers_to("devices")
    # No foreign keys: deleting a conversation keeps its plans and tasks.
    conversation_id: UUID | None = Field(index=True)
    message_id: UUID | None
    """The message that asked for it."""
    job_id: UUID | None = Field(index=True)
    scene: Scene | None = one_of(Scene)
    state: PlanState = one_of(PlanState)
    digest: str
    title: str
    step_count: int
    deadline_s: int
    risk: Risk = one_of(Risk)
    needs_approval: bool
    approval_reasons: list[dict[str, str]] = json_column()
    extensions: dict[str, str] = json_column(default={})
    created_at: datetime
    expires_at: datetime


class PlanStep(SQLModel, table=True):
    __tablename__ = "plan_steps"

    plan_id: UUID = refers_to("plans", primary_key=True)
    index: int = Field(primary_key=True)
    step_id: str
    capability: str = Field(index=True)
    version: int
    params: dict[str, Any] = json_column()
    timeout_s: int


class Confirmation(SQLModel, table=True):
    __tablename__ = "confirmations"

    id: UUID = new_id()
    plan_id: UUID = refers_to("plans", unique=True)
    digest: str
    user_id: UUID = refers_to("users")
    source: ConfirmationSource = one_of(ConfirmationSource)
    recipients: dict[str, Any] | None = json_column(default=None)
    """If set, it holds only while the steps send nothing to any other site or program."""
    mandate_id: UUID | None = None
    at: datetime
