"""The players' copy of the report: without the facilitator's notes, or lines that the room did not see."""

from collections.abc import Callable
from functools import partial
from threading import Lock
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from companion._i18n import _, language
from companion.computer import ComputerScene
from companion.debrief import Debrief, debrief
from companion.screens._exporting import OutputFile, download
from companion.screens.debrief import ReportPage, report_page
from companion.table import SavedGame
from companion.ui import Block, Choices, File, Group, Offer
from companion.workshop import Workshop

if TYPE_CHECKING:
    from companion.paper import Document

_T = TypeVar("_T")
_making = Lock()
# A whole room may ask for the same one. By game, form and language: what it was made from, and the copy.
_made: WeakKeyDictionary[Workshop, dict[object, tuple[object, Any]]] = WeakKeyDictionary()


def _copy(workshop: Workshop, name: str, read: Callable[[], SavedGame], make: Callable[[Debrief], _T]) -> _T:
    """Slow, and for any thread."""
    with _making:
        game, made, key = read(), _made.setdefault(workshop, {}), (name, make, language())
        shown = tuple(line for line in game.workshop.remarks if line.shown)
        record = replace(game.workshop, moments=(), remarks=shown)
        if key not in made or made[key][0] != (game.state, record):
            made[key] = (game.state, record), make(debrief(game.edition, game.moves, record))
        copy: _T = made[key][1]
        return copy


def _pdf(story: Debrief) -> "Document":
    from companion.paper import report_pdf

    return report_pdf(story)


def _page(story: Debrief) -> tuple[Block, ...]:
    return report_page([story])


def copy_offers(
    scene: ComputerScene, workshop: Workshop, name: str, source: Callable[[], Callable[[], SavedGame]]
) -> tuple[Offer, ...]:
    """None until the debrief is over. `source` is called at a tap, and what it gives on another thread."""
    if not workshop.polls.is_released(name):
        return ()

    def get() -> File:
        return download(OutputFile("De par en par.pdf", partial(_copy, workshop, name, source(), _pdf)))

    def open_page() -> None:
        scene.flow.open(ReportPage, partial(_copy, workshop, name, source(), _page))

    return (
        scene.offer("read", _("Read the report"), open_page),
        scene.offer("report", _("Download the report"), get),
    )


def past_copy(scene: ComputerScene, workshop: Workshop, phone: str) -> list[Block]:
    """Of the last game that this phone played to the end and that is closed, read from the shelf."""
    shelf = scene.computer.shelf
    seats = workshop.guests[phone].seats if phone in workshop.guests else {}
    for name in (name for name in reversed(seats) if name not in workshop.tables):
        read = partial(shelf.read, shelf.folder / name)
        if offers := copy_offers(scene, workshop, name, lambda: read):  # noqa: B023 (the loop ends here)
            return [Group((Choices(offers, columns=1),), title=_("Your last game"))]
    return []
