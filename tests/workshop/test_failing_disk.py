"""While the disk refuses, no screen passes anything off as saved."""

import os
from contextlib import contextmanager

import pytest

from companion.engine import commands as c
from tests.phones.kit import until
from tests.session.test_nothing_lost import drive_away

pytestmark = [
    pytest.mark.usefixtures("english"),
    pytest.mark.skipif(os.name != "posix", reason="needs to move a folder that is in use"),
]


def warning(party, phone):
    party.shows(phone)
    return phone.view.get("warning") or ""


@contextmanager
def no_register(party):
    (blocker := party.folder / "phones.json").unlink(missing_ok=True)
    blocker.mkdir()
    yield
    blocker.rmdir()


@pytest.mark.parametrize("sent", ["pledge", "proposal", "guess"])
def test_l4_a_phone_says_that_what_it_sent_is_not_saved_for_as_long_as_that_is_so(party, sent):
    eva, _ana = party.begin().phone("Eva"), party.phone("Ana")
    if sent == "pledge":
        party.card(c.PlayCoperacha())
    elif sent == "guess":
        party.card(c.PlayDesafio(1), representative=2)
        party.play(c.StartClock())
    else:
        party.market()
        party.tap(eva, "trade", "family:0")
        eva.act("give:0", [1, 0, 0, 0, 0])
    assert not warning(party, eva)
    with drive_away(party.folder / "saves"):
        assert party.tap(eva, {"pledge": "yes", "proposal": "propose", "guess": "guess:0"}[sent]) == "done"
        assert "cannot save" in warning(party, eva)
    until(lambda: party.skip(4) or not warning(party, eva))


def test_l4_a_phone_in_the_lobby_says_so_too(party):
    with no_register(party):
        assert "cannot save" in warning(party, party.phone("Ana"))


@pytest.mark.parametrize("way_out", ["close-window", "quit"])
def test_l3_quitting_asks_first_while_names_and_polls_are_not_on_the_disk(party, way_out):
    with no_register(party):
        party.phone("Ana")
        party.press(way_out)
        assert party.computer.running and "poll answers" in str(party.tv.step)
        party.press("confirm")
        assert not party.computer.running


def test_l3_leaving_for_another_day_does_not_say_that_all_is_saved_when_it_is_not(party):
    party.begin()
    with drive_away(party.folder / "saves"):
        party.play(c.Buzz(0))
        for part in ("menu", "another-day", "confirm"):
            party.press(part)
        assert not party.game and "before the pieces" in party.tv.notice.text
