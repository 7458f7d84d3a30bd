"""Drawing in the units of a 1920×1080 screen, on a surface of any size."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

import pygame

from companion._box import Box, Point
from companion._emblems import Rgb
from companion.display import _art as art
from companion.display import _text as text_
from companion.display import _theme as theme

Align = Literal["left", "centre", "right"]
ALIGN = {"left": 0.0, "centre": 0.5, "right": 1.0}
_MOST_STRETCH = 4 / 3  # on a squarer screen boxes grow taller; letters and pictures keep their shape
_STRIP_ROWS = 24
_Area = tuple[int, int, int, int]
Blit = tuple[pygame.Surface, tuple[int, int], _Area]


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


@lru_cache(maxsize=36)
def _strip(colour: Rgb, width: int) -> pygame.Surface:
    strip = pygame.Surface((width, _STRIP_ROWS))
    strip.fill(colour)
    return strip


def _filling(strip: pygame.Surface, left: int, top: int, w: int, h: int) -> list[Blit]:
    """Copies of a strip of colour, because SDL's own fill is up to ten times slower on small areas."""
    return [(strip, (left, top + y), (0, 0, w, h - y)) for y in range(0, h, _STRIP_ROWS)] if w > 0 else []


@lru_cache(maxsize=384)
def _rounded(colour: Rgb, area: _Area, r: int, hole: _Area | None, widest: int) -> list[Blit]:
    """A rectangle with round corners. `hole` is a part of it that is about to be painted over."""
    (left, top, w, h), strip = area, _strip(colour, widest)
    right, bottom = left + w, top + h
    body, gap = pygame.Rect(left, top + r, w, h - 2 * r), pygame.Rect(hole or (left, top + r, 0, 0))
    gap = gap.clip(body) or pygame.Rect(body.topleft, (0, 0))
    parts = [
        (left + r, top, w - 2 * r, r),
        (left + r, bottom - r, w - 2 * r, r),
        (left, body.top, w, gap.top - body.top),
        (left, gap.top, gap.left - left, gap.h),
        (gap.right, gap.top, right - gap.right, gap.h),
        (left, gap.bottom, w, body.bottom - gap.bottom),
    ]
    blits = [blit for part in parts for blit in _filling(strip, *part)]
    if r:
        disc = _corners(colour, r)
        blits += [
            (disc, (x, y), (across, down, r, r))
            for x, across in ((left, 0), (right - r, r))
            for y, down in ((top, 0), (bottom - r, r))
        ]
    return blits


@lru_cache(maxsize=128)
def _ladder(size: int, scale: float) -> tuple[int, ...]:
    return tuple(max(1, round(step * scale)) for step in theme.SIZES if step <= size)


class Canvas:
    """Set `written` to a list to collect the text that is drawn. A greater `height` shrinks everything."""

    def __init__(self, surface: pygame.Surface, height: float = theme.HEIGHT) -> None:
        self.surface, self.height = surface, height
        self.written: list[Written] | None = None
        w, h = surface.get_size()
        self._widest = w
        scale = min(w / theme.WIDTH, h / height)
        scale_y = min(h / height, scale * _MOST_STRETCH)
        self._use(scale, scale_y, ((w - theme.WIDTH * scale) / 2, (h - height * scale_y) / 2))

    def _use(self, scale: float, scale_y: float, origin: Point) -> None:
        self.scale, self.scale_y, self._origin = scale, scale_y, origin

    @classmethod
    def for_part(cls, box: Box, scale: float, scale_y: float) -> "Canvas":
        """A surface of its own for that box of a screen with those scales."""
        part = cls(pygame.Surface((math.ceil(box.w * scale), math.ceil(box.h * scale_y))))
        part._use(scale, scale_y, (-round(box.x * scale), -round(box.y * scale_y)))
        return part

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
        (x0, y0), across, down = self._origin, self.scale, self.scale_y
        left, top = round(x0 + x * across), round(y0 + y * down)
        right, bottom = round(x0 + (x + w) * across), round(y0 + (y + h) * down)
        return pygame.Rect(left, top, max(0, right - left), max(0, bottom - top))

    def fill(self, colour: Rgb, area: pygame.Rect) -> pygame.Rect:
        area = area.clip(self.surface.get_rect())
        self.surface.blits(_filling(_strip(colour, self._widest), *area), False)
        return area

    def panel(self, box: Box, colour: Rgb, radius: float = 18, *, under: Box | None = None) -> None:
        """`under` is where a smaller panel of no larger radius is about to go."""
        self.surface.blits(self.panel_blits(box, colour, radius, under), False)

    def panel_blits(self, box: Box, colour: Rgb, radius: float, under: Box | None = None) -> list[Blit]:
        x, y, w, h = self.rect(box)
        r, hole = min(round(radius * self.scale), w // 2, h // 2), None
        if under:
            inner = self.rect(under)
            hole = inner.x, inner.y + r + 1, inner.w, max(0, inner.h - 2 * r - 2)
        return _rounded(colour, (x, y, w, h), r, hole, self._widest)

    def framed(self, box: Box, colour: Rgb, edge: Rgb, width: float = 3, radius: float = 16) -> None:
        inner = box.inset(width)
        self.panel(box, edge, radius, under=inner)
        self.panel(inner, colour, max(0, radius - width))

    def shape(self, points: Sequence[Point], colour: Rgb) -> None:
        pixels = [self.xy(point) for point in points]
        pygame.draw.polygon(self.surface, colour, pixels)
        pygame.draw.aalines(self.surface, colour, True, pixels)

    def line(self, start: Point, end: Point, colour: Rgb, width: float = 3) -> None:
        pygame.draw.aaline(self.surface, colour, self.xy(start), self.xy(end), self.px(width))

    def steps(self, corners: Sequence[Point], colour: Rgb, width: float) -> None:
        """A line whose every stretch is level or upright."""
        thickness = 2 * self.px(width / 2)
        for a, b in pairwise(map(self.xy, corners)):
            run = pygame.Rect(min(a, b), (abs(a[0] - b[0]), abs(a[1] - b[1])))
            self.surface.fill(colour, run.inflate(thickness, thickness))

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
        return text_.fit(text, face, _ladder(size, self.scale), area.w, area.h, narrow)

    def shared_size(
        self, texts: Sequence[str], boxes: Sequence[Box], largest: int, face: text_.Face = "text"
    ) -> int:
        """The largest size at which every text fits its box."""
        smallest = min(
            self.fit(text, box, largest, face).size for text, box in zip(texts, boxes, strict=True)
        )
        return next(size for size in theme.SIZES if self.px(size) <= smallest)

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
        fitted = text_.fit(text, face, _ladder(size, self.scale), area.w, area.h, narrow)
        if align == "centre" and len(fitted.lines) > 1 and size >= theme.HEADLINE:
            fitted = text_.evened(fitted, text, face)
        step = fitted.size * text_.LINE_HEIGHT
        y = area.top + (0 if top else (area.h - step * len(fitted.lines)) / 2)
        for n, line in enumerate(fitted.lines):
            image = text_.render_line(line, face, fitted.size, colour, max(1, area.w))
            x = area.left + (area.w - image.get_width()) * ALIGN[align]
            spot = pygame.Rect(x, y + n * step, image.get_width(), int(step))
            if self.written is not None:
                r, g, b = self.surface.get_at(spot.clamp(self.surface.get_rect()).center)[:3]
                self.written.append(Written(line, spot, fitted.size, colour, (r, g, b), fitted.clipped))
            self.surface.blit(image, spot)
