"""Each phone is told what changed for its family, and what two people enter at once happens once."""

import shutil

import pytest
from msgspec.structs import replace

from companion.engine import Tokens
from companion.engine import commands as c
from companion.engine import decisions as d
from tests.phones.kit import Party
from tests.screens.test_player import to_the_gate

TWO_YELLOW, A_RED, RICH = Tokens(yellow=2), Tokens(red=1), Tokens(9, 9, 9, 9, 1)
SWAPPED = Tokens(7, 10, 9, 9, 1)


@pytest.fixture
def market(party):
    """Ana and Beto of one family, Carla of another and Eva of a third, who read English."""
    party.begin()
    phones = [party.phone(name, language="en") for name in ("Ana", "Beto", "Carla", "Eva")]
    party.market()
    return phones


def enter(party, phone, family, gives, gets):
    party.tap(phone, "trade", f"family:{family}")
    assert (phone.act("give:0", gives), phone.act("give:1", gets)) == ("done", "done")


def propose(party, phone, family=1, gives=TWO_YELLOW, gets=A_RED):
    enter(party, phone, family, gives, gets)
    assert party.tap(phone, "propose") == "done"


def told(party, phone):
    party.shows(phone)
    return (phone.view.get("notice") or {}).get("text", "")


def waiting(party, phone):
    party.shows(phone)
    return [part for part in phone.parts if part.startswith(("accept:", "withdraw:"))]


def enter_at_the_computer(party):
    for part in ("trade", "pair:0:1", "give:0:yellow", "give:0:yellow", "give:1:red"):
        party.press(part)


def test_u4_matching_proposals_are_one_deal(party, market):
    ana, _beto, carla, _eva = market
    enter(party, carla, 0, A_RED, TWO_YELLOW)
    propose(party, ana)
    party.tap(carla, "propose")
    assert party.state.families[0].tokens == SWAPPED
    assert waiting(party, ana) == waiting(party, carla) == []


def test_u4_a_proposal_of_a_trade_that_has_just_been_made_is_asked_about(party, market):
    ana, beto, carla, _eva = market
    enter(party, beto, 1, TWO_YELLOW, A_RED)
    propose(party, ana)
    party.tap(carla, "accept:")
    party.tap(beto, "propose")
    assert waiting(party, carla) == [] and beto.parts["back"]["default"]
    party.tap(beto, "confirm")
    assert waiting(party, carla) and "second time" in str(carla.view["step"])
    party.tap(carla, "accept:")
    assert party.state.families[0].tokens == Tokens(5, 11, 9, 9, 1)


def test_u4_the_facilitators_entry_of_a_proposed_trade_is_that_deal(party, market):
    ana, _beto, carla, _eva = market
    propose(party, ana)
    enter_at_the_computer(party)
    party.press("deal")
    assert party.state.families[0].tokens == SWAPPED
    assert waiting(party, ana) == waiting(party, carla) == []


def test_u4_a_deal_made_on_phones_while_the_facilitator_enters_it_is_made_once(party, market):
    ana, _beto, carla, _eva = market
    propose(party, ana)
    enter_at_the_computer(party)
    party.tap(carla, "accept:")
    party.press("deal")
    party.press(next(offer.id for offer in party.tv.step.offers if offer.default))
    assert party.state.families[0].tokens == SWAPPED and party.tv.step.name == "market"


def test_u5_an_answer_counts_although_a_relative_has_just_stopped_the_clock(party):
    carla, dani = party.begin().phone("Carla"), party.phone("Dani")
    party.card(c.PlayDesafio(1), 2)
    party.play(c.StartClock())
    party.skip()
    carla.look()
    party.tap(dani, "buzz")
    party.skip(0.2)
    assert party.state.pending.stopped == "buzz"
    assert carla.act("option:1") == "done" and isinstance(party.state.pending, d.Settle)


def test_v5_a_purchase_that_kills_a_proposal_ends_it_and_both_families_hear_why(party, market):
    ana, beto, carla, eva = market
    propose(party, ana, gives=RICH, gets=Tokens(9, 9, 9, 8, 1))
    party.tap(beto, "buy:0", "confirm")
    assert waiting(party, ana) == waiting(party, carla) == []
    assert "is off" in told(party, ana) and "is off" in told(party, carla) and not told(party, eva)


def test_v5_the_loser_of_a_race_to_buy_is_told_what_was_bought(party, market):
    ana, beto, *_others = market
    party.tap(beto, "buy:1")
    party.tap(ana, "buy:0", "confirm")
    beto.act("confirm")
    party.skip(4)
    assert party.state.edition.tiles[0].name in str(beto.look()) and party.state.families[0].tiles == (0,)


