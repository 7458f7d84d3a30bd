"""A workshop's details, notes, guesses and closing lines, as the debrief tells them."""

import datetime
from collections.abc import Iterator

from companion._i18n import _
from companion._wording import family_name, narrate, player_name, spoken
from companion.debrief._data import Note, QuestionResult, Said, Takeaway
from companion.debrief._facts import Facts
from companion.engine import State
from companion.table import Details, WorkshopRecord, settled_desafios

_SENTENCES = 2


def month_names() -> list[str]:
    return _("January February March April May June July August September October November December").split()


def date_text(date: datetime.date) -> str:
    return _("{day} {month} {year}", day=date.day, month=month_names()[date.month - 1], year=date.year)


def about(details: Details) -> tuple[tuple[str, str], ...]:
    lines = (
        (_("Client or school"), details.client),
        (_("Date"), date_text(details.date) if details.date else ""),
        (_("Table"), details.table),
        (_("Facilitated by"), details.facilitator),
    )
    return tuple(line for line in lines if line[1])


def _scene(facts: Facts, moves: int) -> str:
    """The last thing that there was to tell after so many moves."""
    for n in reversed(range(min(moves, len(facts.moves)))):
        if lines := narrate(facts.states[n], facts.moves[n].events, facts.states[n + 1], transfers=False):
            return " ".join(lines[:_SENTENCES])
    return ""


def notes(facts: Facts, workshop: WorkshopRecord) -> Iterator[Note]:
    for moment in sorted(workshop.moments, key=lambda moment: moment.at_s):
        yield Note(moment.at_s, moment.note, _scene(facts, moment.move))


def question_results(facts: Facts) -> Iterator[QuestionResult]:
    deck = spoken(facts.state).desafio
    for settled in settled_desafios(facts.state.edition, facts.moves):
        card = deck[settled.card]
        if card.options:
            yield QuestionResult(card.question, card.options, card.answer, tuple(settled.votes))


def said(state: State, workshop: WorkshopRecord) -> Iterator[Said]:
    for line in workshop.remarks:
        known = line.player is not None and line.player < len(state.players)
        yield Said(line.about, line.text, player_name(state, line.player or 0) if known else "", line.shown)


def takeaways(state: State, workshop: WorkshopRecord) -> Iterator[Takeaway]:
    """The line of a late arrival who was undone goes under the family's name."""
    for line in workshop.commitments:
        if line.player is not None and line.player < len(state.players):
            yield Takeaway(line.family, player_name(state, line.player), line.text)
        else:
            yield Takeaway(line.family, family_name(state, line.family), line.text)
