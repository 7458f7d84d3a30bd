"""What a player's phone shows."""

from companion.screens.player._closing import PlayerClosing
from companion.screens.player._guessing import Guessing
from companion.screens.player._helping import Helper
from companion.screens.player._joining import Asking, ChooseSeat, Closed, Join, Joining, Lobby
from companion.screens.player._own_turn import Acting, Colouring
from companion.screens.player._playing import Buzzing, DrumRoll, Pledging, Representing, Waiting
from companion.screens.player._polling import poll_blocks
from companion.screens.player._trading import Shopping

__all__ = [
    "Acting",
    "Asking",
    "Buzzing",
    "ChooseSeat",
    "Closed",
    "Colouring",
    "DrumRoll",
    "Guessing",
    "Helper",
    "Join",
    "Joining",
    "Lobby",
    "PlayerClosing",
    "Pledging",
    "Representing",
    "Shopping",
    "Waiting",
    "poll_blocks",
]
