"""Signs that their shape alone settles. Without a line around them, the network takes `+` for 十 and `/` for 1."""

import cv2
import numpy as np

from surehand.desktop.geometry import crop
from surehand.desktop.ocr.ink import Piece
from surehand.desktop.ocr.pixels import Image, runs

_SMALLEST_CHARACTER = 6


def plain_sign(piece: Piece) -> str | None:
    """The sign that this piece is, an empty string for a mere speck, or None if it has to be recognised."""
    if len(piece.glyphs) > 1:
        return None
    inked = _inked(piece)
    if not inked.size:
        return ""
    height, width = inked.shape
    strokes = runs(inked.any(1))
    full = inked.sum(1) >= max(width - 1, 2)
    bars = [bool(full[top:bottom].any()) and 3 * (bottom - top) <= width + 1 for top, bottom in strokes]
    if (
        len(strokes) == 1
        and full.any()
        and (height <= 5 or full.mean() > 0.8)
        and 2 * height <= width <= 16 * height
        and width > 2
    ):
        return "-"
    if bars == [True, True] and height < width <= 3.5 * height:
        return "="
    if bars == [False, True, False] and abs(width - height) <= 0.3 * width and inked[0].mean() < 0.4:
        return "÷"
    if max(width, height) < _SMALLEST_CHARACTER:
        if abs(width - height) <= 1 and inked.mean() >= 0.7 and width * height > 1:
            return "."
        if min(width, height) < 5:
            return None if piece.frame.height > height + 4 else ""
    if len(strokes) > 1:
        return None
    if height >= _SMALLEST_CHARACTER and height > 3 * width and (inked == inked[height // 2]).all():
        return "|" if piece.stray and height > 12 * width else "I"
    return "+" if _is_cross(inked) else "/" if _is_slash(inked) else "*" if _is_star(inked) else None


def is_times(piece: Piece) -> bool:
    """Whether it is two diagonals of a square. So is a small x, which is why the network is asked first."""
    inked = _inked(piece)
    height, width = inked.shape
    if len(piece.glyphs) > 1 or height < _SMALLEST_CHARACTER or abs(width - height) > 1:
        return False
    down, across = np.nonzero(inked)
    astray = np.abs(np.abs(down - (height - 1) / 2) - np.abs(across - (width - 1) / 2))
    mirrored = min((inked == inked[::-1]).mean(), (inked == inked[:, ::-1]).mean())
    return bool(astray.max() <= 0.15 * width + 0.5 and mirrored >= 0.8 and inked.any(0).all() and inked.any(1).all())


def _inked(piece: Piece) -> Image:
    inked = crop(piece.picture, piece.glyphs[0].moved(-piece.frame.left, -piece.frame.top)) < 160
    left, top, width, height = cv2.boundingRect(inked.view(np.uint8))
    return inked[top : top + height, left : left + width]


def _is_star(inked: Image) -> bool:
    """Too small for 水 or 火, which it would be read as."""
    height, width = inked.shape
    if height > 9 or abs(width - height) > 2 or inked.mean() > 0.7 or inked[0].mean() > 0.45:
        return False
    upright = inked[: height // 2 + 1, (width - 1) // 2 : width // 2 + 1].any(1).all()
    return bool(upright and (inked == inked[:, ::-1]).mean() >= 0.8 and inked[: height // 2 + 1, [0, -1]].any())


def _is_cross(inked: Image) -> bool:
    height, width = inked.shape
    across, down = inked.sum(1) >= width - 1, inked.sum(0) >= height - 1
    if abs(width - height) > 0.2 * width + 1 or not (across.any() and down.any()) or across.mean() > 0.4:
        return False
    if len(runs(across)) > 1 or len(runs(down)) > 1:
        return False  # The two stems of H, or the two bars of 工, also balance around the middle.
    off_centre = max(abs(np.flatnonzero(bar).mean() - (len(bar) - 1) / 2) for bar in (across, down))
    return bool(off_centre <= 0.04 * width + 0.5 and not inked[~across][:, ~down].any())


def _is_slash(inked: Image) -> bool:
    height, width = inked.shape
    thickness = inked.sum(1)
    if (
        not 0.2 * height < width < 0.8 * height
        or height < 8
        or thickness.max() > min(np.median(thickness) + 1, 0.6 * width)
    ):
        return False
    middles = (inked * np.arange(width)).sum(1) / thickness
    straight = np.linspace(middles[0], middles[-1], height)
    return bool(middles[0] - middles[-1] > 0.2 * height and np.abs(middles - straight).max() <= 0.9)
