"""The game's menu, and the small pages behind it."""

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from companion._i18n import _, ngettext
from companion._wording import family_name, listed, points_label, tile_name
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._controls import LIST_KEYS, Choice
from companion.display._dialogs import AreYouSure
from companion.display._kit import KitPage
from companion.display._pages._correction import CorrectionPage
from companion.display._pages._history import HistoryPage
from companion.display._pages._setup import MINUTES
from companion.display._pages._start import language_choice, leave, leaving_choices
from companion.display._screen import Page, Screen
from companion.display._teaching import IntroPage, RulePage
from companion.display._text import heap
from companion.display._ui import GAP, Ui
from companion.engine import FAMILIES, Tile, commands
from companion.table import DEBRIEF_S, rounds_that_fit

if TYPE_CHECKING:
    from companion.display._app import App

_SHORT = 70


class MenuPage(Page):
    name = "menu"

    def _opens(self, page: Callable[["App"], Screen]) -> Callable[[], None]:
        return lambda: self.app.push(page(self.app))

    def _ask_to_end(self) -> None:
        detail = _("The points are counted as they stand. This can be undone.")
        self.app.push(
            AreYouSure(self.app, _("End the game now?"), detail, partial(self.game.play, commands.EndGame()))
        )

    def _gist(self, move: int) -> str:
        if not 1 < move <= self.game.table.length:
            return ""
        story = self.game.summary(move)
        return story if len(story) <= _SHORT else story[:_SHORT].rsplit(" ", 1)[0] + " …"

    def draw(self, ui: Ui) -> None:
        app, game = self.app, self.game
        body, foot = self.frame(ui, _("Menu"), _("The clocks stand still while the menu is open."))
        undone, redone, over = self._gist(game.position), self._gist(game.position + 1), self.state.finished
        choices = [
            Choice(_("Undo"), game.undo, "f5", undone, dimmed=not undone),
            Choice(_("Redo"), game.redo, "f6", redone, dimmed=not redone),
            Choice(_("History"), self._opens(HistoryPage), "f3", _("Go back to any move")),
            Choice(
                _("Correct"), self._opens(CorrectionPage), "f2", _("Tokens, rooms, clocks, who came or left")
            ),
            Choice(
                _("Time and pace"),
                self._opens(PacePage),
                "1",
                _("Length, last round, time to leave"),
                tag="pace",
            ),
            Choice(
                _("Break a Coltán"),
                self._opens(ColtanPage),
                "2",
                _("For one token of each colour"),
                dimmed=over,
                tag="coltan",
            ),
            Choice("Tabla de Valores", self._opens(PricesPage), "3", _("Prices and points"), tag="prices"),
            Choice(_("The rule for this step"), self._opens(RulePage), "f1"),
            Choice(_("How to play"), self._opens(IntroPage), "4", tag="intro"),
            Choice(_("Buzzers and camera"), self._opens(KitPage), "5", tag="kit"),
            Choice(_("Sound: off") if app.room.settings.muted else _("Sound: on"), app.toggle_mute, "f8"),
            language_choice(app),
            Choice(
                _("End the game"), self._ask_to_end, "6", _("Count the points now"), dimmed=over, tag="end"
            ),
            Choice(
                _("Start screen"),
                partial(leave, app, app.close_game),
                "7",
                _("The game stays saved"),
                tag="home",
            ),
        ]
        ui.buttons(body, choices, 3)
        ui.footer(
            foot, [*leaving_choices(app), Choice(_("Back to the game"), self.back, "esc", default=True)]
        )


