"""Small pictures made of shapes, which the TV and the phones each draw with a pen of their own."""

import math
from collections.abc import Callable
from typing import Any

from companion import _palette as palette
from companion._box import Point
from companion._emblems import FILL, ON_FILL, SYMBOL, Rgb
from companion._pen import Pen
from companion._room_pictures import room


def token(pen: Pen, resource: str) -> None:
    pen.disc(palette.INK, 0, 0, 1)
    pen.disc(FILL[resource], 0, -0.03, 0.88)
    pen.shape(ON_FILL[resource], SYMBOL[resource], 0.56, y=-0.03)


def crest(pen: Pen, colour: str) -> None:
    """A family's mark: its symbol on a house."""
    outline = ((0, -1), (1, -0.22), (0.82, -0.22), (0.82, 0.96), (-0.82, 0.96), (-0.82, -0.22), (-1, -0.22))
    pen.shape(palette.INK, outline)
    pen.shape(FILL[colour], ((0, -0.85), (0.7, -0.3), (0.7, 0.84), (-0.7, 0.84), (-0.7, -0.3)))
    pen.shape(ON_FILL[colour], SYMBOL[colour], 0.52, y=0.2)


def _figure(pen: Pen, ink: Rgb, grow: float, scale: float) -> None:
    neck, foot, floor = 0.26 + grow, 0.6 + grow * 1.3, 0.88 + grow
    pen.shape(ink, ((-neck, -0.3), (neck, -0.3), (foot, floor), (-foot, floor)), scale)
    pen.disc(ink, 0, -0.52 * scale, (0.37 + grow) * scale)


def pawn(pen: Pen, colour: str, scale: float = 1) -> None:
    _figure(pen, palette.INK, 0.1, scale)
    _figure(pen, FILL[colour], 0, scale)
    pen.shape(ON_FILL[colour], SYMBOL[colour], 0.36 * scale, y=0.42 * scale)


def walker(pen: Pen, colour: str) -> None:
    """A pawn with a halo, which stands out from the road."""
    _figure(pen, palette.WHITE, 0.28, 0.85)
    pawn(pen, colour, 0.85)


_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}


