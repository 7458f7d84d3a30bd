"""The folder of saved games."""

import glob
import hashlib
import os
import re
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from weakref import WeakSet

import platformdirs

from companion._causes import cause_of
from companion._errors import CompanionError
from companion._files import write_atomically
from companion._i18n import _
from companion.engine import Edition, commands, events
from companion.table._copies import copies_of, find, put_aside, restore, spare_of
from companion.table._file import DamagedSaveError, Texts, file_of, read_texts, write_whole
from companion.table._format import Contents, SavedGame, as_json, read_contents
from companion.table._own_files import Shelving
from companion.table._polls import PollResults
from companion.table._record import Details
from companion.table._sqlite_pages import Stamp, stamp
from companion.table._table import Table

_GAMES_REMEMBERED = 12
_SAVE = re.compile(r"[^./\\][^/\\]*\.sqlite")
_NUMBERED = re.compile(r"game-(\d+)")


class Shelf:
    """Saves are numbered in order, since a Pi's calendar cannot be trusted. It keeps no game in memory.

    While the folder cannot be written, a game goes to the first of the `refuges` that takes it.
    """

    def __init__(
        self, folder: Path, clock: Callable[[], float] = time.monotonic, refuges: Sequence[Path] = ()
    ) -> None:
        self.folder = folder
        self._clock = clock
        self._refuges = refuges
        self._shelving = Shelving(refuges, self._path_for_play)
        self._last_opened = folder / "last-opened.txt"
        self._tables: WeakSet[Table] = WeakSet()
        self._numbering = threading.Lock()
        self._highest = 0  # of the numbers given out, whose files may not be there yet
        self._digests: dict[str, tuple[Stamp | None, bytes]] = {}

    def _entries(self) -> list[os.DirEntry[str]]:
        return _entries_in(self.folder, self.folder / "backups", *self._refuges)

    def _files(self, path: Path) -> list[Path]:
        return [path, *copies_of(path, self._refuges)]

    def paths(self) -> list[Path]:
        """The saves, newest first, with those of which only a copy is left. No file is opened."""
        return [self.folder / name for name in _saves_among(self._entries())]

    def lost(self) -> list[Path]:
        """Where the saves were of which only damaged copies are left, for `delete`."""
        kept = [
            *_matching(self.folder, "[!.]*.sqlite*.damaged-*"),
            *_matching(self.folder, "backups/[!.]*.sqlite*.damaged-*"),
        ]
        saves = {self.folder / f"{file.name.rpartition('.sqlite')[0]}.sqlite" for file in kept}
        return sorted(saves - set(self.paths()), reverse=True)

    def read(self, path: Path) -> SavedGame:
        """A game, from its spare copy if need be. Changes no file. Raises `CompanionError`."""
        return find(path, self._refuges).contents.game()

    def reserve(self, names: Iterable[str]) -> None:
        """No other game gets one of these names, even if its file is deleted by hand."""
        with self._numbering:
            self._highest = max([self._highest, *map(_number, names)])

    def _skip_numbers_in_use(self) -> None:
        self.reserve([entry.name for entry in self._entries()])

    def _next_path(self) -> Path:
        self._skip_numbers_in_use()
        return self._following_path()

    def _following_path(self) -> Path:
        with self._numbering:
            while True:  # a folder that cannot be listed may still hold files
                self._highest += 1
                path = self.folder / f"game-{self._highest:04}.sqlite"
                if not any(map(os.path.lexists, self._files(path))):
                    return path

    def _path_for_play(self) -> Path:
        """For the newest game, which is then the one on offer."""
        with suppress(OSError):
            self._last_opened.unlink()
        return self._next_path()

    # The game on offer

    def _latest(self) -> list[Path]:
        """The game that was last on the table and, if it was opened finished, the one that was waiting."""
        with suppress(OSError, ValueError), self._last_opened.open(encoding="utf-8") as file:
            names = [name for name in file.read(400).splitlines() if _SAVE.fullmatch(name)]
            named = (self.folder / name for name in names)
            if present := [path for path in named if any(map(os.path.isfile, self._files(path)))]:
                return present
        return self.paths()[:1]

    def _stranded(self) -> list[Path]:
        """The games that are in a refuge, and not in play."""
        in_play = {table.path for table in self._tables if not table.closed}
        paths = (self.folder / name for name in _saves_among(_entries_in(*self._refuges)))
        return [path for path in paths if path not in in_play]

    def _remember(self, latest: list[Path]) -> None:
        if latest != self._latest():
            with suppress(OSError):
                write_atomically(self._last_opened, "\n".join(each.name for each in latest).encode())

    def unfinished(self, notices: list[str]) -> tuple[Path, SavedGame] | None:
        """The game to offer for resuming. What was wrong on the way to it is added to `notices`."""
        for _again in range(2):  # the first time, a game may only get a name of its own
            for stranded in reversed(self._stranded()):
                with suppress(CompanionError):
                    self._mended(stranded, notices)
        tried: set[Path] = set()
        while path := next((path for path in self._stranded() + self._latest() if path not in tried), None):
            tried.add(path)
            try:
                game = self._mended(path, notices).game()
            except CompanionError as error:
                if os.path.isfile(path):  # noqa: PTH113 (`Path.is_file` raises in a forbidden folder)
                    notices.append(str(error))
                    break
            else:
                if not game.state.finished:
                    return path, game
        return None

    def begin(self, edition: Edition, start: commands.Start) -> Table:
        table = Table.begin(edition, start, self._path_for_play(), clock=self._clock, shelving=self._shelving)
        self._tables.add(table)
        return table

    def _resume(self, path: Path, notices: list[str]) -> Table:
        table = Table._resume(self._mended(path, notices), path, self._clock, self._shelving)
        self._tables.add(table)
        return table

    def reopen(self, path: Path, notices: list[str]) -> Table:
        """Open a save, from its spare copy if it is damaged or gone, which adds to `notices`."""
        table = self._resume(path, notices)
        self.reserve([path.name])
        # A look at a finished game must not hide the unfinished one.
        waiting = self.unfinished([]) if table.state.finished else None
        self._remember([path, waiting[0]] if waiting else [path])
        return table

    def describe(self, path: Path, details: Details, notices: list[str]) -> SavedGame:
        """Set the details of a game that is not open. The one on offer stays so. Raises `CompanionError`."""
        return self._change(path, lambda table: table.describe(details), notices)

    def record_polls(self, path: Path, polls: PollResults, notices: list[str]) -> None:
        """As `describe` does with the details."""
        self._change(path, lambda table: table.amend(polls=polls), notices)

    def _change(self, path: Path, change: Callable[[Table], None], notices: list[str]) -> SavedGame:
        with closing(self._resume(path, notices)) as table:
            change(table)
        if table.save_error:
            raise _unwritten(path, table.save_error)
        return table.game

    def _mended(self, path: Path, notices: list[str]) -> Contents:
        copies = copies_of(path, self._refuges)
        try:
            found = find(path, self._refuges)
        except CompanionError as error:
            if isinstance(error, DamagedSaveError) or not os.path.isfile(path):  # noqa: PTH113
                kept = [put_aside(file) for file in filter(os.path.isfile, (path, *copies))]
                if kept:
                    notices.append(
                        _("A damaged save has no usable copy; it is kept as {name}.", name=kept[0].name)
                    )
            raise
        if found.strays:
            self._part(path, found.strays, notices)
        if found.source != path and (notice := restore(path, found)):
            notices.append(notice)
        sheltered = [file for file in copies[2:] if file not in found.strays and os.path.isfile(file)]  # noqa: PTH113
        with suppress(CompanionError, OSError):
            if sheltered and read_texts(path)[1] == found.contents.texts:
                self._remember([path])
                for file in sheltered:
                    file.unlink()
        return found.contents

    def _part(self, path: Path, strays: list[Path], notices: list[str]) -> None:
        """Give the other game that has this one's name a name of its own."""
        latest, other = self._latest(), self._next_path()
        homes = dict(zip(copies_of(path, self._refuges), copies_of(other, self._refuges), strict=True))
        with suppress(OSError):
            for stray in strays:
                stray.rename(other if stray == spare_of(path) else homes[stray])
            if spare_of(path) in strays:
                self._remember(latest)
                notices.append(
                    _(
                        "Another game had taken the place of {name}; the earlier one is now {other}.",
                        name=path.name,
                        other=other.name,
                    )
                )

    # Out, in and away

    def as_file(self, path: Path) -> bytes:
        """A game as one whole file, to take elsewhere. Raises `CompanionError`."""
        return file_of(find(path, self._refuges).contents.texts.for_travel())

    def bring_in(self, source: Path) -> tuple[Path, bool]:
        """Shelve a copy of a save, and tell its path and whether it is new. Raises `CompanionError`."""
        return self.importer()(source)

    def importer(self) -> Callable[[Path], tuple[Path, bool]]:
        """A `bring_in` for many saves in a row, which looks over the shelf only once."""
        self._skip_numbers_in_use()
        saves = (entry for entry in _entries_in(self.folder) if _is_save(entry))
        return partial(self._bring_in, {self._digest_of(entry): entry.name for entry in saves})

    def _bring_in(self, known: dict[bytes, str], source: Path) -> tuple[Path, bool]:
        texts = read_contents(source).texts.for_travel()
        if (digest := _digest(texts)) in known:
            return self.folder / known[digest], False
        latest, path = self._latest(), self._following_path()
        try:
            write_whole(path, texts)
        except OSError as error:
            raise _unwritten(path, cause_of(error)) from error
        with suppress(OSError):
            write_whole(spare_of(path), texts)
        self._remember(latest or [path])
        known[digest] = path.name
        return path, True

    def _digest_of(self, entry: os.DirEntry[str]) -> bytes:
        """A save is read again only if it has changed."""
        now = stamp(entry.path)
        if entry.name not in self._digests or self._digests[entry.name][0] != now:
            try:
                self._digests[entry.name] = now, _digest(read_texts(Path(entry.path))[1])
            except CompanionError:
                self._digests[entry.name] = now, b""
        return self._digests[entry.name][1]

    def delete(self, path: Path) -> None:
        """Remove every file of a game that is not open, damaged copies too. Raises `CompanionError`."""
        name = glob.escape(path.name)
        endings = (
            f".{name}.*",
            f"..{name}.*",
            f"{name}.*",
            f"{name}-wal",
            f"{name}-shm",
            f"{name}-journal",
            name,
        )
        # The copies go first: left behind, one would bring the game back.
        folders = (*self._refuges, self.folder / "backups", self.folder)
        for file in [file for folder in folders for ending in endings for file in _matching(folder, ending)]:
            try:
                if file.name == path.name or file.suffix != ".sqlite":
                    file.unlink(missing_ok=True)
            except OSError as error:
                raise CompanionError(
                    _(
                        "{path} cannot be deleted ({why}); close any program that has it open.",
                        path=file,
                        why=cause_of(error),
                    )
                ) from error

    def cards_last_seen(self) -> dict[str, int]:
        """By card id, the number of the latest recent game that drew it."""
        seen: dict[str, int] = {}
        for path in reversed(self.paths()[:_GAMES_REMEMBERED]):
            with suppress(CompanionError):
                game = read_contents(path).game()
                for event in (event for move in game.moves for event in move.events):
                    if isinstance(event, events.CardDrawn | events.CardChanged) and event.index is not None:
                        seen[game.edition.deck(event.kind)[event.index].id] = _number(path.name)
        return seen


