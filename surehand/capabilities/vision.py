"""Capabilities that ask a vision model about an earlier step's picture."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from surehand.capabilities.declaration import Capability, OutputT, Params, ParamsT, looking
from surehand.capabilities.desktop_targets import Id, Spot
from surehand.capabilities.targets import Label
from surehand.contracts.base import Text, Wire
from surehand.contracts.problems import NOT_BLANK


class OfImage(Params):
    image: Id
    """An artifact id: a capture's `image`, or the `image.artifact_id` of a page's screenshot."""


class DescribeParams(OfImage):
    question: Annotated[str, Field(pattern=NOT_BLANK, max_length=2000)] | None = None
    """About layout or state. Coordinates in the answer cannot be clicked."""


class Description(Wire):
    text: str
    """A model's words, which prove nothing."""
    model: str


class LocateParams(OfImage):
    target: Label
    """What it looks like, such as `the gear icon in the toolbar`."""


class Located(Wire):
    at: Spot
    """Pass it on as a desktop step's `at`."""
    model: str


def _on_server(capability: Capability[ParamsT, OutputT]) -> Capability[ParamsT, OutputT]:
    return replace(capability, on_server=True, uses_desktop=False, advanced=True)


DESCRIBE = _on_server(
    looking(
        "vision.describe",
        DescribeParams,
        Description,
        Text(
            en="Have a vision model describe a picture, where its text does not tell enough.",
            zh="文字不足以说明情况时，让视觉模型描述图片。",
        ),
        ("Have a model describe the picture {image}", "让模型描述图片 {image}"),
        ("Ask a model about the picture {image}: {question}", "就图片 {image} 询问模型：{question}"),
    )
)
LOCATE = _on_server(
    looking(
        "vision.locate",
        LocateParams,
        Located,
        Text(
            en="The last resort for an icon with no label: have a vision model find it in a desktop.capture.",
            zh="没有文字的图标的最后手段：让视觉模型在 desktop.capture 的截图中找到它。",
        ),
        ("Have a model find {target} in the picture {image}", "让模型在图片 {image} 中查找 {target}"),
    )
)

CAPABILITIES: tuple[Capability[Any, Any], ...] = (DESCRIBE, LOCATE)
