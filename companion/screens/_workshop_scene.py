"""The base of the scenes that reach beyond one table."""

from companion.computer import ComputerFlow, ComputerScene
from companion.workshop import Requests, Workshop, Workshops


class WorkshopScene(ComputerScene):
    """It has the computer's workshops, and what the phones are asking for."""

    def __init__(self, flow: ComputerFlow, workshops: Workshops, requests: Requests) -> None:
        super().__init__(flow)
        self.workshops, self.requests = workshops, requests

    @property
    def workshop(self) -> Workshop:
        return self.workshops.opened
