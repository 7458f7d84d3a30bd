"""One table in play: its game, the flows of those who sit there, and the scenes that make moves."""

from collections.abc import Mapping
from functools import partial
from operator import eq
from typing import TYPE_CHECKING, Protocol

from companion._i18n import L_, LazyText
from companion._wording import caution_text, refusal_text
from companion.computer import Computer, ComputerFlow, ComputerScene
from companion.engine import Command, Refusal, State, cautions, check, commands, decisions
from companion.session._devices import Devices
from companion.session._game import Change, Game
from companion.session._market_history import times_made
from companion.session._news import PhoneNews
from companion.session._proposals import Proposals
from companion.session._sounds import sound_of
from companion.session._view import View
from companion.table import Move, Table
from companion.ui import Action, Binding, Confirm, Offer, Picture, Scene, Viewer

if TYPE_CHECKING:
    from companion.dice_vision import Throw


class TableScreens(Protocol):
    """Which scene each flow shows. The package `screens` provides it."""

    def question(self, flow: "TableFlow") -> Scene:
        """The facilitator's scene for the pending decision."""

    def interlude(self, flow: "TableFlow") -> Scene | None:
        """What to show of the move just made, over the next question."""

    def seat(self, flow: "TableFlow", phone: str) -> None:
        """Start a player's flow from the scene that the game calls for."""


class Coach(Protocol):
    """Plays the families in a practice round, and tells the facilitator what to do."""

    def tick(self, now: float) -> None: ...

    def close(self) -> None: ...

    def coached(self, view: View, bound: Mapping[str, Binding], viewer: Viewer) -> View: ...


