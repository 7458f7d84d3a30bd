"""The figures that an edition is judged by, their targets, and what it means to miss one."""

from collections.abc import Iterator, Mapping
from functools import partial
from math import inf, sqrt
from statistics import fmean, median, pvariance
from typing import NamedTuple

from companion._i18n import N_, _, language
from companion._wording import card_name
from companion.engine import CARD_KINDS, FAMILIES, Edition
from companion.engine import events as ev
from companion.simulation._games import Tally
from companion.simulation._styles import STYLES, Strategy

_USUAL_GAME_S, _SHORT_GAME_S = 90 * 60, 60 * 60
_ANY = (0, inf)


class Goal(NamedTuple):
    """Where a figure lies in a balanced edition, and the fault and cure if it is below or above that.

    `short` has the bounds for a game of under an hour, where they differ.
    Bounds in `minutes` are those of a game of 90, and stretch with its length.
    """

    low: float = 0
    high: float = inf
    too_low: str = ""
    too_high: str = ""
    short: tuple[float, float] | None = None
    minutes: bool = False

    def of(self, edition: Edition) -> "Goal":
        length_s = edition.clocks.game_s
        low, high = self.short if self.short and length_s < _SHORT_GAME_S else self[:2]
        stretch = length_s / _USUAL_GAME_S if self.minutes else 1
        return self._replace(low=low * stretch, high=high * stretch)

    def text(self, unit: str) -> str:
        low, high = (f"{round(bound, 1):g}" for bound in self[:2])
        if self.high < inf:
            return f"{low}–{high}{unit}" if self.low else f"≤ {high}{unit}"
        return f"≥ {low}{unit}" if self.low else ""


class Metric(NamedTuple):
    """One line of the report. `value` is a percentage of `sample` cases, or with none a plain number.

    `error` is its standard error, where that is known and is not that of a share.
    """

    section: str
    label: str
    value: float
    goal: Goal = Goal()
    sample: int = 0
    error: float = 0

    @property
    def unit(self) -> str:
        return "%" if self.sample else ""

    @property
    def text(self) -> str:
        return _("never") if self.value == inf else f"{self.value:.1f}{self.unit}"

    @property
    def on_target(self) -> bool:
        return self.goal.low <= self.value <= self.goal.high

    @property
    def within_chance(self) -> bool:
        """Whether it misses its target by less than two standard errors."""
        bound = min(max(self.value, self.goal.low), self.goal.high)
        error = self.error or (sqrt(bound * (100 - bound) / self.sample) if self.sample else 0)
        return abs(self.value - bound) < 2 * error

    @property
    def fault(self) -> str:
        return _(self.goal.too_low if self.value < self.goal.low else self.goal.too_high, it=self.label)


def _share(section: str, label: str, count: int, cases: int, goal: Goal) -> Metric:
    return Metric(section, label, 100 * count / max(1, cases), goal, max(1, cases))


