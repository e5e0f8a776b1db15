"""Sign-in links, cookies and API tokens."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from sqlalchemy import ColumnElement
from sqlmodel import and_, col, or_, select

from surehand.contracts.errors.access import NotByToken, NotFound, NotSignedIn, SignInLinkInvalid
from surehand.contracts.identity import CreateTokenInput, NewToken, SignInLink, TokenView
from surehand.contracts.limits import DAY
from surehand.contracts.problems import InvalidInput, problem
from surehand.contracts.roles import Scope
from surehand.models import Credential, User
from surehand.models.installation import CredentialKind
from surehand.services import audit
from surehand.services.notifications import ACCESS
from surehand.services.secrets import hash_secret, new_secret
from surehand.services.store import Transaction

_PREFIXES = {CredentialKind.LINK: "shl", CredentialKind.COOKIE: "shc", CredentialKind.TOKEN: "sht"}
_SIGN_INS = or_(Credential.kind != CredentialKind.TOKEN, col(Credential.by_password))


@dataclass(frozen=True)
class Caller:
    user: User
    credential: Credential

    @property
    def by_token(self) -> bool:
        return self.credential.kind is CredentialKind.TOKEN

    def no_later(self, expires_at: datetime) -> datetime:
        """What a token makes does not outlive it."""
        return min(expires_at, self.credential.expires_at or expires_at) if self.by_token else expires_at

    @property
    def token_id(self) -> UUID | None:
        """What a confirmation depends on. Signing out of the console withdraws none."""
        return self.credential.id if self.by_token else None


async def authenticate(tx: Transaction, kind: CredentialKind, secret: str) -> Caller:
    found = await tx.db.exec(
        select(User, Credential)
        .join(Credential)
        .where(Credential.secret_hash == hash_secret(secret), Credential.kind == kind, is_live(tx))
        .where(col(User.disabled_at).is_(None))
    )
    if (row := found.first()) is None:
        raise NotSignedIn()
    return Caller(*row)


async def owner_if_live(tx: Transaction, credential_id: UUID) -> UUID:
    """For after a wait, in which the credential may have been revoked."""
    user_id = await tx.db.scalar(select(Credential.user_id).where(Credential.id == credential_id, is_live(tx)))
    if user_id is None:
        raise NotSignedIn()
    return user_id


async def own_sign_in_link(tx: Transaction, caller: Caller) -> SignInLink:
    # The token that `up` keeps lies beside the database, so a link gives its holder nothing new.
    if caller.by_token and caller.credential.expires_at:
        raise NotByToken()
    await _hold(tx, caller)
    return new_sign_in_link(tx, caller.user, by_server=False)


def new_sign_in_link(tx: Transaction, user: User, *, by_server: bool = True) -> SignInLink:
    _, secret = _issue(tx, user.id, CredentialKind.LINK, "", tx.after(tx.limits.sign_in_link_s), by_server=by_server)
    # In the fragment, the secret reaches no log, and a link preview cannot use it up.
    return SignInLink(url=f"{tx.settings.url}/app/sign-in#{secret}")


async def sign_in(tx: Transaction, link_secret: str) -> str:
    """Use up a link, and return the secret for a cookie."""
    await tx.share_authority()
    link = await tx.db.scalar(
        select(Credential)
        .where(Credential.secret_hash == hash_secret(link_secret), Credential.kind == CredentialKind.LINK, is_live(tx))
        .with_for_update()
    )
    if link is None:
        raise SignInLinkInvalid()
    link.revoked_at = tx.now
    return await new_cookie(tx, await tx.db.get_one(User, link.user_id), "link")


async def new_cookie(tx: Transaction, user: User, method: str) -> str:
    cookie, secret = _issue(tx, user.id, CredentialKind.COOKIE, "", tx.after(tx.limits.session_s))
    _note_sign_in(tx, user, cookie, method)
    await tx.db.flush()
    return secret


def command_line_sign_in(tx: Transaction, user: User, name: str) -> NewToken:
    token, secret = _issue(tx, user.id, CredentialKind.TOKEN, name, tx.after(tx.limits.session_s))
    token.by_password = True
    _note_sign_in(tx, user, token, "password")
    return NewToken(**dict(_view(token)), token=secret)


def create_token(tx: Transaction, user: User, request: CreateTokenInput) -> NewToken:
    """The token that `up` keeps: it has every scope and no end. No route leads here."""
    token, secret = _issue(tx, user.id, CredentialKind.TOKEN, request.name, None, by_server=True)
    return NewToken(**dict(_view(token)), token=secret)


async def mint_token(tx: Transaction, caller: Caller, request: CreateTokenInput) -> NewToken:
    """Only a caller with every scope gets here, so the new token cannot be wider."""
    await _hold(tx, caller)
    latest = caller.no_later(tx.after(tx.limits.token_max_days * DAY))
    expires_at = request.expires_at or min(latest, tx.after(tx.limits.token_days * DAY))
    if not tx.now < expires_at <= latest:
        until = f"{latest:%Y-%m-%d %H:%M} UTC"
        cause = problem(["expires_at"], f"must be in the future, and by {until}", f"必须是将来且不晚于 {until} 的时间")
        raise InvalidInput([cause])
    scopes = sorted(set(request.scopes))
    token, secret = _issue(tx, caller.user.id, CredentialKind.TOKEN, request.name, expires_at, *scopes)
    token.parent_id = caller.token_id
    return NewToken(**dict(_view(token)), token=secret)


async def list_tokens(tx: Transaction, user: User) -> list[TokenView]:
    tokens = await tx.db.exec(
        select(Credential)
        .where(Credential.user_id == user.id, Credential.kind == CredentialKind.TOKEN, is_live(tx))
        .order_by(col(Credential.created_at))
    )
    return [_view(token) for token in tokens]


async def revoke(tx: Transaction, user: User, credential_id: UUID) -> None:
    credential = await tx.db.get(Credential, credential_id)
    if credential is None or credential.user_id != user.id:
        raise NotFound()
    await revoke_where(tx, user.id, user.id, col(Credential.id) == credential_id)


async def end_other_sign_ins(tx: Transaction, caller: Caller) -> None:
    await revoke_where(tx, caller.user.id, caller.user.id, _SIGN_INS, col(Credential.id) != caller.credential.id)


async def revoke_where(tx: Transaction, actor_id: UUID | None, user_id: UUID, *which: ColumnElement[bool]) -> None:
    """Also revokes the tokens that those made. For a token, the caller holds the authority lock alone."""
    live = select(Credential).where(Credential.user_id == user_id, is_live(tx))
    while found := (await tx.db.exec(live.where(*which))).all():
        for credential in found:
            credential.revoked_at = tx.now
            audit.record(tx, "credential.revoked", actor_id, credential.id, user=user_id, kind=credential.kind)
        await tx.db.flush()
        which = (col(Credential.parent_id).in_([credential.id for credential in found]),)
    await tx.notify(ACCESS, user_id)


async def _hold(tx: Transaction, caller: Caller) -> None:
    """Until this commits, no revocation of the caller's credential can miss what it makes."""
    await tx.share_authority()
    await owner_if_live(tx, caller.credential.id)


