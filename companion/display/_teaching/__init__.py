"""Teaching the game: the rules' pages, the introduction, and their illustrations."""

from companion.display._teaching._illustrations import illustrate
from companion.display._teaching._intro import draw_intro, intro_motion
from companion.display._teaching._legends import draw_keys, draw_symbols
from companion.display._teaching._rule import draw_rule

__all__ = [
    "draw_intro",
    "draw_keys",
    "draw_rule",
    "draw_symbols",
    "illustrate",
    "intro_motion",
]
