"""Opening the display."""

import os

import pygame

from companion._files import drivers_silenced
from companion.display import _theme as theme

_UNSEEN = ("offscreen", "dummy", "evdev")
# By default SDL sends the whole window through OpenGL for any change: 15 ms a frame and 100 MB where there is
# no GPU. These drivers can copy only what changed. KMSDRM and Wayland cannot, and would fail to open.
_COPYING = ("x11", "offscreen")


def start_video() -> bool:
    """Start SDL's video; false if there is no screen. A driver named in SDL_VIDEODRIVER counts as one."""
    os.environ.setdefault("SDL_RENDER_SCALE_QUALITY", "linear")
    os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    asked = os.environ.get("SDL_VIDEODRIVER")
    try:
        with drivers_silenced():
            pygame.display.init()
    except pygame.error:
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        pygame.display.init()
        return False
    driver = pygame.display.get_driver()
    if driver in _COPYING:
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    return driver not in _UNSEEN or driver == asked


def is_visible() -> bool:
    return pygame.display.get_driver() not in _UNSEEN


def open_window(*, windowed: bool, size: tuple[int, int] | None = None) -> pygame.Surface:
    """The surface to draw on. Full-screen it is never over 1080p, which a Pi could not fill in time."""
    pygame.display.set_caption("De par en par")
    if size:
        return pygame.display.set_mode(size)
    w, h = pygame.display.get_desktop_sizes()[0]
    if windowed:
        scale = min(0.85 * w / theme.WIDTH, 0.85 * h / theme.HEIGHT, 1)
        return pygame.display.set_mode(
            (round(theme.WIDTH * scale), round(theme.HEIGHT * scale)), pygame.RESIZABLE
        )
    shrink = max(w / theme.WIDTH, h / theme.HEIGHT) if min(w, h) > 1200 else 1
    if shrink == 1:
        return pygame.display.set_mode((w, h), pygame.FULLSCREEN)
    return pygame.display.set_mode((round(w / shrink), round(h / shrink)), pygame.FULLSCREEN | pygame.SCALED)
