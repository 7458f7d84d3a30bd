"""The visible sheets of an .xlsx, .xls or .ods workbook, with each cell as the spreadsheet shows it.

Each has a reader that gives the formats too, since a bare 0.333 or 102 is not what 1/3 or 10² said.
"""

import datetime
import io
import warnings
from collections.abc import Iterable, Iterator
from itertools import count, pairwise
from operator import is_
from typing import Any

from companion._i18n import N_
from companion._reading import Flaw, parse_xml, too_large, unzipped, zipped
from companion.editions._cells import DateCell, Row, Sheet, scripted, too_many_rows
from companion.editions._number_format import formatted, number_cell
from companion.editions.limits import MAX_COLUMNS, MAX_DECK_BYTES, MAX_ROWS

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_TABLE, _TEXT, _OFFICE, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "text", "office", "style")
)
# A sheet may be formatted down to Excel's last row.
_MOST_BLANK_ROWS = 2**20 + MAX_ROWS

# A sheet's name, and its cells that hold something, each with its row (from 1) and column (from 0).
_Cells = Iterator[tuple[int, int, str]]
_Sheets = Iterator[tuple[str, _Cells]]


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def truth_words(language: str) -> tuple[str, str]:
    """True and false, in the language of a deck."""
    return ("Verdadero", "Falso") if language == "es" else ("True", "False")


def _shown(value: object, code: str, language: str) -> str:
    match value:
        case bool():
            return truth_words(language)[not value]
        case int() | float():
            return formatted(value, code)
        case datetime.date():
            # 3/20 is taken for March 2020, shown with no day; reading it as the 1st would make it a third.
            return DateCell(value.isoformat()[: 10 if "d" in code.lower() else 7])
        case datetime.time() | datetime.timedelta():
            return DateCell(value)
        case _:
            return str(value)


def _joined(runs: Iterable[tuple[str, str | None]]) -> str:
    return "".join(scripted(text, place) if place else text for text, place in runs)


def _with_scripts_spelt(part: bytes) -> bytes:
    """openpyxl's quick reader gives plain text, so 10² must first be written with a ² of its own."""
    from lxml.etree import tostring

    root = parse_xml(part, MAX_DECK_BYTES)
    for run in root.iter("{*}r"):
        align, text = run.find("{*}rPr/{*}vertAlign"), run.find("{*}t")
        if align is not None and text is not None and align.get("val") in ("superscript", "subscript"):
            text.text = scripted(text.text or "", align.get("val").removesuffix("script"))
    return bytes(tostring(root))


def _xlsx(parts: dict[str, bytes], language: str) -> _Sheets:
    import openpyxl
    from openpyxl.cell.read_only import EMPTY_CELL
    from openpyxl.utils.escape import unescape

    parts = {
        name: _with_scripts_spelt(part) if b"vertAlign" in part else part for name, part in parts.items()
    }
    book: Any = openpyxl.load_workbook(zipped(parts), read_only=True, keep_links=False, data_only=True)
    passed, blank = count(), (EMPTY_CELL,) * MAX_COLUMNS

    def cells(sheet: Any) -> _Cells:
        sheet.reset_dimensions()
        for number, row in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS), 1):
            if next(passed) > _MOST_BLANK_ROWS:
                raise too_many_rows()
            for column, cell in enumerate(() if all(map(is_, row, blank)) else row):
                if isinstance(cell.value, str):
                    yield number, column, unescape(cell.value)
                elif cell.value is not None:
                    yield number, column, _shown(cell.value, cell.number_format or "", language)

    return ((sheet.title, cells(sheet)) for sheet in book.worksheets if sheet.sheet_state == "visible")


def _xls(data: bytes, language: str) -> _Sheets:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, on_demand=True, ragged_rows=True, logfile=io.StringIO()
    )
    places = [{1: "super", 2: "sub"}.get(font.escapement) for font in book.font_list]

    def shown(cell: Any, runs: list[tuple[int, int]]) -> str:
        style = book.xf_list[cell.xf_index]
        if cell.ctype == xlrd.XL_CELL_TEXT:
            edges = pairwise([(0, style.font_index), *runs, (None, 0)])
            return _joined((cell.value[start:end], places[font]) for (start, font), (end, _font) in edges)
        value = cell.value
        if cell.ctype == xlrd.XL_CELL_ERROR:
            value = xlrd.error_text_from_code[value]
        elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
            value = bool(value)
        elif cell.ctype == xlrd.XL_CELL_DATE:
            value = xlrd.xldate_as_datetime(value, book.datemode)
        return _shown(value, book.format_map[style.format_key].format_str or "", language)

    def cells(sheet: Any) -> _Cells:
        for row in range(sheet.nrows):
            for column, cell in enumerate(sheet.row_slice(row, 0, MAX_COLUMNS)):
                if cell.value != "":
                    yield row + 1, column, shown(cell, sheet.rich_text_runlist_map.get((row, column), []))

    return ((sheet.name, cells(sheet)) for sheet in book if not sheet.visibility)


