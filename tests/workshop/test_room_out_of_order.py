"""A room when things come in an unusual order: a table ends early, someone moves, a save is deleted."""

import pytest

from companion.table import Remark, Shelf, read_save
from companion.ui import Field, File
from tests.screens.test_past_games import shelve
from tests.workshop.kit import LEAD
from tests.workshop.test_room_running import under_way


def names_in_play(room):
    return sorted(p.name for each in room.tables for p in each.game.state.players if p.place != "absent")


def test_the_debrief_and_the_introduction_take_the_tv_back_from_a_table(room):
    under_way(room).tap("", "table:2")
    room.tap(LEAD, "menu intro")
    assert room.step().scene == room.step(LEAD).scene
    room.tap(LEAD, "back")
    room.tap(LEAD, "end confirm next", tv=2)
    assert room.step().name == "debrief-table"


def test_no_host_can_reopen_a_game_under_the_rooms_debrief_but_each_can_type_closing_lines(room):
    under_way(room).serve("tablet", 2, "screen")
    room.tap(LEAD, "menu end confirm next")
    assert room.offers("h2") == {f"family:{n}" for n in range(4)}
    assert room.step("tablet").name == "room-debrief"
    room.tap("h2", "family:0 line:0")
    room.tap("h2", "accept", text="Ask first")
    assert room.table(2).workshop.commitment(0) == "Ask first"
    room.tap(LEAD, "back")
    assert "undo" in room.offers("h2")


def test_the_rooms_details_go_to_every_table_and_each_keeps_its_name(room):
    under_way(room).tap(LEAD, "menu details client")
    room.tap(LEAD, "accept", text="Prepa 5")
    details = [each.game.table.workshop.details for each in room.tables]
    assert [(each.client, each.table) for each in details] == [("Prepa 5", f"Table {n}") for n in (1, 2, 3)]


def test_a_player_accepted_as_host_after_the_game_began_leaves_no_empty_chair(room):
    room.deal(24, 2, [f"p{n}" for n in range(24)])
    room.tap("p0", "serve")
    room.tap("p0", "host", table=1)
    room.tap("", "continue continue")
    room.tap(LEAD, "phones grant:")
    room.tap("p0", "next")
    assert room.workshops.opened.served_by("p0").number == 2 and "p0" not in names_in_play(room)


def test_whoever_asked_to_host_a_table_that_is_not_played_is_told_and_keeps_their_seat(room):
    room.deal(16, 2, [f"p{n}" for n in range(16)])
    room.tap("p0", "serve host")
    room.tap("", "back")
    room.tap("", "continue continue continue", tables=1)
    assert not room.requests.waiting and "p0" in room.tables[0].seats


def test_nobody_is_taken_out_of_a_game_that_is_over(room):
    under_way(room, phones=24).tap(LEAD, "menu people player:0")
    room.tap("h1", "menu end confirm")
    was = [each.game.state for each in room.tables]
    room.tap(LEAD, "to:2")
    assert [each.game.state for each in room.tables] == was and "has finished" in room.view(LEAD).notice.text


def test_only_the_table_that_has_the_buzzers_is_told_their_keys(room):
    under_way(room).tap("", "table:1")
    assert "the key Q" in str(room.step())
    room.tap("", "room table:2")
    assert "the key" not in str(room.step())


def test_someone_who_changed_tables_is_not_absent_and_comes_back_to_their_new_one(room):
    under_way(room, phones=24)
    name = room.table(1).state.players[0].name
    room.tap(LEAD, "menu people player:0 to:3 back another-day resume")
    assert "player:0" not in room.offers(LEAD) and "0 are absent" in str(room.step(LEAD))
    room.connect(name, on=False)
    room.connect("other")
    room.tap("other", "join", name=name)
    room.tap(LEAD, "continue")
    assert room.tables[2].seats["other"] == 8 and names_in_play(room).count(name) == 1


def test_a_deleted_table_takes_its_host_and_screen_and_the_buzzers_stay_with_theirs(room):
    under_way(room).serve("tablet", 1, "screen")
    room.tap(LEAD, "menu")
    first = room.table(1).path.stem
    room.tap(LEAD, f"home past game:{first} delete delete back resume", wired=1)
    assert not {"h1", "tablet"} & room.workshops.today.guests.keys()
    assert room.workshops.opened.served_by("h2").devices.wired


def test_the_number_of_tables_is_not_in_the_way_of_setting_up_one(room):
    def fields(players):
        room.tap("", "", players=players)
        return [part.id for part in room.step().parts() if isinstance(part, Field)]

    room.tap("", "new continue")
    usual = fields(12)
    assert fields(16) == [*usual, "tables"] and fields(35)[1] == "tables"


def test_a_table_that_ended_early_is_no_reason_to_doubt_another_day(room):
    under_way(room, phones=24).tap("h1", "menu end confirm")
    room.tap(LEAD, "menu another-day resume continue continue start menu end confirm next")
    assert room.step().name == "debrief-table" and len(room.tables[0].seats) == 8


