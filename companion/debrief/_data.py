"""What a debrief holds. Families and players are positions in the state; amounts are values (R1)."""

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from companion._i18n import _, ngettext
from companion._wording import listed, value_text
from companion.engine import Colour, numbers
from companion.engine.decisions import Term
from companion.table import Details, PollResults

Topic = Literal["cooperation", "competition", "migration"]
Fate = Literal["travelling", "home", "joined", "crossed", "left"]


def minute_of(at_s: float) -> int:
    """The minute of play in which a second falls, counted from 1."""
    return max(1, math.ceil(at_s / 60))


def wealth_hint() -> str:
    return _("Tokens, plus the price of what was built. A Coltán counts {n}.", n=numbers.COLTAN_VALUE)


@dataclass(frozen=True)
class Score:
    """A family at the end. `winner` marks the team winners, or the leaders of an unfinished game.

    `members` are those who began in it, each by name, or else by role.
    """

    name: str
    colour: Colour
    terms: tuple[Term, ...]
    points: float
    wealth: int
    standing: bool
    winner: bool
    members: tuple[str, ...] = ()


@dataclass(frozen=True)
class Sample:
    """Each family's wealth (tokens plus the price of what it built) and the Bazar, from `at_s` onward."""

    at_s: float
    wealth: tuple[int, ...]
    bazar: int


@dataclass
class Dealings:
    """What one family did for, or to, another.

    It joined `coperachas` of the other's, paying `contributed`; in their `trades` it handed over
    `exchanged` in return for something, and `given` beyond that; it made `hires` of the other's children;
    and it challenged the other to `desafios`.
    """

    coperachas: int = 0
    contributed: int = 0
    trades: int = 0
    given: int = 0
    hires: int = 0
    desafios: int = 0
    exchanged: int = 0

    @property
    def help(self) -> int:
        """The value that the family gave up for the other."""
        return self.contributed + self.given

    @property
    def gist(self) -> str:
        """The help in a word or two. To pay in full for what one gets is no help, but it is not nothing."""
        if self.help:
            return value_text(self.help)
        return _("barter") if self.exchanged else _("nothing")

    @property
    def cooperation(self) -> list[str]:
        """How many Coperachas and trades there were, leaving out a count of none."""
        counts = {
            ngettext("{n} Coperacha", "{n} Coperachas", self.coperachas): self.coperachas,
            ngettext("{n} trade", "{n} trades", self.trades): self.trades,
        }
        return [text for text, count in counts.items() if count]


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
    """A player who was out of the talk while the game went on, and what they had to watch for."""

    player: int
    name: str
    family: int
    task: str


@dataclass(frozen=True)
class Note:
    """A moment that the facilitator marked: what they wrote, if anything, and what had just happened."""

    at_s: float
    text: str
    scene: str

    @property
    def minute(self) -> int:
        return minute_of(self.at_s)


@dataclass(frozen=True)
class Takeaway:
    """What `who`, a family or one of its players, will do differently."""

    family: int
    who: str
    text: str


@dataclass(frozen=True)
class Said:
    """A line in answer to the slide of the name `about`. Only a traveller's report says `who` sent it."""

    about: str
    text: str
    who: str
    shown: bool


@dataclass(frozen=True)
class QuestionResult:
    """A Desafío that was `played` so many times, and the room's `votes` for each option.

    `answer` is the right one's position.
    """

    question: str
    options: tuple[str, ...]
    answer: int
    votes: tuple[int, ...]
    played: int = 1

    @property
    def guesses(self) -> int:
        return sum(self.votes)

    @property
    def right(self) -> int:
        return self.votes[self.answer]

    @property
    def commonest_mistake(self) -> str:
        wrong = [(votes, -n) for n, votes in enumerate(self.votes) if votes and n != self.answer]
        return self.options[-max(wrong)[1]] if wrong else ""


@dataclass(frozen=True)
class CommonGood:
    """C11, by family: the Coperachas that it `joined`, what it `paid` into them, and what it `received`."""

    joined: tuple[int, ...]
    paid: tuple[int, ...]
    received: tuple[int, ...]
    text: str

    @property
    def gained(self) -> int:
        return sum(self.received)


@dataclass(frozen=True)
class Debrief:
    """A game, ready to be talked about, in the language that was set when it was made.

    `headlines` say who won and why, or who leads. `timeline` has at least one sample and ends at
    `duration_s`. `dealings[a][b]` is what family `a` did for or to family `b`.

    `watchers` crossed, and `lookouts` are the other travellers. `winners` are the players of the best team,
    and `highlights` three of the turning points. `about` has those `details` that were given, bar the title,
    each with its label. `house_rules` words those that were not at their default. `conduct` has the counts
    that the ideas are told from, and `results` the Desafíos with options, in the order played. `names`
    are those of the players who have one.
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
    lookouts: tuple[Watcher, ...] = ()
    winners: tuple[str, ...] = ()
    highlights: tuple[TurningPoint, ...] = ()
    edition: str = ""
    house_rules: tuple[str, ...] = ()
    common_good: CommonGood | None = None
    details: Details = field(default_factory=Details)
    about: tuple[tuple[str, str], ...] = ()
    notes: tuple[Note, ...] = ()
    commitments: tuple[Takeaway, ...] = ()
    names: tuple[str, ...] = ()
    polls: PollResults = field(default_factory=PollResults)
    said: tuple[Said, ...] = ()
    conduct: Counter[str] = field(default_factory=Counter)
    results: tuple[QuestionResult, ...] = ()

    @property
    def result(self) -> tuple[str, ...]:
        """The headlines, and who was in the best team."""
        team = [_("In the best team: {players}.", players=listed(self.winners))] if self.winners else []
        return *self.headlines, *team

    @property
    def minutes(self) -> int:
        return minute_of(self.duration_s)
