"""What a report is made of: sections of passages, tables and drawings, and how they are set in a PDF."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

from companion._box import Box
from companion.paper import _art as art
from companion.paper._fonts import BOLD, TEXT, TITLE
from companion.paper._pagination import Part, gap, masthead, paragraph, section, together
from companion.paper._pen import INK, MUTED, ROSA, TEAL, Pen
from companion.paper._table import Column, table_head

_LABEL_W, _WIDE_LABEL_W = 96, 150
_SHORT_NAME = 12  # letters, which fit the narrower label
_CELL_SIZE = 9


class Passage(NamedTuple):
    """`lead` is a word or two that stand out before the text, and `aside` a lesser line after it.

    In a PDF the lead may have a family's `colour` or a `number` before it, or lie on a `bar` that full.
    """

    text: str
    lead: str = ""
    kind: Literal["plain", "note", "heading"] = "plain"
    aside: str = ""
    colour: str = ""
    number: int = 0
    bar: float | None = None


class Grid(NamedTuple):
    """`widths` are the columns' shares. `bars` says how full each cell after a row's first is, if at all."""

    head: Sequence[str]
    rows: Sequence[Sequence[str]]
    widths: Sequence[float]
    bars: Sequence[Sequence[float | None]] = ()


class Drawing(NamedTuple):
    """What a PDF draws, given its pen and size of type, and what stands for it in a .docx or on a phone."""

    part: Callable[[Pen, float], Part]
    instead: Sequence[Passage | Grid]


Item = Passage | Grid | Drawing


class Section(NamedTuple):
    """One with a `subtitle` opens a page, under a masthead."""

    title: str
    items: Sequence[Item]
    hint: str = ""
    subtitle: str = ""
    logo: bytes = b""


def _passage(pen: Pen, passage: Passage, label_w: float, size: float) -> Part:
    if passage.kind == "heading":
        return together([gap(5), paragraph(pen, passage.text, size + 2, TITLE)])
    if passage.kind == "note":
        return together([gap(4), paragraph(pen, passage.text, size - 1, colour=MUTED)])
    if not passage.lead:
        return paragraph(pen, passage.text, size)
    width, mark_w = pen.area.w - label_w - 8, 18 if passage.colour or passage.number else 0
    above = pen.measure(passage.text, width, TEXT, size, pen.area.h / 4).height + 0.5
    below = pen.measure(passage.aside, width, TEXT, size - 1.5, pen.area.h / 4).height + 0.5
    beside = pen.measure(passage.lead, label_w - mark_w, BOLD, size - 0.5, 2.4 * size).height

    def draw(box: Box) -> None:
        label, words = box.left(label_w, 8)
        if passage.colour:
            art.symbol(pen, passage.colour, label.x + 7, label.cy, 7)
        elif passage.number:
            art.numbered(pen, label.x + 7, label.cy, 6.5, str(passage.number), ROSA)
        if passage.bar is None:
            pen.text(label.left(mark_w)[1], passage.lead, BOLD, size - 0.5, INK if mark_w else TEAL)
        else:
            art.bar(pen, label, passage.lead, passage.bar)
        text, aside = words.middle(words.w, above + below).top(above)
        pen.text(text, passage.text, size=size)
        pen.text(aside, passage.aside, size=size - 1.5, colour=MUTED)
        pen.rule(box, box.y2, weight=0.4)

    return Part(max(above + below, beside, 1.4 * size) + 0.6 * size, draw)


def _grid(pen: Pen, grid: Grid) -> list[Part]:
    """A part for each row, as tall as its words, so that the table can run on to another page."""
    fonts = [BOLD] + [TEXT] * len(grid.head[1:])

    def height(texts: Sequence[str], size: float) -> float:
        cells = zip(texts, pen.area.split(*grid.widths), fonts, strict=True)
        return 7 + max(
            pen.measure(text, c.w - 6, font, size, pen.area.h / 3).height for text, c, font in cells
        )

    def draw(texts: Sequence[str], bars: Sequence[float | None], box: Box) -> None:
        pen.rule(box, box.y2, weight=0.4)
        for text, bar, cell, font in zip(texts, (None, *bars), box.split(*grid.widths), fonts, strict=True):
            if bar is None:
                pen.text(cell.inset(3, 2), text, font, _CELL_SIZE)
            else:
                art.bar(pen, cell.inset(3, 1), text, bar, _CELL_SIZE)

    head = Part(height(grid.head, 8), partial(table_head, pen, list(map(Column, grid.head, grid.widths))))
    bars = grid.bars or [[None] * len(grid.head[1:])] * len(grid.rows)
    rows = zip(grid.rows, bars, strict=True)
    return [Part(height(texts, _CELL_SIZE), partial(draw, texts, full), head) for texts, full in rows]


def _item_parts(pen: Pen, items: Sequence[Item], size: float) -> list[Part]:
    """A heading stays with the passages under it, and a table's column titles with its first row."""
    wide = any(isinstance(each, Passage) and each.colour and each.lead[_SHORT_NAME:] for each in items)
    parts: list[Part] = []
    under_a_heading = False
    for item in items:
        if isinstance(item, Drawing):
            parts.append(item.part(pen, size))
        elif isinstance(item, Grid):
            first, *others = _grid(pen, item)
            parts += [together([gap(6 if parts else 0), *filter(None, [first.head]), first]), *others]
        else:
            part = _passage(pen, item, _WIDE_LABEL_W if wide else _LABEL_W, size)
            joins = under_a_heading and item.kind != "heading"
            parts.append(together([parts.pop(), part]) if joins else part)
            under_a_heading |= item.kind == "heading"
    return parts


def parts_of(pen: Pen, sections: Iterable[Section], size: float) -> Iterator[Part]:
    """A section with nothing in it is left out."""
    for each in sections:
        parts = _item_parts(pen, each.items, size)
        if each.subtitle:
            yield from (masthead(pen, each.title, each.subtitle, each.logo), *parts)
        else:
            yield from section(pen, each.title, each.hint, parts)
