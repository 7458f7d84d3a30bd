"""Bots play a whole game on the real screen. The session says which offer leads to each of their moves."""

from collections.abc import Sequence
from random import Random
from typing import Protocol

from companion.display import App
from companion.engine import Command, State, dice_wanted, events, propose_swaps
from companion.engine import commands as c
from companion.engine import decisions as d
from companion.session import transfers
from companion.simulation import BotTable, seconds_for
from companion.table import Table
from companion.ui import AUDIENCE, REACTION_S, Step

_LOOK_S = 4.0
_MOST_STEPS = 200  # to one move


class Hands(Protocol):
    """How the bots reach the app."""

    app: App

    def wait(self, seconds: float) -> None: ...

    def press(self, *keys: str) -> None: ...

    def buzz(self, *seats: int) -> None: ...

    def throw(self, dice: Sequence[tuple[str, int]]) -> bool:
        """Throw (colour, value) dice under the camera; true once the game has taken the throw."""


def _as_swap(state: State, command: Command) -> Command:
    """A family that is about to trade for a tile takes the swap with that partner, if there is one."""
    if not isinstance(command, c.Trade):
        return command
    pair = command.first.family, command.second.family
    swaps = {(swap.trade.first.family, swap.trade.second.family): swap for swap in propose_swaps(state)}
    return swaps.get(pair, command)


class Demo:
    def __init__(self, hands: Hands, seed: int) -> None:
        self.hands = hands
        self._rng = Random(seed)
        self._bots = BotTable(self._rng)

    @property
    def table(self) -> Table:
        assert self.hands.app.controller.table
        return self.hands.app.controller.table

    @property
    def state(self) -> State:
        return self.table.state

    @property
    def step(self) -> Step:
        return self.hands.app.controller.view(AUDIENCE).step

    @property
    def family_turns(self) -> int:
        return sum(
            isinstance(event, events.TurnStarted) for move in self.table.moves for event in move.events
        )

    @property
    def token_moves(self) -> int:
        """How many times the screen has asked for real tokens to change hands."""
        moves = (self.table.move(number) for number in range(1, self.table.position + 1))
        return sum(len(transfers(after, move.events)) for _before, move, after in moves)

    def choose(self, part: str) -> None:
        """Press the key that the screen shows for an offer; where it shows none, Tab to it."""
        app = self.hands.app
        if (control := app.control(part)) is None:
            raise LookupError(f"the screen «{self.step.name}» does not offer {part}")
        if not (control.key or control.default):
            self._focus(part)
        self.hands.press(control.key or "enter")

    def _focus(self, part: str) -> None:
        app = self.hands.app
        while app.screen.focus != [each.tag for each in app.compositor.controls("screen")].index(part):
            self.hands.press("tab")

    def set_up(self, players: int, *, no_tokens: bool = False) -> None:
        hands = self.hands
        hands.wait(_LOOK_S)
        self.choose("new")
        hands.press(*str(players))
        if no_tokens:
            self._focus("no_tokens")
            hands.press("right")
        while not hands.app.controller.table:
            hands.wait(_LOOK_S)
            self.choose(next(offer.id for offer in self.step.offers if offer.default))

    def play(self) -> None:
        while not self.state.finished:
            self.play_one()
        self.watch()
        self.hands.wait(_LOOK_S)

    def watch(self) -> None:
        """Sit through what is shown of the last move. Only what waits to be handed over takes a press."""
        while (step := self.step).passing or (step.holds_clocks and not step.page):
            self.hands.wait(1 if step.passing else _LOOK_S)
            if not step.passing:
                self.choose("next")

    def debrief(self) -> None:
        while any(offer.id == "next" and not offer.dimmed for offer in self.step.offers):
            self.choose("next")
            self.hands.wait(_LOOK_S)
            self.take_part()
            self.hands.wait(_LOOK_S)

    def take_part(self) -> None:
        """Do what the debrief's slide in view asks of the room."""

    def next_move(self) -> tuple[Command, float]:
        """And how long a table would take over it."""
        state = self.state
        command = _as_swap(state, self._bots.choose(state, self.table.played_s))
        nothing_to_count = isinstance(command, c.Pay) and state.rules.no_tokens
        return command, REACTION_S if nothing_to_count else seconds_for(state, command, self._rng)

    def play_one(self) -> None:
        """Wait as long as a table would take over the pending decision, and then answer it."""
        hands, position = self.hands, self.table.position
        played_s, (command, seconds) = self.table.played_s, self.next_move()
        self.watch()
        hands.wait(max(REACTION_S, seconds - (self.table.played_s - played_s)))
        if self.table.position == position:
            self.make(command)

    def make(self, command: Command) -> None:
        """With buzzers and dice where the players would use them, and otherwise with keys."""
        hands, state, position = self.hands, self.state, self.table.position
        if isinstance(command, c.Throw):
            thrown = zip(dice_wanted(state), command.faces, strict=True)
            hands.throw([(hand.colour, face) for hand, faces in thrown for face in faces])
        elif isinstance(command, c.Buzz):
            rivals = state.pending.families if isinstance(state.pending, d.ClaimTurn) else ()
            hands.buzz(command.family, *(rival for rival in rivals if rival != command.family))
        elif isinstance(command, c.Pledge):
            hands.buzz(*command.families)
        # A clock may move the game on between two keys.
        for _step in range(_MOST_STEPS):
            if self.table.position != position:
                return
            ways = hands.app.controller.ways(AUDIENCE, command)
            if not ways or (isinstance(command, c.Pay) and state.rules.no_tokens):  # it pays itself
                hands.wait(1)
            elif typed := ways[0][1]:
                hands.press(*str(typed))
            else:  # a market's shelf comes after the way to the whole list
                self.choose(ways[-1 if isinstance(command, c.Buy | c.Swap) else 0][0])
        raise RuntimeError(f"the screen «{self.step.name}» did not take {command}")
