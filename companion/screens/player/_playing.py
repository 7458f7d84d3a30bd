"""A seated player's phone: waiting, buzzing, playing a card and joining a Coperacha."""

from collections.abc import Callable
from functools import partial

from companion._i18n import LazyText, _, ngettext
from companion._signs import colour_of, heap, pawn, sign
from companion._teaching import prerequisites
from companion._wording import card_name, drawn_card, listed, role_name, the_family, tile_name, value_text
from companion.debrief import road_task, watch_task
from companion.engine import Coperacha, Desafio, Player, Reto, State, check, dice_wanted, shortfall
from companion.engine import commands as c
from companion.engine import decisions as d
from companion.screens._blocks import family_box
from companion.screens.play import Dice, Pledges
from companion.screens.player._joining import ChooseSeat
from companion.screens.player._polling import poll_blocks
from companion.screens.player._report_copy import past_copy
from companion.session import BUZZ, TableFlow, TableScene, story_of, want_in_full
from companion.table import tallies
from companion.ui import Binding, Block, Choices, Group, Offer, Rows, Step, Viewer, Words
from companion.workshop import Requests, Workshops


def purse(state: State, family: int) -> Group:
    held, wanted = state.families[family], want_in_full(state, family)
    tokens = Words(heap(held.tokens) if held.tokens.value else value_text(0), "large")
    return family_box(state, family, [tokens, Words(wanted, "note")] if wanted else [tokens])


def options_left(card: Desafio, pending: d.Answer, offer: Callable[[int, str], Offer]) -> Choices:
    """In a rebote, the one that was missed is left out."""
    return Choices(
        tuple(offer(n, text) for n, text in enumerate(card.options) if n != pending.missed), columns=1
    )


class Seated(TableScene):
    def __init__(self, flow: TableFlow, phone: str) -> None:
        super().__init__(flow)
        self.phone, self.player = phone, self.session.seats[phone]

    @property
    def me(self) -> Player:
        return self.state.players[self.player]

    @property
    def who(self) -> str:
        return f"{pawn(self.state, self.player)} {self.me.name} · {role_name(self.me)}"

    def on_played(self) -> None:
        """Tell the TV the move just made, and whose phone made it, unless a moment tells of it."""
        host, table = self.session.host, self.game.table
        name, (before, move, after) = self.me.name, table.move(table.position)

        def story() -> str:
            return _(
                "{move} (Phone of {name})", move=" ".join(story_of(before, move.events, after)), name=name
            )

        def tell() -> None:
            host.notice = None  # an older one would hide the tokens to pass
            if not self.game.watching:
                host.mention(LazyText(story))

        self.flow.soon(tell)

    def prices(self) -> Offer:
        return self.opens("prices", _("Prices"), Prices, self.me.family)


class Prices(TableScene):
    name = "prices"

    def __init__(self, flow: TableFlow, family: int) -> None:
        super().__init__(flow)
        self._family = family

    def _standing(self, tile: int) -> str:
        state, lacks = self.state, shortfall(self.state, self._family, tile)
        if tile in state.families[self._family].tiles:
            return f"{sign('yes')} " + _("Built")
        if not lacks.value:
            return _("You have enough")
        return ngettext("You lack {tokens}", "You lack {tokens}", sum(lacks), tokens=heap(lacks))

    def step(self, viewer: Viewer) -> Step:
        state, rows = self.state, []
        for n, tile in enumerate(state.edition.tiles):
            needs = prerequisites(state, tile)
            first = "\n" + _("First: {what}", what=listed(needs)) if needs else ""
            rows.append((f"{tile_name(state, n)}\n{heap(tile.price)}", self._standing(n) + first))
        return Step(
            title="Tabla de Valores",
            body=(purse(state, self._family), Rows(tuple(rows))),
            offers=(self.back(default=True),),
        )


