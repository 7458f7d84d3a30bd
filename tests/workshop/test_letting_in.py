"""The facilitator's pages about phones, and the phones that wait on them."""

import pytest

from companion._addresses import Address
from companion.engine import commands as c
from companion.kit import Hotspot
from companion.screens.setup import _phones
from tests.workshop.kit import LEAD

WIFI = Address("192.168.1.5", "wlan0", "wifi")
either = pytest.mark.parametrize("lead", ["", LEAD], ids=["keyboard", "remote"])


def in_play(room, *names):
    room.deal(8, names=names)
    room.tap("", "continue continue")
    return room.tables[0]


@either
def test_phones_are_switched_off_only_after_a_warning_and_come_back_from_the_same_page(room, lead):
    room.tap(lead, "phones off")
    assert "the facilitator's too" in str(room.step(lead))
    room.tap(lead, "confirm")
    assert (room.step().name, room.computer.settings.phones) == ("phones-off", False)
    room.tap("", "on")
    assert (room.step().name, room.computer.settings.phones) == ("phones", True)


def test_a_server_that_failed_says_why_and_that_the_game_can_go_on(room):
    room.computer.network.url, room.computer.network.failure = "", "port"
    room.tap("", "phones")
    assert all(words in str(room.step()) for words in ("No port is free", "keys work as usual"))
    room.tap("", "back")
    assert room.step().name == "start"


def test_the_likeliest_causes_come_up_by_themselves_while_nobody_gets_through(room):
    network = room.computer.network
    network.known, network.addresses = frozenset(), (WIFI,)
    room.tap("", "phones")
    assert "VPN" not in str(room.step())
    room.base.wait(30)
    assert "VPN" in str(room.step())
    room.join("Ana")
    assert "VPN" not in str(room.step()) and "1 player is in" in str(room.step())
    room.tap("", "help")
    assert "VPN" in str(room.step())
    room.tap("", "back")


@either
def test_the_pis_own_wifi_is_started_and_its_password_shown_beside_the_game(room, lead, monkeypatch):
    hotspot, network = Hotspot("De par en par 4F2A", "k7m2x9p4qw"), room.computer.network
    own = (Address(hotspot.address, "wlan0", "hotspot"),)
    monkeypatch.setattr(_phones, "installed_hotspot", lambda: hotspot)
    monkeypatch.setattr(_phones, "start_hotspot", lambda: setattr(network, "addresses", own))
    monkeypatch.setattr(_phones, "stop_hotspot", lambda: setattr(network, "addresses", (WIFI,)))
    room.tap(lead, "phones options hotspot back")
    assert hotspot.password in str(room.step())
    room.tap(lead, "options hotspot back")
    assert hotspot.password not in str(room.step())


@either
def test_a_closed_door_takes_the_code_off_the_tv_and_tells_whoever_comes(room, lead):
    room.tap(lead, "phones options")
    room.tap(lead, "back", door=1)
    room.connect("Ana")
    assert "The door is closed" in str(room.step()) and room.computer.network.url not in str(room.step())
    assert (room.step("Ana").name, room.offers("Ana")) == ("closed", set())


@either
def test_a_phone_is_removed_from_the_list_that_says_whose_is_asleep(room, lead):
    in_play(room, "Ana", "Beto")
    room.connect("Beto", on=False)
    room.tap(lead, "menu phones who")
    labels = {part.id: part.label for part in room.step(lead).parts() if hasattr(part, "label")}
    assert "asleep" in labels["guest:Beto"] and "connected" in labels["guest:Ana"]
    room.tap(lead, "guest:Ana confirm")
    assert [*room.tables[0].seats] == ["Beto"] and "took this phone out" in str(room.step("Ana"))


@either
def test_those_who_come_back_on_other_phones_get_their_seats_with_one_press(room, lead):
    table = in_play(room, "Ana", "Beto")
    seats = {**table.seats}
    room.connect("Ana", "Beto", on=False)
    for name in seats:
        room.connect(f"new {name}")
        room.tap(f"new {name}", "join mine", name=name)
    room.tap(lead, "menu phones grant-all")
    assert table.seats == {f"new {name}": seat for name, seat in seats.items()}


def test_only_the_computer_lets_a_second_facilitator_in_but_the_remote_may_say_no(room):
    room.connect("other")
    room.tap("other", "facilitate")
    room.tap(LEAD, "phones")
    assert not any(offer.startswith("grant") for offer in room.offers(LEAD))
    room.tap(LEAD, "refuse:")
    assert "The facilitator said no" in str(room.step("other"))
    room.tap("other", "facilitate")
    room.tap("", "grant:")
    assert room.viewer("other").role == "facilitator"


def test_a_second_browser_under_the_same_name_takes_the_place_and_is_not_polled_again(room):
    names = ["Ana", "Beto", "Carla", "Dani", "Eva"]
    room.computer.network.ballot_keys = {phone: f"key of {phone}" for phone in (*names, "second")}
    room.join(*names)
    room.tap("Ana", "poll:0 poll:0 poll:0 poll:0")
    room.connect("second")
    room.tap("second", "join mine", name="ana")
    room.tap(LEAD, "phones grant:")
    assert "poll:0" not in room.offers("second") and "Thank you" in str(room.step("second"))
    assert "poll:0" in room.offers("Beto") and "given to another phone" in str(room.step("Ana"))
    assert sorted(room.workshops.today.people.values()) == names


def test_a_host_and_a_screen_are_told_what_to_do_until_the_game_and_if_it_has_no_need_of_them(room):
    room.deal(24, 2)
    room.serve("Marta", 2)
    room.serve("tablet", 2, "screen")
    assert "Go to that table" in str(room.step("Marta")) and "going to sleep" in str(room.step("tablet"))
    room.tap("", "back")
    room.tap("", "", players=8)
    room.tap("", "continue continue continue")
    assert "This game does not need it" in str(room.step("Marta"))


def test_a_players_prices_say_what_their_family_can_buy_and_what_it_lacks(room):
    in_play(room, "Ana")
    room.play(1, c.NameWinner(0), c.Buzz(0), c.Pass())
    room.tap("Ana", "prices")
    rows = room.step("Ana").body[1].rows
    assert len(rows) == len(room.table(1).state.edition.tiles)
    assert rows[0][1] == "You have enough" and rows[-1][1].startswith("You lack") and "First: " in rows[-1][1]
