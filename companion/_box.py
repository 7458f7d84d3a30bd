"""Rectangles that are cut up to lay out a screen or a page. `y` grows downwards."""

from typing import NamedTuple

Point = tuple[float, float]


class Box(NamedTuple):
    """`top`, `bottom`, `left` and `right` each give a slice of that side, and the rest."""

    x: float
    y: float
    w: float
    h: float

    @property
    def x2(self) -> float:
        return self.x + self.w

    @property
    def y2(self) -> float:
        return self.y + self.h

    @property
    def cx(self) -> float:
        return self.x + self.w / 2

    @property
    def cy(self) -> float:
        return self.y + self.h / 2

    @property
    def centre(self) -> Point:
        return self.at(0.5, 0.5)

    def at(self, across: float, down: float) -> Point:
        return self.x + self.w * across, self.y + self.h * down

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] - self.x < self.w and 0 <= point[1] - self.y < self.h

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)

    def middle(self, w: float, h: float) -> "Box":
        """At most that size, in the centre."""
        return self.inset(max(0, self.w - w) / 2, max(0, self.h - h) / 2)

    def top(self, h: float, gap: float = 0) -> tuple["Box", "Box"]:
        return Box(self.x, self.y, self.w, h), Box(self.x, self.y + h + gap, self.w, self.h - h - gap)

    def bottom(self, h: float, gap: float = 0) -> tuple["Box", "Box"]:
        return Box(self.x, self.y + self.h - h, self.w, h), Box(self.x, self.y, self.w, self.h - h - gap)

    def left(self, w: float, gap: float = 0) -> tuple["Box", "Box"]:
        return Box(self.x, self.y, w, self.h), Box(self.x + w + gap, self.y, self.w - w - gap, self.h)

    def right(self, w: float, gap: float = 0) -> tuple["Box", "Box"]:
        return Box(self.x + self.w - w, self.y, w, self.h), Box(self.x, self.y, self.w - w - gap, self.h)

    def columns(self, count: int, gap: float = 0) -> list["Box"]:
        w = (self.w - gap * (count - 1)) / max(count, 1)
        return [Box(self.x + n * (w + gap), self.y, w, self.h) for n in range(count)]

    def split(self, *shares: float) -> list["Box"]:
        """Columns with widths in these proportions."""
        unit = self.w / sum(shares)
        return [Box(self.x + unit * sum(shares[:n]), self.y, unit * s, self.h) for n, s in enumerate(shares)]

    def rows(self, count: int, gap: float = 0, tallest: float = float("inf")) -> list["Box"]:
        h = min(tallest, (self.h - gap * (count - 1)) / max(count, 1))
        return [Box(self.x, self.y + n * (h + gap), self.w, h) for n in range(count)]

    def grid(self, count: int, columns: int, gap: float = 0, tallest: float = float("inf")) -> list["Box"]:
        rows = self.rows(-(-count // columns), gap, tallest)
        return [cell for row in rows for cell in row.columns(columns, gap)][:count]
