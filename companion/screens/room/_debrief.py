"""One debrief for the whole room: a slide of each table, and then the tables side by side."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from companion._i18n import L_, _, language
from companion.computer import ComputerFlow
from companion.debrief import (
    WATCHERS,
    Comparison,
    Debrief,
    Slide,
    SlideLine,
    compare,
    listed_slides,
    question_slides,
    wealth_figure,
)
from companion.screens._leaving import home_offer
from companion.screens.debrief import (
    Debriefing,
    DetailsPage,
    SaveOrSend,
    closing_body,
    folder_for,
    room_exports,
    with_poll_closed,
)
from companion.screens.past import comparison_slides
from companion.session import TableScene
from companion.table import Details, SavedGame
from companion.ui import Offer, Scene, Step, Viewer, Words, shortened
from companion.workshop import Workshop, Workshops


def on_the_tv(workshops: Workshops, scene: Callable[[ComputerFlow], Scene]) -> None:
    """Open something that is for the whole room, whichever table the TV was following."""
    workshops.show(None)
    workshops.front.open(scene)


def room_details(flow: ComputerFlow, workshop: Workshop) -> Scene:
    """The page of details, which are the same at every table but for its name."""
    tables = [session.game.table for session in workshop.tables.values()]

    def keep(details: Details) -> None:
        for table in tables:
            table.describe(replace(details, table=table.workshop.details.table))

    return DetailsPage(flow, lambda: tables[0].workshop.details, keep, workshop.polls, room=True)


class RoomDebrief(Debriefing):
    def __init__(self, flow: ComputerFlow, workshops: Workshops) -> None:
        super().__init__(flow, workshops.tables, workshops.opened.polls)
        self._workshops, self._workshop = workshops, workshops.opened
        self._compared: dict[str, tuple[object, Comparison]] = {}

    def _games(self) -> list[tuple[str, SavedGame]]:
        return [(name, session.game.table.game) for name, session in self._workshop.tables.items()]

    def _comparison(self) -> Comparison:
        states = [session.game.state for session in self._workshop.tables.values()]
        if self._compared.get(language(), (None,))[0] != states:
            self._compared[language()] = states, compare(self._games())
        return self._compared[language()][1]

    def game_slides(self, stories: Sequence[Debrief], with_notes: bool) -> Iterator[Slide]:
        comparison = self._comparison()
        labelled = list(zip((game.label for game in comparison.games), stories, strict=True))
        for label, story in labelled:
            yield Slide(
                "table", shortened(label, 40), (wealth_figure(story),), shortened(story.headlines[0], 110)
            )
        notes = (
            SlideLine((with_notes and note.text) or note.scene, shortened(label, 30))
            for label, story in labelled
            for note in story.notes
        )
        yield from listed_slides("moments", _("Moments that we marked"), notes)
        yield from (
            slide._replace(optional=slide.name not in ("differences", "cooperation"))
            for slide in comparison_slides(comparison)
            if slide.name not in ("tables", "questions")
        )
        if any(story.watchers + story.lookouts for story in stories):
            asks = _("Those who left had something to watch for. What did they see?")
            yield Slide(WATCHERS, _("What the watchers saw"), (Words(asks, "card"),), asks=asks)
        yield from question_slides(comparison.questions)

    def _sending(self, flow: ComputerFlow) -> SaveOrSend:
        return SaveOrSend(
            flow,
            L_("The whole room"),
            folder_for(self.computer, *(session.game.table.path for session in self._sessions)),
            lambda options: room_exports(self._games(), options),
            partial(room_details, workshop=self._workshop),
        )

    def ways_out(self, last: bool) -> list[Offer]:
        send = partial(
            with_poll_closed, self.flow, self._workshop.polls, partial(self.flow.open, self._sending)
        )
        home = [home_offer(self, self._workshops)] if last else []
        return [*home, self.back(_("The room")), self.offer("report", _("Save or send"), send, default=last)]


class _DebriefOnTv(TableScene):
    """Over a table during the room's debrief, which one host's undo would otherwise take from everyone."""

    name = "room-debrief"
    page = True

    def step(self, viewer: Viewer) -> Step:
        lines = _("For those with no phone:") + " " + _("What will you do differently?")
        typing = (Words(lines, "note"), closing_body(self)) if viewer.role == "facilitator" else ()
        return Step(
            title=_("Table {n}", n=self.session.number),
            body=(Words(_("The debrief is on the TV."), "card"), *typing),
        )


def follow_the_debrief(workshops: Workshops) -> None:
    debriefing = workshops.front.find(RoomDebrief)
    for host in (session.host for session in workshops.tables if session.host.scenes):
        listening = host.find(_DebriefOnTv)
        if debriefing and not listening:
            host.open(_DebriefOnTv)
        elif listening and not debriefing:
            host.close(listening)
