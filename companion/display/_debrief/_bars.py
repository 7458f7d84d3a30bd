"""A poll's totals as bars."""

from collections.abc import Sequence

from companion._box import Box
from companion.display import _theme as theme
from companion.display._debrief._lists import cards, write_alike
from companion.display._ui import Ui

Bar = tuple[str, float, str, bool]  # its label, how full it is, its figure, and whether it stands out


def draw_bars(ui: Ui, body: Box, groups: Sequence[tuple[str, Sequence[Bar]]]) -> None:
    """Each group has its title, if any, on its left."""
    places = []
    for (title, bars), card in zip(groups, cards(ui, body, len(groups), body.h / len(groups)), strict=True):
        if title:
            words, card = card.left(card.w * 0.42, 24)
            places.append(words)
        rows = card.inset(0, 6).rows(len(bars), 8, 130)
        for (label, fullness, figure, marked), row in zip(bars, rows, strict=True):
            name, track = row.left(190 if title else 620, 16)
            ui.text(label, name, 42, face="heavy" if marked else "text")
            ui.panel(track, theme.SAND, 14)
            if fullness * track.w >= 4:
                ui.panel(track.left(fullness * track.w)[0], theme.MARIGOLD if marked else theme.MEADOW, 14)
            ui.text(figure, track.inset(16, 0), 42, face="heavy")
    if places:
        write_alike(ui, [title for title, _bars in groups if title], places, 42)
