"""How a capability is declared."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import Enum, IntEnum, auto
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, GetJsonSchemaHandler
from pydantic_core import CoreSchema

from surehand.contracts.assistant import ConversationMode, Scene
from surehand.contracts.base import JsonObject, Text, Wire
from surehand.contracts.json_values import walk
from surehand.contracts.states import Risk

SENSITIVE_KEYWORD = "x-sensitive"
SECRET_KEYWORD = "x-takes-secret"


class Params(Wire):
    """A step's parameters, or a part of them. Nothing is coerced: what was agreed is what runs.

    Validators check a value and never change it, because the card shows the plan's own text.
    """

    model_config = ConfigDict(strict=True)


class Cautious(Params):
    """The parameters of a step that can hit a dangerous control, such as Delete or Pay."""

    require_confirm: bool = False
    """Ask the person at the desk first, whatever the control is."""
    allow_dangerous: bool = False
    """On an unattended device, go ahead where a person would be asked. This makes the plan high risk."""


@dataclass(frozen=True)
class Sensitive:
    """Marks a parameter, through `Annotated`, that names a command, URL or path.

    A reference may fill it only under a constraint, or after the requester has agreed to the value.
    """

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return {**handler(schema), SENSITIVE_KEYWORD: True}


@dataclass(frozen=True)
class TakesSecret:
    """Marks, through `Annotated`, text that may be `{$secret: name}`. Its handler must ask `step.confines` first."""

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return {**handler(schema), SECRET_KEYWORD: True}


@dataclass(frozen=True)
class Typed:
    """Says, through `Annotated`, how the words of a typed command become this parameter's value."""

    tidy: Callable[[str], str]


class Care(IntEnum):
    """Whose word an assistant's step needs before it runs. In the mode `full`, none does."""

    FREE = 0
    """Nobody's: it only looks, or stays within what is the assistant's own."""
    ORDINARY = 1
    """The person's in the mode `manual`."""
    GUARDED = 2
    """The person's in `manual` and `auto`, and the review model's in `auto_review`."""


class Sends(Enum):
    """Who learns a step's parameters. It decides what needs a card once an assistant has read untrusted content."""

    NOTHING = auto()
    TO_ITS_PLACE = auto()
    """The site or program that it works on, or else its family, such as one MCP server."""
    ANYWHERE = auto()
    """Nobody can say who: it runs a command, or keeps text that later turns will trust."""


ParamsT = TypeVar("ParamsT", bound=Params)
OutputT = TypeVar("OutputT", bound=BaseModel)


@dataclass(frozen=True, kw_only=True)
class Capability(Generic[ParamsT, OutputT]):
    id: str
    version: int = 1
    """Part of the digest. Raise it when the same parameters would do something else."""
    summary: Text
    """One line for menus, models and the reference."""
    params: type[ParamsT]
    output: type[OutputT]
    risk: Risk | Callable[[JsonObject], Risk]
    """Fixed, or computed from the parameters as planned, which may still hold references."""
    acts: bool
    """It can change something. A step that only reads is never left with an unknown outcome."""
    uses_desktop: bool = True
    """It needs the desktop's lease."""
    on_server: bool = False
    """The server does it, whichever device its plan is for."""
    care: Care | Callable[[JsonObject], Care] | None = None
    """Like `risk`. Default: ordinary if it acts, and free if not."""
    sends: Sends | Callable[[JsonObject], Sends] | None = None
    """Like `risk`. Default: to its place if it acts, and nothing if not."""
    trusted_output: bool = False
    """Neither its output nor its errors hold anything that an outsider wrote."""
    parts: Callable[[JsonObject], Iterable[tuple[str, JsonObject]]] = lambda _: ()
    """The other capabilities whose work it does, with their parameters. What forbids one of them forbids it."""
    mode: ConversationMode = ConversationMode.WORK
    """The narrowest conversation mode that offers it."""
    scenes: frozenset[Scene] = frozenset(Scene)
    always_on: bool = False
    """Part of how the assistant works, so no profile or switch lists it. Scenes and modes still apply."""
    advanced: bool = False
    """The model sees it only after it has asked for its family."""
    phrases: tuple[Text, ...]
    """Sentences with slots for dotted parameter paths, such as `Click {target.text} in {window.title}`.

    A card uses the first of the phrases that show the most of a step's parameters, and lists the rest below it.
    Every phrase can also be typed as a command, so no two capabilities may share one.
    """

    @property
    def family(self) -> str:
        return self.id.rpartition(".")[0] or self.id

    def risk_of(self, params: JsonObject) -> Risk:
        # A reference may turn out to be true, so anything but a plain no counts.
        if any(path[-1:] == ("allow_dangerous",) and value is not False for path, value in walk(params)):
            return Risk.HIGH
        return self.risk if isinstance(self.risk, Risk) else self.risk(params)

    def care_of(self, params: JsonObject) -> Care:
        if self.risk_of(params) is Risk.HIGH:
            return Care.GUARDED
        if self.care is None:
            return Care.ORDINARY if self.acts else Care.FREE
        return self.care if isinstance(self.care, Care) else self.care(params)

    def sends_of(self, params: JsonObject) -> Sends:
        # Every frame of a page can see a selector, and whichever asks a question gets the reply.
        if self.family == "browser" and any(
            value is not None and (path[:2] == ("dialog", "reply") or "css" in path) for path, value in walk(params)
        ):
            return Sends.ANYWHERE
        if self.sends is None:
            return Sends.TO_ITS_PLACE if self.acts else Sends.NOTHING
        return self.sends if isinstance(self.sends, Sends) else self.sends(params)


def looking(
    id: str,
    params: type[ParamsT],
    output: type[OutputT],
    summary: Text,
    *phrases: tuple[str, str],
    everyday: bool = False,
    mode: ConversationMode = ConversationMode.WORK,
) -> Capability[ParamsT, OutputT]:
    """Declare a capability that only reads. Each phrase is in English, then in Chinese.

    Every prompt pays for the everyday ones, so the rest are advanced.
    """
    return Capability(
        id=id,
        summary=summary,
        params=params,
        output=output,
        risk=Risk.LOW,
        acts=False,
        mode=mode,
        advanced=not everyday,
        phrases=tuple(Text(en=en, zh=zh) for en, zh in phrases),
    )


def acting(
    id: str,
    params: type[ParamsT],
    output: type[OutputT],
    summary: Text,
    *phrases: tuple[str, str],
    everyday: bool = False,
    mode: ConversationMode = ConversationMode.WORK,
    sends: Sends = Sends.TO_ITS_PLACE,
) -> Capability[ParamsT, OutputT]:
    declared = looking(id, params, output, summary, *phrases, everyday=everyday, mode=mode)
    return replace(declared, risk=Risk.MEDIUM, acts=True, sends=sends)
