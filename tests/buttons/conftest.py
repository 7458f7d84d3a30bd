import time

import pygame
import pytest

from companion.buttons import SCANCODES, Buzzers, MockBuzzerPins


class Bench:
    """A panel on mock pins and a virtual clock, stepped every millisecond."""

    def __init__(self):
        self.now = 100.0
        self.pins = MockBuzzerPins(self.clock)
        self.buzzers = Buzzers([self.pins.device], clock=self.clock)
        self.signals = []

    def clock(self):
        return self.now

    def add(self, *devices):
        self.buzzers = Buzzers([self.pins.device, *devices], clock=self.clock)

    def race(self, seats=range(4), ticket=1):
        self.buzzers.open_race(seats, ticket, self.now)

    def wait(self, ms):
        while True:
            stride = min(ms, 1)
            self.now += stride / 1000
            self.signals += self.buzzers.step(self.now)
            ms -= stride
            if ms <= 0:
                return

    def tap(self, *seats, ms=20):
        for seat in seats:
            self.pins.press(seat)
        self.wait(ms)
        for seat in seats:
            self.pins.release(seat)
        self.wait(40)

    def keys(self, *names, down=True, mod=0):
        kind = pygame.KEYDOWN if down else pygame.KEYUP
        events = [pygame.Event(kind, scancode=SCANCODES[name], mod=mod) for name in names]
        return self.buzzers.handle_pygame(events, self.now)

    def seen(self, kind):
        return [signal for signal in self.signals if isinstance(signal, kind)]

    def seats(self, kind):
        return [signal.seat for signal in self.seen(kind)]


@pytest.fixture
def bench():
    bench = Bench()
    yield bench
    bench.buzzers.close()


@pytest.fixture
def eventually():
    """Wait for another thread. The limit only ends a test that has already failed."""

    def wait(condition):
        limit = time.monotonic() + 60
        while not (result := condition()):
            assert time.monotonic() < limit, "it never happened"
            time.sleep(0.002)
        return result

    return wait
