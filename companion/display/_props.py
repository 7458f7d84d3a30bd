"""The pictures of moments and illustrations. Each fills a square from -1 to 1, and stands on its foot."""

import math
from collections.abc import Iterable, Sequence
from itertools import cycle

from companion._box import Point
from companion._emblems import FILL, ON_FILL, SYMBOL, Rgb
from companion._palette import CLAY, INK, LEAF, MARIGOLD, PAPER, ROSA, SAND, TEAL, WALLS, WHITE
from companion._pen import Paint, Pen
from companion._pictures import painted, pawn
from companion.ui import Picture

_WALL_TOP = 0.2
_GLASS = (150, 216, 240)


class Within:
    """A pen that draws a whole picture in a part of another: `size` times as large, at (x, y), and tilted."""

    def __init__(self, pen: Pen, x: float, y: float, size: float, tilt: float = 0) -> None:
        self._pen, self._x, self._y, self._size = pen, x, y, size
        self._cos, self._sin = size * math.cos(tilt), size * math.sin(tilt)

    def _at(self, x: float, y: float) -> Point:
        return self._x + x * self._cos - y * self._sin, self._y + x * self._sin + y * self._cos

    def disc(self, colour: Paint, x: float, y: float, radius: float) -> None:
        self._pen.disc(colour if len(colour) == 3 else PAPER, *self._at(x, y), radius * self._size)

    def shape(
        self, colour: Paint, points: Iterable[Point], scale: float = 1, x: float = 0, y: float = 0
    ) -> None:
        self._pen.shape(colour, [self._at(x + px * scale, y + py * scale) for px, py in points])

    def slab(
        self, colour: Rgb, left: float, top: float, right: float, bottom: float, radius: float = 0
    ) -> None:
        """It stays upright."""
        self._pen.slab(colour, *self._at(left, top), *self._at(right, bottom), radius * self._size)

    def stroke(self, colour: Rgb, points: Sequence[Point], width: float) -> None:
        self._pen.stroke(colour, [self._at(*point) for point in points], width * self._size)


def _outlined(
    pen: Pen, colour: Rgb, left: float, top: float, right: float, bottom: float, r: float = 0
) -> None:
    pen.slab(INK, left - 0.02, top - 0.02, right + 0.02, bottom + 0.02, r + 0.02)
    pen.slab(colour, left, top, right, bottom, r)


def person(pen: Pen, colour: str, mood: str = "glad", tilt: float = 0) -> None:
    """A family's pawn, with a face."""
    pen = Within(pen, 0, 0.04, 0.96, tilt)
    pawn(pen, colour)
    for x in (-0.13, 0.13):
        pen.disc(ON_FILL[colour], x, -0.58, 0.048)
    bend = 0.08 if mood == "glad" else -0.06
    mouth = [(0.15 * n / 4, (-0.44 if bend > 0 else -0.36) + bend * (1 - (n / 4) ** 2)) for n in range(-4, 5)]
    pen.stroke(ON_FILL[colour], mouth, 0.045)


def wayfarer(pen: Pen, colour: str, tilt: float = 0) -> None:
    """With a bundle on a stick."""
    load = Within(pen, 0, 0, 1, tilt)
    load.stroke(CLAY, ((0.1, 0.3), (-0.78, -0.82)), 0.08)
    cloth = (
        (-0.66, -0.66),
        (-0.4, -0.34),
        (-0.38, -0.12),
        (-0.54, 0.02),
        (-0.8, 0.02),
        (-0.95, -0.12),
        (-0.92, -0.34),
    )
    load.stroke(INK, (*cloth, cloth[0]), 0.07)
    load.shape(TEAL, cloth)
    load.shape(TEAL, ((-0.66, -0.6), (-0.88, -0.68), (-0.66, -0.72), (-0.46, -0.78)))
    for y, stripe in ((-0.3, MARIGOLD), (-0.2, WHITE), (-0.1, ROSA)):
        load.stroke(stripe, ((-0.88, y), (-0.44, y)), 0.05)
    person(pen, colour, "glad", tilt)


