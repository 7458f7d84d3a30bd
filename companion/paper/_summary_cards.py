"""Each family's summary card: a turn, the actions, the prices and what scores."""

from collections.abc import Sequence

from companion._box import Box
from companion._i18n import _
from companion._wording import card_name, listed, points_text, share_words, term_name, tokens_text, value_text
from companion.engine import Edition, FamilyCard, numbers
from companion.paper import _art as art
from companion.paper._cover import POINTS_EACH
from companion.paper._family_sheets import needs_text, price_row
from companion.paper._fonts import BLACK, BOLD, TEXT, TITLE, sizes
from companion.paper._pagination import Part, together
from companion.paper._pen import CREAM, MUTED, ROSA, TEAL, Pen
from companion.paper._table import Column, table

PER_PAGE = 2
_LABEL_W = 62


def turn_lines() -> list[tuple[str, str]]:
    """The actions come first, in the order of their keys on the screen."""
    return [
        (
            card_name("desafio"),
            _(
                "The rival answers: if right, they take {tokens} from you. If not, you may, and take {n}.",
                tokens=value_text(numbers.DESAFIO_PRIZE),
                n=numbers.REBOTE_PRIZE,
            ),
        ),
        (card_name("reto"), _("Pass a test and win part of the Bazar. Failing costs nothing.")),
        (
            card_name("coperacha"),
            _(
                "You take part of the Bazar. Whoever joins pays, and gets an award and {n} double turns.",
                n=numbers.DOUBLE_TURNS,
            ),
        ),
        (
            _("Highway"),
            _("A child leaves, in silence. They may bring the Bazar home, or cross and win alone."),
        ),
        (
            _("Hire"),
            _(
                "Another family's traveller in the red zone, for {share} of your tokens, at least {n}.",
                share=share_words(numbers.FEE_SHARE),
                n=numbers.MIN_FEE,
            ),
        ),
    ]


def _afterwards() -> list[tuple[str, str]]:
    return [
        (_("Market"), _("After the action: buy one extension, and trade what you like.")),
        (
            _("Tax"),
            _(
                "{tokens} a round. If you cannot pay, you trade or sell; or else you all leave.",
                tokens=value_text(numbers.TAX),
            ),
        ),
        (
            "Coltán",
            _(
                "Worth {n}. A Taller yields {tokens} a turn.",
                n=numbers.COLTAN_VALUE,
                tokens=tokens_text(numbers.TALLER_YIELD),
            ),
        ),
    ]


def _line(pen: Pen, number: int, label: str, text: str, width: float, size: float) -> Part:
    def draw(box: Box) -> None:
        mark, rest = box.left(15, 3)
        name, words = rest.left(_LABEL_W, 3)
        if number:
            art.numbered(pen, mark.cx, mark.cy, 6.5, str(number), ROSA)
        pen.text(name, label, BLACK, size, ROSA if number else TEAL)
        pen.text(words, text, size=size)
        pen.rule(box, box.y2, weight=0.4)

    return Part(pen.measure(text, width - _LABEL_W - 21, TEXT, size).height + size * 0.6, draw)


def _turn(pen: Pen, box: Box) -> None:
    title, box = box.top(22)
    pen.text(title, _("Your turn: all agree on one action"), TITLE, 14, ROSA)
    lines = [*enumerate(turn_lines(), 1), *((0, line) for line in _afterwards())]
    columns = (together([_line(pen, n, *line, box.w, size) for n, line in lines]) for size in sizes(10.5))
    next(column for column in columns if column.height <= box.h).draw(box)


def _prices(pen: Pen, box: Box, edition: Edition) -> None:
    title, box = box.top(22)
    pen.text(title, "Tabla de Valores", TITLE, 14, ROSA)
    asking: dict[str, list[str]] = {}
    for tile in edition.tiles:
        asking.setdefault(needs_text(edition, tile), []).append(tile.name)
    needs = [
        _("{tiles}: first {what}.", tiles=listed(names), what=what) for what, names in asking.items() if what
    ]
    foot, box = box.bottom(21 if needs else 0, 2)
    if needs:
        pen.text(foot, " ".join(needs), size=8, colour=MUTED)
    columns = [Column(_("Extension"), 4.2), Column(_("Price"), 5.2), Column(_("Points"), 1.9, "right")]
    for tile, cells in zip(
        edition.tiles, table(pen, box, columns, len(edition.tiles), head_h=13), strict=True
    ):
        price_row(pen, tile, *cells)


def _winning(pen: Pen, box: Box) -> None:
    pen.rect(box, CREAM, radius=8)
    who, points = box.inset(8, 4).rows(2)
    order = _("The Yate wins. If nobody buys it, someone who crossed; if nobody did, the most points.")
    pen.text(who, order, BOLD, 9)
    each = (f"{term_name(kind)} {'+' * (n > 0)}{points_text(n)}" for kind, n in POINTS_EACH.items())
    pen.text(points, _("Points besides the Tabla's: {terms}", terms=" · ".join(each)), size=9)


def summary_page(edition: Edition, families: Sequence[FamilyCard], pen: Pen) -> None:
    cells = pen.area.rows(PER_PAGE, 24)
    pen.rule(pen.area, pen.area.cy, dash=(4, 3))
    for family, cell in zip(families, cells, strict=False):
        pen.rect(cell, None, art.LINE[family.colour], 2, 14)
        head, body = cell.inset(14, 10).top(34, 2)
        badge, name = head.left(34, 8)
        art.emblem(pen, family.colour, badge.cx, badge.cy, 16)
        pen.text(name, family.name, TITLE, 20)
        turn, prices = body.left(body.w * 0.52, 14)
        winning, prices = prices.bottom(54, 5)
        _turn(pen, turn)
        _prices(pen, prices, edition)
        _winning(pen, winning)
