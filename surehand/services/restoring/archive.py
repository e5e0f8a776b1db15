"""A backup's file: a zip of numbered parts, and a manifest that says what each is and holds its SHA-256."""

import hashlib
import io
import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal
from uuid import uuid4

import pyzipper
from pydantic import AwareDatetime, BaseModel, ValidationError

from surehand.contracts.base import Text
from surehand.contracts.errors.restoring import (
    BackupNotWritten,
    BackupTooNew,
    BackupUnreadable,
    PassphraseTooShort,
    WrongPassphrase,
)
from surehand.contracts.limits import MIB
from surehand.settings.home import sync_folder

FORMAT = 1
Kind = Literal["table", "blob", "key"]

_MANIFEST = "surehand-backup.json"
# Zip's key derivation is quick, so the passphrase itself has to resist guessing.
_LEAST_PASSPHRASE = 16
_EXISTS = Text(en="a file of that name exists", zh="已存在同名文件")
_NO_MANIFEST = Text(en="it has no valid manifest", zh="其中没有有效的清单")
_DAMAGED = Text(en="it is damaged, incomplete or no zip file", zh="文件已损坏、不完整，或不是 zip 文件")


class Part(BaseModel):
    kind: Kind
    name: str
    sha256: str
    columns: list[str] = []


class _AnyFormat(BaseModel):
    format: int


class Manifest(_AnyFormat):
    version: str
    schema_revision: str
    installation: str
    """A digest that every backup of one installation shares."""
    taken_at: AwareDatetime
    parts: list[Part]
    """A part's member in the zip is named by its place in this list."""

    def of_kind(self, kind: Kind) -> list[tuple[int, Part]]:
        return [(number, part) for number, part in enumerate(self.parts) if part.kind == kind]


class _Draft(io.FileIO):
    """Keeps a failure to write until it is asked, since a zip that meets one can no longer be closed."""

    def __init__(self, path: Path) -> None:
        self._for = path
        self._failure: OSError | None = None
        self.path = path.with_name(f".surehand-{uuid4().hex}.partial")
        with _saving(path):
            super().__init__(self.path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600))

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            self._failure = error
            return len(data)

    def check(self) -> None:
        if self._failure:
            with _saving(self._for):
                raise self._failure


class Writer:
    def __init__(self, zipped: pyzipper.AESZipFile, draft: _Draft) -> None:
        self._zipped, self._draft = zipped, draft
        self.parts: list[Part] = []

    @contextmanager
    def part(self, kind: Kind, name: str, columns: list[str] | None = None) -> Iterator[Callable[[bytes], None]]:
        digest = hashlib.sha256()
        with self._zipped.open(str(len(self.parts)), "w", force_zip64=True) as member:

            def write(data: bytes) -> None:
                digest.update(data)
                member.write(data)
                self._draft.check()

            yield write
        self.parts.append(Part(kind=kind, name=name, sha256=digest.hexdigest(), columns=columns or []))

    def add(self, kind: Kind, name: str, data: bytes) -> None:
        with self.part(kind, name) as write:
            write(data)

    def finish(self, manifest: Manifest) -> None:
        self._zipped.writestr(_MANIFEST, manifest.model_dump_json(exclude_defaults=True))


@contextmanager
def writing(path: Path, passphrase: str | None) -> Iterator[Writer]:
    """The file appears only when it is whole, has been read back, and is on disk."""
    if passphrase is not None and len(passphrase) < _LEAST_PASSPHRASE:
        raise PassphraseTooShort(least=_LEAST_PASSPHRASE)
    with _saving(path):
        if path.exists():
            raise BackupNotWritten(path=path, cause=_EXISTS)
    draft = _Draft(path)
    try:
        with io.BufferedWriter(draft) as file:
            with pyzipper.AESZipFile(file, "w", pyzipper.ZIP_DEFLATED, compresslevel=1) as zipped:
                if passphrase:
                    zipped.setpassword(passphrase.encode())
                    zipped.setencryption(pyzipper.WZ_AES, nbits=256)
                yield Writer(zipped, draft)
            file.flush()
            draft.check()
            with _saving(path):
                os.fsync(file.fileno())
        with reading(draft.path, passphrase):
            pass
        with _saving(path):
            # The name may have been taken since it was looked at.
            path.touch(0o600, exist_ok=False)
            draft.path.replace(path)
            sync_folder(path.parent)
    finally:
        draft.path.unlink(missing_ok=True)


@contextmanager
def _saving(path: Path) -> Iterator[None]:
    """Never around the caller's own work, in which a lost connection is an `OSError` too."""
    try:
        yield
    except OSError as error:
        raise BackupNotWritten(path=path, cause=error.strerror or type(error).__name__) from None


class Reader:
    def __init__(self, zipped: pyzipper.AESZipFile, path: Path) -> None:
        self._zipped, self._path, self.manifest = zipped, path, _manifest_of(zipped, path)

    def chunks(self, number: int) -> Iterator[bytes]:
        with _explained(self._path), self._zipped.open(str(number)) as member:
            yield from iter(lambda: member.read(MIB), b"")

    def read(self, number: int) -> bytes:
        return b"".join(self.chunks(number))


@contextmanager
def reading(path: Path, passphrase: str | None) -> Iterator[Reader]:
    """Every part has been checked by the time that it yields."""
    with _explained(path):
        zipped = pyzipper.AESZipFile(path)
    with zipped:
        with _explained(path):
            zipped.setpassword(passphrase.encode() if passphrase else None)
            reader = Reader(zipped, path)
            for number, part in enumerate(reader.manifest.parts):
                digest = hashlib.sha256()
                for chunk in reader.chunks(number):
                    digest.update(chunk)
                if digest.hexdigest() != part.sha256:
                    raise BackupUnreadable(path=path, cause=_DAMAGED)
        yield reader


def _manifest_of(zipped: pyzipper.AESZipFile, path: Path) -> Manifest:
    try:
        text = zipped.read(_MANIFEST)
        if _AnyFormat.model_validate_json(text).format > FORMAT:
            raise BackupTooNew(path=path)
        return Manifest.model_validate_json(text)
    except (KeyError, ValidationError):
        raise BackupUnreadable(path=path, cause=_NO_MANIFEST) from None
    except NotImplementedError:
        raise
    except RuntimeError:
        # This is how zip files report a missing or wrong password.
        raise WrongPassphrase(path=path) from None


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BackupUnreadable(path=path, cause=error.strerror or _DAMAGED) from None
    except (pyzipper.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError):
        raise BackupUnreadable(path=path, cause=_DAMAGED) from None
