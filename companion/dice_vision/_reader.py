"""Reads one picture, and decides which dice to doubt."""

import math
import time
from dataclasses import dataclass

import cv2
import numpy as np

from companion._errors import CompanionError
from companion._i18n import _
from companion.dice_vision import _networks as spec
from companion.dice_vision._colours import Palette, learn_palette, name_colours
from companion.dice_vision._faces import Face
from companion.dice_vision._finder import halved
from companion.dice_vision._search import FEW, Search, hand_cells
from companion.dice_vision._tilt import TiltField, fit_field, places_and_tilts
from companion.dice_vision._types import Die, Doubt, Floats, Frame, Reading
from companion.dice_vision._wording import reason_for

_LONGEST_SIDE = 2600  # larger pictures are halved first
_SHORTEST_SIDE = 16
_SURE = 0.9
_SURE_IN_GLARE = 0.98
_STEEPEST = 0.84  # the sine of the steepest view in which a top face can be told from a side
_COCKED = 0.32  # the sine of a die's angle to the table
_COCKED_AMONG_FEW = 0.28  # each of them is looked at twice, so its tilt is better known
_ON_EDGE = 0.7  # a face this steep is not the top one, so the die is marked at its middle
_HAND_REACH = 3.0  # in die edges


@dataclass(frozen=True)
class _Lesson:
    palette: Palette
    size: float | None = None
    field: TiltField | None = None


def _maybe_in_glare(face: Face) -> bool:
    """It may be a higher face with pips hidden: a pale 2 or 4, or a 1 or 3 that a lamp has bleached."""
    return face.value < 5 and (face.bleached or (face.pale and face.value in (2, 4)))


def _doubt(face: Face, picture: Frame, misfit: float, hand_gap: float, faces: list[Face]) -> Doubt | None:
    covered, cocked, blurred = face.flaws[[spec.COVERED, spec.COCKED, spec.BLURRED]].tolist()
    spot, (height, width) = face.spot, picture.shape[:2]
    margin = min(spot.x, spot.y, width - 1 - spot.x, height - 1 - spot.y) / spot.size
    if blurred > 0.2:
        return "blurred"
    if margin < 0.36 or (margin < 0.7 and covered > 0.4):
        return "cut"
    if covered > 0.6 or hand_gap < 0.5:
        return "covered"
    if face.stacked > 0.975:
        return "stacked"
    if misfit > (_COCKED_AMONG_FEW if len(faces) <= FEW else _COCKED) - 0.15 * cocked:
        return "cocked"
    # Beside a sure die, the count will tell whether this is one; with none, these may be dominoes.
    vouched = face.presence > 0.4 and spot.score > 0.3 and face.certainty > 0.96
    sure = face.certainty > (_SURE_IN_GLARE if _maybe_in_glare(face) else _SURE)
    real = (face.presence > 0.85 or vouched) and any(other.presence > 0.9 for other in faces)
    legible = face.agreed and sure and real
    if not legible or math.hypot(*face.tilt) > _STEEPEST:
        return "unclear"
    return None


def _prepared(frame: Frame) -> tuple[Frame, int]:
    """A BGR picture of a workable size, and how many of the frame's pixels one of its own spans."""
    if frame.dtype != np.uint8 or frame.ndim not in (2, 3) or frame.shape[2:] not in ((), (3,), (4,)):
        raise CompanionError(_("The dice reader takes 8-bit grey, BGR or BGRA pictures; convert this one."))
    scale = 1
    while max(frame.shape[:2]) > _LONGEST_SIDE and min(frame.shape[:2]) >= _SHORTEST_SIDE:
        frame, scale = halved(frame), scale * 2
    if frame.size and frame.shape[2:] != (3,):
        frame = cv2.cvtColor(frame, cv2.COLOR_GRAY2BGR if frame.ndim == 2 else cv2.COLOR_BGRA2BGR)
    return np.ascontiguousarray(frame), scale


class Reader:
    """Reads the dice in BGR pictures. Not for two threads at once."""

    def __init__(self) -> None:
        self._search = Search()
        self._lesson: _Lesson | None = None

    def read(self, frame: Frame) -> Reading:
        started = time.perf_counter()
        picture, scale = _prepared(frame)
        dice, hand = self._dice(picture, scale) if min(picture.shape[:2]) >= _SHORTEST_SIDE else ((), False)
        reason = reason_for(dice, hand)
        return Reading(dice, reason is None, reason, (time.perf_counter() - started) * 1000, hand)

    def learn(self, frame: Frame, *, handheld: bool = False) -> bool:
        """Learn this table's die size, colours and camera angle from a throw of the whole box.

        False, with nothing changed, unless the picture shows 16 or more dice in four clear colours.
        A `handheld` camera will not stay where it is, so it teaches only the colours.
        """
        picture, _scale = _prepared(frame)
        faces = self._search.run(picture, None)[0] if min(picture.shape[:2]) >= _SHORTEST_SIDE else []
        palette = learn_palette(faces)
        if palette and handheld:
            self._lesson = _Lesson(palette)
        elif palette:
            field = fit_field(*places_and_tilts(faces, picture), np.ones(len(faces), np.float32))
            self._lesson = _Lesson(palette, float(np.median([face.spot.size for face in faces])), field)
        return palette is not None

    def _dice(self, picture: Frame, scale: int) -> tuple[tuple[Die, ...], bool]:
        lesson = self._lesson
        faces, sweep = self._search.run(picture, lesson.size if lesson else None)
        if not faces:
            return (), False
        faces.sort(key=lambda face: (face.spot.x, face.spot.y))
        misfits = self._misfits(faces, picture)
        if leaning := np.flatnonzero(misfits > 0.7 * _COCKED).tolist():
            for index in leaning:
                faces[index] = self._search.study(picture, faces[index])
            misfits = self._misfits(faces, picture)
        skin = np.array(hand_cells(sweep, float(np.median([face.spot.size for face in faces])))).reshape(
            -1, 2
        )
        colours = name_colours(faces, picture, lesson.palette if lesson else None)
        dice, hand = [], False
        for face, colour, misfit in zip(faces, colours, misfits.tolist(), strict=True):
            spot = face.spot
            hand_gap = np.hypot(*(skin - (spot.x, spot.y)).T).min(initial=math.inf) / spot.size
            hand |= bool(hand_gap < _HAND_REACH)
            across, down = (face.tilt * spot.size / 2).tolist() if misfit > _ON_EDGE else (0, 0)
            x, y = ((at + 0.5) * scale - 0.5 for at in (spot.x - across, spot.y - down))
            doubt = _doubt(face, picture, misfit, hand_gap, faces)
            dice.append(Die(face.value, colour, x, y, spot.size * scale, doubt))
        return tuple(dice), hand

    def _misfits(self, faces: list[Face], picture: Frame) -> Floats:
        places, tilts = places_and_tilts(faces, picture)
        trust = np.array([1.02 - face.flaws.max() for face in faces], np.float32)
        if self._lesson and self._lesson.field:
            # The lesson only says which die to believe, so that moving the camera condemns none.
            trust /= 1 + (self._lesson.field.misfits(places, tilts) / 0.2) ** 2
        return fit_field(places, tilts, trust).misfits(places, tilts)
