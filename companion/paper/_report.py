"""The report as a PDF: which sections of the outline share a page, and in what size of type."""

from collections.abc import Iterable

from companion.debrief import Debrief, Learning, learning
from companion.paper import _outline as outline
from companion.paper._fonts import sizes
from companion.paper._pagination import Part, finished, paginate, together
from companion.paper._pen import Document, Paper, Pen
from companion.paper._report_drawings import running_title
from companion.paper._sections import Section, parts_of

_TALLEST_CHART = 380
_FIRST_PAGE_SIZES = (11, 10.5, 10)
_MOST_QUOTED, _FEWEST_QUOTED = 8, 2


def _page(pen: Pen, sections: Iterable[Section], size: float) -> Part:
    return together([*parts_of(pen, sections, size)])


def learning_pages(pen: Pen, learned: Learning) -> list[Part]:
    """The first stands alone, with as many of people's lines as fit."""
    tries = [(size, n) for n in range(_MOST_QUOTED, _FEWEST_QUOTED, -1) for size in _FIRST_PAGE_SIZES]
    tries += [(size, _FEWEST_QUOTED) for size in sizes(_FIRST_PAGE_SIZES[0])]
    pages = ((_page(pen, outline.first_page(learned, quoted), size), quoted) for size, quoted in tries)
    first, quoted = next(each for each in pages if each[0].height <= pen.area.h)
    return paginate([first, *parts_of(pen, outline.more_learning(learned, quoted), 9.5)], pen.area.h)


def game_page(pen: Pen, debrief: Debrief) -> Part:
    """In the largest type that keeps it to one page."""
    pages = (_page(pen, outline.game_page(debrief, debrief.details.table), size) for size in sizes(12))
    return next(page for page in pages if page.height <= pen.area.h)


def _figures_page(pen: Pen, debrief: Debrief) -> Part:
    """The chart gets the room that the rest leaves."""
    room = pen.area.h - _page(pen, outline.figures_page(debrief, 1), 10).height
    return _page(pen, outline.figures_page(debrief, min(_TALLEST_CHART, room)), 10)


def report_pdf(debrief: Debrief, paper: Paper = "letter") -> Document:
    """Its last pages are in slightly smaller type if that saves one."""
    pen = Pen(paper, running_title(debrief))
    tries = (paginate(parts_of(pen, outline.last_pages(debrief), size), pen.area.h) for size in (10, 9.5, 9))
    first = learning_pages(pen, learning([debrief]))
    return finished(pen, [*first, game_page(pen, debrief), _figures_page(pen, debrief), *min(tries, key=len)])
