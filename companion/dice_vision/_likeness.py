"""Decides which finds are dice, by the networks' word, their likeness to the sure dice, and the count.

A crop alone cannot tell two dice that touch from a domino, or a white 1 from one of the kit's tokens. The
dice of one throw, though, are alike and lie alike. Nothing here bears on a value.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.dice_vision import _networks as spec
from companion.dice_vision._colours import shade_gaps
from companion.dice_vision._faces import EVIDENT, LIKELY, Face
from companion.dice_vision._tilt import TiltField, fit_field, places_and_tilts
from companion.dice_vision._types import Frame

# Presence: the networks' chance that a find is a die.
_BEYOND_TOKENS = 0.99  # the kit's tokens pass for a white 1 or 2 with up to 0.98
_BEYOND_DOMINOES = 0.95  # halves of dominoes seldom reach it
_ASKED_FOR = 0.85  # enough for a lone die or a pair that a count asks for
_SPECK = 0.6  # of the surest dice's size: a smaller find may be the pattern of a cloth
# What a find needs to be taken for a die on its likeness, so that a count conjures none from clutter.
_CERTAINTY = 0.97  # the side of a cocked die passes for a top with up to 0.96
_SAME_SIZE = 0.2  # the logarithm of a ratio
_SAME_TILT = 0.2  # the sine of an angle; flat card seems to lean otherwise than a die's top
_SAME_SHADE = 0.15  # a token can have a die's size and tilt
_BESIDE = 0.85  # in die edges: the middle of a die's own side is within 0.71 of its top's
_SYMMETRY = 0.88  # a correlation; most faces have over 0.95, and a token with its lettering about 0.8
_WORTH_ASKING = 0.3  # of `_promise`: any picture holds something that is a little like a die
_PIPS = (np.hypot(*np.mgrid[-9.5:10, -9.5:10]) <= 10).astype(np.uint8)  # the part of a crop that holds them


def _may_be_a_token(face: Face, picture: Frame) -> bool:
    """A white 1 or 2 that, unlike any face of a die, looks otherwise upside down."""
    if not face.pale or face.value > 2 or face.presence > _BEYOND_TOKENS:
        return False
    crop = spec.cut_crop(picture, face.spot.x, face.spot.y, spec.crop_axes(face.spot.size))
    crop = cv2.GaussianBlur(crop, (0, 0), 0.7)
    turned = cv2.flip(crop[10:38, 10:38], -1)  # with room for a centre that is a little off
    likeness = cv2.matchTemplate(turned, crop[14:34, 14:34], cv2.TM_CCOEFF_NORMED, mask=_PIPS)
    return not (likeness > _SYMMETRY).any()


def _among_dominoes(dice: list[Face], finds: list[Face], count: int | None) -> bool:
    """The odd half of a domino passes for a die, but more of them show plain pips and do not.

    Tokens show a 1 or a 2. Where nobody has asked for dice, one must also be surer than halves usually are.
    """
    halves = sum(face.legible and face.value > 2 and face not in dice for face in finds)
    return halves >= len(dice) or not (count or any(face.presence > _BEYOND_DOMINOES for face in dice))


def _promise(face: Face) -> float:
    """High if the finder and the closer look both see a die, and it shows a value or is too blurred to."""
    if face.presence > EVIDENT:
        return face.presence
    return face.presence * face.spot.score * max(face.certainty, float(face.flaws[spec.BLURRED]))


@dataclass(frozen=True)
class KnownDice:
    """Sure dice to compare with."""

    faces: list[Face]
    field: TiltField

    @classmethod
    def of(cls, faces: list[Face], picture: Frame) -> "KnownDice":
        return cls(faces, fit_field(*places_and_tilts(faces, picture), np.ones(len(faces), np.float32)))

    def vouch_for(self, face: Face, picture: Frame) -> bool:
        """Its value is sure, it lies as these do, and one of them has its size and, if need be, its shade."""
        if not face.agreed or face.certainty < _CERTAINTY:
            return False
        twins = np.abs(np.log([known.spot.size / face.spot.size for known in self.faces])) < _SAME_SIZE
        if face.presence < LIKELY:
            twins &= shade_gaps([face], self.faces)[0] < _SAME_SHADE
        return bool(twins.any() and self.field.misfits(*places_and_tilts([face], picture))[0] < _SAME_TILT)


def sort_finds(
    finds: list[Face], picture: Frame, count: int | None, taught: KnownDice | None
) -> tuple[list[Face], list[Face]]:
    """The finds that are dice, and those that may be. A `count` that is met rules out the unlikely."""
    least = _SPECK * min((face.spot.size for face in finds if face.presence > _BEYOND_TOKENS), default=0)
    suspects = [face for face in finds if face.spot.size < least or _may_be_a_token(face, picture)]
    dice = [face for face in finds if face.presence > EVIDENT and face not in suspects]
    if count and not dice:  # a lone die or a pair has none to be compared with
        dice = [face for face in finds if face.presence > _ASKED_FOR and face not in suspects]
    if legible := [face for face in dice if face.legible]:  # a tile can have no value and no die's colour
        gaps = shade_gaps(dice, legible).min(1)
        dice = [face for face, gap in zip(dice, gaps, strict=True) if gap < _SAME_SHADE]
    rest = [face for face in finds if face not in dice and (face.presence > EVIDENT or face not in suspects)]
    rest = [f for f in rest if all(f.spot.distance(die.spot) > _BESIDE * die.spot.size for die in dice)]
    known = [each for each in (taught, dice and rest and KnownDice.of(dice, picture)) if each]
    alike = [face for face in rest if any(each.vouch_for(face, picture) for each in known)]
    completed = len(dice) + len(alike) == count
    dice += [face for face in alike if completed or face.presence > LIKELY]
    if not taught and _among_dominoes(dice, finds, count):
        dice = []
    maybe = [face for face in finds if face not in dice and _promise(face) > _WORTH_ASKING]
    maybe.sort(key=_promise, reverse=True)
    lacking = maybe[: max(count - len(dice), 0)] if count else maybe
    sharp = [face for face in maybe if face.flaws[spec.BLURRED] < LIKELY and face not in suspects]
    spare = alike + [face for face in sharp if _promise(face) > LIKELY]  # asked about, whatever the count
    return dice, [face for face in maybe if face in lacking or face in spare]
