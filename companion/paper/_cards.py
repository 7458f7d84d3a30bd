"""The three decks, the Cataclismo, their common back, and the list of secrets."""

from collections.abc import Callable, Sequence
from functools import partial

import segno

from companion._box import Box
from companion._emblems import Rgb
from companion._i18n import _, ngettext
from companion._wording import card_name, option_label, share_text, share_words
from companion.engine import COLOURS, CardKind, Coperacha, Desafio, Edition, Reto, Share, numbers
from companion.paper import _art as art
from companion.paper._fonts import BLACK, BOLD, TEXT, TITLE, sizes
from companion.paper._pen import INK, MARIGOLD, MUTED, ROSA, RULE, TEAL, VIOLET, WHITE, Pen, tint

CARD_W = 174.0
_COLUMNS = 3
_GRID_H = 672.0
# Cards to a sheet, and the most letters that one of them holds in type that can be read.
_CAPACITY = {15: 330, 12: 440, 9: 680}
_FEWEST = 6
_CODE_SIDE = 44
SECRETS_PER_PAGE = 78

DECK_COLOURS: dict[CardKind, Rgb] = {"desafio": ROSA, "reto": TEAL, "coperacha": MARIGOLD}

Face = Callable[[Pen, Box], None]


def faces(edition: Edition) -> list[Face]:
    """Every card's face, deck after deck; the Cataclismo comes last, if there are cards to hide it among."""
    cards: list[Face] = [
        *(partial(_desafio, edition, n, card) for n, card in enumerate(edition.desafio, 1)),
        *(partial(_reto, edition, n, card) for n, card in enumerate(edition.reto, 1)),
        *(partial(_coperacha, n, card) for n, card in enumerate(edition.coperacha, 1)),
    ]
    return [*cards, _cataclysm] if cards else []


def per_page(edition: Edition) -> int:
    """As many cards to a sheet as the longest allows: a pile must be of one size.

    A QR code takes the room of 150 letters.
    """
    lengths = [
        *(len(card.question + card.solution) + sum(map(len, card.options)) for card in edition.desafio),
        *(len(card.text) + len(card.solution) + 150 * bool(card.secret) for card in edition.reto),
        *(len(card.project) for card in edition.coperacha),
    ]
    return next((count for count, most in _CAPACITY.items() if max(lengths, default=0) <= most), _FEWEST)


def card_height(edition: Edition) -> float:
    return _GRID_H * _COLUMNS / per_page(edition)


def _cells(pen: Pen, edition: Edition) -> list[Box]:
    """Centred across the page, so that backs printed on the reverse line up."""
    w, count = CARD_W * _COLUMNS, per_page(edition)
    return Box(pen.area.cx - w / 2, pen.area.y + art.HEADING_H + 4, w, _GRID_H).grid(count, _COLUMNS)


def card_page(edition: Edition, cards: Sequence[Face], pen: Pen) -> None:
    art.heading(pen, _("Action cards"), _("Cut along the marks. Only the facilitator holds a card."))
    cells = _cells(pen, edition)[: len(cards)]
    art.cut_marks(pen, cells)
    for face, cell in zip(cards, cells, strict=True):
        face(pen, cell.inset(9, 8))


def backs_page(edition: Edition, pen: Pen) -> None:
    art.heading(pen, _("Card backs"), _("Optional: print this page on the reverse of every sheet of cards."))
    for cell in _cells(pen, edition):
        x, y = cell.cx, cell.cy
        pen.shape(art.burst(x, y, *[59, 55] * 24), None, ROSA, 0.9)
        pen.circle(x, y, 50, None, TEAL, 0.6)
        pen.text(Box(x - 48, y - 12, 96, 24), "De par en par", TITLE, 13, INK, "centre")
        for colour, (dx, dy) in zip(COLOURS, ((-13, -26), (13, -26), (-13, 26), (13, 26)), strict=True):
            art.symbol(pen, colour, x + dx, y + dy, 9)


def _share(share: Share) -> str:
    if share.numerator == share.denominator:
        return _("the whole Bazar")
    return _("{share} of the Bazar", share=share_text(share))


def _head(pen: Pen, box: Box, kind: CardKind, number: int, note: str = "") -> Box:
    title, colour = card_name(kind), DECK_COLOURS[kind]
    strip, rest = box.top(16, 5)
    pen.rect(strip, tint(colour, 0.12), radius=4)
    pen.text(strip.inset(5, 0), title, TITLE, 10.5, colour)
    pen.text(strip.inset(5, 0), f"{note}   ·   #{number}" if note else f"#{number}", BOLD, 7, INK, "right")
    return rest


def _foot(pen: Pen, box: Box, height: float) -> tuple[Box, Box]:
    """Set apart what is not to be read out."""
    foot, rest = box.bottom(height, 6)
    pen.rule(foot, foot.y - 3, MUTED, 0.5, (1, 2.5))
    return rest, foot


def _hidden(pen: Pen, box: Box, text: str, size: float) -> Box:
    """Write upside down along the foot, and give the rest of the card."""
    body, foot = _foot(pen, box, pen.measure(text, box.w, TEXT, size, box.h * 0.3).height + 0.5)
    with pen.upside_down(foot):
        pen.text(foot, text, size=size, colour=MUTED)
    return body


