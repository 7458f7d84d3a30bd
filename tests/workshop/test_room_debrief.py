"""A room's debrief: lines from several tables, and what one table's report says of the others."""

from companion.debrief import debrief, learning
from companion.screens.debrief import add_remark
from companion.table import Remark, read_save
from tests.workshop.kit import LEAD
from tests.workshop.test_room_running import under_way


def to_the_first_question(room):
    room.tap(LEAD, "menu end confirm next")
    while "type" not in room.offers(LEAD):
        room.tap(LEAD, "next")
    return room.workshops.opened.polls.prompt.about


def send(room, number, about, text):
    add_remark(room.workshops.flow, room.table(number), about, text)
    room.connect()


def test_one_tables_copy_without_names_has_no_host_and_nobody_of_another_table(room):
    under_way(room, players=16, tables=2)
    room.workshops.today.guests["h1"].name = "Marta Ruiz"
    room.table(2).rename(0, "Íñigo")
    room.table(2).rename(1, "Zoe")
    send(room, 1, to_the_first_question(room), "inigo no ayudó, y Marta sí")
    game = read_save(room.table(1).path)
    (line,) = debrief(game.edition, game.moves, game.workshop, names=False).said
    assert line.text == "[…] no ayudó, y […] sí"
    assert "Zoe" not in game.workshop.people, "a save holds no name that it has no need of"


def test_a_line_from_another_table_moves_none_under_the_thumb_and_no_host_can_remove_one(room):
    about = to_the_first_question(under_way(room, players=16, tables=2))
    send(room, 2, about, "Primera")
    room.step(LEAD)
    send(room, 1, about, "Grosería")
    send(room, 2, about, "Tercera")
    room.tap(LEAD, "show:0")
    assert room.table(2).workshop.remarks == (Remark(about, "Primera", shown=True), Remark(about, "Tercera"))
    room.tap(LEAD, "remarks remark:2")
    assert room.post("h2", "menu") == "refused"
    room.tap(LEAD, "show")
    assert room.table(2).workshop.remarks == tuple(
        Remark(about, text, shown=True) for text in ("Primera", "Tercera")
    )


def test_one_tables_report_says_that_its_polls_are_the_whole_rooms(room):
    under_way(room, players=16, tables=2)
    room.workshops.opened.polls.count_hands("before", "trust", (1, 2, 3, 4, 5))
    to_the_first_question(room)
    games = [read_save(room.table(n).path) for n in (1, 2)]
    stories = [debrief(game.edition, game.moves, game.workshop) for game in games]
    assert "the whole room, which had 2 tables" in learning(stories[:1]).turnout
    assert "15 people" in learning(stories).turnout and "whole room" not in learning(stories).turnout
