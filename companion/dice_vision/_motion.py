"""The cheap check that runs on every frame: has anything changed?"""

import math

import cv2
import numpy as np

from companion.dice_vision._types import Frame

_THUMBNAIL_PIXELS = 160 * 90
_LEAST_CELLS = 3  # one or two may be a hot pixel or a glint
_LEAST_SHAKE, _SHAKE_CELLS = 0.03, 3  # cells: a smaller shift is noise, and a larger one moves the tray
_SOFT = (7, 7)  # cells: a change that is even over so many is a shadow
_BLACK = np.float32(4)  # levels added before dividing, or a dark cell's noise would set the gain
# A cell counts if it differs by so many levels, for noise, and one part in so many of the light, for flicker.
_MOVED_LEVELS, _MOVED_PARTS = 9, 12
_CHANGED_LEVELS, _CHANGED_PARTS = 12, 8  # more, since soft shadows are not taken out
_SLACK_PARTS = 4  # a shaken edge may differ by one part in so many of its contrast
_NOISE_MEDIANS = 4  # noise alone hardly ever makes a cell differ by this many times the median
_TO_GREY = np.full((1, 3), 1 / 3)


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
    ratios = (before[::6, ::6] + _BLACK) / (after[::6, ::6] + _BLACK)
    gains = np.median(ratios.reshape(-1, 3), axis=0)
    difference = cv2.subtract(cv2.transform(after, np.diag(gains)), before, dtype=cv2.CV_16S)
    return difference, float(np.mean(cv2.mean(before)[:3]))


def _largest(planes: Frame) -> Frame:
    blue, green, red = cv2.split(cv2.convertScaleAbs(planes))
    return cv2.max(blue, cv2.max(green, red))


def _steadied(before: Frame, after: Frame) -> Frame | None:
    """`after`, shifted back by the shake of a table or a camera; None if no small shift shows.

    The rim, into which a shift brings new things, is taken from `before`.
    """
    rim = _SHAKE_CELLS + 1
    inner = np.s_[rim:-rim, rim:-rim]
    first, second = (cv2.transform(each.astype(np.float32), _TO_GREY) for each in (before, after))
    start = np.array([[1, 0, rim], [0, 1, rim]], np.float32)
    stop = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 1e-4)
    whole = np.ones(second.shape, np.uint8)
    try:
        shift = cv2.findTransformECC(first[inner], second, start, cv2.MOTION_TRANSLATION, stop, whole, 3)[1]
    except cv2.error:  # it does not converge on unlike or blank pictures
        return None
    if not _LEAST_SHAKE < np.abs(shift[:, 2] - rim).max() < _SHAKE_CELLS:
        return None
    steadied, flags = before.copy(), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    steadied[inner] = cv2.warpAffine(after, shift, first[inner].shape[::-1], flags=flags)
    return steadied


def _slack(before: Frame) -> Frame:
    """How much each cell may differ because a shift by part of a cell blurs its edges."""
    return _largest(cv2.morphologyEx(before, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))) // _SLACK_PARTS


def _edges_differ(before: Frame, after: Frame, slack: Frame | None = None) -> bool:
    difference, level = _evened(before, after)
    sharp = _largest(cv2.subtract(difference, cv2.blur(difference, _SOFT)))
    limit = max(_MOVED_LEVELS + level / _MOVED_PARTS, _NOISE_MEDIANS * float(np.median(sharp[::3, ::3])))
    beyond = sharp if slack is None else cv2.subtract(sharp, slack)
    return int(np.count_nonzero(beyond > limit)) >= _LEAST_CELLS


def moved(before: Frame, after: Frame) -> bool:
    """Did something with edges move between two thumbnails?

    Flicker, soft shadows, a sensor's noise and a shake of the whole picture do not count.
    """
    if before.shape != after.shape:
        return True
    if not _edges_differ(before, after):
        return False
    steadied = _steadied(before, after)
    if steadied is None:
        return True
    before, steadied = (cv2.GaussianBlur(each, (3, 3), 0) for each in (before, steadied))  # pips flicker
    return _edges_differ(before, steadied, _slack(before))


def changed(before: Frame, after: Frame) -> Frame:
    """A mask of where two thumbnails of one size show different things."""
    steadied = _steadied(before, after)
    difference, level = _evened(before, after if steadied is None else steadied)
    limit = _CHANGED_LEVELS + level / _CHANGED_PARTS
    return np.greater(cv2.subtract(_largest(difference), _slack(before)), limit).astype(np.uint8)
