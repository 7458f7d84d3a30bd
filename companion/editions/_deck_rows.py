"""The rows of a deck's file, from its header on, however it was saved."""

from collections.abc import Iterable
from itertools import islice

from companion._i18n import N_
from companion._reading import Flaw
from companion.editions._cells import Row
from companion.editions._columns import keys_of, no_header
from companion.editions._delimited import SEPARATORS, delimited_rows, text_of
from companion.editions._workbooks import is_workbook, read_workbook
from companion.editions.limits import HEADER_WITHIN, MAX_COLUMNS
from companion.engine import CardKind


def _find_header(kind: CardKind, rows: Iterable[Row]) -> tuple[int, int]:
    """How many columns the likeliest header names, and its row; zeros if there is none."""
    best = (0, 0)
    for row in islice(rows, HEADER_WITHIN):
        named = len(set(keys_of(kind, row.cells[:MAX_COLUMNS])) - {None})
        if named > max(best[0], 1):
            best = (named, row.number)
    return best


def _read_text(kind: CardKind, data: bytes) -> list[Row]:
    text = text_of(data)
    headers = {separator: _find_header(kind, delimited_rows(text, separator)) for separator in SEPARATORS}
    separator = max(headers, key=lambda separator: headers[separator][0])
    if not (start := headers[separator][1]):
        raise no_header(kind)
    return [row for row in delimited_rows(text, separator) if row.number >= start]


def _read_workbook(kind: CardKind, data: bytes, language: str) -> list[Row]:
    sheets = [sheet.rows for sheet in read_workbook(data, language)]
    headers = [_find_header(kind, sheet) for sheet in sheets]
    most = max((named for named, _row in headers), default=0)
    if not most:
        raise no_header(kind)
    # Two columns alone may be another deck's, kept on a sheet of the same workbook.
    found = [
        (sheet, row) for sheet, (named, row) in zip(sheets, headers, strict=True) if named >= min(most, 3)
    ]
    if len(found) > 1:
        raise Flaw(N_("Several of its sheets hold cards; put them all on one."))
    sheet, start = found[0]
    return [row for row in sheet if row.number >= start]


def read_rows(kind: CardKind, data: bytes, language: str) -> list[Row]:
    """The header and the rows under it that are not blank. The content decides the format, not the name."""
    return _read_workbook(kind, data, language) if is_workbook(data) else _read_text(kind, data)
