"""Reading a card, answering it, and the steps of a Coperacha. Nothing secret is drawn before its time."""

from dataclasses import replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING

import pygame

from companion._i18n import _
from companion._wording import LETTERS, card_name, drawn_card, share_text, value_text
from companion.buttons import Pressed, Signal
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._box import Box
from companion.display._controls import Choice
from companion.display._prompts._generic import NumberPrompt
from companion.display._screen import Prompt, crest, family_label, player_label
from companion.display._ui import Ui
from companion.engine import USUAL_SHARES, Coperacha, Desafio, Reto, Share, State, card_seconds
from companion.engine import commands as c
from companion.engine import decisions as d

if TYPE_CHECKING:
    from companion.display._app import App

_SHARES = (*USUAL_SHARES, Share(1, 2), Share(1, 4))
_USUAL_CONTRIBUTION = 2


@lru_cache(maxsize=1)
def _qr_code(text: str, side: int) -> pygame.Surface:
    import segno

    rows = [bytes(row) for row in segno.make_qr(text, error="l", encoding="utf-8").matrix_iter(border=3)]
    image = pygame.image.frombytes(b"".join(rows), (len(rows), len(rows)), "P")
    image.set_palette([theme.WHITE, (0, 0, 0)])
    return pygame.transform.scale_by(image, max(1, side // len(rows)))


def _kicker(state: State, player: int) -> str:
    assert state.card
    return f"{card_name(state.card.kind)} · {player_label(state, player)}"


def _prize(state: State, share: Share) -> str:
    return _(
        "Prize: {share} of the Bazar, now {tokens}.",
        share=share_text(share),
        tokens=value_text(share.of(state.bazar.value)),
    )


def _silence() -> str:
    return _("Everyone else keeps silent.")


def _cataclysm(prompt: Prompt) -> list[Choice]:
    state = prompt.state
    if not state.rules.own_cards or state.cataclysm_came:
        return []
    return [replace(prompt.offer(_("It is the Cataclismo"), c.DrawCataclysm(), "x"), detail="")]


class ReadPrompt(Prompt):
    def __init__(self, app: "App", pending: d.ReadCard) -> None:
        super().__init__(app)
        assert self.state.card
        self._pending, self._kind = pending, self.state.card.kind
        self.name = f"read-{self._kind}"
        card = self.state.drawn_card
        self._has_secret = isinstance(card, Reto) and bool(card.secret)

    def watch(self) -> bool:
        """Whether the secret is being peeked at."""
        return self._has_secret and self.app.room.buzzers.held(self._pending.family)

    def tick(self, now: float) -> None:
        self.app.room.buzzers.allow_hold([self._pending.family] if self._has_secret else [])

    def on_leave(self) -> None:
        self.app.room.buzzers.allow_hold([])

    def on_signal(self, signal: Signal) -> bool:
        return self._has_secret and isinstance(signal, Pressed) and signal.seat == self._pending.family

    def _ask_seconds(self) -> None:
        self.app.push(
            NumberPrompt(
                self.app,
                "reto-seconds",
                lambda: (
                    _kicker(self.state, self._pending.player),
                    _("How many seconds does the card give?"),
                ),
                card_seconds(self.state),
                lambda seconds: self.game.play(c.StartClock(seconds)),
                " s",
            )
        )

    def _secret(self, ui: Ui, body: Box, card: Reto) -> Box:
        assert self.state.card and self.state.card.index is not None
        corner, body = body.right(330, 24)
        if self.watch():
            ui.panel(corner, theme.MARIGOLD)
            ui.text(card.secret, corner.inset(14), theme.BODY, align="centre", face="heavy")
        else:
            area = ui.rect(corner)
            code = _qr_code(card.secret, min(area.size))
            ui.surface.blit(code, code.get_rect(center=area.center))
        line, body = body.bottom(104, 6)
        how = _(
            "Only the representative sees the secret: scan the code, or look up number {n} on the printed "
            "list, or hold the buzzer (key {key}) down while the others turn their backs.",
            n=self.state.card.index + 1,
            key=self.app.room.buzzers.key_names[self._pending.family],
        )
        ui.text(how, line, theme.NOTE, theme.TEAL)
        return body

    def draw(self, ui: Ui) -> None:
        state, card = self.state, drawn_card(self.state)
        start = self.offer(_("Start the {n} seconds", n=card_seconds(state)), c.StartClock(), default=True)
        choices, note = [*_cataclysm(self), start], _silence()
        body, foot = self.frame(ui, _kicker(state, self._pending.player))
        if isinstance(card, Desafio):
            text = card.question
            note = _("Read it out; the options come with the clock.") + " " + note
        elif isinstance(card, Reto):
            text, note = card.text, _prize(state, card.share)
            if card.secret:
                body = self._secret(ui, body, card)
                note += " " + _("If it is drawn: no letters or numbers.")
        elif self._kind == "desafio":
            text = _("Draw a Desafío card and read out its question.")
        else:
            text = _("Draw a Reto card and hand it to the representative.")
            if len(state.at_home(self._pending.family)) == 1:
                text += " " + _("Skip any that needs a partner.")
            note = _("If it is drawn: no letters or numbers.")
            choices.insert(-1, Choice(_("Other time"), self._ask_seconds, "t"))
        ui.text(text, body, theme.HEADLINE, align="centre", face="heavy")
        ui.footer(foot, choices, note)


class AnswerPrompt(Prompt):
    def __init__(self, app: "App", pending: d.Answer) -> None:
        super().__init__(app)
        assert self.state.card
        self._pending, self._kind = pending, self.state.card.kind
        self.name = "rebote" if pending.rebote else f"answer-{self._kind}"
        self._revealed = pending.stopped == "time"

    @property
    def _solution(self) -> str:
        card = drawn_card(self.state)
        return card.solution or card.secret if isinstance(card, Reto) else ""

    @property
    def _answer_awaited(self) -> bool:
        """A family that has buzzed gives its answer before the room sees the solution."""
        return self._pending.stopped == "buzz" and bool(self._solution) and not self._revealed

    def on_key(self, key: str) -> bool:
        """The digits answer a question as the letters do, for a number pad."""
        card = self.state.drawn_card
        if isinstance(card, Desafio) and key in "1234"[: len(card.options)]:
            self.game.play(c.Letter(int(key) - 1))
            return True
        return False

    def enter_warning(self) -> str:
        if self._pending.stopped == "buzz" and isinstance(self.state.drawn_card, Desafio):
            return _("Press the letter that they said. If they said none, press Enter again.")
        return ""

    def _status(self) -> str:
        pending = self._pending
        if pending.stopped:
            return _("Time is up!") if pending.stopped == "time" else _("Clock stopped: answer now!")
        return _("Rebote! For 2 tokens") if pending.rebote else ""

    def _verdicts(self) -> list[Choice]:
        stopped = self._pending.stopped
        yes, no = (_("Right"), _("Wrong")) if self._kind == "desafio" else (_("Passed"), _("Failed"))
        return [
            self.offer(
                yes,
                c.Verdict(True),
                "1",
                default=stopped == "buzz" and not self._answer_awaited,
                picture=(art.badge, "yes", theme.LEAF),
            ),
            self.offer(
                no, c.Verdict(False), "2", default=stopped == "time", picture=(art.badge, "no", theme.ALARM)
            ),
        ]

    def _options(self, ui: Ui, body: Box, card: Desafio) -> None:
        grid, body = body.bottom(164, 8)
        ui.text(card.question, body, theme.HEADLINE, align="centre", face="heavy")
        choices = [
            replace(self.offer(text, c.Letter(n), LETTERS[n].lower()), dimmed=n == self._pending.missed)
            for n, text in enumerate(card.options)
        ]
        ui.buttons(grid, choices, 2, 42)

    def _reto(self, ui: Ui, body: Box, card: Reto) -> None:
        if self._revealed and self._solution:
            line, body = body.bottom(128, 10)
            ui.panel(line, theme.MARIGOLD)
            ui.text(
                _("Solution: {text}", text=self._solution),
                line.inset(24, 4),
                theme.LARGE,
                align="centre",
                face="heavy",
            )
        ui.text(card.text, body, theme.HEADLINE, align="centre", face="heavy")

    def draw(self, ui: Ui) -> None:
        state, pending, card = self.state, self._pending, drawn_card(self.state)
        kicker = _kicker(state, pending.player)
        choices = (
            [] if pending.stopped else [self.offer(_("Stop the clock"), c.Buzz(pending.family), default=True)]
        )
        note = (
            ""
            if pending.stopped
            else _("The buzzer of {crest} stops the clock.", crest=crest(state, pending.family))
        )
        if self._kind == "desafio":
            note = f"{note} {_silence()}".strip()
        if card is None:
            body, foot = self.frame(ui, kicker, self._status() or _("The clock is running"))
            ui.tiles(body, self._verdicts(), theme.HEADLINE)
            return ui.footer(foot, choices, note)
        body, foot = self.frame(ui, " · ".join(filter(None, (kicker, self._status()))))
        if isinstance(card, Desafio):
            self._options(ui, body, card)
            choices.insert(
                0, self.offer(_("No answer"), c.Verdict(False), "n", default=bool(pending.stopped))
            )
        elif isinstance(card, Reto):
            self._reto(ui, body, card)
            if self._answer_awaited:
                reveal = partial(setattr, self, "_revealed", True)
                choices = [Choice(_("Show the solution"), reveal, default=True, tag="reveal")]
            choices, note = [*self._verdicts(), *choices], note or _prize(state, card.share)
        return ui.footer(foot, choices, note)


class PledgePrompt(Prompt):
    name = "coperacha"

    def __init__(self, app: "App", pending: d.AskPledges) -> None:
        super().__init__(app)
        self._pending = pending
        self._yes: set[int] = set()

    @property
    def entering(self) -> bool:
        return bool(self._yes)

    def on_signal(self, signal: Signal) -> bool:
        if (
            not isinstance(signal, Pressed)
            or signal.seat not in self._pending.families
            or self.game.table.paused
        ):
            return False
        self._yes.add(signal.seat)
        self.app.chime(f"buzz{signal.seat}")
        return True

    def draw(self, ui: Ui) -> None:
        state, card = self.state, drawn_card(self.state)
        body, foot = self.frame(ui, f"Coperacha · {family_label(state, self._pending.family)}")
        line, body = body.top(44)
        reward = _("Whoever joins gets an award and two actions in each of their next two turns.")
        ui.text(reward, line, theme.BODY, theme.ROSA)
        row, body = body.bottom(96, 6)
        printed = _("Draw a Coperacha card and read out its project, and nothing else.")
        ui.text(
            card.project if isinstance(card, Coperacha) else printed,
            body,
            theme.HEADLINE,
            align="centre",
            face="heavy",
        )
        choices = [
            Choice(
                family_label(state, family),
                partial(self._yes.symmetric_difference_update, {family}),
                str(family + 1),
                _("Yes, we are in!") if family in self._yes else _("No"),
                selected=family in self._yes,
                tag=("pledge", family),
            )
            for family in sorted(self._pending.families)
        ]
        ui.buttons(row, choices, max(1, len(choices)), 32)
        pledge = c.Pledge(tuple(family for family in self._pending.families if family in self._yes))
        done = self.offer(_("Everyone has answered"), pledge, default=True)
        ui.footer(
            foot, [*_cataclysm(self), done], _("To join, press your buzzer. The cost is revealed afterwards.")
        )


def contribution_prompt(app: "App", pending: d.AskContribution) -> Prompt:
    assert app.game
    game = app.game
    return NumberPrompt(
        app,
        "contribution",
        lambda: (
            f"Coperacha · {family_label(game.state, pending.family)}",
            _("How many tokens does each family give?"),
        ),
        _USUAL_CONTRIBUTION,
        lambda value: game.play(c.EnterContribution(value)),
    )


class SharePrompt(Prompt):
    name = "share"

    def __init__(self, app: "App", pending: d.AskShare) -> None:
        super().__init__(app)
        self._family = pending.family

    def _heading(self) -> tuple[str, str]:
        assert self.state.card
        kicker = f"{card_name(self.state.card.kind)} · {family_label(self.state, self._family)}"
        return kicker, _("What share of the Bazar does the card give?")

    def _ask_percentage(self) -> None:
        def accept(percent: int) -> None:
            self.game.play(c.EnterShare(Share(percent, 100)))

        self.app.push(NumberPrompt(self.app, "share-percent", self._heading, None, accept, "%"))

    def draw(self, ui: Ui) -> None:
        body, foot = self.frame(ui, *self._heading())
        bazar = self.state.bazar.value
        choices = [
            self.offer(
                share_text(share),
                c.EnterShare(share),
                str(n + 1),
                detail=value_text(share.of(bazar)),
                default=not n,
            )
            for n, share in enumerate(_SHARES)
        ]
        ui.tiles(body, choices, theme.HEADLINE)
        ui.footer(foot, [Choice(_("Another percentage"), self._ask_percentage, "6", tag="percent")])
