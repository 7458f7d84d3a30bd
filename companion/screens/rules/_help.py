"""The rule behind the present step, and all the others an offer away."""

from functools import partial

from companion._i18n import N_, _
from companion._teaching import TOPICS, Ours, key_meanings
from companion.computer import ComputerFlow, ComputerScene
from companion.ui import Choices, Figure, Step, Viewer

_TITLES = {
    **{subject: topic.title for subject, topic in TOPICS.items()},
    "symbols": N_("The board's symbols"),
    "keys": N_("The keys"),
}
SUBJECTS = tuple(_TITLES)


class RulePage(ComputerScene):
    name = "rule"

    def __init__(self, flow: ComputerFlow) -> None:
        super().__init__(flow)
        self.topic, self._listing = flow.topic, False

    def _open(self, subject: str) -> None:
        self.topic, self._listing = subject, False

    def _contents(self) -> Step:
        offers = tuple(
            self.offer(
                f"subject:{subject}", _(title), partial(self._open, subject), default=subject == self.topic
            )
            for subject, title in _TITLES.items()
        )
        back = self.offer("back", _("Back"), partial(self._open, self.topic))
        return Step(
            name="rule-contents", title=_("All the rules"), body=(Choices(offers, columns=3),), offers=(back,)
        )

    def step(self, viewer: Viewer) -> Step:
        if self._listing:
            return self._contents()
        place, note = SUBJECTS.index(self.topic), ""
        if topic := TOPICS.get(self.topic):
            lines = tuple((line, isinstance(line, Ours)) for line in topic.lines(self.state))
            source = (
                _("Rulebook {section}", section=topic.section) if topic.section else _("Not in the rulebook")
            )
            words = "\n".join([*(line + " *" * ours for line, ours in lines), source])
            figure = Figure("rule", (topic.illustration, source, lines), words)
            note = _("* Our ruling, or a house rule.") if any(ours for _line, ours in lines) else ""
        elif self.topic == "keys":
            keys = key_meanings(self.computer.buzzers.key_names)
            figure = Figure("keys", keys, "\n".join(f"{key}: {meaning}" for key, meaning in keys.items()))
        else:
            figure = Figure("symbols", None, _("This page is on the TV."))
        return Step(
            title=f"{_(_TITLES[self.topic])}  ({place + 1}/{len(SUBJECTS)})",
            body=(figure,),
            offers=(
                self.offer("contents", _("Contents"), partial(setattr, self, "_listing", True), number=1),
                self.offer("keys", _("Keys"), partial(self._open, "keys"), number=2),
                self.offer("previous", _("Previous"), partial(self._open, SUBJECTS[place - 1])),
                self.offer("next", _("Next"), partial(self._open, SUBJECTS[(place + 1) % len(SUBJECTS)])),
                self.back(default=True),
            ),
            note=note,
        )
