"""A game in progress: clocks, undo, saves and the workshop's record. It knows no screen and no device."""

from companion.table._clocks import DEBRIEF_S, Dial
from companion.table._format import SavedGame, read_save
from companion.table._guesses import Settled, Tally, knew_most, may_guess, settled_desafios, tallies
from companion.table._history import Dropped, Move
from companion.table._lock import is_in_use, only_copy
from companion.table._pace import rounds_that_fit
from companion.table._polls import ASKED, FEWEST, NOBODY, Counts, PollResults, Remark, Totals, When
from companion.table._record import Commitment, Details, MarkedMoment, WorkshopRecord, one_line
from companion.table._shelf import Shelf, refuges_for
from companion.table._table import Table

__all__ = [
    "ASKED",
    "DEBRIEF_S",
    "FEWEST",
    "NOBODY",
    "Commitment",
    "Counts",
    "Details",
    "Dial",
    "Dropped",
    "MarkedMoment",
    "Move",
    "PollResults",
    "Remark",
    "SavedGame",
    "Settled",
    "Shelf",
    "Table",
    "Tally",
    "Totals",
    "When",
    "WorkshopRecord",
    "is_in_use",
    "knew_most",
    "may_guess",
    "one_line",
    "only_copy",
    "read_save",
    "refuges_for",
    "rounds_that_fit",
    "settled_desafios",
    "tallies",
]
