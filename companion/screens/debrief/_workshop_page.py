"""The menu's page for what a game keeps besides moves: details, marked moments, lines and polls."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from companion._i18n import LazyText, _, ngettext
from companion.screens.debrief._closing import ClosingLines
from companion.screens.debrief._details import DetailsPage, details_gist
from companion.screens.debrief._documents import folder_for, game_exports
from companion.screens.debrief._marked_moments import MarkedMoments
from companion.screens.debrief._polls import PollsPage, with_poll_closed
from companion.screens.debrief._remarks import Remarks
from companion.screens.debrief._save_or_send import SaveOrSend
from companion.session import TableFlow, TableScene
from companion.ui import Choices, Offer, Scene, Step, Viewer, shortened
from companion.workshop import Workshop


def _details(flow: TableFlow) -> Scene:
    table = flow.game.table
    return DetailsPage(flow, lambda: table.workshop.details, table.describe)


def _sending(flow: TableFlow) -> Scene:
    computer, table = flow.computer, flow.game.table
    save = table.path or computer.shelf.folder / "game"

    def about() -> str:
        gist = details_gist(table.workshop.details)
        return shortened(gist, 90) or _("The report has no client or date yet: see «Details».")

    return SaveOrSend(
        flow,
        LazyText(about),
        folder_for(computer, save),
        lambda options: game_exports(save, table.game, table.as_file, options),
        _details,
    )


def report_offers(scene: TableScene, workshop: Workshop, **looks: Any) -> list[Offer]:
    """None at one table of several: its host shares the page, and the report is the room's."""
    send = partial(with_poll_closed, scene.flow, workshop.polls, partial(scene.flow.open, _sending))
    return [] if workshop.several else [scene.offer("report", _("Save or send"), send, **looks)]


class WorkshopPage(TableScene):
    name = "workshop"
    page = True

    def __init__(self, flow: TableFlow, workshop: Workshop) -> None:
        super().__init__(flow)
        self._workshop = workshop

    def _offers(self) -> Iterator[Offer]:
        record, several = self.game.table.workshop, self._workshop.several
        if not several:
            detail = shortened(details_gist(record.details), 100) or "—"
            yield self.opens("details", _("Details"), _details, detail=detail, number=1)
        detail = ngettext("{n} moment", "{n} moments", len(record.moments))
        yield self.opens("moments", _("Marked moments"), MarkedMoments, detail=detail, number=2)
        detail = ngettext("{n} answer", "{n} answers", len(record.commitments))
        yield self.opens("closing", _("What will you do differently?"), ClosingLines, detail=detail, number=3)
        detail = _("The report, the slides or the saved game")
        yield from report_offers(self, self._workshop, detail=detail, number=4)
        if not several:
            detail = ngettext("{n} answer", "{n} answers", len(record.remarks))
            yield self.opens("remarks", _("What they said"), Remarks, [self.session], detail=detail, number=5)
            detail = _("Their words, or a show of hands")
            yield self.opens(
                "polls", _("The polls"), PollsPage, self._workshop.polls, detail=detail, number=6
            )

    def step(self, viewer: Viewer) -> Step:
        return Step(
            kicker=_("All of this is saved with the game, and undo leaves it alone."),
            title=_("The workshop"),
            body=(Choices(tuple(self._offers()), columns=1),),
            offers=(self.back(default=True),),
        )