_FIRST_HOUSE = Goal(
    40,
    70,
    N_("The first house is complete too soon, and the rest is saving up. Make the last rooms dearer."),
    N_("Houses come too late, or never. Lower the prices, or start with more tokens."),
    _ANY,
    minutes=True,
)
_LATER_TRADES = Goal(
    4,
    too_low=N_(
        "After round 1 the families hardly need each other. "
        "Start each with mostly its own colour, and price dear rooms in two."
    ),
    short=_ANY,
)
_WAIT = Goal(
    high=36,
    too_high=N_("Families go too long without building. Make the Taller cheaper, or add cheap extra tiles."),
    short=_ANY,
    minutes=True,
)
_BY_CARDS = Goal(
    65,
    too_low=N_(
        "The highway is the economy, and cards hardly matter. "
        "Put fewer tokens on it, and make the Taller cheaper, as it fills the Bazar."
    ),
    short=_ANY,
)
_POOR_TURNS = Goal(
    high=15,
    too_high=N_(
        "Families often have nothing to play with. Start with more tokens, or make the Taller cheaper."
    ),
    short=_ANY,
)
_AWAY = Goal(
    high=25,
    too_high=N_("Too many players are away and silent. Put fewer tokens on the highway, or add Regresos."),
    short=_ANY,
)
_TALLER = Goal(50, too_low=N_("Most games have no Taller. Lower its price, or that of four rooms."))
_SKILL = Goal(1.5, too_low=N_("Getting cards right hardly helps. Give the Retos larger shares."), short=_ANY)
_COMMON_GOOD = Goal(
    too_low=N_(
        "Even with the common good rule, a table that cooperates ends poorer. "
        "Move the Cataclismo's range of cards back."
    )
)
_CARD = Goal(
    15, too_low=N_("«{it}» is seldom worth playing. Give it more cards, or the other cards smaller shares.")
)
WINNERS = {
    "yacht": (
        N_("A family, with the Yate"),
        Goal(
            30,
            60,
            N_("The Yate is out of reach. Lower its price."),
            N_("The Yate comes too easily. Raise its price."),
            short=(25, 60),
        ),
    ),
    "individual": (
        N_("Someone who crossed"),
        Goal(10, too_low=N_("Crossing almost never wins. Shorten the highway.")),
    ),
    "points": (N_("A family, on points"), Goal()),
}
HAPPENINGS = {
    "traveller": (
        N_("A child sent to the highway"),
        ev.Departed,
        Goal(50, too_low=N_("The highway tempts nobody. Shorten it, or put more tokens on it.")),
    ),
    "hire": (
        N_("A hire"),
        ev.Hired,
        Goal(
            25,
            too_low=N_("Hiring is rare. Lengthen the red zone, or let the families have more tokens."),
            short=(50, inf),
        ),
    ),
    "homecoming": (
        N_("A homecoming"),
        ev.CameHome,
        Goal(50, too_low=N_("Travellers seldom come home. Add Regresos, or bring them nearer.")),
    ),
    "disbanding": (
        N_("A family disbanding"),
        ev.Disbanded,
        Goal(
            high=50,
            too_high=N_(
                "Families disband too often. Start with more tokens, or let the Coperachas ask for less."
            ),
        ),
    ),
    "cataclysm": (
        N_("The Cataclismo"),
        ev.CataclysmStruck,
        Goal(
            2,
            50,
            N_("The Cataclismo is no threat. Bring its range of cards forward."),
            N_("The Cataclismo strikes in most games. Move the end of its range of cards back."),
        ),
    ),
}
_STYLE_NAMES = {
    "builder": N_("Builder"),
    "cooperator": N_("Cooperator"),
    "migrant": N_("Migrant"),
    "mixed": N_("Mixed"),
}
_STYLE = Goal(high=35, too_high=N_("The style «{it}» wins too often. Make what it leans on pay less."))
_FAMILY = Goal(
    20,
    30,
    N_("{it}: this family wins too seldom. Give it more tokens, or ask for its colour in more prices."),
    N_("{it}: this family wins too often. Give it fewer tokens, or ask for its colour in fewer prices."),
)
_SEAT = Goal(
    15,
    35,
    N_("{it} wins too seldom. Let cards take less of the Bazar, or rotate the first seat."),
    N_("{it} wins too often. Let cards take less of the Bazar, or rotate the first seat."),
)
_ONE_IDEA = Goal(high=35, short=(0, 40))


def _one_idea(too_low: str, too_high: str, low: float = 15, high: float = _ONE_IDEA.high) -> Goal:
    return Goal(low, high, too_low, too_high, _ONE_IDEA.short)


