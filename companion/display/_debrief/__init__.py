"""The screens for the talk after the game."""

from companion.display._debrief._pages import DebriefPage

__all__ = [
    "DebriefPage",
]
