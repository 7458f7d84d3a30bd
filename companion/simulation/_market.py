"""How bots buy, trade and get out of debt."""

from random import Random

from companion.engine import (
    NOTHING,
    PURSES,
    Command,
    State,
    Tokens,
    check,
    gift_left,
    legal_commands,
    propose,
    resale_value,
    seat_from,
    unmet_prerequisite,
)
from companion.engine import commands as c
from companion.engine import decisions as d
from companion.simulation._averages import Averages
from companion.simulation._styles import Temper

# A family with this many tiles has something to lose to the Cataclismo.
_WORTH_INSURING = 5
# Few will make the trade that hands a rival the game.
_KINGMAKING = 0.15


class Shoppers:
    """The four families in the market."""

    def __init__(self, averages: Averages, tempers: list[Temper], rng: Random, allies: list[int]) -> None:
        self._averages, self._tempers, self._rng, self._allies = averages, tempers, rng, allies
        self._wanted = averages.wanted

    def in_market(self, state: State, market: d.Market, closing: bool) -> Command:
        """The next purchase or trade, going round from the last buyer. `closing`: time is nearly up."""
        if self._allies and (gift := self._pool(state)):
            return gift
        order = seat_from(state, market.family)
        if state.rules.market == "active_only":
            order = order[:1]
        if market.bought and market.bought[-1] in order:
            order = order[order.index(market.bought[-1]) + 1 :]
        for family in order:
            if family in market.bought or not state.families[family].standing:
                continue
            if command := self._shop(state, family, closing):
                return command
        return c.CloseMarket()

    def _pool(self, state: State) -> c.Trade | None:
        """An ally hands the first of them all that it can spare, or that a cap allows."""
        leader, *others = self._allies
        for ally in others:
            spare = state.families[ally].tokens.value - self._tempers[ally].reserve
            allowed = gift_left(state, ally)
            value = spare if allowed is None else min(spare, allowed)
            if value > 0 and state.families[ally].standing and state.families[leader].standing:
                gift = propose(state, d.Due(PURSES[ally], PURSES[leader], value, leader))
                return c.Trade(c.Offer(ally, gift), c.Offer(leader))
        return None

    def _wants(self, state: State, family: int, closing: bool = False) -> list[int]:
        """The tiles that the family may build and would like, best first."""
        built, tiles = state.families[family].tiles, state.edition.tiles
        temper = self._tempers[family]
        wary = temper.insures and not state.cataclysm_came and len(built) >= _WORTH_INSURING
        key = (built, wary, closing, temper.extras)
        if key not in self._wanted:
            kinds = {"room", "extra"} if temper.extras else set()
            if state.count(family, "room") < self._averages.rooms:
                kinds.add("room")
            if wary:
                kinds.add("bunker")
            self._wanted[key] = [
                n
                for n in self._averages.wishes
                if n not in built
                and (n in self._averages.house or tiles[n].kind in kinds or (closing and tiles[n].points))
                and not unmet_prerequisite(state, family, n)
            ]
        return self._wanted[key]

    def _shop(self, state: State, family: int, closing: bool) -> Command | None:
        held, tiles = state.families[family].tokens, state.edition.tiles
        worth, within_reach = held.value, []
        values, reserve = self._averages.values, self._tempers[family].reserve
        if worth < self._averages.cheapest:
            return None
        for number in self._wants(state, family, closing):
            tile = tiles[number]
            if worth - values[number] >= (0 if tile.kind == "yacht" else reserve):
                if held.covers(tile.price):
                    return c.Buy(family, number)
                within_reach.append(number)
        if not within_reach:
            return None
        goal = min(within_reach, key=lambda n: held.lacking(tiles[n].price).value)
        return self._trade_for(state, family, goal)

    def _position(self, state: State, family: int) -> tuple[Tokens, Tokens]:
        """What the family lacks for the tile nearest its reach, and what it holds beyond that price."""
        held, tiles = state.families[family].tokens, state.edition.tiles
        prices = [tiles[n].price for n in self._wants(state, family)] or [NOTHING]
        lacks = list(map(held.lacking, prices))
        values = [lack.value for lack in lacks]
        nearest = values.index(min(values))
        return lacks[nearest], held.beyond(prices[nearest])

    def _trade_for(self, state: State, family: int, goal: int) -> c.Trade | None:
        """An even swap of spare tokens for those that `goal` lacks.

        It is offered first to a family that it would help too, which accepts; another agrees by temper.
        """
        held, tile = state.families[family].tokens, state.edition.tiles[goal]
        lacking, spare = held.lacking(tile.price), held.beyond(tile.price)
        favours = []
        for other in state.standing():
            if other == family or (tile.kind == "yacht" and self._rng.random() >= _KINGMAKING):
                continue
            if not any(map(min, lacking, state.families[other].tokens)):
                continue
            wanted, offered = self._position(state, other)
            got = Tokens(*map(min, lacking, offered))
            if got.value and (given := _colours_worth(spare, got.value, wanted)):
                trade = c.Trade(c.Offer(family, given), c.Offer(other, got))
                if any(map(min, given, wanted)):
                    return trade
                favours.append(trade)
        return next((t for t in favours if self._rng.random() < self._tempers[t.second.family].trades), None)

    def in_debt(self, state: State, debt: d.Debt) -> Command:
        """Sell a room to a neighbour for more than the bank gives; else the cheapest tile; else disband."""
        tiles = state.edition.tiles
        sales = [command for command in legal_commands(state) if isinstance(command, c.Sell)]
        if not sales:
            return c.Disband()
        sale = min(sales, key=lambda sale: tiles[sale.tile].price.value)
        price = resale_value(tiles[sale.tile]) + 1
        for other in state.standing():
            temper = self._tempers[other]
            if state.families[other].tokens.value >= price + temper.reserve:
                paid = propose(state, d.Due(PURSES[other], PURSES[debt.family], price, other))
                trade = c.Trade(c.Offer(debt.family, rooms=(sale.tile,)), c.Offer(other, paid))
                if not check(state, trade) and self._rng.random() < temper.trades:
                    return trade
        return sale


def _colours_worth(spare: Tokens, value: int, wanted: Tokens) -> Tokens | None:
    """That many colour tokens, if there are enough: those `wanted` first, then from the largest heaps."""
    left, taken = list(spare[:4]), [0, 0, 0, 0]
    if sum(left) < value:
        return None
    for _ in range(value):
        welcome = (colour for colour in range(4) if left[colour] and taken[colour] < wanted[colour])
        colour = next(welcome, left.index(max(left)))
        left[colour] -= 1
        taken[colour] += 1
    return Tokens(*taken)