def _ods(content: bytes, language: str) -> _Sheets:
    """This format stores each cell's text as it is shown, so no format code needs working out."""
    root = parse_xml(content, MAX_DECK_BYTES)
    places, hidden = {}, set()
    for style in root.iter(f"{_STYLE}style"):
        for part in style:
            position = part.get(f"{_STYLE}text-position", "0%").split()[0]
            if position != "0%":
                places[style.get(f"{_STYLE}name")] = "sub" if position.startswith(("sub", "-")) else "super"
            if part.get(f"{_TABLE}display") == "false":
                hidden.add(style.get(f"{_STYLE}name"))

    def words(element: Any) -> str:
        inner = (element.text or "") + "".join(words(child) + (child.tail or "") for child in element)
        blank = element.tag in (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break")
        return " " if blank else _joined([(inner, places.get(element.get(f"{_TEXT}style-name")))])

    def shown(cell: Any) -> str:
        text = "\n".join(map(words, cell.findall(f"{_TEXT}p")))
        if (formula := cell.get(f"{_TABLE}formula")) in ("of:=TRUE()", "of:=FALSE()"):
            return _shown("TRUE" in formula, "", language)
        match kind := cell.get(f"{_OFFICE}value-type"):
            case "boolean":
                return _shown(cell.get(f"{_OFFICE}boolean-value") == "true", "", language)
            case "date" | "time":
                return DateCell(text)
            case "float" | "percentage" | "currency":
                value = float(cell.attrib[f"{_OFFICE}value"])
                return number_cell(value, text.strip(), percent=kind == "percentage")
        return text

    def cells(table: Any) -> _Cells:
        number = 1
        for row in table.iter(f"{_TABLE}table-row"):
            column, filled = 0, []
            for cell in row:
                end = column + max(1, int(cell.get(f"{_TABLE}number-columns-repeated", 1)))
                if text := shown(cell):
                    filled += [(place, text) for place in range(column, min(end, MAX_COLUMNS))]
                column = end
            end = number + max(1, int(row.get(f"{_TABLE}number-rows-repeated", 1)))
            if filled:
                yield from ((n, place, text) for n in range(number, end) for place, text in filled)
            number = end

    tables = (
        table for table in root.iter(f"{_TABLE}table") if table.get(f"{_TABLE}style-name", "") not in hidden
    )
    return ((table.get(f"{_TABLE}name", ""), cells(table)) for table in tables)


def _opened(data: bytes, language: str) -> _Sheets:
    if data.startswith(_OLD_EXCEL):
        return _xls(data, language)
    parts = unzipped(data, MAX_DECK_BYTES)
    return _ods(parts["content.xml"], language) if "content.xml" in parts else _xlsx(parts, language)


def _bounded(opened: _Sheets) -> list[Sheet]:
    """A small file can repeat one huge text in every cell, so the text is counted as it comes."""
    sheets, letters, rows_before = [], 0, 0
    for name, cells in opened:
        rows: dict[int, list[str]] = {}
        for number, column, text in cells:
            if (letters := letters + len(text)) > MAX_DECK_BYTES:
                raise too_large(MAX_DECK_BYTES)
            if column < MAX_COLUMNS and text.strip():
                if rows_before + number > MAX_ROWS:
                    raise too_many_rows()
                row = rows.setdefault(number, [])
                row += [""] * (column + 1 - len(row))
                row[column] = text
        rows_before += len(rows)
        sheets.append(Sheet(name, [Row(number, rows[number]) for number in sorted(rows)]))
    return sheets


def read_workbook(data: bytes, language: str) -> list[Sheet]:
    """Raises `Flaw`."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return _bounded(_opened(data, language))
    except Flaw:
        raise
    except Exception as error:  # The readers pass on whatever their zip, XML and record parsers raise.
        sentence = N_("It is not a workbook that can be opened; save it as .xlsx or CSV, with no password.")
        raise Flaw(sentence) from error
