"""A person's conversations, newest first: all of them, or those whose title or messages hold some words."""

import re
from uuid import UUID

from sqlalchemy import and_, cast, func, literal, or_, tuple_
from sqlalchemy.dialects.postgresql import TSQUERY
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from surehand.contracts.chat import ConversationView, Found
from surehand.models import Conversation, Message, MessageTerms, User
from surehand.services.assistant.conversations import PAGE, conversation_view, require_chat_on
from surehand.services.paging import Edge, newest_first
from surehand.services.store import Transaction

_BEFORE_CHARS = 16
_EXCERPT_CHARS = 120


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
    matches = col(MessageTerms.terms).op("@@")(cast(literal(" & ".join([f"'@{owner_id}'", *wanted])), TSQUERY))
    hits = (
        select(MessageTerms.conversation_id, func.max(MessageTerms.position).label("position"))
        .where(matches)
        .group_by(col(MessageTerms.conversation_id))
        .cte()
        .prefix_with("MATERIALIZED")
    )
    title = func.search_fold(Conversation.title)
    in_title = and_(*(func.strpos(title, func.search_fold(word)) > 0 for word in search.split()))
    query = listed.add_columns(hits.c.position).outerjoin(hits, hits.c.conversation_id == Conversation.id)
    rows = (await (await tx.db.connection()).execute(query.where(or_(hits.c.position.is_not(None), in_title)))).all()
    places = tuple_(col(Message.conversation_id), col(Message.position)).in_(
        [(row.id, row.position) for row in rows if row.position]
    )
    texts = dict((await tx.db.exec(select(Message.conversation_id, Message.text).where(places))).all())
    return [
        ConversationView(
            id=row.id,
            title=row.title,
            updated_at=row.updated_at,
            found=Found(position=row.position, excerpt=_excerpt(texts[row.id], search, terms))
            if row.id in texts
            else None,
        )
        for row in rows
    ]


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
