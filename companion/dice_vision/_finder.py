"""Finds places that look like a die's top face, and hands, at one scale."""

import math
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np

from companion.dice_vision import _networks as spec
from companion.dice_vision._runtime import Network
from companion.dice_vision._types import Floats, Frame

_LEAST_LOGIT = -2.3  # a chance of one in eleven; weaker spots cost more time than they find dice
_MOST_SPOTS = 120  # or a patterned cloth would take seconds
_SAME_VOTE, _SAME_FACE = 0.25, 0.5  # die edges: votes this near are averaged; or else dropped
_STEP = 16  # the network takes multiples of this many pixels
_TILE, _OVERLAP = 448, 48  # a larger picture is cut into tiles, since a plan takes 130 bytes a pixel
_SURELY_SKIN = 3.5  # a logit
_HAND_AT_EDGE, _HAND_WITHIN = 3, 9  # in faces of dice, which may have the colour of skin themselves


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

    def hands(self, die_size: float) -> Floats:
        """Points on hands: patches of skin that reach in from the picture's edge, or are very large."""
        count, labels = cv2.connectedComponents((self.hand > 0).astype(np.uint8))
        skin = np.bincount(labels[self.hand > _SURELY_SKIN], minlength=count) * (self.cell / die_size) ** 2
        rim = np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])
        least = np.where(np.isin(np.arange(count), rim), _HAND_AT_EDGE, _HAND_WITHIN)
        hands = np.isin(labels, np.flatnonzero(skin > least))
        return np.asarray((np.argwhere(hands)[:, ::-1] + 0.5) * self.cell, np.float32)


def halved(picture: Frame) -> Frame:
    height, width = picture.shape[0] // 2, picture.shape[1] // 2
    return cv2.resize(picture[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)


def _zoomed(picture: Frame, zoom: float) -> Frame:
    while zoom <= 0.5 and min(picture.shape[:2]) > 1:  # halving is several times faster than any other ratio
        picture, zoom = halved(picture), zoom * 2
    if min(picture.shape[:2]) * zoom < 1:
        return picture
    return cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_LINEAR)


def _peaks(planes: Floats, zoom: float, least_logit: float) -> list[Spot]:
    """Every cell near a face votes for its centre; votes that fall together become one spot."""
    rows, columns = np.nonzero(planes[spec.FOUND] > least_logit)
    logit, across, down, log_size = planes[: spec.HAND, rows, columns]
    x = ((columns + 0.5) * spec.STRIDE + across * spec.FINDER_DIE) / zoom - 0.5
    y = ((rows + 0.5) * spec.STRIDE + down * spec.FINDER_DIE) / zoom - 0.5
    size, score = np.exp(log_size) * spec.FINDER_DIE / zoom, 1 / (1 + np.exp(-logit))
    votes, places, free = np.stack([x, y, size], 1), x + 1j * y, np.ones(len(x), bool)
    spots: list[Spot] = []
    for best in np.argsort(-score).tolist():
        if free[best] and len(spots) < _MOST_SPOTS:
            gap = np.abs(places - places[best])
            weights = score * score * (free & (gap < _SAME_VOTE * size[best]))
            mean_x, mean_y, mean_size = (weights @ votes / weights.sum()).tolist()
            spots.append(Spot(mean_x, mean_y, mean_size, float(score[best])))
            free &= gap > _SAME_FACE * size[best]
    return spots


def _tiles(length: int) -> list[tuple[slice, slice]]:
    """Along one side of a picture: equal, overlapping spans of pixels, and the cells to keep from each."""
    steps, overlap, cells = -(-length // _STEP), _OVERLAP // _STEP, _STEP // spec.STRIDE
    count = max(1, math.ceil((steps - overlap) / (_TILE // _STEP - overlap)))
    span = math.ceil((steps + (count - 1) * overlap) / count)
    starts = [min(n * (span - overlap), steps - span) for n in range(count)]
    seams = [0, *((one + span + other) * cells // 2 for one, other in pairwise(starts)), steps * cells]
    return [
        (slice(start * _STEP, (start + span) * _STEP), slice(first - start * cells, end - start * cells))
        for start, (first, end) in zip(starts, pairwise(seams), strict=True)
    ]


class Finder:
    def __init__(self, folder: Path | None = None) -> None:
        self._network = Network((folder or spec.WEIGHTS) / "finder.onnx")

    def sweep(
        self, picture: Frame, zoom: float, least_logit: float = _LEAST_LOGIT, half: Frame | None = None
    ) -> Sweep:
        """`half` is the picture at half size, if that is at hand."""
        small = _zoomed(picture, zoom) if half is None or zoom > 0.5 else _zoomed(half, 2 * zoom)
        pixels, (height, width) = spec.finder_input(small), small.shape[:2]
        padded = np.pad(pixels, ((0, -height % _STEP), (0, -width % _STEP), (0, 0)), mode="edge")
        planes = np.block(
            [
                [self._network.run(padded[down, across])[:, rows, cells] for across, cells in _tiles(width)]
                for down, rows in _tiles(height)
            ]
        )[:, : -(-height // spec.STRIDE), : -(-width // spec.STRIDE)]
        return Sweep(_peaks(planes, zoom, least_logit), planes[spec.HAND], spec.STRIDE / zoom)
