"""A game move by move, for whoever wants to do their own sums."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion._i18n import N_, _
from companion._wording import card_name, narrate
from companion.debrief._facts import Facts
from companion.engine import Event, State, whose
from companion.engine import decisions as d
from companion.engine import events as ev

# The first of these that a move holds names it.
_KINDS = {
    ev.GameStarted: N_("Set-up"),
    ev.Corrected: N_("Correction"),
    ev.CataclysmStruck: N_("Cataclismo"),
    ev.Built: N_("Purchase"),
    ev.Traded: N_("Trade between families"),
    ev.Hired: N_("Hiring a traveller"),
    ev.Disbanded: N_("Disbanding"),
    ev.TilesLost: N_("Sale for a debt"),
    ev.Departed: N_("Departure"),
    ev.CameHome: N_("Homecoming"),
    ev.Crossed: N_("Crossing"),
    ev.Passed: N_("Action passed up"),
}


class LoggedMove(NamedTuple):
    """`family` had to decide, if any one had; `wealth` and `bazar` are as the move left them.

    `kind` is one of a few words, to group by, and `text` tells the move in full.
    """

    at_s: float
    round: int
    family: int | None
    kind: str
    text: str
    wealth: tuple[int, ...]
    bazar: int


def _kind(before: State, events: Sequence[Event], after: State) -> str:
    happened, pending = set(map(type, events)), before.pending
    if kind := next((kind for event, kind in _KINDS.items() if event in happened), None):
        return _(kind)
    if isinstance(pending, d.Settle) and pending.cause in ("tax", "cataclysm"):
        return _("Taxes") if pending.cause == "tax" else _("Cataclismo")
    if card := before.card or after.card:
        return card_name(card.kind)
    if isinstance(pending, d.Travel | d.Gate | d.Shortcut):
        return _("Highway")
    return _("Turn") if before.round else _("Set-up")


def _actor(before: State, events: Sequence[Event]) -> int | None:
    for event in events:  # any family may buy or trade in another's turn, or race for its own
        if isinstance(event, ev.Built | ev.TurnStarted):
            return event.family
        if isinstance(event, ev.Traded):
            return event.first
        if isinstance(event, ev.Corrected):
            return None
    families = whose(before)
    return families[0] if len(families) == 1 else None


def log(facts: Facts) -> Iterator[LoggedMove]:
    wealth: tuple[int, ...] = ()
    for move, before, after in zip(facts.moves, facts.states, facts.states[1:], strict=False):
        if after.families is not before.families or not wealth:
            wealth = after.wealth()
        family, kind = _actor(before, move.events), _kind(before, move.events, after)
        text = " ".join(narrate(before, move.events, after))
        yield LoggedMove(move.at_s, before.round, family, kind, text, wealth, after.bazar.value)
