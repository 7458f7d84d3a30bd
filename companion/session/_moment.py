"""A moment: a short scene that fills the TV. This is all that it is drawn from, already in words."""

from typing import Literal

from msgspec import Struct

from companion.engine import Tokens
from companion.ui import Picture

MomentKind = Literal[
    "meeting",
    "reveal",
    "missed",
    "cost",
    "departure",
    "hired",
    "homecoming",
    "crossed",
    "first-taller",
    "cataclysm",
    "disbanded",
    "last-round",
    "yacht",
    "podium",
]


class House(Struct, frozen=True):
    """A family as a moment shows it. `people` are those at home, each as a pawn's colour and a name.

    `marked` picks it out: it joined the Coperacha, it has a búnker, it won. `place` is on the podium, from 1.
    """

    colour: str
    name: str
    rooms: tuple[Picture, ...]
    people: tuple[tuple[str, str], ...]
    line: str = ""
    marked: bool = False
    place: int = 0


class Reveal(Struct, frozen=True):
    """A settled card. `votes` has a count for each option, or is empty; `correct` is the right option."""

    answer: str
    right: bool
    options: tuple[str, ...] = ()
    votes: tuple[int, ...] = ()
    correct: int = 0


class Medal(Struct, frozen=True):
    """A player's prize beside the podium."""

    title: str
    names: str
    line: str
    picture: Picture
    wins: bool = False  # the whole game


class Moment(Struct, frozen=True):
    """It `began` at that time on the computer's clock, and lasts `seconds`.

    `beats` are the seconds at which things happen in it, so that picture and sound keep time. A `calm` one
    has no motion: it shows each beat as it ends. `pawn` is the colour of the traveller that it is about.
    """

    kind: MomentKind
    title: str
    seconds: float
    beats: tuple[float, ...]
    kicker: str = ""
    detail: str = ""
    houses: tuple[House, ...] = ()
    pawn: str = ""
    tokens: Tokens = Tokens()
    gift: Tokens = Tokens()
    question: str = ""
    reveal: Reveal | None = None
    medals: tuple[Medal, ...] = ()
    began: float = 0
    calm: bool = False