_ONE_CARD = _one_idea(
    N_("«{it}» wins too seldom. Give those cards larger shares, or put fewer tokens on the highway."),
    N_("«{it}» wins too often. Let those cards pay less."),
)
_STRATEGIES: dict[Strategy, tuple[str, Goal]] = {
    "desafio": (N_("Always a Desafío"), _ONE_CARD._replace(low=0)),
    "reto": (N_("Always a Reto"), _ONE_CARD),
    "coperacha": (N_("Always a Coperacha"), _ONE_CARD),
    "send": (
        N_("Always sends a child"),
        _one_idea(
            N_("Sending a child does not pay. Put more tokens on the highway."),
            N_("Sending children and calling them home wins too often. Move the Regresos further out."),
        ),
    ),
    "cross": (
        N_("Always sends one to cross"),
        _ONE_IDEA._replace(too_high=N_("Running for the nuevo mundo wins too often. Lengthen the highway.")),
    ),
    "rush": (
        N_("Rushes for the Yate"),
        _ONE_IDEA._replace(too_high=N_("Rushing for the Yate wins too often. Raise its price.")),
    ),
    "extras": (
        N_("Buys every extra tile"),
        _one_idea(
            N_("The extra tiles are not worth their price. Lower it, or give them more points."),
            N_("The extra tiles beat saving for the Yate. Raise their price, or give them fewer points."),
        ),
    ),
    "join": (
        N_("Always joins a Coperacha"),
        _one_idea(
            N_("Cooperating does not pay. Let the Coperachas ask for less."),
            N_("Joining is so good that there is no dilemma. Let the Coperachas ask for more."),
            low=20,
            high=40,
        ),
    ),
    "refuse": (
        N_("Never joins one"),
        _one_idea(
            N_("Free riding tempts nobody. Let the Coperachas ask for more."),
            N_("Free riding beats cooperating. Let the Coperachas ask for less."),
            low=10,
        ),
    ),
    "pool": (N_("Two families pool everything"), Goal()),
    "skilled": (N_("Gets 85% of its cards right"), Goal()),
    "unskilled": (N_("Gets 30% of its cards right"), Goal()),
}
# What all four families do, and whether C11 is added to the rules.
TABLES: dict[str, tuple[str, Strategy, bool]] = {
    "join": (N_("All join every Coperacha"), "join", False),
    "refuse": (N_("Nobody joins any"), "refuse", False),
    "common_good": (N_("All join, with the common good rule"), "join", True),
}


def milestones(tally: Tally) -> dict[str, Metric]:
    """By their keys in the JSON."""
    arcs, figure = tally.arcs, partial(Metric, _("The median game"))
    return {
        "tiles_in_round_1": figure(
            _("Tiles bought in round 1 (mean)"), arcs.rounds[0]["tiles"] / tally.games
        ),
        "first_coltan_minute": figure(_("Minute of the first Coltán"), median(arcs.coltan_minutes)),
        "first_house_minute": figure(
            _("Minute of the first whole house"), median(arcs.house_minutes), _FIRST_HOUSE
        ),
        "trades": figure(_("Trades"), median(arcs.trades)),
        "good_trades": figure(_("Trades that help both sides"), median(arcs.good_trades)),
        "trades_after_round_1": figure(_("Trades after round 1"), median(arcs.later_trades), _LATER_TRADES),
        "longest_wait_minutes": figure(
            _("A family's longest wait to build, minutes"), median(arcs.waits), _WAIT
        ),
    }


def liveliness(tally: Tally) -> dict[str, Metric]:
    """Percentages that tell whether the room has something to do, by their keys in the JSON."""
    arcs, by_cards = tally.arcs, sum(tally.gained[kind] for kind in CARD_KINDS)
    gained = by_cards + tally.gained["homecoming"]

    def share(label: str, part: float, whole: int, goal: Goal) -> Metric:
        return Metric(_("Life at the table"), label, 100 * part / max(1, whole), goal, tally.games)

    return {
        "gained_by_cards_percent": share(
            _("Gained by cards, not by homecomings"), by_cards, gained, _BY_CARDS
        ),
        "poor_turns_percent": share(
            _("Turns begun with 2 tokens or fewer"), arcs.poor_turns, arcs.turns, _POOR_TURNS
        ),
        "stuck_families_percent": share(
            _("Families stuck for half an hour"), arcs.stuck, len(arcs.waits), Goal()
        ),
        "players_away_percent": share(_("Players away from home"), arcs.away, arcs.turns, _AWAY),
    }


