"""Telling what kind of file it is, and gathering its cards."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from companion._i18n import DEFAULT_LANGUAGE, N_, _
from companion._reading import Flaw, quoted, too_large, unzipped
from companion.editions._cells import Row, Sheet, too_many_rows
from companion.editions._delimited import SEPARATORS, delimited_rows, text_of
from companion.editions._question_files._cards import (
    CLOZE,
    card_of,
    draft_of,
    mark_by_looks,
    odd_answers,
    right_keeps_its_place,
    with_its_gap,
)
from companion.editions._question_files._entry import Entry, cell_text, clean, media_flaw
from companion.editions._question_files._exam import answered, is_trivia, trivia_entries, typed_entries
from companion.editions._question_files._exam_lines import text_lines
from companion.editions._question_files._gift import gift_entries, is_gift
from companion.editions._question_files._headings import AnswerKind, Columns, find_header
from companion.editions._question_files._moodle import moodle_entries
from companion.editions._question_files._sheet import Choices, Grid, read_grid
from companion.editions._question_files._word import read_word
from companion.editions._validation import too_many_cards
from companion.editions._workbooks import is_workbook, read_workbook
from companion.editions.limits import HEADER_WITHIN, MAX_CARDS, MAX_COLUMNS, MAX_DECK_BYTES, MAX_ROWS
from companion.engine import Desafio

# A question of a GIFT or Aiken file takes several.
_MOST_LINES = 10 * MAX_ROWS
_SAMPLE_ROWS = 12
_OTHER_FORMATS = ("<?xml", "<!doctype", "<html", '{"', "[{", "[\n", "{\n")
_PHOTO = re.compile(
    rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|....ftyp(?:hei|mif|avif)", re.DOTALL
)


class Remark(Struct, frozen=True):
    """About one row, or one line of a text. `sheet` is "" unless several were read."""

    row: int
    flaw: Flaw
    sheet: str = ""
    draft: Desafio | None = None

    def __str__(self) -> str:
        if self.sheet:
            return _("Sheet {sheet}, row {row}: {why}", sheet=quoted(self.sheet), row=self.row, why=self.flaw)
        return _("Row {row}: {why}", row=self.row, why=self.flaw)


class QuestionFile(Struct, frozen=True):
    """`skipped` are the rows left out, and `notes` are about cards that lost something on the way.

    For a sheet, `sample` is its first rows, and the fields after it say how it was read. With a `doubt`
    they are only a guess, as are the cards: ask the user, and read the file again with the answers.
    Where the cells bear out no guess, `columns` has no answer. With `to_confirm`, show that and a card, and
    save the cards only if the user agrees.
    """

    cards: tuple[Desafio, ...]
    skipped: tuple[Remark, ...]
    notes: tuple[Remark, ...]
    shuffled: bool
    doubt: Flaw | None = None
    sample: tuple[tuple[int, tuple[str, ...]], ...] = ()
    columns: Columns | None = None
    answer_kind: AnswerKind | None = None
    first_row: int | None = None
    sheet: str = ""
    to_confirm: Flaw | None = None


def _gathered(parts: Sequence[tuple[str, list[Entry]]]) -> QuestionFile:
    if sum(len(entries) for _sheet, entries in parts) > MAX_ROWS:
        raise too_many_rows()
    cards: list[Desafio] = []
    skipped, notes, shuffled, to_confirm = list[Remark](), list[Remark](), False, None
    seen: dict[object, int] = {}
    for name, entries in parts:
        entries = list(map(with_its_gap, entries))
        if mark_by_looks(entries) - {"**"}:
            sentence = N_(
                "Only bold type, underlining or colour marks its right answers; see that it means that."
            )
            to_confirm = Flaw(sentence)
        to_confirm = to_confirm or odd_answers([entry for entry in entries if not entry.flaw])
        sheet, shuffle = name if len(parts) > 1 else "", right_keeps_its_place(entries)
        shuffled |= shuffle
        for entry in entries:
            try:
                card, note = card_of(entry, shuffle=shuffle)
            except Flaw as flaw:
                draft = draft_of(entry) if entry.question or entry.options or entry.solution else None
                (notes if entry.is_title else skipped).append(
                    Remark(entry.row, flaw.with_traceback(None), sheet, draft)
                )
                continue
            if (words := card_words(card)) in seen:
                again = Flaw(N_("It repeats row {row}; delete one of the two."), row=seen[words])
                skipped.append(Remark(entry.row, again, sheet))
            elif len(cards) == MAX_CARDS:
                skipped.append(Remark(entry.row, too_many_cards(), sheet))
            else:
                seen[words] = entry.row
                cards.append(card)
                notes += [Remark(entry.row, note, sheet)] if note else []
    if not cards and not skipped:
        raise _no_questions()
    return QuestionFile(
        tuple(cards), tuple(skipped), tuple(notes), shuffled, to_confirm=to_confirm if cards else None
    )


def card_words(card: Desafio) -> object:
    """The same for two cards that differ only in their id or in the order of their options."""
    return card.question, frozenset(card.options), card.right


def _regularity(rows: Sequence[Row]) -> float:
    """High where many rows have the same number of cells, and that is more than one."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    return max((count * min(width, 6) ** 0.5 for width, count in widths.items()), default=0)


