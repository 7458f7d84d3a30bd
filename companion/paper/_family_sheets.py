"""Each family's sheet (its card, its Hogar and the Tabla de Valores), and the tiles that go on it."""

import math
from collections.abc import Sequence

from companion._box import Box
from companion._i18n import _, ngettext
from companion._wording import points_text
from companion.engine import Edition, FamilyCard, Tile
from companion.paper import _art as art
from companion.paper._fonts import BOLD, TITLE
from companion.paper._pen import CREAM, INK, MUTED, ROSA, RULE, TEAL, Pen, tint
from companion.paper._table import Column, table

_TILE_W, _TILE_H = 104.0, 52.0
_COLUMNS, _ROWS = 4, 13
TILES_PER_PAGE = _COLUMNS * _ROWS
_NAMES_THAT_FIT = 48


def _family_card(pen: Pen, box: Box, family: FamilyCard) -> None:
    pen.rect(box, None, art.LINE[family.colour], 2, 14)
    badge, words = box.inset(14, 10).left(64, 14)
    art.emblem(pen, family.colour, badge.cx, badge.cy, 30)
    name, words = words.top(28)
    pen.text(name, family.name, TITLE, 22)
    start, description = words.bottom(16, 2)
    pen.text(description, family.description, size=10, colour=MUTED)
    label, tokens = start.left(84)
    pen.text(label, _("You start with"), BOLD, 10)
    art.heap(pen, tokens, family.starting_tokens, 12)


def _house(pen: Pen, box: Box, edition: Edition, family: FamilyCard) -> None:
    colour, count = art.LINE[family.colour], len(edition.tiles)
    columns = 3 if count <= 9 else 4
    rows = math.ceil(count / columns)
    gap = min(
        16, (box.h - 60 - rows * _TILE_H) / (rows + 1), (box.w - 44 - columns * _TILE_W) / (columns + 1)
    )
    w, h = columns * (_TILE_W + gap) + gap, rows * (_TILE_H + gap) + gap
    roof_h = min(110, box.h - h)
    walls = Box(box.cx - w / 2, box.cy - (h - roof_h) / 2, w, h)
    pen.rect(walls, None, colour, 2)
    eaves = [(walls.x - 20, walls.y), (walls.cx, walls.y - roof_h), (walls.x2 + 20, walls.y)]
    pen.shape(eaves, CREAM, colour, 2)
    pen.rule(box, walls.y2, colour, 2)
    pen.text(Box(walls.x, walls.y - roof_h * 0.55, w, roof_h * 0.5), "Hogar", TITLE, 26, INK, "centre")
    for tile, slot in zip(edition.tiles, walls.inset(gap).grid(columns * rows, columns, gap), strict=False):
        pen.rect(slot, None, RULE, 0.9, 4, (3, 3))
        price, name = slot.inset(6).bottom(16)
        pen.text(name, tile.name, BOLD, 10, MUTED, "centre")
        art.heap(pen, price, tile.price, 9, "centre")


def needs_text(edition: Edition, tile: Tile) -> str:
    """What must be built first; a long list goes by the tiles' numbers."""
    names = [edition.tiles[needed].name for needed in tile.needs]
    if len(", ".join(names)) > _NAMES_THAT_FIT:
        names = [f"#{needed + 1}" for needed in tile.needs]
    rooms = [ngettext("{n} room", "{n} rooms", tile.needs_rooms)] if tile.needs_rooms else []
    return ", ".join(rooms + names)


def price_row(pen: Pen, tile: Tile, name: Box, price: Box, points: Box) -> None:
    pen.text(name, tile.name, BOLD, 10)
    art.heap(pen, price, tile.price, 10)
    pen.text(
        points, _("Victory") if tile.kind == "yacht" else points_text(tile.points), BOLD, 10, align="right"
    )


def _values(pen: Pen, box: Box, edition: Edition) -> None:
    title, box = box.top(22)
    pen.text(title, "Tabla de Valores", TITLE, 14, ROSA)
    pen.text(title, _("One purchase for each family in each market"), size=8, colour=MUTED, align="right")
    columns = [
        Column("#", 0.5),
        Column(_("Extension"), 3.2),
        Column(_("Price"), 3.4),
        Column(_("Build first"), 4.6),
        Column(_("Points"), 1.3, "right"),
    ]
    rows = table(pen, box, columns, len(edition.tiles))
    for number, (tile, (place, name, price, needs, points)) in enumerate(
        zip(edition.tiles, rows, strict=True), 1
    ):
        pen.text(place, str(number), size=8, colour=MUTED)
        price_row(pen, tile, name, price, points)
        pen.text(needs, needs_text(edition, tile) or "–")


def family_page(edition: Edition, family: FamilyCard, pen: Pen) -> None:
    card, rest = pen.area.top(104, 14)
    values, house = rest.bottom(min(280, 22 + 21 * (len(edition.tiles) + 1)), 10)
    _family_card(pen, card, family)
    _house(pen, house, edition, family)
    _values(pen, values, edition)


def tiles_page(tiles: Sequence[Tile], pen: Pen) -> None:
    body = art.heading(pen, _("Extensions"), _("Cut them out. They stay in the bank until they are bought."))
    w = _TILE_W * _COLUMNS
    cells = Box(body.cx - w / 2, body.y + 4, w, _TILE_H * _ROWS).grid(TILES_PER_PAGE, _COLUMNS)[: len(tiles)]
    art.cut_marks(pen, cells)
    for tile, cell in zip(tiles, cells, strict=True):
        colour = TEAL if tile.kind == "room" else ROSA
        pen.rect(cell.inset(3.5), None, tint(colour, 0.7), 1.2, 6)
        picture, name = cell.inset(8, 7).left(28, 3)
        art.pictogram(pen, tile.kind, picture.cx, picture.cy, 12, colour)
        pen.text(name, tile.name, TITLE, 12, INK, "centre")
