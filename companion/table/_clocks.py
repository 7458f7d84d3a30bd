"""A table's clocks: which runs during which decision, how moves wind them, and when one runs out."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Literal, NamedTuple

from companion.engine import State, commands, decisions, events
from companion.engine.commands import Clock
from companion.table._history import Move

_log = logging.getLogger(__name__)

DEBRIEF_S = 10 * 60
_SLEEP_GAP_S = 5.0

Alert = Literal["overtime", "slept"]


class Dial(NamedTuple):
    """The clock to show. `left` goes below zero in overtime."""

    name: Clock
    left: float
    full: float
    running: bool


def counting(state: State) -> Clock | None:
    """The clock that the pending decision runs, besides the game's. See T4."""
    pending = state.pending
    if isinstance(pending, decisions.ClaimTurn):
        return "claim"
    if isinstance(pending, decisions.ChooseAction | decisions.Market):
        return "turn"
    if isinstance(pending, decisions.Answer) and not pending.stopped:
        return "answer"
    return None


def has_step_clock(state: State) -> bool:
    return isinstance(state.pending, decisions.ClaimTurn | decisions.Answer)


def wound(move: Move, after: State) -> tuple[float, float]:
    """What is left of the turn, and of the claim or answer, just after a move."""
    turn_s, step_s = move.turn_s, move.step_s
    for event in move.events:
        match event:
            case events.TurnStarted():
                turn_s = after.edition.clocks.turn_s
            case events.Asked(decisions.ClaimTurn()):
                step_s = after.edition.clocks.claim_s
            case events.ClockStarted(seconds=seconds):
                step_s = seconds
            case events.ClockSet(seconds) if has_step_clock(after):
                step_s = seconds
            case events.ClockSet(seconds):
                turn_s = seconds
    return turn_s, step_s


class TableClocks(ABC):
    """The time that has been played, and what is left of the turn, of the claim or answer, and in the room.

    Set `entering` while something is being entered, so that no clock cuts it short (T7, E1). Without
    `room_ends_game`, the time to leave the room ends nothing, and only makes it `out_of_room`.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self.entering = self.paused = False
        self.played_s = self._turn_s = self._step_s = 0.0
        self.room_s: float | None = None
        self.room_ends_game = True
        self._clock, self._now = clock, clock()
        self._alerts: list[Alert] = []

    @property
    @abstractmethod
    def state(self) -> State:
        """The game, which says which clocks run."""

    def pause(self, paused: bool = True) -> None:
        self._run_clocks(self._clock())
        self.paused = paused

    @property
    def game_left(self) -> float:
        left = self.state.length_s - self.played_s
        return left if self.room_s is None else min(left, self.room_s - DEBRIEF_S)

    @property
    def out_of_room(self) -> bool:
        """Whether the game would go on, but for the time to leave the room."""
        state = self.state
        ending = state.time_up or state.last_round or state.finished or self.played_s >= state.length_s
        return self.game_left <= 0 and not (ending or self.room_ends_game)

    @property
    def game_running(self) -> bool:
        return not self.paused and self.state.round > 0 and not self.state.finished

    def dial(self) -> Dial:
        """The clock that matters to the pending decision; the game's where no other does."""
        state, clocks = self.state, self.state.edition.clocks
        running = not self.paused and counting(state) is not None
        if isinstance(state.pending, decisions.ClaimTurn):
            return Dial("claim", self._step_s, clocks.claim_s, running)
        if isinstance(state.pending, decisions.Answer):
            return Dial("answer", max(0, self._step_s), state.pending.seconds, running)
        if counting(state) or (state.card and not state.finished):
            return Dial("turn", self._turn_s, clocks.turn_s, running)
        return Dial("game", self.game_left, state.length_s, self.game_running)

    def _expired(self) -> commands.TimeUp | None:
        state, clock = self.state, counting(self.state)
        if self.game_left <= 0 and not (
            state.time_up or state.last_round or self.entering or self.out_of_room
        ):
            return commands.TimeUp("game")
        if clock == "turn":
            passes = self._turn_s <= 0 and state.rules.strict_clock and not self.entering
            return commands.TimeUp(clock) if passes else None
        return commands.TimeUp(clock) if clock and self._step_s <= 0 else None

    def _run_clocks(self, now: float) -> None:
        gap = now - self._now
        if gap <= 0:
            return
        self._now = now
        if self.room_s is not None:
            self.room_s -= gap
        if not self.game_running:
            return
        if gap > _SLEEP_GAP_S:
            self.paused = True
            self._alerts.append("slept")
            return
        self.played_s += gap
        clock = counting(self.state)
        if clock == "turn":
            if 0 < self._turn_s <= gap:
                _log.info("Overtime in round %d", self.state.round)
                self._alerts.append("overtime")
            self._turn_s -= gap
        elif clock:
            self._step_s -= gap
