"""Who is in which family, with which role and name."""

from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from companion._emblems import FILL, ON_FILL
from companion._i18n import _
from companion._wording import refusal_text, role_name
from companion.display import _theme as theme
from companion.display._box import Box
from companion.display._controls import Choice
from companion.display._dialogs import TextPage
from companion.display._kit import KitPage
from companion.display._pages._correction import CorrectionPage, role_options
from companion.display._screen import Page, family_label
from companion.display._ui import GAP, Ui
from companion.engine import (
    FAMILIES,
    MAX_NAME,
    ROLES,
    Player,
    Role,
    State,
    check_players,
    deal_family,
    deal_players,
    shuffled_start,
)

if TYPE_CHECKING:
    from companion.display._app import App
    from companion.display._pages._setup import SetUpPage


class FamiliesPage(Page):
    """Until they are named, players go by the numbers that they count off round the room."""

    name = "families"

    def __init__(self, app: "App", set_up: "SetUpPage") -> None:
        super().__init__(app)
        self._set_up = set_up
        self._table = State(app.room.edition)
        self.dealt = set_up.count
        self._seating = list(FAMILIES)
        self._players: list[Player] = []
        self._numbers: list[int] = []
        self._draw_lots(self.dealt)

    def _draw_lots(self, count: int) -> None:
        rng = self.app.room.rng
        names = [player.name for player in self._players] or [""] * count
        self._players = [
            replace(p, name=name)
            for p, name in zip(deal_players(count, rng), rng.sample(names, count), strict=True)
        ]
        self._numbers = rng.sample(range(1, count + 1), count)

    def _resize(self, family: int, size: int) -> None:
        """For a table that drew from a real bag."""
        names = [player.name for player in self._players if player.family == family] + [""] * size
        members = deal_family(family, max(1, size), self.app.room.rng)
        others = [player for player in self._players if player.family != family]
        self._players = sorted(
            [*others, *(replace(p, name=name) for p, name in zip(members, names, strict=False))],
            key=lambda p: p.family,
        )
        self._numbers = list(range(1, len(self._players) + 1))

    def _set_role(self, player: int, role: tuple[Role, bool]) -> None:
        self._players[player] = replace(self._players[player], role=role[0], female=role[1])

    def _ask_name(self, player: int, then_the_rest: bool = False) -> None:
        def accept(name: str) -> None:
            self._players[player] = replace(self._players[player], name=name)
            if then_the_rest and self._numbers[player] < len(self._players):
                self._ask_name(self._numbers.index(self._numbers[player] + 1), then_the_rest)

        person = self._players[player]
        title = _("Name of player {n}", n=self._numbers[player])
        self.app.push(
            TextPage(
                self.app,
                title,
                person.name,
                MAX_NAME,
                accept,
                f"{role_name(person)} · {family_label(self._table, person.family)}",
            )
        )

    def _reseat(self, family: int, seat: int) -> None:
        here = self._seating.index(family)
        self._seating[here], self._seating[seat] = self._seating[seat], family

    def _next(self) -> None:
        if refusal := check_players(self._players):
            self.app.say(refusal_text(self._table, refusal))
        else:
            self.app.push(KitPage(self.app, self._begin))

    def _begin(self) -> None:
        app, room, set_up = self.app, self.app.room, self._set_up
        seen = None if set_up.rules.own_cards else room.shelf.cards_last_seen()
        start = shuffled_start(room.edition, self._players, room.rng, set_up.rules, seen)
        start = replace(start, seating=tuple(self._seating), length_s=max(1, set_up.minutes) * 60)
        app.open_game(room.shelf.begin(room.edition, start))
        if set_up.under_way:
            app.push(CorrectionPage(app, under_way=True))

    def _column(self, ui: Ui, box: Box, family: int) -> None:
        colour = self._table.edition.families[family].colour
        members = [n for n, player in enumerate(self._players) if player.family == family]
        ui.panel(box, theme.SAND)
        head, box = box.top(76)
        ui.framed(head, FILL[colour], theme.EDGE, 2, 18)
        ui.text(
            family_label(self._table, family),
            head.inset(12, 4),
            theme.BODY,
            ON_FILL[colour],
            "centre",
            face="heavy",
        )
        line, box = box.inset(8).top(58, 10)
        size, seat = line.columns(2, 6)
        ui.number(
            size,
            "",
            len(members),
            (1, len(ROLES)),
            partial(self._resize, family),
            shown=_("{n} people", n=len(members)) if len(members) > 1 else "1",
            tag=("size", family),
            sideways=False,
        )
        seats = [(n, _("Seat {n}", n=n + 1)) for n in FAMILIES]
        ui.choose(
            seat,
            "",
            seats,
            self._seating.index(family),
            partial(self._reseat, family),
            tag=("seat", family),
            sideways=False,
        )
        for player, cell in zip(members, box.rows(len(ROLES), GAP), strict=False):
            person = self._players[player]
            ui.panel(cell, theme.EDGE)
            name, role = cell.inset(3).rows(2)
            label = person.name or _("Player {n}", n=self._numbers[player])
            ui.button(name, Choice(label, partial(self._ask_name, player), tag=("name", player)))
            ui.choose(
                role,
                "",
                role_options(person),
                (person.role, person.female),
                partial(self._set_role, player),
                tag=("role", player),
                sideways=False,
            )

    def draw(self, ui: Ui) -> None:
        count = len(self._players)
        subtitle = _(
            "Step 2 of 3. Count off from 1 to {n} and find your family. If you drew from a real bag, enter"
            " the result.",
            n=count,
        )
        body, foot = self.frame(ui, _("The families"), subtitle)
        for family, box in enumerate(body.columns(len(FAMILIES), GAP)):
            self._column(ui, box, family)
        choices = [
            self.back_choice(),
            Choice(_("Type names"), partial(self._ask_name, self._numbers.index(1), True), "n", tag="names"),
            Choice(_("Draw again"), partial(self._draw_lots, count), "r", tag="draw"),
            Choice(_("Next"), self._next, default=True, tag="next"),
        ]
        ui.footer(foot, choices, _("Arrows move; + and − change."))
