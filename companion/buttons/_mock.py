"""Buzzers for demos and tests: gpiozero's mock pins under the real GPIO code."""

import time

from companion.buttons._device import Clock
from companion.buttons._gpio import DEFAULT_LAMP_PINS, DEFAULT_PINS, GpioBuzzers


class MockBuzzerPins:
    """Give `device` to `Buzzers`, then `press` and `release`; edges are stamped by `clock`.

    As on real pins, a press counts once it has lasted 3 ms, and a release once it has lasted 30 ms.
    """

    def __init__(self, clock: Clock = time.monotonic) -> None:
        from gpiozero.pins.mock import MockFactory, MockPin
        from gpiozero.pins.pi import PiPin

        class ClockedPin(MockPin):  # type: ignore[misc]
            def _call_when_changed(self) -> None:
                PiPin._call_when_changed(self, clock(), self.state)

        self.factory = MockFactory(revision="c04170", pin_class=ClockedPin)
        self.device = GpioBuzzers(pin_factory=self.factory, clock=clock)
        self.device.start()

    def press(self, seat: int) -> None:
        self.factory.pin(DEFAULT_PINS[seat]).drive_low()

    def release(self, seat: int) -> None:
        self.factory.pin(DEFAULT_PINS[seat]).drive_high()

    def lit(self, seat: int) -> bool:
        """Whether the lamp beside that button is lit at this instant."""
        return bool(self.factory.pin(DEFAULT_LAMP_PINS[seat]).state)
