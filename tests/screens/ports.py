"""Stand-ins for USB sticks, and for the computer's own programs."""

from dataclasses import replace

from companion.kit import Stick, _sticks
from companion.screens import _exporting


class Ports:
    """Sticks are folders, mounted only while they are in use. On a `desktop`, files are `opened`."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.plugged, self.mounted = folder, [], set()
        self.desktop, self.opened = False, []
        monkeypatch.setattr(_sticks, "volumes", lambda: self)
        monkeypatch.setattr(_exporting, "can_open_files", lambda: self.desktop)
        monkeypatch.setattr(_exporting, "open_path", self.opened.append)

    def plug(self, name="KINGSTON"):
        (self.folder / name).mkdir(parents=True)
        self.plugged.append(Stick(name, name, 16 * 10**9))
        return self.folder / name

    def sticks(self):
        return [
            replace(s, folder=self.folder / s.name) if s.name in self.mounted else s for s in self.plugged
        ]

    def mount(self, stick):
        self.mounted.add(stick.name)

    def release(self, stick):
        self.mounted.discard(stick.name)
        return True
