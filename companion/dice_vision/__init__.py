"""Reads dice from a camera, a video or a photo. It knows nothing of the game. See docs/dice-reader.md."""

from companion.dice_vision._camera import DiceCamera
from companion.dice_vision._reader import Reader
from companion.dice_vision._results import FileReading, read_file
from companion.dice_vision._simulated import SimulatedTray
from companion.dice_vision._sources import open_source, probe_camera
from companion.dice_vision._types import Die, FrameSource, Reading, Throw

__all__ = [
    "DiceCamera",
    "Die",
    "FileReading",
    "FrameSource",
    "Reader",
    "Reading",
    "SimulatedTray",
    "Throw",
    "open_source",
    "probe_camera",
    "read_file",
]
