"""A room of several tables, with no server: a phone is only a name, which posts to the controller."""

from companion.ui import AUDIENCE, FACILITATOR, REACTION_S, Offer
from companion.workshop import Guest
from tests.session.remote import check_the_remote

LEAD = "lead"  # the facilitator's phone


class Room:
    """`base` is a `Workshop` of the session's tests, or a `Desk`."""

    def __init__(self, base):
        self.base, self.computer = base, base.computer
        self.controller = getattr(base, "controller", None) or base.app.controller
        self.workshops, self.requests = self.controller.workshops, self.controller.requests
        self.computer.network.url, self.computer.network.forced = "http://127.0.0.1:8400/", True
        self.workshops.admit(LEAD, Guest(facilitator=True))
        self.connect(LEAD)

    @property
    def tables(self):
        return self.workshops.tables

    def table(self, number):
        return self.tables[number - 1].game.table

    def connect(self, *phones, on=True):
        network = self.computer.network
        network.known |= {*phones}
        network.present = network.present | {*phones} if on else network.present - {*phones}
        self.controller.refresh()
        self.base.wait(0.01)

    def viewer(self, phone):
        return self.controller.viewer(phone) if phone else AUDIENCE

    def view(self, phone=""):
        """With no phone, the TV's."""
        return self.controller.view(self.viewer(phone))

    def step(self, phone=""):
        return self.view(phone).step

    def offers(self, phone=""):
        view = self.view(phone)
        return {part.id for part in (*view.step.parts(), *view.tools) if isinstance(part, Offer)}

    def post(self, phone, part, value=None):
        """An id that ends in a colon is the first that begins so."""
        if self.viewer(phone).role in ("audience", "facilitator"):
            self.base.wait(REACTION_S)
        if not phone:
            check_the_remote(self.controller, FACILITATOR._replace(seat=LEAD))
        part = min(id_ for id_ in self.offers(phone) if id_.startswith(part)) if part.endswith(":") else part
        outcome = self.controller.post(self.viewer(phone), self.step(phone).id, part, value)
        self.base.wait(0.01)
        self.base.wait(0.01)
        self.view(phone)  # a phone is sent it with the outcome
        return outcome.result(0)

    def tap(self, phone, path, **fields):
        """Set the fields, and then take the offers in turn."""
        for part, value in (*fields.items(), *((part, None) for part in path.split())):
            assert self.post(phone, part, value) == "done", f"{part} on «{self.step(phone).name}»"

    def join(self, *names):
        """Each one's phone goes by their name."""
        self.connect(*names)
        for name in names:
            self.tap(name, "join", name=name)

    def serve(self, phone, table, kind="host"):
        self.connect(phone)
        self.tap(phone, "serve")
        self.tap(phone, kind, table=table - 1, **({"name": phone} if kind == "host" else {}))
        self.requests.grant(phone)
        self.connect()
        if kind == "host":
            self.tap(phone, "next")

    def deal(self, players, tables=0, names=()):
        """As far as the page with the tables."""
        for name in names:
            self.workshops.admit(name, Guest(name))
        self.connect(*names)
        self.tap("", "new continue")
        self.tap("", "continue", players=players, **({"tables": tables} if tables else {}))
        return self.workshops.today.draw

    def begin(self, players=24, tables=3, phones=0):
        """Started, with hosts `h1`, `h2`… and players `p0`, `p1`…"""
        self.deal(players, tables, [f"p{n}" for n in range(phones)])
        for number in range(1, tables + 1):
            self.serve(f"h{number}", number)
        self.tap("", "continue continue start")
        return self

    def play(self, number, *moves):
        """Behind the screens' back, and past whatever they show of each."""
        for move in moves:
            assert self.table(number).play(move) is None, move
            self.base.wait(0.01)
            self.tables[number - 1].host.clear(keep=1)
            self.connect()
