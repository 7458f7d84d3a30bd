"""How one game unfolds: what is built, traded and owned in each round, and when its milestones come."""

from collections import Counter
from collections.abc import Sequence
from math import inf

from companion.engine import FAMILIES, Event, State, unmet_prerequisite
from companion.engine import events as ev
from companion.engine.decisions import Over

# A family that holds no more than this can do little with its turn.
POOR = 2
# One that builds nothing and holds no more than this for so many minutes is stuck.
STUCK_VALUE, STUCK_MINUTES = 8, 30


def _distance(state: State, family: int) -> float:
    """The value that the family lacks for the nearest room, Taller or Yate that it may build."""
    held, least = state.families[family], inf
    for number, tile in enumerate(state.edition.tiles):
        if tile.kind in ("room", "workshop", "yacht") and number not in held.tiles:
            lacking = held.tokens.lacking(tile.price).value
            if lacking < least and not unmet_prerequisite(state, family, number):
                least = lacking
                if not least:
                    break
    return least


def both_gain(before: State, trade: ev.Traded, after: State) -> bool:
    """Whether a trade brought each side nearer to a tile than it was to any."""
    return all(_distance(after, side) < _distance(before, side) for side in (trade.first, trade.second))


def _house_is_complete(state: State, family: int) -> bool:
    return any(
        tile.kind == "yacht" and not unmet_prerequisite(state, family, number)
        for number, tile in enumerate(state.edition.tiles)
    )


def _has_coltan(state: State) -> bool:
    a, b, c, d = state.families
    return bool(a.tokens.coltan or b.tokens.coltan or c.tokens.coltan or d.tokens.coltan)


class Arc:
    """Show it every move. Its lists have an item a round, and a milestone that never came is at infinity.

    `turns` counts those after round 1, and `away` adds up the share of the players not at home in each.
    `waits` has each family's longest time without a purchase, from the start of the game to its end.
    `stuck` has the families that were ever stuck.
    """

    def __init__(self) -> None:
        self.tiles: list[int] = []
        self.trades: list[int] = []
        self.wealth: list[int] = []
        self.good_trades = 0
        self.house_minute = self.coltan_minute = inf
        self.turns = self.poor_turns = 0
        self.away = 0.0
        self.waits = [0.0 for _ in FAMILIES]
        self._last_purchase = self.waits.copy()
        self.stuck: set[int] = set()
        self._last_had_means = self.waits.copy()

    def _end_wait(self, family: int, minute: float) -> None:
        self.waits[family] = max(self.waits[family], minute - self._last_purchase[family])
        self._last_purchase[family] = minute

    def _see_who_is_stuck(self, state: State, minute: float) -> None:
        """`state` has lasted until this minute."""
        for number, family in enumerate(state.families):
            if family.tokens.value > STUCK_VALUE:
                self._last_had_means[number] = minute
            elif minute - max(self._last_had_means[number], self._last_purchase[number]) >= STUCK_MINUTES:
                self.stuck.add(number)

    def see(self, before: State, events: Sequence[Event], after: State, minute: float) -> None:
        first = events[0]
        if type(first) is ev.TurnStarted and after.round > 1:
            self.turns += 1
            self.poor_turns += after.families[first.family].tokens.value <= POOR
            self.away += sum([player.place != "home" for player in after.players]) / len(after.players)
        same_round = after.round == before.round and type(after.pending) is not Over
        if same_round and after.families is before.families:
            return
        self._see_who_is_stuck(before, minute)
        builders: tuple[int, ...] = ()
        if type(first) is ev.Built:
            builders = (first.family,)
            self.tiles[-1] += 1
            self._end_wait(first.family, minute)
        elif type(first) is ev.Traded:
            builders = (first.first, first.second)
            self.trades[-1] += 1
            self.good_trades += both_gain(before, first, after)
        if self.coltan_minute == inf and _has_coltan(after):
            self.coltan_minute = minute
        if (
            self.house_minute == inf
            and builders
            and any(_house_is_complete(after, family) for family in builders)
        ):
            self.house_minute = minute
        if before.round and not same_round:
            self.wealth.append(sum(after.wealth()))
        if after.finished:
            for family in FAMILIES:
                self._end_wait(family, minute)
        elif not same_round:
            self.tiles.append(0)
            self.trades.append(0)


class Arcs:
    """Many games' arcs. `rounds` has, for each round, the games that reach it and their sums."""

    def __init__(self) -> None:
        self.rounds: list[Counter[str]] = []
        self.trades: list[int] = []
        self.good_trades: list[int] = []
        self.later_trades: list[int] = []
        self.waits: list[float] = []
        self.stuck = 0
        self.turns = self.poor_turns = 0
        self.away = 0.0
        self.final_wealth: list[int] = []
        self.house_minutes: list[float] = []
        self.coltan_minutes: list[float] = []

    def add(self, arc: Arc) -> None:
        self.rounds += [Counter() for _ in arc.tiles[len(self.rounds) :]]
        for sums, tiles, trades, owned in zip(self.rounds, arc.tiles, arc.trades, arc.wealth, strict=False):
            sums["games"] += 1
            sums["tiles"] += tiles
            sums["trades"] += trades
            sums["wealth"] += owned
        self.trades.append(sum(arc.trades))
        self.good_trades.append(arc.good_trades)
        self.later_trades.append(sum(arc.trades[1:]))
        self.waits += arc.waits
        self.stuck += len(arc.stuck)
        self.turns += arc.turns
        self.poor_turns += arc.poor_turns
        self.away += arc.away
        self.final_wealth.append(arc.wealth[-1])
        self.house_minutes.append(arc.house_minute)
        self.coltan_minutes.append(arc.coltan_minute)
