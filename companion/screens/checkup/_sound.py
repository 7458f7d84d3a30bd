"""Where the sound comes out: each output can be chosen and heard."""

from collections.abc import Hashable
from functools import partial

from companion._i18n import _
from companion.computer import ComputerFlow, ComputerScene
from companion.kit import SoundOutput, sound_outputs
from companion.screens.checkup._checks import sound_check
from companion.ui import Step, Viewer, Words, clipped, numbered

_LOOK_S = 2.0
_MOST_OUTPUTS = 10
_LONGEST_NAME = 70


class SoundTest(ComputerScene):
    """It plays as it opens, since most people only want to know that it works."""

    name = "sound"

    def __init__(self, flow: ComputerFlow) -> None:
        super().__init__(flow)
        self._choose(self.computer.settings.sound_output)

    def watch(self) -> Hashable:
        return self.computer.clock() // _LOOK_S

    def _choose(self, output: str | None) -> None:
        settings, speaker = self.computer.settings, self.computer.speaker
        if (settings.sound_output, settings.muted) != (output, False):
            self.computer.change_settings(sound_output=output, muted=False)
        if speaker and not (speaker.output and speaker.output.id == output):
            speaker.choose(output)
        self.computer.chime("fanfare")

    def step(self, viewer: Viewer) -> Step:
        chosen = self.computer.settings.sound_output
        in_use = self.computer.speaker.output if self.computer.speaker else None
        headline, cure = _("Did you hear the fanfare?"), _("If not, turn the TV up or try another output.")
        if not in_use:
            headline, cure = (check := sound_check(None)).detail, check.fix
        elif chosen and in_use.id != chosen:
            headline, cure = _("The chosen output does not answer."), _("Plug it in, or choose another.")
        named = [output for output in sound_outputs() if output.id]
        automatic = next(
            (output.name for output in named if in_use and not chosen and output.id == in_use.id), ""
        )
        offers = tuple(
            self.offer(
                f"output:{n}",
                clipped(output.name, _LONGEST_NAME),
                partial(self._choose, output.id),
                detail="" if output.id else automatic or _("The TV on a Pi; elsewhere, what the system uses"),
                selected=output.id == chosen,
            )
            for n, output in enumerate([SoundOutput(None, _("Automatic")), *named][:_MOST_OUTPUTS], 1)
        )
        again = self.offer("replay", _("Play it again"), partial(self._choose, chosen))
        return Step(
            title=_("Sound"),
            body=(
                Words(headline, "heading"),
                Words(cure, "note"),
                numbered(offers, columns=1 + (len(offers) > 4), rows=5),
            ),
            offers=(again, self.done()),
            note=_("Every sound also shows on the screen."),
        )
