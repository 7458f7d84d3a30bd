"""The record of the game that is on the table."""

from functools import partial
from typing import Any

from companion._i18n import LazyText, _, ngettext
from companion.screens.debrief._closing import Closing
from companion.screens.debrief._details import DetailsPage, details_gist
from companion.screens.debrief._documents import folder_for, game_kinds
from companion.screens.debrief._marked_moments import Moments
from companion.screens.debrief._polls import PollsPage, with_poll_closed
from companion.screens.debrief._remarks import Remarks
from companion.screens.debrief._sending import Sending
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

    def others(scene: Scene) -> list[Offer]:
        return [scene.opens("details", _("Details"), _details)]

    return Sending(
        flow,
        LazyText(about),
        folder_for(computer, save),
        lambda manner: game_kinds(save, table.game, table.as_file, manner),
        others,
    )


def sending_offers(scene: TableScene, workshop: Workshop, **looks: Any) -> list[Offer]:
    """None at one table of several: its host shares the page, and the report is the room's."""
    send = partial(with_poll_closed, scene.flow, workshop.polls, partial(scene.flow.open, _sending))
    return [] if workshop.several else [scene.offer("report", _("Save or send"), send, **looks)]


class Overview(TableScene):
    name = "workshop"
    page = True

    def __init__(self, flow: TableFlow, workshop: Workshop) -> None:
        super().__init__(flow)
        self._workshop = workshop

    def step(self, viewer: Viewer) -> Step:
        workshop = self.game.table.workshop
        rows = (
            ("details", _("Details"), _details, shortened(details_gist(workshop.details), 100) or "—"),
            (
                "moments",
                _("Marked moments"),
                Moments,
                ngettext("{n} moment", "{n} moments", len(workshop.moments)),
            ),
            (
                "closing",
                _("What will you do differently?"),
                Closing,
                ngettext("{n} answer", "{n} answers", len(workshop.commitments)),
            ),
        )
        offers = [
            self.opens(id_, label, scene, detail=detail, number=number)
            for number, (id_, label, scene, detail) in enumerate(rows, 1)
            if not (self._workshop.several and id_ == "details")
        ]
        detail = _("The report, the slides or the saved game")
        offers += sending_offers(self, self._workshop, detail=detail, number=4)
        if not self._workshop.several:
            remarks = partial(Remarks, sessions=[self.session])
            detail = ngettext("{n} answer", "{n} answers", len(workshop.remarks))
            offers.append(self.opens("remarks", _("What they said"), remarks, detail=detail, number=5))
            polls, detail = (
                partial(PollsPage, polls=self._workshop.polls),
                _("Their words, or a show of hands"),
            )
            offers.append(self.opens("polls", _("The polls"), polls, detail=detail, number=6))
        return Step(
            kicker=_("All of this is saved with the game, and undo leaves it alone."),
            title=_("The workshop"),
            body=(Choices(tuple(offers), columns=1),),
            offers=(self.back(default=True),),
        )
