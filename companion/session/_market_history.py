"""What has been bought and traded in the market that is open, so that no deal is made twice by mistake."""

from msgspec.structs import replace

from companion.engine import State, commands, decisions, events
from companion.table import Move, Table

Terms = frozenset[commands.Offer]  # a trade, whichever side comes first


def terms_of(trade: commands.Trade) -> Terms:
    return frozenset((trade.first, trade.second))


def _market(state: State) -> tuple[type, int] | None:
    pending = state.pending
    return (type(pending), pending.family) if isinstance(pending, decisions.Market | decisions.Debt) else None


def market_opened(table: Table) -> int | None:
    """The number of the move that opened the present market, or debt; None if there is none."""
    market, number = _market(table.state), table.position
    while market and _market(table.move(number)[0]) == market:
        number -= 1
    return number if market else None


def _moves(table: Table, after: int | None) -> list[Move]:
    first = (after or market_opened(table) or table.position) + 1
    return [table.move(number)[1] for number in range(first, table.position + 1)]


def terms_made(move: Move) -> Terms | None:
    """Of the trade that a move was, if it was one."""
    sides: dict[int, commands.Offer] = {}
    for event in move.events:
        if isinstance(event, events.Traded):
            gifts = (event.first, event.first_rooms), (event.second, event.second_rooms)
            sides = {family: commands.Offer(family, rooms=rooms) for family, rooms in gifts}
        elif isinstance(event, events.TokensMoved) and event.cause == "trade":
            sides[event.source.index] = replace(sides[event.source.index], tokens=event.tokens)
    return frozenset(sides.values()) or None


def times_made(table: Table, trade: commands.Trade, after: int | None = None) -> list[Move]:
    """The moves that were this very trade, in this market or else `after` the move of that number."""
    return [move for move in _moves(table, after) if terms_made(move) == terms_of(trade)]


def tile_bought(table: Table, family: int) -> int | None:
    built = (
        event for move in _moves(table, None) for event in move.events if isinstance(event, events.Built)
    )
    return next((event.tile for event in built if event.family == family), None)
