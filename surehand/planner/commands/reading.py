"""Read a message as commands, one a line. A line that can be read in two ways is refused."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby, islice

from surehand.capabilities.catalogue import AnyCapability
from surehand.capabilities.checking import resolved_problems
from surehand.contracts.base import Language, Text
from surehand.contracts.errors.planner import AmbiguousCommand, NotACommand
from surehand.contracts.limits import Limits
from surehand.contracts.plans import PlanDraft, StepDraft
from surehand.contracts.showing import visible
from surehand.planner.commands.lines import Words, lines_of
from surehand.planner.commands.phrases import Phrase, words_in

_MOST_READINGS = 16
_NEAREST = 3
_SHOWN_CHARS = 80
_LANGUAGES: tuple[Language, ...] = ("en", "zh")
_AND_THEN = re.compile(r"\s(?:and|then)\s|然后|接着|(?<!合)并|,\s?再", re.IGNORECASE)


@dataclass(frozen=True)
class _Reading:
    phrase: Phrase
    values: list[Words]

    @property
    def step(self) -> StepDraft:
        return StepDraft(capability=self.phrase.capability.id, params=self.phrase.params(self.values))

    def shown(self) -> str:
        values = [_short(each.typed) if each.quoted else f"“{_short(each.typed)}”" for each in self.values]
        return f"{visible(self.phrase.filled(values))} ({self.phrase.capability.id})"


@dataclass(frozen=True)
class Command:
    draft: PlanDraft
    """Not yet checked: a value may be wrong."""
    runs_on: bool
    """A value outside quotes seems to hold a second request, as in `launch Notepad and type hello`."""


class Commands:
    def __init__(self, catalogue: Mapping[str, AnyCapability], limits: Limits) -> None:
        self._limits = limits
        self._translations = [
            {language: Phrase(capability, phrase.say(language)) for language in _LANGUAGES}
            for capability in catalogue.values()
            for phrase in capability.phrases
        ]
        phrases = (phrase for translations in self._translations for phrase in translations.values())
        self._wordiest_first = sorted(phrases, key=lambda phrase: -len(phrase.words))

    def read(self, message: str, offered: Collection[str] = ()) -> Command:
        """`offered` only narrows the commands that an error suggests."""
        # One line past the limit is enough for the plan to be refused as too long.
        lines = list(islice(lines_of(message), self._limits.steps + 1))
        readings = []
        for number, line in enumerate(lines or [Words("", "")], start=1):
            place = Text(en="this message", zh="这条消息")
            if len(lines) > 1:
                place = Text(en=f"line {number}", zh=f"第 {number} 行")
            reading = self._reading(line, place)
            if reading is None:
                raise NotACommand(place=place, nearest=self._nearest(line, offered))
            readings.append(reading)
        runs_on = any(_AND_THEN.search(value.shape) for reading in readings for value in reading.values)
        return Command(PlanDraft(steps=[reading.step for reading in readings]), runs_on)

    def _reading(self, line: Words, place: Text) -> _Reading | None:
        """The phrases with the most fixed words win. Among their readings, only validity decides."""
        for _, phrases in groupby(self._wordiest_first, key=lambda phrase: len(phrase.words)):
            every = (_Reading(phrase, values) for phrase in phrases for values in phrase.fits(line))
            readings = list(islice(every, _MOST_READINGS + 1))
            if not readings:
                continue
            if 1 < len(readings) <= _MOST_READINGS:
                readings = [reading for reading in readings if self._is_valid(reading)] or readings[:1]
            if other := next((each for each in readings[1:] if each.step != readings[0].step), None):
                raise AmbiguousCommand(place=place, first=readings[0].shown(), second=other.shown())
            return readings[0]
        return None

    def _is_valid(self, reading: _Reading) -> bool:
        params = reading.step.params
        return not resolved_problems(reading.phrase.capability, params, params, self._limits)

    def _nearest(self, line: Words, offered: Collection[str]) -> Text:
        typed = words_in(line.shape[:200])

        def likeness(translations: dict[Language, Phrase]) -> float:
            return max(_likeness(typed, phrase.words) for phrase in translations.values())

        candidates = [each for each in self._translations if not offered or each["en"].capability.id in offered]
        nearest = sorted(candidates, key=likeness, reverse=True)[:_NEAREST]
        return Text(
            en="; ".join(_blank(each["en"]) for each in nearest), zh="；".join(_blank(each["zh"]) for each in nearest)
        )


def _likeness(typed: list[str], fixed: list[str]) -> float:
    """Shared words, less a little for those that are missing. The first word, even misspelt, counts most."""
    if not typed or not fixed:
        return 0
    opening = SequenceMatcher(None, typed[0], fixed[0]).ratio()
    shared = len(set(typed) & set(fixed))
    return (2 * opening if opening > 0.6 else 0) + shared - 0.1 * (len(fixed) - shared)


def _blank(phrase: Phrase) -> str:
    return phrase.filled([f"<{' '.join(map(str, slot.path))}>" for slot in phrase.slots])


def _short(text: str) -> str:
    return text if len(text) <= _SHOWN_CHARS else f"{text[: _SHOWN_CHARS // 2]}…{text[-_SHOWN_CHARS // 2 :]}"
