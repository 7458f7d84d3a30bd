"""A Raspberry Pi camera module, through the MJPEG stream of `rpicam-vid`."""

import os
import select
import subprocess

import cv2
import numpy as np

from companion.dice_vision._types import Frame

PROGRAM = "rpicam-vid"
_FLAGS = "-t 0 -n --codec mjpeg --width 1280 --height 720 --framerate 15 --quality 85 --flush -o -"
_SILENCE = 4.0  # seconds
_START, _END = b"\xff\xd8", b"\xff\xd9"


class JpegSplitter:
    """Cuts a stream into JPEGs, wherever the reads fall; skips junk, and holds `limit` bytes at most."""

    def __init__(self, limit: int = 4 << 20) -> None:
        self._limit, self.held = limit, b""

    def feed(self, data: bytes) -> list[bytes]:
        *whole, rest = (self.held + data).split(_END)
        start = rest.rfind(_START)
        self.held = rest[start:] if start >= 0 and len(rest) - start <= self._limit else rest[-1:]
        return [part[part.rindex(_START) :] + _END for part in whole if _START in part]


class PiCamera:
    """Has the three methods of `cv2.VideoCapture` that a live source uses."""

    def __init__(self) -> None:
        # If the companion dies, the child ends at its next write to the closed pipe.
        self._child = subprocess.Popen(
            [PROGRAM, *_FLAGS.split()],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._splitter, self._newest = JpegSplitter(), b""

    def grab(self) -> bool:
        pipe = self._child.stdout
        while (
            pipe and select.select([pipe], [], [], _SILENCE)[0] and (data := os.read(pipe.fileno(), 1 << 20))
        ):
            if jpegs := self._splitter.feed(data):
                self._newest = jpegs[-1]
                return True
        return False

    def retrieve(self) -> tuple[bool, Frame | None]:
        frame = (
            cv2.imdecode(np.frombuffer(self._newest, np.uint8), cv2.IMREAD_COLOR) if self._newest else None
        )
        return frame is not None, frame

    def release(self) -> None:
        with self._child:
            self._child.kill()
