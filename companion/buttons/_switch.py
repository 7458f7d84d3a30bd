"""Debouncing that keeps the time of a press's first edge.

gpiozero's `bounce_time` will not do: under lgpio it stamps a press with its *last* bounce,
so the worse switch loses a close race, and it swallows short taps.
"""

from companion.buttons._device import Change

STEADY_S = 0.003  # Closed this long, it is a press; anything shorter is a spike on the cable.
BOUNCE_GAP_S = 0.005  # Open this long, what came before was not the start of this press.
BOUNCING_S = 0.020  # No switch bounces for longer, so endless noise cannot backdate a press further.
REARM_S = 0.030  # Open this long, it is released.

_ROUNDING_S = 1e-9


class Switch:
    """One contact: raw edges go in, in order of time, and clean changes come out."""

    def __init__(self, button: str, *, steady: float = STEADY_S, closed: bool = False) -> None:
        self.button = button
        self.closed = closed
        self.pressed = closed
        self.first_edge: float | None = None
        self.last_edge = float("-inf")
        self._steady = steady

    @property
    def busy(self) -> bool:
        return self.first_edge is not None or self.closed != self.pressed

    def edge(self, closed: bool, at: float) -> list[Change]:
        changes = self.settle(at)
        if closed and self.closed and self.pressed and self._quiet_for(REARM_S, at):
            # Two closings far apart: the driver lost the release between them.
            self.pressed = False
            changes.append(Change(self.button, False, at))
        if closed and not self.pressed and (self.first_edge is None or at - self.first_edge > BOUNCING_S):
            self.first_edge = at
        self.closed, self.last_edge = closed, at
        return changes

    def settle(self, now: float) -> list[Change]:
        """What follows from there having been no edge until `now`."""
        if self.pressed:
            if not self.closed and self._quiet_for(REARM_S, now):
                self.pressed = False
                return [Change(self.button, False, self.last_edge)]
        elif self.first_edge is not None:
            if self.closed and self._quiet_for(self._steady, now):
                at, self.first_edge, self.pressed = self.first_edge, None, True
                return [Change(self.button, True, at)]
            if not self.closed and self._quiet_for(BOUNCE_GAP_S, now):
                self.first_edge = None
        return []

    def _quiet_for(self, seconds: float, now: float) -> bool:
        return now - self.last_edge >= seconds - _ROUNDING_S
