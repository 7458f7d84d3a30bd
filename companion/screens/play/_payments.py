"""Choosing which tokens move. A proposal is always ready, and one offer for each resource changes it."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from companion._emblems import RESOURCES
from companion._i18n import L_, LazyText, _
from companion._signs import family_label, heap, sign
from companion._wording import (
    account_name,
    player_name,
    rounding_text,
    tile_name,
    value_text,
)
from companion.engine import (
    BANK,
    BAZAR,
    PURSES,
    Account,
    Command,
    State,
    Tokens,
    hiring_fee,
    numbers,
    propose,
    resale_value,
)
from companion.engine import commands as c
from companion.engine import decisions as d
from companion.screens.play._stakes import stakes_shown
from companion.session import TableFlow, TableScene
from companion.ui import Heading, Offer, Scene, Step, Transfer, Viewer, Words

_COLTAN = RESOURCES.index("coltan")


def _heaped(units: Sequence[int]) -> Tokens:
    return Tokens(*(units.count(resource) for resource in range(len(RESOURCES))))


class Handful:
    """Tokens of a fixed value: adding one pushes out those that were chosen longest ago."""

    def __init__(self, units: Sequence[int]) -> None:
        self.units = list(units)
        self._value = self.tokens.value

    @classmethod
    def of(cls, tokens: Tokens) -> "Handful":
        return cls([resource for resource, count in enumerate(tokens) for _unit in range(count)])

    @property
    def tokens(self) -> Tokens:
        return _heaped(self.units)

    def add(self, resource: int) -> bool:
        """False if the value leaves no room for one more of that resource."""
        others = [unit for unit in self.units if unit != resource]
        if _heaped([resource]).value > _heaped(others).value:
            return False
        self.units.append(resource)
        while self.tokens.value > self._value:
            oldest = next(unit for unit in self.units if unit != resource)
            self.units.remove(oldest)
            if self.tokens.value < self._value:  # a Coltán went, and its change comes back
                self.units[:0] = range(_COLTAN)
        return True


def _label(state: State, account: Account) -> str:
    if account.kind == "family":
        return family_label(state, account.index)
    return f"{sign('stall')} Bazar" if account == BAZAR else account_name(state, account)


class Payment(TableScene):
    """`altered` are the lines whose colours have been changed, and `row` is the one that the keys change."""

    def __init__(
        self,
        flow: TableFlow,
        name: str,
        topic: str,
        heading: Heading,
        dues: Sequence[d.Due],
        command: Callable[[tuple[Tokens, ...]], Command],
    ) -> None:
        super().__init__(flow)
        self.name, self.topic, self.heading, self.dues, self._command = name, topic, heading, dues, command
        self.altered: dict[int, Handful] = {}
        self.row = 0

    @property
    def entering(self) -> bool:
        return super().entering or bool(self.altered)

    def handful(self, row: int) -> Handful:
        return self.altered.get(row) or Handful.of(propose(self.state, self.dues[row]))

    def command(self) -> Command:
        return self._command(tuple(self.handful(row).tokens for row in range(len(self.dues))))

    def on_change(self, row: int | None) -> None:
        """That line's colours have changed, or every line's."""

    def add(self, row: int, resource: int, flow: TableFlow) -> None:
        """`flow` is told if it does not fit."""
        if (handful := self.handful(row)).add(resource):
            self.altered[row] = handful
            return self.on_change(row)
        return flow.mention(
            L_(
                "No more of that fits in a value of {n}. A Coltán is worth {worth}.",
                n=self.dues[row].value,
                worth=numbers.COLTAN_VALUE,
            )
        )

    def _as_proposed(self) -> None:
        self.altered.clear()
        self.on_change(None)

    def transfer(self, row: int) -> Transfer:
        state, due, tokens = self.state, self.dues[row], self.handful(row).tokens
        held = state.holding(due.source)
        breaks = due.source != BANK and held.covers(tokens) and held.breaks_for(tokens)
        note = _("breaking {n} Coltán", n=breaks) if breaks else ""
        return Transfer(_label(state, due.source), heap(tokens), _label(state, due.target), note)

    def _line(self, row: int) -> Transfer:
        if len(self.dues) == 1:
            return self.transfer(row)
        pick = self.offer(f"row:{row}", "", partial(setattr, self, "row", row), selected=row == self.row)
        return replace(self.transfer(row), offer=pick)

    @staticmethod
    def pad(scene: Scene, add: Callable[[int], object]) -> tuple[Offer, ...]:
        return tuple(
            scene.offer(f"add:{name}", "", partial(add, n), number=n + 1, picture=("token", name))
            for n, name in enumerate(RESOURCES)
        )

    def done_label(self) -> str:
        return _("Done") if self.state.rules.no_tokens else _("Tokens moved")

    def remarks(self) -> list[Words]:
        """What follows from paying."""
        return []

    def step(self, viewer: Viewer) -> Step:
        (kicker, title), command = map(str, self.heading), self.command()
        done = self.offer(
            "done",
            self.done_label(),
            partial(self.flow.submit, command),
            leads=lambda wanted: type(wanted) is type(command),
            default=True,
        )
        if self.altered:
            ways_back = [self.offer("back", _("As proposed"), self._as_proposed)]
        else:
            ways_back = [] if self is self.flow.root else [self.back()]
        return Step(
            kicker=kicker,
            title=title,
            body=(*map(self._line, range(len(self.dues))), *self.remarks()),
            pad=self.pad(self, lambda resource: self.add(self.row, resource, self.flow)),
            offers=(*ways_back, done),
            note=_("Choose a family with the arrows, then the colours.")
            if len(self.dues) > 1
            else _("Change the colours if you like."),
        )


class _Fee(Payment):
    def remarks(self) -> list[Words]:
        bonus = _(
            "{tokens} more for each card won, and their haul if they come to you.",
            tokens=value_text(numbers.HIRE_BONUS),
        )
        return [Words(bonus), *stakes_shown(self.state, self.command())]


def fee_scene(flow: TableFlow, family: int, player: int) -> Scene:
    state = flow.state
    fee, held = hiring_fee(state, family), state.families[family].tokens.value
    hiring = L_("Hiring {player}", player=LazyText(player_name, state, player))
    why = LazyText(rounding_text, numbers.FEE_SHARE, held) if fee > numbers.MIN_FEE else L_("the least fee")
    title = L_("The fee is {tokens}, paid to the Bazar", tokens=LazyText(value_text, fee))
    heading = LazyText.joined(" · ", (hiring, why)), title
    due = d.Due(PURSES[family], BAZAR, fee, family)
    return _Fee(flow, "pay-fee", "hire", heading, [due], lambda chosen: c.Hire(player, chosen[0]))


def sale_scene(flow: TableFlow, family: int, tile: int) -> Scene:
    state = flow.state
    sold = state.edition.tiles[tile]
    why = LazyText(rounding_text, numbers.RESALE_SHARE, sold.price.value, up=False)
    name, tokens = LazyText(tile_name, state, tile), LazyText(value_text, resale_value(sold))
    kicker = LazyText.joined(" · ", (LazyText(family_label, state, family), why))
    heading = kicker, L_("{tile} sells for {tokens}", tile=name, tokens=tokens)
    due = d.Due(BANK, PURSES[family], resale_value(sold), family)
    return Payment(flow, "sale", "debt", heading, [due], lambda chosen: c.Sell(tile, chosen[0]))
