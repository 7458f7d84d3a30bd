"""Looks closely at one spot: is it a die, what does it show, and is anything amiss."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from companion.dice_vision import _networks as spec
from companion.dice_vision._finder import Spot
from companion.dice_vision._runtime import Network
from companion.dice_vision._types import COLOURS, Floats, Frame

# Further looks: the crop's turn, whether it is mirrored, and its width. Turns are small because,
# in a steep view, only the picture's "up" tells the top face from a side.
_SECOND_LOOKS = (
    (0.0, True, 1.0),
    (0.3, False, 0.92),
    (-0.3, True, 1.08),
    (-0.2, False, 1.0),
    (0.2, True, 0.92),
)
EVIDENT = 0.9  # the presence from which a find is a die on its own showing
LIKELY = 0.5
_LEGIBLE = 0.9  # the certainty below which a value is only a guess
_LARGE = 46  # pixels; from this size on, a picture of half the size loses no pip
_PALE = 0.7  # a body's weakest channel, as a share of its strongest
_GLARE_POWER = 3.5  # the gamma that draws highlights apart
_SUSPECT = 0.7  # the face network's chance of a stack at which the stack network is asked


def _likeliest(faces: Floats) -> int:
    return int(faces[1 : spec.EMBLEM].argmax()) + 1


@dataclass(frozen=True, eq=False)
class Face:
    """The mean of one or more looks. The arrays hold probabilities, but for `tilt` and `body`."""

    spot: Spot
    faces: Floats
    colours: Floats
    flaws: Floats
    tilt: Floats
    body: Floats  # the colour around the pips, as BGR levels
    agreed: bool = True
    stacked: float = 0  # the chance by both networks; `flaws` has only the face network's

    @cached_property
    def presence(self) -> float:
        """The chance that this is a die."""
        return 1 - float(self.faces[spec.NO_DIE])

    @cached_property
    def value(self) -> int:
        return _likeliest(self.faces)

    @cached_property
    def certainty(self) -> float:
        """The chance of `value`, if this is a die."""
        return float(self.faces[self.value]) / max(1 - float(self.faces[spec.NO_DIE]), 1e-6)

    @property
    def legible(self) -> bool:
        return self.agreed and self.certainty > _LEGIBLE

    @cached_property
    def pale(self) -> bool:
        levels = self.body.tolist()
        return bool(min(levels) > _PALE * max(levels))

    @cached_property
    def bleached(self) -> bool:
        """Is it a coloured die whose top face a lamp's reflection has paled?"""
        return self.pale and COLOURS[int(self.colours.argmax())] in ("yellow", "red", "blue")


@dataclass(frozen=True)
class _View:
    """A crop around `spot`, cut along `axes` as if the die's edge were `size`."""

    crop: Frame
    spot: Spot
    axes: Floats
    size: float


def _first_view(picture: Frame, half: Frame, spot: Spot) -> _View:
    if spot.size < _LARGE:
        return _other_view(picture, spot, 0, False, 1)
    crop = spec.cut_crop(half, (spot.x - 0.5) / 2, (spot.y - 0.5) / 2, spec.crop_axes(spot.size / 2))
    return _View(crop, spot, spec.crop_axes(spot.size), spot.size)


def _other_view(picture: Frame, spot: Spot, turn: float, mirrored: bool, width: float) -> _View:
    axes = spec.crop_axes(spot.size * width, turn, mirrored)
    return _View(spec.cut_crop(picture, spot.x, spot.y, axes), spot, axes, spot.size * width)


def _softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(1, keepdims=True))
    return np.asarray(powers / powers.sum(1, keepdims=True), np.float32)


def _mean(arrays: list[Floats]) -> Floats:
    return np.asarray(sum(arrays) / len(arrays), np.float32)


def _joined(arbiter: Floats, own: Floats) -> Floats:
    """The arbiter says what the face shows. Whether it is a die, the two networks have an equal say in."""
    none = math.sqrt(arbiter[spec.NO_DIE] * own[spec.NO_DIE])
    some = math.sqrt(arbiter[1:].sum() * own[1:].sum())
    shown = arbiter[1:] * (some / max(float(arbiter[1:].sum()), 1e-12))
    return np.array([none, *shown], np.float32) / np.float32(none + some)


