"""Which dice a decision calls for, and who threw highest."""

from typing import NamedTuple

from companion.engine._refusals import Reason, Refusal
from companion.engine._state import State
from companion.engine._tokens import COLOURS, Colour
from companion.engine.commands import Throw
from companion.engine.decisions import OpeningThrow, PickRepresentative, Travel

OPENING_DICE = 8
PAIR = 2
_FACES = frozenset(range(1, 7))


class Hand(NamedTuple):
    """The dice of one thrower: a family in the opening throw, and a player otherwise."""

    thrower: int
    colour: Colour
    dice: int


def dice_wanted(state: State) -> tuple[Hand, ...]:
    """The throw that the pending decision asks for; empty if it asks for none."""
    pending, families = state.pending, state.edition.families
    if isinstance(pending, Travel):
        return (Hand(pending.player, families[state.players[pending.player].family].colour, PAIR),)
    if isinstance(pending, PickRepresentative):
        return tuple([Hand(player, COLOURS[place], PAIR) for place, player in enumerate(pending.throwers)])
    if isinstance(pending, OpeningThrow):
        return tuple(Hand(family, families[family].colour, OPENING_DICE) for family in pending.families)
    return ()


def check_throw(state: State, pending: object, throw: Throw) -> Refusal | None:
    counts = [hand.dice for hand in dice_wanted(state)]
    if list(map(len, throw.faces)) != counts or not all(map(_FACES.issuperset, throw.faces)):
        return Refusal(Reason.WRONG_DICE, numbers=(sum(counts),))
    return None


def highest(totals: dict[int, int]) -> tuple[tuple[int, ...], int]:
    """Those with the highest total, and that total."""
    best = max(totals.values())
    return tuple([thrower for thrower, total in totals.items() if total == best]), best
