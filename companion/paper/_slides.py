"""A debrief as 16:9 slides, to show where the companion is not."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from companion._box import Box
from companion._i18n import _
from companion.debrief import CommonGood, Debrief, Learning, Prediction, Question, learning, subject_name
from companion.paper import _art as art
from companion.paper import _figures as figures
from companion.paper._chart import chart
from companion.paper._flow import Draw
from companion.paper._learning import stance_row
from companion.paper._learning_words import idea_lines
from companion.paper._pen import CREAM, MUTED, ROSA, TEAL, Document, Pen
from companion.paper._type import BOLD, TEXT, TITLE


class _Slide(NamedTuple):
    title: str
    hint: str
    draw: Draw


def _opening(pen: Pen, debrief: Debrief) -> None:
    flags, rest = pen.area.top(34, 14)
    art.papel_picado(pen, flags, 12)
    title, rest = rest.top(76, 4)
    pen.text(title, debrief.details.title or _("How the game went"), TITLE, 32, align="centre")
    size, about = rest.top(18, 10)
    pen.text(size, f"De par en par · {figures.size_text(debrief)}", BOLD, 12, TEAL, "centre")
    lines = "\n".join(f"{label}: {value}" for label, value in debrief.about)
    pen.text(about, lines, size=11, colour=MUTED, align="centre", top=True)


def _result(pen: Pen, debrief: Debrief, box: Box) -> None:
    first, *others = debrief.headlines
    pen.rect(box, CREAM, radius=12)
    lead, rest = box.inset(20, 12).top(100, 6)
    pen.text(lead, first, TITLE, 22, align="centre")
    pen.text(rest, "\n".join([*others, figures.winners_text(debrief)]), size=14, align="centre", top=True)


def _common_good(pen: Pen, debrief: Debrief, good: CommonGood, box: Box) -> None:
    words, table = box.top(58, 6)
    pen.text(words, good.text, size=12)
    figures.common_good_table(pen, debrief, good, table)


def _cards(pen: Pen, rows: Sequence[tuple[Draw, str]], label_w: float, largest: float, box: Box) -> None:
    """A card for each label and text, all in one size of type."""
    height = min(box.h, len(rows) * 100)
    cards = box._replace(y=box.cy - height / 2, h=height).rows(len(rows), 4)
    cells = [card.inset(9, 3).left(label_w, 8) for card in cards]
    size = min(pen.measure(text, cells[0][1].w, TEXT, largest, cells[0][1].h).size for _label, text in rows)
    for (label, text), card, (left, right) in zip(rows, cards, cells, strict=True):
        pen.rect(card, CREAM, radius=7)
        label(left)
        pen.text(right, text, size=size)


def _listing(
    pen: Pen, title: str, hint: str, rows: Sequence[tuple[Draw, str]], label_w: float, most: int
) -> Iterator[_Slide]:
    """As few slides as will do, of like lengths."""
    parts = -(-len(rows) // most)
    for n in range(parts):
        part = rows[n * len(rows) // parts : (n + 1) * len(rows) // parts]
        numbered = f"{title} ({n + 1}/{parts})" if parts > 1 else title
        yield _Slide(numbered, hint, partial(_cards, pen, part, label_w, 14))


def _topic(pen: Pen, number: int, questions: Sequence[Question]) -> _Slide:
    def mark(place: int, box: Box) -> None:
        art.numbered(pen, box.cx, box.cy, 12, str(place), art.FIESTA[1 + number])

    rows = [(partial(mark, place), question.text) for place, question in enumerate(questions, 1)]
    return _Slide(
        f"{questions[0].heading} · " + _("Let's talk about it"), "", partial(_cards, pen, rows, 28, 18)
    )


def _prediction(pen: Pen, predicted: Prediction, box: Box) -> None:
    answers, (question, box) = predicted.answers, box.top(28, 2)
    outcome, bars = box.bottom(30, 4)
    pen.text(question, predicted.text, size=11)
    for n, line in enumerate(bars.rows(len(answers.options), 2)):
        option, track = line.left(170)
        count, true = answers.counts[n], n == predicted.happened
        pen.text(option, answers.options[n], BOLD if true else TEXT, 12)
        figure = f"{count} · " + _("This is what happened") if true else str(count)
        figures.bar(pen, track, figure, count / max(answers.counts), 12)
    pen.text(outcome, predicted.outcome, BOLD, 11, TEAL)


def _before_and_after(pen: Pen, learned: Learning, box: Box) -> None:
    note, box = box.bottom(22, 4)
    for stance, line in zip(learned.stances, box.rows(len(learned.stances)), strict=True):
        stance_row(pen, stance, 11, line)
    pen.text(note, learned.turnout, size=8, colour=MUTED)


def _to_their_work(pen: Pen, learned: Learning) -> Iterator[_Slide]:
    def label(text: str) -> Draw:
        return partial(pen.text, text=text, font=BOLD, size=11, colour=TEAL)

    for idea in learned.ideas:
        rows = [(label(name), text) for name, text in idea_lines(idea)]
        yield _Slide(idea.title, "", partial(_cards, pen, rows, 76, 12))
    said = [(label(s.who or subject_name(s.about)), s.text) for s in learned.said if s.shown]
    yield from _listing(pen, _("What we said"), "", said, 110, 4)


def _slides(pen: Pen, debrief: Debrief) -> Iterator[_Slide]:
    def person(family: int, name: str) -> Draw:
        return partial(figures.family_label, pen, score=debrief.scores[family], name=name, size=11)

    def minute(n: int) -> Draw:
        return partial(pen.text, text=_("Minute {n}", n=n), font=BOLD, size=11, colour=ROSA)

    yield _Slide(_("Who won") if debrief.finished else _("How it stands"), "", partial(_result, pen, debrief))
    yield _Slide(
        _("Points, term by term"), figures.points_hint(debrief), partial(figures.points_table, pen, debrief)
    )
    yield _Slide(_("Wealth over time"), figures.wealth_hint(), lambda box: chart(pen, box, debrief))
    points = [
        (partial(figures.moment_label, pen, number, point.minute), point.text)
        for number, point in enumerate(debrief.turning_points, 1)
    ]
    yield from _listing(pen, _("Turning points"), _("Their numbers mark them on the chart."), points, 70, 5)
    notes = [(minute(note.minute), note.text or note.scene) for note in debrief.notes]
    yield from _listing(pen, _("Moments that we marked"), "", notes, 60, 3)
    yield _Slide(_("Who helped whom"), "", partial(figures.dealings_table, pen, debrief))
    if good := debrief.common_good:
        yield _Slide(_("What the table gained, and who paid"), "", partial(_common_good, pen, debrief, good))
    learned = learning([debrief])
    if learned.prediction:
        draw = partial(_prediction, pen, learned.prediction)
        yield _Slide(_("What we predicted, and what happened"), "", draw)
    journeys = [(person(journey.family, journey.name), journey.story) for journey in debrief.journeys]
    yield from _listing(pen, _("Those who left"), "", journeys, 110, 4)
    family_of = {journey.player: journey.family for journey in debrief.journeys}
    tasks = [
        (person(family_of[one.player], one.name), one.task) for one in debrief.watchers + debrief.lookouts
    ]
    yield from _listing(pen, _("Seen from outside"), _("Ask them what they saw."), tasks, 110, 4)
    for number, (_name, group) in enumerate(groupby(debrief.questions, lambda question: question.topic)):
        yield _topic(pen, number, list(group))
    yield from _to_their_work(pen, learned)
    commitments = [(person(line.family, line.who), line.text) for line in debrief.commitments]
    yield from _listing(pen, _("What we will do differently"), "", commitments, 110, 4)
    if not commitments:
        closing = _("What will you do differently?")
        yield _Slide(_("To close"), "", lambda box: pen.text(box, closing, TITLE, 30, TEAL, "centre"))
    if learned.stances:
        yield _Slide(_("Before and after"), _("Those who agree"), partial(_before_and_after, pen, learned))


def slides_pdf(debrief: Debrief) -> Document:
    """The debrief's slides, a page each. Those with nothing to show are left out."""
    title = figures.running_title(debrief)
    pen = Pen("slide", title)
    _opening(pen, debrief)
    pen.end_page("")
    for slide in _slides(pen, debrief):
        pen.bookmark(slide.title)
        slide.draw(art.heading(pen, slide.title, slide.hint))
        pen.end_page(title)
    return pen.finish()
