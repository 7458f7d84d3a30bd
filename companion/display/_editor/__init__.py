"""Choosing an edition, and typing in the values of a box."""

from companion.display._editor._list import EditionsPage

__all__ = [
    "EditionsPage",
]
