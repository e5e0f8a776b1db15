"""The parts of a screen that can hold text. Blank areas, gradients and ruled lines never reach a model."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from surehand.desktop.geometry import Point, Rect, crop
from surehand.desktop.ocr.pixels import Image, blobs, clipped, steps

FAINTEST_STROKE = 18
"""The least step in brightness that can be a letter's edge."""
_LONGEST_STROKE = 121
_LONGEST_STEM = 320
_BLOCK = 4


@dataclass(frozen=True)
class Island:
    box: Rect
    number: int
    chart: Image

    def holds(self, point: Point) -> bool:
        """Islands' boxes may overlap, but each point lies on one island at most."""
        return bool(self.chart[point.y // _BLOCK, point.x // _BLOCK] == self.number)


def find_islands(image: Image) -> list[Island]:
    # Every character has upright edges, and horizontal rules have none.
    edges = (steps(image, 2, 0) >= FAINTEST_STROKE).view(np.uint8)
    unbroken = cv2.morphologyEx(edges, cv2.MORPH_CLOSE, np.ones((3, 1), np.uint8))
    rules = cv2.morphologyEx(unbroken, cv2.MORPH_OPEN, np.ones((_LONGEST_STROKE, 1), np.uint8))
    for stem in _stems(rules):
        crop(rules, stem)[:] = 0
    strokes = cv2.subtract(edges, rules)
    blocks = cv2.dilate(strokes, np.ones((_BLOCK, _BLOCK), np.uint8), anchor=(0, 0))[::_BLOCK, ::_BLOCK]
    chart, parts = blobs(cv2.dilate(blocks, np.ones((3, 7), np.uint8)))
    boxes = {number: Rect(*(_BLOCK * edge for edge in box)) for number, box, _ in parts}
    # Large characters have wide holes and gaps, which belong to the island around them.
    largest_first = sorted(parts, key=lambda part: -part[1].width * part[1].height)
    islands = []
    claimed = np.zeros_like(chart)
    for number, box, _ in largest_first:
        area = np.s_[box.top : box.bottom, box.left : box.right]
        own = chart[area] == number
        if not claimed[area].all() or len(np.unique(claimed[area][own])) > 1:
            claimed[area][own | (claimed[area] == 0)] = number
            islands.append(Island(clipped(boxes[number], image), number, claimed))
    return islands


def _stems(rules: Image) -> Iterator[Rect]:
    """The l of a headline is as long as a rule, but has two sides, a stroke's width apart."""
    sides = sorted((box for _, box, _ in blobs(np.ascontiguousarray(rules[::_BLOCK]))[1]), key=lambda box: box.left)
    for one, other in pairwise(side for side in sides if _BLOCK * side.height <= _LONGEST_STEM):
        level = abs(one.top - other.top) <= 1 and abs(one.bottom - other.bottom) <= 1
        if level and 4 <= _BLOCK * one.height / max(other.left - one.left, 1) <= 14:
            yield Rect(one.left, _BLOCK * (one.top - 1), other.right, _BLOCK * (one.bottom + 1))
