"""Rows and cells, as every kind of file gives them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from companion._i18n import N_
from companion._reading import Flaw, quoted
from companion.editions.limits import MAX_ROWS

_FORMULA_ERROR = re.compile(
    r"#[¿¡]?(?:NAME|NOMBRE|REF|VALUE|VALOR|DIV/0|NUM|NULL|NULO)[?!]|#N/[AD]|Err:5\d\d|#ERROR!"
)
_SCRIPTS = {
    "super": dict(
        zip(
            "0123456789+-−–=()abcdefghijklmnoprstuvwxyzº°",
            "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻº°",
            strict=True,
        )
    ),
    "sub": dict(zip("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎", strict=True)),
}


class Row(NamedTuple):
    """`broken` says why its cells cannot be trusted."""

    number: int
    cells: list[str]
    broken: Flaw | None = None

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Sheet(NamedTuple):
    """`rows` leaves out the blank ones. Only a workbook's sheets have a name."""

    name: str
    rows: list[Row]


class NumberCell(str):
    """A number as the workbook shows it. `plain` is its whole value, with no format but the percent."""

    plain: str

    def __new__(cls, shown: str, plain: str) -> Self:
        cell = super().__new__(cls, shown)
        cell.plain = plain
        return cell


class DateCell(str):
    """A cell that the workbook holds as a date or a time, so that what was typed in it is lost."""


def scripted(text: str, place: str) -> str:
    """A "super" or "sub" script in characters of its own, or else after a ^ or a _."""
    table, core = _SCRIPTS[place], text.strip()
    if set(core) <= table.keys() | set("®™"):
        return "".join(table.get(character, character) for character in text)
    return text.replace(core, "^_"[place == "sub"] + (core if len(core) == 1 else f"({core})"))


def became_a_date(text: str) -> Flaw:
    sentence = N_("The spreadsheet turned a cell into the date {text}; type it again after an apostrophe.")
    return Flaw(sentence, text=quoted(text))


def lost_cells(cells: Iterable[str]) -> Iterator[Flaw]:
    """Those in which a spreadsheet put something else for what was typed."""
    for cell in cells:
        if isinstance(cell, DateCell):
            yield became_a_date(cell)
        elif _FORMULA_ERROR.fullmatch(cell.strip()):
            sentence = N_(
                "A cell holds the spreadsheet error {text}; type its text again after an apostrophe."
            )
            yield Flaw(sentence, text=quoted(cell))


def too_many_rows() -> Flaw:
    return Flaw(N_("It has more than {limit} rows; delete the spare ones."), limit=MAX_ROWS)
