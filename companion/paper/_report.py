"""A game's debrief as a document: the result, the story, and what to talk about."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from companion._i18n import _, ngettext
from companion._wording import points_text, term_name, value_text
from companion.debrief import Dealings, Debrief, Question, Score
from companion.paper import _art as art
from companion.paper._chart import chart
from companion.paper._pen import CREAM, MUTED, ROSA, RULE, TEAL, Box, Document, Paper, Pen, tint
from companion.paper._table import Column, table
from companion.paper._type import BLACK, BOLD, TEXT, TITLE

_HEADING_H = 36
_LABEL_W, _NAME_W = 76, 140
_SHORT_NAME = 10
# Layouts in order of preference: the type size, the most pages, and whether the talk starts a page.
_LAYOUTS = ((10, 2, False), (9, 2, False), (8.5, 2, False), (10, 3, True), (9, 3, False), (7.5, 3, False))


class _Part(NamedTuple):
    """Something that is not split between pages."""

    height: float
    draw: Callable[[Box], object]


def _section(pen: Pen, title: str, hint: str, parts: Sequence[_Part]) -> list[_Part]:
    """The parts under a heading, which stays with the first; nothing if there are none."""

    def first(box: Box) -> None:
        strip, rest = box.cut_top(_HEADING_H)
        strip = strip.cut_top(12)[1].cut_top(20)[0]
        pen.text(strip, title, TITLE, 15, ROSA)
        pen.text(strip.columns(2, 3)[1], hint, size=8, colour=MUTED, align="right")
        parts[0].draw(rest)

    return [_Part(_HEADING_H + parts[0].height, first), *parts[1:]] if parts else []


def _family(pen: Pen, box: Box, score: Score, name: str = "", size: float = 9.5) -> None:
    mark, words = box.cut_left(14, 4)
    art.symbol(pen, score.colour, mark.cx, mark.cy, min(7, box.h * 0.45))
    pen.text(words, name or score.name, BOLD, size)


def _masthead(pen: Pen, debrief: Debrief, box: Box) -> None:
    flags, box = box.cut_top(34, 8)
    art.papel_picado(pen, flags, 14)
    title, result = box.cut_top(36, 6)
    pen.text(title.columns(3, 2)[0], _("How the game went"), TITLE, 28)
    facts = (
        ngettext("{n} player", "{n} players", debrief.players),
        ngettext("{n} round", "{n} rounds", debrief.rounds),
        ngettext("{n} minute", "{n} minutes", debrief.minutes),
    )
    pen.text(title.columns(3, 2)[1], " · ".join(facts), BOLD, 10, TEAL, "right")
    pen.rect(result, CREAM, radius=10)
    first, *others = debrief.headlines
    lead, rest = result.inset(14, 5).cut_bottom(16 if others else 0)
    pen.text(lead, first, TITLE, 15)
    pen.text(rest, " ".join(others), size=10.5)


def _points(pen: Pen, debrief: Debrief, box: Box) -> None:
    terms = [Column(term_name(term.kind), 1.15, "centre") for term in debrief.scores[0].terms]
    columns = [Column(_("Family"), 3.3), *terms, Column(_("Total"), 0.9, "centre")]
    for score, (name, *cells, total) in zip(debrief.scores, table(pen, box, columns, 4, 24), strict=True):
        _family(pen, name, score, "" if score.standing else _("{family} (disbanded)", family=score.name))
        for term, cell in zip(score.terms, cells, strict=True):
            if term.count:
                points, count = cell.inset(0, 2).cut_bottom(9)
                pen.text(points, points_text(term.points), BOLD, 11, align="centre")
                pen.text(count, f"({term.count})", size=7, colour=MUTED, align="centre")
            else:
                pen.text(cell, "–", colour=MUTED, align="centre")
        if score.winner:
            pen.rect(total.inset(0, 3), tint(ROSA, 0.1), ROSA, 1.3, 9)
        pen.text(total.inset(2, 3), points_text(score.points), BLACK, 13, align="centre")


def _dealings_lines(dealings: Dealings) -> list[str]:
    lines = {
        ngettext("{n} Coperacha", "{n} Coperachas", dealings.coperachas): dealings.coperachas,
        ngettext("{n} trade", "{n} trades", dealings.trades): dealings.trades,
        ngettext("{n} hire", "{n} hires", dealings.hires): dealings.hires,
        ngettext("{n} Desafío", "{n} Desafíos", dealings.desafios): dealings.desafios,
    }
    return [line.replace(" ", "\xa0") for line, count in lines.items() if count]


def _dealings(pen: Pen, debrief: Debrief, box: Box) -> None:
    box, note = box.cut_bottom(22, 4)
    pen.text(
        note,
        _(
            "The tokens are what the row's family paid into the column's Coperachas, plus what it gave in "
            "trades beyond what it got. A hire is of the other's child."
        ),
        size=8,
        colour=MUTED,
        top=True,
    )
    rows = table(pen, box, [Column(_("Who, to whom"), 1), *[Column("", 1)] * 4], 4, 30)
    most = max(1, *(dealings.help for row in debrief.dealings for dealings in row))
    for giver, (score, (name, *cells)) in enumerate(zip(debrief.scores, rows, strict=True)):
        _family(pen, rows[0][giver + 1]._replace(y=box.y + 1, h=28), score, size=8.5)
        _family(pen, name, score, size=8.5)
        for taker, (dealings, cell) in enumerate(zip(debrief.dealings[giver], cells, strict=True)):
            if giver == taker:
                pen.line([(cell.cx - 8, cell.cy + 8), (cell.cx + 8, cell.cy - 8)], RULE)
                continue
            if dealings.help:
                pen.rect(cell.inset(0, 2), tint(TEAL, 0.05 + 0.2 * dealings.help / most), radius=5)
            lines = _dealings_lines(dealings)
            amount, detail = cell.inset(2, (10, 5.5, 5.5, 2, 2)[len(lines)]).cut_top(12.5)
            pen.text(amount, value_text(dealings.help), BLACK if dealings.help else TEXT, 10, align="centre")
            pen.text(detail, ", ".join(lines), size=7, align="centre", top=True)


def _row(pen: Pen, label: Callable[[Box], object], width: float, text: str, size: float) -> _Part:
    """A label with a paragraph beside it."""

    def draw(box: Box) -> None:
        left, right = box.cut_left(width, 8)
        label(left)
        pen.text(right, text, size=size)
        pen.rule(box, box.bottom, RULE, 0.4)

    height = pen.measure(text, pen.area.w - width - 8, TEXT, size).height
    return _Part(max(height + size * 0.6, size * (2.6 if width == _NAME_W else 2)), draw)


def _moment(pen: Pen, number: int, minute: int, box: Box) -> None:
    art.numbered(pen, box.x + 7, box.cy, min(6.5, box.h * 0.45), str(number), ROSA)
    pen.text(box.cut_left(20)[1], _("Minute {n}", n=minute), BOLD, 9.5)


def _topic(pen: Pen, number: int, questions: Sequence[Question], size: float) -> _Part:
    size, colour, width = size + 1, art.FIESTA[1 + number], pen.area.w - 108
    heights = [pen.measure(question.text, width, TEXT, size).height + size * 0.6 for question in questions]

    def draw(box: Box) -> None:
        label, words = box.inset(0, 4).cut_left(108)
        pen.line([(label.right - 10, label.y), (label.right - 10, label.bottom)], colour, 2)
        pen.text(label.cut_left(92)[0], questions[0].heading, TITLE, 13, colour)
        for question, height in zip(questions, heights, strict=True):
            row, words = words.cut_top(height)
            pen.text(row, question.text, size=size)

    return _Part(sum(heights) + 8, draw)


def _first_page(pen: Pen, debrief: Debrief) -> list[_Part]:
    """The result and the turning points, with the chart in all the room that they leave."""
    if debrief.finished:
        hint = _("In brackets, how many. The best team is ringed.")
    else:
        hint = _("In brackets, how many. Whoever leads is ringed.")
    result = [
        _Part(136, partial(_masthead, pen, debrief)),
        *_section(pen, _("Points, term by term"), hint, [_Part(132, partial(_points, pen, debrief))]),
    ]
    moments = [
        _row(pen, partial(_moment, pen, number, point.minute), _LABEL_W, point.text, 9.5)
        for number, point in enumerate(debrief.turning_points, 1)
    ]
    story = _section(pen, _("Turning points"), _("Their numbers mark them on the chart."), moments)
    room = pen.area.h - sum(part.height for part in result + story) - _HEADING_H - 1
    hint = _("Tokens, plus the price of what was built. A Coltán counts 4.")
    wealth = _section(pen, _("Wealth over time"), hint, [_Part(room, lambda box: chart(pen, box, debrief))])
    return result + wealth + story


def _later_pages(pen: Pen, debrief: Debrief, size: float) -> tuple[list[_Part], list[_Part]]:
    """What people did, and what to talk about."""
    family_of = {journey.player: journey.family for journey in debrief.journeys}
    width = _NAME_W if any(len(journey.name) > _SHORT_NAME for journey in debrief.journeys) else _LABEL_W

    def person(family: int, name: str, text: str) -> _Part:
        label = partial(_family, pen, score=debrief.scores[family], name=name, size=size - 0.5)
        return _row(pen, label, width, text, size)

    journeys = [person(journey.family, journey.name, journey.story) for journey in debrief.journeys]
    nobody = _Part(16, lambda box: pen.text(box, _("Nobody took the highway."), size=size))
    watchers = [person(family_of[watcher.player], watcher.name, watcher.task) for watcher in debrief.watchers]
    by_topic = groupby(debrief.questions, lambda question: question.topic)
    topics = [_topic(pen, number, list(group), size) for number, (_name, group) in enumerate(by_topic)]
    ask_them = _("Those who crossed had this to watch for: ask them.")
    deeds = [
        *_section(pen, _("Who helped whom"), "", [_Part(196, partial(_dealings, pen, debrief))]),
        *_section(pen, _("Those who left"), "", journeys or [nobody]),
    ]
    talk = [
        _together(_section(pen, _("Let's talk about it"), "", topics)),
        *_section(pen, _("What the watchers saw"), ask_them, watchers),
    ]
    return deeds, talk


def _together(parts: Sequence[_Part]) -> _Part:
    def draw(box: Box) -> None:
        for part in parts:
            strip, box = box.cut_top(part.height)
            part.draw(strip)

    return _Part(sum(part.height for part in parts), draw)


def _paginate(parts: Sequence[_Part], height: float) -> list[list[_Part]]:
    pages: list[list[_Part]] = [[]]
    for part in parts:
        if sum(placed.height for placed in pages[-1]) + part.height > height:
            pages.append([])
        pages[-1].append(part)
    return pages


def report_pdf(debrief: Debrief, paper: Paper = "letter") -> Document:
    """Two pages if they will hold it, or else three; more only after dozens of journeys."""
    title = "De par en par · " + _("How the game went")
    pen = Pen(paper, title)
    for size, most, apart in _LAYOUTS:
        deeds, talk = _later_pages(pen, debrief, size)
        runs = [_first_page(pen, debrief), *([deeds, talk] if apart else [deeds + talk])]
        pages = [page for run in runs for page in _paginate(run, pen.area.h)]
        if len(pages) <= most:
            break
    for page in pages:
        _together(page).draw(pen.area)
        pen.end_page(title)
    return pen.finish()
