"""`surehand locate`: what a click on a text would hit, tried on a saved screenshot."""

from pathlib import Path
from typing import Annotated

import typer

from surehand.cli.options import Json


def locate(
    image: Annotated[Path, typer.Argument(metavar="IMAGE", help="A screenshot.", readable=False)],
    texts: Annotated[list[str], typer.Argument(metavar="TEXT...", help="The whole label of each control.")],
    as_json: Json = False,
) -> None:
    """Show where a click on each text would land in an image. Needs no server."""
    from surehand.cli.extras import require_extras

    require_extras("device")

    from surehand.capabilities.targets import Target
    from surehand.cli.terminal import print_json, say
    from surehand.contracts.base import Text
    from surehand.contracts.errors.ocr import OcrUnavailable
    from surehand.desktop.choosing import Ambiguous, Found
    from surehand.settings.device import DeviceSettings

    try:
        from surehand.desktop.ocr import Reader
        from surehand.desktop.ocr.files import load_image
    except ImportError as error:
        raise OcrUnavailable(reason=error) from error

    targets = [Target(text=text) for text in texts]
    pixels = load_image(image)
    reader = Reader(DeviceSettings.load().ocr)
    results: list[dict[str, object]] = []
    for text, target in zip(texts, targets, strict=True):
        choice = reader.find(pixels, target)
        if isinstance(choice, Found):
            point = choice.candidate.box.centre
            results.append({"text": text, "result": "found", "point": point})
            told = Text(en="found at {x}, {y}", zh="位于 {x}, {y}").fill(x=point.x, y=point.y)
        elif isinstance(choice, Ambiguous):
            points = [candidate.box.centre for candidate in choice.candidates]
            results.append({"text": text, "result": "ambiguous", "point": None, "candidates": points})
            places = "; ".join(f"{x}, {y}" for x, y in points)
            told = Text(en="ambiguous, at {places}", zh="有多处匹配：{places}").fill(places=places)
        else:
            results.append({"text": text, "result": "not_found", "point": None, "near_misses": choice.near_misses})
            told = Text(en="not found", zh="未找到")
            if choice.near_misses:
                similar = ", ".join(choice.near_misses)
                told = Text(en="not found; similar: {similar}", zh="未找到；相近的有：{similar}").fill(similar=similar)
        if not as_json:
            say(Text(en="{text}: {told}", zh="{text}：{told}").fill(text=text, told=told))
    if as_json:
        print_json(results)
