"""What the report draws in its own way: the points, the dealings, the polls and the questions."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from companion._box import Box
from companion._i18n import _, ngettext
from companion._signs import unbroken
from companion._wording import points_text, term_name
from companion.debrief import Dealings, Debrief, Question, Score, Stance
from companion.paper import _art as art
from companion.paper._fonts import BLACK, BOLD, TEXT, TITLE
from companion.paper._pagination import Part, together
from companion.paper._pen import CREAM, MUTED, ROSA, RULE, TEAL, Pen, tint
from companion.paper._table import Column, table


def points_hint(debrief: Debrief) -> str:
    if debrief.finished:
        best = max(score.points for score in debrief.scores if score.winner)
        if any(score.standing and score.points > best for score in debrief.scores):
            return _("In brackets, how many. The Yate wins whatever the points.")
        return _("In brackets, how many. The best team is ringed.")
    return _("In brackets, how many. Whoever leads is ringed.")


def size_text(debrief: Debrief) -> str:
    counts = (
        ngettext("{n} player", "{n} players", debrief.players),
        ngettext("{n} round", "{n} rounds", debrief.rounds),
        ngettext("{n} minute", "{n} minutes", debrief.minutes),
    )
    return " · ".join(counts)


def _family_label(pen: Pen, box: Box, score: Score, name: str = "", size: float = 9.5) -> None:
    mark, words = box.left(14, 4)
    art.symbol(pen, score.colour, mark.cx, mark.cy, min(7, box.h * 0.45))
    pen.text(words, name or score.name, BOLD, size)


def points_table(pen: Pen, debrief: Debrief, box: Box) -> None:
    terms = [Column(term_name(term.kind), 1.15, "centre") for term in debrief.scores[0].terms]
    columns = [Column(_("Family"), 3.3), *terms, Column(_("Total"), 0.9, "centre")]
    for score, (name, *cells, total) in zip(debrief.scores, table(pen, box, columns, 4, 24), strict=True):
        _family_label(
            pen, name, score, "" if score.standing else _("{family} (disbanded)", family=score.name)
        )
        for term, cell in zip(score.terms, cells, strict=True):
            if term.count:
                count, points = cell.inset(0, 2).bottom(9)
                pen.text(points, points_text(term.points), BOLD, 11, align="centre")
                pen.text(count, f"({term.count})", size=7, colour=MUTED, align="centre")
            else:
                pen.text(cell, "–", colour=MUTED, align="centre")
        if score.winner:
            pen.rect(total.inset(0, 3), tint(ROSA, 0.1), ROSA, 1.3, 9)
        pen.text(total.inset(2, 3), points_text(score.points), BLACK, 13, align="centre")


def _dealings_lines(dealings: Dealings) -> list[str]:
    lines = {
        ngettext("{n} hire", "{n} hires", dealings.hires): dealings.hires,
        ngettext("{n} Desafío", "{n} Desafíos", dealings.desafios): dealings.desafios,
    }
    return list(map(unbroken, [*dealings.cooperation, *(line for line, count in lines.items() if count)]))


def dealings_table(pen: Pen, debrief: Debrief, box: Box) -> None:
    note, box = box.bottom(22, 4)
    how = _(
        "The tokens are what the row's family paid into the column's Coperachas, plus what it gave in "
        "trades beyond what it got. A hire is of the other's child."
    )
    pen.text(note, how, size=8, colour=MUTED, top=True)
    rows = table(pen, box, [Column(_("Who, to whom"), 1), *[Column("", 1)] * 4], 4, 30)
    most = max(1, *(dealings.help for row in debrief.dealings for dealings in row))
    for giver, (score, (name, *cells)) in enumerate(zip(debrief.scores, rows, strict=True)):
        _family_label(pen, rows[0][giver + 1]._replace(y=box.y + 1, h=28), score, size=8.5)
        _family_label(pen, name, score, size=8.5)
        for taker, (dealings, cell) in enumerate(zip(debrief.dealings[giver], cells, strict=True)):
            if giver == taker:
                pen.line([(cell.cx - 8, cell.cy + 8), (cell.cx + 8, cell.cy - 8)], RULE)
                continue
            if dealings.help:
                pen.rect(cell.inset(0, 2), tint(TEAL, 0.05 + 0.2 * dealings.help / most), radius=5)
            lines = _dealings_lines(dealings)
            amount, detail = cell.inset(2, (10, 5.5, 5.5, 2, 2)[len(lines)]).top(12.5)
            pen.text(amount, dealings.gist, BLACK if dealings.help else TEXT, 10, align="centre")
            pen.text(detail, ", ".join(lines), size=7, align="centre", top=True)


def _topic(pen: Pen, number: int, questions: Sequence[Question], size: float) -> Part:
    size, colour, width = size + 1, art.FIESTA[1 + number], pen.area.w - 108
    heights = [pen.measure(question.text, width, TEXT, size).height + size * 0.6 for question in questions]

    def draw(box: Box) -> None:
        label, words = box.inset(0, 4).left(108)
        pen.line([(label.x2 - 10, label.y), (label.x2 - 10, label.y2)], colour, 2)
        pen.text(label.left(92)[0], questions[0].heading, TITLE, 13, colour)
        for question, height in zip(questions, heights, strict=True):
            row, words = words.top(height)
            pen.text(row, question.text, size=size)

    return Part(sum(heights) + 8, draw)


def topics(questions: Sequence[Question], pen: Pen, size: float) -> Part:
    by_topic = groupby(questions, lambda question: question.topic)
    return together(
        [_topic(pen, number, list(group), size) for number, (_name, group) in enumerate(by_topic)]
    )


def side_by_side(details: Sequence[tuple[str, str]], pen: Pen, size: float) -> Part:
    """Each value under its label."""
    count = max(3, len(details))
    width = pen.area.columns(count, 12)[0].w

    def draw(box: Box) -> None:
        for (label, value), cell in zip(details, box.columns(count, 12), strict=False):
            above, below = cell.top(11)
            pen.text(above, label, BOLD, 8, MUTED)
            pen.text(below, value, size=size, top=True)

    heights = [pen.measure(value, width, TEXT, size).height + 13 for _label, value in details]
    return Part(max(heights, default=0), draw)


def banner(lines: Sequence[str], pen: Pen, size: float) -> Part:
    """The first line is a headline."""
    rest, width = "\n".join(lines[1:]), pen.area.w - 28
    lead = pen.measure(lines[0], width, TITLE, size + 4).height + 4

    def draw(box: Box) -> None:
        pen.rect(box, CREAM, radius=10)
        above, below = box.inset(14, 10).top(lead)
        pen.text(above, lines[0], TITLE, size + 4, top=True)
        pen.text(below, rest, size=size, top=True)

    return Part(lead + pen.measure(rest, width, TEXT, size).height + 21, draw)


def stance_bars(stances: Sequence[Stance], pen: Pen, size: float) -> Part:
    """Each statement, and a bar for each poll that asked it."""
    width, bar_h = pen.area.w * 0.48, size * 1.45

    def draw(stance: Stance, box: Box) -> None:
        statement, bars = box.inset(0, 2).left(width, 10)
        pen.text(statement, stance.text, size=size)
        lines = bars.middle(bars.w, len(stance.answers) * bar_h).rows(len(stance.answers), 1.5)
        for answers, line in zip(stance.answers, lines, strict=True):
            when, track = line.left(size * 4.4, 2)
            after = answers.when == _("After")
            pen.text(when, answers.when, BOLD if after else TEXT, size - 1.5, MUTED)
            pen.rect(track, CREAM)
            if answers.agreeing:
                full = track.left(track.w * answers.agreeing / answers.people)[0]
                pen.rect(full, tint(TEAL, 0.45 if after else 0.18))
            pen.text(track.inset(4, 0), answers.agreement, BOLD, size - 1.5)
        pen.rule(box, box.y2, weight=0.4)

    def height(stance: Stance) -> float:
        return max(len(stance.answers) * bar_h, pen.measure(stance.text, width, TEXT, size).height) + 6

    return together([Part(height(stance), partial(draw, stance)) for stance in stances])


def running_title(debrief: Debrief) -> str:
    details = debrief.details
    return " · ".join(filter(None, ["De par en par", details.title or _("How the game went"), details.table]))
