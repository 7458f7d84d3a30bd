"""A game in progress: clocks, undo and saves. It knows no screen and no device."""

from companion.table._clocks import Dial
from companion.table._format import Move, SavedGame, read_save
from companion.table._pace import rounds_that_fit
from companion.table._shelf import Shelf
from companion.table._table import DEBRIEF_S, Table

__all__ = ["DEBRIEF_S", "Dial", "Move", "SavedGame", "Shelf", "Table", "read_save", "rounds_that_fit"]
