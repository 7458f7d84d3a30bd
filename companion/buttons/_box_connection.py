"""One connection to the buzzer box, with no port and no thread: bytes and times in, changes and bytes out."""

from collections.abc import Sequence

from companion.buttons._box_clock import BoxClock
from companion.buttons._device import Change
from companion.buttons._protocol import (
    HELLO_REQUEST,
    VERSION,
    Heartbeat,
    Hello,
    LineReader,
    Press,
    lamps_line,
)
from companion.buttons._signals import LampMode

HANDSHAKE_S = 4.0  # Opening the port resets an Uno or a Nano, and its bootloader is deaf for up to 2 s.
SILENCE_S = 2.0
_ASK_EVERY_S = 0.25
_LAMPS_EVERY_S = 1.0


class BoxConnection:
    def __init__(self, now: float) -> None:
        self.version: int | None = None
        self._deadline = now + HANDSHAKE_S
        self._reader = LineReader()
        self._clock = BoxClock()
        self._down: frozenset[int] = frozenset()
        self._said = b""
        self._said_at = now

    @property
    def understood(self) -> bool:
        return self.version == VERSION

    def is_over(self, now: float) -> bool:
        return now > self._deadline or self.version not in (None, VERSION)

    def hear(self, data: bytes, now: float) -> list[Change]:
        changes = []
        for message in self._reader.feed(data):
            if isinstance(message, Hello):  # An answer, or the box has restarted.
                self.version, self._said = message.version, b""
                self._clock.forget()
            elif not self.understood:
                continue
            elif isinstance(message, Heartbeat):
                self._clock.hear(message.micros, now)
                changes += self._hold(message.places, now)
            else:
                changes += self._press(message, now)
            self._deadline = now + SILENCE_S
        return changes

    def say(self, lamps: Sequence[LampMode], now: float) -> bytes:
        """What is due to be written now, if anything."""
        line, every = (
            (lamps_line(lamps), _LAMPS_EVERY_S) if self.understood else (HELLO_REQUEST, _ASK_EVERY_S)
        )
        if line == self._said and now - self._said_at < every:
            return b""
        self._said, self._said_at = line, now
        return line

    def end(self, now: float) -> list[Change]:
        return self._hold(frozenset(), now)

    def _press(self, press: Press, now: float) -> list[Change]:
        at = self._clock.time_of_press(press.micros, now)
        if at is None:
            return []
        self._down |= press.places
        return [Change(f"serial:{place}", True, at) for place in sorted(press.places)]

    def _hold(self, down: frozenset[int], now: float) -> list[Change]:
        changed, self._down = sorted(down ^ self._down), down
        return [Change(f"serial:{place}", place in down, now, fresh=False) for place in changed]
