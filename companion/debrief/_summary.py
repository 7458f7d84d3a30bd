"""One game, reduced to the figures by which tables are compared."""

from dataclasses import dataclass, field
from functools import cached_property

from companion._wording import family_names, player_name
from companion.debrief._data import Debrief, Fate
from companion.debrief._debrief import debrief_of
from companion.debrief._facts import Facts
from companion.debrief._move_log import LoggedMove, log
from companion.engine import HouseRules
from companion.engine.decisions import Over
from companion.table import WorkshopRecord


@dataclass(frozen=True)
class GameSummary:
    """`label` tells this table from the others; `file` is its save's name, and `version` that file's format.

    In `coperachas` Coperachas, families were asked `invitations` times. `winner` is the overall one, and
    `won_by` is "yacht", "individual" or "points"; both are empty until the game is over.
    """

    label: str
    file: str
    version: int
    language: str
    rules: HouseRules
    debrief: Debrief
    winner: str
    won_by: str
    coperachas: int
    invitations: int
    retos: int
    cataclysm: bool
    _facts: Facts = field(repr=False, compare=False)

    @cached_property
    def log(self) -> tuple[LoggedMove, ...]:
        """Every move, in the language set when this is first read."""
        return tuple(log(self._facts))

    def dealt(self, what: str) -> int:
        """The table's total of one of the counts in `Dealings`."""
        return sum(getattr(dealings, what) for row in self.debrief.dealings for dealings in row)

    def journeys(self, *fates: Fate) -> int:
        """How many journeys ended so, or how many there were."""
        return sum(not fates or journey.fate in fates for journey in self.debrief.journeys)

    @property
    def yeses(self) -> int:
        return self.dealt("coperachas")

    @property
    def trades(self) -> int:
        return self.dealt("trades") // 2  # both sides count each

    @property
    def wealth(self) -> tuple[int, ...]:
        return self.debrief.timeline[-1].wealth

    @property
    def fullest_bazar(self) -> int:
        return max(sample.bazar for sample in self.debrief.timeline)


def summary(label: str, file: str, version: int, facts: Facts, workshop: WorkshopRecord) -> GameSummary:
    state, winner, won_by = facts.state, "", ""
    if isinstance(state.pending, Over):
        result = state.pending.result
        winner, won_by = family_names(state, result.team), result.overall
    if facts.lone_winner is not None:
        winner = player_name(state, facts.lone_winner)
    return GameSummary(
        label,
        file,
        version,
        state.edition.language,
        state.rules,
        debrief_of(facts, workshop),
        winner,
        won_by,
        facts.asked.total(),
        facts.invitations,
        facts.cards["reto"],
        bool(facts.of_kind("cataclysm")),
        facts,
    )