@pytest.mark.parametrize("paused", [False, True])
def test_l7_a_hosts_half_typed_note_outlasts_the_end_of_every_game(room, paused):
    under_way(room).tap("h2", "mark mark")
    room.tap("h2", "", text="Nobody spo")
    room.tap(LEAD, "pause " * paused + "menu end confirm")
    assert room.table(2).state.finished and room.step("h2").entry.value == "Nobody spo"
    room.tap(LEAD, "next back")
    room.tap("h2", "accept", text="Nobody spoke")
    assert room.step("h2").name == "results"
    assert [moment.note for moment in read_save(room.table(2).path).workshop.moments] == ["Nobody spoke"]


def test_l7_a_hosts_half_made_correction_outlasts_it_too_and_counts_in_the_result(room):
    under_way(room).tap("h2", "correct")
    room.tap("h2", "", awards=40)
    room.tap(LEAD, "menu end confirm")
    room.tap("h2", "apply")
    assert (room.step("h2").name, room.table(2).state.pending.result.team) == ("results", (0,))


def test_a_pace_that_was_being_set_when_every_game_ended_does_not_reopen_one(room):
    under_way(room).tap("h2", "menu pace")
    room.tap("h2", "", minutes=120)
    room.tap(LEAD, "menu end confirm")
    room.tap("h2", "apply")
    assert room.table(2).state.finished


@pytest.mark.parametrize("host", ["h1", "h3"], ids=["left", "came"])
@pytest.mark.parametrize("path", ["undo", "history move:1"])
def test_g5_a_host_cannot_undo_the_facilitators_move_of_a_player(room, host, path):
    under_way(room, phones=24).tap(LEAD, "menu people player:0 to:3")
    everyone = names_in_play(room)
    room.tap(host, "buzz:0 undo")
    room.tap(host, path)
    assert "Ask the facilitator" in room.view(host).notice.text
    assert names_in_play(room) == everyone and [len(each.seats) for each in room.tables] == [7, 8, 9]


def test_g5_nor_by_bringing_back_moves_that_were_dropped_before_it(room):
    under_way(room, phones=24).tap("h3", "buzz:0 undo")
    room.tap(LEAD, "menu people player:0 to:3")
    everyone = names_in_play(room)
    room.tap("h3", f"history dropped line:{room.table(3).dropped[0].tip}")
    assert "Ask the facilitator" in room.view("h3").notice.text and names_in_play(room) == everyone


def test_the_facilitator_can_undo_it_once_told_that_the_other_table_does_not_follow(room):
    under_way(room, phones=24).tap(LEAD, "menu people player:0 to:3 back back table:3 history move:2")
    assert "do not follow" in str(room.step(LEAD)) and len(room.table(3).state.players) == 9
    room.tap(LEAD, "confirm")
    assert len(room.table(3).state.players) == 8


def test_v2_a_line_that_a_host_types_reaches_the_rooms_slides_only_if_the_facilitator_chooses_it(room):
    under_way(room).tap(LEAD, "menu end confirm")
    room.tap("h2", "menu workshop")
    assert "remarks" not in room.offers("h2")
    room.tap("h2", "back back next")
    while "type" not in room.offers("h2"):
        room.tap("h2", "next")
    room.tap("h2", "type")
    room.tap("h2", "accept", text="Grosería")
    assert not {"show:0", "remarks"} & room.offers("h2")
    assert room.table(2).workshop.remarks == (Remark("cooperation", "Grosería"),)
    room.tap(LEAD, "next")
    while "show:0" not in room.offers(LEAD):
        room.tap(LEAD, "next")
    room.tap(LEAD, "next")
    assert "Grosería" not in str(room.step())
    room.tap(LEAD, "previous show:0 next")
    assert "Grosería" in str(room.step())


def test_after_a_middle_table_is_deleted_the_screens_and_the_reports_number_the_rest_alike(room):
    under_way(room, players=32, tables=4)
    second, _third, fourth = (room.table(n).path.stem for n in (2, 3, 4))
    room.tap(LEAD, f"menu home past game:{fourth} details table")
    room.tap(LEAD, "accept back back", text="Ventana")
    room.tap(LEAD, f"game:{second} delete delete back language resume")
    tables = [(each.number, each.game.table.workshop.details.table) for each in room.tables]
    assert tables == [(1, "Table 1"), (2, "Table 2"), (3, "Ventana")]
    assert room.workshops.opened.served_by("h3").number == 2


@pytest.mark.parametrize("restart", [False, True])
def test_g2_a_game_that_is_brought_in_does_not_get_the_seats_of_one_deleted_by_hand(
    room, rooms, tmp_path_factory, restart
):
    room.deal(8, names=["Ana", "Beto"])
    room.tap("", "continue continue")
    name = room.table(1).path.name
    room.tap("", "menu home")
    for file in room.computer.data_dir.rglob(f"{name}*"):
        file.unlink()
    room = rooms() if restart else room
    room.connect("Ana", "Beto")
    theirs = shelve(Shelf(tmp_path_factory.mktemp("theirs")), room.computer.edition, name="Zoe", moves=3)
    room.tap("", "past bring-in")
    room.tap("", "back back game: open", file=File("theirs.sqlite", theirs.read_bytes))
    assert room.tables[0].seats == {} and "Zoe" not in str(room.view("Ana"))
    assert room.workshops.today.people == {"Ana": "Ana", "Beto": "Beto"}
