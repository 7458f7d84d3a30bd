"""Where everything goes in a game's chart of wealth over time, for the screen and the paper alike."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import count, pairwise

from companion._box import Box, Point
from companion.debrief._data import Debrief

_SYMBOLS_A_LINE = 4


def peak(debrief: Debrief) -> int:
    """The highest value that the game's chart must reach."""
    return max(5, *(max(sample.bazar, *sample.wealth) for sample in debrief.timeline))


def spread(
    places: Sequence[float], gap: float, low: float, high: float, sizes: Sequence[float] = ()
) -> list[float]:
    """The centres of things of those `sizes`, nudged at least `gap` apart, between `low` and `high`."""
    order = sorted(range(len(places)), key=places.__getitem__)
    moved, halves = list(places), [size / 2 for size in sizes] or [0] * len(places)
    for n in order:
        moved[n] = max(moved[n], low + halves[n])
        low = moved[n] + halves[n] + gap
    for n in reversed(order):
        moved[n] = min(moved[n], high - halves[n])
        high = moved[n] - halves[n] - gap
    return moved


def _round_step(span: float, most: int) -> int:
    """The smallest round step that covers `span` in at most `most` steps."""
    steps = (digit * int(10**power) for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step * most >= span)


class Plot:
    """`span_s` and `most` put several games on the same scales. `values` and `minutes` mark the axes."""

    def __init__(self, area: Box, debrief: Debrief, span_s: float = 0, most: int = 0) -> None:
        self._area, self._debrief = area, debrief
        self._ends_s, most = max(60, debrief.duration_s), most or peak(debrief)
        self._span_s, step = span_s or self._ends_s, _round_step(most, 6)
        self._times = [sample.at_s for sample in debrief.timeline]
        self.values = range(0, most + step, step)
        self.minutes = range(0, int(self._span_s / 60) + 1, _round_step(self._span_s / 60, 10))
        self.bazar = [sample.bazar for sample in debrief.timeline]
        self.wealth = list(zip(*(sample.wealth for sample in debrief.timeline), strict=True))

    def at(self, seconds: float, value: float) -> Point:
        area = self._area
        across, up = min(1, seconds / self._span_s), value / self.values[-1]
        return area.x + area.w * across, area.y + area.h * (1 - up)

    def steps(self, values: Sequence[int]) -> list[Point]:
        """The corners of a line that holds each value until the next."""
        corners = [self.at(0, values[0])]
        for seconds, (before, after) in zip(self._times[1:], pairwise(values), strict=True):
            if after != before:
                corners += self.at(seconds, before), self.at(seconds, after)
        return [*corners, self.end(values)]

    def bazar_area(self) -> list[Point]:
        return [self.at(0, 0), *self.steps(self.bazar), self.end([0])]

    def end(self, values: Sequence[int]) -> Point:
        return self.at(self._ends_s, values[-1])

    def symbols(self, family: int) -> list[Point]:
        """Where a family's line carries its symbol, out of step with the others'."""
        times = (self._ends_s * (n + (family + 1) / 5) / _SYMBOLS_A_LINE for n in range(_SYMBOLS_A_LINE))
        return [self.at(s, self.wealth[family][max(0, bisect_right(self._times, s) - 1)]) for s in times]

    def turning_points(self, gap: float) -> list[tuple[float, float]]:
        """How far across each one is, and its number, which keeps `gap` from the next."""
        xs = [self.at(point.at_s, 0)[0] for point in self._debrief.turning_points]
        return list(zip(xs, spread(xs, gap, self._area.x, self._area.x2), strict=True))
