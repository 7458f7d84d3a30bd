"""A comparison as a workbook. Every sheet is one table under one header row, keyed by the table's label."""

import datetime
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from companion._i18n import _
from companion._wording import resource_name, rule_name, rule_value, term_name
from companion.debrief import Comparison, GameSummary, learning, percent, subject_name, wealth_hint
from companion.engine import HOUSE_RULES
from companion.paper._comparison import caveats
from companion.paper._pen import Document

_Value = str | float | datetime.date | None
_Row = dict[str, _Value]
_NARROWEST, _WIDEST = 11, 70
_MOST_OPTIONS = 4


def _yes_no(fact: bool) -> str:
    return _("yes") if fact else _("no")


def _game(game: GameSummary) -> _Row:
    story, details = game.debrief, game.debrief.details
    ways = {"yacht": "Yate", "individual": _("Crossing"), "points": _("Points")}
    return {
        _("Table"): game.label,
        _("File"): game.file,
        _("Workshop"): details.title,
        _("Client or school"): details.client,
        _("Facilitated by"): details.facilitator,
        _("Date"): details.date,
        _("Edition"): story.edition,
        _("The edition's language"): game.language,
        _("Save format"): game.version,
        _("Finished"): _yes_no(story.finished),
        _("Players"): story.players,
        _("Rounds"): story.rounds,
        _("Minutes"): round(story.duration_s / 60, 1),
        _("Who won"): game.winner,
        _("Won by"): ways.get(game.won_by),
        _("Coperachas asked for"): game.coperachas,
        _("Times asked to join"): game.invitations,
        _("Said yes"): game.yeses,
        _("Trades"): game.trades,
        _("Tokens put up for others"): game.dealt("help"),
        _("Gained by all"): story.common_good.gained if story.common_good else None,
        _("Desafíos"): game.dealt("desafios"),
        _("Retos"): game.retos,
        _("Cataclismo"): _yes_no(game.cataclysm),
        _("Journeys"): game.journeys(),
        _("Came back"): game.journeys("home", "joined"),
        _("Crossed"): game.journeys("crossed"),
        _("Travellers hired"): game.dealt("hires"),
        _("Wealth of all four"): sum(game.wealth),
        _("Richest family"): max(game.wealth),
        _("Poorest family"): min(game.wealth),
        _("Bazar at its fullest"): game.fullest_bazar,
        _("Bazar at the end"): story.timeline[-1].bazar,
        **{rule_name(rule): rule_value(rule, rule.of(game.rules)) for rule in HOUSE_RULES},
    }


def _families(game: GameSummary) -> Iterator[_Row]:
    story = game.debrief
    for family, score in enumerate(story.scores):
        did, got = story.dealings[family], [others[family] for others in story.dealings]
        fates = [journey.fate for journey in story.journeys if journey.family == family]
        yield {
            _("Table"): game.label,
            _("Family"): score.name,
            _("Colour"): resource_name(score.colour),
            _("Players"): len(score.members),
            _("Members"): ", ".join(score.members),
            _("Best team"): _yes_no(score.winner and story.finished),
            _("Disbanded"): _yes_no(not score.standing),
            _("Points"): score.points,
            **{f"{_('Points')}: {term_name(term.kind)}": term.points for term in score.terms},
            _("Wealth at the start"): story.timeline[0].wealth[family],
            _("Wealth at the end"): score.wealth,
            _("Coperachas joined"): sum(dealings.coperachas for dealings in did),
            _("Paid into Coperachas"): sum(dealings.contributed for dealings in did),
            _("Trades"): sum(dealings.trades for dealings in did),
            _("Tokens put up for others"): sum(dealings.help for dealings in did),
            _("Tokens that others put up for it"): sum(dealings.help for dealings in got),
            _("Its part of what all gained"): story.common_good.received[family]
            if story.common_good
            else None,
            _("Desafíos made"): sum(dealings.desafios for dealings in did),
            _("Desafíos received"): sum(dealings.desafios for dealings in got),
            _("Journeys"): len(fates),
            _("Came back"): fates.count("home") + fates.count("joined"),
            _("Crossed"): fates.count("crossed"),
            _("Travellers hired"): sum(dealings.hires for dealings in did),
        }


def _moves(game: GameSummary) -> Iterator[_Row]:
    scores = game.debrief.scores
    titles = [_("Table"), _("Move no."), _("Minute"), _("Round"), _("Family"), _("Kind")]
    titles += [
        *(f"{_('Wealth')}: {resource_name(score.colour)}" for score in scores),
        "Bazar",
        _("What happened"),
    ]
    for number, move in enumerate(game.log, 1):
        family = None if move.family is None else scores[move.family].name
        values = (game.label, number, round(move.at_s / 60, 2), move.round, family, move.kind)
        yield dict(zip(titles, (*values, *move.wealth, move.bazar, move.text), strict=True))


