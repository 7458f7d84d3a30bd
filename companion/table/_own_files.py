"""The files under an open game's name. It replaces only those that hold an earlier state of itself."""

import errno
import os
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from companion._errors import CompanionError
from companion.table._copies import begins, copies_of, put_aside
from companion.table._file import DamagedSaveError, Texts, read_texts, write_whole
from companion.table._sqlite_pages import Stamp, helpers_of, stamp

_Owner = Literal["nobody", "this game", "another game", "damaged", "unreadable"]


class Shelving(NamedTuple):
    """What a shelf gives a game besides its path: folders of last resort, and a path that nobody has."""

    refuges: Sequence[Path]
    free_path: Callable[[], Path]


class OwnFiles:
    """`copies` are the spare, and then the places to try while the save cannot be written.

    Until a `new` game has been saved, whatever else lies under its name is another's.
    """

    def __init__(self, path: Path, shelving: Shelving | None, *, new: bool) -> None:
        self.path = path
        self.copies = copies_of(path, shelving.refuges) if shelving else []
        self._new = new
        self._written: dict[Path, Stamp | None] = {}

    def note_written(self, file: Path, left_as: Stamp | None) -> None:
        self._written[file] = left_as
        self._new = self._new and file != self.path

    def _owner(self, file: Path, texts: Texts) -> _Owner:
        if not os.path.isfile(file) or not (now := stamp(file)) or not now[1]:  # noqa: PTH113 (never raises)
            return "nobody"
        if now == self._written.get(file):
            return "this game"
        if self._new:
            return "another game"
        for with_log in (False, True):  # our log may lie beside a file that has been copied over ours
            try:
                return "this game" if begins(read_texts(file, with_log)[1], texts) else "another game"
            except (DamagedSaveError, msgspec.MsgspecError):
                continue
            except CompanionError as error:
                return "unreadable" if isinstance(error.__cause__, OSError) else "another game"
        return "damaged"

    def contested(self, texts: Texts) -> bool:
        return any(self._owner(file, texts) == "another game" for file in (self.path, *self.copies))

    def is_anothers(self, texts: Texts) -> bool:
        return self._owner(self.path, texts) == "another game"

    def write(self, file: Path, texts: Texts) -> None:
        """A damaged file is kept under another name. Raises `OSError`."""
        owner = self._owner(file, texts)
        if owner in ("another game", "unreadable") or (owner == "damaged" and put_aside(file) == file):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(file))
        write_whole(file, texts)
        self.note_written(file, stamp(file))

    def write_elsewhere(self, texts: Texts, *, refuges_only: bool = False) -> bool:
        """In the first place that takes it, if any does."""
        for file in self.copies[2 if refuges_only else 1 :]:
            with suppress(sqlite3.Error, OSError):
                self.write(file, texts)
                return True
        return False

    def remove(self, files: Sequence[Path], texts: Texts) -> None:
        """Those of them that are this game's."""
        for file in files:
            if self._owner(file, texts) == "this game":
                for each in (file, *helpers_of(file)):
                    with suppress(OSError):
                        each.unlink()
