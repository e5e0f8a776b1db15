"""What both clients share: where they may connect, and how an answer becomes a value or an error."""

import random
import ssl
import time
from collections.abc import Iterator
from typing import Any

import httpx2
from pydantic import BaseModel, ValidationError

from surehand.client.trust import Trust
from surehand.contracts.addresses import is_loopback
from surehand.contracts.base import JsonObject, Language, Text
from surehand.contracts.console import ErrorResponse
from surehand.contracts.errors import Failure, Relayed, SurehandError
from surehand.contracts.errors.devices import ServerNotReached, WrongServer
from surehand.contracts.errors.traffic import PASS_BY_THEMSELVES
from surehand.settings.certificates import system_trust


class InsecureAddress(SurehandError):
    text = Text(
        en="{url} is neither on this machine nor https, so no credential is sent there. Use an https address.",
        zh="{url} 既不在本机也未使用 https，因此不会向其发送凭据。请使用 https 地址。",
    )


class ApiError(Relayed):
    """The server refused a request."""

    def __init__(self, answer: ErrorResponse, http_status: int) -> None:
        self.body = answer.error
        self.http_status = http_status
        super().__init__(Failure(code=self.body.code, message=Text(en=self.body.message, zh=self.body.message)))

    def details(self) -> JsonObject:
        return {**self.body.details, "correlation_id": self.body.correlation_id}


def client_options(
    url: str, secret: str | None, language: Language = "en", trust: Trust | None = None
) -> dict[str, Any]:
    try:
        address = httpx2.URL(url)
    except httpx2.InvalidURL:
        raise InsecureAddress(url=url) from None
    local = is_loopback(address.host)
    if address.scheme != "https" and not (local and address.scheme == "http"):
        raise InsecureAddress(url=url)
    headers = {"Accept-Language": language, "Content-Type": "application/json"}
    return {
        "base_url": f"{url.rstrip('/')}/api/v1",
        "headers": headers | ({"Authorization": f"Bearer {secret}"} if secret else {}),
        # A proxy must not see loopback traffic, and plain HTTP has no use for loading certificates.
        "trust_env": not local,
        "verify": address.scheme == "https" and (trust.context() if trust else system_trust()),
    }


def unreached(url: str, error: Exception) -> SurehandError:
    cause: BaseException | None = error
    while cause:
        if isinstance(cause, ssl.SSLCertVerificationError):
            return WrongServer(url=url, cause=cause.verify_message)
        cause = cause.__cause__ or cause.__context__
    return ServerNotReached(url=url)


def encoded(body: BaseModel | None) -> bytes | None:
    return body.model_dump_json().encode() if body else None


def content_of(response: httpx2.Response, url: str) -> bytes:
    if response.is_success:
        return response.content
    try:
        answer = ErrorResponse.model_validate_json(response.content)
    except ValidationError:
        raise ServerNotReached(url=url) from None
    raise ApiError(answer, response.status_code)


def may_pass(error: SurehandError) -> bool:
    """The same request may work in a moment."""
    if isinstance(error, ApiError):
        return error.http_status >= 500 or error.body.code in PASS_BY_THEMSELVES
    return isinstance(error, ServerNotReached)


def pause_before_repeating(response: httpx2.Response, give_up_at: float) -> float | None:
    """If a rate limit refused it, nothing was done, and any request may be sent again when the server says."""
    if response.status_code != 429:
        return None
    try:
        refusal = ErrorResponse.model_validate_json(response.content).error
        # Spread out, so that those who were refused together do not come back together.
        pause_s = int(response.headers.get("retry-after", "")) * random.uniform(1, 1.5)
    except ValueError:
        return None
    return pause_s if refusal.code in PASS_BY_THEMSELVES and time.monotonic() + pause_s < give_up_at else None


def ever_slower(longest_s: float) -> Iterator[float]:
    """Pauses between looks at work that may be over in a moment, or take hours."""
    pause_s = 0.05
    while True:
        yield pause_s
        pause_s = min(1.2 * pause_s, longest_s)
