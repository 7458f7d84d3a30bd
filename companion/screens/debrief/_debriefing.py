"""The debrief's scene: its slides, the lines that phones send to them, and the last poll."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from companion._i18n import LazyText, _, language
from companion.computer import ComputerFlow, ComputerScene
from companion.debrief import (
    Debrief,
    Slide,
    SlideLine,
    debrief,
    debrief_slides,
    game_slides,
    learning,
    lines_figure,
    poll_slide,
    poll_text,
    with_voices,
)
from companion.screens._leaving import home_offer
from companion.screens.debrief._closing import closing_body
from companion.screens.debrief._contents import Contents, Route, Subject, subject_of
from companion.screens.debrief._marked_moments import may_list_notes
from companion.screens.debrief._polls import ShowOfHands, with_poll_closed
from companion.screens.debrief._remarks import Placed, Remarks, remark_at, remarks_of, toggle, typing_offer
from companion.screens.debrief._slideshow import Slideshow
from companion.screens.debrief._workshop_page import report_offers
from companion.session import Session, TableFlow, TableScene
from companion.table import ASKED, FEWEST
from companion.ui import AUDIENCE, Block, Choices, Group, Offer, Step, Viewer, Words
from companion.workshop import Polls, Prompt, Workshops


class Debriefing(Slideshow, ComputerScene):
    """Of one table, or of a room's. A subclass gives the game's own slides, and the ways out.

    With `polls`, the phones follow it: they take lines for each slide that `asks` something, and its last
    slide opens the poll and releases the players' copies.
    """

    name, topic = "debrief", "end"

    def __init__(self, flow: ComputerFlow, sessions: Sequence[Session], polls: Polls | None) -> None:
        super().__init__(flow)
        self._sessions, self._polls = sessions, polls
        self._stories: dict[str, tuple[object, list[Debrief]]] = {}
        self._decks: dict[tuple[str, bool], tuple[object, list[Slide]]] = {}
        self._anchor: Hashable = None
        self._announced: Subject | None = None
        self._route = Route()
        self._arrived: dict[Placed, None] = {}

    def game_slides(self, stories: Sequence[Debrief], with_notes: bool) -> Iterator[Slide]:
        """It is called again with each line that comes in, so whatever is slow must be kept."""
        raise NotImplementedError

    def closing_body(self) -> tuple[Block, ...]:
        return (Words(_("Send it from your phone."), "card"),)

    def ways_out(self, last: bool) -> list[Offer]:
        raise NotImplementedError

    # The deck

    def _debriefs(self) -> list[Debrief]:
        tables = [session.game.table for session in self._sessions]
        made_from = [(table.state, table.workshop.details, table.workshop.moments) for table in tables]
        if self._stories.get(language(), (None,))[0] != made_from:
            told = [debrief(table.state.edition, table.moves, table.workshop) for table in tables]
            self._stories[language()] = made_from, told
        stories = zip(self._stories[language()][1], tables, strict=True)
        return [with_voices(story, table.state, table.workshop) for story, table in stories]

    def _slides(self, with_notes: bool) -> Iterator[Slide]:
        stories = self._debriefs()
        yield from debrief_slides(stories, self.game_slides(stories, with_notes))
        if self._polls:
            slide = poll_slide(learning(stories))
            yield slide if stories[0].polls.after.answered else slide._replace(body=())

    def _whole_deck(self, viewer: Viewer) -> list[Slide]:
        key = language(), may_list_notes(self._sessions, viewer)
        made_from = [(session.game.table.state, session.game.table.workshop) for session in self._sessions]
        if self._decks.get(key, (None,))[0] != made_from:
            self._decks[key] = made_from, list(self._slides(key[1]))
        return self._decks[key][1]

    def _deck(self, viewer: Viewer) -> list[Slide]:
        return [*filter(self._route.takes, self._whole_deck(viewer))]

    def _go_to(self, slide: Slide) -> None:
        self._route.added.add(subject_of(slide))
        self._anchor = (slide.name, slide.about), 0

    def _contents(self, flow: ComputerFlow) -> Contents:
        self._route.added.add(subject_of(self.place_in(self._deck(AUDIENCE))[0]))
        return Contents(flow, self._route, partial(self._whole_deck, AUDIENCE), self._go_to)

    def _turn(self, by: int) -> None:
        super()._turn(by)
        self._anchor = None

    def place_in(self, deck: Sequence[Slide]) -> tuple[Slide, bool]:
        """The slide in view stays there when others come and go before it."""
        kinds = [(slide.name, slide.about) for slide in deck]
        anchors = [(kind, kinds[:n].count(kind)) for n, kind in enumerate(kinds)]
        self._place = anchors.index(self._anchor) if self._anchor in anchors else self._place
        found = super().place_in(deck)
        self._anchor = anchors[self._place]
        return found

    # The phones

    def _text_of(self, about: str, field: str) -> str:
        return next((getattr(s, field) for s in self._whole_deck(AUDIENCE) if s.about == about), "")

    def tick(self, now: float) -> None:
        slide = self.place_in(self._deck(AUDIENCE))[0]
        if self._polls and self._announced != subject_of(slide):
            self._announced = subject_of(slide)
            title, question = (LazyText(self._text_of, slide.about, field) for field in ("title", "asks"))
            self._polls.prompt = Prompt(slide.about, title, question) if slide.about else None
            if slide.name == "poll":
                self._polls.reach_the_end()
            self.computer.touch()

    def on_leave(self) -> None:
        self._announced = None
        if self._polls:
            self._polls.prompt = None
            self.computer.touch()

    # The step

    def _listening(self, slide: Slide, viewer: Viewer) -> tuple[Slide, list[Offer]]:
        """The facilitator's phone has the lines under the question, each a tap away from the TV."""
        if not self._polls:  # one table of several, whose lines are chosen in the room's debrief
            return slide, [typing_offer(self, self._sessions[0].game.table, slide.about, shown=False)]
        lines = remarks_of(self._sessions, slide.about)
        if not slide.hint and any(session.seats for session in self._sessions):
            slide = slide._replace(hint=_("You can also send a line from your phone."))
        offers = [typing_offer(self, self._sessions[0].game.table, slide.about)]
        if lines:
            listing = partial(Remarks, sessions=self._sessions, about=slide.about)
            offers.append(self.opens("remarks", _("Answers: {n}", n=len(lines)), listing))
        if viewer.role == "audience" or not lines:
            return slide, offers[-1:]  # the TV has room for one, and the list leads to the other
        # A line from another table must not move those that are under the thumb.
        self._arrived |= dict.fromkeys(lines)
        choices = tuple(
            self.offer(
                f"show:{n}", remark_at(each).text, partial(toggle, each), selected=remark_at(each).shown
            )
            for n, each in enumerate(filter({*lines}.__contains__, self._arrived))
        )
        chooser = Group((Choices(choices, columns=1),), title=_("Tap those for the next slide"))
        return slide._replace(body=(*slide.body, chooser)), offers

    def _polling(self, slide: Slide, polls: Polls) -> Slide:
        offers = [self.opens("hands", _("A show of hands"), ShowOfHands, polls, "after")]
        if polls.awaits_closing:
            close = partial(with_poll_closed, self.flow, polls, self.computer.touch)
            offers.append(self.offer("close-poll", _("Show the totals"), close, default=True))
        if polls.is_open("after"):
            people, invited = polls.box("after").totals.people, polls.invited("after")
            count = Words(_("{n} of {all} have answered", n=people, all=invited), "banner")
            ask = Words(_("Four last questions, on your phone. It takes under a minute."), "card")
            hint = _("It is optional and anonymous. Nothing is shown of fewer than {n} people.", n=FEWEST)
            slide = slide._replace(body=(ask, count), hint=hint)
        elif not slide.body:
            asked = [SlideLine(poll_text(question, polls.wording)) for question in ASKED["after"]]
            hint = _("If you wish, count a show of hands. It goes in the report.")
            slide = Slide("poll", _("To close: do you agree?"), (lines_figure(asked),), hint)
        return slide._replace(body=(*slide.body, Choices(tuple(offers), "row", columns=3)))

    def step(self, viewer: Viewer) -> Step:
        deck, offers = self._deck(viewer), list[Offer]()
        slide, last = self.place_in(deck)
        if slide.name == "closing":
            slide = slide._replace(body=self.closing_body())
        elif slide.about:
            slide, offers = self._listening(slide, viewer)
        elif slide.name == "poll" and self._polls:
            slide = self._polling(slide, self._polls)
        ways = self.ways_out(last)
        if offers:  # the TV has no room for both, and a report is not sent in the middle of a question
            ways = [way for way in ways if way.id != "report"]
        if self._polls and self._polls.is_open("after"):  # Enter must not leave while people are answering
            ways = [replace(way, default=False) for way in ways]
        contents = [] if last else [self.opens("slides", _("Contents"), self._contents)]
        return self.shown(slide, len(deck), *ways, *contents, *offers)


class TableDebrief(Debriefing, TableScene):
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
        send = report_offers(self, self._workshop, default=last)
        return [*home, self.back(_("Results"), default=last and not send), *send]
