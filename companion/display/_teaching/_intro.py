"""A slide of the introduction: illustrations whose pieces move, over a bar that shows the time go by."""

from companion._box import Box
from companion.display import _theme as theme
from companion.display._teaching._illustrations import illustrate
from companion.display._tv import Tv
from companion.display._ui import Ui

_REST_S, _FLIGHT_S = 3.3, 1.2
_FLIGHT_FRAMES = 24
_BAR_STEPS = 36

Timing = tuple[float, float | None, float]  # when the slide began, when it was held, and how long it lasts
Intro = tuple[tuple[str, dict[str, str]], int, int, Timing]  # the slide, its place, and how many there are


def intro_motion(intro: Intro, now: float) -> tuple[float, float]:
    """How much of the slide's time has gone, and how far its moving pieces have flown."""
    began, held_at, length_s = intro[3]
    shown_s = min(length_s, (now if held_at is None else held_at) - began)
    flying_s = shown_s % (_REST_S + _FLIGHT_S) - _REST_S
    still = held_at is not None or flying_s < 0 or shown_s >= length_s
    flown = 1 if still else int(flying_s / _FLIGHT_S * _FLIGHT_FRAMES) / _FLIGHT_FRAMES
    return int(shown_s / length_s * _BAR_STEPS) / _BAR_STEPS, flown


def draw_intro(ui: Ui, box: Box, intro: Intro, tv: Tv) -> None:
    (headline, captions), place, count, _timing = intro
    gone, flown = intro_motion(intro, tv.controller.computer.clock())
    ui.text(headline, Box(box.x, box.y - 104, box.w, 104), 80, theme.ROSA, "centre", face="title")
    bar, body = box.bottom(14, 14)
    cells = []
    for illustration, card in zip(captions, body.top(6)[1].columns(len(captions), 24), strict=True):
        ui.panel(card, theme.WHITE, 24)
        words, picture = card.bottom(244)
        illustrate(ui, picture, illustration, flown)
        cells.append(words.inset(14, 10))
    size = ui.shared_size(list(captions.values()), cells, theme.HEADLINE, "heavy")
    for text, cell in zip(captions.values(), cells, strict=True):
        ui.text(text, cell, size, align="centre", face="heavy")
    for n, cell in enumerate(bar.columns(count, 6)):
        ui.panel(cell, theme.TEAL if n < place else theme.SAND, 7)
        if n == place:
            ui.panel(cell.left(max(14, cell.w * gone))[0], theme.ROSA, 7)
