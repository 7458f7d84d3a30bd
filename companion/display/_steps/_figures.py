"""The figures that a step may name, each drawn from its data."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from io import BytesIO
from typing import TYPE_CHECKING, Any

import pygame

from companion._box import Box
from companion.debrief import SLIDE_FIGURES, SlideLine
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._steps._checkup import draw_buzzers, draw_camera
from companion.display._steps._highway_editor import draw_highway
from companion.display._teaching import (
    draw_intro,
    draw_keys,
    draw_rule,
    draw_symbols,
    illustrate,
    intro_motion,
)
from companion.display._tv import Tv
from companion.display._ui import Ui

if TYPE_CHECKING:
    from companion.dice_vision import Throw

_CAMERA_FRAME_S = 0.1


def _photo(ui: Ui, box: Box, throw: "Throw") -> None:
    """The camera's picture, closed in on the dice, each ringed; a doubtful one is crossed as well."""
    height, width = throw.picture.shape[:2]
    image = pygame.image.frombuffer(throw.picture.data, (width, height), "BGR")
    reach = [
        pygame.Rect(die.x - 2 * die.size, die.y - 2 * die.size, 4 * die.size, 4 * die.size)
        for die in throw.reading.dice
    ]
    crop = image.get_rect()
    if reach and throw.accepted:
        crop = reach[0].unionall(reach)
        crop = crop.inflate(max(0, crop.h * box.w / box.h - crop.w), max(0, crop.w * box.h / box.w - crop.h))
        crop = crop.clamp(image.get_rect()).clip(image.get_rect())
    shown = ui.photo(image.subsurface(crop), box)
    for die in throw.reading.dice:
        centre = shown.at((die.x - crop.x) / crop.w, (die.y - crop.y) / crop.h)
        radius = max(ui.px(16) if die.doubt else 0, die.size * 0.85 * ui.px(shown.w) / crop.w)
        pygame.draw.aacircle(
            ui.surface,
            theme.MARIGOLD if die.doubt else theme.WHITE,
            ui.xy(centre),
            radius,
            ui.px(5 if die.doubt else 2),
        )
        if die.doubt:
            ui.picture((art.badge, "no", theme.ALARM), (centre[0] + 20, centre[1] - 20), 26)


def _jpeg(ui: Ui, box: Box, data: bytes) -> None:
    ui.photo(pygame.image.load(BytesIO(data)), box)


@lru_cache(maxsize=2)
def _qr_image(text: str, side: int) -> pygame.Surface:
    import segno

    rows = [bytes(row) for row in segno.make_qr(text, error="m", encoding="utf-8").matrix_iter(border=4)]
    image = pygame.image.frombytes(b"".join(rows), (len(rows), len(rows)), "P")
    image.set_palette([theme.WHITE, (0, 0, 0)])
    return pygame.transform.scale_by(image, max(1, side // len(rows)))


def _qr(ui: Ui, box: Box, text: str) -> None:
    area = ui.rect(box)
    code = _qr_image(text, min(area.size))
    ui.surface.blit(code, code.get_rect(center=area.center))


def _picture(ui: Ui, box: Box, picture: tuple[str, ...]) -> None:
    ui.picture(art.painted(picture), box.centre, min(250, box.w, box.h))


def _progress(ui: Ui, box: Box, percent: int) -> None:
    bar, figure = box.middle(1400, 200).top(90, 20)
    ui.framed(bar, theme.WHITE, theme.EDGE, 3, 24)
    ui.panel(bar.inset(8).left((bar.w - 16) * percent / 100)[0], theme.TEAL, 18)
    ui.text(f"{percent}%", figure, theme.HEADLINE, align="centre", face="heavy")


def _illustrated(ui: Ui, box: Box, data: tuple[str, Sequence[SlideLine]]) -> None:
    side, rest = box.left(400, 20)
    illustrate(ui, side, data[0])
    SLIDE_FIGURES["debrief-lines"](ui, rest, data[1])


FIGURES: dict[str, Callable[[Ui, Box, Any], object]] = {
    "progress": _progress,
    "photo": _photo,
    "jpeg": _jpeg,
    "qr": _qr,
    "room": lambda _ui, _box, _glances: None,  # each table is a region of its own
    "picture": _picture,
    "rule": draw_rule,
    "keys": draw_keys,
    "symbols": lambda ui, box, _keys: draw_symbols(ui, box),
    **SLIDE_FIGURES,
    "debrief-illustrated": _illustrated,
}
# These also take touches, or move. One that heads a plain group stands for the group's other blocks.
LIVE_FIGURES: dict[str, Callable[[Ui, Box, Any, Tv], object]] = {
    "buzzers": draw_buzzers,
    "camera": draw_camera,
    "highway": draw_highway,
    "intro": draw_intro,
}
# From its data and the time: a figure is drawn again whenever this gives something new.
MOTIONS: dict[str, Callable[[Any, float], Hashable]] = {
    "camera": lambda _camera, now: now // _CAMERA_FRAME_S,
    "intro": intro_motion,
}
