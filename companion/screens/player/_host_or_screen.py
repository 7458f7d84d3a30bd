"""A table's host or screen, before its table opens. A host first has a one-minute lesson."""

from functools import partial

from companion._i18n import N_, _
from companion.screens.player._joining import VisitorScene
from companion.ui import Step, Viewer, Words

_LESSON = (
    N_("You do not play. Your phone asks one thing at a time: read it out, and enter what is decided."),
    N_("The pink button is the usual way on. Players who have phones buzz, answer and buy on them."),
    N_("Answers and secrets show only to you, in a dark box. Keep your phone to yourself."),
    N_("A mistake? Tap «Undo». A doubt? Tap «Rule». Anything else is in «Menu»."),
    N_("The facilitator starts, pauses and ends all tables together. Raise your hand if you are stuck."),
)


class HostOrScreen(VisitorScene):
    name = "helper"

    def step(self, viewer: Viewer) -> Step:
        workshop = self.workshop
        guest = workshop.guests[self.phone]
        number = guest.host or guest.screen
        title = _("You host table {n}", n=number) if guest.host else _("Table {n}", n=number)
        if guest.host and not guest.taught:
            got_it = self.offer("next", _("Got it"), partial(setattr, guest, "taught", True), default=True)
            lines = tuple(Words(f"{n}. {_(line)}") for n, line in enumerate(_LESSON, 1))
            return Step(name="lesson", kicker=_("In one minute"), title=title, body=lines, offers=(got_it,))
        if workshop.tables:
            wait = _("This game does not need it. Talk to the facilitator.")
        elif guest.host:
            wait = _("Go to that table. This phone becomes its remote when the game begins.")
        else:
            wait = _("Put this screen where that table can see it, and keep it from going to sleep.")
        return Step(title=title, body=(Words(wait, "card", ("gate",)),), offers=(self.leave(_("Cancel")),))
