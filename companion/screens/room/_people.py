"""Who sits where once the tables are in play: moving someone, and making a player a host."""

from functools import partial

from companion._i18n import L_, _
from companion._signs import colour_of, family_label
from companion._wording import short_name
from companion.computer import ComputerFlow, ComputerScene
from companion.engine import FAMILIES
from companion.session import Session
from companion.ui import Action, Choices, Group, Step, Viewer
from companion.workshop import Requests, Workshop


class People(ComputerScene):
    name = "people"

    def __init__(self, flow: ComputerFlow, workshop: Workshop, requests: Requests) -> None:
        super().__init__(flow)
        self._workshop, self._requests, self._table = workshop, requests, workshop.playing[0]

    def _family(self, family: int) -> Group:
        state = self._table.game.state
        person = partial(_Person, workshop=self._workshop, requests=self._requests, table=self._table)
        offers = tuple(
            self.opens(f"player:{n}", short_name(player), partial(person, player=n))
            for n, player in enumerate(state.players)
            if player.family == family and player.place != "absent"
        )
        members = (Choices(offers, columns=1, rows=4),) if offers else ()
        return Group(members, title=family_label(state, family), colour=colour_of(state, family))

    def step(self, viewer: Viewer) -> Step:
        listed = (
            each
            for each in self._workshop.tables.values()
            if not each.game.state.finished or each is self._table
        )
        tables = [(session, _("Table {n}", n=session.number)) for session in listed]
        return Step(
            about=f"table:{self._table.number}",
            kicker=_("Move someone, or name a host"),
            title=_("Who sits where"),
            body=(
                self.pick("table", _("Which table?"), tables, self._table, self.setter("_table")),
                Group(tuple(map(self._family, FAMILIES)), (1,) * len(FAMILIES)),
            ),
            offers=(self.back(default=True),),
        )


class _Person(ComputerScene):
    name = "person"

    def __init__(
        self, flow: ComputerFlow, workshop: Workshop, requests: Requests, table: Session, player: int
    ) -> None:
        super().__init__(flow)
        self._workshop, self._requests, self._table, self._player = workshop, requests, table, player
        self._name = short_name(table.game.state.players[player])

    def _do(self, change: Action) -> None:
        self.flow.pop()
        state = self._table.game.state
        if state.finished:
            self.flow.say(L_("That table has finished, so its players stay as they are."))
        elif self._player < len(state.players):  # or their arrival has been undone meanwhile
            change()

    def step(self, viewer: Viewer) -> Step:
        workshop, table, player = self._workshop, self._table, self._player
        offers = [
            self.offer(
                f"to:{other.number}",
                _("To table {n}", n=other.number),
                partial(self._do, partial(self._requests.move, table, player, other)),
                number=other.number,
            )
            for other in workshop.playing
            if other is not table
        ]
        if workshop.holder(workshop.name_of(table), player):
            promote = partial(self._do, partial(self._requests.promote, table, player))
            offers.append(self.offer("host", _("Make them its host"), promote, number=8))
        return Step(
            kicker=_("They leave their family, and whatever they carry on the highway is lost."),
            title=self._name,
            body=(Choices(tuple(offers)),) if offers else (),
            offers=(self.back(),),
        )
