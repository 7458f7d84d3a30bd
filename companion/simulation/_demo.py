"""Bots play a whole game on the real screen, as a facilitator and four families would."""

from random import Random

from companion.display._prompts._interludes import LATE_ENTER_S, Announcement, ThrowShown
from companion.engine import Command, Reto, State, Tokens, dice_wanted, events, legal_commands
from companion.engine import commands as c
from companion.engine import decisions as d
from companion.simulation._bots import BotTable
from companion.simulation._demo_rig import Rig
from companion.simulation._pace import seconds_for

_LOOK_S = 4.0
_MOST_DEBRIEF_PAGES = 30


class Demo:
    def __init__(self, rig: Rig, seed: int) -> None:
        self.rig = rig
        self._rng = Random(seed)
        self._bots = BotTable(self._rng)

    @property
    def state(self) -> State:
        assert self.rig.app.game
        return self.rig.app.game.state

    @property
    def family_turns(self) -> int:
        assert self.rig.app.game
        moves = self.rig.app.game.table.moves
        return sum(isinstance(event, events.TurnStarted) for move in moves for event in move.events)

    def set_up(self, players: int) -> None:
        rig = self.rig
        rig.wait(_LOOK_S)
        rig.choose("new")
        rig.press(*str(players))
        while not rig.app.game:
            rig.wait(_LOOK_S)
            rig.press("enter")

    def play(self) -> None:
        while not self.state.finished:
            self.play_one()
        self.rig.wait(_LOOK_S)

    def debrief(self) -> None:
        rig = self.rig
        rig.choose("debrief")
        for _page in range(_MOST_DEBRIEF_PAGES):
            rig.wait(_LOOK_S * 2)
            if not rig.control("next"):
                return
            rig.choose("next")

    def play_one(self) -> None:
        """Wait as long as a table would take over the pending decision, and then answer it."""
        rig, game = self.rig, self.rig.app.game
        assert game
        state, position = game.state, game.position
        command = self._bots.choose(state, game.table.played_s)
        seconds = seconds_for(state, command, self._rng)
        shown = rig.app.screen
        rig.wait(min(seconds, _LOOK_S))
        if isinstance(shown, Announcement):
            rig.press("enter")
        rig.wait(seconds - _LOOK_S)
        while rig.app.screen is shown and isinstance(shown, ThrowShown):
            rig.wait(1)
        if isinstance(shown, ThrowShown):
            rig.wait(LATE_ENTER_S - max(0, seconds - _LOOK_S))
        # A clock may have moved the game on meanwhile, and may again between two keys.
        if game.position == position:
            try:
                self._perform(state, command)
            except LookupError:
                if game.position == position:
                    raise
        if game.position == position:
            raise RuntimeError(f"the screen «{rig.app.screen.name}» did not take {command}")

    def _perform(self, state: State, command: Command) -> None:
        rig, card = self.rig, state.drawn_card
        match command:
            case c.Throw(faces):
                self._throw(state, faces)
            case c.Buzz(family):
                rivals = state.pending.families if isinstance(state.pending, d.ClaimTurn) else ()
                rig.buzz(family, *(rival for rival in rivals if rival != family))
            case c.Pledge(families):
                rig.buzz(*families)
                rig.press("enter")
            case c.PlayDesafio():
                self._choose("rival", command)
            case c.Send():
                self._choose("send", command)
            case c.Buy(family) if not rig.control(command):
                self._choose(("family", family), command)
            case c.Hire(player):
                offered = next(
                    hire
                    for hire in legal_commands(state)
                    if isinstance(hire, c.Hire) and hire.player == player
                )
                self._choose("hire", offered, offered)
            case c.Sell(tile):
                offered_sale = next(
                    sale for sale in legal_commands(state) if isinstance(sale, c.Sell) and sale.tile == tile
                )
                self._choose(offered_sale, offered_sale)
            case c.Verdict() if rig.control("reveal") and isinstance(card, Reto) and card.solution:
                self._choose("reveal", command)
            case c.Pay():
                rig.press("enter")
            case c.Trade(first, second):
                self._trade(state, first, second)
            case c.EnterContribution(value):
                rig.press(*str(value), "enter")
            case c.EnterShare(share) if not rig.control(command):
                rig.choose("percent")
                rig.press(*str(share.of(100)), "enter")
            case _:
                rig.choose(command)
        if rig.control("confirm"):
            rig.wait(_LOOK_S)
            rig.choose("confirm")

    def _choose(self, *tags: object) -> None:
        for tag in tags:
            self.rig.choose(tag)

    def _throw(self, state: State, faces: tuple[tuple[int, ...], ...]) -> None:
        """Under the camera; typed if there is none, or if it declines."""
        rig = self.rig
        dice = [
            (hand.colour, face)
            for hand, shown in zip(dice_wanted(state), faces, strict=True)
            for face in shown
        ]
        if rig.room.camera and rig.throw(dice):
            return
        if rig.app.screen.entering:
            rig.press("esc")
        rig.press(*(str(face) for _colour, face in dice))

    def _trade(self, state: State, first: c.Offer, second: c.Offer) -> None:
        rig = self.rig
        rig.choose("trade")
        if isinstance(state.pending, d.Debt):
            first, second = (first, second) if first.family == state.pending.family else (second, first)
        else:
            rig.choose(("family", first.family))
        rig.choose(("family", second.family))
        for side, offer in enumerate((first, second)):
            for resource, count in zip(Tokens._fields, offer.tokens, strict=True):
                self._choose(*[("give", side, resource)] * count)
            self._choose(*(("room", side, room) for room in offer.rooms))
        rig.choose(c.Trade(first, second))
