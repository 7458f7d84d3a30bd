"""Draws again only the parts of the screen whose content has changed."""

import math
import time
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import pygame

from companion._box import Box, Point
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._canvas import Blit, Written
from companion.display._controls import Control
from companion.display._layer import Layer
from companion.display._ui import Ui

_CORNER = 26
_NOTHING = object()


class Region(NamedTuple):
    """`draw` stays inside `box`, and is called only when `content` is not that of a picture at hand.

    Besides the present one, `keeps` pictures are kept, since an undo goes back to what was just shown.
    With `rounded`, `draw` covers all of the box but its corners. An `urgent` one never waits.
    A `fleeting` picture is a frame of an animation, and is not kept.
    """

    name: str
    box: Box
    content: object
    draw: Callable[[Ui], None]
    keeps: int = 0
    rounded: bool = False
    urgent: bool = False
    fleeting: bool = False


class _Drawn(NamedTuple):
    content: object
    controls: list[Control]
    written: list[Written]
    fleeting: bool


class Compositor:
    """With `auditing`, `written` lists all the text on the screen."""

    def __init__(self, surface: pygame.Surface, auditing: bool = False) -> None:
        self.ui = Ui(surface)
        self.auditing = auditing
        self._waiting: list[Region] = []
        self._drawn: dict[str, _Drawn] = {}
        self._kept: dict[tuple[str, Box], list[tuple[_Drawn, pygame.Surface]]] = {}
        self._regions: Sequence[Region] = ()
        self._layer: Layer | None = None
        self._spare = pygame.Surface((0, 0))
        self._under_sprites: list[tuple[pygame.Surface, pygame.Rect]] = []
        self._below: Sequence[Region] = ()

    @property
    def behind(self) -> bool:
        """Whether a region waits to be drawn. A frame of an animation can be left out, and does not count."""
        return any(not region.fleeting for region in self._waiting)

    def draw_on(self, surface: pygame.Surface) -> None:
        self.ui, self._under_sprites = Ui(surface, self.ui.height), []
        self.invalidate()

    def put_below(self, regions: Sequence[Region]) -> None:
        """These lie under the screen's lower edge, and the whole picture shrinks to show them."""
        self._below = regions
        height = max((region.box.y + region.box.h + 10 for region in regions), default=theme.HEIGHT)
        if height != self.ui.height:
            self.ui, self._under_sprites = Ui(self.ui.surface, height), []
            self.invalidate()

    def invalidate(self) -> None:
        self._drawn, self._kept, self._regions, self._layer = {}, {}, (), None

    def controls(self, region: str | None = None) -> list[Control]:
        return [
            control
            for name, drawn in self._drawn.items()
            if region in (None, name)
            for control in drawn.controls
        ]

    @property
    def written(self) -> list[Written]:
        still = [text for drawn in self._drawn.values() for text in drawn.written]
        return still + (self._layer.written if self._layer else [])

    def animate(
        self, box: Box, blits: Sequence[Blit], texts: Sequence[tuple[int, Written]]
    ) -> list[pygame.Rect]:
        """Call after `compose`, to lay things that move over the region "screen", inside that box."""
        if not self._layer:
            surface = self.ui.surface
            area = self.ui.rect(box).clip(surface.get_rect())
            if self._spare.get_size() != area.size:  # so much new memory takes most of a frame's time
                self._spare = pygame.Surface(area.size, 0, surface)
            self._layer = Layer(surface, area, self._spare)
        return self._layer.show(blits, texts)

    def _rearrange(self, regions: Sequence[Region]) -> list[pygame.Rect]:
        """Clear away the regions that have gone or moved; those that stay keep their pictures."""
        ui, places = self.ui, {(region.name, region.box) for region in regions}
        cleared = [] if self._regions else [ui.fill(theme.NIGHT, ui.surface.get_rect())]
        for old in self._regions:
            if (old.name, old.box) not in places:
                self._put_by(old, ui.rect(old.box).clip(ui.surface.get_rect()))
                cleared.append(ui.fill(theme.NIGHT, ui.rect(old.box)))
                del self._drawn[old.name]
        self._drawn = {
            region.name: self._drawn.get(region.name) or _Drawn(_NOTHING, [], [], True) for region in regions
        }
        return cleared

    def compose(
        self,
        regions: Sequence[Region],
        sprites: Iterable[tuple[art.Picture, Point, int]] = (),
        until: float = math.inf,
    ) -> list[pygame.Rect]:
        """Bring the surface up to date, with `sprites` over everything; gives the areas that changed.

        Past `until` on the performance counter, regions wait for the next call. There they go first, or one
        that changes in every frame would keep the others off a slow computer's screen.
        """
        ui, surface, regions = self.ui, self.ui.surface, [*regions, *self._below]
        changed = [surface.blit(ground, area) for ground, area in reversed(self._under_sprites)]
        self._under_sprites = []
        whole = not self._regions
        if [region[:2] for region in regions] != [region[:2] for region in self._regions]:
            changed += self._rearrange(regions)
        self._regions = regions
        stale = [region for region in regions if self._drawn[region.name].content != region.content]
        turns = {region.name: turn for turn, region in enumerate(self._waiting)}
        stale.sort(key=lambda region: (not region.urgent, turns.get(region.name, len(turns))))
        self._waiting = []
        for place, region in enumerate(stale):
            if place and not (region.urgent or whole) and time.perf_counter() > until:
                self._waiting = stale[place:]
                break
            area = ui.rect(region.box).clip(surface.get_rect())
            if not self._recall(region, area):
                self._draw(region, area, self._drawn[region.name].content is _NOTHING)
            if region.name == "screen":
                self._layer = None
            changed.append(area)
        for picture, centre, side in sprites:
            image = art.render(picture, ui.px(side))
            spot = image.get_rect(center=ui.xy(centre))
            if area := spot.clip(surface.get_rect()):
                self._under_sprites.append((surface.subsurface(area).copy(), area))
                changed.append(surface.blit(image, spot))
        return changed

    def _recall(self, region: Region, area: pygame.Rect) -> bool:
        """Show an earlier picture that has the content wanted. Unless in a hurry, put the present one by."""
        if not region.keeps:
            return False
        kept = self._kept.setdefault((region.name, region.box), [])
        found = next((picture for picture in kept if picture[0].content == region.content), None)
        if found:
            kept.remove(found)
        if not (found and region.urgent):
            self._put_by(region, area)
        if found:
            kept[:] = [*kept, found][-region.keeps :]
            self._drawn[region.name] = found[0]
            self.ui.surface.blit(found[1], area)
        return found is not None

    def _put_by(self, region: Region, area: pygame.Rect) -> None:
        surface, present = self.ui.surface, self._drawn[region.name]
        kept = self._kept.setdefault((region.name, region.box), [])
        if region.keeps and not (present.fleeting or any(old is present for old, _image in kept)):
            image = kept.pop(0)[1] if len(kept) >= region.keeps else pygame.Surface(area.size, 0, surface)
            image.blit(surface, (0, 0), area)
            kept.append((present, image))

    def _draw(self, region: Region, area: pygame.Rect, blank: bool) -> None:
        ui, side = self.ui, self.ui.px(_CORNER)
        corners = [
            (x, y, side, side) for x in (area.left, area.right - side) for y in (area.top, area.bottom - side)
        ]
        ui.surface.set_clip(area)
        try:
            for part in [] if blank else map(pygame.Rect, corners) if region.rounded else [area]:
                ui.fill(theme.NIGHT, part)
            ui.begin()
            ui.written = [] if self.auditing else None
            region.draw(ui)
        finally:
            ui.surface.set_clip(None)
        self._drawn[region.name] = _Drawn(region.content, ui.controls, ui.written or [], region.fleeting)
