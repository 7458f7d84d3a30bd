"""While the drum rolls nothing tells how it comes out, and nothing stays held back afterwards."""

import json
from dataclasses import replace

import pytest

from companion.engine import commands as c
from tests.screens.test_player_turn import RIGHT, WRONG, question, text, wait

pytestmark = pytest.mark.usefixtures("english", "moments")


def answer(party, option):
    with party.lock:
        assert not party.game.table.play(c.Letter(option))
    party.skip(0), party.skip(0.5)


def test_c12_until_the_drum_stops_a_phone_is_sent_the_same_for_a_right_and_a_wrong_answer(party):
    party.begin()
    phones = [party.phone(name) for name in ("Ana", "Carla", "Eva")]
    wait(party, 21)
    question(party)

    def sent(option):
        answer(party, option)
        views = [({**phone.look(), "id": "", "scene": ""}, {**phone.view, "step": ""}) for phone in phones]
        clocks = [json.loads(party.request("GET", "/view", phone=phone).data)["pulse"] for phone in phones]
        party.press("undo")
        wait(party, 21)
        return views, clocks

    right = sent(RIGHT)
    assert right == sent(WRONG) and right[0][0][0]["name"] == "drum-roll"


@pytest.mark.parametrize("option", [RIGHT, WRONG])
@pytest.mark.parametrize("part", ["next", "undo", "menu"])
def test_whatever_cuts_the_drum_short_lets_the_phones_go(party, option, part):
    party.begin()
    eva, remote = party.phone("Eva"), party.remote()
    question(party)
    party.tap(remote, f"option:{option}")
    assert eva.look()["name"] == "drum-roll"
    assert remote.act(part) == "done"
    assert party.shows(eva) != "drum-roll"
    assert part != "undo" or "The answer is" not in text(eva)


def test_a_phone_that_takes_a_seat_during_the_drum_roll_waits_with_the_others(party):
    party.begin()
    with party.lock:
        assert not party.game.table.play(c.EndGame())
    party.skip(0)
    late = party.phone("Eva", seated=False)
    party.seat(late, "mine")
    assert party.shows(late) == "drum-roll"
    wait(party, 9)
    assert party.shows(late) != "drum-roll"


def test_a_drum_roll_does_not_close_the_prices_that_a_player_is_reading(party):
    party.begin()
    ana = party.phone("Ana")
    party.play(c.Buzz(0), c.PlayCoperacha())
    party.tap(ana, "prices")
    with party.lock:
        assert not party.game.table.play(c.Pledge((1,)))
    assert (party.shows(ana), party.tv.step.name) == ("prices", "cost")


@pytest.mark.parametrize("where", ["calm", "off the TV"])
def test_with_no_drum_to_hear_nothing_is_held_back(party, where):
    party.begin()
    eva = party.phone("Eva")
    question(party)
    party.tap(eva, f"guess:{RIGHT}")
    with party.lock:
        party.computer.settings = replace(party.computer.settings, calm=where == "calm")
        party.workshops.shown.devices.audible = where == "calm"
    answer(party, RIGHT)
    assert party.tv.step.name == "reveal" and "You guessed right!" in text(eva)


def test_a_restart_during_the_drum_roll_leaves_no_phone_waiting(party, parties):
    party.begin()
    cookie = party.phone("Ana").cookie
    question(party)
    answer(party, WRONG)
    path = party.game.table.path
    party.close()
    party = parties()
    with party.lock:
        party.controller.resume(path)
    assert (party.tv.step.name, party.shows(party.phone(cookie=cookie))) == ("rebote", "representative")


def test_the_rebotes_own_answer_has_a_drum_roll_too(party):
    party.begin()
    ana, eva = party.phone("Ana"), party.phone("Eva")
    question(party)
    party.tap(eva, f"guess:{RIGHT}")
    answer(party, WRONG)
    wait(party, 4)
    assert party.tap(ana, f"option:{RIGHT}") == "done"
    assert party.shows(eva) == "drum-roll" and "guessed" not in text(eva)
    wait(party, 2)
    assert "You guessed right!" in text(eva)
