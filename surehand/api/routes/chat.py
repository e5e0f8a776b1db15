"""Conversations and messages. While chat is off, every one of these refuses."""

from typing import Literal
from uuid import UUID

from fastapi import APIRouter
from fastapi.responses import StreamingResponse

from surehand.api.dependencies import Credentials, CurrentUser, Server, Tx
from surehand.api.following import Follower, WaitSeconds
from surehand.api.private_files import private_headers
from surehand.contracts.base import Language, Moment
from surehand.contracts.chat import (
    ConversationUpdate,
    ConversationView,
    RenameConversationInput,
    SearchWords,
    SendMessageInput,
    StartBackgroundTaskInput,
    TurnView,
)
from surehand.contracts.console import Cursor
from surehand.planner import replies
from surehand.planner.turns.redacting import Redactor
from surehand.services.assistant import background, conversations, listing, turns
from surehand.services.assistant.export_formats import as_json, as_markdown
from surehand.services.assistant.exporting import Export
from surehand.services.paging import Edge

router = APIRouter(tags=["chat"])


@router.post("/conversations", status_code=201)
async def create_conversation(tx: Tx, user: CurrentUser) -> ConversationView:
    """It is listed once it has a message."""
    return await conversations.create(tx, user)


@router.get("/conversations")
async def list_conversations(
    tx: Tx, user: CurrentUser, before: Moment | None = None, before_id: UUID | None = None, search: SearchWords = ""
) -> list[ConversationView]:
    """The 100 most recently changed. With `search`, those that have all its words in the title or in one message."""
    return await listing.list_conversations(tx, user, Edge(before, before_id), search)


@router.get("/conversations/{conversation_id}")
async def get_conversation(conversation_id: UUID, tx: Tx, user: CurrentUser) -> ConversationView:
    return conversations.conversation_view(await conversations.owned_conversation(tx, user, conversation_id))


@router.get("/conversations/{conversation_id}/export", response_class=StreamingResponse)
async def export_conversation(
    conversation_id: UUID,
    server: Server,
    presented: Credentials,
    format: Literal["md", "json"] = "md",
    language: Language = "en",
) -> StreamingResponse:
    """Its messages and what each run did. Stored secrets, and text that looks like a key, are hidden."""
    async with server.store.transaction() as tx:
        user = (await presented.caller(tx)).user
        export = Export(user, conversation_id, language, await Redactor.of(tx, user.id))
        head = await export.begin(tx)
    messages = export.messages(server.store)
    headers = private_headers(f"conversation-{conversation_id}.{format}")
    if format == "json":
        return StreamingResponse(as_json(head, messages), media_type="application/json", headers=headers)
    return StreamingResponse(as_markdown(head, messages, language), media_type="text/markdown", headers=headers)


@router.patch("/conversations/{conversation_id}")
async def rename_conversation(
    conversation_id: UUID, body: RenameConversationInput, tx: Tx, user: CurrentUser
) -> ConversationView:
    return await conversations.rename(tx, user, conversation_id, body.title)


@router.delete("/conversations/{conversation_id}", status_code=204)
async def delete_conversation(conversation_id: UUID, tx: Tx, user: CurrentUser) -> None:
    """Its turns stop. Its runs and audit entries stay."""
    await conversations.delete(tx, user, conversation_id)


@router.get("/conversations/{conversation_id}/messages")
async def list_messages(
    conversation_id: UUID, tx: Tx, user: CurrentUser, before: Cursor | None = None
) -> ConversationUpdate:
    """The last 100 messages, or the 100 before a position."""
    return await conversations.latest_messages(tx, user, conversation_id, before)


@router.get("/conversations/{conversation_id}/changes")
async def list_changes(
    conversation_id: UUID, server: Server, presented: Credentials, after: Cursor = 0, wait: WaitSeconds = 0
) -> ConversationUpdate:
    """Messages that changed after a cursor. With `wait`, hold the answer until one has."""
    return await Follower(server, presented, conversations.changes, conversation_id).long_poll(after, wait)


@router.post("/conversations/{conversation_id}/messages", status_code=201)
async def send_message(
    conversation_id: UUID, body: SendMessageInput, server: Server, presented: Credentials
) -> ConversationUpdate:
    """Returns the message and its reply. A turn goes on in the conversation's changes, and stops the one before."""
    async with server.store.transaction() as tx:
        user = (await presented.caller(tx)).user
    asked = await replies.send(server.store, user, conversation_id, body)
    async with server.store.transaction() as tx:
        return await conversations.changes(tx, user, conversation_id, asked.position - 1)


@router.get("/turns/{turn_id}")
async def get_turn(turn_id: UUID, tx: Tx, user: CurrentUser) -> TurnView:
    return await turns.view(tx, user, turn_id)


@router.post("/turns/{turn_id}/stop")
async def stop_turn(turn_id: UUID, tx: Tx, user: CurrentUser) -> TurnView:
    """Its waiting cards end, and a running step is asked to stop. This also cancels a background task."""
    return await turns.stop(tx, user, turn_id)


@router.post("/conversations/{conversation_id}/background-tasks", status_code=201)
async def start_background_task(
    conversation_id: UUID, body: StartBackgroundTaskInput, tx: Tx, user: CurrentUser
) -> TurnView:
    """Now or at a time. Its cards and its report appear in the conversation."""
    return await background.start(tx, user, conversation_id, body)


@router.get("/background-tasks")
async def list_background_tasks(tx: Tx, user: CurrentUser, conversation: UUID | None = None) -> list[TurnView]:
    """Up to 100: those that have not ended, the soonest first, and then the latest that have."""
    return await background.listed(tx, user, conversation)