class PacePage(Page):
    name = "pace"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        room_s = self.game.table.room_s
        self._was = round(self.state.length_s / 60), 0 if room_s is None else max(1, math.ceil(room_s / 60))
        self.minutes, self.room_minutes = self._was
        self.focus = 0

    def _apply(self) -> None:
        game = self.game
        if self.state.finished and (self.minutes, self.room_minutes) != self._was:
            return self.app.say(_("The game is over. To play on, undo its ending first, with F5."))
        if self.minutes != self._was[0] and self.minutes * 60 <= game.table.played_s:
            return self.app.say(
                _(
                    "That is the whole game's length, and {n} min have been played already.",
                    n=int(game.table.played_s // 60),
                )
            )
        if self.room_minutes != self._was[1]:
            if 0 < self.room_minutes * 60 <= DEBRIEF_S:
                return self.app.say(
                    _("That leaves no time to play: {n} minutes are kept for the debrief.", n=DEBRIEF_S // 60)
                )
            game.table.leave_room_in(self.room_minutes * 60 or None)
        if self.minutes != self._was[0]:
            game.play(commands.Correct(length_s=self.minutes * 60))
        return self.back()

    def draw(self, ui: Ui) -> None:
        table = self.game.table
        body, foot = self.frame(
            ui,
            _("Time and pace"),
            ngettext(
                "{n} minute has been played.", "{n} minutes have been played.", int(table.played_s // 60)
            ),
        )
        length, room, note, pace, last = body.rows(5, GAP * 2, 100)
        ui.number(
            length,
            _("The game lasts, in minutes"),
            self.minutes,
            MINUTES,
            partial(setattr, self, "minutes"),
            step=5,
            tag="minutes",
        )
        ui.number(
            room,
            _("Minutes until we must leave the room"),
            self.room_minutes,
            (0, MINUTES[1]),
            partial(setattr, self, "room_minutes"),
            step=5,
            shown="" if self.room_minutes else _("No limit"),
            tag="room",
        )
        ui.text(
            _(
                "That limit runs through pauses and undos, and stops play {n} minutes early for the debrief.",
                n=DEBRIEF_S // 60,
            ),
            note,
            32,
            theme.MUTED,
            top=True,
        )
        rounds = rounds_that_fit(table)
        if rounds is None:
            forecast = _("The pace is known after the first round.")
        else:
            forecast = ngettext(
                "At this pace, {n} more round fits after this one.",
                "At this pace, {n} more rounds fit after this one.",
                rounds,
            )
        ui.text(forecast, pace, theme.LARGE, theme.TEAL, face="heavy")
        label = (
            _("This is not the last round after all")
            if self.state.last_round
            else _("Announce that this is the last round")
        )
        detail = _("It is played to its end, so that every family has as many turns")
        ui.button(last, Choice(label, self.game.toggle_last_round, "f7", detail))
        ui.footer(foot, [self.back_choice(), Choice(_("Apply"), self._apply, default=True, tag="apply")])


class ColtanPage(Page):
    name = "coltan"

    def draw(self, ui: Ui) -> None:
        state = self.state
        body, foot = self.frame(
            ui, _("Break a Coltán"), _("It becomes one token of each colour, and cannot be changed back.")
        )
        choices = [
            Choice(
                family_name(state, f),
                partial(self.game.play, commands.BreakColtan(f)),
                str(f + 1),
                heap(held.tokens),
                dimmed=not held.tokens.coltan,
                picture=(art.crest, state.edition.families[f].colour),
                tag=commands.BreakColtan(f),
            )
            for f, held in zip(FAMILIES, state.families, strict=True)
        ]
        ui.tiles(body.middle(body.w, 360), choices)
        ui.footer(foot, [self.back_choice()])


class PricesPage(Page):
    name = "prices"

    def _needs(self, tile: Tile) -> str:
        tiles = self.state.edition.tiles
        rooms = tile.needs_rooms
        named = list(tile.needs)
        if (all_rooms := {n for n, other in enumerate(tiles) if other.kind == "room"}) and all_rooms <= set(
            named
        ):
            rooms, named = len(all_rooms), [n for n in named if n not in all_rooms]
        parts = [ngettext("{n} room", "{n} rooms", rooms)] if rooms else []
        parts += (
            [tile_name(self.state, n) for n in named]
            if len(named) <= 2
            else [", ".join(LIST_KEYS[n].upper() for n in named)]
        )
        return _("Needs: {what}", what=listed(parts)) if parts else ""

    def draw(self, ui: Ui) -> None:
        tiles = self.state.edition.tiles
        body, foot = self.frame(ui, "Tabla de Valores")
        for number, (tile, row) in enumerate(zip(tiles, body.rows(len(tiles), 4, 90), strict=True)):
            ui.panel(row, theme.SAND if number % 2 else theme.WHITE, 10)
            name, rest = row.inset(16, 0).left(440, GAP)
            price, rest = rest.left(480, GAP)
            points, needs = rest.right(220, GAP)
            ui.text(f"{LIST_KEYS[number].upper()} · {tile_name(self.state, number)}", name, 42, face="heavy")
            ui.text(heap(tile.price), price, 42)
            ui.text(self._needs(tile), needs, 32, theme.MUTED)
            worth = _("Wins") if tile.kind == "yacht" else points_label(tile.points)
            ui.text(worth, points, theme.BODY, align="right")
        ui.footer(foot, [Choice(_("Back"), self.back, "esc", default=True)])
