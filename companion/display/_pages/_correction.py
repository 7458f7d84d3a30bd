"""Making the ledger match the real table. Nothing changes until the whole correction is applied."""

import math
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from companion._i18n import _
from companion._wording import family_name, role_name, short_name, tile_name
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._box import Box
from companion.display._controls import Choice
from companion.display._dialogs import TextPage
from companion.display._screen import Page, family_label
from companion.display._ui import GAP, Ui
from companion.engine import (
    FAMILIES,
    MAX_NAME,
    MAX_ROSTER,
    MAX_TOKENS,
    ROLES,
    Place,
    Player,
    Role,
    check,
    commands,
    whose,
)

if TYPE_CHECKING:
    from companion.display._app import App

_PLAYERS, _BAZAR, _CLOCKS = 4, 5, 6
_TAB_KEYS = "abcdefg"
_ROW = 76
_MOST = 999


def role_options(player: Player) -> list[tuple[tuple[Role, bool], str]]:
    roles: list[tuple[Role, bool]] = [("father", False), ("mother", True)]
    roles += [(role, female) for role in ROLES[2:] for female in (False, True)]
    return [(role, role_name(replace(player, role=role[0], female=role[1]))) for role in roles]


class CorrectionPage(Page):
    name = "correction"

    def __init__(self, app: "App", under_way: bool = False) -> None:
        super().__init__(app)
        state, table = self.state, self.game.table
        self._under_way = under_way
        self._families, self._players, self.bazar = list(state.families), list(state.players), state.bazar
        self._tab = _CLOCKS if under_way else 0
        self._player = 0
        self._has_clock = table.dial().name != "game"
        self._was = (
            math.ceil(max(0, state.length_s - table.played_s) / 60),
            math.ceil(max(0, table.dial().left)),
            max(1, state.round),
            whose(state)[0] if table.dial().name == "claim" else (*state.order[:1], *state.played)[-1],
        )
        self.minutes, self.seconds, self.round, self.turn = self._was
        self.starter = state.order[0]

    def _apply(self) -> None:
        state = self.state
        minutes, seconds, *turn = self._was
        families, players = tuple(self._families), tuple(self._players)
        fix = commands.Correct(
            families=None if families == state.families else families,
            players=None if players == state.players else players,
            bazar=None if self.bazar == state.bazar else self.bazar,
            length_s=None if self.minutes == minutes else round(self.game.table.played_s) + self.minutes * 60,
            clock_s=None if self.seconds == seconds else self.seconds,
            turn=(self.round, self.turn) if self._under_way or turn != [self.round, self.turn] else None,
        )
        if fix == commands.Correct():
            return self.back()
        if fix.turn and not state.round and not check(state, fix):
            self.game.table.play(commands.NameWinner(self.starter))
        return self.game.play(fix)

    def _open_tab(self, tab: int) -> None:
        self._tab, self.focus = tab, None

    def _set_family(self, field: str, value: object) -> None:
        self._families[self._tab] = replace(self._families[self._tab], **{field: value})

    def _set_standing(self, standing: bool) -> None:
        self._set_family("standing", standing)
        if not standing:
            self._players = [
                replace(p, place="highway") if p.family == self._tab and p.place == "home" else p
                for p in self._players
            ]

    def _set_player(self, field: str, value: object) -> None:
        self._players[self._player] = replace(self._players[self._player], **{field: value})

    def _set_role(self, role: tuple[Role, bool]) -> None:
        self._players[self._player] = replace(self._players[self._player], role=role[0], female=role[1])

    def _set_home(self, home: tuple[int, bool]) -> None:
        """A hire who has joined keeps the first family as origin; anyone else simply changes family."""
        family, joined = home
        player = self._players[self._player]
        self._players[self._player] = replace(
            player, family=family, joined=joined, origin=player.origin if joined else family
        )

    def _add_player(self) -> None:
        """A late arrival goes to the smallest standing family, in a role that it lacks."""
        if len(self._players) == MAX_ROSTER:
            return self.app.say(_("A game holds at most {n} players.", n=MAX_ROSTER))
        roles = {
            f: [p.role for p in self._players if p.family == f and p.place != "absent"] for f in FAMILIES
        }
        family = min(FAMILIES, key=lambda f: (not self._families[f].standing, len(roles[f])))
        role = next((role for role in reversed(ROLES) if role not in roles[family]), ROLES[-1])
        self._players.append(Player("", role, role == "mother", family, family))
        self._player = len(self._players) - 1
        return self.app.say(
            _(
                "{player} joins {family} once you press Apply.",
                player=role_name(self._players[-1]),
                family=family_name(self.state, family),
            )
        )

    def _draw_family(self, ui: Ui, box: Box) -> None:
        family, tiles = self._families[self._tab], self.state.edition.tiles
        purse, awards, turns, standing = box.rows(4, GAP, _ROW)
        ui.tokens(purse, family.tokens, partial(self._set_family, "tokens"), MAX_TOKENS, tag="tokens")
        ui.number(
            awards, _("Awards"), family.awards, (0, _MOST), partial(self._set_family, "awards"), tag="awards"
        )
        ui.number(
            turns,
            _("Turns of two actions to come"),
            family.double_turns,
            (0, 2),
            partial(self._set_family, "double_turns"),
        )
        ui.choose(
            standing,
            _("The family"),
            [(True, _("Stands")), (False, _("Disbanded"))],
            family.standing,
            self._set_standing,
            tag="standing",
        )
        line, shelf = box.top(4 * (_ROW + GAP))[1].top(46, 4)
        ui.text(_("What it has built"), line, 32)
        choices = [
            Choice(
                tile_name(self.state, n),
                partial(self._set_family, "tiles", tuple(sorted({*family.tiles} ^ {n}))),
                selected=n in family.tiles,
                picture=(art.badge, "yes", theme.LEAF) if n in family.tiles else None,
                tag=("tile", n),
            )
            for n, tile in enumerate(tiles)
            if tile.kind != "yacht"
        ]
        ui.buttons(shelf, choices, 4, 32, 88)

    def _draw_player(self, ui: Ui, box: Box) -> None:
        state, player = self.state, self._players[self._player]
        who, buttons, role, home, place, road, employer, haul = box.rows(8, GAP - 2, _ROW)
        everyone = [
            (n, f"{short_name(p)} · {family_label(state, p.family)}") for n, p in enumerate(self._players)
        ]
        ui.choose(who, _("Player"), everyone, self._player, partial(setattr, self, "_player"), tag="player")
        rename = TextPage(self.app, _("Name"), player.name, MAX_NAME, partial(self._set_player, "name"))
        ui.buttons(
            buttons,
            [
                Choice(_("Change the name"), partial(self.app.push, rename), "n"),
                Choice(_("Add a late arrival"), self._add_player, "l", tag="arrival"),
            ],
            2,
            32,
        )
        ui.choose(role, _("Role"), role_options(player), (player.role, player.female), self._set_role)
        homes = [((f, False), family_label(state, f)) for f in FAMILIES]
        homes += [((f, True), _("{family}, as a hire", family=family_label(state, f))) for f in FAMILIES]
        ui.choose(home, _("Family"), homes, (player.family, player.joined), self._set_home, tag="family")
        places: list[tuple[Place, str]] = [
            ("home", _("At home")),
            ("highway", _("On the highway")),
            ("crossed", _("In the nuevo mundo")),
            ("absent", _("Has left the room")),
        ]
        ui.choose(place, _("Where"), places, player.place, partial(self._set_player, "place"), tag="place")
        if player.place == "highway":
            heading, square = road.right(road.w * 0.3, GAP)
            ui.number(
                square,
                _("Square"),
                player.square,
                (0, state.edition.highway.last),
                partial(self._set_player, "square"),
                tag="square",
                sideways=False,
            )
            ui.choose(
                heading,
                "",
                [(False, _("Outbound")), (True, _("Homeward"))],
                player.homeward,
                partial(self._set_player, "homeward"),
                sideways=False,
            )
            employers: list[tuple[int | None, str]] = [(None, _("Nobody"))]
            employers += [(f, family_label(state, f)) for f in FAMILIES if f != player.family]
            ui.choose(
                employer, _("Hired by"), employers, player.employer, partial(self._set_player, "employer")
            )
        if player.place in ("highway", "crossed"):
            ui.tokens(
                haul if player.place == "highway" else road,
                player.haul,
                partial(self._set_player, "haul"),
                MAX_TOKENS,
                tag="haul",
            )

    def _draw_clocks(self, ui: Ui, box: Box) -> None:
        round_, turn, minutes, seconds, note = box.rows(5, GAP, _ROW)
        families = [(f, family_label(self.state, f)) for f in self.state.order]
        ui.number(round_, _("Round"), self.round, (1, _MOST), partial(setattr, self, "round"), tag="round")
        ui.choose(
            turn,
            _("Whose turn"),
            families,
            self.turn,
            partial(setattr, self, "turn"),
            tag="turn",
        )
        ui.number(
            minutes,
            _("Minutes left in the game"),
            self.minutes,
            (0, _MOST),
            partial(setattr, self, "minutes"),
            tag="minutes",
        )
        if self.game.table.room_s is not None:
            ui.text(
                _("The time to leave the room counts too; it is set in «Time and pace»."),
                note,
                32,
                theme.MUTED,
            )
        if not self.state.round:
            ui.choose(
                seconds,
                _("Who holds the Estado"),
                families,
                self.starter,
                partial(setattr, self, "starter"),
                tag="starter",
            )
        if self._has_clock:
            ui.number(
                seconds,
                _("Seconds on the clock now"),
                self.seconds,
                (0, _MOST),
                partial(setattr, self, "seconds"),
                step=10,
                tag="seconds",
            )

    def draw(self, ui: Ui) -> None:
        body, foot = self.frame(
            ui,
            _("Match the table"),
            _("Enter what really lies on the table. The correction is one move, and can be undone."),
        )
        side, pane = body.left(440, 36)
        names = [*(family_name(self.state, f) for f in FAMILIES), _("Players"), "Bazar", _("Turn and clocks")]
        pictures: list[art.Picture] = [(art.crest, card.colour) for card in self.state.edition.families]
        pictures += [(art.pawn, "white"), (art.stall,), (art.estado,)]
        for tab, (name, picture, cell) in enumerate(
            zip(names, pictures, side.rows(len(names), 10), strict=True)
        ):
            choice = Choice(
                name,
                partial(self._open_tab, tab),
                _TAB_KEYS[tab],
                selected=tab == self._tab,
                picture=picture,
                tag=("tab", tab),
            )
            ui.button(cell, choice, 32, focusable=False)
        if self._tab == _PLAYERS:
            self._draw_player(ui, pane)
        elif self._tab == _BAZAR:
            ui.tokens(pane.top(_ROW)[0], self.bazar, partial(setattr, self, "bazar"), MAX_TOKENS, tag="bazar")
        elif self._tab == _CLOCKS:
            self._draw_clocks(ui, pane)
        else:
            self._draw_family(ui, pane)
        choices = [
            Choice(_("Discard"), self.back, "esc"),
            Choice(_("Apply"), self._apply, "s", default=True, tag="apply"),
        ]
        ui.footer(foot, choices, _("Tab or the arrows move; digits, + and − change a number."))
