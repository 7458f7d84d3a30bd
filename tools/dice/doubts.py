"""Picks out what the face network is unsure of, for the arbiter to learn from.

A crop's weight hangs on how unsure the network is, and hardly on whether it is right. Picking by mistakes
would teach the arbiter that every doubt is graver than it is.
"""

import pickle
from dataclasses import dataclass

import numpy as np

from companion.dice_vision import _networks as spec
from companion.dice_vision._finder import Finder
from companion.dice_vision._runtime import Network
from tools.dice.batches import is_decoy
from tools.dice.generate import load

_PLAIN = 0.1  # the weight of a crop that leaves no doubt; the heaviest is 1
_MISREAD = 0.5
_MOST = 10  # of the finder's mistakes in one scene


@dataclass
class Doubts:
    """For one scene: the weight of each die; and x, y, size and weight of places that hold none."""

    dice: np.ndarray
    decoys: np.ndarray


def _look(faces, picture, places):
    crops = [spec.face_input(spec.cut_crop(picture, x, y, spec.crop_axes(size))) for x, y, size in places]
    # One by one, since a network takes batches only once it is packed.
    return np.array([faces.run(crop) for crop in crops], np.float32).reshape(-1, spec.COLUMNS)


def _weights(out, truths):
    logits = out[:, spec.FACE]
    best = 1 / np.exp(logits - logits.max(1, keepdims=True)).sum(1)
    return np.clip(10 * (1 - best), np.where(logits.argmax(1) == truths, _PLAIN, _MISREAD), 1)


def _decoys(finder, faces, scene, picture, zoom):
    """The finder's mistakes, moved to where the face network would have them looked at again."""
    spots = [(s.x, s.y, s.size) for s in finder.sweep(picture, zoom, least_logit=-3).spots]
    places = [place for place in spots if is_decoy(scene, *place)][:_MOST]
    out, places = _look(faces, picture, places), np.reshape(places, (-1, 3))
    centres, sizes = (
        places[:, :2] + out[:, spec.SHIFT] * places[:, 2:],
        places[:, 2] * np.exp(out[:, spec.GROWTH]),
    )
    return np.column_stack([centres, sizes, _weights(out, spec.NO_DIE)])


def _doubts(finder, faces, scene, zoom):
    picture = scene.picture()
    out = _look(faces, picture, [(*die["at"].tolist(), float(die["size"])) for die in scene.dice])
    values = np.where(scene.dice["value"] > 0, scene.dice["value"], spec.EMBLEM)
    legible = (scene.dice["visible"] > 0.6) & (scene.blur < 0.3)
    return Doubts(
        np.where(legible, _weights(out, values), _PLAIN), _decoys(finder, faces, scene, picture, zoom)
    )


def weigh(shard):
    """Beside a shard of scenes, write the doubts of the networks in its folder."""
    path = shard.with_suffix(".doubts")
    if not path.exists():
        finder, faces = Finder(shard.parent), Network(shard.with_name("faces.onnx"))
        doubts = [_doubts(finder, faces, scene, (0.5, 0.75)[n % 2]) for n, scene in enumerate(load(shard))]
        draft = path.with_suffix(".weighing")
        draft.write_bytes(pickle.dumps(doubts))
        draft.replace(path)
