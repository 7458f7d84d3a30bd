"""The facilitator's side of the polls: their wording, a show of hands, and closing the one after."""

from functools import partial

from companion._i18n import L_, Ln_, _, ngettext
from companion.debrief import POLL_QUESTIONS, poll_options, poll_text
from companion.table import ASKED, FEWEST, NOBODY, PollResults, When
from companion.ui import Action, AskText, Flow, Offer, Scene, Step, Viewer, Words, numbered
from companion.workshop import Polls

_MOST_HANDS = 200


def with_poll_closed(flow: Flow, polls: Polls, proceed: Action) -> None:
    """For whatever needs the answers to the last poll, which are in no report while it is open."""

    def close() -> None:
        polls.close()
        proceed()

    people = polls.box("after").totals.people
    if not polls.awaits_closing:
        if people and polls.is_open("after"):
            few = L_("It is in no report until {n} people have answered. It stays open.", n=FEWEST)
            flow.confirm(L_("Go on without the last poll?"), few, proceed)
        else:
            proceed()
        return
    missing = polls.invited("after") - people
    detail = Ln_(
        "{n} person has not answered. Once the totals are shown, nobody else can.",
        "{n} people have not answered. Once the totals are shown, nobody else can.",
        missing,
    )
    flow.confirm(L_("Close the poll?"), detail, close)


class ShowOfHands(Scene):
    """One question after another. Each count is kept as it is entered."""

    name = "hands"

    def __init__(self, flow: Flow, polls: Polls, when: When) -> None:
        super().__init__(flow)
        self._polls, self._when, self._place = polls, when, 0

    def _count(self, question: str, option: int, hands: int) -> None:
        counts = self._polls.box(self._when).totals.hands.get(question, NOBODY)
        a, b, c, d, e = (hands if n == option else count for n, count in enumerate(counts))
        self._polls.count_hands(self._when, question, (a, b, c, d, e))

    def step(self, viewer: Viewer) -> Step:
        questions, place = ASKED[self._when], self._place
        question, turn = questions[place], self.setter("_place")
        counts = self._polls.box(self._when).totals.hands.get(question, NOBODY)
        fields = (
            self.number(f"hands:{n}", label, counts[n], (0, _MOST_HANDS), partial(self._count, question, n))
            for n, label in enumerate(poll_options(question))
        )
        last = place == len(questions) - 1
        return Step(
            about=question,
            kicker=_(
                "Count the hands of those who did not answer on a phone. It takes {n} or more.", n=FEWEST
            ),
            title=_("A show of hands"),
            body=(Words(poll_text(question, self._polls.wording), "card"), *fields),
            offers=(
                self.offer("back", _("Previous"), partial(turn, place - 1)) if place else self.back(),
                self.offer(
                    "next",
                    _("Done") if last else _("Next"),
                    self.flow.pop if last else partial(turn, place + 1),
                    default=True,
                ),
            ),
            note=f"{place + 1} / {len(questions)}",
        )


def answered_text(polls: Polls, when: When) -> str:
    count = polls.box(when).totals.answered
    return (
        ngettext("{n} person has answered", "{n} people have answered", count)
        if count
        else _("No answer yet")
    )


class PollsPage(Scene):
    name = "polls"

    def __init__(self, flow: Flow, polls: Polls) -> None:
        super().__init__(flow)
        self._polls = polls

    def _keep(self, question: str, text: str) -> None:
        if self._may_reword():
            self._polls.reword(question, "" if text == poll_text(question, {}) else text)

    def _may_reword(self) -> bool:
        if not self._polls.may_reword:
            self.flow.say(L_("People have answered these words, so they cannot change."))
        return self._polls.may_reword

    def _reword(self, question: str) -> None:
        hint = (
            L_("It is set beside how often families joined a Coperacha. Empty, it is the usual one.")
            if question == "prediction"
            else L_("People say how far they agree with it. Empty, it is the usual one.")
        )
        if self._may_reword():
            text, keep = poll_text(question, self._polls.wording), partial(self._keep, question)
            self.flow.open(AskText, L_("The poll's words"), text, PollResults.LONGEST, keep, hint)

    def _question(self, question: str) -> Offer:
        asked = question in ASKED["before"], question in ASKED["after"]
        when = _("Before and after") if all(asked) else _("Before") if asked[0] else _("After")
        text, reword = poll_text(question, self._polls.wording), partial(self._reword, question)
        return self.offer(f"question:{question}", when, reword, detail=text)

    def step(self, viewer: Viewer) -> Step:
        polls = self._polls
        offers = [self.opens("hands-before", _("Hands, before"), ShowOfHands, polls, "before")]
        if polls.games_are_over:
            offers.append(self.opens("hands-after", _("Hands, after"), ShowOfHands, polls, "after"))
        elif not polls.may_reword and not polls.box("before").closed:
            detail = L_("Everyone is asked again, and the words can be changed.")
            question = L_("Erase the poll's answers?")
            offers.append(self.asks("erase", _("Erase the answers"), question, detail, polls.start_again))
        return Step(
            kicker=_("Phones ask them in the lobby and after the debrief. Choose one to reword it."),
            title=_("The polls"),
            body=(numbered(map(self._question, POLL_QUESTIONS), columns=1),),
            offers=(*offers, self.done()),
        )
