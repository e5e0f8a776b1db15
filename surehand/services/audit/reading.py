"""Searching the audit trail, with today's names beside the ids."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TypeVar
from uuid import UUID

from sqlalchemy import literal_column, union_all
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from surehand.contracts.audit import AuditEntryView, AuditPage, AuditSearch, stamp
from surehand.models import AuditEntry, Device, User
from surehand.services.store import Transaction

T = TypeVar("T")

# With the byte order mark, Excel reads the file as UTF-8.
CSV_HEADER = "\ufeffposition,at,action,actor_id,actor_name,subject_id,subject_name,facts\r\n"
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
_POSITION = col(AuditEntry.position)


async def values_in(tx: Transaction, query: SelectOfScalar[T]) -> list[T]:
    """An index covers either chained or unchained entries, so a plain query would read the whole trail."""
    both = union_all(query.where(_POSITION.is_(None)), query.where(_POSITION.is_not(None)))
    return list(await (await tx.db.connection()).scalars(both))


async def search(tx: Transaction, wanted: AuditSearch) -> AuditPage:
    """Pages go by position, which follows commits, so no entry is skipped."""
    query = select(AuditEntry).where(_POSITION.is_not(None))
    if wanted.before is not None:
        query = query.where(wanted.before > _POSITION)
    if wanted.since:
        query = query.where(AuditEntry.at >= wanted.since)
    if wanted.until:
        query = query.where(AuditEntry.at < wanted.until)
    # The two expressions are spelled out, or their indexes would not be used.
    if action := (wanted.action or "").lower():
        named = col(AuditEntry.action) if "." in action else literal_column("split_part(action, '.', 1)")
        query = query.where(named == action)
    if wanted.actor:
        query = query.where(AuditEntry.actor_id == wanted.actor)
    queries = [query]
    if wanted.subject:
        # Apart, each reads one page of its own index. With OR, PostgreSQL would walk the whole trail.
        of_run = literal_column("(facts ->> 'run')") == str(wanted.subject)
        queries = [query.where(AuditEntry.subject_id == wanted.subject), query.where(of_run)]
    pages = [await tx.db.exec(each.order_by(_POSITION.desc()).limit(wanted.limit + 1)) for each in queries]
    by_position = {entry.position or 0: entry for page in pages for entry in page}
    found = [by_position[position] for position in sorted(by_position, reverse=True)]
    entries = await _views(tx, found[: wanted.limit])
    return AuditPage(entries=entries, next=entries[-1].position if len(found) > wanted.limit else None)


def as_csv(entries: Iterable[AuditEntryView]) -> str:
    sheet = io.StringIO()
    writer = csv.writer(sheet, quoting=csv.QUOTE_ALL)
    for entry in entries:
        facts = " ".join(f"{name}={value}" for name, value in sorted(entry.facts.items()))
        who = (entry.actor_id, entry.actor_name, entry.subject_id, entry.subject_name)
        writer.writerow(map(csv_cell, (entry.position, stamp(entry.at), entry.action, *who, facts)))
    return sheet.getvalue()


def csv_cell(value: object) -> str:
    """People choose names, and a spreadsheet must not run one. Some split cells at semicolons, whatever is quoted."""
    parts = ("" if value is None else str(value)).split(";")
    return ";".join(f"'{part}" if _FORMULA.match(part.lstrip('"')) else part for part in parts)


async def _views(tx: Transaction, entries: Sequence[AuditEntry]) -> list[AuditEntryView]:
    ids = set()
    for entry in entries:
        for value in (entry.actor_id, entry.subject_id, *entry.facts.values()):
            with suppress(ValueError):
                ids.add(UUID(str(value)))
    names: dict[str, str] = {}
    for table in (User, Device):
        rows = await tx.db.exec(select(table.id, table.name).where(col(table.id).in_(ids)))
        names |= {str(row_id): name for row_id, name in rows}
    return [
        AuditEntryView(
            **entry.model_dump(exclude={"id", "previous", "hash"}),
            actor_name=names.get(str(entry.actor_id)),
            subject_name=names.get(str(entry.subject_id)),
            fact_names={fact: names[value] for fact, value in entry.facts.items() if value in names},
        )
        for entry in entries
    ]
