"""What routes ask for: a transaction, and who is calling."""

import hashlib
import hmac
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from fastapi.security.utils import get_authorization_scheme_param
from starlette.requests import HTTPConnection, Request

from surehand.api.scopes import require_scope
from surehand.api.traffic import Party, Traffic
from surehand.contracts.errors.access import CrossSiteRequest, NotSignedIn
from surehand.contracts.errors.devices import DeviceNotRecognised
from surehand.models import Device, User
from surehand.models.installation import CredentialKind
from surehand.services.devices.enrolment import identify
from surehand.services.devices.presence import Roll
from surehand.services.identity.credentials import Caller, authenticate
from surehand.services.lookout import Lookout
from surehand.services.notifications import Notifications
from surehand.services.rounds import alongside
from surehand.services.runs.pulses import Asker, Pulses
from surehand.services.store import Store, Transaction
from surehand.settings.server import ServerSettings


@dataclass(frozen=True)
class Parts:
    """What lives as long as the process."""

    store: Store
    notifications: Notifications
    lookout: Lookout
    roll: Roll
    pulses: Pulses
    traffic: Traffic

    @classmethod
    @asynccontextmanager
    async def running(cls, store: Store, notifications: Notifications) -> AsyncIterator["Parts"]:
        parts = cls(store, notifications, Lookout(store, notifications), Roll(store), Pulses(store), Traffic(store))
        async with alongside(
            parts.lookout.run(), parts.roll.repeats.run(), parts.pulses.tasks.run(), parts.pulses.runs.run()
        ):
            yield parts


async def parts_of(connection: HTTPConnection) -> Parts:
    parts: Parts = connection.app.state.parts
    return parts


Server = Annotated[Parts, Depends(parts_of)]


async def _transaction(server: Server) -> AsyncIterator[Transaction]:
    async with server.store.transaction() as tx:
        yield tx


# With this scope, the commit comes before the response.
Tx = Annotated[Transaction, Depends(_transaction, scope="function")]
_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def cookie_name(settings: ServerSettings) -> str:
    # Browsers share cookies between ports, and one machine may run several installations. Replicas may each have
    # a port of their own, so it is the one that people use.
    return f"surehand_{urlsplit(settings.url).port or 443}"


def csrf_token(cookie: str) -> str:
    return hashlib.sha256(f"csrf:{cookie}".encode(errors="replace")).hexdigest()


def require_own_origin(connection: HTTPConnection, settings: ServerSettings) -> None:
    if connection.headers.get("origin") not in settings.origins:
        raise CrossSiteRequest()


def bearer_in(connection: HTTPConnection) -> str:
    # Read as `HTTPBearer` reads it, or a caller could be counted as one and served as another.
    scheme, token = get_authorization_scheme_param(connection.headers.get("authorization"))
    return token if scheme.lower() == "bearer" else ""


def credential_in(connection: HTTPConnection, settings: ServerSettings) -> str:
    """Unchecked, and empty if there is none."""
    return bearer_in(connection) or connection.cookies.get(cookie_name(settings), "")


def note_person(connection: HTTPConnection, user: User) -> None:
    connection.state.actor_id, connection.state.party = user.id, Party("person", user.id)


def note_device(connection: HTTPConnection, device: Device | Asker) -> None:
    connection.state.actor_id, connection.state.party = device.id, Party("device", device.id, device.owner_id)


@dataclass(frozen=True)
class Presented:
    """A credential as it came with a request, to be checked again whenever a long request reads."""

    kind: CredentialKind
    secret: str
    connection: HTTPConnection

    async def caller(self, tx: Transaction) -> Caller:
        caller = await authenticate(tx, self.kind, self.secret)
        note_person(self.connection, caller.user)
        if caller.by_token:
            require_scope(caller.credential.scopes, self.connection.scope["route"].name)
        return caller


async def _presented_if_any(request: Request, server: Server, bearer: _Bearer) -> Presented | None:
    if bearer:
        return Presented(CredentialKind.TOKEN, bearer.credentials, request)
    settings = server.store.settings
    cookie = request.cookies.get(cookie_name(settings))
    if not cookie:
        return None
    if request.method not in ("GET", "HEAD"):
        require_own_origin(request, settings)
        if not hmac.compare_digest(request.headers.get("x-csrf-token", "").encode(), csrf_token(cookie).encode()):
            raise CrossSiteRequest()
    return Presented(CredentialKind.COOKIE, cookie, request)


async def _presented(request: Request, server: Server, bearer: _Bearer) -> Presented:
    if (presented := await _presented_if_any(request, server, bearer)) is None:
        raise NotSignedIn()
    return presented


CredentialsIfAny = Annotated[Presented | None, Depends(_presented_if_any)]
Credentials = Annotated[Presented, Depends(_presented)]


async def _caller(tx: Tx, presented: Credentials) -> Caller:
    return await presented.caller(tx)


SignedIn = Annotated[Caller, Depends(_caller)]


async def _user(caller: SignedIn) -> User:
    return caller.user


CurrentUser = Annotated[User, Depends(_user)]


async def _device_credential(bearer: _Bearer) -> str:
    if bearer is None:
        raise DeviceNotRecognised()
    return bearer.credentials


DeviceCredential = Annotated[str, Depends(_device_credential)]
"""Unchecked, for the calls that are checked in batches."""


async def _device(request: Request, tx: Tx, bearer: _Bearer) -> Device:
    device = await identify(tx, await _device_credential(bearer))
    note_device(request, device)
    return device


CallingDevice = Annotated[Device, Depends(_device)]