class Session:
    """`host` is the flow of whoever runs the table, and `flows` are the players', by phone.

    The workshop keeps these up to date: `seats`, the player that each phone is; whether the facilitator
    `has_remote`; and how many `remotes` are answering. `question` changes with what the players are asked.
    `number` is the table's among several, from 1, and 0 for a workshop's only one. It `has_screen` while
    the TV or a browser shows it.
    """

    def __init__(self, computer: Computer, table: Table, number: int = 0) -> None:
        table.on_saved(computer.loop.wake)
        table.room_ends_game = False  # the facilitator may prefer to go on another day
        self.computer, self.game = computer, Game(table, computer.loop)
        self.revision = self.remotes = self.question = 0
        self.seats: dict[str, int] = {}
        self.number, self.has_remote, self.has_screen = number, False, True
        self.coach: Coach | None = None
        self.moments_s = 0.0  # how long the room has spent watching moments
        self.host = TableFlow(self)
        self.flows: dict[str, TableFlow] = {}
        self.devices = Devices(computer, self.game, self.host)
        self.news = PhoneNews(self.game, self.seats)
        self.proposals = Proposals(self.game, self.news, self.host)
        self._settled_at: object = None
        self._watched: object = None

    def touch(self) -> None:
        """Have the steps of this table built again."""
        self.revision += 1

    def seat(self, seats: Mapping[str, int]) -> None:
        if seats != self.seats:
            self.seats.clear()
            self.seats.update(seats)
            self.computer.touch()

    @property
    def traveller(self) -> int | None:
        """Whose move the facilitator's scene is showing, if anyone's."""
        scene = self.host.scene if self.host.scenes else None
        return scene.traveller if isinstance(scene, TableScene) else None

    @property
    def in_suspense(self) -> bool:
        """Whether the TV is still building up to a result, which nothing else may give away."""
        scene = self.host.scene if self.host.scenes else None
        return self.devices.audible and isinstance(scene, TableScene) and scene.suspense

    def has_live_phone(self, player: int) -> bool:
        return any(self.seats.get(phone) == player for phone in self.computer.network.present)

    def settle(self, screens: TableScreens) -> None:
        """Give each flow its scene, after any input or move. It costs nothing while nothing has changed."""
        if self._settled_at == (self.computer.revision, self.revision):
            return
        if not self.host.scenes:
            self.host.open(screens.question)
        if self._settled_at is None and self.game.table.length == 1:  # a new game
            self._show_interlude(screens)
        # A buzz stops the clock and leaves the question standing, so an answer on its way still counts.
        pending = self.game.shown_at is not None and self.game.state.pending
        if not (isinstance(pending, decisions.Answer) and pending.stopped == "buzz"):
            self.question = self.host.root.serial
        self.game.watching = self.host.scene.fleeting and self.host.scene.holds_clocks
        self.news.follow()
        self.proposals.follow()
        self.flows = {phone: self.flows.get(phone) or TableFlow(self) for phone in self.seats}
        for phone, flow in self.flows.items():
            screens.seat(flow, phone)
            if phone in self.computer.network.known and not self.in_suspense:  # else its news waits
                self.news.deliver(phone, flow)
        self._settled_at = self.computer.revision, self.revision

    def show(self, change: Change, screens: TableScreens) -> None:
        """Bring every flow to the move that has just reached the disk."""
        host = self.host
        while host.scene.fleeting:
            host.pop()
        with host.setting_aside([] if change.same_question else host.interrupted):
            for flow in (host, *self.flows.values()):
                flow.after_move(change.same_question)
            for scene in [scene for scene in host.scenes if scene.fleeting]:  # one that lay under a page
                host.close(scene)
            if not host.scenes:
                host.open(screens.question)
        host.uses += 1
        self.touch()
        if change.events:
            if host.notice and (host.notice.brief or host.notice.anyway):
                host.notice = None
            self._show_interlude(screens, sound_of(change.events))
        self.settle(screens)
        self.game.typed_throw = False

    def _show_interlude(self, screens: TableScreens, sound: str | None = None) -> None:
        if interlude := screens.interlude(self.host):
            self.host.push(interlude)
        else:
            self.devices.chime(sound)

    def take_throw(self, throw: "Throw") -> None:
        root = self.host.root
        if throw.ticket == self.game.table.ticket and self.game.live and isinstance(root, TableScene):
            root.on_throw(throw)
            self.touch()

    def tick(self, now: float) -> None:
        table = self.game.table
        for flow in (self.host, *self.flows.values()):
            flow.tick(now)
        if self.coach:
            self.coach.tick(now)
        if (watched := (table.paused, table.out_of_room, self.game.save_warning())) != self._watched:
            self._watched = watched
            self.touch()
        if not self.devices.buzzers.deciding:  # a buzz made in time must not lose to the clock
            table.entering = any(scene.entering for scene in self.host.scenes)
            for alert in table.tick():
                if alert == "overtime":
                    self.devices.chime("time")
                else:
                    self.host.say(L_("The computer stopped for a while, so the game is paused."))

    def close(self) -> None:
        self.host.clear()
        self.devices.use_the_computers(False)
        self.game.table.close()
        if self.coach:
            self.coach.close()


