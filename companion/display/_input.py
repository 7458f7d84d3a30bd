"""From keys, clicks and touches to the controls on the screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame

from companion._box import Box, Point
from companion._i18n import L_
from companion.display import _theme as theme
from companion.display._compositor import Compositor
from companion.display._controls import DIGITS, Choice, Control, key_name, neighbour
from companion.display._keys import NEXT_SCREEN, SHELF_KEYS, TOOLS
from companion.display._moments import moment_of
from companion.display._steps import StepScreen
from companion.display._tv import Tv
from companion.display._ui import Ui
from companion.ui import File, Step, Upload

# Enter and clicks wait this long after the last one, and any key that has just changed the question.
GUARD_S = 0.35
_READ_S = 1.0  # how long a button waits that another's doing has put where a different one was
_HELD_S = 1.0
_THROUGH_A_MOMENT = ("ctrl+z", "f8", NEXT_SCREEN)  # undo and mute cannot wait; any other key only skips it
_KEYPAD = Box(40, 2, 1840, 70)


class _Layout(NamedTuple):
    """Controls that were on the screen until lately. `by` is the key that changed them, if any did."""

    controls: list[Control]
    until: float
    by: str


class Input:
    def __init__(self, tv: Tv, compositor: Compositor) -> None:
        self._tv, self._compositor = tv, compositor
        self._guarded_until = float("-inf")
        self._enter_down_at: float | None = None
        self._typing_into: object = None
        self._touched: object = None
        self._drag: Callable[[Point], object] | None = None
        self._commanded_at: float | None = None
        self._last: tuple[str, float, StepScreen | None] = ("", 0.0, None)
        self._shown: tuple[StepScreen | None, Step | None, list[Control]] = (None, None, [])
        self._earlier: list[_Layout] = []
        self._now = 0.0
        self._skipping = "", 0.0  # the key that last skipped a moment, and when it was last struck

    def follow(self, screen: StepScreen, now: float) -> None:
        """Call after drawing. A new question is the session's to guard; this minds changes within one."""
        was_on, step, controls = self._shown
        if screen.step is step:
            return
        self._shown = screen, screen.step, self._compositor.controls("screen")
        key, at, _screen = self._last
        layout = (
            _Layout(controls, now + GUARD_S, key)
            if now - at < GUARD_S
            else _Layout(controls, now + _READ_S, "")
        )
        self._earlier = [each for each in (*self._earlier, layout) if screen is was_on and now < each.until]

    def _replaced(self, target: Control, key: str, aimed_at: Callable[[Control], bool]) -> bool:
        """Whether that key or place stood for another button a moment ago; if so, the room is told."""
        for layout in self._earlier:
            tags = [control.tag for control in layout.controls if aimed_at(control)]
            if self._now < layout.until and layout.by in ("", key) and tags and target.tag not in tags:
                self._tv.mention(L_("The screen had just changed. Look, and press again."))
                return True
        return False

    def handle(self, screen: StepScreen, event: pygame.Event, now: float) -> None:
        self._now = now
        if event.type == pygame.KEYDOWN and (key := key_name(event)):
            if (key == "enter" and not self._enter_counts(now)) or self._doubled(screen, key, now):
                return
            self._commanded_at, self._touched = None if screen.typing else now, None
            self._press(screen, key)
        elif event.type == pygame.KEYUP:
            self._commanded_at = None
            self._enter_down_at = None if key_name(event) == "enter" else self._enter_down_at
        # A key that opens a page for typing is followed by its own letter, which is not part of the text.
        elif event.type == pygame.TEXTINPUT and screen.typing and now != self._commanded_at:
            screen.on_text(event.text)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._click(screen, self._compositor.ui.point(event.pos), now)
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP) and self._drag:
            self._drag(self._compositor.ui.point(event.pos))
            self._drag = None if event.type == pygame.MOUSEBUTTONUP else self._drag
        elif event.type == pygame.MOUSEWHEEL and event.y and screen.step.page:
            screen.on_key("pageup" if event.y > 0 else "pagedown")
        elif event.type == pygame.DROPFILE:
            self._drop(Path(event.file))

    def _doubled(self, screen: StepScreen, key: str, now: float) -> bool:
        """Whether this key or click has only just brought up another screen, which nobody has seen."""
        last, at, pressed_on = self._last
        repeats = key in TOOLS or key == "esc" or (screen.takes_repeats and key in DIGITS)
        if key == last and now - at < GUARD_S and screen is not pressed_on and not repeats:
            return True
        self._last = key, now, screen
        return False

    def _enter_counts(self, now: float) -> bool:
        held = self._enter_down_at is not None and now - self._enter_down_at < _HELD_S
        self._enter_down_at = now
        if held or now < self._guarded_until:
            return False
        self._guarded_until = now + GUARD_S
        return True

    def _drop(self, path: Path) -> None:
        tv = self._tv
        if upload := next((part for part in tv.view.step.parts() if isinstance(part, Upload)), None):
            tv.post(upload.id, File(path.name, path.read_bytes))
        else:
            tv.say(L_("This screen takes no file. Questions are brought in from «Editions»."))

    def _still_skipping(self, screen: StepScreen, key: str) -> bool:
        """Any letter skips a moment, so one that is being drummed on must rest before it may buy."""
        skipped_with, at = self._skipping
        if screen.name != "market" or key != skipped_with or key not in set(SHELF_KEYS):
            return False
        if still := self._now - at < _READ_S:
            self._skipping = key, self._now
        return still

    def _press(self, screen: StepScreen, key: str) -> None:
        tv = self._tv
        if screen.step.passing and moment_of(screen.step) and key not in _THROUGH_A_MOMENT:
            self._skipping = key, self._now
            tv.post("next")
        elif self._still_skipping(screen, key):
            tv.mention(L_("The screen had just changed. Look, and press again."))
        elif any(tool.id == TOOLS.get(key) for tool in tv.view.tools):
            tv.post(TOOLS[key])
        elif key == NEXT_SCREEN and tv.window:
            tv.window.screen = tv.window.next_screen
            tv.controller.computer.change_settings(screen=tv.window.screen)
        elif screen.on_key(key) or (screen.typing and (len(key) == 1 or key == "space")):
            pass
        elif key == "esc":
            screen.back()
        elif not self._press_control(screen, key):
            tv.mention(L_("That key does nothing here; each button shows its own."))

    def _press_control(self, screen: StepScreen, key: str) -> bool:
        controls = self._compositor.controls("screen")
        focused = (
            controls[screen.focus] if screen.focus is not None and screen.focus < len(controls) else None
        )
        goes_on, self._typing_into = self._typing_into == (screen, screen.focus), None
        if focused and focused.digit and (key in DIGITS or key == "backspace"):
            focused.digit(0 if key == "backspace" else int(key), goes_on and key != "backspace")
            self._typing_into = screen, screen.focus
        elif focused and focused.adjust and (key in "+-" or (focused.sideways and key in ("left", "right"))):
            focused.adjust(1 if key in ("+", "right") else -1)
        elif key in ("tab", "up", "down", "left", "right"):
            screen.focus = neighbour(controls, screen.focus, key)
        elif (target := _target(controls, focused, key)) and target.action:
            if target.key != key or not self._replaced(target, key, lambda control: control.key == key):
                target.action()
        else:
            return False
        return True

    def _click(self, screen: StepScreen, point: Point, now: float) -> None:
        hits = [control for control in self._compositor.controls() if control.box.holds(point)]
        if not hits or hits[-1].drag:
            self._typing_into = None
            self._drag = partial(hits[-1].drag, point) if hits and hits[-1].drag else None
        elif now >= self._guarded_until and not self._doubled(screen, "click", now):
            # The keys on the screen change case after a capital, and are still the same keys.
            if not screen.typing and self._replaced(hits[-1], "click", lambda each: each.box.holds(point)):
                return
            if not (self.keypad_wanted(screen) and _KEYPAD.holds(point)):
                own = self._compositor.controls("screen")
                screen.focus = next((own.index(control) for control in hits if control.adjust), None)
                self._typing_into, self._touched = None, (screen, screen.focus) if hits[-1].digit else None
            if action := hits[-1].action:
                action()

    def keypad_wanted(self, screen: StepScreen) -> bool:
        """Whether a number has been touched, so that digits are offered over the page's bunting."""
        return self._touched == (screen, screen.focus)

    def draw_keypad(self, ui: Ui, screen: StepScreen) -> None:
        ui.panel(_KEYPAD, theme.NIGHT, 0)
        for cell, key in zip(
            _KEYPAD.inset(0, 2).columns(len(DIGITS) + 1, 8), (*DIGITS, "backspace"), strict=True
        ):
            press = partial(self._press_control, screen, key)
            ui.key(cell, Choice(key if key in DIGITS else "←", press, tag=("keypad", key)))


def _target(controls: list[Control], focused: Control | None, key: str) -> Control | None:
    if key in ("enter", "space") and focused and focused.action:
        return focused
    return next((c for c in controls if c.key == key or (key == "enter" and c.default)), None)
