"""From an empty table to the first turn (S1 to S7)."""

from collections.abc import Sequence

from companion.engine import events as ev
from companion.engine._dice import check_throw, check_tie, highest
from companion.engine._draft import Draft, rule
from companion.engine._edition import CARD_KINDS
from companion.engine._refusals import NO_SUCH_CHOICE, Reason, Refusal, outside
from companion.engine._state import FAMILIES, Player, State
from companion.engine._tokens import BANK, MAX_TOKENS, PURSES
from companion.engine._turns import start_round
from companion.engine.commands import NameTied, NameWinner, Start, Throw
from companion.engine.decisions import OpeningThrow, SetUp
from companion.engine.numbers import MAX_FAMILY

MIN_PLAYERS = 7
USUAL_MIN_PLAYERS = 8
MAX_PLAYERS = 16
MAX_NAME = 20
MAX_LENGTH_S = 24 * 60 * 60


def check_player_count(count: int) -> Refusal | None:
    if MIN_PLAYERS <= count <= MAX_PLAYERS:
        return None
    return Refusal(Reason.PLAYER_COUNT, numbers=(USUAL_MIN_PLAYERS, MAX_PLAYERS, count))


def check_names(players: Sequence[Player]) -> Refusal | None:
    if any(len(player.name) > MAX_NAME for player in players):
        return Refusal(Reason.NAME_TOO_LONG, numbers=(MAX_NAME,))
    return None


def check_players(players: Sequence[Player]) -> Refusal | None:
    """S2, S4: why these players cannot start a game, if they cannot."""
    if refusal := check_player_count(len(players)) or check_names(players):
        return refusal
    if any(
        p.family not in FAMILIES or p != Player(p.name, p.role, p.female, p.family, p.family) for p in players
    ):
        return NO_SUCH_CHOICE
    for family in FAMILIES:
        members = [player for player in players if player.family == family]
        if not 1 <= len(members) <= MAX_FAMILY:
            return Refusal(Reason.FAMILY_SIZE, family, numbers=(1, MAX_FAMILY))
        if len({member.role for member in members}) < len(members):
            return Refusal(Reason.ROLE_TWICE, family)
        if len(members) > 1 and len({member.is_child for member in members}) == 1:
            return Refusal(Reason.PARENT_AND_CHILD, family)
    return None


def _check_start(state: State, pending: SetUp, start: Start) -> Refusal | None:
    decks = [list(range(len(state.edition.deck(kind)))) for kind in CARD_KINDS]
    if [sorted(pile) for pile in start.piles] != decks or tuple(sorted(start.seating)) != FAMILIES:
        return NO_SUCH_CHOICE
    if start.length_s is not None and (refusal := outside(start.length_s, 1, MAX_LENGTH_S)):
        return refusal
    if start.rules.gift_cap is not None and (refusal := outside(start.rules.gift_cap, 0, MAX_TOKENS)):
        return refusal
    return check_players(start.players) or outside(start.cataclysm_at, *state.edition.cataclysm)


@rule(SetUp, Start, _check_start)
def _start(draft: Draft, pending: SetUp, start: Start) -> None:
    edition = draft.state.edition
    length_s = start.length_s or edition.clocks.game_s
    draft.emit(
        ev.GameStarted(start.players, start.rules, start.seating, start.piles, start.cataclysm_at, length_s)
    )
    for family, card in enumerate(edition.families):
        draft.transfer(BANK, PURSES[family], card.starting_tokens, "start")
    draft.ask(OpeningThrow(start.seating))


def seat_from(state: State, first: int) -> tuple[int, ...]:
    """The families in seating order, beginning with `first`."""
    place = state.order.index(first)
    return state.order[place:] + state.order[:place]


def _begin(draft: Draft, starter: int) -> None:
    draft.emit(ev.StarterChosen(seat_from(draft.state, starter)))
    start_round(draft)


@rule(OpeningThrow, Throw, check_throw)
def _opening_throw(draft: Draft, pending: OpeningThrow, throw: Throw) -> None:
    draft.emit(ev.DiceThrown(pending.families, throw.faces, opening=True))
    leaders, _ = highest(dict(zip(pending.families, map(sum, throw.faces), strict=True)))
    if len(leaders) == 1:
        _begin(draft, leaders[0])
    else:
        draft.ask(OpeningThrow(leaders))


@rule(OpeningThrow, NameTied, check_tie)
def _opening_tie(draft: Draft, pending: OpeningThrow, tie: NameTied) -> None:
    tied = tuple(family for family in pending.families if family in tie.tied)
    draft.emit(ev.Tied(tied, opening=True))
    draft.ask(OpeningThrow(tied))


def _check_starter(state: State, pending: OpeningThrow, command: NameWinner) -> Refusal | None:
    return None if command.winner in pending.families else NO_SUCH_CHOICE


@rule(OpeningThrow, NameWinner, _check_starter)
def _name_starter(draft: Draft, pending: OpeningThrow, command: NameWinner) -> None:
    _begin(draft, command.winner)
