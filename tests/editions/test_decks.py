import datetime
import unicodedata
import zipfile

import pytest

from companion.editions import check_edition, load_edition
from companion.editions.limits import MAX_CARDS, MAX_DECK_BYTES, MAX_ROWS
from companion.engine import CARD_KINDS
from tests.editions.sample import FORMAT_1, SAMPLE, as_csv, as_workbook, edit, problems_of, rows_of

pytestmark = pytest.mark.usefixtures("english")

SAVED = {
    "semicolons": lambda rows: as_csv(rows, ";"),
    "tabs": lambda rows: as_csv(rows, "\t"),
    "windows-1252": lambda rows: as_csv(rows, ";", "cp1252"),
    "macintosh": lambda rows: as_csv(rows, ",", "mac_roman", "\r"),
    "ms-dos": lambda rows: as_csv(rows, ",", "cp850"),
    "utf-16": lambda rows: as_csv(rows, "\t", "utf-16"),
    "utf-16 without a BOM": lambda rows: as_csv(rows, ",", "utf-16-be"),
    "a row in another encoding": lambda rows: as_csv(rows[:-1]) + as_csv(rows[-1:], encoding="cp1252"),
    "utf-8 twice": lambda rows: as_csv(rows).decode("latin-1").encode(),
    "loose accents": lambda rows: unicodedata.normalize("NFD", as_csv(rows).decode()).encode(),
    "a separator line": lambda rows: b"sep=;\r\n" + as_csv(rows, ";"),
    "titles": lambda rows: as_csv([["Cartas, de; 3.º B"], ["a", "b"], [], *rows], ";"),
    "blank rows": lambda rows: as_csv([x for row in rows for x in ([], row, [" "] * len(row))]),
    "capitals": lambda rows: as_csv([[cell.upper() for cell in rows[0]], *rows[1:]]),
    "moved columns": lambda rows: as_csv(row[::-1] for row in rows),
    "notes and margins": lambda rows: as_csv(["", *row, "notas", "", ""] for row in rows),
    "padding": lambda rows: as_csv([f" {cell}\xa0" for cell in row] for row in rows),
    "the header again": lambda rows: as_csv([*rows[:2], rows[0], *rows[2:]]),
    "a cleared card": lambda rows: as_csv([*rows, [""] * (len(rows[0]) - 1) + ["x99"]]),
    "a code fence": lambda rows: b"```csv\n" + as_csv(rows) + b"```\n",
}


@pytest.mark.parametrize("how", SAVED)
def test_P11_a_deck_saved_another_way_is_the_same_deck(how, folder):
    for kind in CARD_KINDS:
        path = folder / f"{kind}.csv"
        path.write_bytes(SAVED[how](rows_of(path)))
    check = check_edition(folder)
    assert (check.problems, check.edition) == ((), SAMPLE)
    assert check.content_hash == check_edition(FORMAT_1).content_hash


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("desafio", "pregunta,a,b,c,d,respuesta", "Question,Opción A,option b,C,D,Correct answer"),
        ("desafio", '"B","d01"', '"b)","D01"'),
        ("desafio", '"A","d03"', '"verdadero","d03"'),
        ("reto", '"un tercio","sí"', '"01-mar","VERDADERO"'),
        ("reto", '"dos tercios","no","30"', '"0,67","No","30.00"'),
        ("coperacha", '"2","15%"', '"2.0E+00","0.15"'),
    ],
)
def test_a_cell_written_another_way_means_the_same(file, old, new, folder):
    edit(folder / f"{file}.csv", old, new)
    assert load_edition(folder) == SAMPLE


