"""What `surehand up` sets up for the machine's owner, each time that it starts."""

import asyncio
import getpass
from contextlib import suppress

from surehand.capabilities.catalogue import Catalogue
from surehand.cli.team.phone import directions
from surehand.client.credentials import Credentials
from surehand.client.transport import may_pass
from surehand.contracts.errors import SurehandError
from surehand.contracts.errors.access import NotSignedIn
from surehand.contracts.errors.devices import AlreadyEnrolled, DeviceNotRecognised
from surehand.contracts.identity import CreateTokenInput
from surehand.contracts.joining import EnrolmentCode, InviteDeviceInput
from surehand.contracts.roles import Role
from surehand.embedded.launch import Welcome
from surehand.models import Installation, User
from surehand.models.installation import CredentialKind
from surehand.services.devices import authorities
from surehand.services.devices.enrolment import identify
from surehand.services.devices.invitations import device_named, invite
from surehand.services.identity import accounts, credentials
from surehand.services.managing.devices import revoke_device
from surehand.services.managing.policy import switch_chat
from surehand.services.models import from_settings
from surehand.services.restoring import epochs
from surehand.services.store import Store, Transaction
from surehand.settings.server import ServerSettings
from surehand.worker_windows import enrolment
from surehand.worker_windows.enrolment import Membership

LOCAL = "local"


async def prepare(settings: ServerSettings, *, with_device: bool, unattended: bool) -> Welcome:
    """Needs the database and, to enrol this machine, the API. Start the device's worker afterwards."""
    async with Store.opened(settings, Catalogue([])) as store:
        async with store.transaction() as tx:
            # Now, or the epoch would end the credentials that are made here.
            await epochs.start_if_copied(tx)
            owner = await _owner(tx)
            await from_settings.adopt(tx, owner)
            saved = await _cli_credentials(tx, owner)
            link = credentials.new_sign_in_link(tx, owner).url.replace(settings.url, settings.local_url, 1)
            reach = authorities.reach(settings)
            for_phones = directions(reach, credentials.new_sign_in_link(tx, owner).url) if reach.url else None
            (await tx.db.get_one(Installation, 1)).awaits_local_device = with_device
            code = await _local_invitation(tx, owner, unattended) if with_device else None
        saved.save()
        if code:
            membership = await _enrol_once_api_answers(code, unattended)
            async with store.transaction() as tx:
                (await tx.db.get_one(Installation, 1)).local_device_id = membership.device_id
    return Welcome(link, for_phones)


async def _owner(tx: Transaction) -> User:
    await tx.own_authority()
    if owner := await accounts.first_user(tx):
        return owner
    owner = accounts.create_user(tx, _account_name(), Role.ADMIN)
    await tx.db.flush()
    await switch_chat(tx, owner, True)
    return owner


def _account_name() -> str:
    with suppress(KeyError, OSError):
        return getpass.getuser()
    return "owner"


async def _cli_credentials(tx: Transaction, owner: User) -> Credentials:
    if stored := Credentials.stored():
        with suppress(NotSignedIn):
            await credentials.authenticate(tx, CredentialKind.TOKEN, stored.token)
            return Credentials(url=tx.settings.local_url, token=stored.token)
    token = credentials.create_token(tx, owner, CreateTokenInput(name="Command line"))
    return Credentials(url=tx.settings.local_url, token=token.token)


async def _local_invitation(tx: Transaction, owner: User, unattended: bool) -> str | None:
    """An enrolment code, unless this machine is a device already."""
    if membership := Membership.stored():
        try:
            device = await identify(tx, membership.credential)
        except DeviceNotRecognised:
            raise AlreadyEnrolled(device=membership.name, url=membership.url) from None
        if device.revoked_at is None:
            device.polling, device.unattended = False, unattended
            (await tx.db.get_one(Installation, 1)).local_device_id = device.id
            membership.model_copy(update={"url": tx.settings.local_url, "unattended": unattended}).save()
            return None
        enrolment.leave()
    # Its credential is lost, so nothing can be that device any more.
    if orphan := await device_named(tx, owner.id, LOCAL):
        await revoke_device(tx, owner, orphan.id)
    (await tx.db.get_one(Installation, 1)).local_device_id = None
    await tx.db.flush()
    code = EnrolmentCode.decode((await invite(tx, owner, InviteDeviceInput(name=LOCAL))).code)
    return EnrolmentCode(url=tx.settings.local_url, secret=code.secret).encode()


async def _enrol_once_api_answers(code: str, unattended: bool) -> Membership:
    while True:
        try:
            return await enrolment.enrol(code, unattended=unattended)
        except SurehandError as error:
            if not may_pass(error):
                raise
        await asyncio.sleep(0.1)
