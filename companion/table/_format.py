"""What a save's texts mean: moves, the marker and the workshop, and the game that they add up to."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from companion.engine import Edition, State
from companion.table._file import VERSION, Texts, damaged, read_texts
from companion.table._history import Move, Row, Rows, line_to, names_in, renamed, states_along
from companion.table._record import WorkshopRecord, no_later_than, with_people
from companion.table._sqlite_pages import Stamp, stamp


class Marker(Struct, frozen=True):
    """Where the game stands: `head` is the last move in force, and redo leads from it to `tip`.

    `revision` tells which of two copies is the later. `closed` is set only in a spare that lacks nothing.
    """

    head: int
    tip: int
    at_s: float
    turn_s: float
    step_s: float
    room_s: float | None = None
    revision: int = 0
    closed: bool = False


@dataclass(frozen=True)
class SavedGame:
    """A save as it stands: the moves in force, without those undone. `version` is its file's format."""

    edition: Edition
    moves: tuple[Move, ...]
    state: State
    workshop: WorkshopRecord = field(default_factory=WorkshopRecord)
    version: int = field(default=VERSION, compare=False)


def game_at(
    rows: Rows, line: Sequence[Row], state: State, workshop: WorkshopRecord, version: int
) -> SavedGame:
    """`line` has the moves in force. A name that was undone or corrected away is still known."""
    playing = {player.name for player in state.players}
    workshop = with_people(workshop, (name for _player, name in names_in(rows) if name not in playing))
    moves = tuple(row.move for row in line)
    return SavedGame(state.edition, moves, state, no_later_than(workshop, len(moves)), version)


class Contents(NamedTuple):
    """A whole file. `line` leads to the marker's tip; `states[n]` follows its first n moves.

    `stamp` is the file's as it was read, or None if it must be written whole before it can be added to.
    """

    version: int
    texts: Texts
    stamp: Stamp | None
    marker: Marker
    workshop: WorkshopRecord
    drafts: dict[str, object]
    rows: dict[int, Row]
    line: list[Row]
    states: list[State]
    position: int

    def game(self) -> SavedGame:
        line, state = self.line[: self.position], self.states[self.position]
        return game_at(self.rows, line, state, self.workshop, self.version)


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _decode(version: int, texts: Texts, found: Stamp | None) -> Contents:
    marker = msgspec.json.decode(texts.marker, type=Marker)
    decode = msgspec.json.Decoder(Move).decode
    workshop = msgspec.json.decode(texts.workshop, type=WorkshopRecord)
    rows = {number: Row(number, parent, decode(move)) for number, parent, move in texts.rows}
    rows = reduce(renamed, workshop.renamings, rows)
    line = line_to(rows, marker.tip)
    states = states_along(msgspec.json.decode(texts.edition, type=Edition), line)
    position = [row.id for row in line].index(marker.head) + 1
    drafts = msgspec.json.decode(texts.drafts, type=dict[str, object])
    return Contents(version, texts, found, marker, workshop, drafts, rows, line, states, position)


def read_contents(path: Path) -> Contents:
    found = stamp(path)
    version, texts = read_texts(path)
    try:
        return _decode(version, texts, found if version == VERSION else None)
    except (
        msgspec.MsgspecError,
        ValueError,
        LookupError,
        TypeError,
        AssertionError,
        RecursionError,
    ) as error:
        raise damaged(path) from error


def read_save(path: Path) -> SavedGame:
    """The game exactly as it was saved. Changes and creates no file. Raises `CompanionError`."""
    return read_contents(path).game()
