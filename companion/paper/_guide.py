"""The facilitator's guide: the whole game, then the house rules and the companion's keys."""

from collections.abc import Callable, Iterator
from functools import partial

from companion._box import Box
from companion._emblems import Rgb
from companion._i18n import N_, _
from companion._teaching import TOPICS, key_meanings
from companion._wording import rule_detail, rule_name, rule_purpose, rule_value
from companion.engine import HOUSE_RULES, Edition, HouseRule, State
from companion.paper import _art as art
from companion.paper._fonts import BLACK, BOLD, TEXT, TITLE, sizes
from companion.paper._pagination import Part, paginate, together
from companion.paper._pen import CREAM, INK, MUTED, TEAL, WHITE, Pen

_PAGES, _COLUMNS, _GUTTER = 2, 2, 20
_KEY_COLUMNS, _KEY_ROWS = 3, 7

# A title, and its topics: several make a paragraph each, and one alone a paragraph of each sentence.
_CHAPTERS = (
    (N_("Set up"), "families opening"),
    (N_("Each turn"), "turn actions market trade tax"),
    (N_("Tokens, Coltán and the Taller"), "tokens building"),
    (N_("Who plays the card"), "representative"),
    (N_("The Desafío"), "desafio"),
    (N_("The Reto familiar"), "reto"),
    (N_("The Coperacha"), "coperacha"),
    (N_("The highway"), "leaving moving gate homecoming"),
    (N_("Hiring"), "hire"),
    (N_("Debts and the Cataclismo"), "debt cataclysm"),
    (N_("The end"), "time end"),
)


def chapters(edition: Edition) -> dict[str, list[str]]:
    """The paragraphs under each title."""
    aim = _(
        "Four families race to finish their house and buy the Yate. "
        "Their children may leave by the highway, to bring riches home or to win alone. "
        "You do not play: you keep the bank, the clock and the cards."
    )
    found = {_("The aim"): [aim]}
    for title, subjects in _CHAPTERS:
        topics = [TOPICS[subject].lines(State(edition), printed=True) for subject in subjects.split()]
        found[_(title)] = [" ".join(lines) for lines in topics if lines] if topics[1:] else topics[0]
    return found


def _chapter(
    pen: Pen, title: str, paragraphs: list[str], colour: Rgb, width: float, size: float
) -> Iterator[Part]:
    indent = size * 1.8 * (len(paragraphs) > 1)

    def draw(number: int, text: str, box: Box) -> None:
        if indent:
            art.numbered(pen, box.x + size * 0.65, box.y + size * 0.63, size * 0.6, str(number), colour)
        pen.text(box.left(indent)[1], text, size=size, top=True)

    yield Part(size * 2.4, lambda box: pen.text(box, title, TITLE, size * 1.35, colour))
    for number, text in enumerate(paragraphs, 1):
        yield Part(
            pen.measure(text, width - indent, TEXT, size).height + size * 0.4, partial(draw, number, text)
        )


def _rules_page(edition: Edition, page: int, pen: Pen) -> None:
    body = art.heading(pen, _("The facilitator's guide"), _("With these pages you can play with no screen."))
    cells, story = body.columns(_COLUMNS, _GUTTER), chapters(edition)
    for size in sizes(12):
        parts = [
            together(list(_chapter(pen, *chapter, art.FIESTA[n % len(art.FIESTA)], cells[0].w, size)))
            for n, chapter in enumerate(story.items())
        ]
        columns = paginate(parts, body.h)
        if len(columns) <= _PAGES * _COLUMNS:
            break
    for column, cell in zip(columns[page * _COLUMNS :], cells, strict=False):
        column.draw(cell)


def _keys_panel(pen: Pen, box: Box) -> None:
    pen.rect(box, CREAM, radius=10)
    title, body = box.inset(10, 8).top(16, 4)
    pen.text(title, _("The companion's keys"), TITLE, 12, TEAL)
    cells = [cell for column in body.columns(_KEY_COLUMNS, 8) for cell in column.rows(_KEY_ROWS, 4)]
    for (key, meaning), cell in zip(key_meanings().items(), cells, strict=False):
        cap, words = cell.left(54, 5)
        pen.rect(cap, WHITE, MUTED, 0.6, 3)
        pen.text(cap.inset(2, 0), key, BLACK, 8, INK, "centre")
        pen.text(words, meaning, size=8.5)


def _house_rule(pen: Pen, box: Box, rule: HouseRule) -> None:
    """Its name and purpose, beside a box to tick for each way of playing it."""
    pen.rule(box, box.y2)
    words, choices = box.inset(0, 4).left(box.w * 0.62, 14)
    name, purpose = words.top(15, 1)
    pen.text(name, rule_name(rule), BOLD, 11)
    pen.text(purpose, f"{rule_purpose(rule)} {rule_detail(rule)}", size=9.5, colour=MUTED, top=True)
    for value, line in zip(rule.values, choices.rows(max(3, len(rule.values))), strict=False):
        pen.rect(Box(line.x, line.cy - 4.5, 9, 9), None, MUTED, radius=2)
        pen.text(line.left(15)[1], rule_value(rule, value), BOLD if value == rule.default else TEXT, 10)


def _reference_page(pen: Pen) -> None:
    body = art.heading(pen, _("House rules"), _("Agree on them before you start. The usual way is in bold."))
    keys, rules = body.bottom(168, 14)
    for rule, box in zip(HOUSE_RULES, rules.rows(len(HOUSE_RULES)), strict=True):
        _house_rule(pen, box, rule)
    _keys_panel(pen, keys)


def guide_pages(edition: Edition) -> list[Callable[[Pen], None]]:
    return [*(partial(_rules_page, edition, page) for page in range(_PAGES)), _reference_page]
