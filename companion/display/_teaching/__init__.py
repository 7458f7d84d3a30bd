"""Teaching the game: the rule behind each prompt, the introduction, and their illustrations."""

from companion.display._teaching._help import RulePage
from companion.display._teaching._intro import IntroPage
from companion.display._teaching._layout import TURNING_KEYS, shared_size
from companion.display._teaching._scenes import illustrate

__all__ = ["TURNING_KEYS", "IntroPage", "RulePage", "illustrate", "shared_size"]
