"""What a seated phone may see and do, over real HTTP."""

import io
import json

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from companion.engine import Desafio, Tokens
from companion.engine import commands as c
from companion.engine import decisions as d
from tests.phones.kit import EDITION, SECRET, SOLUTION


@pytest.fixture
def race(party):
    """Carla and Eva, whose families race for the next turn."""
    party.begin(turn_order="first_to_buzz").market()
    phones = party.phone("Carla"), party.phone("Eva")
    party.play(c.CloseMarket())
    assert [party.shows(phone) for phone in phones] == ["buzzer"] * 2
    return phones


def winner(party):
    party.skip(0.2)
    return party.state.pending.family


def test_w14_the_first_tap_wins_although_it_arrives_later(party, race):
    far, near = race
    party.skip(1)
    tapped = party.clock() - 0.040
    near.act("buzz", at=party.clock())
    assert party.tv.pulse.flashing == (2,)
    party.skip(0.080)
    far.act("buzz", at=tapped)
    assert winner(party) == 1
    assert party.game.margin.margin_ms == pytest.approx(40)


@pytest.mark.parametrize(("after_s", "family"), [(0.14, 1), (0.16, 2)])
def test_w14_a_forged_stamp_gains_only_the_cap(party, race, after_s, family):
    party.skip(1)
    party.computer.buzzers.press(2, party.clock())
    party.skip(after_s)
    race[0].act("buzz", at=-1e9)
    assert winner(party) == family


def test_w14_no_phone_can_claim_a_time_before_the_race_opened(party):
    party.begin(turn_order="first_to_buzz").market()
    phone = party.phone("Carla")
    party.play(c.CloseMarket())
    opened = party.clock()
    party.skip(0.05)
    phone.look()
    phone.act("buzz", at=opened - 0.09)
    assert winner(party) == 1 and opened <= party.game.margin.at < opened + 0.001


def test_w2_an_action_sent_twice_counts_once_and_gets_the_same_answer(party):
    remote = party.begin().remote()
    party.skip()
    position = party.game.position
    undo = {"id": "one", "step": remote.look()["id"], "part": "undo"}
    outcomes = [
        json.loads(party.request("POST", "/act", sent, remote).data)["outcome"]
        for sent in (undo, undo, {**undo, "id": "two"})
    ]
    assert (outcomes, party.game.position) == (["done", "done", "late"], position - 1)


def test_w3_a_buzz_never_counts_for_a_later_question(party):
    phone = party.begin().phone("Ana")
    party.card(c.PlayReto())
    party.play(c.StartClock())
    assert (phone.act("buzz"), party.state.pending.stopped) == ("late", None)
    assert (phone.act("buzz"), party.state.pending.stopped) == ("done", "buzz")


def test_w15_only_the_representative_and_the_facilitator_get_the_secret(party):
    party.begin()
    ana, remote, *others = (
        party.phone("Ana"),
        party.remote(),
        party.phone("Beto"),
        party.phone("Carla"),
        party.phone(),
    )
    party.card(c.PlayReto())
    assert SECRET not in str(ana.look())
    party.tap(ana, "secret")
    assert SECRET in str(ana.view) and SECRET in str(remote.look())
    for move in (c.StartClock(), c.Buzz(0), None):
        for phone in others:
            phone.act("secret")
            assert SECRET not in party.request("GET", "/view", phone=phone).data.decode()
        assert SECRET not in str(party.tv)
        party.play(*filter(None, [move]))


def test_w15_no_player_gets_a_desafios_answer_nor_may_judge_it(parties):
    party = parties(
        edition=replace(EDITION, desafio=(Desafio("d", "¿Qué fruta es?", (), 0, SOLUTION),))
    ).begin()
    remote, *others = party.remote(), party.phone("Ana"), party.phone("Carla"), party.phone()
    party.card(c.PlayDesafio(1), 2)
    party.play(c.StartClock())
    assert SOLUTION in str(remote.look())
    before = party.state
    for phone in others:
        assert SOLUTION not in party.request("GET", "/view", phone=phone).data.decode()
        assert {party.tap(phone, part) for part in ("right", "undo", "menu")} == {"refused"}
        phone.view["step"]["id"] = party.tv.step.id
        assert phone.act("right") == "late"
    assert party.state is before


def test_w15_what_players_get_does_not_depend_on_which_option_is_right(parties):
    seen = []
    for answer in (0, 1):
        party = parties(
            edition=replace(EDITION, desafio=(replace(EDITION.desafio[0], answer=answer),))
        ).begin()
        phones = party.phone("Carla"), party.phone("Ana")
        party.card(c.PlayDesafio(1), 2)
        party.play(c.StartClock())
        seen.append(
            [
                {**phone.view, "step": {**step, "id": "", "scene": ""}}
                for phone in phones
                for step in [phone.look()]
            ]
        )
        party.close()
        (party.folder / "phones.json").unlink()
    assert seen[0] == seen[1] and "Trabajo comunitario" in str(seen[0][0])


def test_only_the_representative_answers(party):
    carla, dani = party.begin().phone("Carla"), party.phone("Dani")
    party.card(c.PlayDesafio(1), 2)
    party.play(c.StartClock())
    assert (party.tap(dani, "option:1"), party.tap(carla, "option:1")) == ("refused", "done")
    assert isinstance(party.state.pending, d.Settle)


def test_families_say_yes_or_no_to_a_coperacha(party):
    carla, eva, ana = party.begin().phone("Carla"), party.phone("Eva"), party.phone("Ana")
    party.card(c.PlayCoperacha())
    party.tap(carla, "yes")
    party.tap(eva, "yes", "no")
    assert party.tap(ana, "yes") == "refused"
    party.press("done")
    assert party.state.card.contributors == (1,)


