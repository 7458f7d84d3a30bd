"""The rows of a CSV file or its like. One with a stray quotation mark spoils no other."""

import csv
from collections.abc import Iterator
from contextlib import suppress

from companion._i18n import N_
from companion._reading import Flaw, decode
from companion.editions._cells import Row, too_many_rows
from companion.editions.limits import MAX_ROWS

SEPARATORS = ",;\t|"
_MOST_LINES_A_ROW = 100


def text_of(data: bytes, most_lines: int = MAX_ROWS) -> str:
    if max(data.count(b"\n"), data.count(b"\r")) > most_lines:
        raise too_many_rows()
    return decode(data).replace("\xa0", " ")


def misplaced_quote() -> Flaw:
    return Flaw(N_('A quotation mark is out of place; put the cell in "quotes" and double those inside it.'))


def delimited_rows(text: str, separator: str) -> Iterator[Row]:
    """Those that are not blank, numbered as a spreadsheet would."""
    lines = [f"{line}\n" for line in text.split("\n")]
    start = number = 0
    while start < len(lines):
        number += 1
        ahead = lines[start : start + _MOST_LINES_A_ROW]
        reader = csv.reader(ahead, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            row = Row(number, next(reader))
            start += reader.line_num
        except csv.Error:
            row = Row(number, [lines[start]], misplaced_quote())
            with suppress(csv.Error):
                loosely = csv.reader(ahead[:1], delimiter=separator, skipinitialspace=True)
                row = row._replace(cells=next(loosely))
            start += 1
        if "".join(row.cells).strip():
            yield row
