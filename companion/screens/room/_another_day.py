"""Leaving a game for another day, and coming back to it: the roll call, a recap, and setting the tables."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal

from companion._i18n import L_, _, language, ngettext
from companion._wording import listed, short_name
from companion.computer import ComputerFlow
from companion.debrief import Slide, SlideLine, debrief, listed_slides
from companion.engine import FAMILIES, MAX_PLAYERS
from companion.screens._blocks import members_box
from companion.screens._leaving import leave
from companion.screens._workshop_scene import WorkshopScene
from companion.screens.debrief import Slideshow
from companion.screens.room._glance import time_left
from companion.screens.room._layout import table_layout
from companion.screens.room._pause import start_the_tables
from companion.screens.setup import phones_offer
from companion.session import Session
from companion.table import DEBRIEF_S
from companion.ui import Flow, Group, Offer, Scene, Step, Viewer, Words, numbered, shortened, side_by_side
from companion.workshop import Requests, RollCall, Workshop, Workshops

_DRAFT = "another-day"  # kept with each table: what is still to do on its return
_Stage = Literal["roll-call", "recap"]
_MORE_MINUTES = 5
_POINTS_RECALLED = 3


def set_time_to_leave(flow: Flow, sessions: Sequence[Session], minutes: int) -> bool:
    """0 is no limit. False if it is too soon, which `flow` is told."""
    if 0 < minutes * 60 <= DEBRIEF_S:
        flow.say(L_("That leaves no time to play: {n} minutes are kept for the debrief.", n=DEBRIEF_S // 60))
        return False
    for session in sessions:
        session.game.table.leave_room_in(minutes * 60 or None)
    return True


def _set_stage(workshop: Workshop, stage: _Stage | None) -> None:
    for session in workshop.playing:
        session.game.table.keep_draft(_DRAFT, stage)


def _adjourn(workshops: Workshops) -> None:
    for session in workshops.opened.playing:
        session.game.table.leave_room_in(None)
    _set_stage(workshops.opened, "roll-call")
    tables = [session.game.table for session in workshops.tables]
    workshops.close_tables()
    workshops.front.say(
        L_("It could not be saved properly. Take a photo of each table before the pieces go back in the box.")
        if any(table.save_error for table in tables)
        else L_("All is saved, so the pieces can go back in the box. Next time, resume the game.")
    )


def another_day_offer(scene: Scene, workshops: Workshops, number: int = 0, *, short: bool = False) -> Offer:
    adjourn = partial(leave, workshops, partial(_adjourn, workshops))
    detail = "" if short else _("No winners yet; it says what to put back")
    return scene.offer("another-day", _("Continue another day"), adjourn, detail=detail, number=number)


def interrupt_when_due(workshops: Workshops, requests: Requests) -> None:
    """Put up the page that the end of the room's time calls for, or the group's return."""
    workshop, flow = workshops.opened, workshops.flow
    stage = next(filter(None, (each.game.table.draft(_DRAFT, str) for each in workshop.playing)), None)
    late = any(each.game.table.out_of_room and not each.game.state.card for each in workshop.playing)
    page: type[WorkshopScene] = {"roll-call": _RollCall, "recap": _Recap}.get(stage or "", _OutOfTime)
    if (stage or late) and flow.scenes and not flow.find(page):
        workshop.gathering |= bool(stage)
        if workshop.several:
            workshop.paused = True
            workshops.visiting.clear()
            workshops.show(None)
        flow.open(page, workshops, requests)


class _OutOfTime(WorkshopScene):
    name, topic = "out-of-time", "time"

    def _play_on(self, minutes: int) -> None:
        for session in self.workshop.playing:
            if minutes:
                session.game.table.leave_room_in(DEBRIEF_S + minutes * 60)
            else:
                session.game.table.room_ends_game = True
        self.flow.pop()
        start_the_tables(self.workshop)

    def step(self, viewer: Viewer) -> Step:
        offers = (
            another_day_offer(self, self.workshops),
            self.offer("finish", _("Finish today"), partial(self._play_on, 0), detail=_("Then the debrief")),
            self.offer("more", _("{n} more minutes", n=_MORE_MINUTES), partial(self._play_on, _MORE_MINUTES)),
        )
        return Step(title=_("Our time in the room is running out"), body=(numbered(offers, columns=1),))


class _RollCall(WorkshopScene):
    name, topic = "roll-call", "families"

    def __init__(self, flow: ComputerFlow, workshops: Workshops, requests: Requests) -> None:
        super().__init__(flow, workshops, requests)
        self._roll = RollCall(self.workshop, requests)
        self._game = next(iter(self._roll.states))

    def _apply(self) -> None:
        if why := self._roll.apply(self.computer.network.present):
            self.flow.say(why)
        else:
            self.flow.pop()
            _set_stage(self.workshop, "recap")

    def _family(self, family: int) -> Group:
        state, absent = self.workshop.tables[self._game].game.state, self._roll.absent
        offers = tuple(
            self.offer(
                f"player:{n}",
                short_name(player),
                partial(absent.symmetric_difference_update, {(self._game, n)}),
                picture=("absent",) if (self._game, n) in absent else ("yes",),
            )
            for (game, n), player in self._roll.players()
            if game == self._game and player.family == family and player.place != "crossed"
        )
        return members_box(state, family, offers)

    def _summary(self) -> str:
        unseated, guests = self._roll.unseated(self.computer.network.present), self.workshop.guests
        new = [guests[phone].name for phone, place in unseated.items() if not place]
        back = [guests[phone].name for phone, place in unseated.items() if place]
        sentences = (
            ngettext("{n} is absent.", "{n} are absent.", len(self._roll.absent - {*unseated.values()})),
            _("New: {names}.", names=shortened(listed(new), 80)) if new else "",
            _("Back with another phone: {names}.", names=shortened(listed(back), 80)) if back else "",
        )
        return " ".join(filter(None, sentences))

    def step(self, viewer: Viewer) -> Step:
        roll, tables = self._roll, self.workshop.tables
        put = partial(setattr, roll, "no_phone")
        fields = [self.number("new", _("New, with no phone"), roll.no_phone, (0, MAX_PLAYERS), put)]
        choices = [(game, _("Table {n}", n=tables[game].number)) for game in roll.states]
        table = self.pick("table", _("Which table?"), choices, self._game, self.setter("_game"))
        offers = [
            phones_offer(self, self.workshops, self.requests, detail=False),
            another_day_offer(self, self.workshops, short=True),
        ]
        if missing := roll.unheard(self.computer.network.present) - roll.absent:
            label = ngettext(
                "Mark {n} whose phone is missing", "Mark {n} whose phones are missing", len(missing)
            )
            offers.append(self.offer("missing", label, partial(roll.absent.update, missing)))
        return Step(
            about=self._game,
            kicker=_("Choose whoever is absent. The new join the smallest table and family."),
            title=_("Who is here today?"),
            body=(
                side_by_side(map(self._family, FAMILIES)),
                Group((table, *fields), (1, 1)) if self.workshop.several else fields[0],
                Words(self._summary(), "accent"),
            ),
            offers=(*offers, self.offer("continue", _("Next"), self._apply, default=True)),
        )


class _Recap(WorkshopScene, Slideshow):
    name = "recap"

    def __init__(self, flow: ComputerFlow, workshops: Workshops, requests: Requests) -> None:
        super().__init__(flow, workshops, requests)
        self._stories: dict[str, list[Slide]] = {}

    def _story(self) -> Iterator[SlideLine]:
        tables = self.workshop.playing
        for session in tables:
            table = session.game.table
            points = debrief(table.state.edition, table.moves, table.workshop).turning_points
            round_ = _("Round {n}", n=max(1, table.state.round))
            left = time_left(session)
            if session.number:
                told = (f"{round_}.", left, *(point.text for point in points[-1:]))
                yield SlideLine(" ".join(told), _("Table {n}", n=session.number))
            else:
                yield SlideLine(left, round_)
                yield from (
                    SlideLine(each.text, _("Minute {n}", n=each.minute))
                    for each in points[-_POINTS_RECALLED:]
                )

    def _done(self) -> None:
        _set_stage(self.workshop, None)
        self.workshop.gathering = self.workshop.several

    def step(self, viewer: Viewer) -> Step:
        if language() not in self._stories:
            self._stories[language()] = list(listed_slides("story", _("Where we left off"), self._story()))
        deck, hint = [*self._stories[language()]], _("Who sits where, and what to put back.")
        for session in self.workshop.playing:
            title = _("Table {n}", n=session.number) if session.number else _("The table")
            deck.append(Slide("table", title, table_layout(session.game.state), hint))
        slide, last = self.place_in(deck)
        return self.shown(
            slide, len(deck), self.closes("continue", _("To the game"), self._done, default=last)
        )
