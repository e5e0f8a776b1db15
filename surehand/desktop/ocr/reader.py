"""The one door to OCR."""

import threading
from dataclasses import dataclass

import cv2
import numpy as np

from surehand.capabilities.targets import Target
from surehand.contracts.errors.ocr import OcrUnavailable
from surehand.desktop.choosing import Choice, in_rows
from surehand.desktop.geometry import Rect, crop
from surehand.desktop.ocr import fields, finding
from surehand.desktop.ocr.engines import load_engine
from surehand.desktop.ocr.finding import Control
from surehand.desktop.ocr.pixels import Image, Memory, grown
from surehand.desktop.ocr.scanning import Scanner
from surehand.desktop.ocr.scene import Scene, legible
from surehand.settings.ocr import OcrSettings

__all__ = ["Image", "Reader", "TextBox"]

_TRIAL = "2468"


@dataclass(frozen=True)
class TextBox:
    text: str
    box: Rect
    confidence: float
    """Of its least certain character, from 0 to 1."""


class Reader:
    """Images are height x width x BGR, and every box is in the image's own pixels.

    Keep one for the process: it remembers what it has read, by the pixels. Any thread may call it.
    """

    def __init__(self, settings: OcrSettings | None = None) -> None:
        self._settings = settings or OcrSettings()
        self._lock = threading.RLock()
        self._scanner: Scanner | None = None
        self._scenes: Memory[Scene] = Memory(4_000, lambda scene: 30 + len(scene.passages))

    def warm_up(self) -> None:
        """Load and try the models now. Raises `OcrModelInvalid` or `OcrUnavailable`."""
        self._ready()

    def forget(self) -> None:
        """Drop all remembered text."""
        with self._lock:
            self._scenes.clear()
            if self._scanner:
                self._scanner.forget()

    def read(self, image: Image) -> list[TextBox]:
        """Every label and line of text, in reading order. A wrapped label is one; a paragraph comes line by line."""
        parts = (
            line
            for passage in self._scene(image).passages
            for line in (passage.lines if passage.prose else [passage.whole])
        )
        return [TextBox(part.text, part.box, part.confidence) for part in parts if len(part.text) > 1 or legible(part)]

    def find(self, image: Image, target: Target) -> Choice[Control]:
        """The control that `target` describes. Click the centre of its box."""
        return finding.find(image, self._scene(image), target)

    def shows(self, image: Image, text: str) -> bool:
        """Whether `text` is surely there, as whole words."""
        return self._scene(image).shows(text)

    def lacks(self, image: Image, text: str) -> bool:
        """Whether `text` is surely not there. In doubt, neither this nor `shows` holds."""
        return self._scene(image).lacks(text)

    def text_in(self, image: Image, box: Rect) -> str:
        """What a field or cell shows, its lines joined by line breaks."""
        inside = crop(image, grown(box, -1, -1))
        if not inside.size:
            return ""
        paper = np.median(inside, axis=(0, 1)).tolist()
        alone = cv2.copyMakeBorder(fields.without_caret(inside), 8, 8, 8, 8, cv2.BORDER_CONSTANT, value=paper)
        lines = (line for passage in self._scene(alone).passages for line in passage.lines if fields.is_content(line))
        return "\n".join(" ".join(line.text for line in row) for row in in_rows(lines, lambda line: line.box))

    def is_checked(self, image: Image, box: Rect) -> bool | None:
        """The state of the checkbox or radio button that `find` gave, or None if the pixels do not say."""
        return fields.is_checked(image, box)

    def _scene(self, image: Image) -> Scene:
        if image.dtype != np.uint8 or image.ndim != 3 or image.shape[2] != 3 or not image.size:
            raise ValueError(f"expected height x width x 3 bytes, not {image.shape} of {image.dtype}")
        with self._lock:
            scanner = self._ready()

            def read(new: list[Image]) -> list[Scene]:
                return [Scene(scanner.words(new[0]), cv2.cvtColor(new[0], cv2.COLOR_BGR2GRAY))]

            return self._scenes.recall([np.ascontiguousarray(image)], read)[0]

    def _ready(self) -> Scanner:
        with self._lock:
            if self._scanner is None:
                scanner = Scanner(load_engine(self._settings))
                sample = np.full((48, 112, 3), 255, np.uint8)
                cv2.putText(sample, _TRIAL, (16, 32), cv2.FONT_HERSHEY_SIMPLEX, 0.8, (0, 0, 0), 2, cv2.LINE_AA)
                if "".join(word.text for word in scanner.words(sample)) != _TRIAL:
                    raise OcrUnavailable(reason="the models misread a test image")
                self._scanner = scanner
            return self._scanner
