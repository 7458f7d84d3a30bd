"""The questions of one sheet, a row each."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from statistics import mean
from typing import NamedTuple

from msgspec.structs import replace

from companion._i18n import N_
from companion._reading import Flaw, fold, quoted
from companion.editions._cells import NumberCell, Row, Sheet, lost_cells
from companion.editions._question_files._answers import (
    Key,
    Readings,
    Splitter,
    is_mark,
    readings,
    unlabelled,
    unticked,
)
from companion.editions._question_files._cards import repeated_answers
from companion.editions._question_files._entry import (
    Entry,
    cell_text,
    clean,
    is_markup,
    media_flaw,
    needs_a_picture,
    no_answer,
    no_options,
    true_or_false,
    truth,
    two_minds,
    unformatted,
)
from companion.editions._question_files._exam import typed_entries
from companion.editions._question_files._headings import (
    AnswerKind,
    Columns,
    Layout,
    column_name,
    find_header,
    heading,
    look_like_ids,
    read_header,
)
from companion.editions._question_files._question_text import asks
from companion.editions._question_files._ticks import ticked_entries
from companion.editions.limits import MAX_COLUMNS

_TYPED = re.compile("typing|fill|short|abierta|corta|completar")
_TEMPLATE_HINT = "textofthequestion"
_ABOUT_A_PICTURE = re.compile(
    r"\b(?:im[aá]gen\w*|images?|pictur\w+|photo\w*|foto\w*|figur[ae]|diagram\w*|gr[aá]fic\w+|graph|mapa?|shown|"
    r"muestra|this|these|est[eao]s?|below|above|señal|logo|siguiente|observa)\b",
    re.IGNORECASE,
)
_ENOUGH_TO_TELL = 3
_A_LIST = re.compile(r"\||:::|^\[|^(?!.* (?:y|e|and) )(?:[^,;]{1,40}[,;]){2,4}[^,;]{1,40}$")
_HAS_OPTIONS = re.compile(r"(?:\n\s*\(?a[.)]|[?:.]\s\(?a\)|\?\sa\.)\s", re.IGNORECASE)


class Choices(NamedTuple):
    """What the user has said, which the file's own signs then give way to."""

    columns: Columns | None = None
    answer_kind: AnswerKind | None = None
    first_row: int | None = None


class Grid(NamedTuple):
    """With a `doubt`, all the rest is a guess. With `to_confirm`, the answers may be something else."""

    entries: list[Entry]
    choices: Choices
    doubt: Flaw | None
    to_confirm: Flaw | None = None
    notes: tuple[tuple[int, Flaw], ...] = ()


def _words(cell: str) -> str:
    return cell_text(cell, markup=True)


