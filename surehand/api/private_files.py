"""Answering with a file that is private, or that a person or a device supplied."""

from urllib.parse import quote

from fastapi import Response

from surehand.services.runs.artifacts import SCREENSHOT_TYPES

BYTES = "application/octet-stream"


def private_headers(name: str, *, inline: bool = False) -> dict[str, str]:
    quoted = quote(name, safe="")
    # Some programs, such as curl, read only the plain form.
    named = f'filename="{name}"' if quoted == name else f"filename*=utf-8''{quoted}"
    return {
        "Content-Disposition": f"{'inline' if inline else 'attachment'}; {named}",
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-store",
    }


def private_file(content: bytes, name: str, media_type: str = BYTES) -> Response:
    # Anything but a plain image could run as a page of this origin.
    is_image = media_type in SCREENSHOT_TYPES
    return Response(
        content, media_type=media_type if is_image else BYTES, headers=private_headers(name, inline=is_image)
    )
