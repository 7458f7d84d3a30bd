"""Small pictures, drawn from shapes so that they are sharp at any size."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

import pygame

from companion._emblems import FILL, ON_FILL, SYMBOL, Rgb
from companion.display import _theme as theme
from companion.display._box import Point

# A picture is a painter and its arguments, such as `(token, "red")`.
Picture = tuple[Any, ...]


class Pen:
    """Draws in a square that runs from -1 to 1 both ways."""

    def __init__(self, side: int) -> None:
        self.surface = pygame.Surface((side, side), pygame.SRCALPHA)
        self.surface.fill((*theme.MUTED, 0))  # edges blend towards this when the picture is scaled down
        self._half = side / 2

    def _xy(self, x: float, y: float) -> Point:
        return (x + 1) * self._half, (y + 1) * self._half

    def disc(self, colour: Rgb | tuple[int, int, int, int], x: float, y: float, radius: float) -> None:
        pygame.draw.circle(self.surface, colour, self._xy(x, y), radius * self._half)

    def shape(
        self,
        colour: Rgb | tuple[int, int, int, int],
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


@lru_cache(maxsize=512)
def render(picture: Picture, side: int) -> pygame.Surface:
    painter: Callable[..., None] = picture[0]
    pen = Pen(max(side, 1) * (3 if side < 100 else 2))
    painter(pen, *picture[1:])
    return pygame.transform.smoothscale(pen.surface, (side, side))


def token(pen: Pen, resource: str) -> None:
    pen.disc(theme.INK, 0, 0, 1)
    pen.disc(FILL[resource], 0, -0.03, 0.88)
    pen.shape(ON_FILL[resource], SYMBOL[resource], 0.56, y=-0.03)


def crest(pen: Pen, colour: str) -> None:
    """A family's mark: its symbol on a house."""
    outline = ((0, -1), (1, -0.22), (0.82, -0.22), (0.82, 0.96), (-0.82, 0.96), (-0.82, -0.22), (-1, -0.22))
    pen.shape(theme.INK, outline)
    pen.shape(FILL[colour], ((0, -0.85), (0.7, -0.3), (0.7, 0.84), (-0.7, 0.84), (-0.7, -0.3)))
    pen.shape(ON_FILL[colour], SYMBOL[colour], 0.52, y=0.2)


def _figure(pen: Pen, ink: Rgb, grow: float, scale: float) -> None:
    neck, foot, floor = 0.26 + grow, 0.6 + grow * 1.3, 0.88 + grow
    pen.shape(ink, ((-neck, -0.3), (neck, -0.3), (foot, floor), (-foot, floor)), scale)
    pen.disc(ink, 0, -0.52 * scale, (0.37 + grow) * scale)


def pawn(pen: Pen, colour: str, scale: float = 1) -> None:
    _figure(pen, theme.INK, 0.1, scale)
    _figure(pen, FILL[colour], 0, scale)
    pen.shape(ON_FILL[colour], SYMBOL[colour], 0.36 * scale, y=0.42 * scale)


def walker(pen: Pen, colour: str) -> None:
    """A pawn with a halo, which stands out from the road."""
    _figure(pen, theme.WHITE, 0.28, 0.85)
    pawn(pen, colour, 0.85)


_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}


