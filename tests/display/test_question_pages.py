"""From a teacher's file to a game with it, through keys, taps and a dropped file."""

import errno
import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pygame
import pytest

from companion._i18n import set_language
from companion.editions import MAX_DESAFIO_TEXT, MAX_QUESTION, builtin_edition, list_editions, load_edition
from companion.engine import decisions
from companion.kit import Stick
from companion.ui import FACILITATOR, File, Upload
from tests.display.kit import SIZES, flaws
from tests.display.test_editor_pages import taps
from tests.editions.shapes import BANKS, FRUTA, meaning
from tests.screens.pages import refuse_writes

pytestmark = pytest.mark.usefixtures("english")


def drop(desk, path):
    desk.look()
    desk.frame(pygame.Event(pygame.DROPFILE, file=str(path)))
    desk.look()
    desk.look()


def write(desk, tag, text):
    desk.tap(tag)
    desk.type(text)
    desk.press("enter")


def post(desk, part, value):
    desk.app.host.post(part, value)
    desk.look()
    desk.look()


def deck(desk):
    """The questions of new games, which must also be on the disk and in the settings."""
    assert load_edition(Path(desk.computer.settings.edition)) == desk.computer.edition
    return list(map(meaning, desk.computer.edition.desafio))


@pytest.fixture
def editions(desk):
    desk.tap("editions")
    return desk


@pytest.mark.parametrize("way", [(), ("editions",)], ids=["on the first screen", "on Editions"])
def test_a_dropped_file_is_played_after_one_key(desk, way):
    for tag in way:
        desk.tap(tag)
    drop(desk, BANKS / "fruit.gift")
    assert "1 question is ready" in desk.words() and "may run out" in desk.words()
    desk.press("enter")
    desk.look()
    assert (desk.name, deck(desk)) == ("start", [FRUTA])
    desk.begin()
    desk.skip(
        until=lambda state: isinstance(state.pending, decisions.Answer) and state.card.kind == "desafio"
    )
    desk.wait(5)
    assert FRUTA[0] in desk.words()


def test_the_facilitators_phone_sends_a_file_and_mixes_it(editions):
    controller = editions.app.controller

    def send(part, value=None):
        editions.look()
        controller.post(FACILITATOR, controller.view(FACILITATOR).step.id, part, value)
        editions.look()
        editions.look()

    (upload,) = (part for part in controller.view(FACILITATOR).step.parts() if isinstance(part, Upload))
    send(upload.id, File("../../Mi examen.ods", (BANKS / "libreoffice.ods").read_bytes))
    send("mix", 1)
    assert "may run out" not in editions.words()
    send("save")
    assert deck(editions) == [FRUTA, *map(meaning, builtin_edition().in_language("en").desafio)]
    assert [folder.name for folder in list_editions(editions.computer.data_dir / "editions")] == [
        "mi-examen-1"
    ]


def plug_in(monkeypatch, folder):
    """Gives a list that holds the stick for as long as it is mounted."""
    mounted = []

    @contextmanager
    def opened(stick):
        mounted.append(stick)
        yield folder
        mounted.clear()

    monkeypatch.setattr(
        "companion.screens.questions._files.find_sticks", lambda: [Stick("ANA", "x", 8 * 10**9)]
    )
    monkeypatch.setattr("companion.screens.questions._files.browsed_stick", opened)
    return mounted


def test_a_file_is_picked_from_a_stick_which_is_then_safe_to_pull(editions, monkeypatch, tmp_path):
    monkeypatch.setattr("companion.screens.questions._files.find_sticks", list)
    taps(editions, "questions", "stick")
    editions.look()
    assert "No USB stick" in editions.notice.text
    (tmp_path / "usb" / "3B").mkdir(parents=True)
    for name in ("3B/Frutas.TXT", "._Frutas.TXT", "foto.jpg"):
        shutil.copy(BANKS / "fruit-aiken.txt", tmp_path / "usb" / name)
    mounted = plug_in(monkeypatch, tmp_path / "usb")
    editions.press("1")
    editions.look()
    assert "ANA (8 GB) / 3B" in editions.words() and editions.control("file:1") is None
    taps(editions, "file:0", "save")
    editions.look()
    assert (deck(editions), mounted) == ([FRUTA], [])


def test_unclear_columns_are_chosen_with_a_card_in_view(editions, tmp_path):
    (tmp_path / "x.csv").write_text("Huerto,¿Cuál es una fruta?,Granito,Vidrio,Guayaba\n", "utf-8")
    drop(editions, tmp_path / "x.csv")
    assert editions.name == "question-columns" and "Right:" not in editions.words()
    editions.tap("accept")
    assert (editions.name, editions.notice.text) == (
        "question-columns",
        "Say which column has the right answer.",
    )
    post(editions, "answer", 4)
    post(editions, "first", 2)
    post(editions, "others", 1)
    assert "Right: Guayaba" in editions.words()
    taps(editions, "accept", "save")
    editions.look()
    assert deck(editions) == [FRUTA]


