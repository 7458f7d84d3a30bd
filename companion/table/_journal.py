"""Writes a game to disk on a thread of its own, and catches up after a failure."""

import logging
import sqlite3
import threading
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path

import msgspec

from companion._files import write_atomically
from companion.engine import Edition
from companion.table._format import SCHEMA, Marker, Row, log_of, overflow_of

_log = logging.getLogger(__name__)

_RETRY_S = 2.0
_MOVES_PER_BACKUP = 8


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _store(database: sqlite3.Connection, rows: Sequence[Row], marker: Marker) -> None:
    with database:
        database.executemany(
            "INSERT OR REPLACE INTO moves VALUES (?, ?, ?)", [(r.id, r.parent, _json(r.move)) for r in rows]
        )
        database.execute("INSERT OR REPLACE INTO marker VALUES (1, ?)", (_json(marker),))


class Journal:
    """`record` returns at once; `wait` tells when that is on the disk, or has failed to get there.

    `error` names the trouble for as long as saving fails. `on_written` is called from the journal's thread.
    """

    def __init__(
        self, path: Path, edition: Edition, *, saved: Sequence[Row] = (), backup: Path | None = None
    ) -> None:
        self.path = path
        self.error: str | None = None
        self.on_written: Callable[[], object] = lambda: None
        self._edition = edition
        self._backup = backup
        self._rows = list(saved)
        self._rows_saved = self._rows_backed_up = len(saved)
        self._marker: Marker | None = None
        self._recorded = self._attempted = 0
        self._closing = False
        self._database: sqlite3.Connection | None = None
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._run, name="journal", daemon=True)
        self._thread.start()

    def record(self, marker: Marker, row: Row | None = None) -> int:
        """Queue a marker and perhaps a move; the result is a receipt for `wait`."""
        with self._changed:
            if row:
                self._rows.append(row)
            self._marker = marker
            self._recorded += 1
            self._changed.notify_all()
            return self._recorded

    def wait(self, receipt: int, timeout: float | None) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: self._attempted >= receipt, timeout)

    def close(self) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify_all()
        self._thread.join()

    def _run(self) -> None:
        closing_now = False
        while not closing_now:
            with self._changed:
                self._changed.wait_for(
                    lambda: self._closing or self._attempted < self._recorded,
                    _RETRY_S if self.error else None,
                )
                closing_now, receipt, marker, count = (
                    self._closing,
                    self._recorded,
                    self._marker,
                    len(self._rows),
                )
            if marker is None:
                continue
            new_moves = count > self._rows_saved
            if self.error or self._attempted < receipt:
                self._try_to_write(count, marker)
            with self._changed:
                self._attempted = receipt
                self._changed.notify_all()
            self.on_written()
            if not self.error and (new_moves or closing_now):
                self._tidy(count, marker, closing_now)
        self._disconnect()

    def _try_to_write(self, count: int, marker: Marker) -> None:
        try:
            self._write(count, marker)
        except (sqlite3.Error, OSError) as error:
            if not self.error:
                _log.error("Saving to %s failed: %s", self.path, error)
            self.error = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
            self._disconnect()
            if self._backup:
                with suppress(sqlite3.Error, OSError):
                    self._write_whole(overflow_of(self._backup), count, marker)
        else:
            if self.error and self._backup:
                with suppress(OSError):
                    overflow_of(self._backup).unlink()
            self._rows_saved, self.error = count, None

    def _write(self, count: int, marker: Marker) -> None:
        if not self.path.exists():
            self._disconnect()
            log_of(self.path).unlink(missing_ok=True)  # it belonged to a file that is gone
            self._write_whole(self.path, count, marker)
            self._rows_saved = count
        if self._database is None:
            self._database = sqlite3.connect(self.path, timeout=0.5)
            self._database.execute("PRAGMA journal_mode = WAL")
            self._database.execute("PRAGMA synchronous = FULL")
        _store(self._database, self._rows[self._rows_saved : count], marker)

    def _write_whole(self, path: Path, count: int, marker: Marker) -> None:
        """A file appears complete or not at all."""
        with closing(sqlite3.connect(":memory:")) as database:
            database.executescript(SCHEMA)
            database.execute("INSERT INTO game VALUES (?)", (_json(self._edition),))
            _store(database, self._rows[:count], marker)
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, database.serialize())

    def _tidy(self, count: int, marker: Marker, closing_now: bool) -> None:
        """Once the screen has been let go: fold the log into the one file, and refresh the spare copy."""
        try:
            if self._database:
                self._database.execute(
                    "PRAGMA journal_mode = DELETE" if closing_now else "PRAGMA wal_checkpoint"
                )
            # The copy is written whole, so in a very long game it is written less often.
            due = count - self._rows_backed_up >= max(_MOVES_PER_BACKUP, count // 50)
            if self._backup and (closing_now or due or not self._backup.exists()):
                self._write_whole(self._backup, count, marker)
                self._rows_backed_up = count
        except (sqlite3.Error, OSError) as error:
            _log.warning("The move is saved, but tidying up after it failed: %s", error)

    def _disconnect(self) -> None:
        if self._database:
            with suppress(sqlite3.Error):
                self._database.close()
            self._database = None
