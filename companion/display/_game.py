"""Joins a table to the room: what is shown of it, and what its buzzers, lamps and camera do."""

import math
from functools import partial
from typing import TYPE_CHECKING

from companion._i18n import _
from companion._wording import caution_text, family_name, narrate, refusal_text
from companion.buttons import LampMode, Margin, Pressed, Signal, Won
from companion.display import _theme as theme
from companion.display._controls import Choice
from companion.display._effects import Effects, sound_of
from companion.display._prompts import interlude_for, prompt_for
from companion.display._prompts._generic import Confirm
from companion.engine import FAMILIES, Command, cautions, check, commands, dice_wanted, events, whose
from companion.table import Table

if TYPE_CHECKING:
    from companion.dice_vision import Throw
    from companion.display._app import App

_DISK_WAIT_S = 0.004  # what one frame can spare
_DISK_STALL_S = 1.5
_RACE_AFTERMATH_S = 1.5
_ASIDES = (events.LastRoundCalled, events.TimeRanOut)  # these leave a half-made entry standing


class Game:
    """`state` and `position` are those on the screen, which follows the table once a move is on the disk."""

    def __init__(self, app: "App", table: Table) -> None:
        self.app = app
        self.table = table
        self.state = table.state
        self.position = table.position
        self.effects = Effects()
        self.margin: Won | Margin | None = None
        self.disk_stalled = self.stepped_back = False
        self._followed: tuple[int, int] | None = None
        self._fresh_move = False
        self._camera_throw: Throw | None = None
        self._waiting_since: float | None = None
        self._listening: object = None
        self._racing: list[int] = []
        self._won_at = float("-inf")
        self._holding = self._resume_after_hold = False
        self._break_at: int | None = None
        self._second = 0

    def summary(self, number: int) -> str:
        before, move, after = self.table.move(number)
        return " ".join(narrate(before, move.events, after, transfers=False))

    # What the facilitator does

    def submit(self, command: Command) -> None:
        """Play a command, after any warning that it calls for."""
        if not check(self.state, command) and (warnings := cautions(self.state, command)):
            text = " ".join(caution_text(self.state, warning) for warning in warnings)
            self.app.push(Confirm(self.app, text, partial(self.play, command)))
        else:
            self.play(command)

    def play(self, command: Command, throw: "Throw | None" = None) -> None:
        refusal = self.table.play(command, throw.ticket if throw else None)
        if refusal is None:
            self._fresh_move, self._camera_throw = True, throw
            return
        remedy = None
        if refusal.can_overrule and isinstance(
            command, commands.Buy | commands.Trade | commands.Send | commands.Hire
        ):
            anyway = commands.Anyway(command)
            remedy = Choice(_("Allow anyway"), partial(self.play, anyway), "f9", tag=anyway)
        self.app.say(refusal_text(self.state, refusal), remedy)

    def undo(self) -> None:
        if self.position == 1:
            return self.app.say(_("There is nothing to undo."))
        return self.jump(self.position - 1)

    def redo(self) -> None:
        if self.position == self.table.length:
            return self.app.say(_("There is nothing to redo."))
        return self.jump(self.position + 1)

    def jump(self, position: int) -> None:
        if self.table.jump(position):
            self._resume_after_hold = False

    def toggle_pause(self) -> None:
        self.table.pause(not self.table.paused)
        self._break_at = self.table.ticket if self.table.paused else None

    @property
    def takes_throws(self) -> bool:
        """A throw counts in the pause that follows an undo or a resume, but not in a break or on a page."""
        return not self._holding and not (self.table.paused and self._break_at == self.table.ticket)

    def toggle_last_round(self) -> None:
        self.play(commands.CallLastRound(not self.state.last_round))

    # What the players do

    def counts(self, press: Pressed) -> bool:
        """Whether a press takes part in the open race."""
        return press.seat in self._racing

    def on_signal(self, signal: Signal, counted: bool) -> None:
        if isinstance(signal, Won):
            refusal = self.table.buzz(signal.seat, signal.ticket, signal.at)
            if refusal:
                self.app.say(refusal_text(self.state, refusal))
            else:
                self._fresh_move, self._won_at, self.margin = True, signal.at, signal
        elif isinstance(signal, Margin) and self.margin and self.margin.ticket == signal.ticket:
            self.margin = signal
        elif isinstance(signal, Pressed) and not counted and signal.at - self._won_at > _RACE_AFTERMATH_S:
            refusal = check(self.state, commands.Buzz(signal.seat))
            why = refusal_text(self.state, refusal) if refusal else _("The game is paused.")
            self.app.mention(
                _("Buzzer of {family}: {why}", family=family_name(self.state, signal.seat), why=why)
            )

    # Every frame

    def follow(self, now: float) -> bool:
        """Bring the screen up to the table. False while the last move is still on its way to the disk."""
        table = self.table
        if self._followed == (table.ticket, table.position):
            self.disk_stalled = self.disk_stalled and not table.saved()
            return True
        if not table.saved(None if self.app.room.lockstep else _DISK_WAIT_S):
            self._waiting_since = now if self._waiting_since is None else self._waiting_since
            if not self.disk_stalled and now - self._waiting_since < _DISK_STALL_S:
                return False
            self.disk_stalled = True
        same_decision = self._followed == (table.ticket, table.position - 1)
        self._followed, self._waiting_since = (table.ticket, table.position), None
        self.stepped_back = table.position == self.position - 1
        self.state, self.position = table.state, table.position
        if self.margin and self.margin.ticket + 1 != table.ticket:
            self.margin = None
        if same_decision and all(isinstance(e, _ASIDES) for e in table.move(self.position)[1].events):
            self.app.close_pages()
        else:
            self.app.show(prompt_for(self.app))
        fresh, throw, self._fresh_move, self._camera_throw = self._fresh_move, self._camera_throw, False, None
        self.effects.clear()
        if fresh:
            if self.app.notice and self.app.notice.brief:
                self.app.notice = None
            before, move, after = table.move(self.position)
            self.effects.start(before, move.events, after, now)
            self.app.chime(sound_of(move.events))
            if interlude := interlude_for(self.app, throw):
                self.app.push(interlude)
        return True

    def tick(self) -> None:
        screens, position = self.app.screens, self.table.position
        self.table.entering = any(screen.entering for screen in screens)
        self._hold(any(screen.holds_clocks for screen in screens))
        for alert in self.table.tick():
            if alert == "overtime":
                self.app.chime("time")
            else:
                self.app.say(_("The computer stopped for a while, so the game is paused."))
        if self.table.position != position:
            self._fresh_move = True
            self.app.guard_enter()
        dial = self.table.dial()
        second = math.ceil(dial.left)
        hurry = dial.running and 0 < second <= theme.LAST_SECONDS
        if hurry and second != self._second and dial.name != "claim":
            self.app.chime("tick")
        self._second = second
        self._light_lamps(hurry)

    def _hold(self, holding: bool) -> None:
        if holding and not self._holding:
            self._resume_after_hold = not self.table.paused
            self.table.pause()
        elif self._holding and not holding and self._resume_after_hold:
            self.table.pause(False)
        self._holding = holding

    def _light_lamps(self, hurry: bool) -> None:
        claiming = self.table.dial().name == "claim" and not self.table.paused
        mode: LampMode = "blink" if hurry or claiming else "on"
        awaited = whose(self.state)
        usual: list[LampMode] = [mode if family in awaited else "off" for family in FAMILIES]
        self.app.room.buzzers.set_lamps(self.app.screen.lamps() or usual)

    def listen(self, now: float) -> None:
        """Point the buzzers and the camera at the pending decision; while paused, the buzzers at nothing."""
        room = self.app.room
        ticket = None if self.table.paused else self.table.ticket
        throw_ticket = self.table.ticket if self.takes_throws else None
        if (ticket, throw_ticket, room.camera) == self._listening:
            return
        self._listening = ticket, throw_ticket, room.camera
        self._racing = (
            [] if ticket is None else [f for f in FAMILIES if not check(self.state, commands.Buzz(f))]
        )
        if ticket is not None and self._racing:
            room.buzzers.open_race(self._racing, ticket, now)
        else:
            room.buzzers.close_race()
        if room.camera and throw_ticket is not None and (hands := dice_wanted(self.state)):
            room.camera.ask(throw_ticket, {hand.colour: hand.dice for hand in hands})
        elif room.camera:
            room.camera.cancel()

    def close(self) -> None:
        room = self.app.room
        room.buzzers.close_race()
        room.buzzers.set_lamps(["off"] * len(FAMILIES))
        if room.camera:
            room.camera.cancel()
        self.table.close()
