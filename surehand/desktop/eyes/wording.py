"""The pieces that messages about windows and controls are made of."""

from collections.abc import Iterable

from surehand.capabilities.targets import Target
from surehand.contracts.base import Text
from surehand.desktop.backend import Window

_LONGEST = 120
MOST_LISTED = 8


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f'"{text}"' if len(text) <= _LONGEST else f'"{text[:_LONGEST]}…"'


def titled(window: Window) -> str:
    return quoted(window.title or window.process)


def similar(texts: Iterable[str]) -> Text:
    """A clause that lists near misses, empty if there are none."""
    listed = ", ".join(map(quoted, texts))
    return Text(en=f" (similar: {listed})", zh=f"（相近的有：{listed}）") if listed else Text(en="", zh="")


def described(target: Target | None) -> Text:
    if target is None:
        return Text(en="a point", zh="指定位置")
    en: list[str] = []
    zh: list[str] = []
    if target.role:
        en, zh = [target.role], [target.role]
    if target.text:
        en.append(quoted(target.text))
        zh.append(quoted(target.text))
    if target.beside:
        en.append(f"{'' if target.role else 'the field '}beside {quoted(target.beside)}")
        zh.append(f"{quoted(target.beside)} 旁边的控件")
    if cell := target.cell:
        en.append(f"row {cell.row}, column {cell.column}")
        zh.append(f"第 {cell.row} 行 {cell.column} 列")
    if target.near:
        en.append(f"near {quoted(target.near)}")
        zh.append(f"（靠近 {quoted(target.near)}）")
    return Text(en=" ".join(en), zh=" ".join(zh))


def call_of(verb: Text, target: Target | None, window: Window) -> Text:
    """Such as `click "Save" in "Notes"`."""
    what = described(target)
    return Text(en=f"{verb.en} {what.en} in {titled(window)}", zh=f"在 {titled(window)} 中{verb.zh} {what.zh}")
