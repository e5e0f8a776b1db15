"""A plan as it is proposed, as it is digested, and as it is shown."""

from enum import StrEnum
from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import AwareDatetime, Field

from surehand.contracts.base import JsonObject, Language, Text, Wire
from surehand.contracts.devices import DeviceName
from surehand.contracts.digest import Digest, digest_of
from surehand.contracts.json_values import Storable
from surehand.contracts.limits import MOST_STEPS
from surehand.contracts.states import Effect, PlanState, Risk, TaskState
from surehand.contracts.written import Written

StepId = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_-]*$", max_length=64)]
Count = Annotated[int, Field(strict=True, gt=0)]


class StepDraft(Written):
    id: StepId | None = None
    """The name by which later steps refer to this one. Default: `step1`, `step2` and so on."""
    capability: Annotated[str, Field(max_length=200), Storable]
    version: Count | None = None
    """Refuse the plan unless the capability has this version."""
    params: dict[str, Any] = Field(default_factory=dict)
    timeout_s: Count | None = None


class PlanDraft(Written):
    """What a person, a file or a model proposes. It has no owner, risk or state: the server works those out."""

    title: Annotated[str, Field(max_length=200), Storable] = ""
    steps: list[StepDraft] = Field(min_length=1, max_length=MOST_STEPS)
    deadline_s: Count | None = None
    """The time from the first step's start after which no step may start."""


class Step(Wire):
    id: str
    capability: str
    version: int
    params: JsonObject
    timeout_s: int


class PlanContent(Wire):
    """Everything that a confirmation or approval agrees to."""

    format: Literal[1] = 1
    device_id: UUID
    title: str
    steps: list[Step]
    deadline_s: int
    risk: Risk
    needs_approval: bool
    extensions: dict[str, str] = Field(default={}, exclude_if=lambda versions: not versions)
    """The version of each extension that provides a step, or whose hook has seen one."""

    def digest(self) -> str:
        return digest_of(self.model_dump(mode="json"))


class ProposePlanInput(Wire):
    id: UUID | None = None
    """Chosen by the caller, so that sending the request again makes no second plan."""
    device_id: UUID | None = None
    """Default: the one live provider of its capabilities or, for a revision, the same device."""
    plan: PlanDraft


class ConfirmInput(Wire):
    digest: Digest
    """The digest as the person saw it."""
    reason: Annotated[str, Field(max_length=2000), Storable] = ""
    """Why it is wanted. Approvers see it."""


class ConfirmPlanInput(ConfirmInput):
    for_turn: bool = False
    """Also allow the card's `turn_capabilities` for the rest of the turn."""


class DismissPlanInput(Wire):
    note: Annotated[str, Field(max_length=2000), Storable] = ""
    """The model that proposed the plan receives it."""


class ConfirmationSource(StrEnum):
    CONSOLE = "console"
    TOKEN = "token"
    FREE = "free"
    """Its steps need nobody's word."""
    TURN = "turn"
    """An earlier card allowed its capabilities for the turn."""
    AUTO = "auto"
    AUTO_REVIEW = "auto_review"
    """That mode, for a plan that needed no review."""
    REVIEW_MODEL = "review_model"
    FULL = "full"
    MANDATE = "mandate"
    """The person agreed to its table, schedule or fleet."""


BY_A_PERSON = (ConfirmationSource.CONSOLE, ConfirmationSource.TOKEN)


class ReviewDecision(StrEnum):
    PENDING = "pending"
    ALLOWED = "allowed"
    REFUSED = "refused"
    FAILED = "failed"
    """The model gave no usable answer, which refuses the plan."""


class Review(Wire):
    """What the review model said. No person checked it."""

    decision: ReviewDecision
    reason: str = ""
    model: str | None = None


class CardView(Wire):
    reasons: list[Text]
    """Why the person is asked. Empty if they were not."""
    sends_astray: bool = False
    """After untrusted content, it sends data somewhere unnamed. Only a person who has read it should confirm it."""
    turn_capabilities: list[str]
    """What "allow for this turn" would cover. Empty if that is not on offer."""
    review: Review | None
    denial_note: str | None
    """Set, even if empty, once the person has denied it."""


class SentencePart(Wire):
    kind: Literal["words", "value", "reference"]
    text: str
    """Invisible characters are spelled out, as in `⟨U+200B⟩`."""


class Detail(Wire):
    name: str
    value: str


class Sentence(Wire):
    """A step in plain words. Together, the parts and the details show every parameter in full."""

    en: list[SentencePart]
    zh: list[SentencePart]
    details: list[Detail]


def plain(sentence: Sentence, language: Language) -> str:
    return "".join(part.text for part in (sentence.zh if language == "zh" else sentence.en))


class StepView(Step):
    sentence: Sentence
    risk: Risk
    acts: bool
    """It can change something, and Surehand cannot undo that."""
    on_server: bool
    change: Literal["added", "changed"] | None
    """How it differs from the version before."""


class EarlierStep(Wire):
    version: int
    run_id: UUID
    sentence: Sentence
    state: TaskState
    effect: Effect
    may_have_happened: bool
    """It did not succeed, and the device never said that nothing was sent."""


class PlanView(Wire):
    id: UUID
    version: int
    replaces: UUID | None
    """The version before this one."""
    state: PlanState
    digest: str
    title: str
    device: DeviceName
    risk: Risk
    needs_approval: bool
    approval_reasons: list[Text]
    extensions: dict[str, str]
    """By name, the version of each extension that provides a step or may have changed one."""
    deadline_s: int
    steps: list[StepView]
    removed: list[Sentence]
    """Steps of the version before that were dropped or rewritten."""
    previous_device: DeviceName | None
    """Set if the version before was for another device."""
    created_at: AwareDatetime
    expires_at: AwareDatetime
    """The end of the time to confirm it."""
    run_id: UUID | None
    conversation_id: UUID | None
    """The chat that shows it and its next versions. Only its requester is told."""
    table_id: UUID | None
    """Set if it is a table's row. It then has no other version: the table decides what runs again."""
    earlier: list[EarlierStep]
    """What earlier versions started, and what came of it. None of it is undone."""
    confirmed_by: ConfirmationSource | None = None
    card: CardView | None = None
    """For a plan that an assistant or a script proposed."""
