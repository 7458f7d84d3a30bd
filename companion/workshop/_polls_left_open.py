"""A last poll that was open when the program stopped: its answers are in `phones.json`, and in no save."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from companion._errors import CompanionError
from companion._i18n import _
from companion.table import PollResults, SavedGame, Shelf, is_in_use, read_save
from companion.workshop._ballots import BallotBox, Ballots
from companion.workshop._register import FILE_NAME, Registers, read_registers


def _pending(registers: Registers) -> Iterator[tuple[Ballots, BallotBox]]:
    for register in (registers.register, *registers.past):
        yield from ((register.ballots, box) for box in register.ballots.after if box.is_pending)


def _counted(saved: PollResults, ballots: Ballots, box: BallotBox) -> PollResults:
    """Another workshop's save may have come to lie under the same name."""
    if saved.id not in ("", ballots.id):
        return saved
    after, tables = box.totals.showable(), max(saved.tables, len(box.games))
    return structs.replace(saved, id=ballots.id, wording=ballots.wording, after=after, tables=tables)


def close_polls(registers: Registers, shelf: Shelf, open_games: Collection[str]) -> list[str]:
    """Count each in its saves, unless they are open. Gives what there is to tell of those files."""
    notices: list[str] = []
    for ballots, box in _pending(registers):
        if not {*box.games}.isdisjoint(open_games):
            continue
        try:
            for path in (path for path in shelf.paths() if path.name in box.games):
                shelf.record_polls(path, _counted(shelf.read(path).workshop.polls, ballots, box), notices)
        except CompanionError as error:
            notices.append(str(error))
        else:
            box.closed = True
    return notices


def read_with_poll(path: Path, warn: Callable[[str], object]) -> SavedGame:
    """Like `read_save`, and changes no file. A poll that a running program has open is not counted."""
    game, data_dir = read_save(path), path.resolve().parent.parent
    for ballots, box in _pending(read_registers(data_dir / FILE_NAME)):
        if path.name not in box.games or (polls := game.workshop.polls) == _counted(polls, ballots, box):
            continue
        if is_in_use(data_dir):  # or the totals could be watched growing
            warn(_("The last poll of {file} is still open, and is left out; close it first.", file=path.name))
        else:
            game = replace(game, workshop=structs.replace(game.workshop, polls=_counted(polls, ballots, box)))
    return game
