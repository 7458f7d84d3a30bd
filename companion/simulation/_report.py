"""What many games show about an edition, as JSON and as a report to read."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import ceil, inf, sqrt
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace
from rich import box
from rich.console import Group
from rich.table import Table
from rich.text import Text

from companion._errors import CompanionError
from companion._i18n import _, language
from companion._wording import refusal_text, rules_in_force
from companion.engine import CARD_KINDS, COLOURS, FAMILIES, Edition, HouseRules, State, check_player_count
from companion.simulation._games import Tally, tally_games
from companion.simulation._styles import STRATEGIES, STYLES, Strategy
from companion.simulation._targets import (
    HAPPENINGS,
    TABLES,
    WINNERS,
    Metric,
    final_wealth,
    liveliness,
    milestones,
    ordinary_figures,
    trial_figures,
)

MAX_GAMES = 1_000_000
_PACES = (1, 0.8, 1.2)
# The report leaves out the rounds that fewer games than this reach.
_RARE_ROUND = 0.1
# Twice what one family may win.
_PAIR_WINS_TOO_OFTEN = 0.7


def _arc(tally: Tally) -> Iterator[dict[str, float]]:
    """Each round's means, over the games that reach it."""
    for number, sums in enumerate(tally.arcs.rounds, 1):
        means = {key: round(sums[key] / sums["games"], 2) for key in ("tiles", "trades", "wealth")}
        yield {"round": number, "games": sums["games"], **means}


def _counts(tally: Tally) -> dict[str, Any]:
    figures = milestones(tally) | liveliness(tally)
    return {
        "games": tally.games,
        "median_rounds": tally.median_rounds,
        "overall_winner": {winner: tally.overall[winner] for winner in WINNERS},
        "team_wins": {colour: tally.team_wins[colour] for colour in COLOURS},
        "seat_wins": [tally.seat_wins[seat] for seat in FAMILIES],
        "style_wins": {style: tally.style_wins[style] for style in STYLES},
        **{f"games_with_{name}": tally.games_with[event] for name, (_l, event, _g) in HAPPENINGS.items()},
        "games_with_taller": tally.games_with_taller,
        "games_with_tie": tally.ties,
        "cards_played": {kind: tally.cards[kind] for kind in CARD_KINDS},
        **{key: None if each.value == inf else round(each.value, 2) for key, each in figures.items()},
        "arc": list(_arc(tally)),
    }


