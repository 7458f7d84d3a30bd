"""Hosts, a table's screen, and what the facilitator does to the whole room."""

import shutil
from random import Random

import pytest

from companion.engine import commands as c
from companion.engine import state_hash
from companion.screens.debrief import delete_reports
from companion.screens.play._turn import Claim
from companion.simulation import BotTable
from tests.paper.reading import pages_of
from tests.session.kit import Workshop
from tests.session.test_properties import marked_edition
from tests.workshop.kit import LEAD, Room

OF_THE_WORKSHOP = {"phones", "room", "home", "quit", "kit", "mute", "language", "close-window", "another-day"}
OF_THE_WORKSHOP |= {"calm", "details", "report", "polls", "console"}


def under_way(room, **options):
    room.begin(**options)
    for session in room.tables:
        room.play(session.number, c.NameWinner(0))
    return room


def test_a_host_runs_their_table_and_no_other(room):
    under_way(room).tap("h2", "buzz:0 pass")
    assert [each.game.position for each in room.tables] == [2, 4, 2]
    room.tap("h2", "menu")
    assert [each.game.table.paused for each in room.tables] == [False, True, False]


def test_a_host_has_no_say_over_the_workshop_even_on_a_page_that_the_facilitator_opened(room):
    under_way(room).join("Late")
    room.tap("Late", "arrival")
    room.tap(LEAD, "table:1")
    for path in ("", "menu", "workshop", "back end confirm", "next"):
        room.tap(LEAD, path)
        assert room.step("h1").scene == room.step(LEAD).scene and "room" in room.offers(LEAD)
        assert not room.offers("h1") & OF_THE_WORKSHOP
        assert {room.post("h1", part) for part in OF_THE_WORKSHOP} <= {"refused", "late"}
    assert room.computer.running and len(room.tables) == 3 and room.requests.waiting


def test_the_facilitator_takes_over_from_a_dead_phone_while_the_tv_keeps_the_room(room):
    under_way(room).connect("h2", on=False)
    assert "h2, its host, does not answer" in str(room.step(LEAD)) and "h2" not in str(room.view())
    room.tap(LEAD, "table:2 buzz:0")
    assert room.step().name == "room" and room.table(2).position == 3
    room.tap(LEAD, "room")
    room.serve("spare", 2)
    room.tap("spare", "pass")
    assert room.viewer("h2").role == "player" and "Another phone now hosts" in str(room.step("h2"))


def test_the_tv_follows_one_table_and_the_keyboard_comes_back_by_the_menu(room):
    under_way(room).tap("", "table:3 buzz:0")
    assert room.view().board.turn.startswith("Table 3") and room.step(LEAD).name == "room"
    room.tap("", "menu room")
    assert room.step().name == "room" and room.step("h3").name != "menu" and not room.table(3).paused


def test_only_the_facilitator_sees_which_table_is_stuck_or_behind_and_on_whom_it_waits(room):
    under_way(room).play(1, c.Correct(turn=(4, 0)))
    room.play(2, c.Buzz(0), c.Pass())
    room.base.wait(125)
    second = str(room.step(LEAD).body[0].blocks[1])
    assert "No move for 2 minutes. 3 rounds behind." in second and "Waiting for the " in second
    assert not any(word in str(room.view()) for word in ("No move", "behind", "Waiting"))


def test_the_tv_tells_each_tables_big_moment(room):
    under_way(room, phones=24).play(2, c.Buzz(0))
    child = next(n for n in room.table(2).state.at_home(0) if room.table(2).state.players[n].is_child)
    room.play(2, c.Send(child))
    tables = room.step().body[0].data
    assert [each.fresh for each in tables] == [False, True, False]
    assert room.table(2).state.players[child].name in tables[1].news.lower()


def test_one_press_pauses_starts_and_calls_the_last_round_everywhere(room):
    under_way(room).tap("h1", "menu correct")
    room.tap(LEAD, "pause")
    played = [each.game.table.played_s for each in room.tables]
    room.base.wait(30)
    assert played == [each.game.table.played_s for each in room.tables]
    assert room.step("h2").name == "room-paused" and room.post("h2", "pause") != "done"
    room.tap(LEAD, "start")
    assert room.step("h1").name == "correction" and not room.table(2).paused
    room.tap(LEAD, "pause last-round")
    assert all(each.game.state.last_round and each.game.table.paused for each in room.tables)
    assert room.step("h3").name == "room-paused"


def test_the_buzzers_serve_the_table_that_they_are_given(room):
    under_way(room).tap(LEAD, "menu")
    room.tap(LEAD, "back", wired=2)
    room.base.buzz(0)
    assert [each.game.position for each in room.tables] == [2, 2, 3]


def test_a_tables_screen_shows_what_a_tv_would_and_takes_no_tap(room):
    under_way(room).serve("tablet", 2, "screen")
    room.tap("", "table:2")
    seen, tv = room.view("tablet"), room.view()
    assert (seen.step.body, seen.board, seen.tools) == (tv.step.body, tv.board, ())
    assert room.post("tablet", "buzz:0") == "refused"


def test_with_no_screen_the_players_phones_show_the_card(rooms):
    room = under_way(rooms(edition=marked_edition()), phones=24)
    room.play(1, c.Buzz(0), c.PlayReto())
    room.play(1, c.NameWinner(room.table(1).state.pending.throwers[0]))
    text, phones = room.table(1).state.drawn_card.text, room.tables[0].seats
    assert [str(room.step(phone)).count(text) for phone in phones] == [1] * 8
    room.serve("tablet", 1, "screen")
    assert sum(text in str(room.step(phone)) for phone in phones) == 1 and text in str(room.step("tablet"))


