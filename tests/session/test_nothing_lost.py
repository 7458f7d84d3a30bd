"""Whatever a screen has confirmed is on the disk, and only the facilitator can discard it."""

import os
import sqlite3
import threading
from contextlib import contextmanager

import pytest

from companion.engine import commands as c
from companion.engine import decisions as d
from companion.table import read_save
from companion.ui import AUDIENCE, Viewer
from tests.phones.kit import until
from tests.session.kit import Workshop
from tests.table.kit import saved_game

pytestmark = pytest.mark.usefixtures("english")
REMOTE = Viewer("facilitator")


@pytest.fixture
def room(tmp_path):
    room = Workshop(tmp_path / "saves").begin()
    yield room
    room.controller.close()


def turns(play, table, count):
    """Each is three moves: the claim, a pass and the end of the market."""
    for _turn in range(count):
        play(c.Buzz(table.state.pending.families[0]), c.Pass(), c.CloseMarket())


def go_back_to(room, move):
    room.take("history")
    while not room.part(f"move:{move}"):
        room.take("next")
    room.take(f"move:{move}")


def test_l1_after_two_steps_back_a_phone_waits_and_is_told_so_until_the_facilitator_goes_on(party):
    ana, table = party.begin().phone("Ana"), party.controller.table
    turns(party.play, table, 1)
    for _step in range(3):
        party.press("undo")
    assert "Wait until the game goes on" in str(ana.look())
    assert ana.act("buzz") != "done"
    party.skip(1)
    assert (table.position, table.length) == (3, 6)
    party.press("pause")
    assert party.tap(ana, "buzz") == "done"
    party.skip(1)
    assert (table.position, table.length) == (4, 4)


def test_l1_buzzers_and_clocks_wait_too_even_after_a_restart(room):
    turns(room.do, room.table, 4)
    go_back_to(room, 2)
    for _sitting in range(2):
        room.wait(300)
        room.buzz(0)
        assert (room.table.position, room.table.length) == (2, 14)
        assert "Wait until the game goes on" in room.controller.view(AUDIENCE).notice.text
        path = room.table.path
        room.take("menu home")
        room.controller.resume(path)


def test_l1_after_one_step_back_a_buzz_still_goes_on(room):
    room.buzz(0)
    room.take("undo")
    room.buzz(0)
    assert room.state.pending == d.ChooseAction(0)


@pytest.mark.parametrize("way_on", ["pause", "pass"])
def test_l1_dropping_over_ten_moves_is_asked_about_and_history_brings_them_back(room, way_on):
    turns(room.do, room.table, 4)
    was = room.table.game
    go_back_to(room, 3)
    room.take(way_on)
    assert room.step().title == "Go on from here, and drop 11 moves?"
    room.take("back")
    assert (room.table.paused, room.table.length) == (True, 14)
    room.take(f"{way_on} confirm" + " pass" * (way_on == "pause"))
    assert room.table.length == 4
    room.take("history dropped line:14")
    assert room.table.game == read_save(room.table.path) == was
    assert room.controller.view(AUDIENCE).board.state.round == was.state.round


def test_l1_a_dropped_line_shorter_than_the_one_in_play_comes_back_while_phones_are_in(party):
    ana, table = party.begin().phone("Ana"), party.controller.table
    party.play(c.Buzz(0))
    party.press("undo")
    turns(party.play, table, 2)
    for part in ("history", "dropped", "line:4"):
        party.press(part)
    assert (party.state.pending, party.shows(ana)) == (d.ChooseAction(0), "action")


def test_l1_bringing_back_dropped_moves_asks_before_it_reopens_a_finished_game(room):
    turns(room.do, room.table, 2)
    tip = room.table.length
    go_back_to(room, 2)
    room.take("menu end confirm")
    room.take(f"history dropped line:{tip}")
    assert (room.step().title, room.state.finished) == ("Reopen the finished game?", True)
    room.take("confirm")
    assert (room.table.position, room.state.finished) == (tip, False)


def test_l1_dropping_ten_moves_is_not_asked_about(room):
    turns(room.do, room.table, 4)
    go_back_to(room, 4)
    room.take("last-round")
    assert (room.table.length, room.state.last_round) == (5, True)


@contextmanager
def drive_away(folder):
    folder.rename(away := folder.with_name("away"))
    folder.touch()
    yield
    folder.unlink()
    away.rename(folder)


@pytest.mark.skipif(os.name != "posix", reason="needs to move a folder that is in use")
@pytest.mark.parametrize(
    "way_out", ["close-window", "close-window close-window", "menu quit", "menu home", ""]
)
def test_l3_every_way_out_of_an_unsaved_game_asks_first(room, way_out):
    table, other = room.table, saved_game(room.computer.shelf, 1).path
    with drive_away(room.computer.shelf.folder):
        turns(room.do, table, 1)
        room.take(way_out) if way_out else room.controller.resume(other)
        assert room.step().title == "Leave with the game unsaved?"
        room.take("back")
        assert (room.controller.computer.running, room.table, room.step().name != "are-you-sure") == (
            True,
            table,
            True,
        )


def test_l3_the_window_of_a_saved_game_closes_at_once(room):
    room.take("close-window")
    assert not room.controller.computer.running


@pytest.fixture
def disk(monkeypatch):
    """While it is cleared, no commit gets through."""
    turning, connect = threading.Event(), sqlite3.connect

    def gated(*arguments, **options):
        database = connect(*arguments, **options)
        database.set_trace_callback(lambda sql: sql == "COMMIT" and turning.wait(20))
        return database

    turning.set()
    monkeypatch.setattr(sqlite3, "connect", gated)
    yield turning
    turning.set()


def test_l4_a_mark_is_neither_shown_nor_answered_before_it_is_on_the_disk(disk, room):
    room.computer.loop.lockstep = False
    step = room.step(REMOTE)
    disk.clear()
    outcome = room.controller.post(REMOTE, step.id, "mark")
    room.wait(0)
    shown = outcome.done(), "Moment marked" in str(room.controller.view(REMOTE))
    disk.set()
    until(lambda: room.wait(0) or "Moment marked" in str(room.controller.view(REMOTE)))
    assert (shown, outcome.result(0)) == ((False, False), "done")
    assert read_save(room.table.path).workshop.moments


def test_l4_a_closing_line_is_on_the_disk_when_the_phone_says_sent(disk, party):
    ana = party.begin().phone("Ana")
    party.play(c.EndGame())
    party.shows(ana)
    assert ana.act("text", "Pedir ayuda") == "done"
    party.skip()
    party.computer.loop.lockstep = False
    disk.clear()
    (slow := threading.Timer(0.3, disk.set)).start()
    ana.act("accept")
    until(lambda: "Sent. Thank you!" in str(ana.view) or not ana.look())
    on_disk = read_save(party.controller.table.path).workshop.commitment(0, 0)
    slow.join()
    assert on_disk == "Pedir ayuda"
