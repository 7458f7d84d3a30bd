"""Taking a report, slides, a comparison or a save off the machine."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from companion._i18n import Text, _
from companion.computer import ComputerFlow
from companion.screens._files_out import FilesPage, Kind
from companion.screens.debrief._documents import Manner
from companion.screens.debrief._reading import Reading, report_page
from companion.ui import Block, Choices, Scene, Step, Viewer, Words


class Sending(FilesPage):
    """`kinds` says what there is to send, and `details` opens the page of what heads it."""

    name = "sending"

    def __init__(
        self,
        flow: ComputerFlow,
        about: Text,
        folder: Path,
        kinds: Callable[[Manner], list[Kind]],
        details: Callable[[Any], Scene] | None = None,
    ) -> None:
        super().__init__(flow, folder)
        self._about, self._kinds, self._details = about, kinds, details
        self.kind, (self._names, self._paper) = 0, Manner()

    def step(self, viewer: Viewer) -> Step:
        kinds = self._kinds(Manner(self._names, self._paper))
        kind, labels = kinds[self.kind], [(n, each.label) for n, each in enumerate(kinds)]
        body: list[Block] = [self.pick("kind", _("What?"), labels, self.kind, self.setter("kind"))]
        if kind.always_named:
            note = _("It holds the players' names. On the other computer: Past games, Bring games in.")
            body.append(Words(note, "accent"))
        else:
            names = [(True, _("With names")), (False, _("Without names"))]
            papers = [("letter", _("Letter size")), ("a4", "A4")]
            body += [
                self.pick("names", _("People's names"), names, self._names, self.setter("_names")),
                self.pick("paper", _("Paper"), papers, self._paper, self.setter("_paper")),
            ]
        ways = tuple(self.ways(viewer, kind))
        if (stories := kind.stories) and viewer.role == "facilitator":
            ways += (self.opens("read", _("Read the report"), Reading, lambda: report_page(stories())),)
        return Step(
            kicker=str(self._about),
            title=_("Save or send"),
            body=(*body, Choices(ways, columns=1)),
            offers=(
                *([self.opens("details", _("Details"), self._details)] if self._details else []),
                self.back(),
            ),
        )
