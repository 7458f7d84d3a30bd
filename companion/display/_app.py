"""The main loop: inputs go to the controller, and a frame is drawn when its view has changed."""

import gc
import logging
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from functools import partial

import pygame

from companion._i18n import _, speaking
from companion.display import _board as board
from companion.display import _moments as moments
from companion.display._advice import advice_regions
from companion.display._compositor import Compositor, Region
from companion.display._controls import Control
from companion.display._input import Input
from companion.display._layouts import layout_of
from companion.display._sound import Speaker
from companion.display._steps import WHOLE, StepScreen
from companion.display._tv import Tv
from companion.display._ui import Ui
from companion.display._window import Window
from companion.ui import AUDIENCE, Notice
from companion.workshop import Controller

_log = logging.getLogger(__name__)

_FRAME_S = 0.003  # after this long, what is left to draw of the board waits for the next frame
_POLL_S = 0.016
_BUSY_POLL_S = 0.001
_RESTING_POLLS = 2  # in a row; with more, a clock's ticks would sound uneven
_UNDER_A_NOTICE = WHOLE.top(board.PAGE_NOTICE.y + board.PAGE_NOTICE.h)[1]


class App:
    """The TV, and the keyboard beside it. Call `run`, or `step` once a frame.

    `target` is a window, or a bare surface to draw on. `frame_s` is how long a frame may go on drawing.
    """

    def __init__(self, target: Window | pygame.Surface, controller: Controller) -> None:
        self.controller, self.computer = controller, controller.computer
        self.window = target if isinstance(target, Window) else None
        self.compositor = Compositor(target.surface if isinstance(target, Window) else target)
        speaker = Speaker(self.computer.settings.sound_output)
        self.tv = Tv(controller, speaker, self.window, controller.view(AUDIENCE))
        self.computer.window, self.computer.speaker = self.window, speaker
        self.running = True
        self.frame_s, self._frame_ends = _FRAME_S, math.inf
        self.around_frame: Callable[[], AbstractContextManager[object]] = nullcontext
        self._input = Input(self.tv, self.compositor)
        self._step_screen = StepScreen(self.tv)
        self._scene = ""
        self._board = board.Board(self.tv.post, self.computer.loop.lockstep)
        self._frame: moments.Frame | None = None
        self._focus_on_button = False
        self._changed: list[pygame.Rect] = []
        self._events: deque[tuple[pygame.Event, float]] = deque()
        self._wake = threading.Event()
        controller.computer.loop.on_wake = self._wake.set

    @property
    def screen(self) -> StepScreen:
        return self._step_screen.line_screen or self._step_screen

    @property
    def moving(self) -> bool:
        """Whether tokens are flying, a pawn is walking or a moment is playing."""
        moment, now = moments.moment_of(self.tv.view.step), self.computer.clock()
        return moments.moving(moment, now) if moment else self._board.effects.moving(now)

    def control(self, tag: object) -> Control | None:
        """What stands on the screen for an offer's or a field's id."""
        controls = [*self.compositor.controls("screen"), *self.compositor.controls()]
        return next((control for control in controls if control.tag == tag), None)

    def run(self, shown: Callable[[], object] = lambda: None) -> None:
        """Play in the window until told to quit; `shown` is called after each frame.

        While nothing happens, most polls only look for input.
        """
        assert self.window
        gc.freeze()  # or each full collection would walk all that was loaded, and cost a frame
        resting = 0
        while self.running and self.controller.computer.running:
            events = self.window.events()
            if resting and not events:
                resting -= 1
            else:
                self._wake.clear()
                with self.around_frame():
                    if changed := self.step(events):
                        self.window.show(changed)
                        shown()
                self.tv.speaker.connect(self.computer.clock())
                resting = 0 if events or changed else _RESTING_POLLS
            busy = self.computer.buzzers.busy
            if self.compositor.behind or self._wake.wait(_BUSY_POLL_S if busy else _POLL_S) or busy:
                resting = 0

    def close(self) -> None:
        self.controller.close()

    def step(self, events: Iterable[pygame.Event] = ()) -> list[pygame.Rect]:
        """Take in a poll's events and whatever the devices have; gives the areas drawn anew."""
        now, self._frame_ends = self.computer.clock(), time.perf_counter() + self.frame_s
        for event in self.computer.buzzers.handle_pygame(events, now):
            if event.type == pygame.QUIT:
                self.controller.post(AUDIENCE, self.controller.view(AUDIENCE).step.id, "close-window")
            elif event.type == pygame.WINDOWSIZECHANGED and self.window:
                self.compositor.draw_on(self.window.surface)
            else:
                self._events.append((event, now))
        try:
            self._work(now)
        except Exception:
            self._events.clear()
            self.compositor.invalidate()
            self.controller.recover()
            self._scene = ""
        changed, self._changed = self._changed, []
        return changed

    def _work(self, now: float) -> None:
        """Each input is judged against the screen that the one before it left."""
        tv = self.tv
        while self.controller.advance(now) and self._events:
            self.redraw(animate=False)
            event, at = self._events.popleft()
            with speaking(tv.view.language):
                self._input.handle(self.screen, event, at)
        self.redraw()
        self.computer.buzzers.typing = self.screen.typing
        while self.controller.computer.sounds:
            tv.speaker.play(self.controller.computer.sounds.popleft())

    def redraw(self, *, animate: bool = True) -> None:
        """Bring the picture, and with it the controls, up to date. A key need not wait for an animation."""
        view = self.tv.view = self.controller.view(AUDIENCE)
        with speaking(view.language):
            if view.step.scene != self._scene:
                self._scene, self._step_screen = view.step.scene, StepScreen(self.tv)
                if self._frame:  # a moment has ended, or been skipped
                    self.tv.speaker.hush()
                self._frame = None
            self.compositor.put_below(advice_regions(view, self.computer.buzzers.key_names))
            if self._compose():
                self._compose()
            if animate and (moment := moments.moment_of(self.screen.step)):
                self._frame = moments.lay_out(self._frame, self.compositor.ui, moment, self.computer.clock())
                free = _UNDER_A_NOTICE if self._notice() or view.warning else WHOLE
                self._changed += self.compositor.animate(free, self._frame.blits, self._frame.texts)
        self._input.follow(self.screen, self.computer.clock())

    def _notice(self) -> Notice | None:
        at_the_console = any(self.controller.computer.network.consoles.values())
        if self.window and not (self.window.focused or at_the_console):
            return Notice(_("Another window has the keyboard: click here to go on. The buzzers still work."))
        return self.tv.view.notice

    def _compose(self) -> bool:
        """Which button Enter presses is known only once all are drawn: true if that was guessed wrongly."""
        tv, screen, notice, guess = self.tv, self.screen, self._notice(), self._focus_on_button
        view, now = tv.view, self.computer.clock()
        content = screen.watch(), view.language, screen.focus, guess
        if screen.step.page or moments.moment_of(screen.step):
            over = notice.text if notice else view.warning
            keypad = self._input.keypad_wanted(screen)
            page = Region("screen", WHOLE, (content, over, keypad), partial(self._draw_page, over, keypad))
            regions = board.with_the_tables(page, screen.step, (content[1:], over))
            self._changed += self.compositor.compose(regions, until=self._frame_ends)
        else:
            stage, keeps = layout_of(view.board).stage, int(layout_of(view.board).purses)
            regions = [
                *self._board.regions(view, notice, now),
                Region("screen", stage, content, self._draw_screen, keeps, rounded=True, urgent=True),
            ]
            self._changed += self.compositor.compose(regions, self._board.flying(now), self._frame_ends)
        controls, focus = self.compositor.controls("screen"), screen.focus
        self._focus_on_button = (
            focus is not None and focus < len(controls) and controls[focus].action is not None
        )
        return self._focus_on_button != guess

    def _draw_screen(self, ui: Ui) -> None:
        ui.begin(self.screen.focus, self._focus_on_button)
        self.screen.draw(ui)

    def _draw_page(self, notice: str, keypad: bool, ui: Ui) -> None:
        self._draw_screen(ui)
        if keypad:
            self._input.draw_keypad(ui, self.screen)
        elif notice:
            board.page_notice(ui, notice)
