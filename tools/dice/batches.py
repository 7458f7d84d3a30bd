"""Turns scenes into endless, augmented training batches."""

import math

import cv2
import numpy as np

from companion.dice_vision import _networks as spec
from tools.dice.scenes import SIDE

PATCH = 128
_CENTRED = 0.75  # the share of the usual jitter that is left once the face network has centred a crop
_CELLS = np.stack(np.meshgrid(*[(np.arange(PATCH // spec.STRIDE) + 0.5) * spec.STRIDE - 0.5] * 2), -1)
_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_PIPS = [[], [(0, 0)], _CORNERS[:2], [*_CORNERS[:2], (0, 0)], _CORNERS, [*_CORNERS, (0, 0)]]
_PIPS = [np.array(pips, np.float32).reshape(-1, 2) for pips in [*_PIPS, [*_CORNERS, (-1, 0), (1, 0)]]]
_PIP_CELLS = (np.arange(12, dtype=np.float32) + 0.5) * 4 - spec.CROP / 2


def _recoloured(rng, scene, shuffle):
    """The picture with another saturation and balance; and whether colours keep their names."""
    saturation, named = rng.uniform(0.75, 1.25), rng.random() > shuffle
    if not named and rng.random() < 0.25:
        saturation = rng.uniform(0, 0.6)
    matrix = np.eye(3) * saturation + (1 - saturation) * np.array([0.2, 0.5, 0.3])
    matrix *= np.array([[rng.uniform(0.95, 1.05)] for _ in range(3)]) * rng.uniform(0.8, 1.2)
    if rng.random() < 0.12:  # a yellow or greenish lamp that the camera did not make up for
        matrix *= np.array([[rng.uniform(0.68, 0.95)], [1], [rng.uniform(0.85, 1.02)]])
    return cv2.transform(scene.picture(), matrix if named else matrix[rng.sample(range(3), 3)]), named


def _one_die_fills_it(rng, picture, at, size):
    """A small picture of one die, padded as the reader pads it. The other dice are moved out of sight."""
    index = rng.randrange(len(at))
    low, high = (at[index] + sign * size[index] * rng.uniform(0.6, 1.1) for sign in (-1, 1))
    (left, top), (right, bottom) = low.astype(int), high.astype(int) + 1
    if min(left, top) >= 0 and max(right, bottom) <= PATCH:
        around = (top, PATCH - bottom, left, PATCH - right)
        picture = cv2.copyMakeBorder(picture[top:bottom, left:right], *around, cv2.BORDER_REPLICATE)
        at = np.where(((at >= low) & (at <= high)).all(1)[:, None], at, -PATCH)
    return picture, np.zeros(_CELLS.shape[:2], np.float32), at


def finder_sample(rng, scene):
    picture, _named = _recoloured(rng, scene, 0.25 if scene.hand is None else 0)
    side = rng.choice((PATCH, rng.randint(PATCH, 176), rng.randint(PATCH, SIDE)))
    left, top, zoom = rng.randint(0, side - PATCH), rng.randint(0, side - PATCH), side / SIDE
    window = np.s_[top : top + PATCH, left : left + PATCH]
    picture = cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA)[window]
    hand = np.zeros(_CELLS.shape[:2], np.float32)
    if scene.hand is not None:
        hand = cv2.resize(scene.hand.astype(np.float32), (side, side))[window][4::8, 4::8]
    at, size = (scene.dice["at"] + 0.5) * zoom - 0.5 - (left, top), scene.dice["size"] * zoom
    if len(at) and scene.hand is None and rng.random() < 0.08:
        picture, hand, at = _one_die_fills_it(rng, picture, at, size)
    if rng.random() < 0.5:
        picture, hand, at = picture[:, ::-1], hand[:, ::-1], at * (-1, 1) + (PATCH - 1, 0)
    if not scene.upright and rng.random() < 0.5:
        picture, hand, at = picture.swapaxes(0, 1), hand.T, at[:, ::-1]
    target, counted = np.zeros((5, *hand.shape), np.float32), np.ones(hand.shape, np.float32)
    target[spec.HAND] = hand
    shown = scene.dice["visible"] > 0.1
    if shown.any():
        at, size, visible = at[shown], size[shown], scene.dice["visible"][shown]
        nearest = ((_CELLS[:, :, None] - at) ** 2).sum(-1).argmin(-1)
        shift, size = at[nearest] - _CELLS, size[nearest]
        gap = np.hypot(shift[..., 0], shift[..., 1])
        found = ((gap < 0.3 * size) | (np.abs(shift).max(-1) <= spec.STRIDE / 2)) & (visible[nearest] > 0.35)
        counted[(gap < np.maximum(0.45 * size, 6)) & ~found] = 0
        target[spec.FOUND] = found
        target[1:3] = shift.transpose(2, 0, 1) / spec.FINDER_DIE
        target[spec.LOG_SIZE] = np.log(size / spec.FINDER_DIE)
    return [(spec.finder_input(np.ascontiguousarray(picture)), target, counted)]


def _axes(rng, scene, size):
    angle = rng.gauss(0, 0.15) if scene.upright or rng.random() < 0.2 else rng.uniform(0, math.tau)
    axes = spec.crop_axes(size, angle, rng.random() < 0.5)
    stretch = rng.gauss(0, rng.choice((0.02, 0.02, 0.08)))
    return axes * np.array([[1 + stretch], [1 - stretch]], np.float32)


def _grade(amount, no, yes):
    return 1 if amount >= yes else 0 if amount <= no else -1


def _crop(rng, picture, x, y, axes, reach):
    """Now and then the picture ends just beyond `reach`, as when one die fills it."""
    if rng.random() < 0.05:
        left, top = (max(int(at - reach * rng.uniform(1.05, 1.6)), 0) for at in (x, y))
        right, bottom = (int(at + reach * rng.uniform(1.05, 1.6)) + 2 for at in (x, y))
        if (part := picture[top : max(bottom, 0), left : max(right, 0)]).size:
            return spec.cut_crop(part, x - left, y - top, axes)
    return spec.cut_crop(picture, x, y, axes)


def _die_sample(rng, scene, picture, named, die, jitter):
    at, true_size, value, colour, visible, tilt, cocked, stacked, corners = die
    size, spread = true_size * math.exp(rng.gauss(0, 0.1 * jitter)), rng.choice((0.04, 0.04, 0.1)) * jitter
    shift = np.array([min(max(rng.gauss(0, spread), -0.22), 0.22) * size for _ in range(2)], np.float32)
    axes = _axes(rng, scene, size)
    reach = true_size / 2 * np.abs(corners[0]).sum() / math.hypot(*corners[0]) + np.abs(shift).max()
    crop = _crop(rng, picture, *(at - shift).tolist(), axes, reach)
    step = size * spec.SPAN / spec.CROP
    (a, b), (c, d) = axes.tolist()
    to_crop = np.array([[d, -c], [-b, a]], np.float32) / (a * d - b * c)
    pips = (_PIPS[value] @ corners + shift) @ to_crop
    across, down = np.exp(-((_PIP_CELLS - pips.T[:, :, None]) ** 2) / 9)
    face = (value or spec.EMBLEM) if visible > 0.6 and scene.blur < 0.3 else -1
    sharp = scene.blur < 0.2
    flaws = (
        _grade(1 - visible, 0.05, 0.19),
        stacked if sharp else -1,
        cocked if sharp else -1,
        _grade(scene.blur, 0.14, 0.24),
    )
    pose = (*(tilt @ to_crop * step), *(shift @ to_crop * step / size), math.log(true_size / size))
    colour = colour if named and visible > 0.6 else -1
    marks = np.zeros((2, 12, 12), np.float32)
    marks[0] = np.minimum(down.T @ across, 1)
    if stacked:
        beneath = spec.cut_crop(scene.beneath, *((at - shift - 0.5) / 2).tolist(), axes / 2)
        marks[1] = cv2.resize(beneath, (12, 12), interpolation=cv2.INTER_AREA) / 255
    return spec.face_input(crop), face, colour, np.array(flaws, np.float32), np.array(pose, np.float32), marks


def _decoy_places(rng, scene, mistakes):
    """Tokens, the finder's mistakes, side faces, gaps between dice, single pips and bare table."""
    u = rng.uniform
    places = [place for place in scene.decoys.tolist() if rng.random() < 0.3]
    places += rng.sample(mistakes, min(len(mistakes), 3 if len(scene.dice) else 6))
    if rng.random() < 0.4:
        places.append((u(0, SIDE), u(0, SIDE), scene.die_pixels * u(0.6, 1.8)))
    for die in scene.dice[: (len(scene.dice) + 4) // 8]:
        angle = math.atan2(*-die["tilt"][::-1]) + rng.gauss(0, 0.5) if rng.random() < 0.6 else u(0, math.tau)
        x, y = die["at"] + np.array([math.cos(angle), math.sin(angle)]) * u(0.45, 0.85) * die["size"]
        places.append((x, y, die["size"] * u(0.75, 1.2)))
    if len(scene.dice) and rng.random() < 0.3:
        die = scene.dice[rng.randrange(len(scene.dice))]
        x, y = die["at"] + np.array([u(-0.3, 0.3), u(-0.3, 0.3)]) * die["size"]
        places.append((x, y, die["size"] * rng.choice((u(0.25, 0.5), u(2.1, 3)))))
    return places


def is_decoy(scene, x, y, size):
    dice = scene.dice
    near = np.hypot(*(dice["at"] - (x, y)).T) < 0.42 * dice["size"]
    return not (near & (dice["visible"] > 0.1) & (np.abs(np.log(dice["size"] / size)) < 0.65)).any()


def _face_samples(rng, scene, dice, decoys, jitter=1.0):
    picture, named = _recoloured(rng, scene, 0.15)
    if rng.random() < 0.15:  # crushed shadows, in which a dark table is pure black
        black = min(rng.uniform(5, 55), 0.6 * float(picture[::8, ::8].mean()) + 10)
        picture = cv2.addWeighted(picture, 255 / (255 - black), picture, 0, -255 * black / (255 - black))
    if rng.random() < 0.16:  # as if the camera were further away
        small = int(SIDE * min(1, rng.uniform(19, 30) / scene.die_pixels))
        method = rng.choice((cv2.INTER_AREA, cv2.INTER_LINEAR, cv2.INTER_NEAREST_EXACT))
        picture = cv2.resize(picture, (small, small), interpolation=method)
        picture = cv2.imdecode(
            cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 80])[1], cv2.IMREAD_COLOR
        )
        picture = cv2.resize(picture, (SIDE, SIDE))
    samples = [_die_sample(rng, scene, picture, named, die, jitter) for die in dice]
    blank = (np.full(4, -1, np.float32), np.zeros(5, np.float32), np.zeros((2, 12, 12), np.float32))
    for x, y, size in decoys:
        if is_decoy(scene, x, y, size):
            axes = _axes(rng, scene, size * rng.uniform(0.9, 1.1))
            crop = _crop(rng, picture, float(x), float(y), axes, size * 0.6)
            samples.append((spec.face_input(crop), spec.NO_DIE, -1, *blank))
    return samples


def face_samples(rng, scene, mistakes=()):
    keep = 1 if scene.blur < 0.3 else 0.4
    dice = [die for die in scene.dice if die["visible"] > 0.3 and rng.random() < keep]
    dice += [die for die in dice if die["stacked"]]  # they are hard to learn, so they come twice
    return _face_samples(rng, scene, dice, _decoy_places(rng, scene, mistakes))


def doubted_samples(rng, scene, doubts):
    """Each die and decoy comes as often as its weight says. Two draws share the cost of decoding."""
    dice, decoys, shown = [], [], scene.dice["visible"] > 0.3
    for _draw in range(2):
        weighed = zip(scene.dice[shown], doubts.dice[shown], strict=True)
        dice += [die for die, weight in weighed if rng.random() < weight]
        decoys += [place for *place, weight in doubts.decoys.tolist() if rng.random() < 0.45 * weight]
        decoys += [place for place in _decoy_places(rng, scene, []) if rng.random() < 0.15]
    return _face_samples(rng, scene, dice, decoys, _CENTRED) if dice or decoys else []


def stack_samples(rng, scene):
    """Stacked dice whose lower die shows, and about as many that lie on the table."""
    if scene.upright or scene.blur > 0.14 or (scene.beneath is None and rng.random() < 0.6):
        return []
    picture, samples = _recoloured(rng, scene, 0.3)[0], []
    for die in scene.dice:
        if die["visible"] < 0.85 or die["cocked"] or (not die["stacked"] and rng.random() < 0.3):
            continue
        size, mirrored = float(die["size"]) * math.exp(rng.gauss(0, 0.05)), rng.random() < 0.5
        x, y = (at + rng.gauss(0, 0.025) * size for at in die["at"].tolist())
        tilt, marks = die["tilt"] + (rng.gauss(0, 0.06), rng.gauss(0, 0.06)), np.zeros((12, 12), np.float32)
        if die["stacked"]:
            beneath = spec.stack_crop(scene.beneath, (x - 0.5) / 2, (y - 0.5) / 2, size / 2, tilt, mirrored)
            marks[:] = cv2.resize(beneath, (12, 12), interpolation=cv2.INTER_AREA) / 255
            if marks.sum() < 1.5:
                continue
        crop = spec.stack_crop(picture, x, y, size, tilt, mirrored)
        samples.append((spec.face_input(crop), np.float32(die["stacked"]), marks))
    return samples


def batches(rng, count, sample, size, pool):
    """Batches of `sample(index)` over `count` scenes, mixed through a pool of `pool` samples."""
    waiting = []
    while True:
        for index in rng.sample(range(count), count):
            waiting += sample(index)
            if len(waiting) >= pool:
                rng.shuffle(waiting)
                while len(waiting) >= size:
                    yield [np.array(column) for column in zip(*waiting[-size:], strict=True)]
                    del waiting[-size:]
