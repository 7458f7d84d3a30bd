"""The end of the game: who won and why, and every family's points term by term (E5)."""

from functools import partial

from companion._i18n import _
from companion._wording import ending_text, points_text, signed_points, term_name, winner_lines
from companion.engine import FAMILIES, decisions, total
from companion.screens._blocks import family_box
from companion.screens._menu import Menu
from companion.screens.debrief import TableDebrief, report_offers
from companion.session import TableFlow, TableScene
from companion.ui import Group, Rows, Step, Viewer, Words, side_by_side
from companion.workshop import Requests, Workshops

_PICTURES = {"yacht": "yacht", "individual": "gate", "points": "award"}


class Results(TableScene):
    name, topic = "results", "end"
    page = True

    def __init__(
        self, flow: TableFlow, pending: decisions.Over, workshops: Workshops, requests: Requests
    ) -> None:
        super().__init__(flow)
        self._result = pending.result
        self._menu = partial(Menu, workshops=workshops, requests=requests)
        self._workshop = workshops.opened
        # They keep their place, as a clicker's Esc comes back here.
        self._slides = TableDebrief(flow, workshops)

    def _column(self, family: int) -> Group:
        state, terms, winner = self.state, self._result.scores[family], family in self._result.team
        rows = [
            (term_name(term.kind) + (f" ×{term.count}" if term.count else ""), signed_points(term.points))
            for term in terms
        ]
        label = _("Total") if state.families[family].standing else _("Disbanded")
        if winner:
            label = _("Has the Yate") if self._result.overall == "yacht" else _("Team winner")
        table = Rows((*rows, (label, points_text(total(terms)))), (7, 3), total=True)
        return family_box(state, family, [table], marked=winner)

    def step(self, viewer: Viewer) -> Step:
        winners = "\n".join(winner_lines(self.state, self._result)[:2])
        return Step(
            title=ending_text(self._result),
            body=(
                Words(winners, "banner", (_PICTURES[self._result.overall],)),
                side_by_side(map(self._column, FAMILIES)),
            ),
            offers=(
                self.opens("menu", _("Menu"), self._menu),
                *report_offers(self, self._workshop),
                self.offer(
                    "next", _("On to the debrief"), partial(self.flow.push, self._slides), default=True
                ),
            ),
        )
