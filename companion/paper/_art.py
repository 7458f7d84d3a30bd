"""Emblems, pictograms and ornaments: mostly outlines, to spare ink, and distinct without colour."""

import math
from collections.abc import Iterable, Sequence

from companion._box import Box, Point
from companion._emblems import FILL, RESOURCES, SYMBOL, Rgb
from companion.engine import COLOURS, TileKind, Tokens
from companion.paper._fonts import BOLD, TITLE, width_of
from companion.paper._pen import INK, MARIGOLD, MUTED, ROSA, RULE, TEAL, VIOLET, WHITE, Align, Pen, tint

FIESTA = (ROSA, TEAL, MARIGOLD, VIOLET)
HEADING_H = 32

# Each resource's colour as a line on white paper.
LINE: dict[str, Rgb] = {**FILL, "yellow": (204, 146, 0), "white": (112, 104, 112)}


def placed(outline: Iterable[Point], x: float, y: float, r: float) -> list[Point]:
    return [(x + dx * r, y + dy * r) for dx, dy in outline]


def arc(x: float, y: float, r: float, start: float, end: float, steps: int = 12) -> list[Point]:
    """Points on a circle; angles are in turns, clockwise from the right."""
    angles = (math.tau * (start + (end - start) * n / steps) for n in range(steps + 1))
    return [(x + r * math.cos(angle), y + r * math.sin(angle)) for angle in angles]


def burst(x: float, y: float, *radii: float) -> list[Point]:
    """A polygon whose corners lie at these distances, evenly round a centre."""
    return [arc(x, y, r, n / len(radii) - 0.25, 0, 1)[0] for n, r in enumerate(radii)]


def symbol(pen: Pen, resource: str, x: float, y: float, r: float) -> None:
    fill = WHITE if resource == "white" else FILL[resource]
    pen.shape(placed(SYMBOL[resource], x, y, r), fill, INK, min(1.1, 0.3 + r / 16))


def emblem(pen: Pen, resource: str, x: float, y: float, r: float) -> None:
    """A token: the symbol in a ring."""
    pen.circle(x, y, r, WHITE, LINE[resource], r / 9)
    symbol(pen, resource, x, y, r * 0.62)


def heap(pen: Pen, box: Box, tokens: Tokens, size: float = 9, align: Align = "left") -> None:
    """Tokens as counts and symbols on one line, shrunk to fit the box."""
    parts = [(str(count), name) for name, count in zip(RESOURCES, tokens, strict=True) if count]
    if not parts:
        pen.text(box, "–", size=size, colour=MUTED, align=align)
        return
    spans = [width_of(count, BOLD, 1) + 1.7 for count, _name in parts]
    size = min(size, box.w / sum(spans), box.h / 1.25)
    x = box.x if align == "left" else box.cx - (sum(spans) - 0.45) * size / 2
    for (count, name), span in zip(parts, spans, strict=True):
        pen.text(Box(x, box.y, (span - 1.6) * size, box.h), count, BOLD, size)
        symbol(pen, name, x + (span - 1) * size, box.cy, size * 0.56)
        x += span * size


def award(pen: Pen, x: float, y: float, r: float) -> None:
    """A rosette with the four colours."""
    pen.shape(burst(x, y, *[r, r * 0.88] * 14), WHITE, ROSA, 0.9)
    for number, colour in enumerate(COLOURS):
        symbol(pen, colour, *arc(x, y, r * 0.45, number / 4 + 0.625, 0, 1)[0], r * 0.28)


def state_house(pen: Pen, x: float, y: float, r: float) -> None:
    """The Estado, as a portico."""
    pen.shape(placed([(-1, -0.35), (0, -1), (1, -0.35)], x, y, r), tint(TEAL, 0.25), TEAL)
    for dx in (-0.66, -0.22, 0.22, 0.66):
        pen.line(placed([(dx, -0.15), (dx, 0.55)], x, y, r), TEAL, r / 7)
    pen.line(placed([(-1, 0.8), (1, 0.8)], x, y, r), TEAL, r / 7)


def u_turn(pen: Pen, x: float, y: float, r: float) -> None:
    bend = [(x - r / 2, y + r / 2), *arc(x + r * 0.3, y, r / 2, 0.25, -0.25), (x - r / 2, y - r / 2)]
    pen.line(bend, TEAL, r / 4.5)
    pen.shape(placed([(-1, -0.5), (-0.4, -0.95), (-0.4, -0.05)], x, y, r), TEAL)


