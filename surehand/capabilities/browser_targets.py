"""How steps name a control and an expected result on a page, and what they report."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from surehand.capabilities.action_report import ActionReport
from surehand.capabilities.declaration import Cautious, Params
from surehand.capabilities.expectation import Expectation, Verifiable
from surehand.capabilities.targets import Label, Target
from surehand.contracts.base import Text, Wire
from surehand.contracts.problems import Refused

Patience = Annotated[float, Field(gt=0, le=600)]


class PageTarget(Target):
    """One control on the page or in its frames. Two matches are an error; a near miss is never acted on."""

    css: Label | None = None
    """A CSS selector, for a control that has no label at all."""

    @model_validator(mode="after")
    def _describes_one_thing(self) -> Self:
        named = sum(part is not None for part in (self.text, self.beside, self.cell, self.css))
        if named > 1 or (named == 0 and self.role is None):
            raise Refused(
                Text(
                    en="needs exactly one of text, beside, cell and css, or a role",
                    zh="需要 text、beside、cell、css 之一，或 role",
                )
            )
        return self


class PageExpectation(Expectation):
    """Every part given must hold, in the page, its frames or its alerts. What held beforehand verifies nothing."""

    url: Label | None = None
    """The page's address contains this."""
    new_tab: Literal[True] | None = None
    """The page opened another tab. The plan stays in its own until it switches."""


class DialogAnswer(Params):
    """The answer to a question that the page will ask. Any other question is declined, and fails the step."""

    text: Label
    """Words of the question."""
    accept: bool
    reply: str | None = None
    """What to type, if it asks for text."""


NEEDS_TARGET = Text(en="needs a target to expect value or checked", zh="预期 value 或 checked 时需要 target")


class PageAction(Cautious, Verifiable):
    expect: PageExpectation | None = None
    """What shows that it worked."""
    dialog: DialogAnswer | None = None
    dry_run: bool = False
    """Make every check, and send no input."""

    @model_validator(mode="after")
    def _can_be_checked(self) -> Self:
        if self.expect and self.expect.about_target and getattr(self, "target", None) is None:
            raise Refused(NEEDS_TARGET)
        return self


class Finding(Params):
    wait_s: Patience = 10
    """How long to wait for the target to be ready."""


class PageDialog(Wire):
    kind: str
    """`alert`, `confirm`, `prompt` or `beforeunload`."""
    text: str
    accepted: bool


class PageFacts(Wire):
    url: str = ""
    """Where the tab is now, after any redirects."""
    title: str = ""
    http_status: int | None = None
    """How the site answered for the page now shown."""
    tab: int | None = None
    dialogs: tuple[PageDialog, ...] = ()
    """What the page said or asked during the step, or since the one before."""


class PageReport(ActionReport, PageFacts):
    opened_tabs: tuple[int, ...] = ()
    """Tabs that the page opened. The plan stays in its own until it switches."""
