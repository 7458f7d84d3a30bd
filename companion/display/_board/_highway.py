"""The highway: a winding road from the Bazar to the nuevo mundo, and everyone on it."""

import math
from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter

import pygame

from companion._box import Box, Point
from companion._emblems import RESOURCES
from companion._i18n import _
from companion._signs import crest, pawn, pawn_colour
from companion._wording import member_name
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._canvas import Canvas
from companion.display._ui import Ui
from companion.engine import Highway, State

_BENDS = 5
_SWING = 20
_HALF_WIDTH = 21
_TAGS = 40
_NARROWED = 0.85
_WINDING = 150  # in a lower box the road is straight and bare


def spot(highway: Highway, square: float, box: Box) -> Point:
    along = square / highway.last
    x = box.x + 60 + (box.w - 120) * along
    if box.h < _WINDING:
        return x, box.y + box.h - 30
    return x, box.y + _TAGS + 56 + _SWING * math.sin(along * _BENDS * math.tau)


def _edge(highway: Highway, square: float, box: Box, side: float) -> Point:
    (x0, y0), (x1, y1) = spot(highway, square - 0.01, box), spot(highway, square + 0.01, box)
    reach = side / math.hypot(x1 - x0, y1 - y0)
    return x0 - (y1 - y0) * reach, y0 + (x1 - x0) * reach


@lru_cache(maxsize=4)
def _scenery(highway: Highway, box: Box, scale: float, scale_y: float) -> pygame.Surface:
    """Everything that never moves."""
    ui = Canvas.for_part(box, scale, scale_y)
    ui.surface.fill(theme.NIGHT)
    ui.panel(box, theme.MEADOW, 24)
    pitch = (box.w - 120) / highway.last
    steps = max(1, round(pitch / 10))
    for square in range(highway.last + 1):
        marks = [max(0, min(highway.last, square - 0.5 + n / steps)) for n in range(steps + 1)]
        shades = (
            ((214, 44, 52), (186, 30, 40)) if highway.is_red(square) else (theme.ASPHALT, (112, 108, 124))
        )
        outline = [_edge(highway, m, box, -_HALF_WIDTH) for m in marks] + [
            _edge(highway, m, box, _HALF_WIDTH) for m in reversed(marks)
        ]
        ui.shape(outline, shades[square % 2])
        if highway.is_red(square) and square % 2:  # a kerb, so that the zone is told by more than colour
            for side in (-_HALF_WIDTH, _HALF_WIDTH):
                ui.line(
                    _edge(highway, marks[0], box, side), _edge(highway, marks[-1], box, side), theme.WHITE, 6
                )
    if box.h >= _WINDING:
        _contents(ui, highway, box)
    side = 78 if box.h >= _WINDING else 52
    ui.picture((art.stall,), spot(highway, 0, box._replace(x=box.x - 14)), side)
    ui.picture((art.gate,), spot(highway, highway.last, box._replace(x=box.x + 14)), side)
    return ui.surface


def _contents(ui: Canvas, highway: Highway, box: Box) -> None:
    """A token on each square that pays, each Regreso, and the number of every tenth."""
    across = max(12, min(28, (box.w - 120) / highway.last))
    for number, content in enumerate(highway.squares):
        if content.tokens.value:  # the close-up has the rest
            most = max(zip(content.tokens, RESOURCES, strict=True))[1]
            ui.picture((art.token, most), spot(highway, number, box), across - 2)
    for number, content in enumerate(highway.squares):
        if content.shortcut:
            aside = _HALF_WIDTH * bool(content.tokens.value)
            ui.picture((art.badge, "back", theme.TEAL), _edge(highway, number, box, aside), across + 4)
    every = 10 if highway.last > 30 else 5
    for number in range(every, highway.last, every):
        x = spot(highway, number, box)[0]
        ui.text(str(number), Box(x - 30, box.y + box.h - 33, 60, 30), theme.SMALL, align="centre")


def content(state: State) -> object:
    away = [(n, player) for n, player in enumerate(state.players) if player.place in ("highway", "crossed")]
    return state.edition, away


def _who(state: State, player: int) -> str:
    who = state.players[player]
    serves = who.family if who.employer is None else who.employer
    hired = "" if who.employer is None and serves == who.origin else " " + crest(state, serves)
    return pawn(state, player) + member_name(state, player) + hired


