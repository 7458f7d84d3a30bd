"""Who pressed first."""

import random
from collections.abc import Collection

from companion.buttons._signals import Margin, Pressed, Won

TIE_S = 0.0001  # Closer than this, the order only shows which interrupt was served first.
MARGIN_WAIT_S = 1.0


class TieBreaker:
    """Gives a tie to whoever has gone longest without winning one; among equals, by a repeatable lot."""

    def __init__(self) -> None:
        self._winners: list[int] = []

    def pick(self, seats: Collection[int], lot: str) -> int:
        new = sorted(set(seats) - set(self._winners))
        seat = random.Random(lot).choice(new) if new else min(seats, key=self._winners.index)
        self._winners = [*(other for other in self._winners if other != seat), seat]
        return seat


class Race:
    """One chance to buzz, for some seats."""

    def __init__(self, seats: Collection[int], ticket: int, opened_at: float) -> None:
        self.seats = frozenset(seats)
        self.ticket = ticket
        self.opened_at = opened_at
        self.times: dict[int, float] = {}

    def admits(self, seat: int | None, at: float) -> bool:
        return seat in self.seats and at >= self.opened_at

    def enter(self, press: Pressed) -> None:
        if self.admits(press.seat, press.at):
            self.times[press.seat] = min(press.at, self.times.get(press.seat, press.at))

    def decide(self, ties: TieBreaker) -> Won:
        first = min(self.times.values())
        tied = [seat for seat, at in self.times.items() if at - first < TIE_S]
        seat = tied[0] if len(tied) == 1 else ties.pick(tied, lot=f"{self.ticket} {first:.6f}")
        at = self.times[seat]
        others = sorted((time, other) for other, time in self.times.items() if other != seat)
        if not others:
            return Won(self.ticket, seat, at, None, None)
        second_at, second = others[0]
        return Won(self.ticket, seat, at, second, _margin_ms(at, second_at))


class RunnerUpWatch:
    """Waits a moment for the second press of a race that had only one when it was decided."""

    def __init__(self, race: Race, won: Won, now: float) -> None:
        self._race, self._won, self._until = race, won, now + MARGIN_WAIT_S

    def margin(self, press: Pressed) -> Margin | None:
        won = self._won
        if press.seat == won.seat or press.at > self._until or not self._race.admits(press.seat, press.at):
            return None
        return Margin(won.ticket, won.seat, press.seat, _margin_ms(won.at, press.at))


def _margin_ms(first: float, second: float) -> float:
    return 0.0 if second - first < TIE_S else round((second - first) * 1000, 3)
