"""One pass over a game's moves, noting the facts that the debrief is written from."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from companion.debrief._data import Dealings, Fate, Sample
from companion.engine import FAMILIES, CardKind, Edition, Event, State, apply
from companion.engine import events as ev
from companion.engine.decisions import Debt, Over
from companion.table import Move

Kind = Literal["built", "reto", "coperacha", "rescue", "sale", "cataclysm", "disbanded"]


class Happening(NamedTuple):
    """Something that `family` did or suffered.

    `number` is the tile built, the value won or given, or the tiles destroyed. `others` are a Coperacha's
    contributors, the debtor of a rescue, or the families that a búnker sheltered.
    """

    kind: Kind
    at_s: float
    family: int
    number: int = 0
    others: tuple[int, ...] = ()


@dataclass
class Trip:
    """`forced` trips began with a disbanding. `employer` is the last one, and `home` where the trip ended."""

    player: int
    family: int
    left_s: float
    forced: bool
    fate: Fate = "travelling"
    ended_s: float = 0
    value: int = 0
    square: int = 0
    homeward: bool = False
    home: int = 0
    employer: int | None = None
    hired_s: float = 0
    lost: int = 0
    lost_s: float = 0


class Facts:
    """What happened in a game, in numbers. `states[n]` follows the first n moves."""

    def __init__(self, edition: Edition, moves: Sequence[Move]) -> None:
        self.state = State(edition)
        self.moves, self.states = moves, [self.state]
        self.now = 0.0
        self.timeline: list[Sample] = []
        self.dealings = tuple(tuple(Dealings() for _ in FAMILIES) for _ in FAMILIES)
        self.trips: list[Trip] = []
        self.happenings: list[Happening] = []
        self.cards: Counter[CardKind] = Counter()
        self.asked: Counter[int] = Counter()
        self.taxes = self.swept_away = self.invitations = 0
        self.common_good: Counter[int] = Counter()
        self._latest: dict[int, Trip] = {}
        for move in moves:
            self._take(move)
        self.timeline.append(Sample(self.now, self.state.wealth(), self.state.bazar.value))
        for player, trip in self._latest.items():
            if trip.fate in ("travelling", "crossed"):
                traveller = self.state.players[player]
                trip.value = traveller.haul.value
                trip.square, trip.homeward = traveller.square, traveller.homeward

    @property
    def lone_winner(self) -> int | None:
        """The player who crossed and so won the whole game, if one did."""
        over = self.state.pending
        return (
            over.result.individual if isinstance(over, Over) and over.result.overall == "individual" else None
        )

    def of_kind(self, *kinds: Kind) -> list[Happening]:
        return [happening for happening in self.happenings if happening.kind in kinds]

    def _take(self, move: Move) -> None:
        before = self.state
        self.now = max(self.now, move.at_s)
        for event in move.events:
            self._note(event, move.events)
            self.state = apply(self.state, event)
        self.states.append(self.state)
        if self.state.families is not before.families or self.state.bazar is not before.bazar:
            sample = Sample(self.now, self.state.wealth(), self.state.bazar.value)
            last = self.timeline[-1] if self.timeline else None
            if last is None or (last.wealth, last.bazar) != (sample.wealth, sample.bazar):
                self.timeline.append(sample)

    def _add(self, kind: Kind, family: int, number: int = 0, others: tuple[int, ...] = ()) -> None:
        self.happenings.append(Happening(kind, self.now, family, number, others))

    def _note(self, event: Event, move: Sequence[Event]) -> None:
        """Note an event before it is applied."""
        state, card = self.state, self.state.card
        match event:
            case ev.Asked():
                pass
            case ev.TokensMoved():
                self._tokens_moved(event)
            case ev.CardDrawn() if card:
                self.cards[card.kind] += 1
                if card.rival is not None:
                    self.dealings[card.family][card.rival].desafios += 1
            case ev.Pledged():
                self.invitations += len(state.standing()) - 1
                self.asked[event.family] += 1
                for family in event.contributors:
                    self.dealings[family][event.family].coperachas += 1
            case ev.ShareRevealed() if card and card.kind != "desafio":
                self._add(card.kind, event.family, event.value, card.contributors)
            case ev.Built():
                self._add("built", event.family, event.tile)
            case ev.TilesLost(cause="resale"):
                self._add("sale", event.family)
            case ev.Traded():
                self._traded(event, move)
            case ev.CataclysmStruck():
                self._cataclysm(event, move)
            case ev.Disbanded():
                self._add("disbanded", event.family)
            case ev.Departed():
                family = state.players[event.player].family
                self._leave(event.player, family, forced=not state.families[family].standing)
            case ev.Hired() if trip := self._latest.get(event.player):
                trip.employer, trip.hired_s = event.employer, self.now
                self.dealings[event.employer][trip.family].hires += 1
            case ev.CameHome():
                fate: Fate = "joined" if event.joined else "home"
                brought = sum(
                    e.tokens.value for e in move if isinstance(e, ev.TokensMoved) and e.cause == "homecoming"
                )
                self._arrive(event.player, fate, event.family, brought)
            case ev.Crossed():
                self._arrive(event.player, "crossed")
            case ev.Corrected():
                self._corrected(event)

    def _tokens_moved(self, event: ev.TokensMoved) -> None:
        source, card = event.source, self.state.card
        if event.cause == "tax":
            self.taxes += event.tokens.value
        elif event.cause == "contribution" and card:
            self.dealings[source.index][card.family].contributed += event.tokens.value
        elif event.cause == "common_good":
            self.common_good[event.target.index] += event.tokens.value
        elif event.cause == "cataclysm" and source.kind == "family":
            self.swept_away += event.tokens.value
        elif event.cause == "cataclysm" and source.kind == "traveller":
            trip = self._latest[source.index]
            trip.lost, trip.lost_s = event.tokens.value, self.now

    def _traded(self, trade: ev.Traded, move: Sequence[Event]) -> None:
        edition, pending = self.state.edition, self.state.pending
        tokens: Counter[int] = Counter()
        for event in move:
            if isinstance(event, ev.TokensMoved) and event.cause == "trade":
                tokens[event.source.index] += event.tokens.value
        worth = {
            trade.first: tokens[trade.first] + edition.price_of(trade.first_rooms),
            trade.second: tokens[trade.second] + edition.price_of(trade.second_rooms),
        }
        exchanged = min(worth.values())
        for giver, taker in ((trade.first, trade.second), (trade.second, trade.first)):
            dealings = self.dealings[giver][taker]
            dealings.trades += 1
            dealings.exchanged += exchanged
            dealings.given += worth[giver] - exchanged
            if isinstance(pending, Debt) and pending.family == taker and tokens[giver] > tokens[taker]:
                self._add("rescue", giver, tokens[giver] - tokens[taker], (taker,))

    def _cataclysm(self, event: ev.CataclysmStruck, move: Sequence[Event]) -> None:
        state = self.state
        destroyed = sum(len(lost.tiles) for lost in move if isinstance(lost, ev.TilesLost))
        sheltered = tuple(family for family in state.standing() if state.count(family, "bunker"))
        self._add("cataclysm", event.family, destroyed, sheltered)

    def _leave(self, player: int, family: int, forced: bool) -> None:
        self._latest[player] = Trip(player, family, self.now, forced)
        self.trips.append(self._latest[player])

    def _arrive(self, player: int, fate: Fate, home: int = 0, value: int = 0) -> None:
        trip = self._latest[player]
        trip.fate, trip.ended_s, trip.home, trip.value = fate, self.now, home, value

    def _corrected(self, fix: ev.Corrected) -> None:
        """Begin, reopen or end the trip of each player whom a correction has put somewhere else."""
        old = self.state.players
        for family in FAMILIES:
            if self.state.families[family].standing and not fix.families[family].standing:
                self._add("disbanded", family)
            elif fix.families[family].standing:
                self.happenings = [h for h in self.happenings if (h.kind, h.family) != ("disbanded", family)]
        for number, player in enumerate(fix.players):
            was_away = number < len(old) and old[number].place in ("highway", "crossed")
            if player.place in ("highway", "crossed") and not was_away:
                self._leave(number, player.family, forced=not fix.families[player.family].standing)
            elif not was_away:
                continue
            trip = self._latest[number]
            if player.place == "highway":
                trip.fate = "travelling"
                employer_gone = trip.employer is not None and not fix.families[trip.employer].standing
                if player.employer != trip.employer and not (player.employer is None and employer_gone):
                    self._rehire(trip, player.employer)
            elif player.place == "home":
                joined = player.family != trip.family
                self._arrive(number, "joined" if joined else "home", player.family)
            elif player.place == "absent":
                self._arrive(number, "left")
            elif trip.fate != "crossed":
                self._arrive(number, "crossed")

    def _rehire(self, trip: Trip, employer: int | None) -> None:
        if trip.employer is not None:
            self.dealings[trip.employer][trip.family].hires -= 1
        if employer is not None:
            self.dealings[employer][trip.family].hires += 1
        trip.employer, trip.hired_s = employer, self.now