def _issue(
    tx: Transaction,
    user_id: UUID,
    kind: CredentialKind,
    name: str,
    expires_at: datetime | None,
    *scopes: Scope,
    by_server: bool = False,
) -> tuple[Credential, str]:
    secret = new_secret(_PREFIXES[kind])
    credential = Credential(
        user_id=user_id,
        kind=kind,
        name=name,
        secret_hash=hash_secret(secret),
        scopes=list(scopes or [Scope.ALL]),
        created_at=tx.now,
        expires_at=expires_at,
    )
    tx.db.add(credential)
    actor_id = None if by_server else user_id
    audit.record(
        tx, "credential.issued", actor_id, credential.id, user=user_id, kind=kind, scopes=" ".join(credential.scopes)
    )
    return credential, secret


def _note_sign_in(tx: Transaction, user: User, credential: Credential, method: str) -> None:
    user.signed_in_at = tx.now
    audit.record(tx, "user.signed_in", user.id, user.id, method=method, credential=credential.id)


def is_live(tx: Transaction) -> ColumnElement[bool]:
    return is_live_at(tx.now)


def is_live_at(moment: datetime | ColumnElement[datetime]) -> ColumnElement[bool]:
    expiry = col(Credential.expires_at)
    return and_(col(Credential.revoked_at).is_(None), or_(expiry.is_(None), expiry > moment))


def _view(token: Credential) -> TokenView:
    return TokenView(**token.model_dump(include=set(TokenView.model_fields)))
