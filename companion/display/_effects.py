"""What a move sets off: tokens that fly, pawns that walk, and a sound. None of it holds up the game."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion._emblems import RESOURCES
from companion.engine import Account, Event, State, decisions
from companion.engine import events as ev

_FLIGHT_S = 0.7
_BETWEEN_TOKENS_S = 0.06
_MOST_TOKENS_SHOWN = 3  # of one resource in one transfer
_WALK_S = 1.1


class Flight(NamedTuple):
    source: Account
    target: Account
    resource: str
    leaves_at: float


class Effects:
    def __init__(self) -> None:
        self._flights: list[Flight] = []
        self._walks: dict[int, int] = {}
        self._began = 0.0

    def clear(self) -> None:
        self._flights, self._walks = [], {}

    def start(self, before: State, events: Sequence[Event], after: State, now: float) -> None:
        self._began = now
        self._walks = {
            player: before.players[player].square
            for player in before.travellers()
            if after.players[player].place == "highway"
            and after.players[player].square != before.players[player].square
        }
        for moved in (event for event in events if isinstance(event, ev.TokensMoved)):
            shown = [
                name
                for name, count in zip(RESOURCES, moved.tokens, strict=True)
                for _ in range(min(count, _MOST_TOKENS_SHOWN))
            ]
            leaves_at = now + (_WALK_S if moved.cause == "square" else 0)
            self._flights += [
                Flight(moved.source, moved.target, name, leaves_at + n * _BETWEEN_TOKENS_S)
                for n, name in enumerate(shown)
            ]

    def moving(self, now: float) -> bool:
        ends = [flight.leaves_at + _FLIGHT_S for flight in self._flights]
        return now < max([*ends, self._began + _WALK_S * bool(self._walks)])

    def flying(self, now: float) -> Iterator[tuple[Flight, float]]:
        """Each token in the air, with how far along it is, from 0 to 1."""
        for flight in self._flights:
            if 0 <= (along := (now - flight.leaves_at) / _FLIGHT_S) < 1:
                yield flight, along * along * (3 - 2 * along)

    def squares(self, state: State, now: float) -> tuple[tuple[int, float], ...]:
        """Each traveller, with where on the highway the pawn is at this instant."""
        along = min(1, (now - self._began) / _WALK_S)
        ends = ((player, state.players[player].square) for player in state.travellers())
        return tuple(
            (player, end + (self._walks.get(player, end) - end) * (1 - along)) for player, end in ends
        )


def _sound(event: Event) -> str | None:
    match event:
        case ev.Asked(decisions.Over()):
            return "fanfare"
        case ev.CataclysmStruck() | ev.Disbanded():
            return "disaster"
        case ev.ClockStopped(buzzed=False) | ev.TimeRanOut() | ev.TurnEnded(by_clock=True):
            return "time"
        case ev.Answered(right=right):
            return "right" if right else "wrong"
        case ev.Departed() | ev.Crossed() | ev.CameHome() | ev.Hired() | ev.LastRoundCalled(on=True):
            return "road"
        case ev.Built():
            return "built"
        case ev.TokensMoved():
            return "tokens"
    return None


def sound_of(events: Sequence[Event]) -> str | None:
    """The sound of a move's most important event."""
    sounds = {_sound(event) for event in events}
    by_importance = ("fanfare", "disaster", "time", "right", "wrong", "road", "built", "tokens")
    return next((sound for sound in by_importance if sound in sounds), None)
