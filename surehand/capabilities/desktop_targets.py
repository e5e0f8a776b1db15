"""How steps name a window, a point and an expected result on the desktop, and what they report."""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeInt, model_validator

from surehand.capabilities.action_report import ActionReport
from surehand.capabilities.declaration import Params
from surehand.capabilities.expectation import Expectation, Verifiable
from surehand.capabilities.targets import Label, Target
from surehand.contracts.base import Text, Wire
from surehand.contracts.problems import Refused

Id = Annotated[str, Field(min_length=1, max_length=64)]


class WindowName(Params):
    """One window. Two matches are an error that lists both."""

    title: Label | None = None
    """The whole title, or a whole part of it between dashes: `Notes` names `*Notes - Notepad`."""
    process: Label | None = None
    """The program's file name."""
    id: Id | None = None
    """From an earlier step's output. It keeps naming the window when its title changes."""

    @model_validator(mode="after")
    def _names_something(self) -> Self:
        if not (self.title or self.process or self.id):
            raise Refused(Text(en="needs a title, process or id", zh="需要 title、process 或 id"))
        return self


class Spot(Params):
    """A pixel of an earlier capture. It is refused once the window has moved or changed there."""

    snapshot_id: Id
    x: NonNegativeInt
    y: NonNegativeInt


class WindowExpectation(Expectation):
    """Every part given must hold, in the window or its dialogs. If they all held beforehand, nothing is verified."""

    window: Label | None = None
    """A window or dialog with this title is open."""
    closed: Literal[True] | None = None
    """The window is gone."""


class InWindow(Verifiable):
    window: WindowName
    dry_run: bool = False
    """Make every check, and change nothing."""


class Action(Params):
    expect: WindowExpectation | None = None
    """What shows that it worked."""


class Box(Wire):
    x: int
    y: int
    width: int
    height: int


class WindowState(Wire):
    window: WindowName
    """Pass it on as a later step's `window`."""
    handle: int
    pid: int
    frame: Box
    """In screen pixels."""
    minimized: bool
    focused: bool
    dialog: bool


class Pictured(Wire):
    secret_in_view: bool = False
    """Its pictures may show a secret that was typed earlier, so no model is sent them."""


class WindowReport(ActionReport, Pictured):
    window: WindowName | None = None
    """Pass it on as a later step's `window`."""
    dialog: WindowName | None = None
    """The window's foremost dialog afterwards, if it has one."""
    would_activate: bool | None = None
    """In a dry run, whether the window would first be brought to the front."""
    durable: Target | None = None
    """For an action that was aimed by pixels, a description that finds the same control, if there is one."""
    durable_to: Target | None = None
    """Likewise, for the end of a drag."""
