"""Slides of labelled lines, and of several tables side by side."""

from collections.abc import Sequence

from companion._box import Box
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._teaching import shared_size
from companion.display._ui import Ui

Measures = Sequence[tuple[str, Sequence[str], Sequence[float]]]


def write_alike(ui: Ui, texts: Sequence[str], boxes: Sequence[Box], largest: int) -> None:
    """Each text in its box, all in one size."""
    size = shared_size(ui, texts, boxes, largest)
    for text, box in zip(texts, boxes, strict=True):
        ui.text(text, box, size)


def cards(ui: Ui, body: Box, count: int, tallest: float) -> list[Box]:
    rows = body.middle(body.w, count * (tallest + 10)).rows(count, 10)
    for row in rows:
        ui.panel(row, theme.WHITE, 18)
    return [row.inset(20, 4) for row in rows]


def draw_lines(ui: Ui, body: Box, lines: Sequence[tuple[str, str, str]]) -> None:
    """Each is a family's colour, a label and a text."""
    places = []
    for (colour, label, _text), row in zip(lines, cards(ui, body, len(lines), 360), strict=True):
        name, words = row.left(480 if colour else 300, 24) if label else (row, row)
        if colour:
            mark, name = name.left(72, 10)
            ui.picture((art.crest, colour), mark.centre, 72)
        ui.text(label, name, 42, theme.INK if colour else theme.ROSA, face="heavy")
        places.append(words)
    write_alike(ui, [text for _colour, _label, text in lines], places, theme.HEADLINE)


def draw_grid(ui: Ui, body: Box, grid: tuple[Sequence[str], Measures]) -> None:
    """A column for each table. A number lies on a bar, as long as its share of the row's largest."""
    labels, measures = grid
    head, *rows = body.rows(len(measures) + 1, 6, 130)
    for label, cell in zip(labels, head.left(420, 8)[1].columns(len(labels), 8), strict=True):
        ui.panel(cell, theme.TEAL, 14)
        ui.text(label, cell.inset(10, 2), 42, theme.WHITE, "centre", face="heavy")
    for (title, texts, shares), row in zip(measures, rows, strict=True):
        name, rest = row.left(420, 8)
        ui.text(title, name, theme.BODY, face="heavy")
        for n, (text, cell) in enumerate(zip(texts, rest.columns(len(texts), 8), strict=True)):
            ui.panel(cell, theme.WHITE, 14)
            if shares and shares[n] * cell.w >= 4:
                ui.panel(
                    cell.left(shares[n] * cell.w)[0], theme.MARIGOLD if shares[n] == 1 else theme.MEADOW, 14
                )
            size = theme.HEADLINE if shares else 32
            ui.text(text, cell.inset(16, 2), size, face="heavy" if shares else "text")
