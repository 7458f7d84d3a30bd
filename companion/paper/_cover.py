"""The kit's first page: what is in it, how to prepare it, and a score sheet."""

from collections.abc import Sequence

from companion._box import Box
from companion._i18n import _
from companion._wording import points_text, term_name
from companion.engine import Edition, numbers
from companion.paper import _art as art
from companion.paper._fonts import BLACK, BOLD, TITLE
from companion.paper._pen import INK, MUTED, ROSA, RULE, TEAL, Pen
from companion.paper._table import Column, table

POINTS_EACH = {
    "awards": numbers.AWARD_POINTS,
    "hires": numbers.HIRE_POINTS,
    "travelling": numbers.TRAVELLING_POINTS,
    "crossed": numbers.CROSSED_POINTS,
}


def _contents(pen: Pen, box: Box, contents: Sequence[tuple[str, range]]) -> None:
    title, box = box.top(20, 3)
    pen.text(title, _("In this kit"), TITLE, 14, TEAL)
    for (name, pages), row in zip(contents, box.rows(12), strict=False):
        words, figures = row.split(5, 1)
        pen.text(words, name, size=10)
        span = f"{pages[0]}–{pages[-1]}" if len(pages) > 1 else str(pages[0])
        pen.text(figures, span, BOLD, 10, align="right")
        pen.rule(row, row.y2, RULE, 0.5, (0.5, 2.5))


def _steps(pen: Pen, box: Box, has_cards: bool) -> None:
    title, box = box.top(20, 6)
    pen.text(title, _("Getting ready"), TITLE, 14, TEAL)
    steps = (
        _("Print on one side, at actual size. Black and white works: each colour has its symbol."),
        _("Cut out every sheet that has cut marks. Card stock makes sturdier pieces."),
        _(
            "Bring {n} dice or more, blank paper and pencils; without the companion, a timer too.",
            n=numbers.PAIR,
        ),
        _(
            "If the companion shows the cards, do not print them. "
            "If you draw printed ones, tell it so when you set the game up."
        )
        if has_cards
        else _("This edition has no cards of its own: play with those of your box."),
    )
    for number, step in enumerate(steps, 1):
        mark, words = box.left(16, 7)
        art.numbered(pen, mark.cx, mark.y + 7, 7.5, str(number), ROSA)
        box = box.top(pen.text(words, step, size=10, top=True) + 12)[1]


def _score_sheet(pen: Pen, box: Box, edition: Edition) -> None:
    title, box = box.top(20, 4)
    title, hint = title.left(130)
    pen.text(title, _("Score sheet"), TITLE, 14, TEAL)
    pen.text(
        hint,
        _(
            "Count those whom the family hired and who are travelling or have joined it, and its own "
            "members who are on the highway or have crossed."
        ),
        size=8,
        colour=MUTED,
        align="right",
    )
    columns = [Column("", 1.3), Column(_("Points each"), 1.1), *[Column("", 1.2)] * len(edition.families)]
    terms = [(term_name(kind), _("See the Tabla")) for kind in ("rooms", "workshop")]
    terms += [
        (term_name(kind), f"{'+' * (each > 0)}{points_text(each)}") for kind, each in POINTS_EACH.items()
    ]
    rows = table(pen, box, columns, len(terms) + 1, head_h=36)
    for (name, each), cells in zip(terms, rows, strict=False):
        pen.text(cells[0], name, BOLD, 10)
        pen.text(cells[1], each, size=10, colour=MUTED)
    pen.text(rows[-1][0], _("Total"), BLACK, 11)
    pen.rule(box, rows[-1][0].y - 0.5, INK, 0.8)
    for family, cell in zip(edition.families, rows[0][2:], strict=True):
        pen.line([(cell.x - 3, box.y), (cell.x - 3, box.y2)], weight=0.4)
        mark, words = Box(cell.x, box.y + 2, cell.w, 32).left(14, 3)
        art.symbol(pen, family.colour, mark.cx, mark.cy, 7)
        pen.text(words, family.name, BOLD, 8.5)


def cover_page(edition: Edition, contents: Sequence[tuple[str, range]], pen: Pen) -> None:
    flags, rest = pen.area.top(56, 18)
    art.papel_picado(pen, flags, 9)
    title, rest = rest.top(66)
    pen.text(title, "De par en par", TITLE, 54, INK, "centre")
    subtitle, rest = rest.top(26, 4)
    pen.text(subtitle, _("Print and play") + f" · {edition.name}", TITLE, 18, ROSA, "centre")
    notice, rest = rest.top(34, 12)
    pen.text(notice.inset(30, 0), edition.notice, size=10, colour=MUTED, align="centre", top=True)
    lists, sheet = rest.top(228, 20)
    left, right = lists.columns(2, 28)
    _contents(pen, left, contents)
    _steps(pen, right, has_cards=edition.has_cards)
    _score_sheet(pen, sheet, edition)
