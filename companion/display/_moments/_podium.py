"""The podium, which builds up from the last place to the winner."""

from companion._box import Box
from companion._emblems import FILL, ON_FILL
from companion.display import _art as art
from companion.display import _props as props
from companion.display import _theme as theme
from companion.display._moments._frame import Frame, bounce, glide, mix, spring
from companion.session import House, Medal, Moment

_HEIGHTS = {1: 405, 2: 350, 3: 300, 4: 255}
_FROM_THE_LEFT = (1, 0, 2, 3)  # the winner stands between second and third
_MEDALS = 480


def _step(frame: Frame, house: House, column: Box, rises: float, crowned: bool) -> None:
    if not (along := frame.along(rises, 0.6)):
        return
    block = column.bottom(_HEIGHTS[house.place] * glide(along))[0]
    frame.panel(block, FILL[house.colour], 18)
    people = house.people or ((house.colour, ""),)
    gap = min(110, (column.w - 110) / max(1, len(people) - 1))
    for n, (colour, _name) in enumerate(people):
        x = column.centre[0] + (n - (len(people) - 1) / 2) * gap
        frame.stand((props.person, colour), (x, block.y - frame.hop(36 * house.marked, lag=n * 0.3)), 160)
    if crowned:
        _crown(frame, (column.centre[0], block.y - frame.down(200)), rises + 0.5)
    if along == 1:
        figures, name = block.inset(12, 8).top(110)
        place, points = figures.left(84, 6)
        frame.picture((props.disc, theme.INK), place.centre, 84)
        frame.text(str(house.place), place, theme.HEADLINE, face="title")
        frame.text(house.line, points, 68, ON_FILL[house.colour])
        frame.text(
            house.name.replace("-", "-\n"), name.top(min(name.h, 190))[0], theme.LARGE, ON_FILL[house.colour]
        )


def _crown(frame: Frame, foot: tuple[float, float], at: float) -> None:
    if along := frame.along(at, 0.6):
        frame.stand((props.crown,), (foot[0], mix(foot[1] - 90, foot[1], bounce(along))), 110)


def _medal(frame: Frame, medal: Medal, box: Box, at: float) -> None:
    if not (along := frame.along(at)):
        return
    frame.panel(box.middle(box.w * spring(along), box.h), theme.MARIGOLD if medal.wins else theme.PAPER, 28)
    if along == 1:
        head, rest = box.inset(18, 10).top(110)
        spot, title = head.left(100, 10)
        frame.picture(art.painted(medal.picture), spot.centre, 100)
        frame.text(medal.title, title, 42, theme.INK if medal.wins else theme.ROSA, "left")
        line, names = rest.bottom(56)
        frame.text(medal.names, names, 80, theme.INK)
        frame.text(medal.line, line, 42, theme.INK, face="text")
    if medal.wins:
        _crown(frame, box.at(0.5, 0), at + 0.3)


def podium(frame: Frame, moment: Moment) -> None:
    *places, roll, first, won = moment.beats
    floor, title = Box(60, 330, 1800, 630), Box(80, 70, 1760, 200)
    if moment.medals:
        medals, floor = floor.right(_MEDALS, 40)
        boxes = medals.bottom(min(medals.h, 320 * len(moment.medals)))[0].rows(len(moment.medals), 20)
        for medal, box in zip(moment.medals, boxes, strict=True):
            _medal(frame, medal, box, won if medal.wins else won + 2)
    alone = not any(medal.wins for medal in moment.medals)
    for rank, column in zip(_FROM_THE_LEFT, floor.middle(1560, floor.h).columns(4, 16), strict=True):
        house = moment.houses[rank]
        _step(frame, house, column, first if house.marked else places[3 - rank], house.marked and alone)
    if frame.after(won):
        frame.title(moment.title, title, theme.MARIGOLD, won, 96)
    elif frame.after(roll):
        frame.title(moment.detail, title, theme.WHITE, roll)
    else:
        frame.title(moment.kicker, title, theme.WHITE)
    frame.confetti(won, 3)
