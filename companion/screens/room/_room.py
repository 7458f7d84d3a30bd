"""The screen for several tables: each at a glance, and starting or pausing them all."""

from functools import partial

from companion._i18n import _
from companion.computer import ComputerFlow
from companion.engine import commands
from companion.screens._workshop_scene import WorkshopScene
from companion.screens.room._debrief import RoomDebrief, on_the_tv
from companion.screens.room._glance import glance_at, heading, time_left, troubles, waits_for
from companion.screens.room._menu import RoomMenu, at_every_table
from companion.screens.room._pause import start_the_tables
from companion.session import Session, without_cards
from companion.ui import Block, Choices, Figure, Group, Offer, Step, Viewer, Words, side_by_side
from companion.workshop import Requests, Workshops

_STUCK_S = 120.0


class Room(WorkshopScene):
    name, topic = "room", "time"

    def __init__(self, flow: ComputerFlow, workshops: Workshops, requests: Requests) -> None:
        super().__init__(flow, workshops, requests)
        self._cardless = {each: without_cards(each.game.state.edition) for each in workshops.tables}
        self._stands: dict[Session, tuple[int, float]] = {}  # at which move each table is, and since when

    def _still_minutes(self, session: Session) -> int:
        now, position = self.computer.clock(), session.game.position
        if self.workshop.paused or self._stands.get(session, (None,))[0] != position:
            self._stands[session] = position, now
        still = now - self._stands[session][1]
        return int(still // 60) if still >= _STUCK_S else 0

    def watch(self) -> tuple[int, ...]:
        return tuple(map(self._still_minutes, self.workshop.playing))

    def _in_private(self, session: Session, viewer: Viewer) -> Group:
        """For the facilitator's phone, which leaves the houses to the TV."""
        found, lines = [], []
        if not session.game.state.finished:
            found = troubles(self.workshop, session, self._still_minutes(session))
            lines = [Words(" ".join(found), "secret")] * bool(found)
            lines += [Words(waits_for(session), "accent")] * (not self.workshop.paused)
            lines.append(Words(time_left(session), "note"))
        enter = partial(self.workshops.step_into, viewer, session)
        way_in = Choices((self.offer(f"table:{session.number}", _("Step in"), enter),), "row")
        return Group((*lines, way_in), title=heading(session), marked=bool(found))

    def _body(self, viewer: Viewer) -> tuple[Block, ...]:
        if viewer.role == "facilitator":
            return (side_by_side(self._in_private(session, viewer) for session in self._cardless),)
        glances = tuple(glance_at(session, edition) for session, edition in self._cardless.items())
        follow = tuple(
            self.offer(
                f"table:{session.number}",
                _("Table {n}", n=session.number),
                partial(self.workshops.show, session),
                number=session.number,
            )
            for session in self._cardless
        )
        return Figure("room", glances), Choices(follow, "row")

    def _ways_on(self, viewer: Viewer) -> list[Offer]:
        workshop = self.workshop
        if not workshop.playing:
            debrief = partial(on_the_tv, self.workshops, partial(RoomDebrief, workshops=self.workshops))
            return [self.offer("next", _("On to the debrief"), debrief, default=True)]
        called = all(session.game.state.last_round for session in workshop.playing)
        call = partial(at_every_table, self, commands.CallLastRound(not called))
        last = self.offer("last-round", _("Last round"), call, selected=called)
        if workshop.paused:
            return [
                last,
                self.offer("start", _("Start all tables"), partial(start_the_tables, workshop), default=True),
            ]
        pause = partial(setattr, workshop, "paused", True)
        under_the_thumb = viewer.role == "facilitator"  # at the keyboard, a stray Enter must not pause a room
        return [last, self.offer("pause", _("Pause all tables"), pause, default=under_the_thumb)]

    def step(self, viewer: Viewer) -> Step:
        workshop = self.workshop
        menu = self.opens("menu", _("Menu"), RoomMenu, self.workshops, self.requests)
        return Step(
            title=_("The room is paused") if workshop.paused and not workshop.gathering else _("The room"),
            body=self._body(viewer),
            offers=(menu, *self._ways_on(viewer)),
        )
