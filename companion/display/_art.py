"""The pictures of `companion._pictures` on a surface, sharp at any size."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

import pygame

from companion._box import Point
from companion._emblems import Rgb
from companion._pen import Paint
from companion._pictures import *  # noqa: F403
from companion.display import _theme as theme

# A picture is a painter and its arguments, such as `(token, "red")`.
Picture = tuple[Any, ...]


class _SurfacePen:
    """Draws in a square that runs from -1 to 1 both ways."""

    def __init__(self, side: int) -> None:
        self.surface = pygame.Surface((side, side), pygame.SRCALPHA)
        self.surface.fill((*theme.MUTED, 0))  # edges blend towards this when the picture is scaled down
        self._half = side / 2

    def _xy(self, x: float, y: float) -> Point:
        return (x + 1) * self._half, (y + 1) * self._half

    def disc(self, colour: Paint, x: float, y: float, radius: float) -> None:
        pygame.draw.circle(self.surface, colour, self._xy(x, y), radius * self._half)

    def shape(
        self,
        colour: Paint,
        points: Iterable[Point],
        scale: float = 1,
        x: float = 0,
        y: float = 0,
    ) -> None:
        pygame.draw.polygon(
            self.surface, colour, [self._xy(x + px * scale, y + py * scale) for px, py in points]
        )

    def slab(
        self, colour: Rgb, left: float, top: float, right: float, bottom: float, radius: float = 0
    ) -> None:
        area = pygame.Rect(self._xy(left, top), ((right - left) * self._half, (bottom - top) * self._half))
        pygame.draw.rect(self.surface, colour, area, border_radius=round(radius * self._half))

    def stroke(self, colour: Rgb, points: Sequence[Point], width: float) -> None:
        for n, (x, y) in enumerate(points):
            self.disc(colour, x, y, width / 2)
            if n:
                px, py = points[n - 1]
                reach = width / 2 / math.hypot(x - px, y - py)
                nx, ny = (py - y) * reach, (x - px) * reach
                self.shape(
                    colour, [(px + nx, py + ny), (x + nx, y + ny), (x - nx, y - ny), (px - nx, py - ny)]
                )


def paint(picture: Picture, side: int) -> pygame.Surface:
    painter: Callable[..., None] = picture[0]
    pen = _SurfacePen(max(side, 1) * (3 if side < 100 else 2))
    painter(pen, *picture[1:])
    return pygame.transform.smoothscale(pen.surface, (side, side))


_small, _large = lru_cache(maxsize=256)(paint), lru_cache(maxsize=20)(paint)


def render(picture: Picture, side: int) -> pygame.Surface:
    """As `paint`, from those that were used last. Few large ones are kept, as each takes up to 400 kB."""
    return (_small if side <= 150 else _large)(picture, side)
