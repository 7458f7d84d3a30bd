"""The room's menu: what belongs to the whole workshop, and so to no table's host."""

import math
from functools import partial

from companion._i18n import L_, _
from companion.computer import ComputerFlow
from companion.engine import Command, check, commands
from companion.screens._leaving import home_offer, leaving_offers
from companion.screens._preferences import preference_offers
from companion.screens._workshop_scene import WorkshopScene
from companion.screens.room._another_day import another_day_offer, set_time_to_leave
from companion.screens.room._debrief import on_the_tv, room_details
from companion.screens.room._people import People
from companion.screens.rules import Introduction
from companion.screens.setup import phones_offer
from companion.ui import AskNumber, Choices, Scene, Step, Viewer


def at_every_table(scene: WorkshopScene, command: Command) -> None:
    for session in scene.workshop.playing:
        if not check(session.game.state, command):
            session.host.play(command, aside=True)
        elif not session.game.state.round:
            scene.flow.say(L_("Table {n} has not begun its first round.", n=session.number))


class RoomMenu(WorkshopScene):
    name = "room-menu"

    def _end(self) -> None:
        self.flow.clear(keep=1)
        at_every_table(self, commands.EndGame())

    def _leave_in(self, minutes: int) -> None:
        if set_time_to_leave(self.flow, self.workshop.playing, minutes):
            self.flow.pop()

    def _ask_the_time(self, flow: ComputerFlow) -> Scene:
        heading = L_("Type 0 for no limit."), L_("Minutes until we must leave the room")
        scene = AskNumber(flow, "room-time", heading, self._leave_in, unit="min")
        scene.page = True
        return scene

    def _time_left(self) -> str:
        left = next((session.game.table.room_s for session in self.workshop.playing), None)
        return _("No limit") if left is None else f"{max(0, math.ceil(left / 60))} min"

    def step(self, viewer: Viewer) -> Step:
        workshops, workshop = self.workshops, self.workshop
        tables = [(session, _("Table {n}", n=session.number)) for session in workshops.tables]
        numbered = [(session.number, name) for session, name in tables]
        people = self.opens(
            "people",
            _("Who sits where"),
            People,
            workshops,
            self.requests,
            detail=_("Move someone, or name a host"),
            number=2,
        )
        time = self.opens(
            "time", _("Time to leave the room"), self._ask_the_time, detail=self._time_left(), number=3
        )
        end = self.asks(
            "end",
            _("End the game"),
            L_("End the game at every table now?"),
            L_("The points are counted as they stand. This can be undone."),
            self._end,
            detail=_("At every table"),
            number=4,
        )
        offers = (
            phones_offer(self, workshops, self.requests, 1),
            *([people, time, end, another_day_offer(self, workshops, 5)] if workshop.playing else []),
            self.offer("intro", _("How to play"), partial(on_the_tv, workshops, Introduction), number=6),
            home_offer(self, workshops, detail=_("The game stays saved"), number=7),
            self.opens("details", _("Details"), room_details, workshop, number=8),
            *preference_offers(self, viewer),
        )
        return Step(
            kicker=_("The tables play on while this menu is open."),
            title=_("Menu"),
            body=(
                Choices(offers, columns=3),
                self.pick(
                    "tv", _("On the TV"), [(None, _("The room")), *tables], workshops.shown, workshops.show
                ),
                self.pick(
                    "wired",
                    _("The buzzers and the camera"),
                    numbered,
                    workshop.register.wired,
                    workshops.wire,
                ),
            ),
            offers=(*leaving_offers(self, workshops), self.back(default=True)),
        )
