"""The doctor's checks while the program runs, and their page. Nothing is opened or waited for."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from companion._i18n import _, language
from companion._signs import sign
from companion.buttons import raspberry_pi_model
from companion.computer import ComputerFlow, ComputerScene, Speaker
from companion.kit import Check, check_buzzers, check_power, check_settings, check_sound, check_storage
from companion.ui import Rows, Step, Viewer, clipped

if TYPE_CHECKING:
    from companion.dice_vision import DiceCamera

_EVERY_S, _SLOW_EVERY_S = 0.5, 5.0
_LONGEST_DETAIL = 130


class Finding(NamedTuple):
    """`works` names its picture. A part that is merely `absent` is no fault: the keyboard does its job."""

    check: Check
    works: Literal["yes", "no", "absent", "pending"]


def _judged(check: Check, expected: bool) -> Finding:
    return Finding(check, "yes" if check.ok else "no" if expected else "absent")


def camera_finding(camera: "DiceCamera | None") -> Finding:
    status = camera.status if camera else "off"
    if status == "ok":
        return Finding(Check("camera", True, _("It gives a picture, and will read the dice.")), "yes")
    if status == "lost":
        fix = _("Check its cable; it comes back by itself. Meanwhile the dice are typed.")
        return Finding(Check("camera", False, _("The picture has stopped."), fix), "no")
    fix = (
        _("The dice are typed. If you have a webcam, plug it in.")
        if status == "searching"
        else _("The dice are typed, or rolled on the screen.")
    )
    return Finding(Check("camera", False, _("There is no camera."), fix), "absent")


def sound_check(speaker: Speaker | None) -> Check:
    if speaker and speaker.output:  # With the mixer open, the check opens nothing.
        return check_sound()
    fix = _("Switch on the TV or plug in speakers; every sound also shows on the screen.")
    return Check("sound", False, _("There is no sound."), fix)


def _slow_findings(data_dir: Path) -> tuple[Finding, ...]:
    checks = (
        check_storage(data_dir),
        check_settings(data_dir),
        *([check_power()] if raspberry_pi_model() else []),
    )
    return tuple(_judged(check, expected=True) for check in checks)


class Checks:
    """`findings` are in the doctor's order, and in the room's language.

    In lockstep only the room's own devices are looked at, as the computer differs from run to run.
    """

    def __init__(self, flow: ComputerFlow) -> None:
        self._flow = flow
        self.findings: tuple[Finding, ...] = ()
        self._slow: tuple[Finding, ...] = ()
        self._looked_at = self._asked_at = float("-inf")
        self._language = language()

    def refresh(self, now: float) -> None:
        """Cheap to call on every frame."""
        if self._language != language():
            self._language, self._looked_at, self._asked_at = language(), float("-inf"), float("-inf")
        if now - self._looked_at < _EVERY_S:
            return
        computer, self._looked_at = self._flow.computer, now
        present = {status.kind for status in computer.buzzers.status()}
        wired = [_judged(check, check.name in present) for check in check_buzzers(computer.buzzers.status())]
        self.findings = camera_finding(computer.camera), *wired
        if computer.loop.lockstep:
            return
        if now - self._asked_at >= _SLOW_EVERY_S:
            self._asked_at = float("inf")  # until it answers: a disk may hang
            self._flow.in_background(lambda: _slow_findings(computer.data_dir), self._answered)
        names = ("storage", "settings", "power") if raspberry_pi_model() else ("storage", "settings")
        slow = self._slow or [Finding(Check(name, True, _("Checking…")), "pending") for name in names]
        screen = Finding(
            Check("display", True, computer.window.description if computer.window else ""), "yes"
        )
        self.findings = screen, _judged(sound_check(computer.speaker), expected=False), *self.findings, *slow

    def _answered(self, findings: tuple[Finding, ...]) -> None:
        self._slow, self._asked_at = findings, self._flow.computer.clock()


class ChecksScene(ComputerScene):
    """It keeps the checks up to date while it is on top."""

    def __init__(self, flow: ComputerFlow, checks: Checks | None = None) -> None:
        super().__init__(flow)
        self.checks = checks or Checks(flow)

    def tick(self, now: float) -> None:
        self.checks.refresh(now)


class CheckList(ChecksScene):
    """Each check in full: what was found, and the cure."""

    name = "kit-checks"

    def watch(self) -> tuple[Finding, ...]:
        return self.checks.findings

    def _row(self, finding: Finding) -> tuple[str, str]:
        check = finding.check
        detail = clipped(check.detail.replace(f"{self.computer.data_dir}{os.sep}", ""), _LONGEST_DETAIL)
        return f"{sign(finding.works)} {check.title}", f"{detail}\n{check.fix}".strip()

    def step(self, viewer: Viewer) -> Step:
        return Step(
            title=_("The checks"),
            body=(Rows(tuple(map(self._row, self.checks.findings)), (2, 9)),),
            offers=(self.back(default=True),),
            note=_("Plug something in and it shows here by itself."),
        )
