"""What a player's phone shows."""

from companion.screens.player._closing import PlayerClosing
from companion.screens.player._guessing import Guessing
from companion.screens.player._host_or_screen import HostOrScreen
from companion.screens.player._joining import (
    AwaitingAnswer,
    ChooseSeat,
    DoorClosed,
    Join,
    Lobby,
    VisitorScene,
)
from companion.screens.player._own_turn import OwnAction, OwnPayment
from companion.screens.player._playing import Buzzing, DrumRoll, Pledging, Representing, Waiting
from companion.screens.player._polling import poll_blocks
from companion.screens.player._trading import Shopping

__all__ = [
    "AwaitingAnswer",
    "Buzzing",
    "ChooseSeat",
    "DoorClosed",
    "DrumRoll",
    "Guessing",
    "HostOrScreen",
    "Join",
    "Lobby",
    "OwnAction",
    "OwnPayment",
    "PlayerClosing",
    "Pledging",
    "Representing",
    "Shopping",
    "VisitorScene",
    "Waiting",
    "poll_blocks",
]
