"""One table's game on a page: who won, who played, and what happened."""

from functools import partial

from companion._box import Box
from companion._i18n import _
from companion._wording import listed
from companion.debrief import Debrief
from companion.paper._figures import family_label, masthead, played_with, size_text, winners_text
from companion.paper._flow import Part, gap, paragraph, row, section, together
from companion.paper._pen import CREAM, MUTED, ROSA, Pen
from companion.paper._type import BOLD, TEXT, TITLE, sizes

_PADDING = 10


def _result(pen: Pen, debrief: Debrief, size: float) -> Part:
    first, *others = debrief.headlines
    rest, width = "\n".join(filter(None, [*others, winners_text(debrief)])), pen.area.w - 28
    lead = pen.measure(first, width, TITLE, size + 4).height + 4

    def draw(box: Box) -> None:
        pen.rect(box, CREAM, radius=10)
        above, below = box.inset(14, _PADDING).top(lead)
        pen.text(above, first, TITLE, size + 4, top=True)
        pen.text(below, rest, size=size, top=True)

    return Part(lead + pen.measure(rest, width, TEXT, size).height + 2 * _PADDING + 1, draw)


def _parts(pen: Pen, debrief: Debrief, size: float) -> list[Part]:
    title = " · ".join(filter(None, (_("How the game went"), debrief.details.table)))
    families = [
        row(pen, partial(family_label, pen, score=score, size=size), 160, listed(score.members), size, 2.7)
        for score in debrief.scores
    ]
    highlights = [
        row(
            pen,
            partial(pen.text, text=_("Minute {n}", n=point.minute), font=BOLD, size=size, colour=ROSA),
            66,
            point.text,
            size,
            2.4,
        )
        for point in debrief.highlights
    ]
    return [
        masthead(pen, title, f"De par en par · {size_text(debrief)}"),
        *section(
            pen, _("Who won") if debrief.finished else _("How it stands"), "", [_result(pen, debrief, size)]
        ),
        *section(pen, _("The families"), "", families),
        *section(
            pen, _("Three things that happened") if highlights[2:] else _("What happened"), "", highlights
        ),
        gap(10),
        paragraph(pen, played_with(debrief), size - 2, colour=MUTED),
    ]


def front_page(pen: Pen, debrief: Debrief) -> Part:
    """In the largest type that keeps it to one page."""
    pages = (together(_parts(pen, debrief, size)) for size in sizes(12))
    return next(page for page in pages if page.height <= pen.area.h)
