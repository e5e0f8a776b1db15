"""What the commands for memory, knowledge, skills and extensions share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from surehand.cli.terminal import NoSuchName, choose, connect
from surehand.client.knowledge import Library
from surehand.contracts.base import Text
from surehand.contracts.errors import SurehandError
from surehand.contracts.knowledge import DocumentView, PassageView, SkillView, is_clutter

NamedT = TypeVar("NamedT", DocumentView, SkillView)


class NothingNamed(SurehandError):
    text = Text(
        en="Nothing there is named {name}. Check the list, and add --shared if it is everyone's.",
        zh="没有名为 {name} 的项目。请查看列表；如果它是共享的，请加上 --shared。",
    )


@contextmanager
def library() -> Iterator[Library]:
    with connect() as client:
        yield Library(client)


def own_or_shared(items: Iterable[NamedT], name: str, *, shared: bool) -> NamedT:
    try:
        return choose([each for each in items if each.shared == shared], name)
    except NoSuchName:
        raise NothingNamed(name=name) from None


def files_under(path: Path) -> list[Path]:
    """Without links, which could bring in files from anywhere."""
    if not path.is_dir():
        return [path]
    inside = (each for each in path.rglob("*") if not is_clutter(each.relative_to(path).parts))
    return sorted(each for each in inside if each.is_file() and not each.is_symlink())


def whose(item: DocumentView | SkillView) -> Text:
    return Text(en="everyone's", zh="共享") if item.shared else Text(en="yours", zh="个人")


def citation(passage: PassageView) -> Text:
    page = Text(en=f", page {passage.page}", zh=f"，第 {passage.page} 页") if passage.page else ""
    row = Text(en=f", from row {passage.row}", zh=f"，第 {passage.row} 行起") if passage.row else ""
    section = f" › {passage.section}" if passage.section else ""
    whole = "{document}{section}{page}{row}"
    return Text(en=whole, zh=whole).fill(document=passage.document, section=section, page=page, row=row)
