"""Routines that are proposed and not yet saved: made from finished work, or repaired. And dry runs."""

from typing import Annotated, Self
from uuid import UUID

from pydantic import Field, model_validator

from surehand.contracts.base import Text, Wire
from surehand.contracts.json_values import Storable
from surehand.contracts.plans import PlanView, Sentence
from surehand.contracts.problems import NOT_BLANK, one_of
from surehand.contracts.routines import InputName, InputType, RoutineDocument, RunRoutineInput


class DraftRoutineInput(Wire):
    """With neither a run nor a turn: the caller's latest work."""

    run_id: UUID | None = None
    turn_id: UUID | None = None
    """A work turn, with the calls of its scripts."""
    name: Annotated[str, Field(pattern=NOT_BLANK, max_length=200), Storable] | None = None
    keep: dict[int, bool] = Field(default={}, max_length=1000)
    """By a step's number, whether to keep it."""
    inputs: dict[int, InputName | None] = Field(default={}, max_length=1000)
    """By a value's number, the name of its input, or null to enter that same value every time."""

    @model_validator(mode="after")
    def _names_one_source(self) -> Self:
        one_of(self, "run_id", "turn_id", required=False)
        return self


class DraftedStep(Wire):
    number: int
    """Among all the steps that were tried, from 1."""
    sentence: Sentence
    kept: bool
    succeeded: bool
    """Only then can it be kept."""
    obstacle: Text | None = None
    """Why it cannot be saved. Leave it out, or do the work again another way."""
    warning: Text | None = None


class DraftedValue(Wire):
    number: int
    value: str
    label: str
    type: InputType
    input: str | None
    """The name of the input that it became. Without one, it is entered every time."""
    suggested_name: str
    from_screen: bool
    """It seems to have been copied from what a step showed, so it may differ next time."""


class RoutineDraft(Wire):
    routine: RoutineDocument | None
    """Ready to save, unless a kept step has an obstacle or none is kept."""
    steps: list[DraftedStep]
    values: list[DraftedValue]


class DryRunInput(RunRoutineInput):
    open_first: bool = False
    """Really open the page or program that the routine starts with, so that its first screen can be checked."""


class Unchecked(Wire):
    number: int
    sentence: Sentence
    reason: Text


class DryRun(Wire):
    plan: PlanView | None
    """Confirm it as any other. None if no step can be tried without doing something."""
    unchecked: list[Unchecked]
    """The steps of which that plan proves nothing, or not everything."""


class RepairInput(Wire):
    look_run_id: UUID
    """The ended run of the plan that `look_for_repair` gave."""


class StepChange(Wire):
    number: int
    before: Sentence
    after: Sentence


class Repair(Wire):
    """Nothing is saved until a person sends `routine` and `replaces_version` as the routine's next version."""

    routine_id: UUID
    replaces_version: int
    routine: RoutineDocument
    changes: list[StepChange]
    reason: str
    """The model's words."""
    model: str
