"""One streamed request to an OpenAI-compatible endpoint. Slow to import, so it is loaded with the first call."""

import json
from collections.abc import AsyncIterator
from typing import Any
from urllib.parse import urlsplit

import httpx2
import openai

from surehand.contracts.errors.planner import (
    ModelError,
    ModelKeyRefused,
    ModelNotCompatible,
    ModelRateLimited,
    ModelReplyTooLong,
    ModelRequestRefused,
    ModelStreamCut,
    ModelUnavailable,
    ModelUnreachable,
)
from surehand.planner.completion import Completion
from surehand.planner.connections import lent
from surehand.services.models.choosing import Model

_NO_KEY = "none"
_REASON_CHARS = 300
_WIRE_BYTES_PER_CHAR = 1024
"""Leaves room for a chunk around each character, and for reasoning that is sent beside the answer."""


class Endpoint:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._secret = model.key

    async def stream(self, request: dict[str, Any], into: Completion) -> None:
        """Read the stream to its end. `into` keeps what came, also after an error."""
        async with lent(self._model) as http:
            http.event_hooks = {"request": [self._set_headers], "response": [self._bound]}
            client = openai.AsyncOpenAI(
                base_url=self._model.provider.base_url,
                api_key=self._secret or _NO_KEY,
                max_retries=0,
                # The caller holds one deadline over the whole reply.
                timeout=None,
                http_client=http,
            )
            await self._stream(client, request, into)

    async def _stream(self, client: openai.AsyncOpenAI, request: dict[str, Any], into: Completion) -> None:
        traits = self._model.traits
        usage = {"stream_options": {"include_usage": True}} if traits.ask_usage else {}
        fixed = {"model": self._model.model, "stream": True, traits.limit_field: traits.output_tokens}
        try:
            events = await client.post(
                "/chat/completions",
                body={**usage, **traits.options, **request, **fixed},
                cast_to=object,
                stream=True,
                stream_cls=openai.AsyncStream[object],
            )
        except openai.APIStatusError as error:
            into.unused = error.status_code < 500 and error.status_code != 408
            raise self._refusal(error) from None
        except (openai.APIConnectionError, httpx2.HTTPError) as error:
            into.unused = isinstance(error.__cause__, httpx2.ConnectError)
            raise ModelUnreachable(host=urlsplit(self._model.provider.base_url).netloc) from None
        try:
            async with events:
                async for event in events:
                    into.add(event)
        except (openai.APIError, httpx2.HTTPError):
            raise ModelStreamCut() from None
        except (json.JSONDecodeError, UnicodeDecodeError):
            raise (ModelStreamCut() if into.started else ModelNotCompatible()) from None
        if not into.started:
            streamed = events.response.headers.get("content-type", "").startswith("text/event-stream")
            raise ModelStreamCut() if streamed else ModelNotCompatible()

    async def _set_headers(self, request: httpx2.Request) -> None:
        """Replace them all: OPENAI_* variables are meant for another endpoint, and cookies for an earlier caller."""
        framing = {name: request.headers[name] for name in ("Content-Type", "Content-Length")}
        request.headers = httpx2.Headers(
            {
                "Host": request.url.netloc.decode(),
                "Authorization": f"Bearer {self._secret or _NO_KEY}",
                "Accept": "application/json, text/event-stream",
                "Accept-Encoding": "identity",
                "User-Agent": "surehand",
                **framing,
            }
        )

    async def _bound(self, response: httpx2.Response) -> None:
        assert isinstance(response.stream, httpx2.AsyncByteStream)
        response.stream = _BoundedStream(response.stream, self._model.traits.reply_chars)

    def _refusal(self, error: openai.APIStatusError) -> ModelError:
        status = error.status_code
        if status in (401, 403):
            return ModelKeyRefused(status=status)
        if status in (402, 429):
            return ModelRateLimited()
        if status >= 500:
            return ModelUnavailable(status=status)
        said = error.body.get("message") if isinstance(error.body, dict) else None
        reason = said if isinstance(said, str) else error.response.reason_phrase
        if self._secret:
            reason = reason.replace(self._secret, "***")
        return ModelRequestRefused(status=status, reason=reason[:_REASON_CHARS])


class _BoundedStream(httpx2.AsyncByteStream):
    """The library would buffer an endless line or error page."""

    def __init__(self, stream: httpx2.AsyncByteStream, most_chars: int) -> None:
        self._stream = stream
        self._most_chars = most_chars

    async def __aiter__(self) -> AsyncIterator[bytes]:
        room = self._most_chars * _WIRE_BYTES_PER_CHAR
        async for data in self._stream:
            room -= len(data)
            if room < 0:
                raise ModelReplyTooLong(limit=self._most_chars)
            yield data

    async def aclose(self) -> None:
        await self._stream.aclose()
