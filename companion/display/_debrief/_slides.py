"""The slides of a debrief. Those with nothing to show are left out."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple, TypeVar

from companion._i18n import N_, _, ngettext
from companion._wording import value_text
from companion.debrief import Dealings, Debrief, Journey, Question, Score, Watcher
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._box import Box
from companion.display._debrief._chart import draw_badge, draw_chart
from companion.display._teaching import illustrate
from companion.display._text import inline
from companion.display._ui import Ui

_T = TypeVar("_T")
_JOURNEYS_A_SLIDE = 6
_WATCHERS_A_SLIDE = 4
_FATES: dict[str, tuple[art.Picture, str]] = {
    "travelling": ((art.die, "white", 5), N_("On the way")),
    "home": ((art.stall,), N_("Came home")),
    "joined": ((art.stall,), N_("New family")),
    "crossed": ((art.gate,), N_("Crossed over")),
    "left": ((art.badge, "no", theme.MUTED), N_("Left the game")),
}
_SCENES = {"cooperation": "town", "competition": "rivals", "migration": "gate"}


class Slide(NamedTuple):
    name: str
    title: str
    subtitle: str
    draw: Callable[[Ui, Box], None]


def _write_alike(ui: Ui, texts: Sequence[str], boxes: Sequence[Box], largest: int) -> None:
    """Each text in its box, all in one size."""
    pairs = list(zip(texts, boxes, strict=True))
    smallest = min(ui.fit(text, box, largest).size for text, box in pairs)
    size = next(size for size in theme.SIZES if ui.px(size) <= smallest)
    for text, box in pairs:
        ui.text(text, box, size)


def _cards(ui: Ui, body: Box, count: int, tallest: float) -> list[Box]:
    rows = body.middle(body.w, count * (tallest + 10)).rows(count, 10)
    for row in rows:
        ui.panel(row, theme.WHITE, 18)
    return [row.inset(20, 4) for row in rows]


def _named(ui: Ui, box: Box, picture: art.Picture, name: str, size: int) -> None:
    mark, words = box.left(72, 10)
    ui.picture(picture, mark.centre, 72)
    ui.text(name, words, size, face="heavy")


def _turning_points(story: Debrief, ui: Ui, body: Box) -> None:
    points, places = story.turning_points, []
    for n, (point, row) in enumerate(zip(points, _cards(ui, body, len(points), 180), strict=True), 1):
        badge, rest = row.left(64, 16)
        minute, words = rest.left(250, 16)
        draw_badge(ui, badge.centre, n)
        ui.text(_("Minute {n}", n=point.minute), minute, 42, theme.ROSA, face="heavy")
        places.append(words)
    _write_alike(ui, [point.text for point in points], places, theme.LARGE)


def _dealt(ui: Ui, cell: Box, pair: tuple[Score, Score], dealings: Dealings, most: int) -> None:
    best = 0 < dealings.help == most
    ground, ink = (theme.TEAL, theme.WHITE) if best else (theme.WHITE, theme.INK)
    ui.panel(cell, theme.MEADOW if dealings.help and not best else ground, 18)
    head, rest = cell.inset(14, 4).top(cell.h * 0.5)
    giver, taker = (inline(art.crest, score.colour) for score in pair)
    ui.text(f"{giver}→{taker} {value_text(dealings.help)}", head, theme.LARGE, ink, face="heavy", narrow=True)
    counts = {
        ngettext("{n} Coperacha", "{n} Coperachas", dealings.coperachas): dealings.coperachas,
        ngettext("{n} trade", "{n} trades", dealings.trades): dealings.trades,
        ngettext("{n} hire", "{n} hires", dealings.hires): dealings.hires,
        ngettext("{n} Desafío", "{n} Desafíos", dealings.desafios): dealings.desafios,
    }
    detail = ", ".join(text.replace(" ", "\N{NO-BREAK SPACE}") for text, count in counts.items() if count)
    ui.text(detail, rest, theme.NOTE, ink, top=True)


def _helping(story: Debrief, ui: Ui, body: Box) -> None:
    scores, most = story.scores, max(dealings.help for row in story.dealings for dealings in row)
    for giver, row in enumerate(body.rows(len(scores), 10)):
        name, rest = row.left(420, 14)
        _named(ui, name, (art.crest, scores[giver].colour), scores[giver].name, theme.BODY)
        takers = [taker for taker in range(len(scores)) if taker != giver]
        for taker, cell in zip(takers, rest.columns(len(takers), 10), strict=True):
            _dealt(ui, cell, (scores[giver], scores[taker]), story.dealings[giver][taker], most)


def _journeys(story: Debrief, journeys: Sequence[Journey], ui: Ui, body: Box) -> None:
    places = []
    for journey, row in zip(journeys, _cards(ui, body, len(journeys), 190), strict=True):
        name, rest = row.left(440, 14)
        fate, words = rest.right(290, 14)
        _named(ui, name, (art.pawn, story.scores[journey.family].colour), journey.name, theme.BODY)
        picture, label = _FATES[journey.fate]
        _named(ui, fate, picture, _(label), theme.BODY)
        places.append(words)
    _write_alike(ui, [journey.story for journey in journeys], places, 42)


def _watchers(story: Debrief, watchers: Sequence[Watcher], ui: Ui, body: Box) -> None:
    family_of, places = {journey.player: journey.family for journey in story.journeys}, []
    side, body = body.left(360, 20)
    illustrate(ui, side, ["alone"])
    for watcher, row in zip(watchers, _cards(ui, body, len(watchers), body.h), strict=True):
        name, words = row.middle(row.w, 300).top(52)
        pawn = inline(art.pawn, story.scores[family_of[watcher.player]].colour)
        ui.text(f"{pawn} {watcher.name}", name, 42, theme.TEAL, face="heavy")
        places.append(words)
    _write_alike(ui, [watcher.task for watcher in watchers], places, theme.HEADLINE)


def _questions(questions: Sequence[Question], ui: Ui, body: Box) -> None:
    side, body = body.left(440, 20)
    illustrate(ui, side, [_SCENES[questions[0].topic]])
    places = [row.inset(16, 4) for row in _cards(ui, body, len(questions), body.h)]
    _write_alike(ui, [question.text for question in questions], places, theme.HEADLINE)


def _in_parts(items: Sequence[_T], most: int) -> Iterator[tuple[str, Sequence[_T]]]:
    """As few parts as will do, of like sizes, each with what its title ends in."""
    parts = -(-len(items) // most)
    for n in range(parts):
        ending = f" ({n + 1}/{parts})" if parts > 1 else ""
        yield ending, items[n * len(items) // parts : (n + 1) * len(items) // parts]


def slides(story: Debrief) -> Iterator[Slide]:
    hint = _("Tokens, plus the price of what was built. A Coltán counts 4.")
    if story.turning_points:
        hint += " " + _("The pink numbers are the turning points.")
    yield Slide("wealth", _("Wealth over time"), hint, partial(draw_chart, story))
    if story.turning_points:
        yield Slide("turning-points", _("Turning points"), "", partial(_turning_points, story))
    hint = _("What each family put into the other's Coperachas, or gave in trades beyond what it got.")
    yield Slide("help", _("Who helped whom"), hint, partial(_helping, story))
    for ending, journeys in _in_parts(story.journeys, _JOURNEYS_A_SLIDE):
        yield Slide("travellers", _("Those who left") + ending, "", partial(_journeys, story, journeys))
    for ending, watchers in _in_parts(story.watchers, _WATCHERS_A_SLIDE):
        hint = _("Those who crossed had this to watch for: ask them.")
        yield Slide(
            "watchers", _("What the watchers saw") + ending, hint, partial(_watchers, story, watchers)
        )
    for topic, group in groupby(story.questions, lambda question: question.topic):
        questions = list(group)
        title = _("Let's talk about it") + ": " + questions[0].heading
        yield Slide(topic, title, "", partial(_questions, questions))
