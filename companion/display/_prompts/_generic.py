"""Prompts that serve several decisions."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from companion._i18n import _
from companion._wording import narrate
from companion.display import _theme as theme
from companion.display._box import Box
from companion.display._controls import DIGITS, LIST_KEYS, Action, Choice
from companion.display._screen import Prompt
from companion.display._ui import Ui
from companion.engine import Refusal, legal_commands, play

if TYPE_CHECKING:
    from companion.display._app import App

# Wording is made at each drawing, so that it follows a change of language.
Heading = Callable[[], tuple[str, str]]


def first_as_default(choices: Sequence[Choice]) -> list[Choice]:
    """Let Enter take the first choice that is legal."""
    first = next((choice for choice in choices if not choice.dimmed), None)
    return [replace(choice, default=choice is first) for choice in choices]


def lay_out(ui: Ui, box: Box, choices: Sequence[Choice]) -> None:
    """As large as their number allows."""
    if len(choices) <= 4:
        ui.tiles(box, choices, 42)
    else:
        ui.buttons(box, choices, 3 if len(choices) <= 9 else 4 if len(choices) <= 12 else 6, 32)


class Pick(Prompt):
    """One of a list. `heading` gives the kicker and the title."""

    def __init__(
        self, app: "App", name: str, heading: Heading, choices: Callable[[], Sequence[Choice]]
    ) -> None:
        super().__init__(app)
        self.name, self._heading, self._choices = name, heading, choices

    def draw(self, ui: Ui) -> None:
        body, foot = self.frame(ui, *self._heading())
        lay_out(ui, body, first_as_default(self._choices()))
        ui.footer(foot, [self.back_choice()])


class Confirm(Prompt):
    name = "warning"

    def __init__(self, app: "App", text: str, proceed: Action) -> None:
        super().__init__(app)
        self._text, self._proceed = text, proceed

    def draw(self, ui: Ui) -> None:
        body, foot = self.frame(ui, _("Before you go on"))
        ui.panel(body, theme.MARIGOLD)
        ui.text(self._text, body.inset(40, 16), theme.HEADLINE, align="centre", face="heavy")
        ui.footer(foot, [self.back_choice(), Choice(_("Do it"), self._proceed, default=True, tag="confirm")])


class NumberPrompt(Prompt):
    """A typed number. Until a digit is typed, Enter takes `usual`."""

    def __init__(
        self,
        app: "App",
        name: str,
        heading: Heading,
        usual: int | None,
        accept: Callable[[int], object],
        unit: str = "",
    ) -> None:
        super().__init__(app)
        self.name, self._heading, self._usual, self._accept, self._unit = name, heading, usual, accept, unit
        self._typed = ""

    @property
    def entering(self) -> bool:
        return super().entering or bool(self._typed)

    def _type(self, digit: str) -> None:
        self._typed = (self._typed + digit)[:3]

    def _erase(self) -> None:
        self._typed = self._typed[:-1]

    def _enter(self) -> None:
        value, self._typed = int(self._typed) if self._typed else self._usual, ""
        if value is None:
            self.app.say(_("Type the number first."))
        else:
            self._accept(value)

    def draw(self, ui: Ui) -> None:
        body, foot = self.frame(ui, *self._heading())
        field, pad = body.left(460, 40)
        ui.framed(field, theme.WHITE, theme.ROSA, 5)
        shown = self._typed or ("?" if self._usual is None else str(self._usual))
        ui.text(
            shown + self._unit, field, 128, theme.INK if self._typed else theme.MUTED, "centre", face="heavy"
        )
        for cell, digit in zip(pad.grid(10, 5, 14), DIGITS, strict=True):
            ui.key(cell, Choice(digit, partial(self._type, digit), digit), theme.HEADLINE)
        choices = [
            Choice(_("Erase"), self._erase, "backspace"),
            Choice(_("Accept"), self._enter, default=True, tag="accept"),
        ]
        ui.footer(foot, choices if self is self.app.screens[0] else [self.back_choice(), *choices])


class PlainPrompt(Prompt):
    """The engine's legal commands as a bare list, for when a decision's own prompt keeps failing."""

    name = "plain"

    def draw(self, ui: Ui) -> None:
        body, foot = self.frame(ui, _("Choose what happened at the table"))
        choices = []
        for key, command in zip(LIST_KEYS[:24], legal_commands(self.state)[::-1], strict=False):
            outcome = play(self.state, command)
            assert not isinstance(outcome, Refusal)
            label = narrate(self.state, outcome[1], outcome[0])[0]
            choices.append(Choice(label, partial(self.game.play, command), key, tag=command))
        ui.buttons(body, first_as_default(choices), 2 if len(choices) <= 8 else 4, theme.NOTE)
        ui.footer(foot, [self.back_choice()])
