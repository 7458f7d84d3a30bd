"""One card for the whole room, and nothing on the TV that is not for everyone."""

import pytest
from msgspec.structs import replace

from companion.engine import Desafio
from companion.engine import commands as c
from tests.phones.kit import EDITION, SECRET, SOLUTION
from tests.screens.test_player import to_the_gate

NOTE = "Beto acapara"


def offers(party):
    return {getattr(part, "id", "") for part in party.tv.step.parts()}


@pytest.mark.parametrize(("remotes", "anas"), [("en", "es"), ("es", "en")])
def test_v1_a_phones_language_changes_its_buttons_and_not_the_card(parties, remotes, anas):
    english = replace(EDITION, language="en", reto=(replace(EDITION.reto[0], text="Draw.", secret="Plough"),))
    party = parties(edition=replace(EDITION, language="es", translations=(english,))).begin()
    remote, ana = party.phone(url=party.phones.link, language=remotes), party.phone("Ana", language=anas)
    party.card(c.PlayReto())
    party.tap(ana, "secret")
    assert ana.parts["secret"]["label"] == {"en": "Hide it", "es": "Ocultarlo"}[anas]
    for phone in (remote, ana):
        seen = str(phone.look())
        assert SECRET in seen and "Dibuja el animal" in seen and "Plough" not in seen


@pytest.mark.parametrize("opened_by_the_keyboard", [False, True])
def test_v2_a_note_typed_on_the_remote_stays_off_the_tv(party, opened_by_the_keyboard):
    remote = party.begin().remote()
    party.tap(remote, "mark")
    party.press("mark") if opened_by_the_keyboard else party.tap(remote, "mark")
    party.skip()
    remote.look()
    assert remote.act("text", NOTE) == "done" and NOTE in str(remote.look())
    assert NOTE not in str(party.tv)
    for parts in (["accept"], ["menu", "workshop", "moments"], ["moment:0"], ["note"]):
        assert party.tap(remote, *parts) == "done"
        assert NOTE not in str(party.tv)
    assert NOTE in str(remote.look())


def test_v2_a_remotes_note_stays_off_the_tv_when_that_remote_is_gone(party):
    remote = party.begin().remote()
    party.tap(remote, "mark", "mark")
    assert (remote.act("text", NOTE), remote.act("accept")) == ("done", "done")
    party.play(c.EndGame())
    for part in ("menu", "home", "new-group", "past", "game:", "open", "menu", "workshop", "moments"):
        party.press(part)
    assert "moment:0" in offers(party) and NOTE not in str(party.tv)
    for _page in range(3):
        party.press("back")
    party.debrief("moments")
    assert NOTE not in str(party.tv)


def test_v2_the_keyboard_gets_out_of_a_private_page_after_a_question(party):
    remote = party.begin().remote()
    party.tap(remote, "mark", "mark")
    remote.act("text", NOTE)
    party.press("back")
    party.press("back")
    assert NOTE in str(remote.look()) and NOTE not in str(party.tv)
    party.press("back")
    party.press("confirm")
    assert party.tv.step.name == party.shows(remote) == "claim"


def test_v2_an_undone_verdict_does_not_leave_its_answer_on_any_shared_screen(parties):
    party = parties(edition=replace(EDITION, desafio=(Desafio("d", "¿Qué fruta es?", (), 0, SOLUTION),)))
    carla = party.begin().phone("Carla")
    party.card(c.PlayDesafio(1), 2)
    party.play(c.StartClock(), c.Verdict(True))
    assert SOLUTION in str(party.tv)
    party.press("undo")
    party.shows(carla)
    assert SOLUTION not in f"{party.tv} {carla.view}"
    party.press("history")
    assert SOLUTION not in str(party.tv)


def test_v2_an_undone_pledge_does_not_show_the_cost(party):
    party.begin().card(c.PlayCoperacha())
    party.play(c.Pledge((1,)))
    cost = party.tv.board.news.story[1]
    party.press("undo")
    assert "3" in cost and cost not in party.tv.board.undone.story


@pytest.mark.parametrize("crosses", [False, True])
def test_v2_a_travellers_task_is_on_the_tv_only_behind_turned_backs(party, crosses, request):
    if crosses:
        request.getfixturevalue("moments")
    remote, beto = party.begin().remote(), party.phone("Beto")
    if crosses:
        to_the_gate(party)
        party.press("cross")
    else:
        party.play(c.Buzz(0), c.Send(1), c.CloseMarket())
    party.shows(beto)
    task = beto.view["step"]["body"][-1]["text"].partition(": ")[2]
    assert party.tap(beto, "give-up", "leave") == "done"
    assert task and task not in str(party.tv) and task in str(remote.look())
    party.press("peek")
    assert task not in str(party.tv)
    party.press("confirm")
    assert task in str(party.tv)


def test_v3_the_other_ways_to_a_secret_are_offered_beside_the_phone(parties):
    party = parties(edition=replace(EDITION, reto=(replace(EDITION.reto[0], solution=SOLUTION),)))
    party.begin().phone("Ana").close()
    party.card(c.PlayReto())
    assert "número 1" in str(party.tv.step) and "peek" in offers(party)
    party.press("peek")
    party.press("confirm")
    assert SECRET in str(party.tv) and SOLUTION not in str(party.tv)
