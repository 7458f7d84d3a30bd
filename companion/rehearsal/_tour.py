"""Screenshots of the demo, and a walk through the pages that a game by itself never opens."""

from pathlib import Path

import pygame
from PIL import Image

from companion._errors import CompanionError
from companion._i18n import _
from companion.display import moment_of
from companion.rehearsal._rig import Rig

_TELLING_ROUND = 4  # by then there are houses and travellers to see
_PAGES = (("f1",), ("f2",), ("f3",), ("esc",), ("esc", "1"), ("esc", "3"), ("esc", "4"))


class Photographer:
    """Call it after each frame. It keeps one picture of each kind of screen, from mid-game if it can."""

    def __init__(self, rig: Rig, folder: Path) -> None:
        self._rig, self._folder = rig, folder
        self._merits: dict[str, int] = {}

    def __call__(self) -> None:
        app = self._rig.app
        name, still, board = app.screen.name, not app.moving, app.tv.view.board
        if moment := moment_of(app.tv.view.step):  # its last second has the whole picture
            still = self._rig.now >= moment.began + moment.seconds - 1
        merit = still + (still and bool(board and board.state.round >= _TELLING_ROUND))
        if merit <= self._merits.get(name, -1):
            return
        self._merits[name] = merit
        path = self._folder / f"{name}.png"
        surface = (app.window and pygame.display.get_surface()) or app.compositor.ui.surface
        picture = Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))
        try:
            picture.save(path, compress_level=1)  # several times quicker than pygame's writer
        except OSError as error:
            raise CompanionError(_("{path} cannot be written; choose another folder.", path=path)) from error


def tour(rig: Rig) -> None:
    for keys in _PAGES:
        while rig.app.screen.name != "results":
            rig.press("esc")
        rig.press(*keys)
