"""A workshop as a document: what was learned, the game and its figures, and what to talk about."""

from functools import partial

from companion._box import Box
from companion._i18n import _
from companion.debrief import Debrief, Note, learning, wealth_hint
from companion.paper import _figures as figures
from companion.paper._chart import chart
from companion.paper._flow import HEADING_H, Part, paginate, paragraph, row, section, together
from companion.paper._front import front_page
from companion.paper._learning import learning_pages
from companion.paper._pen import MUTED, Document, Paper, Pen
from companion.paper._type import BOLD, TEXT

_LABEL_W, _NAME_W = 76, 140
_SHORT_NAME = 10
_TALLEST_CHART = 380
_SIZES = (10, 9.5, 9)


def _figures_page(pen: Pen, debrief: Debrief) -> Part:
    """The points and the turning points, with the chart in the room that they leave."""
    table = Part(132, partial(figures.points_table, pen, debrief))
    points = section(pen, _("Points, term by term"), figures.points_hint(debrief), [table])
    moments = [
        row(pen, partial(figures.moment_label, pen, number, point.minute), _LABEL_W, point.text, 10, 2.3)
        for number, point in enumerate(debrief.turning_points, 1)
    ]
    story = section(pen, _("Turning points"), _("Their numbers mark them on the chart."), moments)
    room = min(_TALLEST_CHART, pen.area.h - together(points + story).height - HEADING_H - 1)
    lines = Part(room, lambda box: chart(pen, box, debrief))
    return together(points + section(pen, _("Wealth over time"), wealth_hint(), [lines]) + story)


def _people(pen: Pen, debrief: Debrief, lines: list[tuple[int, str, str]], size: float) -> list[Part]:
    """A row for each family's number, name and text."""
    wide = any(len(name) > _SHORT_NAME for _family, name, _text in lines)
    return [
        row(
            pen,
            partial(figures.family_label, pen, score=debrief.scores[family], name=name, size=size - 0.5),
            _NAME_W if wide else _LABEL_W,
            text,
            size,
            2.6 if wide else 2,
        )
        for family, name, text in lines
    ]


def _note(pen: Pen, note: Note, size: float) -> Part:
    """What was written, over what had just happened."""
    minute = partial(pen.text, text=_("Minute {n}", n=note.minute), font=BOLD, size=size - 0.5)
    if not note.text:
        return row(pen, minute, _LABEL_W, note.scene, size)
    width = pen.area.w - _LABEL_W - 8
    above = pen.measure(note.text, width, TEXT, size).height + 1
    below = pen.measure(note.scene, width, TEXT, size - 2, 3 * size).height + 1

    def draw(box: Box) -> None:
        row(pen, minute, _LABEL_W, "", size).draw(box)
        words, scene = box.left(_LABEL_W, 8)[1].inset(0, 3).top(above)
        pen.text(words, note.text, size=size)
        pen.text(scene, note.scene, size=size - 2, colour=MUTED)

    return Part(above + below + 6, draw)


def _story(pen: Pen, debrief: Debrief, size: float) -> list[Part]:
    family_of = {journey.player: journey.family for journey in debrief.journeys}
    journeys = [(journey.family, journey.name, journey.story) for journey in debrief.journeys]
    tasks = [(family_of[one.player], one.name, one.task) for one in debrief.watchers + debrief.lookouts]
    nobody = paragraph(pen, _("Nobody took the highway."), size)
    shared = []
    if good := debrief.common_good:
        table = Part(106, partial(figures.common_good_table, pen, debrief, good))
        shared = [together([paragraph(pen, good.text, size), table])]
    return [
        *section(pen, _("Who helped whom"), "", [Part(196, partial(figures.dealings_table, pen, debrief))]),
        *section(pen, _("What the table gained, and who paid"), "", shared),
        *section(pen, _("Those who left"), "", _people(pen, debrief, journeys, size) or [nobody]),
        figures.questions_section(pen, _("Let's talk about it"), debrief.questions, size),
        *section(
            pen,
            _("Seen from outside"),
            _("What those who left had to watch for."),
            _people(pen, debrief, tasks, size),
        ),
        *section(pen, _("The facilitator's notes"), "", [_note(pen, note, size) for note in debrief.notes]),
    ]


def report_pdf(debrief: Debrief, paper: Paper = "letter") -> Document:
    """A first page that stands alone, then the rest, in slightly smaller type if that saves a page."""
    title = figures.running_title(debrief)
    pen = Pen(paper, title)
    story = min((paginate(_story(pen, debrief, size), pen.area.h) for size in _SIZES), key=len)
    learned = learning_pages(pen, learning([debrief]))
    for page in (*learned, front_page(pen, debrief), _figures_page(pen, debrief), *story):
        page.draw(pen.area)
        pen.end_page(title)
    return pen.finish()
