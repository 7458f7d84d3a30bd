"""The open market, and raising tokens for a debt. A key always means the same family, or the same tile."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from companion._i18n import _, ngettext
from companion._room_pictures import tile_picture
from companion._signs import colour_of, crest, family_label, heap, sign
from companion._wording import capitalised, family_name, payment_name, the_family, tile_name, value_text
from companion.engine import (
    FAMILIES,
    Command,
    State,
    check,
    next_tile,
    propose_sell,
    resale_value,
    seat_from,
    shortfall,
)
from companion.engine import commands as c
from companion.engine import decisions as d
from companion.screens.play._choosing import family_move, laid_out
from companion.screens.play._payments import sale_scene
from companion.screens.play._trade import Trading
from companion.session import TableFlow, TableScene, want_in_full
from companion.ui import Block, Choices, Group, Offer, Step, Viewer, Words

_ON_SHELF = 2
_FIRST_LETTER = 11  # the number of an offer whose key is a letter
_SHORT = 22  # the most characters of a price and a lack that fit on a button together

_Good = tuple[str, str, str, c.Buy | c.Swap]  # on a shelf: its id, label, detail and command


def _goal(state: State, good: c.Buy | c.Swap) -> int:
    """What the buyer, or a swap's first side, builds or gets nearer to."""
    goal = (
        next_tile(state, good.trade.first.family)
        if isinstance(good, c.Swap) and good.tile is None
        else good.tile
    )
    assert goal is not None
    return goal


def swap_goal(state: State, swap: c.Swap) -> str:
    name = tile_name(state, _goal(state, swap))
    return _("Towards: {tile}", tile=name) if swap.tile is None else name


def _swaps(scene: TableScene, family: int) -> list[tuple[str, str, str, c.Swap]]:
    state, goods = scene.state, []
    for swap in scene.game.swaps:
        ours, theirs = swap.trade.first, swap.trade.second
        if ours.family == family:
            label, partner = swap_goal(state, swap), crest(state, theirs.family)
            if swap.partners_tile is not None:
                label += f" + {partner} {tile_name(state, swap.partners_tile)}"
            terms = _(
                "{ours} for {theirs} of {crest}",
                ours=heap(ours.tokens),
                theirs=heap(theirs.tokens),
                crest=partner,
            )
            goods.append((f"swap:{family}:{theirs.family}", label, terms, swap))
    return goods


def _is_for(family: int, command: Command) -> bool:
    buyer = command.trade.first if isinstance(command, c.Swap) else command
    return isinstance(buyer, c.Buy | c.Offer) and buyer.family == family


def _sells(tile: int, command: Command) -> bool:
    return isinstance(command, c.Sell) and command.tile == tile


class Market(TableScene):
    name = topic = "market"

    def __init__(self, flow: TableFlow, pending: d.Market) -> None:
        super().__init__(flow)
        self._family = pending.family
        self._trading = Trading(self)

    def _why_nothing(self, family: int) -> str:
        state = self.state
        assert isinstance(state.pending, d.Market)
        if not state.families[family].standing:
            return _("Disbanded")
        if family in state.pending.bought:
            return _("Have bought")
        if state.rules.market == "active_only" and family != self._family:
            return _("May only trade")
        return want_in_full(state, family) or _("Cannot afford anything")

    def _shelf(self, family: int, within_reach: list[int]) -> Sequence[_Good]:
        """Swaps in which both build, then purchases, then other swaps."""
        state, swaps = self.state, _swaps(self, family)
        both = sum(swap.partners_tile is not None for *_words, swap in swaps)
        buys: list[_Good] = [
            (f"buy:{family}:{n}", tile_name(state, n), heap(state.edition.tiles[n].price), c.Buy(family, n))
            for n in within_reach
        ]
        return (*swaps[:both], *buys, *swaps[both:])[:_ON_SHELF]

    def _stall(self, viewer: Viewer, family: int) -> tuple[Offer, tuple[Offer, ...]]:
        """The way to the family's whole list, by its own number, and what it can buy, dearest first."""
        state, tiles = self.state, self.state.edition.tiles
        within_reach = [tile for tile in range(len(tiles)) if not check(state, c.Buy(family, tile))]
        within_reach.sort(key=lambda tile: -tiles[tile].price.value)
        goods = self._shelf(family, within_reach)
        shop = self.opens(
            f"shop:{family}",
            family_name(state, family),
            partial(Shop, family=family),
            leads=partial(_is_for, family),
            number=family + 1,
            dimmed=not goods,
            picture=("crest", colour_of(state, family)),
        )
        shelf = []
        for number, (id_, label, detail, good) in enumerate(goods, _FIRST_LETTER + family * _ON_SHELF):
            if viewer.role == "audience":
                picture = tile_picture(state.edition, _goal(state, good))
                shelf.append(self.move(id_, label, good, detail=detail, number=number, picture=picture))
            else:  # a phone stacks the rows, so there each button says whose it is
                shelf.append(self.move(id_, f"{crest(state, family)} {label}", good, detail=detail))
        return shop, tuple(shelf)

    def _rows(self, viewer: Viewer) -> Iterator[Block]:
        """The TV's purses say what each family lacks, so there those with nothing to buy share one line."""
        on_tv, idle = viewer.role == "audience", []
        for family in seat_from(self.state, self._family):
            shop, shelf = self._stall(viewer, family)
            if on_tv and not shelf:
                idle.append(shop)
                continue
            beside = Choices(shelf, "row", _ON_SHELF) if shelf else Words(self._why_nothing(family), "note")
            yield Group((Choices((shop,), "row"), beside), (26, 74))
        if len(idle) == len(FAMILIES):
            yield Words(_("Nobody can buy anything now."), "card")
        if idle:
            yield Choices(tuple(idle), "row", len(FAMILIES))

    def step(self, viewer: Viewer) -> Step:
        return Step(
            title=_("Market"),
            body=tuple(self._rows(viewer)),
            offers=(
                self._trading.offer(5),
                self.move("close", _("End the turn"), c.CloseMarket(), default=True),
            ),
            note=_("One purchase each, in this order; a number shows them all. Both must agree to a swap."),
        )


