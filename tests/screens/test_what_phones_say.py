"""What a player's phone says is true, and what it sends can be drawn."""

import json

import pytest

from companion.engine import commands
from tests.phones.kit import NAMES


def said(party, phone):
    party.skip(0.1)
    return json.dumps([phone.look(), phone.view.get("notice")], ensure_ascii=False)


def test_v6_a_family_that_has_bought_is_not_told_that_it_can_buy(party):
    party.begin()
    phone = party.phone(NAMES[0], language="en")
    party.market()
    assert "You can buy it in the market" in said(party, phone)
    party.play(commands.Buy(0, 0))
    assert "You can buy it in the market" not in said(party, phone)
    assert "in the next market" in said(party, phone)


def test_v6_nor_is_one_that_may_only_trade_in_this_market(party):
    party.begin(market="active_only")
    phone = party.phone(NAMES[2], language="en")
    party.market()
    assert "You can buy it in your next turn" in said(party, phone)


@pytest.mark.parametrize("name", ["李明", "محمد"])
def test_v7_a_phone_is_asked_for_a_name_in_other_letters(party, name):
    phone = party.phone(language="en")
    assert phone.act("name", name) == "refused"
    assert "other letters" in said(party, phone)
    phone.act("join")
    assert not party.names


def test_v7_a_closing_line_in_chinese_is_asked_for_in_other_letters(party):
    party.begin()
    phone = party.phone(NAMES[0], language="en")
    party.play(commands.EndGame())
    party.shows(phone)
    assert phone.act("text", "我会多听") == "refused"
    assert "other letters" in said(party, phone)
    party.tap(phone, "accept")
    assert party.controller.table.workshop.commitments == ()


def test_v2_the_debrief_keeps_a_remotes_notes_off_the_tv(party):
    party.begin()
    remote = party.remote()
    with party.lock:
        party.controller.table.mark("Beto manda demasiado")
    party.play(commands.EndGame())
    while party.tv.step.name != "debrief-moments":
        party.press("next")
    assert "Beto manda" in said(party, remote)
    assert "Beto manda" not in party.tv.step.body[0].words
