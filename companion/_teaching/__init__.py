"""The rules and the keys in words, once: for F1, the introduction and the printed guide."""

from companion._teaching._facts import prerequisites
from companion._teaching._highway_rules import HIGHWAY_TOPICS
from companion._teaching._introduction import intro_slides
from companion._teaching._keys import key_meanings
from companion._teaching._topic import Ours
from companion._teaching._town_rules import TOWN_TOPICS

TOPICS = TOWN_TOPICS | HIGHWAY_TOPICS

__all__ = ["TOPICS", "Ours", "intro_slides", "key_meanings", "prerequisites"]