def sack(pen: Pen) -> None:
    pen.shape(INK, ((-0.5, -0.84), (0.5, -0.84), (0.18, -0.3), (-0.18, -0.3)))
    pen.shape(SAND, ((-0.38, -0.77), (0.38, -0.77), (0.12, -0.3), (-0.12, -0.3)))
    pen.slab(INK, -0.84, -0.46, 0.84, 1, 0.62)
    pen.slab(SAND, -0.77, -0.39, 0.77, 0.93, 0.56)
    pen.slab(ROSA, -0.3, -0.52, 0.3, -0.36, 0.08)
    for n, colour in enumerate(("yellow", "red", "blue")):
        pen.shape(FILL[colour], SYMBOL[colour], 0.24, (n - 1) * 0.44, 0.3)


def room_block(pen: Pen, picture: Picture, number: int) -> None:
    pen.slab(INK, -1, -1, 1, 1, 0.08)
    pen.slab(WALLS[number % len(WALLS)] if picture[0] == "room" else SAND, -0.92, -0.92, 0.92, 0.92, 0.04)
    painter, *arguments = painted(picture)
    painter(Within(pen, 0, 0, 0.72), *arguments)


def room_spots(count: int) -> list[tuple[float, float, float]]:
    """The centre of each of so many rooms on top of a house, and half its side."""
    across = 4 if count <= 8 else math.ceil(math.sqrt(2 * count))
    half = 0.86 / across
    spots = []
    for n in range(count):
        floor, place = divmod(n, across)
        neighbours = min(across, count - floor * across)
        spots.append(
            ((2 * place + 1 - neighbours) * half, _WALL_TOP - 0.04 - (2 * floor + 1) * half, half + 0.01)
        )
    return spots


def _roof(pen: Pen, reach: float, eaves: float, rise: float) -> None:
    ridge = max(0, reach - rise * 0.9)
    pen.shape(
        INK,
        (
            (-reach - 0.04, eaves + 0.02),
            (-ridge - 0.01, eaves - rise - 0.02),
            (ridge + 0.01, eaves - rise - 0.02),
            (reach + 0.04, eaves + 0.02),
        ),
    )
    pen.shape(CLAY, ((-reach, eaves), (-ridge, eaves - rise), (ridge, eaves - rise), (reach, eaves)))
    tiles = max(2, round(reach * 8))
    for n in range(1, tiles):
        across = 2 * n / tiles - 1
        pen.stroke(
            (150, 62, 40), ((across * ridge, eaves - rise + 0.03), (across * reach, eaves - 0.02)), 0.016
        )


def house(pen: Pen, colour: str, rooms: tuple[Picture, ...]) -> None:
    """The Hogar in the family's colour, with what they have built on top of it."""
    _outlined(pen, FILL[colour], -0.86, _WALL_TOP, 0.86, 0.98)
    pen.slab(ROSA if colour == "white" else PAPER, -0.86, 0.84, 0.86, 0.98)
    _outlined(pen, TEAL, -0.17, 0.5, 0.17, 0.98, 0.05)
    pen.disc(MARIGOLD, 0.1, 0.76, 0.022)
    pen.shape(ON_FILL[colour], SYMBOL[colour], 0.11, y=0.35)
    for x in (-0.53, 0.53):
        _outlined(pen, _GLASS, x - 0.16, 0.38, x + 0.16, 0.68, 0.02)
        pen.slab(INK, x - 0.012, 0.38, x + 0.012, 0.68)
        for petal, paint in enumerate((ROSA, MARIGOLD, ROSA)):
            pen.disc(paint, x + (petal - 1) * 0.11, 0.66, 0.045)
        _outlined(pen, CLAY, x - 0.18, 0.69, x + 0.18, 0.74)
    spots = room_spots(len(rooms))
    for level in sorted({y for _x, y, _half in spots}, reverse=True)[:-1]:
        _roof(pen, 0.93, level - spots[0][2], 0.2)
    _roof(pen, 0.95, _WALL_TOP, 0.24 if rooms else 0.5)
    if top := [spot for spot in spots if spot[1] == spots[-1][1]]:
        x, y, half = top[-1]
        _roof(pen, x + half + 0.05, y - half, 0.24)
    for n, (picture, (x, y, half)) in enumerate(zip(rooms, spots, strict=True)):
        room_block(Within(pen, x, y, half), picture, n)


def cog(pen: Pen, colour: Rgb, turn: float) -> None:
    angles = (turn + n * math.tau / 32 for n in range(33))
    rim = [(r * math.cos(a), r * math.sin(a)) for a, r in zip(angles, cycle((0.94, 0.94, 0.7, 0.7)))]
    pen.stroke(INK, rim, 0.09)
    pen.shape(colour, rim)
    pen.disc(INK, 0, 0, 0.3)
    pen.disc(PAPER, 0, 0, 0.25)


