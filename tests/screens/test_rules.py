"""The rule behind each prompt."""

from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from companion._i18n import set_language
from companion._teaching import TOPICS, Ours
from companion.editions import builtin_edition
from companion.engine import Clocks, HouseRules, State, Tokens
from companion.engine import commands as c
from companion.engine import decisions as d
from companion.simulation import BotTable

HOUSE_RULES = {
    "turn_order": "first_to_buzz",
    "market": "active_only",
    "strict_clock": True,
    "individual_winner": "first",
}


def read(room, subject):
    room.take(f"rule contents subject:{subject}")
    found = room.words()
    room.take("back")
    return found


def skip(room, until, bots):
    table = room.table
    while not (table.state.finished or until(table.state)):
        assert table.play(bots.choose(table.state, table.played_s)) is None
        table.played_s += 15
        table.tick()
    room.wait(0)


def test_every_kind_of_decision_opens_its_own_rule_with_its_section(rooms):
    expected = {
        d.OpeningThrow: {"opening"},
        d.ClaimTurn: {"turn"},
        d.ChooseAction: {"actions"},
        d.PickRepresentative: {"representative"},
        d.ReadCard: {"desafio", "reto"},
        d.Answer: {"desafio", "reto"},
        d.AskPledges: {"coperacha"},
        d.AskContribution: {"coperacha"},
        d.AskShare: {"reto", "coperacha"},
        d.Settle: {"tax", "desafio", "reto", "coperacha", "hire", "cataclysm"},
        d.Debt: {"debt"},
        d.Market: {"market"},
        d.Travel: {"moving"},
        d.Gate: {"gate"},
        d.Shortcut: {"homecoming"},
        d.Over: {"end"},
    }
    assert {*expected, d.SetUp} == set(get_args(d.Decision))
    seen, met = {kind: set() for kind in expected}, set()

    def is_new(state):
        situation = type(state.pending), state.card and state.card.kind, getattr(state.pending, "cause", None)
        new = situation not in met
        met.add(situation)
        return new

    room = rooms()
    for seed in range(12):
        room.begin(16, starter=None, own_cards=True)
        bots = BotTable(Random(seed))
        if not seed:  # a penniless town, for a debt
            room.do(c.Correct(families=tuple(replace(f, tokens=Tokens()) for f in room.state.families)))
        while seen != expected:
            skip(room, is_new, bots)
            if room.step().depth:  # what has just happened has a rule of its own
                room.enter()
            room.take("rule")
            subject = room.step().topic
            assert subject in expected[type(room.state.pending)]
            assert f"Reglamento {TOPICS[subject].section}" in room.words()
            seen[type(room.state.pending)].add(subject)
            room.take("back")
            if room.state.finished:
                break
    assert seen == expected


def test_the_rules_have_the_numbers_of_the_edition_being_played(rooms, english):
    edition = builtin_edition("casa")
    changes = {
        "room": {"points": 2.5},
        "workshop": {"needs_rooms": 3, "price": Tokens(red=13), "points": 4},
        "yacht": {"needs_rooms": 5, "needs": (), "price": Tokens(coltan=17)},
    }
    edition = replace(
        edition,
        clocks=Clocks(game_s=45 * 60, turn_s=75, answer_s=25, claim_s=7, reto_s=50),
        highway=replace(edition.highway, squares=edition.highway.squares[:61], red_zone=(11, 33)),
        tiles=tuple(replace(tile, **changes.get(tile.kind, {})) for tile in edition.tiles),
    )
    room = rooms(edition=edition).begin()
    for subject, phrases in {
        "turn": ["75 seconds", "after 7 s"],
        "desafio": ["25 s"],
        "reto": ["50 s"],
        "building": ["takes 3 rooms, and costs 13", "takes 5 rooms, and costs 17"],
        "hire": ["11 to 33"],
        "gate": ["square 60"],
        "points": ["room: +2.5", "Taller: +4"],
        "time": ["45 minutes"],
    }.items():
        found = read(room, subject)
        assert [phrase for phrase in phrases if phrase not in found] == []
    room.do(c.Correct(length_s=30 * 60))
    assert "30 minutes" in read(room, "time")


@pytest.mark.parametrize(
    ("switch", "subject", "usual", "changed"),
    [
        ("turn_order", "turn", "one after another", "first to buzz"),
        ("strict_clock", "turn", "the facilitator ends the turn", "passes by itself"),
        ("market", "market", "each family may buy", "Only the family whose turn"),
        ("individual_winner", "gate", "the richest", "the first is"),
        ("individual_winner", "end", "with most tokens", "crossed first"),
    ],
)
def test_a_house_rule_replaces_the_usual_sentence_and_is_marked(room, switch, subject, usual, changed):
    before = read(room.begin(), subject)
    after = read(room.begin(**{switch: HOUSE_RULES[switch]}), subject)
    assert (usual in before, changed in before, usual in after, changed in after) == (
        True,
        False,
        False,
        True,
    )
    assert isinstance(next(line for line in TOPICS[subject].lines(room.state) if changed in line), Ours)


@pytest.mark.parametrize("rules", [{}, HOUSE_RULES], ids=["usual", "house"])
def test_no_sentence_is_left_in_english(rules):
    state = State(builtin_edition("casa"), rules=HouseRules(**rules))
    spanish = {line for topic in TOPICS.values() for line in topic.lines(state)}
    set_language("en")
    assert spanish & {line for topic in TOPICS.values() for line in topic.lines(state)} == set()
