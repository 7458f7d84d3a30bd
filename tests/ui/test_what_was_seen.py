"""An input does what its sender saw on offer, once, or the sender is told: over real HTTP."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from companion.dice_vision import Die, PhotoReader, Reading, SimulatedTray, Throw
from companion.engine import Tokens
from companion.engine import commands as c
from companion.table import _journal
from companion.ui import Hand
from tests.phones.kit import until

RICH = Tokens(9, 9, 9, 9, 1)


def test_u3_a_field_never_sets_a_family_or_a_player_that_its_sender_was_not_looking_at(party):
    remote = party.begin().remote()
    party.tap(remote, "menu", "correct")
    assert remote.act("awards", 2) == "done"
    party.press("tab:1")
    assert remote.act("tokens", [1, 0, 0, 0, 0]) == "late"
    party.tap(remote, "tab:4")
    party.press("player", 3)
    assert remote.act("name", "Anita") == "late"
    party.tap(remote, "apply")
    assert [(family.tokens, family.awards) for family in party.state.families[:2]] == [(RICH, 2), (RICH, 0)]
    assert party.state.players[3].name == "Dani"


def test_u1_a_switch_that_another_has_just_thrown_is_not_thrown_back(party):
    remote, carla = party.begin().remote(), party.phone("Carla")
    party.card(c.PlayCoperacha())
    party.skip()
    remote.look()
    party.tap(carla, "yes")
    party.skip()
    assert remote.act("pledge:1") == "late"
    assert remote.parts["pledge:1"]["selected"]


def test_u1_a_tool_whose_label_has_changed_does_not_do_the_other_thing(party):
    remote = party.begin().remote()
    party.tap(remote, "mark")
    party.skip(4)
    party.skip(4)
    assert remote.parts["mark"]["label"] == "Nota" and remote.act("mark") == "late"
    assert len(party.game.table.workshop.moments) == 1


def at_once(party, phone, *parts, name="a"):
    step = phone.view["step"]["id"]
    actions = [
        {"id": f"{name}{n}", "step": step, "part": part, "follows": True} for n, part in enumerate(parts)
    ]
    return json.loads(party.request("POST", "/act", json.dumps(actions), phone).data)["outcomes"]


def faces(party):
    return [face for part in party.tv.step.parts() if isinstance(part, Hand) for face in part.faces]


@pytest.fixture
def remote(party):
    """At the throw for a representative, which takes four dice."""
    remote = party.begin().remote()
    party.play(c.Buzz(0), c.PlayReto())
    remote.look()
    return remote


def test_l6_taps_sent_together_count_in_order_and_once_and_stop_at_another_persons(party, remote):
    assert at_once(party, remote, "face:1") == ["done"]
    assert at_once(party, remote, "face:1", "face:2") == ["done", "done"]
    assert remote.act("face:3") == "late"  # one that does not say that it follows
    party.press("face:6")
    assert at_once(party, remote, "face:4", "erase", name="b") == ["late"]
    assert faces(party) == [1, 2, 6]


def test_l6_a_die_too_many_does_not_start_the_tie_break(party, remote):
    assert at_once(party, remote, *["face:1"] * 5) == [*["done"] * 4, "late"]
    assert (party.tv.step.name, faces(party)) == ("representative", [])


def test_l4_a_phone_is_told_done_and_shown_sent_only_once_its_line_is_on_the_disk(party, monkeypatch):
    ana = party.begin().phone("Ana")
    party.play(c.EndGame())
    other_tab = party.phone(cookie=ana.cookie)
    ana.look()
    ana.act("text", "Pedir ayuda")
    begun, may_end, store = threading.Event(), threading.Event(), _journal.store

    def slow_store(*arguments):
        begun.set()
        may_end.wait(20)
        return store(*arguments)

    monkeypatch.setattr(_journal, "store", slow_store)
    party.computer.loop.lockstep = False
    with ThreadPoolExecutor() as pool:
        try:
            answer = pool.submit(ana.act, "accept")
            assert begun.wait(20)
            assert not wait([answer], 0.5).done
            assert "Gracias" not in other_tab.look()["kicker"]
        finally:
            may_end.set()
        assert answer.result() == "done" and "Gracias" in ana.view["step"]["kicker"]


@pytest.fixture
def slow_reader(party, monkeypatch):
    """Each photo is read on a thread of its own, once `go` allows it. It shows one doubtful die."""

    class Reader:
        go, reading, most, read = threading.Semaphore(0), 0, 0, 0

    def read(_self, _data, ticket, wanted):
        Reader.reading += 1
        Reader.most = max(Reader.most, Reader.reading)
        Reader.go.acquire(timeout=20)
        Reader.reading, Reader.read = Reader.reading - 1, Reader.read + 1
        reading = Reading((Die(1, next(iter(wanted)), 9, 9, 5, "cocked"),), False, None, 0)
        return Throw(ticket, 0, reading, SimulatedTray(1).frame(0), False, "Un dado chueco", wanted)

    monkeypatch.setattr(PhotoReader, "read", read)
    return Reader


def test_l7_a_photo_that_is_read_while_the_rule_is_open_is_used_when_it_closes(party, remote, slow_reader):
    party.skip()
    party.computer.loop.lockstep = False
    assert remote.upload("photo", "a.jpg", b"a") == "done"
    party.tap(remote, "rule")
    slow_reader.go.release()
    until(lambda: slow_reader.read and not any(each.name == "job" for each in threading.enumerate()))
    party.tap(remote, "back")
    party.frame()
    assert party.tv.step.title == "Un dado chueco"


def test_l7_a_photo_that_typed_dice_overtake_is_owned_up_to(party, remote, slow_reader):
    party.skip()
    party.computer.loop.lockstep = False
    remote.upload("photo", "a.jpg", b"a")
    party.tap(remote, "face:1", "face:1", "face:6", "face:6")
    slow_reader.go.release()
    until(lambda: "La foto no se usó" in str(party.tv.notice), 5)


def test_l8_a_photo_is_not_taken_in_while_another_is_read_and_none_is_dropped(party, remote, slow_reader):
    party.skip()
    party.computer.loop.lockstep = False
    with ThreadPoolExecutor(1) as pool:
        sent = [pool.submit(remote.upload, "photo", "a.jpg", b"a") for _photo in range(3)]
        until(lambda: slow_reader.reading)
        wait(sent, 0.5)
        slow_reader.go.release(3)
    assert [each.result() for each in sent] == ["done"] * 3
    until(lambda: slow_reader.read == 3, 5)
    assert slow_reader.most == 1


def test_v9_the_remote_shows_the_marked_picture_that_its_words_speak_of(party, remote, slow_reader):
    party.skip()
    slow_reader.go.release()
    remote.upload("photo", "a.jpg", b"a")
    until(lambda: remote.look()["title"] == "Un dado chueco")
    assert '"name": "jpeg", "data": "/9j/' in json.dumps(remote.view)
