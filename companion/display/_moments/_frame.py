"""One frame of a moment, as a list of pictures and words to lay over its backdrop."""

import math
from collections.abc import Callable, Hashable
from random import Random
from typing import NamedTuple

import pygame

from companion._box import Box, Point
from companion._emblems import RESOURCES, Rgb
from companion._signs import SIGN
from companion.display import _art as art
from companion.display import _text as text_
from companion.display import _theme as theme
from companion.display._canvas import ALIGN, Align, Blit, Canvas, Written
from companion.engine import Tokens

_SIZES = (200, 160, *theme.SIZES)
_FLIGHT_S = 0.8
_MOST_TOKENS = 14  # in one stream
_CONFETTI_S = 2.8


class _Scrap(NamedTuple):
    """A piece of confetti: where and when it starts, and how it falls."""

    x: float
    delay: float
    speed: float
    sway: float


_rng = Random(1)
_SCRAPS = [_Scrap(_rng.random(), _rng.random(), _rng.uniform(1, 1.5), _rng.uniform(2, 5)) for _n in range(70)]


def mix(start: float, end: float, along: float) -> float:
    return start + (end - start) * along


def glide(along: float) -> float:
    return along * along * (3 - 2 * along)


def spring(along: float) -> float:
    """From 0 to 1, going a little past it."""
    return 1 + 2.7 * (along - 1) ** 3 + 1.7 * (along - 1) ** 2 if 0 < along < 1 else along


def bounce(along: float) -> float:
    """From 0 to 1, as something dropped."""
    return (along / 0.6) ** 2 if along < 0.6 else 1 - 3 * (along - 0.6) * (1 - along)


def face_for(words: str) -> text_.Face:
    """The titles' face has only Western letters."""
    western = all(ord(letter) < 256 or letter in "…’" for letter in SIGN.sub("", words))
    return "title" if western else "heavy"


