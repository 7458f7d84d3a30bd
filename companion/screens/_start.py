"""The first screen."""

from functools import partial

from companion._i18n import L_, _, language, ngettext
from companion.computer import ComputerFlow
from companion.screens._leaving import leaving_offers
from companion.screens._preferences import language_offer
from companion.screens._printing import open_printing
from companion.screens._workshop_scene import WorkshopScene
from companion.screens.checkup import CheckUp
from companion.screens.editions import Editions
from companion.screens.past import PastGames, describe, reopen
from companion.screens.practice import start_practice
from companion.screens.questions import question_upload
from companion.screens.rules import Introduction
from companion.screens.setup import PhonesPage, SetUp, invitation, no_network, phones_offer
from companion.ui import Choices, Group, Offer, Scene, Step, Viewer, Words
from companion.workshop import Requests, Workshops


class Start(WorkshopScene):
    name, topic = "start", "families"

    def __init__(self, flow: ComputerFlow, workshops: Workshops, requests: Requests) -> None:
        super().__init__(flow, workshops, requests)
        self._notices: list[str] = []
        self._look()

    def _look(self) -> None:
        self._unfinished = self.workshops.unfinished(self.computer.notices)
        self._shelved = self.computer.shelf.paths()

    def _new_game(self, flow: ComputerFlow) -> Scene:
        """With phones, people come in first, and so count themselves."""
        workshops, requests = self.workshops, self.requests
        set_up = partial(SetUp, workshops=workshops, requests=requests)
        if not self.computer.network.url:
            return set_up(flow)
        return PhonesPage(flow, workshops, requests, partial(flow.open, set_up))

    def _new_group(self, viewer: Viewer) -> None:
        """Any other phone that was the facilitator's has to be accepted again."""
        remotes = self.workshops.new_group(viewer.seat)
        self.requests.answers.clear()
        self._unfinished = None
        self.flow.say(L_("A new group starts here. Those who stay on join again."))
        for phone in self.computer.network.present.intersection(remotes):
            self.requests.ask(phone, "facilitator")

    def _ways_to_play(self, viewer: Viewer) -> list[Offer]:
        """Enter never deals the last group into a game unasked."""
        today, offers = self.workshops.today, []
        if self._unfinished:
            path, game = self._unfinished
            resume = partial(reopen, self.workshops, path, resuming=True)
            tables = len(today.last_games) if path.name in today.last_games else 1
            detail = ngettext("{n} table", "{n} tables", tables) if tables > 1 else describe(game)
            offers.append(self.offer("resume", _("Resume the game"), resume, detail=detail, default=True))
        if not today.last_games:
            return [*offers, self.opens("new", _("New game"), self._new_game, number=1, default=not offers)]
        group = self.offer(
            "new-group", _("New group"), partial(self._new_group, viewer), number=7, default=not offers
        )
        return [*offers, group, self.opens("new", _("New game, same group"), self._new_game, number=1)]

    def step(self, viewer: Viewer) -> Step:
        if self.computer.shelf.paths() != self._shelved:  # a game was deleted or brought in
            self._notices = []
            self._look()
        # Taken only when shown: a game that resumes at once tells them itself.
        self._notices, self.computer.notices = [*self._notices, *self.computer.notices], []
        offers = [
            *self._ways_to_play(viewer),
            self.opens("intro", _("How to play, in 3 minutes"), Introduction, number=2),
            self.opens("past", _("Past games"), PastGames, self.workshops, number=3),
            self.opens("kit", _("Screen, buzzers and camera"), CheckUp, number=4),
            self.opens("editions", _("Editions: your values and questions"), Editions, number=5),
            phones_offer(self, self.workshops, self.requests, 6, detail=bool(self.computer.network.url)),
        ]
        beforehand = (
            self.offer("practice", _("Practise, 10 min"), partial(start_practice, self.workshops), number=8),
            self.offer("print", _("Print"), partial(open_printing, self.flow), number=9),
        )
        edition = self.computer.edition.in_language(language())
        about = Words(f"{edition.name}\n{edition.notice}".strip(), "note")
        alert = " ".join([*self._notices, no_network(self.computer.network)]).strip()
        dropped = question_upload(self, viewer) if viewer.role == "audience" else None
        return Step(
            title="De par en par",
            kicker=_("The game of the collaborative economy"),
            body=(
                Words(alert, "alert") if alert else about,
                Group((Choices(tuple(offers), columns=1), Choices(beforehand, "row"))),
                *filter(None, [invitation(self.workshops), dropped]),
            ),
            offers=(language_offer(self, self.computer), *leaving_offers(self, self.workshops)),
        )
