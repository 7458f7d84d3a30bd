"""Leaving, moving, crossing, coming home and hiring (H1 to H9, X3)."""

from companion.engine import events as ev
from companion.engine._dice import check_throw
from companion.engine._draft import Draft, lacks, not_worth, rule
from companion.engine._refusals import NO_SUCH_CHOICE, Reason, Refusal, outside
from companion.engine._state import State
from companion.engine._tokens import BANK, BAZAR, PURSES, Account, Tokens
from companion.engine._turns import advance, finish_action
from companion.engine.commands import Cross, GoHome, Hire, KeepGoing, MoveBy, Send, Throw
from companion.engine.decisions import ChooseAction, Gate, Shortcut, Travel
from companion.engine.numbers import FEE_SHARE, LATE_HOMECOMING, MAX_MOVE, MIN_FEE, MIN_MOVE


def _check_send(state: State, pending: ChooseAction, command: Send) -> Refusal | None:
    home = state.at_home(pending.family)
    if command.player not in home:
        return Refusal(Reason.NOT_AT_HOME, pending.family)
    if len(home) == 1:
        return Refusal(Reason.SOMEONE_MUST_STAY)
    return None if state.players[command.player].is_child else Refusal(Reason.NOT_A_CHILD)


@rule(ChooseAction, Send, _check_send)
def _send(draft: Draft, pending: ChooseAction, command: Send) -> None:
    draft.emit(ev.Departed(command.player, draft.state.next_since()))
    finish_action(draft)


def hiring_fee(state: State, family: int) -> int:
    """H7: a third of the family's value, rounded up, and at least 7."""
    return max(MIN_FEE, FEE_SHARE.of(state.families[family].tokens.value))


def _check_hire(state: State, pending: ChooseAction, command: Hire) -> Refusal | None:
    if command.player not in range(len(state.players)) or min(command.fee) < 0:
        return NO_SUCH_CHOICE
    family, traveller = pending.family, state.players[command.player]
    if traveller.place != "highway":
        return Refusal(Reason.NOT_TRAVELLING)
    if traveller.family == family:
        return Refusal(Reason.OWN_FAMILY)
    if traveller.employer is not None:
        return Refusal(Reason.ALREADY_HIRED, traveller.employer)
    if not state.families[traveller.family].standing:
        return Refusal(Reason.FAMILY_GONE, traveller.family)
    if traveller.homeward:
        return Refusal(Reason.HOMEWARD)
    if not state.edition.highway.is_red(traveller.square):
        return Refusal(Reason.NOT_IN_RED_ZONE, numbers=state.edition.highway.red_zone)
    fee = hiring_fee(state, family)
    if state.families[family].tokens.value < fee:
        return Refusal(Reason.CANNOT_PAY_FEE, family, numbers=(fee,))
    return not_worth(command.fee, fee) or lacks(state, PURSES[family], command.fee)


@rule(ChooseAction, Hire, _check_hire)
def _hire(draft: Draft, pending: ChooseAction, command: Hire) -> None:
    draft.emit(ev.Hired(command.player, pending.family))
    draft.transfer(PURSES[pending.family], BAZAR, command.fee, "fee")
    finish_action(draft)


@rule(Travel, Throw, check_throw)
def _throw(draft: Draft, pending: Travel, throw: Throw) -> None:
    draft.emit(ev.DiceThrown((pending.player,), throw.faces))
    total = sum(throw.faces[0])
    if pending.first is None:
        draft.ask(Travel(pending.player, total))
    else:
        _move(draft, pending.player, pending.first + total)


@rule(Travel, MoveBy, lambda state, pending, command: outside(command.total, MIN_MOVE, MAX_MOVE))
def _move_by(draft: Draft, pending: Travel, command: MoveBy) -> None:
    _move(draft, pending.player, command.total)


def landing_square(state: State, player: int, steps: int) -> int:
    traveller = state.players[player]
    reach = traveller.square + (-steps if traveller.homeward else steps)
    return min(max(reach, 0), state.edition.highway.last)


def _move(draft: Draft, player: int, steps: int) -> None:
    traveller, last = draft.state.players[player], draft.state.edition.highway.last
    square = landing_square(draft.state, player, steps)
    draft.emit(ev.Travelled(player, steps, square))
    if square < last:
        _land(draft, player)
    elif draft.state.home_of(player) is None:
        _cross(draft, player)
    else:
        draft.ask(Gate(player, traveller.square + steps - last))


def _land(draft: Draft, player: int) -> None:
    number = draft.state.players[player].square
    if number == 0:
        return _come_home(draft, player)
    square = draft.state.edition.highway.squares[number]
    draft.transfer(BANK, Account("traveller", player), square.tokens, "square")
    if square.shortcut and draft.state.home_of(player) is not None:
        return draft.ask(Shortcut(player))
    return advance(draft)


def _cross(draft: Draft, player: int) -> None:
    draft.emit(ev.Crossed(player, draft.state.next_since()))
    advance(draft)


def homecoming_gift(state: State) -> tuple[Account, Tokens]:
    """H6: what the next traveller to come home brings besides the haul, and from where."""
    return (BANK, LATE_HOMECOMING) if state.bazar_taken else (BAZAR, state.bazar)


def turn_back_square(state: State, gate: Gate) -> int:
    """H4: where the traveller at the gate lands by turning back."""
    return max(0, state.edition.highway.last - gate.excess)


def _come_home(draft: Draft, player: int) -> None:
    state, family = draft.state, draft.state.home_of(player)
    assert family is not None
    traveller, first = state.players[player], not state.bazar_taken
    draft.emit(ev.CameHome(player, family, first, joined=traveller.employer not in (None, traveller.origin)))
    draft.transfer(Account("traveller", player), PURSES[family], traveller.haul, "homecoming")
    source, gift = homecoming_gift(state)
    draft.transfer(source, PURSES[family], gift, "homecoming")
    advance(draft)


@rule(Gate, Cross)
def _cross_the_gate(draft: Draft, pending: Gate, command: Cross) -> None:
    _cross(draft, pending.player)


@rule(Gate, GoHome)
def _turn_back(draft: Draft, pending: Gate, command: GoHome) -> None:
    draft.emit(ev.Turned(pending.player, homeward=True, square=turn_back_square(draft.state, pending)))
    _land(draft, pending.player)


@rule(Shortcut, GoHome)
def _take_shortcut(draft: Draft, pending: Shortcut, command: GoHome) -> None:
    _come_home(draft, pending.player)


@rule(Shortcut, KeepGoing)
def _keep_going(draft: Draft, pending: Shortcut, command: KeepGoing) -> None:
    draft.emit(ev.KeptGoing(pending.player))
    advance(draft)
