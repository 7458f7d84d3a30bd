"""Wealth and the Bazar over time. Lines differ in dash and symbol, and are named at their ends."""

from companion._box import Box
from companion._i18n import _
from companion.debrief import Debrief, Plot, spread
from companion.paper import _art as art
from companion.paper._fonts import BOLD
from companion.paper._pen import INK, MUTED, ROSA, RULE, TEAL, Pen, tint

_DASHES: tuple[tuple[float, ...], ...] = ((), (6, 3.5), (0.1, 3.4), (7, 3.2, 0.1, 3.2))
_LABEL_H = 21.0


def _axes(pen: Pen, area: Box, plot: Plot) -> None:
    for value in plot.values:
        y = plot.at(0, value)[1]
        pen.rule(area, y, RULE if value else INK, 0.35 if value else 0.8)
        pen.text(Box(area.x - 28, y - 6, 24, 12), str(value), size=8, colour=MUTED, align="right")
    for minute in plot.minutes:
        x, y = plot.at(minute * 60, 0)
        pen.line([(x, y), (x, y + 3)], INK)
        pen.text(Box(x - 15, y + 4, 30, 11), str(minute), size=8, colour=MUTED, align="centre")
    pen.text(
        Box(area.x, area.y2 + 15, area.w, 11), _("Minutes of play"), size=8, colour=MUTED, align="centre"
    )


def _curves(pen: Pen, debrief: Debrief, plot: Plot, weight: float) -> None:
    pen.shape(plot.bazar_area(), tint(TEAL, 0.16), tint(TEAL, 0.7), 0.5)
    for score, values, dash in zip(debrief.scores, plot.wealth, _DASHES, strict=True):
        pen.line(plot.steps(values), art.LINE[score.colour], weight, dash)


def small_chart(pen: Pen, box: Box, debrief: Debrief, span_s: float, most: int) -> None:
    """One of several on the same scales. Lines end in their symbols, which the caller explains."""
    area = Box(box.x + 28, box.y + 6, box.w - 28 - 18, box.h - 6 - 28)
    plot = Plot(area, debrief, span_s, most)
    _axes(pen, area, plot)
    _curves(pen, debrief, plot, 1.3)
    ends = list(map(plot.end, plot.wealth))
    heights = spread([y for _x, y in ends], 9, area.y, area.y2 - 4)
    for score, end, y in zip(debrief.scores, ends, heights, strict=True):
        pen.line([end, (end[0] + 8, y)], MUTED, 0.4)
        art.symbol(pen, score.colour, end[0] + 11, y, 4.5)


def chart(pen: Pen, debrief: Debrief, box: Box) -> None:
    area = Box(box.x + 28, box.y + 22, box.w - 28 - 124, box.h - 22 - 28)
    plot = Plot(area, debrief)
    _axes(pen, area, plot)
    for number, (x, label) in enumerate(plot.turning_points(15), 1):
        pen.line([(label, box.y + 13), (x, area.y), (x, area.y2)], tint(ROSA, 0.45), 0.5)
        art.numbered(pen, label, box.y + 7, 6.5, str(number), ROSA)

    _curves(pen, debrief, plot, 1.7)
    for family, score in enumerate(debrief.scores):
        for point in plot.symbols(family):
            art.symbol(pen, score.colour, *point, 4.8)

    ends = [plot.end(values)[1] for values in (*plot.wealth, plot.bazar)]
    labels = [*(f"{score.name}:\xa0{score.wealth}" for score in debrief.scores), f"Bazar: {plot.bazar[-1]}"]
    x = area.x2 + 20
    for number, y in enumerate(spread(ends, _LABEL_H, area.y, area.y2)):
        pen.line([(area.x2, ends[number]), (area.x2 + 3, ends[number]), (x - 7, y)], MUTED, 0.4)
        if number < len(debrief.scores):
            art.symbol(pen, debrief.scores[number].colour, x, y, 5.5)
        else:
            pen.rect(Box(x - 4.5, y - 4.5, 9, 9), tint(TEAL, 0.16), TEAL, 0.5)
        pen.text(Box(x + 9, y - _LABEL_H / 2, box.x2 - x - 9, _LABEL_H), labels[number], BOLD, 8.5)
