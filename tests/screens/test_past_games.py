"""Past games: finding, mending, comparing, bringing in and deleting them."""

import datetime
import gc
import shutil
from contextlib import closing
from io import BytesIO
from random import Random

import pytest
from openpyxl import load_workbook

from companion.engine import Player, deal_players, shuffled_start
from companion.engine import commands as c
from companion.table import Details, SavedGame, Shelf, read_save
from companion.ui import File
from tests.paper.reading import pages_of
from tests.table.kit import bots_play

DAY = datetime.date(2027, 3, 9)
pytestmark = pytest.mark.usefixtures("ports")


def text_of(path):
    return " ".join(" ".join(pages_of(path.read_bytes())).split())


def shelve(shelf, edition, table_name="", seed=1, name="Begoña", moves=60, end=True, client=""):
    rng = Random(seed)
    players = [Player(name, p.role, p.female, p.origin, p.family) for p in deal_players(12, rng)]
    with closing(shelf.begin(edition, shuffled_start(edition, players, rng))) as table:
        table.describe(Details(client=client, table=table_name, date=DAY))
        bots_play(table, moves, seed)
        if end:
            table.play(c.EndGame())
    return table.path


def past(room, *arguments, **options):
    return shelve(room.computer.shelf, room.computer.edition, *arguments, **options)


def test_saves_travel_out_and_in_by_stick_and_by_file(either, ports, tmp_path_factory):
    room = either
    path, stick = past(room, "Mesa 1"), ports.plug()
    room.take(f"past game:{path.stem} report")
    room.put("kind", 3)
    room.take("stick back back back")
    assert read_save(stick / "Saved game - 2027-03-09 Mesa 1.sqlite") == read_save(path)
    elsewhere = Shelf(tmp_path_factory.mktemp("elsewhere"))
    second, third = (shelve(elsewhere, room.computer.edition, f"Mesa {n}", seed=n) for n in (2, 3))
    (stick / "taller").mkdir()
    shutil.copy(second, stick / "taller")
    (stick / "notes.sqlite").write_text("hola")
    room.take("bring-in stick")
    assert "1 game came in. 1 game was here already. notes.sqlite is damaged" in room.words()
    room.take("back")
    room.put("file", File("../../x.sqlite", third.read_bytes))
    room.take("back")
    room.put("file", File("photo.jpg", lambda: b"no"))
    assert "photo.jpg is damaged or is not a save" in room.words()
    room.take("back back")
    assert all(f"Game {n} · Mesa {n}" in room.words() for n in (1, 2, 3))


@pytest.mark.parametrize(("files", "why"), [(0, "has no saved game"), (201, "has over 200 saves")])
def test_a_stick_with_no_saves_or_too_many_says_so_and_can_be_pulled(room, ports, files, why):
    stick = ports.plug()
    for number in range(files):
        (stick / f"{number}.sqlite").touch()
    room.take("past bring-in stick")
    assert (why in room.words(), ports.mounted, room.computer.shelf.paths()) == (True, set(), [])


def test_deleting_a_game_is_asked_about_and_leaves_none_of_its_names(room, rooms):
    kept, path = past(room, name="Luz"), past(room, seed=2, end=False)
    room = rooms()
    assert room.part("resume")
    room.take(f"past game:{path.stem} report folder back back delete")
    room.enter()
    assert (room.name, path.exists()) == ("past-game", True)
    room.take("delete delete")
    assert (room.name, room.computer.shelf.paths()) == ("past-games", [kept])
    files = [file for file in room.computer.data_dir.rglob("*") if file.is_file()]
    assert [file for file in files if file.suffix == ".pdf" or "Begoña".encode() in file.read_bytes()] == []
    room.take("back")
    assert not room.part("resume")


def test_a_game_of_which_only_damaged_copies_are_left_can_be_deleted(room, rooms):
    path = past(room, end=False)
    for copy in (path, path.parent / "backups" / path.name):
        copy.write_bytes(copy.read_bytes()[100:])
    room = rooms()
    assert len(list(path.parent.rglob("*.damaged-1"))) == 2
    room.take(f"past game:{path.stem}")
    assert "Only damaged copies" in room.words()
    room.take("delete delete")
    assert list(path.parent.rglob("game-*")) == [] and not room.part(f"game:{path.stem}")


def test_a_past_games_details_are_changed_from_its_page(either):
    path = past(either, moves=3)
    either.take(f"past game:{path.stem} details table")
    either.write("Mesa 7")
    either.take("back back")
    assert ("Mesa 7" in either.words(), read_save(path).workshop.details.table) == (True, "Mesa 7")


def test_past_games_are_compared_and_an_unreadable_one_is_named(room, ports):
    paths, stick = [past(room, f"Mesa {n}", seed=n) for n in (1, 2, 3)], ports.plug()
    room.take("past")
    for file in (paths[2], paths[2].parent / "backups" / paths[2].name):
        file.write_bytes(b"")
    room.take(f"compare game:{paths[0].stem} compare")
    assert room.notice == "Choose at least two games."
    room.take(f"game:{paths[1].stem} game:{paths[2].stem} compare")
    shown = dict(room.slides())
    assert "game-0003.sqlite cannot be read" in shown["compared-differences"]
    for topic in ("cooperation", "migration", "competition", "tables"):
        assert all(table in shown[f"compared-{topic}"] for table in ("Mesa 1", "Mesa 2"))
    assert "?" in shown["compared-questions"] and "12 players · " in shown["compared-tables"]
    room.take("report stick")
    assert "Mesa 2" in text_of(stick / "Tables compared.pdf")
    assert load_workbook(BytesIO((stick / "Tables compared.xlsx").read_bytes())).worksheets[0].max_row == 3


def test_the_use_of_the_spare_is_said_on_a_page_that_waits(either):
    room, path = either, past(either, moves=9, end=False)
    room.take("past")
    path.write_bytes(b"")
    room.take(f"game:{path.stem} open")
    room.wait(30)
    assert room.name == "mended" and "up to move 10, takes its place. Nothing was lost." in room.words()
    room.enter()
    assert (room.step().depth, room.table.position, room.table.paused) == (0, 10, True)


@pytest.mark.parametrize("resume", [False, True])
def test_P6_the_use_of_the_spare_at_the_start_is_said_whether_or_not_the_game_resumes_at_once(
    room, rooms, resume
):
    path = past(room, moves=9, end=False)
    path.unlink()
    room = rooms()
    if resume:
        room.controller.resume(path)
    room.wait(0)
    assert room.name == ("mended" if resume else "start")
    assert "game-0001.sqlite was missing" in room.words()


def test_only_a_page_of_past_games_is_held_in_memory(room):
    def held():
        gc.collect()
        return sum(type(thing) is SavedGame for thing in gc.get_objects())

    path, before = past(room, moves=1), held()
    for number in range(2, 41):
        shutil.copy(path, path.with_name(f"game-{number:04}.sqlite"))
    room.take("past" + " next" * 5)
    assert room.part("game:game-0001")
    assert 0 < held() - before <= 7
