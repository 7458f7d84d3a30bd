"""A facilitator's round, with no screen."""

import subprocess
import sys
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from companion.engine import HOUSE_RULES, Tokens, next_tile
from companion.engine import commands as c
from companion.engine import decisions as d
from companion.screens._start import Start
from companion.screens.setup import _house_rules
from companion.ui import AUDIENCE, FACILITATOR, Offer, Pick, Step, Viewer
from tests.isolation import NO_PYGAME

IMPORTS = """
import importlib, sys
sys.modules["pygame"] = None
for name in sys.argv[1:]:
    importlib.import_module(name)
"""


def test_the_flows_and_their_tests_load_with_no_pygame():
    """The fixture that blocks it cannot see what another folder's tests have loaded already."""
    root = Path(__file__).parents[2]
    files = (file for folder in NO_PYGAME for file in (root / "tests" / folder).glob("*.py"))
    names = ["tests.conftest", *(f"tests.{file.parent.name}.{file.stem}" for file in files)]
    run = subprocess.run([sys.executable, "-c", IMPORTS, *names], cwd=root, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")


@pytest.mark.parametrize("viewer", [AUDIENCE, FACILITATOR], ids=["keyboard", "remote"])
def test_a_whole_game_is_played_from_the_first_screen_to_the_debrief(room, viewer):
    room.viewer = viewer
    room.take("new")
    while not room.table:
        room.take("continue")
    while not room.state.finished:
        for part, value in room.ways():
            assert room.post(part, value) == "done"
        room.wait(10)
    room.take("next next")
    assert room.state.round > 2 and room.step().name.startswith("debrief-")


def give(room, family, **fields):
    families = [
        replace(held, **fields) if n == family else held for n, held in enumerate(room.state.families)
    ]
    room.do(c.Correct(families=tuple(families)))


def test_pledges_outlast_a_broken_coltan_and_its_undoing(room):
    give(room.begin(), 3, tokens=Tokens(coltan=2))
    room.take("buzz:0 coperacha pledge:1 pledge:2 menu coltan break:3")
    assert (room.step().name, room.state.families[3].tokens.coltan) == ("coperacha", 1)
    room.take("undo done")
    assert room.state.card.contributors == (1, 2)


def test_a_trade_being_entered_outlasts_another_trade_a_purchase_and_a_step_back(room):
    room.begin().take("buzz:0 pass trade pair:0:1 give:0:yellow give:1:red")
    before = room.state.families[1].tokens
    room.do(c.Trade(c.Offer(2, Tokens(white=1)), c.Offer(3)), c.Buy(2, 0))
    room.take("back pair:0:1 deal")
    assert room.state.families[1].tokens == before.plus(Tokens(yellow=1, red=-1))
    room.take("trade pair:0:1")
    assert "nothing" in str(room.step().body)


def test_the_history_of_a_finished_game_asks_before_it_takes_the_result_back(room):
    room.begin().take("buzz:0 pass menu end confirm history move:3")
    assert (room.step().name, room.state.finished) == ("are-you-sure", True)
    room.take("back move:3 confirm")
    assert (room.table.position, room.state.finished) == (3, False)


def test_a_buzzer_works_after_an_undo_but_not_in_a_break(room):
    room.begin().take("buzz:0 undo")
    room.buzz(0)
    assert (room.state.pending, room.table.paused) == (d.ChooseAction(0), False)
    room.take("undo pause pause")
    room.buzz(0)
    assert room.state.pending == d.ClaimTurn((0,))
    assert "paused" in room.controller.view(AUDIENCE).notice.text


@pytest.mark.parametrize("after_s", [0, 0.4, 1.3])
def test_an_offer_taken_just_after_the_step_changed_by_itself_is_late(room, after_s):
    room.begin().buzz(0)
    room.wait(after_s)
    assert (room.post("pass"), room.step().name) == ("late", "action")
    room.wait(0.4)
    assert room.post("pass") == "done"


def test_an_answer_right_after_its_buzz_counts(room):
    room.begin().take("buzz:0 rival rival:1 outcome")
    room.take(room.step().body[0].offers[0].id + " start")
    assert room.part("option:0")
    room.buzz(1)
    assert room.post("option:0") == "done"


def test_C6_an_answer_after_zero_counts_only_if_it_is_said_to_have_come_in_time(room):
    room.begin().take("buzz:0 rival rival:1 outcome")
    room.take(room.step().body[0].offers[0].id + " start")
    room.wait(41)
    room.take(f"option:{room.state.drawn_card.answer}")
    assert room.step().name == "warning"
    room.take("confirm")
    assert room.step().name == "pay-desafio"


def test_C10_another_card_is_on_offer_until_someone_pledges(room):
    room.begin().take("buzz:0 coperacha")
    first = room.state.drawn_card
    room.take("another")
    assert room.state.drawn_card != first
    room.buzz(2)
    assert room.part("another") is None


def test_no_choice_of_the_players_own_is_suggested(room):
    theirs = {"action", "rival", "send", "hire", "shop", "gate", "shortcut", "debt", "trade-partner"}
    met = set()
    give(room.begin(), 1, tokens=Tokens())
    while not room.state.finished:
        for part, value in room.ways():
            if (step := room.step()).name in theirs:
                met.add(step.name)
                assert not any(isinstance(each, Offer) and each.default for each in step.parts()), step.name
            room.post(part, value)
        room.wait(10)
    assert len(met) >= 6


def test_each_viewer_has_a_language_of_their_own_notices_included(room):
    room.begin().take("buzz:0 hire")
    remote = room.controller.view(FACILITATOR._replace(language="es"))
    television = room.controller.view(AUDIENCE)
    assert (remote.step.title, television.step.title) == ("¿Qué van a hacer?", "What will you do?")
    assert ("Autopista" in remote.notice.text, "highway" in television.notice.text) == (True, True)
    assert remote.board.turn.startswith("Ronda")


def test_set_up_shows_every_house_rule_however_many_there_are(room, monkeypatch):
    monkeypatch.setattr(_house_rules, "_RULES_A_PAGE", 3)
    room.take("new")
    shown = {part.id for part in room.step().parts() if isinstance(part, Pick)}
    room.take("house-rules")
    for _page in HOUSE_RULES:
        assert all(part.hint for part in room.step().body)
        shown |= {part.id for part in room.step().body}
        room.take("next")
    assert shown >= {rule.field for rule in HOUSE_RULES}


@pytest.mark.parametrize("value", [None, -1, 1000, 2.5, "9", True, [1], {"a": 1}])
def test_a_field_refuses_a_value_that_it_cannot_hold(room, value):
    room.take("new")
    before = msgspec.json.encode(room.step())
    assert (room.post("players", value), msgspec.json.encode(room.step())) == ("refused", before)


def test_a_player_cannot_use_the_facilitators_offers(room):
    room.begin().take("buzz:0")
    player, position = Viewer("player", seat="x"), room.table.position
    assert room.post("pass", viewer=player, step_id=room.step().id) == "late"
    assert {room.post(part, viewer=player) for part in ("pass", "undo", "menu")} == {"refused"}
    assert room.table.position == position


def test_one_press_enters_what_the_other_family_lacks_as_far_as_there_is_any(room):
    room.begin()
    first, second, *others = room.state.families
    holding = replace(first, tokens=Tokens(1, 1, 1, 1)), replace(second, tokens=Tokens())
    room.table.play(c.Correct(families=(*holding, *others)))
    price = room.state.edition.tiles[next_tile(room.state, 1)].price
    room.take("buzz:0 pass trade pair:0:1")
    assert room.part("lacking:1").dimmed
    room.take("lacking:0 deal")
    assert room.state.families[1].tokens == Tokens(*(min(1, n) for n in price)) != Tokens()


def test_the_kit_notices_an_offer_that_only_the_keyboard_has(room, monkeypatch):
    whole = Start.step
    monkeypatch.setattr(
        Start, "step", lambda self, viewer: whole(self, viewer) if viewer == AUDIENCE else Step()
    )
    with pytest.raises(AssertionError, match="only the keyboard has"):
        room.take("new")
