"""Runs and all that they record. Every change to these rows is made under the lock on the run's row."""

from datetime import datetime
from typing import Any
from uuid import UUID

from sqlalchemy import ARRAY, CheckConstraint, Column, Index, Text, UniqueConstraint, text
from sqlmodel import Field, SQLModel

from surehand.contracts.desk import DeskWait
from surehand.contracts.runs import ApprovalState, Decider, Evidence, Subject
from surehand.contracts.states import Effect, RunStatus, TaskState
from surehand.models.columns import json_column, new_id, one_of, refers_to


class Run(SQLModel, table=True):
    __tablename__ = "runs"
    __table_args__ = (
        UniqueConstraint("confirmation_id", "device_id"),
        Index(None, "owner_id", "created_at"),
        Index("runs_open_idx", "device_id", "created_at", postgresql_where="ended_at IS NULL"),
        Index(None, "created_at"),
        Index(None, "device_id", "created_at"),
        Index("runs_unsuccessful_idx", "status", "created_at", postgresql_where="status <> 'succeeded'"),
        Index("runs_to_wake_idx", "created_at", postgresql_where="needs_wake"),
        Index("runs_error_code_idx", text("(error ->> 'code'::text)"), postgresql_where="error IS NOT NULL"),
    )

    id: UUID = new_id()
    confirmation_id: UUID = refers_to("confirmations")
    plan_id: UUID = refers_to("plans", index=True)
    owner_id: UUID = refers_to("users")
    device_id: UUID = refers_to("devices")
    job_id: UUID | None = None
    holder_id: UUID = Field(index=True)
    """Who holds the desktop for it: the run itself, or its top job."""
    digest: str
    """What was confirmed."""
    token_id: UUID | None = refers_to("credentials", default=None)
    """The API token that confirmed it. Revoking that stops the run; signing out of the console does not."""
    reason: str = ""
    """What the requester tells approvers."""
    is_refresh: bool = False
    """It only takes a picture for the device's latest screen."""
    status: RunStatus = one_of(RunStatus)
    error: dict[str, Any] | None = json_column(default=None)
    position: int = 0
    """The index of the step that is next or under way."""
    last_event: int = 0
    fence: int | None = None
    """The desktop lease's number when this run last held it."""
    needs_wake: bool = True
    """Something was committed that the workflow has not looked at yet."""
    has_workflow: bool = False
    created_at: datetime
    agreed_at: datetime
    deadline_at: datetime | None = None
    """Set by the first permit."""
    due_at: datetime
    """When the present wait runs out. The reconciler steps in if the workflow does not."""
    ended_at: datetime | None = None


class RunPieces(SQLModel, table=True):
    """What a run is found by. A trigger writes it once, so that no step's change to the run touches its index."""

    __tablename__ = "run_pieces"
    __table_args__ = (Index(None, "pieces", postgresql_using="gin", postgresql_with={"gin_pending_list_limit": 256}),)

    run_id: UUID = refers_to("runs", on_delete="CASCADE", primary_key=True)
    pieces: list[str] = Field(sa_column=Column(ARRAY(Text(collation="C")), nullable=False))
    """Every one, two and three neighbouring characters of its plan's texts, and `@` with the owner's id.

    A plan with too much text for that has only `long@` with the owner's id.
    """


class Task(SQLModel, table=True):
    __tablename__ = "tasks"
    __table_args__ = (
        # The step's idempotency key.
        UniqueConstraint("run_id", "step_index"),
        CheckConstraint("nonce IS NOT NULL OR effect = 'none'", name="no_effect_without_permit"),
    )

    id: UUID = new_id()
    run_id: UUID = refers_to("runs")
    step_index: int
    executor_id: UUID
    """The run's device, or the server."""
    state: TaskState = one_of(TaskState)
    effect: Effect = one_of(Effect, default=Effect.NONE)
    params: dict[str, Any] = json_column()
    """With references resolved."""
    value_digest: str | None = None
    """Set if a resolved value needs agreement of its own."""
    created_at: datetime
    start_by: datetime | None = None
    nonce: UUID | None = None
    """The claim that holds the permit."""
    confined_by: str | None = None
    """A digest of the rules in its permit, if it had any."""
    permitted_at: datetime | None = None
    allowed_until: datetime | None = None
    intended: bool = False
    """The journal of a step on the server: it may have changed something."""
    extended_s: float = 0
    """How much of `allowed_until` was added for waiting at the desk."""
    waits_for: DeskWait | None = one_of(DeskWait, default=None)
    stop_unconfirmed: bool = False
    """It was told to stop, and nothing says that it did."""
    awaited: bool = False
    """The workflow has lost sight of the activity, and must be woken by the report."""
    ended_at: datetime | None = None
    error: dict[str, Any] | None = json_column(default=None)
    output: dict[str, Any] | None = json_column(default=None)
    log: list[str] = json_column(default=[])
    artifacts: list[dict[str, Any]] = json_column(default=[])
    """The files that the report announced."""
    evidence: Evidence | None = one_of(Evidence, default=None)
    resolved_by: UUID | None = refers_to("users", default=None)
    how_known: str | None = None


class Approval(SQLModel, table=True):
    __tablename__ = "approvals"
    __table_args__ = (
        UniqueConstraint("run_id", "decider", "digest"),
        Index(None, "decided_by", "decided_at"),
        Index("approvals_open_idx", "created_at", postgresql_where="state = 'open'"),
    )

    id: UUID = new_id()
    run_id: UUID = refers_to("runs")
    step_index: int
    subject: Subject = one_of(Subject)
    decider: Decider = one_of(Decider)
    digest: str
    state: ApprovalState = one_of(ApprovalState)
    created_at: datetime
    expires_at: datetime
    decided_by: UUID | None = refers_to("users", default=None)
    decided_at: datetime | None = None
    self_approved: bool = False
    note: str = ""


class Event(SQLModel, table=True):
    __tablename__ = "events"

    run_id: UUID = refers_to("runs", primary_key=True)
    seq: int = Field(primary_key=True)
    kind: str
    step_index: int | None
    at: datetime


class Artifact(SQLModel, table=True):
    """A file that has arrived. Its bytes are in the blob store."""

    __tablename__ = "artifacts"

    task_id: UUID = refers_to("tasks", primary_key=True)
    id: UUID = Field(primary_key=True, index=True)
    name: str
    media_type: str
    size: int
    created_at: datetime = Field(index=True)
