"""The debrief as slides, and its report as a PDF."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion._errors import CompanionError
from companion._i18n import _, language
from companion.debrief import Debrief, debrief
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._controls import Choice
from companion.display._debrief._slides import Slide, slides
from companion.display._screen import Page
from companion.display._ui import Ui

if TYPE_CHECKING:
    from companion.display._app import App


class ReportPage(Page):
    """Writes the report as it opens, and says where, or why not."""

    name = "debrief-report"

    def __init__(self, app: "App", story: Debrief, path: Path) -> None:
        from companion.paper import report_pdf, write_pdf

        super().__init__(app)
        self._path = path
        try:
            self._saved, self._remark = True, write_pdf(path, report_pdf(story)).partition("\n")[2]
        except CompanionError as error:
            self._saved, self._remark = False, str(error)

    def draw(self, ui: Ui) -> None:
        body, foot = self.frame(
            ui, _("The report is saved") if self._saved else _("The report was not saved")
        )
        mark, words = body.middle(body.w, 520).left(280, 40)
        ui.picture(
            (art.badge, *(("yes", theme.LEAF) if self._saved else ("no", theme.ALARM))), mark.centre, 220
        )
        if self._saved:
            name, folder, remark = words.rows(3)
            ui.text(self._path.name, name, 80, face="heavy")
            ui.text(_("In the folder {folder}", folder=self._path.parent), folder, theme.LARGE)
            ui.text(self._remark, remark, theme.BODY, theme.MUTED)
        else:
            ui.text(self._remark, words, theme.LARGE)
        ui.footer(foot, [Choice(_("Back"), self.back, "esc", default=True, tag="back")])


class DebriefPage(Page):
    """Its `name` is that of the slide in view."""

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._told: dict[str, tuple[Debrief, list[Slide]]] = {}
        self.place = 0
        self._turn(0)

    def _in_this_language(self) -> tuple[Debrief, list[Slide]]:
        if language() not in self._told:
            story = debrief(self.state.edition, self.game.table.moves)
            self._told[language()] = story, list(slides(story))
        return self._told[language()]

    def _turn(self, step: int) -> None:
        deck = self._in_this_language()[1]
        self.place, self.focus = max(0, min(len(deck) - 1, self.place + step)), None
        self.name = f"debrief-{deck[self.place].name}"

    def on_key(self, key: str) -> bool:
        if step := {"left": -1, "pageup": -1, "right": 1, "pagedown": 1}.get(key):
            self._turn(step)
        return bool(step)

    def _save_report(self) -> None:
        save = self.game.table.path or self.app.room.data_dir / "game"
        self.app.push(ReportPage(self.app, self._in_this_language()[0], save.with_suffix(".pdf").absolute()))

    def draw(self, ui: Ui) -> None:
        deck = self._in_this_language()[1]
        slide, last = deck[self.place], self.place == len(deck) - 1
        body, foot = self.frame(ui, slide.title, slide.subtitle)
        slide.draw(ui, body)
        choices = [
            Choice(_("Results"), self.back, "esc", tag="results"),
            Choice(_("Save as PDF"), self._save_report, "r", default=last, tag="report"),
            Choice("← " + _("Previous"), partial(self._turn, -1), dimmed=not self.place, tag="previous"),
            Choice(_("Start screen"), self.app.close_game, "i", tag="home")
            if last
            else Choice(_("Next"), partial(self._turn, 1), default=True, tag="next"),
        ]
        ui.footer(foot, choices, f"{self.place + 1} / {len(deck)}")
