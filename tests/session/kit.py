"""A room with no screen: a controller, mock buzzers and a clock."""

from random import Random

from msgspec.structs import replace

from companion.buttons import Buzzers, MockBuzzerPins
from companion.computer import Computer
from companion.editions import builtin_edition
from companion.engine import HouseRules, commands, deal_players, shuffled_start
from companion.screens import start
from companion.simulation import BotTable
from companion.table import Shelf
from companion.ui import AUDIENCE, REACTION_S
from tests.session.remote import check_the_remote


class Workshop:
    """`viewer` is who looks and acts, where a verb is not told."""

    def __init__(self, folder, edition=None, seed=1, viewer=AUDIENCE):
        self.now, self.viewer = 0.0, viewer
        self.pins = MockBuzzerPins(self.clock)
        buzzers, shelf = Buzzers([self.pins.device], clock=self.clock), Shelf(folder, self.clock)
        edition = edition or builtin_edition("casa")
        self.computer = Computer(
            folder, shelf, edition, buzzers, clock=self.clock, rng=Random(seed), lockstep=True
        )
        self.controller = start(self.computer)
        self.bots = BotTable(Random(seed))

    def clock(self):
        return self.now

    @property
    def table(self):
        return self.controller.table

    @property
    def state(self):
        return self.table.state

    def view(self, viewer=None):
        return self.controller.view(viewer or self.viewer)

    def step(self, viewer=None):
        return self.view(viewer).step

    def part(self, id_, viewer=None):
        return next((part for part in self.step(viewer).parts() if getattr(part, "id", "") == id_), None)

    def wait(self, seconds=REACTION_S):
        while True:
            self.now += min(4, seconds)
            self.controller.advance(self.now)
            if (seconds := seconds - 4) <= 0:
                return

    def post(self, part, value=None, viewer=None, step_id=None):
        viewer = viewer or self.viewer
        if viewer == AUDIENCE:
            check_the_remote(self.controller)
        outcome = self.controller.post(viewer, step_id or self.step(viewer).id, part, value)
        self.wait(0)
        return outcome.result(0)

    def take(self, path, viewer=None):
        """These offers in turn, each after a look at the screen."""
        for part in path.split():
            self.wait()
            assert self.post(part, viewer=viewer) == "done", f"{part} on «{self.step(viewer).name}»"

    def buzz(self, seat):
        self.pins.press(seat)
        self.wait(0.06)
        self.pins.release(seat)
        self.wait(0.06)

    def begin(self, players=12, starter=0, **rules):
        """Skip set-up. With `starter=None` the game waits for the opening throw."""
        edition, rng = self.computer.edition, Random(1)
        start = shuffled_start(edition, deal_players(players, rng), rng, HouseRules(**rules))
        table = self.computer.shelf.begin(edition, replace(start, cataclysm_at=edition.cataclysm[1]))
        if starter is not None:
            table.play(commands.NameWinner(starter))
        table.close()
        self.controller.resume(table.path)
        self.table.pause(False)
        self.wait()
        return self

    def do(self, *moves):
        """Make moves behind the session's back."""
        for command in moves:
            assert self.table.play(command) is None, command
            self.wait(0)

    def ways(self, viewer=None):
        """The posts of a bot's next move, each given once the last has been made."""
        command, position = self.bots.choose(self.state, self.table.played_s), self.table.position
        while self.table.position == position:
            self.wait()
            if self.table.position == position:
                yield from self.controller.ways(viewer or self.viewer, command)[:1]
