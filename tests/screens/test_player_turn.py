"""Families play from their phones, and everybody guesses."""

import json

import pytest
from msgspec.structs import replace

from companion.engine import Tokens
from companion.engine import commands as c
from companion.engine import decisions as d
from companion.session import LAMPS_OFF
from companion.ui import Offer
from tests.phones.kit import COST, EDITION, NAMES, SECRET, SOLUTION

pytestmark = pytest.mark.usefixtures("english")
RIGHT, WRONG = 1, 2


def text(phone):
    phone.look()
    return json.dumps(phone.view, ensure_ascii=False)


def give(party, *purses, **fields):
    families = list(party.state.families)
    families[: len(purses)] = (replace(f, tokens=t, **fields) for f, t in zip(families, purses, strict=False))
    party.play(c.Correct(families=tuple(families)))


def question(party):
    """Carla answers, and Ana has the rebote."""
    party.card(c.PlayDesafio(1), representative=2)
    party.play(c.StartClock())


def test_c12_no_view_depends_on_what_was_guessed_until_the_rebote_is_over(party):
    party.begin()
    phones = {name: party.phone(name) for name in NAMES[:6]} | {"remote": party.remote()}
    wait(party, 21)  # for the notices of joining to go
    question(party)
    assert [name for name, phone in phones.items() if "guess:0" in text(phone)] == [
        "Beto",
        "Dani",
        "Eva",
        "Fito",
    ]
    assert [name for name in ("Beto", "Dani") if "buzz" in phones[name].parts] == ["Dani"]

    def views():
        party.skip(0)
        steps = {name: {**phone.look(), "id": ""} for name, phone in phones.items()}
        others = [{**phone.view, "step": ""} for phone in phones.values()]
        return steps, others, replace(party.tv, step=replace(party.tv.step, id=""), pulse=None)

    assert party.tap(phones["Eva"], f"guess:{WRONG}") == "done"
    before = views()
    assert "1 of 4" in party.tv.step.note
    assert party.tap(phones["Eva"], "change", f"guess:{RIGHT}") == "done"
    assert views() == before
    party.play(c.Letter(0))
    assert "Change my guess" not in text(phones["Eva"]) and "guess:0" not in text(phones["Fito"])
    assert party.tap(phones["Fito"], f"guess:{WRONG}") == "done"
    assert "You guessed" not in text(phones["Eva"])
    party.play(c.Letter(RIGHT))
    assert "You guessed right!" in text(phones["Eva"]) and "1 of 1" in text(phones["Eva"])
    assert "was wrong" in text(phones["Fito"]) and "0 of 1" in text(phones["Fito"])


def test_c12_a_traveller_guesses_and_keeps_the_guess_over_a_restart(parties):
    party = parties().begin()
    fito = party.phone("Fito")
    away = replace(party.state.players[5], place="highway", square=3)
    party.play(c.Correct(players=(*party.state.players[:5], away, *party.state.players[6:])))
    question(party)
    party.tap(fito, f"guess:{RIGHT}")
    path = party.game.table.path
    party.close()
    party = parties()
    with party.lock:
        party.controller.resume(path)
    fito = party.phone(cookie=fito.cookie)
    assert "Your guess is in" in text(fito)
    party.play(c.Letter(RIGHT))
    assert "Desafíos that you knew: 1 of 1" in text(fito)
    with party.lock:
        party.game.jump(party.game.position - 1)
    assert party.shows(fito) == "guess" and "1 of 1" not in text(fito) and "change" not in fito.parts


def test_a_family_chooses_and_rolls_on_its_phones_and_no_other_can(party):
    party.begin()
    ana, beto, carla = map(party.phone, NAMES[:3])
    party.play(c.Buzz(0))
    assert (party.shows(ana), party.shows(carla), carla.act("reto")) == ("action", "seat", "refused")
    party.tap(beto, "reto")
    assert party.state.pending == d.ChooseAction(0), "one tap must not play a card"
    party.tap(ana, "rival", "rival:1")
    assert beto.act("confirm") == "late"
    assert (party.state.card.rival, "roll" in ana.parts) == (1, False)
    party.tap(carla, "roll")
    assert party.game.table.moves[-1].events[0].throwers == (2, 3)


