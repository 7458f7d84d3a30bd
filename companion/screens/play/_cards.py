"""Reading a card and answering it. Only the facilitator's own view ever holds an answer before its time."""

from functools import partial
from operator import eq

from msgspec.structs import replace

from companion._i18n import L_, LazyText, _
from companion._signs import crest, player_label, sign
from companion._wording import answer_text, card_name, drawn_card, member_name, share_words, value_text
from companion.buttons import Answered, Signal
from companion.engine import Command, Desafio, Reto, Share, State, card_seconds, check, guessers, numbers
from companion.engine import commands as c
from companion.engine import decisions as d
from companion.screens.play._secrets import for_the_facilitator, peek_offer
from companion.session import TableFlow, TableScene
from companion.ui import AskNumber, Block, Choices, Confirm, Offer, Scene, Step, Viewer, Words


def _kicker(state: State, player: int) -> str:
    """Who plays the card and, in a Reto, for how much."""
    assert state.card
    kicker = f"{card_name(state.card.kind)} · {player_label(state, player)}"
    if isinstance(card := state.drawn_card, Reto):
        return f"{kicker} · {sign('stall')} {value_text(card.share.of(state.bazar.value))}"
    return kicker


def _prize(state: State, share: Share) -> str:
    return _(
        "Prize: {share} of the Bazar, now {tokens}.",
        share=share_words(share),
        tokens=value_text(share.of(state.bazar.value)),
    )


def _solution(state: State) -> str:
    card = drawn_card(state)
    if isinstance(card, Reto):
        return " · ".join(filter(None, (card.secret, card.solution)))
    return answer_text(card) if isinstance(card, Desafio) else ""


def _if_legal(scene: TableScene, id_: str, label: str, command: Command, number: int) -> list[Offer]:
    return [] if check(scene.state, command) else [scene.move(id_, label, command, number=number)]


def other_cards(scene: TableScene) -> list[Offer]:
    """The ways out of a card before it is played: another one (C10), or a printed Cataclismo."""
    another = _if_legal(scene, "another", _("Another card"), c.ChangeCard(), 8)
    return another + _if_legal(scene, "cataclysm", _("It is the Cataclismo"), c.DrawCataclysm(), 9)


class ReadCard(TableScene):
    def __init__(self, flow: TableFlow, pending: d.ReadCard) -> None:
        super().__init__(flow)
        assert self.state.card
        self._pending, self.topic = pending, self.state.card.kind
        self.name = f"read-{self.topic}"

    def _ask_seconds(self, flow: TableFlow) -> Scene:
        return AskNumber(
            flow,
            "reto-seconds",
            (LazyText(_kicker, self.state, self._pending.player), L_("How many seconds does the card give?")),
            lambda seconds: flow.play(c.StartClock(seconds)),
            usual=card_seconds(self.state),
            unit="s",
        )

    def _secret(self) -> str:
        card = drawn_card(self.state)
        return card.secret if isinstance(card, Reto) else ""

    def _where_the_secret_is(self) -> str:
        """The best way to it, and the next: any phone may die."""
        state, player = self.state, self._pending.player
        assert state.card and state.card.index is not None
        name, number = member_name(state, player), state.card.index + 1
        if self.session.has_live_phone(player):
            best = _("{player}: the secret is on your phone. Show it to nobody.", player=name)
        elif self.session.remotes and self.session.number:
            best = _("{player}: your host's phone has your secret.", player=name)
        elif self.session.remotes:
            best = _("{player}: the facilitator has your secret.", player=name)
        else:
            return _("{player}: your secret is number {n} on the printed list.", player=name, n=number)
        return f"{best} " + _("On the printed list it is number {n}.", n=number)

    def step(self, viewer: Viewer) -> Step:
        state, card = self.state, drawn_card(self.state)
        offers, below = other_cards(self), for_the_facilitator(viewer, _solution(state))
        note = _("Everyone else keeps silent.")
        if isinstance(card, Desafio):
            text = card.question
            if card.options:
                note = _("Read it out; the options come with the clock.") + " " + note
        elif isinstance(card, Reto):
            text, note = card.text, _prize(state, card.share)
            if card.secret:
                where = self._where_the_secret_is()
                below.insert(0, Words(where + " " + _("If it is drawn: no letters or numbers."), "accent"))
                offers.insert(0, peek_offer(self, self._pending.player, LazyText(self._secret)))
        elif self.topic == "desafio":
            text = _("Draw a Desafío card and read out its question.")
        else:
            text = _("Draw a Reto card and read it out. Keep it: it may show the solution.")
            if len(state.at_home(self._pending.family)) == 1:
                text += " " + _("Skip any that needs a partner.")
            note = _("A secret is for the representative alone.")
            note += " " + _("If it is drawn: no letters or numbers.")
            offers.append(self.opens("seconds", _("Other time"), self._ask_seconds, number=7))
        start = self.move(
            "start", _("Start the {n} seconds", n=card_seconds(state)), c.StartClock(), default=True
        )
        return Step(
            kicker=_kicker(state, self._pending.player),
            body=(Words(text, "card"), *below),
            offers=(*offers, start),
            note=note,
        )


