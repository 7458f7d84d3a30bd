"""What the reader reports."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, Protocol, TypeAlias

import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

Frame: TypeAlias = MatLike
Floats: TypeAlias = NDArray[np.float32]
Colour = Literal["yellow", "red", "white", "blue", "other"]
Doubt = Literal["cocked", "stacked", "cut", "blurred", "covered", "unclear", "unthrown"]
Status = Literal["off", "searching", "ok", "lost"]
Tray = tuple[float, float, float, float]

COLOURS: tuple[Colour, ...] = ("yellow", "red", "white", "blue", "other")


@dataclass(frozen=True)
class Die:
    """One die: `x`, `y` and `size` are its top face's centre and edge, in pixels.

    With a `doubt`, the value and the colour are only a best guess.
    """

    value: int
    colour: Colour
    x: float
    y: float
    size: float
    doubt: Doubt | None = None


@dataclass(frozen=True)
class Reading:
    """The dice in one picture. Unless it is `confident`, `reason` says what to do.

    `hand` tells that a hand is among the dice.
    """

    dice: tuple[Die, ...]
    confident: bool
    reason: str | None
    ms: float
    hand: bool = False


@dataclass(frozen=True, eq=False)
class Throw:
    """A settled tray. Unless it is `accepted`, `problem` says what to do."""

    ticket: int
    at: float
    reading: Reading
    picture: Frame
    accepted: bool
    problem: str | None


class FrameSource(Protocol):
    """Where a `DiceCamera` gets its BGR frames. A frame is never changed once it has been handed over."""

    @property
    def status(self) -> Status: ...

    def frame(self, now: float) -> Frame | None:
        """The present picture, or None if there is none; takes a fraction of a second at most."""

    def close(self) -> None: ...
