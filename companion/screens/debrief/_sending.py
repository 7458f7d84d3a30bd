"""Taking a report, slides, a comparison or a save off the machine."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from companion._i18n import Text, _
from companion.computer import ComputerFlow, ComputerScene
from companion.screens._files_out import FilesPage, Kind
from companion.screens.debrief._documents import Manner
from companion.screens.debrief._reading import Reading
from companion.ui import Block, Choices, Offer, Step, Viewer, Words


class Sending(FilesPage):
    """`kinds` says what there is to send, and `others` adds to the ways on and back."""

    name = "sending"

    def __init__(
        self,
        flow: ComputerFlow,
        about: Text,
        folder: Path,
        kinds: Callable[[Manner], list[Kind]],
        others: Callable[[ComputerScene], Sequence[Offer]] = lambda _scene: (),
    ) -> None:
        super().__init__(flow, folder)
        self._about, self._kinds, self._others = about, kinds, others
        self.kind, self._manner = 0, Manner()

    def _set(self, field: str, value: Any) -> None:
        self._manner = self._manner._replace(**{field: value})

    def step(self, viewer: Viewer) -> Step:
        kinds = self._kinds(self._manner)
        kind, labels = kinds[self.kind], [(n, each.label) for n, each in enumerate(kinds)]
        body: list[Block] = [self.pick("kind", _("What?"), labels, self.kind, self.setter("kind"))]
        if kind.always_named:
            note = _("It holds the players' names. On the other computer: Past games, Bring games in.")
            body.append(Words(note, "accent"))
        else:
            names = [(True, _("With names")), (False, _("Without names"))]
            papers = [("letter", _("Letter size")), ("a4", "A4")]
            body.append(
                self.pick(
                    "names", _("People's names"), names, self._manner.names, partial(self._set, "names")
                )
            )
            body.append(
                self.pick("paper", _("Paper"), papers, self._manner.paper, partial(self._set, "paper"))
            )
        ways = tuple(self.ways(viewer, kind))
        if kind.page and viewer.role == "facilitator":
            ways += (self.opens("read", _("Read the report"), partial(Reading, make=kind.page)),)
        return Step(
            kicker=str(self._about),
            title=_("Save or send"),
            body=(*body, Choices(ways, columns=1)),
            offers=(*self._others(self), self.back()),
        )
