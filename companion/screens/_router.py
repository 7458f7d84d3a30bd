"""Chooses which scene each flow shows: the facilitator's, a player's, or that of a phone with no seat."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from companion.computer import ComputerFlow
from companion.engine import check, commands, guessers, whose
from companion.engine import decisions as d
from companion.screens._menu import Menu
from companion.screens._results import Results
from companion.screens._start import Start
from companion.screens._tools import tools
from companion.screens.past import reopen
from companion.screens.play import Crossroads, LegalMoves, Pledges, Settling, interlude_for, scene_for
from companion.screens.player import (
    AwaitingAnswer,
    Buzzing,
    ChooseSeat,
    DoorClosed,
    DrumRoll,
    Guessing,
    HostOrScreen,
    Join,
    Lobby,
    OwnAction,
    OwnPayment,
    PlayerClosing,
    Pledging,
    Representing,
    Shopping,
    VisitorScene,
    Waiting,
)
from companion.screens.room import Room, WhereToSit, follow_the_debrief, hold_the_tables, interrupt_when_due
from companion.screens.setup import Families
from companion.session import NEWS_S, TableFlow
from companion.ui import Offer, Scene, Viewer
from companion.workshop import Requests, Workshops


class Router:
    def __init__(self, workshops: Workshops, requests: Requests) -> None:
        self._workshops, self._requests = workshops, requests

    def front(self, flow: ComputerFlow) -> None:
        if not flow.scenes and flow is self._workshops.flow:
            flow.push((Room if self._workshops.tables else Start)(flow, self._workshops, self._requests))
        families = flow.find(Families)
        self._workshops.today.draw = families.draw if families else None

    def question(self, flow: TableFlow) -> Scene:
        if isinstance(pending := flow.state.pending, d.Over):
            return Results(flow, pending, self._workshops, self._requests)
        return scene_for(flow, pending)

    def interlude(self, flow: TableFlow) -> Scene | None:
        return interlude_for(flow)

    def fallback(self, flow: TableFlow) -> Scene:
        return LegalMoves(flow)

    def room(self) -> None:
        interrupt_when_due(self._workshops, self._requests)
        follow_the_debrief(self._workshops)
        hold_the_tables(
            self._workshops, self._requests, partial(Menu, workshops=self._workshops, requests=self._requests)
        )

    def tools(self, scene: Scene, viewer: Viewer) -> list[Offer]:
        return tools(scene, viewer, self._workshops, self._requests)

    def resume(self, path: Path) -> None:
        reopen(self._workshops, path, resuming=True)

    def visitor(self, flow: ComputerFlow, phone: str) -> None:
        workshop = self._workshops.of(phone)
        scene: type[VisitorScene] = (
            ChooseSeat if workshop.tables and phone not in workshop.onlookers else Lobby
        )
        if phone in self._requests.waiting:
            scene = AwaitingAnswer
        elif phone not in workshop.guests:
            scene = DoorClosed if workshop.register.closed else Join
        elif workshop.guests[phone].host or workshop.guests[phone].screen:
            scene = HostOrScreen
        flow.start_from(scene, phone, self._workshops, self._requests)

    def seat(self, flow: TableFlow, phone: str) -> None:
        session, state = flow.session, flow.state
        player, pending, asked = session.seats[phone], state.pending, session.host.root
        me, buzz_only = state.players[player], flow.computer.settings.phones_buzz_only

        def show(scene: Callable[..., Scene], *arguments: object) -> None:
            """A scene is made anew with each question, unless it asks nothing of the game."""
            lasting = scene in (AwaitingAnswer, Waiting, PlayerClosing)
            flow.start_from(scene, *arguments, since=(player, None if lasting else session.question))

        at_home = me.place == "home"
        if phone in self._requests.waiting:
            show(AwaitingAnswer, phone, self._workshops, self._requests)
        elif session.in_suspense:
            if not (len(flow.scenes) > 1 and isinstance(flow.root, Waiting)):  # reading the prices, say
                show(DrumRoll, phone)
        elif state.finished:
            show(PlayerClosing, phone, self._workshops.opened)
        elif self._workshops.opened.gathering and me.place != "absent":
            show(WhereToSit, player, phone, self._workshops.opened.polls)
        elif isinstance(pending, d.ReadCard | d.Answer) and pending.player == player:
            show(Representing, phone)
        elif isinstance(pending, d.Gate | d.Shortcut) and pending.player == player and not buzz_only:
            show(Crossroads, pending)
        elif player in guessers(state) and not buzz_only:
            show(Guessing, phone)
        elif at_home and pending == d.ChooseAction(me.family) and not buzz_only:
            show(OwnAction, pending)
        elif at_home and isinstance(asked, Settling) and me.family in whose(state) and not buzz_only:
            show(OwnPayment, phone, asked)
        elif at_home and not check(state, commands.Buzz(me.family)):
            show(Buzzing, phone)
        elif at_home and isinstance(pending, d.AskPledges) and me.family in pending.families:
            show(Pledging, phone, asked) if isinstance(asked, Pledges) and not buzz_only else show(
                Buzzing, phone
            )
        elif at_home and isinstance(pending, d.Market | d.Debt) and not buzz_only:
            show(Shopping, phone, session.proposals)
        else:
            show(Waiting, phone, self._workshops, self._requests)
        if answer := self._requests.answers.pop(phone, None):
            flow.say(answer, seconds=NEWS_S)
