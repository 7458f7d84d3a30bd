"""Whom the workshop is for, who leads it, and when."""

import datetime
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from companion._i18n import L_, N_, _
from companion.computer import Computer, ComputerFlow, ComputerScene
from companion.debrief import date_text, month_names, usual_objective
from companion.kit import clock_is_trusted
from companion.screens.debrief._letterhead import LogoPage, remember, remembered
from companion.screens.debrief._polls import PollsPage, answered_text
from companion.table import Details
from companion.ui import AskText, Choices, Flow, Offer, Scene, Step, Viewer, shortened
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

    def _close(self, date: datetime.date | None) -> None:
        self.flow.pop()
        self._accept(date)

    def _done(self) -> None:
        if self.year < _YEARS[0]:
            return self.flow.say(L_("Type the year with its four digits."))
        try:
            date = datetime.date(self.year, self.month, self.day)
        except ValueError:
            return self.flow.say(L_("That month has no day {day}.", day=self.day))
        return self._close(date)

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
                self.offer("no-date", _("No date"), partial(self._close, None)),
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

    def _for_the_first_page(self, first: int) -> list[Offer]:
        details = self._details()
        objective = details.objective or usual_objective()
        ask = partial(
            AskText,
            title=L_("The objective"),
            text=objective,
            limit=Details.LONGEST_OBJECTIVE,
            accept=lambda text: self._change("objective", "" if text == usual_objective() else text),
        )
        logo = partial(LogoPage, has_one=bool(details.logo), keep=partial(self._change, "logo"))
        offers = [
            self.opens("objective", _("The objective"), ask, detail=shortened(objective, 80), number=first),
            self.opens(
                "logo", _("Your logo"), logo, detail=_("Yes") if details.logo else "—", number=first + 1
            ),
        ]
        if self._polls:
            polls, detail = partial(PollsPage, polls=self._polls), answered_text(self._polls, "before")
            offers.append(self.opens("polls", _("The polls"), polls, detail=detail, number=first + 2))
        return offers

    def _text(self, field: str, number: int) -> Offer:
        text, label = getattr(self._details(), field), L_(_TEXTS[field])
        ask = partial(
            AskText, title=label, text=text, limit=Details.LONGEST, accept=partial(self._change, field)
        )
        return self.opens(field, str(label), ask, detail=text or "—", number=number)

    def step(self, viewer: Viewer) -> Step:
        offers, date = [self._text(field, n) for n, field in enumerate(self._fields, 1)], self._details().date
        ask = partial(DateQuestion, date=date, accept=partial(self._change, "date"))
        offers.append(
            self.opens(
                "date", _("Date"), ask, detail=date_text(date) if date else "—", number=len(offers) + 1
            )
        )
        offers += self._for_the_first_page(len(offers) + 1)
        return Step(
            kicker=_("They head the report. All are optional, and can be changed later."),
            title=_("The workshop's details"),
            body=(Choices(tuple(offers), columns=2),),
            offers=(self.done(),),
        )
