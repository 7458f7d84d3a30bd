"""What the practice round's families decide. It follows from the game as it stands, so no slip derails it."""

from collections.abc import Collection, Iterator
from random import Random
from typing import Literal

from msgspec.structs import replace

from companion._i18n import L_, Text
from companion.engine import (
    CARD_KINDS,
    NOTHING,
    Card,
    Command,
    Desafio,
    Edition,
    Event,
    Reto,
    State,
    Tokens,
    cautions,
    check,
    deal_players,
    dice_wanted,
    next_tile,
    propose_sell,
    shortfall,
    shuffled_start,
)
from companion.engine import commands as c
from companion.engine import decisions as d
from companion.engine import events as ev

Lesson = Literal["desafio", "trade", "buy", "undo", "coperacha", "reto", "leaving", "debt"]
LESSONS: dict[Lesson, Text] = {
    "desafio": "Desafío",
    "trade": L_("Trade"),
    "buy": L_("Purchase"),
    "undo": L_("Undo"),
    "coperacha": "Coperacha",
    "reto": "Reto",
    "leaving": L_("Highway"),
    "debt": L_("Debt"),
}
_PLAYERS = 12
_THROWS = ((5, 4), (2, 3), (1, 3), (1, 2))  # no two are equal


def _is_plain(card: Card) -> bool:
    """A Desafío that allows a rebote, or a Reto with no secret to pass on."""
    if isinstance(card, Desafio):
        return len(card.options) > 2
    return not (isinstance(card, Reto) and card.secret)


def practice_start(edition: Edition) -> c.Start:
    """Always the same game, with plain cards on top and the Cataclismo as late as it can be."""
    rng = Random(1)
    start = shuffled_start(edition, deal_players(_PLAYERS, rng), rng)
    piles = tuple(
        tuple(
            card for plain in (True, False) for card in pile if _is_plain(edition.deck(kind)[card]) == plain
        )
        for kind, pile in zip(CARD_KINDS, start.piles, strict=True)
    )
    return replace(start, piles=piles, cataclysm_at=edition.cataclysm[1])


def lessons_in(before: State, events: Collection[Event], after: State) -> Iterator[Lesson]:
    """Those that a move completes."""
    if before.card and not after.card:
        yield before.card.kind
    if isinstance(before.pending, d.Debt) and not isinstance(after.pending, d.Debt):
        yield "debt"
    by_event: dict[type, Lesson] = {ev.Traded: "trade", ev.Built: "buy", ev.Departed: "leaving"}
    yield from (by_event[type(event)] for event in events if type(event) in by_event)


def _neighbours(state: State, family: int) -> list[int]:
    """The other standing families, beginning with the next to play."""
    standing = state.standing()
    place = standing.index(family)
    return standing[place + 1 :] + standing[:place]


def _actions(state: State, family: int) -> Iterator[tuple[Lesson, Command]]:
    yield from (("desafio", c.PlayDesafio(rival)) for rival in _neighbours(state, family))
    yield "coperacha", c.PlayCoperacha()
    yield "reto", c.PlayReto()
    yield from (("leaving", c.Send(player)) for player in state.at_home(family))


def _trades(state: State, family: int) -> Iterator[c.Trade]:
    """Its own colour for what another has of what its next room lacks; failing that, a token for a token."""
    colour, tile = state.edition.families[family].colour, next_tile(state, family)
    others, lacks = _neighbours(state, family), NOTHING if tile is None else shortfall(state, family, tile)
    wishes = [(other, Tokens(*map(min, lacks, state.families[other].tokens))) for other in others]
    wishes.sort(key=lambda wish: -wish[1].value)
    wishes += [(other, Tokens.of(state.edition.families[other].colour, 1)) for other in others]
    for other, tokens in wishes:
        if tokens.value:
            yield c.Trade(c.Offer(family, Tokens.of(colour, tokens.value)), c.Offer(other, tokens))


def _market(state: State, pending: d.Market, learnt: Collection[Lesson]) -> Iterator[Command]:
    family, tile = pending.family, next_tile(state, pending.family)
    if "trade" not in learnt:
        yield from _trades(state, family)
    if "buy" not in learnt and tile is not None:
        yield c.Buy(family, tile)
        lacks = shortfall(state, family, tile)
        for trade in _trades(state, family):
            if all(map(int.__le__, trade.second.tokens, lacks)):
                yield trade
    yield c.CloseMarket()


def _answer(state: State, pending: d.Answer) -> Command:
    """A Desafío is missed first, so that the rebote is seen."""
    card = state.drawn_card
    if not pending.stopped:
        return c.Buzz(pending.family)
    if pending.stopped == "time" or not (isinstance(card, Desafio) and card.options):
        return c.Verdict(pending.stopped != "time")
    return c.Letter(card.answer if pending.rebote else (card.answer + 1) % len(card.options))


def _scripted(state: State, learnt: Collection[Lesson]) -> Iterator[Command]:
    """In order of preference. Not all are legal."""
    match pending := state.pending:
        case d.OpeningThrow():
            yield c.NameWinner(pending.families[0])
        case d.PickRepresentative() if "desafio" in learnt:
            yield c.NameWinner(pending.throwers[0])
        case d.PickRepresentative() | d.Travel():
            yield c.Throw(_THROWS[: len(dice_wanted(state))])
        case d.ChooseAction():
            yield from (move for lesson, move in _actions(state, pending.family) if lesson not in learnt)
            yield c.Pass()
        case d.Answer():
            yield _answer(state, pending)
        case d.AskPledges():
            yield c.Pledge(tuple(_neighbours(state, pending.family)[:1]))
        case d.Market():
            yield from _market(state, pending, learnt)
        case d.Debt():
            yield from (
                propose_sell(state, pending.family, tile) for tile in state.families[pending.family].tiles
            )
        case d.Shortcut():
            yield c.KeepGoing()


def decided(state: State, learnt: Collection[Lesson], rng: Random, *, free: bool) -> Command:
    """What leads to the next lesson; where nothing does, or in `free` play, whatever the bots like."""
    from companion.simulation import BotTable

    for command in () if free else _scripted(state, learnt):
        if not (check(state, command) or cautions(state, command)):
            return command
    return BotTable(rng, quick=True).choose(state)


def force_a_debt(state: State) -> c.Correct | None:
    """As the tax falls due, leave its first payer with a room and no tokens, so that there is a debt."""
    if not (isinstance(state.pending, d.Settle) and state.pending.cause == "tax"):
        return None
    debtor, families = state.pending.dues[0].chooser, list(state.families)
    room = next(n for n, tile in enumerate(state.edition.tiles) if tile.kind == "room")
    families[debtor] = replace(families[debtor], tokens=NOTHING, tiles=families[debtor].tiles or (room,))
    return c.Correct(families=tuple(families))
