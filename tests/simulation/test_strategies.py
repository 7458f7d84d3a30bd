"""Families with one idea, a game's arc, and what the report says of them."""

import io
import json
import re
from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace
from rich.console import Console

from companion._i18n import set_language
from companion.editions import builtin_edition
from companion.engine import Clocks, HouseRules, Tokens
from companion.engine import commands as c
from companion.engine import events as ev
from companion.simulation import BotTable, simulate
from companion.simulation._arc import Arc, both_gain
from companion.simulation._games import moves_of, tally_games
from companion.simulation._targets import Goal, Metric, final_wealth
from tests.engine.kit import BATHROOM, HOUSE, PATIO, RED, ROOMS, TALLER, YELLOW, Game


def happenings(strategies, games=6, **rules):
    """Each (state before, event) of some games in which the first families play these strategies."""
    for seed in range(games):
        rng = Random(seed)
        bots = BotTable(rng, strategies=dict(enumerate(strategies)))
        for before, events, _, _ in moves_of(
            builtin_edition("vecinos"), 12, bots, rng, 1, HouseRules(**rules)
        ):
            yield from ((before, event) for event in events)


@pytest.mark.parametrize("kind", ["desafio", "reto", "coperacha"])
def test_a_family_with_one_card_plays_no_other_while_it_can_win_anything(kind):
    chosen = Counter(
        event.kind
        for state, event in happenings([kind])
        if isinstance(event, ev.CardChosen)
        and event.family == YELLOW
        and state.bazar.value
        and state.families[YELLOW].tokens.value
    )
    assert list(chosen) == [kind]


@pytest.mark.parametrize(("strategy", "fate"), [("send", ev.CameHome), ("cross", ev.Crossed)])
def test_a_family_that_always_sends_plays_no_card_in_round_one_with_a_child_at_home(strategy, fate):
    fates = set()
    for state, event in happenings([strategy], games=12):
        if isinstance(event, ev.CardChosen) and (event.family, state.round) == (YELLOW, 1):
            assert not any(state.players[member].is_child for member in state.at_home(YELLOW))
        if isinstance(event, ev.CameHome | ev.Crossed) and state.players[event.player].origin == YELLOW:
            fates.add(type(event))
    assert fate in fates


def test_one_family_joins_whenever_it_can_afford_to_and_another_never():
    pledges = [
        (event.contributors, state.families[YELLOW].tokens.value)
        for state, event in happenings(["join", "refuse"])
        if isinstance(event, ev.Pledged) and event.family != YELLOW
    ]
    assert not any(RED in contributors for contributors, _ in pledges)
    assert {YELLOW in contributors for contributors, value in pledges if value > 5} == {True}


def test_T10_a_cap_stops_a_pair_from_pooling_everything():
    def most_given(**rules):
        return max(state.given[RED] for state, _ in happenings(["pool", "pool"], 3, **rules))

    assert most_given(gift_cap=2) == 2
    assert most_given() > 10


@pytest.mark.parametrize("name", ["tequio", "corta"])
def test_C11_makes_a_table_that_cooperates_richer_than_one_that_does_not(name):
    def wealth(strategy, common_good):
        rules = HouseRules(common_good=common_good)
        return final_wealth(
            tally_games(builtin_edition(name), 40, 12, 1, rules=rules, strategies=[strategy] * 4)
        )

    assert wealth("join", True) > wealth("refuse", True) > wealth("join", False)


@pytest.mark.parametrize(
    ("back", "good"), [(Tokens(red=1), True), (Tokens(), False), (Tokens(white=1), False)]
)
def test_a_trade_is_good_only_if_it_brings_both_sides_nearer_to_a_tile(back, good):
    game = Game()
    game.give(YELLOW, Tokens(yellow=5), tiles=ROOMS[1:])
    game.give(RED, Tokens(red=5, white=1), tiles=ROOMS[1:])
    game.open_market()
    before = game.state
    game.do(c.Trade(c.Offer(YELLOW, Tokens(1)), c.Offer(RED, back)))
    assert both_gain(before, game.last[0], game.state) == good


def test_the_arc_counts_by_round_and_times_the_first_house_and_coltan():
    game, arc = Game(starter=None), Arc()
    game.give(YELLOW, Tokens(9, 9, 9, 9), tiles=tuple(set(HOUSE) - {PATIO, TALLER}))
    minute, do = 0, game.do

    def watched(*commands):
        for command in commands:
            before = game.state
            do(command)
            arc.see(before, game.last, game.state, minute)

    game.do = watched
    game.do(c.NameWinner(YELLOW), c.Buzz(YELLOW))
    minute = 5
    game.buy(YELLOW, TALLER)
    game.buy(RED, BATHROOM)
    game.next_turn(YELLOW)
    minute = 9
    game.buy(YELLOW, PATIO)
    game.do(c.Trade(c.Offer(YELLOW, Tokens(1)), c.Offer(RED)), c.EndGame())
    assert (arc.tiles, arc.trades, arc.coltan_minute, arc.house_minute) == ([2, 1], [0, 1], 5, 9)
    # 36 + 16 in rooms + 3 × 12, and a Coltán, less the tax; then another Coltán.
    assert arc.wealth == [88, 92]
    assert arc.waits == [5, 5, 9, 9]


