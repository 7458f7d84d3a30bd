"""The editor's page for the highway: a cursor walks the road, and tokens are dropped on its square."""

from functools import partial

from companion._emblems import RESOURCES
from companion._i18n import L_, _
from companion._signs import heap
from companion.editions import limits
from companion.engine import NOTHING, Square
from companion.screens.editions._page import DraftPage
from companion.ui import Choices, Figure, Group, Step, Viewer, Words, side_by_side

_SHORTCUT = "Regreso al Bazar"
_LEAP = 84  # squares that the TV shows at once


def _contents(number: int, square: Square) -> str:
    held = [heap(square.tokens)] * (square.tokens != NOTHING) + [_SHORTCUT] * square.shortcut
    return _("Square {n}", n=number) + ": " + (", ".join(held) or _("nothing"))


class HighwayEditor(DraftPage):
    name = "editor-highway"
    _cursor = 1

    def _go_to(self, square: int) -> None:
        self._cursor = square
        self.flow.outdate()  # or a token that someone else has just tapped would land here

    def _add_token(self, cursor: int, resource: str) -> None:
        square = self.draft.road[cursor]
        more = min(limits.MAX_AMOUNT, getattr(square.tokens, resource) + 1)
        self.draft.set_square(cursor, Square(square.tokens._replace(**{resource: more}), square.shortcut))

    def _numbers(self) -> Group:
        draft, highway = self.draft, self.draft.edition.highway
        gate = self.number(
            "gate", _("Last square"), highway.last, (limits.MIN_SQUARES, limits.MAX_SQUARES), draft.set_gate
        )
        ends = (
            self.number(
                f"red:{n}",
                label,
                highway.red_zone[n],
                (1, limits.MAX_SQUARES),
                partial(draft.set_red_zone, n),
            )
            for n, label in enumerate((_("Red zone from"), _("Red zone to")))
        )
        return side_by_side((gate, *ends))

    def _tools(self, cursor: int) -> Group:
        square, put = self.draft.road[cursor], partial(self.draft.set_square, cursor)
        tokens = tuple(
            self.offer(
                f"add:{name}", "", partial(self._add_token, cursor, name), number=n, picture=("token", name)
            )
            for n, name in enumerate(RESOURCES, 1)
        )
        toggle = partial(put, Square(square.tokens, not square.shortcut))
        shortcut = self.offer("shortcut", _SHORTCUT, toggle, selected=square.shortcut, picture=("shortcut",))
        others = (
            self.offer("erase", _("Erase"), partial(put, Square())),
            self.offer("next-square", _("Next"), partial(setattr, self, "_cursor", cursor + 1)),
        )
        return Group(tuple(Choices(row, "row") for row in (tokens, (shortcut,), others)), (7, 4, 6))

    def step(self, viewer: Viewer) -> Step:
        highway, on_tv = self.draft.edition.highway, viewer.role == "audience"
        last = max(1, highway.last - 1)
        cursor = max(1, min(self._cursor, last))
        here = _contents(cursor, self.draft.road[cursor])
        place = self.number("square", _("Square"), cursor, (1, last), self._go_to)
        others = "\n".join(_contents(n, each) for n, each in enumerate(highway.squares) if each != Square())
        detail = L_("Every token and every Regreso al Bazar is taken off it.")
        empty = self.asks(
            "empty-highway", _("Empty it all"), L_("Empty the whole highway?"), detail, self.draft.empty_road
        )
        keys = _("Touch a square or move with the arrows; 1 to 5 each add a token. Tab goes to the numbers.")
        road = Group((Figure("highway", (highway, cursor), here), place)), self._tools(cursor)
        leaps = [
            self.offer(id_, f"{label} {_LEAP}", partial(setattr, self, "_cursor", cursor + by))
            for id_, label, by in (("previous", "−", -_LEAP), ("next", "+", _LEAP))
            if on_tv and highway.last >= _LEAP
        ]
        return Step(
            title=_("The highway"),
            kicker=keys if on_tv else "",
            body=(self._numbers(), *road) if on_tv else (*road, self._numbers(), Words(others, "note")),
            offers=(*leaps, empty, self.done()),
            note=here if on_tv else "",
        )
