"""The worker's bundles as the server keeps them. `surehand.embedded.bundling` builds them."""

import asyncio
import functools
import hashlib
import sys
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

import surehand
from surehand.contracts.base import Text
from surehand.contracts.errors.deploying import BundleNotInstalled
from surehand.contracts.errors.devices import BundleBuilding, BundleFailed
from surehand.contracts.joining import Bundle, System
from surehand.settings.home import home

_PATIENCE_S = 20
_CHANGED = Text(
    en="Surehand's files changed after it started, so restart it", zh="Surehand 的文件在启动后有改动，请重启它"
)
_PACKAGE = Path(surehand.__file__).parent
_INSTALLED = Path(sys.prefix, "share", "surehand", "bundles")
"""`deploy/install.sh` builds them here, so that every replica of an image offers the same bytes."""


def folder() -> Path:
    return _INSTALLED if _INSTALLED.is_dir() else home() / "bundles"


def locked(name: str) -> str:
    """`pyproject.toml` or `uv.lock`, as they were when this package was built."""
    return distribution("surehand").read_text(f"extra_metadata/{name}") or ""


def own_files() -> Iterator[tuple[str, Path]]:
    """This package without the console, each file with its name in an archive."""
    for path in sorted(_PACKAGE.rglob("*")):
        name = path.relative_to(_PACKAGE.parent).as_posix()
        if path.is_file() and "__pycache__" not in name and not name.startswith("surehand/api/static/"):
            yield name, path


@functools.cache
def current_build() -> str:
    digest = hashlib.sha256(locked("uv.lock").encode())
    for name, path in own_files():
        digest.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:16]


def record_of(system: System) -> Path:
    return folder() / f"{system}.json"


def built(system: System) -> Bundle | None:
    if not record_of(system).exists():
        return None
    bundle = Bundle.model_validate_json(record_of(system).read_bytes())
    return bundle if bundle.build == current_build() and (folder() / bundle.file_name).exists() else None


class Builds:
    """Builds each bundle when it is first wanted, in another process, since that takes minutes of a core."""

    def __init__(self) -> None:
        self._running: dict[System, asyncio.Task[None]] = {}

    async def ready(self, system: System) -> Bundle:
        if bundle := await asyncio.to_thread(built, system):
            self._running.pop(system, None)
            return bundle
        if folder() == _INSTALLED:
            raise BundleNotInstalled(system=system)
        if system not in self._running:
            self._running[system] = asyncio.create_task(_build(system))
        build = self._running[system]
        await asyncio.wait([build], timeout=_PATIENCE_S)
        if not build.done():
            raise BundleBuilding()
        self._running.pop(system, None)
        build.result()
        if bundle := built(system):
            return bundle
        raise BundleFailed(cause=_CHANGED)


async def _build(system: System) -> None:
    command = (sys.executable, "-P", "-m", "surehand", "devices", "bundle", system)
    try:
        builder = await asyncio.create_subprocess_exec(
            *command, stdout=asyncio.subprocess.DEVNULL, stderr=asyncio.subprocess.PIPE
        )
    except OSError as error:
        raise BundleFailed(cause=error) from None
    _, said = await builder.communicate()
    if builder.returncode:
        last_line = said.decode(errors="replace").strip().rpartition("\n")[2]
        raise BundleFailed(cause=last_line.rstrip(".。") or builder.returncode)
