"""The four ways of playing."""

from typing import Literal, NamedTuple

Style = Literal["builder", "cooperator", "migrant", "mixed"]


class Temper(NamedTuple):
    """The first five weigh the actions against each other, and the next four are chances.

    `reserve` is the value kept after paying for something; a family that `insures` builds the búnker.
    """

    desafio: float
    reto: float
    coperacha: float
    send: float
    hire: float
    pledges: float
    trades: float
    crosses: float
    takes_shortcut: float
    reserve: int
    insures: bool


TEMPERS: dict[Style, Temper] = {
    "builder": Temper(1.2, 1.4, 0.6, 0.1, 0.7, 0.45, 0.6, 0.3, 0.9, 1, False),
    "cooperator": Temper(0.6, 0.8, 1.6, 0.2, 1.4, 0.9, 0.9, 0.2, 0.9, 2, True),
    "migrant": Temper(1.2, 1.0, 0.8, 1.2, 0.7, 0.45, 0.6, 0.7, 0.5, 2, False),
    "mixed": Temper(1.0, 1.0, 1.0, 0.5, 1.0, 0.65, 0.75, 0.45, 0.75, 2, True),
}
STYLES: tuple[Style, ...] = tuple(TEMPERS)

# How often a representative succeeds, whatever the style.
KNOWS_ANSWER = 0.55
PASSES_RETO = 0.6