class TableFlow(ComputerFlow):
    """A flow at a table, from which moves are made."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.computer)
        self.session, self.game, self.touch = session, session.game, session.touch
        self._played_from: Scene | None = None
        self._last_move: Move | None = None  # of those made from this flow

    @property
    def state(self) -> State:
        return self.game.state

    @property
    def hosting(self) -> bool:
        return self is self.session.host

    @property
    def interrupted(self) -> list[Scene]:
        """The half-filled pages, where the move came from elsewhere, as when the room ends every game."""
        return [] if self._played_from else [each for each in self.scenes if each.page and each.has_entries]

    def after_move(self, same_question: bool) -> None:
        """Close the scenes that led to the move.

        The facilitator's entries stand for as long as the question does, and others' moves leave a player's.
        """
        origin, self._played_from = self._played_from, None
        if self.hosting and not same_question:
            self.clear()
        elif origin and not (self.hosting and origin.page):
            self.clear(keep=1)
        while self.hosting and len(self.scenes) > 1 and self.scene.page:
            if self.scene.has_entries and self.scene is not origin:
                break
            self.pop()

    def may_act(self) -> bool:
        """Whether a player's input counts now. If not, they are told why."""
        if not self.game.live:
            self.say(LazyText(self.game.why_not_live))
        return self.game.live

    def submit(self, command: Command) -> None:
        """Play a command, after any warning that it calls for."""
        state = self.state
        if check(state, command) or not (warnings := cautions(state, command)):
            self._play_once(command)
            return
        text = LazyText.joined(" ", (LazyText(caution_text, state, each) for each in warnings))
        warning = Confirm(self, text, partial(self._play_once, command))
        warning.topic = {"broke": "debt", "yacht_first": "market", "empty_bazar": "reto"}[warnings[0].kind]
        self.push(warning)

    def _play_once(self, command: Command) -> None:
        """A trade that someone else has just entered is most likely the same deal."""
        made = times_made(self.game.table, command) if isinstance(command, commands.Trade) else []
        if made and made[-1] is not self._last_move:
            self.push(SameTradeAgain(self, partial(self.play, command)))
        else:
            self.play(command)

    def play(self, command: Command, throw: "Throw | None" = None, *, aside: bool = False) -> bool:
        """Make a move, or say why not. The scenes that led to it then close, unless it is an `aside`."""
        game = self.game
        if not self.hosting and not self.may_act():
            return False
        again = partial(self.play, command, throw, aside=aside)
        if self.hosting and not check(game.state, command) and game.asks_first(self.confirm, again):
            return False
        if refusal := game.table.play(command, throw.ticket if throw else None):
            self._refuse(refusal, command)
            return False
        game.camera_throw, self._last_move = throw, game.table.move(game.table.position)[1]
        if not aside:
            self._played_from = self.scene
            if isinstance(self.scene, TableScene):
                self.scene.on_played()
        return True

    def _refuse(self, refusal: Refusal, command: Command) -> None:
        may_insist = self.hosting and refusal.can_overrule
        if may_insist and isinstance(command, commands.Buy | commands.Trade | commands.Send | commands.Hire):
            words = LazyText(refusal_text, self.state, refusal)
            self.object_to(words, partial(self.play, commands.Anyway(command)))
        else:
            self.refuse(refusal)


class TableScene(ComputerScene):
    """A scene at a table. It can reach that table, and no other."""

    flow: TableFlow
    page = False  # it shares the screen with the board
    traveller: int | None = None  # whom the TV's close-up of the highway follows, if not whoever is asked

    def __init__(self, flow: TableFlow) -> None:
        super().__init__(flow)
        self.session, self.game = flow.session, flow.game

    @property
    def suspense(self) -> bool:
        """Whether it has yet to tell how the last move came out."""
        return False

    def on_throw(self, throw: "Throw") -> None:
        """The tray has been read."""

    def on_played(self) -> None:
        """A move was made from this scene."""

    def move(
        self,
        id_: str,
        label: str,
        command: Command,
        *,
        detail: str = "",
        number: int = 0,
        default: bool = False,
        picture: Picture = (),
    ) -> Offer:
        """An offer that plays a command; if that is not legal, dimmed and with the reason."""
        refusal = check(self.state, command)
        self.bound[id_] = Binding(partial(self.flow.submit, command), partial(eq, command))
        detail = refusal_text(self.state, refusal) if refusal else detail
        return Offer(id_, label, detail, number, default and not refusal, bool(refusal), picture=picture)


class SameTradeAgain(Confirm):
    """Two people often enter one deal. A no closes the way that led here."""

    likely, topic = False, "trade"

    def __init__(self, flow: TableFlow, proceed: Action) -> None:
        super().__init__(flow, L_("This very trade has just been made. Make it a second time?"), proceed)
        self.name = "same-trade"

    def back(self, label: str = "", *, default: bool = False) -> Offer:
        return self.offer("back", label, partial(self.flow.clear, keep=1), default=default)