def test_answers_that_look_like_ids_are_asked_about_before_the_review(editions, tmp_path):
    (tmp_path / "x.csv").write_text("question,answer,note\nOne?,P1,Uno\nTwo?,P2,Dos\nSix?,P3,Seis", "utf-8")
    drop(editions, tmp_path / "x.csv")
    editions.press("enter")
    assert (editions.name, flaws(editions.app)) == ("question-answers", [])
    assert "look like ids" in editions.words() and "Right: P1" in editions.words()
    editions.tap("columns")
    post(editions, "answer", 2)
    taps(editions, "accept", "save")
    editions.look()
    assert [right for _question, right, _wrong in deck(editions)] == ["Uno", "Dos", "Seis"]


def test_how_the_answers_count_must_be_said_where_it_is_not_clear(editions, tmp_path):
    (tmp_path / "x.csv").write_text(
        f"question,a,b,c,correctIndex\n{FRUTA[0]},Granito,Guayaba,Vidrio,1", "utf-8"
    )
    drop(editions, tmp_path / "x.csv")
    editions.tap("accept")
    assert editions.name == "question-columns" and "from 0 or from 1" in editions.notice.text
    post(editions, "kind", 3)
    taps(editions, "accept", "save")
    editions.look()
    assert deck(editions) == [FRUTA]


def test_cards_are_mended_added_dropped_and_brought_back(editions, tmp_path):
    desk = editions
    rows = "question,a,b,c,answer\nOne?,x,y,,B\nTwo?,x,y,,A\nWhich vitamin?,D,C,A,C\n"
    (tmp_path / "x.csv").write_text(rows)
    drop(desk, tmp_path / "x.csv")
    taps(desk, "cards", "mend")
    write(desk, "option:2", "z")
    taps(desk, "accept", "next", "drop", "back", "left-out")
    assert "Row 4: The answer «C» is one option's letter" in desk.words() and "Two?" in desk.words()
    taps(desk, "row:0", "accept")
    assert (desk.name, desk.notice.text) == ("question-mend", "Say which option is right.")
    post(desk, "right", 2)
    taps(desk, "accept", "row:0", "accept", "back", "add")
    write(desk, "question", "Capital?")
    write(desk, "solution", "Lima")
    taps(desk, "accept", "discard")
    assert "Discard your changes?" in desk.words()
    taps(desk, "back", "save")
    desk.look()
    assert deck(desk) == [
        ("One?", "y", {"x", "z"}),
        ("Which vitamin?", "C", {"D", "A"}),
        ("Two?", "x", {"y"}),
        ("Capital?", "Lima", set()),
    ]


def go_on(desk):
    taps(desk, "editions", "questions", "drafts")
    desk.look()


def mend_one(desk):
    drop(desk, BANKS / "numbered-answers.csv")
    taps(desk, "cards", "mend")
    write(desk, "question", " Say.")
    taps(desk, "accept")


def test_a_mended_card_outlives_a_power_cut(editions, make_desk):
    mend_one(editions)
    taps(editions, "next", "drop")
    desk = make_desk()
    assert desk.computer.data_dir == editions.computer.data_dir
    go_on(desk)
    taps(desk, "draft:0", "left-out", "row:0", "accept", "back", "save")
    desk.look()
    assert [(question[-4:], right) for question, right, _wrong in deck(desk)] == [
        ("Say.", "Guava"),
        ("tal?", "Copper"),
    ]
    taps(desk, "editions", "questions")
    assert desk.control("drafts") is None


def test_esc_discards_nothing_and_one_draft_does_not_replace_another(editions):
    desk = editions
    mend_one(desk)
    desk.press("esc")
    desk.press("esc")
    assert desk.name == "editions" and "are kept" in desk.notice.text
    drop(desk, BANKS / "fruit.gift")
    taps(desk, "cards", "drop", "back", "back")
    (desk.computer.data_dir / "editions" / "unfinished" / "torn.json").write_text('{"format": 1, "na')
    go_on(desk)
    assert "numbered-answers" in desk.words() and "fruit" in desk.words() and not desk.control("draft:2")
    taps(desk, "draft:0", "discard", "confirm", "drafts")
    desk.look()
    assert desk.control("draft:0") and not desk.control("draft:1")


def test_a_draft_of_format_1_opens_even_if_its_edition_is_gone(desk):
    (folder := desk.computer.data_dir / "editions" / "unfinished").mkdir(parents=True)
    shutil.copy(BANKS.parent / "unfinished-1.json", folder)
    go_on(desk)
    taps(desk, "draft:0", "save")
    desk.look()
    assert deck(desk) == [FRUTA]


