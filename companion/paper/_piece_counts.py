"""How many of each piece a kit has. `tools/size_kit.py` checks these counts against simulated games."""

import math
from statistics import fmean, pstdev
from typing import NamedTuple

from companion.engine import FAMILIES, Edition, Tokens, numbers

# A brisk table's pace, and how many travellers it keeps on the highway.
_ROUND_S, _COPERACHA_S, _TRAVELLERS = 600, 200, 6
# The part of what the Talleres and the Coperachas make that may lie on the table at once.
_UNSPENT = 0.35
_LUCK = 3  # standard deviations above what travellers find on average
# The length of game for which `_TOKENS` single ones are enough.
_USUAL_GAME_S = 90 * 60
_TOKENS, _AWARDS, _CONTRACTS, _HOMEWARD = 33, 22, 5, 6
# Each larger piece stands for `_STEP` of the one below. Beyond `_RICH` in all, every heap needs much change.
_STEP, _FEWEST, _MOST, _RICH = 5, 6, 22, 400

# How many pieces there are of each worth, from 1 up.
Supply = dict[int, int]


class Stock(NamedTuple):
    """`tokens` follow the order of `Tokens`. `double_turns` and `contracts` are for each family."""

    tokens: tuple[Supply, ...]
    awards: Supply
    double_turns: int
    contracts: int
    homeward: int


def _supply(total: float, singles: int) -> Supply:
    """Larger pieces sooner than more sheets of small ones."""
    supply, worth = {1: singles}, _STEP
    while (count := math.ceil((total - sum(each * n for each, n in supply.items())) / worth)) > _MOST:
        plenty = max(singles, 2 * _MOST)
        supply = (
            dict.fromkeys([*supply, worth], plenty) if total > _RICH else supply | {1: plenty, worth: _MOST}
        )
        worth *= _STEP
    return supply | {worth: max(_FEWEST, count)}


def stock(edition: Edition) -> Stock:
    """From what the edition hands out, and how long its game lasts."""
    rounds, squares = edition.clocks.game_s / _ROUND_S, edition.highway.squares
    coperachas = min(edition.clocks.game_s / _COPERACHA_S, len(edition.coperacha) or math.inf)
    yeses = coperachas * (len(FAMILIES) - 1)
    made = rounds * len(FAMILIES) * 2 * numbers.TALLER_YIELD.coltan  # for each family, and the Bazar
    moves, tokens = rounds * _TRAVELLERS, []
    # In a longer game more travellers hold a heap, and every heap needs its change.
    singles = round(_TOKENS * math.sqrt(min(max(1, edition.clocks.game_s / _USUAL_GAME_S), 2)))
    for kind, name in enumerate(Tokens._fields):
        start = sum(family.starting_tokens[kind] for family in edition.families)
        prizes = [square.tokens[kind] for square in squares]
        found = moves * fmean(prizes) + _LUCK * math.sqrt(moves) * pstdev(prizes)
        # C11 gives each family a token a yes, so one of each colour; a Coltán may be broken into as many.
        gained = made if name == "coltan" else made / 2 + yeses * numbers.COMMON_GOOD
        tokens.append(_supply(start + found + _UNSPENT * gained, singles))
    return Stock(tuple(tokens), _supply(yeses, _AWARDS), numbers.DOUBLE_TURNS, _CONTRACTS, _HOMEWARD)
