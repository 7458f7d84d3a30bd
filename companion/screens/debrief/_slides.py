"""One table's game as slides."""

from collections.abc import Iterator, Sequence

from companion._i18n import _
from companion.debrief import Debrief, Slide, game_slides
from companion.screens._leaving import home_offer
from companion.screens.debrief._closing import closing_body
from companion.screens.debrief._debriefing import Debriefing
from companion.screens.debrief._overview import sending_offers
from companion.session import TableFlow, TableScene
from companion.ui import Block, Offer
from companion.workshop import Workshops


class Slides(Debriefing, TableScene):
    """One table's. In a room of several, the phones follow the room's debrief instead."""

    def __init__(self, flow: TableFlow, workshops: Workshops) -> None:
        super().__init__(flow, [flow.session], None if flow.session.number else workshops.opened.polls)
        self._workshops, self._workshop = workshops, workshops.opened

    def game_slides(self, stories: Sequence[Debrief], with_notes: bool) -> Iterator[Slide]:
        return game_slides(stories[0], with_notes)

    def closing_body(self) -> tuple[Block, ...]:
        return (closing_body(self),)

    def ways_out(self, last: bool) -> list[Offer]:
        home = [home_offer(self, self._workshops)] if last and not self.session.number else []
        send = sending_offers(self, self._workshop, default=last)
        return [*home, self.back(_("Results"), default=last and not send), *send]
