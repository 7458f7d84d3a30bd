from random import Random

from msgspec.structs import replace

from companion.editions import builtin_edition
from companion.engine import (
    BANK,
    BAZAR,
    PURSES,
    State,
    Tokens,
    check,
    deal_players,
    leaves_a_choice,
    next_tile,
    play,
    propose_hire,
    propose_swaps,
    shortfall,
    shuffled_start,
    stakes,
)
from companion.engine import commands as c
from companion.engine import decisions as d
from companion.simulation import BotTable
from tests.engine.kit import EDITION, RED, YELLOW, Game


def markets(seed):
    rng, edition = Random(seed), builtin_edition()
    state, bots = play(State(edition), shuffled_start(edition, deal_players(12, rng), rng))[0], BotTable(rng)
    while state.round < 6 and not state.finished:
        if isinstance(state.pending, d.Market):
            yield state
        state = play(state, bots.choose(state))[0]


def test_T6_every_swap_is_fair_and_is_its_trade_and_purchases_one_by_one():
    offered = [(state, swap) for seed in range(3) for state in markets(seed) for swap in propose_swaps(state)]
    assert {len(swap.purchases) for _state, swap in offered} == {0, 1, 2}
    for state, swap in offered:
        by_hand = state
        for command in (swap.trade, *swap.purchases):
            by_hand = play(by_hand, command)[0]
        assert play(state, swap)[0] == by_hand
        assert all(check(state, buy) for buy in swap.purchases), "it could be built without the trade"
        family = swap.trade.first.family
        if not swap.purchases:
            goal = next_tile(state, family)
            assert 0 < shortfall(by_hand, family, goal).value < shortfall(state, family, goal).value
        uneven = abs(swap.trade.first.tokens.value - swap.trade.second.tokens.value)
        assert uneven <= (2 if len(swap.purchases) == 2 else 0)


def test_T5_a_swap_is_refused_whole_if_one_purchase_is():
    state, swap = next((s, swap) for s in markets(0) for swap in propose_swaps(s) if len(swap.purchases) == 2)
    yacht = [tile.kind for tile in state.edition.tiles].index("yacht")
    assert check(state, c.Swap(swap.trade, swap.tile, yacht))
    assert check(play(state, swap)[0], swap)


def test_H4_the_stakes_of_crossing_are_a_point_more_and_a_lone_winner():
    game = Game()
    child = game.member(YELLOW)
    game.put(child, EDITION.highway.last - 4, haul=Tokens(red=5))
    game.skip_to_move(child)
    game.move(4)
    crossing, back = stakes(game.state, c.Cross()), stakes(game.state, c.GoHome())
    assert (crossing.points, crossing.result.overall, crossing.result.individual) == (
        ((YELLOW, -1, -2),),
        "individual",
        child,
    )
    assert (back.points, back.result.overall, back.result.team) == ((), "points", (1, 2, 3))
    assert stakes(game.state, c.Pass()) is None


def test_H7_the_stakes_of_a_hire_are_the_fee_and_a_point():
    game = Game()
    game.put(game.member(RED), EDITION.highway.red_zone[0])
    game.give(YELLOW, Tokens(yellow=9))
    assert game.pending == d.ChooseAction(YELLOW)
    found = stakes(game.state, propose_hire(game.state, YELLOW, game.state.travellers()[0]))
    assert (found.points, found.tokens, found.result.team) == (
        ((YELLOW, 0, 1),),
        ((YELLOW, 9, 2),),
        (YELLOW,),
    )


def test_R3_there_is_no_choice_in_a_purse_of_one_colour_or_in_all_of_it():
    def choice(tokens, value):
        game = Game()
        game.give(YELLOW, tokens)
        return leaves_a_choice(game.state, d.Due(PURSES[YELLOW], BAZAR, value, YELLOW))

    assert not (choice(Tokens(5), 2) or choice(Tokens(1, 1), 2))
    assert choice(Tokens(2, 1), 2) and choice(Tokens(coltan=1), 2)
    assert leaves_a_choice(Game().state, d.Due(BANK, PURSES[YELLOW], 2, YELLOW))


def test_T6_a_swap_is_offered_for_an_extra_unless_it_scores_nothing():
    state = next(markets(0))
    tiles = state.edition.tiles
    extra = [tile.kind for tile in tiles].index("extra")
    assert tiles[extra].price == Tokens(yellow=4, white=4)
    others = tuple(n for n in range(len(tiles)) if n != extra and tiles[n].kind != "yacht")
    purses = Tokens(yellow=8), Tokens(white=12), Tokens(), Tokens()
    families = (replace(f, tokens=t, tiles=others) for f, t in zip(state.families, purses, strict=True))
    state = replace(state, families=tuple(families))
    trade = c.Trade(c.Offer(0, Tokens(yellow=4)), c.Offer(1, Tokens(white=4)))
    assert c.Swap(trade, extra, extra) in propose_swaps(state)
    worthless = tuple(replace(tile, points=0) for tile in tiles)
    assert propose_swaps(replace(state, edition=replace(state.edition, tiles=worthless))) == []
