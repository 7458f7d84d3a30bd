"""The rows of a deck's file, from its header on, however it was saved."""

import csv
import datetime
import io
import warnings
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from companion._i18n import N_
from companion.editions._columns import keys_of, no_header
from companion.editions._limits import MAX_COLUMNS, MAX_DECK_BYTES, MAX_ROWS
from companion.editions._problems import Flaw
from companion.editions._text import decode, too_large
from companion.engine import CardKind

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 50
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class Row(NamedTuple):
    number: int
    cells: list[str]


class DateCell(str):
    """A cell that the workbook holds as a date or a time, so that what was typed in it is lost."""


def _too_many_rows() -> Flaw:
    return Flaw(N_("It has more than {limit} rows; delete the spare ones."), limit=MAX_ROWS)


def _numbered(rows: Iterable[list[str]]) -> Iterator[Row]:
    """Those that are not blank."""
    number = 0
    try:
        for number, cells in enumerate(rows, 1):
            if "".join(cells).strip():
                yield Row(number, cells)
    except csv.Error as error:
        sentence = N_(
            'A quotation mark is out of place; put the cell in "quotes" and double those inside it.'
        )
        raise Flaw(sentence, number + 1) from error


def _find_header(kind: CardKind, rows: Iterable[list[str]]) -> tuple[int, int]:
    """How many columns the likeliest header names, and its row; zeros if there is none."""
    best = (0, 0)
    for row in islice(_numbered(rows), _HEADER_WITHIN):
        named = len(set(keys_of(kind, row.cells[:MAX_COLUMNS])) - {None})
        if named > max(best[0], 1):
            best = (named, row.number)
    return best


def _read_text(kind: CardKind, data: bytes) -> list[Row]:
    if max(data.count(b"\n"), data.count(b"\r")) > MAX_ROWS:
        raise _too_many_rows()
    text = decode(data)

    def rows(separator: str, *, strict: bool) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)

    headers, failure = {}, no_header(kind)
    for separator in _SEPARATORS:
        try:
            headers[separator] = _find_header(kind, rows(separator, strict=False))
        except Flaw as flaw:
            headers[separator], failure = (0, 0), flaw
    separator = max(headers, key=lambda separator: headers[separator][0])
    if not (start := headers[separator][1]):
        raise failure
    return [row for row in _numbered(rows(separator, strict=True)) if row.number >= start]


def _shown(cell: Any, language: str) -> str:
    """A workbook's cell, as near as can be to what was typed in it."""
    match value := cell.value:
        case None:
            return ""
        case bool():
            return (("Falso", "Verdadero") if language == "es" else ("False", "True"))[value]
        case int() | float():
            return f"{value * 100:.15g}%" if "%" in cell.number_format else f"{value:.15g}"
        case datetime.date():
            # 3/20 is taken for March 2020, shown with no day; reading it as the 1st would make it a third.
            has_day = "d" in cell.number_format.lower()
            return DateCell(value.isoformat()[: 10 if has_day else 7])
        case datetime.time() | datetime.timedelta():
            return DateCell(value)
        case _:
            return str(value)


def _visible_sheets(data: bytes, language: str) -> list[list[list[str]]]:
    import zipfile

    import openpyxl

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_DECK_BYTES:
            raise too_large(MAX_DECK_BYTES)
    book: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    sheets: list[list[list[str]]] = []
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            # The size that a sheet declares is often wrong.
            sheet.reset_dimensions()
            rows = islice(sheet.iter_rows(max_col=MAX_COLUMNS), MAX_ROWS + 1)
            sheets.append([[_shown(cell, language) for cell in row] for row in rows])
            if sum(map(len, sheets)) > MAX_ROWS:
                raise _too_many_rows()
    return sheets


def _not_a_workbook() -> Flaw:
    return Flaw(
        N_("It is not an .xlsx workbook that can be opened; save it as .xlsx or CSV, with no password.")
    )


def _read_workbook(kind: CardKind, data: bytes, language: str) -> list[Row]:
    try:
        with warnings.catch_warnings(action="ignore"):
            sheets = _visible_sheets(data, language)
    except Flaw:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise.
        raise _not_a_workbook() from error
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
    return [row for row in _numbered(sheet) if row.number >= start]


def read_rows(kind: CardKind, data: bytes, language: str) -> list[Row]:
    """The header and the rows under it that are not blank. The content decides the format, not the name."""
    if data.startswith(_OLD_EXCEL):
        raise _not_a_workbook()
    return _read_workbook(kind, data, language) if data.startswith(_ZIP) else _read_text(kind, data)
