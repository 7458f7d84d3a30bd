"""Making the ledger match the real table. Nothing changes until the whole correction is applied."""

import math
from collections.abc import Iterator
from functools import partial

from msgspec.structs import asdict, replace

from companion._i18n import L_, LazyText, _
from companion._signs import colour_of, family_label
from companion._wording import family_name, role_name, role_options, short_name, the_family, tile_name
from companion.engine import (
    FAMILIES,
    MAX_NAME,
    MAX_ROSTER,
    MAX_TOKENS,
    Place,
    Player,
    Role,
    check,
    commands,
    late_arrival,
    numbers,
    whose,
)
from companion.session import TableFlow, TableScene
from companion.ui import Block, Choices, Group, Picture, Step, Viewer, Words

_PLAYERS, _BAZAR, _CLOCKS = 4, 5, 6
_MOST = 999


def _merged(found: Player, edited: Player, now: Player) -> Player:
    changes = {field: value for field, value in asdict(edited).items() if value != getattr(found, field)}
    return replace(now, **changes)


class Correction(TableScene):
    name = "correction"
    page = True

    def __init__(self, flow: TableFlow, under_way: bool = False) -> None:
        super().__init__(flow)
        state, table = self.state, self.game.table
        self._under_way = under_way
        self._families, self._players, self.bazar = list(state.families), list(state.players), state.bazar
        self._found = state.players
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

    def _follow_players(self) -> None:
        """While this page is open, someone may be given a seat, arrive, or be moved to another table."""
        found, now = self._found, self.state.players
        if now != found:
            kept = map(_merged, found, self._players, now)
            self._players = [*kept, *now[len(found) :], *self._players[len(found) :]]
            self._player += len(now) - len(found) if self._player >= len(found) else 0
            self._found = now

    def _fix(self) -> commands.Correct:
        state = self.state
        minutes, seconds, *turn = self._was
        families, players = tuple(self._families), tuple(self._players)
        return commands.Correct(
            families=None if families == state.families else families,
            players=None if players == state.players else players,
            bazar=None if self.bazar == state.bazar else self.bazar,
            length_s=None if self.minutes == minutes else round(self.game.table.played_s) + self.minutes * 60,
            clock_s=None if self.seconds == seconds else self.seconds,
            turn=(self.round, self.turn) if self._under_way or turn != [self.round, self.turn] else None,
        )

    def _apply(self) -> None:
        state, fix = self.state, self._fix()
        if fix == commands.Correct():
            self.flow.pop()
            return
        if fix.turn and not state.round and not check(state, fix):
            self.game.table.play(commands.NameWinner(self.starter))
        self.flow.play(fix)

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

    def _set_role(self, role: tuple[Role, bool | None]) -> None:
        self._players[self._player] = replace(self._players[self._player], role=role[0], female=role[1])

    def _set_home(self, home: tuple[int, bool]) -> None:
        """A hire who has joined keeps the first family as origin; anyone else simply changes family."""
        family, joined = home
        player = self._players[self._player]
        self._players[self._player] = replace(
            player, family=family, joined=joined, origin=player.origin if joined else family
        )

    def _add_player(self) -> None:
        if len(self._players) == MAX_ROSTER:
            return self.flow.say(L_("A game holds at most {n} players.", n=MAX_ROSTER))
        self._players.append(late_arrival(self._families, self._players))
        self._player = len(self._players) - 1
        arrival = self._players[-1]
        return self.flow.say(
            L_(
                "{player} joins {family} once you press Apply.",
                player=LazyText(role_name, arrival),
                family=LazyText(the_family, self.state, arrival.family),
            )
        )

    def _family_pane(self) -> list[Block]:
        family, put = self._families[self._tab], self._set_family
        tiles = tuple(
            self.offer(
                f"tile:{n}",
                tile_name(self.state, n),
                partial(put, "tiles", tuple(sorted({*family.tiles} ^ {n}))),
                selected=n in family.tiles,
                picture=("yes",) if n in family.tiles else (),
            )
            for n, tile in enumerate(self.state.edition.tiles)
            if tile.kind != "yacht"
        )
        turns, fates = (0, numbers.DOUBLE_TURNS), [(True, _("Stands")), (False, _("Disbanded"))]
        return [
            self.purse("tokens", "", family.tokens, MAX_TOKENS, partial(put, "tokens")),
            self.number("awards", _("Awards"), family.awards, (0, _MOST), partial(put, "awards")),
            self.number(
                "turns",
                _("Turns of two actions to come"),
                family.double_turns,
                turns,
                partial(put, "double_turns"),
            ),
            self.pick("standing", _("The family"), fates, family.standing, self._set_standing),
            Words(_("What it has built")),
            Choices(tiles, columns=4, rows=3),
        ]

    def _player_pane(self) -> list[Block]:
        state, player, put = self.state, self._players[self._player], self._set_player
        everyone = [
            (n, f"{short_name(p)} · {family_label(state, p.family)}") for n, p in enumerate(self._players)
        ]
        homes = [((f, False), family_label(state, f)) for f in FAMILIES]
        homes += [((f, True), _("{family}, as a hire", family=family_label(state, f))) for f in FAMILIES]
        places: list[tuple[Place, str]] = [
            ("home", _("At home")),
            ("highway", _("On the highway")),
            ("crossed", _("In the nuevo mundo")),
            ("absent", _("Has left the room")),
        ]
        name = self.line("name", _("Name"), player.name, MAX_NAME, partial(put, "name"))
        arrival = Choices((self.offer("arrival", _("Add a late arrival"), self._add_player),), "row")
        pane: list[Block] = [
            self.pick("player", _("Player"), everyone, self._player, self.setter("_player")),
            Group((name, arrival), (3, 2)),
            self.pick("role", _("Role"), role_options(), (player.role, player.female), self._set_role),
            self.pick("family", _("Family"), homes, (player.family, player.joined), self._set_home),
            self.pick("place", _("Where"), places, player.place, partial(put, "place")),
        ]
        if player.place == "highway":
            road, headings = (0, state.edition.highway.last), [(False, _("Outbound")), (True, _("Homeward"))]
            square = self.number("square", _("Square"), player.square, road, partial(put, "square"))
            heading = self.pick("homeward", "", headings, player.homeward, partial(put, "homeward"))
            employers = [
                (None, _("Nobody")),
                *((f, family_label(state, f)) for f in FAMILIES if f != player.family),
            ]
            employer = self.pick(
                "employer", _("Hired by"), employers, player.employer, partial(put, "employer")
            )
            pane += [Group((square, heading), (7, 3)), employer]
        if player.place in ("highway", "crossed"):
            pane.append(self.purse("haul", "", player.haul, MAX_TOKENS, partial(put, "haul")))
        return pane

    def _clocks_pane(self) -> Iterator[Block]:
        families, put = [(f, family_label(self.state, f)) for f in self.state.order], self.setter
        yield self.number("round", _("Round"), self.round, (1, _MOST), put("round"))
        yield self.pick("turn", _("Whose turn"), families, self.turn, put("turn"))
        yield self.number("minutes", _("Minutes left in the game"), self.minutes, (0, _MOST), put("minutes"))
        if not self.state.round:
            yield self.pick("starter", _("Who holds the Estado"), families, self.starter, put("starter"))
        if self._has_clock:
            label = _("Seconds on the clock now")
            yield self.number("seconds", label, self.seconds, (0, _MOST), put("seconds"), step=10)
        if self.game.table.room_s is not None and not self.session.number:
            yield Words(_("The time to leave the room counts too; it is set in «Time and pace»."), "note")

    def _bazar_pane(self) -> list[Block]:
        return [self.purse("bazar", "", self.bazar, MAX_TOKENS, self.setter("bazar"))]

    def step(self, viewer: Viewer) -> Step:
        self._follow_players()
        state = self.state
        names: list[tuple[str, Picture]] = [
            (family_name(state, f), ("crest", colour_of(state, f))) for f in FAMILIES
        ]
        names += [
            (_("Players"), ("pawn", "white")),
            ("Bazar", ("stall",)),
            (_("Turn and clocks"), ("estado",)),
        ]
        tabs = tuple(
            self.offer(
                f"tab:{tab}",
                name,
                partial(setattr, self, "_tab", tab),
                selected=tab == self._tab,
                picture=picture,
            )
            for tab, (name, picture) in enumerate(names)
        )
        panes = {_PLAYERS: self._player_pane, _BAZAR: self._bazar_pane, _CLOCKS: self._clocks_pane}
        about = f"player:{self._player}" if self._tab == _PLAYERS else f"tab:{self._tab}"
        # On a phone the tabs scroll out of sight.
        title = names[self._tab][0] if viewer.role == "facilitator" else ""
        colour = colour_of(state, self._tab) if title and self._tab in FAMILIES else ""
        blocks = tuple(panes.get(self._tab, self._family_pane)())
        pane = Group(blocks, title=title, colour=colour, about=about)
        return Step(
            kicker=_("Enter what really lies on the table. The correction is one move, and can be undone."),
            title=_("Match the table"),
            body=(Group((Choices(tabs, columns=1), pane), (1, 3)),),
            offers=(
                self.discard(self._fix() != commands.Correct(), _("Discard")),
                self.offer("apply", _("Apply"), self._apply, default=True),
            ),
        )
