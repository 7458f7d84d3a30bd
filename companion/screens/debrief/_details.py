"""Whom the workshop is for, who leads it, and when."""

import datetime
from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from companion._i18n import L_, N_, _
from companion.computer import Computer, ComputerFlow, ComputerScene
from companion.debrief import date_text, month_names, usual_objective
from companion.kit import clock_is_trusted
from companion.screens.debrief._letterhead import LogoPage, remember, remembered
from companion.screens.debrief._polls import PollsPage, answered_text
from companion.table import Details
from companion.ui import AskText, Flow, Offer, Scene, Step, Viewer, numbered, shortened
from companion.workshop import Polls

_TEXTS = {
    "title": N_("The workshop's title"),
    "client": N_("Client or school"),
    "table": N_("This table's name"),
    "facilitator": N_("Who facilitates"),
}
_YEARS = (2020, 2099)


def first_details(computer: Computer) -> Details:
    """With the last facilitator's name and logo; dated today, if the computer knows what day it is."""
    return replace(remembered(computer), date=datetime.date.today() if clock_is_trusted() else None)


def details_gist(details: Details) -> str:
    date = date_text(details.date) if details.date else ""
    return " · ".join(filter(None, (details.table, details.client or details.title, date)))


class DateQuestion(Scene):
    """The month goes by its name, so that no order of numbers can be mistaken. It closes before `accept`."""

    name = "date"

    def __init__(
        self, flow: Flow, date: datetime.date | None, accept: Callable[[datetime.date | None], object]
    ) -> None:
        super().__init__(flow)
        start = date or datetime.date.today()
        self._doubtful, self._accept = not date and not clock_is_trusted(), accept
        self.day, self.month, self.year = start.day, start.month, min(max(start.year, _YEARS[0]), _YEARS[1])

    def _done(self) -> None:
        if self.year < _YEARS[0]:
            return self.flow.say(L_("Type the year with its four digits."))
        try:
            date = datetime.date(self.year, self.month, self.day)
        except ValueError:
            return self.flow.say(L_("That month has no day {day}.", day=self.day))
        return self.flow.pop(partial(self._accept, date))

    def step(self, viewer: Viewer) -> Step:
        months = list(enumerate(month_names(), 1))
        return Step(
            kicker=_("This computer is not sure what day it is. The date goes on the report.")
            if self._doubtful
            else _("The date goes on the report."),
            title=_("What day is the workshop?"),
            body=(
                self.number("day", _("Day"), self.day, (1, 31), self.setter("day")),
                self.pick("month", _("Month"), months, self.month, self.setter("month")),
                self.number("year", _("Year"), self.year, _YEARS, self.setter("year")),
            ),
            offers=(
                self.back(),
                self.closes("no-date", _("No date"), partial(self._accept, None)),
                self.offer("accept", _("Accept"), self._done, default=True),
            ),
        )


class DetailsPage(ComputerScene):
    """Each change goes to `keep` at once. Set-up gives it the `polls` too, and so does a whole `room`."""

    name = "details"

    def __init__(
        self,
        flow: ComputerFlow,
        details: Callable[[], Details],
        keep: Callable[[Details], object],
        polls: Polls | None = None,
        *,
        room: bool = False,
    ) -> None:
        super().__init__(flow)
        self._details, self._keep, self._polls = details, keep, polls
        self._fields = [field for field in _TEXTS if not (room and field == "table")]

    def _change(self, field: str, value: object) -> None:
        self._keep(replace(self._details(), **{field: value}))
        if field in ("facilitator", "logo"):
            remember(self.flow, field, self._details())

    def _set_objective(self, text: str) -> None:
        self._change("objective", "" if text == usual_objective() else text)

    def _offers(self) -> Iterator[Offer]:
        details = self._details()
        for field in self._fields:
            text, label, keep = getattr(details, field), L_(_TEXTS[field]), partial(self._change, field)
            yield self.opens(
                field, str(label), AskText, label, text, Details.LONGEST, keep, detail=text or "—"
            )
        date, keep = date_text(details.date) if details.date else "—", partial(self._change, "date")
        yield self.opens("date", _("Date"), DateQuestion, details.date, keep, detail=date)
        text, label = details.objective or usual_objective(), L_("The objective")
        asking = label, text, Details.LONGEST_OBJECTIVE, self._set_objective
        yield self.opens("objective", str(label), AskText, *asking, detail=shortened(text, 80))
        logo, keep = bool(details.logo), partial(self._change, "logo")
        yield self.opens("logo", _("Your logo"), LogoPage, logo, keep, detail=_("Yes") if logo else "—")
        if polls := self._polls:
            yield self.opens("polls", _("The polls"), PollsPage, polls, detail=answered_text(polls, "before"))

    def step(self, viewer: Viewer) -> Step:
        return Step(
            kicker=_("They head the report. All are optional, and can be changed later."),
            title=_("The workshop's details"),
            body=(numbered(self._offers(), columns=2),),
            offers=(self.done(),),
        )
