"""SDL's own virtual joysticks, plugged and pressed underneath pygame."""

import ctypes
from pathlib import Path

import pygame
import pytest

from companion.buttons import Assigned, Pressed, Won
from companion.buttons._joystick import JoystickBuzzers

MAPS = Path("/proc/self/maps")
pytestmark = pytest.mark.skipif(not MAPS.exists(), reason="finds pygame's SDL through /proc")


class Pads:
    def __init__(self, bench):
        self.bench = bench
        self.sdl = ctypes.CDLL(next(word for word in MAPS.read_text().split() if "/libSDL2-" in word))
        self.sdl.SDL_JoystickFromInstanceID.restype = ctypes.c_void_p

    def poll(self, ms=40):
        rest = self.bench.buzzers.handle_pygame(pygame.event.get(), self.bench.now)
        assert not [event for event in rest if pygame.event.event_name(event.type).startswith("Joy")]
        self.bench.wait(ms)

    def plug(self, settle_ms=300):
        instance = self.sdl.SDL_JoystickGetDeviceInstanceID(self.sdl.SDL_JoystickAttachVirtual(0, 2, 12, 0))
        self.poll(settle_ms)
        return instance

    def unplug(self, instance):
        instances = [self.sdl.SDL_JoystickGetDeviceInstanceID(i) for i in range(pygame.joystick.get_count())]
        self.sdl.SDL_JoystickDetachVirtual(instances.index(instance))
        self.poll()

    def set(self, instance, button, down):
        joystick = ctypes.c_void_p(self.sdl.SDL_JoystickFromInstanceID(instance))
        assert self.sdl.SDL_JoystickSetVirtualButton(joystick, button, down) == 0

    def tap(self, instance, *buttons):
        for down in (1, 0):
            for button in buttons:
                self.set(instance, button, down)
            self.poll()


@pytest.fixture
def pads(bench, english):
    pygame.quit()
    pygame.display.init()
    bench.add(JoystickBuzzers())
    bench.buzzers.start()
    yield Pads(bench)
    bench.buzzers.close()
    pygame.quit()


def joystick_status(bench):
    return [status.ok for status in bench.buzzers.status() if status.kind == "joystick"]


def test_an_arcade_encoder_plugged_in_mid_game_buzzes_in_wiring_order(pads, bench):
    assert joystick_status(bench) == []
    encoder = pads.plug()
    for button in (2, 7, 0):
        pads.tap(encoder, button)
    assert (bench.seats(Pressed), joystick_status(bench)) == ([2, 0], [True])


def test_buttons_of_one_poll_are_a_tie(pads, bench):
    encoder = pads.plug()
    for ticket in range(2):
        bench.race(ticket=ticket)
        pads.tap(encoder, 3, 0)
    assert sorted(bench.seats(Won)) == [0, 3]


def test_a_bouncing_button_is_one_press(pads, bench):
    encoder = pads.plug()
    for down in (1, 0, 1, 0, 1):
        pads.set(encoder, 1, down)
        pads.poll(5)
    assert bench.seats(Pressed) == [1]


def test_all_kinds_are_assigned_together_and_a_replugged_pad_keeps_its_seat(pads, bench):
    first, second = pads.plug(), pads.plug()
    presses = [lambda: pads.tap(second, 9), lambda: bench.tap(0), lambda: pads.tap(first, 9)]
    for seat, press in enumerate([*presses, lambda: bench.keys("P") or bench.wait(1)]):
        bench.buzzers.assign(seat)
        press()
    assert [signal.label for signal in bench.seen(Assigned)] == [
        "button 10 of USB controller 2",
        "button on GPIO 5",
        "button 10 of USB controller 1",
        "key P",
    ]
    pads.set(first, 9, 1)
    pads.poll()
    assert bench.buzzers.held(2)
    pads.unplug(first)
    assert joystick_status(bench) == [False] and not bench.buzzers.held(2)

    bench.signals.clear()
    again = pads.plug()
    pads.tap(again, 0)
    pads.tap(again, 9)
    pads.tap(second, 9)
    assert (bench.seats(Pressed), joystick_status(bench)) == ([2, 0], [True])


def test_a_button_that_is_down_as_its_pad_is_plugged_in_is_no_buzz(pads, bench):
    bench.race()
    pads.set(pads.plug(settle_ms=1), 0, 1)
    pads.poll()
    assert bench.signals == [] and bench.buzzers.held(0)
