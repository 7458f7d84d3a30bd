"""Which cameras this computer might have, and how to open each."""

import os
import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

import cv2

from companion.dice_vision._rpicam import PROGRAM, PiCamera
from companion.dice_vision._types import Frame

_BY_ID = Path("/dev/v4l/by-id")
_BACK_ENDS = {"linux": cv2.CAP_V4L2, "win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}


class Device(Protocol):
    def grab(self) -> bool: ...

    def retrieve(self) -> tuple[bool, Frame | None]: ...

    def release(self) -> None: ...


Candidate = tuple[str, Callable[[], Device]]


def quiet_opencv() -> None:
    """A missing camera or a damaged video is ours to explain, in one sentence."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "3")
    if "OPENCV_LOG_LEVEL" not in os.environ:
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


def _webcam(which: int | str) -> Device:
    capture = cv2.VideoCapture(which, _BACK_ENDS.get(sys.platform, cv2.CAP_ANY))
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))  # USB 2 cannot carry raw 720p
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
    return capture


def candidates(number: int | None) -> list[Candidate]:
    """The cameras to try, in order. A laptop's own looks at the room, so it goes last."""
    webcams: list[int | str] = [2, 1, 0]
    if number is not None:
        webcams = [number]
    elif sys.platform == "linux":
        paths = sorted(
            _BY_ID.glob("*-video-index0"), key=lambda path: ("integrated" in path.name.lower(), path)
        )
        # Without udev there are no names; on a Pi, nodes from 10 up are codecs.
        webcams = [str(path) for path in paths or sorted(_BY_ID.parent.parent.glob("video[0-9]"))]
    found: list[Candidate] = [(str(which), partial(_webcam, which)) for which in webcams]
    if not number and shutil.which(PROGRAM):
        named = sum(name.endswith("index0") for name, _open in found)
        found.insert(len(found) if number == 0 else named, (PROGRAM, PiCamera))
    return found
