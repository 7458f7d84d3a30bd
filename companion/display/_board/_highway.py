"""The highway: the road from the Bazar to the nuevo mundo, and everyone on it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, repeat
from operator import itemgetter

import pygame

from companion._box import Box, Point
from companion._i18n import _
from companion._signs import crest, pawn, pawn_colour
from companion._wording import member_name
from companion.debrief import spread
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._canvas import Canvas
from companion.display._ui import Ui
from companion.engine import Highway, State

_TAGS = 46
_ROAD = 40
_NARROWED = 0.85


def spot(highway: Highway, square: float, box: Box) -> Point:
    return box.x + 70 + (box.w - 140) * square / highway.last, box.y + box.h - 8 - _ROAD / 2


@lru_cache(maxsize=1)
def _scenery(highway: Highway, box: Box, scale: float, scale_y: float) -> pygame.Surface:
    """Everything that never moves. The close-up has the squares' tokens."""
    ui = Canvas.for_part(box, scale, scale_y)
    ui.surface.fill(theme.NIGHT)
    ui.panel(box, theme.MEADOW, 24)
    pitch = spot(highway, 1, box)[0] - spot(highway, 0, box)[0]
    for number in range(highway.last + 1):
        (x, y), red = spot(highway, number, box), highway.is_red(number)
        square = Box(x - pitch / 2, y - _ROAD / 2, pitch, _ROAD)
        shades = ((214, 44, 52), (186, 30, 40)) if red else (theme.ASPHALT, (112, 108, 124))
        ui.surface.fill(shades[number % 2], ui.rect(square).inflate(2, 0))
        if red and number % 2:  # a kerb, so that the zone is told by more than colour
            ui.panel(square.top(6)[0], theme.WHITE, 0)
            ui.panel(square.bottom(6)[0], theme.WHITE, 0)
    for number, content in enumerate(highway.squares):
        if content.shortcut:
            ui.picture((art.badge, "back", theme.TEAL), spot(highway, number, box), 26)
    ui.picture((art.stall,), spot(highway, 0, box._replace(x=box.x - 30)), 52)
    ui.picture((art.gate,), spot(highway, highway.last, box._replace(x=box.x + 30)), 52)
    return ui.surface


def content(state: State) -> object:
    away = [(n, player) for n, player in enumerate(state.players) if player.place in ("highway", "crossed")]
    return state.edition, away


def _who(state: State, player: int) -> str:
    who = state.players[player]
    serves = who.family if who.employer is None else who.employer
    hired = "" if who.employer is None and serves == who.origin else " " + crest(state, serves)
    return pawn(state, player) + member_name(state, player) + hired


def _tag(ui: Ui, state: State, player: int, who: str, width: float) -> str:
    """As much as fits in large letters. The name goes last, since the pawn already shows the square."""
    traveller, name = state.players[player], member_name(state, player)
    where = _("back at {n}", n=traveller.square) if traveller.homeward else _("at {n}", n=traveller.square)
    haul = _("carries {n}", n=traveller.haul.value) if traveller.haul.value else ""
    tags = [
        f"{who} · {where}" + f" · {haul}" * bool(haul),
        f"{who} · {where}",
        f"{who} · {traveller.square}",
        who,
    ]
    tags += [pawn(state, player) + name[:letters].rstrip() + "." for letters in range(len(name) - 2, 1, -1)]
    sizes = chain((32, 32), repeat(theme.SMALL))
    fitting = (
        tag for tag, size in zip(tags, sizes, strict=False) if ui.width(tag, size) * _NARROWED <= width - 14
    )
    return next(fitting, pawn(state, player))


def _shares(wanted: Sequence[float], total: float) -> list[float]:
    """Each tag's room: equal parts, with what a short name does not need going to the long ones."""
    level, left = total / len(wanted), total
    for count, width in enumerate(sorted(wanted)[:-1], 1):
        if width < level:
            left -= width
            level = left / (len(wanted) - count)
    spare = max(0, total - sum(wanted)) / len(wanted)
    return [min(width, level) + spare for width in wanted]


def _caption(state: State, row: Box, ui: Ui) -> None:
    highway = state.edition.highway
    text = _(
        "Highway to the nuevo mundo: {n} squares, red zone from {first} to {last}",
        n=highway.last,
        first=highway.red_zone[0],
        last=highway.red_zone[1],
    )
    ui.text(text, row, theme.BODY, align="centre")


def draw(state: State, pawns: Sequence[tuple[int, float]], box: Box, ui: Ui) -> None:
    highway = state.edition.highway
    ui.surface.blit(_scenery(highway, box, ui.scale, ui.scale_y), ui.rect(box))
    row = box.inset(14, 4).top(_TAGS)[0]
    if crossed := [player for player in state.players if player.place == "crossed"]:
        best = max(player.haul.value for player in crossed)
        text = _("Crossed: {n}, with up to {best}", n=len(crossed), best=best)
        label, row = row.right(ui.width(text, theme.NOTE) + 20, 6)
        ui.panel(label, theme.TEAL, 12)
        ui.text(text, label, theme.NOTE, theme.WHITE, "centre")
    pawns = sorted((each for each in pawns if state.players[each[0]].place == "highway"), key=itemgetter(1))
    if not pawns:
        return _caption(state, row, ui)
    names = [_who(state, player) for player, _square in pawns]
    rooms = _shares([ui.width(name, theme.SMALL) * _NARROWED + 15 for name in names], row.w - 4 * len(pawns))
    tags = [_tag(ui, state, each[0], who, room) for each, who, room in zip(pawns, names, rooms, strict=True)]
    widths = [min(room, ui.width(tag, theme.BODY) + 22) for tag, room in zip(tags, rooms, strict=True)]
    xs, y = [spot(highway, square, box)[0] for _player, square in pawns], spot(highway, 0, box)[1]
    centres, stands = spread(xs, 4, row.x, row.x + row.w, widths), spread(xs, 20, row.x, row.x + row.w)
    for (player, _square), tag, x, centre, width in zip(pawns, tags, stands, centres, widths, strict=True):
        label = Box(centre - width / 2, row.y, width, row.h)
        ui.framed(label, theme.WHITE, theme.INK, 2, 12)
        ui.text(tag, label.inset(7, 0), theme.BODY, align="centre", narrow=True)
        ui.picture((art.walker, pawn_colour(state, player)), (x, y), 54)
    return None
