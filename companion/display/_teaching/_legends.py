"""What the board's symbols mean, and what the keys do."""

from collections.abc import Sequence

from companion._box import Box
from companion._i18n import _
from companion._signs import sign
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._props import room_block
from companion.display._ui import Ui
from companion.engine import numbers


def _entries(ui: Ui, body: Box, meanings: Sequence[str], width: float) -> list[Box]:
    """Write the meanings down two columns; gives the place to the left of each."""
    cells = [cell for column in body.columns(2, 24) for cell in column.rows(-(-len(meanings) // 2), 8)]
    places = []
    for meaning, cell in zip(meanings, cells, strict=False):
        ui.panel(cell, theme.WHITE, 14)
        place, words = cell.inset(12, 2).left(width, 16)
        ui.text(meaning, words, theme.BODY)
        places.append(place)
    return places


def draw_symbols(ui: Ui, body: Box) -> None:
    pictures: dict[art.Picture, str] = {
        (art.crest, "red"): _("A family: each has its own colour and symbol"),
        (art.pawn, "red"): _("One for each person at home"),
        (art.estado,): _("The Estado: this family started the game"),
        (art.award,): _("Awards, for joining Coperachas"),
        (art.bolt,): _("Turns of two actions to come"),
        (art.token, "coltan"): _("Coltán, worth {n} tokens", n=numbers.COLTAN_VALUE),
        (art.gear, theme.INK): "Taller",
        (art.shield, theme.TEAL): _("Búnker: saves the house from the Cataclismo"),
        (art.badge, "back", theme.TEAL): _("Regreso al Bazar: land here and you may come home"),
        (room_block, ("room", "kitchen"), 0): _("A room that the family has built"),
    }
    others = _("A traveller, and their square"), _("A house after the name: who hired them")
    *places, tag, hired = _entries(ui, body, [*pictures.values(), *others], 230)
    for picture, place in zip(pictures, places, strict=True):
        ui.picture(picture, place.centre, 84)
    pawn = sign("pawn", "blue")
    for place, text in (
        (tag, f"{pawn}Ana · " + _("at {n}", n=38)),
        (hired, f"{pawn}Ana {sign('crest', 'yellow')}"),
    ):
        ui.framed(place.middle(place.w, 64), theme.WHITE, theme.INK, 2, 12)
        ui.text(text, place.middle(place.w - 10, 56), theme.BODY, align="centre")


def draw_keys(ui: Ui, body: Box, keys: dict[str, str]) -> None:
    for key, place in zip(keys, _entries(ui, body, list(keys.values()), 220), strict=True):
        cap = place.middle(place.w, 58)
        ui.panel(cap, theme.INK, 12)
        ui.text(key, cap.inset(6, 0), theme.BODY, theme.WHITE, "centre", face="heavy")