def _guess(rows: Sequence[Row], header: Row | None, headed: Columns | None) -> Columns:
    """The reading that the cells bear out. Where they bear out none, it has no answer column."""
    rows = rows[:200]
    width = min(max((len(row.cells) for row in rows), default=1), MAX_COLUMNS)
    texts = {
        c: found for c in range(width) if (found := [t for row in rows if (t := _words(row.cell(c)[:500]))])
    }
    if not texts:
        return Columns(0)
    asking = {c: sum(map(asks, texts[c])) / len(rows) for c in texts}
    question = (
        headed.question
        if headed
        else max(texts, key=lambda c: (round(asking[c], 1), mean(map(len, texts[c]))))
    )
    known = [
        c for c in texts if header and heading(header.cell(c)).role in ("note", "why", "kind", "picture")
    ]
    others = [c for c in texts if c != question and c not in known]
    others = [c for c in others if c > question or not look_like_ids(texts[c], at_least=3)]
    later = [c for c in others if c > question] or others
    later = [
        c
        for c in later
        if len(rows) < 3 or len(set(texts[c])) > 1 or (len(rows) < 8 and len(texts[c][0]) > 1)
    ][:8]

    def hits(answer: int, options: Sequence[int]) -> float:
        """The option's own text counts for more than its letter, and that for more than a number."""
        cells = [[row.cell(c)[:2000] for c in options] for row in rows]
        if len(options) == 1:
            splitter = Splitter([cell for (cell,) in cells], maybe_single=False)
            cells = [parts * (len(parts) > 1) for parts in (splitter.split(cell)[0] for (cell,) in cells)]
        found = [
            readings(_words(row.cell(answer)), list(map(_words, parts)))
            for row, parts in zip(rows, cells, strict=True)
        ]
        return sum(1.2 if "text" in ways else 1.1 if "letter" in ways else bool(ways) for ways in found)

    for column in later:
        if all(len(text) > 1 and truth(text) is not None for text in texts[column]):
            if column == later[0] and all(truth(clean(row.cell(column + 1)[:20])) is None for row in rows):
                return Columns(question, column)
            break
    splits = [(c, later[:n]) for n, c in enumerate(later) if n] + [(c, later[1:5]) for c in later[:1]]
    if headed and len(headed.options) > 1:
        splits = [(c, list(headed.options)) for c in others if c not in headed.options]
    scores = sorted(
        (hits(answer, options), -abs(len(options) - 4), answer, options) for answer, options in splits
    )
    scores = [score for score in scores if 5 * score[0] > max(4 * len(texts[score[2]]), 2 * len(rows))]
    # Two columns of small numbers, an answer and a level, cannot be told apart.
    if scores and not any(score[0] >= scores[-1][0] and score[2] != scores[-1][2] for score in scores):
        return Columns(question, scores[-1][2], tuple(scores[-1][3]))
    # A column that keeps repeating itself is a topic or a level.
    later = [c for c in later if 2 * len(set(texts[c])) > len(texts[c])]
    paired = len(later) == 1 and asking.get(question, 0) > 0.5 > asking[later[0]]
    paired = paired and 3 * sum(bool(_A_LIST.search(text)) for text in texts[later[0]]) < len(rows)
    if paired and not look_like_ids(texts[later[0]]) and not all(map(is_mark, texts[later[0]])):
        return Columns(question, later[0])
    return Columns(question, None, headed.options if headed and headed.options else tuple(later[:4]))


def _is_filler(row: Row, columns: Columns, header: Row | None) -> bool:
    """A template's numbered empty row or its line of hints, a rule, or the header again."""
    cells = (row.cell(c) for c in (columns.question, columns.answer, *columns.options, *columns.wrong))
    if not row.broken and not re.sub(r":?-{3,}:?", "", "".join(cells)).strip():
        return True
    question = fold(row.cell(columns.question)[:100])
    is_header = header and question and question == fold(header.cell(columns.question)[:100])
    return bool(is_header) or question.startswith(_TEMPLATE_HINT)


