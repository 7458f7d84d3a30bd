"""Each family's wealth and the Bazar, minute by minute, with the turning points marked."""

from collections.abc import Sequence
from itertools import pairwise

import pygame

from companion._box import Box, Point
from companion._emblems import FILL, Rgb
from companion._i18n import _
from companion.debrief import Debrief, Plot
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._ui import Ui

BADGE = 56


def draw_badge(ui: Ui, centre: Point, number: int) -> None:
    """A turning point's number."""
    ui.picture((art.symbol, "white", theme.ROSA), centre, BADGE / 0.68)
    box = Box(centre[0] - 20, centre[1] - 26, 40, 52)
    ui.text(str(number), box, theme.BODY, theme.WHITE, "centre", face="heavy")


def _axes(ui: Ui, box: Box, plot: Plot) -> None:
    for value in plot.values:
        y = plot.at(0, value)[1]
        ui.panel(Box(box.x, y - 1, box.w, 3), theme.EDGE if not value else theme.SAND, 0)
        ui.text(str(value), Box(box.x - 92, y - 22, 80, 44), 32, theme.MUTED, "right")
    for minute in plot.minutes:
        label = Box(plot.at(minute * 60, 0)[0] - 55, box.y + box.h + 20, 110, 44)
        ui.text(str(minute) if minute else _("min"), label, 32, theme.MUTED, "centre")


def _stroke(ui: Ui, corners: Sequence[Point], colour: Rgb) -> None:
    """With a dark edge, so that the white family's line shows too."""
    pixels = [ui.xy(corner) for corner in corners]
    runs = [pygame.Rect(min(a, b), (abs(a[0] - b[0]), abs(a[1] - b[1]))) for a, b in pairwise(pixels)]
    core = ui.px(3.5)
    for ink, half in ((theme.INK, core + ui.px(1.5)), (colour, core)):
        for run in runs:
            ui.surface.fill(ink, run.inflate(2 * half, 2 * half))


def _turning_points(ui: Ui, box: Box, plot: Plot) -> None:
    for n, (x, place) in enumerate(plot.turning_points(BADGE + 6), 1):
        ui.panel(Box(x - 1.5, box.y, 3, box.h), theme.ROSA, 0)
        ui.line((x, box.y), (place, box.y - 24), theme.ROSA)
        draw_badge(ui, (place, box.y - 46), n)


def _legend(ui: Ui, box: Box, story: Debrief) -> None:
    """Richest first, as the lines end."""
    ranked = sorted(story.scores, key=lambda score: -score.wealth)
    gone = _("Disbanded")
    entries: list[tuple[art.Picture, str, int]] = [
        ((art.token, s.colour), s.name if s.standing else f"{s.name}\n({gone})", s.wealth) for s in ranked
    ]
    entries.append(((art.stall,), "Bazar", story.timeline[-1].bazar))
    for (picture, name, value), row in zip(entries, box.rows(len(entries), 10), strict=True):
        ui.panel(row, theme.LILAC if picture == (art.stall,) else theme.WHITE, 16)
        mark, words = row.inset(12, 6).left(56, 10)
        ui.picture(picture, mark.centre, 56)
        number, label = words.right(96, 6)
        ui.text(name, label, 32)
        ui.text(str(value), number, theme.HEADLINE, align="right", face="heavy", narrow=True)


def draw_chart(story: Debrief, ui: Ui, body: Box) -> None:
    legend, area = body.right(450, 48)
    box = area.left(88)[1].top(76)[1].bottom(62)[1]
    plot = Plot(box, story)
    ui.panel(box, theme.WHITE, 0)
    _axes(ui, box, plot)
    for (left, y), (right, _y) in pairwise(plot.steps(plot.bazar)):
        ui.panel(Box(left, y, right - left, box.y + box.h - y), theme.LILAC, 0)
    _turning_points(ui, box, plot)
    for values, score in zip(plot.wealth, story.scores, strict=True):
        _stroke(ui, plot.steps(values), FILL[score.colour])
    for family, score in enumerate(story.scores):
        for point in (*plot.symbols(family), plot.end(plot.wealth[family])):
            ui.picture((art.token, score.colour), point, 44)
    _legend(ui, legend, story)
