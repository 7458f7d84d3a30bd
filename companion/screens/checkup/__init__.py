"""The check-up: whether the screen, sound, buzzers and camera work, and setting each of them."""

from companion.screens.checkup._checkup import CheckUp

__all__ = ["CheckUp"]
