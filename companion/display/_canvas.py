"""Drawing in the units of a 1920×1080 screen, on a surface of any size."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

import pygame

from companion._emblems import Rgb
from companion.display import _art as art
from companion.display import _text as text_
from companion.display import _theme as theme
from companion.display._box import Box, Point

Align = Literal["left", "centre", "right"]
_ALIGN = {"left": 0.0, "centre": 0.5, "right": 1.0}
_MOST_STRETCH = 4 / 3  # on a squarer screen boxes grow taller; letters and pictures keep their shape
_STRIP_ROWS = 24


class Written(NamedTuple):
    """A piece of text as it was drawn, in pixels."""

    text: str
    area: pygame.Rect
    size: int
    colour: Rgb
    ground: Rgb
    clipped: bool


@lru_cache(maxsize=256)
def _corners(colour: Rgb, radius: int) -> pygame.Surface:
    large = pygame.Surface((radius * 8, radius * 8), pygame.SRCALPHA)
    large.fill((*colour, 0))
    pygame.draw.circle(large, colour, (radius * 4, radius * 4), radius * 4)
    return pygame.transform.smoothscale(large, (radius * 2, radius * 2))


@lru_cache(maxsize=64)
def _strip(colour: Rgb, width: int) -> pygame.Surface:
    strip = pygame.Surface((width, _STRIP_ROWS))
    strip.fill(colour)
    return strip


class Canvas:
    """Set `written` to a list to collect the text that is drawn."""

    def __init__(self, surface: pygame.Surface) -> None:
        self.surface = surface
        self.written: list[Written] | None = None
        w, h = surface.get_size()
        self.scale = min(w / theme.WIDTH, h / theme.HEIGHT)
        self.scale_y = min(h / theme.HEIGHT, self.scale * _MOST_STRETCH)
        self._origin = (w - theme.WIDTH * self.scale) / 2, (h - theme.HEIGHT * self.scale_y) / 2
        self._ladders = {
            size: tuple(self.px(step) for step in theme.SIZES if step <= size)
            for size in range(theme.SMALL, theme.SIZES[0] + 1)
        }

    def px(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def xy(self, point: Point) -> tuple[int, int]:
        return round(self._origin[0] + point[0] * self.scale), round(
            self._origin[1] + point[1] * self.scale_y
        )

    def point(self, pixel: Sequence[float]) -> Point:
        return (pixel[0] - self._origin[0]) / self.scale, (pixel[1] - self._origin[1]) / self.scale_y

    def rect(self, box: Box) -> pygame.Rect:
        x, y, w, h = box
        (left, top), (right, bottom) = self.xy((x, y)), self.xy((x + w, y + h))
        return pygame.Rect(left, top, max(0, right - left), max(0, bottom - top))

    def fill(self, colour: Rgb, area: pygame.Rect) -> pygame.Rect:
        """Copies strips of the colour, because SDL's own fill is up to ten times slower on small areas."""
        left, top, w, h = area = area.clip(self.surface.get_rect())
        strip = _strip(colour, self.surface.get_width())
        for y in range(0, h, _STRIP_ROWS):
            self.surface.blit(strip, (left, top + y), (0, 0, w, h - y))
        return area

    def panel(self, box: Box, colour: Rgb, radius: float = 18) -> None:
        area = self.rect(box)
        r = min(round(radius * self.scale), area.w // 2, area.h // 2)
        self.fill(colour, area.inflate(0, -2 * r))
        if r:
            for y in (area.top, area.bottom - r):
                self.fill(colour, pygame.Rect(area.left + r, y, area.w - 2 * r, r))
            disc = _corners(colour, r)
            for x, left in ((area.left, 0), (area.right - r, r)):
                for y, top in ((area.top, 0), (area.bottom - r, r)):
                    self.surface.blit(disc, (x, y), (left, top, r, r))

    def framed(self, box: Box, colour: Rgb, edge: Rgb, width: float = 3, radius: float = 16) -> None:
        self.panel(box, edge, radius)
        self.panel(box.inset(width), colour, max(0, radius - width))

    def shape(self, points: Sequence[Point], colour: Rgb) -> None:
        pixels = [self.xy(point) for point in points]
        pygame.draw.polygon(self.surface, colour, pixels)
        pygame.draw.aalines(self.surface, colour, True, pixels)

    def line(self, start: Point, end: Point, colour: Rgb, width: float = 3) -> None:
        pygame.draw.aaline(self.surface, colour, self.xy(start), self.xy(end), self.px(width))

    def picture(self, picture: art.Picture, centre: Point, side: float) -> None:
        image = art.render(picture, self.px(side))
        self.surface.blit(image, image.get_rect(center=self.xy(centre)))

    def photo(self, image: pygame.Surface, box: Box) -> Box:
        """Show an image as large as fits; gives the box that it covers."""
        area = image.get_rect().fit(self.rect(box))
        self.surface.blit(pygame.transform.scale(image, area.size), area)
        return Box(*self.point(area.topleft), area.w / self.scale, area.h / self.scale_y)

    def width(self, text: str, size: int, face: text_.Face = "text") -> float:
        return text_.width(text, face, self.px(size)) / self.scale + 4

    def fit(
        self, text: str, box: Box, size: int, face: text_.Face = "text", narrow: bool = False
    ) -> text_.Fitted:
        area = self.rect(box)
        return text_.fit(text, face, self._ladders[size], area.w, area.h, narrow)

    def text(
        self,
        text: str,
        box: Box,
        size: int = theme.BODY,
        colour: Rgb = theme.INK,
        align: Align = "left",
        *,
        face: text_.Face = "text",
        top: bool = False,
        narrow: bool = False,
    ) -> None:
        """Write at `size` or as much smaller as fits. With `narrow`, letters get thinner before smaller."""
        if not text:
            return
        area = self.rect(box)
        fitted = text_.fit(text, face, self._ladders[size], area.w, area.h, narrow)
        step = fitted.size * text_.LINE_HEIGHT
        y = area.top + (0 if top else (area.h - step * len(fitted.lines)) / 2)
        for n, line in enumerate(fitted.lines):
            image = text_.render_line(line, face, fitted.size, colour, max(1, area.w))
            x = area.left + (area.w - image.get_width()) * _ALIGN[align]
            spot = pygame.Rect(x, y + n * step, image.get_width(), int(step))
            if self.written is not None:
                r, g, b = self.surface.get_at(spot.clamp(self.surface.get_rect()).center)[:3]
                self.written.append(Written(line, spot, fitted.size, colour, (r, g, b), fitted.clipped))
            self.surface.blit(image, spot)
