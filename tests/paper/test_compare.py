import datetime
import io
import shutil
import sys
import zipfile
from functools import partial
from importlib import import_module
from pathlib import Path

import openpyxl
import pytest

from companion._i18n import set_language
from companion.debrief import compare, compare_saves
from companion.engine import total
from companion.paper import comparison_pdf, comparison_xlsx
from companion.table import Details
from tests.debrief.games import bot_game
from tests.paper.extremes import EXTREME_GAME
from tests.paper.reading import pages_of, squeezed

FORMAT_1 = Path(__file__).parent.parent / "table" / "format_1" / "own-cards.sqlite"


def sheets_of(data):
    """Each sheet's rows by their titles, as a reader that has nothing to do with our writer sees them."""
    lack = "python-calamine needs bcryptprimitives.dll, which Wine 8 lacks"
    needed = partial(pytest.importorskip, reason=lack, exc_type=ImportError)
    calamine = (needed if sys.platform == "win32" else import_module)("python_calamine")
    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}
    return {
        name: [dict(zip(head, row, strict=True)) for row in rows] for name, (head, *rows) in sheets.items()
    }


@pytest.fixture
def tables(tmp_path):
    (tmp_path / "saves").mkdir()
    return [
        bot_game(
            n,
            path=tmp_path / "saves" / f"Zoraida{n}.sqlite",
            names=lambda number: f"Zoraida {number}",
            details=Details(table="AB"[n], facilitator="Wenceslao", date=datetime.date(2026, 3, 9)),
            notes=["Zoraida y Wenceslao"],
            common_good=bool(n),
        )
        for n in range(2)
    ]


@pytest.mark.parametrize("language", ["es", "en"])
def test_the_workbook_has_a_row_a_game_a_row_a_family_and_a_row_a_move(cli, tmp_path, tables, language):
    out = tmp_path / "out.XLSX"
    assert cli("compare", *(table.path for table in tables), "--out", out, "--lang", language)[::2] == (0, "")
    games, families, moves, notes, _read_me = sheets_of(out.read_bytes()).values()
    assert (len(games), len(families), len(notes)) == (2, 8, 2)
    assert len(moves) == sum(len(table.moves) for table in tables)
    assert (len(games[0]), len(families[0]), len(moves[0])) == (42, 28, 12), "two columns share a title"
    date, points, move = ("Fecha", "Puntos", "Jugada") if language == "es" else ("Date", "Points", "Move no.")
    assert games[0][date] == datetime.date(2026, 3, 9)
    scores = [total(terms) for table in tables for terms in table.state.pending.result.scores]
    assert [family[points] for family in families] == scores
    assert (moves[-1][move], moves[-1]["Bazar"]) == (len(tables[1].moves), tables[1].state.bazar.value)


@pytest.mark.parametrize(
    "text",
    ["=1+1", "{=A1}", "+52", "-3", "@SUM(A1)", "007", "http://a.mx", "<r>&</r>", "_x0041_", "漢🙂 {n} %s"],
)
def test_names_and_notes_stay_text_in_every_cell(english, text):
    details = Details(text, text, text, text)
    table = bot_game(
        0, moves=21, names=lambda n: "" if n else text, details=details, notes=[text], lines=[(text, 0, 0)]
    )
    data = comparison_xlsx(compare([(text, table.game)])).data
    sheets = sheets_of(data)
    assert list(sheets["Games"][0].values())[:5] == [text] * 5
    assert [(row["Who"], row["Text"]) for row in sheets["Notes"]] == [("", text), (text, text)]
    cells = [cell for sheet in openpyxl.load_workbook(io.BytesIO(data)) for row in sheet for cell in row]
    assert [cell for cell in cells if cell.data_type == "f" or cell.hyperlink] == []


@pytest.mark.parametrize("kind", ["pdf", "xlsx"])
def test_an_unreadable_save_is_named_and_the_rest_go_on_whatever_their_format(cli, tmp_path, tables, kind):
    folder, out = tmp_path / "saves", tmp_path / f"out.{kind}"
    shutil.copy(FORMAT_1, folder / "old.sqlite")
    (folder / "torn.sqlite").write_bytes(tables[0].path.read_bytes()[:5000])
    (folder / "._old.sqlite").write_bytes(b"from a Mac")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    status, _out, err = cli("compare", folder / "Z*", folder, tmp_path / "gone", "--out", out, "--lang", "en")
    assert (status, err.count("\n"), "torn.sqlite" in err, "gone" in err) == (0, 2, True, True)
    text = " ".join(pages_of(out.read_bytes())) if kind == "pdf" else str(sheets_of(out.read_bytes()))
    assert "Save format: 3 (A, B); 1 (Table 3)." in text
    assert "2 saves could not be read and are left out: torn.sqlite, gone." in text
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_file_named_in_another_encoding_is_compared(english):
    comparison = compare_saves([Path("sal\udcf3n.sqlite")], read=lambda _path: bot_game(0, moves=5).game)
    assert sheets_of(comparison_xlsx(comparison).data)["Games"][0]["File"] == "saln.sqlite"


def test_without_names_neither_people_nor_files_are_named(cli, tmp_path, tables):
    for out in "out.pdf", "out.xlsx":
        saves = (tmp_path / "saves", tmp_path / "Zoraida.sqlite")
        assert cli("compare", *saves, "--out", tmp_path / out, "--no-names")[0] == 0
    with zipfile.ZipFile(tmp_path / "out.xlsx") as book:
        parts = [book.read(name).decode() for name in book.namelist()]
    for text in " ".join(parts), " ".join(pages_of((tmp_path / "out.pdf").read_bytes())):
        assert ("Financieros" in text, "Zoraida" in text, "Wenceslao" in text) == (True, False, False)


@pytest.mark.parametrize(
    ("save", "out", "cause"), [(FORMAT_1, "out.csv", ".xlsx"), ("gone", "out.pdf", "gone")]
)
def test_with_nothing_to_read_or_no_kind_to_write_it_stops_with_the_cause(cli, tmp_path, save, out, cause):
    status, said, err = cli("compare", tmp_path / save, "--out", tmp_path / out)
    assert (status, said, err.count("\n"), cause in err, list(tmp_path.iterdir())) == (2, "", 1, True, [])


@pytest.mark.parametrize(
    ("count", "language", "paper"), [(1, "es", "a4"), (3, "en", "letter"), (40, "es", "letter")]
)
def test_the_pdf_has_everything_and_nothing_overlaps(writing, count, language, paper):
    set_language(language)
    games = [bot_game(3, 16, **EXTREME_GAME).game, bot_game(1).game, bot_game(2, moves=1).game]
    comparison = compare((f"{n}.sqlite", games[n % 3]) for n in range(count))
    comparison_pdf(comparison, paper)
    printed = squeezed("".join(line[0] for line in writing.lines()))
    texts = [
        *comparison.differences,
        *(question.text for question in comparison.questions),
        *(text for game in comparison.games for text in (game.label, game.winner, *game.debrief.house_rules)),
        *(text for measure in comparison.measures for text in (measure.title, *measure.cells)),
    ]
    assert [text for text in texts if squeezed(text) not in printed] == []
    assert writing.faults() == []
