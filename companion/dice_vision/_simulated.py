"""A drawn dice tray that stands in for a camera, for the demo and for tests."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.dice_vision._types import Frame, Status

_WIDTH, _HEIGHT, _RIM, _EDGE = 960, 540, 26, 48
_COLUMNS, _ROWS = 9, 5
_DARK, _LIGHT = (28, 26, 26), (240, 243, 245)
_PAINTS = {
    "yellow": ((35, 205, 240), _DARK),
    "red": ((42, 38, 208), _LIGHT),
    "white": ((234, 238, 240), _DARK),
    "blue": ((200, 92, 32), _LIGHT),
}
_PAIRS = ((-1, -1), (1, 1), (-1, 1), (1, -1), (-1, 0), (1, 0))
_SUBPIXEL = 4  # bits


@dataclass(frozen=True)
class _Placed:
    colour: str
    value: int
    x: float
    y: float
    angle: float

    def polygon(self, outline: Frame, shift: tuple[float, float] = (0, 0)) -> Frame:
        """An outline given in die edges, as OpenCV's fixed-point pixels."""
        c, s = math.cos(self.angle) * _EDGE, math.sin(self.angle) * _EDGE
        points = outline @ np.array([[c, s], [-s, c]]) + (self.x + shift[0], self.y + shift[1])
        return np.asarray(points * 2**_SUBPIXEL, np.int32)


_TURN = np.linspace(0, math.tau, 24, endpoint=False) + math.tau / 48
_CIRCLE = np.stack([np.cos(_TURN), np.sin(_TURN)], 1)
_OUTLINE = 0.13 * _CIRCLE + 0.36 * np.sign(_CIRCLE)


def _empty_tray(seed: int) -> Frame:
    noise = np.random.default_rng(seed)
    fibres = cv2.GaussianBlur(noise.normal(1, 0.06, (_HEIGHT, _WIDTH)).astype(np.float32), (0, 0), 0.8)
    grain = cv2.resize(noise.normal(1, 0.07, (_HEIGHT // 3, 16)).astype(np.float32), (_WIDTH, _HEIGHT))
    inside = np.zeros((_HEIGHT, _WIDTH), np.float32)
    inside[_RIM:-_RIM, _RIM:-_RIM] = 1
    light = np.where(inside > 0, fibres * (0.35 + 0.65 * cv2.blur(inside, (31, 31))), grain)
    # A colour at a time: all three at once take 50 MB.
    paints = (np.where(inside > 0, felt, wood) for felt, wood in ((66, 48), (104, 76), (38, 112)))
    return np.dstack([(light * paint).clip(0, 255).astype(np.uint8) for paint in paints])


def _draw_die(frame: Frame, die: _Placed) -> None:
    def fill(polygon: Frame, colour: Sequence[int], shade: float = 1) -> None:
        cv2.fillConvexPoly(frame, polygon, [level * shade for level in colour], cv2.LINE_AA, _SUBPIXEL)

    body, pip = _PAINTS[die.colour]
    foot = (_WIDTH / 2 - die.x) / 90, (_HEIGHT / 2 - die.y) / 90 + 2  # the lens sees the inward sides
    fill(cv2.convexHull(np.vstack([die.polygon(_OUTLINE), die.polygon(_OUTLINE, foot)])), body, 0.58)
    fill(die.polygon(_OUTLINE), body, 0.84)
    fill(die.polygon(_OUTLINE * 0.9), body)
    for spot in [*_PAIRS[: die.value // 2 * 2], *[(0, 0)] * (die.value % 2)]:
        fill(die.polygon(_CIRCLE * 0.08 + np.array(spot) * 0.25), pip)


def _drawn(tray: Frame, dice: list[_Placed]) -> Frame:
    frame = tray.copy()
    for die in dice:
        left, top = max(int(die.x) - _EDGE, 0), max(int(die.y) - _EDGE, 0)
        patch = frame[top : top + 2 * _EDGE, left : left + 2 * _EDGE]
        light = np.full(patch.shape, 255, np.uint8)
        cv2.fillConvexPoly(
            light, die.polygon(_OUTLINE, (4 - left, 7 - top)), (110,) * 3, cv2.LINE_8, _SUBPIXEL
        )
        patch[:] = cv2.multiply(patch, cv2.blur(light, (11, 11)), scale=1 / 255)
    for die in dice:
        _draw_die(frame, die)
    return frame


class SimulatedTray:
    """After `throw`, the next three frames show the dice rolling in, and all later ones show them at rest."""

    def __init__(self, seed: int) -> None:
        self._rng = random.Random(seed)
        self._tray = _empty_tray(self._rng.getrandbits(32))
        self._frames = [self._tray]
        self._used: list[int] = []
        self.status: Status = "ok"

    def throw(self, dice: Sequence[tuple[str, int]]) -> None:
        """Clear the tray and throw these (colour, value) dice, 45 at most."""
        cells = range(_COLUMNS * _ROWS)
        # No die lands where one lay, if it can be helped: that would look like a die that was never thrown.
        self._used = sorted(self._rng.sample(cells, len(cells)), key=self._used.__contains__)[: len(dice)]
        resting = [self._place(cell, *die) for cell, die in zip(self._used, dice, strict=True)]
        rolling = [cv2.blur(_drawn(self._tray, self._rolling(resting, left)), (17, 7)) for left in (0.6, 0.3)]
        self._frames = [self._tray, *rolling, _drawn(self._tray, resting)]

    def frame(self, now: float) -> Frame:
        return self._frames.pop(0) if len(self._frames) > 1 else self._frames[0]

    def close(self) -> None:
        self.status = "off"

    def _place(self, cell: int, colour: str, value: int) -> _Placed:
        x = _WIDTH / 2 + (cell % _COLUMNS - (_COLUMNS - 1) / 2) * 96 + self._rng.uniform(-14, 14)
        y = _HEIGHT / 2 + (cell // _COLUMNS - (_ROWS - 1) / 2) * 92 + self._rng.uniform(-12, 12)
        return _Placed(colour, value, x, y, self._rng.uniform(0, math.tau))

    def _rolling(self, dice: list[_Placed], left: float) -> list[_Placed]:
        """The dice with a share `left` of their way still to go."""
        return [
            replace(
                die,
                value=self._rng.randint(1, 6),
                x=die.x * (1 - left) + _EDGE * left,
                angle=die.angle + 4 * left,
            )
            for die in dice
        ]
