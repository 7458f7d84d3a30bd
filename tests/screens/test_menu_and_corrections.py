"""The menu's pages and «Match the table», from the keyboard and from the remote."""

import pytest

from companion.engine import MAX_ROSTER, Tokens
from companion.engine import commands as c
from companion.engine import decisions as d
from companion.screens import _leaving


@pytest.fixture
def playing(either):
    return either.begin()


def choose(room, field, option):
    room.put(
        field, next(n for n, each in enumerate(room.part(field).options) if option.lower() in each.lower())
    )


def test_a_coltan_is_broken_from_the_menu_and_a_family_with_none_is_told(playing):
    playing.take("correct")
    playing.put("tokens", Tokens(coltan=1))
    playing.take("apply menu coltan break:0")
    assert playing.state.families[0].tokens == Tokens(1, 1, 1, 1)
    playing.take("menu coltan")
    assert playing.part("break:0").dimmed and "Coltán" in playing.part("break:0").detail


def test_the_menus_prices_say_what_each_tile_needs_and_which_wins(playing):
    playing.take("menu prices")
    rows = playing.step().body[0].rows
    assert len(rows) == len(playing.state.edition.tiles)
    assert "Kitchen" in rows[0][0] and (rows[-1][2].startswith("Needs: "), rows[-1][3]) == (True, "Wins")
    playing.take("back")
    assert playing.name == "menu"


@pytest.mark.parametrize(
    ("field", "value", "why"),
    [("minutes", 30, "60 min have been played already"), ("room", 5, "no time to play")],
)
def test_a_length_or_a_time_to_leave_that_would_end_the_game_is_refused(playing, field, value, why):
    playing.table.played_s = 3600
    playing.take("menu pace")
    playing.put(field, value)
    playing.take("apply")
    assert (playing.name, playing.state.length_s, playing.table.room_s) == ("pace", 5400, None)
    assert why in playing.notice


def test_a_late_arrival_is_told_their_family_and_counts_only_once_applied(playing):
    playing.take("correct tab:4 arrival")
    assert "once you press Apply" in playing.notice and len(playing.state.players) == 12
    playing.put("name", "Luz")
    choose(playing, "family", "Farmers")
    choose(playing, "role", "daughter")
    playing.take("apply")
    luz = playing.state.players[12]
    assert (luz.name, luz.family, luz.origin, luz.is_child, luz.female) == ("Luz", 3, 3, True, True)


def test_nobody_is_added_to_a_full_game(room):
    room.begin(16).take("correct tab:4" + " arrival" * (MAX_ROSTER - 15))
    assert room.notice == f"A game holds at most {MAX_ROSTER} players."
    room.take("apply")
    assert len(room.state.players) == MAX_ROSTER


def test_a_traveller_is_put_on_their_square_with_their_haul_and_employer(playing):
    playing.take("correct tab:4")
    assert not playing.part("square")
    choose(playing, "place", "highway")
    choose(playing, "employer", "Farmers")
    playing.put("square", 9)
    playing.put("haul", Tokens(red=2))
    playing.take("apply")
    first = playing.state.players[0]
    assert (first.place, first.square, first.haul, first.employer) == ("highway", 9, Tokens(red=2), 3)


def test_a_family_that_is_set_down_as_disbanded_takes_to_the_highway(playing):
    playing.take("correct tab:2")
    choose(playing, "standing", "Disbanded")
    playing.take("tab:5")
    playing.put("bazar", Tokens(blue=7))
    playing.take("apply")
    assert {player.place for player in playing.state.players if player.family == 2} == {"highway"}
    assert (playing.state.standing(), playing.state.bazar) == ([0, 1, 3], Tokens(blue=7))


def test_a_game_that_is_under_way_starts_at_its_round_and_turn(either):
    either.take("new")
    either.put("under-way", 1)
    while either.name != "correction":
        either.take("continue")
    for field, value in (("round", 4), ("turn", 1), ("starter", 3)):
        either.put(field, value)
    either.take("apply")
    assert (either.state.round, either.state.pending, either.state.order[0]) == (4, d.ClaimTurn((1,)), 3)


def test_a_printed_reto_gets_the_seconds_that_its_card_gives(either):
    either.begin(own_cards=True).do(c.Buzz(0), c.PlayReto())
    either.do(c.NameWinner(either.state.pending.throwers[0]))
    assert "Draw a Reto card" in either.words()
    either.take("seconds")
    either.write("45")
    assert (either.name, round(either.table.dial().left)) == ("answer-reto", 45)


def test_switching_off_is_asked_about_and_closes_the_game_first(playing, monkeypatch):
    closed, table = [], playing.table
    monkeypatch.setattr(_leaving, "_can_shut_down", lambda: True)
    monkeypatch.setattr(_leaving, "shut_down", lambda: closed.append(table.closed))
    playing.computer.loop.lockstep = False
    playing.take("menu switch-off")
    assert "Switch the computer off?" in playing.words() and not closed
    playing.take("confirm")
    assert closed == [True]
