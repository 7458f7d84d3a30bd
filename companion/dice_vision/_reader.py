"""Reads one picture, and decides which dice to doubt."""

import math
import time
from dataclasses import replace
from statistics import median

import numpy as np

from companion.dice_vision import _networks as spec
from companion.dice_vision._colours import Palette, learn_palette, name_colours
from companion.dice_vision._faces import Face
from companion.dice_vision._finder import halved
from companion.dice_vision._likeness import KnownDice, sort_finds
from companion.dice_vision._search import Search
from companion.dice_vision._tilt import fit_field, places_and_tilts
from companion.dice_vision._types import Die, Doubt, Floats, Frame, Reading
from companion.dice_vision._wording import reason_for

_LONGEST_SIDE = 2600  # larger pictures are halved first
_SHORTEST_SIDE = 16  # the finder takes nothing narrower

# The face network's chances from which a die is doubted. Each doubt names its own cure.
_BLURRED, _COVERED, _STACKED = 0.2, 0.6, 0.975
_SURE_IN_GLARE = 0.98  # the certainty that a face needs if a lamp has bleached it, and may hide a pip
_FULL_FACE = 5  # from this value on it need not: one more pip would make no face of a die
_FULL_TRUST = 1.02  # less its worst flaw, a die's say in how the table lies; over 1, so each has some
# Sines of angles.
_COCKED = 0.5  # 30° to the table
_COCKED_BY_ITS_LOOKS = 0.35  # of a pair, each die seems to lean less, so its own looks count too
_ON_EDGE = 0.7  # a face this steep is not the top one, so the die is marked at its middle
_STEEPEST = 0.84  # a steeper face may be a die's side, or a domino's
_LESSON_NOISE = 0.2  # a die that lies this much otherwise than the opening throw's has half the say
# In die edges.
_MARGIN = 0.36  # nearer to the picture's edge, a pip may be outside
_BENEATH = 1.5  # a die that carries another shows within this of it
_HAND_REACH = 3.0  # skin this near to a die may hide others


def _doubt(face: Face, picture: Frame, misfit: float) -> Doubt | None:
    covered, cocked, blurred = face.flaws[[spec.COVERED, spec.COCKED, spec.BLURRED]].tolist()
    spot, (height, width) = face.spot, picture.shape[:2]
    if blurred > _BLURRED:
        return "blurred"
    if min(spot.x, spot.y, width - 1 - spot.x, height - 1 - spot.y) < _MARGIN * spot.size:
        return "cut"
    if covered > _COVERED:
        return "covered"
    if face.stacked > _STACKED:
        return "stacked"
    if misfit > _COCKED + cocked * (_COCKED_BY_ITS_LOOKS - _COCKED):
        return "cocked"
    dazzled = face.bleached and face.value < _FULL_FACE and face.certainty < _SURE_IN_GLARE
    return "unclear" if not face.legible or dazzled or math.hypot(*face.tilt) > _STEEPEST else None


def _stands_apart(face: Face, dice: list[Face]) -> bool:
    return all(face.spot.distance(die.spot) > _BENEATH * face.spot.size for die in dice if die is not face)


def _usual_size(faces: list[Face]) -> float:
    return median(face.spot.size for face in faces)


def _prepared(frame: Frame) -> tuple[Frame, int]:
    """A picture of a workable size, and how many of the frame's pixels one of its own spans."""
    scale = 1
    while max(frame.shape[:2]) > _LONGEST_SIDE and min(frame.shape[:2]) >= _SHORTEST_SIDE:
        frame, scale = halved(frame), scale * 2
    return np.ascontiguousarray(frame), scale


class Reader:
    """Reads the dice in 8-bit BGR pictures. Not for two threads at once, nor are two with one `search`."""

    def __init__(self, search: Search | None = None) -> None:
        self._search = search or Search()
        self._palette: Palette | None = None
        self._known: KnownDice | None = None

    def read(self, frame: Frame, count: int | None = None) -> Reading:
        """`count`, how many dice were thrown, helps to tell dice from other things, and changes no value.

        It is for the caller to refuse a reading with another number of dice.
        """
        started = time.perf_counter()
        picture, scale = _prepared(frame)
        readable = min(picture.shape[:2]) >= _SHORTEST_SIDE
        dice, hand = self._dice(picture, scale, count) if readable else ((), False)
        reason = reason_for(dice, hand)
        return Reading(dice, reason is None, reason, (time.perf_counter() - started) * 1000, hand)

    def learn(self, frame: Frame, *, handheld: bool = False) -> bool:
        """Learn this table's die size, colours and camera angle from a throw of the whole box.

        False, with nothing changed, unless the picture shows 16 or more dice in four clear colours.
        A `handheld` camera will not stay where it is, so it teaches only the colours.
        """
        picture, _scale = _prepared(frame)
        finds = self._search.run(picture, None, None)[0] if min(picture.shape[:2]) >= _SHORTEST_SIDE else []
        faces, _maybe = sort_finds(finds, picture, None, None)
        palette = learn_palette(faces)
        if palette:
            self._palette, self._known = palette, None if handheld else KnownDice.of(faces, picture)
        return palette is not None

    def _dice(self, picture: Frame, scale: int, count: int | None) -> tuple[tuple[Die, ...], bool]:
        size = _usual_size(self._known.faces) if self._known else None
        finds, sweep = self._search.run(picture, size, count)
        sure, maybe = sort_finds(finds, picture, count, self._known)
        faces = sure + maybe
        if not faces:
            return (), False
        misfits = self._misfits(faces, picture)
        if leaning := np.flatnonzero(misfits > _COCKED_BY_ITS_LOOKS).tolist():  # one look gives a rough tilt
            for index in leaning:
                faces[index] = self._search.study(picture, faces[index])
            misfits = self._misfits(faces, picture)
        skin, colours = sweep.hands(_usual_size(faces)), name_colours(faces, picture, self._palette)
        dice = []
        for index, (face, colour, misfit) in enumerate(zip(faces, colours, misfits.tolist(), strict=True)):
            spot = face.spot
            # A die of two colours passes for a stack; but if all are in sight, none is left to carry it.
            on_the_table = face.stacked and len(sure) == count and _stands_apart(face, faces)
            doubt = _doubt(replace(face, stacked=0) if on_the_table else face, picture, misfit)
            across, down = (face.tilt * spot.size / 2).tolist() if misfit > _ON_EDGE else (0, 0)
            x, y = ((at + 0.5) * scale - 0.5 for at in (spot.x - across, spot.y - down))
            doubt = doubt if index < len(sure) else doubt or "unclear"
            dice.append(Die(face.value, colour, x, y, spot.size * scale, doubt))
        gaps = (np.hypot(*(skin - (f.spot.x, f.spot.y)).T).min() / f.spot.size for f in faces)
        hand = len(skin) > 0 and bool(min(gaps) < _HAND_REACH)
        return tuple(sorted(dice, key=lambda die: (die.x, die.y))), hand

    def _misfits(self, faces: list[Face], picture: Frame) -> Floats:
        """Each die's lean from the rest. In a pair, the one with fewer flaws says how the table lies."""
        places, tilts = places_and_tilts(faces, picture)
        trust = np.array([_FULL_TRUST - face.flaws.max() for face in faces], np.float32)
        if self._known:
            # The lesson only says which die to believe, so that moving the camera condemns none.
            trust /= 1 + (self._known.field.misfits(places, tilts) / _LESSON_NOISE) ** 2
        return fit_field(places, tilts, trust).misfits(places, tilts)