def _prose(lines: Sequence[str], language: str) -> list[Entry]:
    """The questions of a file that is not a sheet, if it has any."""
    if len(lines) > _MOST_LINES:
        raise too_many_rows()
    if is_trivia(text := "\n".join(lines)):
        return list(trivia_entries(text))
    notes = list(islice(delimited_rows(text, "\t"), MAX_ROWS + 1)) if CLOZE.search(text) else []
    # With no tabs, a sign with no space after it may part the note from other fields.
    is_anki = notes and ("\t" in text or not re.search(r"[,;|](?!\s)", text))
    if is_anki and 2 * sum(any(map(CLOZE.search, row.cells)) for row in notes) > len(notes):
        texts = {row.number: next(filter(CLOZE.search, row.cells), row.cell(0)) for row in notes}
        return [Entry(n, cell_text(note, markup=True), flaw=media_flaw(note)) for n, note in texts.items()]
    gift = gift_entries(text, language) if is_gift(text) else []
    typed = [] if 2 * answered(gift) > len(gift) else typed_entries(lines, language)
    return gift if gift and answered(gift) >= answered(typed) else typed


def _text_sheet(text: str, language: str, *, by_columns: bool) -> Sheet | list[Entry]:
    # Anki starts with lines like «#separator:tab».
    text = re.sub(r"\A(?:#[a-z ]+:.*\n)+", lambda settings: "\n" * settings[0].count("\n"), text)
    starts = {s: list(islice(delimited_rows(text, s), HEADER_WITHIN)) for s in SEPARATORS}
    ranks = {s: (find_header(rows)[0], _regularity(rows), s == "\t") for s, rows in starts.items()}
    separator = max(ranks, key=lambda s: ranks[s])
    score, header = find_header(start := starts[separator])
    lines = text.split("\n") if is_gift(text) or is_trivia(text) else text_lines(text)
    # An exam may close with a table of its answers.
    above = _prose(lines[: header.number], language) if header else []
    is_sheet = score > 1 and sum(len(entry.options) > 1 for entry in above) < 2
    is_padded = all(len(row.cells) > 1 and not any(row.cells[1:]) for row in start) and not CLOZE.search(text)
    if not (is_sheet or is_padded or by_columns) and (entries := _prose(lines, language)):
        return entries
    rows = list(islice(delimited_rows(text, separator), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise too_many_rows()
    return Sheet("", rows)


def _unwrapped(sheet: Sheet) -> str | None:
    """The text of a sheet that has it all in its first column, as a CSV file opened in another region has."""
    if (
        not sheet.rows
        or sheet.rows[-1].number > _MOST_LINES
        or any("".join(row.cells[1:]).strip() for row in sheet.rows)
    ):
        return None
    lines = {row.number: row.cells[0] for row in sheet.rows}
    return "\n".join(lines.get(number, "") for number in range(1, sheet.rows[-1].number + 1))


def _no_questions() -> Flaw:
    return Flaw(
        N_(
            "No questions were found in it; use a sheet with a question in each row, "
            "or number them and letter their options."
        )
    )


def _unread_kind(data: bytes) -> Flaw | None:
    """What a file is, if it is of a kind that teachers have and that is not read."""
    if b"%PDF-" in data[:1000]:
        return Flaw(
            N_(
                "It is a PDF, which is not read; use the file that it was made from, "
                "or open it in Word and save it as .docx."
            )
        )
    if _PHOTO.match(data):
        return Flaw(
            N_("It is a picture, whose words are not read; type the questions in, on the screen or in Word.")
        )
    old_word = (
        is_workbook(data)
        and "WordDocument".encode("utf-16-le") in data
        and "Workbook".encode("utf-16-le") not in data
    )
    if old_word or data.startswith(b"{\\rtf") or b"opendocument.text" in data[:100]:
        return Flaw(
            N_("It is a .doc, .rtf or .odt document; open it, choose «Save as» and then Word's .docx.")
        )
    if data.startswith(b"PK") and (b"ppt/presentation.xml" in data or b"Index/Document.iwa" in data):
        return Flaw(
            N_("It is a presentation, or a file of Pages or Numbers; copy the questions into Word or Excel.")
        )
    return None


def _from_word(data: bytes, choices: Choices, language: str) -> QuestionFile:
    try:
        lines, headed, others = read_word(unzipped(data, MAX_DECK_BYTES))
    except Flaw:
        raise
    except Exception as error:  # The library passes on whatever its zip and XML parsers raise.
        raise Flaw(
            N_("It is not a Word document that can be opened; open it in Word and save it again.")
        ) from error
    entries = [] if choices.columns else _prose(lines, language)
    tables = headed or [
        one for one in others if not answered(entries) and len(one.rows) > 1 and len(one.rows[-1].cells) > 1
    ]
    if headed or (tables and not any(entry.options for entry in entries)):
        return _from_sheets(tables, choices, language, entries * bool(headed))
    return _gathered([("", entries)])


def read_questions(
    data: bytes,
    *,
    language: str = DEFAULT_LANGUAGE,
    columns: Columns | None = None,
    answer_kind: AnswerKind | None = None,
    first_row: int | None = None,
    sheet: str | None = None,
) -> QuestionFile:
    """The cards in a file's content, which alone tells its kind. Raises `CompanionError` if it is unusable.

    `language` is that of «True» and «False» where the file has no words for them. Without `sheet`, every
    sheet of a workbook that has headings is read.
    """
    if len(data) > MAX_DECK_BYTES:
        raise too_large(MAX_DECK_BYTES)
    if unread := _unread_kind(data):
        raise unread
    by_columns, choices = columns is not None, Choices(columns, answer_kind, first_row)
    if data.startswith(b"PK") and re.search(rb"word/document\d?\.xml", data):
        return _from_word(data, choices, language)
    found: list[Sheet | list[Entry]]
    if is_workbook(data):
        book = read_workbook(data, language)
        found = [
            one for one in book if one.rows and (sheet is None or one.name.casefold() == sheet.casefold())
        ]
        if sheet is not None and not found:
            names = ", ".join(quoted(one.name) for one in book[:10])
            raise Flaw(
                N_("It has no sheet called {name}; choose among {names}."), name=quoted(sheet), names=names
            )
    else:
        text = text_of(data, _MOST_LINES)
        if text.lstrip().startswith("<") and re.search(r"<quiz\b", text):
            return _gathered([("", list(islice(moodle_entries(text, language), MAX_ROWS + 1)))])
        if text.lstrip()[:9].lower().startswith(_OTHER_FORMATS):
            raise _no_questions()
        found = [_text_sheet(text, language, by_columns=by_columns)]
    if len(found) == 1 and isinstance(found[0], Sheet) and (inner := _unwrapped(found[0])):
        found = [_text_sheet(inner, language, by_columns=by_columns)]
    if found and isinstance(found[0], list):
        return _gathered([("", found[0])])
    sheets = [one for one in found if isinstance(one, Sheet) and any(len(row.cells) > 1 for row in one.rows)]
    if not sheets:
        raise _no_questions()
    return _from_sheets(sheets, choices, language, [])


def _from_sheets(sheets: list[Sheet], choices: Choices, language: str, prose: list[Entry]) -> QuestionFile:
    """`prose` is what a document has outside its tables."""
    headed = [one for one in sheets if find_header(one.rows)[0]] or [
        max(sheets, key=lambda one: len(one.rows))
    ]
    grids: list[tuple[Sheet, Grid]] = [(one, read_grid(one, choices, language)) for one in headed]
    grids.sort(key=lambda pair: not pair[1].entries)
    if choices.columns:
        grids = [
            pair for pair in grids if pair[0].rows[0].cells == grids[0][0].rows[0].cells or pair is grids[0]
        ]
    grids = [pair for pair in grids if pair[1].entries and not pair[1].doubt] or grids[:1]
    (first, grid), used = grids[0], {one.name for one, _grid in grids}
    found = _gathered([(one.name, each.entries) for one, each in grids] + [("", prose)] * bool(prose))
    notes = [
        Remark(row, flaw, one.name * (len(grids) > 1)) for one, each in grids for row, flaw in each.notes
    ]
    unread = Flaw(
        N_("This sheet was not read, as its columns are not clear; import it by itself if it has questions.")
    )
    notes += [Remark(one.rows[0].number, unread, one.name) for one in sheets if one.name not in used]
    start = max(0, sum(row.number < (grid.choices.first_row or 1) for row in first.rows) - 1)
    sample = tuple(
        (row.number, tuple(clean(cell[:200]) for cell in row.cells[:MAX_COLUMNS]))
        for row in first.rows[start : start + _SAMPLE_ROWS]
    )
    odd = found.to_confirm or next(
        (each.to_confirm for _one, each in grids if each.to_confirm and found.cards), None
    )
    return replace(
        found,
        notes=(*found.notes, *notes),
        doubt=grid.doubt,
        sample=sample,
        sheet=first.name,
        to_confirm=odd,
        **grid.choices._asdict(),
    )
