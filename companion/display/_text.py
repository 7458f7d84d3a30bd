"""Text that fits its box, with small pictures among the words."""

from functools import cache, lru_cache
from typing import Literal, NamedTuple

import pygame

from companion._emblems import Rgb
from companion._files import FONTS
from companion._reading import visible
from companion._signs import FIRST, SIGN, SIGNS
from companion.display import _art as art

Face = Literal["text", "heavy", "title"]
_FILES = {"text": "Lato-Bold.ttf", "heavy": "Lato-Black.ttf", "title": "FredokaOne-Regular.ttf"}
LINE_HEIGHT = 1.2
# From the top of a line to its baseline, and to its bottom. A title's accents need a little more room.
_DEPTHS = {"text": (0.96, LINE_HEIGHT), "heavy": (0.96, LINE_HEIGHT), "title": (1.01, 1.25)}
_NARROWEST = 0.74
_LONGEST_WORD = 14


class Fitted(NamedTuple):
    """Lines at `size` pixels, none wider than the box once narrowed. `clipped` if words had to go."""

    lines: tuple[str, ...]
    size: int
    clipped: bool = False


@cache
def _font(face: Face, size: int) -> pygame.font.Font:
    if not pygame.font.get_init():
        pygame.font.init()
        pygame.register_quit(_font.cache_clear)
    return pygame.font.Font(FONTS / _FILES[face], size)


@lru_cache(maxsize=4096)
def width(text: str, face: Face, size: int) -> int:
    parts = SIGN.split(visible(text))
    return sum(_font(face, size).size(part)[0] for part in parts[::2]) + len(parts) // 2 * round(
        size * LINE_HEIGHT
    )


def _wrap(text: str, face: Face, size: int, room: float) -> list[str]:
    lines = []
    space = width(" ", face, size)
    for paragraph in text.split("\n"):
        words: list[str] = []
        used = -space
        for word in paragraph.split(" "):
            used += space + width(word, face, size)
            if words and used > room and not (len(words) == 1 and SIGN.fullmatch(words[0])):
                lines.append(" ".join(words).strip())
                words, used = [], width(word, face, size)
            words.append(word)
        lines.append(" ".join(words).strip())
    return lines


@lru_cache(maxsize=1024)
def fit(text: str, face: Face, sizes: tuple[int, ...], w: int, h: int, narrow_first: bool) -> Fitted:
    """Wrap at the largest of `sizes` that fits; at the smallest, narrow the letters, and then cut."""
    for size in sizes:
        rows = int((h + 1) / (size * LINE_HEIGHT))
        for room in (w, w / 0.87, w / _NARROWEST) if narrow_first or size == sizes[-1] else (w,):
            lines = _wrap(text, face, size, room) if rows else []
            if 0 < len(lines) <= rows and all(width(line, face, size) <= room + 2 for line in lines):
                return Fitted(tuple(lines), size)
    if rows and all(width(line, face, size) <= room + 2 for line in lines):
        return Fitted((*lines[: rows - 1], lines[rows - 1][:-2] + "…"), size, clipped=True)
    # Words too long for a line are broken wherever it ends, which is a fault unless they are freaks.
    ordinary = max(map(len, text.split()), default=0) <= _LONGEST_WORD
    lines, rest = [], text.replace("\n", " ")
    while rest and len(lines) < max(rows, 1):
        keep = min(len(rest), 400)
        while keep > 1 and width(rest[:keep], face, size) > room:
            keep -= 1 + keep // 40
        lines.append(rest[:keep])
        rest = rest[keep:]
    if rest:
        lines[-1] = lines[-1][:-2] + "…"
    return Fitted(tuple(lines), size, clipped=bool(rest) or not rows or ordinary)


@lru_cache(maxsize=256)
def evened(fitted: Fitted, text: str, face: Face) -> Fitted:
    """As many lines, as nearly of one length as can be, so that no word is left alone under the others."""
    lines, room = list(fitted.lines), max(width(line, face, fitted.size) for line in fitted.lines)
    while len(lines) > 1 and not fitted.clipped and room > fitted.size:
        room -= fitted.size
        if len(shorter := _wrap(text, face, fitted.size, room)) != len(lines):
            break
        lines = shorter
    return fitted._replace(lines=tuple(lines))


def _ascent(font: pygame.font.Font, text: str) -> int:
    """SDL sets a whole line lower to make room for what rises above the font's ascent, as Á and Ñ do."""
    tops = [] if text.isascii() else [glyph[3] for glyph in font.metrics(text) if glyph]
    return max([font.get_ascent(), *tops])


def paint_line(line: str, face: Face, size: int, colour: Rgb, room: int) -> pygame.Surface:
    font, height = _font(face, size), round(size * LINE_HEIGHT)
    baseline, bottom = (round(size * depth) for depth in _DEPTHS[face])
    surface = pygame.Surface((width(line, face, size), bottom), pygame.SRCALPHA)
    x = 0
    for n, part in enumerate(SIGN.split(visible(line))):
        if n % 2:
            picture = art.render(art.painted(SIGNS[ord(part) - FIRST]), round(size * 1.1))
            surface.blit(picture, picture.get_rect(center=(x + height // 2, height // 2)))
            x += height
        elif advance := font.size(part)[0]:
            surface.blit(font.render(part, True, colour), (x, baseline - _ascent(font, part)))
            x += advance
    if surface.get_width() > room:
        surface = pygame.transform.smoothscale(surface, (room, surface.get_height()))
    return surface


render_line = lru_cache(maxsize=144)(paint_line)
