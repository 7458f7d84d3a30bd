"""Checking and setting up the buzzers and the camera."""

from companion.display._kit._checks import KitPage

__all__ = [
    "KitPage",
]
