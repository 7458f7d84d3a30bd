"""The real screen with simulated people and hardware in front of it, on a virtual clock."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

import pygame

from companion.buttons import Buzzers, MockBuzzerPins
from companion.display._app import App
from companion.display._controls import KEY_CODES, Control
from companion.display._input import GUARD_S
from companion.display._room import Room
from companion.engine import Edition
from companion.table import Shelf

_LONGEST_STEP_S = 4.0  # a longer one would look like a computer that slept
_REAL_FRAME_S = 1 / 30
_CAMERA_FRAME_S = 0.07
_TAP_S = 0.06


class StoppedError(Exception):
    """Whoever was watching closed the window or pressed Esc."""


class _ForgetfulShelf(Shelf):
    """An earlier demo is never offered for resuming, and has no bearing on the next one's shuffle."""

    def unfinished(self, notices: list[str]) -> None:
        return None

    def cards_last_seen(self) -> dict[str, int]:
        return {}


class Rig:
    """Everything reaches the app as a key event, a click, an edge on a mock pin or a camera frame.

    `speed` is virtual seconds to a real one; with None, nothing waits. `observers` run after each frame.
    """

    shelf_kind: type[Shelf] = _ForgetfulShelf

    def __init__(
        self,
        surface: pygame.Surface,
        folder: Path,
        edition: Edition,
        seed: int,
        *,
        speed: float | None = None,
        camera: bool = True,
        watched: bool = False,
    ) -> None:
        self.now = 0.0
        self.changed: list[pygame.Rect] = []
        self.key_presses = self.gpio_presses = self.camera_throws = 0
        self.observers: list[Callable[[], object]] = []
        self._speed, self._watched = speed, watched
        self.pins = MockBuzzerPins(self.clock)
        buzzers = Buzzers([self.pins.device], clock=self.clock)
        self.room = Room(
            folder,
            self.shelf_kind(folder, self.clock),
            edition,
            buzzers,
            clock=self.clock,
            rng=Random(seed),
            lockstep=True,
        )
        if camera:
            from companion.dice_vision import DiceCamera, SimulatedTray

            self._tray = SimulatedTray(seed)
            self.room.camera = DiceCamera(self._tray, self.room.throws.append, clock=self.clock)
        self.app = App(surface, self.room)

    def clock(self) -> float:
        return self.now

    def close(self) -> None:
        self.app.close()
        self.room.buzzers.close()

    def frame(self, *events: pygame.Event) -> None:
        self.changed = self.app.step(events)
        if self.changed and self._watched:
            pygame.display.update(self.changed)
        for observe in self.observers:
            observe()
        for event in pygame.event.get() if self._watched else ():
            if event.type == pygame.QUIT or (event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE):
                raise StoppedError

    def wait(self, seconds: float) -> None:
        """Let virtual time pass."""
        longest = min(_LONGEST_STEP_S, self._speed * _REAL_FRAME_S) if self._speed else _LONGEST_STEP_S
        while seconds > 0:
            step, began = min(seconds, longest), time.monotonic()
            self.now += step
            seconds -= step
            self.frame()
            if self._speed:
                time.sleep(max(0, step / self._speed - (time.monotonic() - began)))

    def press(self, *keys: str) -> None:
        for key in keys:
            self.wait(GUARD_S + 0.05)
            self.key_presses += 1
            self.frame(
                *(
                    pygame.Event(kind, key=KEY_CODES[key], scancode=0, mod=0, unicode="")
                    for kind in (pygame.KEYDOWN, pygame.KEYUP)
                )
            )

    def control(self, tag: object) -> Control | None:
        """The control on the screen that stands for `tag`."""
        return next((control for control in self.app.compositor.controls() if control.tag == tag), None)

    def choose(self, tag: object) -> None:
        """Press the key that the screen shows for `tag`."""
        control = self.control(tag)
        if control is None or not (control.key or control.default):
            raise LookupError(f"the screen «{self.app.screen.name}» has no key for {tag}")
        self.press(control.key or "enter")

    def click(self, control: Control) -> None:
        self.wait(GUARD_S + 0.05)
        place = self.app.compositor.ui.xy(control.box.centre)
        self.frame(
            *(
                pygame.Event(kind, pos=place, button=pygame.BUTTON_LEFT)
                for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
            )
        )

    def buzz(self, *seats: int, apart_s: float = 0.008) -> None:
        """Tap these buzzers, one just after another."""
        for seat in seats:
            self.gpio_presses += 1
            self.pins.press(seat)
            self.wait(apart_s)
        self.wait(_TAP_S)
        for seat in seats:
            self.pins.release(seat)
        self.wait(_TAP_S)

    def throw(self, dice: Sequence[tuple[str, int]], frames: int = 30) -> bool:
        """Throw (colour, value) dice under the camera; true once the game has taken the throw."""
        camera, game = self.room.camera, self.app.game
        assert camera and game
        position = game.table.position
        camera.step(self.now)
        self._tray.throw(dice)
        for _frame in range(frames):
            camera.step(self.now)
            self.wait(_CAMERA_FRAME_S)
            if game.table.position != position:
                self.camera_throws += 1
                return True
        return False
