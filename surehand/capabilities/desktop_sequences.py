"""Capabilities that do several actions in one window as one step."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from surehand.capabilities.declaration import Capability, Cautious, Params, acting
from surehand.capabilities.desktop_input import Drag, Hotkey, Perform, Pointing, Scroll, Type, TypeReport
from surehand.capabilities.desktop_targets import Action, InWindow, WindowExpectation, WindowReport
from surehand.contracts.base import JsonObject, Text
from surehand.contracts.problems import one_of


class Move(Params):
    """Exactly one action, with the parameters of the capability of that name."""

    click: Pointing | None = None
    double_click: Pointing | None = None
    right_click: Pointing | None = None
    hover: Pointing | None = None
    drag: Drag | None = None
    scroll: Scroll | None = None
    type: Type | None = None
    hotkey: Hotkey | None = None
    perform: Perform | None = None

    @model_validator(mode="after")
    def _is_one_action(self) -> Self:
        one_of(self, *Move.model_fields)
        return self

    def named(self) -> tuple[str, Action]:
        return next((name, action) for name, action in self if action is not None)


class BatchParams(Action, InWindow, Cautious):
    """`require_confirm` asks once, before the first action. `allow_dangerous` counts for every action."""

    actions: Annotated[list[Move], Field(min_length=1, max_length=50)]


class TransactionParams(BatchParams):
    require: WindowExpectation | None = None
    """Must hold first, or nothing is sent."""
    expect: WindowExpectation
    """Must hold at the end."""


class SequenceReport(WindowReport):
    completed: int = 0
    """How many actions finished, from the first on."""
    actions: list[TypeReport] = Field(default_factory=list)
    """A report for each action that was tried. In a dry run, only the first is looked for on the screen."""
    rolled_back: Literal[False] = False
    """What was done stays done."""


def _moves(params: JsonObject) -> Iterator[tuple[str, JsonObject]]:
    """Those that a reference still hides are judged once it is resolved."""
    actions = params.get("actions")
    for move in actions if isinstance(actions, list) else ():
        for name, action in move.items() if isinstance(move, dict) else ():
            if isinstance(action, dict):
                yield f"desktop.{name}", {**action, "window": params.get("window")}


BATCH = acting(
    "desktop.batch",
    BatchParams,
    SequenceReport,
    Text(
        en="Do several actions in one window, stopping at the first that fails.",
        zh="在一个窗口中依次执行多个操作，遇到失败即停止。",
    ),
    ("Do these actions in {window.title}", "在 {window.title} 中依次执行以下操作"),
)
TRANSACTION = acting(
    "desktop.transaction",
    TransactionParams,
    SequenceReport,
    Text(
        en="Check a precondition, do several actions in one window, then check the result. Nothing is ever undone.",
        zh="先检查前置条件，再在一个窗口中执行多个操作并检查结果。不会回滚。",
    ),
    ("Do and check these actions in {window.title}", "在 {window.title} 中执行并核对以下操作"),
)
BATCH, TRANSACTION = replace(BATCH, parts=_moves), replace(TRANSACTION, parts=_moves)

CAPABILITIES: tuple[Capability[Any, Any], ...] = (BATCH, TRANSACTION)