def _tag(ui: Ui, state: State, player: int, width: float) -> str:
    """As much as fits. The name goes last, since the pawn already shows the square."""
    traveller, name = state.players[player], member_name(state, player)
    who = _who(state, player)
    where = _("back at {n}", n=traveller.square) if traveller.homeward else _("at {n}", n=traveller.square)
    haul = _("carries {n}", n=traveller.haul.value) if traveller.haul.value else ""
    tags = [f"{who} · {where}" + f" · {haul}" * bool(haul), f"{who} · {where}", who]
    tags += [pawn(state, player) + name[:letters].rstrip() + "." for letters in range(len(name) - 2, 1, -1)]
    return next(
        (tag for tag in tags if ui.width(tag, theme.SMALL) * _NARROWED <= width - 14), pawn(state, player)
    )


def _shares(wanted: Sequence[float], total: float) -> list[float]:
    """Each tag's room: equal parts, with what a short name does not need going to the long ones."""
    level, left = total / len(wanted), total
    for count, width in enumerate(sorted(wanted)[:-1], 1):
        if width < level:
            left -= width
            level = left / (len(wanted) - count)
    spare = max(0, total - sum(wanted)) / len(wanted)
    return [min(width, level) + spare for width in wanted]


def _spread(wanted: Sequence[float], widths: Sequence[float], row: Box) -> list[float]:
    """Left edges as near to those wanted as they can be without touching or leaving the row."""
    lefts, free = [], row.x
    for x, width in zip(wanted, widths, strict=True):
        lefts.append(max(x - width / 2, free))
        free = lefts[-1] + width + 4
    free = row.x + row.w
    for n in reversed(range(len(lefts))):
        lefts[n] = min(lefts[n], free - widths[n])
        free = lefts[n] - 4
    return lefts


def _caption(state: State, row: Box, ui: Ui) -> None:
    highway = state.edition.highway
    text = _(
        "Highway to the nuevo mundo: {n} squares, red zone from {first} to {last}",
        n=highway.last,
        first=highway.red_zone[0],
        last=highway.red_zone[1],
    )
    ui.text(text, row, theme.NOTE, align="centre")


def draw(state: State, pawns: Sequence[tuple[int, float]], box: Box, ui: Ui) -> None:
    highway = state.edition.highway
    ui.surface.blit(_scenery(highway, box, ui.scale, ui.scale_y), ui.rect(box))
    row = box.inset(14, 6).top(_TAGS)[0]
    if crossed := [player for player in state.players if player.place == "crossed"]:
        best = max(player.haul.value for player in crossed)
        text = _("Crossed: {n}, with up to {best}", n=len(crossed), best=best)
        label, row = row.right(ui.width(text, theme.SMALL) + 20, 6)
        ui.panel(label, theme.TEAL, 12)
        ui.text(text, label, theme.SMALL, theme.WHITE, "centre")
    pawns = sorted((each for each in pawns if state.players[each[0]].place == "highway"), key=itemgetter(1))
    if not pawns:
        return _caption(state, row, ui)
    names = [_who(state, player) for player, _square in pawns]
    rooms = _shares([ui.width(name, theme.SMALL) * _NARROWED + 15 for name in names], row.w - 4 * len(pawns))
    tags = [_tag(ui, state, player, room) for (player, _square), room in zip(pawns, rooms, strict=True)]
    widths = [min(room, ui.width(tag, theme.NOTE) + 18) for tag, room in zip(tags, rooms, strict=True)]
    feet = [spot(highway, square, box) for _player, square in pawns]
    lefts = _spread([x for x, _y in feet], widths, row)
    stands = [left + 8 for left in _spread([x for x, _y in feet], [16] * len(pawns), box.inset(30, 0))]
    for (player, _square), (_x, y), x, left, width in zip(pawns, feet, stands, lefts, widths, strict=True):
        ui.line((max(left + 14, min(x, left + width - 14)), row.y + row.h - 2), (x, y - 20), theme.INK, 2)
        ui.picture((art.walker, pawn_colour(state, player)), (x, max(y - 6, row.y + row.h + 28)), 62)
    for tag, left, width in zip(tags, lefts, widths, strict=True):
        label = Box(left, row.y, width, row.h)
        ui.framed(label, theme.WHITE, theme.INK, 2, 12)
        ui.text(tag, label.inset(5, 2), theme.NOTE, align="centre")
    return None
