"""A person's conversations, newest first: all of them, or those whose title or messages hold some words."""

import re
from uuid import UUID

from sqlalchemy import ColumnElement, and_, cast, false, func, literal, or_, true, tuple_
from sqlalchemy.dialects.postgresql import TSQUERY
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from surehand.contracts.chat import ConversationView, Found
from surehand.models import Conversation, Message, MessageTerms, User
from surehand.services.assistant.conversations import PAGE, conversation_view, require_chat_on
from surehand.services.paging import Edge, newest_first
from surehand.services.store import Transaction, among

_BEFORE_CHARS = 16
_EXCERPT_CHARS = 120
_MANY_HITS = 500
_HAS_TERMS = col(MessageTerms.terms).bool_op("@@")


async def list_conversations(tx: Transaction, user: User, edge: Edge, search: str) -> list[ConversationView]:
    await require_chat_on(tx)
    query = select(Conversation).where(Conversation.owner_id == user.id, Conversation.revision > 0)
    order = (Conversation.updated_at, Conversation.id)
    query = query.where(*edge.passed_by(*order)).order_by(*newest_first(*order)).limit(PAGE)
    if search.strip():
        return await _search(tx, user.id, query, search)
    return [conversation_view(each) for each in await tx.db.exec(query)]


async def _search(
    tx: Transaction, owner_id: UUID, listed: SelectOfScalar[Conversation], search: str
) -> list[ConversationView]:
    """Every word must be in the title, or every word in one message."""
    terms: list[str] = (await tx.db.exec(select(func.search_terms(search)))).one()
    # A term is only letters and digits. One of a single letter would be the start of too many.
    wanted = [f"'{term}':*" if len(term) > 1 else f"'{term}'" for term in terms] or ["'@'"]
    all_terms = cast(literal(" & ".join([f"'@{owner_id}'", *wanted])), TSQUERY)
    # As subqueries, they are folded once, and not again for each title.
    words = (select(func.search_fold(word)).scalar_subquery() for word in search.split())
    in_title = and_(*(func.strpos(Conversation.folded_title, word) > 0 for word in words))
    rows = await _with_hits(tx, listed, all_terms, in_title)
    places = [(conversation.id, position) for conversation, position in rows if position]
    is_hit = tuple_(col(Message.conversation_id), col(Message.position)).in_(places)
    found = {
        conversation_id: Found(position=position, excerpt=_excerpt(text, search, terms))
        for conversation_id, position, text in await tx.db.exec(
            select(Message.conversation_id, Message.position, Message.text).where(is_hit)
        )
    }
    return [conversation_view(each).model_copy(update={"found": found.get(each.id)}) for each, _ in rows]


async def _with_hits(
    tx: Transaction, listed: SelectOfScalar[Conversation], terms: ColumnElement[str], in_title: ColumnElement[bool]
) -> list[tuple[Conversation, int | None]]:
    """The conversations that match, each with the position of its latest message that does."""
    some = select(MessageTerms.conversation_id, MessageTerms.position).where(_HAS_TERMS(terms)).limit(_MANY_HITS)
    if len(hits := (await tx.db.exec(some)).all()) < _MANY_HITS:
        latest = dict(sorted(hits, key=lambda hit: hit[1]))
        found = await tx.db.exec(listed.where(or_(among(Conversation.id, latest), in_title)))
        return [(each, latest.get(each.id)) for each in found]
    # The newest conversations soon fill a page. With the test hidden from the planner, each is read from its end,
    # and only as far as its first hit.
    matches = func.coalesce(_HAS_TERMS(select(terms).scalar_subquery()), false())
    hit = (
        select(MessageTerms.position)
        .where(MessageTerms.conversation_id == Conversation.id, matches)
        .order_by(col(MessageTerms.position).desc())
        .limit(1)
        .lateral()
    )
    query = listed.add_columns(hit.c.position).outerjoin(hit, true()).where(or_(hit.c.position.is_not(None), in_title))
    return list(await tx.db.exec(query))  # type: ignore[call-overload]


def _excerpt(text: str, search: str, terms: list[str]) -> str:
    """From a little before the words: as they were typed if they stand so, or else the longest of them."""
    text = " ".join(text.split())
    places = (
        re.search(re.escape(each), text, re.IGNORECASE)
        for each in (" ".join(search.split()), *sorted(terms, key=len, reverse=True))
    )
    start = max(0, next((found.start() for found in places if found), 0) - _BEFORE_CHARS)
    end = start + _EXCERPT_CHARS
    return f"{'…' if start else ''}{text[start:end]}{'…' if end < len(text) else ''}"
