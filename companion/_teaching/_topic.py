"""A topic of the rules. The screen and the printed guide show the same sentences, but for those marked."""

from collections.abc import Callable
from typing import NamedTuple

from companion.engine import (
    State,
)


class Ours(str):
    """A sentence that is our ruling or a house rule, and not the rulebook's."""

    __slots__ = ()


class OnScreen(NamedTuple):
    """It speaks of the companion, so the guide leaves it out."""

    text: str


class OnPaper(NamedTuple):
    """What a facilitator with no screen must do or know, which the companion otherwise sees to."""

    text: str


Sentence = str | OnScreen | OnPaper


class Topic(NamedTuple):
    title: str
    section: str
    illustration: str
    sentences: Callable[[State], list[Sentence]]

    def lines(self, state: State, *, printed: bool = False) -> list[str]:
        other = OnScreen if printed else OnPaper
        kept = (each for each in self.sentences(state) if not isinstance(each, other))
        return [each if isinstance(each, str) else each.text for each in kept]
