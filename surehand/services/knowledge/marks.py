"""How a passage stands in the index: a mark for its shelf, one for each term, and more for terms that it dwells on.

An index finds rows but cannot order them. With `tax`, `tax#2` and `tax#3` as marks of their own, the passages that
say most about a common word are as quick to find as those with a rare one.
"""

from collections import Counter
from uuid import UUID

from surehand.services.knowledge.terms import terms_of

LEVELS = (1, 2, 3, 5, 8)
_IN_A_HEADING = 2


def counts_of(document: str, section: str | None, text: str) -> Counter[str]:
    counts = Counter(terms_of(text))
    for heading in (document.rpartition(".")[0] or document, section or ""):
        counts.update(dict.fromkeys(terms_of(heading), _IN_A_HEADING))
    return counts


def marks_of(shelf: UUID, counts: Counter[str]) -> list[str]:
    reached = (mark(term, level) for term, times in counts.items() for level in LEVELS if level <= times)
    return [shelf_mark(shelf), *reached]


def mark(term: str, level: int) -> str:
    return term if level == 1 else f"{term}#{level}"


def shelf_mark(shelf: UUID) -> str:
    return f"@{shelf.hex}"