def _scrap(colour: Rgb, side: int, turn: int) -> pygame.Surface:
    paper = pygame.Surface((side, max(1, side * (1 + turn % 3) // 5)), pygame.SRCALPHA)
    paper.fill(colour)
    return pygame.transform.rotozoom(paper, turn * 30, 1)


def _plain(colour: Rgb, size: tuple[int, int]) -> pygame.Surface:
    sheet = pygame.Surface(size)
    sheet.fill(colour)
    return sheet


class Frame:
    """Set `t`, the seconds since the moment began, then add things from back to front.

    While it is `still`, nothing hops or falls. Pictures this large are kept here, so they go with the moment.
    """

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.t, self.still = 0.0, False
        self.blits: list[Blit] = []
        self.texts: list[tuple[int, Written]] = []
        self._images: dict[Hashable, pygame.Surface] = {}

    def begin(self, t: float, *, still: bool) -> None:
        self.t, self.still, self.blits, self.texts = t, still, [], []

    def along(self, start: float, seconds: float = 0.4) -> float:
        """How far on something is that starts then: from 0 to 1."""
        return 1.0 if self.still else min(1, max(0, (self.t - start) / seconds))

    def after(self, start: float) -> bool:
        return self.still or self.t >= start

    def hop(self, height: float, per_s: float = 2.4, lag: float = 0) -> float:
        return 0 if self.still else height * abs(math.sin((self.t * per_s - lag) * math.pi))

    def sway(self, reach: float, per_s: float = 0.5, lag: float = 0) -> float:
        return 0 if self.still else reach * math.sin((self.t * per_s - lag) * math.tau)

    def down(self, length: float) -> float:
        """A length within a picture, which does not grow taller on a squarer screen as the layout does."""
        return length * self.canvas.scale / self.canvas.scale_y

    def _image(self, make: Callable[..., pygame.Surface], *arguments: Hashable) -> pygame.Surface:
        if (image := self._images.get((make, arguments))) is None:
            image = self._images[make, arguments] = make(*arguments)
        return image

    def _put(self, image: pygame.Surface, centre: tuple[float, float], scale: float = 1) -> None:
        if scale <= 0.02:
            return
        if scale != 1:
            image = pygame.transform.scale_by(image, scale)
        w, h = image.get_size()
        self.blits.append((image, (round(centre[0] - w / 2), round(centre[1] - h / 2)), (0, 0, w, h)))

    def picture(self, picture: art.Picture, centre: Point, side: float, scale: float = 1) -> None:
        if scale > 0:
            self._put(self._image(art.paint, picture, self.canvas.px(side)), self.canvas.xy(centre), scale)

    def stand(self, picture: art.Picture, foot: Point, side: float, scale: float = 1) -> None:
        self.picture(picture, (foot[0], foot[1] - self.down(side * scale / 2)), side, scale)

    def panel(self, box: Box, colour: Rgb, radius: float = 24) -> None:
        if box.w >= 1 and box.h >= 1:
            self.blits += self.canvas.panel_blits(box, colour, radius)

    def slat(self, box: Box, colour: Rgb) -> None:
        """One of many plain boxes of one size, which are quicker so than as panels."""
        area = self.canvas.rect(box)
        self.blits.append((self._image(_plain, colour, area.size), area.topleft, (0, 0, *area.size)))

    def text(
        self,
        words: str,
        box: Box,
        size: int,
        colour: Rgb = theme.WHITE,
        align: Align = "centre",
        *,
        face: text_.Face = "heavy",
        scale: float = 1,
    ) -> None:
        """At `size`, or as much smaller as fits."""
        if not words or scale <= 0:
            return
        area, sizes = self.canvas.rect(box), tuple(self.canvas.px(each) for each in _SIZES if each <= size)
        # A box that moves may round to a pixel more or less, and its words must not change size for that.
        w, h = self.canvas.px(box.w), round(box.h * self.canvas.scale_y)
        fitted = text_.evened(text_.fit(words, face, sizes, w, h, False), words, face)
        step = fitted.size * text_.LINE_HEIGHT
        for n, line in enumerate(fitted.lines):
            image = self._image(text_.paint_line, line, face, fitted.size, colour, w)
            x = area.left + image.get_width() / 2 + (w - image.get_width()) * ALIGN[align]
            y = area.centery + step * (n + 0.5 - len(fitted.lines) / 2) * scale
            if scale == 1 and area.left >= 0 and area.right <= self.canvas.surface.get_width():
                spot = pygame.Rect(x - image.get_width() / 2, y - step / 2, image.get_width(), int(step))
                written = Written(line, spot, fitted.size, colour, colour, fitted.clipped)
                self.texts.append((len(self.blits), written))
            self._put(image, (x, y), scale)

    def title(self, words: str, box: Box, colour: Rgb, start: float = 0.2, size: int = 128) -> None:
        words = words.removesuffix(".")
        self.text(words, box, size, colour, face=face_for(words), scale=spring(self.along(start)))

    def stream(self, tokens: Tokens, source: Point, target: Point, start: float, seconds: float = 1) -> None:
        """Tokens fly in an arc, one after another."""
        share = min(1, _MOST_TOKENS / max(1, sum(tokens)))
        counts = [math.ceil(count * share) for count in tokens]
        names = [
            name
            for n in range(max(counts))
            for name, count in zip(RESOURCES, counts, strict=True)
            if n < count
        ]
        for n, name in enumerate(names):
            along = self.along(start + min(0.16, seconds / len(names)) * n, _FLIGHT_S)
            if 0 < along < 1:
                rise = (620 + 140 * (n % 3)) * along * (1 - along)
                spot = mix(source[0], target[0], along), mix(source[1], target[1], along) - rise
                self.picture((art.token, name), spot, 92)

    def confetti(self, start: float, bursts: int = 1, floor: float = math.inf) -> None:
        """It falls behind everything else, so that it hides no word."""
        if self.still or self.t < start:
            return
        in_front, self.blits = self.blits, []
        for n, scrap in enumerate(_SCRAPS):
            falls, fallen = divmod((self.t - start - scrap.delay) * scrap.speed / _CONFETTI_S * 1.4, 1)
            if 0 <= falls < bursts and fallen * (theme.HEIGHT + 60) < floor:
                colour, turn = theme.BUNTING[n % len(theme.BUNTING)], int(self.t * scrap.sway * 2 + n) % 6
                x = scrap.x * theme.WIDTH + 40 * math.sin(self.t * scrap.sway + n)
                image = self._image(_scrap, colour, self.canvas.px(34), turn)
                self._put(image, self.canvas.xy((x, fallen * (theme.HEIGHT + 60) - 30)))
        self.texts = [(index + len(self.blits), written) for index, written in self.texts]
        self.blits += in_front
