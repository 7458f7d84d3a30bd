"""What is cut out and handled: tokens, awards, the Estado, travellers, markers, and the role badges."""

from collections.abc import Callable, Sequence
from functools import partial

from companion._box import Box
from companion._emblems import RESOURCES, Rgb
from companion._i18n import _
from companion.engine import ROLES, Colour, Edition, Role
from companion.paper import _art as art
from companion.paper._fonts import BLACK, BOLD, TITLE
from companion.paper._pen import INK, MUTED, ROSA, TEAL, WHITE, Pen
from companion.paper._piece_counts import Supply, stock

_SIDE = 47.0
_COLUMNS, _ROWS = 11, 14
PER_PAGE = _COLUMNS * _ROWS

Piece = Callable[[Pen, Box], None]


def _role(role: Role, short: bool = False) -> str:
    if role in ("father", "mother"):
        return _("Father") if role == "father" else _("Mother")
    if short:
        return _("Elder") if role == "elder" else _("Younger")
    return _("Elder son or daughter") if role == "elder" else _("Younger son or daughter")


def _several(pen: Pen, box: Box, count: int, colour: Rgb) -> None:
    pen.rect(box.inset(4), WHITE, colour, 2, 6)
    pen.text(box.inset(6, 5).bottom(16)[0], f"×{count}", BLACK, 13, INK, "centre")


def _token(resource: str, count: int, pen: Pen, box: Box) -> None:
    if count == 1:
        art.emblem(pen, resource, box.cx, box.cy, 19)
    else:
        _several(pen, box, count, art.LINE[resource])
        art.symbol(pen, resource, box.cx, box.y + 17, 9)


def _award(count: int, pen: Pen, box: Box) -> None:
    if count == 1:
        art.award(pen, box.cx, box.cy, 20)
    else:
        _several(pen, box, count, ROSA)
        art.award(pen, box.cx, box.y + 17, 10.5)


def _marker(label: str, colour: Colour | None, pen: Pen, box: Box) -> None:
    """A family's, or with no colour, a traveller's way home."""
    pen.rect(box.inset(3), None, art.LINE[colour] if colour else TEAL, 1, 4, (3, 2))
    picture, words = box.inset(5).top(17)
    if colour:
        art.symbol(pen, colour, picture.cx, picture.cy, 7.5)
    else:
        art.u_turn(pen, picture.cx, picture.cy + 2, 9)
    pen.text(words, label, BLACK, 8, INK, "centre")


def _state(pen: Pen, box: Box) -> None:
    art.state_house(pen, box.cx, box.y + 19, 13)
    pen.text(box.inset(3).bottom(12)[0], "Estado", TITLE, 9, TEAL, "centre")


def _traveller(colour: Colour, role: Role, pen: Pen, box: Box) -> None:
    shoulders = art.arc(box.cx, box.y + 33, 16, 0.5, 1)
    pen.shape(shoulders, WHITE, art.LINE[colour], 1.6)
    pen.circle(box.cx, box.y + 10.5, 6.5, WHITE, art.LINE[colour], 1.6)
    art.symbol(pen, colour, box.cx, box.y + 25.5, 6)
    pen.text(box.inset(3, 2).bottom(11)[0], _role(role, short=True), BLACK, 8, INK, "centre")


def _supplied(draw: Callable[[int, Pen, Box], None], supply: Supply) -> list[Piece]:
    return [partial(draw, count) for count, copies in supply.items() for _copy in range(copies)]


def pieces(edition: Edition) -> list[Piece]:
    kit, colours = stock(edition), [family.colour for family in edition.families]
    pieces: list[Piece] = []
    for resource, supply in zip(RESOURCES, kit.tokens, strict=True):
        pieces += _supplied(partial(_token, resource), supply)
    pieces += [*_supplied(_award, kit.awards), _state]
    pieces += [partial(_traveller, colour, role) for colour in colours for role in ROLES]
    for label, each in (_("Double turn"), kit.double_turns), (_("Under contract"), kit.contracts):
        pieces += [partial(_marker, label, colour) for colour in colours for _copy in range(each)]
    return pieces + [partial(_marker, _("Homeward"), None)] * kit.homeward


def pieces_page(pieces: Sequence[Piece], pen: Pen) -> None:
    hint = _(
        "Rings are tokens and rosettes are awards; a framed one stands for several. "
        "Figures are travellers, and the rest are markers."
    )
    body = art.heading(pen, _("Tokens and pieces"), hint)
    w = _SIDE * _COLUMNS
    cells = Box(body.cx - w / 2, body.y + 6, w, _SIDE * _ROWS).grid(PER_PAGE, _COLUMNS)[: len(pieces)]
    art.cut_marks(pen, cells)
    for piece, cell in zip(pieces, cells, strict=True):
        piece(pen, cell)


def badges_page(edition: Edition, pen: Pen) -> None:
    hint = _("Deal them face down to form the families; then write your name and wear yours.")
    body = art.heading(pen, _("Role cards and badges"), hint)
    cells = body.inset(4, 5).grid(16, 2)
    art.cut_marks(pen, cells)
    members = [(family, role) for family in edition.families for role in ROLES]
    for (family, role), cell in zip(members, cells, strict=True):
        pen.rect(cell.inset(5), None, art.LINE[family.colour], 1.4, 9)
        badge, words = cell.inset(13, 9).left(48, 10)
        art.emblem(pen, family.colour, badge.cx, badge.cy, 22)
        name, words = words.top(12)
        pen.text(name, family.name, BOLD, 9, MUTED)
        title, blank = words.top(19)
        pen.text(title, _role(role), TITLE, 15)
        label, line = blank.bottom(10)[0].left(32)
        pen.text(label, _("Name"), size=7.5, colour=MUTED)
        pen.rule(line, line.y2 - 2, MUTED, 0.5)
