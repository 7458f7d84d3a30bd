"""What the TV shows about phones, with no server behind it."""

from contextlib import closing

import cv2
import numpy as np
import pytest
from PIL import Image

from companion._addresses import Address
from companion._i18n import set_language
from companion.kit import Hotspot
from companion.screens.setup import _phones as _page
from companion.ui import AUDIENCE, Viewer
from companion.workshop import Guest
from tests.display.kit import LONGEST_NAME, Desk, flaws
from tests.display.scenes import RICH, correct, walk

HOTSPOT = Hotspot("De par en par 4F2A", "k7m2x9p4qw")
URL = f"http://{HOTSPOT.address}:8400/"


@pytest.fixture(params=[((800, 480), "es"), ((1280, 720), "en")], ids=str)
def desk(request, tmp_path, monkeypatch):
    size, language = request.param
    set_language(language)
    monkeypatch.setattr(_page, "installed_hotspot", lambda: HOTSPOT)
    with closing(Desk(tmp_path, size=size)) as desk:
        found, door = set(), desk.computer.network
        door.forced, door.url, door.addresses = True, URL, (Address("192.168.100.140", "wlan0", "wifi"),)
        desk.observers.append(lambda: desk.changed and found.update(flaws(desk.app)))
        refresh(desk)
        yield desk
        assert found == set()


def refresh(desk):
    desk.app.controller.refresh()
    desk.frame()


def codes(desk):
    desk.save_picture(path := str(desk.computer.data_dir / "tv.png"))
    return set(cv2.QRCodeDetectorAruco().detectAndDecodeMulti(np.asarray(Image.open(path).convert("RGB")))[1])


def come_in(desk, names):
    workshops = desk.app.controller.workshops
    desk.computer.network.known = frozenset(names)
    for name in names:
        workshops.admit(name, Guest(name))
        if desk.game:
            seat = [player.name for player in desk.state.players].index(name)
            workshops.today.guests[name].seats[desk.table.path.name] = seat
    refresh(desk)


def test_the_codes_scan_and_the_pages_are_clean_with_a_full_room(desk, monkeypatch):
    door = desk.computer.network
    assert codes(desk) == {URL}
    walk(desk, "phones")
    desk.wait(_page.HELP_AFTER_S)
    assert "VPN" in desk.words()
    own = (Address(HOTSPOT.address, "wlan0", "hotspot"),)
    monkeypatch.setattr(_page, "start_hotspot", lambda: setattr(door, "addresses", own))
    walk(desk, "help back options hotspot back")
    assert codes(desk) == {HOTSPOT.qr_text, URL} and HOTSPOT.password in desk.words()
    come_in(desk, [f"{LONGEST_NAME[:-1]}{letter}" for letter in "ABCDEFGHIJKLMNOP"])
    walk(desk, "who back")
    requests, first = desk.app.controller.requests, f"{LONGEST_NAME[:-1]}A"
    requests.ask("one", "facilitator")
    for phone in ("two", "three"):
        requests.ask(phone, "phone", name=LONGEST_NAME, replaces=first)
    refresh(desk)
    assert len(requests.waiting) == 3
    assert all(desk.control(f"grant:{request.code}") for request in requests.waiting.values())


def test_the_first_screen_says_when_its_code_leads_nowhere(desk):
    door = desk.computer.network
    warning = {"es": "ninguna red", "en": "no network"}[desk.app.tv.view.language]
    assert warning not in desk.words()
    door.url, door.addresses = "http://127.0.0.1:8080/", (Address("127.0.0.1", "lo", "loopback"),)
    refresh(desk)
    assert desk.name == "start" and warning in desk.words()


def test_a_trade_made_on_phones_is_told_with_its_tokens(desk):
    controller = desk.begin(16).app.controller
    players = [desk.state.at_home(family)[0] for family in (1, 2)]
    phones = [Viewer("player", "", f"{LONGEST_NAME[:-1]}{letter}") for letter in "AB"]
    for player, phone in zip(players, phones, strict=True):
        correct(desk, players=[player], name=phone.seat)
        correct(desk, desk.state.players[player].family, tokens=RICH)
    come_in(desk, [phone.seat for phone in phones])
    walk(desk, "ENTER pass")

    def post(phone, part, value=None):
        step = controller.view(phone).step
        part = next(each.id for each in step.parts() if getattr(each, "id", "").startswith(part))
        controller.post(phone, step.id, part, value)
        desk.wait(0.5)

    for action in (
        ["trade"],
        ["family:2"],
        ["give:0", (2, 1, 0, 0, 0)],
        ["give:1", (0, 0, 2, 1, 0)],
        ["propose"],
    ):
        post(phones[0], *action)
    post(phones[1], "accept")
    news = controller.view(AUDIENCE).board.news
    assert len(news.transfers) == 2 and phones[1].seat in desk.words() and "→" in desk.words()
