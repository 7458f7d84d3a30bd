"""The TV's small pictures as SVG."""

from collections.abc import Iterable, Sequence

from companion._box import Point
from companion._emblems import RESOURCES, Rgb
from companion._palette import PAPER
from companion._pen import Paint
from companion._pictures import painted
from companion._room_pictures import ROOMS
from companion.engine import CARD_KINDS, COLOURS

_PLAIN = ("award", "bolt", "stall", "gate", "yacht", "estado", "flag", "deal", "gear", "shield", "clock")
_BADGES = ("yes", "no", "absent", "pending", "plus", "shortcut")
PICTURES: tuple[tuple[str, ...], ...] = (
    *(("token", resource) for resource in RESOURCES),
    *((name, colour) for name in ("crest", "pawn", "buzzer", "die") for colour in COLOURS),
    *(("die", colour, face) for colour in COLOURS for face in "123456"),
    *(("card", kind) for kind in CARD_KINDS),
    *(("room", name) for name in ROOMS),
    *((name,) for name in _PLAIN + _BADGES),
)


def _hex(colour: Paint) -> str:
    return "#" + bytes(colour if len(colour) == 3 else PAPER).hex()


def _path(points: Iterable[Point]) -> str:
    return "M" + " ".join(f"{100 * x:.0f},{100 * y:.0f}" for x, y in points)


class _Pen:
    def __init__(self) -> None:
        self.svg = ""

    def disc(self, colour: Paint, x: float, y: float, radius: float) -> None:
        self.svg += (
            f'<circle fill="{_hex(colour)}" cx="{100 * x:.0f}" cy="{100 * y:.0f}" r="{100 * radius:.0f}"/>'
        )

    def shape(
        self, colour: Paint, points: Iterable[Point], scale: float = 1, x: float = 0, y: float = 0
    ) -> None:
        path = _path((x + px * scale, y + py * scale) for px, py in points)
        self.svg += f'<path fill="{_hex(colour)}" d="{path}"/>'

    def slab(
        self, colour: Rgb, left: float, top: float, right: float, bottom: float, radius: float = 0
    ) -> None:
        self.svg += (
            f'<rect fill="{_hex(colour)}" x="{100 * left:.0f}" y="{100 * top:.0f}" rx="{100 * radius:.0f}" '
            f'width="{100 * (right - left):.0f}" height="{100 * (bottom - top):.0f}"/>'
        )

    def stroke(self, colour: Rgb, points: Sequence[Point], width: float) -> None:
        self.svg += (
            f'<path fill="none" stroke="{_hex(colour)}" stroke-width="{100 * width:.0f}" '
            f'stroke-linecap="round" stroke-linejoin="round" d="{_path(points)}"/>'
        )


def _drawn(picture: tuple[str, ...]) -> str:
    pen, (painter, *arguments) = _Pen(), painted(picture)
    painter(pen, *arguments)
    return pen.svg


def sprite() -> str:
    """A symbol for each picture, with an id such as `crest-red`."""
    return "".join(
        f'<symbol id="{"-".join(picture)}" viewBox="-100 -100 200 200">{_drawn(picture)}</symbol>'
        for picture in PICTURES
    )


def icon() -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-100 -100 200 200">{_drawn(("gate",))}</svg>'