@pytest.mark.parametrize(
    ("file", "old", "new", "row", "cause"),
    [
        ("desafio", '"A","d03"', '"C","d03"', 4, "The answer points to no option"),
        ("desafio", '"A","d03"', '"","d03"', 4, "The cell for «answer» is blank"),
        ("desafio", '"B","d02"', '"3","d02"', 3, "The answer «3» is not the letter"),
        ("desafio", '"Falso"', '""', 4, "The number of options is 1"),
        ("desafio", '"Jabón"', '""', 2, "An option is blank"),
        ("desafio", '"Jabón"', '"Tornillos"', 2, "The option «Tornillos» is there twice"),
        ("desafio", '"Jabón"', "x" * 301, 2, "An option has 301 characters"),
        ("desafio", '"Jabón"', "Jab\ufffdn", 2, "An option has a letter that was lost"),
        ("desafio", '"Jabón"', "#¿NOMBRE?", 2, "the spreadsheet error «#¿NOMBRE?»"),
        ("desafio", "¿El maíz es un pasto?", "x" * 501, 4, "The question has 501 characters"),
        ("desafio", 'menos 5?"', "menos 5?", 3, "A quotation mark is out of place"),
        ("desafio", "respuesta", "nota", 1, "The column «answer» is missing"),
        ("desafio", ",id", ",e", 1, "a fifth option"),
        ("desafio", ",id", ",question", 1, "The column «question» is there twice"),
        ("reto", "secreto", "secretos", 1, "The column «secretos» is not known"),
        ("reto", '"sí"', '"tal vez"', 2, "«tal vez» does not say whether"),
        ("reto", '"30"', '"0"', 3, "in seconds, is 0"),
        ("reto", '"todo"', '"46082"', 4, "turned the share into the date «46082»"),
        ("reto", "Un ñandú", "x" * 61, 2, "The secret has 61 characters"),
        ("reto", "La edad", "x" * 161, 3, "The solution has 161 characters"),
        ("coperacha", '"2"', '"-2"', 2, "The contribution is -2"),
        ("coperacha", '"2"', '"1,000"', 2, "The contribution is «1,000»"),
        ("coperacha", '"2"', '"2.5"', 2, "The contribution is «2.5»"),
        ("coperacha", '"c02"', '"c02",sobra', 3, "«sobra» lies beyond the last column"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_P11_a_bad_cell_is_named_with_its_file_and_row(file, old, new, row, cause, folder):
    edit(folder / f"{file}.csv", old, new)
    (problem,) = check_edition(folder).problems
    assert (problem.file, problem.row) == (f"{file}.csv", row)
    assert cause in problem.cause


def test_rows_are_numbered_as_the_spreadsheet_shows_them(folder):
    header, *rows = rows_of(folder / "coperacha.csv")
    rows = [["Título"], [], header, ["Dos\nlíneas", "1", "todo"], [], ["Malo", "x", "todo"], *rows]
    (folder / "coperacha.csv").write_bytes(as_csv(rows))
    check = check_edition(folder)
    assert [problem.row for problem in check.problems] == [6]
    assert check.cards["coperacha"] == 3


def test_a_card_keeps_its_id_when_other_rows_change(folder):
    path = folder / "coperacha.csv"
    header, first, _second = rows_of(path)
    new, copied = ["Un pozo.", "1", "todo", ""], ["Un faro.", "1", "todo", "c01"]
    path.write_bytes(as_csv([header, first, new, copied]))
    before = {card.project: card.id for card in load_edition(folder).coperacha}
    path.write_bytes(as_csv([header, ["Otro.", "1", "todo"], first, copied, ["Un pozo.", "4", "1/3"], new]))
    after = load_edition(folder).coperacha
    assert {card.project: card.id for card in after[1:4]} == before
    assert before["Un jardín común."] == "c01"
    assert len({card.id for card in after}) == 5


def test_a_workbook_is_read_with_the_types_that_excel_gives_its_cells(folder):
    books = {kind: as_workbook(folder / f"{kind}.csv") for kind in CARD_KINDS}
    desafio, reto, coperacha = (book.active for book in books.values())
    desafio["B3"], desafio["C3"], desafio["D3"], desafio["B4"], desafio["C4"] = 3, -3, 0.25, True, False
    reto["B2"], reto["C2"], reto["B3"], reto["D3"], reto["B4"] = datetime.date(2026, 3, 1), True, 2 / 3, 30, 1
    coperacha["B2"], coperacha["C2"], coperacha["C3"] = 2.0, 0.15, 2 / 7
    desafio["D3"].number_format = coperacha["C2"].number_format = "0%"
    books["reto"].create_sheet("Portada", 0).append(["Mis retos"])
    books["reto"].create_sheet("Coperachas").append(["proyecto", "aportación", "parte del Bazar", "id"])
    for kind, book in books.items():
        book.save(folder / f"{kind.title()}.XLSX")
    (folder / "~$Reto.XLSX").write_bytes(b"Excel's lock")
    assert load_edition(folder) == SAMPLE


@pytest.mark.parametrize(
    ("cell", "shown_as", "cause"), [("B2", "mmm-yy", "the share"), ("E2", "d-mmm", "a cell")]
)
def test_a_date_that_hides_what_was_typed_is_refused(cell, shown_as, cause, folder):
    book = as_workbook(folder / "reto.csv")
    book.active[cell] = datetime.date(2020, 3, 1)
    book.active[cell].number_format = shown_as
    book.save(folder / "reto.xlsx")
    (problem,) = problems_of(folder)
    assert problem.startswith(f"reto.xlsx, row 2: The spreadsheet turned {cause} into the date")


def test_cards_on_a_second_sheet_are_not_dropped_in_silence(folder):
    book = as_workbook(folder / "reto.csv")
    book.copy_worksheet(book.active).delete_cols(7)
    book.save(folder / "reto.xlsx")
    assert problems_of(folder) == ["reto.xlsx: Several of its sheets hold cards; put them all on one."]


def test_two_files_for_one_deck_must_agree(folder):
    original = (folder / "reto.csv").read_bytes()
    as_workbook(folder / "reto.csv").save(folder / "reto.xlsx")
    (folder / "reto.csv").write_bytes(original)
    assert load_edition(folder) == SAMPLE
    edit(folder / "reto.csv", "La edad", "El precio")
    (problem,) = problems_of(folder)
    assert problem.startswith("reto.xlsx: «reto.csv» holds this deck too")


@pytest.mark.parametrize("name", ["reto.numbers", "reto (1).csv"])
def test_a_deck_may_be_left_out_but_not_by_a_wrong_name(name, folder):
    (folder / "reto.csv").rename(folder / name)
    (problem,) = problems_of(folder)
    assert problem.startswith(f"{name}: This file is not read as a deck")
    (folder / name).unlink()
    assert check_edition(folder).cards == {"desafio": 3, "reto": 0, "coperacha": 2}
    assert load_edition(folder).reto == ()


HEADER, CARD = b"project,contribution,share\n", b"A well.,1,all\n"
UNUSABLE = {
    "No row names the columns": b"",
    "is damaged": b"\0" * 4096,
    "not a workbook": b"PK\x03\x04 cut short",
    "with no password": b"\xd0\xcf\x11\xe0" + b"\0" * 100,
    f"more than {MAX_CARDS} cards": HEADER + CARD * (MAX_CARDS + 1),
    f"more than {MAX_ROWS} rows": HEADER + b",,\n" * MAX_ROWS,
    "more than 5000 kB": b"x" * (MAX_DECK_BYTES + 1),
}


@pytest.mark.parametrize("cause", UNUSABLE)
def test_an_unusable_file_is_one_problem(cause, folder):
    (folder / "coperacha.csv").write_bytes(UNUSABLE[cause])
    (problem,) = problems_of(folder)
    assert problem.startswith("coperacha.csv")
    assert cause in problem


def test_a_deck_at_the_limit_loads(folder):
    (folder / "coperacha.csv").write_bytes(HEADER + CARD * MAX_CARDS)
    assert len({card.id for card in load_edition(folder).coperacha}) == MAX_CARDS


def test_a_small_workbook_that_unpacks_large_is_refused(folder):
    as_workbook(folder / "reto.csv").save(folder / "reto.xlsx")
    with zipfile.ZipFile(folder / "reto.xlsx", "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/media/image1.bmp", bytes(MAX_DECK_BYTES))
    assert problems_of(folder) == []  # a picture is never unpacked
    with zipfile.ZipFile(folder / "reto.xlsx", "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet9.xml", b" " * MAX_DECK_BYTES)
    assert problems_of(folder) == [
        "reto.xlsx: It holds more than 5000 kB; remove pictures and spare content."
    ]


def test_a_card_far_down_a_sheet_is_refused_and_not_dropped(folder):
    book = as_workbook(folder / "reto.csv")
    book.active["A1048576"] = "Baila."
    book.save(folder / "reto.xlsx")
    assert problems_of(folder) == [f"reto.xlsx: It has more than {MAX_ROWS} rows; delete the spare ones."]
