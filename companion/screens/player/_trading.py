"""The market on a phone: buying, and trades that one family proposes and the other accepts."""

from functools import partial

from msgspec.structs import replace

from companion._i18n import L_, LazyText, _
from companion._room_pictures import tile_picture
from companion._signs import colour_of, crest, family_label, heap
from companion._wording import capitalised, caution_text, family_name, refusal_text, the_family, tile_name
from companion.engine import MAX_TOKENS, State, Tokens, cautions, check
from companion.engine import commands as c
from companion.engine import decisions as d
from companion.screens.play import OneOf, debt_choices, debt_title, swap_goal
from companion.screens.player._playing import Seated, purse
from companion.session import (
    DECLINED,
    WITHDRAWN,
    Proposal,
    Proposals,
    SameTradeAgain,
    TableFlow,
    TableScene,
    tile_bought,
    times_made,
)
from companion.ui import Block, Choices, Group, Offer, Scene, Step, Viewer, Words

_NO_PHONE = L_("They have no phone: tell the facilitator your trade.")


def _goods(state: State, side: c.Offer) -> str:
    parts = [heap(side.tokens)] if side.tokens.value else []
    return " + ".join([*parts, *(tile_name(state, room) for room in side.rooms)]) or _("nothing")


def _warnings(state: State, command: c.Buy | c.Trade | c.Swap) -> list[Block]:
    found = () if check(state, command) else cautions(state, command)
    return [Words(caution_text(state, caution), "alert") for caution in found]


def _builds(state: State, swap: c.Swap) -> str:
    if not swap.purchases:
        return f"{crest(state, swap.trade.first.family)} {swap_goal(state, swap)}"
    built = (f"{crest(state, buy.family)} {tile_name(state, buy.tile)}" for buy in swap.purchases)
    return _("Built at once: {tiles}", tiles=" + ".join(built))


def _bought(scene: Seated) -> list[Block]:
    if (tile := tile_bought(scene.game.table, scene.me.family)) is None:
        return []
    return [
        Words(_("Your family has made its purchase: {tile}.", tile=tile_name(scene.state, tile)), "accent")
    ]


class Shopping(Seated):
    name = "market"

    def __init__(self, flow: TableFlow, phone: str, proposals: Proposals) -> None:
        super().__init__(flow, phone)
        self._proposals = proposals

    def _proposal(self, proposal: Proposal) -> Block:
        state, serial, trade, pair = self.state, proposal.serial, proposal.trade, proposal.pair
        drop = partial(self._proposals.drop, proposal)
        own = pair[0] == self.me.family
        ours, theirs = (trade.first, trade.second) if own else (trade.second, trade.first)
        other, command = family_label(state, theirs.family), proposal.command
        offers: tuple[Offer, ...]
        if own:
            title = _("{family}: waiting for their answer", family=other)
            offers = (self.offer(f"withdraw:{serial}", _("Take it back"), partial(drop, WITHDRAWN)),)
        else:
            title = _("{family} propose a trade", family=other)
            offers = (
                self.offer(f"decline:{serial}", _("No"), partial(drop, DECLINED), picture=("no",)),
                self.offer(
                    f"accept:{serial}", _("Deal!"), partial(self.flow.play, command), picture=("yes",)
                ),
            )
        again = _("This very trade has been made already. This would be a second time.")
        blocks = (
            Words(_("You give {goods}", goods=_goods(state, ours)), "large"),
            Words(_("You get {goods}", goods=_goods(state, theirs)), "large"),
            *([Words(again, "alert")] if times_made(self.game.table, trade) else []),
            *([Words(_builds(state, command), "large")] if isinstance(command, c.Swap) else []),
            *_warnings(state, command),
            Choices(offers, "row"),
        )
        return Group(blocks, title=title, colour=colour_of(state, theirs.family), marked=not own)

    def _reachable(self, family: int) -> bool:
        return any(player in self.state.at_home(family) for player in self.session.seats.values())

    def _propose_swap(self, swap: c.Swap) -> None:
        if self._proposals.awaits(swap.trade, swap):
            self.flow.play(swap)
        else:
            self._proposals.add(swap.trade, swap)

    def _swaps(self) -> list[Block]:
        """One tap proposes it, and one of the other family's makes the trade and builds."""
        state, family, offers = self.state, self.me.family, []
        talking = {other for proposal in self._proposals.of(family) for other in proposal.pair}
        for swap in self.game.swaps:
            ours, theirs = swap.trade.first, swap.trade.second
            if ours.family == family and theirs.family not in talking and self._reachable(theirs.family):
                label = _(
                    "Offer {family} {ours} for {theirs}",
                    family=family_label(state, theirs.family),
                    ours=heap(ours.tokens),
                    theirs=heap(theirs.tokens),
                )
                propose = partial(self._propose_swap, swap)
                offers.append(
                    self.offer(f"swap:{theirs.family}", label, propose, detail=_builds(state, swap))
                )
        return [Choices(tuple(offers), columns=1)] if offers else []

    def _partners(self, scene: TableScene) -> list[Offer]:
        state, offers = self.state, []
        debtor = state.pending.family if isinstance(state.pending, d.Debt) else self.me.family
        for family in sorted(state.standing()):
            if family == self.me.family or debtor not in (family, self.me.family):
                continue
            reachable = self._reachable(family)
            proposing = partial(self.flow.open, Proposing, self.phone, family, self._proposals)
            offers.append(
                scene.offer(
                    f"family:{family}",
                    family_name(state, family),
                    proposing if reachable else partial(self.flow.say, _NO_PHONE),
                    detail=heap(state.families[family].tokens) if reachable else str(_NO_PHONE),
                    dimmed=not reachable,
                    picture=("crest", colour_of(state, family)),
                )
            )
        return offers

    def _choose_partner(self, flow: TableFlow) -> Scene:
        heading = LazyText(getattr, self, "who"), L_("With which family?")
        return OneOf(flow, "trade-partner", "trade", heading, self._partners)

    def step(self, viewer: Viewer) -> Step:
        state, family, pending = self.state, self.me.family, self.state.pending
        shelf = tuple(
            self.opens(
                f"buy:{n}",
                _("Buy: {tile}", tile=tile_name(state, n)),
                partial(Buying, phone=self.phone, tile=n),
                detail=heap(tile.price),
                picture=tile_picture(state.edition, n),
            )
            for n, tile in enumerate(state.edition.tiles)
            if not check(state, c.Buy(family, n))
        )
        title, sales = _("The market is open"), []
        if isinstance(pending, d.Debt) and pending.family == family:
            title, sales = debt_title(state, pending), [debt_choices(self, pending)]
        elif isinstance(pending, d.Debt):
            title = capitalised(
                _("{family} cannot pay. A trade could help.", family=the_family(state, pending.family))
            )
        return Step(
            kicker=self.who,
            title=title,
            body=(
                *map(self._proposal, self._proposals.of(family)),
                purse(state, family),
                *_bought(self),
                *([Choices(shelf, columns=1)] if shelf else []),
                *self._swaps(),
                *sales,
            ),
            offers=(self.prices(), self.opens("trade", _("Propose a trade"), self._choose_partner)),
        )


