"""The debrief as slides, and its report as a PDF."""

from collections.abc import Callable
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
from companion.display._teaching import TURNING_KEYS
from companion.display._ui import Ui

if TYPE_CHECKING:
    from companion.display._app import App


class ReportPage(Page):
    """Writes the report as it opens, and says where, or why not."""

    name = "debrief-report"

    def __init__(self, app: "App", story: Callable[[], Debrief], path: Path) -> None:
        super().__init__(app)
        self._story, self._path = story, path
        self._write()

    def _write(self) -> None:
        from companion.paper import report_pdf, write_pdf

        try:
            self._saved, self._remark = (
                True,
                write_pdf(self._path, report_pdf(self._story())).partition("\n")[2],
            )
        except CompanionError as error:
            self._saved, self._remark = False, str(error)

    def _try_again(self) -> None:
        self._write()
        self.focus = None
        if not self._saved:
            self.app.say(_("It still cannot be saved."))

    def draw(self, ui: Ui) -> None:
        body, foot = self.frame(
            ui, _("The report is saved") if self._saved else _("The report was not saved")
        )
        mark, words = body.middle(1600, 600).left(280, 40)
        badge = ("yes", theme.LEAF) if self._saved else ("no", theme.ALARM)
        ui.picture((art.badge, *badge), mark.centre, 220)
        if self._saved:
            name, rest = words.top(140)[1].top(120)
            folder, remark = rest.top(200)
            ui.text(self._path.name, name, 80, face="heavy")
            ui.text(_("In the folder {folder}", folder=self._path.parent), folder, theme.LARGE, top=True)
            ui.text(self._remark, remark, theme.BODY, theme.MUTED, top=True)
            choices = [Choice(_("Back"), self.back, "esc", default=True, tag="back")]
        else:
            later, why = words.bottom(130, 10)
            ui.text(self._remark, why, theme.LARGE)
            hint = _(
                "To write it elsewhere or later, use the command «companion report» with this game's save."
            )
            ui.text(hint, later, theme.BODY, theme.MUTED, top=True)
            choices = [
                Choice(_("Back"), self.back, "esc", tag="back"),
                Choice(_("Try again"), self._try_again, default=True, tag="retry"),
            ]
        ui.footer(foot, choices)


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
        if step := TURNING_KEYS.get(key):
            self._turn(step)
        return bool(step)

    def _save_report(self) -> None:
        save = self.game.table.path or self.app.room.data_dir / "game"
        path = save.with_suffix(".pdf").absolute()
        self.app.push(ReportPage(self.app, lambda: self._in_this_language()[0], path))

    def draw(self, ui: Ui) -> None:
        deck = self._in_this_language()[1]
        slide, last = deck[self.place], self.place == len(deck) - 1
        body, foot = self.frame(ui, slide.title, slide.subtitle)
        slide.draw(ui, body)
        results = Choice(_("Results"), self.back, "esc", tag="results")
        previous = Choice(
            "← " + _("Previous"), partial(self._turn, -1), dimmed=not self.place, tag="previous"
        )
        report = Choice(_("Save as PDF"), self._save_report, "r", default=last, tag="report")
        # Buttons keep their places, and one tap too many on «Next» never closes the game.
        if last:
            choices = [
                results,
                Choice(_("Start screen"), self.app.close_game, "i", tag="home"),
                previous,
                report,
            ]
        else:
            choices = [
                results,
                report,
                previous,
                Choice(_("Next"), partial(self._turn, 1), default=True, tag="next"),
            ]
        count, row = foot.left(220, 14)
        ui.text(f"{self.place + 1} / {len(deck)}", count, theme.BODY, theme.MUTED)
        ui.buttons(row, choices, len(choices), 32)
