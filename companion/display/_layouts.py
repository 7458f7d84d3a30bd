"""Where everything goes during play. What the room should look at now gets the room."""

from typing import Literal, NamedTuple

from companion._box import Box
from companion.engine import FAMILIES
from companion.session import Board

BUTTONS, HEADER = Box(20, 10, 1880, 58).right(520, 14)
NEWS = Box(366, 76, 1534, 76)
DIAL = Box(20, 76, 334, 296)
CLOSE_UP = Box(366, 676, 1534, 280)
HIGHWAY = Box(20, 964, 1880, 106)
_STAGE = Box(366, 160, 1534, 508)
_BAZAR = Box(20, 380, 334, 288)
_CHIPS = tuple(Box(20, 676, 334, 280).rows(len(FAMILIES), 4))
_PURSES = tuple(Box(14, 738, 1892, 222).columns(len(FAMILIES)))


class Layout(NamedTuple):
    """The step is drawn on the `stage`. Unless the `purses` matter, each family is only a chip."""

    stage: Box
    bazar: Box = _BAZAR
    families: tuple[Box, ...] = _CHIPS
    purses: bool = False


_LAYOUTS: dict[Literal["purses", "card", "road"], Layout] = {
    "purses": Layout(_STAGE._replace(h=574), _BAZAR._replace(h=354), _PURSES, True),
    "card": Layout(_STAGE._replace(h=796)),
    "road": Layout(_STAGE),
}


def layout_of(board: Board | None) -> Layout:
    return _LAYOUTS[board.focus if board else "purses"]
