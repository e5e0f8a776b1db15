"""A step in plain words, made from the stored parameters and nothing else."""

import json
import re
from collections.abc import Iterator
from functools import cache

from pydantic import JsonValue

from surehand.capabilities.catalogue import AnyCapability
from surehand.contracts.base import JsonObject, Language, Text
from surehand.contracts.json_values import parse_path, value_at
from surehand.contracts.plans import Detail, Sentence, SentencePart
from surehand.contracts.problems import Path, place_of
from surehand.contracts.references import Reference, is_reference
from surehand.contracts.secret_references import SECRET, is_secret
from surehand.contracts.showing import visible

_SLOT = re.compile(r"\{([\w.]+)\}")


class Unfilled(str):
    """A routine's text in which `{name}` stands for an input. No value from outside can be one."""


@cache
def split_phrase(phrase: str) -> tuple[str | Path, ...]:
    """A phrase's words and the paths of its slots, in order."""
    pieces = _SLOT.split(phrase)
    return tuple(parse_path(piece) if index % 2 else piece for index, piece in enumerate(pieces) if piece)


def slots_of(phrase: Text) -> list[Path]:
    return [piece for piece in split_phrase(phrase.en) if not isinstance(piece, str)]


def sentence_for(capability: AnyCapability | None, capability_id: str, params: JsonObject) -> Sentence:
    """`capability` is None for an old plan whose capability is gone; then its id stands in for the words."""
    fitting = [phrase for phrase in (capability.phrases if capability else ()) if _fits(phrase, params)]
    fallback = capability.summary if capability else Text(en=capability_id, zh=capability_id)
    phrase = max(fitting, key=lambda each: len(slots_of(each)), default=fallback)
    shown = [_slot_value(params, slot)[0] for slot in slots_of(phrase)]
    return Sentence(
        en=_parts(phrase, "en", params),
        zh=_parts(phrase, "zh", params),
        details=[
            Detail(name=visible(place_of(path)), value=_part(value, "en").text)
            for path, value in _leaves(params, ())
            if not any(path[: len(slot)] == slot for slot in shown)
        ],
    )


def _slot_value(params: JsonObject, slot: Path) -> tuple[Path, JsonValue]:
    """The value for a slot and where it is: a reference to a whole window also answers `{window.title}`."""
    for length in range(1, len(slot)):
        if is_reference(value := value_at(params, slot[:length])):
            return slot[:length], value
    match slot, params.get("window"):
        case ("window", "title"), {"process": process, **rest} if "title" not in rest:
            # It is listed among the details too, which tells it from a title.
            return slot, process
    return slot, value_at(params, slot)


def _fits(phrase: Text, params: JsonObject) -> bool:
    try:
        return all(_slot_value(params, slot)[1] is not None for slot in slots_of(phrase))
    except LookupError:
        return False


def _parts(phrase: Text, language: Language, params: JsonObject) -> list[SentencePart]:
    return [
        SentencePart(kind="words", text=piece)
        if isinstance(piece, str)
        else _part(_slot_value(params, piece)[1], language)
        for piece in split_phrase(phrase.say(language))
    ]


def _part(value: JsonValue, language: Language) -> SentencePart:
    if is_reference(value):
        reference = Reference.model_validate(value)
        bounds = ""
        if reference.starts_with is not None:
            bounds += Text(en=", within {}", zh="，限于 {} 之下").say(language).format(reference.starts_with)
        if reference.one_of is not None:
            bounds += Text(en=", one of {}", zh="，限于 {} 之一").say(language).format(_as_json(reference.one_of))
        return SentencePart(kind="reference", text=visible(f"‹{reference.source}{bounds}›"))
    if is_secret(value):
        named = Text(en="‹secret {name}›", zh="‹密文 {name}›").fill(name=value[SECRET])
        return SentencePart(kind="reference", text=visible(named.say(language)))
    if any(isinstance(each, Unfilled) for each in (value if isinstance(value, list) else [value])):
        return SentencePart(kind="reference", text=visible(f"‹{value if isinstance(value, str) else _as_json(value)}›"))
    if isinstance(value, list) and value and all(isinstance(item, str) and item.isalnum() for item in value):
        value = "+".join(map(str, value))
    if isinstance(value, str) and value and value == value.strip() and not value.startswith(('"', "‹")):
        return SentencePart(kind="value", text=visible(value))
    return SentencePart(kind="value", text=visible(f'"{value}"' if isinstance(value, str) else _as_json(value)))


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _leaves(value: JsonValue, path: Path) -> Iterator[tuple[Path, JsonValue]]:
    if isinstance(value, dict) and (value or not path) and not (is_reference(value) or is_secret(value)):
        for key, child in value.items():
            yield from _leaves(child, (*path, key))
    elif isinstance(value, list) and any(isinstance(item, dict | Unfilled) for item in value):
        for index, child in enumerate(value):
            yield from _leaves(child, (*path, index))
    else:
        yield path, value
