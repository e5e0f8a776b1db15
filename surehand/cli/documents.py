"""Read a YAML or JSON file that a person wrote."""

from pathlib import Path
from typing import Any

from surehand.capabilities.documents import MOST_BYTES, parse_mapping
from surehand.contracts.errors.documents import FileUnreadable


def read_content(file: Path) -> bytes:
    """One byte more than the limit, if it has more."""
    try:
        with file.open("rb") as opened:
            return opened.read(MOST_BYTES + 1)
    except OSError as error:
        raise FileUnreadable(file=file, cause=error.strerror or type(error).__name__) from None


def read_mapping(file: Path, needed: str) -> tuple[bytes, dict[str, Any]]:
    content = read_content(file)
    return content, parse_mapping(content, str(file), needed, is_json=file.suffix.lower() == ".json")
