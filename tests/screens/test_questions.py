"""From a teacher's file to a game with it."""

import errno
import os
import shutil
from pathlib import Path

import pytest

from companion._i18n import set_language
from companion.editions import builtin_edition, list_editions, load_edition
from companion.ui import AUDIENCE, FACILITATOR, File, Viewer
from tests.editions.shapes import BANKS, FRUTA, meaning
from tests.screens.pages import refuse_writes

BANK = "question,answer\nWhat is pulque made of?,Maguey\nIs it a drink?,T\n"


def send(room, bank):
    """A file of `BANKS`, or the text of a spreadsheet."""
    file = File(bank, (BANKS / bank).read_bytes) if "," not in bank else File("quiz.csv", bank.encode)
    room.put("file", file)


def deck(room):
    """The questions of new games, which must also be on the disk and in the settings."""
    assert load_edition(Path(room.computer.settings.edition)) == room.computer.edition
    return list(map(meaning, room.computer.edition.desafio))


def mend_one(room):
    send(room, "numbered-answers.csv")
    room.take("cards mend")
    room.put("question", room.part("question").value + " Say.")
    room.take("accept")


@pytest.fixture
def editions(either):
    either.take("editions")
    return either


def test_a_file_is_mixed_with_the_built_in_questions(editions):
    editions.put("file", File("../../Mi examen.ods", (BANKS / "libreoffice.ods").read_bytes))
    assert "may run out" in editions.words()
    editions.put("mix", 1)
    assert "may run out" not in editions.words()
    editions.take("save")
    assert deck(editions) == [FRUTA, *map(meaning, builtin_edition().in_language("en").desafio)]
    folders = list_editions(editions.computer.data_dir / "editions")
    assert [folder.name for folder in folders] == ["mi-examen-1"]


def test_a_file_is_picked_from_a_stick_which_is_then_safe_to_pull(editions, ports):
    editions.take("questions stick")
    assert "There is no USB stick" in editions.words()
    ((stick := ports.plug("ANA")) / "3B").mkdir()
    for name in ("3B/Frutas.TXT", "._Frutas.TXT", "foto.jpg"):
        shutil.copy(BANKS / "fruit-aiken.txt", stick / name)
    editions.take("retry")
    assert "ANA (16 GB) / 3B" in editions.words() and editions.part("file:1") is None
    editions.take("file:0 save")
    assert (deck(editions), ports.mounted) == ([FRUTA], set())


def test_unclear_columns_are_chosen_with_a_card_in_view(editions):
    send(editions, "Huerto,¿Cuál es una fruta?,Granito,Vidrio,Guayaba\n")
    assert editions.name == "question-columns" and "Right:" not in editions.words()
    editions.take("accept")
    assert (editions.name, editions.notice) == ("question-columns", "Say which column has the right answer.")
    for field, value in (("answer", 4), ("first", 2), ("others", 1)):
        editions.put(field, value)
    assert "Right: Guayaba" in editions.words()
    editions.take("accept save")
    assert deck(editions) == [FRUTA]


def test_answers_that_look_like_ids_are_asked_about_before_the_review(editions):
    send(editions, "question,answer,note\nOne?,P1,Uno\nTwo?,P2,Dos\nSix?,P3,Seis")
    assert editions.name == "question-answers"
    assert "look like ids" in editions.words() and "Right: P1" in editions.words()
    editions.take("columns")
    editions.put("answer", 2)
    editions.take("accept save")
    assert [right for _question, right, _wrong in deck(editions)] == ["Uno", "Dos", "Seis"]


def test_how_the_answers_count_must_be_said_where_it_is_not_clear(editions):
    send(editions, f"question,a,b,c,correctIndex\n{FRUTA[0]},Granito,Guayaba,Vidrio,1")
    editions.take("accept")
    assert editions.name == "question-columns" and "from 0 or from 1" in editions.notice
    editions.put("kind", 3)
    editions.take("accept save")
    assert deck(editions) == [FRUTA]


def test_cards_are_mended_added_dropped_and_brought_back(editions):
    room = editions
    send(room, "question,a,b,c,answer\nOne?,x,y,,B\nTwo?,x,y,,A\nWhich vitamin?,D,C,A,C\n")
    room.take("cards mend")
    room.put("option:2", "z")
    room.take("accept next drop back left-out")
    assert "Row 4: The answer «C» is one option's letter" in room.words() and "Two?" in room.words()
    room.take("row:0 accept")
    assert (room.name, room.notice) == ("question-mend", "Say which option is right.")
    room.put("right", 2)
    room.take("accept row:0 accept back add")
    room.put("question", "Capital?")
    room.put("solution", "Lima")
    room.take("accept discard")
    assert "Discard your changes?" in room.words()
    room.take("back save")
    assert deck(room) == [
        ("One?", "y", {"x", "z"}),
        ("Which vitamin?", "C", {"D", "A"}),
        ("Two?", "x", {"y"}),
        ("Capital?", "Lima", set()),
    ]


def test_questions_are_typed_with_no_file(editions):
    editions.take("questions write")
    editions.put("question", "Capital?")
    editions.put("solution", "Lima")
    editions.take("accept save")
    assert (editions.computer.edition.name, deck(editions)) == ("My questions", [("Capital?", "Lima", set())])


