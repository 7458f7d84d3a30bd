"""What a debrief holds. Families and players are positions in the state; amounts are values (R1)."""

import math
from dataclasses import dataclass
from typing import Literal

from companion.engine import Colour
from companion.engine.decisions import Term

Topic = Literal["cooperation", "competition", "migration"]
Fate = Literal["travelling", "home", "joined", "crossed", "left"]


def minute_of(at_s: float) -> int:
    """The minute of play in which a second falls, counted from 1."""
    return max(1, math.ceil(at_s / 60))


@dataclass(frozen=True)
class Score:
    """A family at the end. `winner` marks the team winners, or the leaders of an unfinished game."""

    name: str
    colour: Colour
    terms: tuple[Term, ...]
    points: float
    wealth: int
    standing: bool
    winner: bool


@dataclass(frozen=True)
class Sample:
    """Each family's wealth (tokens plus the price of what it built) and the Bazar, from `at_s` onward."""

    at_s: float
    wealth: tuple[int, ...]
    bazar: int


@dataclass
class Dealings:
    """What one family did for, or to, another.

    It joined `coperachas` of the other's, paying `contributed`; in their `trades` it handed over `given`
    more than it got; it made `hires` of the other's children; and it challenged the other to `desafios`.
    """

    coperachas: int = 0
    contributed: int = 0
    trades: int = 0
    given: int = 0
    hires: int = 0
    desafios: int = 0

    @property
    def help(self) -> int:
        """The value that the family gave up for the other."""
        return self.contributed + self.given


@dataclass(frozen=True)
class Journey:
    """One trip on the highway. `value` is what was carried, or brought home; `story` leaves out the name."""

    player: int
    name: str
    family: int
    fate: Fate
    value: int
    story: str


@dataclass(frozen=True)
class TurningPoint:
    at_s: float
    text: str

    @property
    def minute(self) -> int:
        return minute_of(self.at_s)


@dataclass(frozen=True)
class Question:
    """`heading` is the topic's name in the present language."""

    topic: Topic
    heading: str
    text: str


@dataclass(frozen=True)
class Watcher:
    """A player who crossed while the game went on, and what they were asked to watch for."""

    player: int
    name: str
    task: str


@dataclass(frozen=True)
class Debrief:
    """A game, ready to be talked about, in the language that was set when it was made.

    `headlines` say who won and why, or who leads. `timeline` has at least one sample and ends at
    `duration_s`. `dealings[a][b]` is what family `a` did for or to family `b`.
    """

    finished: bool
    players: int
    rounds: int
    duration_s: float
    headlines: tuple[str, ...]
    scores: tuple[Score, ...]
    timeline: tuple[Sample, ...]
    dealings: tuple[tuple[Dealings, ...], ...]
    journeys: tuple[Journey, ...]
    turning_points: tuple[TurningPoint, ...]
    questions: tuple[Question, ...]
    watchers: tuple[Watcher, ...]

    @property
    def minutes(self) -> int:
        return minute_of(self.duration_s)