def die(pen: Pen, colour: str, value: int | None) -> None:
    """With no value, a question mark: any shape in the middle would pass for a pip."""
    pen.slab(palette.INK, -1, -1, 1, 1, 0.36)
    pen.slab(FILL[colour], -0.91, -0.91, 0.91, 0.91, 0.29)
    if value is None:
        pen.slab(palette.SAND, -0.68, -0.68, 0.68, 0.68, 0.16)
        hook = [(0.26 * math.sin(n * 0.3 - 1.4), -0.22 - 0.24 * math.cos(n * 0.3 - 1.4)) for n in range(14)]
        pen.stroke(palette.MUTED, [*hook, (0, 0.08), (0, 0.16)], 0.15)
        pen.stroke(palette.MUTED, ((0, 0.43), (0, 0.45)), 0.17)
    for place in map(int, _PIPS.get(value or 0, "")):
        pen.disc(ON_FILL[colour], (place % 3 - 1) * 0.48, (place // 3 - 1) * 0.48, 0.18)


def award(pen: Pen) -> None:
    for side in (-1, 1):
        pen.shape(
            palette.ROSA, ((0, 0), (side * 0.55, 0.1), (side * 0.7, 1), (side * 0.36, 0.8), (side * 0.1, 1))
        )
    pen.disc(palette.INK, 0, -0.24, 0.75)
    for n, colour in enumerate(("yellow", "red", "white", "blue")):
        arc = [(math.cos(a), math.sin(a)) for a in ((n + step / 8) * math.pi / 2 for step in range(9))]
        pen.shape(FILL[colour], [(0, 0), *arc], 0.65, y=-0.24)


def estado(pen: Pen) -> None:
    pen.disc(palette.INK, 0, 0, 1)
    pen.disc(palette.PAPER, 0, 0, 0.9)
    pen.shape(palette.INK, ((0, -0.68), (0.62, -0.26), (-0.62, -0.26)))
    for x in (-0.38, 0, 0.38):
        pen.slab(palette.INK, x - 0.09, -0.18, x + 0.09, 0.34)
    pen.slab(palette.INK, -0.56, 0.38, 0.56, 0.54)


def bank(pen: Pen) -> None:
    """A chest with tokens heaped in it."""
    for x, y, colour in ((-0.46, -0.24, "blue"), (0.46, -0.24, "red"), (0, -0.5, "yellow")):
        pen.disc(palette.INK, x, y, 0.42)
        pen.disc(FILL[colour], x, y, 0.35)
    pen.slab(palette.INK, -0.96, -0.14, 0.96, 0.92, 0.12)
    pen.slab(palette.CLAY, -0.88, -0.06, 0.88, 0.84, 0.07)
    for x in (-0.56, 0.56):
        pen.slab(palette.MARIGOLD, x - 0.09, -0.06, x + 0.09, 0.84)
    pen.slab(palette.MARIGOLD, -0.18, 0.08, 0.18, 0.5, 0.06)
    pen.disc(palette.INK, 0, 0.27, 0.08)


def stall(pen: Pen) -> None:
    pen.slab(palette.INK, -0.8, -0.4, 0.8, 0.95)
    pen.slab(palette.SAND, -0.68, -0.4, 0.68, 0.36)
    pen.slab(palette.CLAY, -0.72, 0.44, 0.72, 0.87)
    for n in range(5):
        colour = palette.WHITE if n % 2 else palette.ROSA
        pen.slab(colour, -1 + n * 0.4, -0.85, -0.6 + n * 0.4, -0.35)
        pen.disc(colour, -0.8 + n * 0.4, -0.35, 0.2)


def gate(pen: Pen) -> None:
    """Two doors, wide open, on a sunrise."""
    pen.slab(palette.INK, -0.62, -0.95, 0.62, 0.9, 0.1)
    pen.slab((150, 216, 240), -0.52, -0.85, 0.52, 0.9)
    pen.disc(palette.MARIGOLD, 0, 0.14, 0.36)
    pen.slab(palette.LEAF, -0.52, 0.36, 0.52, 0.9)
    for side in (-1, 1):
        pen.shape(palette.ROSA, ((side * 0.52, -0.85), (side, -1), (side, 1), (side * 0.52, 0.9)))
        pen.disc(palette.MARIGOLD, side * 0.86, 0.05, 0.07)


def yacht(pen: Pen) -> None:
    pen.shape(palette.ROSA, ((0.06, -0.98), (0.8, 0.26), (0.06, 0.26)))
    pen.shape(palette.MARIGOLD, ((-0.08, -0.66), (-0.08, 0.26), (-0.72, 0.26)))
    pen.shape(palette.TEAL, ((-0.98, 0.38), (0.98, 0.38), (0.62, 0.86), (-0.7, 0.86)))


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


def deal(pen: Pen) -> None:
    """A contract with its seal."""
    pen.slab(palette.INK, -0.8, -0.98, 0.68, 0.9, 0.14)
    pen.slab(palette.WHITE, -0.72, -0.9, 0.6, 0.82, 0.08)
    for y, right in ((-0.56, 0.34), (-0.24, 0.34), (0.08, 0.0)):
        pen.stroke(palette.TEAL, ((-0.46, y), (right, y)), 0.12)
    pen.disc(palette.INK, 0.46, 0.52, 0.46)
    pen.disc(palette.MARIGOLD, 0.46, 0.52, 0.39)
    pen.stroke(palette.INK, ((0.28, 0.53), (0.42, 0.68), (0.65, 0.38)), 0.1)


def buzzer(pen: Pen, colour: str) -> None:
    pen.disc(palette.INK, 0, 0.2, 0.78)
    pen.disc(FILL[colour], 0, 0.2, 0.71)
    pen.slab(palette.INK, -0.98, 0.5, 0.98, 1, 0.14)
    pen.shape(ON_FILL[colour], SYMBOL[colour], 0.34, y=0.02)
    for x, y in ((-0.62, -0.56), (0, -0.76), (0.62, -0.56)):
        pen.stroke(palette.ROSA, ((x, y), (x * 1.22, y - 0.17)), 0.1)


def card(pen: Pen, kind: str) -> None:
    pen.slab(palette.INK, -0.74, -1, 0.74, 1, 0.18)
    pen.slab(
        {"desafio": palette.CLAY, "reto": palette.TEAL, "coperacha": palette.LEAF}[kind],
        -0.67,
        -0.93,
        0.67,
        0.93,
        0.12,
    )
    if kind == "desafio":
        bolt(pen, 0.68)
    elif kind == "reto":
        pen.disc(palette.MARIGOLD, 0, -0.2, 0.42)
        pen.slab(palette.PAPER, -0.18, 0.26, 0.18, 0.6, 0.06)
    else:
        for n, colour in enumerate(("yellow", "red", "white", "blue")):
            pen.disc(palette.PAPER, (n % 2 - 0.5) * 0.56, (n // 2 - 0.5) * 0.56, 0.27)
            pen.disc(FILL[colour], (n % 2 - 0.5) * 0.56, (n // 2 - 0.5) * 0.56, 0.21)


def bolt(pen: Pen, scale: float = 1) -> None:
    pen.shape(
        palette.MARIGOLD,
        ((0.3, -1), (-0.6, 0.16), (-0.06, 0.16), (-0.3, 1), (0.6, -0.22), (0.06, -0.22)),
        scale,
    )


def clock(pen: Pen) -> None:
    pen.slab(palette.INK, -0.16, -1, 0.16, -0.66, 0.06)
    pen.disc(palette.INK, 0, 0.14, 0.86)
    pen.disc(palette.WHITE, 0, 0.14, 0.76)
    arc = [(math.sin(n * math.tau / 60), -math.cos(n * math.tau / 60)) for n in range(21)]
    pen.shape(palette.MARIGOLD, [(0, 0), *arc], 0.68, y=0.14)
    pen.stroke(palette.INK, ((0, -0.42), (0, 0.14), (0.42, 0.38)), 0.1)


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
        pen.stroke(palette.WHITE, [(x * 0.72, y * 0.72) for x, y in points], 0.22)


def symbol(pen: Pen, resource: str, colour: Rgb) -> None:
    pen.shape(colour, SYMBOL[resource])


_NAMED: dict[str, tuple[Callable[..., None], *tuple[object, ...]]] = {
    **{painter.__name__: (painter,) for painter in (token, crest, pawn, buzzer, card, room)},
    **{
        painter.__name__: (painter,)
        for painter in (award, bank, bolt, stall, gate, yacht, estado, deal, clock)
    },
    "yes": (badge, "yes", palette.LEAF),
    "no": (badge, "no", palette.ALARM),
    "absent": (badge, "minus", palette.EDGE),
    "pending": (badge, "right", palette.EDGE),
    "plus": (badge, "plus", palette.TEAL),
    "shortcut": (badge, "back", palette.TEAL),
    "flag": (flag, palette.BUNTING[0]),
    "gear": (gear, palette.MUTED),
    "shield": (shield, palette.TEAL),
}


def painted(picture: tuple[str, ...]) -> tuple[Any, ...]:
    """A view's picture, such as `("crest", "red")` or `("die", "red", "4")`, as its painter and arguments."""
    name, *arguments = picture
    if name == "die":
        colour, *face = arguments
        return die, colour, int(face[0]) if face else None
    return *_NAMED[name], *arguments