@pytest.mark.parametrize("seed", range(2))
def test_no_view_holds_another_tables_card_or_secret(rooms, seed):
    room, rng = rooms(edition=marked_edition(), seed=seed).begin(phones=9), Random(seed)
    room.serve("tablet", 1, "screen")
    room.connect("stranger")
    workshop, bots, told = room.workshops.opened, BotTable(rng), 0
    for _move in range(120):
        table = rng.choice(workshop.playing).game.table
        table.play(bots.choose(table.state, 0))
        room.base.wait(0)
        cards = {each: card.id for each in room.tables if (card := each.game.state.drawn_card)}
        for phone in ("", *room.computer.network.known) if cards else ():
            view, role = room.view(phone), room.viewer(phone).role
            seen, own = (
                f"{view.step} {view.notice} {view.board}",
                workshop.table_of(phone) or workshop.served_by(phone),
            )
            for session, card in cards.items():
                if session is not own and not (own and drew(own, card)):
                    assert f"-{card}." not in seen, (phone, card)
                elif session is own and f"-{card}." in seen:
                    assert role == "host" or f"SECRET-{card}." not in str(view.step)
                    told += 1
    assert told


def drew(session, card):
    """A pile that runs out goes on with the other tables' cards."""
    table = session.game.table
    return any((each := table.move(n + 1)[2].drawn_card) and each.id == card for n in range(table.position))


@pytest.mark.parametrize("where", ["step", "tick", "on_signal"])
def test_a_bug_at_one_table_stops_no_other(room, monkeypatch, where):
    under_way(room).tap("h2", "menu correct")
    works, recover = getattr(Claim, where), room.controller.recover

    def recover_as_in_play(*arguments, **options):
        with monkeypatch.context() as patch:
            patch.setattr(room.computer.loop, "lockstep", False)
            recover(*arguments, **options)

    def broken(scene, *arguments):
        return 1 / 0 if scene.session.number == 1 else works(scene, *arguments)

    monkeypatch.setattr(Claim, where, broken)
    monkeypatch.setattr(room.controller, "recover", recover_as_in_play)
    room.connect()
    if where == "on_signal":
        room.base.buzz(0)
    assert "Something went wrong" in room.view("h1").notice.text
    room.tap("h3", "menu")
    assert [room.step(each).name for each in ("h2", "h3", "")] == ["correction", "menu", "room"]


def test_after_a_kill_every_table_is_back_with_its_host_its_screen_and_its_seats(room, tmp_path_factory):
    under_way(room, phones=24).serve("tablet", 3, "screen")
    room.play(2, c.Buzz(0), c.Pass())
    room.tap("h1", "menu end confirm")
    room.tap(LEAD, "menu")
    room.tap(LEAD, "back", wired=1)
    was = [(state_hash(each.game.state), dict(each.seats)) for each in room.tables]
    folder = shutil.copytree(room.computer.data_dir, tmp_path_factory.mktemp("killed"), dirs_exist_ok=True)
    again = Room(Workshop(folder))
    again.connect(*room.computer.network.known)
    again.tap("", "resume")
    assert [(state_hash(each.game.state), each.seats) for each in again.tables] == was
    assert (
        again.step("h2").name == again.step("tablet").name == "room-paused" and again.tables[1].devices.wired
    )
    again.tap("", "start")
    again.tap("h2", "close")
    again.controller.close()


def test_one_debrief_and_one_report_have_a_page_for_each_table(room):
    under_way(room, phones=3).tap(LEAD, "menu end confirm next")
    titles = []
    while room.step().name != "debrief-closing":
        titles.append(room.step().title)
        room.tap(LEAD, "next")
    assert titles[:3] == ["Table 1", "Table 2", "Table 3"] and any("talk about it" in each for each in titles)
    room.tap(LEAD, "report")
    pages = pages_of(room.post(LEAD, "download:0").read())
    assert "3 tables" in "".join(pages[:-3])
    for number, page in enumerate(pages[-3:], 1):
        assert [n for n in (1, 2, 3) if f"Table {n}" in page] == [number]


def test_g3_a_rooms_report_goes_with_any_of_its_games_and_with_no_other(room, monkeypatch):
    monkeypatch.setattr("companion.screens._exporting.can_open_files", lambda: False)
    under_way(room).tap("", "menu end confirm next report")
    room.tap("", "folder", kind=2)
    (report,), second = room.computer.data_dir.rglob("*.xlsx"), room.table(2).path
    delete_reports(room.computer, second.with_stem("game-0009"))
    assert report.exists()
    delete_reports(room.computer, second)
    assert not report.exists()


def test_the_keyboard_moves_a_player_and_leaves_a_paused_table_as_the_remote_does(room):
    room.begin(phones=24).tap("", "menu people player:0 to:2 back back")
    assert [len(each.seats) for each in room.tables] == [7, 9, 8]
    room.tap("", "pause table:2")
    room.tap(LEAD, "table:2")
    assert room.step().name == room.step(LEAD).name == "room-paused"
    for lead in ("", LEAD):
        room.tap(lead, "room")
        assert room.step(lead).name == "room"
