"""The facilitator's guide: the whole game and the companion's keys on one page."""

from itertools import accumulate

from companion._i18n import _
from companion.engine import Edition
from companion.paper import _art as art
from companion.paper._pen import CREAM, INK, MUTED, TEAL, WHITE, Box, Pen
from companion.paper._type import BLACK, TEXT, TITLE, sizes

_COLUMNS = 3
_GUTTER = 13


def _sections(edition: Edition) -> list[tuple[str, list[str]]]:
    clocks = edition.clocks
    return [
        (
            _("Set up"),
            [
                _(
                    "Take a role card for each of the 8 to 16 players, spread evenly over the families, "
                    "with a parent and a child in each. Deal them at random."
                ),
                _(
                    "Give each family its sheet and the tokens shown there. "
                    "Hide the Cataclismo in any pile. The best throw starts, and keeps the Estado."
                ),
            ],
        ),
        (
            _("Each turn: {n} s", n=clocks.turn_s),
            [
                _(
                    "The family agrees on one action: "
                    "play a card, send a child to the highway, hire a traveller, or pass. "
                    "A card stops this clock, and is used only once."
                ),
                _(
                    "Then comes the market: each family may buy one extension, and any two may swap tokens "
                    "and rooms. The family's travellers move last."
                ),
                _("After each round, every family puts 1 token in the Bazar as tax."),
            ],
        ),
        (
            _("Taller and Coltán"),
            [
                _(
                    "A Taller yields 1 Coltán for its family and 1 for the Bazar, when it is built and in "
                    "each of that family's later turns."
                ),
                _("Count a Coltán as 4 tokens. Round prizes and fees up, and losses down."),
            ],
        ),
        (
            "Desafío",
            [
                _(
                    "Name the rival before drawing. "
                    "The rival's best throw answers, against the challenger's member with the closest role. "
                    "Everyone else keeps quiet."
                ),
                _(
                    "A right answer within {n} s takes 1 token from the challenger. "
                    "Otherwise the challenger has a go, to take 2.",
                    n=clocks.answer_s,
                ),
            ],
        ),
        (
            "Reto familiar",
            [
                _(
                    "The family's best throw plays. Read the card out; "
                    "a secret is for that person alone, by QR code or from the list. "
                    "Success wins the card's share of the Bazar, and failure costs nothing. "
                    "Someone alone at home skips those that need a partner."
                ),
            ],
        ),
        (
            "Coperacha",
            [
                _(
                    "Announce the reward: an award, and two actions in each of the next two turns. "
                    "Read only the project, and hear each family's yes or no."
                ),
                _(
                    "Now turn the card round. Each yes pays into the Bazar, the asker takes its share, and "
                    "the awards go out."
                ),
            ],
        ),
        (
            _("Debts"),
            [
                _(
                    "A family that cannot pay trades, or sells to the bank at half price, rooms first. "
                    "With nothing left it disbands: all its members take the highway and can only cross."
                ),
            ],
        ),
        (
            _("The highway"),
            [
                _(
                    "Someone must stay at home. A traveller leaves empty-handed, speaks to nobody, and "
                    "collects what the square landed on shows."
                ),
                _(
                    "At the gate, the traveller crosses for good or turns back with the steps left over. "
                    "The first one home in a round brings the haul and the whole Bazar; "
                    "any other, the haul and 1 Coltán."
                ),
                _(
                    "To hire in the red zone, another family pays the Bazar a third of its tokens, at least "
                    "7. While the trip lasts it gets 2 extra from the bank for each card it wins, and a "
                    "hire who returns moves in with it."
                ),
            ],
        ),
        (
            _("The end"),
            [
                _(
                    "Play stops when the Yate is bought, or after {n} minutes. The Yate wins; "
                    "with no Yate, the richest person who crossed; "
                    "with neither, the family with most points on the score sheet.",
                    n=round(clocks.game_s / 60),
                ),
                _("Keep ten minutes to talk: who helped whom, who competed, who left, and why."),
            ],
        ),
    ]


def _keys() -> list[tuple[str, str]]:
    return [
        ("Enter", _("press the pink button")),
        ("Esc", _("go back, or open the menu")),
        ("Tab", _("move between buttons")),
        ("0–9", _("choose, or type the dice")),
        ("A–D", _("answer a Desafío")),
        ("R", _("roll the dice on screen")),
        ("T", _("enter only the outcome")),
        (_("Space"), _("pause")),
        ("Q P Z M", _("the four buzzers")),
        ("F1", _("show the rule")),
        ("F2", _("make a correction")),
        ("F3", _("see the history")),
        ("F4", _("change language")),
        ("F5 / Ctrl+Z", _("undo")),
        ("F6 / Ctrl+Y", _("redo")),
        ("F7", _("call the last round")),
        ("F8", _("mute the sound")),
        ("F9", _("allow a refused move")),
    ]


def _keys_panel(pen: Pen, box: Box) -> None:
    pen.rect(box, CREAM, radius=10)
    title, body = box.inset(10, 8).cut_top(16, 4)
    pen.text(title, _("The companion's keys"), TITLE, 12, TEAL)
    keys = _keys()
    cells = [
        cell for column in body.grid(_COLUMNS, 1, 8) for cell in column.grid(1, len(keys) // _COLUMNS, 3)
    ]
    for (key, meaning), cell in zip(keys, cells, strict=True):
        cap, words = cell.cut_left(54, 5)
        pen.rect(cap, WHITE, MUTED, 0.6, 3)
        pen.text(cap.inset(2, 0), key, BLACK, 8, INK, "centre")
        pen.text(words, meaning, size=8.5)


def _shared_out(heights: list[float]) -> list[range]:
    """The sections in each of the three columns, so that the longest column is as short as can be."""
    tops, count = [0.0, *accumulate(heights)], len(heights)
    cuts = [[range(a), range(a, b), range(b, count)] for b in range(count) for a in range(b)]
    return min(cuts, key=lambda columns: max(tops[c.stop] - tops[c.start] for c in columns))


def guide_page(edition: Edition, pen: Pen) -> None:
    body = art.heading(pen, _("The facilitator's guide"), _("You keep the bank, the clock and the cards."))
    body, keys = body.cut_bottom(128, 6)
    _keys_panel(pen, keys)
    sections, columns = _sections(edition), body.grid(_COLUMNS, 1, _GUTTER)
    for size in sizes(12):
        heights = [
            size * 2.6
            + sum(pen.measure(text, columns[0].w, TEXT, size).height + size * 0.4 for text in texts)
            for _title, texts in sections
        ]
        shares = _shared_out(heights)
        if all(sum(heights[n] for n in share) <= body.h for share in shares):
            break
    for column, share in zip(columns, shares, strict=True):
        for number in share:
            title, texts = sections[number]
            strip, column = column.cut_top(size * 1.7, size * 0.3)
            pen.text(strip, title, TITLE, size * 1.3, art.FIESTA[number % len(art.FIESTA)])
            for text in texts:
                column = column.cut_top(pen.text(column, text, size=size, top=True) + size * 0.4)[1]
            column = column.cut_top(size * 0.5)[1]
