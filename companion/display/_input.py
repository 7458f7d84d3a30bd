"""From keys, clicks and touches to the controls on the screen."""

from typing import TYPE_CHECKING

import pygame

from companion._i18n import _
from companion.display._box import Point
from companion.display._controls import DIGITS, Control, key_name, neighbour

if TYPE_CHECKING:
    from companion.display._app import App

# Enter and clicks wait this long after the last one, and after a prompt has changed by itself.
GUARD_S = 0.35
_HELD_S = 1.0


class Input:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._guarded_until = float("-inf")
        self._enter_down_at: float | None = None
        self._typing_into: object = None
        self._drag_from: Point | None = None
        self._commanded_at: float | None = None
        self._warned: object = None
        self._moving_key = ("", 0.0)

    def guard(self, now: float, seconds: float = GUARD_S) -> None:
        self._guarded_until = now + seconds

    def handle(self, event: pygame.Event, now: float) -> bool:
        """Act on one event; true if the screen may have changed."""
        app = self._app
        if event.type == pygame.KEYDOWN and (key := key_name(event)):
            if (key == "enter" and not self._enter_counts(now)) or self._doubled(key, now):
                return False
            self._commanded_at = None if app.screen.typing else now
            position, shortcut = self._position(), key in app.shortcuts()
            self._guarded_until = min(self._guarded_until, now + GUARD_S)
            self.press(key)
            self._moving_key = (key if position != self._position() and not shortcut else "", now)
        elif event.type == pygame.KEYUP:
            self._commanded_at = None
            self._enter_down_at = None if key_name(event) == "enter" else self._enter_down_at
            return False
        # A key that opens a page for typing is followed by its own letter, which is not part of the text.
        elif event.type == pygame.TEXTINPUT and app.screen.typing and now != self._commanded_at:
            app.screen.on_text(event.text)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._click(app.compositor.ui.point(event.pos), now)
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP) and self._drag_from:
            done = event.type == pygame.MOUSEBUTTONUP
            app.screen.on_drag(self._drag_from, app.compositor.ui.point(event.pos), done)
            self._drag_from = None if done else self._drag_from
        elif event.type == pygame.MOUSEWHEEL and event.y:
            app.screen.on_key("pageup" if event.y > 0 else "pagedown")
        else:
            return False
        return True

    def _guarded(self, now: float) -> bool:
        """A long guard stops only one input: whoever presses again means it."""
        self._guarded_until = min(self._guarded_until, now + GUARD_S)
        return now < self._guarded_until

    def _position(self) -> int | None:
        return self._app.game.table.position if self._app.game else None

    def _doubled(self, key: str, now: float) -> bool:
        last, at = self._moving_key
        return key == last and now - at < GUARD_S and not self._app.screen.takes_repeats

    def _enter_counts(self, now: float) -> bool:
        held = self._enter_down_at is not None and now - self._enter_down_at < _HELD_S
        self._enter_down_at = now
        if held or self._guarded(now):
            return False
        self.guard(now)
        return True

    def press(self, key: str) -> None:
        app, screen = self._app, self._app.screen
        remedy = app.notice.remedy if app.notice else None
        app.notice = None
        if remedy and key == remedy.key:
            remedy.action()
        elif shortcut := app.shortcuts().get(key):
            shortcut()
        elif screen.on_key(key) or (screen.typing and (len(key) == 1 or key == "space")):
            pass
        elif key == "esc":
            screen.back()
        elif (
            key == "enter" and screen.focus is None and self._warned is not screen and screen.enter_warning()
        ):
            self._warned = screen
            app.say(screen.enter_warning())
        elif not self._press_control(key):
            app.mention(_("That key does nothing here; each button shows its own."))

    def _press_control(self, key: str) -> bool:
        screen, controls = self._app.screen, self._app.compositor.controls("screen")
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
            target.action()
        else:
            return False
        return True

    def _click(self, point: Point, now: float) -> None:
        app, screen = self._app, self._app.screen
        hits = [control for control in app.compositor.controls() if control.box.holds(point)]
        self._typing_into = None
        if not hits:
            self._drag_from = point
            return
        if self._guarded(now):
            return
        app.notice = None
        own = app.compositor.controls("screen")
        screen.focus = next((own.index(control) for control in hits if control.adjust), None)
        position = self._position()
        if action := hits[-1].action:
            action()
        if app.screen is not screen or position != self._position():
            self.guard(now)


def _target(controls: list[Control], focused: Control | None, key: str) -> Control | None:
    if key in ("enter", "space") and focused and focused.action:
        return focused
    return next((c for c in controls if c.key == key or (key == "enter" and c.default)), None)