class Waiting(Seated):
    """Whenever nothing is asked of this phone."""

    name = "seat"

    def __init__(self, flow: TableFlow, phone: str, workshops: Workshops, requests: Requests) -> None:
        super().__init__(flow, phone)
        self._poll = partial(poll_blocks, self, workshops.opened.polls, "before", phone)
        self._copy = partial(past_copy, self, workshops.opened, phone)
        self._change_seat = partial(ChooseSeat, phone=phone, workshops=workshops, requests=requests)

    def _dice(self) -> list[Block]:
        state, pending = self.state, self.state.pending
        thrower = self.me.family if isinstance(pending, d.OpeningThrow) else self.player
        blocks: list[Block] = [
            Words(_("Throw your dice!"), "headline", ("die", hand.colour, "5"))
            for hand in dice_wanted(state)
            if hand.thrower == thrower
        ]
        if blocks and isinstance(pending, d.Travel) and pending.first:
            blocks.append(Words(_("That makes {n}. Throw them again", n=pending.first), "large"))
        dice, together = self.session.host.root, isinstance(pending, d.PickRepresentative)
        if not isinstance(dice, Dice) or self.computer.settings.phones_buzz_only:
            return blocks
        if thrower in (unrolled := dice.unrolled()):
            label = _("No dice? Roll for the family") if together else _("No dice? Roll here")
            roll = partial(self._roll, dice, unrolled if together else [thrower])
            offer = Choices((self.offer("roll", label, roll),), "row")
            blocks.append(Group((offer,), about=f"throw:{dice.serial}"))
        return blocks

    def _roll(self, dice: Dice, throwers: list[int]) -> None:
        if self.flow.may_act():
            dice.roll_for(throwers)

    def _quiz(self) -> list[Block]:
        """The Desafío that is about to be guessed, or else this player's tally."""
        state, card = self.state, drawn_card(self.state)
        reading = isinstance(state.pending, d.ReadCard) and not self.computer.settings.phones_buzz_only
        if reading and isinstance(card, Desafio) and card.options:
            return [Words(_("Get ready: you guess this one too."), "accent"), Words(card.question, "card")]
        if not (tally := tallies(self.game.settled).get(self.player)):
            return []
        return [Words(_("Desafíos that you knew: {n} of {all}", n=tally.right, all=tally.tried), "accent")]

    def step(self, viewer: Viewer) -> Step:
        state, me = self.state, self.me
        offers = [self.opens("give-up", _("Change seat"), self._change_seat)]
        if me.place == "home":
            turn = state.pending == d.ChooseAction(me.family)
            return Step(
                kicker=self.who,
                title=_("Your family's turn: decide together") if turn else _("Eyes on the table"),
                body=(*self._dice(), *self._poll(), *self._quiz(), purse(state, me.family), *self._copy()),
                offers=(*offers, self.prices()),
            )
        if me.place == "absent":
            return Step(
                kicker=self.who,
                title=_("You are down as having left"),
                body=(*self._copy(),),
                offers=tuple(offers),
            )
        haul = _("You carry {tokens}", tokens=heap(me.haul)) if me.haul.value else _("You carry nothing")
        carried = [Words(haul, "large")]
        if me.place == "crossed":
            title, task = _("You have crossed to the nuevo mundo"), watch_task(state, self.player)
        else:
            title, task = _("On the highway, on square {n}", n=me.square), road_task(state, self.player)
            if me.employer is not None:
                carried.append(Words(_("You work for {family}.", family=the_family(state, me.employer))))
        return Step(
            name=me.place,
            kicker=self.who,
            title=title,
            body=(
                *self._dice(),
                *self._quiz(),
                *carried,
                Words(_("Keep it to yourself: {task}", task=task), "secret"),
                *self._copy(),
            ),
            offers=tuple(offers),
            note=_("A traveller talks to nobody.") if me.place == "highway" else "",
        )


class DrumRoll(Seated):
    """Every phone, while the TV builds up to an answer, a cost or the winner."""

    name = "drum-roll"

    def step(self, viewer: Viewer) -> Step:
        return Step(kicker=self.who, title=_("Look at the TV!"))


