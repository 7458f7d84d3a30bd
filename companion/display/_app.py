"""The main loop: one queue of inputs, a stack of screens, and a frame when something has changed."""

import gc
import logging
import threading
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import pygame

from companion._i18n import LANGUAGES, _, language, set_language
from companion.buttons import Pressed, Signal
from companion.display import _board as board
from companion.display import _pages as pages
from companion.display._compositor import Compositor, Region
from companion.display._controls import Action, Choice
from companion.display._game import Game
from companion.display._input import Input
from companion.display._prompts import prompt_for
from companion.display._prompts._generic import PlainPrompt
from companion.display._prompts._interludes import Interlude
from companion.display._room import Room
from companion.display._screen import STAGE, WHOLE, Page, Screen
from companion.display._sound import Speaker
from companion.display._teaching import RulePage
from companion.display._ui import Ui
from companion.kit import load_settings, save_settings
from companion.table import Table

if TYPE_CHECKING:
    from companion.dice_vision import Throw

_log = logging.getLogger(__name__)

_NOTICE_S = 6.0
_FLASH_S = 0.6
_POLL_S = 0.012
_BUSY_POLL_S = 0.001


class Notice(NamedTuple):
    text: str
    remedy: Choice | None
    until: float
    brief: bool = False


class App:
    """Call `run`, or `step` once a frame."""

    def __init__(self, surface: pygame.Surface, room: Room) -> None:
        self.room = room
        self.compositor = Compositor(surface)
        self.speaker = Speaker()
        self.input = Input(self)
        self.game: Game | None = None
        self.notice: Notice | None = None
        self.running = True
        self.screens: list[Screen] = []
        self.revision = 0
        self._board = board.Board()
        self._drawn = -1
        self._focus_on_button = False
        self._changed: list[pygame.Rect] = []
        self.flashes: dict[int, float] = {}  # when each family last buzzed
        self._inbox: deque[Callable[[], object]] = deque()
        self._failed_on: int | None = None
        self._wake = threading.Event()
        room.buzzers.wake = self._wake.set
        self.show(pages.StartPage(self))

    # Screens

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)
        self.revision += 1

    def pop(self) -> None:
        self.screens.pop().on_leave()
        self.revision += 1

    def show(self, screen: Screen) -> None:
        """Close every screen and show this one."""
        while self.screens:
            self.pop()
        self.push(screen)

    def close_pages(self) -> None:
        """Go back to the prompt, at whichever of its steps it stood."""
        while len(self.screens) > 1 and isinstance(self.screen, Page | Interlude):
            self.pop()
        self.revision += 1

    def back(self) -> None:
        if len(self.screens) > 1:
            self.pop()
        elif self.game:
            self.open_menu()

    def open_menu(self) -> None:
        self.push(pages.MenuPage(self))

    def open_game(self, table: Table) -> None:
        self.close_game()
        table.on_saved(self._wake.set)
        self.game = Game(self, table)
        self.show(prompt_for(self))
        self.game.follow(self.room.clock())

    def close_game(self) -> None:
        if self.game:
            self.game.close()
            self.game = self.notice = None
            self.show(pages.StartPage(self))

    def quit(self) -> None:
        self.running = False

    # Messages and settings

    def say(self, text: str, remedy: Choice | None = None) -> None:
        self.notice = Notice(text, remedy, float("inf") if remedy else self.room.clock() + _NOTICE_S)

    def mention(self, text: str) -> None:
        """A brief notice, which gives way to any other."""
        if not self.notice:
            self.notice = Notice(text, None, self.room.clock() + _NOTICE_S / 2, brief=True)

    def chime(self, name: str | None) -> None:
        if name and not self.room.settings.muted:
            self.speaker.play(name)

    def guard_enter(self) -> None:
        """The prompt is changing by itself, so an Enter that is on its way was meant for the old one."""
        self.input.guard(self.room.clock())

    def change_settings(self, **changes: Any) -> None:
        self.room.settings = replace(self.room.settings, **changes)
        if not self.room.lockstep:
            on_disk = load_settings(self.room.data_dir)[0]  # it may have been edited meanwhile
            for notice in save_settings(self.room.data_dir, replace(on_disk, **changes)):
                self.say(notice)

    def switch_language(self) -> None:
        set_language(LANGUAGES[(LANGUAGES.index(language()) + 1) % len(LANGUAGES)])
        self.change_settings(language=language())
        self.compositor.invalidate()

    def toggle_mute(self) -> None:
        self.change_settings(muted=not self.room.settings.muted)

    def shortcuts(self) -> dict[str, Action]:
        """Keys that work whatever is being asked."""
        keys: dict[str, Action] = {"f4": self.switch_language, "f8": self.toggle_mute}
        if self.game and not any(isinstance(screen, Page) for screen in self.screens[1:]):
            keys |= {
                "f1": lambda: self.push(RulePage(self)),
                "f2": lambda: self.push(pages.CorrectionPage(self)),
                "f3": lambda: self.push(pages.HistoryPage(self)),
                "f5": self.game.undo,
                "f6": self.game.redo,
                "f7": self.game.toggle_last_round,
            }
            if not self.screen.holds_clocks:
                keys["space"] = self.game.toggle_pause
        return keys

    # The loop

    def run(self, show: Callable[[list[pygame.Rect]], object] = pygame.display.update) -> None:
        """Play until told to quit; `show` puts the areas that have changed on the display."""
        gc.freeze()  # or each full collection would walk all that was loaded, and cost a frame
        while self.running:
            self._wake.clear()
            if changed := self.step(pygame.event.get()):
                show(changed)
            self.speaker.connect(self.room.clock())
            self._wake.wait(_BUSY_POLL_S if self.room.buzzers.busy else _POLL_S)

    def close(self) -> None:
        """Finish writing whatever is being edited, and the game."""
        for screen in reversed(self.screens):
            screen.on_leave()
        if self.game:
            self.game.close()

    def step(self, events: Iterable[pygame.Event] = ()) -> list[pygame.Rect]:
        """Take in a poll's events and whatever the devices have; gives the areas drawn anew."""
        now = self.room.clock()
        try:
            self._collect(list(events), now)
            self._work(now)
        except Exception:
            if self.room.lockstep:
                raise
            self._recover()
        changed, self._changed = self._changed, []
        return changed

    def _collect(self, events: Sequence[pygame.Event], now: float) -> None:
        room = self.room
        others = room.buzzers.handle_pygame(events, now)
        for signal in room.buzzers.step(now):
            counted = False
            if isinstance(signal, Pressed):
                self.flashes[signal.seat] = now
                if counted := bool(self.game and self.game.counts(signal)):
                    self.chime(f"buzz{signal.seat}")
            self._inbox.append(partial(self._on_signal, signal, counted))
        while room.throws:
            self._inbox.append(partial(self._on_throw, room.throws.popleft()))
        for event in others:
            if event.type == pygame.QUIT:
                self.quit()
            elif event.type in (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED):
                self.compositor = Compositor(pygame.display.get_surface() or self.compositor.ui.surface)
            else:
                self._inbox.append(partial(self._on_event, event, now))

    def _on_event(self, event: pygame.Event, at: float) -> None:
        self.revision += self.input.handle(event, at)

    def _on_signal(self, signal: Signal, counted: bool) -> None:
        if self.screen.on_signal(signal):
            self.revision += 1
        elif self.game:
            position = self.game.table.position
            self.game.on_signal(signal, counted)
            if self.game.table.position != position:
                self.guard_enter()

    def _on_throw(self, throw: "Throw") -> None:
        if self.game and throw.ticket == self.game.table.ticket and self.game.takes_throws:
            self.screens[0].on_throw(throw)
            self.guard_enter()
            self.revision += 1

    def _in_step(self, now: float) -> bool:
        return self.game.follow(now) if self.game else True

    def _work(self, now: float) -> None:
        """Each input is judged against the screen that the one before it left."""
        while (in_step := self._in_step(now)) and self._inbox:
            if self._drawn != self.revision or not self.compositor.controls("screen"):
                self.redraw()
            self._inbox.popleft()()
        if in_step:
            self.screen.tick(now)
            if self.game:
                self.game.tick()
            if self._in_step(now) and self.game:
                self.game.listen(now)
        self.room.buzzers.typing = self.screen.typing
        if self.notice and now >= self.notice.until:
            self.notice = None
        self.redraw()
        if self._drawn != self.revision:
            self.redraw()

    def _flashing(self, now: float) -> set[int]:
        """The families whose buzzers have just been pressed."""
        return {seat for seat, at in self.flashes.items() if now < at + _FLASH_S}

    def redraw(self) -> None:
        """Bring the picture, and with it the controls, up to date."""
        screen, now = self.screen, self.room.clock()
        self._drawn = self.revision
        content = self.revision, screen.watch()
        if isinstance(screen, Page):
            warning = board.save_warning(self.game) if self.game else None
            page = Region("screen", WHOLE, (content, self.notice, warning), self._draw_screen)
            self._changed += self.compositor.compose([page])
            return
        assert self.game
        regions = [
            *self._board.regions(self.game, self._flashing(now), now),
            Region("screen", STAGE, content, self._draw_screen),
        ]
        self._changed += self.compositor.compose(regions, board.flying_tokens(self.game, now))

    def _draw_screen(self, ui: Ui) -> None:
        screen, focus = self.screen, self.screen.focus
        ui.begin(focus, self._focus_on_button)
        screen.draw(ui)
        # Which button Enter presses is known only now; after a wrong guess, the screen is drawn again.
        on_button = focus is not None and focus < len(ui.controls) and ui.controls[focus].action is not None
        self.revision += on_button != self._focus_on_button
        self._focus_on_button = on_button
        if isinstance(screen, Page):
            board.page_notice(ui, self)

    def _recover(self) -> None:
        """After a bug, go back to the last move; if its own screen is the broken one, to a plain list."""
        _log.exception("The screen «%s» failed", self.screens[-1].name if self.screens else "")
        self.compositor.invalidate()
        self._inbox.clear()
        self.screens.clear()
        self.say(_("Something went wrong on that screen. Nothing is lost."))
        if not self.game:
            return self.push(pages.StartPage(self))
        again, self._failed_on = self._failed_on == self.game.position, self.game.position
        try:
            return self.push(PlainPrompt(self) if again else prompt_for(self))
        except Exception:
            _log.exception("The prompt could not be made")
            return self.push(PlainPrompt(self))
