"""The open market, trades, and raising tokens for a debt."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from companion._emblems import RESOURCES
from companion._i18n import _, ngettext
from companion._wording import family_name, payment_name, tile_name, value_text
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._box import Box
from companion.display._controls import DIGITS, LIST_KEYS, Choice
from companion.display._prompts._generic import Pick, first_as_default, lay_out
from companion.display._prompts._payments import sale_prompt
from companion.display._screen import Prompt, family_label
from companion.display._text import heap, inline
from companion.display._ui import Ui
from companion.engine import FAMILIES, Tokens, check, propose_sell, resale_value, seat_from
from companion.engine import commands as c
from companion.engine import decisions as d

if TYPE_CHECKING:
    from companion.display._app import App

_ROOM_KEYS = LIST_KEYS[len(DIGITS) :]
_ON_SHELF = 5


def _pick_trader(prompt: Prompt, first: int | None) -> None:
    """Ask for the first side of a trade, then for the second."""
    app, state = prompt.app, prompt.state

    def chosen(family: int) -> None:
        if first is None:
            _pick_trader(prompt, family)
        else:
            app.push(TradePrompt(app, first, family))

    def heading() -> tuple[str, str]:
        if first is None:
            return _("Trade"), _("Which family trades?")
        return family_label(state, first), _("With which family?")

    def choices() -> list[Choice]:
        return [
            Choice(
                family_name(state, f),
                partial(chosen, f),
                str(f + 1),
                heap(state.families[f].tokens),
                picture=(art.crest, state.edition.families[f].colour),
                tag=("family", f),
            )
            for f in sorted(state.standing())
            if f != first
        ]

    if len(state.standing()) < 2:
        app.say(_("No other family is left to trade with."))
    else:
        app.push(Pick(app, "trade-partner", heading, choices))


class MarketPrompt(Prompt):
    name = "market"

    def __init__(self, app: "App", pending: d.Market) -> None:
        super().__init__(app)
        self._pending = pending

    def _why_nothing(self, family: int) -> str:
        state = self.state
        if not state.families[family].standing:
            return _("Disbanded")
        if family in self._pending.bought:
            return _("Have bought")
        if state.rules.market == "active_only" and family != self._pending.family:
            return _("May only trade")
        return _("Cannot afford anything")

    def _row(self, ui: Ui, box: Box, family: int) -> None:
        """What the family can buy, dearest first, one key each; its own key opens the whole list."""
        state, tiles = self.state, self.state.edition.tiles
        within_reach = [tile for tile in range(len(tiles)) if not check(state, c.Buy(family, tile))]
        within_reach.sort(key=lambda tile: -tiles[tile].price.value)
        name, shelf = box.left(380, 10)
        shop = Choice(
            family_name(state, family),
            partial(self.app.push, ShopPrompt(self.app, family)),
            str(family + 1),
            dimmed=not within_reach,
            picture=(art.crest, state.edition.families[family].colour),
            tag=("family", family),
        )
        ui.button(name, shop, theme.NOTE)
        if not within_reach:
            ui.text(self._why_nothing(family), shelf.inset(14, 0), 32, theme.MUTED)
        if len(within_reach) > _ON_SHELF:
            more, shelf = shelf.right(52, 6)
            ui.key(more, Choice(f"+{len(within_reach) - _ON_SHELF}", shop.action), theme.NOTE)
        cells = shelf.columns(max(3, min(_ON_SHELF, len(within_reach))), 6)
        for cell, tile, key in zip(cells, within_reach, _ROOM_KEYS[family * _ON_SHELF :], strict=False):
            price = heap(tiles[tile].price)
            if ui.width(price, theme.SMALL) >= cell.w - 82:
                price = value_text(tiles[tile].price.value)
            fits = ui.width(tile_name(state, tile), theme.SMALL) < cell.w - 60
            buy = self.offer(tile_name(state, tile), c.Buy(family, tile), key, detail=price * fits)
            ui.button(cell, buy, theme.NOTE)

    def draw(self, ui: Ui) -> None:
        body, foot = self.frame(ui, "", _("Market: does anyone buy or trade?"))
        for family, box in zip(
            seat_from(self.state, self._pending.family), body.rows(len(FAMILIES), 5), strict=True
        ):
            self._row(ui, box, family)
        trade = Choice(_("Make a trade"), partial(_pick_trader, self, None), "5", tag="trade")
        close = self.offer(_("End the turn"), c.CloseMarket(), default=True)
        ui.footer(
            foot,
            [trade, close],
            _("In this order, each family may buy one extension. Its number shows them all."),
        )


class ShopPrompt(Prompt):
    name = "shop"

    def __init__(self, app: "App", family: int) -> None:
        super().__init__(app)
        self._family = family

    def draw(self, ui: Ui) -> None:
        state, held = self.state, self.state.families[self._family]
        kicker = "Tabla de Valores · " + _(
            "{family} have {tokens}", family=family_label(state, self._family), tokens=heap(held.tokens)
        )
        roomy = len(state.edition.tiles) <= 9
        body, foot = self.frame(ui, kicker, _("What do you buy?") if roomy else "")
        choices = []
        for number, tile in enumerate(state.edition.tiles):
            choice = self.offer(tile_name(state, number), c.Buy(self._family, number), LIST_KEYS[number])
            built = f"{inline(art.badge, 'yes', theme.LEAF)} " + _("Built")
            choices.append(replace(choice, detail=built if number in held.tiles else heap(tile.price)))
        ui.buttons(body.top(4)[1], first_as_default(choices), 3 if roomy else 4, 32)
        ui.footer(foot, [self.back_choice()], _("Choose a faded one to hear why not."))


class TradePrompt(Prompt):
    """Keys 1 to 5 add to what the first family gives, and 6 to 0 to what the second does."""

    name = "trade"

    def __init__(self, app: "App", first: int, second: int) -> None:
        super().__init__(app)
        self._offers = [c.Offer(first), c.Offer(second)]
        self._earlier: list[list[c.Offer]] = []

    def _change(self, side: int, offer: c.Offer) -> None:
        self._earlier.append(list(self._offers))
        self._offers[side] = offer

    def _add(self, side: int, resource: str) -> None:
        offer = self._offers[side]
        self._change(side, c.Offer(offer.family, offer.tokens.plus(Tokens(**{resource: 1})), offer.rooms))

    def _toggle(self, side: int, room: int) -> None:
        offer = self._offers[side]
        self._change(side, c.Offer(offer.family, offer.tokens, tuple(sorted({*offer.rooms} ^ {room}))))

    def _erase(self) -> None:
        if self._earlier:
            self._offers = self._earlier.pop()

    def _rooms(self, side: int) -> list[int]:
        """Those that this side has and the other lacks."""
        state = self.state
        own, other = (state.families[self._offers[n].family].tiles for n in (side, 1 - side))
        return [tile for tile in own if state.edition.tiles[tile].kind == "room" and tile not in other]

    def _side(self, ui: Ui, box: Box, side: int) -> None:
        state, offer = self.state, self._offers[side]
        line, box = box.top(46)
        ui.text(_("{family} give:", family=family_label(state, offer.family)), line)
        line, box = box.top(84, 8)
        ui.framed(line, theme.WHITE, theme.EDGE)
        parts = [heap(offer.tokens)] if offer.tokens.value else []
        if offer.rooms:
            parts.append(ngettext("{n} room", "{n} rooms", len(offer.rooms)))
        ui.text(
            " + ".join(parts) or _("nothing"), line.inset(12, 4), theme.HEADLINE, align="centre", face="heavy"
        )
        line, box = box.top(68, 8)
        for cell, resource, key in zip(line.columns(5, 6), RESOURCES, DIGITS[5 * side :], strict=False):
            add = Choice("", partial(self._add, side, resource), key, tag=("give", side, resource))
            ui.token_key(cell, add, resource)
        keys = _ROOM_KEYS[len(self._rooms(0)) * side :]
        rooms = [
            Choice(
                tile_name(state, room),
                partial(self._toggle, side, room),
                key,
                selected=room in offer.rooms,
                tag=("room", side, room),
            )
            for key, room in zip(keys, self._rooms(side), strict=False)
        ]
        across = 3 if len(rooms) <= 6 else 5
        for cell, choice in zip(box.grid(len(rooms), across, 4, 64), rooms, strict=True):
            ui.button(cell, choice, theme.SMALL)

    def draw(self, ui: Ui) -> None:
        body, foot = self.frame(ui, _("Trade"))
        for side, box in enumerate(body.columns(2, 40)):
            self._side(ui, box, side)
        trade = c.Trade(*self._offers)
        deal = Choice(_("Deal!"), partial(self.game.submit, trade), default=True, tag=trade)
        choices = [self.back_choice(), Choice(_("Erase"), self._erase, "backspace"), deal]
        ui.footer(foot, choices, _("Each press adds one token. One side may give nothing."))


class DebtPrompt(Prompt):
    name = "debt"

    def __init__(self, app: "App", pending: d.Debt) -> None:
        super().__init__(app)
        self._pending = pending

    def _sale(self, tile: int) -> Choice:
        state, family = self.state, self._pending.family
        value = value_text(resale_value(state.edition.tiles[tile]))
        choice = self.offer(
            tile_name(state, tile),
            propose_sell(state, family, tile),
            LIST_KEYS[tile],
            detail=_("Sell for {tokens}", tokens=value),
        )
        return (
            choice
            if choice.dimmed
            else replace(choice, action=lambda: self.app.push(sale_prompt(self.app, family, tile)))
        )

    def draw(self, ui: Ui) -> None:
        state, pending = self.state, self._pending
        held = state.families[pending.family]
        kicker = f"{family_label(state, pending.family)} · {payment_name(pending.cause)}"
        title = _(
            "You owe {owed} and have {held}", owed=value_text(pending.dues[0].value), held=held.tokens.value
        )
        body, foot = self.frame(ui, kicker, title)
        choices = [self._sale(tile) for tile in held.tiles]
        if not choices:
            detail = _("Hand over what you have, and everyone takes to the highway")
            choices = [self.offer(_("Disband"), c.Disband(), "1", detail=detail, picture=(art.gate,))]
        lay_out(ui, body, first_as_default(choices))
        trade = Choice(_("Make a trade"), partial(_pick_trader, self, pending.family), "t", tag="trade")
        ui.footer(foot, [trade], _("Another family may help, with a trade or a gift."))
