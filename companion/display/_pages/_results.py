"""The end of the game: who won and why, and every family's points term by term (E5)."""

from typing import TYPE_CHECKING

from companion._emblems import FILL, ON_FILL
from companion._i18n import _
from companion._wording import ending_text, points_text, term_name, winner_lines
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._box import Box
from companion.display._controls import Choice
from companion.display._debrief import DebriefPage
from companion.display._screen import Page, family_label
from companion.display._ui import Ui
from companion.engine import FAMILIES, decisions, total

if TYPE_CHECKING:
    from companion.display._app import App

_PICTURES: dict[str, art.Picture] = {"yacht": (art.yacht,), "individual": (art.gate,), "points": (art.award,)}


class ResultsPage(Page):
    name = "results"

    def __init__(self, app: "App", result: decisions.Result) -> None:
        super().__init__(app)
        self._result = result

    def _column(self, ui: Ui, box: Box, family: int) -> None:
        state, terms = self.state, self._result.scores[family]
        colour = state.edition.families[family].colour
        winner = family in self._result.team
        ui.framed(box, theme.WHITE, theme.ROSA if winner else theme.EDGE, 6 if winner else 2, 18)
        head, rest = box.inset(8).top(76, 4)
        ui.framed(head, FILL[colour], theme.EDGE, 2, 12)
        ui.text(
            family_label(state, family),
            head.inset(10, 2),
            theme.BODY,
            ON_FILL[colour],
            "centre",
            face="heavy",
        )
        line, rest = rest.inset(12, 0).bottom(84)
        for term, row in zip(terms, rest.rows(len(terms)), strict=True):
            points, name = row.right(84, 8)
            ink = theme.INK if term.count else theme.MUTED
            ui.text(term_name(term.kind) + (f" ×{term.count}" if term.count else ""), name, 32, ink)
            ui.text(
                ("+" if term.points > 0 else "") + points_text(term.points),
                points,
                32,
                ink,
                "right",
                face="heavy",
            )
        ui.panel(line.top(3)[0], theme.EDGE, 0)
        points, name = line.top(4)[1].right(150, 8)
        label = (
            _("Team winner") if winner else _("Total") if state.families[family].standing else _("Disbanded")
        )
        if winner and self._result.overall == "yacht":
            label = _("Has the Yate")
        ui.text(label, name, 32, theme.ROSA if winner else theme.INK, face="heavy")
        ui.text(points_text(total(terms)), points, theme.HEADLINE, align="right", face="heavy")

    def draw(self, ui: Ui) -> None:
        app, result = self.app, self._result
        body, foot = self.frame(ui, ending_text(result))
        banner, body = body.top(226, 16)
        ui.panel(banner, theme.TEAL, 22)
        picture, words = banner.inset(24, 10).left(200, 24)
        ui.panel(picture.middle(190, 190), theme.PAPER, 30)
        ui.picture(_PICTURES[result.overall], picture.centre, 156)
        first, *others = winner_lines(self.state, result)
        if others:
            line, words = words.bottom(56)
            ui.text(others[0], line, 42, theme.WHITE)
        ui.text(first, words, 68, theme.WHITE, face="heavy")
        for family, box in zip(FAMILIES, body.columns(len(FAMILIES), 14), strict=True):
            self._column(ui, box, family)
        choices = [
            Choice(_("Undo"), self.game.undo, "f5"),
            Choice(_("Menu"), app.open_menu, "esc"),
            Choice(_("On to the debrief"), lambda: app.push(DebriefPage(app)), default=True, tag="debrief"),
        ]
        ui.footer(foot, choices)
