"""Pictures that only the illustrations need."""

import math

from companion._emblems import Rgb
from companion._pen import Pen
from companion.display import _theme as theme

WATER: Rgb = (96, 176, 226)


def question(pen: Pen) -> None:
    """A speech bubble with a question mark."""
    for colour, grow in ((theme.INK, 0.07), (theme.WHITE, 0)):
        pen.shape(colour, ((-0.3 - grow, 0.4), (0.3 + grow, 0.4), (0, 0.86 + 2 * grow)))
        pen.slab(colour, -0.86 - grow, -0.9 - grow, 0.86 + grow, 0.52 + grow, 0.4 + grow)
    hook = [(0.24 * math.sin(n * 0.3 - 1.4), -0.42 - 0.22 * math.cos(n * 0.3 - 1.4)) for n in range(14)]
    pen.stroke(theme.ROSA, [*hook, (0, -0.14), (0, -0.04)], 0.16)
    pen.disc(theme.ROSA, 0, 0.23, 0.1)


def arrow(pen: Pen, way: int) -> None:
    """Pointing right if `way` is 1, and left if it is -1."""
    pen.stroke(theme.INK, ((-0.8 * way, 0), (0.8 * way, 0)), 0.26)
    pen.stroke(theme.INK, ((0.25 * way, -0.55), (0.8 * way, 0), (0.25 * way, 0.55)), 0.26)


def pond(pen: Pen) -> None:
    pen.slab(WATER, -1, -0.15, 1, 0.15, 0.15)
    for x, y in ((-0.7, 0.02), (-0.1, 0.08), (0.5, 0.03)):
        pen.stroke(theme.WHITE, ((x, y), (x + 0.2, y)), 0.025)
