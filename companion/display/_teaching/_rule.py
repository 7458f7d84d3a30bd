"""A rule's sentences beside its illustration. Those that are ours, and not the rulebook's, are starred."""

from collections.abc import Sequence

from companion._box import Box
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._teaching._illustrations import illustrate
from companion.display._text import LINE_HEIGHT
from companion.display._ui import Ui

_LEAST_GAP = 28
_MOST_GAP = 56


def _sentences(ui: Ui, box: Box, lines: Sequence[tuple[str, bool]]) -> None:
    """A list with bullets, all in the largest size at which it fits."""
    bullets, words = box.left(44, 8)
    texts = [line + "\N{NO-BREAK SPACE}*" * ours for line, ours in lines]
    step = LINE_HEIGHT * ui.scale / ui.scale_y
    for size in (size for size in theme.SIZES if size <= theme.HEADLINE):
        heights = [len(ui.fit(text, words, size).lines) * (size + 1) * step + 4 for text in texts]
        if (spare := box.h - sum(heights)) >= _LEAST_GAP * (len(texts) - 1):
            break
    gap = min(_MOST_GAP, spare / max(1, len(texts) - 1))
    words = words.middle(words.w, sum(heights) + gap * (len(texts) - 1))
    for (_line, ours), text, height in zip(lines, texts, heights, strict=True):
        row, words = words.top(height, gap)
        bullet = (art.symbol, "blue", theme.TEAL if ours else theme.ROSA)
        ui.picture(bullet, (bullets.centre[0], row.y + size * step / 2), 28)
        ui.text(text, row, size, theme.TEAL if ours else theme.INK, top=True)


def draw_rule(ui: Ui, body: Box, rule: tuple[str, str, Sequence[tuple[str, bool]]]) -> None:
    illustration, source, lines = rule
    side, words = body.left(480, 28)
    label, picture = side.bottom(76, 12)
    illustrate(ui, picture, illustration)
    ui.panel(label, theme.SAND, 18)
    ui.text(source, label.inset(12, 4), theme.BODY, align="centre", face="heavy")
    _sentences(ui, words.bottom(8)[1], lines)