def die(pen: Pen, colour: str, value: int | None) -> None:
    """With no value, the place where a die of that colour is awaited."""
    pen.slab(theme.INK, -1, -1, 1, 1, 0.36)
    pen.slab(FILL[colour], -0.91, -0.91, 0.91, 0.91, 0.29)
    if value is None:
        pen.slab(theme.SAND, -0.6, -0.6, 0.6, 0.6, 0.16)
        pen.shape(theme.MUTED, SYMBOL[colour], 0.34)
    for place in map(int, _PIPS.get(value or 0, "")):
        pen.disc(ON_FILL[colour], (place % 3 - 1) * 0.48, (place // 3 - 1) * 0.48, 0.18)


def award(pen: Pen) -> None:
    for side in (-1, 1):
        pen.shape(
            theme.ROSA, ((0, 0), (side * 0.55, 0.1), (side * 0.7, 1), (side * 0.36, 0.8), (side * 0.1, 1))
        )
    pen.disc(theme.INK, 0, -0.24, 0.75)
    for n, colour in enumerate(("yellow", "red", "white", "blue")):
        arc = [(math.cos(a), math.sin(a)) for a in ((n + step / 8) * math.pi / 2 for step in range(9))]
        pen.shape(FILL[colour], [(0, 0), *arc], 0.65, y=-0.24)


def estado(pen: Pen) -> None:
    pen.disc(theme.INK, 0, 0, 1)
    pen.disc(theme.PAPER, 0, 0, 0.9)
    pen.shape(theme.INK, ((0, -0.68), (0.62, -0.26), (-0.62, -0.26)))
    for x in (-0.38, 0, 0.38):
        pen.slab(theme.INK, x - 0.09, -0.18, x + 0.09, 0.34)
    pen.slab(theme.INK, -0.56, 0.38, 0.56, 0.54)


def stall(pen: Pen) -> None:
    pen.slab(theme.INK, -0.8, -0.4, 0.8, 0.95)
    pen.slab(theme.SAND, -0.68, -0.4, 0.68, 0.36)
    pen.slab(theme.CLAY, -0.72, 0.44, 0.72, 0.87)
    for n in range(5):
        colour = theme.WHITE if n % 2 else theme.ROSA
        pen.slab(colour, -1 + n * 0.4, -0.85, -0.6 + n * 0.4, -0.35)
        pen.disc(colour, -0.8 + n * 0.4, -0.35, 0.2)


def gate(pen: Pen) -> None:
    """Two doors, wide open, on a sunrise."""
    pen.slab(theme.INK, -0.62, -0.95, 0.62, 0.9, 0.1)
    pen.slab((150, 216, 240), -0.52, -0.85, 0.52, 0.9)
    pen.disc(theme.MARIGOLD, 0, 0.14, 0.36)
    pen.slab(theme.LEAF, -0.52, 0.36, 0.52, 0.9)
    for side in (-1, 1):
        pen.shape(theme.ROSA, ((side * 0.52, -0.85), (side, -1), (side, 1), (side * 0.52, 0.9)))
        pen.disc(theme.MARIGOLD, side * 0.86, 0.05, 0.07)


def yacht(pen: Pen) -> None:
    pen.shape(theme.ROSA, ((0.06, -0.98), (0.8, 0.26), (0.06, 0.26)))
    pen.shape(theme.MARIGOLD, ((-0.08, -0.66), (-0.08, 0.26), (-0.72, 0.26)))
    pen.shape(theme.TEAL, ((-0.98, 0.38), (0.98, 0.38), (0.62, 0.86), (-0.7, 0.86)))


def gear(pen: Pen, colour: Rgb) -> None:
    radii = [0.95, 0.95, 0.68, 0.68] * 8
    pen.shape(
        colour,
        [(r * math.cos(n * math.tau / 32), r * math.sin(n * math.tau / 32)) for n, r in enumerate(radii)],
    )
    pen.disc((*colour, 0), 0, 0, 0.3)


def shield(pen: Pen, colour: Rgb) -> None:
    pen.shape(
        colour,
        (
            (0, -0.95),
            (0.8, -0.65),
            (0.74, 0.2),
            (0.42, 0.68),
            (0, 0.98),
            (-0.42, 0.68),
            (-0.74, 0.2),
            (-0.8, -0.65),
        ),
    )


def buzzer(pen: Pen, colour: str) -> None:
    pen.disc(theme.INK, 0, 0.2, 0.78)
    pen.disc(FILL[colour], 0, 0.2, 0.71)
    pen.slab(theme.INK, -0.98, 0.5, 0.98, 1, 0.14)
    pen.shape(ON_FILL[colour], SYMBOL[colour], 0.34, y=0.02)
    for x, y in ((-0.62, -0.56), (0, -0.76), (0.62, -0.56)):
        pen.stroke(theme.ROSA, ((x, y), (x * 1.22, y - 0.17)), 0.1)


def card(pen: Pen, kind: str) -> None:
    pen.slab(theme.INK, -0.74, -1, 0.74, 1, 0.18)
    pen.slab(
        {"desafio": theme.CLAY, "reto": theme.TEAL, "coperacha": theme.LEAF}[kind],
        -0.67,
        -0.93,
        0.67,
        0.93,
        0.12,
    )
    if kind == "desafio":
        bolt(pen, 0.68)
    elif kind == "reto":
        pen.disc(theme.MARIGOLD, 0, -0.2, 0.42)
        pen.slab(theme.PAPER, -0.18, 0.26, 0.18, 0.6, 0.06)
    else:
        for n, colour in enumerate(("yellow", "red", "white", "blue")):
            pen.disc(theme.PAPER, (n % 2 - 0.5) * 0.56, (n // 2 - 0.5) * 0.56, 0.27)
            pen.disc(FILL[colour], (n % 2 - 0.5) * 0.56, (n // 2 - 0.5) * 0.56, 0.21)


def bolt(pen: Pen, scale: float = 1) -> None:
    pen.shape(
        theme.MARIGOLD,
        ((0.3, -1), (-0.6, 0.16), (-0.06, 0.16), (-0.3, 1), (0.6, -0.22), (0.06, -0.22)),
        scale,
    )


def flag(pen: Pen, colour: Rgb) -> None:
    """A sheet of papel picado."""
    hem = [(0.9 - n * 0.225, 0.5 if n % 2 else 0.72) for n in range(9)]
    pen.shape(colour, [(-0.9, -0.7), (0.9, -0.7), *hem])
    pen.shape((*colour, 0), SYMBOL["blue"], 0.3, y=-0.08)
    for x in (-0.55, 0.55):
        for y in (-0.36, 0.2):
            pen.disc((*colour, 0), x, y, 0.11)


_STROKES: dict[str, tuple[tuple[Point, ...], ...]] = {
    "enter": (((0.65, -0.55), (0.65, 0.2), (-0.6, 0.2)), ((-0.2, -0.22), (-0.65, 0.2), (-0.2, 0.62))),
    "left": (((0.25, -0.55), (-0.3, 0), (0.25, 0.55)),),
    "right": (((-0.25, -0.55), (0.3, 0), (-0.25, 0.55)),),
    "minus": (((-0.55, 0), (0.55, 0)),),
    "plus": (((-0.55, 0), (0.55, 0)), ((0, -0.55), (0, 0.55))),
    "yes": (((-0.65, 0.05), (-0.2, 0.52), (0.68, -0.52)),),
    "no": (((-0.52, -0.52), (0.52, 0.52)), ((-0.52, 0.52), (0.52, -0.52))),
    "back": (
        ((0.1, 0.6), (0.6, 0.4), (0.6, -0.1), (0.2, -0.3), (-0.6, -0.3)),
        ((-0.2, -0.7), (-0.65, -0.3), (-0.2, 0.1)),
    ),
}


def sign(pen: Pen, name: str, colour: Rgb) -> None:
    for points in _STROKES[name]:
        pen.stroke(colour, points, 0.26)


def badge(pen: Pen, name: str, colour: Rgb) -> None:
    pen.disc(colour, 0, 0, 1)
    for points in _STROKES[name]:
        pen.stroke(theme.WHITE, [(x * 0.72, y * 0.72) for x, y in points], 0.22)


def symbol(pen: Pen, resource: str, colour: Rgb) -> None:
    pen.shape(colour, SYMBOL[resource])
