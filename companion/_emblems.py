"""How each resource looks, on screen and on paper: a colour, and a symbol that needs no colour."""

import math

Rgb = tuple[int, int, int]
Outline = tuple[tuple[float, float], ...]

RESOURCES = ("yellow", "red", "white", "blue", "coltan")

FILL: dict[str, Rgb] = {
    "yellow": (255, 200, 40),
    "red": (200, 36, 44),
    "white": (250, 248, 242),
    "blue": (28, 96, 200),
    "coltan": (58, 48, 78),
}

# What is written or drawn on top of each fill.
ON_FILL: dict[str, Rgb] = {
    "yellow": (43, 27, 46),
    "red": (255, 255, 255),
    "white": (43, 27, 46),
    "blue": (255, 255, 255),
    "coltan": (150, 245, 225),
}


def _ring(*radii: float, drop: float = 0) -> Outline:
    turn = math.tau / len(radii)
    return tuple((r * math.sin(n * turn), drop - r * math.cos(n * turn)) for n, r in enumerate(radii))


# Polygons within the unit circle, y pointing down: star, triangle, disc, diamond, hexagon.
SYMBOL: dict[str, Outline] = {
    "yellow": _ring(*[1.0, 0.47] * 5, drop=0.04),
    "red": _ring(1.0, 1.0, 1.0, drop=0.08),
    "white": _ring(*[0.68] * 32),
    "blue": _ring(1.0, 0.78, 1.0, 0.78),
    "coltan": _ring(*[0.86] * 6),
}