@pytest.mark.parametrize(("minute", "stuck"), [(29, set()), (30, {YELLOW})])
def test_a_family_is_stuck_after_half_an_hour_with_few_tokens_and_no_purchase(minute, stuck):
    game, arc = Game(), Arc()
    game.give(YELLOW, Tokens(8))
    game.give(RED, Tokens(9))
    before = game.state
    game.do(c.EndGame())
    arc.see(before, game.last, game.state, minute)
    assert arc.stuck == stuck


@pytest.mark.parametrize(
    ("name", "faults"),
    [
        ("casa", ["complete too soon", "hardly need each other"]),
        (
            "vecinos",
            ["highway is the economy", "nothing to play with", "without building", "away and silent"],
        ),
    ],
)
def test_the_report_says_in_words_what_is_wrong_with_the_earlier_editions(name, faults):
    set_language("en")
    said = " ".join(simulate(builtin_edition(name), 20, 12, 1).as_json()["faults"])
    assert [fault for fault in faults if fault not in said] == []


def test_a_family_gets_its_share_of_cards_right():
    answers = Counter(
        (event.family, event.right)
        for _, event in happenings(["skilled", "unskilled"], games=12)
        if isinstance(event, ev.Answered)
    )
    shares = [answers[it, True] / (answers[it, True] + answers[it, False]) for it in (YELLOW, RED)]
    assert shares == pytest.approx([0.85, 0.3], abs=0.12)


def test_targets_follow_the_games_length():
    goal = Goal(40, 70, short=(0, 10), minutes=True)
    lasting = [replace(builtin_edition(), clocks=Clocks(game_s=60 * minutes)) for minutes in (45, 90, 180)]
    assert [goal.of(edition)[:2] for edition in lasting] == [(0, 5), (40, 70), (80, 140)]


def test_a_house_that_never_comes_is_a_fault_and_null_in_the_json():
    edition = builtin_edition()
    dear = tuple(replace(tile, price=Tokens(coltan=99)) for tile in edition.tiles)
    balance = simulate(replace(edition, tiles=dear), 2, 8, 1)
    assert json.loads(json.dumps(balance.as_json(), allow_nan=False))["first_house_minute"] is None
    assert "nunca" in [figure.text for figure in balance.off_target()]


@pytest.mark.parametrize(("sample", "chance"), [(100, True), (1000, False)])
def test_a_small_miss_is_put_down_to_chance_only_in_a_short_run(sample, chance):
    assert Metric("", "", 40, Goal(high=35), sample).within_chance == chance


def test_simulate_plays_by_the_rules_given_and_tries_every_strategy(cli):
    rules = ("--rule", "common_good=true", "--rule", "GIFT_CAP=2")
    report = json.loads(cli("simulate", "--json", "--games", 2, "--strategy-games", 2, *rules)[1])
    assert (report["rules"]["common_good"], report["rules"]["gift_cap"]) == (True, 2)
    assert [trial["games"] for trial in report["strategies"].values()] == [2] * 12
    assert list(report["table_wealth"]) == ["join", "refuse", "common_good"]
    assert (report["arc"][0]["games"], report["arc"][0]["tiles"]) == (2, report["tiles_in_round_1"])


@pytest.mark.parametrize("language", ["es", "en"])
@pytest.mark.parametrize(
    ("rules", "pair_wins", "wealth", "advised"),
    [
        (HouseRules(), 8, (100, 101), ["gift_cap=2", "common_good=true"]),
        (HouseRules(), 7, (100, 100), []),
        (HouseRules(gift_cap=4, common_good=True), 8, (100, 101), []),
    ],
)
def test_T10_C11_the_report_names_the_house_rule_that_would_help(language, rules, pair_wins, wealth, advised):
    set_language(language)
    balance = simulate(builtin_edition(), 1, 8, 1, rules=rules, strategy_games=1)
    balance.strategies["pool"].games, balance.strategies["pool"].own_wins = 10, pair_wins
    for tally, owned in zip(balance.tables.values(), (*wealth, 110), strict=True):
        tally.arcs.final_wealth = [owned]
    console = Console(file=io.StringIO(), width=200)
    console.print(balance)
    assert re.findall(r"--rule (\w+=\w+)", console.file.getvalue()) == advised