class FaceReader:
    def __init__(self) -> None:
        self._network = Network(spec.WEIGHTS / "faces.onnx")
        self._arbiter = Network(spec.WEIGHTS / "arbiter.onnx")
        self._stacks = Network(spec.WEIGHTS / "stacks.onnx")

    def glance(self, picture: Frame, half: Frame, spots: list[Spot]) -> list[Face]:
        """A first look. `half` is the picture at half size, from which a large die is cut much sooner."""
        return self._look([_first_view(picture, half, spot) for spot in spots]) if spots else []

    def _look(self, views: list[_View]) -> list[Face]:
        """Each stage is done for all views at once, which keeps the network in the processor's cache."""
        out = self._network.run_all([spec.face_input(view.crop) for view in views])
        sizes = np.array([view.size for view in views], np.float32)
        axes = np.array([view.axes for view in views]) * (spec.CROP / spec.SPAN)
        shifts = (axes @ out[:, spec.SHIFT, None])[..., 0].tolist()
        tilts = (axes @ out[:, spec.TILT, None])[..., 0] / sizes[:, None]
        grown = (sizes * np.exp(out[:, spec.GROWTH])).tolist()
        spots = [
            Spot(view.spot.x + across, view.spot.y + down, size, view.spot.score)
            for view, (across, down), size in zip(views, shifts, grown, strict=True)
        ]
        middles = np.array([view.crop[15:34:2, 15:34:2] for view in views], np.float32)
        bodies = np.sort(middles.reshape(len(views), -1, 3), axis=1)[:, 50]
        faces, colours = _softmax(out[:, spec.FACE]), _softmax(out[:, spec.COLOUR])
        flaws = (1 + np.tanh(out[:, spec.FLAWS] / 2)) / 2
        return [Face(*each) for each in zip(spots, faces, colours, flaws, tilts, bodies, strict=True)]

    def study(self, picture: Frame, first: Face, looks: int, *, hurried: bool = False) -> Face:
        """Look again, centred where `first` says that the face is.

        The arbiter is asked unless the face is blurred: it has seen few such. If `hurried`, the face network
        takes only two of the looks.
        """
        views = [_other_view(picture, first.spot, *look) for look in _SECOND_LOOKS[:looks]]
        seen = self._look(views[:2] if hurried else views)
        x, y, size = np.mean([(look.spot.x, look.spot.y, look.spot.size) for look in seen], 0).tolist()
        if _mean([look.flaws for look in seen])[spec.BLURRED] > LIKELY:
            said = [look.faces for look in seen]
        else:
            said = list(_softmax(self._arbiter.run_all([spec.face_input(view.crop) for view in views])))
        if len(seen) < len(_SECOND_LOOKS):
            seen.append(first)
        if len(said) < len(_SECOND_LOOKS):
            said.append(first.faces)
        return Face(
            Spot(x, y, size, first.spot.score),
            _joined(_mean(said), _mean([look.faces for look in seen])),
            _mean([look.colours for look in seen]),
            _mean([look.flaws for look in seen]),
            _mean([look.tilt for look in seen]),
            _mean([look.body for look in seen]),
            len(set(map(_likeliest, said))) == 1,
        )

    def look_through_glare(self, picture: Frame, face: Face) -> Face:
        """With its highlights drawn apart, a bleached 2 or 4 may show a pip that was missed."""
        if not (face.bleached and face.value in (2, 4)):
            return face
        view = _other_view(picture, face.spot, *_SECOND_LOOKS[0])
        shares = np.minimum(view.crop / max(int(view.crop[12:36, 12:36].max()), 1), 1)
        (look,) = self._look([replace(view, crop=(240 * shares**_GLARE_POWER).astype(np.uint8))])
        return replace(face, agreed=face.agreed and look.value <= face.value)

    def look_beneath(self, picture: Frame, face: Face) -> Face:
        suspicion, spot = min(float(face.flaws[spec.STACKED]), 0.999), face.spot
        if suspicion < _SUSPECT:
            return face
        crops = (
            spec.stack_crop(picture, spot.x, spot.y, spot.size, face.tilt, flip) for flip in (False, True)
        )
        logits = [float(self._stacks.run(spec.face_input(crop))[0]) for crop in crops]
        logit = (sum(logits) + math.log(suspicion / (1 - suspicion))) / 3
        return replace(face, stacked=(1 + math.tanh(logit / 2)) / 2)