class _Reader:
    def __init__(self, rows: list[Row], layout: Layout, columns: Columns, language: str) -> None:
        self._rows, self._layout, self._columns, self._language = rows, layout, columns, language
        self._parts = columns.options or columns.wrong
        self._splitter: Splitter | None = None
        self._answers = [cell_text(row.cell(columns.answer), markup=self._markup(row)) for row in rows]
        if layout.answer_kind == "number" and columns.options:
            # Where decimals take a comma, a spreadsheet stores the two answers «1,2» as the number 1.2.
            cells = (row.cell(columns.answer) for row in rows)
            plain = (
                cell.plain if isinstance(cell, NumberCell) else text
                for cell, text in zip(cells, self._answers, strict=True)
            )
            self._answers = [re.sub(r"^(\d)\.([1-9])$", r"\1,\2", text) for text in plain]
        given = [answer for answer in self._answers if answer]
        self._all_truths = 5 * sum(truth(answer) is not None for answer in given) > 4 * len(given)

    def _markup(self, row: Row) -> bool:
        return is_markup(row.cell(self._columns.question))

    def entries(self, kind: AnswerKind | None, *, one_wrong: bool) -> tuple[list[Entry], Key]:
        if len(self._parts) == 1:
            self._splitter = Splitter(
                [row.cell(self._parts[0]) for row in self._rows], maybe_single=one_wrong
            )
        entries = list(map(self._begun, self._rows))
        found = [
            readings(answer, entry.options) if not self._columns.wrong else {}
            for answer, entry in zip(self._answers, entries, strict=True)
        ]
        key = Key(found, kind, self._layout.answer_kind)
        for row, entry, answer, ways in zip(self._rows, entries, self._answers, found, strict=True):
            try:
                self._answer(entry, row, answer, key, ways)
            except Flaw as flaw:
                entry.flaw = entry.flaw or flaw
            kept = [n for n, option in enumerate(entry.options) if option]
            entry.right = tuple(kept.index(n) for n in entry.right if n in kept)
            entry.looks = tuple(entry.looks[n] for n in kept if entry.looks)
            entry.options = tuple(filter(None, entry.options))
        return entries, key

    def _begun(self, row: Row) -> Entry:
        """With its question and options, but no answer yet."""
        columns, markup = self._columns, self._markup(row)
        cells, flaw = [row.cell(column) for column in self._parts], None
        used = [row.cell(columns.question), row.cell(columns.answer), *cells]
        if self._splitter:
            cells, flaw = self._splitter.split(cells[0])
        entry = Entry(row.number, cell_text(used[0], markup=markup))
        entry.options = unlabelled([cell_text(cell, markup=markup) for cell in cells])
        if not self._parts and _HAS_OPTIONS.search(used[0][:2000]):
            typed, *strays = sorted(
                typed_entries([*used[0].split("\n"), f"Answer: {clean(used[1])}"], self._language),
                key=lambda one: not one.options,
            ) or [entry]
            if typed.options:
                entry.question, entry.options, entry.why = typed.question, typed.options, typed.why
                flaw = typed.flaw or next((one.flaw for one in strays), None)
        if columns.answer is None:
            entry.looks = tuple(
                getattr(cell, "looks", frozenset(["**"] * (cell[:1] == cell[-1:] == "*"))) for cell in cells
            )
        if self._layout.why not in (columns.answer, *self._parts):
            entry.why = unformatted(clean(row.cell(self._layout.why), markup=markup)) or entry.why
        entry.flaw = (
            row.broken or next(lost_cells(used), flaw) or (media_flaw("".join(used)) if markup else None)
        )
        if len(row.cell(self._layout.picture).strip()) > len("false") or "." in row.cell(
            self._layout.picture
        ):
            if _ABOUT_A_PICTURE.search(entry.question):
                entry.flaw = entry.flaw or needs_a_picture()
            entry.note = Flaw(N_("Its picture was left out; see that it makes sense without it."))
        return entry

    def _is_typed(self, row: Row, options: list[str]) -> bool:
        """In a template, a question whose answer is typed lists as options the answers that it accepts."""
        if not options or self._layout.answer_kind != "number":
            return False
        marked = any(
            cell.strip().lower() == "typing" for cell in row.cells[(self._columns.answer or 0) + 1 :]
        )
        alone = len(options) == 1 and row.cell(self._columns.answer).startswith("1")
        return marked or alone or bool(_TYPED.search(fold(row.cell(self._layout.kind))))

    def _answer(self, entry: Entry, row: Row, answer: str, key: Key, ways: Readings) -> None:
        options = [option for option in entry.options if option]
        if (
            self._splitter
            and self._columns.options
            and not answer
            and len(options) == 1
            and truth(options[0]) is not None
        ):
            answer, options = options[0], []  # A true or false row that is one cell shorter.
        if self._columns.options and self._is_typed(row, options):
            entry.options, entry.solution = (), " / ".join(options)
        elif not options:
            if truth(answer) is not None and (len(answer) > 1 or self._all_truths):
                made = true_or_false(entry.row, entry.question, answer, self._language)
                entry.options, entry.right = made.options, made.right
            elif self._columns.options and is_mark(answer) and (answer.isalpha() or key.kind != "text"):
                raise no_options(answer)
            elif self._parts and re.fullmatch(r"\w+:?", entry.question):
                raise Flaw(
                    N_("{text} has no options and asks nothing; complete it."), text=quoted(entry.question)
                )
            else:
                entry.options, entry.solution = (), answer
        elif self._columns.wrong:
            if not answer:
                raise no_answer()
            entry.options, entry.right, entry.unordered = (answer, *options), (0,), True
        elif self._columns.answer is None:
            ticked = list(map(unticked, entry.options))
            entry.right = tuple(n for n, (_text, marked) in enumerate(ticked) if marked)
            entry.options = tuple(text for text, _marked in ticked)
        else:
            entry.right = key.right(answer, ways)
            again = readings(other := cell_text(row.cell(self._layout.again), markup=True), entry.options)
            if again and entry.right not in again.values():
                raise two_minds(f"{answer}, {other}")


