"""Several tables side by side, as slides for the whole room."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path

from companion._errors import CompanionError
from companion._i18n import L_, LANGUAGES, _, language, speaking
from companion.computer import ComputerFlow, ComputerScene
from companion.debrief import (
    Comparison,
    Slide,
    SlideLine,
    compare_saves,
    grid_figure,
    in_parts,
    listed_slides,
)
from companion.screens.debrief import SaveOrSend, Slideshow, comparison_exports, folder_for
from companion.ui import Scene, Sequel, Step, Viewer, shortened, wait_for

_TABLES_A_SLIDE = 5
_COLUMNS_A_SLIDE = 6  # a full room
_LETTERS_A_ROW = 160


def _both_ends(label: str, most: int) -> str:
    """Tables' names tend to differ at the end."""
    return label if len(label) <= most else f"{shortened(label, most - 10)} {label.split()[-1][-8:]}"


def _grids(comparison: Comparison) -> Iterator[Slide]:
    for topic, group in groupby(comparison.measures, lambda measure: measure.topic):
        measures = list(group)
        for ending, tables in in_parts(range(len(comparison.games)), _COLUMNS_A_SLIDE):
            room = _LETTERS_A_ROW // (len(tables) + 1)
            labels = [_both_ends(comparison.games[n].label, room) for n in tables]
            rows = [
                (
                    m.title,
                    [shortened(m.cells[n], room) for n in tables],
                    [m.bars[n] for n in tables if m.values],
                )
                for m in measures
            ]
            yield Slide(topic, measures[0].heading + ending, (grid_figure(labels, rows),))


def comparison_slides(comparison: Comparison) -> Iterator[Slide]:
    # A table with no name goes by a number, which says nothing until it is seen beside its result.
    tables = (
        SlideLine(
            _("{n} players", n=game.debrief.players) + f" · {shortened(game.debrief.headlines[0], 120)}",
            _both_ends(game.label, 30),
        )
        for game in comparison.games
    )
    yield from listed_slides("tables", _("The tables"), tables, _TABLES_A_SLIDE)
    left_out = (_("{file} cannot be read, and is left out.", file=name) for name in comparison.left_out)
    notes = (SlideLine(shortened(note, 240)) for note in (*left_out, *comparison.differences))
    yield from listed_slides("differences", _("What was not the same"), notes)
    yield from _grids(comparison)
    questions = (SlideLine(question.text, question.heading) for question in comparison.questions)
    yield from listed_slides("questions", _("Questions for the whole room"), questions, 2)


class _ComparisonSlides(Slideshow, ComputerScene):
    name = "compared"

    def __init__(self, flow: ComputerFlow, saves: Sequence[Path], decks: dict[str, list[Slide]]) -> None:
        super().__init__(flow)
        self._saves, self._decks = saves, decks

    def _sending(self, flow: ComputerFlow) -> Scene:
        exports = partial(comparison_exports, self.computer, self._saves)
        return SaveOrSend(flow, L_("Tables compared"), folder_for(self.computer), exports)

    def step(self, viewer: Viewer) -> Step:
        deck = self._decks[language()]
        slide, last = self.place_in(deck)
        send = self.opens("report", _("Save or send"), self._sending, default=last)
        return self.shown(slide, len(deck), self.back(), send)


def compare(flow: ComputerFlow, saves: Sequence[Path]) -> None:
    """In every language at once, since it is too slow to do again for a viewer who has another."""
    shelf = flow.computer.shelf

    def job() -> Sequel:
        decks = {}
        for code in LANGUAGES:
            with speaking(code):
                comparison = compare_saves(saves, read=shelf.read)
                decks[code] = list(comparison_slides(comparison)) if comparison.games else []
        if not all(decks.values()):
            raise CompanionError(_("None of those games can be read; choose others."))
        return partial(_ComparisonSlides, saves=saves, decks=decks)

    wait_for(flow, L_("The games are being read."), job)
