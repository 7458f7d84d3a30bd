"""A phone belongs to one group, and a person has one seat: over real HTTP."""

import shutil
from random import Random

import pytest
from msgspec.structs import replace

from companion.engine import Player, Tokens, deal_players, shuffled_start
from companion.engine import commands as c
from companion.table import read_save
from tests.phones.kit import EDITION, NAMES, Party

pytestmark = pytest.mark.usefixtures("english")
AFTERNOON = [f"Tarde {letter}" for letter in "ABCDEFGHIJ"]


def press(party, path):
    for part in path.split():
        party.press(part)


def set_up(party):
    party.press("new")
    while not party.game:
        party.press("continue")


def go_home(party):
    press(party, "menu home")
    if party.game:
        party.press("confirm")


def names_in_play(party):
    return sorted(player.name for player in party.state.players)


def finished_with_a_line(party, line):
    """Gives Ana's phone and the save."""
    ana = party.begin().phone("Ana")
    party.play(c.EndGame())
    party.game.table.commit(line, 0, 0)
    path = party.game.table.path
    go_home(party)
    return ana, path


def test_g1_a_new_group_holds_nobody_of_the_last(party):
    morning = [party.phone(name) for name in (*NAMES, "Iris")]
    set_up(party)
    go_home(party)
    party.press("new-group")
    afternoon = [party.phone(name) for name in AFTERNOON]
    set_up(party)
    assert names_in_play(party) == AFTERNOON
    assert all(name in phone.look()["kicker"] for name, phone in zip(AFTERNOON, afternoon, strict=True))
    assert {party.shows(phone) for phone in morning} == {"join"}


def test_g1_the_same_group_plays_again_with_nothing_to_type(party):
    phones = [party.phone(name) for name in NAMES]
    set_up(party)
    go_home(party)
    set_up(party)
    assert names_in_play(party) == NAMES
    assert all(name in phone.look()["kicker"] for name, phone in zip(NAMES, phones, strict=True))


def test_g2_todays_phones_see_nothing_of_a_past_game_and_keep_their_seats(party):
    _, past = finished_with_a_line(party, "Pedir perdón a mi jefe")
    party.press("new-group")
    phones = [party.phone(name) for name in NAMES]
    set_up(party)
    today, seats = party.game.table.path, dict(party.seats)
    go_home(party)
    press(party, f"past game:{past.stem} open")
    for phone in (phones[0], party.phone("Beto Dos")):
        assert party.shows(phone) == "lobby" and "perdón" not in str(phone.view)
        assert "done" not in (phone.act("text", "Otra cosa"), phone.act("accept"), phone.act("report"))
    go_home(party)
    press(party, f"past game:{today.stem} open")
    assert party.seats == seats
    assert read_save(past).workshop.commitment(0, 0) == "Pedir perdón a mi jefe"


def test_g2_a_group_that_comes_back_after_another_keeps_its_phones_for_the_debrief(party):
    ana = party.begin().phone("Ana")
    go_home(party)
    party.press("new-group")
    other = party.phone("Tarde")
    press(party, "past game: open")
    assert party.shows(ana) == "buzzer"
    party.play(c.EndGame())
    assert (party.shows(ana), party.shows(other)) == ("own-closing", "lobby")
    assert (ana.act("text", "Volver"), ana.act("accept")) == ("done", "done")
    assert party.game.table.workshop.commitment(0, 0) == "Volver"
    press(party, "menu home")
    assert "nor show the report" in str(party.tv.step)


def test_g2_phones_wait_through_a_practice_round_and_are_all_there_for_the_game(party):
    phones = [party.phone(name) for name in NAMES[:4]]
    party.press("practice")
    phones += [party.phone(name) for name in NAMES[4:]]
    assert {party.shows(phone) for phone in phones} == {"lobby"} and not party.seats
    go_home(party)
    set_up(party)
    assert names_in_play(party) == NAMES


@pytest.mark.parametrize("group", ["", "new-group"])
def test_g3_deleting_a_game_leaves_its_names_in_no_file_and_its_report_on_no_phone(party, group):
    phone = party.phone("Xóchitl")
    party.begin(["Xóchitl", *NAMES[1:]]).play(c.EndGame())
    path = party.game.table.path
    go_home(party)
    press(party, f"{group} past game:{path.stem} delete delete")
    assert party.shows(phone) == "join" and phone.act("report") != "done"
    party.close()
    files = [each for each in party.folder.rglob("*") if each.is_file()]
    assert files and [each.name for each in files if b"chitl" in each.read_bytes()] == []


def test_g4_a_second_tab_cannot_sit_in_the_rival_family_and_accept_its_own_proposal(party):
    ana = party.begin().phone("Ana")
    dani = party.phone("Dani")
    party.market()
    party.tap(ana, "trade", "family:1")
    assert (ana.act("give:1", Tokens(yellow=9)), ana.act("propose")) == ("done", "done")
    twin, purses = party.phone("Carla", seated=False), party.state.families
    party.tap(twin, "mine")
    assert party.shows(twin) == "asking" and not any(part.startswith("accept") for part in twin.parts)
    assert party.state.families == purses and "accept:" in str(dani.look())


