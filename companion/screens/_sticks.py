"""A slow job with a USB stick."""

from collections.abc import Callable, Sequence
from functools import partial

from companion._errors import CompanionError
from companion._i18n import L_, _
from companion.kit import Stick, find_sticks
from companion.ui import Flow, Listing, Offer, Sequel, Step, Viewer, wait_for

_LEAVE_IT_IN = L_("Leave the USB stick in until this screen says that it can be pulled.")


class _WhichStick(Listing):
    name = "which-stick"

    def __init__(self, flow: Flow, sticks: Sequence[Stick], use: Callable[[Stick], Sequel]) -> None:
        super().__init__(flow)
        self._sticks, self._use = sticks, use

    def _entry(self, index: int, stick: Stick) -> Offer:
        use = partial(wait_for, self.flow, _LEAVE_IT_IN, partial(self._use, stick))
        return self.closes(f"stick:{index + 1}", stick.title, use)

    def step(self, viewer: Viewer) -> Step:
        return self.listed(self._sticks, self._entry, _("Which USB stick?"), "")


def plugged_in() -> list[Stick]:
    """At least one, or it raises. Slow."""
    if not (sticks := find_sticks()):
        raise CompanionError(_("There is no USB stick. Plug one in, wait a few seconds and try again."))
    return sticks


def with_stick(flow: Flow, use: Callable[[Stick], Sequel]) -> None:
    """A job with the stick that is plugged in; among several, it asks which."""

    def job() -> Sequel:
        sticks = plugged_in()
        return partial(_WhichStick, sticks=sticks, use=use) if sticks[1:] else use(sticks[0])

    wait_for(flow, _LEAVE_IT_IN, job)