def _table(*headings: str) -> Table:
    table = Table(headings[0], box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for heading in headings[1:]:
        table.add_column(heading, justify="right", no_wrap=True)
    return table


def _add_figures(table: Table, *columns: Iterator[Metric]) -> None:
    section = ""
    for judged, *others in zip(*columns, strict=True):
        if judged.section != section:
            section = judged.section
            table.add_row(Text(section, "bold"))
        mark, style = ("", "") if judged.on_target else ("! ", "bold red")
        table.add_row(
            Text(f"  {judged.label}"),
            judged.goal.text(judged.unit),
            Text(mark + judged.text, style),
            *(figure.text for figure in others),
        )


class Balance(NamedTuple):
    """Games at the usual pace, and a quarter as many each with every step 20% shorter and 20% longer.

    In each of `strategies` one family, or the pair that pools, plays it; in each of `tables`, all four do.
    A rich console prints the report.
    """

    edition: Edition
    players: int
    seed: int
    usual: Tally
    faster: Tally
    slower: Tally
    rules: HouseRules = HouseRules()
    strategies: Mapping[Strategy, Tally] = {}
    tables: Mapping[str, Tally] = {}

    @property
    def games_per_s(self) -> float:
        """At the usual pace, per second of processor time."""
        return self.usual.games / self.usual.cpu_s

    def figures(self) -> list[Metric]:
        """At the usual pace."""
        return [
            *ordinary_figures(self.edition, self.usual),
            *trial_figures(self.edition, self.strategies, self.tables),
        ]

    def off_target(self) -> list[Metric]:
        return [figure for figure in self.figures() if not figure.on_target]

    def as_json(self) -> dict[str, Any]:
        return {
            **_counts(self.usual),
            "games_per_s": round(self.games_per_s, 1),
            "players": self.players,
            "seed": self.seed,
            "rules": asdict(self.rules),
            "faster": _counts(self.faster),
            "slower": _counts(self.slower),
            "strategies": {
                name: {"games": tally.games, "wins": tally.own_wins, "team_wins": tally.own_team_wins}
                for name, tally in self.strategies.items()
            },
            "table_wealth": {name: round(final_wealth(tally), 2) for name, tally in self.tables.items()},
            "faults": [figure.fault for figure in self.off_target()],
        }

    def _tables(self) -> Iterator[Table]:
        arc = _table(
            _("Round"), _("Games that\nreach it"), _("Tiles\nbought"), _("Trades"), _("The table\nowns")
        )
        for row in _arc(self.usual):
            if (reached := row["games"] / self.usual.games) >= _RARE_ROUND:
                means = (f"{row[key]:.1f}" for key in ("tiles", "trades", "wealth"))
                arc.add_row(str(row["round"]), f"{reached:.0%}", *means)
        yield arc

        tallies = (self.usual, self.faster, self.slower)
        paces = _table("", _("Target"), _("Usual\npace"), _("20%\nfaster"), _("20%\nslower"))
        paces.add_row(_("Games played"), "", *(str(tally.games) for tally in tallies))
        paces.add_row(_("Rounds (median)"), "", *(f"{tally.median_rounds:g}" for tally in tallies))
        _add_figures(paces, *(ordinary_figures(self.edition, tally) for tally in tallies))
        yield paces

        if self.strategies:
            trials = _table("", _("Target"), _("Usual\npace"))
            trials.add_row(_("Games played for each line"), "", str(self.strategies["join"].games))
            _add_figures(trials, trial_figures(self.edition, self.strategies, self.tables))
            yield trials

    def _advice(self) -> Iterator[str]:
        """What the rulebook brings about in any edition, and the house rule that answers it."""
        if not self.strategies:
            return
        pool = self.strategies["pool"]
        if self.rules.gift_cap is None and pool.own_wins / pool.games > _PAIR_WINS_TOO_OFTEN:
            yield _("Two families that pool everything are hard to beat. Try --rule gift_cap=2.")
        joining, refusing = (final_wealth(self.tables[it]) for it in ("join", "refuse"))
        if joining < refusing and not self.rules.common_good:
            yield _(
                "A table where all cooperate ends poorer than one where none does. "
                "Try --rule common_good=true."
            )

    def _verdict(self) -> Iterator[Text]:
        missed = self.off_target()
        yield Text(
            _("What is wrong with this edition:")
            if missed
            else _("Every figure is on target at the usual pace."),
            "bold",
        )
        for figure in sorted(missed, key=lambda figure: figure.within_chance):
            doubt = " " + _("(With this many games, it may be chance.)") if figure.within_chance else ""
            yield Text(f"! {figure.fault}{doubt}")

    def __rich__(self) -> Group:
        name = self.edition.in_language(language()).name
        return Group(
            Text(_("{name}: {n} players, seed {seed}", name=name, n=self.players, seed=self.seed), "bold"),
            *map(Text, rules_in_force(self.rules)),
            *self._tables(),
            *self._verdict(),
            *map(Text, self._advice()),
            Text(),
            Text(
                _(
                    "Chance can move a share of {games} games by ±{error:.1f} points.",
                    games=self.usual.games,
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
    *,
    rules: HouseRules | None = None,
    strategy_games: int = 0,
) -> Balance:
    """Have bots play an edition, and then `strategy_games` more for each strategy that is tried.

    `progress` hears after each game how many are done, and of how many.
    """
    if refusal := check_player_count(players):
        raise CompanionError(refusal_text(State(edition), refusal))
    for count, least in ((games, 1), (strategy_games, 0)):
        if not least <= count <= MAX_GAMES:
            raise CompanionError(
                _(
                    "{n} games cannot be simulated; ask for {least} to {most}.",
                    n=count,
                    least=least,
                    most=MAX_GAMES,
                )
            )
    counts, done = (games, ceil(games / 4), ceil(games / 4)), 0
    has_extras = any(tile.kind == "extra" for tile in edition.tiles)
    tried = [it for it in STRATEGIES if it != "extras" or has_extras]
    total = sum(counts) + strategy_games * (len(tried) + len(TABLES))
    house = rules or HouseRules()

    def after_game() -> None:
        nonlocal done
        done += 1
        progress(done, total)

    def tally(
        count: int, pace: float = 1, strategies: Sequence[Strategy] = (), common_good: bool = False
    ) -> Tally:
        played_by = replace(house, common_good=True) if common_good else house
        return tally_games(edition, count, players, seed, pace, after_game, played_by, strategies)

    usual, faster, slower = (tally(count, pace) for count, pace in zip(counts, _PACES, strict=True))
    balance = Balance(edition, players, seed, usual, faster, slower, house)
    if not strategy_games:
        return balance
    return balance._replace(
        strategies={it: tally(strategy_games, 1, [it] * (2 if it == "pool" else 1)) for it in tried},
        tables={
            name: tally(strategy_games, 1, [it] * len(FAMILIES), common_good)
            for name, (_label, it, common_good) in TABLES.items()
        },
    )