def _checked(rows: list[Row], header: Row | None) -> list[Row]:
    """In a text file, a comma with no quotes around it pushes every later cell into the wrong column."""
    usual = Counter(len(row.cells) for row in rows).most_common(1)[0][0] if rows else 0
    width = len(header.cells) if header else usual
    overflow = Flaw(N_("It has more cells than there are columns; put text with commas in quotes."))

    def flaw(row: Row) -> Flaw | None:
        if row.broken:
            # «"Hamlet" is by» loses its quotes and no more, if the row still closes on its last column.
            return row.broken if len(row.cells) != width or "\n" in row.cells[-1] else None
        beyond = "".join(row.cells[width:]).strip() not in ("", "typing")
        return overflow if beyond or len(row.cells) > width == usual else None

    return [row._replace(broken=flaw(row)) for row in rows]


def _astray(rows: Sequence[Row], header: Row) -> Iterator[Entry]:
    """What looks like a question above the headings, where no column is known to be which."""
    above = Flaw(N_("It stands above the headings; move it below them."))
    for row in rows:
        cells = [cell for cell in row.cells if cell.strip()]
        if row.number < header.number and len(cells) > 2:
            yield from (
                Entry(row.number, clean(cell), flaw=above) for cell in [c for c in cells if "?" in c][:1]
            )


def _under_one_header(rows: list[Row], header: Row, question: int) -> Iterator[Row]:
    """Rows under a later header whose columns are in another order cannot be read by the first."""
    changed, flaw = Flaw(N_("Its headings differ from the first ones; put it in a sheet of its own.")), None
    name, known = fold(header.cell(question)[:100]), [heading(cell) for cell in header.cells[:MAX_COLUMNS]]
    for row in rows:
        if name and name == fold(row.cell(question)[:100]):
            now = [heading(cell) for cell in row.cells[:MAX_COLUMNS]]
            pairs = zip_longest(known, now, fillvalue=heading(""))
            flaw = changed if any(b != a and b.role not in ("", "note", "why") for a, b in pairs) else None
        yield row._replace(broken=row.broken or flaw)


def _hides_options(rows: Sequence[Row], layout: Layout, columns: Columns) -> bool:
    """Whether a sheet that seems to have only questions and answers has options under unknown headings."""
    rows = [row for row in rows if not _HAS_OPTIONS.search(row.cell(columns.question)[:2000])]
    answers = [answer for row in rows if (answer := _words(row.cell(columns.answer)))]
    questions = {row.cell(columns.question).strip() for row in rows}
    if len(rows) > _ENOUGH_TO_TELL and 2 * len(questions) <= len(set(answers)):
        return True  # A row for each option.
    letters = sum(is_mark(answer) and not answer.isdigit() for answer in answers)
    marks = sum(map(is_mark, answers))
    elsewhere = sum(
        bool(a := row.cell(columns.answer).strip()) and sum(a == c.strip() for c in row.cells) > 1
        for row in rows
    )
    varied = [c for c in layout.unknown if 2 * len({row.cell(c) for row in rows}) > len(rows)]
    lists = sum(bool(_A_LIST.search(answer)) for answer in answers)
    has_more = any(sum(bool(cell.strip()) for cell in row.cells) > 3 for row in rows) or bool(varied)
    return (
        len(varied) > 1
        or layout.has_series
        or 2 * max(letters, lists, elsewhere * has_more, marks * has_more) > len(answers)
    )


def _are_all_wrong(rows: Sequence[Row], columns: Columns) -> bool:
    """«Correct, Option 1, Option 2, Option 3», where the right one is never among the options."""
    if len(rows) < _ENOUGH_TO_TELL or not 1 < len(columns.options) < 4 or columns.answer is None:
        return False
    cells = [
        (_words(row.cell(columns.answer)), [_words(row.cell(c)) for c in columns.options]) for row in rows
    ]
    # An answer that holds an option's words is that option with its reason, or put another way.
    near = sum(
        is_mark(answer)
        or any(len(o) > 3 and (fold(o) in fold(answer) or fold(answer) in fold(o)) for o in options)
        for answer, options in cells
    )
    return not any("text" in readings(*row) for row in cells) and 4 * near < len(rows)


