"""Writes a game to disk on a thread of its own, and catches up after a failure or another's meddling."""

import logging
import os
import sqlite3
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from companion._errors import CompanionError
from companion.engine import Edition
from companion.table._file import Seal, Texts, read_texts, store
from companion.table._format import Contents, Marker, as_json
from companion.table._history import Row
from companion.table._own_files import OwnFiles, Shelving
from companion.table._record import WorkshopRecord
from companion.table._sqlite_pages import Stamp, log_of, stamp

_log = logging.getLogger(__name__)

_LOOK_EVERY_S = 2.0
_MOVES_PER_BACKUP = 8
_CLOSING_S = 2.0


class _OpenSave:
    """The save's own file. It is added to only while it is as we left it, and otherwise written whole."""

    def __init__(self, files: OwnFiles, edition: str, saved: Contents | None = None) -> None:
        self._files, self._path = files, files.path
        self._seal = Seal(edition)
        self._held = saved.texts if saved and saved.stamp else None
        self._stamp = saved.stamp if saved else None
        self._log_stamp: Stamp | None = None
        self._database: sqlite3.Connection | None = None

    def as_left(self) -> bool:
        if self._database and stamp(log_of(self._path)) != self._log_stamp:
            return False
        return self._held is not None and stamp(self._path) == self._stamp

    def holds(self, texts: Texts) -> bool:
        """By reading it all back, which also finds a change that left no trace in the file's stamp."""
        with suppress(CompanionError):
            if self._held and read_texts(self._path)[1] == texts:
                return True
        self._held = None
        return False

    def add(self, texts: Texts) -> bool:
        """False if the file must be written whole instead."""
        if self.as_left():
            try:
                self._add(texts)
            except sqlite3.Error as error:
                if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
                    raise
                self._held = None
        return self.as_left()

    def write_whole(self, texts: Texts) -> None:
        self.close()
        self._held = None
        self._files.write(self._path, texts)
        self._held, self._stamp = texts, stamp(self._path)

    def give_up(self) -> None:
        """Another game's file has taken its place, and our log must not be folded into that."""
        if self._database and self._log_stamp and stamp(log_of(self._path)) == self._log_stamp:
            with suppress(OSError):
                os.truncate(log_of(self._path), 0)
        self.close()

    def _add(self, texts: Texts) -> None:
        if self._database is None:
            self._database = sqlite3.connect(self._path, timeout=0.5)
            self._database.execute("PRAGMA synchronous = FULL")
            self._database.execute("PRAGMA journal_mode = WAL")
            self._note_own_change()
        store(self._database, texts, self._seal, self._held)
        self._held, self._log_stamp = texts, stamp(log_of(self._path))

    def fold_log(self, for_good: bool) -> None:
        if self._database and self.as_left():
            self._database.execute("PRAGMA journal_mode = DELETE" if for_good else "PRAGMA wal_checkpoint")
            self._note_own_change()

    def _note_own_change(self) -> None:
        now = stamp(self._path)
        if now and self._stamp and now[0] == self._stamp[0]:
            self._stamp, self._log_stamp = now, stamp(log_of(self._path))
            self._files.note_written(self._path, now)

    def close(self) -> None:
        if self._database:
            with suppress(sqlite3.Error):
                self._database.close()
            self._database = None


