"""Documents that run on from page to page, as parts that are never split."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from companion._box import Box
from companion._emblems import Rgb
from companion.paper import _art as art
from companion.paper._fonts import BOLD, TEXT, TITLE, width_of
from companion.paper._logo import fitted, logo_picture
from companion.paper._pen import INK, MUTED, ROSA, TEAL, Document, Pen

_HEADING_H = 36
_KEPT_WHOLE = 0.35  # of a page: a shorter section is not split


class Part(NamedTuple):
    """`head` is drawn above the part if it opens a page: a table's column titles, say."""

    height: float
    draw: Callable[[Box], object]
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
    parts = [together([Part(_HEADING_H, heading), *filter(None, [first.head]), first]), *others]
    whole = together(parts)
    return [whole] if whole.height <= pen.area.h * _KEPT_WHOLE else parts


def paragraph(pen: Pen, text: str, size: float, font: str = TEXT, colour: Rgb = INK) -> Part:
    height = pen.measure(text, pen.area.w, font, size).height
    return Part(height + size * 0.5, lambda box: pen.text(box, text, font, size, colour))


def masthead(pen: Pen, title: str, subtitle: str, png: bytes = b"") -> Part:
    logo = logo_picture(png)
    logo_w, logo_h = fitted(logo, 130, 50) if logo else (-12, 0)

    def draw(box: Box) -> None:
        flags, box = box.top(34, 10)
        art.papel_picado(pen, flags, 14)
        box, corner = box.left(box.w - logo_w - 12, 12)
        if logo:
            pen.picture(corner._replace(h=logo_h), logo)
        words, box = box.top(height + 1)
        pen.text(words, title, TITLE, 28)
        pen.text(box.top(20)[0], subtitle, BOLD, 11, TEAL)

    height = pen.measure(title, pen.area.w - logo_w - 12, TITLE, 28, 56).height
    return Part(44 + height + 26, draw)


def paginate(parts: Iterable[Part], height: float) -> list[Part]:
    """One part for each page."""
    pages: list[list[Part]] = []
    for part in parts:
        if pages and sum(placed.height for placed in pages[-1]) + part.height <= height:
            pages[-1].append(part)
        else:
            pages.append([*filter(None, [part.head]), part])
    return [together(page) for page in pages]


def finished(pen: Pen, pages: Iterable[Part]) -> Document:
    """The finished document, with its title at the foot of each page."""
    for page in pages:
        page.draw(pen.area)
        pen.end_page(pen.title)
    return pen.finish()
