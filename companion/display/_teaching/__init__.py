"""Teaching the game: the rule behind each prompt, and the introduction."""

from companion.display._teaching._help import RulePage
from companion.display._teaching._intro import IntroPage

__all__ = [
    "IntroPage",
    "RulePage",
]
