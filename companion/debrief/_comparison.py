"""Several tables side by side."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from companion._errors import CompanionError
from companion._i18n import _, language_name, ngettext
from companion._reading import visible
from companion._wording import listed, rule_name, rule_value
from companion.debrief._data import Question
from companion.debrief._facts import Facts
from companion.debrief._measures import Measure, measures
from companion.debrief._room_questions import room_questions
from companion.debrief._summary import GameSummary, summary
from companion.debrief._without_names import name_forms, without_names
from companion.engine import CARD_KINDS, HOUSE_RULES, Edition
from companion.table import Move, SavedGame, WorkshopRecord, read_save

MAX_GAMES = 200
_NAMED = 5


@dataclass(frozen=True)
class Comparison:
    """Games in the order given, in the language that was set when this was made.

    `differences` say what was not the same at every table, and `unreadable` why a save was left out.
    `left_out` has those files' names without their folders, which a reader elsewhere has no use for.
    """

    games: tuple[GameSummary, ...]
    measures: tuple[Measure, ...]
    differences: tuple[str, ...]
    questions: tuple[Question, ...]
    unreadable: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()

    @property
    def workshops(self) -> list[list[GameSummary]]:
        """The games that have polls, with those that share the same ones together."""
        polls = [game.debrief.polls for game in self.games]
        distinct = (each for n, each in enumerate(polls) if each.id and each not in polls[:n])
        return [[game for game in self.games if game.debrief.polls == each] for each in distinct]

    @property
    def is_one_room(self) -> bool:
        """Whether all the games were played side by side, and not by the same people one after another."""
        polls = self.games[0].debrief.polls
        return len(self.games) <= polls.tables and [len(self.games)] == [*map(len, self.workshops)]


def _tables(labels: Sequence[str]) -> str:
    if len(labels) <= _NAMED:
        return ", ".join(labels)
    return listed([*labels[: _NAMED - 1], _("{n} more", n=len(labels) - _NAMED + 1)])


def _split(what: str, games: Sequence[GameSummary], values: Iterable[str]) -> Iterator[str]:
    """Which tables had which value, unless all had the same."""
    groups = defaultdict(list)
    for game, value in zip(games, values, strict=True):
        groups[value].append(game.label)
    if len(groups) > 1:
        parts = (f"{value} ({_tables(labels)})" for value, labels in groups.items())
        yield f"{what}{'' if what.endswith('?') else ':'} {'; '.join(parts)}."


def _economy(edition: Edition) -> object:
    """What sets how rich a table gets, whatever its things are called."""
    tiles = [(tile.kind, tile.price, tile.points) for tile in edition.tiles]
    return [family.tokens for family in edition.families], tiles, edition.highway


def _edition_names(games: Sequence[GameSummary], editions: Sequence[Edition]) -> Iterator[str]:
    """An edition that was changed between games, and kept its name, is numbered."""
    versions: dict[str, list[object]] = defaultdict(list)
    contents = [(_economy(edition), *map(edition.deck, CARD_KINDS)) for edition in editions]
    for game, content in zip(games, contents, strict=True):
        if content not in versions[game.debrief.edition]:
            versions[game.debrief.edition].append(content)
    for game, content in zip(games, contents, strict=True):
        name = game.debrief.edition
        known = versions[name]
        yield _("{edition}, variant {n}", edition=name, n=known.index(content) + 1) if known[1:] else name


def _differences(games: Sequence[GameSummary], editions: Sequence[Edition]) -> Iterator[str]:
    for rule in HOUSE_RULES:
        yield from _split(rule_name(rule), games, (rule_value(rule, rule.of(game.rules)) for game in games))
    yield from _split(_("Edition"), games, _edition_names(games, editions))
    if any(_economy(edition) != _economy(editions[0]) for edition in editions):
        yield _("Prices, starting tokens or the highway differ, so amounts do not compare one for one.")
    yield from _split(_("The edition's language"), games, (language_name(game.language) for game in games))
    yield from _split(_("Save format"), games, (str(game.version) for game in games))
    if unfinished := [game.label for game in games if not game.debrief.finished]:
        yield ngettext(
            "Not finished, and counted as far as it got: {tables}.",
            "Not finished, and counted as far as they got: {tables}.",
            len(unfinished),
            tables=_tables(unfinished),
        )


def _label(wanted: str, taken: Sequence[GameSummary]) -> str:
    labels, label, copy = {game.label for game in taken}, wanted, 1
    while label in labels:
        copy += 1
        label = f"{wanted} ({copy})"
    return label


def _compare(saves: Iterable[tuple[str, SavedGame]], names: bool, unreadable: dict[Path, str]) -> Comparison:
    read: list[tuple[str, int, Edition, Sequence[Move], WorkshopRecord]] = []
    editions: list[Edition] = []
    everyone: set[str] = set()
    for file, game in saves:
        edition = next((known for known in editions if known == game.edition), game.edition)  # one copy
        editions.append(edition)
        read.append((visible(file) if names else "", game.version, edition, game.moves, game.workshop))
        if not names:
            everyone |= name_forms(game.moves, game.workshop)
    games: list[GameSummary] = []
    for file, version, edition, moves, workshop in read:
        if not names:
            edition, moves, workshop = without_names(edition, moves, workshop, everyone)
        wanted = workshop.details.table or _("Table {n}", n=len(games) + 1)
        games.append(summary(_label(wanted, games), file, version, Facts(edition, moves), workshop))
    return Comparison(
        tuple(games),
        tuple(measures(games)),
        tuple(_differences(games, editions)),
        room_questions(games),
        tuple(unreadable.values()),
        tuple(visible(path.name) if names else "" for path in unreadable),
    )


def compare(games: Iterable[tuple[str, SavedGame]], *, names: bool = True) -> Comparison:
    """Compare games, each given with its file's name. A game goes by its table's name, or else by a number.

    Without `names`, people's are left out, and so are the files'.
    """
    return _compare(games, names, {})


def compare_saves(
    paths: Sequence[Path], *, names: bool = True, read: Callable[[Path], SavedGame] = read_save
) -> Comparison:
    """Like `compare`. A save given twice counts once, and one that cannot be read is named and left out."""
    distinct = {os.path.realpath(path): path for path in paths}
    if len(distinct) > MAX_GAMES:
        raise CompanionError(
            _(
                "At most {limit} games can be compared, and these are {n}; choose fewer.",
                limit=MAX_GAMES,
                n=len(distinct),
            )
        )
    unreadable: dict[Path, str] = {}

    def readable() -> Iterator[tuple[str, SavedGame]]:
        for path in distinct.values():
            try:
                yield path.name, read(path)
            except CompanionError as error:
                unreadable[path] = str(error)

    return _compare(readable(), names, unreadable)
