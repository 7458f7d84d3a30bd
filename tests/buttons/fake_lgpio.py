"""As much of lgpio 0.2.2 as gpiozero uses. Tests copy it to `lgpio.py`, and append the Pi that they want."""

import os
from pathlib import Path

# The real one does this too, on import.
os.chdir(os.environ.get("LG_WD", "."))
Path(".lgd-nfy0").touch()

SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
_IS_OUT = 2

CHIPS = {}  # Each chip's label; None if it may not be opened.
BUSY = set()
LEVELS = {}
OPEN = []
CALLBACKS = []
_modes = {}


class error(Exception):
    def __str__(self):
        return repr(self.args[0])


def gpiochip_open(chip):
    if not CHIPS.get(chip):
        raise error("can not open gpiochip")
    OPEN.append(chip)
    return chip << 16


def gpiochip_close(handle):
    OPEN.remove(handle >> 16)


def gpio_get_chip_info(handle):
    return [0, 54, f"gpiochip{handle >> 16}", CHIPS[handle >> 16]]


def _check(handle, gpio):
    if handle >> 16 not in OPEN:
        raise error("unknown handle")
    if gpio in BUSY:
        raise error("GPIO busy")


def gpio_claim_input(handle, gpio, flags=0):
    _check(handle, gpio)
    _modes[gpio] = flags


def gpio_claim_alert(handle, gpio, edges, flags=0):
    gpio_claim_input(handle, gpio, flags)


def gpio_claim_output(handle, gpio, level=0):
    gpio_claim_input(handle, gpio, _IS_OUT)
    LEVELS[gpio] = level


def gpio_free(handle, gpio):
    del _modes[gpio]


def gpio_get_mode(handle, gpio):
    return _modes[gpio]


def gpio_read(handle, gpio):
    _check(handle, gpio)
    return LEVELS.get(gpio, int(_modes[gpio] == SET_PULL_UP))


def gpio_write(handle, gpio, level):
    _check(handle, gpio)
    LEVELS[gpio] = int(level)


class callback:
    def __init__(self, handle, gpio, edges, function):
        self.chip, self.gpio, self.function = handle >> 16, gpio, function
        CALLBACKS.append(self)

    def cancel(self):
        CALLBACKS.remove(self)


def report(gpio, level, nanoseconds):
    """What lgpio's thread does with an edge from the kernel."""
    for listener in list(CALLBACKS):
        if listener.gpio == gpio:
            listener.function(listener.chip, gpio, level, nanoseconds)
