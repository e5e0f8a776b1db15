"""Detection for a large island that was seen before with a few other pixels: only the changes are looked at."""

from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from surehand.desktop.geometry import Rect, crop
from surehand.desktop.ocr.detection import TextLine, detect_lines
from surehand.desktop.ocr.engines import Network
from surehand.desktop.ocr.pixels import Image, around, blobs, clipped, grown

_LEAST_BYTES, _MOST_BYTES = 40_000, 32_000_000
_CONTEXT = 6


class Detector:
    """It carries over only where lines are. What they say always comes from the new pixels."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._latest: OrderedDict[tuple[int, ...], tuple[Image, list[TextLine]]] = OrderedDict()

    def forget(self) -> None:
        self._latest.clear()

    def lines(self, islands: Sequence[Image]) -> list[list[TextLine]]:
        plans = [self._plan(island) for island in islands]
        parts = [(at, area) for at, (_, areas) in enumerate(plans) for area in areas]
        found = detect_lines(self._network, [crop(islands[at], area) for at, area in parts])
        lines = [kept for kept, _ in plans]
        for (at, area), new in zip(parts, found, strict=True):
            lines[at] += (replace(line, core=line.core.moved(area.left, area.top)) for line in new)
        for island, its_lines in zip(islands, lines, strict=True):
            if island.nbytes >= _LEAST_BYTES:
                self._latest[island.shape] = (island.copy(), its_lines)
                self._latest.move_to_end(island.shape)
        while sum(island.nbytes for island, _ in self._latest.values()) > _MOST_BYTES:
            self._latest.popitem(last=False)
        return lines

    def _plan(self, island: Image) -> tuple[list[TextLine], list[Rect]]:
        """The lines that still stand, and the areas to look at."""
        whole = Rect(0, 0, island.shape[1], island.shape[0])
        if island.shape not in self._latest:
            return [], [whole]
        before, kept = self._latest[island.shape]
        changed = 255 - cv2.inRange(cv2.absdiff(island, before), np.zeros(3), np.zeros(3))
        areas = [
            box for _, box, _ in blobs(cv2.dilate(changed, np.ones((2 * _CONTEXT + 1, 8 * _CONTEXT), np.uint8)))[1]
        ]
        if len(areas) > 16:
            return [], [whole]
        # An area grows until it cuts through no line and meets no other area.
        settled: list[Rect] = []
        while areas:
            area = areas.pop()
            met = [line for line in kept if grown(line.core, line.margin, line.margin // 2).overlap(area)]
            joined = [other for other in settled if other.overlap(area)]
            if not met and not joined:
                settled.append(clipped(area, island))
                continue
            kept = [line for line in kept if line not in met]
            settled = [other for other in settled if other not in joined]
            reaches = (grown(line.core, line.margin + _CONTEXT, line.margin + 1) for line in met)
            areas.append(around([area, *joined, *reaches]))
        if 2 * sum(area.width * area.height for area in settled) > whole.width * whole.height:
            return [], [whole]
        return list(kept), settled
