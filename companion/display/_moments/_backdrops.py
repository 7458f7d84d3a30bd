"""What stands still behind a moment. Each leaves the foot of the screen dark, for words and buttons."""

import math

from companion._box import Box, Point
from companion._emblems import Rgb
from companion.display import _props as props
from companion.display import _theme as theme
from companion.display._ui import Ui

FLOOR = 800  # where feet stand
FOOT = Box(0, 880, theme.WIDTH, 200)
SEA: Rgb = (20, 122, 160)
STORM: Rgb = (58, 26, 52)
VOLCANO: Point = (960, 330)
GATEWAY = Box(740, 300, 440, 470)
_SCENE = Box(0, 0, theme.WIDTH, FOOT.y)


def _bands(ui: Ui, top: Rgb, bottom: Rgb, height: float) -> None:
    """A sky, in steps from one colour to another."""
    for n, band in enumerate(_SCENE.top(height)[0].rows(20)):
        r, g, b = (round(one + (other - one) * n / 19) for one, other in zip(top, bottom, strict=True))
        ui.surface.fill((r, g, b), ui.rect(band))


def _ridge(ui: Ui, colour: Rgb, level: float, swell: float, waves: float, lag: float, foot: float) -> None:
    crest = [
        (x, level + swell * math.sin(x / theme.WIDTH * waves * math.tau + lag)) for x in range(0, 1921, 40)
    ]
    ui.shape([*crest, (theme.WIDTH, foot), (0, foot)], colour)


def _rays(ui: Ui, centre: Point, colour: Rgb, count: int = 12) -> None:
    x, y = centre
    for n in range(count):
        edges = (math.tau * (n + side) / count for side in (0.25, 0.75))
        ui.shape([centre, *((x + 1500 * math.cos(a), y + 1500 * math.sin(a)) for a in edges)], colour)


def _foot(ui: Ui) -> None:
    ui.panel(FOOT, theme.NIGHT, 0)


def fiesta(ui: Ui) -> None:
    _rays(ui, (960, 520), (58, 32, 76))
    ui.bunting(Box(20, 0, 1880, 64))


def _land(ui: Ui, road: Rgb) -> None:
    ui.shape([(1180, 640), (1440, 400), (1520, 400), (1790, 640)], (150, 150, 200))
    ui.shape(
        [(1440, 400), (1520, 400), (1580, 453), (1520, 440), (1480, 470), (1440, 440), (1382, 453)],
        theme.WHITE,
    )
    _ridge(ui, (150, 196, 150), 590, 36, 1.6, 1, 700)
    _ridge(ui, (176, 212, 132), 665, 20, 1.2, 4, FOOT.y)
    for x, side in ((760, 120), (1130, 90), (1820, 150)):
        ui.picture((props.nopal,), (x, 715 - side / 2), side)
    ui.panel(Box(0, 756, theme.WIDTH, 104), theme.PAPER, 0)
    ui.panel(Box(0, 762, theme.WIDTH, 92), road, 0)
    for dash in Box(0, 820, theme.WIDTH, 8).columns(14, 70):
        ui.panel(dash, theme.PAPER, 0)
    _foot(ui)


def day(ui: Ui, road: Rgb = theme.ASPHALT) -> None:
    _bands(ui, (150, 216, 240), (240, 246, 226), 700)
    for centre, side in (((170, 330), 240), ((1760, 340), 200), ((1040, 420), 150)):
        ui.picture((props.cloud, theme.WHITE), centre, side)
    _land(ui, road)


def red_zone(ui: Ui) -> None:
    day(ui, (200, 36, 44))


def sunset(ui: Ui) -> None:
    _bands(ui, (255, 196, 170), (255, 232, 150), 700)
    ui.picture((props.disc, (255, 150, 70)), (1130, 570), 300)
    _land(ui, theme.ASPHALT)


def town(ui: Ui) -> None:
    _bands(ui, (150, 216, 240), (240, 246, 226), 700)
    _ridge(ui, (150, 196, 150), 640, 30, 1.6, 1, 760)
    _ridge(ui, (176, 212, 132), 720, 14, 1.2, 4, FOOT.y)
    _foot(ui)
    ui.bunting(Box(20, 0, 1880, 64))


def gate(ui: Ui) -> None:
    """A wall at night. Through its gateway, the nuevo mundo at sunrise."""
    way = GATEWAY
    _rays(ui, way.centre, (70, 38, 86))
    ui.panel(Box(0, 470, theme.WIDTH, 300), (112, 56, 84), 0)
    for row, course in enumerate(Box(0, 470, theme.WIDTH, 300).rows(5)):
        for x in range(-80 * (row % 2), theme.WIDTH, 160):
            ui.panel(Box(x + 4, course.y + 4, 152, course.h - 8), (132, 68, 92), 6)
    ui.panel(Box(0, 770, theme.WIDTH, 110), theme.DUSK, 0)
    ui.panel(Box(way.x - 30, way.y - 30, way.w + 60, way.h + 30), theme.SAND, 0)
    for band, colour in zip(
        way.rows(4), ((150, 216, 240), (200, 232, 232), (255, 236, 180), theme.MEADOW), strict=True
    ):
        ui.panel(band, colour, 0)
    ui.picture((props.disc, theme.MARIGOLD), way.at(0.5, 0.6), 220)
    ui.shape(
        [way.at(0, 0.66), way.at(0.4, 0.72), way.at(1, 0.62), way.at(1, 1), way.at(0, 1)], (112, 190, 80)
    )
    ui.shape([way.at(0.48, 0.71), way.at(0.52, 0.7), way.at(0.8, 1), way.at(0.2, 1)], theme.PAPER)
    ui.shape([way.at(0.2, 1), way.at(0.8, 1), (1260, FOOT.y), (660, FOOT.y)], theme.SAND)
    _foot(ui)


def volcano(ui: Ui) -> None:
    _bands(ui, theme.NIGHT, (150, 44, 44), 760)
    x, y = VOLCANO
    ui.shape([(x - 560, 760), (x - 90, y), (x + 90, y), (x + 560, 760)], STORM)
    lava = ((-90, 0), (90, 0), (150, 56), (84, 40), (70, 150), (20, 60), (-30, 190), (-66, 50), (-140, 46))
    ui.shape([(x + dx, y + dy) for dx, dy in lava], (255, 120, 64))
    _ridge(ui, (84, 48, 66), 740, 16, 2.2, 0, FOOT.y)
    _foot(ui)


def sea(ui: Ui) -> None:
    _bands(ui, (150, 216, 240), (255, 232, 170), 720)
    ui.picture((props.disc, theme.MARIGOLD), (1560, 660), 360)
    ui.picture((props.cloud, theme.WHITE), (260, 400), 300)
    ui.panel(Box(0, 720, theme.WIDTH, 160), (70, 176, 200), 0)
    _foot(ui)
