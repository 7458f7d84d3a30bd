"""The highway as its editor shows it: stretches of road, with a cursor on one square."""

from functools import partial
from itertools import pairwise

from companion._box import Box
from companion._emblems import RESOURCES
from companion._signs import sign
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._controls import Control
from companion.display._tv import Tv
from companion.display._ui import Ui
from companion.engine import NOTHING, Highway, Tokens

_COLUMNS, _ROWS = 14, 6
_IN_VIEW = _COLUMNS * _ROWS
_VERGE = 14
CURSOR_KEYS = {
    "left": -1,
    "right": 1,
    "up": -_COLUMNS,
    "down": _COLUMNS,
    "pageup": -_IN_VIEW,
    "pagedown": _IN_VIEW,
}

Road = tuple[Highway, int]  # with the cursor's square


def _draw_square(ui: Ui, box: Box, number: int, road: Road, tv: Tv) -> None:
    (highway, cursor), square = road, road[0].squares[number]
    red, here = highway.is_red(number), number == cursor
    ink = theme.INK if here else theme.WHITE
    if here:
        ui.framed(box.inset(-1, -5), theme.WHITE, theme.ROSA, 5, 10)
    else:
        ui.panel(box.inset(1, 0), theme.ALARM if red else theme.ASPHALT, 6)
    if red:  # a kerb, so that the zone is told by more than colour
        for n, stone in enumerate(box.inset(1, 0).bottom(5)[0].columns(6)):
            ui.panel(stone, theme.WHITE if n % 2 else theme.ALARM, 0)
    head, rest = box.inset(7, 2).top(31)
    ui.text(str(number), head, theme.SMALL, ink)
    if number in (0, highway.last):
        ui.picture((art.gate if number else art.stall,), box.at(0.68, 0.5), min(62, box.h - 10))
        return
    ui.add(Control(box, partial(tv.post, "square", number), tag=("square", number), focusable=False))
    if square.shortcut:
        spot, side = (box.at(0.72, 0.4), 42) if square.tokens == NOTHING else (head.at(0.85, 0.5), 26)
        ui.picture((art.badge, "back", theme.WHITE), spot, side + 6)
        ui.picture(art.painted(("shortcut",)), spot, side)
    if square.tokens != NOTHING:
        _draw_tokens(ui, rest.top(34)[0], square.tokens)


def draw_highway(ui: Ui, box: Box, road: Road, tv: Tv) -> None:
    highway, cursor = road
    ui.panel(box, theme.MEADOW, 24)
    first = cursor - cursor % _IN_VIEW
    if first + _IN_VIEW == highway.last == cursor + 1:
        first += _COLUMNS  # The cursor never stands on the gate, which would have a page to itself.
    numbers = range(first, min(first + _IN_VIEW, highway.last + 1))
    rows = box.inset(26, 12).rows(_ROWS, _VERGE)
    for row in rows[: (len(numbers) - 1) // _COLUMNS]:
        # The way from the end of one stretch back to the start of the next.
        left, right, below = row.x - 12, row.x + row.w + 12, row.y + row.h + _VERGE / 2
        bend = [(right - 14, row.centre[1]), (right, row.centre[1]), (right, below), (left, below)]
        bend += [(left, below + (_VERGE + row.h) / 2), (left + 14, below + (_VERGE + row.h) / 2)]
        for start, end in pairwise(bend):
            ui.line(start, end, theme.ASPHALT, 3)
    cells = [cell for row in rows for cell in row.columns(_COLUMNS)]
    for number, cell in zip(numbers, cells, strict=False):
        _draw_square(ui, cell, number, road, tv)


def _draw_tokens(ui: Ui, box: Box, tokens: Tokens) -> None:
    """A square has room for the counts of two kinds, or for the pictures of more."""
    held = {name: n for name, n in zip(RESOURCES, tokens, strict=True) if n}
    text = "".join(f"{n}{sign('token', name)}" for name, n in held.items())
    box = box.middle(ui.width(text, theme.NOTE) + 10, box.h)
    ui.panel(box.inset(-3, 0), theme.PAPER, 12)  # A red token would vanish in the red zone.
    if len(held) <= 2:
        ui.text(text, box, theme.NOTE, align="centre")
    else:
        for name, cell in zip(held, box.inset(3, 0).columns(len(held)), strict=True):
            ui.picture((art.token, name), cell.centre, 28)
