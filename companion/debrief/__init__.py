"""What a game gives to talk about: plain data and sentences, for the last screens and the report."""

from companion.debrief._data import (
    Dealings,
    Debrief,
    Journey,
    Question,
    Sample,
    Score,
    TurningPoint,
    Watcher,
)
from companion.debrief._debrief import debrief
from companion.debrief._watching import watch_task

__all__ = [
    "Dealings",
    "Debrief",
    "Journey",
    "Question",
    "Sample",
    "Score",
    "TurningPoint",
    "Watcher",
    "debrief",
    "watch_task",
]
