"""Read a model's answer, `{"reply": ..., "plan": ...}`, while it arrives and when it is whole."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from surehand.capabilities.catalogue import AnyCapability
from surehand.capabilities.checking import check_plan, read_draft
from surehand.contracts.base import Wire
from surehand.contracts.errors.planner import ModelOutputInvalid, ModelStreamCut
from surehand.contracts.errors.runs import PlanInvalid
from surehand.contracts.limits import Limits
from surehand.contracts.plans import PlanDraft
from surehand.contracts.problems import problem, problems_from
from surehand.planner.completion import Completion
from surehand.planner.wire_schema import from_wire

_REASONING_TAG = "(?:think|thinking|thought|reasoning)"
_REASONING_STARTS = re.compile(f"<{_REASONING_TAG}>")
_REASONING_ENDS = re.compile(f"</{_REASONING_TAG}>")
_FENCE = re.compile(r"```(?:json)?\s*+(?=\{)", re.IGNORECASE)
# It stops short of an escape that has not all arrived, and of the first half of a character.
_REPLY_SO_FAR = re.compile(
    r'\{\s*+"reply"\s*+:\s*+("(?:[^"\\]|\\["\\/bfnrt]|\\u(?![dD][89abAB])[0-9a-fA-F]{4}|(?:\\u[0-9a-fA-F]{4}){2})*+)'
)
_ANSWER_FIELD = re.compile(r'"(?:reply|plan|steps|capability)"\s*+:')


class _Envelope(Wire):
    reply: str | None = None
    plan: dict[str, Any] | None = None


@dataclass(frozen=True)
class Answer:
    reply: str
    draft: PlanDraft | None


def without_reasoning(text: str) -> str:
    """Reasoning may lack its opening tag. If it is never closed, there is no answer."""
    with suppress(ValueError):
        _parsed(text)
        return text.strip()
    text = _REASONING_ENDS.split(text, maxsplit=1)[-1].strip()
    return "" if _REASONING_STARTS.match(text) else text


def json_in(text: str) -> str:
    """Without reasoning or a code fence."""
    return _unfenced(without_reasoning(text))


def reply_so_far(text: str) -> str:
    """Only words inside `reply` are shown early. Any other text may yet turn out to be reasoning."""
    found = _REPLY_SO_FAR.match(json_in(text))
    return str(json.loads(f'{found[1]}"', strict=False)) if found else ""


def read_answer(completion: Completion, offered: Mapping[str, AnyCapability], limits: Limits) -> Answer:
    text = without_reasoning(completion.text)
    try:
        envelope = _Envelope.model_validate(_parsed(text))
    except ValidationError as error:
        raise ModelOutputInvalid(problems_from(error.errors())) from None
    except ValueError as error:
        if not completion.endings:
            raise ModelStreamCut() from None
        if _unfenced(text).startswith("{") or _ANSWER_FIELD.search(text):
            cause = problem([], f"it is not one JSON object ({error})", f"它不是单个 JSON 对象（{error}）")
            raise ModelOutputInvalid([cause]) from None
        envelope = _Envelope(reply=text)
    answer = Answer((envelope.reply or "").strip(), _checked_draft(envelope.plan, offered, limits))
    if not answer.reply and answer.draft is None:
        raise ModelOutputInvalid([problem(["reply"], "is empty, and there is no plan", "为空，也没有计划")])
    return answer


def _checked_draft(
    plan: dict[str, Any] | None, offered: Mapping[str, AnyCapability], limits: Limits
) -> PlanDraft | None:
    if plan is None or (not plan.get("steps") and plan.keys() <= {"title", "steps"}):
        return None
    try:
        draft = from_wire(read_draft(plan), offered)
        check_plan(draft, offered, limits)
    except PlanInvalid as error:
        raise ModelOutputInvalid(error.problems) from None
    return draft


def _unfenced(text: str) -> str:
    text = text.strip()
    fence = _FENCE.match(text)
    return text[fence.end() :].removesuffix("```") if fence else text


def _parsed(text: str) -> dict[str, Any]:
    try:
        document = json.loads(_unfenced(text), strict=False)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if not isinstance(document, dict):
        raise ValueError("it is another kind of value")
    return document
