"""The game's menu, and the small pages behind it."""

import math
from functools import partial

from companion._i18n import L_, _, ngettext
from companion._signs import colour_of, heap
from companion._teaching import prerequisites
from companion._wording import family_name, listed, points_label, tile_name
from companion.engine import FAMILIES, commands
from companion.screens._leaving import home_offer, leaving_offers
from companion.screens._preferences import preference_offers
from companion.screens._workshop_scene import WorkshopScene
from companion.screens.checkup import CheckUp
from companion.screens.debrief import WorkshopPage, mark_with_note
from companion.screens.play import Correction, History, redo, undo
from companion.screens.room import another_day_offer, back_to_the_room, set_time_to_leave
from companion.screens.rules import Introduction, RulePage
from companion.screens.setup import MINUTES, phones_offer
from companion.session import TableFlow, TableScene
from companion.table import DEBRIEF_S, rounds_that_fit
from companion.ui import Choices, Rows, Step, Viewer, Words, numbered, shortened

_SHORT = 40
# With several tables these are left out, as a table's host shares its menu.
_IN_THE_ROOMS_MENU = ("kit", "mute", "calm", "language", "console", "home", "phones", "another-day")


def toggle_last_round(flow: TableFlow) -> None:
    flow.play(commands.CallLastRound(not flow.state.last_round), aside=True)


class Menu(WorkshopScene, TableScene):
    name = "menu"
    page = True

    def _gist(self, move: int) -> str:
        return shortened(self.game.summary(move), _SHORT) if 1 < move <= self.game.table.length else ""

    def step(self, viewer: Viewer) -> Step:
        flow, position, over = self.flow, self.game.position, self.state.finished
        undone, redone = self._gist(position), self._gist(position + 1)
        leaving = _("Ends the practice") if self.session.coach else _("The game stays saved")
        offers = (
            self.offer("undo", _("Undo"), partial(undo, flow), detail=undone, dimmed=not undone),
            self.offer("redo", _("Redo"), partial(redo, flow), detail=redone, dimmed=not redone),
            self.opens("history", _("History"), History, detail=_("Go back to any move")),
            self.opens(
                "correct", _("Correct"), Correction, detail=_("Tokens, rooms, clocks, who came or left")
            ),
            self.opens(
                "pace",
                _("Time and pace"),
                Pace,
                detail=_("At this table") if self.session.number else _("Length, last round, time to leave"),
                number=1,
            ),
            self.opens(
                "coltan",
                _("Break a Coltán"),
                BreakColtanPage,
                detail=_("For one token of each colour"),
                number=2,
                dimmed=over,
            ),
            self.opens("prices", "Tabla de Valores", PriceTable, detail=_("Prices and points"), number=3),
            self.opens("rule", _("The rule for this step"), RulePage),
            self.opens("intro", _("How to play"), Introduction, number=4),
            self.opens(
                "kit",
                _("Screen, buzzers and camera"),
                CheckUp,
                detail=_("Also the sound, and getting help"),
                number=5,
            ),
            *preference_offers(self, viewer),
            self.asks(
                "end",
                _("End the game"),
                L_("End the game now?"),
                L_("The points are counted as they stand. This can be undone."),
                partial(flow.play, commands.EndGame()),
                detail=_("Count the points now"),
                number=6,
                dimmed=over,
            ),
            home_offer(self, self.workshops, detail=leaving, number=7),
            self.opens(
                "workshop",
                _("The workshop"),
                WorkshopPage,
                self.workshops.opened,
                detail=_("Marked moments") if self.session.number else _("Details, marked moments, report"),
                number=8,
            ),
            phones_offer(self, self.workshops, self.requests, 9),
            *([] if over or self.session.coach else [another_day_offer(self, self.workshops)]),
        )
        mark = self.offer(
            "mark",
            _("Mark this moment"),
            partial(mark_with_note, flow),
            detail=_("It comes back in the debrief"),
        )
        shown = [offer for offer in offers if not (self.session.number and offer.id in _IN_THE_ROOMS_MENU)]
        ways_out = (
            back_to_the_room(self, viewer, self.workshops, self.requests, first=flow.pop)
            if self.session.number
            else leaving_offers(self, self.workshops)
        )
        return Step(
            kicker=_("The clocks stand still while the menu is open."),
            title=_("Menu"),
            body=(Choices((*shown, *([] if over else [mark])), columns=3),),
            offers=(*ways_out, self.back(_("Back to the game"), default=True)),
        )


