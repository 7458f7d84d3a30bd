"""Each family's wealth and the Bazar, minute by minute, with the turning points marked."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import count, pairwise

import pygame

from companion._emblems import FILL, Rgb
from companion._i18n import _
from companion.debrief import Debrief
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._box import Box, Point
from companion.display._ui import Ui

BADGE = 56
_SYMBOLS_A_LINE = 4


def draw_badge(ui: Ui, centre: Point, number: int) -> None:
    """A turning point's number."""
    ui.picture((art.symbol, "white", theme.ROSA), centre, BADGE / 0.68)
    box = Box(centre[0] - 20, centre[1] - 26, 40, 52)
    ui.text(str(number), box, theme.BODY, theme.WHITE, "centre", face="heavy")


class _Plot:
    def __init__(self, box: Box, story: Debrief) -> None:
        self.box = box
        self.minutes = max(1.0, story.duration_s / 60)
        self.most = 1.06 * max(5, *(max(sample.bazar, *sample.wealth) for sample in story.timeline))
        self._times = [sample.at_s for sample in story.timeline]

    def at(self, seconds: float, value: float) -> Point:
        return self.box.at(min(1, seconds / 60 / self.minutes), 1 - value / self.most)

    def steps(self, values: Sequence[int]) -> list[Point]:
        """The corners of a line that holds each value until the next."""
        corners = [self.at(0, values[0])]
        for seconds, (before, after) in zip(self._times[1:], pairwise(values), strict=True):
            if after != before:
                corners += self.at(seconds, before), self.at(seconds, after)
        return [*corners, self.at(self.minutes * 60, values[-1])]

    def along(self, values: Sequence[int], part: float) -> Point:
        seconds = part * self.minutes * 60
        return self.at(seconds, values[max(0, bisect_right(self._times, seconds) - 1)])


def _marks(span: float, most: int) -> range:
    """No more than `most` round numbers after zero."""
    step = next(s for power in count() for digit in (1, 2, 5) if (s := digit * 10**power) * most >= span)
    return range(0, int(span) + 1, step)


def _axes(ui: Ui, plot: _Plot) -> None:
    box = plot.box
    for value in _marks(plot.most, 6):
        y = plot.at(0, value)[1]
        ui.panel(Box(box.x, y - 1, box.w, 3), theme.EDGE if not value else theme.SAND, 0)
        ui.text(str(value), Box(box.x - 92, y - 22, 80, 44), 32, theme.MUTED, "right")
    for minute in _marks(plot.minutes, 10):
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


def _turning_points(ui: Ui, plot: _Plot, story: Debrief) -> None:
    box, free, pitch = plot.box, plot.box.x, BADGE + 6
    for n, point in enumerate(story.turning_points, 1):
        x = plot.at(point.at_s, 0)[0]
        place = min(max(x, free), box.x + box.w - pitch * (len(story.turning_points) - n))
        free = place + pitch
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
    plot = _Plot(area.left(88)[1].top(76)[1].bottom(62)[1], story)
    bazar = [sample.bazar for sample in story.timeline]
    ui.panel(plot.box, theme.WHITE, 0)
    _axes(ui, plot)
    floor = plot.box.y + plot.box.h
    for (left, y), (right, _y) in pairwise(plot.steps(bazar)):
        ui.panel(Box(left, y, right - left, floor - y), theme.LILAC, 0)
    _turning_points(ui, plot, story)
    lines = [[sample.wealth[family] for sample in story.timeline] for family in range(len(story.scores))]
    for values, score in zip(lines, story.scores, strict=True):
        _stroke(ui, plot.steps(values), FILL[score.colour])
    for family, (values, score) in enumerate(zip(lines, story.scores, strict=True)):
        for part in (*((n + 0.15 + family / 5) / _SYMBOLS_A_LINE for n in range(_SYMBOLS_A_LINE)), 1):
            ui.picture((art.token, score.colour), plot.along(values, part), 44)
    _legend(ui, legend, story)
