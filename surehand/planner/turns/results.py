"""What came of a proposal, read from its tasks and put as the model will read it."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from sqlmodel import col, select

from surehand.contracts.errors import Failure, Relayed
from surehand.contracts.errors.policy import DeviceAccessEnded
from surehand.contracts.errors.runs import ApprovalRejected, RunCancelled, StoppedByOperator
from surehand.contracts.errors.scripts import ScriptCancelled
from surehand.contracts.errors.turns import OutcomeNeedsChecking
from surehand.contracts.plans import Step
from surehand.contracts.refusals import FINAL_CODES
from surehand.contracts.states import Effect, RunStatus, TaskState
from surehand.models import Artifact, Device, Job, Run, Task
from surehand.planner.turns.blocks import Block, cut
from surehand.planner.turns.earlier import outcome_words
from surehand.planner.turns.prompt import RESULT_CHARS
from surehand.planner.turns.redacting import Redactor
from surehand.planner.turns.rendering import render
from surehand.planner.turns.tally import Tally, fingerprint, fingerprint_of_steps
from surehand.services.gate.grants import granted
from surehand.services.runs.artifacts import SCREENSHOT_TYPES
from surehand.services.runs.plans import stored_steps
from surehand.services.runs.step_warnings import warning_about
from surehand.services.store import Transaction

_STOPPED_BY_A_PERSON = (RunCancelled, StoppedByOperator, ApprovalRejected, ScriptCancelled)
_FINAL_CODES = FINAL_CODES | {each.code for each in _STOPPED_BY_A_PERSON}
_CUT_SHORT = (RunStatus.CANCELLED, RunStatus.EXPIRED)
_PICTURE_WAIT_S = 10


async def check_may_go_on(tx: Transaction, job: Job, latest: Run | Job) -> None:
    """Raises why the turn must end after its latest run or child. The runs of its children count too."""
    device = await tx.db.get_one(Device, job.device_id)
    if not await granted(tx, job.owner_id, device):
        raise DeviceAccessEnded(device=device.name)
    for run in await tx.db.exec(select(Run).where(Run.holder_id == job.id, Run.status != RunStatus.SUCCEEDED)):
        if run.status in (RunStatus.UNKNOWN_OUTCOME, RunStatus.STOPPED):
            raise OutcomeNeedsChecking()
        is_cut_short = run.id == latest.id and run.status in _CUT_SHORT
        if run.error and (is_cut_short or run.error["code"] in _FINAL_CODES):
            raise Relayed(Failure.model_validate(run.error))
    if latest.error and latest.error["code"] in _FINAL_CODES:
        raise Relayed(Failure.model_validate(latest.error))


@dataclass(frozen=True)
class RunResult:
    tx: Transaction
    run: Run
    steps: Sequence[Step]
    tasks: Sequence[Task]
    sizes: dict[str, int]
    """Of the files that have arrived."""

    @classmethod
    async def of(cls, tx: Transaction, run: Run) -> "RunResult":
        tasks = (await tx.db.exec(select(Task).where(Task.run_id == run.id).order_by(col(Task.step_index)))).all()
        files = await tx.db.exec(select(Artifact).where(col(Artifact.task_id).in_([task.id for task in tasks])))
        steps = (await stored_steps(tx, [run.plan_id]))[run.plan_id]
        return cls(tx, run, steps, tasks, {str(file.id): file.size for file in files})

    @property
    def awaits_picture(self) -> bool:
        """A device uploads its pictures after its report."""
        is_recent = self.run.ended_at is not None and self.tx.until(self.run.ended_at) > -_PICTURE_WAIT_S
        return is_recent and any((picture := _picture(task)) and picture not in self.sizes for task in self.tasks)

    @property
    def actions(self) -> int:
        return sum(self._acts(self.steps[task.step_index]) for task in self.tasks)

    def count_in(self, tally: Tally) -> None:
        acting = [step for step in self.steps if self._acts(step)]
        is_counted = False
        for step, task in zip(self.steps, self.tasks, strict=False):
            if self._acts(step) and not is_counted:
                tally.acted(fingerprint_of_steps(acting))
                is_counted = True
            if task.effect is Effect.VERIFIED and "expect" in step.params:
                tally.repeats = 0
            if task.state is TaskState.SUCCEEDED:
                tally.saw(
                    fingerprint_of_steps([step]), fingerprint([task.output, self.sizes.get(_picture(task) or "")])
                )

    def blocks(self, redact: Redactor) -> list[Block]:
        blocks = [self._block(step, task, redact) for step, task in zip(self.steps, self.tasks, strict=False)]
        if unrun := self.steps[len(self.tasks) :]:
            blocks.append(Block(note=f"not run: {', '.join(step.id for step in unrun)}"))
        if self.run.error and not any(task.error for task in self.tasks):
            blocks.append(Block(text=redact(error_words(Failure.model_validate(self.run.error))), source="an error"))
        return blocks

    def _block(self, step: Step, task: Task, redact: Redactor) -> Block:
        declared = self.tx.catalogue.get(step.capability)
        error, warning = task.error and Failure.model_validate(task.error), warning_about(task)
        faults = [error_words(each) for each in (error, warning) if each]
        text = redact("\n".join(filter(None, [*faults, render(step.capability, task.output or {})])))
        return Block(
            note=f"{step.id} {step.capability} {outcome_words(task.state, task.effect)}",
            text=cut(text, RESULT_CHARS),
            source=None if declared and declared.trusted_output else _source(step, task),
            view=fingerprint_of_steps([step]),
            picture=_picture(task),
        )

    def _acts(self, step: Step) -> bool:
        return step.capability not in self.tx.catalogue or self.tx.catalogue[step.capability].acts


def error_words(failure: Failure) -> str:
    return f"{failure.code}: {failure.message.en}"


def _source(step: Step, task: Task) -> str:
    """A title or a path could be a sentence of an outsider's, so of the place only a site's name is given here."""
    url = (task.output or {}).get("url")
    try:
        host = urlsplit(url).hostname if isinstance(url, str) else None
    except ValueError:
        host = None
    return f"{step.capability} at {host[:100]}" if host and " " not in host else step.capability


def _picture(task: Task) -> str | None:
    """The picture that a step was taken for. One that comes with its text was not."""
    if task.state is not TaskState.SUCCEEDED or "image" not in (output := task.output or {}) or "text" in output:
        return None
    return next((str(file["id"]) for file in task.artifacts if file["media_type"] in SCREENSHOT_TYPES), None)
