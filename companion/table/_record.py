"""The workshop around a game: who it was for, what was marked, what people took from it.

Class and field names here are the save format: add to them, with defaults, and never rename.
"""

import datetime
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from companion._errors import CompanionError
from companion._i18n import _
from companion._reading import tidy
from companion.table._polls import PollResults, Remark


class Details(Struct, frozen=True, omit_defaults=True):
    """All optional. `client` may be a school; `table` is this table's name among several.

    `logo` is the facilitator's, as a small PNG.
    """

    LONGEST: ClassVar[int] = 80
    LONGEST_OBJECTIVE: ClassVar[int] = 200

    title: str = ""
    client: str = ""
    table: str = ""
    facilitator: str = ""
    date: datetime.date | None = None
    objective: str = ""
    logo: bytes = b""


class MarkedMoment(Struct, frozen=True, omit_defaults=True):
    """Marked when `move` moves were in force, in that round, after `at_s` seconds of play.

    A `private` note was typed out of the room's sight.
    """

    LONGEST: ClassVar[int] = 200

    move: int
    round: int
    at_s: float
    note: str = ""
    private: bool = False


class Commitment(Struct, frozen=True, omit_defaults=True):
    """A closing line: the whole family's, or that of `player`, a position in `State.players`."""

    LONGEST: ClassVar[int] = 200

    text: str
    family: int
    player: int | None = None


class Renaming(Struct, frozen=True):
    """`player` is called `name` in every move whose id is at most `through`."""

    player: int
    name: str
    through: int


class WorkshopRecord(Struct, frozen=True, omit_defaults=True):
    """Undo leaves all this alone. Commitments are in order of family, its own line before its players'.

    `people` are names known at this table that its players may not have now, for a report to strike out.
    """

    MOST_MOMENTS: ClassVar[int] = 100

    details: Details = Details()
    moments: tuple[MarkedMoment, ...] = ()
    commitments: tuple[Commitment, ...] = ()
    people: tuple[str, ...] = ()
    renamings: tuple[Renaming, ...] = ()
    polls: PollResults = PollResults()
    remarks: tuple[Remark, ...] = ()

    def commitment(self, family: int, player: int | None = None) -> str:
        """That family's or player's closing line, or nothing."""
        return next((line.text for line in self.commitments if _speaks(line, family, player)), "")


def one_line(text: str, longest: int) -> str:
    """`text` without line breaks or anything that a page or a cell cannot hold."""
    if len(line := tidy(text)) > longest:
        raise CompanionError(_("That is over {limit} characters; make it shorter.", limit=longest))
    return line


def tidied(details: Details) -> Details:
    texts = (details.title, details.client, details.table, details.facilitator)
    title, client, table, facilitator = (one_line(text, Details.LONGEST) for text in texts)
    objective = one_line(details.objective, Details.LONGEST_OBJECTIVE)
    return Details(title, client, table, facilitator, details.date, objective, details.logo)


def _speaks(line: Commitment, family: int, player: int | None) -> bool:
    """A player keeps their one line even if they change family."""
    return line.player == player and (player is not None or line.family == family)


def with_commitment(workshop: WorkshopRecord, line: Commitment) -> WorkshopRecord:
    lines = [other for other in workshop.commitments if not _speaks(other, line.family, line.player)]
    lines += [line] if line.text else []
    lines.sort(key=lambda each: (each.family, -1 if each.player is None else each.player))
    return replace(workshop, commitments=tuple(lines))


def with_people(workshop: WorkshopRecord, names: Iterable[str]) -> WorkshopRecord:
    return replace(workshop, people=tuple(dict.fromkeys(filter(None, (*workshop.people, *names)))))


def no_later_than(workshop: WorkshopRecord, move: int) -> WorkshopRecord:
    """Moments whose moves were undone come to rest on the last move that stands."""
    if all(moment.move <= move for moment in workshop.moments):
        return workshop
    return replace(workshop, moments=tuple(replace(m, move=min(m.move, move)) for m in workshop.moments))


def back_in_place(
    workshop: WorkshopRecord, shared: int, times: Sequence[float], left_at: float
) -> WorkshopRecord:
    """For a line that is brought back, whose moves were made at `times`, and which was dropped at `left_at`.

    The moments marked on it go back to their moves, and later ones rest on the last of the `shared` moves.
    """

    def placed(moment: MarkedMoment) -> MarkedMoment:
        move = bisect_right(times, moment.at_s) if moment.at_s <= left_at else shared
        return replace(moment, move=max(shared, move)) if moment.move >= shared else moment

    return replace(workshop, moments=tuple(map(placed, workshop.moments)))
