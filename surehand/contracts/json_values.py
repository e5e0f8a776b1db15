"""Walking JSON values, and keeping out text that PostgreSQL or UTF-8 cannot hold."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from operator import getitem
from typing import Any

from pydantic import AfterValidator

from surehand.contracts.base import Text
from surehand.contracts.problems import Path, Refused

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
UNSTORABLE_TEXT = Text(en="must not hold NUL or a broken character", zh="不能包含 NUL 或残缺字符")


def walk(value: object, path: Path = ()) -> Iterator[tuple[Path, object]]:
    """Yield every value with its path, parents first. Lazy, so a caller can give up on a huge or endless one."""
    yield path, value
    if isinstance(value, dict):
        for key, child in value.items():
            yield from walk(child, (*path, key))
    elif isinstance(value, list):
        for index, child in enumerate(value):
            yield from walk(child, (*path, index))


def value_at(value: Any, path: Path) -> Any:
    """Raises `LookupError` if there is nothing at the path."""
    for part in path:
        fits = isinstance(value, list if isinstance(part, int) else dict)
        if not fits:
            raise LookupError(part)
        value = getitem(value, part)
    return value


def parse_path(dotted: str) -> Path:
    return tuple(int(part) if part.isdecimal() else part for part in dotted.split("."))


def in_known_case(fields: dict[Any, Any], known: Container[str]) -> dict[Any, Any]:
    """Spell `URL` as `url`. A name that would then stand twice is left as it is, to be refused."""
    counts = Counter(str(name).lower() for name in fields)
    return {
        lower if (lower := str(name).lower()) in known and counts[lower] == 1 else name: value
        for name, value in fields.items()
    }


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """For `json.loads`. Readers disagree on which of two values of one name counts."""
    mapping: dict[str, Any] = {}
    for key, value in pairs:
        if key in mapping:
            raise ValueError(f'found duplicate key "{key}"')
        mapping[key] = value
    return mapping


def is_storable(text: str) -> bool:
    return not _UNSTORABLE.search(text)


def made_storable(value: Any) -> Any:
    """Replace what cannot be stored. For devices' and models' output, where refusing would lose a result."""
    if isinstance(value, str):
        return _UNSTORABLE.sub("\ufffd", value)
    if isinstance(value, dict):
        return {made_storable(key): made_storable(child) for key, child in value.items()}
    if isinstance(value, list | tuple):
        return [made_storable(child) for child in value]
    return value


def _refuse_unstorable(text: str) -> str:
    if not is_storable(text):
        raise Refused(UNSTORABLE_TEXT)
    return text


Storable = AfterValidator(_refuse_unstorable)
"""For text in requests, where the sender can still correct it."""
