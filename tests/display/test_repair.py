"""Undo, history, corrections, and coming back after trouble."""

import errno
import os
import re

import pygame
import pytest
from pypdf import PdfReader

from companion._wording import family_name, points_text, standing_lines
from companion.engine import FAMILIES, Tokens, dice_wanted, total
from companion.engine import commands as c
from companion.engine import decisions as d
from companion.kit import load_settings
from companion.table import read_save

pytestmark = pytest.mark.usefixtures("english")


def throw_what_is_asked(desk):
    hands = dice_wanted(desk.state)
    return desk.throw([(hand.colour, n + 1) for n, hand in enumerate(hands) for _die in range(hand.dice)])


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ([c.Buzz(0)], lambda desk: desk.press("6")),
        ([c.Buzz(0)], lambda desk: desk.tap("pass")),
        ([c.Buzz(0)], lambda desk: desk.press("f7")),
        ([c.Correct(bazar=Tokens(1))], lambda desk: desk.buzz(0)),
        ([c.Buzz(0), c.PlayReto()], throw_what_is_asked),
        ([c.Buzz(0)], lambda desk: desk.press("f2", "tab", "3", "enter")),
    ],
    ids=["key", "click", "shortcut", "buzzer", "camera", "correction"],
)
def test_P1_one_undo_takes_back_one_move_whatever_made_it(make_desk, first, second):
    desk = make_desk(camera=True).begin()
    desk.do(*first)
    after_first = desk.state
    second(desk)
    assert desk.state != after_first
    desk.press("ctrl+z")
    assert desk.state == after_first


def test_P4_a_reading_that_arrives_after_an_undo_is_dropped(make_desk):
    desk = make_desk(camera=True).begin()
    desk.do(c.Buzz(0), c.PlayReto())
    late = []
    desk.computer.camera._on_throw = late.append
    throw_what_is_asked(desk)
    desk.press("ctrl+z", "f6", "space")
    for throw in late:
        desk.computer.report_throw(throw)
    desk.wait(1)
    assert (late[-1].accepted, desk.name) == (True, "representative")
    desk.press("t", "1")
    assert desk.name == "read-reto"


def test_undo_says_what_it_will_undo_and_what_it_undid(desk):
    desk.begin().press("enter", "6")
    story = desk.game.summary(desk.game.position)
    assert story in desk.words()
    desk.press("ctrl+z")
    assert f"Undone: {story}" in desk.words()


def test_the_history_jumps_to_any_move_and_back(desk):
    desk.begin().skip(lambda state: state.round == 2)
    last = desk.game.position
    desk.press("f3", "pagedown", "3")
    assert desk.game.position == last - 11
    desk.press("f3", "pageup", "1")
    assert desk.game.position == last


def test_allow_anyway_records_a_refused_purchase(desk):
    desk.begin().press("enter", "6", "1", "7")
    assert desk.state.families[0].tiles == ()
    desk.press("f9")
    assert desk.state.families[0].tiles == (6,)
    assert "correction" in desk.game.summary(desk.game.position)


def test_a_correction_sets_tokens_rooms_and_clocks_in_one_move(desk):
    desk.begin().press("enter", "f2", "c", "tab")
    desk.tap("tile:2")
    desk.tap(("tokens", "coltan"))
    desk.press("1", "2", "h")
    desk.tap("minutes")
    desk.press("3", "0", "enter")
    family = desk.state.families[1]
    assert (family.tiles, family.tokens.coltan, desk.game.position) == ((2,), 12, 4)
    assert desk.table.game_left == pytest.approx(1800, abs=1)


def test_a_player_arrives_late_and_another_leaves(desk):
    desk.begin(9).press("f2", "f")
    desk.tap(("place", -1))
    desk.choose("arrival")
    desk.press("enter")
    assert [player.place for player in desk.state.players] == ["absent", *["home"] * 9]


def test_a_game_that_is_under_way_starts_from_the_correction_screen(desk):
    desk.press("enter")
    desk.tap(("under-way", 1))
    desk.press(*["enter"] * 3)
    desk.tap("round")
    desk.press("4", "down", "right", "down", "down", "left", "enter")
    assert (desk.state.round, desk.state.pending, desk.state.order[0]) == (4, d.ClaimTurn((1,)), 3)


def test_the_length_and_the_time_to_leave_are_set_during_play(desk):
    desk.begin().press("enter", "esc", "1", "6", "0", "down", "4", "0", "enter")
    assert desk.state.length_s == 3600
    assert desk.table.game_left == pytest.approx(1800, abs=2)


def test_the_clocks_stand_still_in_the_menu_and_go_on_after_it(desk):
    desk.begin().press("enter", "esc")
    left = desk.table.dial().left
    desk.wait(300)
    desk.press("esc")
    desk.wait(10)
    assert desk.table.dial().left == pytest.approx(left - 10)


