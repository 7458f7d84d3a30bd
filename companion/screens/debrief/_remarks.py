"""The lines that people send to the debrief, and the facilitator's choice of which the room sees."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from companion._errors import CompanionError
from companion._i18n import L_, _
from companion.computer import ComputerFlow, ComputerScene
from companion.debrief import subject_name
from companion.session import Session
from companion.table import Remark, Table, one_line
from companion.ui import AskText, Listing, Offer, Step, Viewer, Words

Placed = tuple[Table, int]  # a line, by its place among its table's


def add_remark(
    flow: ComputerFlow, table: Table, about: str, text: str, player: int | None = None, *, shown: bool = False
) -> bool:
    """False if there is no room for it, which its sender is told."""
    lines = table.workshop.remarks
    try:
        if len(lines) >= Remark.MOST:
            raise CompanionError(_("A table's debrief holds {n} lines, and it is full.", n=Remark.MOST))
        if text := one_line(text, Remark.LONGEST):
            table.amend(remarks=(*lines, Remark(about, text, shown, player)))
    except CompanionError as error:
        flow.say(str(error))
        return False
    flow.computer.touch()
    return True


def remark_at(placed: Placed) -> Remark:
    return placed[0].workshop.remarks[placed[1]]


def remarks_of(sessions: Sequence[Session], about: str = "") -> list[Placed]:
    """Those to one slide, or all."""
    tables = (session.game.table for session in sessions)
    return [(t, n) for t in tables for n, line in enumerate(t.workshop.remarks) if about in ("", line.about)]


def _put(placed: Placed, *instead: Remark) -> None:
    table, n = placed
    table.amend(remarks=(*table.workshop.remarks[:n], *instead, *table.workshop.remarks[n + 1 :]))


def toggle(placed: Placed) -> None:
    _put(placed, replace(remark_at(placed), shown=not remark_at(placed).shown))


def typing_offer(scene: ComputerScene, table: Table, about: str, *, shown: bool = True) -> Offer:
    """What the facilitator types needs no choosing. What a host types does."""
    ask = partial(
        AskText,
        title=L_("What did they say?"),
        text="",
        limit=Remark.LONGEST,
        accept=partial(add_remark, scene.flow, table, about, shown=shown),
        hint=L_("It goes on the next slide, and in the report.")
        if shown
        else L_("It goes in the report. The facilitator chooses what the room sees."),
    )
    return scene.opens("type", _("Type an answer"), ask)


class _OneRemark(ComputerScene):
    name = "remark"
    private = True

    def __init__(self, flow: ComputerFlow, placed: Placed) -> None:
        super().__init__(flow)
        self._placed, self._line = placed, remark_at(placed)

    def step(self, viewer: Viewer) -> Step:
        line = self._line
        remove = partial(self.flow.pop, partial(_put, self._placed))
        label = _("Take it off the TV") if line.shown else _("Show it on the TV")
        return Step(
            title=subject_name(line.about),
            body=(Words(line.text, "card"),),
            offers=(
                self.back(),
                self.asks("remove", _("Remove"), L_("Remove this line?"), line.text, remove),
                self.closes("show", label, partial(toggle, self._placed), default=True),
            ),
        )


class Remarks(Listing, ComputerScene):
    """Where the facilitator has a phone to choose on, the TV lists only those that were chosen."""

    name = "remarks"
    per_page = 6
    private = True

    def __init__(self, flow: ComputerFlow, sessions: Sequence[Session], about: str = "") -> None:
        super().__init__(flow)
        self._sessions, self._about = sessions, about

    def _entry(self, index: int, placed: Placed) -> Offer:
        line, subject = remark_at(placed), subject_name(remark_at(placed).about)
        return self.opens(
            f"remark:{index}", subject, _OneRemark, placed, detail=line.text, selected=line.shown
        )

    def step(self, viewer: Viewer) -> Step:
        every = viewer.role != "audience" or not self._sessions[0].has_remote
        lines = [each for each in remarks_of(self._sessions, self._about) if every or remark_at(each).shown]
        typing = [typing_offer(self, self._sessions[0].game.table, self._about)] if self._about else []
        return self.listed(
            lines,
            self._entry,
            _("What they said"),
            _("The ticked ones reach the TV and the players' copies. Your report has them all."),
            *typing,
            empty=_("None yet. In the debrief, each question takes lines from the phones or the keyboard.")
            if every
            else _("Choose them on the facilitator's phone."),
        )
