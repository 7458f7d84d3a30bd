import pytest

from companion.engine import NOTHING, Caution, Reason, Tokens, cautions, propose_hire
from companion.engine import commands as c
from companion.engine import decisions as d
from companion.engine import events as ev
from tests.engine.kit import (
    BLUE,
    BUNKER,
    GATE,
    HOUSE,
    KITCHEN,
    PATIO,
    RED,
    SHORTCUT,
    WHITE,
    YELLOW,
    Game,
)


def red_owes_two(game, tokens=NOTHING, tiles=()):
    game.give(RED, tokens, tiles=tiles)
    game.desafio(RED, right=False, rebote=True)
    return game


def test_X1_a_debtor_sells_rooms_first_for_half_in_colours_until_it_can_pay():
    game = red_owes_two(Game(), tiles=(KITCHEN, BUNKER))
    assert game.why_not(c.Sell(BUNKER, Tokens(2))) == Reason.ROOMS_FIRST
    assert game.why_not(c.Sell(KITCHEN, Tokens(2))) == Reason.WRONG_VALUE
    assert game.why_not(c.Sell(PATIO, Tokens(2))) == Reason.NOT_OWNED
    assert game.why_not(c.Disband()) == Reason.MUST_SELL
    game.do(c.Sell(KITCHEN, Tokens(blue=1)), c.Sell(BUNKER, Tokens(white=2)))
    game.settle()
    assert (game.values(), game.tiles(RED)) == ([14, 1, 12, 12], ())
    assert game.why_not(c.Sell(KITCHEN, Tokens(1))) == Reason.NOT_NOW


def test_X1_a_debtor_may_trade_instead():
    game = red_owes_two(Game(), tiles=(KITCHEN,))
    assert game.why_not(c.Trade(c.Offer(WHITE, Tokens(1)), c.Offer(BLUE))) == Reason.DEBTOR_ONLY
    game.do(c.Trade(c.Offer(RED, rooms=(KITCHEN,)), c.Offer(BLUE, Tokens(blue=3))))
    game.settle()
    assert (game.values(), game.tiles(BLUE)) == ([14, 1, 12, 9], (KITCHEN,))


def test_X1_a_coltan_covers_a_debt():
    game = red_owes_two(Game(), Tokens(coltan=1))
    assert (game.values()[RED], game.pending) == (2, d.Market(YELLOW))


def test_X1_tax_debts_are_settled_in_turn_order():
    game = Game(starter=WHITE)
    for family in (YELLOW, BLUE):
        game.give(family, NOTHING, tiles=(KITCHEN,))
    game.skip_to_tax()
    for debtor in (BLUE, YELLOW):
        game.settle()
        assert (type(game.pending), game.pending.family) == (d.Debt, debtor)
        game.do(c.Sell(KITCHEN, Tokens(1)))
    game.settle()
    assert (game.values(), game.bazar.value, game.state.round) == ([0, 11, 11, 0], 4, 2)


def test_X1_X2_a_contributor_that_cannot_pay_disbands_and_gets_no_award():
    game = Game()
    game.give(RED, Tokens(1))
    game.coperacha(RED, BLUE)
    game.do(c.Disband())
    game.settle()
    assert (game.values(), game.bazar.value) == ([14, 0, 12, 10], 1)
    assert game.happened(ev.Awarded) == [ev.Awarded(BLUE, 2)]


def test_X2_the_family_hands_over_what_it_has_and_everyone_takes_the_highway_in_its_place():
    game = red_owes_two(Game(), Tokens(1))
    game.do(c.Disband())
    assert game.values() == [13, 0, 12, 12]
    assert [(n, game.player(n).square) for n in game.state.travellers()] == [(3, 0), (4, 0), (5, 0)]
    assert game.why_not(c.Trade(c.Offer(BLUE, Tokens(1)), c.Offer(RED))) == Reason.DISBANDED
    game.end_turn()
    for player in (3, 4, 5):
        assert game.pending == d.Travel(player)
        game.move(4)
    game.do(c.Buzz(WHITE))
    assert game.why_not(c.PlayDesafio(RED)) == Reason.DISBANDED
    game.skip_to_tax()
    assert [due.chooser for due in game.pending.dues] == [YELLOW, WHITE, BLUE]


