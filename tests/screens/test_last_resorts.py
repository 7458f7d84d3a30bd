"""What is left when a phone, a file or a screen has failed."""

import logging

from companion.engine import Tokens
from companion.engine import commands as c
from companion.engine import decisions as d
from companion.screens.play._turn import ChooseAction
from companion.ui import AUDIENCE
from tests.phones.kit import EDITION, SECRET, until


def test_a_secret_is_on_the_tv_only_after_a_warning_and_until_it_is_hidden(either, rooms):
    room = rooms(edition=EDITION, viewer=either.viewer).begin()
    room.do(c.Buzz(0), c.PlayReto())
    room.do(c.NameWinner(room.state.pending.throwers[0]))
    seen = []
    for part in ("peek", "confirm", "back"):
        room.take(part)
        seen.append(SECRET in room.words(AUDIENCE))
    assert (seen, room.name) == ([False, True, False], "read-reto")


def test_an_edition_that_cannot_be_played_says_what_is_wrong_and_where(either):
    (folder := either.computer.data_dir / "editions" / "mía").mkdir(parents=True)
    (folder / "edition.toml").write_text("format = 1\nname = 3\n")
    before = either.computer.edition
    either.take("editions")
    either.take(next(part.id for part in either.step().parts() if "mía" in getattr(part, "label", "")))
    assert "«mía» cannot be played" in either.words() and "edition.toml" in either.words()
    either.take("back")
    assert (either.name, either.computer.edition) == ("editions", before)


def test_a_bug_in_a_screen_is_logged_and_play_goes_on(either, monkeypatch, caplog):
    room = either.begin()
    room.computer.loop.lockstep = False
    monkeypatch.setattr(ChooseAction, "step", lambda self, viewer: 1 / 0)
    room.do(c.Buzz(0))
    until(lambda: room.wait(0) or room.name == "plain")
    assert room.state.pending == d.ChooseAction(0) and "Nothing is lost" in room.notice
    assert any(record.exc_info for record in caplog.records if record.levelno == logging.ERROR)
    room.computer.loop.lockstep = True
    room.take(next(offer.id for offer in room.step().body[0].offers if "pass" in offer.label))
    assert room.name == "market"


def test_a_trade_that_a_phone_has_just_made_is_asked_about_and_made_again_only_on_a_yes(either):
    room = either.begin()
    room.do(c.Buzz(0), c.Pass())
    gift, had = c.Trade(c.Offer(0, Tokens(yellow=1)), c.Offer(1)), room.state.families[1].tokens.yellow
    room.do(gift)
    while room.name != "same-trade":
        room.wait()
        room.post(*room.controller.ways(room.viewer, gift)[0])
    assert room.state.families[1].tokens.yellow == had + 1
    room.take("confirm")
    assert room.state.families[1].tokens.yellow == had + 2
