"""From one state to the next. No rule lives here: events say what changed."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from companion.engine import events as ev
from companion.engine._edition import CARD_KINDS
from companion.engine._state import CardPlay, State
from companion.engine._tokens import Account, Tokens

_E = TypeVar("_E")
EFFECTS: dict[type, Callable[[State, Any], State]] = {}


def apply(state: State, event: ev.Event) -> State:
    """The state after `event`."""
    return EFFECTS[type(event)](state, event)


def _on(kind: type[_E], effect: Callable[[State, _E], State]) -> None:
    EFFECTS[kind] = effect


def _family(state: State, number: int, /, **changes: object) -> State:
    families = list(state.families)
    families[number] = replace(families[number], **changes)
    return replace(state, families=tuple(families))


def _player(state: State, number: int, /, **changes: object) -> State:
    players = list(state.players)
    players[number] = replace(players[number], **changes)
    return replace(state, players=tuple(players))


def _card(state: State, /, **changes: object) -> State:
    assert state.card
    return replace(state, card=replace(state.card, **changes))


def _hold(state: State, account: Account, tokens: Tokens) -> State:
    if account.kind == "family":
        families = list(state.families)
        families[account.index] = replace(families[account.index], tokens=tokens)
        return replace(state, families=tuple(families))
    if account.kind == "traveller":
        return _player(state, account.index, haul=tokens)
    return replace(state, bazar=tokens)


def _give(state: State, giver: int, taker: int, value: int) -> State:
    given = list(state.given)
    given[giver] += value
    given[taker] -= value
    return replace(state, given=tuple(given))


def _tokens_moved(state: State, event: ev.TokensMoved) -> State:
    if event.cause == "trade":
        state = _give(state, event.source.index, event.target.index, event.tokens.value)
    if event.source.kind != "bank":
        state = _hold(state, event.source, state.holding(event.source).minus(event.tokens))
    if event.target.kind != "bank":
        state = _hold(state, event.target, state.holding(event.target).plus(event.tokens))
    return state


def _retile(state: State, family: int, lost: tuple[int, ...], gained: tuple[int, ...]) -> State:
    kept = [tile for tile in state.families[family].tiles if tile not in lost]
    return _family(state, family, tiles=tuple(sorted((*kept, *gained))))


def _traded(state: State, event: ev.Traded) -> State:
    if not (event.first_rooms or event.second_rooms):
        return state
    first, second = map(state.edition.price_of, (event.first_rooms, event.second_rooms))
    state = _give(state, event.first, event.second, first - second)
    state = _retile(state, event.first, event.first_rooms, event.second_rooms)
    return _retile(state, event.second, event.second_rooms, event.first_rooms)


def _game_started(state: State, event: ev.GameStarted) -> State:
    return replace(
        state,
        players=event.players,
        rules=event.rules,
        order=event.seating,
        piles=event.piles,
        cataclysm_at=event.cataclysm_at,
        length_s=event.length_s,
    )


def _round_started(state: State, event: ev.RoundStarted) -> State:
    return replace(
        state,
        round=event.round,
        played=event.played,
        moved=event.moved,
        bazar_taken=state.bazar_taken and event.round == state.round,
        given=state.given if event.round == state.round else (0, 0, 0, 0),
        actions_left=0,
        card=None,
    )


def _turn_started(state: State, event: ev.TurnStarted) -> State:
    if state.families[event.family].double_turns != event.double_turns:
        state = _family(state, event.family, double_turns=event.double_turns)
    return replace(state, played=(*state.played, event.family), actions_left=event.actions)


def _representative_chosen(state: State, event: ev.RepresentativeChosen) -> State:
    assert state.card
    return _card(state, representatives=(*state.card.representatives, event.player))


def _card_drawn(state: State, event: ev.CardDrawn | ev.CardChanged) -> State:
    piles = list(state.piles)
    if event.index is not None:
        which = CARD_KINDS.index(event.kind)
        place = piles[which].index(event.index)
        piles[which] = piles[which][:place] + piles[which][place + 1 :]
    drawn = state.cards_drawn + (type(event) is ev.CardDrawn)
    return replace(_card(state, index=event.index), piles=tuple(piles), cards_drawn=drawn)


def _awarded(state: State, event: ev.Awarded) -> State:
    awards = state.families[event.family].awards + 1
    return _family(state, event.family, awards=awards, double_turns=event.double_turns)


def _came_home(state: State, event: ev.CameHome) -> State:
    state = _player(
        state,
        event.player,
        place="home",
        family=event.family,
        square=0,
        homeward=False,
        employer=None,
        joined=event.joined or state.players[event.player].joined,
    )
    return replace(state, bazar_taken=state.bazar_taken or event.first)


def _departed(state: State, event: ev.Departed) -> State:
    state = _player(state, event.player, place="highway", square=0, homeward=False, since=event.since)
    return replace(state, moved=tuple(player for player in state.moved if player != event.player))


def _cataclysm_struck(state: State, event: ev.CataclysmStruck) -> State:
    # A printed one has been counted already, as the card that was drawn.
    return replace(state, cataclysm_came=True, cards_drawn=state.cards_drawn + (not state.rules.own_cards))


def _travelled(state: State, event: ev.Travelled) -> State:
    return replace(_player(state, event.player, square=event.square), moved=(*state.moved, event.player))


_on(ev.Asked, lambda s, e: replace(s, pending=e.decision))
_on(ev.GameStarted, _game_started)
_on(ev.StarterChosen, lambda s, e: replace(s, order=e.order))
_on(ev.RoundStarted, _round_started)
_on(ev.TurnStarted, _turn_started)
_on(ev.TurnSkipped, lambda s, e: replace(s, played=(*s.played, e.family)))
_on(ev.Passed, lambda s, e: replace(s, actions_left=0))
_on(ev.ActionDone, lambda s, e: replace(s, actions_left=e.actions_left, card=None))
_on(ev.TurnEnded, lambda s, e: replace(s, actions_left=0))
_on(ev.TokensMoved, _tokens_moved)
_on(ev.ColtanBroken, lambda s, e: _hold(s, e.account, s.holding(e.account).broken(e.count)))
_on(ev.CardChosen, lambda s, e: replace(s, card=CardPlay(e.kind, e.family, e.rival)))
_on(ev.RepresentativeChosen, _representative_chosen)
_on(ev.CardDrawn, _card_drawn)
_on(ev.CardChanged, _card_drawn)
_on(ev.DesafioWon, lambda s, e: _card(s, winner=e.winner))
_on(ev.Pledged, lambda s, e: _card(s, contributors=e.contributors))
_on(ev.Awarded, _awarded)
_on(ev.Built, lambda s, e: _retile(s, e.family, (), (e.tile,)))
_on(ev.TilesLost, lambda s, e: _retile(s, e.family, e.tiles, ()))
_on(ev.Traded, _traded)
_on(ev.Departed, _departed)
_on(ev.Travelled, _travelled)
_on(ev.Turned, lambda s, e: _player(s, e.player, homeward=e.homeward, square=e.square))
_on(ev.Hired, lambda s, e: _player(s, e.player, employer=e.employer))
_on(ev.Released, lambda s, e: _player(s, e.player, employer=None))
_on(ev.CameHome, _came_home)
_on(ev.Crossed, lambda s, e: _player(s, e.player, place="crossed", employer=None, since=e.since))
_on(ev.Disbanded, lambda s, e: _family(s, e.family, standing=False, double_turns=0))
_on(ev.CataclysmStruck, _cataclysm_struck)
_on(ev.TimeRanOut, lambda s, e: replace(s, time_up=True))
_on(ev.LastRoundCalled, lambda s, e: replace(s, last_round=e.on, time_up=False))
_on(ev.LengthSet, lambda s, e: replace(s, length_s=e.seconds, time_up=False))
_on(ev.Corrected, lambda s, e: replace(s, families=e.families, players=e.players, bazar=e.bazar))

# These only tell the story, or concern the clocks, which the table keeps.
for _kind in (
    ev.DiceThrown,
    ev.Tied,
    ev.ClockStarted,
    ev.ClockResumed,
    ev.ClockStopped,
    ev.Answered,
    ev.ContributionRevealed,
    ev.ShareRevealed,
    ev.KeptGoing,
    ev.ClockSet,
    ev.Overruled,
):
    EFFECTS[_kind] = lambda state, _event: state
