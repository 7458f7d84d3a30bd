"""Finds every die in a picture, at whatever scales its dice call for."""

import math
from dataclasses import replace

import cv2
import numpy as np

from companion.dice_vision import _networks as spec
from companion.dice_vision._company import weigh_by_company
from companion.dice_vision._faces import Face, FaceReader
from companion.dice_vision._finder import Finder, Spot, Sweep, halved
from companion.dice_vision._types import Frame

_FIRST_PIXELS = 416 * 234
_MOST_PIXELS = 1280 * 720
# Die edges as the finder sees them, in pixels: the range that it is good at, and what to aim for.
_SMALLEST, _LARGEST, _IDEAL = 14.0, 36.0, 18.0
_KNOWN = 15.0
_THOROUGH = 25.0
_FILLING = (0.45, 0.6, 0.8)  # the edges of a die that fills the picture, in the picture's shorter side
_MOST_SWEEPS = 5
_BOX = 32  # with fewer dice than this, all of an unknown size, there is time for a second pass
_CROWD = 28
_FINEST_BLIND = 0.8  # a zoom that finds even dice too small to read
FEW = 12  # up to this many dice, there is time to look at each one twice


def _plain(face: Face, presence: float = 0.98, certainty: float = 0.99) -> bool:
    whole = max(face.flaws[spec.COVERED], face.flaws[spec.BLURRED]) < 0.25
    return face.agreed and face.presence > presence and face.certainty > certainty and whole


def _nearly_plain(face: Face) -> bool:
    """Sure of all but that it is a die, which the finder is sure of: the usual verdict on a 1."""
    return _plain(face, 0.9) and face.spot.score > 0.8


def _fair(face: Face) -> bool:
    """Sure enough, among many, for two looks to settle it. Glare fools both, so a pale face is not."""
    return _plain(face, 0.85, 0.95) and face.spot.score > 0.8 and not face.pale


def _is_die(face: Face) -> bool:
    """The finder has a say, and the closer look has a larger one. A 1 can pass for a token."""
    return face.presence > (0.35 if face.certainty > 0.95 else 0.9 - 0.6 * face.spot.score)


def _distinct(faces: list[Face]) -> list[Face]:
    faces = sorted(faces, key=lambda face: -face.presence * (1 + face.spot.score))
    x, y, size = np.array([(face.spot.x, face.spot.y, face.spot.size) for face in faces]).reshape(-1, 3).T
    clash = np.hypot(x[:, None] - x, y[:, None] - y) <= 0.55 * np.maximum(size[:, None], size)
    # Two faces of one die, such as its top and a side, stand around the same middle.
    middles = np.stack([x, y], 1) - np.array([face.tilt for face in faces]).reshape(-1, 2) * size[:, None] / 2
    clash |= np.linalg.norm(middles[:, None] - middles, axis=2) < 0.3 * size
    kept, taken = [], np.zeros(len(faces), bool)
    for index, face in enumerate(faces):
        if not taken[index]:
            kept.append(face)
            taken |= clash[index]
    return kept


def _sure(face: Face) -> bool:
    return _plain(face, 0.9, 0.97) and face.spot.score > 0.5


def _wavers(face: Face, finds: list[Face]) -> bool:
    """Found twice and half-heartedly, at two tilts, as is the side of a cocked die."""
    return 0.3 < face.presence < 0.85 and any(
        other.presence > 0.3
        and face.spot.distance(other.spot) < 0.25 * face.spot.size
        and math.dist(face.tilt, other.tilt) > 0.2
        for other in finds
    )


def _dice_among(finds: list[Face], picture: Frame) -> list[Face]:
    sure, rest = [face for face in finds if _sure(face)], [face for face in finds if not _sure(face)]
    rest = [replace(face, agreed=False) if _wavers(face, rest) else face for face in rest]
    return _distinct(sure + list(filter(_is_die, weigh_by_company(rest, _distinct(sure), picture))))


def _convincing(face: Face) -> bool:
    """It is plain from close by; or the finder takes it for a die too, and it shows a value or is blurred."""
    blurred = face.flaws[spec.BLURRED] > 0.5 and face.spot.score > 0.9
    return _plain(face) or face.presence * face.spot.score * (1 if blurred else face.certainty) > 0.5


def _without_strays(faces: list[Face]) -> list[Face]:
    """Beside sure dice, drop half-hearted finds that show no value or are of another size.

    Any picture holds something that is a little like a die, so without one convincing die there are none.
    """
    if not any(map(_convincing, faces)):
        return []
    sizes = [face.spot.size for face in faces if _plain(face)]
    if not sizes:
        return faces
    low, high = 0.7 * min(sizes), 1.45 * max(sizes)
    return [
        face
        for face in faces
        if face.presence * face.spot.score > 0.8
        or (low < face.spot.size < high and (face.presence > 0.9 or face.certainty > 0.7))
    ]


