"""The side-by-side grid of a comparison."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from companion._i18n import _
from companion.debrief._data import Topic
from companion.debrief._summary import GameSummary

NONE = "–"


@dataclass(frozen=True)
class Measure:
    """One thing to compare, under its topic's `heading`, with a cell for each game.

    `values` are the numbers behind the cells; there are none where the cells are names.
    """

    topic: Topic
    heading: str
    title: str
    cells: tuple[str, ...]
    values: tuple[float, ...] = ()

    @property
    def bars(self) -> list[float]:
        """Each value as a share of the largest."""
        return [value / (max(self.values) or 1) for value in self.values]


def _most_helpful(game: GameSummary) -> str:
    gave = [sum(dealings.help for dealings in row) for row in game.debrief.dealings]
    names = [score.name for score, value in zip(game.debrief.scores, gave, strict=True) if value == max(gave)]
    if not max(gave):
        return NONE
    return _("All alike") if len(names) == len(gave) else ", ".join(names)


def _travellers(game: GameSummary) -> str:
    return ", ".join(dict.fromkeys(journey.name for journey in game.debrief.journeys)) or NONE


def measures(games: Sequence[GameSummary]) -> Iterator[Measure]:
    headings: dict[Topic, str] = {
        "cooperation": _("Who cooperated"),
        "migration": _("Who left"),
        "competition": _("Wealth and the Bazar"),
    }

    def counted(topic: Topic, title: str, count: Callable[[GameSummary], int]) -> Measure:
        values = tuple(map(count, games))
        return Measure(topic, headings[topic], title, tuple(map(str, values)), values)

    def worded(topic: Topic, title: str, words: Callable[[GameSummary], str]) -> Measure:
        return Measure(topic, headings[topic], title, tuple(map(words, games)))

    yield counted("cooperation", _("Coperachas asked for"), lambda game: game.coperachas)
    yield Measure(
        "cooperation",
        headings["cooperation"],
        _("Said yes"),
        tuple(_("{n} of {all}", n=g.yeses, all=g.invitations) if g.invitations else NONE for g in games),
        tuple(game.yeses / max(1, game.invitations) for game in games),
    )
    yield counted("cooperation", _("Trades"), lambda game: game.trades)
    yield counted("cooperation", _("Tokens put up for others"), lambda game: game.dealt("help"))
    goods = [game.debrief.common_good for game in games]
    if any(goods):
        yield Measure(
            "cooperation",
            headings["cooperation"],
            _("Gained by all"),
            tuple(str(good.gained) if good else NONE for good in goods),
            tuple(good.gained if good else 0 for good in goods),
        )
    yield worded("cooperation", _("Who gave most"), _most_helpful)

    yield counted("migration", _("Journeys"), lambda game: game.journeys())
    yield counted("migration", _("Came back"), lambda game: game.journeys("home", "joined"))
    yield counted("migration", _("Crossed"), lambda game: game.journeys("crossed"))
    yield counted("migration", _("Travellers hired"), lambda game: game.dealt("hires"))
    yield worded("migration", _("Who travelled"), _travellers)

    yield counted("competition", _("Desafíos"), lambda game: game.dealt("desafios"))
    yield counted("competition", _("Wealth of all four"), lambda game: sum(game.wealth))
    yield counted("competition", _("Richest family"), lambda game: max(game.wealth))
    yield counted("competition", _("Poorest family"), lambda game: min(game.wealth))
    yield counted("competition", _("Bazar at its fullest"), lambda game: game.fullest_bazar)
    yield counted("competition", _("Bazar at the end"), lambda game: game.debrief.timeline[-1].bazar)
