"""Names the dice's colours, from the network's opinion and from which dice look alike."""

import math
from dataclasses import dataclass
from itertools import permutations

import cv2
import numpy as np

from companion.dice_vision._faces import Face
from companion.dice_vision._types import COLOURS, Colour, Floats, Frame

_ALIKE = 0.12
_GROUPS = 4
_PLAINLY = 0.7
_PRIOR = np.array([1, 1, 1, 1, 0.1])  # the game has no dice of other colours
_YELLOW, _RED, _WHITE, _OTHER = map(COLOURS.index, ("yellow", "red", "white", "other"))


def _shades(faces: list[Face]) -> Floats:
    """Colours as points that a change of brightness hardly moves."""
    levels = np.log(np.array([face.body for face in faces]) + 25)
    mean = levels.mean(1, keepdims=True)
    return np.hstack([levels - mean, 0.25 * mean]).astype(np.float32)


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
    if len(faces) < 4 * _GROUPS:
        return None
    shades = _shades(faces)
    seeds = [int(np.argmax([face.colours[name] for face in faces])) for name in range(_GROUPS)]
    start = _distances(shades, shades[seeds]).argmin(1).astype(np.int32)[:, None]
    stop = (cv2.TERM_CRITERIA_MAX_ITER, 10, 0.0)
    _spread, labels, found = cv2.kmeans(shades, _GROUPS, start, stop, 1, cv2.KMEANS_USE_INITIAL_LABELS)
    groups, centres = labels.ravel(), np.asarray(found, np.float32)
    nearest, second = np.sort(_distances(shades, centres), axis=1).T[:2]
    if (
        np.ptp(np.bincount(groups, minlength=_GROUPS)) > 2
        or np.quantile(nearest / (second + 1e-6), 0.9) > 0.5
    ):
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
    return bool(red > 2 * blue and 0 < green - blue < 0.37 * (red - blue))


def _ivory_from(picture: Frame) -> float:
    """Under a yellow lamp, the ratio of blue to green above which a die that looks yellow is white.

    A crop cannot tell; the picture's palest part can, if it is bright and yellow rather than wood-brown.
    """
    step = max(1, max(picture.shape[:2]) // 32)
    samples = np.asarray(picture[::step, ::step], np.float32).reshape(-1, 3)
    blue, green, red = samples[np.argsort(samples.min(1))[-(len(samples) // 7 + 1) :]].mean(0).tolist()
    yellowed = green > 170 and green > 0.9 * red and 0.45 * green < blue < 0.8 * green
    return max(0.38, 0.6 * blue / green) if yellowed else math.inf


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
        plausible = (said * palette.opinions[taught]).sum(1) > np.where(bleached, 1 - _PLAINLY, 0.02)
        names = np.where((nearest < 0.5 * second) & plausible, taught, names)
    return [COLOURS[name] for name in names]
