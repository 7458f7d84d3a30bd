"""The doctor's bundle, saved on a USB stick or in the data folder."""

import tempfile
from functools import partial
from pathlib import Path

from companion._i18n import L_, Text, _
from companion.kit import Stick, can_open_files, check_phones, open_path, save_to_stick, write_bundle
from companion.screens._sticks import with_stick
from companion.screens.checkup._checks import ChecksScene
from companion.ui import Choices, JobResult, Step, Viewer, Words, wait_for

_NAME = "de-par-en-par-ayuda.zip"


def _saved(detail: Text) -> JobResult:
    return JobResult("bundle-saved", L_("Get help"), detail)


class GetHelp(ChecksScene):
    name = "bundle"
    _saved_here = False

    def _write(self, folder: Path) -> Path:
        checks = [check for check, works in self.checks.findings if works != "pending"]
        write_bundle(folder / _NAME, self.computer.data_dir, [*checks, check_phones()])
        return folder / _NAME

    def _to_stick(self, stick: Stick) -> JobResult:
        with tempfile.TemporaryDirectory() as folder:
            [name] = save_to_stick(stick, [self._write(Path(folder))])
        return _saved(L_("Saved as {name}. The USB stick is safe to pull.", name=name))

    def _to_folder(self) -> JobResult:
        path, self._saved_here = self._write(self.computer.data_dir), True
        return _saved(L_("Done. The file is {path}", path=path))

    def step(self, viewer: Viewer) -> Step:
        here = partial(wait_for, self.flow, L_("Gathering it…"), self._to_folder)
        places = [
            self.offer("computer", _("Save on this computer"), here, number=1),
            self.offer(
                "stick", _("Save on the USB stick"), partial(with_stick, self.flow, self._to_stick), number=2
            ),
        ]
        if self._saved_here and can_open_files():
            show = partial(
                self.flow.in_background, partial(open_path, self.computer.data_dir), lambda _nothing: None
            )
            places.append(self.offer("open", _("Open the folder"), show))
        about = _(
            "It holds versions, devices, checks, settings, the log and any tray photos that you chose to "
            "keep. It holds no saved game and no players' names. Nothing is sent by itself."
        )
        title = Words(_("One file to send to whoever is helping you"), "heading")
        return Step(
            title=_("Get help"),
            body=(title, Words(about), Words(""), Choices(tuple(places), columns=2)),
            offers=(self.done(),),
        )
