"""What the editor's pages share."""

from collections.abc import Callable, Sequence
from functools import partial

from companion._i18n import L_, _, ngettext
from companion.computer import ComputerFlow, ComputerScene
from companion.screens.editions._draft import EditionDraft
from companion.screens.editions._saving import DraftFile
from companion.ui import Group, Line, Words, clipped


class DraftPage(ComputerScene):
    """Every change goes straight into the draft and on to the disk, so leaving a page loses nothing."""

    def __init__(self, flow: ComputerFlow, draft: EditionDraft) -> None:
        super().__init__(flow)
        self.draft, self._kept = draft, draft.edition

    def tick(self, now: float) -> None:
        if self.draft.edition is not self._kept:
            self.keep()

    def keep(self) -> None:
        self._kept, drafts = self.draft.edition, self.computer.drafts
        drafts.put(drafts.values_file, DraftFile(1, self.draft))
        self.flow.in_background(partial(drafts.write, drafts.values_file), self._written)

    def on_leave(self) -> None:
        """Wait for the disk, as the program may be ending."""
        self._written(self.computer.drafts.write(self.computer.drafts.values_file))

    def _written(self, done: bool) -> None:
        if not done:
            self.flow.say(L_("The draft cannot be written to the disk, so it lasts only until you quit."))

    def name_field(self, id_: str, label: str, name: str, limit: int, put: Callable[[str], object]) -> Line:
        return self.line(id_, label, name, limit, put, replaced=True)


def problem_list(problems: Sequence[str], most: int) -> Group:
    title = ngettext("{n} thing to mend before playing", "{n} things to mend before playing", len(problems))
    if len(problems) > most:
        title += " " + _("(the first {n} are shown)", n=most)
    shown = (clipped(problem, 330) for problem in problems[:most])
    return Group(tuple(Words(problem, picture=("no",)) for problem in shown), title=title, marked=True)
