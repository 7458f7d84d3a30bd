"""What a workshop keeps besides its moves: details, marked moments and closing lines."""

import datetime

import pytest

from companion.engine import commands as c
from companion.screens.debrief import _details
from companion.table import Commitment, read_save
from companion.ui import AUDIENCE, File
from tests.paper.test_learning import picture


def begun(room):
    while not room.table:
        room.take("continue")
    return room.table.workshop.details


def test_details_typed_in_set_up_are_saved_with_todays_date(either, monkeypatch):
    monkeypatch.setattr(_details, "clock_is_trusted", lambda: True)
    days = {datetime.date.today()}
    either.take("new details client")
    either.write("Escuela Ñandú")
    either.take("back")
    details = begun(either)
    assert (details.client, details.date in days | {datetime.date.today()}) == ("Escuela Ñandú", True)
    assert either.table.saved(None)
    assert read_save(either.table.path).workshop.details == details


@pytest.mark.parametrize(("answer", "date"), [("accept", datetime.date(2027, 2, 28)), ("no-date", None)])
def test_the_date_is_asked_once_where_the_clock_cannot_be_trusted(either, monkeypatch, answer, date):
    room = either
    monkeypatch.setattr(_details, "clock_is_trusted", lambda: False)
    with monkeypatch.context() as in_earnest:
        in_earnest.setattr(room.computer.loop, "lockstep", False)
        room.take("new")
    room.take("continue")
    assert "not sure what day it is" in room.words()
    for part, value in (("day", 30), ("month", 1), ("year", 2027), ("accept", None)):
        room.put(part, value)
    assert (room.name, room.notice) == ("date", "That month has no day 30.")
    room.put("day", 28)
    room.take(f"{answer} back")
    assert (room.name, begun(room).date) == ("set-up", date)


def test_the_facilitators_name_and_logo_are_remembered_and_the_clients_are_not(either, rooms):
    either.take("new details facilitator")
    either.write("Marisol")
    either.take("client")
    either.write("Prepa 5")
    either.take("logo")
    either.put("logo", File("logo.png", lambda: b"text"))
    assert "not a picture" in either.notice
    either.put("logo", File("a folder", either.computer.data_dir.read_bytes))
    assert "cannot be read" in either.notice
    either.put("logo", File("logo.png", picture))
    later = rooms()
    later.take("new")
    details = begun(later)
    assert (details.facilitator, details.client, details.logo[1:4]) == ("Marisol", "", b"PNG")


def test_a_moment_gets_its_note_later_or_is_removed(either):
    room = either.begin()
    room.take("mark menu workshop moments now back moment:1 note")
    room.write("Después")
    room.take("back moment:0 remove confirm")
    assert (room.name, [moment.note for moment in room.table.workshop.moments]) == ("moments", ["Después"])


def test_the_closing_step_follows_the_questions_and_takes_families_players_and_phones(either):
    room = either.begin()
    room.do(c.EndGame())
    while room.name != "debrief-cooperation":
        room.take("next")
    room.take("next family:1 line:0")
    room.write("Ask first")
    room.take("line:1")
    room.write("Listen")
    room.take("back")
    assert "Ask first · 1 person has answered" in room.words()
    room.table.commit("Share", 0, 0)
    assert room.table.workshop.commitments == (
        Commitment("Share", 0, 0),
        Commitment("Ask first", 1),
        Commitment("Listen", 1, 3),
    )
    room.take("next")
    assert room.name == "debrief-commitments"
    assert all(text in room.words() for text in ("Share", "Ask first", "Listen"))


def test_a_closing_line_is_typed_from_the_menu_before_the_game_is_over(either):
    either.begin().take("menu workshop closing family:2 line:0")
    either.write("Ask first")
    assert read_save(either.table.path).workshop.commitments == (Commitment("Ask first", 2),)


def test_a_poll_is_reworded_until_hands_are_counted_and_again_once_they_are_erased(either):
    room = either
    room.take("new details polls question:trust")
    room.write("Confío en mi equipo.")
    room.take("hands-before next")
    assert "Confío en mi equipo." in room.words()
    room.put("hands:4", 6)
    room.take("next next next question:trust")
    assert (room.name, room.notice) == ("polls", "People have answered these words, so they cannot change.")
    room.take("erase confirm question:trust")
    assert room.step().entry.value == "Confío en mi equipo."


def test_typed_answers_are_shown_on_the_next_slide_but_not_those_taken_off_or_removed(either):
    room = either.begin()
    room.do(c.EndGame())
    while not room.part("type"):
        room.take("next")
    room.take("type")
    for line, path in (("Uno", "remarks type"), ("Dos", "type"), ("Tres", "")):
        room.write(line)
        room.take(path)
    room.take("remark:0 show remark:1 remove confirm back next")
    assert (room.name, [line in room.words(AUDIENCE) for line in ("Uno", "Dos", "Tres")]) == (
        "debrief-said",
        [False, False, True],
    )
    assert [line.text for line in read_save(room.table.path).workshop.remarks] == ["Uno", "Tres"]
