"""Where the dice come to rest: scattered, touching, in a block, cocked or stacked."""

import math
from dataclasses import dataclass

import numpy as np

from tools.dice.props import tipped, turned


@dataclass
class Place:
    x: float
    y: float
    angle: float
    edge: float
    lean: float = 0.0  # radians, about the die's own y axis
    lift: float = 0.0

    def pose(self):
        """The die's centre and axes."""
        axes = turned(self.angle)
        height = self.edge / 2 * (math.cos(self.lean) + abs(math.sin(self.lean))) + self.lift
        return np.array([self.x, self.y, height]), tipped(axes, axes[1], self.lean) if self.lean else axes

    def extent(self, direction):
        turn = direction - self.angle
        return self.edge / 2 * (abs(math.cos(turn)) + abs(math.sin(turn))) * (1 + 0.35 * abs(self.lean))

    def overlaps(self, other):
        dx, dy = other.x - self.x, other.y - self.y
        if math.hypot(dx, dy) > self.edge + other.edge:
            return False
        sides = (place.angle + quarter for place in (self, other) for quarter in (0, math.pi / 2))
        return all(
            abs(dx * math.cos(side) + dy * math.sin(side)) < self.extent(side) + other.extent(side) - 0.02
            for side in sides
        )


def _beside(rng, neighbour, place):
    side = neighbour.angle + rng.randrange(4) * math.pi / 2
    if place.lean:
        place.angle = side + rng.gauss(0, 0.2)
    elif rng.random() < 0.3:
        place.angle = side + rng.gauss(0, 0.06)
    gap = neighbour.extent(side) + place.extent(side) + rng.choice((0, rng.uniform(0, 0.25)))
    slide = rng.uniform(-0.6, 0.6)
    place.x = neighbour.x + gap * math.cos(side) - slide * math.sin(side)
    place.y = neighbour.y + gap * math.sin(side) + slide * math.cos(side)


def scatter(rng, edges, anywhere, allowed, huddle, stacked=0.0, cocked=0.0, among=()):
    """`among`, and places for as many of `edges` as fit. `huddle`, `stacked` and `cocked` are shares."""
    places = list(among)
    for edge in edges:
        mishap = rng.random()
        flat = [place for place in places if not place.lean and not place.lift]
        for attempt in range(60):
            place = Place(*anywhere(), rng.uniform(0, math.tau), edge)
            if mishap < stacked and flat and attempt < 6:
                below = rng.choice(flat)
                place.x, place.y = (at + rng.triangular(-0.4, 0.4) for at in (below.x, below.y))
                place.lift = below.edge
            elif mishap > 1 - cocked:
                place.lean = rng.choice((-1, 1)) * math.radians(rng.uniform(18, 44))
            if flat and not place.lift and rng.random() < (0.8 if place.lean else huddle):
                _beside(rng, rng.choice(flat), place)
            level = (other for other in places if bool(other.lift) == bool(place.lift))
            if allowed(place) and not any(place.overlaps(other) for other in level):
                places.append(place)
                break
    return places


def block(rng, columns, rows):
    angle, pitch = rng.uniform(0, math.tau), 1 + rng.choice((0.01, rng.uniform(0.01, 0.12)))
    across, down, _up = turned(angle)
    places = []
    for row in range(rows):
        for column in range(columns):
            x, y, _z = (across * (column - (columns - 1) / 2) + down * (row - (rows - 1) / 2)) * pitch
            turn = rng.randrange(4) * math.pi / 2 + rng.gauss(0, (pitch - 1) / 2)
            places.append(Place(x, y, angle + turn, 1))
    return places
