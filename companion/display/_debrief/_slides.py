"""The slides of a debrief."""

from collections.abc import Callable, Sequence
from typing import Any

from companion._box import Box
from companion._i18n import N_, _, ngettext
from companion._signs import sign
from companion.debrief import Dealings, Debrief, Journey, Question, Score, Watcher
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._debrief._bars import draw_bars
from companion.display._debrief._chart import draw_badge, draw_chart
from companion.display._debrief._lists import cards, draw_grid, draw_lines, write_alike
from companion.display._teaching import illustrate
from companion.display._ui import Ui

_FATES: dict[str, tuple[art.Picture, str]] = {
    "travelling": ((art.die, "white", 5), N_("On the way")),
    "home": ((art.stall,), N_("Came home")),
    "joined": ((art.stall,), N_("New family")),
    "crossed": ((art.gate,), N_("Crossed over")),
    "left": ((art.badge, "no", theme.MUTED), N_("Left the game")),
}
_SCENES = {"cooperation": "coperacha", "competition": "rivals", "migration": "gate"}


def _named(ui: Ui, box: Box, picture: art.Picture, name: str, size: int) -> None:
    mark, words = box.left(72, 10)
    ui.picture(picture, mark.centre, 72)
    ui.text(name, words, size, face="heavy")


def _turning_points(story: Debrief, ui: Ui, body: Box) -> None:
    points, places = story.turning_points, []
    for n, (point, row) in enumerate(zip(points, cards(ui, body, len(points), 180), strict=True), 1):
        badge, rest = row.left(64, 16)
        minute, words = rest.left(250, 16)
        draw_badge(ui, badge.centre, n)
        ui.text(_("Minute {n}", n=point.minute), minute, 42, theme.ROSA, face="heavy")
        places.append(words)
    write_alike(ui, [point.text for point in points], places, theme.LARGE)


def _dealt(ui: Ui, cell: Box, taker: Score, dealings: Dealings, most: int) -> None:
    """What the row's family did for `taker`. The game's largest help stands out."""
    best = dealings.help == most
    ground, ink = (theme.TEAL, theme.WHITE) if best else (theme.MEADOW, theme.INK)
    if not dealings.help:
        ground, ink = theme.WHITE, theme.MUTED
    ui.panel(cell, ground, 18)
    mark, words = cell.inset(12, 6).left(122, 12)
    ui.text("→", mark.left(42)[0], 42, ink, face="heavy", narrow=True)
    ui.picture((art.crest, taker.colour), mark.right(72)[0].centre, 72)
    counts = {
        ngettext("{n} Coperacha", "{n} Coperachas", dealings.coperachas): dealings.coperachas,
        ngettext("{n} trade", "{n} trades", dealings.trades): dealings.trades,
    }
    details = [text for text, count in counts.items() if count and (dealings.help or dealings.exchanged)]
    amount, rest = words.middle(words.w, 72 + 40 * len(details)).top(72)
    ui.text(dealings.gist, amount, theme.HEADLINE if dealings.help else 42, ink, face="heavy", narrow=True)
    ui.text("\n".join(details), rest, 32, ink)


def _helping(story: Debrief, ui: Ui, body: Box) -> None:
    scores, most = story.scores, max(dealings.help for row in story.dealings for dealings in row)
    if not most and not any(dealings.exchanged for row in story.dealings for dealings in row):
        side, words = body.left(640, 48)
        illustrate(ui, side, "families")
        ui.text(_("No family gave anything to another in this game."), words, 80, align="centre")
        return
    for giver, row in enumerate(body.rows(len(scores), 10)):
        label, rest = row.left(480, 14)
        mark, words = label.left(84, 12)
        one_line = ui.width(scores[giver].name, 42, "heavy") <= words.w
        sums, name = words.middle(words.w, 100 if one_line else 148).bottom(44)
        ui.picture((art.crest, scores[giver].colour), mark.centre, 84)
        ui.text(scores[giver].name, name, 42, face="heavy")
        gave = sum(dealings.help for dealings in story.dealings[giver])
        got = sum(others[giver].help for others in story.dealings)
        ui.text(_("gave {gave}, backed with {got}", gave=gave, got=got), sums, 32, theme.MUTED)
        takers = [taker for taker in range(len(scores)) if taker != giver]
        for taker, cell in zip(takers, rest.columns(len(takers), 10), strict=True):
            _dealt(ui, cell, scores[taker], story.dealings[giver][taker], most)


def _journeys(story: Debrief, journeys: Sequence[Journey], ui: Ui, body: Box) -> None:
    places = []
    for journey, row in zip(journeys, cards(ui, body, len(journeys), 300), strict=True):
        name, rest = row.inset(0, 6).left(420, 28)
        fate, words = rest.right(220, 16)
        _named(ui, name, (art.pawn, story.scores[journey.family].colour), journey.name, 42)
        picture, label = _FATES[journey.fate]
        caption, mark = fate.middle(fate.w, 140).bottom(44)
        ui.picture(picture, mark.centre, 88)
        ui.text(_(label), caption, 32, theme.TEAL, "centre", face="heavy", narrow=True)
        places.append(words)
    write_alike(ui, [journey.story for journey in journeys], places, theme.LARGE)


def _watchers(story: Debrief, watchers: Sequence[Watcher], ui: Ui, body: Box) -> None:
    family_of, places = {journey.player: journey.family for journey in story.journeys}, []
    side, body = body.left(360, 20)
    illustrate(ui, side, "alone")
    for watcher, row in zip(watchers, cards(ui, body, len(watchers), body.h), strict=True):
        name, words = row.inset(8, 10).middle(row.w, 240).top(52)
        pawn = sign("pawn", story.scores[family_of[watcher.player]].colour)
        ui.text(f"{pawn} {watcher.name}", name, 42, theme.TEAL, face="heavy")
        places.append(words)
    write_alike(ui, [watcher.task for watcher in watchers], places, theme.HEADLINE)


def _questions(questions: Sequence[Question], ui: Ui, body: Box) -> None:
    side, body = body.left(440, 20)
    illustrate(ui, side, _SCENES[questions[0].topic])
    places = [row.inset(16, 4) for row in cards(ui, body, len(questions), body.h)]
    write_alike(ui, [question.text for question in questions], places, theme.HEADLINE)


def _slide(draw: Callable[[Debrief, Sequence[Any], Ui, Box], None]) -> Callable[[Ui, Box, Any], None]:
    return lambda ui, box, data: draw(data[0], data[1], ui, box)


SLIDES: dict[str, Callable[[Ui, Box, Any], None]] = {
    "debrief-lines": draw_lines,
    "debrief-bars": draw_bars,
    "debrief-grid": draw_grid,
    "debrief-wealth": _slide(lambda story, _items, ui, box: draw_chart(story, ui, box)),
    "debrief-turning-points": _slide(lambda story, _items, ui, box: _turning_points(story, ui, box)),
    "debrief-help": _slide(lambda story, _items, ui, box: _helping(story, ui, box)),
    "debrief-travellers": _slide(_journeys),
    "debrief-watchers": _slide(_watchers),
    "debrief-questions": _slide(lambda _story, questions, ui, box: _questions(questions, ui, box)),
}