class Journal:
    """`record` returns at once; `wait` tells when that is on the disk, or has failed to get there.

    `error` names the trouble for as long as saving fails. `on_written` is called from the journal's thread.
    `path` changes if another game turns out to have it.
    """

    def __init__(
        self, path: Path, edition: Edition, shelving: Shelving | None, saved: Contents | None = None
    ) -> None:
        self.error: str | None = None
        self.on_written: Callable[[], object] = lambda: None
        self._edition = saved.texts.edition if saved else as_json(edition)
        self._rows = list(saved.texts.rows) if saved else []
        self._workshop = saved.texts.workshop if saved else as_json(WorkshopRecord())
        self._drafts = saved.texts.drafts if saved else as_json({})
        self._found = saved.texts if saved else None
        self._marker: Marker | None = None
        self._recorded = self._attempted = saved.marker.revision if saved else 0
        self._shelving = shelving
        self._files = OwnFiles(path, shelving, new=not saved)
        self._given_up: list[OwnFiles] = []
        self._file = _OpenSave(self._files, self._edition, saved)
        self._elsewhere: Texts | None = None
        self._backed_up: Texts | None = None
        self._rows_folded = len(self._rows)
        self._closing = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._run, name="journal", daemon=True)
        self._thread.start()

    @property
    def path(self) -> Path:
        return self._files.path

    @property
    def lost(self) -> bool:
        """Whether the last write reached no place at all."""
        return bool(self.error) and self._elsewhere is None

    def record(
        self,
        marker: Marker,
        row: Row | None,
        workshop: WorkshopRecord | None,
        drafts: dict[str, object] | None,
    ) -> int:
        """Queue a marker, and whatever else has changed; the result is a receipt for `wait`."""
        with self._changed:
            if row:
                self._rows.append((row.id, row.parent, as_json(row.move)))
            if workshop:
                self._workshop = as_json(workshop)
            if drafts is not None:
                self._drafts = as_json(drafts)
            self._recorded += 1
            self._marker = replace(marker, revision=self._recorded)
            self._changed.notify_all()
            return self._recorded

    def texts(self) -> Texts:
        """All that has been recorded, on the disk or not."""
        with self._changed:
            if self._found and not self._marker:
                return self._found
            return Texts(
                self._edition, self._rows.copy(), as_json(self._marker), self._workshop, self._drafts
            )

    def wait(self, receipt: int, timeout: float | None) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: self._attempted >= receipt, timeout)

    def close(self) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify_all()
        self._thread.join(_CLOSING_S)
        if self._thread.is_alive():  # the disk hangs, and whoever is waiting may pull the plug
            self._files.write_elsewhere(self.texts(), refuges_only=True)
        self._thread.join()

    def _run(self) -> None:
        closing_now = False
        while not closing_now:
            with self._changed:
                self._changed.wait_for(
                    lambda: self._closing or self._attempted < self._recorded, _LOOK_EVERY_S
                )
                closing_now, marker = self._closing, self._marker
                if marker is None:
                    continue
                texts = self.texts()
            if self.error or self._attempted < marker.revision or not self._file.as_left():
                self._try_to_write(texts)
                with self._changed:
                    self._attempted, wake = marker.revision, self.on_written
                    self._changed.notify_all()
                wake()
            if not self.error:
                self._tidy(texts, marker, closing_now)
        self._file.close()

    def _make_way(self, texts: Texts) -> None:
        """If another game turns out to have this one's name, take a new one."""
        if self._files.is_anothers(texts):
            self._file.give_up()
        while self._shelving and self._files.contested(texts):
            self._file.close()
            self._given_up.append(self._files)
            self._files = OwnFiles(self._shelving.free_path(), self._shelving, new=True)
            self._file, self._backed_up = _OpenSave(self._files, self._edition), None
            _log.warning("Another game is at %s; saving to %s", self._given_up[-1].path, self.path)

    def _try_to_write(self, texts: Texts) -> None:
        try:
            if not self._file.add(texts):
                self._make_way(texts)
                self._file.write_whole(texts)
        except (sqlite3.Error, OSError) as error:
            if not self.error:
                _log.error("Saving to %s failed: %s", self.path, error)
            self.error = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
            self._file.close()
            self._write_elsewhere(texts)
        else:
            if self.error:
                self._backed_up = None
            self.error = None

    def _write_elsewhere(self, texts: Texts) -> None:
        if texts != self._elsewhere:
            self._elsewhere = texts if self._files.write_elsewhere(texts) else None

    def _backup_is_due(self, texts: Texts) -> bool:
        last, count = self._backed_up, len(texts.rows)
        if last is None or last.workshop != texts.workshop:
            return True
        # The copy is written whole, so in a very long game it is written less often.
        return count - len(last.rows) >= max(_MOVES_PER_BACKUP, count // 50)

    def _tidy(self, texts: Texts, marker: Marker, closing_now: bool) -> None:
        """Once the screen has been let go: fold the log in, read the file back, and renew the spare."""
        try:
            due = closing_now or self._backup_is_due(texts)
            if due or len(texts.rows) > self._rows_folded:
                self._rows_folded = len(texts.rows)
                with suppress(sqlite3.Error):  # the log keeps the moves until it can be folded in
                    self._file.fold_log(closing_now)
            if due and not self._file.holds(texts):
                self._try_to_write(texts)
            if self._shelving and not self.error and (due or not self._files.copies[0].exists()):
                self._renew_spare(texts, replace(marker, closed=closing_now))
        except (sqlite3.Error, OSError) as error:
            _log.debug("The move is saved, but its spare copy is not: %s", error)
        if due:
            self._backed_up = texts

    def _renew_spare(self, texts: Texts, marker: Marker) -> None:
        if self._files.contested(texts):
            self._make_way(texts)
            self._try_to_write(texts)
        if not self.error:
            for old in self._given_up:
                old.remove([old.path, *old.copies], texts)
            self._files.remove(self._files.copies[1:], texts)
            self._given_up, self._elsewhere = [], None
            self._files.write(self._files.copies[0], texts._replace(marker=as_json(marker)))
