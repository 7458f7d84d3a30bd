"""The shared part of the board: the highway and the Bazar."""

import math
from itertools import pairwise

from companion._box import Box, Point
from companion._emblems import FILL, RESOURCES
from companion._i18n import _
from companion._wording import card_name
from companion.engine import Highway, Tokens, numbers
from companion.paper import _art as art
from companion.paper._cards import CARD_W, DECK_COLOURS
from companion.paper._fonts import BLACK, BOLD, TITLE
from companion.paper._pen import INK, MUTED, ROSA, TEAL, WHITE, Pen, tint

SQUARES_PER_PAGE = 72
_RED = FILL["red"]


def stretches(highway: Highway) -> list[range]:
    """The squares on each sheet, shared out evenly."""
    count = len(highway.squares)
    each = math.ceil(count / math.ceil(count / SQUARES_PER_PAGE))
    return [range(first, min(count, first + each)) for first in range(0, count, each)]


def _winding(box: Box, count: int) -> list[Box]:
    """`count` cells as large as will fit, to and fro down the box."""
    columns = max(range(3, 10), key=lambda n: min(box.w / n, box.h / math.ceil(count / n) / 1.06))
    cells = box.grid(columns * math.ceil(count / columns), columns)
    rows = [cells[first : first + columns] for first in range(0, len(cells), columns)]
    return [cell for number, row in enumerate(rows) for cell in (row[::-1] if number % 2 else row)][:count]


def _chevron(pen: Pen, start: Point, end: Point) -> None:
    x, y, length = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2, math.dist(start, end)
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    wings = [(-0.5 * dx + side * dy, -0.5 * dy - side * dx) for side in (1, -1)]
    pen.line(art.placed([wings[0], (0.5 * dx, 0.5 * dy), wings[1]], x, y, 3), INK, 1.2)


def _red_frame(pen: Pen, box: Box, radius: float) -> None:
    pen.rect(box, tint(_RED, 0.07), _RED, 2, radius)
    pen.rect(box.inset(3), None, _RED, 0.8, max(0, radius - 3), (2, 2.5))


def _door(pen: Pen, x: float, y: float, r: float) -> None:
    """A gate standing wide open."""
    pen.shape(art.burst(x, y, *[r * 0.55, r * 0.3] * 8), FILL["yellow"])
    pen.line(
        [(x - r * 0.65, y + r), *art.arc(x, y - r * 0.35, r * 0.65, 0.5, 1), (x + r * 0.65, y + r)], ROSA, 1.4
    )
    for side in (1, -1):
        leaf = [(0.65 * side, -0.35), (1.2 * side, -0.6), (1.2 * side, 1.15), (0.65 * side, 1)]
        pen.shape(art.placed(leaf, x, y, r), tint(ROSA, 0.3), ROSA)


def _awning(pen: Pen, box: Box, stripes: int) -> None:
    for number, stripe in enumerate(box.columns(stripes)):
        r = stripe.w / 2
        outline = [
            (stripe.x, stripe.y),
            (stripe.x2, stripe.y),
            *art.arc(stripe.cx, stripe.y2 - r, r, 0, 0.5),
        ]
        pen.shape(outline, WHITE if number % 2 else tint(ROSA, 0.3), ROSA, 0.8)


def _prize(pen: Pen, box: Box, tokens: Tokens, size: float) -> None:
    """A square's tokens, on two lines if there are more than two kinds."""
    kinds = [kind for kind, count in enumerate(tokens) if count]
    half = kinds[: math.ceil(len(kinds) / 2)]
    upper = Tokens(*(count * (kind in half) for kind, count in enumerate(tokens)))
    lines = [upper, tokens.minus(upper)] if len(kinds) > 2 else [tokens]
    for line, row in zip(lines, box.rows(len(lines)), strict=True):
        art.heap(pen, row, line, size, "centre")


def _square(pen: Pen, box: Box, highway: Highway, number: int) -> None:
    square, scale = highway.squares[number], min(1.7, box.w / 56)
    if highway.is_red(number):
        _red_frame(pen, box, 9)
    else:
        pen.rect(box, WHITE, INK, 1, 9)
    label, body = box.inset(6, 4.5).top(11 * scale)
    pen.text(label, str(number), BLACK, 9 * scale, _RED if highway.is_red(number) else MUTED)
    if highway.is_red(number):
        pen.text(label.split(2, 3)[1], _("Red zone"), BLACK, 5.5 * scale, _RED, "right")
    if number in (0, highway.last):
        name, picture = body.bottom(body.h * 0.42)
        r = min(picture.h * 0.55, picture.w / 4)
        if number:
            _door(pen, picture.cx, picture.cy - r * 0.3, r)
        else:
            _awning(pen, Box(picture.cx - r * 1.7, picture.cy - r * 0.8, r * 3.4, r * 1.5), 5)
        pen.text(name, "Nuevo mundo" if number else "Bazar", TITLE, 9 * scale, ROSA, "centre")
    elif square.shortcut:
        words, picture = body.bottom(body.h * 0.45)
        art.u_turn(pen, picture.cx, picture.cy + 1, min(picture.h * 0.55, picture.w / 3))
        if square.tokens.value:
            _prize(pen, words, square.tokens, 10 * scale)
        else:
            pen.text(words, _("Back to the Bazar"), BOLD, 7 * scale, TEAL, "centre")
    elif square.tokens.value:
        _prize(pen, body._replace(h=body.h - 6 * scale), square.tokens, 16 * scale)