def final_wealth(tally: Tally) -> float:
    return fmean(tally.arcs.final_wealth)


def _ordinary(edition: Edition, tally: Tally) -> Iterator[Metric]:
    games = tally.games
    yield from (milestones(tally) | liveliness(tally)).values()
    for kind in CARD_KINDS:
        yield _share(_("Cards played"), card_name(kind), tally.cards[kind], tally.cards.total(), _CARD)
    yield _share(_("Games with"), _("A Taller"), tally.games_with_taller, games, _TALLER)
    for label, event, goal in HAPPENINGS.values():
        yield _share(_("Games with"), _(label), tally.games_with[event], games, goal)
    for winner, (label, goal) in WINNERS.items():
        yield _share(_("Overall wins"), _(label), tally.overall[winner], games, goal)
    for style in STYLES:
        yield _share(
            _("Overall wins by style"), _(_STYLE_NAMES[style]), tally.style_wins[style], games, _STYLE
        )
    for family in edition.in_language(language()).families:
        yield _share(_("Team wins by family"), family.name, tally.team_wins[family.colour], games, _FAMILY)
    for seat in FAMILIES:
        yield _share(_("Team wins by seat"), _("Seat {n}", n=seat + 1), tally.seat_wins[seat], games, _SEAT)


def _skill(skilled: Tally, unskilled: Tally) -> Metric:
    more, fewer = max(1, skilled.own_wins), max(1, unskilled.own_wins)
    ratio, label = more / fewer, _("The first wins this many times as often")
    error = max(ratio, _SKILL.low) * sqrt(1 / more + 1 / fewer)
    return Metric(_("Overall wins with one idea"), label, ratio, _SKILL, error=error)


def _below(figure: Metric, rival: Tally) -> Metric:
    """The figure, with the rival's share of wins as a ceiling. Chance moves both."""
    ceiling = max(figure.goal.low, min(figure.goal.high, 100 * rival.own_wins / rival.games))
    figure = figure._replace(goal=figure.goal._replace(high=ceiling))
    if figure.value <= ceiling:
        return figure
    return figure._replace(error=sqrt(sum(p * (100 - p) for p in (figure.value, ceiling)) / rival.games))


def _trials(strategies: Mapping[Strategy, Tally], tables: Mapping[str, Tally]) -> Iterator[Metric]:
    for strategy, (label, goal) in _STRATEGIES.items():
        if not (tally := strategies.get(strategy)):
            continue
        figure = _share(_("Overall wins with one idea"), _(label), tally.own_wins, tally.games, goal)
        yield _below(figure, strategies["join"]) if strategy == "refuse" else figure
    yield _skill(strategies["skilled"], strategies["unskilled"])
    for name, tally in tables.items():
        figure = Metric(_("What the table owns at the end"), _(TABLES[name][0]), final_wealth(tally))
        if name == "common_good":
            rival = tables["refuse"]
            error = sqrt(sum(pvariance(each.arcs.final_wealth) / each.games for each in (tally, rival)))
            figure = figure._replace(goal=_COMMON_GOOD._replace(low=final_wealth(rival)), error=error)
        yield figure


def _fitted(figures: Iterator[Metric], edition: Edition) -> Iterator[Metric]:
    return (figure._replace(goal=figure.goal.of(edition)) for figure in figures)


def ordinary_figures(edition: Edition, tally: Tally) -> Iterator[Metric]:
    """Those of a table with one bot of each style."""
    return _fitted(_ordinary(edition, tally), edition)


def trial_figures(
    edition: Edition, strategies: Mapping[Strategy, Tally], tables: Mapping[str, Tally]
) -> Iterator[Metric]:
    """Those of deliberate families among ordinary ones, and of tables that all do alike."""
    return _fitted(_trials(strategies, tables), edition) if strategies else iter(())
