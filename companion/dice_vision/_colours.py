"""Names the dice's colours, from the network's opinion and from which dice look alike."""

import math
from dataclasses import dataclass
from itertools import permutations

import cv2
import numpy as np

from companion.dice_vision._faces import Face
from companion.dice_vision._types import COLOURS, Colour, Floats, Frame

_BLACK = 25  # levels added to a colour, or noise would set the shade of a dark die
_BRIGHTNESS = 0.25  # its weight in a shade: a shadow must not change a die's colour
_ALIKE = 0.12  # dice within this of one shade share their opinions, which outvotes a slip
_PLAINLY = 0.7  # the network's chance of a colour from which a bleached top does not make a die white
# A lesson from a wrong picture would misname dice for the whole game.
_GROUPS, _LEAST_IN_A_GROUP = 4, 4
_UNEVEN = 2  # dice by which groups may differ; with more, a colour was split or two were merged
_CLEARLY = 0.5  # a die clearly belongs to a shade at this share of its distance from the next
_MOSTLY = 0.9  # the share of the dice that must clearly belong; the rest may lie in glare
_CONCEIVABLE = 0.02  # the network's least agreement with a lesson, or a stray die gets a taught colour
_RED_OVER_BLUE, _ORANGE = 2, 0.37  # wood has less red; with green further from blue to red, a die is yellow
# A yellow lamp shows in the palest part of the picture. Levels, and ratios between them.
_PALEST = 7  # one sample in so many: fewer would be only the glints
_LIT, _NOT_BROWN = 170, 0.9  # green, and green to red: wood is darker and redder
_YELLOW_CLOTH, _WHITE_LAMP = 0.45, 0.8  # blue to green; outside these, the lamp is not the cause
_IVORY, _LEAST_IVORY = 0.6, 0.38  # blue to green, of the lamp's and in all: a yellow die has less
_PRIOR = np.array([1, 1, 1, 1, 0.1])  # the game has no dice of other colours
_YELLOW, _RED, _WHITE, _OTHER = map(COLOURS.index, ("yellow", "red", "white", "other"))


def _shades(faces: list[Face]) -> Floats:
    """Colours as points that a change of brightness hardly moves."""
    levels = np.log(np.array([face.body for face in faces]) + _BLACK)
    mean = levels.mean(1, keepdims=True)
    return np.hstack([levels - mean, _BRIGHTNESS * mean]).astype(np.float32)


def _distances(these: Floats, those: Floats) -> Floats:
    return np.asarray(np.linalg.norm(these[:, None] - those, axis=2), np.float32)


def shade_gaps(these: list[Face], those: list[Face]) -> Floats:
    return _distances(_shades(these), _shades(those))


@dataclass(frozen=True)
class Palette:
    """This table's yellow, red, white and blue: how each looks, and what the network makes of it."""

    shades: Floats
    opinions: Floats


def learn_palette(faces: list[Face]) -> Palette | None:
    """None unless the dice fall by themselves into four clear groups of about one size."""
    if len(faces) < _LEAST_IN_A_GROUP * _GROUPS:
        return None
    shades = _shades(faces)
    seeds = [int(np.argmax([face.colours[name] for face in faces])) for name in range(_GROUPS)]
    start = _distances(shades, shades[seeds]).argmin(1).astype(np.int32)[:, None]
    stop = (cv2.TERM_CRITERIA_MAX_ITER, 10, 0.0)
    _spread, labels, found = cv2.kmeans(shades, _GROUPS, start, stop, 1, cv2.KMEANS_USE_INITIAL_LABELS)
    groups, centres = labels.ravel(), np.asarray(found, np.float32)
    nearest, second = np.sort(_distances(shades, centres), axis=1).T[:2]
    uneven = np.ptp(np.bincount(groups, minlength=_GROUPS)) > _UNEVEN
    if uneven or np.quantile(nearest / (second + 1e-6), _MOSTLY) > _CLEARLY:
        return None
    said = np.array([face.colours for face in faces])
    opinions = np.array([said[groups == group].mean(0) for group in range(_GROUPS)])
    order = max(
        permutations(range(_GROUPS)), key=lambda order: np.log(opinions[list(order)].diagonal() + 1e-4).sum()
    )
    return Palette(centres[list(order)], opinions[list(order)])


def _is_vermilion(face: Face) -> bool:
    """Many cameras turn a red die orange."""
    blue, green, red = face.body.tolist()
    return bool(red > _RED_OVER_BLUE * blue and 0 < green - blue < _ORANGE * (red - blue))


def _ivory_from(picture: Frame) -> float:
    """Under a yellow lamp, the ratio of blue to green above which a die that looks yellow is white.

    A crop cannot tell; the picture's palest part can, if it is bright and yellow rather than wood-brown.
    """
    step = max(1, max(picture.shape[:2]) // 32)
    samples = np.asarray(picture[::step, ::step], np.float32).reshape(-1, 3)
    blue, green, red = samples[np.argsort(samples.min(1))[-(len(samples) // _PALEST + 1) :]].mean(0).tolist()
    yellowed = (
        green > _LIT and green > _NOT_BROWN * red and _YELLOW_CLOTH * green < blue < _WHITE_LAMP * green
    )
    return max(_LEAST_IVORY, _IVORY * blue / green) if yellowed else math.inf


def name_colours(faces: list[Face], picture: Frame, palette: Palette | None) -> list[Colour]:
    shades, said = _shades(faces), np.array([face.colours for face in faces])
    likeness = np.exp(-((_distances(shades, shades) / _ALIKE) ** 2))
    shared = likeness @ said / likeness.sum(1, keepdims=True)
    names = (np.sqrt(said) * shared * _PRIOR).argmax(1)
    # Glare makes a top face like the white dice's, but the network has seen the die's sides too.
    bleached = np.array([face.bleached for face in faces]) & (said.max(1) > _PLAINLY)
    names = np.where(bleached & (names == _WHITE), said.argmax(1), names)
    names[(names == _OTHER) & np.array([_is_vermilion(face) for face in faces])] = _RED
    if _WHITE not in names:  # a lamp that leaves one white die white turns no other yellow
        paleness = np.array([face.body[0] / (face.body[1] + 1) for face in faces])
        names[(names == _YELLOW) & (paleness > _ivory_from(picture))] = _WHITE
    if palette:
        distances = _distances(shades, palette.shades)
        taught, (nearest, second) = distances.argmin(1), np.sort(distances, axis=1).T[:2]
        plausible = (said * palette.opinions[taught]).sum(1) > np.where(bleached, 1 - _PLAINLY, _CONCEIVABLE)
        names = np.where((nearest < _CLEARLY * second) & plausible, taught, names)
    return [COLOURS[name] for name in names]
