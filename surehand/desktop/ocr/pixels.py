"""Small tools for images and boxes that every stage of reading uses."""

import hashlib
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from surehand.desktop.geometry import Rect

T = TypeVar("T")
Image = NDArray[Any]
"""Height x width x BGR in bytes, or one plane of that."""

# The models already use every core, and OpenCV's own thread pool crashes under Wine.
cv2.setNumThreads(0)


def grown(box: Rect, across: int, down: int) -> Rect:
    return Rect(box.left - across, box.top - down, box.right + across, box.bottom + down)


def clipped(box: Rect, image: Image) -> Rect:
    return Rect(max(box.left, 0), max(box.top, 0), min(box.right, image.shape[1]), min(box.bottom, image.shape[0]))


def around(boxes: Iterable[Rect]) -> Rect:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))


def encloses(outer: Rect, inner: Rect) -> bool:
    return outer.union(inner) == outer


def steps(image: Image, across: int, down: int) -> Image:
    """How much each pixel differs from the one that far to its left and above, in the channel that differs most."""
    height, width = image.shape[:2]
    if height <= down or width <= across:
        return np.zeros((height, width), np.uint8)
    change = cv2.absdiff(image[down:, across:], image[: height - down, : width - across])
    if change.ndim == 3:
        blue, green, red = cv2.split(change)
        change = np.maximum(np.maximum(blue, green), red)
    return cv2.copyMakeBorder(change, down, 0, across, 0, cv2.BORDER_CONSTANT, value=0)


def blobs(mask: Image, connectivity: int = 8) -> tuple[Image, list[tuple[int, Rect, int]]]:
    """The map of a mask's connected parts, and each part's number, box and area."""
    _, numbers, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8), connectivity=connectivity)
    parts = enumerate(stats.tolist()[1:], 1)
    return numbers, [(number, Rect(x, y, x + w, y + h), area) for number, (x, y, w, h, area) in parts]


def runs(flags: Any) -> list[tuple[int, int]]:
    """Where each stretch of true values starts and ends."""
    padded = np.zeros(len(flags) + 2, bool)
    padded[1:-1] = flags
    ends = np.flatnonzero(padded[1:] != padded[:-1]).tolist()
    return list(zip(ends[::2], ends[1::2], strict=True))


def median(values: Image) -> int:
    return int(np.partition(values, values.size // 2, axis=None)[values.size // 2])


def fingerprint(image: Image) -> bytes:
    digest = hashlib.sha256(repr(image.shape).encode())
    digest.update(np.ascontiguousarray(image).data)
    return digest.digest()


class Memory(Generic[T]):
    """What was worked out from pixels, under their fingerprint, so that changed pixels can never get an old answer.

    The least recently used go first once the total weight passes `capacity`.
    """

    def __init__(self, capacity: int, weigh: Callable[[T], int]) -> None:
        self._capacity, self._weigh, self._weight = capacity, weigh, 0
        self._known: OrderedDict[bytes, T] = OrderedDict()

    def clear(self) -> None:
        self._known.clear()
        self._weight = 0

    def recall(self, images: Iterable[Image], work_out: Callable[[list[Image]], list[T]]) -> list[T]:
        """The answer for each image. Those that are new go to `work_out` together, each once."""
        keyed = [(fingerprint(image), image) for image in images]
        new = {key: image for key, image in keyed if key not in self._known}
        if new:
            for key, answer in zip(new, work_out(list(new.values())), strict=True):
                self._known[key] = answer
                self._weight += 1 + self._weigh(answer)
        for key, _ in keyed:
            self._known.move_to_end(key)
        answers = [self._known[key] for key, _ in keyed]
        while self._weight > self._capacity:
            self._weight -= 1 + self._weigh(self._known.popitem(last=False)[1])
        return answers


class Neighbourhood(Generic[T]):
    """Things filed by place, so that a page full of text does not compare every pair."""

    def __init__(self, things: Iterable[tuple[Rect, T]] = ()) -> None:
        self._things: list[tuple[Rect, T]] = []
        self._squares: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        for box, thing in things:
            self.add(box, thing)

    def add(self, box: Rect, thing: T) -> None:
        for square in self._squares_under(box):
            self._squares[square].append(len(self._things))
        self._things.append((box, thing))

    def touching(self, area: Rect) -> list[T]:
        near = {index for square in self._squares_under(area) for index in self._squares.get(square, ())}
        things = (self._things[index] for index in sorted(near))
        return [
            thing
            for (left, top, right, bottom), thing in things
            if left < area.right and area.left < right and top < area.bottom and area.top < bottom
        ]

    @staticmethod
    def _squares_under(box: Rect) -> Iterator[tuple[int, int]]:
        for row in range(box.top // 32, box.bottom // 32 + 1):
            for column in range(box.left // 128, box.right // 128 + 1):
                yield row, column
