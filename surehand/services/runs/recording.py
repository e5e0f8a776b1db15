"""The only code that changes a task's state or a run's status. Callers hold the lock on the run's row."""

from collections.abc import Sequence
from uuid import UUID

from sqlmodel import col, select, update

from surehand.contracts.errors import Failure
from surehand.contracts.errors.steps import HandlerStuck, StopNotConfirmed
from surehand.contracts.runs import ApprovalState, Evidence
from surehand.contracts.states import TRANSITIONS, UNPERMITTED, RunStatus, TaskState
from surehand.models import Approval, Event, JobWake, Run, Task
from surehand.services import audit, notices, telemetry
from surehand.services.devices import lease
from surehand.services.notifications import JOBS, WAKE
from surehand.services.runs import lost_steps
from surehand.services.store import Transaction

_RUN_STATUS_AFTER = {
    TaskState.FAILED: RunStatus.FAILED,
    TaskState.TIMEOUT: RunStatus.FAILED,
    TaskState.CANCELLED: RunStatus.CANCELLED,
    TaskState.EXPIRED: RunStatus.EXPIRED,
    TaskState.UNKNOWN_OUTCOME: RunStatus.UNKNOWN_OUTCOME,
}


def add_event(tx: Transaction, run: Run, kind: str, step_index: int | None = None) -> None:
    # Numbered under the run's lock. A sequence would not follow commit order, and a cursor would skip events.
    run.last_event += 1
    tx.db.add(Event(run_id=run.id, seq=run.last_event, kind=kind, step_index=step_index, at=tx.now))
    telemetry.note(tx, telemetry.RunEvent(run, kind, step_index))


def move(tx: Transaction, run: Run, task: Task, state: TaskState) -> None:
    if state is task.state:
        return
    if state not in TRANSITIONS[task.state]:
        raise ValueError(f"a task cannot go from {task.state} to {state}")
    task.state = state
    add_event(tx, run, f"task.{state}", task.step_index)


def overrule_verdict(tx: Transaction, run: Run, task: Task) -> None:
    """The one move outside the table: a person's verdict is withdrawn, because the device's journal contradicts it."""
    assert task.evidence is Evidence.PERSON
    task.state = TaskState.UNKNOWN_OUTCOME
    add_event(tx, run, "task.contradicted", task.step_index)
    audit.record(tx, "task.contradicted", run.device_id, task.id, resolved_by=task.resolved_by)


def set_status(tx: Transaction, run: Run, status: RunStatus) -> None:
    if status is not run.status:
        run.status = status
        add_event(tx, run, f"run.{status}")


async def wake(tx: Transaction, run: Run) -> None:
    """Ask the reconciler to start or signal the workflow, once this commits."""
    run.needs_wake = True
    await tx.notify(WAKE)


async def wake_job(tx: Transaction, job_id: UUID | None) -> None:
    """Likewise, for the job that a plan or run belongs to, if any."""
    if job_id:
        tx.db.add(JobWake(job_id=job_id))
        await tx.notify(WAKE, JOBS)


async def end_unstarted(tx: Transaction, run: Run, task: Task | None, state: TaskState, error: Failure) -> None:
    """End a run whose next step has no permit. A step with no task yet does not get one."""
    if task is not None:
        assert task.state in UNPERMITTED
        move(tx, run, task, state)
        task.error = error.model_dump()
        task.ended_at = tx.now
    is_open = (col(Approval.run_id) == run.id, col(Approval.state) == ApprovalState.OPEN)
    await tx.db.exec(update(Approval).where(*is_open).values(state=ApprovalState.CLOSED))
    await _end(tx, run, _RUN_STATUS_AFTER[state], error.model_dump())


async def conclude(tx: Transaction, run: Run, task: Task, state: TaskState, step_count: int) -> None:
    """Give a permitted task its result, whose other fields are already set, and draw the consequence for its run."""
    _warn_of_unconfirmed_stop(tx, run, task)
    move(tx, run, task, state)
    task.ended_at = tx.now
    if run.ended_at and await _settled_lost_steps(tx, run):
        return
    if state is TaskState.CANCELLED and run.status is RunStatus.CANCEL_REQUESTED:
        await _end(tx, run, RunStatus.CANCELLED, run.error)
    elif state is not TaskState.SUCCEEDED:
        await _end(tx, run, _RUN_STATUS_AFTER[state], task.error)
    elif task.step_index + 1 == step_count:
        await _end(tx, run, RunStatus.SUCCEEDED, None)
    elif run.ended_at:
        await _end(tx, run, RunStatus.STOPPED, None)
    elif run.status is RunStatus.CANCEL_REQUESTED:
        await _end(tx, run, RunStatus.CANCELLED, run.error)
    else:
        run.position += 1
        run.due_at = run.deadline_at or run.due_at


async def end_with_lost_steps(tx: Transaction, run: Run, tasks: Sequence[Task]) -> None:
    await _end(tx, run, *lost_steps.outcome(tasks))


async def _settled_lost_steps(tx: Transaction, run: Run) -> bool:
    """False unless a restore has left the run with steps that may have run."""
    left = select(Task).where(Task.run_id == run.id, Task.step_index >= run.position).order_by(col(Task.step_index))
    tasks = (await tx.db.exec(left)).all()
    if not lost_steps.has_lost_steps(tasks):
        return False
    for task in lost_steps.infer(tasks):
        add_event(tx, run, f"task.{task.state}", task.step_index)
    await end_with_lost_steps(tx, run, tasks)
    return True


def _warn_of_unconfirmed_stop(tx: Transaction, run: Run, task: Task) -> None:
    """Later evidence withdraws the warning."""
    is_silent = task.state is TaskState.CANCEL_REQUESTED and task.evidence is None
    task.stop_unconfirmed = is_silent or (task.error or {}).get("code") in (StopNotConfirmed.code, HandlerStuck.code)
    if task.stop_unconfirmed:
        add_event(tx, run, "task.stop_unconfirmed", task.step_index)
        audit.record(tx, "task.stop_unconfirmed", None, task.id, run=run.id)


async def _end(tx: Transaction, run: Run, status: RunStatus, error: dict[str, str] | None) -> None:
    notices.run_ends(tx, run, status, error)
    set_status(tx, run, status)
    run.error = error
    audit.record(tx, "run.ended", None, run.id, status=status, code=error["code"] if error else None)
    await wake_job(tx, run.job_id)
    if run.ended_at is None:
        run.ended_at = tx.now
        await lease.release(tx, run.device_id, run.id)
