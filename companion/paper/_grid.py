"""Tables whose rows are parts, so that they run on from page to page."""

from collections.abc import Sequence
from functools import partial

from companion._box import Box
from companion.paper._figures import bar
from companion.paper._flow import Part
from companion.paper._pen import Pen
from companion.paper._table import Column, table_head
from companion.paper._type import BOLD, TEXT

_SIZE = 9
_Cell = tuple[str, float | None]


def grid(
    pen: Pen, columns: Sequence[Column], rows: Sequence[Sequence[_Cell]], head_h: float = 24
) -> list[Part]:
    """Rows as tall as their words. A cell with a fullness is a figure over a bar."""
    shares = [column.share for column in columns]
    fonts = [BOLD] + [TEXT] * len(columns[1:])
    head = Part(head_h, lambda box: table_head(pen, box, columns))

    def draw(cells: Sequence[_Cell], box: Box) -> None:
        pen.rule(box, box.y2, weight=0.4)
        for (text, fullness), cell, font in zip(cells, box.split(*shares), fonts, strict=True):
            if fullness is None:
                pen.text(cell.inset(3, 2), text, font, _SIZE)
            else:
                bar(pen, cell.inset(3, 1), text, fullness, _SIZE)

    def height(cells: Sequence[_Cell]) -> float:
        return 7 + max(
            pen.measure(text, cell.w - 6, font, _SIZE, pen.area.h / 3).height
            for (text, fullness), cell, font in zip(cells, pen.area.split(*shares), fonts, strict=True)
            if fullness is None
        )

    return [Part(height(cells), partial(draw, cells), head) for cells in rows]
