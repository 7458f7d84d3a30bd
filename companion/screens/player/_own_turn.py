"""A family runs its own turn from any of its phones. The facilitator's screen offers the same meanwhile."""

from msgspec.structs import replace

from companion._i18n import _
from companion.engine import PURSES
from companion.screens.play import ChooseAction, Settling
from companion.screens.player._playing import Prices, Seated, purse
from companion.session import TableFlow
from companion.ui import Step, Viewer, Words


class OwnAction(ChooseAction):
    def step(self, viewer: Viewer) -> Step:
        step = super().step(viewer)
        prices = self.opens("prices", _("Prices"), Prices, self.family)
        body = (*step.body, purse(self.state, self.family))
        return replace(step, body=body, offers=(prices, *step.offers), note="")


class OwnPayment(Seated):
    """R3: the family's line of the payment that is on the TV, where each change shows at once."""

    name = "colours"

    def __init__(self, flow: TableFlow, phone: str, payment: Settling) -> None:
        super().__init__(flow, phone)
        self._payment, self._row = payment, payment.row_of(self.me.family)

    def _add(self, resource: int) -> None:
        if self.flow.may_act():
            self._payment.add_for_family(self._row, resource, self.flow)

    def _agree(self) -> None:
        if self.flow.may_act():
            self._payment.agree(self._row, self.flow)

    def step(self, viewer: Viewer) -> Step:
        payment, row = self._payment, self._row
        (kicker, why), line = map(str, payment.heading), payment.transfer(row)
        paying = payment.dues[row].source == PURSES[self.me.family]
        step = Step(
            kicker=" · ".join(filter(None, (kicker, payment.countdown()))),
            title=_("You pay {tokens}", tokens=line.tokens)
            if paying
            else _("You take {tokens}", tokens=line.tokens),
            body=(Words(why), line, purse(self.state, self.me.family)),
        )
        if payment.has_agreed(row):
            waiting = Words(_("Done. Waiting for the other families."), "accent")
            return replace(step, body=(waiting, *step.body))
        step = replace(step, offers=(self.offer("done", payment.done_label(), self._agree, default=True),))
        if not (payment.leaves_a_choice(row) or row in payment.altered):
            return step
        return replace(step, pad=payment.pad(self, self._add), note=_("Change the colours if you like."))