def test_P5_overtime_sounds_once_and_shows_and_mute_silences_the_rest(desk, monkeypatch):
    heard = []
    monkeypatch.setattr(desk.app.tv.speaker, "play", heard.append)
    desk.begin().buzz(0)
    for _second in range(140):
        desk.wait(1)
    assert heard == ["buzz0", *["tick"] * 10, "time"]
    assert "Overtime" in desk.words()
    desk.press("f8", "6", "enter")
    desk.buzz(1)
    assert len(heard) == 12


def test_K15_a_round_is_played_without_a_sound_card(desk, monkeypatch):
    def refuse(*_arguments, **_options):
        raise pygame.error("no such device")

    monkeypatch.setattr(pygame.mixer, "init", refuse)
    desk.app.tv.speaker.connect(0)
    desk.begin()
    for family in FAMILIES:
        desk.buzz(family)
        desk.wait(2)
        desk.press("6", "enter")
    desk.press("enter")
    assert (desk.state.round, desk.app.tv.speaker.working) == (2, False)


def test_starting_again_offers_the_game_where_it_stood(make_desk):
    before = make_desk().begin()
    before.skip(lambda state: state.round == 3)
    before.press("ctrl+z", "ctrl+z")
    after = make_desk()
    assert "Resume the game" in after.words()
    after.press("enter")
    assert (after.state, after.table.paused) == (before.state, True)
    after.press("f6", "f6")
    assert after.state.round == 3


def test_P7_a_warning_lasts_for_as_long_as_saving_fails(desk, monkeypatch):
    def full(*_arguments):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        desk.begin().press("enter", "6")
        desk.wait(60)
        assert (desk.name, "NOT SAVING" in desk.words()) == ("market", True)
        desk.press("esc")
        assert "NOT SAVING" in desk.words()
    desk.press("esc", "enter")
    assert "NOT SAVING" not in desk.words()
    assert read_save(desk.table.path).state == desk.state


def test_P13_the_screen_the_save_and_the_report_agree(desk, cli, tmp_path):
    desk.begin().skip(lambda state: state.round == 3)
    desk.press("ctrl+z", "ctrl+z", "ctrl+z", "f2", "d")
    desk.tap(("awards", 1))
    desk.press("enter")
    desk.skip(seed=2)
    totals = [points_text(total(terms)) for terms in desk.state.pending.result.scores]
    assert [text.text for text in desk.app.compositor.written if text.size == 24][-4:] == totals
    assert "\n".join(standing_lines(desk.state)) in cli("replay", desk.table.path, "--lang", "en")[1]
    assert cli("report", desk.table.path, tmp_path / "report.pdf", "--lang", "en")[0] == 0
    pages = [page.extract_text() for page in PdfReader(tmp_path / "report.pdf").pages]
    rows = " ".join(next(page for page in pages if "Total" in page).split("Total")[1].split())
    for family, points in enumerate(totals):
        row = re.search(rf"{family_name(desk.state, family)} ([^A-Z]+)", rows)[1]
        assert row.split()[-1] == points


def test_a_misread_throw_is_undone_and_thrown_again_but_a_break_takes_none(make_desk):
    desk = make_desk(camera=True).begin()
    desk.do(c.Buzz(0), c.PlayReto())
    desk.press("space")
    assert not throw_what_is_asked(desk)
    desk.press("space")
    assert throw_what_is_asked(desk)
    desk.press("ctrl+z")
    assert throw_what_is_asked(desk)
    assert not desk.table.paused


def test_correcting_only_the_round_keeps_whose_turn_it_is(desk):
    desk.begin().press("enter", "6", "enter", "f2", "h")
    desk.tap(("round", 1))
    desk.press("enter")
    assert (desk.state.round, desk.state.pending) == (2, d.ClaimTurn((1,)))


def test_calling_the_last_round_keeps_a_half_made_entry(desk):
    desk.begin().press("enter", "3", "2", "f7", "enter", "enter")
    assert (desk.state.last_round, desk.state.card.contributors) == (True, (1,))


def test_quitting_a_game_asks_first(desk):
    desk.begin().press("esc", "s")
    assert desk.app.controller.computer.running
    desk.press("enter")
    assert not desk.app.controller.computer.running


def test_leaving_an_unsaved_game_says_so(desk):
    desk.computer.shelf.folder = desk.computer.data_dir / "file" / "saves"
    desk.computer.shelf.folder.parent.touch()
    desk.begin().press("esc", "7")
    assert "Leave with the game unsaved?" in desk.words()


def test_muting_keeps_what_was_edited_in_the_settings_meanwhile(desk):
    desk.computer.loop.lockstep = False
    (desk.computer.data_dir / "settings.toml").write_text("pins = [4, 17, 27, 22]\n")
    desk.press("f8")
    settings = load_settings(desk.computer.data_dir)[0]
    assert (tuple(settings.pins), settings.muted) == ((4, 17, 27, 22), True)