def pictogram(pen: Pen, kind: TileKind, x: float, y: float, r: float, colour: Rgb = TEAL) -> None:
    """A window, a gear, a shelter, a boat or a flower."""
    soft, weight = tint(colour, 0.16), max(0.6, r / 11)
    if kind == "room":
        pen.shape(
            [*arc(x, y - 0.2 * r, 0.7 * r, 0.5, 1), *placed([(0.7, 0.9), (-0.7, 0.9)], x, y, r)],
            soft,
            colour,
            weight,
        )
        pen.line(placed([(0, -0.9), (0, 0.9)], x, y, r), colour, weight)
        pen.line(placed([(-0.7, 0.05), (0.7, 0.05)], x, y, r), colour, weight)
    elif kind == "workshop":
        pen.shape(burst(x, y, *[r, r, 0.72 * r, 0.72 * r] * 8), soft, colour, weight)
        pen.circle(x, y, 0.3 * r, WHITE, colour, weight)
    elif kind == "bunker":
        pen.shape(arc(x, y + 0.55 * r, 1.05 * r, 0.5, 1), soft, colour, weight)
        pen.shape(arc(x, y + 0.55 * r, 0.42 * r, 0.5, 1), colour, colour, weight)
    elif kind == "yacht":
        pen.shape(placed([(-1, 0.45), (1, 0.45), (0.6, 0.9), (-0.6, 0.9)], x, y, r), soft, colour, weight)
        pen.shape(placed([(0.05, -1), (0.8, 0.25), (0.05, 0.25)], x, y, r), soft, colour, weight)
        pen.shape(placed([(-0.15, -0.65), (-0.15, 0.25), (-0.7, 0.25)], x, y, r), WHITE, colour, weight)
    else:
        for petal in burst(x, y, *[0.58 * r] * 6):
            pen.circle(*petal, 0.34 * r, soft, colour, weight)
        pen.circle(x, y, 0.3 * r, WHITE, colour, weight)


def papel_picado(pen: Pen, box: Box, flags: int) -> None:
    """A string of cut-paper flags."""
    pen.rule(box, box.y, MUTED)
    for number, cell in enumerate(box.columns(flags)):
        flag, colour = cell.inset(cell.w * 0.08, 0), FIESTA[number % len(FIESTA)]
        hem = [(flag.x2 - n * flag.w / 10, flag.y2 - n % 2 * flag.h * 0.13) for n in range(11)]
        pen.shape([(flag.x, flag.y), (flag.x2, flag.y), *hem], tint(colour, 0.3), colour, 0.6)
        r, y = min(flag.w, flag.h) * 0.25, flag.y + flag.h * 0.44
        pen.shape(placed(SYMBOL[COLOURS[number % len(COLOURS)]], flag.cx, y, r * 1.1), WHITE, colour, 0.5)
        for dx in (-0.35, 0.35):
            for dy in (-0.25, 0, 0.25):
                pen.shape(burst(flag.cx + dx * flag.w, y + dy * flag.h, *[r * 0.26] * 4), WHITE)


def heading(pen: Pen, title: str, hint: str = "") -> Box:
    """A page's title, with a hint beside it. Gives the rest of the page."""
    strip, rest = pen.area.top(HEADING_H - 10, 10)
    left, right = strip.left(min(width_of(title, TITLE, 17) + 2, strip.w * (0.6 if hint else 0.9)), 14)
    pen.text(left, title, TITLE, 17, ROSA)
    pen.text(right, hint, size=8, colour=MUTED, align="right")
    return rest


def cut_marks(pen: Pen, cells: Sequence[Box]) -> None:
    """Faint lines between the cells of a grid, and ticks beyond its edges for a ruler."""
    if not cells:
        return
    xs = sorted({round(x, 2) for cell in cells for x in (cell.x, cell.x2)})
    ys = sorted({round(y, 2) for cell in cells for y in (cell.y, cell.y2)})
    for x in xs:
        pen.line([(x, ys[0]), (x, ys[-1])], RULE, 0.3)
        pen.line([(x, ys[0] - 7), (x, ys[0] - 2)], INK, 0.5)
        pen.line([(x, ys[-1] + 2), (x, ys[-1] + 7)], INK, 0.5)
    for y in ys:
        pen.line([(xs[0], y), (xs[-1], y)], RULE, 0.3)
        pen.line([(xs[0] - 7, y), (xs[0] - 2, y)], INK, 0.5)
        pen.line([(xs[-1] + 2, y), (xs[-1] + 7, y)], INK, 0.5)


def numbered(pen: Pen, x: float, y: float, r: float, label: str, colour: Rgb) -> None:
    pen.circle(x, y, r, WHITE, colour)
    pen.text(Box(x - r, y - r, 2 * r, 2 * r), label, BOLD, r * 1.3, colour, "centre")


def bar(pen: Pen, cell: Box, text: str, fullness: float, size: float = 9.5) -> None:
    """A figure over a bar that fills that part of its cell."""
    if fullness > 0:
        strip = Box(cell.x, cell.cy - size * 0.75, max(2, cell.w * fullness), size * 1.5)
        pen.rect(strip, tint(TEAL, 0.22), radius=min(2, strip.w / 2))
    pen.text(cell.inset(3, 0), text, BOLD, size)