def _notes(game: GameSummary) -> Iterator[_Row]:
    titles = (_("Table"), _("Kind"), _("Minute"), _("Who"), _("Text"), _("What happened"))
    for note in game.debrief.notes:
        values = (game.label, _("Note"), round(note.at_s / 60, 2), None, note.text, note.scene)
        yield dict(zip(titles, values, strict=True))
    for line in game.debrief.commitments:
        yield dict(zip(titles, (game.label, _("Commitment"), None, line.who, line.text, None), strict=True))
    for said in game.debrief.said:
        cells = (game.label, subject_name(said.about), None, said.who, said.text, None)
        yield dict(zip(titles, cells, strict=True))


def _polls(comparison: Comparison) -> Iterator[_Row]:
    """A row an option. A workshop's polls count once, however many of its tables are here."""
    seen: set[object] = set()
    for games in comparison.workshops:
        learned = learning([game.debrief for game in games])
        predicted = [(learned.prediction.text, learned.prediction.answers)] if learned.prediction else []
        for text, answers in (*predicted, *((s.text, each) for s in learned.stances for each in s.answers)):
            key = games[0].debrief.polls.id, text, answers
            if key in seen and answers.when == _("Before"):  # the same group's next game
                continue
            seen.add(key)
            for option, count in zip(answers.options, answers.counts, strict=True):
                yield {
                    _("Table"): ", ".join(game.label for game in games),
                    _("Poll"): answers.when,
                    _("Question"): text,
                    _("Answer"): option,
                    _("People"): count,
                    _("Answered"): answers.people,
                    "%": percent(count, answers.people),
                }


def _results(game: GameSummary) -> Iterator[_Row]:
    for result in game.debrief.results:
        options = [*zip(result.options, result.votes, strict=True), *[(None, None)] * _MOST_OPTIONS]
        row: _Row = {
            _("Table"): game.label,
            _("Question"): result.question,
            _("Answer"): result.options[result.answer],
            _("Guesses"): result.guesses,
            _("Guessed right"): result.right,
            "%": percent(result.right, result.guesses) if result.guesses else None,
        }
        for n, (option, votes) in enumerate(options[:_MOST_OPTIONS], 1):
            row |= {_("Option {n}", n=n): option, _("Chose {n}", n=n): votes}
        yield row


def _remarks(comparison: Comparison) -> Iterator[_Row]:
    lines = [
        *((_("What was not the same"), line) for line in caveats(comparison)),
        *((question.heading, question.text) for question in comparison.questions),
        (_("Wealth"), wealth_hint()),
        (
            _("Tokens put up for others"),
            _("Paid into others' Coperachas, or given in trades beyond what was got."),
        ),
        (
            _("Move no."),
            _(
                "One entry in the companion. Wealth and the Bazar are as it left them; "
                "undone moves are left out."
            ),
        ),
    ]
    return ({_("Topic"): topic, _("Text"): text} for topic, text in lines)


def _write(sheet: Any, rows: Sequence[_Row], styles: dict[str, Any]) -> None:
    """Each value by its own type: nothing that people wrote is taken for a formula, a link or a number."""
    for column, title in enumerate(rows[0]):
        sheet.write_string(0, column, title, styles["head"])
        longest = max(map(len, title.split())) + 3
        for number, row in enumerate(rows, 1):
            if isinstance(value := row[title], datetime.date):
                sheet.write_datetime(number, column, value, styles["date"])
            elif isinstance(value, str):
                if value:
                    sheet.write_string(number, column, value, styles["text"])
                longest = max(longest, len(value))
            elif value is not None:
                sheet.write_number(number, column, value)
        sheet.set_column(column, column, min(_WIDEST, max(_NARROWEST, longest + 1)))
    sheet.set_row(0, 48)
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, len(rows), len(rows[0]) - 1)


def comparison_xlsx(comparison: Comparison) -> Document:
    """A row a game, a row a family and a row a move; then any notes, polls and guesses, and the questions."""
    from xlsxwriter import Workbook

    games = comparison.games
    sheets: dict[str, Iterable[_Row]] = {
        _("Games"): map(_game, games),
        _("Families"): (row for game in games for row in _families(game)),
        _("Moves"): (row for game in games for row in _moves(game)),
        _("Notes"): (row for game in games for row in _notes(game)),
        _("Polls"): _polls(comparison),
        _("Desafíos"): (
            row for game in games if any(r.guesses for r in game.debrief.results) for row in _results(game)
        ),
        _("Read me"): _remarks(comparison),
    }
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        styles = {
            "head": book.add_format(
                {"bold": True, "text_wrap": True, "valign": "top", "bg_color": "#FDF7EA"}
            ),
            "date": book.add_format({"num_format": "yyyy-mm-dd"}),
            # With its quote mark, a cell stays text even after someone edits it.
            "text": book.add_format({"quote_prefix": True}),
        }
        for name, rows in sheets.items():
            if table := list(rows):
                _write(book.add_worksheet(name), table, styles)
    return Document(file.getvalue(), len(book.worksheets()), kind="xlsx")