def _legend(pen: Pen, box: Box, highway: Highway) -> None:
    first, last = highway.red_zone
    notes = (
        _("Land here and take these tokens from the bank."),
        _("Back to the Bazar: you may go home at once."),
        _("Red zone, {first} to {last}: outbound travellers can be hired.", first=first, last=last),
    )
    marks = []
    for cell, note in zip(box.columns(len(notes), 10), notes, strict=True):
        mark, words = cell.left(22, 5)
        marks.append(mark)
        pen.text(words, note, size=8)
    art.symbol(pen, "yellow", marks[0].cx, marks[0].cy, 9)
    art.u_turn(pen, marks[1].cx, marks[1].cy, 10)
    _red_frame(pen, marks[2], 5)


def highway_page(highway: Highway, stretch: range, pen: Pen) -> None:
    hint = _("A move is {n} throws of {dice} dice, added up.", n=numbers.THROWS_A_MOVE, dice=numbers.PAIR)
    if stretch.stop <= highway.last:
        hint = _("After square {n}, the road continues on the next sheet.", n=stretch[-1])
    legend, road = art.heading(pen, _("The highway to the nuevo mundo"), hint).bottom(22, 8)
    _legend(pen, legend, highway)
    cells = _winding(road, len(stretch))
    centres = [(cell.cx, cell.cy) for cell in cells]
    side = min(cells[0].w, cells[0].h)
    pen.line(centres, TEAL, side * 0.46 + 2)
    pen.line(centres, tint(TEAL, 0.2), side * 0.46)
    for start, end in pairwise(centres):
        _chevron(pen, start, end)
    for number, cell in zip(stretch, cells, strict=True):
        w, h = side - 11, min(cell.h - 14, side)
        _square(pen, Box(cell.cx - w / 2, cell.cy - h / 2, w, h), highway, number)


def bazar_page(card_h: float, pen: Pen) -> None:
    piles, stall = pen.area.bottom(card_h, 24)
    awning, stall = stall.top(74)
    for x in (stall.x + 8, stall.x2 - 8):
        pen.line([(x, awning.cy), (x, stall.y2)], ROSA, 2)
    pen.rule(stall, stall.y2, ROSA, 3)
    _awning(pen, awning, 13)
    title, stall = stall.inset(24, 14).top(44)
    pen.text(title, _("The town's Bazar"), TITLE, 34, INK, "centre")
    note, stall = stall.top(28, 12)
    pen.text(
        note,
        _("It starts empty. Taxes, contributions, hiring fees and each Taller fill it.")
        + "\n"
        + _("Retos, Coperachas and travellers who come home take from it."),
        size=10,
        colour=MUTED,
        align="centre",
    )
    coltan, crates = stall.bottom(stall.h * 0.24, 12)
    for resource, crate in zip(RESOURCES, [*crates.grid(4, 2, 12), coltan], strict=True):
        pen.rect(crate, None, art.LINE[resource], 1.6, 14)
        art.emblem(pen, resource, crate.x + 28, crate.y + min(28, crate.h / 2), 17)
    pen.text(
        Box(coltan.x + 54, coltan.y + min(28, coltan.h / 2) - 12, coltan.w - 70, 24),
        _("A Coltán is worth {n}, and breaks into one token of each colour.", n=numbers.COLTAN_VALUE),
        size=10,
        colour=MUTED,
    )
    for (kind, colour), cell in zip(DECK_COLOURS.items(), piles.columns(len(DECK_COLOURS)), strict=True):
        place = Box(cell.cx - CARD_W / 2, cell.y, CARD_W, card_h).inset(4, 0)
        pen.rect(place, None, colour, 1.2, 10, (4, 4))
        pen.text(place.bottom(22)[1], card_name(kind), TITLE, 18, colour, "centre")
        pen.text(place.top(26)[1], _("Pile, face down"), size=9, colour=MUTED, align="centre")
