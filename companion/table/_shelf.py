"""The folder of saved games."""

import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import TypeVar

from companion._errors import CompanionError
from companion._files import write_atomically
from companion._i18n import _
from companion.engine import Edition, commands, events
from companion.table._format import DamagedSaveError, SavedGame, log_of, overflow_of, read_contents, read_save
from companion.table._table import Table

_T = TypeVar("_T")
_GAMES_REMEMBERED = 12


class Shelf:
    """Saves are numbered in order, since a Pi's calendar cannot be trusted."""

    def __init__(self, folder: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self.folder = folder
        self._clock = clock
        self._last_opened = folder / "last-opened.txt"

    def paths(self) -> list[Path]:
        """The saves, newest first."""
        saves = filter(os.path.isfile, self._matching("*.sqlite"))
        return sorted(saves, key=lambda path: (_number(path), path.name), reverse=True)

    def _matching(self, pattern: str) -> list[Path]:
        try:
            return list(self.folder.glob(pattern))
        except OSError:
            return []

    def _latest(self) -> list[Path]:
        """The game that was last on the table and, if it was opened finished, the one that was waiting."""
        paths = self.paths()
        with suppress(OSError, ValueError), self._last_opened.open(encoding="utf-8") as file:
            named = [self.folder / name for name in file.read(400).splitlines()]
            if present := [path for path in named if path in paths]:
                return present
        return paths[:1]

    def unfinished(self, notices: list[str]) -> tuple[Path, SavedGame] | None:
        """The game to offer for resuming. What was wrong on the way to it is added to `notices`."""
        finished: set[Path] = set()
        while path := next((path for path in self._latest() if path not in finished), None):
            try:
                game = self._mending(path, read_save, notices)
            except CompanionError as error:
                if path.exists():
                    notices.append(str(error))
                    break
            else:
                if not game.state.finished:
                    return path, game
                finished.add(path)
        return None

    def begin(self, edition: Edition, start: commands.Start) -> Table:
        used = self._matching("game-*") + self._matching("backups/game-*")
        path = self.folder / f"game-{max(map(_number, used), default=0) + 1:04}.sqlite"
        with suppress(OSError):
            self._last_opened.unlink()
        return Table.begin(edition, start, path, clock=self._clock, backup=self._backup(path))

    def reopen(self, path: Path, notices: list[str]) -> Table:
        """Open a save, from its spare copy if it is damaged, which adds to `notices`."""
        table = self._mending(
            path, partial(Table.reopen, clock=self._clock, backup=self._backup(path)), notices
        )
        # A look at a finished game must not hide the unfinished one.
        waiting = self.unfinished([]) if table.state.finished else None
        latest = [path, waiting[0]] if waiting else [path]
        if latest != self._latest():
            with suppress(OSError):
                write_atomically(self._last_opened, "\n".join(each.name for each in latest).encode())
        return table

    def _catch_up(self, path: Path) -> None:
        """Take in the moves that went to the overflow file while the save could not be written."""
        overflow = overflow_of(self._backup(path))
        with suppress(CompanionError, OSError):
            if overflow.exists() and len(read_contents(overflow).rows) > len(read_contents(path).rows):
                log_of(path).unlink(missing_ok=True)
                overflow.replace(path)

    def _mending(self, path: Path, read: Callable[[Path], _T], notices: list[str]) -> _T:
        self._catch_up(path)
        try:
            return read(path)
        except DamagedSaveError:
            notices.append(self._mend(path))
            return read(path)

    def _mend(self, path: Path) -> str:
        """Put a damaged save aside and its spare copy in its place, and say so."""
        kept = next(
            name for n in count(1) if not (name := path.with_name(f"{path.name}.damaged-{n}")).exists()
        )
        try:
            if log_of(path).exists():
                log_of(path).rename(log_of(kept))
            path.rename(kept)
            moves = len(read_save(self._backup(path)).moves)
            write_atomically(path, self._backup(path).read_bytes())
        except (CompanionError, OSError):
            return _(
                "A damaged save has no usable copy; it is kept as {name}.",
                name=(kept if kept.exists() else path).name,
            )
        return _(
            "The save was damaged and is kept as {name}. Its copy, up to move {moves}, takes its place.",
            name=kept.name,
            moves=moves,
        )

    def cards_last_seen(self) -> dict[str, int]:
        """By card id, the number of the latest recent game that drew it."""
        seen: dict[str, int] = {}
        for path in reversed(self.paths()[:_GAMES_REMEMBERED]):
            with suppress(CompanionError):
                game = read_save(path)
                for event in (event for move in game.moves for event in move.events):
                    if isinstance(event, events.CardDrawn) and event.index is not None:
                        seen[game.edition.deck(event.kind)[event.index].id] = _number(path)
        return seen

    def _backup(self, path: Path) -> Path:
        return self.folder / "backups" / path.name


def _number(path: Path) -> int:
    match = re.match(r"game-(\d+)", path.name)
    return int(match[1]) if match else 0
