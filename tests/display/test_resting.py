"""The window's loop does less while nothing happens, and is no slower to answer for it."""

import gc
from contextlib import closing

import pygame
import pytest

from companion.display import Window, key_events, start_video
from companion.editions import builtin_edition
from companion.rehearsal._rig import Rig

POLLS = 12


def polls_with_a_step(folder, monkeypatch, happen=lambda app: None, at=0):
    """`happen` comes about while the loop sleeps, before poll number `at`."""
    start_video()
    with closing(Rig(Window(size=(800, 480)), folder, builtin_edition(), 1)) as rig:
        app, step, slept, stepped = rig.app, rig.app.step, [], []

        def sleep(seconds):
            slept.append(seconds)
            if len(slept) == at:
                happen(app)
            app.running = len(slept) < POLLS
            return app._wake.is_set()

        pygame.event.clear()
        monkeypatch.setattr(gc, "freeze", lambda: None)
        monkeypatch.setattr(app._wake, "wait", sleep)
        monkeypatch.setattr(app, "step", lambda events: stepped.append(len(slept)) or step(events))
        app.run()
    return stepped


def test_a_screen_at_rest_is_worked_out_on_every_third_poll(tmp_path, monkeypatch):
    *_opening, first, second, third = polls_with_a_step(tmp_path, monkeypatch)
    assert (second - first, third - second) == (3, 3)


def press_a_key(app):
    for event in key_events("down"):
        pygame.event.post(event)


@pytest.mark.parametrize("happen", [press_a_key, lambda app: app.computer.loop.wake()], ids=["key", "thread"])
@pytest.mark.parametrize("at", [6, 7, 8])
def test_an_input_is_taken_at_the_very_next_poll(tmp_path, monkeypatch, happen, at):
    assert at in polls_with_a_step(tmp_path, monkeypatch, happen, at)