def test_a_purchase_is_announced_with_its_tokens_and_can_be_undone(party):
    phone = party.begin().phone("Carla")
    party.market()
    party.phone().act("facilitate")  # which puts a notice on the TV
    party.tap(phone, "buy:0", "confirm")
    assert party.state.families[1].tiles == (0,) and party.tv.board.news.transfers
    news = party.tv.board.news
    assert party.tv.notice.text == f"{' '.join(news.story)} (Celular de Carla)"
    assert party.shows(phone) == "market" and "buy:1" not in phone.parts
    assert phone.view["notice"]["text"].endswith(news.transfers[-1])
    party.press("undo")
    assert party.state.families[1].tiles == ()


def propose(party, phone, gives, gets):
    party.tap(phone, "trade", "family:1")
    assert (phone.act("give:0", gives), phone.act("give:1", gets), phone.act("propose")) == ("done",) * 3


def test_a_trade_needs_the_other_familys_yes_and_is_made_once(party):
    ana, carla, dani, eva = (
        party.begin().phone("Ana"),
        party.phone("Carla"),
        party.phone("Dani"),
        party.phone("Eva"),
    )
    party.market()
    propose(party, ana, Tokens(yellow=2), Tokens(red=1))
    dani.look()
    accept = next(part for part in dani.parts if part.startswith("accept:"))
    assert {party.tap(phone, accept) for phone in (ana, eva)} == {"refused"}
    assert party.state.families[0].tokens == Tokens(9, 9, 9, 9, 1)
    assert (party.tap(carla, accept), dani.act(accept)) == ("done", "refused")
    assert party.state.families[0].tokens == Tokens(7, 10, 9, 9, 1)
    told = [party.shows(phone) and bool(phone.view["notice"]) for phone in (ana, dani, eva)]
    assert told == [True, True, False]


def test_a_yes_is_never_to_a_proposal_that_was_changed_meanwhile(party):
    ana, carla = party.begin().phone("Ana"), party.phone("Carla")
    party.market()
    propose(party, ana, Tokens(yellow=2), Tokens(red=1))
    carla.look()
    propose(party, ana, Tokens(), Tokens(red=9))
    assert carla.act(next(part for part in carla.parts if part.startswith("accept:"))) == "refused"
    party.tap(carla, "decline:")
    ana.look()
    assert ana.view["notice"] and party.state.families[1].tokens.red == 9


def test_a_draft_survives_other_families_moves_and_nobody_else_sees_it(party):
    ana, carla = party.begin().phone("Ana"), party.phone("Carla")
    party.market()
    party.tap(ana, "trade", "family:1")
    before = carla.look()
    ana.act("give:0", Tokens(blue=7))
    assert carla.look() == before
    party.play(c.Buy(2, 0))
    ana.look()
    assert ana.parts["give:0"]["value"] == [0, 0, 0, 7, 0]


def test_no_player_moves_while_the_facilitator_has_stopped_the_game(party):
    phone = party.begin().phone("Carla")
    party.market()
    party.press("pause")
    party.tap(phone, "buy:0", "confirm")
    assert party.state.families[1].tiles == () and phone.view["notice"]


def test_one_switch_limits_players_to_buzzing(party):
    phone = party.begin().phone("Carla")
    with party.lock:
        party.computer.change_settings(phones_buzz_only=True)
    party.card(c.PlayCoperacha())
    assert party.tap(phone, "buzz") == "done"
    party.press("done")
    assert party.state.card.contributors == (1,)
    party.play(c.Correct(turn=(1, 0)))
    party.market()
    assert (party.tap(phone, "buy:0"), party.tap(phone, "trade")) == ("refused", "refused")


def to_the_gate(party):
    party.play(c.Buzz(0), c.Send(1))
    players = list(party.state.players)
    players[1] = replace(players[1], square=EDITION.highway.last - 4)
    party.play(c.Correct(players=tuple(players)), c.CloseMarket(), c.MoveBy(8))


def test_a_traveller_gets_their_choice_and_their_task_in_private(party):
    ana, beto = party.begin().phone("Ana"), party.phone("Beto")
    to_the_gate(party)
    assert (party.tap(ana, "cross"), party.tap(beto, "cross")) == ("refused", "done")
    task = beto.look()["body"][-1]["text"].partition(": ")[2]
    assert party.state.players[1].place == "crossed"
    assert task and task not in f"{party.tv} {ana.look()}"


def test_everyone_writes_a_closing_line_and_gets_the_report_without_the_facilitators_notes(party):
    ana, remote = party.begin().phone("Ana"), party.remote()
    with party.lock:
        party.game.table.mark("Beto acapara")
    party.play(c.EndGame())
    ana.look()
    assert (ana.act("text", "Pedir ayuda antes"), ana.act("accept")) == ("done", "done")
    assert party.tap(ana, "report") == "refused", "not before the debrief is over"
    party.debrief()
    assert (party.tap(ana, "report"), party.tap(remote, "report", "download:0")) == ("file", "file")
    hers, whole = (
        " ".join(page.extract_text() for page in PdfReader(io.BytesIO(phone.download())).pages)
        for phone in (ana, remote)
    )
    assert "Pedir ayuda antes" in hers and "Beto acapara" not in hers and "Beto acapara" in whole


def test_a_file_that_is_no_photo_gets_a_reason_and_changes_nothing(party):
    remote = party.begin().remote()
    party.play(c.Buzz(0), c.PlayReto())
    before = party.state
    party.skip()
    remote.look()
    assert remote.upload("photo", "C:\\fakepath\\dados.jpg", b"x" * 2_000_000) == "done"
    party.skip(0.1)
    remote.look()
    assert "foto" in remote.view["notice"]["text"] and party.state is before
