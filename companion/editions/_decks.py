"""A deck from the content of its file, and back to a CSV file."""

import csv
import hashlib
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from companion._i18n import N_
from companion._reading import Flaw, fold, mend, quoted, tidy
from companion.editions._card_warnings import card_doubts, letter_or_text
from companion.editions._cards import card_cells, is_another_option, read_card
from companion.editions._cells import NumberCell, Row, lost_cells
from companion.editions._columns import COLUMNS, header_flaws, keys_of
from companion.editions._deck_rows import read_rows
from companion.editions._formula_guard import guard, unguard
from companion.editions._problems import Problem, placed
from companion.editions._validation import card_flaws, too_many_cards, why_flaws
from companion.editions.limits import MAX_CARDS, MAX_COLUMNS
from companion.engine import Card, CardKind, Desafio, Reto

_C = TypeVar("_C", bound=Card)
_ID = re.compile(r"[\w-]*")
_NUMBERS = ("share", "seconds", "contribution", "needs_partner", "id")


class Deck(NamedTuple):
    """The sound cards, what is wrong with the other rows, and what may be wrong with the cards."""

    cards: tuple[Card, ...]
    problems: list[Problem]
    notices: list[Problem]


def _words(card: Card) -> str:
    if isinstance(card, Desafio):
        return card.question + card.right
    return card.text + card.secret if isinstance(card, Reto) else card.project


def with_ids(kind: CardKind, cards: list[_C]) -> tuple[_C, ...]:
    """A card with no id, or with that of the row it was copied from, gets one made from its own words."""
    taken, made = {""}, Counter[str]()
    named = []
    for card in cards:
        name = card.id
        while name in taken:
            name = f"{kind}-{hashlib.sha256(fold(_words(card)).encode('utf-8')).hexdigest()[:10]}"
            made[name] += 1
            name += f"-{made[name]}" if made[name] > 1 else ""
        taken.add(name)
        named.append(replace(card, id=name))
    return tuple(named)


def _cell_flaws(keys: list[str | None], row: Row) -> Iterator[Flaw]:
    named = ((key, cell) for key, cell in zip(keys, row.cells, strict=False) if key)
    # A share that became a date can still be read.
    yield from lost_cells(
        str(cell) if key in ("share", "id") else cell for key, cell in named if key != "why"
    )
    if spare := tidy(" ".join(row.cells[len(keys) :])):
        sentence = N_(
            "{text} lies beyond the last column; give it a heading, or put text with commas in quotes."
        )
        yield Flaw(sentence, text=quoted(spare))


def _text(key: str, cell: str) -> str:
    return unguard(mend(cell.plain if key in _NUMBERS and isinstance(cell, NumberCell) else cell))


def read_deck(kind: CardKind, file: str, data: bytes, language: str) -> Deck:
    """Raises `Flaw` if the file cannot be read at all."""
    header, *rows = read_rows(kind, data, language)
    headings = header.cells[:MAX_COLUMNS]
    while not headings[-1].strip():
        headings.pop()
    if problems := [placed(flaw, file, header.number) for flaw in header_flaws(kind, headings)]:
        return Deck((), problems, [])
    keys = keys_of(kind, headings)
    if len(rows) > MAX_CARDS:
        raise too_many_cards()
    cards, notices = [], list[Problem]()
    for row in rows:
        if row.broken:
            problems.append(placed(row.broken, file, row.number))
            continue
        cells = {key: _text(key, cell) for key, cell in zip(keys, row.cells, strict=False) if key}
        repeats_header = row.cells[: len(headings)] == headings
        # A card that was cleared often leaves its id behind.
        cleared = _ID.fullmatch(cells.get("id", "")) and not any(
            cells[key] for key in cells.keys() - {"id", "why"}
        )
        if repeats_header or cleared:
            continue
        # A column of this name may hold someone's notes, which must not keep the edition from opening.
        if unfit := next(why_flaws(cells.get("why", "")), None):
            notices.append(placed(unfit, file, row.number))
            del cells["why"]
        card, flaws = read_card(kind, cells)
        flaws = [*_cell_flaws(keys, row), *flaws, *card_flaws(card)]
        problems += (placed(flaw, file, row.number) for flaw in flaws)
        if not flaws:
            cards.append(card)
            notices += (placed(flaw, file, row.number) for flaw in _doubts(card, cells))
    return Deck(with_ids(kind, cards), problems, notices)


def _doubts(card: Card, cells: dict[str, str]) -> Iterator[Flaw]:
    yield from card_doubts(card)
    if isinstance(card, Desafio) and len(cells["answer"]) == 1 and is_another_option(cells["answer"], card):
        yield letter_or_text(cells["answer"])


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
