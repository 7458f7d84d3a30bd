"""The networks, and the exact form of their inputs and outputs, which training shares."""

import math
from pathlib import Path

import cv2
import numpy as np

from companion.dice_vision._types import Floats, Frame

WEIGHTS = Path(__file__).parent / "weights"

# The finder gives these planes, one cell to STRIDE pixels. Lengths are relative to FINDER_DIE pixels.
STRIDE = 8
FINDER_DIE = 20.0
FOUND, SHIFT_X, SHIFT_Y, LOG_SIZE, HAND = range(5)

# The face network sees a crop of CROP pixels that is SPAN die edges wide, and gives these columns.
CROP = 48
SPAN = 1.9
FACE = slice(0, 8)  # no die, the values 1 to 6, an emblem
COLOUR = slice(8, 13)
FLAWS = slice(13, 17)
COVERED, STACKED, COCKED, BLURRED = range(4)
TILT = slice(17, 19)
SHIFT = slice(19, 21)  # to the face's true centre, in die edges
GROWTH = 21
COLUMNS = 22
NO_DIE, EMBLEM = 0, 7
# The arbiter sees the same crop, and gives only the FACE columns.

# The stack network sees a wider crop, and gives one logit: that the die lies on another.
_STACK_ZOOM = 1.25


def crop_axes(size: float, angle: float = 0.0, mirrored: bool = False) -> Floats:
    """The matrix that takes a step of one crop pixel to a step in the picture."""
    step = size * SPAN / CROP
    c, s = step * math.cos(angle), step * math.sin(angle)
    return np.array([[-c, -s], [-s, c]] if mirrored else [[c, -s], [s, c]], np.float32)


def cut_crop(picture: Frame, x: float, y: float, axes: Floats) -> Frame:
    """The crop around (x, y), averaged down so that large dice do not alias."""
    (a, b), (c, d) = axes.tolist()
    fine = min(max(math.ceil(math.hypot(a, c) - 0.4), 1), 4)
    a, b, c, d, side = a / fine, b / fine, c / fine, d / fine, CROP * fine
    middle = (side - 1) / 2
    matrix = np.array([[a, b, x - (a + b) * middle], [c, d, y - (c + d) * middle]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    crop = cv2.warpAffine(picture, matrix, (side, side), flags=flags, borderValue=(0, 0, 0))
    return crop if fine == 1 else cv2.resize(crop, (CROP, CROP), interpolation=cv2.INTER_AREA)


def stack_crop(
    picture: Frame, x: float, y: float, size: float, tilt: Floats, mirrored: bool = False
) -> Frame:
    """The crop around a die's foot, turned so that whatever it stands on shows below it."""
    across, down = tilt.tolist()
    axes = crop_axes(size * _STACK_ZOOM, math.atan2(across, -down), mirrored)
    return cut_crop(picture, x - 0.8 * size * across, y - 0.8 * size * down, axes)


def face_input(crop: Frame) -> Floats:
    """A crop with its brightness evened out; rows, columns, BGR."""
    level = cv2.norm(crop) / math.sqrt(crop.size) + 12
    return np.multiply(crop, 2 / level, dtype=np.float32) - np.float32(1.6)


def finder_input(picture: Frame) -> Floats:
    level = cv2.norm(picture) / math.sqrt(picture.size) + 50
    return np.multiply(picture, 3 / level, dtype=np.float32) - np.float32(2)
