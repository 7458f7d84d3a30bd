"""Documents that run on from page to page, as parts that are never split."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from companion._box import Box
from companion._emblems import Rgb
from companion.paper._pen import INK, MUTED, ROSA, RULE, Pen
from companion.paper._type import TEXT, TITLE, width_of

HEADING_H = 36
_KEPT_WHOLE = 0.35  # of a page: a shorter section is not split
Draw = Callable[[Box], object]


class Part(NamedTuple):
    """`head` is drawn above the part if it opens a page: a table's column titles, say."""

    height: float
    draw: Draw
    head: "Part | None" = None


def gap(height: float) -> Part:
    return Part(height, lambda _box: None)


def together(parts: Sequence[Part]) -> Part:
    def draw(box: Box) -> None:
        for part in parts:
            strip, box = box.top(part.height)
            part.draw(strip)

    return Part(sum(part.height for part in parts), draw)


def section(pen: Pen, title: str, hint: str, parts: Sequence[Part]) -> list[Part]:
    """The parts under a heading, which stays with the first; nothing if there are none."""

    def heading(box: Box) -> None:
        words, beside = box.top(12)[1].top(20)[0].left(width_of(title, TITLE, 15) + 2, 12)
        pen.text(words, title, TITLE, 15, ROSA)
        pen.text(beside, hint, size=8, colour=MUTED, align="right")

    if not parts:
        return []
    first, *others = parts
    parts = [together([Part(HEADING_H, heading), *filter(None, [first.head]), first]), *others]
    whole = together(parts)
    return [whole] if whole.height <= pen.area.h * _KEPT_WHOLE else parts


def paragraph(pen: Pen, text: str, size: float, font: str = TEXT, colour: Rgb = INK) -> Part:
    height = pen.measure(text, pen.area.w, font, size).height
    return Part(height + size * 0.5, lambda box: pen.text(box, text, font, size, colour))


def row(pen: Pen, label: Draw, width: float, text: str, size: float, least: float = 2) -> Part:
    """A label with a paragraph beside it, at least `least` times as tall as its type."""

    def draw(box: Box) -> None:
        left, right = box.left(width, 8)
        label(left)
        pen.text(right, text, size=size)
        pen.rule(box, box.y2, RULE, 0.4)

    height = pen.measure(text, pen.area.w - width - 8, TEXT, size, pen.area.h / 2).height
    return Part(max(height + size * 0.6, size * least), draw)


def paginate(parts: Sequence[Part], height: float) -> list[Part]:
    """One part for each page."""
    pages: list[list[Part]] = []
    for part in parts:
        if pages and sum(placed.height for placed in pages[-1]) + part.height <= height:
            pages[-1].append(part)
        else:
            pages.append([*filter(None, [part.head]), part])
    return [together(page) for page in pages]
