"""From a game's moves to its debrief."""

from collections.abc import Sequence

from companion._i18n import _
from companion._wording import ending_text, family_name, family_names, player_name, scores_of, winner_lines
from companion.debrief._data import Debrief, Score, Watcher
from companion.debrief._facts import Facts
from companion.debrief._journeys import journey
from companion.debrief._questions import questions
from companion.debrief._turning_points import turning_points
from companion.debrief._watching import watch_task
from companion.engine import FAMILIES, Edition, State, total
from companion.engine.decisions import Over
from companion.table import Move


def _best(state: State) -> tuple[int, ...]:
    """The team winners as recorded; before the end, whoever is ahead of somebody on points."""
    if isinstance(state.pending, Over):
        return state.pending.result.team
    points = [total(terms) for terms in scores_of(state)]
    top = max((points[family] for family in state.standing()), default=0)
    leaders = tuple(family for family in sorted(state.standing()) if points[family] == top)
    return () if len(leaders) == len(FAMILIES) else leaders


def _headlines(state: State, best: Sequence[int]) -> tuple[str, ...]:
    if isinstance(state.pending, Over):
        result = state.pending.result
        return (*winner_lines(state, result), *([] if result.ending == "yacht" else [ending_text(result)]))
    ahead = _("Ahead on points: {family}.", family=family_names(state, best))
    return _("The game is not finished."), ahead if best else _("Nobody is ahead on points yet.")


def debrief(edition: Edition, moves: Sequence[Move]) -> Debrief:
    """The debrief of the moves in force, whether or not the game is over."""
    facts = Facts(edition, moves)
    state = facts.state
    best = _best(state)
    scores = tuple(
        Score(
            family_name(state, family),
            edition.families[family].colour,
            terms,
            total(terms),
            facts.timeline[-1].wealth[family],
            state.families[family].standing,
            family in best,
        )
        for family, terms in enumerate(scores_of(state))
    )
    early = [t for t in facts.trips if t.fate == "crossed" and (t.ended_s < facts.now or not state.finished)]
    return Debrief(
        finished=state.finished,
        players=len(state.players),
        rounds=state.round,
        duration_s=facts.now,
        headlines=_headlines(state, best),
        scores=scores,
        timeline=tuple(facts.timeline),
        dealings=facts.dealings,
        journeys=tuple(journey(state, trip) for trip in facts.trips),
        turning_points=turning_points(facts),
        questions=questions(facts, best),
        watchers=tuple(
            Watcher(trip.player, player_name(state, trip.player), watch_task(state, trip.player))
            for trip in sorted(early, key=lambda trip: state.players[trip.player].since)
        ),
    )
