"""A deck from the content of its file, and back to a CSV file."""

import csv
import hashlib
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from companion._i18n import N_
from companion.editions._cards import card_cells, read_card
from companion.editions._columns import COLUMNS, header_flaws, keys_of
from companion.editions._limits import MAX_CARDS, MAX_COLUMNS
from companion.editions._playable import card_flaws, too_many_cards
from companion.editions._problems import Flaw, Problem, quoted
from companion.editions._sheets import DateCell, Row, read_rows
from companion.editions._text import fold, guard, tidy, unguard
from companion.engine import Card, CardKind, Desafio, Reto

_ID = re.compile(r"[\w-]*")
_FORMULA_ERROR = re.compile(
    r"#[¿¡]?(?:NAME|NOMBRE|REF|VALUE|VALOR|DIV/0|NUM|NULL|NULO)[?!]|#N/[AD]|Err:5\d\d"
)


def _with_ids(kind: CardKind, cards: list[Card]) -> tuple[Card, ...]:
    """A card with no id, or with that of the row it was copied from, gets one made from its own words."""
    taken, made = {""}, Counter[str]()
    named = []
    for card in cards:
        name = card.id
        while name in taken:
            if isinstance(card, Desafio):
                words = card.question + card.options[card.answer]
            else:
                words = card.text + card.secret if isinstance(card, Reto) else card.project
            name = f"{kind}-{hashlib.sha256(fold(words).encode('utf-8')).hexdigest()[:10]}"
            made[name] += 1
            name += f"-{made[name]}" if made[name] > 1 else ""
        taken.add(name)
        named.append(replace(card, id=name))
    return tuple(named)


def _cell_flaws(keys: list[str | None], row: Row) -> Iterator[Flaw]:
    for key, cell in zip(keys, row.cells, strict=False):
        if key and _FORMULA_ERROR.fullmatch(cell.strip()):
            sentence = N_(
                "A cell holds the spreadsheet error {text}; type its text again after an apostrophe."
            )
            yield Flaw(sentence, text=quoted(cell))
        elif isinstance(cell, DateCell) and key not in (None, "share", "id"):
            sentence = N_(
                "The spreadsheet turned a cell into the date {text}; type it again after an apostrophe."
            )
            yield Flaw(sentence, text=quoted(cell))
    if spare := tidy(" ".join(row.cells[len(keys) :])):
        sentence = N_(
            "{text} lies beyond the last column; give it a heading, or put text with commas in quotes."
        )
        yield Flaw(sentence, text=quoted(spare))


def read_deck(
    kind: CardKind, file: str, data: bytes, language: str
) -> tuple[tuple[Card, ...], list[Problem]]:
    """The sound cards, and what is wrong with the rest. Raises `Flaw` if the file cannot be read at all."""
    header, *rows = read_rows(kind, data, language)
    headings = header.cells[:MAX_COLUMNS]
    while not headings[-1].strip():
        headings.pop()
    if problems := [flaw.at(file, header.number) for flaw in header_flaws(kind, headings)]:
        return (), problems
    keys = keys_of(kind, headings)
    if len(rows) > MAX_CARDS:
        raise too_many_cards()
    cards = []
    for row in rows:
        cells = {key: unguard(tidy(cell)) for key, cell in zip(keys, row.cells, strict=False) if key}
        repeats_header = row.cells[: len(headings)] == headings
        # A card that was cleared often leaves its id behind.
        cleared = _ID.fullmatch(cells.get("id", "")) and not any(cells[key] for key in cells.keys() - {"id"})
        if repeats_header or cleared:
            continue
        card, flaws = read_card(kind, cells)
        flaws = [*_cell_flaws(keys, row), *flaws, *card_flaws(card)]
        problems += (flaw.at(file, row.number) for flaw in flaws)
        if not flaws:
            cards.append(card)
    return _with_ids(kind, cards), problems


def deck_csv(kind: CardKind, cards: Sequence[Card]) -> bytes:
    """Commas, and UTF-8 with the BOM by which Excel knows it."""
    text = io.StringIO()
    csv.writer(text).writerow(column.heading for column in COLUMNS[kind])
    # Quoted throughout, as LibreOffice also splits an unquoted cell at a semicolon.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(
        [guard(tidy(cells.get(column.key, ""))) for column in COLUMNS[kind]]
        for cells in map(card_cells, cards)
    )
    return text.getvalue().encode("utf-8-sig")
