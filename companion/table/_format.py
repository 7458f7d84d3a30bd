"""The save file's layout, and reading it. `docs/formats.md` describes it."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from companion._errors import CompanionError
from companion._i18n import _
from companion.engine import Edition, Event, State, apply

APPLICATION_ID = 0x44504550  # "DPEP"
VERSION = 1
MAX_SAVE_BYTES = 64 * 1024 * 1024

SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};
CREATE TABLE game (edition TEXT NOT NULL);
CREATE TABLE moves (id INTEGER PRIMARY KEY, parent INTEGER NOT NULL, move TEXT NOT NULL);
CREATE TABLE marker (id INTEGER PRIMARY KEY CHECK (id = 1), marker TEXT NOT NULL);
"""


class Move(Struct, frozen=True, omit_defaults=True):
    """One accepted command's events, with the clocks as they stood just before it.

    `at_s` is the time played, `turn_s` what was left of the turn, `step_s` of the claim or the answer.
    A move is `automatic` when a clock made it.
    """

    events: tuple[Event, ...]
    at_s: float = 0
    turn_s: float = 0
    step_s: float = 0
    automatic: bool = False


class Marker(Struct, frozen=True):
    """Where the game stands: `head` is the last move in force, and redo leads from it to `tip`."""

    head: int
    tip: int
    at_s: float
    turn_s: float
    step_s: float
    room_s: float | None = None


class Row(NamedTuple):
    id: int
    parent: int
    move: Move


class Contents(NamedTuple):
    """A whole file. `line` leads to the marker's tip; `states[n]` follows its first n moves."""

    edition: Edition
    rows: list[Row]
    marker: Marker
    line: list[Row]
    states: list[State]
    position: int


class SavedGame(NamedTuple):
    """A save as it stands: the moves in force, without those undone."""

    edition: Edition
    moves: tuple[Move, ...]
    state: State


class DamagedSaveError(CompanionError):
    """The file is not a whole save, as opposed to one that is missing, too large or too new."""


def log_of(path: Path) -> Path:
    """SQLite's write-ahead log, which lies beside a save while it is open and after a crash."""
    return path.with_name(path.name + "-wal")


def overflow_of(backup: Path) -> Path:
    """Where the game is written while its own file cannot be."""
    return backup.with_name(backup.name + ".ahead")


def _stamps(path: Path) -> list[tuple[int, int]]:
    return [
        (stat.st_size, stat.st_mtime_ns) for stat in (p.stat() for p in (path, log_of(path)) if p.exists())
    ]


def _copy(path: Path, copy: Path) -> None:
    """SQLite writes beside a file even to read it, so it gets a copy, taken while no game is writing."""
    for _attempt in range(5):
        before = _stamps(path)
        if sum(size for size, _time in before) > MAX_SAVE_BYTES:
            raise CompanionError(
                _(
                    "{path} is over {limit} MB, too large to be a save; choose another file.",
                    path=path,
                    limit=MAX_SAVE_BYTES >> 20,
                )
            )
        shutil.copyfile(path, copy)
        try:
            shutil.copyfile(log_of(path), log_of(copy))
        except FileNotFoundError:
            log_of(copy).unlink(missing_ok=True)
        if _stamps(path) == before:
            return


def _decode(database: sqlite3.Connection, path: Path) -> Contents:
    if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise ValueError("not one of our files")
    if database.execute("PRAGMA user_version").fetchone()[0] > VERSION:
        raise CompanionError(
            _("{path} was saved by a newer companion; update this one to open it.", path=path)
        )
    if database.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise ValueError("damaged pages")
    edition = msgspec.json.decode(database.execute("SELECT edition FROM game").fetchone()[0], type=Edition)
    marker = msgspec.json.decode(database.execute("SELECT marker FROM marker").fetchone()[0], type=Marker)
    decode = msgspec.json.Decoder(Move).decode
    rows = [
        Row(n, parent, decode(move))
        for n, parent, move in database.execute("SELECT id, parent, move FROM moves ORDER BY id")
    ]
    unvisited = {row.id: row for row in rows}
    line = [unvisited.pop(marker.tip)]
    while line[-1].parent:
        line.append(unvisited.pop(line[-1].parent))
    line.reverse()
    states = [State(edition)]
    for row in line:
        state = states[-1]
        for event in row.move.events:
            state = apply(state, event)
        states.append(state)
    return Contents(edition, rows, marker, line, states, [row.id for row in line].index(marker.head) + 1)


def read_contents(path: Path) -> Contents:
    try:
        if path.is_dir():
            raise CompanionError(_("{path} is a folder; name a save inside it.", path=path))
        if not path.is_file():
            raise CompanionError(_("There is no file {path}; check its name.", path=path))
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder) / "save"
            _copy(path, copy)
            with closing(sqlite3.connect(copy)) as database:
                return _decode(database, path)
    except OSError as error:
        raise CompanionError(
            _(
                "{path} cannot be read ({why}); check its permissions and the free space.",
                path=path,
                why=error.strerror,
            )
        ) from error
    except (sqlite3.Error, msgspec.MsgspecError, ValueError, LookupError, TypeError, AssertionError) as error:
        raise DamagedSaveError(
            _("{path} is damaged or is not a save; try its copy in the «backups» folder.", path=path)
        ) from error


def read_save(path: Path) -> SavedGame:
    """Read a save without changing or creating any file beside it. Raises `CompanionError`."""
    contents = read_contents(path)
    moves = tuple(row.move for row in contents.line[: contents.position])
    return SavedGame(contents.edition, moves, contents.states[contents.position])
