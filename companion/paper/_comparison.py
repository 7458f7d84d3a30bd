"""Several tables side by side, as a document. A game is a row, so that two read as well as forty."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from companion._box import Box
from companion._i18n import _, ngettext
from companion.debrief import Comparison, GameSummary, Measure, learning, peak, wealth_hint
from companion.paper import _art as art
from companion.paper import _figures as figures
from companion.paper._chart import small_chart
from companion.paper._flow import Part, gap, paginate, paragraph, section, together
from companion.paper._front import front_page
from companion.paper._grid import grid
from companion.paper._learning import learning_pages
from companion.paper._pen import MUTED, Document, Paper, Pen
from companion.paper._table import Column
from companion.paper._type import BOLD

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


def _tables(pen: Pen, games: Sequence[GameSummary]) -> list[Part]:
    columns = [
        Column(_("Table"), 2),
        Column(_("The game"), 2.9),
        Column(_("Who won"), 2.4),
        Column(_("House rules"), 3),
    ]
    rows, shared = [], _shared(games)
    for game in games:
        own = [
            value
            for label, value in game.debrief.about
            if (label, value) not in shared and label != _("Table")
        ]
        file = "" if game.debrief.details.table else game.file
        texts = (
            game.label,
            figures.size_text(game.debrief) + "\n" + " · ".join(filter(None, [*own, file])),
            _result(game),
            "\n".join(game.debrief.house_rules) or _("The usual ones"),
        )
        rows.append([(text, None) for text in texts])
    return grid(pen, columns, rows)


def _topic(pen: Pen, games: Sequence[GameSummary], measures: Sequence[Measure]) -> list[Part]:
    room = sum(bool(measure.values) for measure in measures)
    columns = [Column(_("Table"), 1.7), *(Column(m.title, 1 if m.values else 7 - room) for m in measures)]
    rows = [
        [
            (game.label, None),
            *((m.cells[n], m.values[n] / (max(m.values) or 1) if m.values else None) for m in measures),
        ]
        for n, game in enumerate(games)
    ]
    return section(pen, measures[0].heading, "", grid(pen, columns, rows))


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
    parts = [
        figures.masthead(pen, title, " · ".join(["De par en par", *counts])),
        paragraph(pen, about, 10, colour=MUTED) if about else gap(0),
        *section(pen, _("The tables"), "", _tables(pen, games)),
        *section(
            pen, _("What was not the same"), "", [paragraph(pen, line, 9.5) for line in caveats(comparison)]
        ),
        figures.questions_section(pen, _("Questions for the whole room"), comparison.questions, 9.5),
    ]
    for _name, group in groupby(comparison.measures, lambda measure: measure.topic):
        parts += _topic(pen, games, list(group))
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
            *(front_page(pen, each) for each in stories),
        ]
    for page in pages:
        page.draw(pen.area)
        pen.end_page(f"De par en par · {title}")
    return pen.finish()
