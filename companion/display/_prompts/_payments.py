"""Choosing which tokens move. A proposal is always ready, and five keys change it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion._emblems import RESOURCES
from companion._i18n import _
from companion._wording import account_name, payment_name, player_name, tile_name, value_text
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._box import Box
from companion.display._controls import Choice, Control
from companion.display._prompts._generic import Heading
from companion.display._screen import Prompt, family_label
from companion.display._text import heap, inline
from companion.display._ui import Ui
from companion.engine import (
    BANK,
    BAZAR,
    PURSES,
    Account,
    Command,
    State,
    Tokens,
    hiring_fee,
    propose,
    resale_value,
)
from companion.engine import commands as c
from companion.engine import decisions as d

if TYPE_CHECKING:
    from companion.display._app import App

_COLTAN = RESOURCES.index("coltan")


def _heaped(units: Sequence[int]) -> Tokens:
    return Tokens(*(units.count(resource) for resource in range(len(RESOURCES))))


class Handful:
    """Tokens of a fixed value: adding one pushes out those that were chosen longest ago."""

    def __init__(self, tokens: Tokens) -> None:
        self._value = tokens.value
        self._units = [resource for resource, count in enumerate(tokens) for _unit in range(count)]

    @property
    def tokens(self) -> Tokens:
        return _heaped(self._units)

    def add(self, resource: int) -> bool:
        """False if the value leaves no room for one more of that resource."""
        others = [unit for unit in self._units if unit != resource]
        if _heaped([resource]).value > _heaped(others).value:
            return False
        self._units.append(resource)
        while self.tokens.value > self._value:
            oldest = next(unit for unit in self._units if unit != resource)
            self._units.remove(oldest)
            if self.tokens.value < self._value:  # a Coltán went, and its change comes back
                self._units[:0] = range(_COLTAN)
        return True


def _label(state: State, account: Account) -> str:
    if account.kind == "family":
        return family_label(state, account.index)
    return f"{inline(art.stall)} Bazar" if account == BAZAR else account_name(state, account)


class PaymentPrompt(Prompt):
    def __init__(
        self,
        app: "App",
        name: str,
        heading: Heading,
        dues: Sequence[d.Due],
        command: Callable[[tuple[Tokens, ...]], Command],
    ) -> None:
        super().__init__(app)
        self.name, self._heading, self._dues, self._command = name, heading, dues, command
        self._proposals = [propose(self.state, due) for due in dues]
        self._chosen = [Handful(tokens) for tokens in self._proposals]
        self._row = 0

    @property
    def entering(self) -> bool:
        return super().entering or self._altered()

    def _altered(self) -> bool:
        return [handful.tokens for handful in self._chosen] != self._proposals

    def back(self) -> None:
        if self._altered():
            self._chosen = [Handful(tokens) for tokens in self._proposals]
        else:
            super().back()

    def on_key(self, key: str) -> bool:
        if key in ("up", "down", "tab"):
            self._select((self._row + (-1 if key == "up" else 1)) % len(self._dues))
        return key in ("up", "down", "tab")

    def _select(self, row: int) -> None:
        self._row = row

    def _add(self, resource: int) -> None:
        if not self._chosen[self._row].add(resource):
            value = self._dues[self._row].value
            self.app.mention(_("No more of that fits in a value of {n}. A Coltán is worth 4.", n=value))

    def _line(self, ui: Ui, box: Box, row: int) -> None:
        state, due, tokens = self.state, self._dues[row], self._chosen[row].tokens
        chosen = row == self._row and len(self._dues) > 1
        ui.framed(box, theme.WHITE, theme.ROSA if chosen else theme.EDGE, 5 if chosen else 3)
        ui.add(Control(box, partial(self._select, row), tag=("row", row), focusable=False))
        size = theme.LARGE if box.h > 100 else theme.BODY
        source, rest = box.inset(20, 4).left(440)
        target, middle = rest.right(440)
        ui.text(_label(state, due.source), source, size)
        ui.text(_label(state, due.target), target, size, align="right")
        breaks = due.source != BANK and state.holding(due.source).breaks_for(tokens)
        if breaks and state.holding(due.source).covers(tokens):
            note, middle = middle.bottom(44) if box.h > 100 else middle.right(220)
            ui.text(_("breaking {n} Coltán", n=breaks), note, theme.NOTE, theme.MUTED, "centre")
        moved = f"→  {heap(tokens)}  →".replace(" ", "\N{NO-BREAK SPACE}")
        ui.text(moved, middle, 80 if box.h > 100 else 42, align="centre", face="heavy")

    def draw(self, ui: Ui) -> None:
        body, foot = self.frame(ui, *self._heading())
        for row, box in enumerate(body.middle(body.w, len(self._dues) * 190).rows(len(self._dues), 8)):
            self._line(ui, box, row)
        pad, foot = foot.left(5 * 128, 14)
        for resource, cell in enumerate(pad.columns(len(RESOURCES), 6)):
            ui.token_key(
                cell, Choice("", partial(self._add, resource), str(resource + 1)), RESOURCES[resource]
            )
        command = self._command(tuple(handful.tokens for handful in self._chosen))
        done = Choice(_("Tokens moved"), partial(self.game.submit, command), default=True, tag=command)
        note = _("1 to 5 change the colours.")
        if len(self._dues) > 1:
            note += " " + _("Family:\u00a0↑\u00a0↓")
        ui.footer(foot, [done] if self is self.app.screens[0] else [self.back_choice(), done], note)


def _settle_title(pending: d.Settle) -> str:
    tokens = value_text(pending.dues[0].value)
    return {
        "tax": _("End of the round: each family pays {tokens}", tokens=tokens),
        "desafio": _("Right! The winners take {tokens} of their choice", tokens=tokens),
        "reto": _("Reto passed! Take {tokens} from the Bazar", tokens=tokens),
        "contribution": _("Each family that joined gives {tokens}", tokens=tokens),
        "coperacha": _("The project takes {tokens} from the Bazar", tokens=tokens),
        "bonus": _("Your hires earn you {tokens} more", tokens=tokens),
        "cataclysm": _("Each family loses half its tokens"),
    }[pending.cause]


def settle_prompt(app: "App", pending: d.Settle) -> Prompt:
    return PaymentPrompt(
        app,
        f"pay-{pending.cause}",
        lambda: (payment_name(pending.cause), _settle_title(pending)),
        pending.dues,
        c.Pay,
    )


def fee_prompt(app: "App", family: int, player: int) -> Prompt:
    assert app.game
    state = app.game.state
    fee = hiring_fee(state, family)

    def heading() -> tuple[str, str]:
        kicker = _("Hiring {player}", player=player_name(state, player))
        return kicker, _("The fee is {tokens}, paid to the Bazar", tokens=value_text(fee))

    return PaymentPrompt(
        app,
        "pay-fee",
        heading,
        [d.Due(PURSES[family], BAZAR, fee, family)],
        lambda chosen: c.Hire(player, chosen[0]),
    )


def sale_prompt(app: "App", family: int, tile: int) -> Prompt:
    assert app.game
    state = app.game.state
    value = resale_value(state.edition.tiles[tile])

    def heading() -> tuple[str, str]:
        return family_label(state, family), _(
            "{tile} sells for {tokens}", tile=tile_name(state, tile), tokens=value_text(value)
        )

    return PaymentPrompt(
        app,
        "sale",
        heading,
        [d.Due(BANK, PURSES[family], value, family)],
        lambda chosen: c.Sell(tile, chosen[0]),
    )
