"""The camera as the game sees it: ask for a throw, and be told when one has settled."""

import logging
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np

from companion._errors import CompanionError
from companion._i18n import _
from companion.dice_vision._advice import Adviser
from companion.dice_vision._matching import NUDGED, UNTOUCHED, paired
from companion.dice_vision._reader import Reader
from companion.dice_vision._request import TEACHING_THROW, Request
from companion.dice_vision._settling import Settler, Sighting, with_dice
from companion.dice_vision._threads import READER_S, see_out
from companion.dice_vision._types import Die, Frame, FrameSource, Status, Throw, Tray
from companion.dice_vision._wording import miscount

_log = logging.getLogger(__name__)

# Seconds between frames: while dice roll, while the picture is on screen, while waiting, and when idle.
_ROLLING, _WATCHED, _WAITING, _IDLE = 0.04, 0.1, 0.2, 0.5
_INTEREST = 1.0  # how long a call to `preview` or `advice` keeps its work going


def _cropped(frame: Frame, tray: Tray | None) -> Frame:
    if tray is None:
        return frame
    height, width = frame.shape[:2]
    left, top = int(tray[0] * width), int(tray[1] * height)
    right, bottom = max(round(tray[2] * width), left + 1), max(round(tray[3] * height), top + 1)
    return frame[top:bottom, left:right]


