"""What a picture is drawn with. The TV and the phones each have a pen of their own."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from companion._box import Point
from companion._emblems import Rgb

Paint = Rgb | tuple[int, int, int, int]  # with a fourth number, 0, it cuts a hole


class Pen(Protocol):
    """Draws in a square that runs from -1 to 1 both ways."""

    def disc(self, colour: Paint, x: float, y: float, radius: float) -> None: ...

    def shape(
        self, colour: Paint, points: Iterable[Point], scale: float = 1, x: float = 0, y: float = 0
    ) -> None: ...

    def slab(
        self, colour: Rgb, left: float, top: float, right: float, bottom: float, radius: float = 0
    ) -> None: ...

    def stroke(self, colour: Rgb, points: Sequence[Point], width: float) -> None: ...
