"""All kinds of buzzer as one panel of four seats."""

import contextlib
import time
from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING

from companion.buttons._device import Change, Clock, Device
from companion.buttons._keyboard import KeyBuzzers
from companion.buttons._race import TIE_S, Race, RunnerUpWatch, TieBreaker
from companion.buttons._seating import Seating, place_of
from companion.buttons._signals import SEATS, Answered, Assigned, DeviceStatus, LampMode, Pressed, Signal

if TYPE_CHECKING:
    from pygame.event import Event

STUCK_S = 5.0
_DOUBLE_TAP_S = 1.5  # A family that taps twice must not take the next family's turn to be assigned.
_LONGEST_WAIT_S = 0.05  # Whatever a device says, it holds a race up for no longer than this.


class Buzzers:
    """Seats 0 to 3, each with any number of buttons, for use from one thread (but see `press`).

        buzzers = Buzzers([GpioBuzzers(), SerialBuzzers()])
        buzzers.start()
        buzzers.open_race({0, 2}, ticket=7, now=clock())
        while playing:
            others = buzzers.handle_pygame(pygame.event.get(), clock())
            for signal in buzzers.step(clock()): ...

    `devices` holds at most one of each kind; the default keys are added if it has none.
    `wake`, if set, is called from any thread when there is news for `step`. Lamps blink by themselves.
    """

    def __init__(self, devices: Iterable[Device] = (), *, clock: Clock = time.monotonic) -> None:
        self.wake: Callable[[], object] | None = None
        self._clock = clock
        self._devices: dict[str, Device] = {device.kind: device for device in devices}
        keys = self._devices.get("keyboard")
        self._keys = self._devices["keyboard"] = keys if isinstance(keys, KeyBuzzers) else KeyBuzzers()
        for device in self._devices.values():
            device.wake = self._wake
        self._seating = Seating()
        self._assigning: int | None = None
        self._assigned_at: dict[str, float] = {}
        self._race: Race | None = None
        self._leader: Change | None = None
        self._watch: RunnerUpWatch | None = None
        self._ties = TieBreaker()
        self._down_since: dict[str, float] = {}
        self._lamps: tuple[LampMode, ...] = ()
        self._remote: deque[Change] = deque()
        self._distant: frozenset[int] = frozenset()
        self._gather_s = 0.0

    def start(self) -> None:
        for device in self._devices.values():
            device.start()

    def close(self) -> None:
        """Put the lamps out and let go of every device, for good."""
        self.wake = None
        for device in self._devices.values():
            device.close()

    def status(self) -> list[DeviceStatus]:
        """One entry for each kind of device that is or has been there, the keyboard aside."""
        return [status for device in self._devices.values() if (status := device.status())]

    def _wake(self) -> None:
        if wake := self.wake:
            with contextlib.suppress(Exception):  # A closed window must not end a device's thread.
                wake()

    # Input

    def handle_pygame(self, events: Iterable["Event"], now: float) -> list["Event"]:
        """Take the buzzers' events out of one poll, and return the rest."""
        devices = self._devices.values()
        return [event for event in events if not any(device.take(event, now) for device in devices)]

    @property
    def typing(self) -> bool:
        """While true, the buzzer keys are ordinary keys."""
        return self._keys.typing

    @typing.setter
    def typing(self, typing: bool) -> None:
        self._keys.typing = typing

    def press(self, seat: int, at: float) -> None:
        """A press made elsewhere, such as on a phone, and credited at `at`. Safe from any thread."""
        if seat not in SEATS:
            raise ValueError(f"there is no seat {seat}")
        self._remote.append(Change(f"remote:{seat}", True, at))
        self._wake()

    def step(self, now: float) -> list[Signal]:
        """Everything that has been settled since the last call."""
        changes = [change for device in self._devices.values() for change in device.poll(now)]
        self._seat_handsets()
        for change in changes:
            if change.option is not None:
                continue
            if change.down:
                self._down_since[change.button] = change.at
            else:
                self._down_since.pop(change.button, None)
        changes += [self._remote.popleft() for _ in range(len(self._remote))]
        presses = sorted((change for change in changes if change.down and change.fresh), key=attrgetter("at"))
        signals = [signal for press in presses for signal in self._press(press)]
        if self._race and self._leader and self._is_settled(self._race, self._leader, now):
            won = self._race.decide(self._ties)
            self._watch = RunnerUpWatch(self._race, won, now) if won.runner_up is None else None
            self.close_race()
            signals.append(won)
        return signals

    @property
    def busy(self) -> bool:
        """Whether `step` should be called again within a millisecond or two, with no `wake`."""
        return self.deciding or bool(self._remote) or any(device.busy for device in self._devices.values())

    def _seat_handsets(self) -> None:
        handsets = [four for device in self._devices.values() for four in device.handsets]
        if handsets != list(self._seating.handsets):
            self._seating = Seating(self.assignments, handsets)

    def _press(self, change: Change) -> list[Signal]:
        just_assigned = change.at - self._assigned_at.get(change.button, float("-inf")) < _DOUBLE_TAP_S
        if self._assigning is not None and not just_assigned and not change.button.startswith("remote"):
            return [self._give(change, self._assigning)]
        seat = self._seating.seat_of(change.button)
        if seat is None:
            return []
        if change.option is not None:
            return [Answered(seat, change.option, change.at)]
        press = Pressed(seat, change.at)
        if self._race and self._race.admits(seat, change.at):
            self._race.enter(press)
            if self._leader is None or change.at < self._leader.at:
                self._leader = change
        if self._watch and (margin := self._watch.margin(press)):
            self._watch = None
            return [press, margin]
        return [press]

    # Races

    def open_race(self, seats: Collection[int], ticket: int, now: float) -> None:
        """The first of `seats` to press from `now` on wins, once. Replaces any open race."""
        self._race, self._leader = Race(seats, ticket, now), None

    def close_race(self) -> None:
        """Nobody wins any more. The `Margin` of a race already won may still follow."""
        self._race = self._leader = None

    def gather(self, seats: Collection[int], seconds: float) -> None:
        """Exactly these seats have presses that may arrive `seconds` after the time that they are credited.

        A race in which one of them is a rival names its winner that long after its first press.
        `Pressed` is not delayed.
        """
        self._distant, self._gather_s = frozenset(seats), seconds

    @property
    def deciding(self) -> bool:
        """Whether the open race has had a press, so that its `Won` is about to come."""
        return self._leader is not None

    def _is_settled(self, race: Race, leader: Change, now: float) -> bool:
        """Whether no rival's press can still turn out to have come before `leader`."""
        rivals = race.seats - {self._seating.seat_of(leader.button)}
        waited = now - leader.at
        if rivals & self._distant and waited < self._gather_s:
            return False
        if not rivals or waited >= _LONGEST_WAIT_S:
            return True
        for device in self._devices.values():
            # A device reports its own presses in order, so only the other kinds are waited for.
            if not leader.button.startswith(device.kind) and device.lag > max(waited, 0):
                return False
            for button, at in device.settling().items():
                if self._seating.seat_of(button) in rivals and race.opened_at <= at < leader.at + TIE_S:
                    return False
        return True

    # Holding

    def held(self, seat: int) -> bool:
        """Whether one of the seat's buttons is down, as of the last `step`, and not stuck."""
        return any(
            self._seating.seat_of(button) == seat and not self._is_stuck(button)
            for button in self._down_since
        )

    @property
    def stuck(self) -> frozenset[int]:
        """Seats with a button that has been down for five seconds."""
        seats = (self._seating.seat_of(button) for button in self._down_since if self._is_stuck(button))
        return frozenset(seat for seat in seats if seat is not None)

    def _is_stuck(self, button: str) -> bool:
        return self._clock() - self._down_since[button] >= STUCK_S

    # Lamps

    def set_lamps(self, modes: Sequence[LampMode]) -> None:
        """One mode for each seat. Cheap to repeat on every frame."""
        if tuple(modes) != self._lamps:
            self._lamps = tuple(modes)
            self._send_lamps()

    def _send_lamps(self) -> None:
        of_seat = dict(enumerate(self._lamps))
        modes = {button: of_seat.get(seat, "off") for button, seat in self._seating.seats.items()}
        for device in self._devices.values():
            device.set_lamps(modes)

    # Whose button is whose

    def assign(self, seat: int | None) -> None:
        """The next button pressed becomes `seat`'s, and gives `Assigned`, not `Pressed`. None cancels."""
        self._assigning = seat

    def _give(self, change: Change, seat: int) -> Assigned:
        self._assigning = None
        self._assigned_at[change.button] = change.at
        self._seating = self._seating.giving(change.button, seat)
        self._send_lamps()
        return Assigned(seat, self._devices[change.button.partition(":")[0]].label(change.button))

    @property
    def assignments(self) -> tuple[str, ...]:
        """Each seat's own button, or "" for wiring order. Set it to restore; `()` forgets all."""
        return self._seating.assignments

    @assignments.setter
    def assignments(self, assignments: Sequence[str]) -> None:
        self._seating = Seating(assignments, self._seating.handsets)
        self._send_lamps()

    @property
    def key_names(self) -> tuple[str, ...]:
        """Each seat's key."""
        keys = {seat: button for button, seat in self._seating.seats.items() if button.startswith("keyboard")}
        return tuple(self._keys.names[place_of(keys[seat])] for seat in SEATS)
