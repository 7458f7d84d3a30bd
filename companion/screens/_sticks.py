"""A slow job with a USB stick."""

from collections.abc import Callable, Sequence
from functools import partial

from companion._errors import CompanionError
from companion._i18n import L_, _
from companion.kit import Stick, find_sticks
from companion.ui import Choices, Flow, Scene, Sequel, Step, Viewer, wait_for

_LEAVE_IT_IN = L_("Leave the USB stick in until this screen says that it can be pulled.")


class _WhichStick(Scene):
    name = "which-stick"

    def __init__(self, flow: Flow, sticks: Sequence[Stick], use: Callable[[Stick], Sequel]) -> None:
        super().__init__(flow)
        self._sticks, self._use = sticks[:9], use

    def _choose(self, stick: Stick) -> None:
        self.flow.pop()
        wait_for(self.flow, _LEAVE_IT_IN, partial(self._use, stick))

    def step(self, viewer: Viewer) -> Step:
        offers = tuple(
            self.offer(f"stick:{number}", stick.title, partial(self._choose, stick), number=number)
            for number, stick in enumerate(self._sticks, 1)
        )
        return Step(title=_("Which USB stick?"), body=(Choices(offers, columns=1),), offers=(self.back(),))


def with_stick(flow: Flow, use: Callable[[Stick], Sequel]) -> None:
    """A job with the stick that is plugged in; among several, it asks which."""

    def job() -> Sequel:
        if not (sticks := find_sticks()):
            raise CompanionError(_("There is no USB stick. Plug one in, wait a few seconds and try again."))
        return partial(_WhichStick, sticks=sticks, use=use) if sticks[1:] else use(sticks[0])

    wait_for(flow, _LEAVE_IT_IN, job)
