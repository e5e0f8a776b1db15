"""Reading a vision model's answer. Whatever leaves a doubt is an error, since a point becomes a click."""

from typing import Literal, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from surehand.contracts.errors.vision import VisionAmbiguous, VisionAnswerUnusable, VisionNotFound, VisionOutOfRange
from surehand.contracts.models import CoordinateSpace
from surehand.planner.answers import json_in, without_reasoning
from surehand.planner.vision.pictures import Picture, Size


class Answer(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False, hide_input_in_errors=True)


class Point(Answer):
    x: float
    y: float


class Points(Answer):
    points: list[Point]


class Verdict(Answer):
    observation: str
    holds: Literal["yes", "no", "unsure"]


AnswerT = TypeVar("AnswerT", bound=Answer)


def words_of(text: str) -> str:
    if not (words := without_reasoning(text)):
        raise VisionAnswerUnusable()
    return words


def parsed(kind: type[AnswerT], text: str) -> AnswerT:
    try:
        return kind.model_validate_json(json_in(text))
    except ValidationError:
        raise VisionAnswerUnusable() from None


def extent_of(space: CoordinateSpace, picture: Picture) -> Size:
    return {"pixels": picture.sent, "thousandths": Size(1000, 1000), "fractions": Size(1, 1)}[space]


def pixel_in(text: str, space: CoordinateSpace, picture: Picture, target: str) -> tuple[int, int]:
    """In the picture as it was taken."""
    points = parsed(Points, text).points
    if len(points) > 1:
        raise VisionAmbiguous(target=target, count=len(points))
    # The corner is how models say that they have no answer.
    if not points or points[0].x == points[0].y == 0:
        raise VisionNotFound(target=target)
    (x, y), extent = (points[0].x, points[0].y), extent_of(space, picture)
    are_fractions = max(x, y) <= 1
    if not (0 <= x <= extent.width and 0 <= y <= extent.height) or are_fractions != (space == "fractions"):
        raise VisionOutOfRange(x=f"{x:g}", y=f"{y:g}", **extent._asdict())
    width, height = picture.original
    return min(round(x * width / extent.width), width - 1), min(round(y * height / extent.height), height - 1)
