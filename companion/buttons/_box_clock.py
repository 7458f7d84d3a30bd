"""From the box's microseconds to our seconds."""

from collections import deque

_WRAP = 2**32  # `micros()` starts again every 71.6 minutes, which is within one game.
_DRIFT = 0.005  # A ceramic resonator may be this far off.
_LINE_S = 0.0016  # A heartbeat's 18 bytes at 115200 baud.
_HEARTBEATS_KEPT = 10
_CLOSE_S = 0.02


class BoxClock:
    """A heartbeat can arrive late but never early, so the quickest recent one shows the true offset."""

    def __init__(self) -> None:
        self._heard: deque[tuple[float, float]] = deque(maxlen=_HEARTBEATS_KEPT)
        self._micros = 0
        self._last_press: tuple[float, float] | None = None

    def forget(self) -> None:
        self._heard.clear()
        self._last_press = None

    def hear(self, micros: int, arrival: float) -> None:
        unwrapped = self._unwrap(micros)
        if unwrapped < self._micros:  # The box restarted, and its greeting was lost.
            self.forget()
        self._micros = unwrapped
        self._heard.append((unwrapped / 1e6, arrival - _LINE_S))

    def time_of_press(self, micros: int, arrival: float) -> float | None:
        """None until a heartbeat has been heard."""
        if not self._heard:
            return None
        stamp = self._unwrap(micros) / 1e6
        if self._last_press and abs(stamp - self._last_press[0]) < _CLOSE_S:
            # Close presses share one offset, so that a heartbeat between them cannot swap them.
            at = self._last_press[1] + stamp - self._last_press[0]
        else:
            at = min(ours + stamp - theirs + _DRIFT * abs(stamp - theirs) for theirs, ours in self._heard)
            at = min(at, arrival)
        self._last_press = stamp, at
        return at

    def _unwrap(self, micros: int) -> int:
        return self._micros + (micros - self._micros + _WRAP // 2) % _WRAP - _WRAP // 2
