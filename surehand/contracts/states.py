"""The states of tasks and runs, and the one table of moves between task states."""

from enum import StrEnum

from surehand.contracts.base import Text


class TaskState(StrEnum):
    PENDING = "pending"
    AWAITING_APPROVAL = "awaiting_approval"
    DISPATCHED = "dispatched"
    RUNNING = "running"
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    TIMEOUT = "timeout"
    CANCEL_REQUESTED = "cancel_requested"
    CANCELLED = "cancelled"
    EXPIRED = "expired"
    UNKNOWN_OUTCOME = "unknown_outcome"


_S = TaskState
_CLOSED_UNSTARTED = {_S.FAILED, _S.CANCELLED, _S.EXPIRED}
_REPORTED = {_S.SUCCEEDED, _S.FAILED, _S.TIMEOUT, _S.CANCELLED}

TRANSITIONS: dict[TaskState, set[TaskState]] = {
    _S.PENDING: {_S.AWAITING_APPROVAL, _S.DISPATCHED, *_CLOSED_UNSTARTED},
    _S.AWAITING_APPROVAL: {_S.PENDING, _S.DISPATCHED, *_CLOSED_UNSTARTED},
    _S.DISPATCHED: {_S.RUNNING, *_CLOSED_UNSTARTED},
    _S.RUNNING: {_S.CANCEL_REQUESTED, _S.UNKNOWN_OUTCOME, *_REPORTED},
    _S.CANCEL_REQUESTED: {_S.UNKNOWN_OUTCOME, *_REPORTED},
    _S.UNKNOWN_OUTCOME: _REPORTED,
    _S.SUCCEEDED: set(),
    _S.FAILED: set(),
    _S.TIMEOUT: set(),
    _S.CANCELLED: set(),
    _S.EXPIRED: set(),
}

UNPERMITTED = frozenset({_S.PENDING, _S.AWAITING_APPROVAL, _S.DISPATCHED})
"""No permit was issued, so nothing has happened and the server alone may close the task."""
IN_FLIGHT = frozenset({_S.RUNNING, _S.CANCEL_REQUESTED})
"""A permit was issued, so only evidence can say what happened."""


class Effect(StrEnum):
    """What a task did to the world. Only `none` may ever run again without a person."""

    NONE = "none"
    SENT = "sent"
    VERIFIED = "verified"
    UNKNOWN = "unknown"


EFFECT_WORDS = {
    Effect.VERIFIED: Text(en="verified", zh="已验证"),
    Effect.SENT: Text(en="sent, not verified", zh="已发出，未验证"),
    Effect.UNKNOWN: Text(en="effect unknown", zh="效果未知"),
    Effect.NONE: Text(en="changed nothing", zh="未产生任何改动"),
}


class RunStatus(StrEnum):
    QUEUED = "queued"
    AWAITING_APPROVAL = "awaiting_approval"
    WAITING_FOR_DESKTOP = "waiting_for_desktop"
    RUNNING = "running"
    CANCEL_REQUESTED = "cancel_requested"
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    CANCELLED = "cancelled"
    EXPIRED = "expired"
    UNKNOWN_OUTCOME = "unknown_outcome"
    STOPPED = "stopped"
    """An unknown outcome turned out to be a success, and the later steps were never run."""


class PlanState(StrEnum):
    PROPOSED = "proposed"
    CONFIRMED = "confirmed"
    DISMISSED = "dismissed"
    SUPERSEDED = "superseded"


class Risk(StrEnum):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"

    @property
    def rank(self) -> int:
        return list(Risk).index(self)
