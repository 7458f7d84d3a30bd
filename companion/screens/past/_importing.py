"""Bringing in saves from other computers."""

import tempfile
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from companion._causes import cause_of
from companion._errors import CompanionError
from companion._i18n import L_, LazyText, Ln_, Text, _
from companion.computer import ComputerScene
from companion.kit import Stick, opened_stick
from companion.screens._sticks import with_stick
from companion.table import Shelf
from companion.ui import Choices, File, JobResult, Step, Viewer, Words, shortened, wait_for

_MOST_FILES = 200
_PATTERNS = ("*.sqlite", "*/*.sqlite", "*/*/*.sqlite")


def _saves_under(folder: Path) -> Iterator[Path]:
    """Not spare copies, nor what a system keeps in its bin or hides."""
    for pattern in _PATTERNS:
        for path in sorted(folder.glob(pattern)):
            parts = path.relative_to(folder).parts
            if not any(part == "backups" or part.startswith((".", "$")) for part in parts):
                yield path


def _bring_in(shelf: Shelf, files: Iterable[tuple[str, Path]]) -> Text:
    """Gives the words for what came of it."""
    arrived: list[bool] = []
    refused: list[str] = []
    bring_in = shelf.importer()
    for name, path in files:
        try:
            arrived.append(bring_in(path)[1])
        except CompanionError as error:
            refused.append(str(error).replace(str(path), shortened(name, 60)))
    if refused and not arrived:
        raise CompanionError(refused[0])
    new, known, more = arrived.count(True), arrived.count(False), len(refused) - 1
    lines = (
        (new, Ln_("{n} game came in.", "{n} games came in.", new)),
        (known, Ln_("{n} game was here already.", "{n} games were here already.", known)),
        (len(refused), "".join(refused[:1])),
        (more, Ln_("{n} more file was left out.", "{n} more files were left out.", more)),
    )
    return LazyText.joined("\n", (line for count, line in lines if count > 0))


def _from_stick(shelf: Shelf, stick: Stick) -> JobResult:
    with opened_stick(stick) as folder:
        paths = list(islice(_saves_under(folder), _MOST_FILES + 1))
        if not paths:
            raise CompanionError(
                _("This USB stick has no saved game. Save one to it from Past games, on the other computer.")
            )
        if paths[_MOST_FILES:]:
            raise CompanionError(
                _("This USB stick has over {n} saves; leave on it those you need.", n=_MOST_FILES)
            )
        words = _bring_in(shelf, ((path.name, path) for path in paths))
    return JobResult("brought-in", L_("Done. You can pull the USB stick now"), words)


def _from_file(shelf: Shelf, file: File) -> JobResult:
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            (path := Path(folder, "arrival")).write_bytes(file.read())
            return JobResult("brought-in", L_("Done"), _bring_in(shelf, [(file.name, path)]))
    except OSError as error:
        raise CompanionError(
            _("The file cannot be copied ({why}); choose another, or free some space.", why=cause_of(error))
        ) from error


class ImportGames(ComputerScene):
    name = "bring-in"

    def _take(self, file: File) -> None:
        wait_for(self.flow, L_("The file is being read."), partial(_from_file, self.computer.shelf, file))

    def step(self, viewer: Viewer) -> Step:
        stick = self.offer(
            "stick",
            _("From a USB stick"),
            partial(with_stick, self.flow, partial(_from_stick, self.computer.shelf)),
            detail=_("Every saved game on it that is not here yet"),
            number=1,
            default=True,
        )
        by_file = _("Or choose a saved game's file (.sqlite)")
        if viewer.role == "audience":
            by_file = _("Or drag a saved game's file (.sqlite) onto this window.")
        return Step(
            kicker=_("To compare the tables of one workshop, or to go on with a game here."),
            title=_("Bring games in"),
            body=(
                Choices((stick,), columns=1),
                self.upload("file", by_file, self._take),
                Words(_("They are copied, and the originals stay as they are."), "note"),
            ),
            offers=(self.back(),),
        )