def nopal(pen: Pen) -> None:
    pads = ((0, 0.56, 0.4), (-0.42, -0.02, 0.32), (0.38, -0.1, 0.35), (0.2, -0.64, 0.25), (0.74, -0.52, 0.2))
    for x, y, radius in pads:
        pen.slab(LEAF, x - radius * 0.8, y - radius * 1.1, x + radius * 0.8, y + radius * 1.1, radius * 0.8)
        for dx, dy in ((-0.3, -0.4), (0.3, 0), (-0.2, 0.45)):
            pen.disc((170, 214, 130), x + dx * radius, y + dy * radius, 0.025)
    for x, y in ((-0.54, -0.42), (-0.3, -0.42), (0.2, -0.93), (0.8, -0.78)):
        pen.disc(ROSA, x, y, 0.07)


def cloud(pen: Pen, colour: Rgb) -> None:
    pen.slab(colour, -1, 0, 1, 0.46, 0.23)
    for x, y, radius in ((-0.44, 0.02, 0.34), (0.1, -0.1, 0.46), (0.58, 0.1, 0.28)):
        pen.disc(colour, x, y, radius)


def disc(pen: Pen, colour: Rgb) -> None:
    pen.disc(colour, 0, 0, 1)


def ball(pen: Pen) -> None:
    pen.disc(INK, 0, 0, 1)
    pen.disc(MARIGOLD, 0, 0, 0.9)
    pen.shape(ROSA, ((0.3, -1), (-0.6, 0.16), (-0.06, 0.16), (-0.3, 1), (0.6, -0.22), (0.06, -0.22)), 0.66)


def crown(pen: Pen) -> None:
    points = ((-0.8, 0.9), (-0.92, -0.3), (-0.42, 0.16), (0, -0.62), (0.42, 0.16), (0.92, -0.3), (0.8, 0.9))
    pen.shape(INK, points, 1.06)
    pen.shape(MARIGOLD, points, 0.9, y=0.03)
    for x, colour in ((-0.44, TEAL), (0, ROSA), (0.44, TEAL)):
        pen.disc(colour, x, 0.56, 0.13)


def bell(pen: Pen, tilt: float) -> None:
    pen = Within(pen, 0, -0.8, 0.86, tilt)
    outline = [(0.16, 0.1), (0.4, 0.24), (0.52, 0.6), (0.58, 1.2), (0.82, 1.56), (0.82, 1.68)]
    outline += [(-x, y) for x, y in reversed(outline)]
    pen.disc(CLAY, -tilt, 1.76, 0.2)
    pen.disc(CLAY, 0, 0.04, 0.17)
    pen.stroke(INK, [*outline, outline[0]], 0.1)
    pen.shape(MARIGOLD, outline)
    pen.stroke(CLAY, ((-0.62, 1.36), (0.62, 1.36)), 0.07)


def yacht(pen: Pen, colour: str, crew: tuple[str, ...]) -> None:
    pen.stroke(INK, ((0.1, -0.96), (0.1, 0.6)), 0.035)
    pen.shape(WHITE, ((0.15, -0.84), (0.9, 0.42), (0.15, 0.42)))
    pen.shape(INK if colour == "white" else FILL[colour], SYMBOL[colour], 0.17, 0.4, 0.16)
    pen.shape(ROSA, ((0.05, -0.7), (0.05, 0.08), (-0.6, 0.08)))
    pen.shape(MARIGOLD, ((0.1, -0.98), (-0.2, -0.89), (0.1, -0.8)))
    for n, pawn_colour in enumerate(crew):
        person(Within(pen, -0.1 - n * min(0.24, 0.72 / len(crew)), 0.4, 0.23), pawn_colour)
    pen.shape(INK, ((-0.97, 0.55), (1, 0.55), (0.68, 1), (-0.82, 1)))
    pen.shape(PAPER, ((-0.94, 0.57), (0.96, 0.57), (0.67, 0.98), (-0.8, 0.98)))
    pen.shape(FILL[colour], ((-0.92, 0.63), (0.91, 0.63), (0.86, 0.7), (-0.9, 0.7)))
    for n in range(6):
        pen.disc(TEAL, -0.6 + n * 0.22, 0.79, 0.04)
