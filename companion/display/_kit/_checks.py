"""The state of the kit, with a test of the buzzers and the sound."""

import textwrap
from collections.abc import Hashable
from typing import TYPE_CHECKING

from companion._i18n import _
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._box import Box
from companion.display._controls import Action, Choice
from companion.display._kit._buzzers import TICK, AssignPage, BuzzerPage
from companion.display._kit._camera import CameraPage
from companion.display._kit._checkup import Checkup, Finding
from companion.display._screen import Page
from companion.display._ui import GAP, Ui
from companion.engine import FAMILIES
from companion.kit import summary

if TYPE_CHECKING:
    from companion.display._app import App

_EVERY_S = 0.5
_MARKS: dict[str, art.Picture] = {
    "works": (art.badge, "yes", theme.LEAF),
    "absent": (art.badge, "minus", theme.EDGE),
    "fault": (art.badge, "no", theme.CLAY),
}
_KIT = ("camera", "gpio", "serial", "joystick")


class KitPage(BuzzerPage):
    """With `begin`, it is the last step of setting a game up."""

    name = "kit"

    def __init__(self, app: "App", begin: Action | None = None) -> None:
        super().__init__(app)
        self._begin = begin
        self._checkup = Checkup(app)
        self._looked_at = app.room.clock()
        self.findings = self._checkup.findings(self._looked_at)

    def tick(self, now: float) -> None:
        super().tick(now)
        if now - self._looked_at >= _EVERY_S:
            self._looked_at, self.findings = now, self._checkup.findings(now)

    def watch(self) -> Hashable:
        return super().watch(), self.findings

    def _open(self, page: type[Page]) -> None:
        self.on_leave()
        self.app.push(page(self.app))

    def _test_sound(self) -> None:
        if self.app.room.settings.muted:
            self.app.toggle_mute()
        self.app.chime("fanfare")
        self.app.say(_("A fanfare is playing. If you hear nothing, check the TV's volume."))

    def _verdict(self) -> str:
        if faults := [finding.check for finding in self.findings if finding.verdict == "fault"]:
            return summary(faults)
        if any(finding.check.ok and finding.check.name in _KIT for finding in self.findings):
            return f"{TICK} {_('Ready to play.')}"
        return f"{TICK} {_('Ready to play: the keyboard does it all.')}"

    def _draw_finding(self, ui: Ui, box: Box, finding: Finding) -> None:
        check, fault = finding.check, finding.verdict == "fault"
        ui.framed(box, theme.WHITE, theme.MARIGOLD if fault else theme.SAND, 5 if fault else 2)
        mark, rest = box.inset(12, 5).left(44, 12)
        title, rest = rest.left(190, 10)
        ui.picture(_MARKS[finding.verdict], mark.centre, 44)
        ui.text(check.title, title, theme.NOTE, face="heavy", narrow=True)
        # Where there is no room for both, the cause gives way to the cure.
        for length in (400, 120, 60, 1):
            text = f"{textwrap.shorten(check.detail, length, placeholder='…')} {check.fix}".strip("… ")
            if not ui.fit(text, rest, theme.NOTE).clipped:
                break
        ui.text(text, rest, theme.NOTE, theme.INK if fault else theme.MUTED)

    def draw(self, ui: Ui) -> None:
        hint = _("Each family: try your buzzer, or the key on your card.")
        body, foot = self.frame(
            ui, _("Buzzers and camera"), f"{_('Step 3 of 3.')} {hint}" if self._begin else hint
        )
        verdict, body = body.top(72, 10)
        ui.text(self._verdict(), verdict, theme.HEADLINE, face="heavy", narrow=True)
        rows = -(-len(self.findings) // 2)
        parts, cards = body.bottom(min(rows * 112, 376) - 8, GAP)
        for family, box in enumerate(cards.middle(cards.w, 420).columns(len(FAMILIES), GAP)):
            self.card(ui, box, family, f"{TICK} {_('It works')}" if family in self.heard else _("Try it"))
        for finding, box in zip(self.findings, parts.grid(len(self.findings), 2, 8), strict=True):
            self._draw_finding(ui, box, finding)
        muted = self.app.room.settings.muted
        choices = [
            Choice(_("Assign buzzers"), lambda: self._open(AssignPage), "1", tag="assign"),
            Choice(_("Camera"), lambda: self._open(CameraPage), "2", tag="camera"),
            Choice(_("Turn sound on") if muted else _("Test the sound"), self._test_sound, "3", tag="sound"),
        ]
        if self._begin:
            choices += [self.back_choice(), Choice(_("Play!"), self._begin, default=True, tag="next")]
        else:
            choices.append(Choice(_("Back"), self.back, "esc", default=True, tag="back"))
        ui.footer(foot, choices)