def test_a_phone_cannot_roll_over_real_dice_that_are_being_typed(party):
    party.begin().play(c.Buzz(0), c.PlayReto())
    ana = party.phone("Ana")
    assert "roll" in ana.parts
    party.press("face:1")
    assert ana.act("roll") != "done" and "roll" not in ana.parts


def taxes(party, **rules):
    party.begin(**rules).play(c.Correct(turn=(1, 3), bazar=Tokens()), c.Buzz(3), c.Pass(), c.CloseMarket())


def test_r3_each_family_picks_its_own_tax_and_the_last_to_agree_pays_it(party):
    taxes(party)
    phones = [party.phone(name) for name in NAMES[::2]]
    for phone in phones:
        assert isinstance(party.state.pending, d.Settle)
        party.tap(phone, "add:white", "done")
    assert party.state.bazar == Tokens(white=4)


def test_r3_a_colour_that_is_not_there_is_refused_and_a_choice_outlasts_a_restart(parties):
    party = parties()
    taxes(party)
    give(party, Tokens(5, 1), Tokens(5), Tokens(5), Tokens(5))
    ana = party.phone("Ana")
    party.tap(ana, "add:red", "add:blue")
    assert ana.view["notice"]
    path = party.game.table.path
    party.close()
    party = parties()
    with party.lock:
        party.controller.resume(path)
    party.skip()
    party.press("done")
    assert party.state.bazar == Tokens(3, 1)


def wait(party, seconds):
    for _second in range(seconds):
        party.skip(1)


def test_with_no_tokens_a_payment_goes_by_itself_but_not_while_a_colour_is_being_chosen(party):
    taxes(party, no_tokens=True)
    ana = party.phone("Ana")
    party.tap(ana, "add:white", "add:blue")
    wait(party, 20)
    assert isinstance(party.state.pending, d.Settle)
    party.tap(ana, "done")
    wait(party, 1)
    assert (party.state.bazar.value, party.state.families[0].tokens.blue) == (4, 8)
    assert party.tv.board.news.transfers == ()
    party.press("undo")
    wait(party, 20)
    assert isinstance(party.state.pending, d.Settle), "an undone payment must not make itself again"
    assert party.tv.board.undone.transfers == ()


def test_with_tokens_a_payment_waits_for_them(party):
    taxes(party)
    wait(party, 20)
    assert isinstance(party.state.pending, d.Settle)


def test_x1_a_debtor_sells_from_its_phone(party):
    party.begin()
    give(party, Tokens(), tiles=(0,))
    party.play(c.Correct(turn=(1, 3)), c.Buzz(3), c.Pass(), c.CloseMarket())
    ana, carla = party.phone("Ana"), party.phone("Carla")
    assert "sell:0" not in carla.parts
    party.tap(ana, "sell:0", "add:blue", "done")
    assert (party.state.families[0].tiles, party.state.families[0].tokens.blue > 0) == ((), True)


@pytest.fixture
def swap(party):
    """The first two families each hold what the other lacks."""
    party.begin().market()
    give(party, Tokens(yellow=9), Tokens(red=9), Tokens(), Tokens())
    return next(swap for swap in party.game.swaps if swap.trade.first.family == 0)


def test_t6_one_press_makes_a_swap_and_one_undo_takes_it_back(party, swap):
    before = party.state
    offers = [part.id for part in party.tv.step.parts() if isinstance(part, Offer)]
    assert [id_ for id_ in offers if id_.startswith("swap")] == ["swap:0:1", "swap:1:0"]
    party.press("swap:0:1")
    assert [family.tiles for family in party.state.families[:2]] == [(swap.tile,), (swap.partners_tile,)]
    party.press("undo")
    assert party.state == before


