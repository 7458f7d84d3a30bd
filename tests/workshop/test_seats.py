"""Who sits where, over real HTTP."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from msgspec.structs import replace

from companion._wording import family_name, role_name
from companion.engine import commands as c
from companion.phones import Phone, PhoneError
from tests.phones.kit import NAMES, SECRET, until


def draw_families(party):
    for part in ("new", "continue", "continue"):
        party.press(part)


def test_sixteen_join_at_once_and_each_learns_their_family_and_role(party):
    names = [f"Jugadora {n}" for n in range(16)]

    def join(name):
        phone = Phone(party.phones.url)
        party.clients.append(phone)
        return phone, phone.act("name", name), phone.act("join")

    with ThreadPoolExecutor(16) as crowd:
        joined = list(crowd.map(join, names))
    assert {outcomes[1:] for outcomes in joined} == {("done", "done")}
    draw_families(party)
    assert party.shows(late := party.phone("Diecisiete")) == "lobby"
    assert "Diecisiete" in party.tv.step.kicker
    party.press("redraw")
    assert "Ya no hay lugares" in str(late.look())
    told = [str(phone.look()) for phone, *_ in joined]
    while not party.game:
        party.press("continue")
    assert sorted(player.name for player in party.state.players) == sorted(names)
    for name, words, (phone, *_) in zip(names, told, joined, strict=True):
        player = next(player for player in party.state.players if player.name == name)
        assert role_name(player) in words and family_name(party.state, player.family) in words
        assert name in phone.look()["kicker"]


def test_a_phone_follows_its_seat_when_the_facilitator_respells_the_name(party):
    phone = party.phone("ana maria")
    draw_families(party)
    seat = next(iter(party.seats.values()))
    party.press(f"name:{seat}")
    party.press("text", "Anita")
    party.press("accept")
    assert "Anita" in phone.look()["title"]
    assert [player.name for player in party.controller.workshops.today.draw.players if player.name] == [
        "Anita"
    ]


def test_a_child_says_whether_son_or_daughter(party):
    phones = [party.phone(name) for name in NAMES]
    draw_families(party)
    phone = next(phone for phone in phones if phone.look() and "child" in phone.parts)
    before = list(party.controller.workshops.today.draw.players)
    party.tap(phone, "child")
    changed = [
        (old, new)
        for old, new in zip(before, party.controller.workshops.today.draw.players, strict=True)
        if old != new
    ]
    assert [new == replace(old, female=not old.female) for old, new in changed] == [True]


def test_emoji_are_left_out_of_a_name_as_the_tv_cannot_draw_them(party):
    party.phone("🇲🇽 Íñigo ❤️👩🏽‍🌾")
    assert party.names == ["Íñigo"]


def test_the_remote_cannot_quit_with_one_tap(party):
    remote = party.remote()
    party.tap(remote, "quit")
    assert party.controller.computer.running and party.shows(remote) == "are-you-sure"


def test_each_phone_has_its_own_language(party):
    english, spanish = party.phone(language="en"), party.phone(language="fr")
    assert (english.look()["title"], spanish.view["language"], party.tv.language) == (
        "Come in! What is your name?",
        "es",
        "es",
    )


def test_a_name_on_the_roster_finds_its_seat_whatever_its_capitals_and_accents(party):
    party.begin(["José Luis", *NAMES[1:]])
    assert "José Luis" in party.phone("  jose  luis ").look()["kicker"]


def test_an_unnamed_seat_gets_its_name_once_it_is_granted_and_no_undo_takes_it_away(party):
    phone = party.begin([""] * 8).phone("Lupe")
    party.play(c.Buzz(0))
    assert party.tap(phone, "seat:5") == "done"
    assert party.state.players[5].name == ""
    for part in ("phones", "grant:", "back"):
        party.press(part)
    assert party.state.players[5].name == "Lupe"
    party.press("undo")
    party.skip()
    assert party.state.players[5].name == "Lupe"


def test_a_latecomer_is_added_once_the_facilitator_agrees(party):
    phone = party.begin().phone("Lupe")
    party.tap(phone, "arrival")
    assert (party.shows(phone), len(party.state.players)) == ("asking", 8)
    party.press("phones")
    party.press("grant:")
    assert party.state.players[8].name == "Lupe"
    assert "Lupe" in phone.look()["kicker"]


def test_a_request_stays_on_the_remote_after_its_notice_has_gone(party):
    remote = party.begin().remote()
    party.tap(party.phone("Lupe"), "arrival")
    while party.tv.notice:
        party.skip(4)
    assert party.tap(remote, "phones", "grant:") == "done" and party.state.players[-1].name == "Lupe"


def test_w6_a_taken_seat_goes_to_another_phone_only_by_the_facilitator_and_the_old_token_fails(party):
    old = party.begin().phone("Ana")
    new = party.phone("ANA", seated=False)
    party.tap(new, "mine")
    assert (party.shows(new), party.shows(old)) == ("asking", "buzzer")
    assert str(next(iter(party.controller.requests.waiting.values())).code) in new.look()["title"]
    party.press("phones")
    party.press("grant:")
    party.press("back")
    assert (party.shows(new), old.act("buzz"), party.shows(old)) == ("buzzer", "late", "join")


def test_the_seat_of_whoever_has_a_secret_cannot_be_taken_by_asking(party):
    party.begin().card(c.PlayReto())
    phone = party.phone("Ana", seated=False)
    party.tap(phone, "seat:0")
    assert party.shows(phone) == "asking" and SECRET not in str(phone.view)


def test_only_the_computer_confirms_a_facilitator(party):
    remote, phone = party.remote(), party.phone()
    party.tap(phone, "facilitate")
    party.tap(remote, "phones")
    code = next(iter(party.controller.requests.waiting.values())).code
    assert party.tap(remote, f"grant:{code}") == "refused"
    assert party.shows(phone) == "asking"
    party.press(f"grant:{code}")
    phone.look()
    assert phone.view["role"] == "facilitator"


def test_the_facilitators_link_works_once(party):
    link = party.phones.link
    assert party.request("POST", "/claim", {"key": "ñ" * 12}, party.phone()).status == 403
    assert party.phone(url=link).view["role"] == "facilitator"
    with pytest.raises(PhoneError, match="403"):
        party.phone(url=link)
    assert party.phones.link == ""


def test_a_removed_phone_stays_out_behind_a_closed_door(party):
    remote = party.remote()
    for part in ("phones", "options"):
        party.press(part)
    party.press("door", 1)
    for part in ("back", "who", "guest:", "confirm"):
        party.press(part)
    remote.view["step"]["id"] = party.tv.step.id
    assert remote.act("back") in ("late", "refused")
    assert (party.shows(remote), party.shows(party.phone()), party.tv.step.name) == (
        "closed",
        "closed",
        "phones-guests",
    )


def test_a_restart_puts_every_phone_back_on_the_same_port_with_nothing_to_type(parties):
    first = parties().begin()
    ana, remote, port, save = first.phone("Ana"), first.remote(), first.port, first.game.table.path
    ana.look()
    first.close()
    with pytest.raises(ConnectionError):
        ana.look()
    kept = (first.folder / "phones.json").read_bytes() + save.read_bytes()
    assert ana.cookie.partition("=")[2].encode() not in kept
    second = parties(port=None)
    with second.lock:
        second.controller.resume(save)
    assert (second.port, ana.act("buzz"), second.shows(ana)) == (port, "late", "buzzer")
    remote.look()
    assert remote.view["role"] == "facilitator"


@pytest.mark.parametrize("version", [1, 2])
def test_a_list_of_phones_of_each_format_opens_whole(parties, tmp_path, version):
    first = parties().begin()
    save = first.game.table.path
    first.close()
    shutil.copy(Path(__file__).with_name(f"phones-format-{version}.json"), tmp_path / "phones.json")
    party = parties()
    with party.lock:
        party.controller.resume(save)
    remote, ines, stranger = (party.phone(cookie=f"dpp_phone={digit * 32}") for digit in "123")
    assert remote.view["role"] == "facilitator" and list(party.seats.values()) == [3]
    assert (party.shows(ines), party.shows(stranger)) == ("seat", "closed")
    party.close()
    kept = json.loads(Path(__file__).with_name("phones-format-2.json").read_bytes())
    assert json.loads((tmp_path / "phones.json").read_bytes())["format"] == kept["format"]


def test_last_weeks_guests_are_not_dealt_into_a_new_game(parties):
    first = parties()
    first.phone("Ana")
    first.close()
    second = parties()
    second.phone("Beto")
    draw_families(second)
    assert [player.name for player in second.controller.workshops.today.draw.players if player.name] == [
        "Beto"
    ]


@pytest.mark.parametrize("damage", [b"", b"\xff\xfe{", b'{"port": "x"}', b'{"port": 999999}'])
def test_a_damaged_list_of_phones_only_means_joining_again(parties, tmp_path, damage):
    (tmp_path / "phones.json").write_bytes(damage)
    party = parties(port=None)
    assert party.shows(party.phone("Ana")) == "lobby"


def test_the_tv_shows_that_a_family_has_lost_its_phones(party, monkeypatch):
    party.begin().phone("Ana")
    party.skip()
    assert ("phones", True) in party.tv.pulse.devices
    monkeypatch.setattr("companion.phones._limits.GONE_S", 0)
    until(lambda: party.skip(0.5) or ("phones", False) in party.tv.pulse.devices)


def test_a_seat_outlasts_a_change_of_name(party):
    phone = party.begin().phone("Ana")
    party.play(c.Correct(players=(replace(party.state.players[0], name="Anita"), *party.state.players[1:])))
    assert "Anita" in phone.look()["kicker"]
