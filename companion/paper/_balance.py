"""An edition's balance, as the screen's check finds it."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from companion._box import Box
from companion._i18n import _
from companion.paper._fonts import BLACK, TEXT
from companion.paper._pagination import Part, finished, masthead, paginate, paragraph, section
from companion.paper._pen import INK, MUTED, ROSA, Document, Paper, Pen
from companion.paper._table import Column, table_head

_SHARES = (5, 1.5, 1.5)


class BalanceRow(NamedTuple):
    section: str
    label: str
    target: str
    value: str
    on_target: bool


def _row(pen: Pen, row: BalanceRow, box: Box) -> None:
    label, target, value = (cell.inset(3, 0) for cell in box.split(*_SHARES))
    font, colour, mark = (TEXT, INK, "") if row.on_target else (BLACK, ROSA, "! ")
    pen.text(label, row.label, font, 10, colour)
    pen.text(target, row.target, size=10, colour=MUTED, align="right")
    pen.text(value, mark + row.value, font, 10, colour, "right")
    pen.rule(box, box.y2, weight=0.4)


def balance_pdf(
    name: str, method: str, verdict: str, faults: Sequence[str], rows: Sequence[BalanceRow], paper: Paper
) -> Document:
    title = _("The balance of «{name}»", name=name)
    pen = Pen(paper, title)
    parts = [masthead(pen, title, "De par en par"), paragraph(pen, method, 10, colour=MUTED)]
    parts += section(pen, verdict, "", [paragraph(pen, fault, 11) for fault in faults])
    columns = [
        Column("", _SHARES[0]),
        Column(_("Target"), _SHARES[1], "right"),
        Column(_("Found"), _SHARES[2], "right"),
    ]
    head = Part(12, partial(table_head, pen, columns))
    for heading, group in groupby(rows, lambda row: row.section):
        parts += section(pen, heading, "", [Part(13.5, partial(_row, pen, row), head) for row in group])
    return finished(pen, paginate(parts, pen.area.h))
