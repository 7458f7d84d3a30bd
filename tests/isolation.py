"""Keeps random and scripted presses away from the developer's own USB sticks and desktop."""

from types import SimpleNamespace

NO_PYGAME = ("screens", "session", "ui", "workshop")  # folders whose tests cannot import it


def unplug(monkeypatch):
    monkeypatch.setattr("companion.kit._sticks.volumes", lambda: SimpleNamespace(sticks=list))
    monkeypatch.setattr("companion.kit._desktop._launch", lambda path: False)