def hand_cells(sweep: Sweep, die_size: float) -> list[tuple[float, float]]:
    """Points on hands: patches of skin that reach in from the picture's edge, or are very large."""
    likely = sweep.hand > 0
    if not likely.any():
        return []
    count, labels = cv2.connectedComponents(likely.astype(np.uint8))
    points: list[tuple[float, float]] = []
    for label in range(1, count):
        patch = labels == label
        sure_area = (sweep.hand[patch] > 3.5).sum() * (sweep.cell / die_size) ** 2
        if sure_area > (3 if patch.sum() > patch[1:-1, 1:-1].sum() else 9):
            points += [
                ((x + 0.5) * sweep.cell, (y + 0.5) * sweep.cell) for y, x in np.argwhere(patch).tolist()
            ]
    return points


class Search:
    def __init__(self) -> None:
        self._finder, self._faces = Finder(), FaceReader()

    def run(self, picture: Frame, die_size: float | None) -> tuple[list[Face], Sweep]:
        """The dice, and the pass that suits them best. `die_size` is only where the search starts."""
        pixels = picture.shape[0] * picture.shape[1]
        finest = min(1.0, math.sqrt(_MOST_PIXELS / pixels))
        usual = min(1.0, math.sqrt(_FIRST_PIXELS / pixels))
        first = min(finest, max(_KNOWN / die_size, min(usual, _IDEAL / die_size))) if die_size else usual
        closer = [min(finest, _FINEST_BLIND, usual * times) for times in (2, 4)]
        blind = [usual] if die_size else [usual / 2.5, *(zoom for zoom in closer if zoom > usual)]
        sweeps: dict[float, Sweep] = {}
        finds: list[Face] = []
        faces: list[Face] = []
        zooms, half = [first], halved(picture)
        while zooms and len(sweeps) < _MOST_SWEEPS:
            sweeps[zooms[0]] = sweep = self._finder.sweep(picture, zooms[0], half=half)
            finds += self._examine(picture, half, sweep.spots, faces)
            faces = _dice_among(finds, picture)
            likely = [face for face in faces if face.presence > 0.9]
            sizes = [face.spot.size for face in likely if face.spot.score > 0.5 or face.certainty > 0.9]
            wanted = [] if any(face.certainty > 0.9 and face.spot.score > 0.5 for face in likely) else blind
            if sizes and min(sizes) * max(sweeps) < _SMALLEST:
                wanted = [min(finest, _IDEAL / min(sizes)), *wanted]
            if sizes and max(sizes) * min(sweeps) > _LARGEST:
                wanted = [1.3 * _IDEAL / max(sizes), *wanted]
            # Dice are thrown in pairs, so an odd one hints at one that was missed.
            if sizes and len(sweeps) == 1 and (len(faces) % 2 or (not die_size and len(faces) < _BOX)):
                closest = min(finest, _THOROUGH / min(sizes))
                wanted.append(closest if abs(math.log(closest / first)) > 0.2 else 0.75 * first)
            zooms = [zoom for zoom in wanted if all(abs(math.log(zoom / done)) > 0.2 for done in sweeps)]
        faces = _without_strays(faces) or self._filling(picture, half)
        faces = [self._checked(picture, face) for face in faces]
        size = float(np.median([face.spot.size for face in faces])) if faces else _IDEAL / first
        return faces, sweeps[min(sweeps, key=lambda zoom: abs(math.log(zoom * size / _IDEAL)))]

    def study(self, picture: Frame, face: Face) -> Face:
        return self._checked(picture, self._faces.study(picture, face, 5))

    def _checked(self, picture: Frame, face: Face) -> Face:
        return self._faces.look_beneath(picture, self._faces.look_through_glare(picture, face))

    def _filling(self, picture: Frame, half: Frame) -> list[Face]:
        """The die that fills the picture, if one does: the finder knows none without a table around it."""
        height, width = picture.shape[:2]
        spots = [
            Spot((width - 1) / 2, (height - 1) / 2, share * min(height, width), 0.5) for share in _FILLING
        ]
        first = max(self._faces.glance(picture, half, spots), key=lambda face: face.presence)
        faces = [self._faces.study(picture, first, 5)] if first.presence > 0.05 else []
        return [face for face in faces if _plain(face, 0.9)]

    def _examine(self, picture: Frame, half: Frame, spots: list[Spot], known: list[Face]) -> list[Face]:
        settled = [face.spot for face in known if _plain(face)]
        faces = []
        crowded = sum(spot.score > 0.9 for spot in spots) >= _CROWD
        fresh = [
            spot
            for spot in spots
            if not (crowded and spot.score < 0.2)
            and not any(spot.distance(old) < 0.5 * old.size and spot.size < 1.5 * old.size for old in settled)
        ]
        for first in self._faces.glance(picture, half, fresh):
            face = first
            if first.presence < 0.05 and first.spot.score < 0.6:
                continue
            middling = crowded and _fair(first) and not _nearly_plain(first)
            if middling or (_plain(first) and len(spots) <= FEW):
                face = self._faces.study(picture, first, 1)
            if not _plain(face) and not (crowded and (_nearly_plain(face) or _fair(face))):
                face = self._faces.study(picture, first, 5, hurried=crowded)
            faces.append(face)
        return faces