def test_t6_on_phones_a_swap_needs_the_other_familys_yes(party, swap):
    ana, carla = party.phone("Ana"), party.phone("Carla")
    party.tap(ana, "swap:1")
    assert party.state.families[0].tiles == ()
    party.tap(carla, "accept:")
    assert [family.tiles for family in party.state.families[:2]] == [(swap.tile,), (swap.partners_tile,)]


def test_r3_colours_that_the_keyboard_got_wrong_are_neither_agreed_to_nor_counted_down(party):
    taxes(party, no_tokens=True)
    give(party, *[Tokens(5, 1)] * 4)
    ana = party.phone("Ana")
    party.press("add:blue")
    party.tap(ana, "done")
    assert ana.view["notice"] and "done" in ana.parts
    party.tap(ana, "add:red", "done")
    give(party, Tokens(5))
    wait(party, 20)
    assert "It is paid in" not in party.tv.step.note and "Waiting for" not in text(ana)
    party.tap(ana, "add:yellow", "done")
    wait(party, 9)
    assert party.state.bazar == Tokens(4)


def test_a_payment_that_was_counting_down_waits_after_a_restart_and_is_made_once(parties):
    party = parties()
    taxes(party, no_tokens=True)
    wait(party, 6)
    path, position = party.game.table.path, party.game.position
    party.close()
    party = parties()
    with party.lock:
        party.controller.resume(path)
    wait(party, 20)
    assert party.game.position == position
    party.press("pause")
    wait(party, 9)
    assert (party.game.position, party.state.bazar.value) == (position + 1, 4)


@pytest.mark.usefixtures("moments")
@pytest.mark.parametrize(
    ("lead_up", "move", "result"),
    [
        (question, c.Letter(RIGHT), "Trabajo comunitario"),
        (lambda party: party.play(c.Buzz(0), c.PlayCoperacha()), c.Pledge((1,)), f"{COST} tokens"),
        (lambda party: None, c.EndGame(), "pts"),
    ],
    ids=["answer", "cost", "podium"],
)
def test_c12_no_phone_or_lamp_tells_a_result_while_the_drum_rolls(party, lead_up, move, result):
    party.begin()
    players, remote = [party.phone(name) for name in ("Ana", "Carla", "Eva")], party.remote()
    lead_up(party)
    wait(party, 21)
    guessing = party.tap(players[2], f"guess:{RIGHT}") if isinstance(move, c.Letter) else None
    with party.lock:
        assert not party.game.table.play(move)
    party.skip(0), party.skip(1)
    assert [(phone.look()["name"], phone.view["notice"]) for phone in players] == [("drum-roll", None)] * 3
    assert result not in text(remote) and party.workshops.tv.lamps() == LAMPS_OFF
    wait(party, 8 if party.state.finished else 1)
    assert party.tv.step.passing and result in text(remote)
    assert "drum-roll" not in map(party.shows, players)
    assert ("You guessed right!" in text(players[2])) == bool(guessing)


@pytest.mark.usefixtures("moments")
def test_c12_the_tv_does_not_tell_a_phones_answer_over_its_own_drum_roll(party):
    party.begin()
    carla = party.phone("Carla")
    question(party)
    party.tap(carla, f"option:{RIGHT}")
    assert (party.tv.step.name, party.tv.notice, party.tv.board.news.story) == ("reveal", None, ())
    party.skip()
    assert party.tv.step.name == "reveal" and "Trabajo comunitario" in text(carla)


@pytest.mark.usefixtures("moments")
def test_a_retos_reveal_is_its_secret_and_the_judges_note_goes_under_it(parties):
    party = parties(edition=replace(EDITION, reto=(replace(EDITION.reto[0], solution=SOLUTION),))).begin()
    party.card(c.PlayReto())
    party.play(c.StartClock())
    party.press("right")
    moment = party.tv.step.body[0].blocks[0].data
    assert (moment.reveal.answer, moment.detail) == (SECRET, SOLUTION)
