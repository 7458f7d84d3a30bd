"""A family's card: its house, tokens and members."""

from typing import NamedTuple

from companion._box import Box
from companion._emblems import FILL, ON_FILL, RESOURCES
from companion._i18n import _
from companion._room_pictures import tile_picture
from companion._signs import sign
from companion._wording import family_name, points_label
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._ui import Ui
from companion.engine import State


class Mood(NamedTuple):
    awaited: bool
    flashing: bool
    stuck: bool
    has_estado: bool
    wants: str
    points: float


def _block(ui: Ui, cell: Box, state: State, tile: int) -> None:
    picture = tile_picture(state.edition, tile)
    wall = theme.WALLS[tile % len(theme.WALLS)] if picture[0] == "room" else theme.SAND
    ui.framed(cell, wall, theme.INK, 2, 3)
    ui.picture(art.painted(picture), cell.centre, min(cell.w, cell.h) - 7)


def draw_house(ui: Ui, box: Box, state: State, family: int) -> None:
    """Built from the ground up: the Hogar first, and each new tile beside or above it."""
    tiles, built = state.edition.tiles, state.families[family].tiles
    standing = [tile for tile in built if tiles[tile].kind != "yacht"]
    across = 3 if len(standing) < 9 else 4 if len(standing) < 12 else 5
    slots = min(1 + sum(tile.kind != "yacht" for tile in tiles), max(3 * across, 1 + len(standing)))
    floors = max(3, -(-slots // across))
    grass, plot = box.bottom(6)
    ui.panel(grass, theme.LEAF, 3)
    plot = plot.inset(10, 0).top(26 if floors == 3 else 18)[1]
    cells = [cell for row in reversed(plot.rows(floors)) for cell in row.columns(across)]
    for cell in cells[len(standing) + 1 : slots]:
        ui.framed(cell.inset(3), theme.PAPER, theme.SAND, 2, 5)
    colour = FILL[state.edition.families[family].colour]
    used = cells[: len(standing) + 1]
    for level in sorted({cell.y for cell in used[-across:]}, reverse=True):
        row = [cell for cell in used[-across:] if cell.y == level]
        left, right = row[0].x - 8, row[-1].x + row[-1].w + 8
        rise = min(plot.y - box.y, (right - left) * 0.36)
        roof = [(left, level), (left + rise, level - rise), (right - rise, level - rise), (right, level)]
        ui.shape(roof, theme.CLAY)
    ui.framed(cells[0], colour, theme.INK, 2, 3)
    ui.panel(cells[0].middle(cells[0].w * 0.4, cells[0].h).top(cells[0].h * 0.32)[1], theme.INK, 3)
    for cell, tile in zip(used[1:], standing, strict=True):
        _block(ui, cell, state, tile)


def _marks(state: State, family: int, points: float) -> str:
    held = state.families[family]
    marks = [f"{held.awards}{sign('award')}"] if held.awards else []
    if held.double_turns:
        marks.append(f"{held.double_turns}{sign('bolt')}")
    return " ".join([*marks, points_label(points)])


def content(state: State, family: int) -> object:
    """All that the card shows, so that another family's traveller does not have it drawn again."""
    return state.edition, state.families[family], len(state.at_home(family))


def draw(state: State, family: int, mood: Mood, box: Box, ui: Ui) -> None:
    held, colour = state.families[family], state.edition.families[family].colour
    if mood.awaited or mood.flashing:
        ui.panel(box, theme.WHITE if mood.flashing else theme.MARIGOLD, 24, under=box.inset(7))
    card = box.inset(7)
    ui.panel(card, theme.MARIGOLD if mood.flashing else theme.PAPER, 18)
    head, body = card.top(48)
    ui.panel(head, FILL[colour], 18)
    ui.panel(head.bottom(18)[0], FILL[colour], 0)
    ui.panel(head.bottom(2)[0], theme.EDGE, 0)
    mark, name = head.inset(10, 0).left(40, 8)
    ui.picture((art.crest, colour), mark.centre, 38)
    if mood.has_estado:
        mark, name = name.right(38, 4)
        ui.picture((art.estado,), mark.centre, 38)
    ui.text(family_name(state, family), name, 32, ON_FILL[colour], face="heavy")
    if not held.standing:
        return ui.text(_("Disbanded"), body, theme.LARGE, theme.MUTED, "centre", face="title")
    house, purse = body.inset(8, 4).left(164, 4)
    draw_house(ui, house, state, family)
    line, purse = purse.bottom(34)
    wants, purse = purse.bottom(34)
    ui.text(mood.wants, wants, 26, theme.INK if mood.flashing else theme.TEAL, "centre", narrow=True)
    for name_, count, cell in zip(RESOURCES, held.tokens, purse.columns(5), strict=True):
        number, above = cell.bottom(46)
        ui.picture((art.token, name_), above.centre, 38)
        ui.text(
            str(count),
            number.inset(4, 0),
            36,
            theme.INK if count else theme.MUTED,
            "centre",
            face="heavy",
            narrow=True,
        )
    if mood.stuck:
        ui.panel(line, theme.ALARM, 10)
        return ui.text(_("Buzzer stuck"), line, theme.NOTE, theme.WHITE, "centre")
    people, marks = line.left(84, 2)
    home = len(state.at_home(family))
    for n in range(home):
        ui.picture(
            (art.pawn, colour), (people.x + 14 + n * min(19, 58 / max(1, home - 1)), people.centre[1]), 30
        )
    return ui.text(_marks(state, family, mood.points), marks, 26, align="right")


def draw_chip(state: State, family: int, mood: Mood, box: Box, ui: Ui) -> None:
    """The family in one line, while its purse has stepped back: only how many tokens it has."""
    held, colour = state.families[family], state.edition.families[family].colour
    if mood.awaited or mood.flashing:
        ui.panel(box, theme.WHITE if mood.flashing else theme.MARIGOLD, 18)
    ground, ink = (theme.MARIGOLD, theme.INK) if mood.flashing else (theme.DUSK, theme.WHITE)
    ground = theme.ALARM if mood.stuck and not mood.flashing else ground
    ui.panel(box.inset(4), ground, 14)
    mark, rest = box.inset(10, 4).left(50, 6)
    ui.picture((art.crest, colour), mark.centre, 48)
    value, words = rest.right(76, 4)
    ui.text(
        str(held.tokens.value) if held.standing else "", value, 42, ink, "right", face="heavy", narrow=True
    )
    name = (
        _("Buzzer stuck") if mood.stuck else family_name(state, family) if held.standing else _("Disbanded")
    )
    if not ui.fit(name, words, theme.NOTE).clipped:  # else the crest says who they are
        ui.text(name, words, theme.NOTE, ink)
