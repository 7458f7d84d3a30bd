"""Things that move over a still ground. Only the places where something has moved are drawn again."""

from collections.abc import Sequence
from statistics import mode

import pygame

from companion._emblems import Rgb
from companion.display._canvas import Blit, Written


def _covered(blit: Blit) -> pygame.Rect:
    image, place, part = blit
    return pygame.Rect(place, image.get_rect().clip(part).size)


def _joined(areas: Sequence[pygame.Rect]) -> list[pygame.Rect]:
    """Areas that mostly overlap become one, as do those of a thing that has moved a little."""
    joined: list[pygame.Rect] = []
    for area in sorted(areas, key=lambda area: -area.w * area.h):
        for n in area.inflate(2, 2).collidelistall(joined):
            other, both = joined[n], joined[n].union(area)
            if both.w * both.h <= 1.1 * (other.w * other.h + area.w * area.h):
                joined[n] = both
                break
        else:
            joined.append(area)
    return joined


class Layer:
    """Made once the ground has been drawn in `area`. It keeps a copy on `spare`, a surface of that size."""

    def __init__(self, surface: pygame.Surface, area: pygame.Rect, spare: pygame.Surface) -> None:
        spare.blit(surface, (0, 0), area)
        self._surface, self._ground, self._area = surface, spare, area
        self._shown: dict[Blit, pygame.Rect] = {}
        self._texts: Sequence[tuple[int, Written]] = ()
        self._blits: Sequence[Blit] = ()

    def show(self, blits: Sequence[Blit], texts: Sequence[tuple[int, Written]]) -> list[pygame.Rect]:
        """`blits` go from back to front; `texts` say which of them are words. Gives what has changed."""
        before, screen = self._shown, self._surface
        self._shown = {blit: before.get(blit) or _covered(blit) for blit in blits}
        self._blits, self._texts = blits, texts
        moved = [(self._shown.get(blit) or before.get(blit)) for blit in before.keys() ^ self._shown.keys()]
        changed = _joined([inside for area in moved if area and (inside := area.clip(self._area))])
        if sum(area.w * area.h for area in changed) > self._area.w * self._area.h:
            changed = [self._area]
        places = [self._shown[blit] for blit in blits]
        for area in changed:
            screen.set_clip(area)
            screen.blit(self._ground, self._area)
            screen.blits([blits[n] for n in area.collidelistall(places)], False)
        screen.set_clip(None)
        return changed

    def _colour_at(self, x: int, y: int, depth: int) -> Rgb:
        dot = pygame.Surface((1, 1))
        dot.blit(self._ground, (self._area.x - x, self._area.y - y))
        dot.blits([(image, (left - x, top - y), part) for image, (left, top), part in self._blits[:depth]])
        r, g, b = dot.get_at((0, 0))[:3]
        return r, g, b

    @property
    def written(self) -> list[Written]:
        """Its words, each with the colour that lies under most of it."""
        found = []
        for depth, text in self._texts:
            spots = (text.area.left + text.area.w * n // 6 for n in range(1, 6))
            ground = mode(self._colour_at(x, text.area.centery, depth) for x in spots)
            covered = max(0, self._area.top - max(0, text.area.top))  # by a notice
            area = pygame.Rect(text.area.x, text.area.y + covered, text.area.w, text.area.h - covered)
            found.append(text._replace(ground=ground, area=area))
        return found