def test_a_mended_card_outlives_a_power_cut(editions, rooms):
    mend_one(editions)
    editions.take("next drop")
    room = rooms()
    room.take("editions questions drafts draft:0 left-out row:0 accept back save")
    assert [(question[-4:], right) for question, right, _wrong in deck(room)] == [
        ("Say.", "Guava"),
        ("tal?", "Copper"),
    ]
    room.take("editions questions")
    assert room.part("drafts") is None


def test_going_back_discards_nothing_and_one_draft_does_not_replace_another(editions):
    room = editions
    mend_one(room)
    room.take("back back")
    assert room.name == "editions" and "are kept" in room.notice
    send(room, "fruit.gift")
    room.take("cards drop back back")
    (room.computer.data_dir / "editions" / "unfinished" / "torn.json").write_text('{"format": 1, "na')
    room.take("editions questions drafts")
    assert "numbered-answers" in room.words() and "fruit" in room.words() and not room.part("draft:2")
    room.take("draft:0 discard confirm drafts")
    assert room.part("draft:0") and not room.part("draft:1")


def test_a_draft_of_format_1_opens_even_if_its_edition_is_gone(room):
    (folder := room.computer.data_dir / "editions" / "unfinished").mkdir(parents=True)
    shutil.copy(BANKS.parent / "unfinished-1.json", folder)
    room.take("editions questions drafts draft:0 save")
    assert deck(room) == [FRUTA]


def test_changes_that_the_disk_refuses_are_asked_about_before_leaving(editions, monkeypatch):
    refuse_writes(monkeypatch, errno.ENOSPC)
    mend_one(editions)
    editions.take("back")
    assert "only until you quit" in editions.words()
    editions.take("back")
    assert "Discard your changes?" in editions.words()


def test_a_file_is_picked_from_the_computers_own_folders(editions, monkeypatch, tmp_path):
    for name in ("downloads", "desktop", "documents"):
        monkeypatch.setattr(f"platformdirs.user_{name}_path", lambda name=name: tmp_path / name)
    files = {"downloads/old.gift": 1, "documents/3B/new.gift": 3, "documents/~$lock.xlsx": 4}
    for name, age in (files | {"documents/a/b/c/d/deep.gift": 5, "downloads/.cache/hidden.txt": 6}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(BANKS / "fruit.gift", tmp_path / name)
        os.utime(tmp_path / name, (age * 10**8,) * 2)
    editions.take("questions computer")
    assert "documents / 3B" in editions.words() and editions.part("file:1") and not editions.part("file:2")
    editions.take("file:0 save")
    assert (editions.computer.edition.name, deck(editions)) == ("new", [FRUTA])


def test_the_questions_in_use_are_changed_in_their_folder_and_the_old_ones_kept(editions):
    send(editions, "numbered-answers.csv")
    editions.take("save editions questions revise cards drop back save")
    (folder,) = list_editions(editions.computer.data_dir / "editions")
    assert [right for _question, right, _wrong in deck(editions)] == ["Copper"]
    assert "Guava" in (folder / "replaced" / "desafio-1.csv").read_text("utf-8")


@pytest.mark.parametrize(("name", "why"), [("shared-string-stall.xlsx", "5000 kB"), ("no", "cannot be read")])
def test_a_file_that_cannot_be_read_says_why(room, name, why):
    room.take("editions")
    send(room, name)
    assert why in room.words()
    room.enter()
    assert room.name == "editions"


def test_a_full_disk_does_not_stop_the_game(editions, monkeypatch):
    send(editions, "fruit.gift")
    refuse_writes(monkeypatch, errno.ENOSPC)
    editions.take("save")
    assert "can still play" in editions.notice and editions.computer.settings.edition is None
    assert list(map(meaning, editions.computer.edition.desafio)) == [FRUTA]


def test_v1_questions_sent_from_an_english_phone_leave_the_edition_in_the_rooms_language(rooms):
    set_language("es")
    room = rooms(viewer=Viewer("facilitator", "en"))
    before = room.computer.edition
    room.take("editions questions")
    send(room, "question,answer\n¿Es bebida?,T\n¿Es fruta?,F\n")
    room.take("save")
    folder = Path(room.computer.settings.edition)
    edition = load_edition(folder)
    assert (edition.language, edition.reto) == ("es", before.reto)
    assert edition.desafio[0].options == ("Verdadero", "Falso")
    assert (folder / "desafio.csv").read_text("utf-8-sig").startswith("pregunta")


@pytest.mark.parametrize(
    ("bank", "path"),
    [
        (BANK, "cards"),
        (BANK, "cards mend"),
        ("question,a,b,answer\nWhich?,x,y,Maguey", "left-out"),
        ("Which?,Nopal,Maguey,B\n", ""),
        ("question,answer\nOne?,Maguey1\nTwo?,Maguey2\nThree?,Maguey3\n", ""),
    ],
    ids=["cards", "mending", "left out", "columns", "answers like ids"],
)
def test_v2_right_answers_that_the_phone_reviews_stay_off_the_tv(room, bank, path):
    room.viewer = FACILITATOR
    room.take("editions questions")
    send(room, bank)
    room.take(path)
    assert "Maguey" in repr(room.step())
    assert (room.step(AUDIENCE).name, "Maguey" in repr(room.step(AUDIENCE))) == ("curtain", False)
