"""Text as cards, notices and the terminal show it."""

import re
import unicodedata

_SIGNS = {"\n": "⟨↵⟩", "\t": "⟨⇥⟩"}
# Letters and marks that draw nothing, and the bracket that our own signs start with.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0e\uffa0\U000e0100-\U000e01ef⟨]"
)


def visible(text: str) -> str:
    """Spell out whatever would not show, so that a card cannot hide part of a value."""

    def shown(character: str) -> str:
        hidden = character != " " and unicodedata.category(character)[0] in "CZ"
        return _SIGNS.get(character, f"⟨U+{ord(character):04X}⟩") if hidden or _BLANK.match(character) else character

    return text if text.isprintable() and not _BLANK.search(text) else "".join(map(shown, text))
