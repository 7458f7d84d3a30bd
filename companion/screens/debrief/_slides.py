"""One table's game as slides."""

from collections.abc import Iterator, Sequence

from companion._i18n import _
from companion.debrief import Debrief, Slide, game_slides
from companion.screens.debrief._closing import closing_body
from companion.screens.debrief._debriefing import Debriefing
from companion.screens.debrief._overview import sending_offers
from companion.session import TableFlow, TableScene
from companion.ui import Action, Block, Offer
from companion.workshop import Workshop


class Slides(Debriefing, TableScene):
    """One table's. In a room of several, the phones follow the room's debrief instead."""

    def __init__(self, flow: TableFlow, workshop: Workshop, go_home: Action | None) -> None:
        super().__init__(flow, [flow.session], None if flow.session.number else workshop.polls)
        self._workshop, self._go_home = workshop, go_home

    def game_slides(self, stories: Sequence[Debrief], with_notes: bool) -> Iterator[Slide]:
        return game_slides(stories[0], with_notes)

    def closing_body(self) -> tuple[Block, ...]:
        return (closing_body(self),)

    def ways_out(self, last: bool) -> list[Offer]:
        home = [self.offer("home", _("Start screen"), self._go_home)] if last and self._go_home else []
        send = sending_offers(self, self._workshop, default=last)
        return [*home, self.back(_("Results"), default=last and not send), *send]
