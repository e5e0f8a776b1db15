"""Small judgements about pixels."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from surehand.desktop.geometry import Point, Rect, crop

Image = NDArray[np.uint8]

_PLAIN_CHANGE = 48
_CARET_COLUMNS = 4
_GREYED_CONTRAST = 3.0
_GREY_SPREAD = 24
_TALLEST_BUTTON = 120
_GRADIENT = (4, 4, 4)


def changes(one: Image, other: Image) -> NDArray[np.bool_]:
    """Where two pictures of one size plainly differ. The tint of a hovered button does not count."""
    return np.asarray(_gap(one, other).max(axis=2) > _PLAIN_CHANGE)


def _gap(one: Image, other: Image) -> Image:
    return np.maximum(one, other) - np.minimum(one, other)


def identical(one: Image, other: Image, apart_from: Sequence[Rect] = ()) -> bool:
    if one.shape != other.shape:
        return False
    differs = one != other
    for box in apart_from:
        crop(differs, box)[:] = False
    return not differs.any()


def alike(one: Image, other: Image) -> bool:
    """Whether two pictures show the same, apart from a tint or a blinking caret."""
    if one.shape != other.shape:
        return False
    # Down the columns first, which is many times faster than across each pixel's channels.
    return int((_gap(one, other).max(axis=0, initial=0).max(axis=1) > _PLAIN_CHANGE).sum()) <= _CARET_COLUMNS


def is_flat(image: Image) -> bool:
    return image.size == 0 or bool((image == image[0, 0]).all())


def face_around(image: Image, point: Point) -> Rect | None:
    """The patch of one shade that the point lies in, if it is no taller than a button."""
    import cv2

    top = max(0, point.y - _TALLEST_BUTTON)
    band = np.array(image[top : point.y + _TALLEST_BUTTON])
    if not (0 <= point.x < image.shape[1] and 0 <= point.y < image.shape[0]):
        return None
    *_, (left, down, width, height) = cv2.floodFill(band, None, (point.x, point.y - top), 0, _GRADIENT, _GRADIENT)
    return Rect.sized(left, top + down, width, height) if height < _TALLEST_BUTTON else None


def is_greyed(label: Image) -> bool:
    """Whether a label is faint grey on grey, as toolkits draw a disabled control."""
    colours = label.reshape(-1, 3).astype(np.float32)
    if not len(colours):
        return False
    light = ((colours / 255) ** 2.2) @ np.array([0.0722, 0.7152, 0.2126], np.float32) + 0.05
    order = np.argsort(light)
    ground = order[len(order) // 2]
    contrast = np.maximum(light / light[ground], light[ground] / light)
    # Ink is averaged over its strongest pixels, since subpixel smoothing colours each one.
    ink = np.argsort(contrast)[-max(4, len(order) // 40) :]
    colourless = max(np.ptp(colours[ground]), np.ptp(colours[ink].mean(axis=0))) <= _GREY_SPREAD
    return bool(colourless and contrast[ink[0]] < _GREYED_CONTRAST and contrast[ink].mean() < _GREYED_CONTRAST)