def test_X2_its_hires_are_freed_and_its_children_keep_their_contracts():
    game = Game()
    hire = game.put(game.member(WHITE), 20, employer=RED, homeward=True)
    child = game.put(game.member(RED), 20, employer=BLUE, homeward=True)
    red_owes_two(game).do(c.Disband())
    assert (game.player(hire).employer, game.player(hire).homeward) == (None, True)
    assert (game.player(child).employer, game.player(child).homeward) == (BLUE, True)


def test_X2_a_family_that_disbands_in_its_own_turn_has_no_market():
    game = Game()
    game.give(YELLOW, NOTHING)
    game.desafio(RED, right=True)
    game.do(c.Disband())
    assert (game.pending, game.state.actions_left) == (d.Travel(0), 0)
    assert game.happened(ev.TurnEnded) == [ev.TurnEnded(YELLOW)]


def test_X3_with_no_home_a_traveller_only_goes_forward_and_crosses_and_is_not_hired():
    game = Game()
    child = game.put(game.member(RED), GATE - 4, homeward=True)
    red_owes_two(game).do(c.Disband())
    game.end_turn()
    game.move(4)
    assert game.player(child).place == "crossed"
    game.move(SHORTCUT)
    game.move(20)
    game.do(c.Buzz(WHITE))
    assert game.why_not(propose_hire(game.state, WHITE, game.member(RED, "mother"))) == Reason.FAMILY_GONE


@pytest.mark.parametrize(("left", "warned"), [(0, True), (1, True), (2, False)])
def test_X4_a_hire_a_purchase_or_a_gift_that_leaves_less_than_two_is_warned_of(left, warned):
    expected = (Caution("broke", YELLOW),) if warned else ()
    game = Game()
    game.give(YELLOW, Tokens(7 + left))
    traveller = game.put(game.member(RED), 20)
    assert cautions(game.state, propose_hire(game.state, YELLOW, traveller)) == expected
    game.open_market()
    assert cautions(game.state, c.Trade(c.Offer(YELLOW, Tokens(7)), c.Offer(RED))) == expected
    game.give(YELLOW, Tokens(2, 1, left))
    assert cautions(game.state, c.Buy(YELLOW, KITCHEN)) == expected
    game.give(YELLOW, Tokens(2, 0, left))
    assert cautions(game.state, c.Anyway(c.Buy(YELLOW, KITCHEN))) == expected


def test_X5_the_cataclysm():
    game = Game(cataclysm_at=1)
    game.next_turn(YELLOW)
    game.give(YELLOW, Tokens(1, coltan=2), tiles=HOUSE, awards=2)
    game.give(RED, Tokens(10), tiles=(KITCHEN, BUNKER))
    game.give(WHITE, Tokens(1))
    hire = game.put(game.member(WHITE), 25, homeward=True, haul=Tokens(5), employer=RED)
    crosser = game.put(game.member(BLUE), place="crossed", haul=Tokens(6))
    piles = game.state.piles
    game.do(c.PlayDesafio(RED))
    game.pick_representatives()
    game.settle()
    assert game.values() == [5, 5, 1, 6]
    assert (game.tiles(YELLOW), game.tiles(RED)) == ((), (KITCHEN, BUNKER))
    traveller = game.player(hire)
    assert (traveller.square, traveller.homeward, traveller.haul, traveller.employer) == (
        0,
        False,
        NOTHING,
        RED,
    )
    assert (game.bazar.value, game.state.families[YELLOW].awards, game.player(crosser).haul) == (
        4,
        2,
        Tokens(6),
    )
    assert (game.pending, game.state.piles) == (d.Market(YELLOW), piles)