class Shop(TableScene):
    name, topic = "shop", "building"

    def __init__(self, flow: TableFlow, family: int) -> None:
        super().__init__(flow)
        self._family = family

    def _tile(self, tile: int) -> Offer:
        state, family = self.state, self._family
        detail, lacks = heap(state.edition.tiles[tile].price), shortfall(state, family, tile)
        if tile in state.families[family].tiles:
            detail = f"{sign('yes')} " + _("Built")
        elif lacks.value and len(state.edition.tiles) <= 9 and len(detail + heap(lacks)) <= _SHORT:
            detail = ngettext(
                "{price} (needs {tokens})",
                "{price} (needs {tokens})",
                sum(lacks),
                price=detail,
                tokens=heap(lacks),
            )
        offer = self.move(
            f"buy:{family}:{tile}", tile_name(state, tile), c.Buy(family, tile), number=tile + 1
        )
        return replace(
            offer, detail=detail, picture=() if offer.dimmed else tile_picture(state.edition, tile)
        )

    def step(self, viewer: Viewer) -> Step:
        state, tiles = self.state, len(self.state.edition.tiles)
        held = _(
            "{family} have {tokens}",
            family=the_family(state, self._family),
            tokens=heap(state.families[self._family].tokens),
        )
        swaps = tuple(
            self.move(id_, label, swap, detail=terms, number=tiles + 1 + n)
            for n, (id_, label, terms, swap) in enumerate(_swaps(self, self._family))
        )
        goods = Choices(tuple(map(self._tile, range(tiles))), columns=3 if tiles <= 9 else 4)
        return Step(
            kicker=f"Tabla de Valores · {capitalised(held)}",
            title=_("What do you buy?") if tiles <= 9 and not swaps else "",
            body=(goods, Choices(swaps, "row", len(FAMILIES) - 1)) if swaps else (goods,),
            offers=(self.back(),),
            note=_("Choose a faded one to hear why not."),
        )


def _sale(scene: TableScene, family: int, tile: int) -> Offer:
    state = scene.state
    offer = scene.move(
        f"sell:{tile}",
        tile_name(state, tile),
        propose_sell(state, family, tile),
        detail=_("Sell for {tokens}", tokens=value_text(resale_value(state.edition.tiles[tile]))),
        number=tile + 1,
        picture=tile_picture(state.edition, tile),
    )
    if not offer.dimmed:
        sale = partial(sale_scene, family=family, tile=tile)
        scene.opens(offer.id, offer.label, sale, leads=partial(_sells, tile))
    return offer


def debt_choices(scene: TableScene, debt: d.Debt) -> Choices:
    """What the debtor can sell or, with nothing left, the way out."""
    if tiles := scene.state.families[debt.family].tiles:
        return laid_out([_sale(scene, debt.family, tile) for tile in tiles])
    detail = _("Hand over what you have, and everyone takes to the highway")
    return laid_out(
        [family_move(scene, "disband", _("Disband"), c.Disband(), detail=detail, number=1, picture=("gate",))]
    )


def debt_title(state: State, debt: d.Debt) -> str:
    owed, held = value_text(debt.dues[0].value), state.families[debt.family].tokens.value
    return _("You owe {owed} and have {held}", owed=owed, held=held)


class Debt(TableScene):
    name = topic = "debt"

    def __init__(self, flow: TableFlow, pending: d.Debt) -> None:
        super().__init__(flow)
        self._pending = pending
        self._trading = Trading(self, pending.family)

    def step(self, viewer: Viewer) -> Step:
        state, pending = self.state, self._pending
        return Step(
            kicker=f"{family_label(state, pending.family)} · {payment_name(pending.cause)}",
            title=debt_title(state, pending),
            body=(debt_choices(self, pending),),
            offers=(self._trading.offer(),),
            note=_("Another family may help, with a trade or a gift."),
        )
