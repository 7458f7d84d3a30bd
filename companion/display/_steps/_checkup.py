"""The check-up's figures: the four buzzers, the camera's live picture and the screen's test pattern."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import pygame

from companion._box import Box, Point
from companion._emblems import FILL, ON_FILL
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._controls import Control
from companion.display._tv import Tv
from companion.display._ui import GAP, Ui

_SHADE = (120, 110, 130)
_STRAY = 5  # hundredths of the picture; a shorter drag was a touch
_FRAME, _ARROW = 14, 100


def draw_buzzers(
    ui: Ui, row: Box, cards: Sequence[tuple[str, str, str, str, bool, bool, bool]], tv: Tv
) -> None:
    offered = {getattr(part, "id", "") for part in tv.view.step.parts()}
    for n, box in enumerate(row.middle(row.w, 400).columns(len(cards), GAP)):
        colour, name, key, status, lit, stuck, awaited = cards[n]
        edge = theme.INK if lit else theme.ROSA if awaited else theme.SAND
        ui.framed(box, FILL[colour] if lit else theme.SAND, edge, 8, 22)
        line, rest = box.inset(14).bottom(46, 4)
        label, head = rest.bottom(72, 2)
        ui.picture((art.buzzer, colour), head.centre, min(head.h, 190) * (1 if lit else 0.9))
        ui.keycap(head.inset(4).top(44)[0], key)
        ui.text(
            name, label.inset(8, 0), theme.BODY, ON_FILL[colour] if lit else theme.INK, "centre", face="heavy"
        )
        ui.panel(line, theme.MARIGOLD if stuck else theme.PAPER, 14)
        ui.text(status, line.inset(8, 2), theme.NOTE, align="centre")
        if (id_ := f"family:{n}") in offered:
            ui.add(Control(box, partial(tv.post, id_), tag=id_, focusable=False))


def _mark_tray(tv: Tv, shown: Box, start: Point, end: Point) -> None:
    left, right = sorted(min(100, max(0, round((x - shown.x) / shown.w * 100))) for x, _y in (start, end))
    top, bottom = sorted(min(100, max(0, round((y - shown.y) / shown.h * 100))) for _x, y in (start, end))
    if min(right - left, bottom - top) >= _STRAY:
        for n, edge in enumerate((left, top, right, bottom)):
            tv.post(f"edge:{n}", edge)


def draw_camera(ui: Ui, box: Box, camera: tuple[Callable[[], Any], Sequence[int]], tv: Tv) -> None:
    """The newest frame, shaded around the tray."""
    preview, edges = camera
    ui.panel(box, theme.NIGHT)
    shown = box.inset(12)
    if (frame := preview()) is not None:
        pixels = frame.data if frame.flags.c_contiguous else frame.tobytes()
        shown = ui.photo(pygame.image.frombuffer(pixels, (frame.shape[1], frame.shape[0]), "BGR"), shown)
    ui.add(Control(shown.inset(-40), tag="tray", focusable=False, drag=partial(_mark_tray, tv, shown)))
    left, top, right, bottom = (edge / 100 for edge in edges)
    if left < right and top < bottom:
        whole = ui.rect(shown)
        tray = ui.rect(Box(*shown.at(left, top), shown.w * (right - left), shown.h * (bottom - top))).clip(
            whole
        )
        inside = ui.surface.subsurface(tray).copy()
        ui.surface.fill(_SHADE, whole, pygame.BLEND_RGB_MULT)
        ui.surface.blit(inside, tray)
        for colour, width in ((theme.INK, ui.px(12)), (theme.MARIGOLD, ui.px(6))):
            pygame.draw.rect(ui.surface, colour, tray.inflate(width, width), width, ui.px(8))


def draw_test_pattern(ui: Ui, whole: Box) -> None:
    """A frame at the very edge, and an arrow to each side of it."""
    ui.panel(whole, theme.MARIGOLD, 0)
    ui.panel(whole.inset(_FRAME), theme.NIGHT, 0)
    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        x, y = whole.inset(_FRAME).at(0.5 + dx / 2, 0.5 + dy / 2)
        base = [(x + (side * dy - dx) * _ARROW, y + (side * dx - dy) * _ARROW) for side in (1, -1)]
        ui.shape([(x, y), *base], theme.MARIGOLD)
