"""Finds places that look like a die's top face, and hands, at one scale."""

import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from companion.dice_vision import _networks as spec
from companion.dice_vision._types import Floats, Frame

_LEAST_LOGIT = -1.6
_MOST_SPOTS = 120
_PLANS_KEPT = 3


@dataclass(frozen=True)
class Spot:
    x: float
    y: float
    size: float
    score: float

    def distance(self, other: "Spot") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)


@dataclass(frozen=True)
class Sweep:
    """One pass over a picture. `hand` holds logits, one to `cell` pixels."""

    spots: list[Spot]
    hand: Floats
    cell: float


def halved(picture: Frame) -> Frame:
    height, width = picture.shape[0] // 2, picture.shape[1] // 2
    return cv2.resize(picture[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)


def _zoomed(picture: Frame, zoom: float) -> Frame:
    while zoom <= 0.5 and min(picture.shape[:2]) > 1:  # halving is several times faster than any other ratio
        picture, zoom = halved(picture), zoom * 2
    if min(picture.shape[:2]) * zoom < 1:
        return picture
    method = cv2.INTER_AREA if zoom < 0.65 else cv2.INTER_LINEAR
    return cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=method)


def _peaks(planes: Floats, zoom: float, least_logit: float) -> list[Spot]:
    """Every cell near a face votes for its centre; votes that fall together become one spot."""
    rows, columns = np.nonzero(planes[spec.FOUND] > least_logit)
    logit, across, down, log_size = planes[: spec.HAND, rows, columns]
    x = ((columns + 0.5) * spec.STRIDE + across * spec.FINDER_DIE) / zoom - 0.5
    y = ((rows + 0.5) * spec.STRIDE + down * spec.FINDER_DIE) / zoom - 0.5
    size, score = np.exp(log_size) * spec.FINDER_DIE / zoom, 1 / (1 + np.exp(-logit))
    votes, free = np.stack([x, y, size], 1), np.ones(len(x), bool)
    spots: list[Spot] = []
    for best in np.argsort(-score):
        if free[best] and len(spots) < _MOST_SPOTS:
            gap = np.hypot(x - x[best], y - y[best]) / size[best]
            weights = score * score * (free & (gap < 0.25))
            mean_x, mean_y, mean_size = (weights @ votes / weights.sum()).tolist()
            spots.append(Spot(mean_x, mean_y, mean_size, float(score[best])))
            free &= gap > 0.5
    return spots


class Finder:
    def __init__(self, folder: Path | None = None) -> None:
        self._weights = (folder or spec.WEIGHTS) / "finder.onnx"
        # cv2.dnn plans a network anew whenever its input changes shape, so each shape keeps its own.
        self._plans: dict[tuple[int, ...], spec.Network] = {}

    def sweep(self, picture: Frame, zoom: float, least_logit: float = _LEAST_LOGIT) -> Sweep:
        pixels = spec.finder_input(_zoomed(picture, zoom))
        height, width = pixels.shape[:2]
        padded = np.pad(pixels, ((0, -height % 16), (0, -width % 16), (0, 0)), mode="edge")
        network = self._plans.pop(padded.shape, None) or spec.Network(self._weights)
        self._plans[padded.shape] = network
        if len(self._plans) > _PLANS_KEPT:
            del self._plans[next(iter(self._plans))]
        planes = network.run(padded)[:, : -(-height // spec.STRIDE), : -(-width // spec.STRIDE)]
        return Sweep(_peaks(planes, zoom, least_logit), planes[spec.HAND], spec.STRIDE / zoom)
