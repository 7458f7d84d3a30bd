"""Dice that lie flat share one smooth field of tilt across the picture; a cocked die does not.

The field is `centre + spread * place`, where a place is measured from the picture's middle in picture
widths. `centre` comes from the camera's slant, and `spread` from its lens.
"""

from dataclasses import dataclass

import numpy as np

from companion.dice_vision._faces import Face
from companion.dice_vision._types import Floats, Frame

_USUAL_SPREAD, _WIDEST_SPREAD = 0.7, 1.8  # of a webcam's lens, and of any
_SPREAD_WEIGHT = 0.03  # the usual spread's say, or a pair would explain a cocked die by the lens
_NOISE = 0.12  # a die that misfits by more soon loses its say


@dataclass(frozen=True)
class TiltField:
    centre: Floats
    spread: float

    def misfits(self, places: Floats, tilts: Floats) -> Floats:
        """For each die, about the sine of its angle to the table."""
        return np.asarray(np.linalg.norm(tilts - self.centre - self.spread * places, axis=1), np.float32)


def places_and_tilts(faces: list[Face], picture: Frame) -> tuple[Floats, Floats]:
    height, width = picture.shape[:2]
    places = np.array([(face.spot.x - width / 2, face.spot.y - height / 2) for face in faces], np.float32)
    return places / max(height, width), np.array([face.tilt for face in faces])


def fit_field(places: Floats, tilts: Floats, trust: Floats) -> TiltField:
    """The field of the majority, by reweighted least squares."""
    field = TiltField(np.median(tilts - _USUAL_SPREAD * places, axis=0), _USUAL_SPREAD)
    for _round in range(4):
        weights = trust / (1 + (field.misfits(places, tilts) / _NOISE) ** 2) ** 2 + 1e-6
        weights /= weights.max()
        place, tilt = weights @ places / weights.sum(), weights @ tilts / weights.sum()
        together = weights @ ((places - place) * (tilts - tilt)).sum(1) + _SPREAD_WEIGHT * _USUAL_SPREAD
        apart = weights @ ((places - place) ** 2).sum(1) + _SPREAD_WEIGHT
        spread = float(np.clip(together / apart, 0, _WIDEST_SPREAD))
        field = TiltField(tilt - spread * place, spread)
    return field