def _desafio(edition: Edition, number: int, card: Desafio, pen: Pen, box: Box) -> None:
    body = _head(pen, box, "desafio", number, f"{edition.clocks.answer_s} s")
    if not card.options:
        body = _hidden(pen, body, _("You judge. Answer: {text}", text=card.solution), 8)
        pen.text(body, card.question, BOLD, 10, top=True)
        return
    body, foot = _foot(pen, body, 9)
    pen.text(foot, _("Right answer: option {n}", n=option_label(card.answer)), BOLD, 7, MUTED, "right")
    question, *options = (" ".join(text.split()) for text in (card.question, *card.options))
    for size in sizes(10):
        indent = size * 1.45
        asked = pen.measure(question, body.w, BOLD, size).height + size * 0.45
        heights = [
            pen.measure(text, body.w - indent, TEXT, size * 0.95).height + size * 0.15 for text in options
        ]
        if asked + sum(heights) <= body.h:
            break
    squeeze = min(1, body.h / (asked + sum(heights)))
    row, body = body.top(asked * squeeze)
    pen.text(row, question, BOLD, size, top=True)
    for place, (option, height) in enumerate(zip(options, heights, strict=True)):
        row, body = body.top(height * squeeze)
        label, words = row.left(indent)
        pen.text(label, f"{option_label(place)})", BLACK, size * 0.95, ROSA, top=True)
        pen.text(words, option, TEXT, size * 0.95, top=True)


def _reto(edition: Edition, number: int, card: Reto, pen: Pen, box: Box) -> None:
    body = _head(pen, box, "reto", number, f"{card.seconds or edition.clocks.reto_s} s")
    lines = [
        (_("Prize: {share}", share=_share(card.share)), BLACK, TEAL),
        (_("Needs a partner") if card.needs_partner else _("Can be played alone"), TEXT, MUTED),
    ]
    column = body
    if card.secret:
        # The code stands beside both the prize and the solution, which leaves the text more room.
        column = body.left(body.w - _CODE_SIDE - 7)[0]
        foot, body = body.bottom(_CODE_SIDE, 6)
        matrix = segno.make(card.secret, error="l", micro=False, encoding="utf-8").matrix
        pen.dots(foot.left(foot.w - _CODE_SIDE)[1], matrix)
        lines.insert(0, (_("Secret no. {n}", n=number), BLACK, INK))
    if card.solution:
        column = _hidden(pen, column, _("Solution: {text}", text=card.solution), 7)
    facts, above = column.bottom(11 * len(lines), 3)
    for row, (text, font, colour) in zip(facts.rows(len(lines)), lines, strict=True):
        pen.text(row, text, font, 8.5 if font == BLACK else 7.5, colour)
    pen.text(body._replace(h=min(body.h, above.h)), card.text, BOLD, 10, top=True)


def _coperacha(number: int, card: Coperacha, pen: Pen, box: Box) -> None:
    body, foot = _foot(pen, _head(pen, box, "coperacha", number), 22)
    warning, body = body.bottom(9, 2)
    pen.text(body, card.project, BOLD, 10, top=True)
    pen.text(
        warning,
        _("Cover what follows until all have said yes or no."),
        size=6.5,
        colour=MUTED,
        align="centre",
    )
    first, second = foot.rows(2)
    pays = ngettext("1. Each yes pays {n} token", "1. Each yes pays {n} tokens", card.contribution)
    with pen.upside_down(foot):
        pen.text(first, pays, size=8, align="centre")
        pen.text(second, _("2. The asker takes {share}", share=_share(card.share)), size=8, align="centre")


def _cataclysm(pen: Pen, box: Box) -> None:
    top, body = box.top(30, 2)
    pen.shape(art.burst(top.x + 16, top.cy, *[16, 8, 12, 8] * 5), tint(VIOLET, 0.2), VIOLET, 1)
    pen.text(top.left(40)[1], "Cataclismo", TITLE, 19, VIOLET)
    effects = (
        _(
            "Every family gives {share} of its tokens' value to the bank.",
            share=share_words(numbers.CATACLYSM_SHARE),
        ),
        _("Without a búnker, it also loses all it has built."),
        _("Travellers lose their haul and start again from the Bazar."),
    )
    for row, effect in zip(body.rows(len(effects)), effects, strict=True):
        pen.text(row, effect, BOLD, 9)


def secrets(edition: Edition) -> list[tuple[int, str]]:
    """Each Reto's secret, numbered by the card's place in its deck, as on the screen."""
    return [(number, card.secret) for number, card in enumerate(edition.reto, 1) if card.secret]


def secrets_page(entries: Sequence[tuple[int, str]], pen: Pen) -> None:
    body = art.heading(
        pen, _("List of secrets"), _("Keep it face down. Show one line, to the representative alone.")
    )
    columns = 2 if len(entries) <= SECRETS_PER_PAGE // 2 else 3
    rows = max(10, -(-len(entries) // columns))
    cells = [cell for column in body.columns(columns, 14) for cell in column.rows(max(rows, 16))[:rows]]
    for (number, secret), cell in zip(entries, cells, strict=False):
        label, words = cell.left(28, 6)
        pen.rect(label._replace(y=label.cy - 9, h=18), WHITE, TEAL, radius=9)
        pen.text(label, str(number), BLACK, 10, TEAL, "centre")
        pen.text(words.inset(0, 1), secret, BOLD, 12 if columns == 2 else 10)
        pen.rule(cell, cell.y2, RULE, 0.4)