class Buying(Seated):
    name = "buy"

    def __init__(self, flow: TableFlow, phone: str, tile: int) -> None:
        super().__init__(flow, phone)
        self._buy = c.Buy(self.me.family, tile)

    def step(self, viewer: Viewer) -> Step:
        state, buy = self.state, self._buy
        body = [purse(state, buy.family), *_warnings(state, buy)]
        offers = [self.back()]
        if refusal := check(state, buy):
            body[:0] = _bought(self) or [Words(refusal_text(state, refusal), "alert")]
        # T5: the order of the market decides who gets the Yate, and not who taps first.
        elif any(caution.kind == "yacht_first" for caution in cautions(state, buy)):
            body.append(Words(_("Ask the facilitator to make this purchase."), "accent"))
        else:
            offers.append(self.offer("confirm", _("Buy it"), partial(self.flow.play, buy), default=True))
        return Step(
            kicker=_("Does the whole family agree?"),
            title=_(
                "{tile}, for {price}",
                tile=tile_name(state, buy.tile),
                price=heap(state.edition.tiles[buy.tile].price),
            ),
            body=tuple(body),
            offers=tuple(offers),
        )


class Proposing(Seated):
    name = "trade"

    def __init__(self, flow: TableFlow, phone: str, other: int, proposals: Proposals) -> None:
        super().__init__(flow, phone)
        self._sides, self._proposals = [c.Offer(self.me.family), c.Offer(other)], proposals

    def _count(self, side: int, tokens: Tokens) -> None:
        self._sides[side] = replace(self._sides[side], tokens=tokens)

    def _toggle(self, side: int, room: int) -> None:
        self._sides[side] = replace(
            self._sides[side], rooms=tuple(sorted({*self._sides[side].rooms} ^ {room}))
        )

    def _propose(self) -> None:
        trade = c.Trade(*self._sides)
        if not self._proposals.awaits(trade) and times_made(self.game.table, trade):
            self.flow.open(SameTradeAgain, partial(self._send, trade))
        else:
            self._send(trade)

    def _send(self, trade: c.Trade) -> None:
        """Where both families propose the same trade, both have agreed to it."""
        if refusal := check(self.state, trade):
            self.flow.refuse(refusal)
        elif self._proposals.awaits(trade):
            self.flow.play(trade)
        else:
            self._proposals.add(trade)
            self.flow.clear(keep=1)

    def _side(self, side: int) -> Block:
        state, offer = self.state, self._sides[side]
        held, theirs = state.families[offer.family], state.families[self._sides[1 - side].family].tiles
        rooms = tuple(
            self.offer(
                f"room:{side}:{n}",
                tile_name(state, n),
                partial(self._toggle, side, n),
                selected=n in offer.rooms,
            )
            for n in sorted({*held.tiles, *offer.rooms})
            if state.edition.tiles[n].kind == "room" and (n not in theirs or n in offer.rooms)
        )
        label = (_("They have {tokens}") if side else _("You have {tokens}")).format(tokens=heap(held.tokens))
        count = self.purse(f"give:{side}", label, offer.tokens, MAX_TOKENS, partial(self._count, side))
        return Group(
            (count, *([Choices(rooms)] if rooms else [])),
            title=_("You get") if side else _("You give"),
            colour=colour_of(state, offer.family),
        )

    def step(self, viewer: Viewer) -> Step:
        return Step(
            title=family_label(self.state, self._sides[1].family),
            body=(self._side(0), self._side(1), *_warnings(self.state, c.Trade(*self._sides))),
            offers=(self.back(), self.offer("propose", _("Propose it"), self._propose, default=True)),
        )
