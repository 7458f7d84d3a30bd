"""What many games show about an edition, as JSON and as a table to read."""

from collections.abc import Callable, Iterator
from math import ceil, sqrt
from typing import Any, NamedTuple

from rich import box
from rich.console import Group
from rich.table import Table
from rich.text import Text

from companion._errors import CompanionError
from companion._i18n import N_, _, language
from companion._wording import card_name, refusal_text
from companion.engine import CARD_KINDS, COLOURS, FAMILIES, Edition, State, check_player_count
from companion.engine import events as ev
from companion.simulation._games import Tally, tally_games
from companion.simulation._styles import STYLES

MAX_GAMES = 1_000_000
_PACES = (1, 0.8, 1.2)

_STYLE_NAMES = {
    "builder": N_("Builder"),
    "cooperator": N_("Cooperator"),
    "migrant": N_("Migrant"),
    "mixed": N_("Mixed"),
}


class _Goal(NamedTuple):
    """The percentages between which a figure lies in a balanced edition."""

    low: int = 0
    high: int = 100

    def __str__(self) -> str:
        if self.high < 100:
            return f"{self.low}–{self.high}%"
        return f"≥ {self.low}%" if self.low else ""


_WINNERS = {
    "yacht": (N_("A family, with the Yate"), _Goal(30, 60)),
    "individual": (N_("Someone who crossed"), _Goal(10)),
    "points": (N_("A family, on points"), _Goal()),
}
_HAPPENINGS = {
    "traveller": (N_("A child sent to the highway"), ev.Departed, _Goal(50)),
    "hire": (N_("A hire"), ev.Hired, _Goal(25)),
    "disbanding": (N_("A family disbanding"), ev.Disbanded, _Goal(2, 50)),
    "cataclysm": (N_("The Cataclismo"), ev.CataclysmStruck, _Goal(2, 50)),
}


class Figure(NamedTuple):
    """One line of the report: `percent` should lie within `goal`."""

    section: str
    label: str
    percent: float
    goal: _Goal

    @property
    def on_target(self) -> bool:
        return self.goal.low <= self.percent <= self.goal.high


def _figures(edition: Edition, tally: Tally) -> Iterator[Figure]:
    def of_games(count: int) -> float:
        return 100 * count / tally.games

    for kind in CARD_KINDS:
        percent = 100 * tally.cards[kind] / max(1, tally.cards.total())
        yield Figure(_("Cards played"), card_name(kind), percent, _Goal(15))
    for label, event, goal in _HAPPENINGS.values():
        yield Figure(_("Games with"), _(label), of_games(tally.games_with[event]), goal)
    for winner, (label, goal) in _WINNERS.items():
        yield Figure(_("Overall wins"), _(label), of_games(tally.overall[winner]), goal)
    for style in STYLES:
        percent = of_games(tally.style_wins[style])
        yield Figure(_("Overall wins by style"), _(_STYLE_NAMES[style]), percent, _Goal(0, 35))
    for family in edition.in_language(language()).families:
        percent = of_games(tally.team_wins[family.colour])
        yield Figure(_("Team wins by family"), family.name, percent, _Goal(20, 30))
    for seat in FAMILIES:
        percent = of_games(tally.seat_wins[seat])
        yield Figure(_("Team wins by seat"), _("Seat {n}", n=seat + 1), percent, _Goal(15, 35))


def _counts(tally: Tally) -> dict[str, Any]:
    return {
        "games": tally.games,
        "median_rounds": tally.median_rounds,
        "overall_winner": {winner: tally.overall[winner] for winner in _WINNERS},
        "team_wins": {colour: tally.team_wins[colour] for colour in COLOURS},
        "seat_wins": [tally.seat_wins[seat] for seat in FAMILIES],
        "style_wins": {style: tally.style_wins[style] for style in STYLES},
        **{f"games_with_{name}": tally.games_with[event] for name, (_l, event, _g) in _HAPPENINGS.items()},
        "games_with_tie": tally.ties,
        "cards_played": {kind: tally.cards[kind] for kind in CARD_KINDS},
    }


class Balance(NamedTuple):
    """Games at the usual pace, and a quarter as many each with every step 20% shorter and 20% longer.

    A rich console prints it as a table.
    """

    edition: Edition
    players: int
    seed: int
    usual: Tally
    faster: Tally
    slower: Tally

    @property
    def games_per_s(self) -> float:
        """At the usual pace, per second of processor time."""
        return self.usual.games / self.usual.cpu_s

    def off_target(self) -> list[Figure]:
        return [figure for figure in _figures(self.edition, self.usual) if not figure.on_target]

    def as_json(self) -> dict[str, Any]:
        return {
            **_counts(self.usual),
            "games_per_s": round(self.games_per_s, 1),
            "players": self.players,
            "seed": self.seed,
            "faster": _counts(self.faster),
            "slower": _counts(self.slower),
        }

    def _table(self) -> Table:
        tallies = (self.usual, self.faster, self.slower)
        table = Table("", box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
        for heading in (_("Target"), _("Usual\npace"), _("20%\nfaster"), _("20%\nslower")):
            table.add_column(heading, justify="right", no_wrap=True)
        table.add_row(_("Games played"), "", *(str(tally.games) for tally in tallies))
        table.add_row(_("Rounds (median)"), "", *(f"{tally.median_rounds:g}" for tally in tallies))
        section = ""
        for usual, *others in zip(*(_figures(self.edition, tally) for tally in tallies), strict=True):
            if usual.section != section:
                section = usual.section
                table.add_row(Text(section, "bold"))
            mark, style = ("", "") if usual.on_target else ("! ", "bold red")
            table.add_row(
                Text(f"  {usual.label}"),
                str(usual.goal),
                Text(f"{mark}{usual.percent:.1f}%", style),
                *(f"{figure.percent:.1f}%" for figure in others),
            )
        return table

    def __rich__(self) -> Group:
        name, missed = self.edition.in_language(language()).name, len(self.off_target())
        return Group(
            Text(_("{name}: {n} players, seed {seed}", name=name, n=self.players, seed=self.seed), "bold"),
            self._table(),
            Text(
                _("Figures off target, marked «!»: {n}.", n=missed)
                if missed
                else _("Every figure is on target at the usual pace.")
            ),
            Text(
                _(
                    "Chance can move these shares by ±{error:.1f} points; more --games narrow that.",
                    error=98 / sqrt(self.usual.games),
                )
            ),
            Text(
                _("Bots played these games, {rate:.0f} a second; people will differ.", rate=self.games_per_s)
            ),
        )


def simulate(
    edition: Edition,
    games: int,
    players: int,
    seed: int,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Balance:
    """Have bots play an edition. `progress` hears after each game how many are done, and of how many."""
    if refusal := check_player_count(players):
        raise CompanionError(refusal_text(State(edition), refusal))
    if not 1 <= games <= MAX_GAMES:
        raise CompanionError(
            _("{n} games cannot be simulated; ask for 1 to {most}.", n=games, most=MAX_GAMES)
        )
    counts, done = (games, ceil(games / 4), ceil(games / 4)), 0

    def after_game() -> None:
        nonlocal done
        done += 1
        progress(done, sum(counts))

    usual, faster, slower = (
        tally_games(edition, count, players, seed, pace, after_game)
        for count, pace in zip(counts, _PACES, strict=True)
    )
    return Balance(edition, players, seed, usual, faster, slower)
