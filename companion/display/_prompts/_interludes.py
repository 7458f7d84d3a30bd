"""A look at what just happened, over the next prompt."""

from typing import TYPE_CHECKING

from companion._i18n import _
from companion._wording import family_names, narrate
from companion.debrief import watch_task
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._controls import Choice
from companion.display._prompts._dice import draw_hands, draw_photo
from companion.display._screen import Prompt, transfers
from companion.display._ui import Ui
from companion.engine import Event, decisions, dice_wanted
from companion.engine import events as ev

if TYPE_CHECKING:
    from companion.buttons import Signal
    from companion.dice_vision import Throw
    from companion.display._app import App


LATE_ENTER_S = 1.5  # after a throw has left the screen, an Enter may still be meant for it


class Interlude(Prompt):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.before, move, _after = self.game.table.move(self.game.position)
        self.events = move.events

    @property
    def entering(self) -> bool:
        return False

    def story(self, *kinds: type) -> list[str]:
        """The move's sentences, or those of some kinds of event."""
        events = [event for event in self.events if not kinds or isinstance(event, kinds)]
        return narrate(self.before, events, self.state, transfers=False) if events else []

    def go_on(self) -> list[Choice]:
        return [Choice(_("Go on"), self.back, default=True, tag="go on")]


class ThrowShown(Interlude):
    """It goes by itself. Where another throw follows, typing that can begin at once."""

    name = "throw"
    takes_repeats = True
    seconds = 2.5

    def __init__(self, app: "App", thrown: ev.DiceThrown, throw: "Throw | None") -> None:
        super().__init__(app)
        self._thrown, self._throw = thrown, throw
        self._ends_at = app.room.clock() + self.seconds

    def tick(self, now: float) -> None:
        if now >= self._ends_at:
            self.app.pop()
            self.app.input.guard(now, LATE_ENTER_S)

    def on_key(self, key: str) -> bool:
        if key in ("enter", "esc"):
            return False
        self.app.pop()
        if dice_wanted(self.state):
            self.app.redraw()
            self.app.input.press(key)
        return True

    def on_signal(self, signal: "Signal") -> bool:
        if not self.app.screens[0].on_signal(signal):
            return False
        self.app.pop()
        return True

    def draw(self, ui: Ui) -> None:
        outcome = self.story(ev.StarterChosen, ev.RepresentativeChosen, ev.Travelled)
        again = (
            _("Now the second throw")
            if isinstance(self.before.pending, decisions.Travel)
            else _("It takes another throw")
        )
        kicker = _("The camera read") if self._throw else _("The dice show")
        if isinstance(self.before.pending, decisions.Travel) and self.before.pending.first:
            kicker += " · " + _("the first throw was {n}", n=self.before.pending.first)
        body, foot = self.frame(ui, kicker, outcome[0] if outcome else again)
        if self._throw:
            photo, body = body.right(490, 14)
            draw_photo(ui, photo, self._throw)
        draw_hands(ui, body, self.before, self._thrown.faces)
        ui.footer(foot, self.go_on(), _("This goes on by itself."))


class Announcement(Interlude):
    """It waits to be read out, and for its tokens to be moved."""

    holds_clocks = True

    def __init__(self, app: "App", name: str, event: Event, picture: art.Picture) -> None:
        super().__init__(app)
        self.name, self._event, self._picture = name, event, picture

    def _detail(self) -> str:
        match self._event:
            case ev.CataclysmStruck():
                losers = [event.family for event in self.events if isinstance(event, ev.TilesLost)]
                ruins = (
                    _(
                        "With no búnker, {families} lose all they built.",
                        families=family_names(self.state, losers),
                    )
                    if losers
                    else ""
                )
                return f"{ruins} " + _(
                    "Every family loses half its tokens. Travellers lose their haul and start again."
                )
            case ev.Crossed(player):
                return _("Your task from now on: {task}", task=watch_task(self.state, player))
            case ev.Disbanded():
                return _("Everyone at home goes to square 0, and can only race to cross.")
            case ev.CameHome(first=first):
                brings = (
                    _("With the haul, and the whole Bazar!") if first else _("With the haul, and 1 Coltán.")
                )
                return f"{brings}\n{'     '.join(transfers(self.state, self.events))}"
            case ev.Awarded():
                return _(
                    "Hand out the award tokens. These families get two actions in each of their next two "
                    "turns."
                )
            case ev.LastRoundCalled():
                return _("The game ends when this round is complete, so every family has had as many turns.")
        return " ".join(self.story(type(self._event))[1:]) or _("No tokens move.")

    def _headline(self) -> str:
        if isinstance(self._event, ev.Awarded):
            families = [event.family for event in self.events if isinstance(event, ev.Awarded)]
            return _("Award for {family}.", family=family_names(self.state, families))
        return self.story(type(self._event))[0]

    def draw(self, ui: Ui) -> None:
        body, foot = self.frame(ui, "")
        picture, body = body.left(320, 24)
        ui.picture(self._picture, picture.centre, 250)
        headline, detail = body.top(body.h * 0.46)
        grim = isinstance(self._event, ev.CataclysmStruck | ev.Disbanded)
        ui.text(
            self._headline(), headline, 96 if grim else 68, theme.ALARM if grim else theme.ROSA, face="heavy"
        )
        ui.text(self._detail().strip(), detail, theme.LARGE, top=True)
        ui.footer(foot, self.go_on())


def _announced(event: Event, rebote_follows: bool) -> tuple[str, art.Picture] | None:
    match event:
        case ev.CataclysmStruck():
            return "cataclysm", (art.bolt,)
        case ev.Disbanded():
            return "disbanded", (art.badge, "no", theme.ALARM)
        case ev.Crossed():
            return "crossed", (art.gate,)
        case ev.CameHome():
            return "homecoming", (art.stall,)
        case ev.Awarded():
            return "awards", (art.award,)
        case ev.LastRoundCalled(on=True):
            return "last-round", (art.flag, theme.ROSA)
        case ev.Answered(right=False) if not rebote_follows:
            return "missed", (art.badge, "no", theme.ALARM)
    return None


def interlude_for(app: "App", throw: "Throw | None") -> Interlude | None:
    """What to show of the move just made, if anything."""
    assert app.game
    _before, move, state = app.game.table.move(app.game.position)
    if state.finished:
        return None
    for event in move.events:
        if found := _announced(event, isinstance(state.pending, decisions.Answer)):
            return Announcement(app, found[0], event, found[1])
    thrown = next((event for event in move.events if isinstance(event, ev.DiceThrown)), None)
    return ThrowShown(app, thrown, throw) if thrown else None
