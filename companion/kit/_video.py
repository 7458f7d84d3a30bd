"""How SDL must be told to draw, and whether what is drawn then reaches the screen."""

import os
import warnings
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pygame

# By default SDL sends the whole window through OpenGL for any change: 15 ms a frame and 100 MB where there is
# no GPU. These drivers can copy only what changed. KMSDRM and Wayland cannot, and would fail to open.
_COPYING = ("x11", "offscreen")
_BARS = ((230, 60, 50), (250, 200, 40), (245, 245, 245), (40, 110, 220))
_TOLERANCE = 12  # A 16-bit screen rounds colours.


def tune_video() -> None:
    """Call between `pygame.display.init` and the first window. The environment has the last word."""
    import pygame

    driver = pygame.display.get_driver()
    if driver in _COPYING:
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    elif driver == "KMSDRM":
        # SDL prefers desktop OpenGL, which on a console can open without error and show only black.
        os.environ.setdefault("SDL_RENDER_DRIVER", "opengles2")


def picture_arrives() -> bool:
    """Draw colour bars in a window and read them back, from the GPU if it is used. Raises `pygame.error`."""
    import pygame
    from pygame._sdl2 import sdl2, video

    tune_video()
    window = pygame.display.set_mode((0, 0) if pygame.display.get_driver() == "KMSDRM" else (320, 180))
    bars = pygame.Surface((len(_BARS), 1))
    for place, colour in enumerate(_BARS):
        bars.set_at((place, 0), colour)
    window.blit(pygame.transform.scale(bars, window.get_size()), (0, 0))
    pygame.display.flip()
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        try:
            renderer = video.Renderer.from_window(video.Window.from_display_module())
        except (sdl2.error, pygame.error):
            return _shows_bars(window)
    try:
        # What a flip leaves in the GPU's buffer is undefined, so the same picture is sent once more.
        video.Texture.from_surface(renderer, window).draw()
        return _shows_bars(renderer.to_surface())
    except sdl2.error:
        return False


def _shows_bars(picture: "pygame.Surface") -> bool:
    width, height = picture.get_size()
    seen = (picture.get_at(((2 * place + 1) * width // (2 * len(_BARS)), height // 2)) for place in range(4))
    pairs = (pair for got, bar in zip(seen, _BARS, strict=True) for pair in zip(got, bar, strict=False))
    return all(abs(got - wanted) <= _TOLERANCE for got, wanted in pairs)
