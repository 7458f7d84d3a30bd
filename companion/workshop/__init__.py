"""A group of people, their phones and tables; and the controller that applies every input."""

from companion.workshop._controller import Controller
from companion.workshop._draw import MAX_PEOPLE, MAX_TABLES, Draw, same_name, tables_for
from companion.workshop._polls import Polls, Prompt
from companion.workshop._polls_left_open import read_with_poll
from companion.workshop._register import Guest
from companion.workshop._requests import Requests
from companion.workshop._roll_call import RollCall
from companion.workshop._workshop import Workshop
from companion.workshop._workshops import Workshops

__all__ = [
    "MAX_PEOPLE",
    "MAX_TABLES",
    "Controller",
    "Draw",
    "Guest",
    "Polls",
    "Prompt",
    "Requests",
    "RollCall",
    "Workshop",
    "Workshops",
    "read_with_poll",
    "same_name",
    "tables_for",
]
