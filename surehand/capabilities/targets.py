"""Descriptions of a control, resolved when the step runs. Pages, accessibility trees and OCR share them."""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

from surehand.capabilities.declaration import Params
from surehand.contracts.base import Text
from surehand.contracts.problems import Refused

Label = Annotated[str, Field(min_length=1, max_length=500, pattern=r"\S")]
Role = Literal[
    "button", "checkbox", "radio", "textbox", "combobox", "link", "menu", "menuitem", "tab", "list", "listitem",
    "tree", "treeitem", "table", "row", "cell", "slider", "heading", "image", "text", "dialog", "group",
]  # fmt: skip


class Region(Params):
    """A rectangle in pixels, from the top left corner of the window or page."""

    x: NonNegativeInt
    y: NonNegativeInt
    width: PositiveInt
    height: PositiveInt


class Cell(Params):
    row: Label | PositiveInt
    """The whole text of any cell in the row, or the row's number below the header, from 1."""
    column: Label | PositiveInt
    """The column's header, or its number, from 1."""


class Target(Params):
    """One control. Two matches are an error that lists both; a near miss is never acted on."""

    text: Label | None = None
    """The control's whole label. Case, spacing and an access key such as `(S)` are ignored."""
    beside: Label | None = None
    """The field or checkbox that belongs to this label. Add `role` to say which."""
    cell: Cell | None = None
    role: Role | None = None
    near: Label | None = None
    """Of several matches, the one clearly closest to this label."""
    within: Region | None = None
    nth: PositiveInt | None = None
    """Of several matches, this one in reading order, from 1."""

    @model_validator(mode="after")
    def _describes_one_thing(self) -> Self:
        named = sum(part is not None for part in (self.text, self.beside, self.cell))
        if named > 1 or (named == 0 and self.role is None):
            raise Refused(
                Text(
                    en="needs exactly one of text, beside and cell, or a role",
                    zh="需要 text、beside、cell 之一，或 role",
                )
            )
        return self


def aimed(en: str, zh: str) -> tuple[tuple[str, str], ...]:
    """One phrase for each way to describe a control. `@` marks the description's place."""
    ways = (
        ("{target.text}", "{target.text}"),
        ("{target.text} near {target.near}", "靠近 {target.near} 的 {target.text}"),
        ("the field beside {target.beside}", "{target.beside} 旁边的控件"),
        ("row {target.cell.row}, column {target.cell.column}", "第 {target.cell.row} 行 {target.cell.column} 列"),
    )
    return tuple((en.replace("@", way_en), zh.replace("@", way_zh)) for way_en, way_zh in ways)
