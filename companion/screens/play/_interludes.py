"""A look at what just happened, over the next question: the dice, and then the move's moments."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from companion._i18n import LazyText, _
from companion._signs import heap, player_label, sign
from companion._wording import narrate, player_name, value_text
from companion.buttons import LampMode, Signal
from companion.debrief import watch_task
from companion.engine import Event, decisions, dice_wanted
from companion.engine import events as ev
from companion.screens.play._dice import dice_shown
from companion.screens.play._moments import Scripts
from companion.screens.play._secrets import task_block
from companion.session import LAMPS_OFF, WALK_S, Moment, TableFlow, TableScene, transfers
from companion.ui import Block, Figure, Group, Offer, Picture, Rows, Step, Transfer, Viewer, Words

THROW_SHOWN_S = 2.5
WALK_SHOWN_S = 3.5
_COVERED_S = 4.5  # with no frame for this long, a moment was not on the screen
_LESSER_UNTIL_S = 160
_LESSER = ("cost", "departure", "hired")

_PICTURES: dict[str, Picture] = {
    "cost": ("card", "coperacha"),
    "hired": ("deal",),
    "homecoming": ("stall",),
    "crossed": ("gate",),
    "first-taller": ("gear",),
    "cataclysm": ("bolt",),
    "disbanded": ("no",),
    "last-round": ("flag",),
    "yacht": ("yacht",),
    "podium": ("award",),
}
_HANDED_OVER = ("homecoming", "cataclysm", "disbanded")  # after these, things change hands on the table


class Interlude(TableScene):
    """It goes by itself after `seconds`, unless it `waits`. The others of its move come `after` it.

    `cues` are its sounds, each with the second at which it is due.
    """

    fleeting = True
    seconds, waits = 0.0, False

    def __init__(self, flow: TableFlow) -> None:
        super().__init__(flow)
        self.before, move, _after = self.game.table.move(self.game.position)
        self.events = move.events
        self.after: Sequence[Interlude] = ()
        self.began = self.computer.clock()
        self.cues: list[tuple[float, str]] = []

    @property
    def entering(self) -> bool:
        return False

    @property
    def suspense(self) -> bool:
        return any(following.suspense for following in self.after)

    def lamps(self) -> list[LampMode] | None:
        return LAMPS_OFF if self.suspense else None

    def tick(self, now: float) -> None:
        while self.cues and now >= self.began + self.cues[0][0]:
            self.session.devices.chime(self.cues.pop(0)[1])
        if not self.waits and now >= self.began + self.seconds:
            self.end()

    def end(self) -> None:
        self.flow.pop()
        if self.after:
            following, *others = self.after
            following.after, following.began = others, self.computer.clock()
            self.flow.push(following)

    def go_on(self, label: str = "") -> Offer:
        return self.offer("next", label or _("Go on"), self.end, leads=lambda _command: True, default=True)


def _payout(events: Sequence[Event]) -> ev.TokensMoved | None:
    return next(
        (each for each in events if isinstance(each, ev.TokensMoved) and each.cause == "square"), None
    )


class ThrowShown(Interlude):
    """The dice as they were read, while the traveller's pawn walks."""

    name = "throw"

    def __init__(self, flow: TableFlow, thrown: ev.DiceThrown) -> None:
        super().__init__(flow)
        self._thrown, self._throw = thrown, self.game.camera_throw
        pending = self.before.pending
        self.traveller = pending.player if isinstance(pending, decisions.Travel) else None
        walks = any(isinstance(event, ev.Travelled) for event in self.events)
        self.seconds = WALK_SHOWN_S if walks else THROW_SHOWN_S
        if walks:
            self.cues = [(0, "steps"), *([(WALK_S, "coins")] if _payout(self.events) else [])]
        self.topic = {decisions.Travel: "moving", decisions.OpeningThrow: "opening"}.get(
            type(pending), "representative"
        )

    def on_signal(self, signal: Signal) -> bool:
        if used := isinstance(root := self.flow.root, TableScene) and root.on_signal(signal):
            self.end()
        return used

    def step(self, viewer: Viewer) -> Step:
        pending, outcomes = self.before.pending, ev.StarterChosen | ev.RepresentativeChosen | ev.Travelled
        if events := [event for event in self.events if isinstance(event, outcomes)]:
            title = narrate(self.before, events, self.state, transfers=False)[0]
        elif isinstance(pending, decisions.Travel):
            title = _("Now the second throw")
        else:
            title = _("It takes another throw")
        if self.state.rules.no_tokens and (found := _payout(self.events)):  # with tokens, `Payout` follows
            title += " " + _("Finds {tokens}!", tokens=heap(found.tokens))
        kicker = _("The camera read") if self._throw else _("The dice show")
        if isinstance(pending, decisions.Travel) and pending.first:
            kicker += " · " + _("the first throw was {n}", n=pending.first)
        return Step(
            kicker=kicker,
            title=title,
            body=(dice_shown(self.before, self._thrown.faces, self._throw),),
            offers=(self.go_on(),),
            note=_("This goes on by itself."),
            passing=True,
        )


class Payout(Interlude):
    """What a square pays waits until it has been handed over."""

    name, topic = "payout", "moving"
    holds_clocks = waits = True

    def __init__(self, flow: TableFlow, moved: ev.TokensMoved) -> None:
        super().__init__(flow)
        self._tokens, self._player = moved.tokens, moved.target.index
        self.traveller = self._player

    def step(self, viewer: Viewer) -> Step:
        state, traveller = self.state, self.state.players[self._player]
        return Step(
            kicker=_("Square {n}", n=traveller.square),
            title=_(
                "{player} finds {tokens}!",
                player=player_name(state, self._player),
                tokens=value_text(self._tokens.value),
            ),
            body=(Transfer(_("Bank"), heap(self._tokens), player_label(state, self._player)),),
            offers=(self.go_on(_("Handed over")),),
            note=_("The haul is now {tokens}.", tokens=value_text(traveller.haul.value)),
        )


