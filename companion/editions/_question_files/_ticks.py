"""Sheets with a yes or a no beside each option: a row for each option, or a pair of columns for each."""

import re
from collections.abc import Sequence

from companion._reading import fold, mend
from companion.editions._cells import Row, lost_cells
from companion.editions._question_files._entry import Entry, cell_text, is_markup, media_flaw, truth
from companion.editions._question_files._headings import heading
from companion.editions.limits import MAX_COLUMNS

_HEADING = re.compile(r"(?:\w{0,10}?\d)?(?:is|es|esla)?(?:correct[ao]?|right)(?:answer|option)?[a-h\d]?")
_TICKS = {
    **dict.fromkeys(("1", "1.0", "x", "*", "✓", "✔", "✅", "sí", "si", "s", "yes", "y"), True),
    **dict.fromkeys(("correcta", "correcto", "correct"), True),
    **dict.fromkeys(("", "0", "0.0", "-", "no", "n", "incorrecta", "incorrecto", "incorrect"), False),
}

# An option's row, the column of its text and that of its tick.
_Place = tuple[Row, int, int]


def _tick(cell: str) -> bool | None:
    return _TICKS.get(mend(cell[:50]).casefold().removesuffix("\ufe0f"), truth(cell))


def _entry(first: Row, question: int, places: Sequence[_Place]) -> Entry:
    markup = is_markup(first.cell(question))
    cells = [first.cell(question), *(row.cell(text) for row, text, _ticked in places)]
    kept = [
        (option, _tick(row.cell(ticked)))
        for row, text, ticked in places
        if (option := cell_text(row.cell(text), markup=markup))
    ]
    broken = next((row.broken for row, _text, _ticked in places if row.broken), None)
    return Entry(
        first.number,
        cell_text(cells[0], markup=markup),
        tuple(option for option, _right in kept),
        tuple(n for n, (_option, right) in enumerate(kept) if right),
        flaw=first.broken
        or broken
        or next(lost_cells(cells), media_flaw("".join(cells)) if markup else None),
    )


def _by_question(rows: Sequence[Row], question: int) -> list[list[Row]]:
    """A question is repeated beside each of its options, or stands only beside the first."""
    groups: list[list[Row]] = []
    for row in rows:
        if groups and row.cell(question).strip() in ("", groups[-1][0].cell(question).strip()):
            groups[-1].append(row)
        else:
            groups.append([row])
    return groups


def ticked_entries(header: Row, rows: Sequence[Row]) -> list[Entry]:
    """Empty if the sheet is of another shape."""
    names = header.cells[:MAX_COLUMNS]
    ticks = [
        column
        for column, name in enumerate(names)
        if _HEADING.fullmatch(fold(name[:60]))
        and all(row.broken or _tick(row.cell(column)) is not None for row in rows)
    ]
    roles = [heading(name).role for name in names]
    if not ticks or roles.count("question") != 1:
        return []
    question = roles.index("question")
    options = [
        c for c, role in enumerate(roles) if role in ("option", "options", "answer") and c not in ticks
    ]
    rows = [row for row in rows if any(row.cell(column).strip() for column in (question, *options))]
    if len(options) > 1 and ticks == [column + 1 for column in options]:
        return [_entry(row, question, [(row, column, column + 1) for column in options]) for row in rows]
    groups = _by_question(rows, question)
    if len(options) == len(ticks) == 1 and 2 * sum(len(group) > 1 for group in groups) > len(groups):
        return [
            _entry(group[0], question, [(row, options[0], ticks[0]) for row in group]) for group in groups
        ]
    return []
