"""The polls' words, and what their totals say."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass

from companion._i18n import N_, _
from companion.table import ASKED, PollResults

_QUESTIONS = {
    "prediction": N_("In this game, when a family asks the others for help, how often will they say yes?"),
    "trust": N_("I can trust most people to do their part."),
    "sharing": N_("Sharing what I have pays off in the end."),
    "asking": N_("I find it easy to ask for help."),
    "worth": N_("This workshop was worth my time."),
}
POLL_QUESTIONS = tuple(_QUESTIONS)
_OFTEN = (
    N_("Almost never"),
    N_("Less than half the time"),
    N_("About half the time"),
    N_("More than half the time"),
    N_("Almost always"),
)
_OFTEN_FROM = (20, 45, 56, 81)  # the percentage at which each option after the first comes true
_AGREEMENT = (
    N_("Strongly disagree"),
    N_("Disagree"),
    N_("Neither agree nor disagree"),
    N_("Agree"),
    N_("Strongly agree"),
)


def poll_text(question: str, wording: Mapping[str, str]) -> str:
    return wording.get(question) or _(_QUESTIONS[question])


def poll_options(question: str) -> tuple[str, ...]:
    return tuple(map(_, _OFTEN if question == "prediction" else _AGREEMENT))


def percent(part: int, whole: int) -> int:
    return int(100 * part / whole + 0.5) if whole else 0


def percent_text(part: int, whole: int) -> str:
    return _("{share}% ({n} of {all})", share=percent(part, whole), n=part, all=whole)


@dataclass(frozen=True)
class Answers:
    """How many chose each of the `options`. `when` says in words which poll it was."""

    when: str
    options: tuple[str, ...]
    counts: tuple[int, ...]

    @property
    def people(self) -> int:
        return sum(self.counts)

    @property
    def agreeing(self) -> int:
        return sum(self.counts[-2:])

    @property
    def agreement(self) -> str:
        return percent_text(self.agreeing, self.people)


@dataclass(frozen=True)
class Stance:
    """A statement, and the answers to it: before, after, or both."""

    text: str
    answers: tuple[Answers, ...]


@dataclass(frozen=True)
class Prediction:
    """`happened` is the option that came true; None if none did."""

    text: str
    answers: Answers
    happened: int | None
    outcome: str

    @property
    def gist(self) -> str:
        answers = self.answers
        most = max(answers.counts)
        chosen = (f"«{o}»" for o, count in zip(answers.options, answers.counts, strict=True) if count == most)
        answer = _(" or ").join(chosen)
        return _("Most predicted: {answer} ({n} of {all}).", answer=answer, n=most, all=answers.people)


def _answers(polls: PollResults, question: str) -> tuple[Answers, ...]:
    both = ((_("Before"), polls.before, ASKED["before"]), (_("After"), polls.after, ASKED["after"]))
    return tuple(
        Answers(when, poll_options(question), counts)
        for when, totals, asked in both
        if question in asked and any(counts := totals.showable().counts(question))
    )


def stances(polls: PollResults) -> tuple[Stance, ...]:
    found = (Stance(poll_text(each, polls.wording), _answers(polls, each)) for each in ASKED["after"])
    return tuple(stance for stance in found if stance.answers)


def prediction(polls: PollResults, yeses: int, invitations: int) -> Prediction | None:
    if not (answers := _answers(polls, "prediction")):
        return None
    text = poll_text("prediction", polls.wording)
    if not invitations:
        return Prediction(text, answers[0], None, _("In the game, nobody asked for a Coperacha."))
    outcome = _(
        "In the game, families said yes to a Coperacha {n} times out of {all} ({share}%).",
        n=yeses,
        all=invitations,
        share=percent(yeses, invitations),
    )
    return Prediction(text, answers[0], bisect_right(_OFTEN_FROM, percent(yeses, invitations)), outcome)


def turnout(polls: PollResults, tables: int) -> str:
    """How many answered, and what that is worth; empty if nobody's answers can be shown.

    `tables` are those that the report is about.
    """
    before, after = polls.before.showable(), polls.after.showable()
    if before.answered and after.answered:
        count = _("{n} people answered before and {m} after.", n=before.answered, m=after.answered)
    elif before.answered:
        count = _("{n} people answered, before the game only.", n=before.answered)
    elif after.answered:
        count = _("{n} people answered, after the debrief only.", n=after.answered)
    else:
        return ""
    if tables < polls.tables:
        count += " " + _("The polls are of the whole room, which had {n} tables.", n=polls.tables)
    if not (before.hands or after.hands):
        how = _("The answers are anonymous.")
    elif before.phones or after.phones:
        how = _("Some answered by a show of hands.")
    else:
        how = _("They answered by a show of hands.")
    return f"{count} {how} " + _("These are people's own reports, not proof of an effect.")
