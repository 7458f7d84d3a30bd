"""The moments of the highway: a departure, a hire, a homecoming and a crossing."""

from companion._box import Box
from companion.display import _art as art
from companion.display import _props as props
from companion.display import _theme as theme
from companion.display._moments._backdrops import FLOOR, GATEWAY
from companion.display._moments._frame import Frame, bounce, glide, mix, spring
from companion.session import House, Moment

TITLE = Box(80, 36, 1760, 236)
_HOME = 330
_HOUSE = 480


def home(frame: Frame, house: House, x: float = _HOME, *, cheering: bool = True) -> None:
    """A house by the road, with its people in front of it."""
    frame.stand((props.house, house.colour, house.rooms), (x, FLOOR - 44), _HOUSE)
    for n, (colour, _name) in enumerate(house.people):
        place = x + (n - (len(house.people) - 1) / 2) * 130
        frame.stand((props.person, colour), (place, FLOOR + 40 - frame.hop(26 * cheering, lag=n * 0.35)), 170)


def walk(
    frame: Frame, picture: art.Picture, start: float, end: float, along: float, side: float = 300
) -> float:
    """Someone goes along the road, rocking from foot to foot; gives where they are."""
    x, walking = mix(start, end, along), 0 < along < 1
    tilt = round(frame.sway(2, 1.6)) * 0.05 * walking
    frame.stand((*picture, tilt), (x, FLOOR + 40 - frame.hop(34, 3.2) * walking), side)
    return x


def departure(frame: Frame, moment: Moment) -> None:
    home(frame, moment.houses[0])
    walk(frame, (props.wayfarer, moment.pawn), 620, 1560, frame.along(0.3, moment.seconds - 0.5))
    frame.title(moment.title, TITLE, theme.INK)


def hire(frame: Frame, moment: Moment) -> None:
    (paid_at, signed_at), employer = moment.beats, moment.houses[0]
    home(frame, employer, cheering=frame.after(signed_at))
    frame.stand((art.stall,), (880, FLOOR - 44), 220)
    lift = frame.hop(40) * frame.after(signed_at)
    frame.stand((props.wayfarer, moment.pawn), (1600, FLOOR + 40 - lift), 340)
    frame.picture((art.deal,), (1270, 520), 320, spring(frame.along(signed_at - 0.4)))
    if frame.after(signed_at):
        top = FLOOR + 40 - lift - frame.down(340)
        frame.stand(
            (art.crest, employer.colour),
            (1600, mix(top - 60, top, bounce(frame.along(signed_at, 0.5)))),
            130,
        )
    frame.stream(moment.tokens, (_HOME, 620), (880, 660), paid_at, 0.6)
    frame.title(moment.title, TITLE, theme.INK)


def homecoming(frame: Frame, moment: Moment) -> None:
    arrives, house = moment.beats[1], moment.houses[0]
    home(frame, house)
    if house.marked:
        frame.stand((art.stall,), (1620, FLOOR - 44), 260)
    along = frame.along(0, arrives)
    x = walk(frame, (props.person, moment.pawn, "glad"), 1800, 800, along)
    frame.stand((props.sack,), (x + 210, FLOOR + 40 - frame.hop(20, 3.2, 0.4) * (along < 1)), 220)
    frame.stream(moment.tokens, (x + 210, 680), (_HOME, 600), arrives, 1.2)
    frame.stream(moment.gift, (1620, 620), (_HOME, 600), arrives + 0.3)
    if frame.after(arrives):
        count = f"+{round((moment.tokens.value + moment.gift.value) * frame.along(arrives + 0.2, 1.7))}"
        frame.text(count, Box(700, 270, 640, 250), 200, theme.ROSA, face="title")
    frame.title(moment.title, TITLE, theme.INK)
    frame.confetti(arrives, floor=FLOOR)


def crossing(frame: Frame, moment: Moment) -> None:
    opens, crosses = moment.beats
    way, opened = GATEWAY, glide(frame.along(opens, 1.4))
    along = glide(frame.along(opens + 0.9, crosses + 0.8 - opens - 0.9))
    width = way.w / 2 * (1 - 1.8 * opened)  # past nothing, a door has swung right round
    for hinge, side in ((way.x, 1), (way.x + way.w, -1)):
        door = Box(min(hinge, hinge + side * width), way.y, abs(width), way.h)
        frame.panel(door, theme.ROSA, 0)
        for board in door.inset(door.w * 0.18, 36).rows(2, 36):
            frame.panel(board, (232, 48, 140), 0)
    foot = 960, mix(FLOOR + 70, way.y + way.h * 0.84, along) - frame.hop(22, 3.2) * (0 < along < 1)
    frame.stand((props.wayfarer, moment.pawn), foot, 340, mix(1, 0.5, along))
    frame.title(moment.title, TITLE.top(226)[0], theme.MARIGOLD)
    frame.confetti(crosses - 0.6, floor=FLOOR)
