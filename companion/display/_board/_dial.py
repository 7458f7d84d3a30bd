"""The running clock, as a ring that empties."""

import math
from functools import lru_cache
from typing import NamedTuple

import pygame

from companion._box import Box
from companion._emblems import Rgb
from companion._i18n import N_, _
from companion._wording import clock_text
from companion.display import _theme as theme
from companion.display._ui import Ui
from companion.session import LAST_SECONDS

_NAMES = {"claim": N_("To buzz"), "turn": N_("Turn"), "answer": N_("To answer"), "game": N_("Game")}


class Face(NamedTuple):
    name: str
    seconds: int
    full: float
    running: bool
    paused: bool


@lru_cache(maxsize=16)
def _ring(colour: Rgb, radius: int) -> pygame.Surface:
    ring = pygame.Surface((2 * radius + 2, 2 * radius + 2), pygame.SRCALPHA)
    pygame.draw.aacircle(ring, colour, (radius + 1, radius + 1), radius, max(2, radius // 6))
    return ring


def draw(face: Face, box: Box, ui: Ui) -> None:
    urgent = face.seconds <= 0 or (face.seconds <= LAST_SECONDS and face.name != "claim")
    ground, ink = (theme.ALARM, theme.WHITE) if urgent else (theme.PAPER, theme.INK)
    ui.panel(box, ground, 24)
    centre, radius = ui.xy(box.centre), ui.px(138)
    left = min(1, max(0, face.seconds / max(face.full, 1)))
    track = _ring(theme.NIGHT if urgent else theme.SAND, radius)
    ui.surface.blit(track, track.get_rect(center=centre))
    if left:
        arc = _ring(theme.MARIGOLD if urgent else theme.TEAL if face.running else theme.MUTED, radius).copy()
        if left < 1:
            angles = (math.tau * (left + (1 - left) * n / 8) for n in range(9))
            spent = [(radius + 2 * radius * math.sin(a), radius - 2 * radius * math.cos(a)) for a in angles]
            pygame.draw.polygon(arc, (0, 0, 0, 0), [(radius, radius), *spent])
        ui.surface.blit(arc, arc.get_rect(center=centre))
    middle = box.middle(206, 100)
    ui.text(clock_text(face.seconds), middle, 80, ink, "centre", face="heavy", narrow=True)
    overtime = face.seconds <= 0 and face.name == "turn"
    name = _("Overtime") if overtime else _(_NAMES[face.name])
    ui.text(name, Box(middle.x + 26, middle.y - 32, middle.w - 52, 32), 26, ink, "centre")
    status = _("PAUSED") if face.paused else "" if face.running else _("stopped")
    below = Box(middle.x + 36, middle.y + middle.h, middle.w - 72, 36)
    if face.paused:
        ui.panel(below, theme.MARIGOLD, 10)
    ui.text(status, below, 26, theme.INK if face.paused else ink, "centre", face="heavy")