def test_changes_that_the_disk_refuses_are_asked_about_before_leaving(editions, monkeypatch):
    refuse_writes(monkeypatch, errno.ENOSPC)
    mend_one(editions)
    editions.press("esc")
    assert "only until you quit" in editions.words()
    editions.press("esc")
    assert "Discard your changes?" in editions.words()


def test_a_file_is_picked_from_the_computers_own_folders(editions, monkeypatch, tmp_path):
    for name in ("downloads", "desktop", "documents"):
        monkeypatch.setattr(f"platformdirs.user_{name}_path", lambda name=name: tmp_path / name)
    files = {"downloads/old.gift": 1, "documents/3B/new.gift": 3, "documents/~$lock.xlsx": 4}
    for name, age in (files | {"documents/a/b/c/d/deep.gift": 5, "downloads/.cache/hidden.txt": 6}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(BANKS / "fruit.gift", tmp_path / name)
        os.utime(tmp_path / name, (age * 10**8,) * 2)
    taps(editions, "questions", "computer")
    editions.look()
    assert (
        "documents / 3B" in editions.words() and editions.control("file:1") and not editions.control("file:2")
    )
    taps(editions, "file:0", "save")
    editions.look()
    assert (editions.computer.edition.name, deck(editions)) == ("new", [FRUTA])


def test_the_questions_in_use_are_changed_in_their_folder_and_the_old_ones_kept(editions):
    drop(editions, BANKS / "numbered-answers.csv")
    taps(editions, "save", "editions", "questions", "revise", "cards", "drop", "back", "save")
    editions.look()
    (folder,) = list_editions(editions.computer.data_dir / "editions")
    assert [right for _question, right, _wrong in deck(editions)] == ["Copper"]
    assert "Guava" in (folder / "replaced" / "desafio-1.csv").read_text("utf-8")


@pytest.mark.parametrize(("name", "why"), [("shared-string-stall.xlsx", "5000 kB"), ("no", "cannot be read")])
def test_a_file_that_cannot_be_read_says_why(editions, name, why):
    drop(editions, BANKS / name)
    assert why in editions.words()
    editions.press("enter")
    assert editions.name == "editions"


def test_a_full_disk_does_not_stop_the_game(editions, monkeypatch):
    drop(editions, BANKS / "fruit.gift")
    refuse_writes(monkeypatch, errno.ENOSPC)
    editions.tap("save")
    editions.look()
    assert "can still play" in editions.notice.text and editions.computer.settings.edition is None
    assert list(map(meaning, editions.computer.edition.desafio)) == [FRUTA]


def tour(desk, monkeypatch):
    """Stops at each thing that can be shown, with the longest texts."""
    words = "¿Qué institución coordinaba el trabajo comunitario de las poblaciones mixtecas? " * 7
    option = (MAX_DESAFIO_TEXT - MAX_QUESTION) // 4 - 1
    rows = [f"{words[:MAX_QUESTION]}," + "".join(f"{n}{words[:option]}," for n in range(4)) + "B"]
    rows += [
        f"¿Y?,x{words[:299]},y{words[:299]},z{words[:299]},w,B",
        f"{words[:MAX_QUESTION]},,,,,{words[:300]}",
    ]
    rows += ["¿Cuál es una fruta?,Granito,Guayaba,Vidrio,Grava,B"]
    rows += [f"{n}{words[:200]},D,C,A,K,C" for n in range(6)]
    (folder := desk.computer.data_dir / "usb").mkdir()
    (folder / f"{words[1:70]}.csv").write_text("\n".join(rows), "utf-8")
    plug_in(monkeypatch, folder)
    for stop, tags in {
        "editions": ["editions"],
        "sources": ["questions"],
        "files": ["stick"],
        "columns": ["file:0"],
        "review": ["accept"],
        "longest": ["cards"],
        "mend": ["mend"],
        "long-options": ["back", "next"],
        "open": ["next"],
        "usual": ["next"],
        "left-out": ["back", "left-out"],
        "new": ["back", "add"],
        "changed": ["back", "cards", "drop", "back"],
        "with-drafts": ["back", "back"],
        "drafts": ["drafts"],
    }.items():
        taps(desk, *tags)
        desk.look()
        yield stop


@pytest.mark.parametrize(("size", "language"), [(SIZES[0], "es"), (SIZES[2], "es"), (SIZES[1], "en")])
def test_every_page_is_clean(make_desk, monkeypatch, size, language):
    set_language(language)
    desk = make_desk(size=size)
    assert [(stop, flaw) for stop in tour(desk, monkeypatch) for flaw in flaws(desk.app)] == []
