"""The doctor's checks for a running screen: nothing is opened, and nothing is waited for."""

import threading
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from companion._i18n import _, language
from companion.buttons import raspberry_pi_model
from companion.kit import Check, check_buzzers, check_power, check_settings, check_sound, check_storage

if TYPE_CHECKING:
    from companion.dice_vision import DiceCamera
    from companion.display._app import App

_SLOW_EVERY_S = 5.0

Verdict = Literal["works", "absent", "fault"]


class Finding(NamedTuple):
    """A part that is merely `absent` is no fault: the keyboard does its job."""

    check: Check
    verdict: Verdict


def _judged(check: Check, expected: bool) -> Finding:
    return Finding(check, "works" if check.ok else "fault" if expected else "absent")


def camera_finding(camera: "DiceCamera | None") -> Finding:
    status = camera.status if camera else "off"
    if status == "ok":
        return Finding(Check("camera", True, _("It gives a picture, and will read the dice.")), "works")
    if status == "lost":
        fix = _("Check its cable; it comes back by itself. Meanwhile the dice are typed.")
        return Finding(Check("camera", False, _("The picture has stopped."), fix), "fault")
    fix = (
        _("The dice are typed. If you have a webcam, plug it in.")
        if status == "searching"
        else _("The dice are typed, or rolled on the screen.")
    )
    return Finding(Check("camera", False, _("There is no camera."), fix), "absent")


class Checkup:
    """The disk and the voltage can be slow to answer, so they are asked on a thread.

    In lockstep only the room's own devices are looked at, as the computer differs from run to run.
    """

    def __init__(self, app: "App") -> None:
        self._app = app
        self._slow: tuple[Finding, ...] = ()
        self._worker: threading.Thread | None = None
        self._asked = float("-inf"), language()

    def findings(self, now: float) -> tuple[Finding, ...]:
        room = self._app.room
        present = {status.kind for status in room.buzzers.status()}
        wired = [
            _judged(check, check.name in present)
            for check in check_buzzers(room.buzzers)
            if check.name != "gpio" or check.name in present
        ]
        if room.lockstep:
            return camera_finding(room.camera), *wired
        due = now - self._asked[0] >= _SLOW_EVERY_S or self._asked[1] != language()
        if due and not (self._worker and self._worker.is_alive()):
            self._asked = now, language()
            self._worker = threading.Thread(
                target=self._ask_the_computer, args=(room.data_dir,), name="checkup", daemon=True
            )
            self._worker.start()
        return camera_finding(room.camera), *wired, self._sound(), *self._slow

    def _sound(self) -> Finding:
        if self._app.speaker.working:  # With the mixer open, the check opens nothing.
            return _judged(check_sound(), expected=False)
        fix = _("Switch on the TV or plug in speakers; every sound also shows on the screen.")
        return Finding(Check("sound", False, _("There is no sound."), fix), "absent")

    def _ask_the_computer(self, data_dir: Path) -> None:
        checks = [check_storage(data_dir)]
        if not (settings := check_settings(data_dir)).ok:
            checks.append(settings)
        if raspberry_pi_model():
            checks.append(check_power())
        self._slow = tuple(_judged(check, expected=True) for check in checks)