def test_g5_a_latecomer_who_was_added_by_hand_gets_that_seat_and_no_second(party):
    phone = party.begin().phone("Lupe")
    party.tap(phone, "arrival")
    party.play(c.Correct(players=(*party.state.players, Player("", "younger", True, 0, 0))))
    press(party, "phones grant:")
    assert [player.name for player in party.state.players] == [*NAMES, "Lupe"]
    assert list(party.seats.values()) == [8]


def test_g5_whoever_takes_a_leavers_seat_sits_under_their_own_name(party):
    phone = party.begin().phone("Lupe")
    party.seat(phone, "seat:2")
    assert party.state.players[2].name == "Lupe" and "Lupe" in phone.look()["kicker"]


def test_g5_changing_seat_leaves_one_seat_and_one_name(party):
    ana = party.begin(["Ana", *[""] * 7]).phone("Ana")
    party.market()
    party.play(c.CloseMarket(), c.Buzz(1))
    party.tap(ana, "give-up")
    assert "seat:0" not in ana.parts
    party.seat(ana, "seat:4")
    assert [n for n, player in enumerate(party.state.players) if player.name] == [4]
    assert list(party.seats.values()) == [4]


def test_g5_mending_a_typo_gives_no_seat_to_someone_who_waits(party):
    owner = party.begin(["Anna", *NAMES[1:]]).phone("Anna")
    waiting = party.phone("Ana")
    party.play(c.Correct(players=(replace(party.state.players[0], name="Ana"), *party.state.players[1:])))
    assert (party.shows(owner), party.shows(waiting)) == ("buzzer", "choose-seat")


def test_g6_a_request_that_is_refused_lost_to_another_or_dropped_is_answered(party):
    refused, slow, quick, late = (party.begin().phone("Lupe"), *map(party.phone, ("Memo", "Nico", "Olga")))
    party.tap(refused, "seat:0")
    press(party, "phones refuse: back")
    assert "The facilitator said no" in str(refused.look())
    party.tap(slow, "seat:1")
    party.seat(quick, "seat:1")
    assert "That seat went to someone else" in str(slow.look())
    party.seat(slow, "seat:1")
    assert "Your seat was given to another phone" in str(quick.look())
    party.tap(late, "arrival")
    go_home(party)
    assert "Ask again" in str(late.look())


def test_g7_a_closed_door_stays_closed_when_the_game_is_resumed(parties):
    first = parties().begin()
    press(first, "menu phones options")
    first.press("door", 1)
    first.close()
    second = parties()
    second.press("resume")
    assert second.shows(second.phone()) == "closed"


def test_g7_a_new_group_asks_who_its_facilitator_is(party):
    remote = party.begin().remote()
    go_home(party)
    party.press("new-group")
    assert party.shows(remote) == "asking" and remote.view["role"] == "player"
    press(party, "phones grant:")
    remote.look()
    assert remote.view["role"] == "facilitator"


def test_g7_with_9_phones_among_12_the_other_three_count_off_from_1_to_3(party):
    for name in (*NAMES, "Iris"):
        party.phone(name)
    press(party, "new continue")
    party.press("players", 12)
    party.press("continue")
    shown = str(party.tv.step)
    assert "from 1 to 3" in shown
    assert [n for n in range(1, 13) if f"'Player {n}'" in shown] == [1, 2, 3]


def test_l4_a_seat_given_while_saving_failed_is_written_once_the_disk_is_back(party, parties):
    blocker = party.begin().folder / "phones.json"
    blocker.unlink()
    blocker.mkdir()
    ana = party.phone("Ana")
    assert "not being saved" in str(party.tv)
    blocker.rmdir()
    for _wait in range(3):
        party.skip(4)
    assert "not being saved" not in str(party.tv) and "Ana" in blocker.read_text("utf-8")
    party.close()
    again = parties()
    again.press("resume")
    assert "Ana" in again.phone(cookie=ana.cookie).look()["kicker"]


def test_two_tables_play_through_one_server_and_both_resume_from_the_files_of_that_instant(
    party, tmp_path_factory
):
    phones = [party.phone(name) for name in ("Ana", "Beto")]
    with party.lock:
        starts = [shuffled_start(EDITION, deal_players(8, Random(n)), Random(n)) for n in range(2)]
        tables = [party.computer.shelf.begin(EDITION, start) for start in starts]
        seats = [{phone: 0} for phone in party.workshops.today.people]
        party.workshops.begin(list(zip(tables, seats, strict=True)))
        for table in tables:
            table.play(c.NameWinner(0))
        party.controller.refresh()
    party.skip()
    for part in ("start", "table:1", "menu"):
        party.press(part)
    assert party.tap(phones[1], "buzz") == "done"
    party.skip(1)
    assert [(table.paused, table.position) for table in tables] == [(True, 2), (False, 3)]

    folder = tmp_path_factory.mktemp("killed")
    shutil.copytree(party.folder, folder, dirs_exist_ok=True)
    again = Party(folder)
    try:
        again.press("resume")
        resumed = {session.game.table.path.name: session for session in again.workshops.tables}
        assert {name: each.game.state for name, each in resumed.items()} == {
            table.path.name: table.state for table in tables
        }
        assert [resumed[table.path.name].seats for table in tables] == seats
    finally:
        again.close()