def _in_words(moment: Moment) -> Iterator[Block]:
    """A moment for the remote and the console, where nothing moves."""
    reveal = moment.reveal
    picture = _PICTURES.get(moment.kind) or (("pawn", moment.pawn) if moment.pawn else ())
    if moment.kicker and not reveal:
        yield Words(moment.kicker, "accent")
    yield Words(moment.title, "headline", (("yes" if reveal.right else "no"),) if reveal else picture)
    if reveal and reveal.answer:
        yield Words(_("The answer: {text}", text=reveal.answer), "card")
    if reveal and reveal.votes:
        marks = [sign("yes") + " " if n == reveal.correct else "" for n in range(len(reveal.options))]
        rows = zip(marks, reveal.options, reveal.votes, strict=True)
        yield Rows(tuple((mark + option, str(votes)) for mark, option, votes in rows), (5, 1))
    if moment.kind in ("meeting", "cost", "podium"):
        yield Rows(tuple((house.name, house.line) for house in moment.houses))
    if moment.detail and moment.kind != "podium":
        yield Words(moment.detail, "large")
    for medal in moment.medals:
        yield Words(f"{medal.title}: {medal.names}. {medal.line}", "plain", medal.picture)


class MomentShown(Interlude):
    """One of a move's moments, which fills the TV while the clocks stand still.

    It waits only where something must pass from hand to hand: tokens, or a task with no phone to carry it.
    """

    holds_clocks = True

    def __init__(self, flow: TableFlow, number: int) -> None:
        super().__init__(flow)
        self._number, self._calm = number, self.computer.settings.calm
        moment, self.topic, sounds, self._player, told_at = list(Scripts(self.game))[number]
        self.name, self.seconds = moment.kind, moment.seconds
        self.cues = [(0.0, "soft")] if self._calm else list(zip(moment.beats, sounds, strict=True))
        self._told_at = 0 if self._calm else told_at
        self._seen_at: float | None = None
        self._mind_hands()

    @property
    def suspense(self) -> bool:
        return bool(self._told_at) or super().suspense

    def tick(self, now: float) -> None:
        """After lying under a page, as while a room gathers, it goes on from where it was."""
        unseen, self._seen_at = now - (self.began if self._seen_at is None else self._seen_at), now
        if unseen > _COVERED_S:
            self.began += unseen
            self.flow.touch()
        if now >= self.began + self._told_at:
            self._told_at = 0
        self._mind_hands()
        super().tick(now)

    def on_leave(self) -> None:
        self.session.moments_s += min(self.seconds, self.computer.clock() - self.began)

    def watch(self) -> tuple[bool, bool]:
        return self.waits, self.suspense

    def _mind_hands(self) -> None:
        """A phone may die during the moment."""
        untold = self._player is not None and not self.session.has_live_phone(self._player)
        handing = self.name in _HANDED_OVER and not self.state.rules.no_tokens
        self.waits = not self.state.finished and (untold or handing)

    def step(self, viewer: Viewer) -> Step:
        moment = replace(list(Scripts(self.game))[self._number].moment, began=self.began, calm=self._calm)
        untold = self._told_at and self.session.in_suspense
        words = [Words(moment.kicker, "headline")] if untold else _in_words(moment)
        body: tuple[Block, ...] = (Group((Figure("moment", moment), *words)),)
        if (player := self._player) is not None and not self.state.finished:
            body += task_block(self, viewer, player, LazyText(watch_task, self.state, player)).blocks
        elif self.waits and (to_move := transfers(self.state, self.events)):
            body += (Words("     ".join(to_move), "large"),)
        return Step(body=body, offers=(self.go_on("" if self.waits else _("Skip")),), passing=not self.waits)


def _is_lesser(moment: Moment) -> bool:
    """The news strip tells as much."""
    return moment.kind in _LESSER or bool(moment.reveal and not moment.reveal.answer)


def moments_for(flow: TableFlow) -> list[MomentShown]:
    """In a game of very many, the lesser ones give way, so that together they stay under four minutes."""
    spent = flow.session.moments_s >= _LESSER_UNTIL_S
    scripts = enumerate(Scripts(flow.game))
    return [
        MomentShown(flow, number) for number, script in scripts if not (spent and _is_lesser(script.moment))
    ]


def _payouts(flow: TableFlow) -> list[Payout]:
    state, moved = flow.state, _payout(flow.game.table.move(flow.game.position)[1].events)
    return [Payout(flow, moved)] if moved and not (state.rules.no_tokens or state.finished) else []


def _throw_shown(flow: TableFlow) -> ThrowShown | None:
    game = flow.game
    before, move, state = game.table.move(game.position)
    thrown = next((event for event in move.events if isinstance(event, ev.DiceThrown)), None)
    typing_goes_on = game.typed_throw and type(state.pending) is type(before.pending) and dice_wanted(state)
    if not thrown or (typing_goes_on and not any(isinstance(event, ev.Travelled) for event in move.events)):
        return None
    return ThrowShown(flow, thrown)


def interlude_for(flow: TableFlow) -> Interlude | None:
    """The first of what there is to show of the move just made, if anything."""
    interludes: list[Interlude] = [*_payouts(flow), *moments_for(flow)]
    if throw := _throw_shown(flow):
        throw.holds_clocks = bool(interludes)  # or a buzz would cut them out
        interludes.insert(0, throw)
    if not interludes:
        return None
    interludes[0].after = interludes[1:]
    return interludes[0]
