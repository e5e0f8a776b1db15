"""Checks an audit chain line by line, as it comes from the database or from a file. It needs no server."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from surehand.contracts.audit import GENESIS, PRUNED, AuditVerdict, ChainFault, FaultKind, hash_of, head_of
from surehand.contracts.json_values import without_repeats


class _Head(NamedTuple):
    position: int
    hash: str

    @classmethod
    def parse(cls, head: str) -> "_Head":
        position, _, digest = head.partition(":")
        return cls(int(position), digest)


class _Link(NamedTuple):
    position: int
    previous: str
    hash: str
    intact: bool
    pruned: _Head | None = None


@dataclass
class _Break:
    """The first link that does not fit. Only the lines after it tell why."""

    link: _Link
    parent_follows: bool = False
    chain_resumes: bool = False


class Verifier:
    def __init__(self, saved_head: str | None = None) -> None:
        self._saved = _Head.parse(saved_head) if saved_head else None
        self._saved_found: str | None = None
        self._entries = 0
        self._start = _Head(0, GENESIS)
        self._start_follows = False
        self._last = _Link(0, "", GENESIS, True)
        self._pruned = {_Head(0, GENESIS)}
        self._break: _Break | None = None

    def read_all(self, lines: Iterable[str | bytes]) -> None:
        for line in lines:
            self._read(line)

    def _read(self, line: str | bytes) -> None:
        if not line.strip():
            return
        link = _link_of(line)
        if not self._entries and link.position > 0:
            self._start = _Head(link.position - 1, link.previous)
            self._last = _Link(self._start.position, "", self._start.hash, True)
        self._entries += 1
        self._start_follows |= link.intact and link.hash == self._start.hash
        if link.pruned:
            self._pruned.add(link.pruned)
        if self._break:
            self._break.parent_follows |= link.intact and link.hash == self._break.link.previous
            self._break.chain_resumes |= link.intact and link.previous == self._last.hash
        elif link.intact and (link.position, link.previous) == (self._last.position + 1, self._last.hash):
            self._last = link
            if self._saved and self._saved.position == link.position:
                self._saved_found = link.hash
        else:
            self._break = _Break(link)

    def verdict(self) -> AuditVerdict:
        if found := self._fault_at_start() or self._fault_within() or self._fault_against_saved():
            return AuditVerdict(entries=self._entries, head=None, fault=ChainFault(kind=found[0], position=found[1]))
        return AuditVerdict(entries=self._entries, head=head_of(self._last.position, self._last.hash), fault=None)

    def _fault_at_start(self) -> tuple[FaultKind, int] | None:
        if not self._entries:
            return FaultKind.REMOVED, 1
        first_is_broken = self._break and self._last.position == self._start.position
        if self._start in self._pruned or self._start == self._saved or first_is_broken:
            return None
        kept_from = max(head.position for head in self._pruned) + 1
        return FaultKind.REORDERED if self._start_follows else FaultKind.REMOVED, kept_from

    def _fault_within(self) -> tuple[FaultKind, int] | None:
        if self._break is None:
            return None
        link, last = self._break.link, self._last
        expected = last.position + 1
        if link.intact and self._break.parent_follows:
            return FaultKind.REORDERED, expected
        if self._break.chain_resumes or link == last:
            return FaultKind.INSERTED, expected
        if not link.intact or link.previous == last.hash:
            return FaultKind.CHANGED, expected
        if link.position > expected:
            return FaultKind.REMOVED, expected
        # The entry before passed, so whoever made it also worked out its hash.
        return FaultKind.INSERTED if link.previous == last.previous else FaultKind.CHANGED, last.position

    def _fault_against_saved(self) -> tuple[FaultKind, int] | None:
        saved = self._saved
        if saved is None or saved == self._start or saved.hash == self._saved_found:
            return None
        if saved.position > self._last.position:
            return FaultKind.CUT_OFF, self._last.position + 1
        return FaultKind.HEAD_PRUNED if saved.position < self._start.position else FaultKind.REWRITTEN, saved.position


def _link_of(line: str | bytes) -> _Link:
    try:
        entry = json.loads(line, object_pairs_hook=without_repeats)
        position, previous, digest = entry["position"], entry["previous"], entry["hash"]
        if (type(position), type(previous), type(digest)) == (int, str, str):
            intact = hash_of(entry) == digest
            pruned = _Head.parse(entry["facts"]["through"]) if intact and entry["action"] == PRUNED else None
            return _Link(position, previous, digest, intact, pruned)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass
    return _Link(-1, "", "", False)
