"""The mark by which a store names its installation.

No table lists the files of workspaces, so without it a backup could not tell the wrong store from an empty one.
"""

import asyncio
import hashlib
from pathlib import Path

from structlog import get_logger

from surehand.contracts.errors.restoring import OtherStore
from surehand.contracts.errors.storage import StorageUnavailable
from surehand.models import Installation
from surehand.services.blobs import Blobs, Folder, blobs_of
from surehand.services.store import Store
from surehand.settings.home import home
from surehand.settings.server import ServerSettings

log = get_logger()

_KEY = "store.mark"


def name_of(gateway_key: bytes) -> str:
    """An installation keeps it for life, and through a restore."""
    return hashlib.sha256(gateway_key).hexdigest()


def put(settings: ServerSettings, installation: str) -> None:
    # A backup that is not given the storage settings looks in the home folder, which may once have been the store.
    is_elsewhere = settings.storage.url and Path(settings.storage.url).expanduser().resolve() != home().resolve()
    if is_elsewhere and _is_marked(former := Folder(None), installation):
        former.delete([_KEY])
    if not _is_marked(blobs := blobs_of(settings), installation):
        blobs.put(_KEY, installation.encode())


async def put_at_start(store: Store) -> None:
    """Plans that need no file still run while the store is away."""
    async with store.transaction() as tx:
        installation = name_of((await tx.db.get_one(Installation, 1)).gateway_key)
    try:
        await asyncio.to_thread(put, store.settings, installation)
    except StorageUnavailable as error:
        log.warning("storage.not_marked", cause=str(error))


def require(blobs: Blobs, installation: str) -> None:
    if not _is_marked(blobs, installation):
        raise OtherStore()


def _is_marked(blobs: Blobs, installation: str) -> bool:
    return blobs.get(_KEY) == installation.encode()