class DiceCamera:
    """Watches a source for the throw that was asked for.

    Either `start` it, or call `step` on a clock of your own; `on_throw` runs on the thread that steps.
    The other methods are for any thread and return at once.
    """

    def __init__(
        self,
        source: FrameSource,
        on_throw: Callable[[Throw], object],
        *,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._source, self._on_throw, self._clock = source, on_throw, clock
        self._next_source: FrameSource | None = None
        self._request: Request | None = None
        self._refused: Request | None = None  # the last one, if its throw was refused
        self._tray: Tray | None = None
        self._watched_tray: Tray | None = None
        self._frame: Frame | None = None
        self._last_seen: tuple[Die, ...] = ()
        self._adviser = Adviser()
        self._failed = False
        self._now = self._preview_until = self._advice_until = 0.0  # on the clock of the steps
        self._lock = threading.Lock()
        self._wake, self._closed = threading.Event(), threading.Event()
        self._thread: threading.Thread | None = None

    @cached_property
    def _reader(self) -> Reader:
        return Reader()

    @cached_property
    def _settler(self) -> Settler:
        return Settler(self._reader)

    @property
    def status(self) -> Status:
        if self._closed.is_set():
            return "off"
        if self._next_source:
            return "searching"
        return "lost" if self._failed else self._source.status

    @property
    def name(self) -> str | None:
        """What `open_source` and `open_next_source` call the real camera that gave the last picture."""
        return None if self._next_source else getattr(self._source, "name", None)

    @property
    def tray(self) -> Tray | None:
        """The part of the frame to read: left, top, right and bottom, as fractions. None for all of it."""
        return self._tray

    @tray.setter
    def tray(self, tray: Tray | None) -> None:
        if tray is not None:
            left, top, right, bottom = tray = (tray[0], tray[1], tray[2], tray[3])
            if not (0 <= left < right <= 1 and 0 <= top < bottom <= 1):
                raise CompanionError(_("The tray must be a rectangle inside the picture: mark it again."))
        self._tray = tray

    def ask(self, ticket: int, wanted: Mapping[str, int]) -> None:
        """Report throws under `ticket` until one has the `wanted` count of each colour."""
        frame = self._frame
        with self._lock:
            self._request = Request(ticket, wanted, None if frame is None else _cropped(frame, self._tray))
        self._wake.set()

    def switch(self, source: FrameSource) -> None:
        """Watch another source from the next step on. The old one is closed, and its lesson dropped."""
        with self._lock:
            unused, self._next_source = self._next_source, source
        if unused:
            unused.close()
        self._wake.set()

    def _take_next_source(self) -> None:
        with self._lock:
            source, self._next_source = self._next_source, None
            if source is None:
                return
            old, self._source, self._frame, self._failed = self._source, source, None, False
            if self._request:
                self._request = Request(self._request.ticket, self._request.wanted, None)
        old.close()
        self._last_seen, self._refused, self._adviser = (), None, Adviser()
        for name in ("_reader", "_settler"):
            vars(self).pop(name, None)

    def cancel(self) -> None:
        """Stop asking; a reading that is under way is dropped."""
        with self._lock:
            self._request = None

    def preview(self) -> Frame | None:
        """The newest whole frame, or None without a working camera. Do not draw on it."""
        self._preview_until = self._now + _INTEREST
        return self._frame if self.status == "ok" else None

    def advice(self) -> str | None:
        """How to improve the picture. It is worked out only while this keeps being called."""
        self._advice_until = self._now + _INTEREST
        message = self._adviser.message
        return _(message) if message and self.status == "ok" else None

    def step(self, now: float) -> None:
        """Take one frame. A throw is reported about 0.2 s of `now` after the dice stop."""
        self._take_next_source()
        frame, self._now = self._source.frame(now), now
        if frame is None:
            if self._source.status != "ok":
                self._frame = None
            return
        self._frame, request, tray = frame, self._request, self._tray
        picture = _cropped(frame, tray)
        if tray != self._watched_tray:
            self._watched_tray, self._last_seen, self._refused = tray, (), None
            if request and request.lying is not None:
                request.picture, request.lying = None, None
        if request:
            self._watch(request, picture, now)
        if now < self._advice_until and not (request and self._settler.busy):
            self._adviser.see(picture, now, self._reader)

    def _watch(self, request: Request, picture: Frame, now: float) -> None:
        if request.lying is None:
            if request.picture is None:
                request.picture = picture
            seen = self._reader.read(request.picture).dice
            if not (self._refused and request.take_over(self._refused, seen)):
                # A hand may hide the last throw's dice just now, so they count as lying there too.
                found = paired(self._last_seen, seen, NUDGED)
                request.lying = seen + tuple(die for i, die in enumerate(self._last_seen) if i not in found)
            self._settler.start_from(request.picture)
        sighting = self._settler.see(picture, now, request.count)
        if sighting is None:
            return
        if sighting.reading.dice:
            self._last_seen = sighting.reading.dice
        sighting = replace(sighting, picture=np.ascontiguousarray(sighting.picture))
        throw = request.judge(self._taught(request, sighting), now)
        with self._lock:
            if throw is None or self._request is not request:
                return
            self._request = self._refused = None if throw.accepted else request
        self._on_throw(throw)

    def _taught(self, request: Request, sighting: Sighting) -> Sighting:
        """Learn from a throw of the whole box, and let the lesson name its colours."""
        dice = sighting.reading.dice
        if min(request.count, len(dice)) < TEACHING_THROW or request.taught:
            return sighting
        request.taught = self._reader.learn(sighting.picture)
        if not request.taught or miscount(dice, request.wanted) is None:
            return sighting
        named = self._reader.read(sighting.picture, request.count).dice
        pairs = paired(dice, named, UNTOUCHED)
        dice = tuple(
            replace(die, colour=named[pairs[i]].colour) if i in pairs else die for i, die in enumerate(dice)
        )
        return replace(sighting, reading=with_dice(sighting.reading, dice))

    def start(self) -> None:
        if self._thread is None:
            self._thread = threading.Thread(target=self._run, name="dice-camera", daemon=True)
            self._thread.start()

    def close(self) -> None:
        self.cancel()
        self._closed.set()
        self._wake.set()
        if self._thread and self._thread is not threading.current_thread():
            see_out(self._thread, READER_S)
        self._take_next_source()
        self._source.close()

    def _run(self) -> None:
        cv2.setNumThreads(1)  # OpenCV's pool spins between small jobs, and the screen needs the other cores
        while not self._closed.is_set():
            started, pause = time.monotonic(), _IDLE
            self._wake.clear()
            try:
                self.step(self._clock())
                self._failed, pause = False, self._pause()
            except Exception:
                _log.debug("the camera failed and will be tried again", exc_info=True)
                self._failed = True
            self._wake.wait(max(0.005, started + pause - time.monotonic()))

    def _pause(self) -> float:
        if self._request and self._frame is not None and self._settler.busy:
            return _ROLLING
        if self._clock() < self._preview_until:
            return _WATCHED
        return _WAITING if self._request else _IDLE
