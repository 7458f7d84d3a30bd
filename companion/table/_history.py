"""Every move ever made, as a tree: the line in play, the lines that were dropped, and the names in them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from companion.engine import Edition, Event, State, apply, events
from companion.table._record import Renaming

_WITH_PLAYERS = (events.GameStarted, events.Corrected)


class Guesses(Struct, frozen=True, omit_defaults=True):
    """C12: each (player, option) guessed on the Desafío at that place in the edition's deck.

    They are `closed` once its answer has been shown.
    """

    card: int
    made: tuple[tuple[int, int], ...] = ()
    closed: bool = False


class Move(Struct, frozen=True, omit_defaults=True):
    """One accepted command's events, with the clocks as they stood just before it.

    `at_s` is the time played, `turn_s` what was left of the turn, `step_s` of the claim or the answer.
    A move is `automatic` when a clock made it. The one that settles a Desafío keeps the room's `guesses`.
    """

    events: tuple[Event, ...]
    at_s: float = 0
    turn_s: float = 0
    step_s: float = 0
    automatic: bool = False
    guesses: Guesses | None = None


class Row(NamedTuple):
    """A move as its save has it, with the id of the one before."""

    id: int
    parent: int
    move: Move


Rows = Mapping[int, Row]  # by id


class Dropped(NamedTuple):
    """Moves that were undone and played over: `length` of them, after the `shared` ones, as far as `tip`."""

    tip: int
    shared: int
    length: int
    at_s: float


def line_to(rows: Rows, tip: int) -> list[Row]:
    """Raises `LookupError` if the rows do not lead back to a first move."""
    unvisited = dict(rows)
    line = [unvisited.pop(tip)]
    while line[-1].parent:
        line.append(unvisited.pop(line[-1].parent))
    return line[::-1]


def states_along(edition: Edition, line: Sequence[Row]) -> list[State]:
    """The nth follows the line's first n moves."""
    states = [State(edition)]
    for row in line:
        state = states[-1]
        for event in row.move.events:
            state = apply(state, event)
        states.append(state)
    return states


def dropped_from(rows: Rows, line: Sequence[Row]) -> list[Dropped]:
    """Newest first."""
    reach = {0: (0, 0)} | {row.id: (position, 0) for position, row in enumerate(line, 1)}
    for row in rows.values():
        if row.id not in reach and row.parent in reach:
            shared, count = reach[row.parent]
            reach[row.id] = shared, count + 1
    tips = reach.keys() - {row.parent for row in rows.values()} - {line[-1].id}
    return [
        Dropped(tip, reach[tip][0], reach[tip][1], rows[tip].move.at_s) for tip in sorted(tips, reverse=True)
    ]


def names_in(rows: Rows) -> Iterator[tuple[int, str]]:
    """Each name that a player has in any move, after the player's position."""
    for row in rows.values():
        for event in row.move.events:
            if isinstance(event, _WITH_PLAYERS):
                yield from enumerate(player.name for player in event.players)


def renamed(rows: Rows, renaming: Renaming) -> dict[int, Row]:
    def event_renamed(event: Event) -> Event:
        if not isinstance(event, _WITH_PLAYERS):
            return event
        players = (
            replace(player, name=renaming.name) if number == renaming.player else player
            for number, player in enumerate(event.players)
        )
        return replace(event, players=tuple(players))

    def row_renamed(row: Row) -> Row:
        return row._replace(move=replace(row.move, events=tuple(map(event_renamed, row.move.events))))

    return {id_: row_renamed(row) if id_ <= renaming.through else row for id_, row in rows.items()}
