"""Marking a moment without stopping the game, and writing about it then or later."""

from collections.abc import Sequence
from functools import partial

from companion._errors import CompanionError
from companion._i18n import L_, LazyText, _
from companion._wording import clock_text
from companion.session import Session, TableFlow, TableScene
from companion.table import MarkedMoment
from companion.ui import AskText, Listing, Offer, Scene, Step, Viewer, Words, shortened

_MARKED = L_("Moment marked for the debrief. Press again to add a note.")


def may_list_notes(sessions: Sequence[Session], viewer: Viewer) -> bool:
    """The TV shows notes unasked only where there is no remote, and they were all typed in view of it."""
    moments = (moment for session in sessions for moment in session.game.table.workshop.moments)
    return viewer.role != "audience" or not (sessions[0].has_remote or any(each.private for each in moments))


def _when(moment: MarkedMoment) -> str:
    return _("Round {round}, at {time}", round=max(1, moment.round), time=clock_text(moment.at_s))


class _Note(AskText):
    private = True


def _ask_note(flow: TableFlow, index: int) -> Scene:
    table = flow.game.table
    moment = table.workshop.moments[index]

    def keep(note: str) -> None:
        table.annotate(index, note, private=bool(note and page.curtain))

    page = _Note(flow, L_("What happened?"), moment.note, MarkedMoment.LONGEST, keep, LazyText(_when, moment))
    return page


def _mark(flow: TableFlow) -> None:
    try:
        flow.game.table.mark()
    except CompanionError as error:
        flow.say(str(error))
    else:
        flow.say(_MARKED, brief=True)


def mark_with_note(flow: TableFlow) -> None:
    _mark(flow)
    if flow.notice and flow.notice.text is _MARKED:
        flow.notice = None
        flow.open(_ask_note, len(flow.game.table.workshop.moments) - 1)


def mark_offer(scene: Scene, flow: TableFlow) -> Offer:
    """It marks; while the notice of that shows, it asks for the note."""
    moments, notice = flow.game.table.workshop.moments, flow.notice
    if moments and notice and notice.text is _MARKED:
        return scene.opens("mark", _("Note"), _ask_note, len(moments) - 1, selected=True)
    return scene.offer("mark", _("Mark"), partial(_mark, flow))


class _OneMoment(TableScene):
    name = "moment"
    page = private = True

    def __init__(self, flow: TableFlow, index: int) -> None:
        super().__init__(flow)
        self._index = index

    def step(self, viewer: Viewer) -> Step:
        moment = self.game.table.workshop.moments[self._index]
        remove = partial(self.flow.pop, partial(self.game.table.unmark, self._index))
        return Step(
            title=_when(moment),
            body=(
                Words(moment.note or _("No note yet."), "card"),
                Words(self.game.summary(moment.move), "note"),
            ),
            offers=(
                self.back(),
                self.asks(
                    "remove", _("Remove"), L_("Remove this mark?"), L_("Its note goes with it."), remove
                ),
                self.opens("note", _("Write the note"), _ask_note, self._index, default=True),
            ),
        )


class MarkedMoments(Listing, TableScene):
    name = "moments"
    per_page = 6
    private = True

    def _entry(self, with_notes: bool, index: int, moment: MarkedMoment) -> Offer:
        detail = shortened(moment.note * with_notes or self.game.summary(moment.move), 100)
        return self.opens(f"moment:{index}", _when(moment), _OneMoment, index, detail=detail)

    def step(self, viewer: Viewer) -> Step:
        now = self.offer("now", _("Mark this moment"), partial(mark_with_note, self.flow))
        return self.listed(
            self.game.table.workshop.moments,
            partial(self._entry, may_list_notes([self.session], viewer)),
            _("Marked moments"),
            _("They come back in the debrief and in the report."),
            *([] if self.state.finished else [now]),
            empty=_("None yet. During play, mark whatever is worth talking about later."),
        )
