"""Questions for a room of several tables, two a topic, from where the tables differ most."""

from collections.abc import Callable, Iterator, Sequence

from companion._i18n import N_, _
from companion.debrief._data import Question
from companion.debrief._questions import two_a_topic
from companion.debrief._summary import GameSummary

_Games = Sequence[GameSummary]
_FEWEST_INVITATIONS = 3


def _apart(games: _Games, figure: Callable[[GameSummary], int], gap: int, question: str) -> Iterator[str]:
    """The question about the tables with most and least, if they are at least `gap` apart."""
    if games:
        high, low = max(games, key=figure), min(games, key=figure)
        if figure(high) - figure(low) >= gap:
            yield _(question, high=high.label, low=low.label, most=figure(high), least=figure(low))


def _yes_rate(*games: GameSummary) -> int:
    return round(100 * sum(game.yeses for game in games) / sum(game.invitations for game in games))


def _cooperation(games: _Games) -> Iterator[str]:
    asked = [game for game in games if game.invitations >= _FEWEST_INVITATIONS]
    shared = [game for game in asked if game.debrief.common_good]
    plain = [game for game in asked if not game.debrief.common_good]
    if shared and plain:
        yield _(
            "Where a Coperacha benefited everyone, {shared}% of the answers were yes; elsewhere, {plain}%. "
            "Does it matter who gains?",
            shared=_yes_rate(*shared),
            plain=_yes_rate(*plain),
        )
    yield from _apart(
        asked,
        _yes_rate,
        15,
        N_(
            "«{high}» said yes to a Coperacha {most}% of the time, and «{low}», {least}%. "
            "What built trust, or broke it?"
        ),
    )
    yield from _apart(
        games,
        lambda game: game.trades,
        3,
        N_(
            "Trades: {most} at «{high}», {least} at «{low}». What does it take for families to start dealing?"
        ),
    )
    yield from _apart(
        games,
        lambda game: game.coperachas,
        3,
        N_("Coperachas: {most} at «{high}», {least} at «{low}». What makes it easier to ask for help?"),
    )
    yield _("Which unwritten rule grew up at your table? Would it have worked at the others?")
    yield _("What did another table do that you wish yours had tried?")


def _competition(games: _Games) -> Iterator[str]:
    # Wealth is not compared across editions, whose prices differ.
    editions = [game.debrief.edition for game in games]
    alike = [game for game in games if game.debrief.edition == max(editions, key=editions.count)]
    yield from _apart(
        [game for game in alike if sum(game.wealth)],
        lambda game: round(100 * max(game.wealth) / sum(game.wealth)),
        10,
        N_(
            "The richest family ended with {most}% of the wealth at «{high}», and {least}% at «{low}». "
            "What opened the gap?"
        ),
    )
    yield from _apart(
        games,
        lambda game: game.dealt("desafios"),
        3,
        N_("Desafíos: {most} at «{high}», {least} at «{low}». Who set the tone, and when?"),
    )
    yield from _apart(
        alike,
        lambda game: sum(game.wealth),
        20,
        N_(
            "The families of «{high}» ended with {most} between them; those of «{low}», with {least}. "
            "Was it luck, or choices?"
        ),
    )
    yield from _apart(
        alike,
        lambda game: game.fullest_bazar,
        10,
        N_(
            "The Bazar reached {most} at «{high}» and only {least} at «{low}». "
            "Who looked after what belongs to all?"
        ),
    )
    yield _("At which table would you rather have been the poorest family? Why?")
    yield _("Which table did best? Agree first on what doing well means.")


def _migration(games: _Games) -> Iterator[str]:
    alone = [game for game in games if game.won_by == "individual"]
    together = [game for game in games if game.won_by in ("yacht", "points")]
    if alone and together:
        yield _(
            "At «{alone}» the winner was someone who left; at «{together}», a family. "
            "Which win would you want?",
            alone=alone[0].label,
            together=together[0].label,
        )
    yield from _apart(
        games,
        lambda game: game.journeys(),
        2,
        N_(
            "Journeys: {most} at «{high}», {least} at «{low}». "
            "What pushed people out, and what kept them home?"
        ),
    )
    yield from _apart(
        [game for game in games if game.journeys()],
        lambda game: game.journeys("home", "joined"),
        2,
        N_("Homecomings: {most} at «{high}», {least} at «{low}». What makes it worth coming back?"),
    )
    yield from _apart(
        [game for game in games if game.journeys()],
        lambda game: game.dealt("hires"),
        2,
        N_("Hires: {most} at «{high}», {least} at «{low}». When is it worth betting on an outsider?"),
    )
    yield _("Those who travelled, at any table: what did you see that those at home did not?")
    yield _("What would a town have to offer for nobody to need to leave it?")


def room_questions(games: _Games) -> tuple[Question, ...]:
    """A game that was left halfway would have least of everything, so it counts only for want of others."""
    finished = [game for game in games if game.debrief.finished]
    games = finished if finished[1:] else games
    return two_a_topic(_cooperation(games), _competition(games), _migration(games))
