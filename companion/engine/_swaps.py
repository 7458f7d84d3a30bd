"""Swaps: fair trades after which both families can build, or one can, or one is nearer to it (T5, T6)."""

from collections.abc import Iterator

from companion.engine._market import check_swap, next_tile, shortfall, unmet_prerequisite
from companion.engine._state import State
from companion.engine._tokens import COLOURS, NOTHING, Tokens
from companion.engine.commands import Offer, Swap, Trade
from companion.engine.decisions import Market

_MOST_UNEVEN = 2  # of value, where both build and the side that gives less has nothing more to spare

_Goal = tuple[int, Tokens]  # a tile, and the tokens that a family lacks for it


def _goals(state: State, market: Market, family: int) -> list[_Goal]:
    """The rooms, the Taller and the scoring extras that only colours keep the family from building now."""
    held = state.families[family]
    return [
        (n, lacks)
        for n, tile in enumerate(state.edition.tiles)
        if (tile.kind in ("room", "workshop") or (tile.kind == "extra" and tile.points))
        and family not in market.bought
        and n not in held.tiles
        and tile.price.value <= held.tokens.value + _MOST_UNEVEN
        and not unmet_prerequisite(state, family, n)
        and (lacks := shortfall(state, family, n)) != NOTHING
    ]


def _spare(state: State, family: int, tile: int | None) -> Tokens:
    held = state.families[family].tokens
    return held if tile is None else held.beyond(state.edition.tiles[tile].price)


def _topped_up(gift: Tokens, value: int, spare: Tokens, welcome: Tokens = NOTHING) -> Tokens:
    """Towards that value with `spare` colours: the `welcome` ones first, then from the largest heaps."""
    colours = range(len(COLOURS))
    while gift.value < value and (left := [n for n in colours if spare[n] > gift[n]]):
        colour = max(left, key=lambda n: (gift[n] < welcome[n], spare[n] - gift[n]))
        gift = gift.plus(Tokens.of(COLOURS[colour], 1))
    return gift


def _candidates(state: State, family: int, partner: int, goals: dict[int, list[_Goal]]) -> Iterator[Swap]:
    """A partner that does not build gets as much as it gives, and keeps what its next tile needs."""
    ours, theirs = state.families[family].tokens, state.families[partner].tokens
    saving_for = next_tile(state, partner)
    welcome = NOTHING if saving_for is None else shortfall(state, partner, saving_for)
    on_offer = _spare(state, partner, saving_for)
    for tile, lacks in goals[family]:
        spare = _spare(state, family, tile)
        for other, wants in goals[partner]:
            if ours.covers(wants) and theirs.covers(lacks):
                given = _topped_up(wants, lacks.value, spare)
                got = _topped_up(lacks, wants.value, _spare(state, partner, other))
                if abs(given.value - got.value) <= _MOST_UNEVEN:
                    yield Swap(Trade(Offer(family, given), Offer(partner, got)), tile, other)
        enough = on_offer.covers(lacks)
        got = lacks if enough else Tokens(*map(min, lacks, on_offer))
        given = _topped_up(NOTHING, got.value, spare, welcome)
        if given.value == got.value > 0 and (enough or tile == next_tile(state, family)):
            yield Swap(Trade(Offer(family, given), Offer(partner, got)), tile if enough else None)


def _rank(swap: Swap) -> tuple[int, int, int]:
    given, got = swap.trade.first.tokens.value, swap.trade.second.tokens.value
    return -len(swap.purchases), abs(given - got), given + got


def propose_swaps(state: State) -> list[Swap]:
    """The best with each partner for each family, best first: more is built, it is even, it is small."""
    if not isinstance(market := state.pending, Market):
        return []
    goals = {family: _goals(state, market, family) for family in state.standing()}
    found: list[Swap] = []
    for family, partner in ((a, b) for a in goals for b in goals if a != b and goals[a]):
        ranked = sorted(_candidates(state, family, partner, goals), key=_rank)
        found += filter(None, [next((swap for swap in ranked if not check_swap(state, market, swap)), None)])
    return sorted(found, key=_rank)
