"""Several tables on one page. Each is a region of its own, so a move at one draws no other again."""

from functools import partial

from companion._box import Box
from companion._signs import heap, sign
from companion.display import _theme as theme
from companion.display._board._family import draw_house
from companion.display._compositor import Region
from companion.display._ui import GAP, Ui
from companion.engine import FAMILIES
from companion.session import Glance
from companion.ui import Figure, Step

_AREA = Box(84, 186, 1752, 664)  # what the page leaves to its figure


def _table(glance: Glance, box: Box, ui: Ui) -> None:
    ui.panel(box, theme.PAPER, 0)
    ui.framed(box, theme.WHITE, theme.ROSA if glance.fresh else theme.EDGE, 6 if glance.fresh else 2, 18)
    tall = box.h > _AREA.h / 2
    head, body = box.inset(10, 8).top(72 if tall else 52, 4)
    ui.panel(head, theme.SAND, 12)
    ui.text(glance.heading, head.inset(10, 0), 42, align="centre", face="heavy")
    news, body = body.bottom(130 if tall else 72)
    bazar, street = body.bottom(70 if tall else 48, 2)
    plots = street.grid(len(FAMILIES), 2 if tall else len(FAMILIES), 8)
    for family, plot in zip(FAMILIES, plots, strict=True):
        draw_house(ui, plot.middle(min(plot.w, plot.h * 1.3), plot.h), glance.state, family)
    ui.text(f"{sign('stall')} {heap(glance.state.bazar)}", bazar, theme.BODY, align="centre", face="heavy")
    if glance.fresh:
        ui.panel(news, theme.MARIGOLD, 12)
    ui.text(glance.news, news.inset(8, 0), theme.BODY if tall else 32, align="centre")


def with_the_tables(page: Region, step: Step, looks: object) -> list[Region]:
    """A page's regions. `looks` is whatever else than its step it is drawn from."""
    match step.body:
        case (Figure("room", glances), *rest):
            page = page._replace(content=(step.title, rest, step.offers, looks))
            across = len(glances) if len(glances) <= 3 else -(-len(glances) // 2)
            boxes = _AREA.grid(len(glances), across, GAP)
            return [page] + [
                Region(f"table:{n}", box, (page.content, glance), partial(_table, glance, box))
                for n, (glance, box) in enumerate(zip(glances, boxes, strict=False))
            ]
    return [page]
