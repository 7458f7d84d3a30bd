"""The check-up's first page: what works, a test of the buzzers, and the way to each part's own page."""

from collections.abc import Hashable

from companion._i18n import _
from companion._signs import family_label, milliseconds, sign
from companion.buttons import Pressed, Signal
from companion.computer import ComputerFlow
from companion.kit import summary
from companion.screens.checkup._bundle import GetHelp
from companion.screens.checkup._buzzers import TICK, AssignBuzzers, BuzzerPage
from companion.screens.checkup._camera import AimCamera
from companion.screens.checkup._checks import CheckList, ChecksScene
from companion.screens.checkup._screen import ScreenSettings
from companion.screens.checkup._sound import SoundTest
from companion.ui import Action, Choices, Group, Step, Viewer, Words, numbered

_KIT = ("camera", "gpio", "serial", "joystick")
_RACE_S = 1.0  # presses this close to the first one are a race
_TIE_MS = 0.1


class CheckUp(BuzzerPage, ChecksScene):
    """With `begin`, it is the last step of setting a game up."""

    name = "kit"

    def __init__(self, flow: ComputerFlow, begin: Action | None = None) -> None:
        super().__init__(flow)
        self._begin = begin
        self._race: dict[int, float] = {}

    def watch(self) -> Hashable:
        return super().watch(), self.checks.findings

    def on_signal(self, signal: Signal) -> bool:
        if isinstance(signal, Pressed):
            if self._race and signal.at - min(self._race.values()) > _RACE_S:
                self._race = {}
            self._race.setdefault(signal.seat, signal.at)
        return super().on_signal(signal)

    def _assign(self) -> None:
        self.lit_until, self._race = {}, {}  # They were of buttons that may now be another family's.
        self.flow.open(AssignBuzzers)

    def _verdict(self) -> tuple[str, str]:
        """Whether a game can be played, and a note."""
        findings = self.checks.findings
        if faults := [finding.check for finding in findings if finding.works == "no"]:
            named = (check for name in ("storage", "power") for check in faults if check.name == name)
            worst = next(named, faults[0])  # the one that the summary speaks of
            return summary(faults), f"{sign('no')} {worst.title}: {worst.fix}"
        if any(finding.works == "yes" and finding.check.name in _KIT for finding in findings):
            return f"{TICK} " + _("Ready to play."), _("The keyboard stands in for any part that is missing.")
        verdict = _("Ready to play. No kit is needed.")
        return f"{TICK} {verdict}", _("The keys are the buzzers, and the dice are typed.")

    def _gaps_ms(self) -> dict[int, float]:
        """How far behind the first each family in the last race was, in their order."""
        first, order = min(self._race.values(), default=0.0), sorted(self._race, key=self._race.__getitem__)
        return {family: (self._race[family] - first) * 1000 for family in order}

    def _status(self, family: int) -> str:
        gaps = self._gaps_ms()
        if len(gaps) < 2 or family not in gaps:
            return TICK + " " + _("It works") if family in self.lit_until else _("Try it")
        if gaps[family] >= _TIE_MS:
            return f"+{milliseconds(gaps[family])} ms"
        return _("Tie") if sum(gap < _TIE_MS for gap in gaps.values()) > 1 else _("First!")

    def _race_text(self) -> str:
        if self.computer.buzzers.stuck:
            return _("A buzzer is stuck: free it or unplug it. Meanwhile its family uses its key.")
        if len(gaps := self._gaps_ms()) < 2:
            return _("Each family: try your buzzer or your key. Press together to see who is first.")
        (winner, _lead), (_second, margin), *_rest = gaps.items()
        if margin < _TIE_MS:
            return _("A tie. In a game, families take turns at winning ties.")
        return _(
            "{family}: first by {ms} ms.", family=family_label(self.state, winner), ms=milliseconds(margin)
        )

    def step(self, viewer: Viewer) -> Step:
        verdict, note = self._verdict()
        marks = [
            self.opens(f"check:{check.name}", check.title, CheckList, self.checks, picture=(works,))
            for check, works in self.checks.findings
        ]
        widths = tuple(max(map(len, mark.label.split())) + 6 for mark in marks)
        pages = (
            self.offer("assign", _("Assign buzzers"), self._assign),
            self.opens("camera", _("Aim the camera"), AimCamera),
            self.opens("sound", _("Test the sound"), SoundTest),
            self.opens("details", _("See the checks"), CheckList, self.checks),
            self.opens("screen", _("Screen and margin"), ScreenSettings),
            self.opens("bundle", _("Get help"), GetHelp, self.checks),
        )
        onward = [self.offer("continue", _("Play!"), self._begin, default=True)] if self._begin else []
        return Step(
            title=_("Screen, buzzers and camera"),
            kicker=_("Step 3 of 3. Everything here is optional.") if onward else "",
            body=(
                Words(verdict, "heading"),
                Group(tuple(Choices((mark,), "row") for mark in marks), widths),
                Words(self._race_text(), "caption"),
                self.cards(self._status),
                numbered(pages, style="row"),
            ),
            offers=(self.back(default=not onward), *onward),
            note=note,
        )
