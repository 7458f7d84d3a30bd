"""Resources, their value, and who can hold them."""

from typing import Literal, NamedTuple

from msgspec import Struct

Colour = Literal["yellow", "red", "white", "blue"]
COLOURS: tuple[Colour, ...] = ("yellow", "red", "white", "blue")
COLTAN_VALUE = 4
MAX_TOKENS = 999


class Tokens(NamedTuple):
    """A heap of resources. Its first four items follow `COLOURS`."""

    yellow: int = 0
    red: int = 0
    white: int = 0
    blue: int = 0
    coltan: int = 0

    @property
    def value(self) -> int:
        """R1: a colour token counts 1 and a Coltán 4."""
        return self[0] + self[1] + self[2] + self[3] + COLTAN_VALUE * self[4]

    def plus(self, other: "Tokens") -> "Tokens":
        y, r, w, b, c = other
        return Tokens(self[0] + y, self[1] + r, self[2] + w, self[3] + b, self[4] + c)

    def minus(self, other: "Tokens") -> "Tokens":
        y, r, w, b, c = other
        return Tokens(self[0] - y, self[1] - r, self[2] - w, self[3] - b, self[4] - c)

    def breaks_for(self, payment: "Tokens") -> int:
        """R2: how many Coltán must be broken to hand over the colours of `payment`."""
        return max(0, payment[0] - self[0], payment[1] - self[1], payment[2] - self[2], payment[3] - self[3])

    def covers(self, payment: "Tokens") -> bool:
        """Whether `payment` can be handed over, breaking Coltán if need be."""
        return self.breaks_for(payment) + payment[4] <= self[4]

    def broken(self, count: int) -> "Tokens":
        """R2: this heap, with `count` Coltán turned into one token of each colour."""
        return self.plus(Tokens(count, count, count, count, -count))

    def lacking(self, payment: "Tokens") -> "Tokens":
        """What this heap needs to cover `payment`, once its spare Coltán is broken."""
        spare = self.broken(max(0, self[4] - payment[4]))
        return Tokens(*[max(0, wanted - held) for wanted, held in zip(payment, spare, strict=True)])

    @staticmethod
    def of(colour: Colour, count: int) -> "Tokens":
        return Tokens(**{colour: count})


NOTHING = Tokens()
ONE_COLTAN = Tokens(coltan=1)


class Share(NamedTuple):
    """A fraction of the Bazar."""

    numerator: int
    denominator: int

    def of(self, value: int) -> int:
        """R4: that part of `value`, rounded up."""
        return -(-value * self.numerator // self.denominator)


class Account(Struct, frozen=True):
    """Somewhere tokens lie. `index` is the family's or the player's number."""

    kind: Literal["bank", "bazar", "family", "traveller"]
    index: int = 0


BANK = Account("bank")
BAZAR = Account("bazar")
PURSES = tuple(Account("family", family) for family in range(4))

Cause = Literal[
    "start",
    "tax",
    "desafio",
    "reto",
    "contribution",
    "coperacha",
    "bonus",
    "cataclysm",
    "purchase",
    "resale",
    "trade",
    "workshop",
    "square",
    "homecoming",
    "fee",
    "correction",
]
