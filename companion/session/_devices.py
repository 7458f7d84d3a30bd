"""What a table's buzzers, lamps and camera do for its game, and the pulse that shows clocks and devices."""

from companion._i18n import L_, LazyText
from companion._wording import refusal_text, the_family
from companion.buttons import Buzzers, LampMode, Margin, Pressed, Signal, Won
from companion.computer import Computer, ComputerFlow
from companion.engine import FAMILIES, check, commands, decisions, dice_wanted, whose
from companion.session._board import pulse_of
from companion.session._game import Game
from companion.session._view import Pulse

BUZZ = "buzz"  # the id of a phone's buzzer, which is posted with the time of the tap
CREDIT_S = 0.150  # how much earlier than its arrival a tap may count, and so how long a race waits
LAST_SECONDS = 10  # in which a clock ticks and blinks the lamps
LAMPS_OFF: list[LampMode] = ["off"] * len(FAMILIES)
_FLASH_S = 0.6
_RACE_AFTERMATH_S = 1.5
_LOOK_EVERY_S = 0.5


class Devices:
    """One table at a time has the computer's buzzers and camera. At the others, only phones buzz.

    `pulse` stays the same object until something in it changes. `racing` are the families that may buzz.
    `cut_off` is whether a family, or the facilitator, has phones and none of them answers.
    Only the table on the TV is `audible`.
    """

    def __init__(self, computer: Computer, game: Game, host: ComputerFlow) -> None:
        self._computer, self._game, self._host = computer, game, host
        self.buzzers = self._phones_only = Buzzers(clock=computer.clock)
        self.buzzers.wake = computer.loop.wake
        self.pulse: Pulse | None = None
        self.racing: list[int] = []
        self.cut_off = self.audible = False
        self._listening: object = None
        self._flashes: dict[int, float] = {}
        self._marks: tuple[tuple[str, bool], ...] = ()
        self._looked_at = self._won_at = float("-inf")

    @property
    def wired(self) -> bool:
        return self.buzzers is self._computer.buzzers

    def use_the_computers(self, wired: bool) -> None:
        if wired == self.wired:
            return
        self.buzzers.close_race()
        self.buzzers.set_lamps(LAMPS_OFF)
        if self._computer.camera and self.wired:
            self._computer.camera.cancel()
        self.buzzers, self._listening = self._computer.buzzers if wired else self._phones_only, None

    def chime(self, name: str | None) -> None:
        if self.audible:
            self._computer.chime(name)

    def listen(self, now: float) -> None:
        """Point the buzzers and the camera at the pending decision."""
        game, camera = self._game, self._computer.camera if self.wired else None
        ticket = game.table.ticket if game.live else None
        if (ticket, camera) == self._listening:
            return
        self._listening = ticket, camera
        self.racing = [f for f in FAMILIES if ticket is not None and not check(game.state, commands.Buzz(f))]
        if ticket is not None and self.racing:
            self.buzzers.open_race(self.racing, ticket, now)
        else:
            self.buzzers.close_race()
        if camera and ticket is not None and (hands := dice_wanted(game.state)):
            camera.ask(ticket, {hand.colour: hand.dice for hand in hands})
        elif camera:
            camera.cancel()

    def acknowledge(self, signal: Signal, now: float) -> bool:
        """Flash and chime at once, whatever the disk is doing. True for a press that is in the open race."""
        if not isinstance(signal, Pressed):
            return False
        self._flashes[signal.seat] = now
        if counted := signal.seat in self.racing:
            self.chime(f"buzz{signal.seat}")
        return counted

    def apply(self, signal: Signal, counted: bool) -> None:
        game = self._game
        if self._host.offer_signal(signal):
            return
        if isinstance(signal, Won):
            if refusal := game.buzz(signal):
                self._host.refuse(refusal)
            else:
                self._won_at = signal.at
        elif isinstance(signal, Margin) and game.margin and game.margin.ticket == signal.ticket:
            game.margin = signal
            self._host.touch()
        elif isinstance(signal, Pressed) and not counted and signal.at - self._won_at > _RACE_AFTERMATH_S:
            self._say_why_not(signal.seat)

    def _say_why_not(self, seat: int) -> None:
        """While a move is being shown, the rule's own reason could tell how it came out."""
        state = self._game.state
        refusal = None if self._game.watching else check(state, commands.Buzz(seat))
        why = LazyText(refusal_text, state, refusal) if refusal else LazyText(self._game.why_not_live)
        self._host.mention(L_("Buzzer of {family}: {why}", family=LazyText(the_family, state, seat), why=why))

    def _look(self) -> tuple[tuple[str, bool], ...]:
        camera, network = self._computer.camera, self._computer.network
        marks: list[tuple[str, bool]] = [(status.kind, status.ok) for status in self.buzzers.status()]
        if self.wired and camera and camera.status in ("ok", "lost"):
            marks.append(("camera", camera.status == "ok"))
        if network.url or network.failure:
            marks.append(("phones", bool(network.url) and not self.cut_off))
        return tuple(marks)

    def _lamps(self, hurry: bool) -> list[LampMode]:
        claiming = isinstance(self._game.state.pending, decisions.ClaimTurn) and self._game.live
        mode: LampMode = "blink" if hurry or claiming else "on"
        awaited = whose(self._game.state)
        return [mode if family in awaited else "off" for family in FAMILIES]

    def beat(self, now: float) -> None:
        last = self.pulse
        if not 0 <= now - self._looked_at < _LOOK_EVERY_S:
            self._looked_at, self._marks = now, self._look()
        flashing = tuple(seat for seat, at in self._flashes.items() if now < at + _FLASH_S)
        pulse = pulse_of(self._game, flashing, tuple(sorted(self.buzzers.stuck)), self._marks)
        hurry = pulse.running and 0 < pulse.seconds <= LAST_SECONDS
        if hurry and pulse.clock != "claim" and last and last.seconds != pulse.seconds:
            self.chime("tick")
        if pulse != last:
            self.pulse = pulse
        self.buzzers.set_lamps(self._host.lamps() or self._lamps(hurry))
