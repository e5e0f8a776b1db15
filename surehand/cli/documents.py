"""Read a YAML or JSON file that a person wrote."""

from pathlib import Path
from typing import Any

from surehand.capabilities.documents import MOST_BYTES, parse_mapping
from surehand.cli.files import read


def read_content(file: Path) -> bytes:
    """One byte more than the limit, if it has more."""
    return read(file, MOST_BYTES + 1)


def read_mapping(file: Path, needed: str) -> tuple[bytes, dict[str, Any]]:
    content = read_content(file)
    return content, parse_mapping(content, str(file), needed, is_json=file.suffix.lower() == ".json")
