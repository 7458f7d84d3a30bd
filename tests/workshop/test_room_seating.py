"""One code for everyone: even tables, moves between them, latecomers and people with no phone."""

from collections import Counter
from random import Random

import pytest

from companion.engine import check_players, commands
from companion.workshop import Draw, tables_for
from tests.workshop.kit import LEAD


def sizes(room):
    return [sum(p.place != "absent" for p in each.game.state.players) for each in room.tables]


@pytest.mark.parametrize(("people", "tables"), [(17, [9, 8]), (35, [12, 12, 11]), (96, [16] * 6)])
def test_a_number_is_enough_for_even_tables(room, people, tables):
    room.deal(people)
    assert f"count off from 1 to {people}" in room.step().kicker
    room.tap("", "continue continue")
    assert sizes(room) == tables and room.step().name == "room"


def test_those_who_join_are_counted_and_each_phone_says_where_to_sit(room):
    names = [f"p{n}" for n in range(18)]
    room.join(*names)
    room.tap("", "new continue continue")
    told = {name: room.step(name).title for name in names}
    room.tap("", "continue continue")
    assert sizes(room) == [9, 9]
    for session in room.tables:
        for player in session.game.state.players:
            assert (
                told[player.name]
                == room.step(player.name).title
                == f"{player.name}, go to table {session.number}"
            )


def test_one_table_takes_as_few_presses_as_ever(room):
    room.computer.network.url = ""
    room.tap("", "new continue continue continue")
    assert room.controller.table.state.round == 0
    assert not room.workshops.opened.paused and room.tables[0].number == 0


@pytest.mark.parametrize("seed", range(10))
def test_any_moves_keep_every_person_and_leave_tables_that_can_play(seed):
    rng = Random(seed)
    count = rng.randint(17, 96)
    draw, people = (
        Draw(rng, count, tables=rng.choice(tables_for(count))),
        {f"{n}": f"n{n}" for n in range(count - 3)},
    )
    draw.follow(people)
    for _move in range(30):
        player, table = rng.randrange(count), rng.choice(draw.numbers)
        phone = draw.phone_at(player)
        if draw.has_room(table) and draw.can_spare(player):
            draw.move(player, table)
        else:
            draw.swap(player, rng.choice(draw.at(table)))
        assert not phone or draw.tables[draw.seats[phone]] == table
    assert {phone: draw.players[n].name for phone, n in draw.seats.items()} == people
    assert len(draw.players) == count
    assert not any(check_players([draw.players[n] for n in draw.at(table)]) for table in draw.numbers)


def test_at_set_up_someone_is_moved_and_a_latecomer_goes_to_the_smallest_table(room):
    draw = room.deal(18, names=[f"p{n}" for n in range(18)])
    name = draw.players[0].name
    room.tap("", "table:1 name:0 to:2 back")
    assert room.step(name).title.endswith("table 2") and Counter(draw.tables) == {1: 8, 2: 10}
    room.join("Late")
    assert room.step("Late").title.endswith("table 1") and Counter(draw.tables) == {1: 9, 2: 10}


def test_a_full_table_takes_someone_only_in_exchange(room):
    draw = room.deal(32, names=[f"p{n}" for n in range(32)])
    first, second = draw.players[0].name, draw.players[20].name
    room.tap("", "table:1 name:0 to:2 swap:20")
    assert [draw.tables[draw.seats[name]] for name in (first, second)] == [2, 1]


def test_a_participant_who_becomes_a_host_leaves_no_empty_place(room):
    draw = room.deal(18, names=[f"p{n}" for n in range(18)])
    name = draw.players[0].name
    room.tap("", "table:1 name:0 host back continue continue")
    assert sizes(room) == [8, 9] and room.step(name).name == "lesson"
    room.tap(name, "next")
    assert room.viewer(name).role == "host"


def test_g6_the_97th_person_and_the_facilitator_are_both_told(room):
    room.deal(96, names=[f"p{n}" for n in range(96)])
    room.join("Late")
    assert "Every place is taken" in str(room.step("Late")) and "Late" in room.step().kicker


def test_latecomers_in_play_go_to_whichever_table_is_smallest_when_they_are_let_in(room):
    room.begin(22).join("Ana", "Beto")
    for name in ("Ana", "Beto"):
        room.tap(name, "arrival")
    room.tap(LEAD, "phones grant: grant:")
    assert sizes(room) == [8, 8, 8]
    for name in ("Ana", "Beto"):
        assert room.view(name).notice.text.startswith(
            f"Go to table {room.workshops.opened.table_of(name).number}"
        )


def test_someone_who_was_counted_with_no_phone_finds_their_seat_at_any_table(room):
    room.begin().join("Ana")
    room.tap("Ana", "seat:4", table=2)
    room.tap(LEAD, "phones grant:")
    assert room.table(3).state.players[4].name == "Ana" and room.tables[2].seats == {"Ana": 4}


def test_in_play_anyone_is_moved_with_their_phone_but_no_home_is_left_empty(room):
    room.begin(phones=24).play(1, commands.NameWinner(0))
    name = room.table(1).state.players[0].name
    room.tap(LEAD, "menu people player:0 to:3")
    assert sizes(room) == [7, 8, 9] and room.tables[2].seats[name] == 8 and name not in room.tables[0].seats
    assert room.view(name).notice.text.startswith("Go to table 3")
    room.tap(LEAD, "player:1 to:2")
    assert sizes(room) == [7, 8, 9] and room.view(LEAD).notice


def test_tables_get_different_cards_and_may_get_their_own_rules(room):
    room.deal(24, 3)
    room.tap("", "table:2 house-rules")
    room.tap("", "back back continue continue", turn_order=1)
    states = [each.game.state for each in room.tables]
    assert [state.rules.turn_order for state in states] == ["seating", "first_to_buzz", "seating"]
    for piles in zip(*(state.piles for state in states), strict=True):
        share = len(piles[0]) // 3
        assert share > 2 and len({card for pile in piles for card in pile[:share]}) == 3 * share


def test_the_same_room_plays_again_with_its_size_and_its_hosts(room):
    room.begin(25, phones=5)
    room.tap("", "menu end confirm menu home")
    if "confirm" in room.offers():
        room.tap("", "confirm")
    room.tap("", "new continue continue continue continue")
    assert sizes(room) == [9, 8, 8] and room.viewer("h3").role == "host"
