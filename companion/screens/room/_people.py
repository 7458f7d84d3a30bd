"""Who sits where once the tables are in play: moving someone, and making a player a host."""

from functools import partial

from companion._i18n import L_, _
from companion._wording import short_name
from companion.computer import ComputerFlow
from companion.engine import FAMILIES
from companion.screens._blocks import members_box
from companion.screens._workshop_scene import WorkshopScene
from companion.session import Session
from companion.ui import Action, Choices, Group, Step, Viewer, side_by_side
from companion.workshop import Requests, Workshops


class People(WorkshopScene):
    name = "people"

    def __init__(self, flow: ComputerFlow, workshops: Workshops, requests: Requests) -> None:
        super().__init__(flow, workshops, requests)
        self._table = self.workshop.playing[0]

    def _family(self, family: int) -> Group:
        state = self._table.game.state
        offers = tuple(
            self.opens(
                f"player:{n}", short_name(player), _Person, self.workshops, self.requests, self._table, n
            )
            for n, player in enumerate(state.players)
            if player.family == family and player.place != "absent"
        )
        return members_box(state, family, offers)

    def step(self, viewer: Viewer) -> Step:
        tables = [
            (session, _("Table {n}", n=session.number))
            for session in self.workshops.tables
            if not session.game.state.finished or session is self._table
        ]
        return Step(
            about=f"table:{self._table.number}",
            kicker=_("Move someone, or name a host"),
            title=_("Who sits where"),
            body=(
                self.pick("table", _("Which table?"), tables, self._table, self.setter("_table")),
                side_by_side(map(self._family, FAMILIES)),
            ),
            offers=(self.back(default=True),),
        )


class _Person(WorkshopScene):
    name = "person"

    def __init__(
        self, flow: ComputerFlow, workshops: Workshops, requests: Requests, table: Session, player: int
    ) -> None:
        super().__init__(flow, workshops, requests)
        self._table, self._player = table, player
        self._name = short_name(table.game.state.players[player])

    def _do(self, change: Action) -> None:
        self.flow.pop()
        state = self._table.game.state
        if state.finished:
            self.flow.say(L_("That table has finished, so its players stay as they are."))
        elif self._player < len(state.players):  # or their arrival has been undone meanwhile
            change()

    def step(self, viewer: Viewer) -> Step:
        workshop, table, player = self.workshop, self._table, self._player
        offers = [
            self.offer(
                f"to:{other.number}",
                _("To table {n}", n=other.number),
                partial(self._do, partial(self.requests.move, table, player, other)),
                number=other.number,
            )
            for other in workshop.playing
            if other is not table
        ]
        if workshop.holder(workshop.name_of(table), player):
            promote = partial(self._do, partial(self.requests.promote, table, player))
            offers.append(self.offer("host", _("Make them its host"), promote, number=8))
        return Step(
            kicker=_("They leave their family, and whatever they carry on the highway is lost."),
            title=self._name,
            body=(Choices(tuple(offers)),) if offers else (),
            offers=(self.back(),),
        )
