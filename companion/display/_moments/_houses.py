"""The moments of the families' houses: meeting them, the Taller, the Cataclismo, a ruin and the Yate."""

import math

from companion._box import Box
from companion._emblems import FILL, ON_FILL
from companion.display import _art as art
from companion.display import _props as props
from companion.display import _theme as theme
from companion.display._moments._backdrops import FLOOR, FOOT, SEA, VOLCANO
from companion.display._moments._frame import Frame, bounce, glide, mix, spring
from companion.display._moments._travels import TITLE, home, walk
from companion.engine import Tokens
from companion.session import House, Moment

_SMOKE = (84, 56, 88)
_RUIN = 400


def families(frame: Frame, moment: Moment) -> None:
    """One family to each beat."""
    number = sum(frame.t >= beat for beat in moment.beats) - 1
    house, began = moment.houses[number], moment.beats[number]
    banner = Box(100, 96, 1720, 190)
    frame.panel(banner.inset(-6), theme.INK, 42)
    frame.panel(banner, FILL[house.colour], 36)
    frame.title(house.name, banner.inset(40, 10), ON_FILL[house.colour], began, 128)
    frame.stand((props.house, house.colour, ()), (400, FLOOR + 20), 680, spring(frame.along(began + 0.1)))
    row = Box(780, 400, 1100, 470).middle(275 * len(house.people), 470)
    for n, ((colour, name), cell) in enumerate(
        zip(house.people, row.columns(len(house.people), 12), strict=True)
    ):
        if along := frame.along(began + 0.3 + n * 0.2, 0.5):
            x, lift = cell.centre[0], 260 * (1 - bounce(along)) + frame.hop(16, 1.6, n * 0.4)
            frame.stand((props.person, colour), (x, 740 - lift), 300)
            tag = cell.bottom(116)[0]
            frame.panel(tag, theme.WHITE, 20)
            frame.text(name, tag.inset(8, 0), theme.LARGE, theme.INK)
    frame.text(house.line, Box(60, FOOT.y + 14, 1520, 170), theme.HEADLINE, align="left", face="text")
    for n, (other, cell) in enumerate(zip(moment.houses, Box(1620, 900, 270, 64).columns(4), strict=True)):
        frame.picture((art.crest, other.colour), cell.centre, 64 if n == number else 36)


def taller(frame: Frame, moment: Moment) -> None:
    built, works = moment.beats
    home(frame, moment.houses[0], 400)
    frame.stand((art.stall,), (1620, FLOOR - 44), 280)
    turn = 0 if frame.still else int(frame.t * 18) % 9 * math.tau / 72
    for n, (centre, side, colour) in enumerate(
        (((960, 560), 360, theme.MARIGOLD), ((1206, 660), 220, theme.TEAL))
    ):
        frame.picture(
            (props.cog, colour, -turn if n else turn), centre, side, spring(frame.along(built + n * 0.3))
        )
    for target in ((400, 480), (1620, 470)):
        frame.stream(Tokens(coltan=1), (960, 560), target, works)
        if frame.after(works + 0.8):
            frame.picture(
                (art.token, "coltan"), (target[0] + 290 * (target[0] < 960), 400 - frame.hop(14, 1.2)), 130
            )
    frame.title(moment.title, TITLE, theme.INK)
    frame.confetti(works, floor=FLOOR)


def _shaken(frame: Frame, house: House, x: float, falls_at: float) -> None:
    """A house in the Cataclismo: its rooms tumble off, unless it has a búnker."""
    shake = frame.sway(9, 2.5, x / 700) * (1 - frame.along(falls_at + 0.8, 0.6))
    whole = house.marked or not frame.after(falls_at)
    frame.stand((props.house, house.colour, house.rooms if whole else ()), (x + shake, FLOOR + 50), _RUIN)
    if house.marked:
        frame.picture((art.shield, (32, 178, 170)), (x, FLOOR - 20), 170, spring(frame.along(falls_at - 0.6)))
    for n, (across, up, half) in enumerate(props.room_spots(0 if whole else len(house.rooms))):
        along = frame.along(falls_at + n * 0.08, 1.1)
        start = FLOOR + 50 + frame.down((up - 1) * _RUIN / 2)
        end = FLOOR + 70 - frame.down(half * _RUIN / 2)
        y = mix(start, end, along**2) - 520 * along * (1 - along)
        spot = x + across * _RUIN / 2 + (n * 53 % 90 - 45) * along, y
        frame.picture((props.room_block, house.rooms[n], n), spot, half * _RUIN, mix(1, 0, along**6))


def cataclysm(frame: Frame, moment: Moment) -> None:
    strikes = moment.beats[1]
    for n in range(6):
        rise = glide(frame.along(0.2 + n * 0.22, 2.2))
        spot = VOLCANO[0] + (n - 2.5) * 290 * rise, VOLCANO[1] - (150 + 60 * (n % 2)) * rise
        frame.picture((props.cloud, _SMOKE), spot, 460, round(rise, 1))
    for n in range(14):
        if 0 < (along := frame.along(0.5 + n * 0.16, 1.5)) < 1:
            x = VOLCANO[0] + (n * 437 % 1700 - 850) * along
            y = mix(VOLCANO[1], FLOOR, along) - 1300 * along * (1 - along)
            frame.picture((props.disc, theme.BUNTING[1 + 2 * (n % 2)]), (x, y), 34 + 12 * (n % 3))
    for house, cell in zip(moment.houses, Box(40, 0, 1840, 1).columns(len(moment.houses)), strict=True):
        _shaken(frame, house, cell.centre[0], strikes)
    frame.title(moment.title, Box(80, 40, 1760, 250), theme.MARIGOLD, size=200)


def disbanded(frame: Frame, moment: Moment) -> None:
    house = moment.houses[0]
    frame.stand((props.house, house.colour, ()), (330, FLOOR - 44), 520)
    for n, (colour, _name) in enumerate(house.people):
        along = frame.along(0.3, moment.seconds - 0.6)
        walk(frame, (props.person, colour, "sad"), 300 + n * 170, 1000 + n * 190, along, 240)
    frame.title(moment.title, TITLE, theme.INK)


def last_round(frame: Frame, moment: Moment) -> None:
    swing = round(frame.sway(5, 1.1) * (1 - frame.along(2, 1.5))) * 0.06
    frame.picture((props.bell, swing), (960, 610), 500)
    frame.title(moment.title, Box(80, 90, 1760, 250), theme.MARIGOLD, size=160)


def yacht(frame: Frame, moment: Moment) -> None:
    house, along = moment.houses[0], 1 - (1 - frame.along(0, 3)) ** 2
    crew = tuple(colour for colour, _name in house.people)
    frame.stand((props.yacht, house.colour, crew), (mix(100, 960, along), 858 + frame.sway(8, 0.6)), 600)
    for n in range(13):
        frame.picture((props.cloud, SEA), (n * 165 + frame.sway(26, 0.4), 852), 200)
    frame.panel(Box(0, FOOT.y, theme.WIDTH, 24), theme.NIGHT, 0)
    frame.title(moment.title, TITLE, theme.INK)
    frame.confetti(moment.beats[1] - 1, floor=FLOOR)
