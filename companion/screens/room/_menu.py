"""The room's menu: what belongs to the whole workshop, and so to no table's host."""

import math
from functools import partial

from companion._i18n import L_, _
from companion.computer import ComputerFlow, ComputerScene
from companion.screens._console import console_offer
from companion.screens._leaving import calm_offer, go_home, language_offer, leaving_offers, toggle_mute
from companion.screens.room._another_day import another_day_offer
from companion.screens.room._debrief import details_offer, on_the_tv
from companion.screens.room._people import People
from companion.screens.rules import Introduction
from companion.screens.setup import phones_offer
from companion.table import DEBRIEF_S
from companion.ui import Action, AskNumber, Choices, Scene, Step, Viewer
from companion.workshop import Requests, Workshops


class RoomMenu(ComputerScene):
    name = "room-menu"

    def __init__(self, flow: ComputerFlow, workshops: Workshops, requests: Requests, end: Action) -> None:
        super().__init__(flow)
        self._workshops, self._requests, self._end = workshops, requests, end

    def _leave_in(self, minutes: int) -> None:
        if 0 < minutes * 60 <= DEBRIEF_S:
            self.flow.say(
                L_("That leaves no time to play: {n} minutes are kept for the debrief.", n=DEBRIEF_S // 60)
            )
            return
        for session in self._workshops.opened.playing:
            session.game.table.leave_room_in(minutes * 60 or None)
        self.flow.pop()

    def _ask_the_time(self, flow: ComputerFlow) -> Scene:
        def heading() -> tuple[str, str]:
            return _("Type 0 for no limit."), _("Minutes until we must leave the room")

        scene = AskNumber(flow, "room-time", heading, self._leave_in, unit="min")
        scene.page = True
        return scene

    def _time_left(self) -> str:
        left = next((session.game.table.room_s for session in self._workshops.opened.playing), None)
        return _("No limit") if left is None else f"{max(0, math.ceil(left / 60))} min"

    def step(self, viewer: Viewer) -> Step:
        workshops, workshop = self._workshops, self._workshops.opened
        tables = [(session, _("Table {n}", n=session.number)) for session in workshops.tables]
        numbered = [(session.number, name) for session, name in tables]
        people = partial(People, workshop=workshop, requests=self._requests)
        sound = _("Sound: off") if self.computer.settings.muted else _("Sound: on")
        in_play = [
            self.opens(
                "people", _("Who sits where"), people, detail=_("Move someone, or name a host"), number=2
            ),
            self.opens(
                "time", _("Time to leave the room"), self._ask_the_time, detail=self._time_left(), number=3
            ),
            self.offer("end", _("End the game"), self._end, detail=_("At every table"), number=4),
            another_day_offer(self, workshops, 5),
        ]
        offers = (
            phones_offer(self, workshops, self._requests, 1),
            *(in_play if workshop.playing else ()),
            self.offer("intro", _("How to play"), partial(on_the_tv, workshops, Introduction), number=6),
            self.offer(
                "home",
                _("Start screen"),
                partial(go_home, workshops),
                detail=_("The game stays saved"),
                number=7,
            ),
            details_offer(self, workshop, number=8),
            self.offer("mute", sound, partial(toggle_mute, self.computer)),
            calm_offer(self, self.computer),
            language_offer(self, self.computer),
            *([console_offer(self, self.flow)] if viewer.role == "audience" else []),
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
