"""Verbs for tests of the screen, and the check that a screen is clean."""

from itertools import combinations
from random import Random

import pygame
from msgspec.structs import replace

from companion.display import _theme as theme
from companion.display._steps._screen import LineScreen
from companion.editions import builtin_edition
from companion.engine import HouseRules, commands, deal_players, shuffled_start
from companion.rehearsal import Rig
from companion.simulation import BotTable
from companion.table import Shelf
from companion.ui import Offer

SIZES = ((800, 480), (1024, 768), (1920, 1080), (1080, 1920), (3840, 2160))
LONGEST_NAME = "Maximiliano Guadalup"


class Desk(Rig):
    """The app on a surface of its own, with a facilitator's verbs."""

    shelf_kind = Shelf

    def __init__(self, folder, size=(960, 540), edition=None, seed=1, camera=False):
        pygame.display.init()
        super().__init__(
            pygame.Surface(size), folder, edition or builtin_edition("casa"), seed, camera=camera
        )
        self.app.compositor.auditing = True
        self.frame()

    @property
    def game(self):
        return self.app.controller.workshops.shown and self.app.controller.workshops.shown.game

    @property
    def table(self):
        return self.game.table

    @property
    def state(self):
        return self.game.state

    @property
    def name(self):
        return self.app.screen.name

    def words(self):
        """All the text on the screen."""
        return " ".join(written.text for written in self.app.compositor.written)

    def type(self, text):
        self.frame(pygame.Event(pygame.TEXTINPUT, text=text))

    @property
    def notice(self):
        return self.app.tv.view.notice

    @property
    def depth(self):
        """How many scenes lie over the first one, with a line that is being typed."""
        return len(self.app.controller.workshops.flow.scenes) - 1 + isinstance(self.app.screen, LineScreen)

    def control(self, tag):
        return self.app.control(tag)

    def choose(self, tag):
        self.press(self.control(tag).key or "enter")

    def click(self, control):
        self.wait(0.4)
        place = self.app.compositor.ui.xy(control.box.centre)
        kinds = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
        self.frame(*(pygame.Event(kind, pos=place, button=pygame.BUTTON_LEFT) for kind in kinds))

    def look(self):
        """The facilitator has seen the screen, though no time has passed."""
        self.frame()
        self.app.controller._reaction.until = float("-inf")

    def tap(self, tag):
        self.click(self.control(tag))

    def begin(self, players=12, name="", starter=0, cataclysm_at=None, **rules):
        """Skip set-up. With `starter=None` the game waits for the opening throw."""
        edition, rng = self.computer.edition, Random(1)
        people = [replace(player, name=name) for player in deal_players(players, rng)]
        start = shuffled_start(edition, people, rng, HouseRules(**rules))
        start = replace(start, cataclysm_at=cataclysm_at or edition.cataclysm[1])
        self.app.controller.workshops.begin([(self.computer.shelf.begin(edition, start), {})])
        self.app.controller.refresh()
        self.do(*([] if starter is None else [commands.NameWinner(starter)]))
        return self

    def do(self, *moves):
        """Make moves behind the screen's back."""
        for command in moves:
            assert self.table.play(command) is None, command
        self.look()

    def skip(self, until=lambda state: False, seed=1, seconds=15):
        """Let bots play, `seconds` a move, until the condition holds or the game is over."""
        bots, table = BotTable(Random(seed)), self.table
        while not (table.state.finished or until(table.state)):
            assert table.play(bots.choose(table.state, table.played_s)) is None
            table.played_s += seconds
            table.tick()
        self.look()

    def save_picture(self, path):
        pygame.image.save(self.app.compositor.ui.surface, path)


def _luminance(colour):
    r, g, b = (c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour)
    return 0.2126 * r + 0.7152 * g + 0.0722 * b


def contrast(first, second):
    darker, lighter = sorted(map(_luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def flaws(app):
    """Text that is cut, off the screen, over other text, too small, or below WCAG AA; and keys used twice."""
    ui, written = app.compositor.ui, [text for text in app.compositor.written if text.text]
    found = [f"cut: {text.text}" for text in written if text.clipped]
    found += [f"outside: {text.text}" for text in written if not ui.surface.get_rect().contains(text.area)]
    found += [f"small: {text.text}" for text in written if text.size < ui.px(theme.SMALL)]
    found += [
        f"faint: {t.text} {t.colour} on {t.ground}" for t in written if contrast(t.colour, t.ground) < 4.5
    ]
    found += [
        f"overlap: {first.text} / {second.text}"
        for first, second in combinations(written, 2)
        if first.area.inflate(-2, -2).colliderect(second.area)
    ]
    keys = [control.key for control in app.compositor.controls("screen") if control.key]
    found += [f"key twice: {key}" for key in set(keys) if keys.count(key) > 1]
    found += [f"buzzer's key: {key}" for key in keys if key in "qpzm"]
    return [f"{app.screen.name}: {flaw}" for flaw in found]


def way_on(desk):
    """What Enter presses or, where the choice is the players', the first offer that is open."""
    step = desk.app.tv.view.step
    offers = [part for part in step.parts() if isinstance(part, Offer) and not part.dimmed]
    wanted = [offer for offer in offers if offer.default or offer.id == "roll"] or [
        offer for offer in offers if offer.id != "back"
    ]
    return desk.control("continue") or desk.control(wanted[0].id)
