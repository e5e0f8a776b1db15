"""Points and rectangles in physical pixels. Screen coordinates are signed: a monitor may lie left of the primary."""

from typing import TYPE_CHECKING, NamedTuple, TypeVar

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

ScalarT = TypeVar("ScalarT", bound="np.generic")


class Point(NamedTuple):
    x: int
    y: int


class Rect(NamedTuple):
    """Includes its left and top edges, and excludes its right and bottom ones."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def sized(cls, left: int, top: int, width: int, height: int) -> "Rect":
        return cls(left, top, left + width, top + height)

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return Point((self.left + self.right) // 2, (self.top + self.bottom) // 2)

    def contains(self, point: Point) -> bool:
        return self.left <= point.x < self.right and self.top <= point.y < self.bottom

    def moved(self, dx: int, dy: int) -> "Rect":
        return Rect(self.left + dx, self.top + dy, self.right + dx, self.bottom + dy)

    def overlap(self, other: "Rect") -> "Rect | None":
        shared = Rect(
            max(self.left, other.left),
            max(self.top, other.top),
            min(self.right, other.right),
            min(self.bottom, other.bottom),
        )
        return shared if shared.width > 0 and shared.height > 0 else None

    def union(self, other: "Rect") -> "Rect":
        return Rect(
            min(self.left, other.left),
            min(self.top, other.top),
            max(self.right, other.right),
            max(self.bottom, other.bottom),
        )


def crop(image: "NDArray[ScalarT]", box: Rect) -> "NDArray[ScalarT]":
    return image[max(box.top, 0) : max(box.bottom, 0), max(box.left, 0) : max(box.right, 0)]
