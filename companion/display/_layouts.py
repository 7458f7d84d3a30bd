"""Where everything goes during play. What the room should look at now gets the room."""

from typing import Literal, NamedTuple

from companion._box import Box
from companion.engine import FAMILIES
from companion.session import Board

BUTTONS, HEADER = Box(20, 10, 1880, 58).right(520, 14)
NEWS = Box(366, 76, 1534, 76)
DIAL = Box(20, 76, 334, 296)
BAZAR = Box(20, 380, 334, 288)
CLOSE_UP = Box(366, 676, 1534, 280)
_STAGE = Box(366, 160, 1534, 508)
_CHIPS = tuple(Box(20, 676, 334, 280).rows(len(FAMILIES), 4))
_STRIP = Box(20, 964, 1880, 106)


class Layout(NamedTuple):
    """The step is drawn on the `stage`. Unless the `purses` matter, each family is only a chip."""

    stage: Box
    families: tuple[Box, ...]
    highway: Box
    purses: bool = False


_LAYOUTS: dict[Literal["purses", "card", "road"], Layout] = {
    "purses": Layout(
        _STAGE, tuple(Box(14, 672, 1892, 222).columns(len(FAMILIES))), Box(20, 898, 1880, 172), True
    ),
    "card": Layout(_STAGE._replace(h=796), _CHIPS, _STRIP),
    "road": Layout(_STAGE, _CHIPS, _STRIP),
}


def layout_of(board: Board | None) -> Layout:
    return _LAYOUTS[board.focus if board else "purses"]