class Pace(TableScene):
    name, topic = "pace", "time"
    page = True

    def __init__(self, flow: TableFlow) -> None:
        super().__init__(flow)
        room_s = self.game.table.room_s
        self._was = round(self.state.length_s / 60), 0 if room_s is None else max(1, math.ceil(room_s / 60))
        self.minutes, self.room_minutes = self._was

    @property
    def _changed(self) -> bool:
        return (self.minutes, self.room_minutes) != self._was

    def _toggle_last_round(self) -> None:
        """That closes the page, so what was typed is applied first."""
        if not self._changed or self._apply():
            self.flow.soon(partial(toggle_last_round, self.flow))

    def _apply(self) -> bool:
        """False if it was refused."""
        table, flow = self.game.table, self.flow
        lengthened, deadline_moved = self.minutes != self._was[0], self.room_minutes != self._was[1]
        if self.state.finished and (lengthened or deadline_moved):
            flow.say(L_("The game is over. To play on, undo its ending first."))
        elif lengthened and self.minutes * 60 <= table.played_s:
            played = int(table.played_s // 60)
            flow.say(L_("That is the whole game's length, and {n} min have been played already.", n=played))
        elif not deadline_moved or set_time_to_leave(flow, [self.session], self.room_minutes):
            if lengthened:
                return flow.play(commands.Correct(length_s=self.minutes * 60))
            flow.pop()
            return True
        return False

    def _forecast(self) -> str:
        if (rounds := rounds_that_fit(self.game.table)) is None:
            return _("The pace is known after the first round.")
        return ngettext(
            "At this pace, {n} more round fits after this one.",
            "At this pace, {n} more rounds fit after this one.",
            rounds,
        )

    def step(self, viewer: Viewer) -> Step:
        last = self.offer(
            "last-round",
            _("This is not the last round after all")
            if self.state.last_round
            else _("Announce that this is the last round"),
            self._toggle_last_round,
            detail=_("It is played to its end, so that every family has as many turns"),
        )
        body = (
            self.number(
                "minutes",
                _("The game lasts, in minutes"),
                self.minutes,
                MINUTES,
                self.setter("minutes"),
                step=5,
            ),
            self.number(
                "room",
                _("Minutes until we must leave the room"),
                self.room_minutes,
                (0, MINUTES[1]),
                self.setter("room_minutes"),
                step=5,
                shown="" if self.room_minutes else _("No limit"),
            ),
            Words(
                _(
                    "That limit runs through pauses and undos, and stops play {n} minutes early for the "
                    "debrief.",
                    n=DEBRIEF_S // 60,
                ),
                "note",
            ),
            Words(self._forecast(), "card"),
            Choices((last,), "row"),
        )
        played = int(self.game.table.played_s // 60)
        return Step(
            kicker=ngettext("{n} minute has been played.", "{n} minutes have been played.", played),
            title=_("Time and pace"),
            body=(body[0], *body[3:]) if self.session.number else body,  # a room has one time to leave
            offers=(self.discard(self._changed), self.offer("apply", _("Apply"), self._apply, default=True)),
        )


class BreakColtanPage(TableScene):
    name, topic = "coltan", "tokens"
    page = True

    def step(self, viewer: Viewer) -> Step:
        state = self.state
        offers = (
            self.move(
                f"break:{family}",
                family_name(state, family),
                commands.BreakColtan(family),
                detail=heap(state.families[family].tokens),
                picture=("crest", colour_of(state, family)),
            )
            for family in FAMILIES
        )
        return Step(
            kicker=_("It becomes one token of each colour, and cannot be changed back."),
            title=_("Break a Coltán"),
            body=(numbered(offers, style="tiles"),),
            offers=(self.back(),),
        )


class PriceTable(TableScene):
    name, topic = "prices", "building"
    page = True

    def step(self, viewer: Viewer) -> Step:
        state = self.state
        rows = tuple(
            (
                f"{n + 1} · {tile_name(state, n)}",
                heap(tile.price),
                _("Needs: {what}", what=listed(needs)) if (needs := prerequisites(state, tile)) else "",
                _("Wins") if tile.kind == "yacht" else points_label(tile.points),
            )
            for n, tile in enumerate(state.edition.tiles)
        )
        return Step(
            title="Tabla de Valores", body=(Rows(rows, (26, 28, 34, 12)),), offers=(self.back(default=True),)
        )
