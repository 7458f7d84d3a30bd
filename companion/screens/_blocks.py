"""Blocks that several scenes share."""

from collections.abc import Iterable

from companion._signs import colour_of, family_label
from companion.engine import State
from companion.ui import Block, Choices, Group, Offer


def family_box(state: State, family: int, blocks: Iterable[Block], *, marked: bool = False) -> Group:
    """Blocks under a family's name, in its colour."""
    return Group(tuple(blocks), (), family_label(state, family), colour_of(state, family), marked)


def members_box(state: State, family: int, offers: tuple[Offer, ...]) -> Group:
    """An offer for each member. It is as tall with few as with many."""
    return family_box(state, family, [Choices(offers, columns=1, rows=4)] if offers else [])
