"""The cheap check that runs on every frame: has anything changed?"""

import math

import cv2
import numpy as np

from companion.dice_vision._types import Frame

_THUMBNAIL_PIXELS = 160 * 90
_LEAST_CELLS = 3


def thumbnail(frame: Frame) -> Frame:
    """A small copy whose every pixel is the mean of 16 samples, which quiets the sensor's noise."""
    height, width = frame.shape[:2]
    zoom = min(1.0, math.sqrt(_THUMBNAIL_PIXELS / (height * width)))
    size = max(1, round(width * zoom)), max(1, round(height * zoom))
    samples = cv2.resize(frame, (4 * size[0], 4 * size[1]), interpolation=cv2.INTER_NEAREST)
    half = cv2.resize(samples, (2 * size[0], 2 * size[1]), interpolation=cv2.INTER_AREA)
    return cv2.resize(half, size, interpolation=cv2.INTER_AREA)


def _evened(before: Frame, after: Frame) -> tuple[Frame, float]:
    """The difference once the overall light is matched, and the brightness to measure it against."""
    ratios = (before[::6, ::6] + np.float32(4)) / (after[::6, ::6] + np.float32(4))
    gains = np.median(ratios.reshape(-1, 3), axis=0)
    difference = cv2.subtract(cv2.transform(after, np.diag(gains)), before, dtype=cv2.CV_16S)
    return difference, float(np.mean(cv2.mean(before)[:3]))


def _beyond(difference: Frame, limit: float) -> Frame:
    blue, green, red = cv2.split(cv2.convertScaleAbs(difference))
    return np.greater(cv2.max(blue, cv2.max(green, red)), limit).astype(np.uint8)


def moved(before: Frame, after: Frame) -> bool:
    """Did something with edges move between two thumbnails? Flicker and soft shadows do not count."""
    if before.shape != after.shape:
        return True
    difference, level = _evened(before, after)
    sharp = cv2.subtract(difference, cv2.blur(difference, (7, 7)))
    return cv2.countNonZero(_beyond(sharp, 9 + level / 12)) >= _LEAST_CELLS


def changed(before: Frame, after: Frame) -> Frame:
    """A mask of where two thumbnails of one size show different things."""
    difference, level = _evened(before, after)
    return _beyond(difference, 12 + level / 8)
