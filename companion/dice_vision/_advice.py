"""What the set-up screen should say about the picture."""

from statistics import median

import cv2
import numpy as np

from companion._i18n import N_
from companion.dice_vision._motion import moved, thumbnail
from companion.dice_vision._reader import Reader
from companion.dice_vision._types import Frame

_EVERY = 0.5  # seconds
_SMALLEST_DIE = 24  # pixels
_DARK = 45
_GLARE_SHARE = 0.03


def _about_light(small: Frame) -> str | None:
    if np.quantile(small.max(axis=2), 0.995) < _DARK:
        return N_("Too dark: put more light on the tray.")
    burnt = cv2.inRange(small, np.full(3, 250), np.full(3, 255))
    patches = cv2.connectedComponentsWithStats(burnt)[2][1:, cv2.CC_STAT_AREA]
    if patches.max(initial=0) > _GLARE_SHARE * burnt.size:
        return N_("Glare: move the lamp, or tilt the camera a little.")
    return None


class Adviser:
    """Keeps `message`, untranslated. It measures the dice once after each change of the tray."""

    def __init__(self) -> None:
        self.message: str | None = None
        self._looked_at = -_EVERY
        self._last: Frame | None = None
        self._measured = self._too_small = False

    def see(self, frame: Frame, now: float, reader: Reader) -> None:
        if abs(now - self._looked_at) < _EVERY:
            return
        small, self._looked_at = thumbnail(frame), now
        if self._last is not None and moved(self._last, small):
            self._measured = False
        elif not self._measured:
            sizes = [die.size for die in reader.read(frame).dice]
            self._measured, self._too_small = True, bool(sizes) and median(sizes) < _SMALLEST_DIE
        self._last = small
        closer = N_("The dice look too small: move the camera closer.") if self._too_small else None
        self.message = _about_light(small) or closer
