"""Buzzers and lamps for four seats: GPIO, a serial box, USB controllers and keys, behind one panel."""

from companion.buttons._gpio import DEFAULT_LAMP_PINS, DEFAULT_PINS, GpioBuzzers
from companion.buttons._joystick import JoystickBuzzers
from companion.buttons._keyboard import DEFAULT_KEYS, SCANCODES, KeyBuzzers
from companion.buttons._mock import MockBuzzerPins
from companion.buttons._panel import Buzzers
from companion.buttons._pi import raspberry_pi_model
from companion.buttons._seating import is_button
from companion.buttons._serial import SerialBuzzers
from companion.buttons._signals import (
    Answered,
    Assigned,
    DeviceStatus,
    LampMode,
    Margin,
    Pressed,
    Signal,
    Won,
)

__all__ = [
    "DEFAULT_KEYS",
    "DEFAULT_LAMP_PINS",
    "DEFAULT_PINS",
    "SCANCODES",
    "Answered",
    "Assigned",
    "Buzzers",
    "DeviceStatus",
    "GpioBuzzers",
    "JoystickBuzzers",
    "KeyBuzzers",
    "LampMode",
    "Margin",
    "MockBuzzerPins",
    "Pressed",
    "SerialBuzzers",
    "Signal",
    "Won",
    "is_button",
    "raspberry_pi_model",
]
