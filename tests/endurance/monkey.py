"""Random keys, clicks, buzzes and throws on the real screen, with a search for dead ends every so often.

python -m tests.endurance.monkey [INPUTS [SEED]]
"""

import os
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

import pygame
import pytest

from companion.display._controls import KEY_CODES, key_events
from companion.engine import COLOURS, dice_wanted
from companion.table import read_save
from tests.display.kit import Desk, flaws, way_on
from tests.isolation import unplug

KEYS = [*KEY_CODES, *"123456" * 4, *["enter"] * 30, *["esc"] * 6]
TEXTS = ["a", "Ñ", "é", " ", "e\u0301", "{0}", "%s", "\x00", "\ue000", "🎲", "W" * 50, "=1+1", "../x"]
BETWEEN_CHECKS = 200
# These come up by themselves and need an answer, so they have no way back: the button that goes on from each.
ANSWERED = {"out-of-time": "more"} | dict.fromkeys(["roll-call", "recap-story", "recap-table"], "continue")


class Monkey:
    """It fails at the first flaw. `screens` counts where the inputs landed."""

    def __init__(self, folder, seed):
        self.folder, self.rng = folder, Random(seed)
        self.screens, self.moves, self.late_keys = Counter(), 0, 0
        self.desk = self._start()

    def _start(self):
        return Desk(self.folder, (800, 480), seed=self.rng.randrange(1000), camera=True)

    def key(self):
        key = KEY_CODES[self.rng.choice(KEYS)]
        kinds = self.rng.choice([[pygame.KEYDOWN]] + [[pygame.KEYDOWN, pygame.KEYUP]] * 30)
        return [pygame.Event(kind, key=key, scancode=0, mod=0, unicode="") for kind in kinds]

    def click(self):
        rng, compositor = self.rng, self.desk.app.compositor
        anywhere = [(rng.randrange(-9, 820), rng.randrange(-9, 500)) for _end in range(2)]
        if rng.random() < 0.8:
            anywhere = [compositor.ui.xy(rng.choice(compositor.controls()).box.centre)] * 2
        kinds = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
        return [pygame.Event(kind, pos=pos, button=1) for kind, pos in zip(kinds, anywhere, strict=True)]

    def text(self):
        return [pygame.Event(pygame.TEXTINPUT, text=self.rng.choice(TEXTS))]

    def wheel(self):
        return [pygame.Event(pygame.MOUSEWHEEL, y=self.rng.choice([-1, 1]))]

    def burst(self):
        """Several inputs in one poll, as after a slow frame."""
        return [*self.key(), *self.click(), *self.key()]

    def buzz(self):
        self.desk.buzz(*self.rng.sample(range(4), self.rng.randint(1, 4)))
        return []

    def throw(self):
        desk, rng = self.desk, self.rng
        if desk.game:
            colours = [hand.colour for hand in dice_wanted(desk.state) for _die in range(hand.dice)]
            if not colours or rng.random() < 0.3:
                colours = rng.choices(COLOURS, k=rng.randint(1, 9))
            desk.throw([(colour, rng.randint(1, 6)) for colour in colours], frames=9)
        return []

    def idle(self):
        self.desk.wait(self.rng.choice([3, 12, 45]))
        return []

    def run(self, inputs):
        acts = [self.key, self.click, self.text, self.wheel, self.burst, self.buzz, self.throw, self.idle]
        for number in range(1, inputs + 1):
            desk = self.desk
            self.screens[desk.name] += 1
            game = desk.game
            position, finished = (
                game and game.position,
                game and game.state.finished and desk.name != "are-you-sure",
            )
            desk.now += self.rng.choice([0.02, 0.4, 0.4, 0.4, 1])
            act = self.rng.choices(acts, [55, 30, 3, 1, 3, 5, 1.5, 1])[0]
            desk.frame(*act())
            self.moves += bool(game and game.position > position)
            if desk.changed and number % 5 == 0:
                assert not (found := flaws(desk.app)), f"{desk.name}: {found}"
            if game and game is desk.game:
                self.check_the_room(finished and act != self.burst)
            if not (desk.app.running and desk.app.controller.computer.running):
                self.restart()
            elif number % BETWEEN_CHECKS == 0:
                self.find_the_way_on()
            elif number % 25 == 0:
                self.watch_for_mispresses()
        self.desk.close()

    def check_the_room(self, was_finished):
        """No result is taken back unasked, no secret shows, and no buzzer is dead without a word."""
        desk, card = self.desk, self.desk.state.drawn_card
        assert desk.state.finished or not was_finished
        if getattr(card, "secret", "") and desk.name == "read-reto":
            assert card.secret not in repr(desk.app.tv.view)
        if desk.name == "claim":
            assert desk.app.controller.workshops.shown.devices.racing or (
                desk.app.tv.view.pulse.paused and not desk.game.live
            )

    def restart(self):
        self.desk.close()
        if self.desk.game:
            assert read_save(self.desk.table.path).state == self.desk.table.state
        self.desk = self._start()
        self.desk.press("enter")

    def watch_for_mispresses(self):
        """Within a moment of a change that no key or click caused, none makes a move on the new step."""
        desk = self.desk
        if desk.game and not desk.app.tv.view.step.page:
            desk.look()
            name, scene = desk.name, desk.app.tv.view.step.scene
            self.rng.choice([self.buzz, self.throw])()
            position = desk.table.position
            if desk.app.tv.view.step.scene != scene and desk.name != name:
                desk.now += 0.4
                desk.frame(*key_events(self.rng.choice(["enter", *"1234"])))
                assert desk.table.position == position, f"a key meant for «{name}» acted on the next step"
                self.late_keys += 1

    def find_the_way_on(self):
        """Esc leads back from anywhere; from there, Enter or the first open offer makes a move."""
        desk = self.desk
        desk.wait(1.6)
        for _press in range(30):
            if desk.name in ANSWERED:
                desk.app.screen.focus = None
                desk.choose(ANSWERED[desk.name])
                desk.wait(1.6)
            elif depth := desk.depth:
                desk.press(
                    "enter"
                    if desk.app.tv.view.step.holds_clocks
                    and desk.control("next")
                    and not desk.app.tv.view.step.page
                    else "esc"
                )
                if desk.depth > depth and desk.name == "are-you-sure":  # an entry would be lost
                    desk.press("enter")
        assert not desk.depth, f"Esc does not leave «{desk.name}»"
        desk.app.screen.focus = None
        workshops = desk.app.controller.workshops
        if workshops.tables and workshops.opened.several:
            return self.leave_the_room()
        if desk.game and desk.state.finished:
            desk.press("esc", "7")
        if not desk.game:
            desk.press("1")
        while not workshops.tables:
            desk.choose("continue")
        if workshops.opened.several:
            return self.leave_the_room()
        position = desk.table.position
        if desk.control("back"):
            desk.press("esc")
        for _press in range(12):
            if desk.table.position == position:
                desk.choose(way_on(desk).tag)
                desk.wait(4)
        assert desk.table.position > position, f"no way on from «{desk.name}»"
        return None

    def leave_the_room(self):
        """Several tables are played from their hosts' phones, which the monkey does not have."""
        self.desk.app.controller.workshops.close_tables()
        self.desk.app.controller.refresh()
        self.desk.look()


if __name__ == "__main__":
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    unplug(pytest.MonkeyPatch())
    count, seed = [*map(int, sys.argv[1:]), *(100_000, 1)[len(sys.argv) - 1 :]]
    with tempfile.TemporaryDirectory() as scratch:
        monkey = Monkey(Path(scratch), seed)
        monkey.run(count)
    print(f"{count} inputs made {monkey.moves} moves on {len(monkey.screens)} screens: {monkey.screens}")
