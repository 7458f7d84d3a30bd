"""Finds whatever may be a die in a picture, at the scales that its dice call for."""

import math
from dataclasses import replace

import numpy as np

from companion.dice_vision._faces import EVIDENT, LIKELY, Face, FaceReader
from companion.dice_vision._finder import Finder, Spot, Sweep, halved
from companion.dice_vision._types import Frame

# Scales. Die edges are in pixels, as the finder sees them.
_FIRST_PIXELS, _MOST_PIXELS = 416 * 234, 1280 * 720  # they bound the time of the first pass, and of any
_LEAST_EDGE, _IDEAL_EDGE = 15, 18  # the finder misses smaller dice, and larger ones cost time
_THOROUGH_EDGE = 25  # for a second pass, which finds small and heaped dice
_RUNG = 1.25  # zooms are whole powers of this apart, since nearer ones show nothing new
_BLIND = (0.4, 2, 4)  # times the usual zoom, for dice that are very large or very small
_FILLING = (0.45, 0.6, 0.8)  # the edges of a die that fills the picture, in the picture's shorter side

# Effort.
_FEW = 12  # up to this many spots, each gets two looks: one alone can miss a pip in glare
_CROWD = 28  # from this many dice on, weak spots and spare looks are skipped, to keep a reading quick
_LOOKS = 5  # more at a face that is not plain; with fewer, a 6 with a glint is read as a 5
_WEAK, _STRONG = 0.2, 0.6  # the finder's score
_HOPELESS = 0.05  # presence; a strong spot is studied even so, for a pale 1 looks like little at first
_PLAIN_PRESENCE, _PLAIN_CERTAINTY = 0.98, 0.99  # more looks would change nothing
_PLAIN_IN_A_CROWD = 0.8  # presence; its likeness to the others will tell the rest

_SAME_PLACE = 0.55  # die edges; or one die would count twice


def _plain(face: Face, presence: float = _PLAIN_PRESENCE) -> bool:
    return face.agreed and face.presence > presence and face.certainty > _PLAIN_CERTAINTY


def _sure(face: Face) -> bool:
    return face.presence > EVIDENT and face.legible


def _distinct(finds: list[Face]) -> list[Face]:
    """The best find at each place. It is doubted if another there is sure of another value."""
    finds = sorted(finds, key=lambda face: -face.presence * (1 + face.spot.score))
    x, y, size = np.array([(face.spot.x, face.spot.y, face.spot.size) for face in finds]).reshape(-1, 3).T
    together = np.hypot(x[:, None] - x, y[:, None] - y) <= _SAME_PLACE * np.maximum(size[:, None], size)
    sure_values = np.array([face.value * _sure(face) for face in finds])
    kept, taken = [], np.zeros(len(finds), bool)
    for index, face in enumerate(finds):
        if not taken[index]:
            taken |= together[index]
            disputed = set(sure_values[together[index]].tolist()) - {0, face.value}
            kept.append(replace(face, agreed=False) if disputed else face)
    return kept


class Search:
    def __init__(self) -> None:
        self._finder, self._faces = Finder(), FaceReader()

    def run(self, picture: Frame, die_size: float | None, count: int | None) -> tuple[list[Face], Sweep]:
        """The finds, and the first pass, for its hands. `die_size` and `count` only guide the search."""
        pixels, half = picture.shape[0] * picture.shape[1], halved(picture)
        finest, usual = (min(1.0, math.sqrt(most / pixels)) for most in (_MOST_PIXELS, _FIRST_PIXELS))
        first = max(_LEAST_EDGE / die_size, min(usual, _IDEAL_EDGE / die_size)) if die_size else usual
        sweeps: dict[float, Sweep] = {}
        finds: list[Face] = []

        def look(zoom: float) -> list[float]:
            """Sweep at about this zoom, unless that was done. Gives the sizes of the sure dice so far."""
            zoom = min(finest, first * _RUNG ** round(math.log(zoom / first, _RUNG)))
            if zoom not in sweeps:
                sweeps[zoom] = self._finder.sweep(picture, zoom, half=half)
                finds[:] = _distinct(finds + self._examine(picture, half, sweeps[zoom].spots, finds))
            return [face.spot.size for face in finds if _sure(face)]

        enough = max(count or 0, 0 if die_size else _CROWD)  # to spare the second pass
        blind = [usual] if die_size else [usual * times for times in _BLIND]
        sizes = next(filter(None, map(look, [first, *blind])), [])
        if not sizes:
            finds = self._filling(picture, half) or finds
        elif sum(face.presence > LIKELY and face.legible for face in finds) < enough:
            look(_THOROUGH_EDGE / min(sizes))
        return [self._checked(picture, face) for face in finds], next(iter(sweeps.values()))

    def study(self, picture: Frame, face: Face) -> Face:
        studied = self._faces.study(picture, face, _LOOKS)
        return self._checked(picture, replace(studied, agreed=studied.agreed and face.agreed))

    def _checked(self, picture: Frame, face: Face) -> Face:
        return self._faces.look_beneath(picture, self._faces.look_through_glare(picture, face))

    def _filling(self, picture: Frame, half: Frame) -> list[Face]:
        """The die that fills the picture, if one does: the finder knows none without a table around it."""
        height, width = picture.shape[:2]
        x, y = (width - 1) / 2, (height - 1) / 2
        spots = [Spot(x, y, share * min(height, width), _STRONG) for share in _FILLING]
        first = max(self._faces.glance(picture, half, spots), key=lambda face: face.presence)
        faces = [self._faces.study(picture, first, _LOOKS)] if first.presence > _HOPELESS else []
        return [face for face in faces if _plain(face, EVIDENT)]

    def _examine(self, picture: Frame, half: Frame, spots: list[Spot], known: list[Face]) -> list[Face]:
        settled = [face.spot for face in known if _plain(face)]
        crowded = sum(spot.score > _STRONG for spot in spots) >= _CROWD
        fresh = [
            spot
            for spot in spots
            if not (crowded and spot.score < _WEAK)
            and not any(spot.distance(old) < _SAME_PLACE * old.size for old in settled)
        ]
        faces = []
        for first in self._faces.glance(picture, half, fresh):
            if first.presence < _HOPELESS and first.spot.score < _STRONG:
                continue
            face = self._faces.study(picture, first, 1) if _plain(first) and len(spots) <= _FEW else first
            if not _plain(face, _PLAIN_IN_A_CROWD if crowded else _PLAIN_PRESENCE):
                face = self._faces.study(picture, first, _LOOKS, hurried=crowded)
            faces.append(face)
        return [face for face in faces if face.presence > _HOPELESS]
