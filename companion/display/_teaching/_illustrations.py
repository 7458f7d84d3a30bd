"""Illustrations: the game's own pieces, set out on a strip of countryside."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from companion._box import Box, Point
from companion._emblems import Rgb
from companion.display import _art as art
from companion.display import _props as props
from companion.display import _theme as theme
from companion.display._teaching import _painters as paint
from companion.display._ui import Ui
from companion.engine import COLOURS

_SKY: Rgb = (204, 234, 248)
_RED_ROAD: tuple[Rgb, Rgb] = ((214, 44, 52), (186, 30, 40))
_ROAD: tuple[Rgb, Rgb] = (theme.ASPHALT, (112, 108, 124))
_SQUARES = 8
_FLOOR = 0.66
_ROOMS = tuple(("room", name) for name in ("kitchen", "bedroom", "bathroom", "dining", "study"))


class _Piece(NamedTuple):
    """Places run from -1 to 1 both ways. A piece with an `origin` can be shown flying in from there."""

    picture: art.Picture
    x: float
    y: float
    side: float
    origin: Point | None = None


class _Illustration(NamedTuple):
    pieces: Sequence[_Piece]
    road: tuple[Rgb, Rgb] | None = None


def _stands(picture: art.Picture, x: float, side: float, origin_x: float | None = None) -> _Piece:
    y = _FLOOR - side / 2
    return _Piece(picture, x, y, side, None if origin_x is None else (origin_x, y))


def _pawn(colour: str, x: float, side: float = 0.62) -> _Piece:
    return _stands((art.pawn, colour), x, side)


def _house(colour: str, rooms: int, x: float, side: float) -> _Piece:
    return _stands((props.house, colour, _ROOMS[:rooms]), x, side)


def _tokens(resources: Sequence[str], x: float, y: float, origin: Point | None = None) -> list[_Piece]:
    first = x - 0.13 * (len(resources) - 1)
    return [_Piece((art.token, name), first + 0.26 * n, y, 0.28, origin) for n, name in enumerate(resources)]


def _dice(colour: str, x: float, y: float, faces: tuple[int, int]) -> list[_Piece]:
    return [
        _Piece((art.die, colour, face), x - 0.17 + 0.34 * n, y - 0.07 * n, 0.3)
        for n, face in enumerate(faces)
    ]


def _family(colour: str) -> list[_Piece]:
    return [
        _Piece((art.crest, colour), 0, -0.1, 1.3),
        *(_pawn(colour, x, side)._replace(y=0.86 - side / 2) for x, side in ((-0.66, 0.66), (0.66, 0.66))),
        _pawn(colour, 0, 0.44)._replace(y=0.68),
    ]


def _duel(asked: int, prize: Sequence[str]) -> list[_Piece]:
    """The pawn on the side `asked` (-1 or 1) answers, and takes the prize from the other."""
    return [
        _pawn("red", -0.62, 0.8),
        _pawn("blue", 0.62, 0.8),
        _Piece((paint.question,), 0.62 * asked, -0.5, 0.6),
        *_tokens(prize, 0, 0.02, (-0.6 * asked, 0.2)),
        _Piece((paint.arrow, asked), 0, 0.36, 0.34),
    ]


_STALL = (art.stall,)
_ILLUSTRATIONS: dict[str, _Illustration] = {
    **{colour: _Illustration(_family(colour)) for colour in COLOURS},
    "families": _Illustration(
        [
            piece
            for n, colour in enumerate(COLOURS)
            for piece in (
                _Piece((art.crest, colour), n * 0.47 - 0.7, -0.3, 0.44),
                _pawn(colour, n * 0.47 - 0.7),
            )
        ]
    ),
    "opening": _Illustration(
        [
            _Piece((art.estado,), 0, -0.42, 0.72),
            *(_stands((art.die, c, (6, 3, 5, 2)[n]), n * 0.46 - 0.69, 0.4) for n, c in enumerate(COLOURS)),
        ]
    ),
    "turn": _Illustration(
        [_stands((art.buzzer, "red"), -0.4, 0.95), _Piece((art.clock,), 0.48, -0.25, 0.85)]
    ),
    "cards": _Illustration(
        [
            _Piece((art.card, kind), n * 0.6 - 0.6, 0.22 - 0.3 * (n == 1), 0.8)
            for n, kind in enumerate(("desafio", "reto", "coperacha"))
        ]
    ),
    "representative": _Illustration(
        [
            _pawn("yellow", -0.52),
            _pawn("yellow", 0.42, 0.9),
            *_dice("red", -0.52, -0.22, (1, 3)),
            *_dice("blue", 0.42, -0.5, (6, 5)),
        ]
    ),
    "rivals": _Illustration(
        [
            _house("red", 2, -0.5, 0.9),
            _house("blue", 3, 0.5, 0.9),
            _Piece((art.card, "desafio"), 0, -0.44, 0.7),
        ]
    ),
    "desafio": _Illustration(_duel(1, ["red"])),
    "rebote": _Illustration(_duel(-1, ["blue", "white"])),
    "riddle": _Illustration(
        [
            _stands((art.card, "reto"), -0.5, 0.9),
            _pawn("yellow", 0.24, 0.76),
            _pawn("yellow", 0.72, 0.54),
            _Piece((paint.question,), 0.24, -0.46, 0.6),
        ]
    ),
    "reto": _Illustration(
        [
            _stands(_STALL, -0.42, 0.95),
            _pawn("yellow", 0.56, 0.8),
            *_tokens(("white", "blue", "red"), 0.48, -0.42, (-0.42, 0.2)),
        ]
    ),
    "project": _Illustration(
        [
            _stands((art.card, "coperacha"), -0.42, 0.9),
            _pawn("white", 0.42, 0.76),
            _Piece((paint.question,), 0.42, -0.46, 0.6),
        ]
    ),
    "coperacha": _Illustration(
        [
            _stands(_STALL, 0, 0.9),
            _pawn("yellow", -0.72),
            _pawn("blue", 0.72),
            *_tokens(("yellow", "red"), -0.28, -0.46, (-0.72, 0.1)),
            *_tokens(("white", "blue"), 0.28, -0.46, (0.72, 0.1)),
        ]
    ),
    "award": _Illustration(
        [_stands((art.award,), -0.3, 1.15), *(_Piece((art.bolt,), x, 0.0, 0.62) for x in (0.42, 0.74))]
    ),
    "trade": _Illustration(
        [
            _house("yellow", 1, -0.54, 0.8),
            _house("white", 1, 0.54, 0.8),
            *_tokens(("yellow", "yellow"), 0.4, -0.6, (-0.5, -0.1)),
            _Piece((paint.arrow, 1), -0.16, -0.6, 0.32),
            _Piece((props.room_block, _ROOMS[2], 2), -0.36, -0.3, 0.3, (0.5, 0.1)),
            _Piece((paint.arrow, -1), 0.04, -0.3, 0.32),
        ]
    ),
    "rooms": _Illustration(
        [
            _house("red", 3, 0.1, 1.1),
            _Piece((props.room_block, _ROOMS[3], 3), 0.4, -0.6, 0.4, (0.7, -0.6)),
            *_tokens(("yellow", "blue"), -0.5, -0.62),
            _Piece((paint.arrow, 1), -0.03, -0.58, 0.24),
        ]
    ),
    "taller": _Illustration(
        [
            _house("red", 5, -0.36, 1.2),
            _stands((art.gear, theme.INK), 0.58, 0.62),
            _Piece((art.token, "coltan"), 0.58, -0.3, 0.44, (0.58, 0.3)),
        ]
    ),
    "coltan": _Illustration(
        [_Piece((art.token, "coltan"), 0, -0.3, 0.8), *_tokens(COLOURS, 0, 0.5, (0, -0.3))]
    ),
    "yacht": _Illustration(
        [_Piece((paint.pond,), 0, 0.66, 1.8), _Piece((art.yacht,), 0, 0.04, 1.45, (-0.15, 0.04))]
    ),
    "tax": _Illustration(
        [
            _stands(_STALL, 0.36, 1.0),
            _stands((art.estado,), -0.56, 0.56),
            *_tokens(COLOURS, 0.26, -0.56, (-0.56, 0.2)),
        ]
    ),
    "leaving": _Illustration(
        [_house("blue", 1, -0.5, 0.9)._replace(y=-0.03), _stands((art.walker, "blue"), 0.42, 0.8, 0.0)], _ROAD
    ),
    "moving": _Illustration(
        [
            _stands((art.walker, "blue"), -0.2, 0.8, -0.7),
            *_dice("blue", -0.42, -0.5, (4, 2)),
            *_dice("blue", 0.42, -0.5, (5, 3)),
            *_tokens(("red", "coltan"), 0.55, 0.56),
        ],
        _ROAD,
    ),
    "hire": _Illustration(
        [
            _stands((art.walker, "blue"), 0.42, 0.8, 0.1),
            _Piece((art.crest, "yellow"), -0.5, -0.2, 0.7),
            *_tokens(("yellow", "red", "white"), 0.36, -0.46, (-0.5, -0.2)),
        ],
        _RED_ROAD,
    ),
    "gate": _Illustration(
        [_stands((art.gate,), 0.3, 1.2), _stands((art.walker, "blue"), -0.58, 0.8, -0.7)], _ROAD
    ),
    "homecoming": _Illustration(
        [
            _stands(_STALL, -0.45, 0.95),
            _stands((art.walker, "blue"), 0.42, 0.8, 0.7),
            *_tokens(("coltan", "yellow", "red"), -0.45, -0.5),
            _Piece((art.badge, "back", theme.TEAL), 0.42, -0.42, 0.44),
        ],
        _ROAD,
    ),
    "debt": _Illustration(
        [
            _house("white", 1, -0.45, 0.9),
            _Piece((props.room_block, _ROOMS[1], 1), -0.5, -0.45, 0.38),
            _Piece((paint.arrow, 1), 0, -0.45, 0.3),
            *_tokens(("blue",), 0.42, -0.45),
            _pawn("white", 0.52),
        ]
    ),
    "cataclysm": _Illustration(
        [
            _Piece((art.bolt,), 0.42, -0.1, 0.62, (0.42, -0.3)),
            _Piece((props.cloud, theme.ASPHALT), 0.36, -0.52, 1.0),
            _house("yellow", 4, -0.48, 0.95),
            _stands((art.shield, theme.TEAL), 0.2, 0.36),
            _house("red", 0, 0.7, 0.55),
        ]
    ),
    "points": _Illustration(
        [
            _house("blue", 5, -0.36, 1.2),
            _stands((art.award,), 0.6, 0.62),
            _Piece((art.clock,), 0.56, -0.42, 0.6),
        ]
    ),
    "time": _Illustration([_stands((art.clock,), 0, 1.4)]),
    "alone": _Illustration(
        [
            _stands((props.nopal,), -0.72, 0.5),
            _stands((art.gate,), 0.1, 1.3),
            _stands((art.walker, "red"), 0.1, 0.7),
        ]
    ),
}


def _road(ui: Ui, box: Box, level: float, unit: float, shades: tuple[Rgb, Rgb]) -> None:
    for square in range(_SQUARES):
        along = [(square + step / 3) / _SQUARES for step in range(4)]
        middle = [(box.x + box.w * t, level + 0.05 * unit * math.sin(t * math.tau)) for t in along]
        upper, lower = ([(x, y + side * unit) for x, y in middle] for side in (-0.17, 0.17))
        ui.shape(upper + lower[::-1], shades[square % 2])


def illustrate(ui: Ui, box: Box, name: str, flown: float = 1) -> None:
    """An illustration in its landscape. `flown` is how far the pieces that move have come, up to 1."""
    illustration, squash = _ILLUSTRATIONS[name], ui.scale / ui.scale_y
    unit = min(box.w / 2.16, box.h / squash / 1.96)
    rise = unit * squash
    middle = box.y + box.h - max(0.98 * rise, box.h * 0.4)
    ui.panel(box, _SKY, 24)
    meadow = box.bottom(box.y + box.h - middle - 0.34 * rise)[0]
    ui.panel(meadow, theme.MEADOW, 24)
    ui.panel(meadow.top(24)[0], theme.MEADOW, 0)
    if middle - box.y > 1.4 * rise:  # only where it is clear of the pieces
        ui.picture((props.cloud, theme.WHITE), box.at(0.26, 0.11), unit * 0.6)
    if illustration.road:
        _road(ui, box, middle + 0.62 * rise, rise, illustration.road)
    for picture, x, y, side, origin in illustration.pieces:
        (x0, y0), hop = origin or (x, y), 0.6 * flown * (1 - flown) * bool(origin)
        across, down = x0 + (x - x0) * flown, y0 + (y - y0) * flown - hop
        ui.picture(picture, (box.centre[0] + across * unit, middle + down * rise), side * unit)
