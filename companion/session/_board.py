"""The table as the whole room may know it."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from companion._i18n import _, ngettext
from companion._signs import family_label, milliseconds, player_label
from companion._wording import the_family
from companion.engine import FAMILIES, Edition, State, decisions, events
from companion.session._game import Game
from companion.session._phrases import transfers, want
from companion.session._story import story_of, without_card
from companion.session._view import Board, Motion, News, Pulse
from companion.table import rounds_that_fit

_ON_A_CARD = (
    decisions.PickRepresentative,
    decisions.ReadCard,
    decisions.Answer,
    decisions.AskPledges,
    decisions.Gate,
    decisions.Shortcut,
)


def without_cards(edition: Edition) -> Edition:
    translations = tuple(map(without_cards, edition.translations))
    return replace(edition, desafio=(), reto=(), coperacha=(), translations=translations)


def _turn(state: State, traveller: int | None) -> str:
    pending = state.pending
    if not state.round:
        return _("Opening throw")
    round_ = _("Round {n}", n=state.round)
    if traveller is not None:
        return f"{round_} · {player_label(state, traveller)}"
    if isinstance(pending, decisions.ClaimTurn):
        return (
            f"{round_} · {family_label(state, pending.families[0])}" if len(pending.families) == 1 else round_
        )
    taxing = isinstance(pending, decisions.Settle | decisions.Debt) and pending.cause == "tax"
    return round_ if taxing or not state.played else f"{round_} · {family_label(state, state.played[-1])}"


def _pace(game: Game) -> str:
    if game.state.last_round:
        return _("Last round")
    if game.state.time_up:
        return _("Finish this, and the game ends")
    rounds = rounds_that_fit(game.table)
    if rounds is None:
        return ""
    if rounds == 0:
        return _("No other round fits: call the last")
    return ngettext("{n} more round fits", "{n} more rounds fit", rounds)


def _margin(game: Game) -> list[str]:
    margin = game.margin
    if not margin or margin.runner_up is None or margin.margin_ms is None:
        return []
    rival = the_family(game.state, margin.runner_up)
    if not margin.margin_ms:
        return [_("A tie with {rival}, settled by taking turns.", rival=rival)]
    return [_("They beat {rival} by {ms} ms.", rival=rival, ms=milliseconds(margin.margin_ms))]


def _undone(game: Game) -> News | None:
    if game.position == game.table.length:
        return None
    before, move, after = game.table.move(game.position + 1)
    story = story_of(before, move.events, after, undone=True)
    return News((_("Undone:"), *story), transfers(after, move.events, back=True) if game.stepped_back else ())


def _motion(at: float, before: State, happened: Sequence[events.Event], after: State) -> Motion:
    ends = {n: after.players[n].square for n in before.travellers() if after.players[n].place == "highway"}
    ends = {each.player: each.square for each in happened if isinstance(each, events.Travelled)} | ends
    walkers = [
        (n, before.players[n].square, end) for n, end in ends.items() if end != before.players[n].square
    ]
    tokens = tuple(each for each in happened if isinstance(each, events.TokensMoved))
    return Motion(
        at, tokens, tuple(walkers), tuple(each for each in happened if isinstance(each, events.Built))
    )


def board_of(game: Game, cardless: Edition, traveller: int | None = None) -> Board:
    """The road is shown around `traveller`, or else around one whom the game is waiting for."""
    before, move, state = game.table.move(game.position)
    undone, pending = _undone(game), state.pending
    walking = traveller is not None or isinstance(pending, decisions.Travel)
    if traveller is None and isinstance(pending, decisions.Travel | decisions.Gate | decisions.Shortcut):
        traveller = pending.player
    story = story_of(before, move.events, state) + _margin(game)
    return Board(
        replace(without_card(state), edition=cardless, piles=((), (), ()), cataclysm_at=0),
        _turn(state, traveller),
        _pace(game),
        tuple(want(state, family) for family in FAMILIES),
        News(tuple(story), () if undone else transfers(state, move.events)),
        undone,
        None if game.shown_at is None else _motion(game.shown_at, before, move.events, state),
        "road" if walking else "card" if isinstance(pending, _ON_A_CARD) else "purses",
        traveller,
    )


def pulse_of(
    game: Game, flashing: tuple[int, ...], stuck: tuple[int, ...], devices: tuple[tuple[str, bool], ...]
) -> Pulse:
    table, dial = game.table, game.table.dial()
    left = math.ceil(max(0, table.game_left))
    return Pulse(
        dial.name, math.ceil(dial.left), dial.full, dial.running, table.paused, left, flashing, stuck, devices
    )
