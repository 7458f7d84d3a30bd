"""Starting and pausing every table at once, and what a table shows meanwhile."""

from collections.abc import Callable
from functools import partial

from companion._i18n import _
from companion._wording import role_name
from companion.screens.player import poll_blocks
from companion.screens.room._layout import family_layout, table_layout
from companion.session import TableFlow, TableScene
from companion.ui import Action, Offer, Scene, Step, Viewer, Words
from companion.workshop import Polls, Requests, Workshop, Workshops


def back_to_the_room(
    scene: Scene, viewer: Viewer, workshops: Workshops, requests: Requests, first: Action = lambda: None
) -> list[Offer]:
    """The way back from one table of several, for the facilitator and the keyboard."""
    if scene.flow is workshops.flow or (viewer.seat and not workshops.is_facilitator(viewer.seat)):
        return []

    def leave() -> None:
        first()
        workshops.step_into(viewer, None)

    asking = f" ({len(requests.waiting)})" if requests.waiting else ""
    return [scene.offer("room", _("The room") + asking, leave)]


class RoomPaused(TableScene):
    """Over a table's step while the room is paused. Only the facilitator lifts it."""

    name = "room-paused"
    page = True

    def __init__(
        self, flow: TableFlow, workshops: Workshops, requests: Requests, menu: Callable[[TableFlow], Scene]
    ) -> None:
        super().__init__(flow)
        self._workshops, self._requests, self._menu = workshops, requests, menu

    def step(self, viewer: Viewer) -> Step:
        state, gathering = self.state, self._workshops.opened.gathering
        way_out = back_to_the_room(self, viewer, self._workshops, self._requests) * (
            viewer.role == "audience"
        )
        return Step(
            kicker=_("The facilitator starts all tables together."),
            title=_("Table {n}", n=self.session.number),
            body=table_layout(state)
            if gathering
            else (Words(_("The whole room is paused."), "card", ("clock",)),),
            offers=(*way_out, self.opens("menu", _("Menu"), self._menu)),
        )


class WhereToSit(TableScene):
    """A player's phone, until the tables start."""

    name = "where-to-sit"

    def __init__(self, flow: TableFlow, player: int, phone: str, polls: Polls) -> None:
        super().__init__(flow)
        self._player, self._poll = player, partial(poll_blocks, self, polls, "before", phone)

    def step(self, viewer: Viewer) -> Step:
        me = self.state.players[self._player]
        return Step(
            kicker=role_name(me),
            title=_("{name}, go to table {n}", name=me.name, n=self.session.number)
            if self.session.number
            else me.name,
            body=(family_layout(self.state, me.family), *self._poll()),
            note=_("Sit with your family, and lay out what it has."),
        )


def hold_the_tables(workshops: Workshops, requests: Requests, menu: Callable[[TableFlow], Scene]) -> None:
    """Cover each table while the room is paused. Any move closes that page, so call this after each."""
    for session in workshops.opened.playing if workshops.opened.paused else ():
        if session.host.scenes and not session.host.find(RoomPaused):
            session.game.table.pause()
            session.host.open(partial(RoomPaused, workshops=workshops, requests=requests, menu=menu))


def start_the_tables(workshop: Workshop) -> None:
    """Whatever a host had half entered is still there."""
    workshop.paused = workshop.gathering = False
    for session in workshop.playing:
        if held := session.host.find(RoomPaused):
            session.host.close(held)
        session.game.hold(False)
        session.game.table.pause(session.game.waiting)
