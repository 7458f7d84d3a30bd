"""The highway around whoever moves, with squares large enough for the back of the room."""

import math
from collections.abc import Sequence
from functools import lru_cache

import pygame

from companion._box import Box
from companion._emblems import RESOURCES
from companion._i18n import _
from companion._signs import pawn_colour
from companion._wording import member_name
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._canvas import Canvas
from companion.display._ui import Ui
from companion.engine import Highway, State, decisions, landing_square, numbers

_SLOTS = 13
_BEHIND = 2  # squares in view that the traveller has left behind
_SQUARE = Box(0, 0, 112, 172)
_PAWN = 104


@lru_cache(maxsize=32)
def _square(highway: Highway, number: int, scale: float, stretch: float) -> pygame.Surface:
    ui = Canvas.for_part(_SQUARE, scale, stretch)
    content, face = highway.squares[number], _SQUARE.inset(5).bottom(48)[1]
    ui.surface.fill(theme.MEADOW)
    ui.panel(_SQUARE, theme.ALARM if highway.is_red(number) else theme.ASPHALT, 12)
    ui.text(str(number), _SQUARE.bottom(54)[0], 42, theme.WHITE, "centre", face="heavy")
    if number in (0, highway.last):
        ui.panel(face, theme.SAND, 8)
        ui.picture((art.gate,) if number else (art.stall,), face.centre, 96)
    elif content.tokens.value:
        ui.panel(face, theme.PAPER, 8)
        value, row = face.bottom(70)
        ui.text(str(content.tokens.value), value, theme.HEADLINE, align="centre", face="heavy", narrow=True)
        held = [(art.token, name) for name, count in zip(RESOURCES, content.tokens, strict=True) if count]
        marks = [*held, *[(art.badge, "back", theme.TEAL)] * content.shortcut]
        cells = row.inset(12, 0).middle(44 * len(marks), row.h).columns(len(marks))
        for mark, cell in zip(marks, cells, strict=True):
            ui.picture(mark, cell.at(0.5, 0.6), 42)
    elif content.shortcut:
        ui.panel(face, theme.PAPER, 8)
        ui.picture((art.badge, "back", theme.TEAL), face.centre, 90)
    return ui.surface


def _cell(box: Box, slot: float) -> Box:
    pitch = (box.w - 24) / _SLOTS
    return _SQUARE._replace(x=box.x + 14 + slot * pitch, y=box.y + box.h - _SQUARE.h - 6)


def _put(ui: Ui, highway: Highway, number: int, cell: Box) -> None:
    ui.surface.blit(_square(highway, number, ui.scale, ui.scale_y), ui.xy((cell.x, cell.y)))


def _pawn(ui: Ui, state: State, player: int, cell: Box, lift: float = 0, side: float = _PAWN) -> None:
    ui.picture(
        (art.walker, pawn_colour(state, player)), (cell.centre[0], cell.y + 10 - side / 2 - lift), side
    )


def _within_reach(ui: Ui, state: State, player: int, first: int, box: Box) -> None:
    """Between the two throws: the squares that the second can lead to, each under the total that it takes."""
    highway, traveller = state.edition.highway, state.players[player]
    cells = [_cell(box, slot) for slot in range(_SLOTS)][:: -1 if traveller.homeward else 1]
    _put(ui, highway, traveller.square, cells[0])
    _pawn(ui, state, player, cells[0])
    ui.text(f"+{first}", cells[1], theme.HEADLINE, theme.INK, "centre", face="heavy", narrow=True)
    for total, cell in zip(range(2, 2 * numbers.DIE_FACES + 1), cells[2:], strict=True):
        _put(ui, highway, landing_square(state, player, first + total), cell)
        tag = Box(cell.x + 14, cell.y - 84, cell.w - 28, 76)
        ui.framed(tag, theme.WHITE, theme.INK, 3, 16)
        ui.text(str(total), tag, theme.HEADLINE, align="centre", face="heavy")


def first_throw(state: State, player: int) -> int | None:
    pending = state.pending
    return pending.first if isinstance(pending, decisions.Travel) and pending.player == player else None


def draw(state: State, player: int, pawns: Sequence[tuple[int, float]], box: Box, ui: Ui) -> None:
    """The road slides by under the traveller, who hops from square to square."""
    highway, traveller = state.edition.highway, state.players[player]
    ui.panel(box, theme.MEADOW, 24)
    if first := first_throw(state, player):
        return _within_reach(ui, state, player, first, box)
    at = dict(pawns).get(player, traveller.square)
    left = at - (_SLOTS - 1 - _BEHIND if traveller.homeward else _BEHIND)
    left = max(0, min(left, highway.last + 1 - _SLOTS))
    numbers_seen = range(math.floor(left), min(highway.last + 1, math.ceil(left) + _SLOTS))
    clip = ui.surface.get_clip()
    ui.surface.set_clip(ui.rect(box.inset(12, 0)).clip(clip))
    for number in numbers_seen:
        _put(ui, highway, number, _cell(box, number - left))
    others = [(other, square) for other, square in pawns if other != player and round(square) in numbers_seen]
    for other, square in others:
        _pawn(ui, state, other, _cell(box, square - left), side=54)
    ui.surface.set_clip(clip)
    here = _cell(box, at - left)
    _pawn(ui, state, player, here, 10 * abs(math.sin(at * math.pi)))
    words = member_name(state, player)
    if traveller.haul.value and at == traveller.square:
        words += " · " + _("carries {n}", n=traveller.haul.value)
    width = min(680, ui.width(words, theme.LARGE, "heavy") + 32)
    x = here.x - width - 4 if at - left > _SLOTS / 2 - 0.5 else here.x + here.w + 4
    tag = Box(x, box.y + 8, width, 62)
    ui.panel(tag, theme.WHITE, 16)
    return ui.text(words, tag.inset(12, 0), theme.LARGE, align="centre", face="heavy", narrow=True)