class Buzzing(Seated):
    """A race for a turn, the family's answer clock or, where players may only buzz, a Coperacha."""

    name = "buzzer"

    def __init__(self, flow: TableFlow, phone: str) -> None:
        super().__init__(flow, phone)
        self._open_since = self.computer.clock()

    def tick(self, now: float) -> None:
        if not self.game.live:
            self._open_since = now

    def watch(self) -> tuple[bool, bool]:
        return self.game.live, self.game.waiting

    def _press(self, at: float) -> None:
        """No tap counts as made before its race opened."""
        self.session.devices.buzzers.press(
            self.me.family, min(max(at, self._open_since + 1e-6), self.computer.clock())
        )

    def buzzer(self, label: str) -> Block:
        if not self.game.live:
            return Words(self.game.why_not_live(), "card")
        picture = ("buzzer", colour_of(self.state, self.me.family))
        self.bound[BUZZ] = Binding(self._press)
        return Choices((Offer(BUZZ, label, picture=picture),))

    def step(self, viewer: Viewer) -> Step:
        pending = self.state.pending
        if isinstance(pending, d.ClaimTurn):
            title = (
                _("Your family's turn!") if len(pending.families) == 1 else _("The first to buzz plays next!")
            )
            buzzer = self.buzzer(_("Buzz!"))
        elif isinstance(pending, d.AskPledges):
            title, buzzer = _("Does your family join the Coperacha?"), self.buzzer(_("We are in!"))
        else:
            title, buzzer = _("Your family is playing a card"), self.buzzer(_("Stop the clock"))
        return Step(kicker=self.who, title=title, body=(buzzer,))


class Representing(Buzzing):
    """The representative alone answers, and sees the secret: on a tap, as others sit close."""

    name = "representative"
    _looking = False

    def _secret(self, secret: str) -> list[Block]:
        look = partial(setattr, self, "_looking", not self._looking)
        toggle = self.offer(
            "secret", _("Hide it") if self._looking else _("Show my secret"), look, default=not self._looking
        )
        return [*([Words(secret, "secret")] if self._looking else []), Choices((toggle,), "row")]

    def _option(self, n: int, text: str) -> Offer:
        return self.move(f"option:{n}", text, c.Letter(n), number=n + 1)

    def step(self, viewer: Viewer) -> Step:
        state, pending, card = self.state, self.state.pending, drawn_card(self.state)
        assert state.card
        body: list[Block] = []
        if isinstance(card, Reto) and card.secret:
            body += self._secret(card.secret)
        if isinstance(card, Desafio | Reto):
            body.append(Words(card.question if isinstance(card, Desafio) else card.text, "card"))
        title = _("You play for your family")
        if isinstance(pending, d.Answer):
            tapping = not self.computer.settings.phones_buzz_only and pending.stopped != "time"
            stopped = _("Time is up!") if pending.stopped == "time" else _("Clock stopped: answer now!")
            running = not check(state, c.Buzz(pending.family))
            if isinstance(card, Desafio) and card.options and tapping:
                # The options stay where they are when a relative stops the clock.
                title = _("Tap your answer")
                body += [
                    options_left(card, pending, self._option),
                    *([] if running else [Words(stopped, "accent")]),
                ]
            elif not running:
                title = stopped
            if running:
                body.append(self.buzzer(_("Stop the clock")))
        return Step(kicker=f"{self.who} · {card_name(state.card.kind)}", title=title, body=tuple(body))


class Pledging(Seated):
    """Anyone at home answers for the family, and may change its answer until the facilitator goes on."""

    name = "pledge"

    def __init__(self, flow: TableFlow, phone: str, pledges: Pledges) -> None:
        super().__init__(flow, phone)
        self._pledges = pledges

    def _answer(self, joins: bool) -> None:
        if self.flow.may_act():
            self._pledges.answer(self.me.family, joins)
            self.session.devices.chime(f"buzz{self.me.family}" if joins else None)

    def step(self, viewer: Viewer) -> Step:
        card, family, pledges = drawn_card(self.state), self.me.family, self._pledges
        yes, no = family in pledges.yes, family in pledges.no - pledges.yes
        offers = (
            self.offer("yes", _("Yes, we are in!"), partial(self._answer, True), selected=yes),
            self.offer("no", _("Not this time"), partial(self._answer, False), selected=no),
        )
        project = [Words(card.project, "card")] if isinstance(card, Coperacha) else []
        return Step(
            kicker=self.who,
            title=_("Does your family join the Coperacha?"),
            body=(*project, purse(self.state, family)),
            offers=offers,
            note=_("Decide together. The cost is revealed afterwards."),
        )
