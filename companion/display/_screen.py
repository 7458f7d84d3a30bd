"""The two kinds of screen: a `Page` fills the display, and a `Prompt` stands among the board's parts."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion._i18n import _
from companion._wording import family_name, player_name, refusal_text
from companion.buttons import LampMode, Signal
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._box import Box, Point
from companion.display._controls import Choice
from companion.display._text import heap, inline
from companion.display._ui import Ui
from companion.engine import Account, Command, Event, State, check, events

if TYPE_CHECKING:
    from companion.dice_vision import Throw
    from companion.display._app import App
    from companion.display._game import Game

WHOLE = Box(0, 0, theme.WIDTH, theme.HEIGHT)
STAGE = Box(366, 160, 1534, 508)


def crest(state: State, family: int) -> str:
    return inline(art.crest, state.edition.families[family].colour)


def family_label(state: State, family: int) -> str:
    return f"{crest(state, family)} {family_name(state, family)}"


def player_label(state: State, player: int) -> str:
    colour = state.edition.families[state.players[player].family].colour
    return f"{inline(art.pawn, colour)} {player_name(state, player)}"


def _holder(state: State, account: Account) -> str:
    if account.kind == "family":
        return crest(state, account.index)
    if account.kind == "traveller":
        return inline(art.pawn, state.edition.families[state.players[account.index].family].colour)
    return inline(art.stall) if account.kind == "bazar" else _("Bank")


def transfers(state: State, happened: Sequence[Event], *, back: bool = False) -> list[str]:
    """Which tokens to move, each as a phrase that never wraps; with `back`, to take the move back."""
    phrases, step = [], -1 if back else 1
    for moved in happened[::step]:
        if isinstance(moved, events.TokensMoved):
            source, target = (_holder(state, account) for account in (moved.source, moved.target)[::step])
            phrases.append(f"{source} → {target}: {heap(moved.tokens)}".replace(" ", "\N{NO-BREAK SPACE}"))
    return phrases


class Screen:
    """Drawn again after every input, and whenever `watch` gives something new.

    `name` names its screenshot. While `typing`, letters are text, not buzzers or shortcuts.
    """

    name = ""
    typing = False
    holds_clocks = False
    takes_repeats = False  # whether the key that has just made a move counts again at once

    def __init__(self, app: "App") -> None:
        self.app = app
        self.focus: int | None = None

    @property
    def game(self) -> "Game":
        assert self.app.game
        return self.app.game

    @property
    def state(self) -> State:
        return self.game.state

    @property
    def entering(self) -> bool:
        """Whether something has been half entered, which no clock may cut short."""
        return self is not self.app.screens[0]

    def draw(self, ui: Ui) -> None:
        raise NotImplementedError

    def watch(self) -> Hashable:
        return None

    def lamps(self) -> Sequence[LampMode] | None:
        """The buzzers' lamps, where this screen and not the game decides them."""
        return None

    def tick(self, now: float) -> None:
        """Called every frame while this screen is on top."""

    def back(self) -> None:
        """Esc: close this screen. Where there is none to go back to, the menu opens."""
        self.app.back()

    def back_choice(self) -> Choice:
        return Choice(_("Back"), self.back, "esc")

    def enter_warning(self) -> str:
        """Where an Enter out of habit would do harm, what the first one says instead of acting."""
        return ""

    def on_key(self, key: str) -> bool:
        """A first look at a key, before the controls; true if it was used."""
        return False

    def on_text(self, text: str) -> None:
        """Typed characters, while `typing`."""

    def on_signal(self, signal: Signal) -> bool:
        """A first look at a buzzer's signal; true if it was used."""
        return False

    def on_throw(self, throw: "Throw") -> None:
        """The camera has read the tray."""

    def on_drag(self, start: Point, end: Point, done: bool) -> None:
        """The pointer was pressed where there is no control, and has moved or been let go."""

    def on_leave(self) -> None:
        """This screen has been closed, by whatever route."""


class Page(Screen):
    """The game's clocks stand still while a page is open."""

    holds_clocks = True

    def frame(self, ui: Ui, title: str, subtitle: str = "") -> tuple[Box, Box]:
        """Draw the page's ground and title; gives the boxes for its body and its footer."""
        ui.bunting(Box(20, 6, 1880, 50))
        sheet = Box(40, 72, 1840, 984)
        ui.panel(sheet, theme.PAPER, 28)
        head, body = sheet.inset(44, 24).top(76, 4)
        ui.text(title, head, theme.HEADLINE, theme.ROSA, face="title")
        if subtitle:
            line, body = body.top(46)
            ui.text(subtitle, line, 32, theme.MUTED)
        foot, body = body.top(14)[1].bottom(76, 18)
        return body, foot


class Prompt(Screen):
    """Asks for the pending decision, or for one step of it."""

    def frame(self, ui: Ui, kicker: str, title: str = "") -> tuple[Box, Box]:
        """Draw the stage, whose moment it is, and what to do; gives the boxes for the body and the footer."""
        ui.panel(STAGE, theme.PAPER, 24)
        body = STAGE.inset(28, 14)
        if kicker:
            line, body = body.top(42)
            ui.text(kicker, line, 32, theme.TEAL, face="heavy")
        if title:
            line, body = body.top(72, 10)
            ui.text(title, line, theme.HEADLINE, face="heavy", narrow=True)
        foot, body = body.bottom(68, 12)
        return body, foot

    def offer(
        self,
        label: str,
        command: Command,
        key: str = "",
        *,
        detail: str = "",
        default: bool = False,
        picture: art.Picture | None = None,
    ) -> Choice:
        """A button for a command; if that is not legal, dimmed and with the reason."""
        refusal = check(self.state, command)
        return Choice(
            label,
            partial(self.game.submit, command),
            key,
            refusal_text(self.state, refusal) if refusal else detail,
            default=default and not refusal,
            dimmed=bool(refusal),
            picture=picture,
            tag=command,
        )
