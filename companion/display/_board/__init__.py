"""What is always in view around the prompt: header, news, clock, Bazar, families and highway."""

import logging
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from companion.display import _art as art
from companion.display._board import _bazar, _dial, _family, _header, _highway, _news
from companion.display._board._header import save_warning
from companion.display._board._news import page_notice
from companion.display._box import Box, Point
from companion.display._compositor import Region
from companion.display._ui import Ui
from companion.engine import FAMILIES, Account, State, whose

if TYPE_CHECKING:
    from companion.display._game import Game

__all__ = ["Board", "flying_tokens", "page_notice", "save_warning"]

_log = logging.getLogger(__name__)

_BUTTONS, _HEADER = Box(20, 10, 1880, 58).right(520, 14)
_NEWS = Box(366, 76, 1534, 76)
_DIAL = Box(20, 76, 334, 296)
_BAZAR = Box(20, 380, 334, 288)
_HOMES = Box(14, 672, 1892, 222).columns(len(FAMILIES))
_HIGHWAY = Box(20, 898, 1880, 172)
_BANK: Point = (960, 0)


def _survive(draw: Callable[[Ui], None], ui: Ui) -> None:
    """A part of the board that cannot be drawn stays blank, so that the prompt can still be used."""
    try:
        draw(ui)
    except Exception:
        _log.exception("A part of the board failed")


class _View(NamedTuple):
    """All that the board's picture depends on."""

    game: "Game"
    header: _header.Header
    news: object
    dial: _dial.Face
    pawns: Sequence[tuple[int, float]]
    flashing: frozenset[int]
    stuck: frozenset[int]


class Board:
    """Asked some 80 times a second, so it lays the regions out again only when the view has changed."""

    def __init__(self) -> None:
        self._view: _View | None = None
        self._regions: list[Region] = []

    def regions(self, game: "Game", flashing: Collection[int], now: float) -> list[Region]:
        view = _View(
            game,
            _header.content(game),
            _news.content(game),
            _dial.content(game),
            game.effects.squares(game.state, now),
            frozenset(flashing),
            game.app.room.buzzers.stuck,
        )
        if view != self._view:
            self._view, self._regions = view, _regions(view)
        return self._regions


def _regions(view: _View) -> list[Region]:
    game, header, news, dial, pawns, flashing, stuck = view
    state, awaited = header.state, whose(header.state)
    found = [
        Region("header", _HEADER, header, partial(_header.draw, game, header, _HEADER)),
        Region("buttons", _BUTTONS, (game, dial.paused), partial(_header.draw_buttons, game, _BUTTONS)),
        Region("news", _NEWS, news, partial(_news.draw, game, _NEWS)),
        Region("dial", _DIAL, dial, partial(_dial.draw, dial, _DIAL)),
        Region("bazar", _BAZAR, state.bazar, partial(_bazar.draw, state.bazar, _BAZAR)),
        Region(
            "highway", _HIGHWAY, (state.players, pawns, game), partial(_highway.draw, state, pawns, _HIGHWAY)
        ),
    ]
    for family, box in enumerate(_HOMES):
        mood = _family.Mood(
            family in awaited,
            family in flashing,
            family in stuck,
            bool(state.round) and family == state.order[0],
        )
        content = _family.content(state, family), mood, game
        found.append(
            Region(f"family {family}", box, content, partial(_family.draw, state, family, mood, box))
        )
    if game.app.room.lockstep:
        return found
    return [region._replace(draw=partial(_survive, region.draw)) for region in found]


def _spot(state: State, account: Account) -> Point:
    if account.kind == "family":
        return _HOMES[account.index].at(0.7, 0.45)
    if account.kind == "traveller":
        return _highway.spot(state.edition.highway, state.players[account.index].square, _HIGHWAY)
    return _BAZAR.centre if account.kind == "bazar" else _BANK


def flying_tokens(game: "Game", now: float) -> Iterator[tuple[art.Picture, Point]]:
    for flight, along in game.effects.flying(now):
        (x0, y0), (x1, y1) = _spot(game.state, flight.source), _spot(game.state, flight.target)
        arc = 320 * along * (1 - along)
        yield (art.token, flight.resource), (x0 + (x1 - x0) * along, y0 + (y1 - y0) * along - arc)
