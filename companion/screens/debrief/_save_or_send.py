"""The page that saves or sends a report, slides, a comparison or a saved game."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from companion._i18n import Text, _
from companion.computer import ComputerFlow
from companion.screens._exporting import Export, ExportPage
from companion.screens.debrief._documents import ExportOptions
from companion.screens.debrief._report_page import ReportPage, report_page
from companion.ui import Block, Choices, Scene, Step, Viewer, Words


class SaveOrSend(ExportPage):
    """`exports` says what there is to send, and `details` opens the page of what heads it."""

    name = "sending"

    def __init__(
        self,
        flow: ComputerFlow,
        about: Text,
        folder: Path,
        exports: Callable[[ExportOptions], list[Export]],
        details: Callable[[Any], Scene] | None = None,
    ) -> None:
        super().__init__(flow, folder)
        self._about, self._exports, self._details = about, exports, details
        self.export, (self._names, self._paper) = 0, ExportOptions()

    def step(self, viewer: Viewer) -> Step:
        exports = self._exports(ExportOptions(self._names, self._paper))
        export, labels = exports[self.export], [(n, each.label) for n, each in enumerate(exports)]
        body: list[Block] = [self.pick("kind", _("What?"), labels, self.export, self.setter("export"))]
        if export.always_named:
            note = _("It holds the players' names. On the other computer: Past games, Bring games in.")
            body.append(Words(note, "accent"))
        else:
            names = [(True, _("With names")), (False, _("Without names"))]
            papers = [("letter", _("Letter size")), ("a4", "A4")]
            body += [
                self.pick("names", _("People's names"), names, self._names, self.setter("_names")),
                self.pick("paper", _("Paper"), papers, self._paper, self.setter("_paper")),
            ]
        ways = tuple(self.export_offers(viewer, export))
        if (stories := export.stories) and viewer.role == "facilitator":
            ways += (self.opens("read", _("Read the report"), ReportPage, lambda: report_page(stories())),)
        return Step(
            kicker=str(self._about),
            title=_("Save or send"),
            body=(*body, Choices(ways, columns=1)),
            offers=(
                *([self.opens("details", _("Details"), self._details)] if self._details else []),
                self.back(),
            ),
        )
