"""Judges a doubtful find by the company that it keeps: the dice of one throw are alike, and lie alike.

A crop alone cannot tell two dice that touch from a domino, a steep top face from a side, or a 1 from a tile
with a letter on it.
"""

import math
from dataclasses import replace

import numpy as np

from companion.dice_vision import _networks as spec
from companion.dice_vision._colours import shade_gaps
from companion.dice_vision._faces import Face
from companion.dice_vision._tilt import fit_field, places_and_tilts
from companion.dice_vision._types import Frame

_ALIKE = 0.15  # a gap between shades
_SAME_SIZE = 0.2  # the logarithm of a ratio
_FLAT = 0.3  # the sine of an angle to the table
_FAVOUR = 40  # how many times likelier a die is than anything else to be so like the others


def _worth_marking(face: Face) -> bool:
    """Even if no sure die has its colour, which a hand over it may have changed."""
    legible = face.certainty > 0.9 and (face.spot.score > 0.7 or face.value > 1)
    return legible or face.presence > 0.85


def _clear(face: Face, alike: bool) -> bool:
    """More is asked of one whose colour no sure die has. What looks like a domino stays one."""
    possible = face.presence > (0.15 if alike else 0.35)
    found = face.spot.score > 0.7 if alike else face.spot.score > 0.85 and face.value > 1
    return possible and found and face.agreed and face.certainty > 0.96


def weigh_by_company(finds: list[Face], sure: list[Face], picture: Frame) -> list[Face]:
    """The finds, of which those that are like the `sure` dice have become surer, and strangers are gone."""
    if not finds or not sure:
        return finds
    places, tilts = places_and_tilts(finds, picture)
    sure_places, sure_tilts = places_and_tilts(sure, picture)
    misfits = fit_field(sure_places, sure_tilts, np.ones(len(sure), np.float32)).misfits(places, tilts)
    nearest = np.linalg.norm(places[:, None] - sure_places, axis=2).argsort(1)[:, :5]
    sizes = np.median(np.array([face.spot.size for face in sure])[nearest], axis=1)
    weighed = []
    for face, gap, misfit, size in zip(finds, shade_gaps(finds, sure).min(1), misfits, sizes, strict=True):
        flat = misfit < _FLAT - 0.2 * face.flaws[spec.COCKED]
        if flat and abs(math.log(face.spot.size / size)) < _SAME_SIZE and _clear(face, gap < _ALIKE):
            weighed.append(replace(face, favour=_FAVOUR))
        elif gap < _ALIKE or _worth_marking(face):
            weighed.append(face)
    return weighed