def refuges_for(data_dir: Path) -> list[Path]:
    """The user's own folders, the most lasting first. On Linux the last is in memory, apart from any disk."""
    own = hashlib.sha256(os.fsencode(data_dir.absolute())).hexdigest()[:12]
    folders = [platformdirs.user_cache_path("de-par-en-par", appauthor=False)]
    if in_memory := os.environ.get("XDG_RUNTIME_DIR"):
        folders.append(Path(in_memory, "de-par-en-par"))
    return [data_dir / "unsaved", *(folder / f"unsaved-{own}" for folder in folders)]


def _unwritten(path: Path, why: str | None) -> CompanionError:
    return CompanionError(
        _(
            "{path} cannot be written ({why}); make room or choose another place.",
            path=path,
            why=why,
        )
    )


def _matching(folder: Path, pattern: str) -> list[Path]:
    try:
        return list(folder.glob(pattern))
    except OSError:
        return []


def _entries_in(*folders: Path) -> list[os.DirEntry[str]]:
    entries: list[os.DirEntry[str]] = []
    for folder in folders:
        with suppress(OSError), os.scandir(folder) as listing:
            entries += listing
    return entries


def _is_save(entry: os.DirEntry[str]) -> bool:
    with suppress(OSError):
        return bool(_SAVE.fullmatch(entry.name.removesuffix(".ahead"))) and entry.is_file()
    return False


def _saves_among(entries: list[os.DirEntry[str]]) -> list[str]:
    """Their names, newest first."""
    names = {entry.name.removesuffix(".ahead") for entry in entries if _is_save(entry)}
    return sorted(names, key=lambda name: (_number(name), name), reverse=True)


def _digest(texts: Texts) -> bytes:
    """The same for two copies of a game that differ only in their clocks."""
    return hashlib.sha256(as_json((texts.edition, texts.rows, texts.workshop)).encode()).digest()


def _number(name: str) -> int:
    match = _NUMBERED.match(name)
    return int(match[1]) if match else 0
