"""Setting a game up: how it is played, then who plays."""

import textwrap
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from companion._i18n import _, language
from companion._wording import refusal_text
from companion.display import _theme as theme
from companion.display._controls import Choice
from companion.display._editor import EditionsPage
from companion.display._pages._families import FamiliesPage
from companion.display._screen import Page
from companion.display._ui import GAP, Ui
from companion.engine import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    USUAL_MIN_PLAYERS,
    Edition,
    HouseRules,
    State,
    check_player_count,
)

if TYPE_CHECKING:
    from companion.display._app import App

_USUAL_PLAYERS = 12
MINUTES = (5, 600)


class SetUpPage(Page):
    name = "set-up"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.count = _USUAL_PLAYERS
        self.rules = HouseRules()
        self.under_way = False
        self._adopt(app.room.edition)

    def _adopt(self, edition: Edition) -> None:
        self._edition = edition
        self._has_decks = bool(edition.desafio or edition.reto or edition.coperacha)
        self.minutes = max(1, round(edition.clocks.game_s / 60))
        self._set("own_cards", self.rules.own_cards or not self._has_decks)
        self._families: FamiliesPage | None = None
        self.focus = 0

    def _set(self, switch: str, value: object) -> None:
        self.rules = replace(self.rules, **{switch: value})

    def _next(self) -> None:
        if refusal := check_player_count(self.count):
            return self.app.say(refusal_text(State(self.app.room.edition), refusal))
        # Names already typed are kept, unless the number of players has changed.
        if not self._families or self._families.dealt != self.count:
            self._families = FamiliesPage(self.app, self)
        return self.app.push(self._families)

    def _switches(self) -> list[tuple[str, str, list[tuple[Any, str]]]]:
        cards = [(False, _("On the screen")), (True, _("Our own printed cards"))]
        return [
            ("own_cards", _("Which cards?"), cards if self._has_decks else cards[1:]),
            (
                "turn_order",
                _("Who plays next?"),
                [
                    ("seating", _("Round the table, in order")),
                    ("first_to_buzz", _("The first family to buzz")),
                ],
            ),
            (
                "market",
                _("Who may buy in a turn?"),
                [("everyone", _("Every family")), ("active_only", _("Only the family whose turn it is"))],
            ),
            (
                "strict_clock",
                _("When a turn's time runs out"),
                [(False, _("It rings, and you decide")), (True, _("The turn passes by itself"))],
            ),
            (
                "individual_winner",
                _("Of those who cross, who wins?"),
                [("richest", _("Whoever carries the most")), ("first", _("Whoever crosses first"))],
            ),
        ]

    def draw(self, ui: Ui) -> None:
        if self.app.room.edition is not self._edition:
            self._adopt(self.app.room.edition)
        body, foot = self.frame(
            ui, _("New game"), _("Step 1 of 3. Only the number of players needs your attention.")
        )
        count, minutes, *rows, under_way = body.rows(8, GAP - 4)
        ui.number(
            count,
            _("How many players?"),
            self.count,
            (MIN_PLAYERS, MAX_PLAYERS),
            partial(setattr, self, "count"),
            tag="players",
            most_typed=99,
        )
        ui.number(
            minutes,
            _("How many minutes?"),
            self.minutes,
            MINUTES,
            partial(setattr, self, "minutes"),
            step=5,
            tag="minutes",
        )
        for row, (switch, label, options) in zip(rows, self._switches(), strict=True):
            ui.choose(
                row, label, options, getattr(self.rules, switch), partial(self._set, switch), tag=switch
            )
        starts = [(False, _("From the beginning")), (True, _("The game is already under way on the table"))]
        ui.choose(
            under_way,
            _("Where do we start?"),
            starts,
            self.under_way,
            partial(setattr, self, "under_way"),
            tag="under_way",
        )
        note, colour = _("↑ ↓ choose a line, and ← → change it."), theme.MUTED
        if MIN_PLAYERS <= self.count < USUAL_MIN_PLAYERS:
            note, colour = (
                _(
                    "Seven can play, but one family will have a single member. The game is best with 8 or "
                    "more."
                ),
                theme.ALARM,
            )
        name = textwrap.shorten(self._edition.in_language(language()).name, 30, placeholder="…")
        choices = [
            Choice(name, lambda: self.app.push(EditionsPage(self.app)), "e", tag="editions"),
            self.back_choice(),
            Choice(_("Next"), self._next, default=True, tag="next"),
        ]
        ui.footer(foot, choices, note, colour)
