"""Everything that the rulebook leaves to the box: families, prices, highway, clocks and cards."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from companion.engine._tokens import NOTHING, Colour, Share, Tokens
from companion.engine.numbers import STARTING_TOKENS

TileKind = Literal["room", "workshop", "bunker", "yacht", "extra"]
CardKind = Literal["desafio", "reto", "coperacha"]
CARD_KINDS: tuple[CardKind, ...] = ("desafio", "reto", "coperacha")


class FamilyCard(Struct, frozen=True):
    """`tokens` come on top of the 8 of its colour that every family gets."""

    name: str
    colour: Colour
    tokens: Tokens = NOTHING
    description: str = ""

    @property
    def starting_tokens(self) -> Tokens:
        return self.tokens.plus(Tokens.of(self.colour, STARTING_TOKENS))


class Tile(Struct, frozen=True):
    """A line of the Tabla de Valores.

    Only a `room` can be traded and counts for `needs_rooms`; an `extra` just scores its points.
    `needs` holds positions in `Edition.tiles`.
    """

    name: str
    kind: TileKind
    price: Tokens
    points: float = 0
    needs_rooms: int = 0
    needs: tuple[int, ...] = ()


class Square(Struct, frozen=True):
    """`shortcut` marks a Regreso al Bazar."""

    tokens: Tokens = NOTHING
    shortcut: bool = False


class Highway(Struct, frozen=True):
    """`squares[0]` is the Bazar and the last one is the gate. The red zone includes both its ends."""

    squares: tuple[Square, ...]
    red_zone: tuple[int, int]

    @property
    def last(self) -> int:
        return len(self.squares) - 1

    def is_red(self, square: int) -> bool:
        return self.red_zone[0] <= square <= self.red_zone[1]


class Clocks(Struct, frozen=True):
    game_s: int = 90 * 60
    turn_s: int = 120
    answer_s: int = 40
    claim_s: int = 10
    reto_s: int = 60


class Desafio(Struct, frozen=True, omit_defaults=True):
    """A question with two to four options, where `answer` is the right one's position.

    With no options the facilitator judges it, by its `solution` if it has one, and `answer` means nothing.
    `why` is one line of explanation, for after the verdict.
    """

    id: str
    question: str
    options: tuple[str, ...]
    answer: int
    solution: str = ""
    why: str = ""

    @property
    def right(self) -> str:
        """The right answer's text."""
        return self.options[self.answer] if self.options else self.solution


class Reto(Struct, frozen=True):
    """`secret` is for the representative's eyes alone; `solution` is shown once the clock has stopped."""

    id: str
    text: str
    share: Share
    needs_partner: bool
    seconds: int | None = None
    secret: str = ""
    solution: str = ""


class Coperacha(Struct, frozen=True):
    """`contribution` is the value that each yes pays."""

    id: str
    project: str
    contribution: int
    share: Share


Card = Desafio | Reto | Coperacha


class Edition(Struct, frozen=True):
    """`cataclysm` is the range, ends included, of the draw on which the Cataclismo comes.

    Each of `translations` is this same edition, item for item, with its texts in another language.
    """

    name: str
    language: str
    families: tuple[FamilyCard, ...]
    tiles: tuple[Tile, ...]
    highway: Highway
    cataclysm: tuple[int, int]
    clocks: Clocks = Clocks()
    desafio: tuple[Desafio, ...] = ()
    reto: tuple[Reto, ...] = ()
    coperacha: tuple[Coperacha, ...] = ()
    notice: str = ""
    translations: tuple["Edition", ...] = ()

    @property
    def has_cards(self) -> bool:
        return bool(self.desafio or self.reto or self.coperacha)

    def deck(self, kind: CardKind) -> tuple[Card, ...]:
        return self.desafio if kind == "desafio" else self.reto if kind == "reto" else self.coperacha

    def price_of(self, tiles: Iterable[int]) -> int:
        """The value that those tiles cost together."""
        return sum([self.tiles[tile].price.value for tile in tiles])

    def in_language(self, code: str) -> "Edition":
        """The translation into that language, or this edition where there is none."""
        return next((other for other in self.translations if other.language == code), self)