class Answer(TableScene):
    """No verdict is suggested, except that silence until the clock runs out is a miss."""

    def __init__(self, flow: TableFlow, pending: d.Answer) -> None:
        super().__init__(flow)
        assert self.state.card
        self._pending, self.topic = pending, self.state.card.kind
        self.name = "rebote" if pending.rebote else f"answer-{self.topic}"
        # While a rebote may follow, the room must not learn the answer unasked.
        self._last_chance = self.topic == "reto" or pending.rebote
        self._revealed = pending.stopped == "time" and self.topic == "reto"

    def on_signal(self, signal: Signal) -> bool:
        card = self.state.drawn_card
        if not isinstance(signal, Answered) or signal.seat != self._pending.family or not self.game.live:
            return False
        if isinstance(card, Desafio) and signal.option < len(card.options):
            self.flow.play(c.Letter(signal.option))
        return True

    def _status(self) -> str:
        pending = self._pending
        if pending.stopped:
            return _("Time is up!") if pending.stopped == "time" else _("Clock stopped: answer now!")
        return _("Rebote! For {tokens}", tokens=value_text(numbers.REBOTE_PRIZE)) if pending.rebote else ""

    def _silence(self) -> str:
        """How many have guessed, and never what."""
        guesses, seated = self.game.table.guesses, set(self.session.seats.values())
        if not guesses or guesses.closed or not seated or self.computer.settings.phones_buzz_only:
            return _("Everyone else keeps silent.")
        asked = seated & set(guessers(self.state)) | dict(guesses.made).keys()
        return _("Everyone else guesses in silence: {n} of {all}.", n=len(guesses.made), all=len(asked))

    def _verdicts(self) -> tuple[Offer, Offer]:
        late = self._pending.stopped == "time"
        yes, no = (_("Right"), _("Wrong")) if self.topic == "desafio" else (_("Passed"), _("Failed"))
        yes = _("{verdict}, in time", verdict=yes) if late else yes
        return (
            self.move("right", yes, c.Verdict(True), number=1, picture=("yes",)),
            self.move("wrong", no, c.Verdict(False), number=2, default=late, picture=("no",)),
        )

    def _option(self, option: int, text: str) -> Offer:
        offer = self.move(f"option:{option}", text, c.Letter(option), number=option + 1)
        if self._pending.stopped == "time":
            in_time = c.Letter(option, in_time=True)
            question = L_("The clock is at zero. Did they give that answer in time?")
            self.opens(
                offer.id,
                text,
                Confirm,
                question,
                partial(self.flow.play, in_time),
                leads=partial(eq, in_time),
            )
        return replace(offer, detail="", dimmed=option == self._pending.missed)

    def _resume(self) -> list[Offer]:
        return _if_legal(self, "resume", _("Not yet: run on"), c.ResumeClock(), 3)

    def _reveal(self) -> None:
        show = partial(setattr, self, "_revealed", True)
        if self._last_chance:
            show()
        else:
            self.flow.open(Confirm, L_("The rivals will see the answer before their rebote."), show)

    def _judged(self, text: str) -> tuple[list[Block], list[Offer]]:
        """A card whose answer the facilitator judges."""
        body: list[Block] = [Words(text, "card")]
        offers, solution = list(self._verdicts()), _solution(self.state)
        if self._revealed and solution:
            return [*body, Words(_("Solution: {text}", text=solution), "secret")], offers
        offers += self._resume()
        if solution and self._pending.stopped:
            offers.append(self.offer("reveal", _("Solution"), self._reveal, number=4))
        return body, offers

    def step(self, viewer: Viewer) -> Step:
        state, pending, card = self.state, self._pending, drawn_card(self.state)
        kicker, title = " · ".join(filter(None, (_kicker(state, pending.player), self._status()))), ""
        note = (
            ""
            if pending.stopped
            else _("The buzzer of {crest} stops the clock.", crest=crest(state, pending.family))
        )
        if self.topic == "desafio":
            note = f"{note} {self._silence()}"
        body: list[Block]
        offers: list[Offer]
        if card is None:
            kicker, title = _kicker(state, pending.player), self._status() or _("The clock is running")
            body, offers = [Choices(self._verdicts(), "tiles")], self._resume()
        elif isinstance(card, Desafio) and card.options:
            options = tuple(self._option(*option) for option in enumerate(card.options))
            body = [Words(card.question, "card"), Choices(options, columns=2)]
            offers = [
                self.move(
                    "wrong", _("No answer"), c.Verdict(False), number=10, default=pending.stopped == "time"
                )
            ]
        elif isinstance(card, Desafio):
            body, offers = self._judged(card.question)
        else:
            assert isinstance(card, Reto)
            body, offers = self._judged(card.text)
        if not pending.stopped:
            offers.append(self.move("stop", _("Stop the clock"), c.Buzz(pending.family), default=True))
        if not self._revealed:
            body += for_the_facilitator(viewer, _solution(state))
        return Step(kicker=kicker, title=title, body=tuple(body), offers=tuple(offers), note=note.strip())
