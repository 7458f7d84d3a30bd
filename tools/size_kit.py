"""Play games with bots, and say how often the printed kit would have had enough of every piece.

python tools/size_kit.py [GAMES [SEED [EDITION_DIR]]]
"""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from companion.editions import BUILTIN_EDITIONS, builtin_edition, load_edition
from companion.engine import Edition, HouseRules, Refusal, State, Tokens, deal_players, play, shuffled_start
from companion.engine import commands as c
from companion.paper._piece_counts import Stock, Supply, stock
from companion.simulation import BotTable, seconds_for

# Games take these in turn. A pace of 0.75 is a table that needs a quarter less time for everything.
TABLES = [
    (players, HouseRules(common_good=common_good), pace)
    for players in (8, 12, 16)
    for common_good in (False, True)
    for pace in (1, 0.75)
]


def states(edition: Edition, number: int, seed: int) -> Iterator[State]:
    players, rules, pace = TABLES[number % len(TABLES)]
    rng = Random(f"kit/{seed}/{number}")
    bots, state, elapsed_s = BotTable(rng), State(edition), 0.0
    command: c.Command = shuffled_start(edition, deal_players(players, rng), rng, rules)
    while True:
        outcome = play(state, command)
        assert not isinstance(outcome, Refusal), outcome
        yield (state := outcome[0])
        if state.finished:
            return
        command = bots.choose(state, elapsed_s)
        if state.round and not state.time_up:
            elapsed_s += pace * seconds_for(state, command, rng)
            if elapsed_s >= state.length_s:
                command = c.TimeUp("game")


def covers(supply: Supply, heaps: Sequence[int]) -> bool:
    """Whether all the heaps can be laid out at once. A big piece cannot be shared between two."""
    laid = 0
    for worth, count in reversed(supply.items()):
        laid += worth * min(count, sum(heap // worth for heap in heaps) - laid // worth)
    return laid == sum(heaps)


def needs(state: State, kit: Stock) -> Iterator[tuple[str, int, bool]]:
    """Each piece, how many are in use, and whether the kit has them."""
    holdings = [state.bazar, *(f.tokens for f in state.families), *(p.haul for p in state.players)]
    for name, supply, heaps in zip(Tokens._fields, kit.tokens, zip(*holdings, strict=True), strict=True):
        yield name, sum(heaps), covers(supply, heaps)
    awards = [family.awards for family in state.families]
    yield "awards", sum(awards), covers(kit.awards, awards)
    doubles = max(family.double_turns for family in state.families)
    yield "double turns", doubles, doubles <= kit.double_turns
    away = [player for player in state.players if player.place == "highway"]
    hires = max(Counter(p.employer for p in away if p.employer is not None).values(), default=0)
    yield "contracts", hires, hires <= kit.contracts
    homeward = sum(player.homeward for player in away)
    yield "homeward", homeward, homeward <= kit.homeward


def trial(edition: Edition, games: int, seed: int) -> tuple[list[set[str]], Counter[str]]:
    """The pieces that ran out in each game, and the most of each that were ever in use."""
    kit, short, most = stock(edition), [], Counter[str]()
    for number in range(games):
        lacking, seen = set(), None
        for state in states(edition, number, seed):
            if seen == (seen := (state.families, state.players, state.bazar)):
                continue
            for name, used, enough in needs(state, kit):
                most[name] = max(most[name], used)
                if not enough:
                    lacking.add(name)
        short.append(lacking)
    return short, most


def main(games: str = "1800", seed: str = "1", folder: str = "") -> None:
    for edition in [load_edition(Path(folder))] if folder else map(builtin_edition, BUILTIN_EDITIONS):
        short, most = trial(edition, int(games), int(seed))
        print(f"{edition.name}: enough in {short.count(set())} of {games} games\n{stock(edition)}")
        for name, used in most.items():
            print(f"  {name}: at most {used} in use; ran out in {sum(name in game for game in short)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
