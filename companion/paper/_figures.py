"""The tables and labels that the report, the slides and the comparison share."""

from collections.abc import Sequence
from itertools import groupby

from PIL import Image

from companion._box import Box
from companion._i18n import _, ngettext
from companion._signs import unbroken
from companion._wording import listed, points_text, term_name
from companion.debrief import CommonGood, Dealings, Debrief, Question, Score
from companion.paper import _art as art
from companion.paper._flow import Part, section, together
from companion.paper._logo import fitted
from companion.paper._pen import MUTED, ROSA, RULE, TEAL, Pen, tint
from companion.paper._table import Column, table
from companion.paper._type import BLACK, BOLD, TEXT, TITLE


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


def winners_text(debrief: Debrief) -> str:
    return _("In the best team: {players}.", players=listed(debrief.winners)) if debrief.winners else ""


def played_with(debrief: Debrief) -> str:
    played = [_("Played with «{name}».", name=debrief.edition)]
    if debrief.house_rules:
        played.append(_("House rules: {rules}.", rules=" · ".join(debrief.house_rules)))
    return " ".join(played)


def masthead(pen: Pen, title: str, subtitle: str, logo: Image.Image | None = None) -> Part:
    logo_w, logo_h = fitted(logo, 130, 50) if logo else (-12, 0)

    def draw(box: Box) -> None:
        flags, box = box.top(34, 10)
        art.papel_picado(pen, flags, 14)
        box, corner = box.left(box.w - logo_w - 12, 12)
        if logo:
            pen.picture(corner._replace(h=logo_h), logo)
        words, box = box.top(height + 1)
        pen.text(words, title, TITLE, 28)
        pen.text(box.top(20)[0], subtitle, BOLD, 11, TEAL)

    height = pen.measure(title, pen.area.w - logo_w - 12, TITLE, 28, 56).height
    return Part(44 + height + 26, draw)


def family_label(pen: Pen, box: Box, score: Score, name: str = "", size: float = 9.5) -> None:
    mark, words = box.left(14, 4)
    art.symbol(pen, score.colour, mark.cx, mark.cy, min(7, box.h * 0.45))
    pen.text(words, name or score.name, BOLD, size)


def points_table(pen: Pen, debrief: Debrief, box: Box) -> None:
    terms = [Column(term_name(term.kind), 1.15, "centre") for term in debrief.scores[0].terms]
    columns = [Column(_("Family"), 3.3), *terms, Column(_("Total"), 0.9, "centre")]
    for score, (name, *cells, total) in zip(debrief.scores, table(pen, box, columns, 4, 24), strict=True):
        family_label(pen, name, score, "" if score.standing else _("{family} (disbanded)", family=score.name))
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
        family_label(pen, rows[0][giver + 1]._replace(y=box.y + 1, h=28), score, size=8.5)
        family_label(pen, name, score, size=8.5)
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


def moment_label(pen: Pen, number: int, minute: int, box: Box) -> None:
    art.numbered(pen, box.x + 7, box.cy, min(6.5, box.h * 0.45), str(number), ROSA)
    pen.text(box.left(20)[1], _("Minute {n}", n=minute), BOLD, 9.5)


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


def questions_section(pen: Pen, title: str, questions: Sequence[Question], size: float) -> Part:
    by_topic = groupby(questions, lambda question: question.topic)
    topics = [_topic(pen, number, list(group), size) for number, (_name, group) in enumerate(by_topic)]
    return together(section(pen, title, "", topics))


def bar(pen: Pen, cell: Box, text: str, fullness: float, size: float = 9.5) -> None:
    """A figure over a bar that fills that part of its cell."""
    if fullness > 0:
        strip = Box(cell.x, cell.cy - size * 0.75, max(2, cell.w * fullness), size * 1.5)
        pen.rect(strip, tint(TEAL, 0.22), radius=min(2, strip.w / 2))
    pen.text(cell.inset(3, 0), text, BOLD, size)


def common_good_table(pen: Pen, debrief: Debrief, good: CommonGood, box: Box) -> None:
    titles = (_("Coperachas joined"), _("Paid into the Bazar"), _("Got from the bank"))
    rows = table(pen, box, [Column(_("Family"), 1.9), *(Column(title, 1) for title in titles)], 4)
    most = max(1, *good.paid, *good.received)
    for family, (score, (name, joined, paid, received)) in enumerate(zip(debrief.scores, rows, strict=True)):
        family_label(pen, name, score)
        bar(pen, joined, str(good.joined[family]), 0)
        bar(pen, paid, str(good.paid[family]), good.paid[family] / most)
        bar(pen, received, str(good.received[family]), good.received[family] / most)


def running_title(debrief: Debrief) -> str:
    details = debrief.details
    return " · ".join(filter(None, ["De par en par", details.title or _("How the game went"), details.table]))
