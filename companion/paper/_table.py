"""Ruled tables whose cells the caller fills."""

from collections.abc import Sequence
from typing import NamedTuple

from companion._box import Box
from companion.paper._fonts import BOLD
from companion.paper._pen import CREAM, INK, MUTED, Align, Pen


class Column(NamedTuple):
    title: str
    share: float
    align: Align = "left"


def table_head(pen: Pen, columns: Sequence[Column], head: Box) -> None:
    pen.rect(head, CREAM)
    pen.rule(head, head.y2, INK, 0.8)
    for column, cell in zip(columns, head.split(*(column.share for column in columns)), strict=True):
        pen.text(cell.inset(3, 1), column.title, BOLD, 8, MUTED, column.align)


def table(pen: Pen, box: Box, columns: Sequence[Column], rows: int, head_h: float = 18) -> list[list[Box]]:
    """Draw the heading and the rules, and give each row's cells."""
    shares = [column.share for column in columns]
    head, body = box.top(head_h)
    table_head(pen, columns, head)
    lines = body.rows(rows)
    for line in lines:
        pen.rule(line, line.y2, weight=0.4)
    return [[cell.inset(3, 0.5) for cell in line.split(*shares)] for line in lines]