def _unclear() -> Flaw:
    return Flaw(N_("Its headings do not tell which column is which; say so yourself."))


def _doubt(rows: Sequence[Row], layout: Layout, columns: Columns) -> Flaw | None:
    """Whether the rows belie what the headings seemed to say."""
    if not columns.options + columns.wrong:
        return _unclear() if columns.answer is None or _hides_options(rows, layout, columns) else None
    if len(columns.options) == 1:
        cells = [row.cell(columns.options[0]) for row in rows]
        splitter = Splitter(cells, maybe_single=False)
        if rows and not any(len(splitter.split(cell)[0]) > 1 for cell in cells):
            return _unclear()
    cells_of = ([row.cell(c) for c in columns.options if row.cell(c)] for row in rows)
    marked = sum(
        any(unticked(c.strip())[1] for c in cells) or len({getattr(c, "looks", "") for c in cells}) > 1
        for cells in cells_of
    )
    if columns.answer is None and 2 * marked <= len(rows):
        return Flaw(N_("No column is headed as the right answer; say which one is."))
    return None


def _odd_column(rows: Sequence[Row], columns: Columns, pointing: int, *, headed: bool) -> Flaw | None:
    """Whether the answer column points at options only by luck. A heading vouches for a constant one."""
    answers = [answer for row in rows if (answer := row.cell(columns.answer).strip())]
    if not columns.options or len(answers) < _ENOUGH_TO_TELL:
        return None
    if not headed and len(set(answers)) == 1:
        return repeated_answers()
    if 2 * pointing < len(answers) or (not headed and look_like_ids(answers) and is_mark(answers[0])):
        return Flaw(
            N_("Most of its answers are none of the options; see that the others are the right ones.")
        )
    return None


def read_grid(sheet: Sheet, choices: Choices, language: str) -> Grid:
    _score, header = find_header(sheet.rows)
    if header and choices.first_row and choices.first_row <= header.number:
        header = None
    first = choices.first_row or (header.number + 1 if header else 1)
    body = [row for row in sheet.rows if row.number >= first]
    layout = read_header(header, body) if header else Layout(None)
    if not sheet.name:
        body = _checked(body, header)

    def filled(columns: Columns) -> list[Row]:
        return [row for row in body if not _is_filler(row, columns, header)]

    if header and not choices.columns and (ticked := ticked_entries(header, body)):
        return Grid(ticked, Choices(_guess(body, header, None), None, first), None)
    columns, doubt = choices.columns, None
    if columns is None:
        columns = layout.columns
        doubt = _doubt(filled(columns), layout, columns) if columns else _unclear()
        if doubt or columns is None:
            columns = _guess(body, header, columns)
        elif (
            header
            and re.search("correct|right", fold(header.cell(columns.answer)))
            and _are_all_wrong(filled(columns), columns)
        ):
            columns = replace(columns, options=(), wrong=columns.options)
    if header and not choices.columns:
        body = list(_under_one_header(body, header, columns.question))
    plural = header and columns.wrong and re.search(r"s\b", header.cell(columns.wrong[0]), re.IGNORECASE)
    reader = _Reader(filled(columns), layout, columns, language)
    entries, key = reader.entries(choices.answer_kind, one_wrong=bool(columns.wrong) and not plural)
    if header and entries:
        entries = [*_astray(sheet.rows, header), *entries]
    kind = key.kind if columns.options and not key.doubt else None
    pointing = sum(bool(entry.right or entry.solution) for entry in entries) + key.torn
    to_confirm = _odd_column(filled(columns), columns, pointing, headed=not choices.columns)
    used = (columns.question, columns.answer, *columns.options, *columns.wrong)
    names = [
        quoted(header.cell(c)) if header.cell(c).strip() else column_name(c)
        for c in layout.unknown
        if header and c not in used
    ]
    unread = N_("The column {heading} is not known, and was not read; see that no card needs it.")
    notes = ((header.number, Flaw(unread, heading=", ".join(names))),) if header and names else ()
    return Grid(entries, Choices(columns, kind, first), doubt or key.doubt, to_confirm, notes)
