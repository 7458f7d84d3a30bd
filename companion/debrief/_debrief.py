"""From a game's moves to its debrief."""

from collections.abc import Sequence
from dataclasses import replace

from companion._i18n import _
from companion._wording import (
    ending_text,
    family_name,
    member_name,
    player_name,
    rules_in_force,
    scores_of,
    spoken,
    the_families,
    winner_lines,
)
from companion.debrief._common_good import common_good
from companion.debrief._data import Debrief, Score, Watcher
from companion.debrief._facts import Facts
from companion.debrief._ideas import conduct
from companion.debrief._journeys import journey
from companion.debrief._notes import about, notes, question_results, said, takeaways
from companion.debrief._questions import questions
from companion.debrief._turning_points import turning_points
from companion.debrief._watch_tasks import road_task, watch_task
from companion.debrief._without_names import without_names
from companion.engine import FAMILIES, Edition, State, total
from companion.engine.decisions import Over
from companion.table import Move, WorkshopRecord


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
    ahead = _("Ahead on points: {family}.", family=the_families(state, best))
    return _("The game is not finished."), ahead if best else _("Nobody is ahead on points yet.")


def _members(state: State, family: int) -> tuple[str, ...]:
    return tuple(member_name(state, n) for n, player in enumerate(state.players) if player.origin == family)


def _winners(state: State, best: Sequence[int]) -> tuple[str, ...]:
    """Those who are with the best team at the end, at home or on its behalf."""
    return tuple(
        (member_name if [player.origin] == [*best] else player_name)(state, number)
        for number, player in enumerate(state.players)
        if state.finished and player.family in best and player.place in ("home", "highway")
    )


def debrief(
    edition: Edition, moves: Sequence[Move], workshop: WorkshopRecord | None = None, *, names: bool = True
) -> Debrief:
    """The debrief of the moves in force, whether or not the game is over.

    Without `names`, every name that the workshop knows is left out, from what was written too, and so
    are the facilitator's notes.
    """
    workshop = workshop or WorkshopRecord()
    if not names:
        edition, moves, workshop = without_names(edition, moves, workshop)
    return debrief_of(Facts(edition, moves), workshop)


def debrief_of(facts: Facts, workshop: WorkshopRecord) -> Debrief:
    state = facts.state
    best = _best(state)
    scores = tuple(
        Score(
            family_name(state, family),
            state.edition.families[family].colour,
            terms,
            total(terms),
            facts.timeline[-1].wealth[family],
            state.families[family].standing,
            family in best,
            _members(state, family),
        )
        for family, terms in enumerate(scores_of(state))
    )
    early = [t for t in facts.trips if t.fate == "crossed" and (t.ended_s < facts.now or not state.finished)]
    crossers = {trip.player for trip in early}
    travellers = dict.fromkeys(t.player for t in facts.trips if t.fate != "left" and t.player not in crossers)
    points, highlights = turning_points(facts)
    family_of = {trip.player: trip.family for trip in facts.trips}

    def watcher(player: int, task: str) -> Watcher:
        return Watcher(player, player_name(state, player), family_of[player], task)

    story = Debrief(
        finished=state.finished,
        players=len(state.players),
        rounds=state.round,
        duration_s=facts.now,
        headlines=_headlines(state, best),
        scores=scores,
        timeline=tuple(facts.timeline),
        dealings=facts.dealings,
        journeys=tuple(journey(state, trip) for trip in facts.trips),
        turning_points=points,
        questions=questions(facts, best),
        watchers=tuple(
            watcher(trip.player, watch_task(state, trip.player))
            for trip in sorted(early, key=lambda trip: state.players[trip.player].since)
        ),
        lookouts=tuple(watcher(n, road_task(state, n)) for n in travellers),
        winners=_winners(state, best),
        highlights=highlights,
        edition=spoken(state).name,
        house_rules=tuple(rules_in_force(state.rules)),
        common_good=common_good(facts),
        details=workshop.details,
        about=about(workshop.details),
        notes=tuple(notes(facts, workshop)),
        names=tuple(player.name for player in state.players if player.name),
        conduct=conduct(facts),
        results=tuple(question_results(facts)),
    )
    return with_voices(story, state, workshop)


def with_voices(story: Debrief, state: State, workshop: WorkshopRecord) -> Debrief:
    """With what people have said by now. It is quick, as they go on saying things while it is shown."""
    commitments, lines = tuple(takeaways(state, workshop)), tuple(said(state, workshop))
    return replace(story, commitments=commitments, said=lines, polls=workshop.polls)
