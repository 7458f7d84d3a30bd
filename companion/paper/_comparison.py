"""Several tables side by side, as a document. A game is a row, so that two read as well as forty."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from companion._box import Box
from companion._i18n import _, ngettext
from companion.debrief import Comparison, GameSummary, Measure, learning, peak, wealth_hint
from companion.paper import _art as art
from companion.paper import _report_drawings as drawings
from companion.paper._chart import small_chart
from companion.paper._fonts import BOLD
from companion.paper._pagination import Part, finished, paginate, section, together
from companion.paper._pen import Document, Paper, Pen
from companion.paper._report import game_page, learning_pages
from companion.paper._sections import Drawing, Grid, Passage, Section, parts_of

_CHART_H, _CHART_ROWS = 220, 3


def _shared(games: Sequence[GameSummary]) -> list[tuple[str, str]]:
    """The details in which all the tables agree."""
    return [line for line in games[0].debrief.about if all(line in game.debrief.about for game in games)]


def _result(game: GameSummary) -> str:
    ways = {
        "yacht": _("bought the Yate"),
        "individual": _("crossed to the nuevo mundo"),
        "points": _("on points"),
    }
    return f"{game.winner}: {ways[game.won_by]}" if game.won_by else _("Not finished")


def _tables(games: Sequence[GameSummary]) -> Grid:
    rows, shared = [], _shared(games)
    for game in games:
        story = game.debrief
        own = [value for label, value in story.about if (label, value) not in shared and label != _("Table")]
        file = "" if story.details.table else game.file
        about = drawings.size_text(story) + "\n" + " · ".join(filter(None, [*own, file]))
        rows.append((game.label, about, _result(game), "\n".join(story.house_rules) or _("The usual ones")))
    return Grid((_("Table"), _("The game"), _("Who won"), _("House rules")), rows, (2, 2.9, 2.4, 3))


def _topic(games: Sequence[GameSummary], measures: Sequence[Measure]) -> Section:
    numbers = sum(bool(measure.bars) for measure in measures)
    grid = Grid(
        (_("Table"), *(measure.title for measure in measures)),
        [(game.label, *(measure.cells[n] for measure in measures)) for n, game in enumerate(games)],
        (1.7, *(1 if measure.bars else 7 - numbers for measure in measures)),
        [[measure.bars[n] if measure.bars else None for measure in measures] for n in range(len(games))],
    )
    return Section(measures[0].heading, [grid])


def _charts(pen: Pen, games: Sequence[GameSummary]) -> list[Part]:
    span_s = max(60, *(game.debrief.duration_s for game in games))
    most = {game.debrief.edition: peak(game.debrief) for game in sorted(games, key=lambda g: peak(g.debrief))}

    def draw(pair: Sequence[GameSummary], box: Box) -> None:
        for game, cell in zip(pair, box.inset(0, 4).columns(2, 16), strict=False):
            label, rest = cell.top(14, 2)
            legend, plot = rest.bottom(24, 2)
            pen.text(label, game.label, BOLD, 10)
            small_chart(pen, plot, game.debrief, span_s, most[game.debrief.edition])
            for score, entry in zip(game.debrief.scores, legend.grid(4, 2), strict=True):
                mark, words = entry.left(10, 2)
                art.symbol(pen, score.colour, mark.cx, mark.cy, 4)
                pen.text(words.inset(1, 0), f"{score.name}:\xa0{score.wealth}", size=7)

    return [Part(_CHART_H, partial(draw, games[first : first + 2])) for first in range(0, len(games), 2)]


def caveats(comparison: Comparison) -> list[str]:
    """What differs, and which saves are missing."""
    lines = list(comparison.differences)
    if count := len(comparison.left_out):
        missing = ngettext(
            "{n} save could not be read and is left out",
            "{n} saves could not be read and are left out",
            count,
        )
        lines.append(": ".join(filter(None, [missing, ", ".join(filter(None, comparison.left_out))])) + ".")
    return lines


def comparison_pdf(
    comparison: Comparison, paper: Paper = "letter", *, one_workshop: bool = False
) -> Document:
    """Of at least one game. That of `one_workshop` opens with what it learned, and has a page a table.

    Tables that all share their polls are known to be of one.
    """
    games = comparison.games
    titles = {game.debrief.details.title for game in games}
    title = (titles.pop() if len(titles) == 1 else "") or _("Table by table")
    pen = Pen(paper, f"De par en par · {title}")
    about = " · ".join(f"{label}: {value}" for label, value in _shared(games) if label != _("Table"))
    counts = (
        ngettext("{n} table", "{n} tables", len(games)),
        ngettext("{n} player", "{n} players", sum(game.debrief.players for game in games)),
    )
    questions = Drawing(partial(drawings.topics, comparison.questions), ())
    sections = [
        Section(title, [Passage(about, kind="note")], subtitle=" · ".join(["De par en par", *counts])),
        Section(_("The tables"), [_tables(games)]),
        Section(_("What was not the same"), [*map(Passage, caveats(comparison))]),
        Section(_("Questions for the whole room"), [questions]),
        *(_topic(games, list(group)) for _name, group in groupby(comparison.measures, lambda m: m.topic)),
    ]
    parts = list(parts_of(pen, sections, 9.5))
    hint = f"{wealth_hint()} " + _("The shaded area is the Bazar. Games of one edition share a scale.")
    charts = _charts(pen, games)
    parts += section(
        pen, _("Wealth over time"), hint, [together(charts[:_CHART_ROWS]), *charts[_CHART_ROWS:]]
    )
    pages = paginate(parts, pen.area.h)
    if one_workshop or comparison.is_one_room:
        stories = [game.debrief for game in games]
        pages = [
            *learning_pages(pen, learning(stories)),
            *pages,
            *(game_page(pen, each) for each in stories),
        ]
    return finished(pen, pages)
