"""What is always in view around the stage: header, news, clock, Bazar, families and highway."""

import logging
from collections.abc import Callable, Iterator
from functools import partial

from companion._box import Box, Point
from companion._room_pictures import tile_picture
from companion._wording import scores_of
from companion.display import _art as art
from companion.display import _layouts as layouts
from companion.display._board import _bazar, _close_up, _dial, _family, _header, _highway, _news
from companion.display._board._news import PAGE_NOTICE, page_notice
from companion.display._board._room import with_the_tables
from companion.display._compositor import Region
from companion.display._controls import Choice
from companion.display._effects import Effects
from companion.display._keys import key_of
from companion.display._props import room_block
from companion.display._ui import Ui
from companion.engine import Account, State, total, whose
from companion.session import View
from companion.ui import Notice, Offer

__all__ = ["PAGE_NOTICE", "Board", "page_notice", "with_the_tables"]

_log = logging.getLogger(__name__)

_KEEPS = {"family": 2, "bazar": 2, "buttons": 2, "highway": 1}
_ROUNDED = ("news", "dial", "bazar", "highway", "close-up")
_TOKEN = 68
_BANK: Point = (960, 0)


def _survive(draw: Callable[[Ui], None], ui: Ui) -> None:
    """A part of the board that cannot be drawn stays blank, so that the step can still be used."""
    try:
        draw(ui)
    except Exception:
        _log.exception("A part of the board failed")


def _spot(state: State, layout: layouts.Layout, account: Account) -> Point:
    if account.kind == "family":
        return layout.families[account.index].at(0.7, 0.45)
    if account.kind == "traveller":
        return _highway.spot(state.edition.highway, state.players[account.index].square, layouts.HIGHWAY)
    return layout.bazar.centre if account.kind == "bazar" else _BANK


class Board:
    """Asked some 60 times a second, so it lays the regions out again only when the view has changed."""

    def __init__(self, post: Callable[[str], object], strict: bool) -> None:
        self.effects = Effects(None)
        self._post, self._strict = post, strict
        self._view: View | None = None
        self._moment: object = None
        self._regions: list[Region] = []

    def regions(self, view: View, notice: Notice | None, now: float) -> list[Region]:
        assert view.board
        if view.board.motion != self.effects.motion:
            self.effects = Effects(view.board.motion)
        pawns = self.effects.squares(view.board.state, now)
        if view is not self._view or (notice, pawns) != self._moment:
            self._view, self._moment = view, (notice, pawns)
            self._regions = self._lay_out(view, notice, pawns)
        return self._regions

    def _choice(self, tool: Offer) -> Choice:
        return Choice(
            tool.label, partial(self._post, tool.id), key_of(tool.id), dimmed=tool.dimmed, tag=tool.id
        )

    def _lay_out(
        self, view: View, notice: Notice | None, pawns: tuple[tuple[int, float], ...]
    ) -> list[Region]:
        board, pulse, language = view.board, view.pulse, view.language
        assert board and pulse
        state, awaited, tools = board.state, whose(board.state), {tool.id: tool for tool in view.tools}
        choices = {
            id_: self._choice(tool)
            for id_, tool in tools.items()
            if id_ in ("pause", "rule", "menu", "undo", "redo", "anyway")
        }
        header = _header.Header(
            board.turn,
            board.pace,
            pulse.game_seconds,
            not tools["mute"].selected,
            pulse.devices,
            view.warning,
        )
        paused = pulse.paused and not view.step.holds_clocks
        dial = _dial.Face(pulse.clock, pulse.seconds, pulse.full, pulse.running, paused)
        road, scores = _highway.content(state), scores_of(state)
        layout = layouts.layout_of(board)
        parts: list[tuple[str, Box, object, Callable[[Box, Ui], None]]] = [
            ("header", layouts.HEADER, header, partial(_header.draw, header)),
            ("buttons", layouts.BUTTONS, tools.get("pause"), partial(_header.draw_buttons, choices)),
            (
                "news",
                layouts.NEWS,
                (board.news, board.undone, notice, tools["undo"]),
                partial(_news.draw, board, notice, choices),
            ),
            ("dial", layouts.DIAL, dial, partial(_dial.draw, dial)),
            ("bazar", layout.bazar, state.bazar, partial(_bazar.draw, state.bazar)),
            ("highway", layouts.HIGHWAY, (road, pawns), partial(_highway.draw, state, pawns)),
        ]
        if board.focus == "road" and (player := board.traveller) is not None:
            seen = road, pawns, player, _close_up.first_throw(state, player)
            parts.append(("close-up", layouts.CLOSE_UP, seen, partial(_close_up.draw, state, player, pawns)))
        for family, box in enumerate(layout.families):
            starter = bool(state.round) and family == state.order[0]
            mood = _family.Mood(
                family in awaited,
                family in pulse.flashing,
                family in pulse.stuck,
                starter,
                board.wants[family],
                total(scores[family]),
            )
            parts.append(
                (
                    f"family {family}",
                    box,
                    (_family.content(state, family), mood),
                    partial(_family.draw if layout.purses else _family.draw_chip, state, family, mood),
                )
            )
        flashing = [f"family {family}" for family in pulse.flashing]
        walking = any(square != int(square) for _player, square in pawns)
        return [
            Region(
                name,
                box,
                (language, content),
                partial(draw, box) if self._strict else partial(_survive, partial(draw, box)),
                _KEEPS.get(name.split()[0], 0),
                name in _ROUNDED,
                name in flashing,
                name in ("highway", "close-up") and walking,
            )
            for name, box, content, draw in parts
        ]

    def flying(self, now: float) -> Iterator[tuple[art.Picture, Point, int]]:
        """Each picture in the air, with its centre and its side."""
        assert self._view and self._view.board
        state, layout = self._view.board.state, layouts.layout_of(self._view.board)
        for flight, along in self.effects.flying(now):
            (x0, y0), (x1, y1) = _spot(state, layout, flight.source), _spot(state, layout, flight.target)
            arc = 320 * along * (1 - along)
            yield (art.token, flight.resource), (x0 + (x1 - x0) * along, y0 + (y1 - y0) * along - arc), _TOKEN
        for built, along in self.effects.building(now):
            (x0, y0), (x1, y1) = (
                layout.families[built.family].at(0.5, 0.3),
                layout.families[built.family].at(0.2, 0.6),
            )
            block = room_block, tile_picture(state.edition, built.tile), built.tile
            yield block, (x0 + (x1 - x0) * along, y0 + (y1 - y0) * along), 180 - 40 * round(3 * along)