def test_v5_a_proposal_that_is_changed_withdrawn_or_left_unanswered_is_told(party, market):
    ana, beto, carla, eva = market
    propose(party, ana)
    propose(party, beto, gets=Tokens(red=2))
    assert "changed" in told(party, ana) and "changed" in told(party, carla)
    party.tap(ana, "withdraw:")
    assert "taken back" in told(party, beto) and "taken back" in told(party, carla)
    propose(party, ana)
    party.play(c.CloseMarket())
    assert "not answered" in told(party, ana) and not told(party, eva)


def test_v5_a_move_entered_at_the_computer_and_its_undo_are_told(party, market):
    ana, _beto, carla, _eva = market
    tile = party.state.edition.tiles[0].name
    party.play(c.Buy(0, 0))
    assert tile in told(party, ana) and not told(party, carla)
    party.press("undo")
    assert told(party, ana).startswith("Undone:") and tile in told(party, ana)


@pytest.mark.parametrize(("choice", "words"), [("cross", "crosses"), ("go-home", "turns back")])
def test_v5_a_family_hears_its_travellers_choice(party, choice, words):
    ana, beto, carla = party.begin().phone("Ana", language="en"), party.phone("Beto"), party.phone("Carla")
    to_the_gate(party)
    party.tap(beto, choice)
    assert words in told(party, ana) and not told(party, carla)


@pytest.mark.parametrize("tokens", [RICH, Tokens()])
def test_v5_a_family_hears_what_it_owes_after_a_desafio(party, tokens):
    beto, eva = party.begin().phone("Beto", language="en"), party.phone("Eva")
    first, *others = party.state.families
    party.play(c.Correct(families=(replace(first, tokens=tokens), *others)))
    party.card(c.PlayDesafio(1), 2)
    party.play(c.StartClock(), c.Letter(1))
    assert "Artesanos-Artistas, 1 token." in told(party, beto) and not told(party, eva)


@pytest.fixture
def restart(tmp_path_factory):
    """Starts again from the files as they are at this instant, as after a kill, with the same phones."""
    started = []

    def start(party, *phones):
        folder = tmp_path_factory.mktemp("killed")
        shutil.copytree(
            party.folder, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".*", "*.tmp")
        )
        started.append(again := Party(folder))
        with again.lock:
            again.controller.resume(folder / "saves" / party.controller.table.path.name)
        return again, *(again.phone(language="en", cookie=phone.cookie) for phone in phones)

    yield start
    for party in started:
        party.close()


def test_l4_pledges_survive_a_kill(party, restart):
    carla, eva = party.begin().phone("Carla"), party.phone("Eva")
    party.card(c.PlayCoperacha())
    party.tap(carla, "yes")
    party.press("pledge:3")
    party.tap(eva, "no")
    party, carla, eva = restart(party, carla, eva)
    assert party.shows(carla) == party.shows(eva) == "pledge"
    assert carla.parts["yes"].get("selected") and eva.parts["no"].get("selected")
    party.press("done")
    assert party.state.card.contributors == (1, 3)


def test_l4_proposals_survive_a_kill_and_a_half_entered_one_is_asked_for_again(party, market, restart):
    ana, _beto, carla, eva = market
    propose(party, ana)
    party.play(c.Buy(2, 0))
    enter(party, eva, 0, A_RED, A_RED)
    party, carla, eva = restart(party, carla, eva)
    assert waiting(party, carla) and "entered again" in told(party, eva)
    party.tap(carla, "accept:")
    assert party.state.families[0].tokens == SWAPPED
    party, carla = restart(party, carla)
    assert party.shows(carla) == "market" and not waiting(party, carla)


def test_l4_closing_lines_survive_a_kill_whether_sent_or_not(party, restart):
    ana, beto = party.begin().phone("Ana"), party.phone("Beto")
    party.play(c.EndGame())
    party.shows(ana), party.shows(beto)
    assert {beto.act("text", "Compartir"), ana.act("text", "Pedir ayuda"), ana.act("accept")} == {"done"}
    party, ana, beto = restart(party, ana, beto)
    assert party.shows(ana) and "Pedir ayuda" in str(ana.view) and "change" in ana.parts
    assert party.shows(beto) and beto.parts["text"]["value"] == "Compartir"


def test_l7_the_start_screen_asks_before_it_takes_the_closing_off_the_phones(party):
    ana, beto = party.begin().phone("Ana"), party.phone("Beto")
    party.play(c.EndGame())
    party.shows(ana), party.shows(beto)
    ana.act("text", "Pedir ayuda"), ana.act("accept"), beto.act("text", "Compartir")
    party.press("menu")
    party.press("home")
    assert "1 persona no ha enviado" in str(party.tv.step)
    party.press("back")
    assert party.tap(beto, "accept") == "done" and "change" in beto.parts


def test_v5_sending_an_empty_closing_line_is_answered(party):
    ana = party.begin().phone("Ana", language="en")
    party.play(c.EndGame())
    party.tap(ana, "accept")
    assert told(party, ana) == "Write something first."
