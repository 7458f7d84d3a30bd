"""C12: while two people answer a Desafío, everyone else guesses. Not even this phone shows the guess."""

from functools import partial

from companion._i18n import L_, _
from companion._wording import card_name, drawn_card
from companion.engine import Desafio, check
from companion.engine import commands as c
from companion.engine import decisions as d
from companion.screens.player._playing import Buzzing, options_left
from companion.table import may_guess
from companion.ui import Block, Choices, Offer, Step, Viewer, Words


class Guessing(Buzzing):
    """Those at home in the answering family keep their buzzer."""

    name = "guess"
    _changing = False

    def _guess(self, option: int) -> None:
        if not self.flow.may_act():
            return
        if self.game.table.guess(self.player, option):
            self._changing = False
        else:
            self.flow.say(L_("Too late: the screen had changed, so that did not count."))

    def _option(self, n: int, text: str) -> Offer:
        return self.offer(f"guess:{n}", text, partial(self._guess, n), number=n + 1)

    def step(self, viewer: Viewer) -> Step:
        state, pending, card = self.state, self.state.pending, drawn_card(self.state)
        assert isinstance(card, Desafio) and isinstance(pending, d.Answer)
        guesses = self.game.table.guesses
        guessed = bool(guesses and self.player in dict(guesses.made))
        allowed = may_guess(state, guesses, self.player)
        body: list[Block] = [Words(card.question, "card")]
        if allowed and (self._changing or not guessed):
            title = _("What do you say?")
            body.append(options_left(card, pending, self._option))
        elif guessed:
            title = _("Your guess is in")
            body.append(Words(_("It stays hidden until the card is settled."), "large"))
            if allowed:
                change = self.offer("change", _("Change my guess"), partial(setattr, self, "_changing", True))
                body.append(Choices((change,), "row"))
        else:
            title = _("No more guesses: this answer has been seen")
        if self.me.place == "home" and not check(state, c.Buzz(self.me.family)):
            body.append(self.buzzer(_("Stop the clock")))
        return Step(
            kicker=f"{self.who} · {card_name('desafio')}",
            title=title,
            body=tuple(body),
            note=_("Guess in silence. It counts for you alone, and moves no token."),
        )
