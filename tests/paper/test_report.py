import re
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from companion._i18n import set_language
from companion._wording import points_text
from companion.debrief import debrief
from companion.engine import commands as c
from companion.engine import events, total
from companion.paper import report_pdf
from companion.table import read_save
from tests.debrief.games import Script, bot_game
from tests.paper.extremes import EXTREME, longest
from tests.paper.reading import pages_of, squeezed


def row_of(terms):
    cells = (f"{points_text(term.points)} ({term.count})" if term.count else "–" for term in terms)
    return f"{' '.join(cells)} {points_text(total(terms))} "


@pytest.mark.parametrize("seed", range(3))
def test_p13_state_reloaded_save_and_report_give_the_same_scores(cli, tmp_path, seed):
    save, out = tmp_path / "game.sqlite", tmp_path / "report.pdf"
    table = bot_game(seed, path=save, meddling=0.08)
    assert any(isinstance(event, events.Corrected) for move in table.moves for event in move.events)
    with closing(sqlite3.connect(save)) as database:
        assert database.execute("SELECT count(*) FROM moves").fetchone()[0] > table.position, (
            "some were undone"
        )
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}

    assert cli("report", save, out, "--lang", "en", "--paper", "a4")[0] == 0

    scores = table.state.pending.result.scores
    assert read_save(save).state.pending.result.scores == scores
    first_page = pages_of(out.read_bytes())[0].replace(" (disbanded)", "")
    for family, terms in zip(table.state.edition.in_language("en").families, scores, strict=True):
        assert squeezed(family.name + row_of(terms)) in squeezed(first_page)
        assert row_of(terms) in first_page
    assert {path: path.read_bytes() for path in tmp_path.iterdir() if path != out} == before


def sentences_of(report):
    yield from report.headlines
    yield from (point.text for point in report.turning_points)
    yield from (journey.name + journey.story for journey in report.journeys)
    yield from (question.text for question in report.questions)
    yield from (watcher.name + watcher.task for watcher in report.watchers)


@pytest.mark.parametrize("seed", range(8))
def test_a_report_has_the_whole_debrief_on_two_or_three_pages_without_overlap(writing, seed):
    set_language(("es", "en")[seed % 2])
    extreme = {"edition": EXTREME, "meddling": 0.1, "names": lambda n: longest(n, 20) * (n % 2)}
    table = bot_game(seed, 16, moves=40 if seed == 1 else None, **(extreme if seed % 3 == 0 else {}))
    report = debrief(table.state.edition, table.moves)
    document = report_pdf(report, ("letter", "a4")[seed // 2 % 2])
    printed = squeezed("".join(line[0] for line in writing.lines()))
    assert [text for text in sentences_of(report) if squeezed(text) not in printed] == []
    assert writing.faults() == []
    assert document.pages in (2, 3)


def test_sixteen_crossers_still_fit_on_three_pages(writing):
    game = Script(*["father mother elder_son younger_son"] * 4)
    families = tuple(replace(family, standing=False) for family in game.state.families)
    players = tuple(replace(player, place="crossed") for player in game.state.players)
    game.do(c.Correct(families, players))
    game.minute = 5
    game.do(c.Correct(players=players))
    report = game.debrief()
    assert (len(report.watchers), report_pdf(report).pages, writing.faults()) == (16, 3, [])


def test_a_game_of_one_move_has_a_report(english, writing):
    first, second = pages_of(report_pdf(Script(starter=None).debrief()).data)
    assert "The game is not finished." in first
    assert re.search(r"Yellow: 12 .* Bazar: 0", first)
    assert "Nobody took the highway." in second
    assert writing.faults() == []
